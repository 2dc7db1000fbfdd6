package reconcile_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/internal/reconcile"
)

var epoch = time.Unix(1_800_000_000, 0)

func run(t *testing.T, look reconcile.Look[string]) *reconcile.Loop[string] {
	loop := reconcile.New(look)
	loop.Tick(epoch)
	go loop.Run(t.Context())
	return loop
}

func TestPokesDuringALookMakeOneMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var slow, quick atomic.Int32
		release := make(chan struct{})
		loop := run(t, func(_ context.Context, key string) (time.Time, error) {
			if key == "quick" {
				quick.Add(1)
			} else {
				slow.Add(1)
				<-release
			}
			return time.Time{}, nil
		})
		for range 3 {
			loop.Poke("slow")
			loop.Poke("quick")
			synctest.Wait()
		}
		if slow.Load() != 1 || quick.Load() != 3 {
			t.Errorf("while one look is stalled: %d slow looks and %d quick", slow.Load(), quick.Load())
		}
		close(release)
		if wake, err := loop.Idle(t.Context()); !wake.IsZero() || err != nil || slow.Load() != 2 {
			t.Errorf("Idle = %v, %v after %d slow looks", wake, err, slow.Load())
		}
	})
}

func TestFailuresBackOffButKeepTheirWakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		deadline := epoch.Add(10 * time.Second)
		loop := run(t, func(context.Context, string) (time.Time, error) { return deadline, errors.New("no") })
		loop.Poke("task")
		for _, want := range []int{1, 3, 7, 10} {
			wake, _ := loop.Idle(t.Context())
			if got := wake.Sub(epoch); got != time.Duration(want)*time.Second {
				t.Fatalf("wakes after %v, want %d s", got, want)
			}
			loop.Tick(wake)
		}
	})
}
