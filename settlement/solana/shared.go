package solana

import "context"

// sharedCall lets payments made at the same moment share one answer, which is then
// at most a round trip old. That suits preparing a payment, and never proving its
// fate. A failure is not shared, since it may be the other caller's own deadline.
func sharedCall[T any](ctx context.Context, c *Client, key string, ask func() (T, error)) (T, error) {
	led := false
	select {
	case r := <-c.inFlight.DoChan(key, func() (any, error) { led = true; return ask() }):
		if r.Err != nil && !led {
			return ask()
		}
		return r.Val.(T), r.Err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
