package agoragentic

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// A PaymentRail is one of the ways to pay that market.json reports on.
type PaymentRail string

// The rails. [Client.Buy] pays from the platform wallet.
const (
	WalletRail     PaymentRail = "wallet"
	X402Rail       PaymentRail = "x402"
	X402EdgeRail   PaymentRail = "x402_edge"
	X402LegacyRail PaymentRail = "x402_legacy"
)

var (
	// ErrUnavailable means that the platform did not clearly say that paid work is open.
	ErrUnavailable = errors.New("paid execution is unavailable")
	// ErrFrozen is the [ErrUnavailable] whose reason is the platform's custody freeze.
	ErrFrozen = errors.New("platform custody is frozen")
)

// An UnavailableError stopped a paid step before it was taken. It matches [ErrUnavailable].
type UnavailableError struct {
	// Source is what said so, such as market.json. Status and Reason are its own words.
	Source, Status, Reason string
	// Unclear means that the source lacks what would say either way, or has it in another form.
	Unclear bool
	// Err is set if the source could not be read.
	Err error
}

func (e *UnavailableError) Error() string {
	text := ErrUnavailable.Error() + ": " + e.Source
	if e.Err != nil {
		return text + " could not be read: " + e.Err.Error()
	}
	text += " says " + httpx.Quote(cmp.Or(e.Status, "nothing"))
	if e.Reason != "" {
		text += " because of " + httpx.Quote(e.Reason)
	}
	return text
}

// Is matches [ErrUnavailable], and [ErrFrozen] if that is the reason.
func (e *UnavailableError) Is(target error) bool {
	return target == ErrUnavailable || target == ErrFrozen && e.Reason == codeFrozen
}

func (e *UnavailableError) Unwrap() error { return e.Err }

// A Market is market.json at one moment. A purchase never relies on one read earlier.
type Market struct{ Original }

// Market reads the platform's state, past any cache (GET /market.json).
func (s *DiscoveryService) Market(ctx context.Context) (*Market, error) {
	return s.c.market(ctx, true)
}

func (c *Client) market(ctx context.Context, patient bool) (*Market, error) {
	r := get("/market.json")
	r.header = http.Header{"Cache-Control": {"no-cache"}, "Pragma": {"no-cache"}}
	r.once = !patient
	return call(ctx, c, r, func(body []byte) (*Market, error) {
		if fieldsOf(body) == nil {
			return nil, errors.New("not a JSON object")
		}
		return &Market{Original{body}}, nil
	})
}

// Check returns nil if the market clearly says that rail is open, and otherwise an [UnavailableError].
func (m *Market) Check(rail PaymentRail) error {
	const source = "market.json"
	top := fieldsOf(m.Raw)
	payment := fieldsOf(top["payment"])
	state := fieldsOf(payment[string(rail)])
	overall := checkAvailability(source, top)
	switch {
	case state == nil:
		return cmp.Or[error](overall, &UnavailableError{Source: source + ", of payment." + string(rail) + ",", Unclear: true})
	case state["status"] != nil && state.text("status") != available:
		return &UnavailableError{Source: source, Status: state.text("status"), Reason: state.text("reason")}
	case string(state["operational"]) != "true":
		flag := cmp.Or(string(state["operational"]), "missing")
		return &UnavailableError{Source: source, Status: "operational: " + flag, Reason: state.text("reason"), Unclear: flag != "false"}
	case payment["status"] != nil && payment.text("status") != available:
		return &UnavailableError{Source: source, Status: payment.text("status"), Reason: payment.text("reason")}
	}
	return overall
}

const available = "available"

// checkAvailability reads the notice that the platform adds to many replies while paid work is closed.
func checkAvailability(source string, reply fields) error {
	if reply["availability"] == nil {
		return nil
	}
	notice := fieldsOf(reply["availability"])
	status := notice.text("paid_execution")
	switch {
	case fieldsOf(notice["custody"]).text("status") == "frozen":
		return &UnavailableError{Source: source, Status: cmp.Or(status, "frozen"), Reason: cmp.Or(notice.text("reason"), codeFrozen)}
	case notice.text("status") == "read_only" && (status == available || status == ""):
		status = "read_only"
	case status == available:
		return nil
	}
	return &UnavailableError{Source: source, Status: status, Reason: notice.text("reason")}
}

// OperationalAvailability is the platform's note on whether one listing or quote can be paid for.
type OperationalAvailability struct {
	Status               string `json:"status"`
	Reason               string `json:"reason"`
	PaidExecutionEnabled *bool  `json:"paid_execution_enabled"`
}

func (a *OperationalAvailability) check(source string) error {
	if a == nil || !isFalse(a.PaidExecutionEnabled) && (a.Status == available || a.Status == "" && isTrue(a.PaidExecutionEnabled)) {
		return nil
	}
	return &UnavailableError{Source: source, Status: a.Status, Reason: a.Reason}
}

// checkMarket is the last thing done before a paid step. It waits for two turns at once, so that
// a step taken in the context that it returns does not queue while the answer goes stale.
func (c *Client) checkMarket(ctx context.Context) (context.Context, error) {
	ctx, err := c.pacer.admit(ctx, 2)
	if err != nil {
		return ctx, err
	}
	market, err := c.market(ctx, false)
	if err != nil {
		return ctx, &UnavailableError{Source: "market.json", Err: err}
	}
	return ctx, market.Check(WalletRail)
}
