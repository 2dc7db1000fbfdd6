package proof_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/souk/souk/settlement/pay"
)

func TestStopAtEveryStepAndRestartAtOnce(t *testing.T) {
	inEveryWorld(t, func(w *world) { w.stopAtEveryStep(func(string) {}) })
}

// Here the gate's own checks must put the journal right, before anyone asks for the operation again.
func TestStopAtEveryStepAndRestartAfterSignaturesExpire(t *testing.T) {
	inEveryWorld(t, func(w *world) {
		w.stopAtEveryStep(func(when string) {
			w.lapse()
			w.restart(when, func(context.Context, operation) error { return nil })
			w.auditJournal(when + ", and the gate's checks")
		})
	}, effectsOnly, effectsAndRaces)
}

// stopAtEveryStep kills one operation at its first step, another at its second, and so on until one gets through.
func (w *world) stopAtEveryStep(downtime func(when string)) {
	sparing := rails[w.Rail].rigour >= effectsOnly
	for n := 1; ; n++ {
		if w.reset != nil {
			w.reset()
		}
		key := fmt.Sprint("operation ", n)
		work := func(ctx context.Context, operate operation) error { return finish(ctx, operate, key) }

		var steps []string
		doomed := &process{site: &w.site, onStep: func(step string) bool {
			if !sparing || step == afterWrite || step == afterCall {
				steps = append(steps, step)
			}
			return len(steps) < n
		}}
		if err := doomed.run(w.Context(), work); !doomed.dead {
			w.check(err)
			w.audit("without a crash", n)
			if !slices.Contains(steps, afterWrite) && w.Rail != bondRelease || !slices.Contains(steps, afterCall) {
				w.Fatalf("writes or calls are going unseen: the steps were %q", steps)
			}
			w.Logf("stopped at each of %d steps", len(steps))
			return
		}
		when := fmt.Sprintf("after a crash at step %d, %s", n, steps[n-1])
		downtime(when)
		w.restart(when, work)
		w.audit(when, n)
	}
}

// restart runs work again, and a last time once waiting has settled what is unknown.
func (w *world) restart(when string, work func(context.Context, operation) error) {
	w.Helper()
	live := func() error {
		p := &process{site: &w.site}
		return p.run(w.Context(), func(ctx context.Context, operate operation) error {
			// An agent makes these checks in the background. The first may have a
			// transaction to send, and the second finds its receipt.
			return errors.Join(work(ctx, operate), p.gate.Reconcile(ctx), p.gate.Reconcile(ctx))
		})
	}
	err := live()
	if pay.StateOf(err) == pay.Unknown {
		w.lapse()
		err = live()
	}
	if err != nil {
		w.Fatalf("%s: %v", when, err)
	}
}
