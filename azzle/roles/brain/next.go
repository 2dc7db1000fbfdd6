package brain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

// NewPoster returns a poster that posts, in order, each task of the file whose id the client's wallet
// has not posted yet, and then ends its run. It sets funcs.Next. Dollars are converted as each task is
// posted. A hire that finds no deal is passed over, and the next run offers it again.
//
// It refuses a file in which a posted task has been changed or renamed: posting that again
// might pay twice, and passing over it might leave work undone.
func (f *TaskFile) NewPoster(ctx context.Context, client roles.Client, transport negotiation.Transport, funcs roles.PosterFuncs, opts *roles.Options) (*roles.Poster, error) {
	var passedOver sync.Map // by key
	noDeal := funcs.NoDeal
	funcs.NoDeal = func(job *roles.Job, reason error) {
		passedOver.Store(job.Key, true)
		if noDeal != nil {
			noDeal(job, reason)
		}
	}
	funcs.Next = func(ctx context.Context, _ int) (*roles.Job, error) {
		unposted, err := f.unposted(ctx, client)
		if err != nil {
			return nil, err
		}
		for _, e := range unposted {
			if _, passed := passedOver.Load(e.key); !passed {
				return e.pricedJob(ctx, client)
			}
		}
		return nil, roles.ErrNoMoreJobs
	}
	poster, err := roles.NewPoster(client, transport, funcs, opts)
	if err != nil {
		return nil, err
	}
	unposted, err := f.unposted(ctx, client)
	prices, noPrices := roles.PricesOf(client)
	if err := errors.Join(err, noPrices); err != nil {
		return nil, err
	}
	// Any price will do here. Asking the oracle would let its outage keep the poster from its open tasks.
	nominal := prices.Currency().Units(common.Big1)
	for _, e := range unposted {
		if !e.reward.azl.IsZero() && !paysInAZL(prices) {
			return nil, f.errorAt(e.lines["reward"], errNoAZL)
		}
		if err := poster.Validate(e.job(nominal, nominal)); err != nil {
			return nil, f.errorAt(e.line, err)
		}
	}
	return poster, nil
}

func (e *entry) job(reward, opening money.Amount) *roles.Job {
	job := &roles.Job{
		Key: e.key, Scope: e.scope, Reward: reward, Duration: e.duration,
		Quorum: e.quorum, Supervisor: e.supervisor, VetoWindow: e.vetoWindow,
	}
	if e.lines["worker"] > 0 {
		job.Hire = &roles.Hire{Worker: e.worker, Opening: opening, Capabilities: e.capabilities, Schedule: e.schedule}
	}
	return job
}

func (e *entry) pricedJob(ctx context.Context, client roles.Client) (*roles.Job, error) {
	least, most, err := amountRange(ctx, client, e.opening, e.reward)
	if err != nil {
		return nil, err
	}
	return e.job(most, least), nil
}

const keyPrefix = "file "

// storedKey is the id, then the scope's hash, then the terms. Stores keep it, so its form must not change.
func (e *entry) storedKey() string {
	deal := fmt.Sprintf("%x %s %q %d %d %x %d %x %d", e.worker, e.opening, e.capabilities, e.schedule.Every, e.schedule.Periods,
		slices.SortedFunc(slices.Values(e.quorum.Verifiers), common.Address.Cmp), e.quorum.Need, e.supervisor, e.vetoWindow)
	for _, m := range e.schedule.Milestones {
		deal += fmt.Sprintf(" %q %d", m.Title, m.Share)
	}
	return fmt.Sprintf("%s%s %x %s/%s/%.8x", keyPrefix, e.id, sha256.Sum256([]byte(e.scope)), e.reward, e.duration, sha256.Sum256([]byte(deal)))
}

func splitKey(key string) (id, scope string, ours bool) {
	rest, ours := strings.CutPrefix(key, keyPrefix)
	id, rest, _ = strings.Cut(rest, " ")
	scope, _, _ = strings.Cut(rest, " ")
	return id, scope, ours
}

func (f *TaskFile) unposted(ctx context.Context, client roles.Client) (entries []*entry, err error) {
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
		case posted[e.id] == "":
			entries = append(entries, e)
		case posted[e.id] != e.key:
			return nil, f.errorAt(e.line, fmt.Errorf("%q was posted with another scope or other terms, and a posted task cannot change; "+
				"undo the edit, delete the task, or post this as a further task under a new id", e.id))
		}
	}
	return entries, f.checkRenamed(posted)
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
		if _, scope, _ := splitKey(e.key); gone[scope] != "" {
			return f.errorAt(e.line, fmt.Errorf("the scope of %q was posted already, as %q; restore that id or, "+
				"to pay for the same work again, keep both tasks in the file or reword this one", e.id, gone[scope]))
		}
	}
	return nil
}
