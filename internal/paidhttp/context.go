package paidhttp

import (
	"context"
	"math"

	"github.com/souk/souk/settlement/money"
)

type (
	operationKey struct{}
	maxPriceKey  struct{}
)

// WithKey names a purchase, on whichever rail it is paid.
func WithKey(ctx context.Context, key string) context.Context {
	return context.WithValue(ctx, operationKey{}, key)
}

// Key returns the name of the purchase, or "".
func Key(ctx context.Context) string {
	key, _ := ctx.Value(operationKey{}).(string)
	return key
}

// WithMaxPrice lowers the limit on a price, on whichever rail it is asked.
func WithMaxPrice(ctx context.Context, limit money.USD) context.Context {
	return context.WithValue(ctx, maxPriceKey{}, min(limit, MaxPrice(ctx)))
}

// MaxPrice returns the limit on a price.
func MaxPrice(ctx context.Context) money.USD {
	if limit, ok := ctx.Value(maxPriceKey{}).(money.USD); ok {
		return limit
	}
	return math.MaxInt64
}
