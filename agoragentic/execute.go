package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/souk/souk/settlement/money"
)

// A carrier takes the execute step of a purchase to the platform. Every check before and after it is shared.
type carrier struct {
	name string
	// sendsQuote says that the quote goes along, so that one that expires unused proves that nothing ran.
	sendsQuote bool
	// send makes exactly one request, with Client.sendWork. Its error leaves the outcome unknown
	// unless it is wrapped by notRun. With an error it may also return the id of the invocation.
	send func(ctx context.Context, d *dispatch) (*report, error)
}

// A dispatch is work that has passed every check.
type dispatch struct {
	task    string
	input   json.RawMessage
	listing ListingID
	// quoteID is empty for free work that the router places.
	quoteID string
	// ceiling caps the cost where no quote does.
	price, ceiling money.USD
	idempotencyKey string
	category       string
	maxLatency     time.Duration
}

// A report is the platform's word on an invocation. An empty state is unknown.
type report struct {
	id         InvocationID
	invocation InvocationState
	settlement SettlementState
	// cost is nil if the platform did not say.
	cost   *money.USD
	output json.RawMessage
	// failure is the platform's words on a failed invocation.
	failure string
}

func (r *report) finished() bool {
	return r.invocation == InvocationSucceeded || r.invocation == InvocationFailed
}

type notRunError struct{ error }

func (e notRunError) Unwrap() error { return e.error }

// notRun marks an error that proves that nothing was invoked or charged.
func notRun(err error) error { return notRunError{err} }

func provesNotRun(err error) bool {
	_, proved := errors.AsType[notRunError](err)
	return proved || errors.Is(err, errNotSent)
}

func (c *Client) overREST() carrier { return carrier{name: "rest", sendsQuote: true, send: c.execute} }

// execute is POST /api/execute. The quote pins the listing, which /api/invoke would do without a cap on the cost.
func (c *Client) execute(ctx context.Context, d *dispatch) (*report, error) {
	type constraints struct {
		MaxCost    money.USD `json:"max_cost"`
		Category   string    `json:"preferred_category,omitempty"`
		MaxLatency int64     `json:"max_latency_ms,omitempty"`
	}
	return readExecution(c.sendWork(ctx, d, "/api/execute", struct {
		Task        string          `json:"task"`
		Input       json.RawMessage `json:"input"`
		QuoteID     string          `json:"quote_id,omitempty"`
		Key         string          `json:"idempotency_key"`
		Constraints constraints     `json:"constraints"`
	}{d.task, d.input, d.quoteID, d.idempotencyKey, constraints{d.price, d.category, max(d.maxLatency.Milliseconds(), 0)}}))
}

// sendWork makes a carrier's one request.
func (c *Client) sendWork(ctx context.Context, d *dispatch, path string, body any) ([]byte, error) {
	r := post(path, body)
	r.header, r.timeout = http.Header{"X-Idempotency-Key": {d.idempotencyKey}}, workTimeout
	payload, err := c.encode(r)
	if err != nil {
		return nil, notRun(err)
	}
	return c.exchange(ctx, r, payload)
}

func readExecution(reply []byte, err error) (*report, error) {
	refused, isRefusal := errors.AsType[*APIError](err)
	if isRefusal {
		reply = refused.Body
	}
	f := fieldsOf(reply)
	rep := readReport(f)
	held := f.held() || err == nil && !rep.finished() && fieldsOf(f["approval"]) != nil
	switch {
	case f.doubted():
		return &report{id: rep.id}, cmp.Or(err, errors.New("the platform asks for reconciliation"))
	case held && rep.id == "":
		return nil, notRun(f.supervisorError())
	case isRefusal && rep.id == "" && rep.settlement != SettlementSettled && chargesNothing(refused):
		return nil, notRun(err)
	case rep.invocation == InvocationFailed:
		return rep, nil
	case err != nil:
		return &report{id: rep.id}, err
	case !rep.finished() && rep.id == "":
		return nil, &ReplyError{Body: reply, Err: errors.New("it names neither an outcome nor an invocation")}
	}
	return rep, nil
}

