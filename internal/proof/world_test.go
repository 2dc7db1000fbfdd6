package proof_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	price   = 2 * money.Cent
	deposit = 3 * money.Dollar
	ample   = 100_000 * money.Dollar
	goods   = "goods"
)

var ether = money.Ether(money.Devnet)

// A world is everything on one rail that outlives the agent's process.
type world struct {
	*testing.T
	site
	ledger
	// start is what the agent held before its first operation, with what its journal had by then.
	start map[string]money.Amount
}

// A ledger is the other side's account of the agent.
type ledger struct {
	// done counts the operations that took effect.
	done func() int
	// holdings returns what the agent has left of each asset that it spends.
	holdings func() []money.Amount
	// lapse lets time pass, until whatever the agent has signed can be settled one way or the other.
	lapse func()
	// reset, if set, goes before each operation that would otherwise find nothing to do.
	reset func()
}

func inEveryWorld(t *testing.T, test func(*world), except ...rigour) {
	t.Parallel()
	for name, rail := range rails {
		if !slices.Contains(except, rail.rigour) {
			t.Run(name, func(t *testing.T) { test(newWorld(t, name)) })
		}
	}
}

func newWorld(t *testing.T, rail string) *world {
	t.Parallel()
	w := &world{T: t, site: site{Rail: rail, Store: filepath.Join(t.TempDir(), "agent.db"), Budget: ample}}
	rails[rail].open(w)
	w.withGate(func(gate *pay.Gate) { w.start = w.heldAndSpent(gate) })
	return w
}

// withGate opens the store as the owner would, an hour later. That gate has no rails.
func (w *world) withGate(use func(*pay.Gate)) {
	gate := must(w.openGate(w.Context(), &pay.Options{Now: func() time.Time { return time.Now().Add(time.Hour) }}))(w)
	defer gate.Close()
	use(gate)
}

// heldAndSpent adds the journal to the ledger, asset by asset. No operation may change the sums.
func (w *world) heldAndSpent(gate *pay.Gate) map[string]money.Amount {
	sums := map[string]money.Amount{}
	add := func(amount money.Amount) { sums[amount.Asset().ID()] = sums[amount.Asset().ID()].Add(amount) }
	for _, amount := range w.holdings() {
		add(amount)
	}
	for op, err := range gate.Operations(w.Context(), pay.Query{}) {
		w.check(err)
		for _, charge := range op.Spent {
			add(charge.Amount)
		}
	}
	return sums
}

// audit requires that exactly so many operations took effect, and that the journal agrees to the unit.
func (w *world) audit(when string, operations int) {
	w.Helper()
	if done := w.done(); done != operations {
		w.Fatalf("%s: %d operations took effect, want %d", when, done, operations)
	}
	w.auditJournal(when)
}

func (w *world) auditJournal(when string) {
	w.Helper()
	w.withGate(func(gate *pay.Gate) {
		w.check(gate.Reconcile(w.Context())) // Without rails it only releases what was never signed for.
		for asset, sum := range w.heldAndSpent(gate) {
			if !sum.Equal(w.start[asset]) {
				w.Fatalf("%s: the journal differs from the ledger by %s", when, sum.Sub(w.start[asset]))
			}
		}
		for op, err := range gate.Operations(w.Context(), pay.Query{Open: true}) {
			w.check(err)
			w.Fatalf("%s: %q is still %s", when, op.Key, op.State)
		}
		if reason := must(gate.Paused(w.Context()))(w); reason != "" {
			w.Fatalf("%s: spending is paused: %s", when, reason)
		}
	})
}

// finish sees an operation to its end, as a program would. One that was paid for but
// whose reply died with the process has ended too: asking again must cost nothing.
func finish(ctx context.Context, operate operation, key string) error {
	if err := operate(ctx, key); err != nil && pay.StateOf(err) != pay.Paid {
		return err
	}
	return nil
}

func (w *world) serve(handler http.Handler) string {
	server := httptest.NewServer(handler)
	w.Cleanup(server.Close)
	return server.URL
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
