package roles_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestRequestsArePaidUpToWhatIsEarned(t *testing.T) {
	m := newMarket(t)
	funcs := m.posting(func(job *roles.Job) { job.Requests = 3 })
	earned := make(chan money.Amount, 1)
	funcs.Earned = func(context.Context, *azzle.Task) (money.Amount, error) { return <-earned, nil }
	m.runPoster(funcs, 1)
	id := m.claimByHand()
	for i, c := range []struct{ earned, asked, released money.USD }{{2, 1, 1}, {2, 4, 2}, {2, 1, 2}, {5, 1, 2}} {
		earned <- m.azl(c.earned * money.Dollar)
		m.say(m.worker, m.poster, fmt.Sprint(i), &negotiation.PaymentRequest{
			TaskID: id.String(), Release: negotiation.ReleasePartial, Amount: negotiation.Amount(m.azl(c.asked * money.Dollar).Units().String()),
		})
		if m.Settle(); !m.task(1).Released.Equal(m.azl(c.released * money.Dollar)) {
			t.Fatalf("after request %d, %s is released", i+1, m.task(1).Released)
		}
	}
	m.say(m.worker, m.poster, "", negotiation.NewDeliveryNotice(m.receipt(id, "HELLO")))
	m.Settle()
	m.want(1, azzle.Completed, 0)
	m.wantClosed(m.poster)
}

func TestAQuotesLeastHoldsForWhatIsPutOnChain(t *testing.T) {
	m := newMarket(t)
	ctx, client, poster := t.Context(), m.poster.Azzle, m.endpoint(m.poster)
	m.runWorker(m.forHire(6 * money.Dollar))
	post := func(value money.USD) azzle.TaskID {
		must(client.Ready(ctx, nil))
		return must(client.Post(ctx, &azzle.PostParams{Amount: m.azl(value), Duration: day}))
	}
	propose := func(value money.USD) {
		id := post(value)
		must(poster.Propose(ctx, negotiation.NewThread(m.worker.Azzle.Address(), id.String()), negotiation.Task{
			Type: "general", Title: "Shout", Description: "hello", Criteria: negotiation.Criteria{Mode: negotiation.Deterministic},
			Compensation: negotiation.Compensation{Amount: negotiation.Amount(m.azl(value).Units().String())},
		}, id.String()))
		m.Settle()
	}
	propose(5 * money.Dollar)
	m.want(1, azzle.Posted, 0)
	m.postByHand() // the same scope for $5, listed openly
	m.want(2, azzle.Posted, 0)
	propose(6 * money.Dollar)
	m.want(3, azzle.Claimed, 0)
}

func TestAVetoWindowNeverCostsAPartItsPay(t *testing.T) {
	m := newMarket(t)
	m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.posting(func(job *roles.Job) {
		job.Duration, job.Supervisor, job.VetoWindow = 4*time.Hour, m.verifier.Azzle.Address(), 2*time.Hour
		job.Hire = &roles.Hire{Worker: m.worker.Azzle.Address(), Schedule: roles.Schedule{Milestones: []roles.Milestone{{Share: 1}, {Share: 1}}}}
	}), 1)
	if m.Advance(30 * time.Minute); !m.task(1).Released.IsZero() {
		t.Error("the supervisor got no time")
	}
	m.Advance(3 * time.Hour)
	m.want(1, azzle.Completed, 0)
}

func TestTheGasOfEveryPeriodIsReservedWhenPosting(t *testing.T) {
	m := newMarket(t)
	m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.hiring(func(h *roles.Hire) { h.Schedule = roles.Schedule{Every: 5 * time.Minute, Periods: 200} }), 0)
	m.Settle()
	m.postByHand()
	var gas []money.Amount
	for _, c := range must(m.poster.Gate.Commitments(t.Context())) {
		if i := slices.IndexFunc(c.Held, func(held pay.Charge) bool { return held.Class == pay.Gas }); i >= 0 {
			gas = append(gas, c.Held[i].Amount)
		}
	}
	slices.SortFunc(gas, money.Amount.Cmp)
	if len(gas) != 2 || gas[1].Cmp(gas[0].Add(gas[0]).Add(gas[0])) < 0 {
		t.Errorf("a plain task and a stream hold %s for gas", gas)
	}
}