const pendingApproval = "pending_approval"

func (f fields) held() bool {
	return f.text("error") == pendingApproval || f.text("status") == pendingApproval
}

func (f fields) supervisorError() error {
	approval := fieldsOf(f["approval"])
	return &SupervisorError{ApprovalID: cmp.Or(approval.text("approval_id"), approval.text("id"), f.text("approval_id"))}
}

// doubted reports whether the platform itself does not know what became of the money.
func (f fields) doubted() bool {
	return f.says("reconciliation_required") || f.says("payment_settlement_unknown")
}

// chargesNothing reports whether the platform gives this refusal only before it charges.
func chargesNothing(e *APIError) bool {
	switch e.Status {
	case http.StatusBadRequest, http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusNotFound,
		http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusTooManyRequests:
		return true
	case http.StatusConflict, http.StatusGone:
		return e.Code == "version_execution_ineligible" || e.Code == "capability_version_invalid"
	case http.StatusServiceUnavailable:
		return !mayHaveRun(e)
	}
	return false
}

// readReport reads a reply to an execution or to a question about one. A word that
// it does not know leaves the work unfinished and the money unsettled.
func readReport(f fields) *report {
	rep := &report{invocation: InvocationUnknown, failure: cmp.Or(f.text("failure_code"), f.text("last_error"), f.text("error"), f.text("status"))}
	if id := f.text("invocation_id"); idPattern().MatchString(id) {
		rep.id = InvocationID(id)
	}
	for _, name := range []string{"result", "response", "output"} {
		if f[name] != nil {
			rep.output = f[name]
		}
	}
	if json.Unmarshal(f["cost"], &rep.cost) != nil || rep.cost != nil && *rep.cost < 0 {
		rep.cost = nil
	}
	rep.settlement = readSettlement(f)
	switch status, success := f.text("status"), string(f["success"]); status {
	case "success", "succeeded", "completed":
		if success != "false" {
			rep.invocation = InvocationSucceeded
		}
	case "":
		if success == "true" && rep.output != nil {
			rep.invocation = InvocationSucceeded
		}
	case "processing", "pending", "queued", "running":
		rep.invocation = InvocationRunning
	case "payment_failed":
		rep.invocation, rep.settlement = InvocationFailed, SettlementNone
	case "failed", "all_providers_failed", "timeout":
		rep.invocation = InvocationFailed
	}
	return rep
}

func readSettlement(f fields) SettlementState {
	if f.says("refund_applied") {
		return SettlementRefunded
	}
	settlement := fieldsOf(f["settlement"])
	switch cmp.Or(fieldsOf(f["commerce"]).text("settlement_status"), settlement.text("status"), settlement.text("settlement_status"), f.text("settlement_status")) {
	case "settled", "completed":
		return SettlementSettled
	case "refunded":
		return SettlementRefunded
	case "covered_by_entitlement", "free_trial", "not_applicable":
		return SettlementNone
	}
	return SettlementUnknown
}

// status asks about an invocation. The path is built here, since a reply's poll_url is a stranger's.
func (c *Client) status(ctx context.Context, id InvocationID) (*report, error) {
	return call(ctx, c, get("/api/execute/status/{}", string(id)).withKey(), func(body []byte) (*report, error) {
		f := fieldsOf(body)
		rep := readReport(f)
		if f == nil || rep.id != "" && rep.id != id {
			return nil, errors.New("it is not about that invocation")
		}
		rep.id = id
		return rep, nil
	})
}

// await polls an invocation until it is over, and returns the latest word on it even with an error.
func (c *Client) await(ctx context.Context, rep *report) (*report, error) {
	const firstPause, longestPoll = 100 * time.Millisecond, 5 * time.Second
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	for pause := firstPause; rep.invocation == InvocationRunning && rep.id != ""; pause = min(2*pause, longestPoll) {
		if err := sleep(ctx, pause); err != nil {
			return rep, err
		}
		next, err := c.status(ctx, rep.id)
		if err != nil {
			return rep, err
		}
		rep = next
	}
	return rep, nil
}
