package x402

import (
	"context"

	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/money"
)

type resendKey struct{}

// WithKey names the purchase that a request makes. Repeating the request with
// the same key, even after a restart, resumes that purchase or returns its
// recorded response for free. A request without a key is always a new purchase.
//
// A key stands for one method, URL and body; using it for another is an error.
func WithKey(ctx context.Context, key string) context.Context {
	return paidhttp.WithKey(ctx, key)
}

// WithMaxPrice refuses offers above limit with [ErrPriceTooHigh]. It adds to the
// gate's policy and to any limit already in ctx, and never loosens them.
func WithMaxPrice(ctx context.Context, limit money.USD) context.Context {
	return paidhttp.WithMaxPrice(ctx, limit)
}

// WithResend says whether a paid request may be sent again when it may already
// have run, within one call or on repeating a key. A resend never pays twice, but
// the seller may run its handler twice. By default only GET, HEAD and OPTIONS are resent.
func WithResend(ctx context.Context, allowed bool) context.Context {
	return context.WithValue(ctx, resendKey{}, allowed)
}
