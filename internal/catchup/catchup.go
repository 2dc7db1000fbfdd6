package catchup

import "context"

type key struct{}

// Demand returns a context under which a transport finishes what it owes, and asks its
// network for news, before it reports that nothing is waiting.
func Demand(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, true) }

// Demanded reports whether ctx comes from [Demand].
func Demanded(ctx context.Context) bool { return ctx.Value(key{}) != nil }
