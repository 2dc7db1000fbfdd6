package reconcile_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

// background returns a function that stops run and waits for it, as the test's end does.
func background(t *testing.T, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func idle(t *testing.T, loop *reconcile.Loop[int]) time.Time {
	t.Helper()
	wake, err := loop.Idle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return wake
}

func TestFleetSpreadsLongLooksAndNeverOverlapsThem(t *testing.T) {
	t.Parallel()
	const processes, each, items = 3, 2, 20
	db, release := storetest.Server(t), make(chan struct{})
	var running, short atomic.Int32
	var inside [items]atomic.Int32
	var loops []*reconcile.Loop[int]
	for range processes {
		var here atomic.Int32
		loop := reconcile.NewOn(db.Open(), "test", func(ctx context.Context, key int) (time.Time, error) {
			if key < 0 {
				short.Add(1)
				return time.Time{}, nil
			}
			if n, copies := here.Add(1), inside[key].Add(1); n > each || copies > 1 {
				t.Errorf("a process runs %d long looks, and item %d has %d", n, key, copies)
			}
			defer here.Add(-1)
			defer inside[key].Add(-1)
			running.Add(1)
			select {
			case <-release:
			case <-ctx.Done():
			}
			return time.Time{}, nil
		}, &reconcile.Options[int]{Long: func(key int) bool { return key >= 0 }, MaxLong: each})
		background(t, loop.Run)
		loops = append(loops, loop)
	}
	pokeAll := func(loop *reconcile.Loop[int]) {
		for key := range items {
			loop.Poke(key)
		}
		if err := loop.Flush(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	pokeAll(loops[0])
	storetest.Eventually(t, "every process is full", func() bool { return running.Load() == processes*each })
	pokeAll(loops[1])
	pokeAll(loops[2])
	loops[1].Poke(-1)
	storetest.Eventually(t, "a short look has passed the long ones", func() bool { return short.Load() == 1 })
	close(release)
	idle(t, loops[0])
	// Only those that were poked during their look have another.
	if got := running.Load(); got != items+processes*each {
		t.Errorf("%d looks at %d items", got, items)
	}
}

func TestFleetOffersWhatAProcessHasNoRoomFor(t *testing.T) {
	t.Parallel()
	const local, items = 3, 10
	db, release := storetest.Server(t), make(chan struct{})
	var looks atomic.Int32
	look := func(ctx context.Context, _ int) (time.Time, error) {
		looks.Add(1)
		select {
		case <-release:
		case <-ctx.Done():
		}
		return time.Time{}, nil
	}
	first := reconcile.NewOn(db.Open(), "test", look, &reconcile.Options[int]{MaxLocal: local})
	stop := background(t, first.Run)
	for key := range items {
		first.Poke(key)
	}
	storetest.Eventually(t, "each item has a look", func() bool { return looks.Load() == items })
	stop()

	// The looks that the stop cut short are due again, and a process that has stopped keeps none.
	close(release)
	first.Poke(items)
	if err := first.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
	second := reconcile.NewOn(db.Open(), "test", look, nil)
	background(t, second.Run)
	if idle(t, second); looks.Load() != 2*items+1 {
		t.Errorf("%d looks at %d items", looks.Load(), items+1)
	}
}

func TestFleetBeginsALookItselfOnlyIfNobodyHoldsTheItem(t *testing.T) {
	t.Parallel()
	db, began, release := storetest.Server(t), make(chan context.Context, 10), make(chan struct{})
	look := func(ctx context.Context, _ int) (time.Time, error) {
		began <- ctx
		select {
		case <-release:
		case <-ctx.Done():
		}
		return time.Time{}, nil
	}
	s := db.Open()
	first := reconcile.NewOn(s, "test", look, &reconcile.Options[int]{MaxLocal: 2})
	second := reconcile.NewOn(db.Open(), "test", look, &reconcile.Options[int]{MaxLocal: 2})
	poke := func(loop *reconcile.Loop[int]) {
		t.Helper()
		loop.Poke(1)
		if err := loop.Flush(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	background(t, first.Run)
	poke(first)
	held := <-began
	background(t, second.Run)
	for range 5 { // more than there is room for, if a poke in vain kept any
		poke(first)
		poke(second)
	}
	if err := s.Bind(held, store.Devnet); err != nil || len(began) > 0 {
		t.Fatalf("%d more looks began beside the first, whose write returned %v", len(began), err)
	}
	release <- struct{}{}
	<-began // the one look for all those pokes

	db.ExpireLeases()
	poke(second)
	<-began
	close(release)
	idle(t, second)
}

func TestFleetKeepsWakeTimesAcrossProcesses(t *testing.T) {
	t.Parallel()
	db, wake := storetest.Server(t), epoch.Add(time.Hour)
	first := reconcile.NewOn(db.Open(), "test", func(context.Context, int) (time.Time, error) { return wake, nil }, nil)
	stop := background(t, first.Run)
	first.Tick(epoch)
	first.Poke(7)
	idle(t, first)
	stop()

	var seen atomic.Int32
	second := reconcile.NewOn(db.Open(), "test", func(_ context.Context, key int) (time.Time, error) {
		seen.Add(int32(key))
		return time.Time{}, errors.New("no")
	}, nil)
	background(t, second.Run)
	second.Tick(wake.Add(-time.Second))
	if got := idle(t, second); !got.Equal(wake) || seen.Load() != 0 {
		t.Errorf("a second early: wakes at %v, and saw %d", got, seen.Load())
	}
	second.Tick(wake)
	if got := idle(t, second); !got.Equal(wake.Add(time.Second)) || seen.Load() != 7 {
		t.Errorf("after a failed look: wakes at %v, and saw %d", got, seen.Load())
	}
}

func TestFleetPassesOnADutyAndFencesItsOldHolder(t *testing.T) {
	t.Parallel()
	type term struct {
		write func() error
		stop  *func()
	}
	db, terms := storetest.Server(t), make(chan term, 10)
	for range 3 {
		s, stop := db.Open(), new(func())
		*stop = background(t, func(ctx context.Context) {
			reconcile.Sole(ctx, s, "duty", nil, func(ctx context.Context) {
				terms <- term{func() error { return s.Bind(context.WithoutCancel(ctx), store.Devnet) }, stop}
				<-ctx.Done()
			})
		})
	}
	first := <-terms
	db.ExpireLeases()
	second := <-terms
	if stale, fresh := first.write(), second.write(); !errors.Is(stale, store.ErrLeaseLost) || fresh != nil {
		t.Errorf("the old holder's write: %v; the new one's: %v", stale, fresh)
	}
	(*second.stop)()
	if third := <-terms; third.stop == second.stop || third.write() != nil || len(terms) > 0 {
		t.Error("a stopped process did not pass the duty to exactly one other")
	}
}

func TestAnInterruptedLookEndsAndIsMadeAgain(t *testing.T) {
	t.Parallel()
	const slow, interrupter = 1, 2
	began := make(chan struct{})
	var looks atomic.Int32
	var loop *reconcile.Loop[int]
	loop = reconcile.NewOn(storetest.New(t).Open(), "test", func(ctx context.Context, key int) (time.Time, error) {
		if key == interrupter {
			loop.Interrupt(slow)
		} else if looks.Add(1) == 1 {
			close(began)
			<-ctx.Done()
		}
		return time.Time{}, nil
	}, nil)
	background(t, loop.Run)
	poke := func(key int, result error) error {
		return loop.Update(t.Context(), func(_ *store.Tx, poke func(int)) error {
			poke(key)
			return result
		})
	}
	failed := poke(slow, errors.New("no"))
	if idle(t, loop); failed == nil || looks.Load() > 0 {
		t.Fatal("a write that failed led to a look")
	}
	err := poke(slow, nil)
	<-began
	err = errors.Join(err, poke(interrupter, nil))
	if idle(t, loop); err != nil || looks.Load() != 2 {
		t.Errorf("%d looks, and %v", looks.Load(), err)
	}
}
