package roles

import "context"

// survey adds to a V1 view what its decisions need beyond the task itself.
func (b *bot) survey(context.Context, *view) error { return nil }
