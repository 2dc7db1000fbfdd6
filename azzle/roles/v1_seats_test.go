package roles_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
)

// hireByHand creates and funds the task of a deal.
func (m *marketV1) hireByHand(deal *negotiation.Deal) azzle.TaskID {
	ctx, client := m.t.Context(), m.poster.AzzleV1
	must(client.Ready(ctx, &v1.ReadyParams{Direct: true}))
	id := must(client.Hire(ctx, &v1.Agreement{Terms: must(deal.Terms()), PosterSignature: deal.OurSignature, WorkerSignature: deal.TheirSignature}))
	must(client.Fund(ctx, id))
	m.Settle()
	return id
}

// newLoneWorker has one seat.
func (m *marketV1) newLoneWorker() *roles.Worker {
	opts := m.options(m.worker, 0)
	opts.MaxOpen = 1
	return must(roles.NewWorker(m.worker.AzzleV1, m.worker.Messages, m.working(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		m.calls.add(task.Scope)
		return shout(ctx, task)
	}), opts))
}

func TestV1ASignedHireKeepsASeatForAWhile(t *testing.T) {
	newMarketV1(t, nil).wantOneHireASeat()
}

func (m *marketV1) wantOneHireASeat() {
	t := m.t
	m.Run(t, m.newLoneWorker())
	crowdedOut := m.offerByHand("crowded out", 2*day)
	late := m.proposeByHand("late", 2*day)
	if m.signByHand(crowdedOut).TheirSignature != "" {
		t.Fatal("the worker signed two hires for one seat")
	}
	m.Advance(2 * time.Hour)
	prompt := m.proposeByHand("prompt", 2*day)
	m.hireByHand(late)
	m.calls.want(t)
	id := m.hireByHand(prompt)
	m.calls.want(t, "prompt")
	must(m.poster.AzzleV1.Complete(t.Context(), id))
	m.Settle()
	m.calls.want(t, "prompt", "late")
}

func TestV1ADrainWaitsForASignedHire(t *testing.T) {
	t.Run("that is created", func(t *testing.T) { newMarketV1(t, nil).wantADrainToDoAHire() })
	t.Run("that never is", func(t *testing.T) {
		m := newMarketV1(t, nil)
		m.signAndStop()
		done := m.drain()
		m.Advance(time.Hour)
		must(0, <-done)
	})
}

func (m *marketV1) signAndStop() *negotiation.Deal {
	defer m.Run(m.t, m.newLoneWorker())()
	return m.proposeByHand("hello", 2*day)
}

func (m *marketV1) drain() <-chan error {
	worker := m.newLoneWorker()
	worker.Drain()
	done := m.runToEnd(worker)
	if m.Settle(); len(done) > 0 {
		m.t.Fatal("the worker left a hire that it had signed")
	}
	return done
}

// wantADrainToDoAHire has the task created while the worker is stopped.
func (m *marketV1) wantADrainToDoAHire() {
	id := m.hireByHand(m.signAndStop())
	done := m.drain()
	m.calls.want(m.t, "hello")
	must(m.poster.AzzleV1.Complete(m.t.Context(), id))
	m.Advance(time.Hour)
	must(0, <-done)
}

func (m *marketV1) runWorkerWithSeats(seats int) {
	opts := m.options(m.worker, 0)
	opts.MaxOpen = seats
	m.Run(m.t, must(roles.NewWorker(m.worker.AzzleV1, m.worker.Messages, m.working(shout), opts)))
}

// signAll has the poster sign several hires, of which the worker may not have signed all.
func (m *marketV1) signAll(count int) (deals []*negotiation.Deal) {
	for n := range count {
		deals = append(deals, m.offerByHand(fmt.Sprint("hire ", n), 20*day))
	}
	for n, deal := range deals {
		deals[n] = m.signByHand(deal)
	}
	return deals
}

func (m *marketV1) createUnfunded(deal *negotiation.Deal) {
	must(m.poster.AzzleV1.Ready(m.t.Context(), &v1.ReadyParams{Direct: true}))
	m.createByHand(deal.Ours.Digest, deal.Ours.Price, must(deal.Terms()))
	m.Settle()
}

func (m *marketV1) list() (claimed func() bool) {
	ctx, client := m.t.Context(), m.poster.AzzleV1
	must(client.Ready(ctx, nil))
	id := must(client.Post(ctx, &v1.PostParams{Amount: m.usdc("40"), Duration: 3 * day}))
	must(client.PublishScope(ctx, id, "listed"))
	return func() bool {
		m.Settle()
		return must(client.Task(ctx, id)).State == v1.Claimed
	}
}

func TestV1UnfundedHiresLeaveSeatsForListings(t *testing.T) {
	t.Run("that are only signed", func(t *testing.T) { newMarketV1(t, nil).wantASeatForAListing() })
	t.Run("that are created late", func(t *testing.T) {
		m := newMarketV1(t, nil)
		m.runWorkerWithSeats(2)
		var deals []*negotiation.Deal
		for _, scope := range []string{"one", "two"} {
			deals = append(deals, m.proposeByHand(scope, 20*day))
			m.Advance(time.Hour)
		}
		for _, deal := range deals {
			m.createUnfunded(deal)
		}
		if m.Advance(time.Hour); !m.list()() {
			t.Error("tasks that nobody funded took every seat")
		}
	})
	t.Run("in turns, if there is one", func(t *testing.T) {
		m := newMarketV1(t, nil)
		m.runWorkerWithSeats(1)
		m.signAll(3)
		if m.Advance(45 * time.Minute); !m.list()() {
			t.Error("one signature followed another in the only seat")
		}
	})
}

func (m *marketV1) wantASeatForAListing() {
	m.runWorkerWithSeats(2)
	deals := m.signAll(2)
	if !m.list()() {
		m.t.Error("signatures took every seat")
	}
	if deals[0].TheirSignature == "" {
		m.t.Error("no hire was signed")
	}
}

func TestV1FundedHiresMayFillEverySeat(t *testing.T) {
	m := newMarketV1(t, nil)
	m.runWorkerWithSeats(2)
	deals := m.signAll(2)
	m.hireByHand(deals[0])
	if m.awaitAnswer(deals[1]).TheirSignature == "" {
		t.Error("the second hire was not signed once the first was funded")
	}
}
