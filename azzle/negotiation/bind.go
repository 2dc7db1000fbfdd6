package negotiation

import (
	"context"

	"github.com/souk/souk/store"
)

// Bind ties a [Signed] V1 deal to the task that was created from it, and sends nothing. Its
// signatures name no task and never expire, so this is what keeps a worker from doing it twice.
func (e *Endpoint) Bind(ctx context.Context, t Thread, taskID string) error {
	return e.update(ctx, t, func(_ *store.Tx, r *record) error {
		switch d := r.Deal; {
		case d == nil:
			return ErrNoDeal
		case d.Stage(e.opts.Now()) != Signed || d.TaskID != "" && d.TaskID != taskID:
			return refuse(ErrOutOfPlace, "only a signed deal is bound to a task, and only to one")
		}
		r.Deal.TaskID = taskID
		return nil
	})
}
