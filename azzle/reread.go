package azzle

import (
	"context"
	"iter"

	"github.com/souk/souk/azzle/internal/core"
)

// TasksByID reads the given tasks without their scopes, 400 at a time, and leaves out those that do not exist.
func (c *Client) TasksByID(ctx context.Context, ids []TaskID) iter.Seq2[*Task, error] {
	return core.Listing("read tasks", func(yield func(*Task) bool) error {
		for _, id := range ids {
			if err := c.validateID(id); err != nil {
				return err
			}
		}
		_, err := c.yieldTasks(ctx, ids, withoutScope, yield)
		return err
	})
}
