package x402

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
)

const (
	// paidTimeout allows a handler 60 seconds and a facilitator 100.
	paidTimeout = 180 * time.Second

	maxSends       = 3
	resendInterval = 100 * time.Millisecond
	// longestWait is the most that a seller's Retry-After can hold a call up.
	longestWait = 30 * time.Second

	maxTransactionID = 128
)

var (
	errPaidTimeout = fmt.Errorf("no reply to the paid request in %v: %w", paidTimeout, context.DeadlineExceeded)
	errPending     = fmt.Errorf("%w: %s", ErrRejected, ReasonPending)
	errUnverified  = fmt.Errorf("%w, and asked for another", ErrRejected)
)

// deliver sends the recorded payment until there is an answer. It never signs.
func (c *call) deliver() (*http.Response, error) {
	ctx := c.req.Context()
	payment, err := c.attempt()
	if err != nil {
		return nil, c.failure(err)
	}
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval = resendInterval
	resp, err := backoff.Retry(ctx, func() (*http.Response, error) {
		resp, err := c.sendPaid(payment)
		if err != nil && !c.mayResend() && !payment.awaitsSettlement(err) {
			return nil, stop(err)
		}
		return resp, err
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(maxSends))
	if err != nil {
		if errors.Is(err, errUnverified) || payment.awaitsSettlement(err) {
			c.markUnserved()
		}
		return nil, c.conclude(ctx, err)
	}
	return c.accept(resp)
}

// awaitsSettlement reports whether err shows an upfront seller yet to run its handler.
func (a *attempt) awaitsSettlement(err error) bool { return a.Upfront && errors.Is(err, errPending) }

// stop ends the resending, whether or not err says so already.
func stop(err error) error {
	if _, ok := errors.AsType[*backoff.PermanentError](err); ok {
		return err
	}
	return backoff.Permanent(err)
}

// sendPaid returns the seller's answer, or an error that is permanent unless sending again could help.
func (c *call) sendPaid(payment *attempt) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(c.req.Context())
	// The limit is on the wait for headers: a paid stream may last any time.
	timer := time.AfterFunc(paidTimeout, func() { cancel(errPaidTimeout) })
	defer timer.Stop()
	resp, err := c.send(ctx, payment)
	if err != nil {
		cancel(nil)
		return nil, err
	}
	body := resp.Body
	resp.Body = readCloser{body, func() error {
		defer cancel(nil)
		return body.Close()
	}}
	if err := judge(resp); err != nil {
		resp.Body.Close()
		return nil, err
	}
	return resp, nil
}

// judge returns nil if resp is the handler's own answer, good or bad.
func judge(resp *http.Response) error {
	settlement, status := parseSettlement(resp.Header), resp.StatusCode
	switch {
	case status < http.StatusBadRequest || (settlement != nil && settlement.Success):
		return nil
	case settlement != nil && settlement.Reason == ReasonPending:
		return patiently(resp, errPending)
	case settlement != nil:
		return stop(fmt.Errorf("%w: %s", ErrRejected, httpx.Quote(settlement.Reason)))
	case status == http.StatusPaymentRequired:
		if challenge, err := readChallenge(resp); err == nil {
			return stop(fmt.Errorf("%w: %s", errUnverified, httpx.Quote(challenge.Error)))
		}
		return patiently(resp, fmt.Errorf("%w, and gave no reason", ErrRejected))
	case status == http.StatusBadGateway || status == http.StatusGatewayTimeout:
		return patiently(resp, fmt.Errorf("the paid request got HTTP %d", status))
	}
	return nil
}

// patiently makes the next send wait for the reply's Retry-After.
func patiently(resp *http.Response, err error) error {
	wait, ok := httpx.RetryAfter(resp.Header, time.Now())
	switch {
	case !ok:
		return err
	case wait > longestWait:
		return stop(fmt.Errorf("%w; the seller asks to try again in %v", err, wait))
	}
	return fmt.Errorf("%w: %w", err, &backoff.RetryAfterError{Duration: wait})
}

// accept enters the seller's answer in the journal, and hands it over.
func (c *call) accept(resp *http.Response) (*http.Response, error) {
	ctx := c.req.Context()
	outcome := pay.Outcome{State: pay.Paid}
	switch settlement := parseSettlement(resp.Header); {
	case settlement != nil && settlement.Success:
		outcome.Reference = fmt.Sprintf("%.*s", maxTransactionID, settlement.Transaction)
	case resp.StatusCode >= http.StatusBadRequest:
		// The seller has not charged, it says, but can until the payment expires.
		c.markUnserved()
		return c.withReceipt(resp, false), nil
	default:
		if traced, err := c.trace(ctx); err == nil && traced.State == pay.Paid {
			outcome = traced
		} else {
			outcome.Detail = detailUnconfirmed
		}
	}
	var readErr error
	if c.keyed {
		outcome.Result, readErr = record(resp)
	}
	// If the journal cannot be written, the buyer still gets what it paid for: the
	// operation stays unknown and reserved, as the receipt says, until it is reconciled.
	_ = c.entry.Settle(ctx, outcome)
	if readErr != nil {
		resp.Body.Close()
		return nil, c.failure(fmt.Errorf("%w: %w", ErrReplyLost, readErr))
	}
	return c.withReceipt(resp, false), nil
}
