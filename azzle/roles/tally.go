package roles

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

const (
	// tallyLife is the longest that an ending goes uncounted, if no event tells of it.
	tallyLife = 2 * sweepEvery
	// recountAfter bounds how long an ending stays counted that a reorg has undone.
	recountAfter = 24 * time.Hour
	// maxReadAhead is what one round trip reads. It also bounds the cost of a task's number that a stranger made up.
	maxReadAhead = 400
	tallyItem    = "tally"
)

// A tally has every poster's record, so that none needs a scan of the market when a task is there to be won.
type tally struct {
	// Began is when the count started from nothing, and ReadAt when all open tasks were last read.
	Began  time.Time `json:"began"`
	ReadAt time.Time `json:"readAt"`
	// Counted is the newest task that it includes. It includes all before that.
	Counted uint64                                `json:"counted"`
	Open    map[uint64]common.Address             `json:"open"`
	Records map[common.Address]azzle.PosterRecord `json:"records"`
}

// add counts a task that is next, or counts again one that was open.
func (t *tally) add(task *azzle.Task) {
	number := task.ID.Number
	if poster, open := t.Open[number]; open {
		record := t.Records[poster]
		record.Open--
		t.Records[poster] = record
		delete(t.Open, number)
	} else if t.Open == nil || number != t.Counted+1 {
		return
	}
	record := t.Records[task.Poster]
	record.Add(task)
	t.Records[task.Poster], t.Counted = record, max(t.Counted, number)
	if !task.State.Ended() {
		t.Open[number] = task.Poster
	}
}

func (t *tally) uncounted(last uint64) (numbers []uint64) {
	for number := t.Counted + 1; number <= last; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

// A teller keeps a process's tally. It leaves a copy in the store, for a fleet's other processes and the next run.
type teller struct {
	client *azzle.Client
	name   string
	copies *store.Notes[tally]
	// knownOpen lists tasks that need no read of the tally's own.
	knownOpen func(context.Context) ([]azzle.TaskID, error)
	// refreshing keeps all but one of a process's looks out of the line for the fleet's lock, each turn of which is two writes.
	refreshing *semaphore.Weighted

	mu    sync.Mutex
	tally tally
}

func newTeller(b *bot) *teller {
	name := b.scope + "/" + tallyItem
	return &teller{client: b.v2, name: name, copies: store.NewNotes[tally](b.db, name), knownOpen: b.knownOpen, refreshing: semaphore.NewWeighted(1)}
}

func (t *teller) with(fn func(*tally)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fn(&t.tally)
}

func (t *teller) observe(task *azzle.Task) { t.with(func(all *tally) { all.add(task) }) }

// recordOf returns the record of a task's poster, with that task and all before it counted.
func (t *teller) recordOf(ctx context.Context, task *azzle.Task) (record azzle.PosterRecord, err error) {
	if err := t.refresh(ctx, task.Block.Time, tallyLife); err != nil {
		return record, err
	}
	var missing []uint64
	t.with(func(all *tally) { missing = all.uncounted(task.ID.Number - 1) })
	err = t.read(ctx, missing, t.observe)
	t.with(func(all *tally) {
		all.add(task)
		record = all.Records[task.Poster]
	})
	return record, err
}

// readAhead counts the tasks that were posted unnoticed before one that is about to be weighed.
func (t *teller) readAhead(ctx context.Context, id azzle.TaskID) {
	var missing []uint64
	t.with(func(all *tally) {
		if all.Open != nil && id.Number-1 <= all.Counted+maxReadAhead {
			missing = all.uncounted(id.Number - 1)
		}
	})
	_ = t.read(ctx, missing, t.observe) // recordOf tries again
}

func (t *teller) read(ctx context.Context, numbers []uint64, add func(*azzle.Task)) error {
	ids := make([]azzle.TaskID, len(numbers))
	for i, number := range numbers {
		ids[i] = t.client.TaskID(number)
	}
	for task, err := range t.client.TasksByID(ctx, ids) {
		if err != nil {
			return err
		}
		add(task)
	}
	return nil
}

// refresh brings a tally that is older than maxAge up to date, unless another process has.
func (t *teller) refresh(ctx context.Context, now time.Time, maxAge time.Duration) error {
	fresh := func() (is bool) {
		t.with(func(all *tally) { is = now.Sub(all.ReadAt) < maxAge })
		return is
	}
	if fresh() {
		return nil
	}
	if err := t.refreshing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.refreshing.Release(1)
	if fresh() {
		return nil
	}
	return t.client.Gate().Exclusively(ctx, t.name, func(ctx context.Context) error {
		next, err := t.update(ctx, now, maxAge)
		if err == nil {
			t.with(func(all *tally) { *all = next })
		}
		return err
	})
}

// mayHaveEnded leaves out of the open tasks those that the worker follows anyway.
func (t *teller) mayHaveEnded(ctx context.Context, open map[uint64]common.Address) ([]uint64, error) {
	known, err := t.knownOpen(ctx)
	others := maps.Clone(open)
	for _, id := range known {
		delete(others, id.Number)
	}
	return slices.Collect(maps.Keys(others)), err
}

// update returns the stored copy, once that lacks no task and is younger than maxAge.
func (t *teller) update(ctx context.Context, now time.Time, maxAge time.Duration) (tally, error) {
	note, _, err := t.copies.Get(ctx, tallyItem)
	if err != nil {
		return tally{}, err
	}
	next := note.Body
	last, err := t.client.TaskCount(ctx)
	if err != nil {
		return next, err
	}
	var numbers []uint64
	switch {
	case now.Sub(next.Began) >= recountAfter:
		next = tally{Began: now, ReadAt: now, Open: map[uint64]common.Address{}, Records: map[common.Address]azzle.PosterRecord{}}
	case now.Sub(next.ReadAt) >= maxAge:
		if numbers, err = t.mayHaveEnded(ctx, next.Open); err != nil {
			return next, err
		}
		next.ReadAt = now
	case last <= next.Counted:
		return next, nil
	}
	if err := t.read(ctx, append(numbers, next.uncounted(last)...), next.add); err != nil {
		return next, err
	}
	return next, t.copies.Update(ctx, tallyItem, func(n *store.Note[tally]) error {
		n.Body = next
		return nil
	})
}
