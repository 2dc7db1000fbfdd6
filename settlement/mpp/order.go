package mpp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/pay"
)

const (
	maxProblemBytes = 64 << 10
	maxReference    = 128

	// detailUnconfirmed marks a purchase that is counted as spent without evidence.
	detailUnconfirmed = "delivered without a receipt; counted as spent"
)

var (
	errUnresolved = errors.New("an earlier call sent a payment token, and nothing says whether it was used; " +
		"look at the Stripe account, then call Gate.Resolve")

	tokenText = regexp.MustCompile(`^[!-~]+$`)
	// problemName is too narrow for a token, which a seller's own words might repeat.
	problemName = regexp.MustCompile(`^[a-z-]{1,40}$`)
)

// An order is one request's operation in the journal.
type order struct {
	transport *Transport
	call      *paidhttp.Call
	// entry is nil until there is a key to look up or a price to pay.
	entry *pay.Payment
	key   string
}

func (o *order) begin() error {
	terms, err := o.call.Terms()
	if err != nil {
		return unsent(err)
	}
	o.entry, err = o.transport.gate.Begin(o.call.Request.Context(), o.key, terms)
	return err
}

func (o *order) close() {
	if o.entry != nil {
		o.entry.Close()
	}
}

// recall takes hold of the caller's key, if there is one, and answers for it if its
// credential has been sent. Otherwise it returns neither a response nor an error.
func (o *order) recall() (*http.Response, error) {
	if o.key == "" {
		return nil, nil
	}
	if err := o.begin(); err != nil {
		return nil, err
	}
	op := o.entry.Operation()
	switch err := paidhttp.CheckRail(op, Rail); {
	case err != nil || (op.State != pay.Paid && op.State != pay.Unknown):
		return nil, err
	case op.State == pay.Unknown:
		return nil, o.failure(errUnresolved)
	case op.Result == nil:
		return nil, o.failure(ErrReplyLost)
	}
	resp, err := paidhttp.Replay(op.Result)
	if err != nil {
		return nil, o.failure(fmt.Errorf("%w: its record is damaged: %w", ErrReplyLost, err))
	}
	purchase := o.purchase()
	purchase.Replayed = true
	return o.call.Paid(resp, payment(purchase)), nil
}

// buy answers the 402 that brought challenges, or leaves it to another rail.
func (o *order) buy(unpaid *http.Response, challenges []Challenge) (*http.Response, error) {
	charge, err := o.transport.choose(o.call, challenges)
	if err != nil {
		return o.call.Decline(unpaid, unsent(err))
	}
	header, credential, err := o.authorize(charge)
	if err != nil {
		return o.call.Decline(unpaid, err)
	}
	unpaid.Body.Close()
	wait, cancel := context.WithTimeoutCause(o.call.Request.Context(), paidhttp.PaidTimeout, paidhttp.ErrPaidTimeout)
	defer cancel()
	resp, err := o.call.Pay(wait, header, credential)
	if err != nil {
		return nil, o.failure(err)
	}
	return o.accept(resp)
}

// authorize reserves the price, then asks for a token, then records that it is about to leave.
func (o *order) authorize(charge *Charge) (header, credential string, err error) {
	ctx, t := o.call.Request.Context(), o.transport
	if o.entry == nil {
		if err := o.begin(); err != nil {
			return "", "", err
		}
	}
	if err := o.entry.Reserve(ctx, charge.intent(t.network, o.call.Purpose())); err != nil {
		return "", "", err
	}
	charge.Key = o.entry.Operation().Key
	token, err := t.token(ctx, *charge)
	if err != nil {
		return "", "", unsent(fmt.Errorf("get a payment token: %w", err))
	}
	if token = strings.TrimSpace(token); !tokenText.MatchString(token) {
		return "", "", unsent(errors.New("Options.Token returned nothing, or text that cannot be a token"))
	}
	// A person may have been slow to approve the token.
	if err := errors.Join(charge.checkExpiry(t.now()), ctx.Err()); err != nil {
		return "", "", unsent(err)
	}
	if header, credential, err = charge.Challenge.Credential(map[string]string{"spt": token}); err != nil {
		return "", "", unsent(err)
	}
	// A token is a bearer secret, so the journal gets only the challenge that it answers.
	answered, err := json.Marshal(charge.Challenge)
	if err != nil {
		return "", "", unsent(err)
	}
	return header, credential, o.entry.Record(ctx, pay.Attempt{Payload: answered, Reference: bounded(charge.Challenge.ID)})
}

// accept enters the seller's answer in the journal, and hands it over.
func (o *order) accept(resp *http.Response) (*http.Response, error) {
	outcome := pay.Outcome{State: pay.Paid}
	switch receipt, ok := ParseReceipt(resp.Header); {
	case ok:
		outcome.Reference = bounded(receipt.Reference)
	case resp.StatusCode == http.StatusPaymentRequired:
		defer resp.Body.Close()
		return nil, o.failure(rejection(resp))
	case resp.StatusCode >= http.StatusBadRequest:
		// The seller may have charged before it failed, and still can.
		return o.call.Paid(resp, payment(o.purchase())), nil
	default:
		outcome.Detail = detailUnconfirmed
	}
	var readErr error
	if o.key != "" {
		outcome.Result, readErr = paidhttp.Record(resp)
	}
	// If the journal cannot be written, the buyer still gets what it paid for:
	// the operation stays unknown and reserved, as its Purchase says.
	_ = o.entry.Settle(o.call.Request.Context(), outcome)
	if readErr != nil {
		resp.Body.Close()
		return nil, o.failure(fmt.Errorf("%w: %w", ErrReplyLost, readErr))
	}
	return o.call.Paid(resp, payment(o.purchase())), nil
}

// rejection names the reply's problem type (RFC 9457), if it has one.
func rejection(resp *http.Response) error {
	var problem struct{ Type string }
	body, _ := paidhttp.Peek(resp, maxProblemBytes)
	if json.Unmarshal(body, &problem) != nil || !problemName.MatchString(path.Base(problem.Type)) {
		return ErrRejected
	}
	return fmt.Errorf("%w: %s", ErrRejected, path.Base(problem.Type))
}

func (o *order) failure(err error) error { return payment(o.purchase()).Explain(err) }

// bounded makes a seller's identifier fit for the journal.
func bounded(id string) string {
	return strings.ReplaceAll(fmt.Sprintf("%.*s", maxReference, id), "\x00", "")
}
