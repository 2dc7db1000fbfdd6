package x402

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/pay"
)

const (
	maxSends       = 3
	resendInterval = 100 * time.Millisecond
	// longestWait is the most that a seller's Retry-After can hold a call up.
	longestWait = 30 * time.Second

	maxTransactionID = 128
	maxResumeCode    = 4096
)

var (
	errPending    = fmt.Errorf("%w: %s", ErrRejected, ReasonPending)
	errUnverified = fmt.Errorf("%w, and asked for another", ErrRejected)
)

// deliver sends the recorded payment until there is an answer. It never signs.
func (c *call) deliver(ctx context.Context) (*Receipt, error) {
	payment, err := c.attempt()
	if err != nil {
		return nil, c.failure(err)
	}
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval = resendInterval
	answer, err := backoff.Retry(ctx, func() (*Answer, error) {
		answer, err := c.send(ctx, payment)
		if err != nil && !c.mayResend(ctx) && !payment.awaitsSettlement(err) {
			return nil, stop(err)
		}
		return answer, err
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(maxSends))
	// Retry leaves the mark on the last try's error, where it would end the caller's own retries.
	if last, ok := errors.AsType[*backoff.PermanentError](err); ok {
		err = last.Err
	}
	if err != nil {
		if errors.Is(err, errUnverified) || payment.awaitsSettlement(err) {
			c.markUnserved()
		}
		return nil, c.conclude(ctx, err)
	}
	return c.accept(ctx, answer)
}

// awaitsSettlement reports whether err shows a seller that is yet to run its handler.
func (a *attempt) awaitsSettlement(err error) bool {
	return (a.Upfront || a.Resume != "") && errors.Is(err, errPending)
}

// stop ends the resending, whether or not err says so already.
func stop(err error) error {
	if _, ok := errors.AsType[*backoff.PermanentError](err); ok {
		return err
	}
	return backoff.Permanent(err)
}

// send returns the seller's answer, or an error that is permanent unless sending again could help.
func (c *call) send(ctx context.Context, payment *attempt) (*Answer, error) {
	limited, cancel := context.WithTimeoutCause(ctx, paidhttp.PaidTimeout, paidhttp.ErrPaidTimeout)
	defer cancel()
	answer, err := c.carrier.Pay(limited, &payment.Delivery)
	if err != nil {
		if limited.Err() != nil && ctx.Err() == nil {
			err = paidhttp.ErrPaidTimeout
		}
		return nil, err
	}
	if code := answer.Resume; code != "" && code != payment.Resume && len(code) <= maxResumeCode {
		payment.Resume = code
		if c.state() == pay.Unknown {
			_ = c.record(context.WithoutCancel(ctx), payment, c.entry.Attempts()[0].Reference) // It still serves this call.
		}
	}
	return answer, answer.judge()
}

// judge returns nil if the reply is the handler's own, good or bad.
func (a *Answer) judge() error {
	switch {
	case !a.Failed || (a.Settlement != nil && a.Settlement.Success):
		return nil
	case a.Settlement != nil && a.Settlement.Reason == ReasonPending:
		return a.patiently(errPending)
	case a.Settlement != nil:
		return stop(fmt.Errorf("%w: %s", ErrRejected, httpx.Quote(a.Settlement.Reason)))
	case a.Challenge != nil:
		return stop(fmt.Errorf("%w: %s", errUnverified, httpx.Quote(a.Challenge.Error)))
	case a.Unclear != nil:
		return a.patiently(a.Unclear)
	}
	return nil
}

// patiently makes the next send wait for as long as the seller asks.
func (a *Answer) patiently(err error) error {
	switch {
	case a.RetryAfter <= 0:
		return err
	case a.RetryAfter > longestWait:
		return stop(fmt.Errorf("%w; the seller asks to try again in %v", err, a.RetryAfter))
	}
	return fmt.Errorf("%w: %w", err, &backoff.RetryAfterError{Duration: a.RetryAfter})
}

// accept enters the seller's answer in the journal.
func (c *call) accept(ctx context.Context, answer *Answer) (*Receipt, error) {
	outcome := pay.Outcome{State: pay.Paid}
	switch settlement := answer.Settlement; {
	case settlement != nil && settlement.Success:
		outcome.Reference = fmt.Sprintf("%.*s", maxTransactionID, settlement.Transaction)
	case answer.Failed:
		// The seller has not charged, it says, but can until the payment expires.
		c.markUnserved()
		return new(c.receipt()), nil
	default:
		if traced, err := c.trace(ctx); err == nil && traced.State == pay.Paid {
			outcome = traced
		} else {
			outcome.Detail = detailUnconfirmed
		}
	}
	var readErr error
	if c.keyed {
		outcome.Result, readErr = c.carrier.Record()
	}
	// If the journal cannot be written, the buyer still gets what it paid for: the
	// operation stays unknown and reserved, as the receipt says, until it is reconciled.
	_ = c.entry.Settle(ctx, outcome)
	if readErr != nil {
		return nil, c.failure(fmt.Errorf("%w: %w", ErrReplyLost, readErr))
	}
	return new(c.receipt()), nil
}
