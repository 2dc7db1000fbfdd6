package roles

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

const (
	// minTimeLeft is the least time to the deadline for which a claim's fee is worth risking.
	minTimeLeft = 3 * lastCall
	// recordLife is how long a V1 poster's record is kept, since reading one scans the market.
	recordLife = time.Hour
	// forgivable is how many failures a poster is allowed beyond one for each task that it paid.
	forgivable = 1
)

// Prospect is a task that a worker could claim, with what it would earn, cost and risk.
type Prospect struct {
	*azzle.Appraisal
	Record azzle.PosterRecord
}

// Objection is the default of [WorkerFuncs.Weigh]. It says why a task is not worth
// its claim: the fee and gas eat the reward, or in V1 half of it, or the poster has let
// workers down at least twice more than it has paid them. It is empty if neither holds.
func (p *Prospect) Objection() string {
	switch failures := p.Record.Unfunded + p.Record.Unpaid + p.Record.LostDisputes + p.Record.Splits; {
	case p.Margin() <= 0:
		return fmt.Sprintf("the reward of %s does not cover the fee of %s and gas of %s", p.Reward.Value, p.Fees.Access.Value, p.Gas.Value)
	case p.ID.Market == azzle.V1 && p.Margin() <= p.Reward.Value/2:
		return fmt.Sprintf("a V1 poster can keep half of the reward of %s, and the rest does not cover the fee of %s", p.Reward.Value, p.Fees.Access.Value)
	case failures > p.Record.Paid+forgivable:
		return fmt.Sprintf("the poster has let workers down %d times, and paid %d", failures, p.Record.Paid)
	}
	return ""
}

// A lookout asks, beside a task's appraisal, what would otherwise have to wait for that.
type lookout struct{ counting, reaching sync.WaitGroup }

func (w *Worker) lookAhead(ctx context.Context, id azzle.TaskID) *lookout {
	l := new(lookout)
	if w.v2 == nil {
		return l
	}
	l.counting.Go(func() { w.teller.readAhead(ctx, id) })
	if poster := w.v2.LikelyPoster(id); poster != (common.Address{}) && poster != w.client.Address() {
		l.reaching.Go(func() { w.reaches(ctx, poster) })
	}
	return l
}

func (l *lookout) wait() {
	l.counting.Wait()
	l.reaching.Wait()
}

// observe counts a task that was read for another reason toward its poster's record.
func (w *Worker) observe(task *azzle.Task) {
	if w.teller != nil {
		w.teller.observe(task)
	}
}

func (w *Worker) recordOf(ctx context.Context, task *azzle.Task) (azzle.PosterRecord, error) {
	if w.teller != nil {
		return w.teller.recordOf(ctx, task)
	}
	return w.records.of(ctx, w.client, task)
}

// records keeps V1 posters' records, and forgets them all once they are old.
type records struct {
	mu    sync.Mutex
	since time.Time
	known map[common.Address]azzle.PosterRecord
}

func (r *records) of(ctx context.Context, client generation, task *azzle.Task) (azzle.PosterRecord, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if task.Block.Time.Sub(r.since) > recordLife {
		r.since, r.known = task.Block.Time, map[common.Address]azzle.PosterRecord{}
	}
	if record, ok := r.known[task.Poster]; ok {
		return record, nil
	}
	record, err := client.PosterRecord(ctx, task.Poster)
	if err != nil {
		return azzle.PosterRecord{}, err
	}
	r.known[task.Poster] = *record
	return *record, nil
}

// reach remembers for a sweep's time which posters can be sent a message.
type reach struct {
	mu    sync.Mutex
	since time.Time
	known map[common.Address]func() bool
}

// A directory is a transport that can tell who has an inbox. With any other, everyone is taken to.
type directory interface {
	Reachable(ctx context.Context, wallet common.Address) (bool, error)
}

func (w *Worker) reaches(ctx context.Context, poster common.Address) bool {
	directory, ok := w.transport.(directory)
	if !ok {
		return true
	}
	r := &w.reach
	r.mu.Lock()
	if now := w.watch.now(); now.Sub(r.since) >= sweepEvery {
		r.since, r.known = now, map[common.Address]func() bool{}
	}
	if r.known[poster] == nil {
		r.known[poster] = sync.OnceValue(func() bool {
			asking, cancel := context.WithTimeout(ctx, transportTimeout)
			defer cancel()
			reachable, err := directory.Reachable(asking, poster)
			if !reachable {
				w.log.InfoContext(ctx, "passing over a poster who cannot be sent a delivery", "poster", poster, "error", err)
			}
			return reachable
		})
	}
	reached := r.known[poster]
	r.mu.Unlock()
	return reached()
}
