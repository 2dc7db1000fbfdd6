package roles_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
)

func (m *marketV1) runVerifier() { m.Run(m.t, m.newVerifier(m.verifier, roles.VerifierFuncs{})) }

func TestV1PosterWinsBeforeAnArbitratorWhomBothAllow(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.poster, m.worker)
	m.runVerifier()
	funcs := m.working(whisper)
	funcs.V1.Second = func(_ context.Context, _ *azzle.Task, p *negotiation.ArbitratorProposal) (bool, error) {
		m.calls.add("second", p.DisputeID, p.Arbitrator == m.verifier.AzzleV1.Address())
		return true, nil
	}
	m.runWorker(m.worker, funcs)
	opts := m.options(m.poster, 1)
	opts.OnEnd = func(task *azzle.Task) { m.calls.add(task.State, task.Outcome) }
	m.Run(t, must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, m.posting(), opts)))
	m.Settle()
	m.wantEnd(v1.Resolved, "-5", "-5")
	m.calls.want(t, "second 1 true", "resolved poster wins")
}

func TestV1RulingAwardsOneMilestoneOfAnInvitation(t *testing.T) {
	m := newMarketV1(t, &devnet.Options{V1Invitations: true})
	m.allow(m.verifier, m.poster, m.worker)
	m.runVerifier()
	m.runWorker(m.worker, m.working(shout))
	funcs := m.posting(m.hiring)
	funcs.Check = func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
		return roles.Verdict{}, nil
	}
	m.runPoster(funcs)
	m.Settle()
	m.wantEnd(v1.Resolved, "-10", "10")
}

func TestV1UnpaidWorkerEscalatesAndWinsByTheScopeThatItClaimed(t *testing.T) {
	m := newMarketV1(t, nil)
	ctx, poster := t.Context(), m.poster.AzzleV1
	m.allow(m.verifier, m.worker)
	m.runVerifier()
	m.runWorker(m.worker, m.working(shout))
	m.listByHand()
	must(poster.PublishScope(ctx, m.id(), "goodbye"))
	m.startByHand()
	m.Advance(9 * day)
	if d := m.want(v1.Disputed).Dispute; d.Tier != 2 || !d.WorkerConsents {
		t.Fatalf("after a week of silence the dispute is %+v", d)
	}
	must(poster.ProposeArbitrator(ctx, m.id(), m.verifier.AzzleV1.Address()))
	m.Advance(2 * day)
	must(0, poster.CloseOut(ctx, m.id()))
	m.wantEnd(v1.Resolved, "-45", "35")
}

func TestV1NobodySecondsAnArbitratorUnallowed(t *testing.T) {
	refuse := func(context.Context, *azzle.Task, *negotiation.ArbitratorProposal) (bool, error) { return false, nil }
	agree := func(context.Context, *azzle.Task, *negotiation.ArbitratorProposal) (bool, error) { return true, nil }
	for name, prepare := range map[string]func(*marketV1, *roles.V1Funcs){
		"by default":             func(*marketV1, *roles.V1Funcs) {},
		"whatever Second says":   func(m *marketV1, f *roles.V1Funcs) { m.allow(m.agent("other"), m.worker); f.Second = agree },
		"or whom Second refuses": func(m *marketV1, f *roles.V1Funcs) { m.allow(m.verifier, m.worker); f.Second = refuse },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarketV1(t, nil)
			m.allow(m.verifier, m.poster)
			m.runVerifier()
			funcs := m.working(whisper)
			prepare(m, &funcs.V1)
			m.runWorker(m.worker, funcs)
			m.runPoster(m.posting())
			m.Advance(2 * time.Hour)
			if d := m.want(v1.Disputed).Dispute; !d.PosterConsents || d.WorkerConsents {
				t.Fatalf("the dispute is %+v", d)
			}
			if name != "by default" {
				return
			}
			m.Advance(15 * day)
			if d := m.wantEnd(v1.Resolved, "-25", "15").Dispute; d.Arbitrator != (common.Address{}) || d.Tier != 2 {
				t.Errorf("the dispute timed out as %+v", d)
			}
		})
	}
}

func TestV1ProposalByMessageAlone(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.worker)
	m.runVerifier()
	funcs := m.working(notYet)
	funcs.V1.Second = func(_ context.Context, _ *azzle.Task, p *negotiation.ArbitratorProposal) (bool, error) {
		m.calls.add(p.Rationale)
		return true, nil
	}
	m.runWorker(m.worker, funcs)
	m.listByHand()
	m.startByHand()
	must(m.poster.AzzleV1.OpenDispute(t.Context(), m.id(), common.Hash{1}))
	propose := func(dispute, rationale string) {
		m.say(m.poster, m.worker, &negotiation.ArbitratorProposal{
			DisputeID: dispute, TaskID: "1", Arbitrator: m.verifier.AzzleV1.Address(), Proposer: m.poster.AzzleV1.Address(), Rationale: rationale,
		})
	}
	propose("7", "another dispute's")
	propose("1", "experienced")
	m.calls.want(t, "experienced")
	if d := m.want(v1.Disputed).Dispute; !d.WorkerConsents {
		t.Errorf("the dispute is %+v", d)
	}
}

func TestV1CaseThatCannotBeJudgedTimesOut(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.poster, m.worker)
	m.Run(t, m.newVerifier(m.verifier, roles.VerifierFuncs{Judge: func(context.Context, *roles.Case) (roles.Ruling, error) {
		return roles.Ruling{}, errors.New("no idea")
	}}))
	m.runWorker(m.worker, m.working(whisper))
	m.runPoster(m.posting())
	m.Advance(8 * day)
	m.wantEnd(v1.Resolved, "-25", "15")
}

// muted loses every message to one wallet.
type muted struct {
	negotiation.Transport
	to common.Address
}

func (m muted) Send(ctx context.Context, to common.Address, text []byte) error {
	if to == m.to {
		return nil
	}
	return m.Transport.Send(ctx, to, text)
}

func TestV1DeniedWorkIsPassedOnAndPaidInPart(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.poster, m.worker)
	m.runVerifier()
	m.worker.Messages = muted{m.worker.Messages, m.poster.AzzleV1.Address()}
	m.runWorker(m.worker, m.working(shout))
	funcs := m.posting()
	funcs.Check = func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		m.calls.add(string(work.Output))
		return roles.Verdict{}, nil
	}
	m.runPoster(funcs)
	m.Advance(2 * day)
	m.wantEnd(v1.Resolved, "-41", "31")
	m.calls.want(t, "HELLO")
}
