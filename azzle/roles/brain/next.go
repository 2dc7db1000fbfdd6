package brain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
)

// Next returns a [roles.PosterFuncs.Next] that posts, in order, each task of the file whose id the
// client's wallet has not posted yet, and then ends the poster's run. Dollars are converted as each is posted.
//
// It refuses a file in which a posted task has been changed or renamed: posting that again
// might pay twice, and passing over it might leave work undone.
func (f *TaskFile) Next(ctx context.Context, client *azzle.Client) (func(context.Context, int) (*roles.Job, error), error) {
	if _, err := f.firstUnposted(ctx, client); err != nil {
		return nil, err
	}
	return func(ctx context.Context, _ int) (*roles.Job, error) {
		e, err := f.firstUnposted(ctx, client)
		switch {
		case err != nil:
			return nil, err
		case e == nil:
			return nil, roles.ErrNoMoreJobs
		}
		job := &roles.Job{Key: e.key(), Scope: e.scope, Reward: client.AZL().Units(e.azl.Units()), Duration: e.duration}
		if e.dollars > 0 {
			job.Reward, err = client.AZLFor(ctx, e.dollars)
		}
		return job, err
	}, nil
}

const keyPrefix = "file "

// key is the id, then the scope's hash, then the terms. Stores keep it, so its form must not change.
func (e *entry) key() string {
	return fmt.Sprintf("%s%s %x $%s/%s/%s", keyPrefix, e.id, sha256.Sum256([]byte(e.scope)), e.dollars.Decimal(), e.azl.Decimal(), e.duration)
}

func splitKey(key string) (id, scope string, ours bool) {
	rest, ours := strings.CutPrefix(key, keyPrefix)
	id, rest, _ = strings.Cut(rest, " ")
	scope, _, _ = strings.Cut(rest, " ")
	return id, scope, ours
}

func (f *TaskFile) firstUnposted(ctx context.Context, client *azzle.Client) (first *entry, err error) {
	keys, err := roles.PostedKeys(ctx, client)
	if err != nil {
		return nil, err
	}
	posted := map[string]string{} // keys by id
	for _, key := range keys {
		if id, _, ours := splitKey(key); ours {
			posted[id] = key
		}
	}
	for i := range f.tasks {
		switch e := &f.tasks[i]; {
		case posted[e.id] == "" && first == nil:
			first = e
		case posted[e.id] != "" && posted[e.id] != e.key():
			return nil, f.errorAt(e.line, fmt.Errorf("%q was posted with another scope, reward or duration, and a posted task cannot change; "+
				"undo the edit, delete the task, or post this as a further task under a new id", e.id))
		}
	}
	return first, f.checkRenamed(posted)
}

// checkRenamed looks for a new task that has the scope of a posted one, none of whose ids is left in the file.
func (f *TaskFile) checkRenamed(posted map[string]string) error {
	gone := map[string]string{} // an id by scope
	for id, key := range posted {
		_, scope, _ := splitKey(key)
		gone[scope] = max(gone[scope], id)
	}
	for _, e := range f.tasks {
		if _, scope, known := splitKey(posted[e.id]); known {
			delete(gone, scope)
		}
	}
	for _, e := range f.tasks {
		if _, scope, _ := splitKey(e.key()); gone[scope] != "" {
			return f.errorAt(e.line, fmt.Errorf("the scope of %q was posted already, as %q; restore that id or, "+
				"to pay for the same work again, keep both tasks in the file or reword this one", e.id, gone[scope]))
		}
	}
	return nil
}
