package roles

import (
	"context"
	"errors"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

// ErrNoMoreJobs from [PosterFuncs.Next] has the poster see its open tasks through. Run then returns nil.
var ErrNoMoreJobs = errors.New("roles: no more jobs")

// PostedKeys returns the [Job.Key] of each job that the client's wallet has posted in its market,
// or has begun to post and will resume. A Next that leaves these out posts each job exactly once,
// whenever the process is killed.
func PostedKeys(ctx context.Context, given Client) ([]string, error) {
	client, err := walletOf("poster", given)
	if err != nil {
		return nil, err
	}
	// A job joins the list before it leaves the desk, so reading in this order misses none.
	current, _, err := store.NewNotes[desk](client.Gate().Store(), scopeOf("poster", client)+"/"+deskItem).Get(ctx, deskItem)
	if err != nil {
		return nil, err
	}
	keys, err := postedJobs(client).Open(ctx)
	if job := current.Body.Pending; job != nil && job.Key != "" {
		keys = append(keys, job.Key)
	}
	return keys, err
}

// PostedTask returns the task that the client's wallet has posted for the job with a [Job.Key], if it has.
func PostedTask(ctx context.Context, given Client, key string) (id azzle.TaskID, posted bool, err error) {
	client, err := walletOf("poster", given)
	if err != nil {
		return id, false, err
	}
	note, posted, err := postedJobs(client).Get(ctx, key)
	return note.Body, posted, err
}

// Validate returns the error with which the poster would refuse a job, so that a list can be checked before any of it is posted.
func (p *Poster) Validate(job *Job) error { return p.validate(job) }

func postedJobs(client generation) *store.Notes[azzle.TaskID] {
	return store.NewNotes[azzle.TaskID](client.Gate().Store(), scopeOf("poster", client)+"/posted")
}

func (p *Poster) notePosted(ctx context.Context, key string, id azzle.TaskID) error {
	if key == "" {
		return nil
	}
	return postedJobs(p.client).Update(ctx, key, func(n *store.Note[azzle.TaskID]) error {
		n.Body = id
		return nil
	})
}
