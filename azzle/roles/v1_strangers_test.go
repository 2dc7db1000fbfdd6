package roles_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
)

// proposeByHand offers the worker $60 and signs, and returns the deal once the worker has had its say.
func (m *marketV1) proposeByHand(scope string, duration time.Duration) *negotiation.Deal {
	return m.signByHand(m.offerByHand(scope, duration))
}

func (m *marketV1) offerByHand(scope string, duration time.Duration) *negotiation.Deal {
	return m.awaitAnswer(must(m.endpoint(m.poster).Propose(m.t.Context(), negotiation.NewThread(m.worker.AzzleV1.Address(), scope), negotiation.Task{
		Type: "general", Title: "Shout", Description: scope, Deadline: m.Now().Add(duration), Criteria: negotiation.Criteria{Mode: negotiation.Subjective},
		Compensation: negotiation.Compensation{Amount: "60000000", EscrowMode: settlement.EscrowUpfront},
	}, "")))
}

func (m *marketV1) signByHand(deal *negotiation.Deal) *negotiation.Deal {
	return m.awaitAnswer(must(m.endpoint(m.poster).Sign(m.t.Context(), deal.Thread)))
}

func (m *marketV1) awaitAnswer(deal *negotiation.Deal) *negotiation.Deal {
	ctx, endpoint := m.t.Context(), m.endpoint(m.poster)
	m.Settle()
	must(0, endpoint.Receive(ctx, func(*negotiation.Message) error { return nil }))
	return must(endpoint.Deal(ctx, deal.Thread))
}

func TestV1PosterFundsNoStrangerUnlessTold(t *testing.T) {
	m := newMarketV1(t, nil)
	funcs := m.posting()
	poster := must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, funcs, nil))
	if err := poster.Validate(must(funcs.Next(t.Context(), 0))); err == nil || !strings.Contains(err.Error(), "take half") {
		t.Errorf("by default a listing gave %v", err)
	}
	if err := poster.Validate(must(m.posting(m.hiring).Next(t.Context(), 0))); err != nil {
		t.Errorf("by default a hire gave %v", err)
	}
	funcs.V1.Admit = func(context.Context, *azzle.Task) (bool, error) {
		return false, errors.New("the list of workers is down")
	}
	m.runPoster(funcs)
	m.runWorker(m.worker, m.working(shout))
	m.Settle()
	if task := m.want(v1.Claimed); !task.Funded.IsZero() {
		t.Errorf("%s went into escrow while Admit failed", task.Funded)
	}
}

func TestV1DismissalsAreBoundedAcrossACrash(t *testing.T) {
	m := newMarketV1(t, nil)
	ctx, funcs, pest, other := t.Context(), m.posting(), m.worker.AzzleV1, m.agent("other").AzzleV1
	funcs.V1.Admit = func(context.Context, *azzle.Task) (bool, error) { return false, nil }
	_, stop := m.runPoster(funcs)
	m.Settle()
	must(pest.Ready(ctx, &v1.ReadyParams{Tasks: 2}))
	must(pest.Claim(ctx, m.id()))
	m.Settle()
	stop()
	// This is all that a poster leaves behind if it dies once its second dismissal is sent.
	must(pest.ClaimAgain(ctx, m.id()))
	must(m.poster.AzzleV1.Ready(ctx, nil))
	must(m.poster.AzzleV1.Dismiss(ctx, m.id(), pest.Address()))

	must(other.Ready(ctx, nil))
	must(other.Claim(ctx, m.id()))
	m.runPoster(funcs)
	m.Settle()
	m.want(v1.Claimed)
	m.Advance(3 * day)
	must(0, pest.CloseOut(ctx, m.id()))
	m.wantEnd(v1.Expired, "-15", "-5")
}

func TestV1WorkerPassesOverBadListings(t *testing.T) {
	m := newMarketV1(t, nil)
	ctx, poster, victim := t.Context(), m.poster.AzzleV1, m.agent("victim").AzzleV1
	must(poster.Ready(ctx, &v1.ReadyParams{Tasks: 5}))
	list := func(reward string, duration time.Duration) azzle.TaskID {
		id := must(poster.Post(ctx, &v1.PostParams{Amount: m.usdc(reward), Duration: duration}))
		must(poster.PublishScope(ctx, id, "hello"))
		return id
	}
	wantUnclaimed := func(what string, id azzle.TaskID) {
		_, stop := m.runWorker(m.worker, m.working(notYet))
		defer stop()
		if m.Settle(); must(poster.Task(ctx, id)).State != v1.Posted {
			t.Errorf("the worker claimed a task %s", what)
		}
	}
	wantUnclaimed("half of whose reward does not cover the fee", list("9", 2*day))
	wantUnclaimed("that could hold its seat for a year", list("40", 365*day))

	must(victim.Ready(ctx, &v1.ReadyParams{Tasks: 2}))
	halved := []azzle.TaskID{list("40", 2*day), list("40", 2*day)}
	for _, id := range halved {
		must(victim.Claim(ctx, id))
		must(poster.Fund(ctx, id))
		must(poster.Start(ctx, id))
		must(poster.OpenDispute(ctx, id, common.Hash{1}))
	}
	m.Advance(8 * day)
	for _, id := range halved {
		must(poster.Timeout(ctx, id))
	}
	wantUnclaimed("whose poster has twice paid half", list("40", 2*day))
}

