package pay_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// world is a rail whose ledger the gate cannot see: the truth to hold the journal against.
type world struct {
	*owner
	serial atomic.Int64

	mu       sync.Mutex
	dead     map[string]bool // attempts that can no longer land
	landed   map[string]bool
	payments []landing
}

type landing struct {
	key   string
	value money.USD
	at    time.Time
}

// send lands an attempt at most once, as a chain would.
func (w *world) send(p *pay.Payment) (landed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	attempt, op := string(p.Attempts()[0].Payload), p.Operation()
	if !w.dead[attempt] && !w.landed[attempt] {
		w.landed[attempt] = true
		w.payments = append(w.payments, landing{op.Key, op.Charges[0].Value, time.Unix(0, w.now.Load())})
	}
	return w.landed[attempt]
}

// Check lets an attempt that has not landed expire.
func (w *world) Check(ctx context.Context, p *pay.Payment) error {
	w.mu.Lock()
	attempt, state := string(p.Attempts()[0].Payload), pay.Paid
	if !w.landed[attempt] {
		w.dead[attempt], state = true, pay.Unpaid
	}
	w.mu.Unlock()
	if err := p.Settle(ctx, pay.Outcome{State: state}); !errors.Is(err, pay.ErrConflict) {
		return err
	}
	return nil
}

// spend tries one of a few keys that all spenders share, and may die after any step.
func (w *world) spend(ctx context.Context, gate *pay.Gate, random *rand.Rand) (died bool, err error) {
	dies := func() bool { return random.IntN(12) == 0 }
	n := random.IntN(150)
	p, err := gate.Begin(ctx, fmt.Sprint("order ", n), "terms")
	if err != nil {
		return false, err
	}
	defer func() {
		if !died {
			p.Close()
		}
	}()
	if state := p.Operation().State; state == pay.Paid {
		return false, nil
	} else if state != pay.Unknown {
		if err := p.Reserve(ctx, intent(dollars(fmt.Sprint(1+n%4)))); err != nil || dies() {
			return err == nil, err
		}
		if err := p.Record(ctx, pay.Attempt{Payload: fmt.Append(nil, w.serial.Add(1))}); err != nil || dies() {
			return err == nil, err
		}
	}
	if !w.send(p) || dies() {
		return true, nil
	}
	return false, p.Settle(ctx, pay.Outcome{State: pay.Paid})
}

func TestConcurrentSpendersThatCrashNeverExceedACap(t *testing.T) {
	caps := pay.Caps[money.USD]{PerPayment: usd("3"), PerWindow: usd("25"), Total: usd("120")}
	for seed := range uint64(3) {
		w := &world{owner: newOwner(t, pay.Policy{Spend: caps}), dead: map[string]bool{}, landed: map[string]bool{}}
		start := func() *pay.Gate {
			gate := w.start()
			gate.Register("test", w)
			return gate
		}
		var spenders sync.WaitGroup
		for spender := range uint64(4) {
			gate, random := start(), rand.New(rand.NewPCG(seed, spender))
			spenders.Go(func() {
				for range 80 {
					died, err := w.spend(t.Context(), gate, random)
					if err != nil && !errors.Is(err, pay.ErrOverBudget) && !errors.Is(err, pay.ErrConflict) {
						t.Errorf("seed %d: %v", seed, err)
					}
					if died {
						gate.Close()
						gate = start()
					}
					w.advance(time.Duration(random.IntN(60)) * time.Minute)
				}
			})
		}
		spenders.Wait()
		w.advance(time.Hour)
		gate := start()
		must(t, gate.Reconcile(t.Context()))

		var total money.USD
		paid := map[string]bool{}
		for i, payment := range w.payments {
			var inWindow money.USD
			for _, earlier := range w.payments[:i+1] {
				if payment.at.Sub(earlier.at) < 24*time.Hour {
					inWindow += earlier.value
				}
			}
			total += payment.value
			if paid[payment.key] || payment.value > caps.PerPayment || inWindow > caps.PerWindow || total > caps.Total {
				t.Fatalf("seed %d: %+v (paid before: %v) makes %v in a day and %v in all", seed, payment, paid[payment.key], inWindow, total)
			}
			paid[payment.key] = true
		}
		if total <= caps.PerWindow {
			t.Errorf("seed %d: only %v was spent, so the window never rolled", seed, total)
		}
		wantSpend(t, gate, total.Decimal(), "0")
	}
}
