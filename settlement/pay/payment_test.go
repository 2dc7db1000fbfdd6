package pay_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/souk/souk/settlement/pay"
)

func TestAKeyReturnsItsResultAndRefusesOtherTerms(t *testing.T) {
	o, ctx := newOwner(t, daily("10")), t.Context()
	must(t, settle(ctx, o.start(), "order", intent(dollars("1")), pay.Outcome{State: pay.Paid, Result: []byte("goods")}))
	gate := o.start()
	_, err := gate.Begin(ctx, "order", "other terms")
	wantError(t, err, pay.ErrOtherTerms)
	p, err := gate.Begin(ctx, "order", "terms")
	must(t, err)
	defer p.Close()
	if op := p.Operation(); op.State != pay.Paid || string(op.Result) != "goods" {
		t.Errorf("resumed as %s with %q", op.State, op.Result)
	}
	if p.Reserve(ctx, intent(dollars("1"))) == nil || p.Record(ctx, pay.Attempt{Payload: []byte("again")}) == nil {
		t.Error("a paid operation could be paid again")
	}
	wantSpend(t, gate, "1", "0")
}

func TestAnUnknownOutcomeHoldsItsBudgetUntilTheRailKnows(t *testing.T) {
	o, ctx := newOwner(t, daily("1")), t.Context()
	_, err := sign(ctx, o.start(), "lost", intent(dollars("1"))) // the process dies here
	must(t, err)
	o.advance(30 * 24 * time.Hour)

	gate := o.start()
	wantError(t, buy(ctx, gate, intent(dollars("1"))), pay.ErrOverBudget)
	p, err := gate.Begin(ctx, "lost", "terms")
	must(t, err)
	if a := p.Attempts(); len(a) != 1 || string(a[0].Payload) != "signed" {
		t.Errorf("attempts = %v", a)
	}
	if p.Reserve(ctx, intent(dollars("0.1"))) == nil || p.Record(ctx, pay.Attempt{Payload: []byte("second")}) == nil {
		t.Error("a second signature was allowed while the first is live")
	}
	p.Close()

	gate.Register("test", railFunc(func(ctx context.Context, p *pay.Payment) error {
		return p.Settle(ctx, pay.Outcome{State: pay.Unpaid})
	}))
	o.advance(time.Minute)
	must(t, buy(ctx, gate, intent(dollars("1"))))
	wantSpend(t, gate, "1", "0")
}

func TestAReservationThatWasNeverSignedIsReleased(t *testing.T) {
	o, ctx := newOwner(t, daily("10")), t.Context()
	reserve := func(gate *pay.Gate, key string) *pay.Payment {
		p, err := gate.Begin(ctx, key, "terms")
		must(t, err)
		must(t, p.Reserve(ctx, intent(dollars("1"))))
		return p
	}
	gate := o.start()
	reserve(gate, "closed").Close()
	frozen, overtaken := reserve(o.start(), "frozen"), reserve(o.start(), "overtaken")
	must(t, settle(ctx, gate, "overtaken", intent(dollars("3")), pay.Outcome{State: pay.Paid}))
	must(t, gate.Reconcile(ctx))
	wantSpend(t, gate, "3", "1")
	o.advance(time.Hour)
	must(t, gate.Reconcile(ctx))
	for _, p := range []*pay.Payment{frozen, overtaken} {
		wantError(t, p.Record(ctx, pay.Attempt{Payload: []byte("late")}), pay.ErrConflict)
		p.Close()
	}
	wantSpend(t, gate, "3", "0")
}

func TestAProcessThatLostTheRaceForAKeyIsToldSoAndHoldsNothing(t *testing.T) {
	o, ctx := newOwner(t, daily("10")), t.Context()
	gate := o.start()
	late, err := o.start().Begin(ctx, "bill", "terms")
	must(t, err)
	defer late.Close()
	must(t, late.Unchanged(ctx))
	must(t, settle(ctx, gate, "bill", intent(dollars("6")), pay.Outcome{State: pay.Paid}))
	wantError(t, late.Unchanged(ctx), pay.ErrConflict)
	// A refusal of the second would tell its caller that the bill is unpaid.
	for _, amount := range []string{"1", "6"} {
		err := late.Reserve(ctx, intent(dollars(amount)))
		if wantError(t, err, pay.ErrConflict); pay.StateOf(err) != pay.Unknown || errors.Is(err, pay.ErrRefused) {
			t.Errorf("reserving $%s: %v", amount, err)
		}
	}
	wantSpend(t, gate, "6", "0")
}

func TestALanePlaceBelongsToOneOperation(t *testing.T) {
	o, ctx := newOwner(t, daily("10")), t.Context()
	gate := o.start()
	var payments [2]*pay.Payment
	for i := range payments {
		p, err := o.start().Begin(ctx, fmt.Sprint(i), "terms")
		must(t, err)
		must(t, p.Reserve(ctx, intent(dollars("1"))))
		payments[i] = p
	}
	at := func(n uint64) pay.Attempt { return pay.Attempt{Payload: []byte("tx"), Lane: "account", Sequence: n} }
	must(t, payments[0].Record(ctx, at(7)))
	wantError(t, payments[1].Record(ctx, at(7)), pay.ErrSequenceTaken)
	must(t, payments[1].Record(ctx, at(8)))
	if next, err := gate.NextSequence(ctx, "account"); next != 9 || err != nil {
		t.Errorf("NextSequence = %d, %v", next, err)
	}
	if payments[0].Record(ctx, at(9)) == nil {
		t.Error("one operation took two places")
	}

	// A verdict on the first attempt must not bury a bump that its judge has not seen.
	judge, err := gate.Begin(ctx, "0", "terms")
	must(t, err)
	must(t, payments[0].Record(ctx, at(7)))
	wantError(t, judge.Settle(ctx, pay.Outcome{State: pay.Unpaid}), pay.ErrConflict)
	must(t, judge.Settle(ctx, pay.Outcome{State: pay.Paid}))
	must(t, payments[0].Settle(ctx, pay.Outcome{State: pay.Paid}))
	wantSpend(t, gate, "1", "1")
}

func TestTheOwnerResolvesWhatNoRailCan(t *testing.T) {
	o, ctx := newOwner(t, daily("10")), t.Context()
	p, err := sign(ctx, o.start(), "stuck", intent(dollars("2")))
	must(t, err)
	console := o.start()
	wantError(t, console.Resolve(ctx, "other", pay.Paid, ""), pay.ErrNotFound)
	must(t, console.Resolve(ctx, "stuck", pay.Unpaid, "the seller said so"))
	wantSpend(t, console, "0", "0")
	must(t, p.Settle(ctx, pay.Outcome{State: pay.Paid}))
	wantSpend(t, console, "2", "0")
}

type lostReply struct{}

func (lostReply) RoundTrip(r *http.Request) (*http.Response, error) {
	<-r.Context().Done()
	return nil, &pay.UnknownOutcomeError{Key: "order", Err: r.Context().Err()}
}

func TestAClientTimeoutDoesNotHideThatMoneyMayHaveMoved(t *testing.T) {
	client := &http.Client{Transport: lostReply{}, Timeout: time.Millisecond}
	_, err := client.Get("http://127.0.0.1/") //nolint:noctx,bodyclose // the client's own timeout is the subject, and there is no body
	if state := pay.StateOf(err); state != pay.Unknown {
		t.Errorf("StateOf(%v) = %s", err, state)
	}
}
