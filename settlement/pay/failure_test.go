package pay_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/store"
)

// flaky starts a gate whose commits numbered from first to last report an error, having lasted or not.
func (o *owner) flaky(first, last int, lasts bool) *pay.Gate {
	n := 0
	return o.startOn(o.db.OpenWithCommits(func(commit func() error) error {
		if n++; n < first || n > last {
			return commit()
		}
		if lasts {
			must(o.tb, commit())
		}
		return os.ErrClosed
	}))
}

func TestOneLostCommitIsMadeGood(t *testing.T) {
	for _, lasts := range []bool{false, true} {
		for n := 1; n <= 3; n++ {
			gate := newOwner(t, daily("1")).flaky(n, n, lasts)
			must(t, buy(t.Context(), gate, intent(dollars("1"))))
			wantSpend(t, gate, "1", "0")
		}
	}
}

func TestAStoreThatGoesAwayDoesNotDenyAPayment(t *testing.T) {
	for _, lasts := range []bool{false, true} {
		for i, want := range []pay.State{pay.Unpaid, pay.Unknown, pay.Unknown} { // Reserve, Record, Settle
			o := newOwner(t, daily("1"))
			err := buy(t.Context(), o.flaky(i+1, 99, lasts), intent(dollars("1")))
			if !errors.Is(err, store.ErrFailed) || pay.StateOf(err) != want || want == pay.Unknown && strings.Contains(err.Error(), "nothing was sent") {
				t.Errorf("commit %d (lasts: %v) gave %v, want %s", i+1, lasts, err, want)
			}
			if recorded := i == 1 && lasts; recorded {
				wantSpend(t, o.start(), "0", "1")
			}
		}
	}
}

func TestARepeatedKeyIsNeverCalledUnpaidOnAGuess(t *testing.T) {
	gate, ctx := newOwner(t, daily("10")).start(), t.Context()
	must(t, settle(ctx, gate, "order", intent(dollars("1")), pay.Outcome{State: pay.Paid}))
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := sign(cancelled, gate, "order", intent(dollars("1"))); pay.StateOf(err) != pay.Paid {
		t.Errorf("with a cancelled context: %v", err)
	}
	must(t, gate.Close())
	if _, err := sign(ctx, gate, "order", intent(dollars("1"))); pay.StateOf(err) != pay.Unknown {
		t.Errorf("without a store: %v", err)
	}
}

func wantStopped(t *testing.T, err error, because string) {
	t.Helper()
	if !errors.Is(err, store.ErrFailed) || !strings.Contains(err.Error(), because) {
		t.Fatalf("got %v, want a failure of the store that says %q", err, because)
	}
}

func TestAFullDiskStopsSpending(t *testing.T) {
	ctx := t.Context()
	gate, err := localgate.Open(ctx, filepath.Join(t.TempDir(), "agent.db"), usd("1000"))
	must(t, err)
	defer gate.Close()
	limitPages := func(n string) {
		must(t, gate.Store().Update(ctx, func(tx *store.Tx) error { return tx.Exec(`PRAGMA max_page_count = ` + n) }))
	}
	limitPages("1") // as many as there are
	var sent int
	for err == nil {
		var p *pay.Payment
		if p, err = sign(ctx, gate, "", intent(dollars("1"))); err == nil {
			sent++
			err = p.Settle(ctx, pay.Outcome{State: pay.Paid})
			p.Close()
		}
	}
	wantStopped(t, err, "disk is full")
	if signed := len(keys(t, gate, pay.Query{State: pay.Paid})) + len(keys(t, gate, pay.Query{State: pay.Unknown})); signed != sent {
		t.Errorf("%d payments were sent, and the journal has %d", sent, signed)
	}
	limitPages("100000")
	must(t, buy(ctx, gate, intent(dollars("1"))))
}

func TestADamagedFileStopsSpending(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "agent.db")
	gate, err := localgate.Open(ctx, path, usd("10"))
	must(t, err)
	must(t, buy(ctx, gate, intent(dollars("1"))))
	var page, size int
	must(t, gate.Store().View(ctx, func(tx *store.Tx) error {
		_, err := tx.Get(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'meters'`, nil, &page, &size)
		return err
	}))
	must(t, gate.Close())
	file, err := os.ReadFile(path)
	must(t, err)
	copy(file[(page-1)*size:], bytes.Repeat([]byte{0}, size))
	must(t, os.WriteFile(path, file, 0o600))

	gate, err = localgate.Open(ctx, path, usd("10"))
	must(t, err)
	defer gate.Close()
	_, err = sign(ctx, gate, "", intent(dollars("1")))
	wantStopped(t, err, "malformed")
	wantStopped(t, err, "nothing was sent")
}

func TestAJournalThatContradictsItselfStopsSpending(t *testing.T) {
	for _, damage := range []string{
		`UPDATE meters SET spent = '-5000000'`,
		`UPDATE meters SET held = 'null'`,
		`INSERT INTO meter_readings VALUES ('spend', 0, '9000000')`,
		`DELETE FROM attempts`,
	} {
		o, ctx := newOwner(t, daily("10")), t.Context()
		gate := o.start()
		must(t, buy(ctx, gate, intent(dollars("1"))))
		p, err := sign(ctx, gate, "open", intent(dollars("1")))
		must(t, err)
		p.Close()
		o.db.Exec(damage)
		if _, err = sign(ctx, gate, "", intent(dollars("1"))); err == nil {
			_, err = gate.Begin(ctx, "open", "terms")
		}
		wantStopped(t, err, "damaged")
	}
}

func TestAClockSetBackDoesNotStopTheChecks(t *testing.T) {
	o, ctx := newOwner(t, daily("1")), t.Context()
	gate := o.start()
	p, err := o.start().Begin(ctx, "abandoned", "terms")
	must(t, err)
	must(t, p.Reserve(ctx, intent(dollars("1"))))
	wantError(t, buy(ctx, gate, intent(dollars("1"))), pay.ErrOverBudget)
	o.advance(-24 * time.Hour)
	must(t, buy(ctx, gate, intent(dollars("1"))))
}

type commitmentsFunc func(context.Context) error

func (commitmentsFunc) Check(context.Context, *pay.Payment) error { return nil }

func (f commitmentsFunc) CheckCommitments(ctx context.Context, _ []pay.Commitment) error {
	return f(ctx)
}

func TestACheckThatSpendsNeitherRecursNorUsesTheCallersBudget(t *testing.T) {
	o := newOwner(t, daily("10"))
	gate, checks := o.start(), 0
	committedWithin(t, gate)
	gate.Register("test", commitmentsFunc(func(ctx context.Context) error {
		if checks++; checks > 1 {
			return nil
		}
		o.advance(time.Minute)
		wantError(t, buy(ctx, gate, intent(dollars("7"))), pay.ErrOverBudget)
		return errors.Join(gate.Reconcile(ctx), buy(ctx, gate, intent(dollars("2"))))
	}))
	must(t, gate.Reconcile(pay.WithBudget(t.Context(), share("caller", "1"))))
	if checks != 1 {
		t.Errorf("%d checks", checks)
	}
}
