package x402

import (
	"context"
	"encoding/json"
	"time"
)

// A Carrier takes one request to a seller over some protocol, for [Buyer.Buy].
// It keeps the seller's latest reply, which is the caller's if Buy succeeds.
type Carrier interface {
	// Terms spells out the request, without what differs from one try to the next. It is
	// called before and after Ask, and must not change. Only its hash is kept.
	Terms() (string, error)
	// Purpose is one line for the owner. It must hold no secret.
	Purpose() string
	// Harmless reports whether the request can run twice without harm. [WithResend] overrules it.
	Harmless() bool

	// Ask sends the request unpaid. It returns a nil challenge if the reply asks for no payment.
	// Note is kept in the journal, and comes back in each [Delivery].
	Ask(ctx context.Context) (challenge *Challenge, note string, err error)
	// Pay sends the request with a payment. Ctx ends when it returns.
	// An error means that there was no answer, and the request may have run.
	Pay(ctx context.Context, d *Delivery) (*Answer, error)

	// Record returns the reply as the journal should keep it, or nil if it cannot be kept.
	Record() ([]byte, error)
	// Replay makes what Record once returned the reply.
	Replay(recorded []byte) error
}

// Delivery is a signed payment on its way to the seller. It may come from the journal of an earlier process.
type Delivery struct {
	// Payment is the exact JSON of a [Payment], which is sent every time.
	Payment json.RawMessage `json:"payment"`
	Version int             `json:"version"`
	// Note is from [Carrier.Ask].
	Note string `json:"note,omitempty"`
	// Resume is the latest [Answer.Resume].
	Resume string `json:"resume,omitempty"`
}

// Answer is what a seller's reply says about a payment. The zero Answer is a good reply without a settlement.
type Answer struct {
	// Failed means that the reply is an error, be it the handler's or a refusal of the payment.
	Failed bool
	// Settlement is the seller's report, if it gave one.
	Settlement *Settlement
	// Challenge is set if the seller turned the payment away before running anything.
	Challenge *Challenge
	// Unclear is set if the reply says nothing about the payment, as when a gateway gave up waiting.
	Unclear error
	// RetryAfter is how long the seller wants to be left alone.
	RetryAfter time.Duration
	// Resume is a code with which the seller will finish a pending purchase, running the request only once.
	Resume string
}