func TestV1HiresCannotHoldAWorkersSeats(t *testing.T) {
	m := newMarketV1(t, nil)
	funcs := m.working(shout)
	funcs.Weigh = func(p *roles.Prospect) string {
		if p.Scope == "objectionable" {
			return "no"
		}
		return ""
	}
	worker, _ := m.runWorker(m.worker, funcs)
	for scope, duration := range map[string]time.Duration{"endless": 365 * day, "objectionable": day} {
		if m.proposeByHand(scope, duration).TheirSignature != "" {
			t.Errorf("the worker signed the %s hire", scope)
		}
	}
	deal := m.proposeByHand("never funded", 20*day)
	must(m.poster.AzzleV1.Ready(t.Context(), &v1.ReadyParams{Direct: true}))
	m.createByHand(deal.Ours.Digest, deal.Ours.Price, must(deal.Terms()))
	for _, want := range []int{1, 0} {
		m.Advance(13 * time.Hour)
		if stakes := must(worker.Stakes(t.Context())); len(stakes) != want {
			t.Errorf("the worker has %d tasks open, want %d", len(stakes), want)
		}
	}
}

func TestV1WorkerDoesNothingForAScopeThatWasSwitchedUnderItsClaim(t *testing.T) {
	m := newMarketV1(t, nil)
	funcs := m.working(func(context.Context, *azzle.Task) ([]byte, error) {
		m.calls.add("work")
		return nil, roles.ErrNotYet
	})
	funcs.Accept = func(ctx context.Context, task *azzle.Task) (bool, error) {
		_, err := m.poster.AzzleV1.PublishScope(ctx, task.ID, "something else")
		return true, err
	}
	m.listByHand()
	m.runWorker(m.worker, funcs)
	m.Settle()
	m.startByHand()
	m.Advance(3 * day)
	m.want(v1.Expired)
	m.calls.want(t)
}

func TestV1AHiredWorkerWithoutADepositHoldsUpNoOtherJob(t *testing.T) {
	m := newMarketV1(t, nil)
	funcs, direct := m.posting(), m.worker.Messages
	funcs.Next = func(ctx context.Context, n int) (*roles.Job, error) {
		if n == 0 {
			return m.posting(m.hiring).Next(ctx, n)
		}
		return m.posting().Next(ctx, n)
	}
	m.worker.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if strings.Contains(string(body), "TaskAcceptance") {
			_, _ = m.worker.AzzleV1.Withdraw(ctx, &azzle.AmountParams{Amount: m.usdc("20")}) // It fails once there is none.
		}
		return direct.Send(ctx, to, body)
	}}
	m.runWorker(m.worker, m.working(shout))
	m.runPoster(funcs)
	m.Settle()
	m.wantEnd(v1.Completed, "-45", "35")
}

func TestV1LatePartySecondsRatherThanTimesOut(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.worker)
	m.runVerifier()
	_, stop := m.runWorker(m.worker, m.working(shout))
	m.listByHand()
	m.startByHand()
	stop()
	must(m.poster.AzzleV1.OpenDispute(t.Context(), m.id(), common.Hash{1}))
	must(m.poster.AzzleV1.ProposeArbitrator(t.Context(), m.id(), m.verifier.AzzleV1.Address()))
	m.Advance(8 * day)
	m.runWorker(m.worker, m.working(shout))
	m.Advance(2 * day)
	must(0, m.poster.AzzleV1.CloseOut(t.Context(), m.id()))
	m.wantEnd(v1.Resolved, "-45", "35")
}

func TestV1VerifierChoosesItsTaskAndEndsACaseThatAllHaveLeft(t *testing.T) {
	m := newMarketV1(t, nil)
	ctx, poster, worker := t.Context(), m.poster.AzzleV1, m.worker.AzzleV1
	m.Run(t, m.newVerifier(m.verifier, roles.VerifierFuncs{
		StandBy: func(_ context.Context, task *azzle.Task) (bool, error) { return task.Scope == "arbitrate this", nil },
		Judge:   func(context.Context, *roles.Case) (roles.Ruling, error) { return roles.Ruling{}, errors.New("no idea") },
	}))
	m.listByHand()
	if standbys := must(poster.Standbys(ctx, m.id())); len(standbys) > 0 {
		t.Error("the verifier stood by for a task that StandBy refused")
	}
	must(poster.PublishScope(ctx, m.id(), "arbitrate this"))
	must(worker.Ready(ctx, nil))
	must(worker.Claim(ctx, m.id()))
	m.Settle()
	m.startByHand()
	must(poster.OpenDispute(ctx, m.id(), common.Hash{1}))
	for _, party := range []*v1.Client{poster, worker} {
		must(party.ProposeArbitrator(ctx, m.id(), m.verifier.AzzleV1.Address()))
	}
	m.Advance(9 * day)
	m.want(v1.Resolved)
}

func TestV1VetoStopsPayment(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.poster, m.worker)
	m.Run(t, m.newVerifier(m.verifier, roles.VerifierFuncs{Judge: func(_ context.Context, c *roles.Case) (roles.Ruling, error) {
		m.calls.add(c.Poster.Reason)
		return roles.Ruling{Outcome: azzle.PosterWins}, nil
	}}))
	boss := m.agent("boss")
	m.runWorker(m.worker, m.working(shout))
	m.runPoster(m.posting(func(j *roles.Job) { j.Supervisor, j.VetoWindow = boss.AzzleV1.Address(), time.Hour }))
	m.Settle()
	m.want(v1.InReview)
	must(0, roles.Veto(t.Context(), boss.AzzleV1, boss.Messages, m.id(), "over budget"))
	m.Settle()
	m.wantEnd(v1.Resolved, "-5", "-5")
	m.calls.want(t, "the poster's supervisor stopped the payment: over budget")
}
