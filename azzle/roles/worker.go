package roles

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// WorkerFuncs are a worker's decisions. A task's scope is a stranger's text.
type WorkerFuncs struct {
	// Accept says whether to claim a task, which costs the access fee. It is asked
	// only about tasks whose scope is published, with over half an hour to go.
	Accept func(ctx context.Context, task *azzle.Task) (bool, error)
	// Work does a task, once it is fully funded. The result can be up to
	// [settlement.MaxInlineSize] bytes.
	Work func(ctx context.Context, task *azzle.Task) ([]byte, error)

	// Weigh, if set, takes the place of [Prospect.Objection]. It says why a task is
	// not worth claiming, or nothing to have Accept asked.
	Weigh func(*Prospect) (objection string)
}

// Worker claims tasks, delivers the work, and disputes in time if it is not paid.
type Worker struct {
	*bot
	funcs WorkerFuncs
	// answers holds the [answer] for each open task, so that Accept is asked once.
	answers sync.Map
	records records
}

type answer struct {
	accepted, declined bool
	failures           int
}

// NewWorker returns a worker that acts as the client's wallet.
func NewWorker(client *azzle.Client, transport Transport, funcs WorkerFuncs, opts *Options) (*Worker, error) {
	if funcs.Accept == nil || funcs.Work == nil {
		return nil, errors.New("roles: a worker needs both Accept and Work")
	}
	if funcs.Weigh == nil {
		funcs.Weigh = (*Prospect).Objection
	}
	w := &Worker{funcs: funcs}
	var err error
	if w.bot, err = newBot("worker", w, client, transport, opts); err != nil {
		return nil, err
	}
	return w, nil
}

func (*Worker) wakeUp(context.Context) error { return nil }

func (*Worker) decide(v *view) step { return decideWorker(v) }

func (w *Worker) discover(ctx context.Context) (ids []azzle.TaskID, err error) {
	open := map[azzle.TaskID]bool{}
	for task, err := range w.client.OpenTasks(ctx, nil) {
		if err != nil {
			return ids, err
		}
		// What the listing rules out costs no read of its own.
		if open[task.ID] = true; claimable(task) && task.Poster != w.client.Address() && !w.answer(task.ID).declined {
			ids = append(ids, task.ID)
		}
	}
	for id := range w.answers.Range {
		if !open[id.(azzle.TaskID)] {
			w.answers.Delete(id)
		}
	}
	return ids, nil
}

func (w *Worker) answer(id azzle.TaskID) answer {
	stored, _ := w.answers.Load(id)
	a, _ := stored.(answer)
	return a
}

func (w *Worker) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if !w.book.sit(id) {
		return time.Time{}, nil
	}
	defer w.book.stand(id)
	if w.book.has(id) || w.answer(id).declined {
		return time.Time{}, nil
	}
	seen := w.watch.block.Load()
	a, err := w.client.Appraise(ctx, id)
	switch {
	case errors.Is(err, azzle.ErrNoTask):
		return time.Time{}, nil // a reorg took it
	case err != nil:
		return time.Time{}, err
	case a.Block.Number < seen:
		return time.Time{}, errLagging
	case a.Worker == w.client.Address():
		return time.Time{}, w.note(ctx, id, func(*notes) {})
	case !claimable(a.Task) || a.Poster == w.client.Address():
		return time.Time{}, nil
	case a.Unfundable != nil:
		// That can change, and then a sweep finds the task again.
		w.log.DebugContext(ctx, "passed over for now", "task", id, "reason", a.Unfundable)
		return time.Time{}, nil
	}
	if accept, err := w.accepts(ctx, a); !accept || err != nil {
		return time.Time{}, err
	}
	return time.Time{}, w.claim(ctx, a)
}

func (w *Worker) accepts(ctx context.Context, a *azzle.Appraisal) (bool, error) {
	before := w.answer(a.ID)
	if before.accepted {
		return true, nil
	}
	record, err := w.records.of(ctx, w.client, a.Task)
	if err != nil {
		return false, err
	}
	objection, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (string, error) {
		if objection := w.funcs.Weigh(&Prospect{a, record}); objection != "" {
			return objection, nil
		}
		if accept, err := w.funcs.Accept(ctx, a.Task); !accept || err != nil {
			return "Accept said no", err
		}
		return "", nil
	})
	if err != nil {
		w.answers.Store(a.ID, answer{failures: before.failures + 1, declined: before.failures+1 >= w.opts.MaxAttempts})
		return false, err
	}
	w.answers.Store(a.ID, answer{accepted: objection == "", declined: objection != ""})
	if objection != "" {
		w.log.InfoContext(ctx, "declined", "task", a.ID, "value", a.Value, "reason", objection)
	}
	return objection == "", nil
}

// claim makes a task ours once its claim is sent. Until then the task keeps no
// seat between tries, so one that cannot be claimed holds up no other.
func (w *Worker) claim(ctx context.Context, a *azzle.Appraisal) error {
	id := a.ID
	// The note comes first, so that a restart finds a claim that was cut short.
	if err := w.notes.Update(ctx, id.String(), func(*store.Note[notes]) error { return nil }); err != nil {
		return err
	}
	err := w.commit(ctx, azzle.ReadyParams{Claim: id}, func() error {
		_, err := a.Claim(ctx)
		return err
	})
	if err == nil {
		w.log.InfoContext(ctx, string(claim), "task", id)
	}
	if sent, err := w.client.ClaimSent(ctx, id); sent || err != nil {
		return w.note(ctx, id, func(*notes) {})
	}
	switch {
	case barred(err):
		w.book.refuse(err)
		err = nil
	case errors.Is(err, pay.ErrDenied):
		w.answers.Store(id, answer{declined: true})
		err = nil
	case errors.Is(err, azzle.ErrWrongState):
		w.log.DebugContext(ctx, "the task was gone before it could be claimed", "task", id)
		err = nil
	}
	return errors.Join(err, w.notes.Delete(ctx, id.String()))
}

func (*Worker) hear(*view, common.Address, *message, letter) (func(*notes), error) {
	return nil, errors.New("a worker goes by the chain alone")
}

func (w *Worker) think(ctx context.Context, v *view) (func(*notes), error) {
	began := time.Now()
	output, err := w.funcs.Work(ctx, v.Task)
	if err != nil {
		return nil, err
	}
	artifact, err := settlement.InlineOutput(output, "")
	if err != nil {
		return nil, err
	}
	receipt, err := settlement.NewReceipt(settlement.Work{
		TaskID: v.ID.String(), Worker: v.me, CompletedAt: v.now().Add(time.Since(began)),
		Artifacts: []settlement.Artifact{artifact},
	})
	if err != nil {
		return nil, err
	}
	return func(n *notes) { n.Delivery = &delivery{Hash: receipt.Hash, Receipt: receipt.JSON()} }, nil
}
