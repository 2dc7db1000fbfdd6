package roles

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/reconcile"
)

// A task has up to three things going on, none of which may hold up another. Answering and tending are about no task of ours.
// A fleet stores these numbers.
type activity int

const (
	considering activity = iota
	acting
	thinking
	answering
	tending
)

type item struct {
	activity activity
	id       azzle.TaskID
	thread   negotiation.Thread
}

type storedItem struct {
	Activity activity           `json:"activity"`
	Market   string             `json:"market,omitempty"`
	Number   uint64             `json:"number,omitempty"`
	Thread   negotiation.Thread `json:"thread,omitzero"`
}

func (it item) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedItem{it.activity, string(it.id.Market), it.id.Number, it.thread})
}

func (it *item) UnmarshalJSON(text []byte) error {
	var s storedItem
	err := json.Unmarshal(text, &s)
	*it = item{s.Activity, azzle.TaskID{Market: azzle.Market(s.Market), Number: s.Number}, s.Thread}
	return err
}

// An agenda is a role's loop. A fleet shares all of it but the tending, which goes by what each process was told to do.
type agenda struct {
	*reconcile.Loop[item]
	// chores is nil outside a fleet.
	chores *reconcile.Loop[item]
}

// maxLocalLooks is few, since some looks call the author's Accept or Quote, and slow ones should spread.
const maxLocalLooks = 16

func (b *bot) newAgenda() *agenda {
	if !b.db.Fleet() {
		return &agenda{Loop: reconcile.NewOn(b.db, b.scope, b.look, nil)}
	}
	opts := &reconcile.Options[item]{Logger: b.log}
	if _, takesAll := b.role.(*Verifier); !takesAll {
		opts.Long, opts.MaxLong = func(it item) bool { return it.activity == thinking }, b.opts.MaxOpen
		opts.MaxLocal = maxLocalLooks
	}
	return &agenda{reconcile.NewOn(b.db, b.scope, b.look, opts), reconcile.New(b.look)}
}

func (a *agenda) Poke(it item) {
	if a.chores != nil && it.activity == tending {
		a.chores.Poke(it)
	} else {
		a.Loop.Poke(it)
	}
}

func (a *agenda) Tick(now time.Time) {
	if a.Loop.Tick(now); a.chores != nil {
		a.chores.Tick(now)
	}
}

func (a *agenda) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	if a.chores != nil {
		running.Go(func() { a.chores.Run(ctx) })
	}
	a.Loop.Run(ctx)
}

func (a *agenda) Idle(ctx context.Context) (time.Time, error) {
	wake, err := a.Loop.Idle(ctx)
	if a.chores == nil || err != nil {
		return wake, err
	}
	// Either may have given the other something to do.
	chore, choreErr := a.chores.Idle(ctx)
	if wake, err = a.Loop.Idle(ctx); !chore.IsZero() {
		wake = sooner(wake, chore)
	}
	return wake, errors.Join(choreErr, err)
}
