package pay_test

import (
	"context"
	"errors"
	"testing"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestConsentOnlyNarrowsThePolicy(t *testing.T) {
	errNo := errors.New("no")
	policy := daily("10")
	policy.ApproveAbove = usd("5")
	for name, c := range map[string]struct {
		price        string
		answer, want error
		asked        bool
		reserved     money.USD
		requests     int
	}{
		"given":                 {price: "1", asked: true, reserved: usd("1")},
		"withheld":              {price: "1", answer: errNo, want: errNo, asked: true},
		"over budget":           {price: "11", want: pay.ErrOverBudget},
		"given, needs approval": {price: "6", want: pay.ErrApprovalRequired, asked: true, requests: 1},
		"withheld, files none":  {price: "6", answer: errNo, want: errNo, asked: true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, asked := t.Context(), false
			gate, err := pay.New(newOwner(t, policy).db.Open(), policy, &pay.Options{Consent: func(_ context.Context, in pay.Intent) error {
				asked = len(in.Charges) == 1 && in.Charges[0].Value == usd(c.price) && in.Purpose == "two lines"
				return c.answer
			}})
			must(t, err)
			p, err := gate.Begin(ctx, "key", "terms")
			must(t, err)
			defer p.Close()
			err = p.Reserve(ctx, &pay.Intent{
				Rail: "test", Network: usdc.Network, Payee: "seller", Purpose: "two\nlines", Charges: []pay.Charge{dollars(c.price)},
			})
			if !errors.Is(err, c.want) || errors.Is(err, pay.ErrRefused) != (c.want != nil) {
				t.Errorf("Reserve: %v, want %v", err, c.want)
			}
			totals, err := gate.Totals(ctx)
			must(t, err)
			requests, err := gate.Approvals(ctx)
			must(t, err)
			if asked != c.asked || totals.Spend.Reserved != c.reserved || len(requests) != c.requests {
				t.Errorf("asked %v, reserved %v, %d requests; want %+v", asked, totals.Spend.Reserved, len(requests), c)
			}
		})
	}
}
