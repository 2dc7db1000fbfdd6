// Package pay is the gate that everything able to move value passes through. It
// enforces the owner's [Policy] and keeps the journal that makes a payment happen
// at most once, whenever the process is killed.
//
//	gate, err := pay.New(db, pay.Policy{
//		Spend: pay.Caps[money.USD]{PerPayment: money.Dollar, PerWindow: 5 * money.Dollar},
//	}, nil)
//
// Hand the gate to a platform's client, and branch on what it returns:
//
//	var unknown *pay.UnknownOutcomeError
//	switch {
//	case errors.Is(err, pay.ErrRefused): // nothing was signed
//	case errors.As(err, &unknown): // money may have moved; the gate will find out
//	}
//
// A rail, which is the code that signs and sends, takes each operation through
// [Gate.Begin], [Payment.Reserve], [Payment.Record] and [Payment.Settle].
package pay
