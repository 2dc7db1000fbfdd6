package mpp

import (
	"fmt"
	"net/http"

	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Purchase says what a response cost.
type Purchase struct {
	// Key is the operation's key in the journal, made up if the caller gave none.
	Key    string
	Amount money.Amount
	// Payee is "stripe:" and the seller's profile.
	Payee string
	// State is [pay.Paid] on the seller's receipt or the owner's word, and otherwise [pay.Unknown].
	State pay.State
	// Reference is the receipt's, if there was one.
	Reference string
	// Replayed marks a response that came from the journal, and cost nothing this time.
	Replayed bool
}

// PurchaseOf returns the purchase if a [Transport] sent a credential for resp, or for a redirect that led to it.
func PurchaseOf(resp *http.Response) (Purchase, bool) {
	paid, _ := paidhttp.PaymentOf(resp)
	p, ok := paid.(payment)
	return Purchase(p), ok
}

func (o *order) purchase() Purchase {
	op := o.entry.Operation()
	p := Purchase{Key: op.Key, Amount: op.Charges[0].Amount, Payee: op.Payee, State: op.State, Reference: op.Reference}
	if op.Detail == detailUnconfirmed {
		p.State = pay.Unknown
	}
	return p
}

// payment is a Purchase as it travels with a response.
type payment Purchase

func (p payment) Explain(err error) error {
	err = fmt.Errorf("mpp: %w", err)
	if p.State == pay.Paid {
		return &pay.PaidError{Key: p.Key, Reference: p.Reference, Err: err}
	}
	return &pay.UnknownOutcomeError{Key: p.Key, Err: err}
}
