package roles

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement"
)

// WorkerFuncs are a worker's decisions. A task's scope is a stranger's text.
type WorkerFuncs struct {
	// Accept says whether to claim a task, which costs the access fee. It is asked
	// only about tasks whose scope is published, with over half an hour to go.
	Accept func(ctx context.Context, task *azzle.Task) (bool, error)
	// Work does a task, once it is fully funded. The result can be up to
	// [settlement.MaxInlineSize] bytes.
	Work func(ctx context.Context, task *azzle.Task) ([]byte, error)
}

// Worker claims tasks, delivers the work, and disputes in time if it is not paid.
type Worker struct {
	*bot
	funcs WorkerFuncs
	// declined holds the open tasks that Accept turned down, so that it is asked once.
	declined sync.Map
}

// NewWorker returns a worker that acts as the client's wallet.
func NewWorker(client *azzle.Client, transport Transport, funcs WorkerFuncs, opts *Options) (*Worker, error) {
	if funcs.Accept == nil || funcs.Work == nil {
		return nil, errors.New("roles: a worker needs both Accept and Work")
	}
	w := &Worker{funcs: funcs}
	var err error
	if w.bot, err = newBot("worker", w, client, transport, opts); err != nil {
		return nil, err
	}
	return w, nil
}

func (*Worker) decide(v *view) step { return decideWorker(v) }

func (w *Worker) discover(ctx context.Context) (ids []azzle.TaskID, err error) {
	open := map[azzle.TaskID]bool{}
	for task, err := range w.client.OpenTasks(ctx) {
		if err != nil {
			return ids, err
		}
		ids, open[task.ID] = append(ids, task.ID), true
	}
	for id := range w.declined.Range {
		if !open[id.(azzle.TaskID)] {
			w.declined.Delete(id)
		}
	}
	return ids, nil
}

func (w *Worker) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if _, declined := w.declined.Load(id); declined || !w.book.sit(id, false) {
		return time.Time{}, nil
	}
	defer w.book.stand(id)
	task, err := w.read(ctx, id)
	if err != nil {
		return time.Time{}, err
	}
	if task.Worker != w.client.Address() {
		if !claimable(task) || task.Poster == w.client.Address() || w.book.has(id) {
			return time.Time{}, nil
		}
		accept, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return w.funcs.Accept(ctx, task) })
		if err != nil {
			return time.Time{}, err
		}
		if !accept {
			w.declined.Store(id, true)
			return time.Time{}, nil
		}
	}
	return time.Time{}, w.note(ctx, id, func(*notes) {})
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
