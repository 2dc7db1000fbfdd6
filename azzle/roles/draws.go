package roles

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/store"
)

const (
	// drawMemory is for how many blocks a landed draw is kept, and so how old an appraisal may be.
	drawMemory = 32
	// maxDrawWait is past a top-up and its claim on Base, and past the takeover from a process that died.
	maxDrawWait = time.Minute
	// abandonedPoll is how often a waiting claim asks whether the look that it waits for is gone.
	abandonedPoll = time.Second
	drawsItem     = "draws"
)

var (
	errCrowded      = errors.New("the deposit may not cover this claim beside those under way")
	errDepositInUse = errors.New("the deposit may not cover this claim until an earlier one is confirmed")
)

// A draw is what one claim needs of the deposit, in units of AZL.
type draw struct {
	// Takes is the fee and the reserve, and Entry what must stay behind.
	Takes *big.Int `json:"takes"`
	Entry *big.Int `json:"entry"`
	// Alone marks a claim that no other may overlap.
	Alone bool `json:"alone,omitempty"`
	// Appraised is the block that the claim was weighed at. Landed is one that shows it, or zero while it is under way.
	Appraised uint64 `json:"appraised"`
	Landed    uint64 `json:"landed,omitempty"`
}

// draws are the claims that a block may not show yet. A simulation knows nothing of
// them, so claims overlap only as far as the deposit covers them all.
type draws struct {
	Tasks map[uint64]draw `json:"tasks"`
	// Newest is the latest block that any was appraised at.
	Newest uint64 `json:"newest"`
}

// add fails with errCrowded unless the deposit covers the claim beside the others, or there are none.
func (d *draws) add(a *azzle.Appraisal) (alone bool, err error) {
	block := a.Block.Number
	mine := draw{Takes: a.Fees.Access.Amount.Add(a.Fees.Reserve.Amount).Units(), Entry: a.Fees.Entry.Amount.Units(), Appraised: block}
	// If another claim took the credit first, this one would need more gas than it was simulated with.
	mine.Alone = a.Spare.Sign() < 0 || a.HasCredit
	spare := new(big.Int).Set(a.Spare.Units())
	for number, other := range d.Tasks {
		if number == a.ID.Number || other.Landed != 0 && other.Landed <= block {
			continue
		}
		spare.Sub(spare, other.Takes)
		if other.Entry.Cmp(mine.Entry) > 0 {
			spare.Sub(spare, new(big.Int).Sub(other.Entry, mine.Entry))
		}
		if mine.Alone || other.Alone || spare.Sign() < 0 {
			return false, errCrowded
		}
	}
	if block+drawMemory < d.Newest {
		return false, errCrowded
	}
	if d.Newest = max(d.Newest, block); d.Tasks == nil {
		d.Tasks = map[uint64]draw{}
	}
	maps.DeleteFunc(d.Tasks, func(_ uint64, old draw) bool { return old.Landed != 0 && old.Landed+drawMemory <= d.Newest })
	d.Tasks[a.ID.Number] = mine
	return mine.Alone, nil
}

// end notes a block that shows a claim, or for zero that it took nothing.
func (d *draws) end(number, landed uint64) {
	ended, found := d.Tasks[number]
	if ended.Landed = landed; found && landed != 0 {
		d.Tasks[number] = ended
	} else {
		delete(d.Tasks, number)
	}
}

func (w *Worker) changeDraws(tx *store.Tx, change func(*draws) error) error {
	return w.draws.UpdateIn(tx, drawsItem, func(n *store.Note[draws]) error { return change(&n.Body) })
}

func (w *Worker) drawsUnderWay(ctx context.Context) (map[uint64]draw, error) {
	note, _, err := w.draws.Get(ctx, drawsItem)
	maps.DeleteFunc(note.Body.Tasks, func(_ uint64, d draw) bool { return d.Landed != 0 })
	return note.Body.Tasks, err
}

// awaitDraws returns once the claims that are now under way have ended.
func (w *Worker) awaitDraws(ctx context.Context) error {
	awaited, err := w.drawsUnderWay(ctx)
	if err != nil {
		return err
	}
	var checked time.Time
	for began := time.Now(); time.Since(began) < maxDrawWait; {
		if time.Since(checked) >= abandonedPoll {
			if err := w.endAbandoned(ctx, awaited); err != nil {
				return err
			}
			checked = time.Now()
		}
		select {
		case <-time.After(min(10*time.Millisecond+time.Since(began)/10, time.Second)):
		case <-ctx.Done():
			return ctx.Err()
		}
		still, err := w.drawsUnderWay(ctx)
		if err != nil {
			return err
		}
		maps.DeleteFunc(awaited, func(number uint64, d draw) bool { return still[number].Appraised != d.Appraised })
		if len(awaited) == 0 {
			return w.catchUp(ctx)
		}
	}
	return errDepositInUse
}

// endAbandoned ends the draws whose looks died, or stopped waiting, before they knew what became
// of their claims. It stops at one that is still under way, since that must be waited for in any case.
func (w *Worker) endAbandoned(ctx context.Context, underWay map[uint64]draw) error {
	for number, d := range underWay {
		landed, over, err := w.fateOf(ctx, w.client.TaskID(number))
		if !over || err != nil {
			return err
		}
		if err := w.db.Update(ctx, func(tx *store.Tx) error {
			return w.changeDraws(tx, func(all *draws) error {
				if now := all.Tasks[number]; now.Appraised == d.Appraised && now.Landed == 0 {
					all.end(number, landed)
				}
				return nil
			})
		}); err != nil {
			return err
		}
	}
	return nil
}

// fateOf reports whether a task's claim is over, and gives a confirmed block that shows it if it was sent.
func (w *Worker) fateOf(ctx context.Context, id azzle.TaskID) (landed uint64, over bool, err error) {
	note, noted, noteErr := w.notes.Get(ctx, id.String())
	ours, err := w.book.has(ctx, id)
	beingClaimed := noted && !note.Done && !ours
	if err := errors.Join(noteErr, err); err != nil || beingClaimed {
		return 0, false, err
	}
	if sent, err := w.client.ClaimSent(ctx, id); !sent || err != nil {
		return 0, err == nil, err
	}
	task, err := w.read(ctx, id)
	if err == nil {
		task, err = w.client.confirmed(ctx, task)
	}
	if err != nil {
		return 0, false, err
	}
	return task.Block.Number, task.State != azzle.Posted, nil
}
