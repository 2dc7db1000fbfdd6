package roles_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/pay"
)

func TestV1HireIsPaidInMilestones(t *testing.T) {
	for name, opts := range map[string]*devnet.Options{"active at once": {}, "invitation": {V1Invitations: true}} {
		t.Run(name, func(t *testing.T) {
			m := newMarketV1(t, opts)
			m.runWorker(m.worker, m.working(shout))
			m.runPoster(m.posting(m.hiring))
			m.Settle()
			task := m.wantEnd(v1.Completed, "-40", "40")
			m.calls.want(t, "work draft 10 USDC", "work final 40 USDC")
			if len(task.Proofs) != 2 || !task.Milestones[0].Paid || !task.Milestones[1].Paid || task.Scope != "" {
				t.Errorf("the task is %+v", task)
			}
		})
	}
}

func TestV1WorkerDoesOnlyWhatItSignedAndOnlyOnce(t *testing.T) {
	m := newMarketV1(t, nil)
	ctx, client := t.Context(), m.poster.AzzleV1
	funcs := m.working(notYet)
	funcs.Accept = func(_ context.Context, task *azzle.Task) (bool, error) { return task.Scope == "hello", nil }
	funcs.Work = func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		m.calls.add("work", task.ID)
		return shout(ctx, task)
	}
	_, stop := m.runWorker(m.worker, funcs)
	if deal := m.proposeByHand("goodbye", 2*day); deal.TheirSignature != "" {
		t.Error("the worker signed what Accept refused")
	}
	deal := m.proposeByHand("hello", 2*day)
	stop()

	// The first task has the signed digest and a lower reward, and the third is a replay of the second.
	must(client.Ready(ctx, &v1.ReadyParams{Direct: true}))
	terms := must(deal.Terms())
	for i, total := range []*big.Int{big.NewInt(1e6), terms.TotalAmount, terms.TotalAmount} {
		m.createByHand(deal.Ours.Digest, total, terms)
		must(client.Fund(ctx, client.TaskID(uint64(i+1))))
	}
	_, stop = m.runWorker(m.worker, funcs)
	m.Settle()
	stop()
	m.runWorker(m.worker, funcs)
	m.Settle()
	if len(m.calls.lines) != 1 || m.calls.lines[0] == "work v1:1" {
		t.Errorf("the calls were %q, want work on one of the last two tasks", m.calls.lines)
	}
}

func TestV1InvitationIsDeclined(t *testing.T) {
	m := newMarketV1(t, &devnet.Options{V1Invitations: true})
	m.allow(m.verifier, m.worker) // who is not running, so the worker waits for it
	worker, _ := m.runWorker(m.worker, m.working(shout))
	m.runPoster(m.posting(m.hiring))
	m.Settle()
	if task := m.want(v1.Claimed); !task.Invited || !task.Funded.IsZero() {
		t.Fatalf("the task is %+v", task)
	}
	must(0, worker.Leave(t.Context(), m.id()))
	m.Settle()
	m.wantEnd(v1.Expired, "0", "0")
}

func TestV1ListingsInEachEscrowMode(t *testing.T) {
	m := newMarketV1(t, nil)
	modes := []settlement.EscrowMode{settlement.EscrowUpfront, settlement.EscrowStreaming, settlement.EscrowHourBlocks}
	funcs := m.posting()
	funcs.Next = func(_ context.Context, n int) (*roles.Job, error) {
		return &roles.Job{Scope: "hello", Reward: m.usdc("40"), Duration: 2 * day, Escrow: modes[n]}, nil
	}
	m.runWorker(m.worker, m.working(shout))
	m.Run(t, must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, funcs, m.options(m.poster, len(modes)))))
	m.Settle()
	m.wantEnd(v1.Completed, "-135", "105")
	for i, mode := range modes {
		if task := must(m.poster.AzzleV1.Task(t.Context(), m.poster.AzzleV1.TaskID(uint64(i+1)))); task.Mode != mode || task.State != v1.Completed || len(task.Proofs) != 1 {
			t.Errorf("the %s task is %+v", mode, task)
		}
	}
}

func TestV1PeriodsArePaidAsTheyEnd(t *testing.T) {
	m := newMarketV1(t, nil)
	m.runWorker(m.worker, m.working(shout))
	m.runPoster(m.posting(m.hiring, func(j *roles.Job) { j.Hire.Schedule = roles.Schedule{Every: time.Hour, Periods: 2} }))
	m.Advance(90 * time.Minute)
	if task := m.want(v1.Active); !task.Locked.Equal(m.usdc("20")) {
		t.Errorf("after one period %s is left", task.Locked)
	}
	m.Advance(time.Hour)
	m.wantEnd(v1.Completed, "-40", "40")
}

func TestV1DismissalLeavingAndTakingOver(t *testing.T) {
	m := newMarketV1(t, nil)
	m.allow(m.verifier, m.poster) // who is not running, so the poster waits before it starts
	dismissed, leaver := m.agent("dismissed"), m.agent("leaver")
	posting := m.posting(func(j *roles.Job) { j.Milestones = twoMilestones })
	posting.V1.Admit = func(_ context.Context, task *azzle.Task) (bool, error) {
		return task.Worker != dismissed.AzzleV1.Address(), nil
	}
	m.runPoster(posting)
	m.runWorker(dismissed, m.working(shout))
	m.Settle()
	m.want(v1.Posted)
	worker, _ := m.runWorker(leaver, m.working(shout))
	m.Settle()
	must(0, worker.Leave(t.Context(), m.id()))
	m.Settle()
	m.want(v1.Posted)
	m.wantClosed(dismissed, leaver)

	funcs := m.working(shout)
	funcs.V1.Milestones = func(_ context.Context, _ *azzle.Task, d *negotiation.MilestoneDefinition) (bool, error) {
		m.calls.add("milestones", len(d.Milestones))
		return true, nil
	}
	funcs.V1.TakeOver = func(_ context.Context, _ *azzle.Task, r *negotiation.ReplacementContext) error {
		m.calls.add("take over", r.PriorWorker == leaver.AzzleV1.Address(), r.RemainingMilestones)
		return nil
	}
	m.runWorker(m.worker, funcs)
	m.Advance(time.Hour)
	// The poster pays to post and to dismiss, and gets half of the leaver's fee.
	m.wantEnd(v1.Completed, "-47.5", "35")
	m.calls.want(t, "milestones 2", "take over true [0 1]", "work draft 10 USDC", "work final 40 USDC")
}

func TestV1MilestonesCannotBeRedefined(t *testing.T) {
	m := newMarketV1(t, nil)
	funcs := m.working(shout)
	funcs.V1.Milestones = func(context.Context, *azzle.Task, *negotiation.MilestoneDefinition) (bool, error) { return true, nil }
	m.runWorker(m.worker, funcs)
	m.listByHand(m.usdc("10"), m.usdc("30"))
	define := func(first, second negotiation.Amount) *negotiation.MilestoneDefinition {
		return &negotiation.MilestoneDefinition{TaskID: "1", Milestones: []negotiation.Milestone{{Amount: first, Description: "more"}, {Amount: second}}}
	}
	m.say(m.poster, m.worker, define("30000000", "10000000"))
	m.say(m.verifier, m.worker, define("10000000", "30000000"))
	m.startByHand()
	m.calls.want(t, "work  10 USDC")
}

func TestV1Expiry(t *testing.T) {
	t.Run("nobody claims", func(t *testing.T) {
		m := newMarketV1(t, nil)
		m.runPoster(m.posting())
		m.Advance(3 * day)
		m.wantEnd(v1.Expired, "-5", "0")
	})
	t.Run("it is never funded", func(t *testing.T) {
		m := newMarketV1(t, nil)
		m.runWorker(m.worker, m.working(func(context.Context, *azzle.Task) ([]byte, error) {
			t.Error("the worker began unfunded work")
			return nil, nil
		}))
		m.listByHand()
		must(m.poster.AzzleV1.Start(t.Context(), m.id()))
		m.Advance(3 * day)
		must(0, m.poster.AzzleV1.CloseOut(t.Context(), m.id()))
		m.wantEnd(v1.Expired, "-5", "-5")
	})
}

func TestV1MutualCancel(t *testing.T) {
	for _, agrees := range []bool{true, false} {
		t.Run(map[bool]string{true: "agreed", false: "refused by default"}[agrees], func(t *testing.T) {
			m := newMarketV1(t, nil)
			funcs := m.working(notYet)
			if agrees {
				funcs.V1.Cancel = func(_ context.Context, _ *azzle.Task, c *negotiation.MutualCancel) (bool, error) {
					return c.Reason == "plans changed", nil
				}
			}
			_, stop := m.runWorker(m.worker, funcs)
			poster, _ := m.runPoster(m.posting())
			m.Settle()
			must(0, poster.Cancel(t.Context(), m.id(), "plans changed"))
			m.Settle()
			stop()
			m.runWorker(m.worker, m.working(shout))
			m.Advance(3 * day)
			if agrees {
				m.wantEnd(v1.Expired, "-5", "-5")
			} else {
				m.wantEnd(v1.Completed, "-45", "35")
			}
			if err := poster.Cancel(t.Context(), m.id(), ""); !errors.Is(err, azzle.ErrInvalid) {
				t.Errorf("cancelling an ended task gave %v", err)
			}
		})
	}
}

func TestV1VerifierJoinsAttestsAndRetires(t *testing.T) {
	m := newMarketV1(t, nil)
	agent := m.agent("newcomer")
	account := func() *v1.Account { return must(agent.AzzleV1.Account(t.Context(), agent.AzzleV1.Address())) }
	verifier := m.newVerifier(agent, roles.VerifierFuncs{Attest: func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		m.calls.add("attest", task.Scope)
		return roles.Verdict{Accept: isShouted(task, work)}, nil
	}})
	must(0, verifier.JoinV1(agent.AzzleV1.ETH().MustParse("0.5")))
	stop := m.Run(t, verifier)
	m.runPoster(m.posting(func(j *roles.Job) {
		j.Quorum = roles.Quorum{Verifiers: append(j.Quorum.Verifiers, agent.AzzleV1.Address()), Need: 1}
	}))
	m.Settle()
	m.runWorker(m.worker, m.working(shout))
	m.Settle()
	m.wantEnd(v1.Completed, "-45", "35")
	m.calls.want(t, "attest hello")
	if a := account(); a.Bond.Decimal() != "0.5" || a.Deposit.Decimal() != "20" || a.ArbitratorReputation != 10 {
		t.Errorf("having joined and stood by, its account is %+v", a)
	}
	stop()

	verifier = m.newVerifier(agent, roles.VerifierFuncs{})
	must(0, verifier.RetireV1())
	must(0, verifier.Run(t.Context()))
	if a := account(); !a.Bond.IsZero() || !a.USDC.Equal(m.opening[agent]) {
		t.Errorf("having retired, its account is %+v", a)
	}
}

func TestV1BadJobs(t *testing.T) {
	m := newMarketV1(t, nil)
	poster := must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, m.posting(), m.options(m.poster, 0)))
	for want, edit := range map[string]func(*roles.Job){
		"market's USDC":        func(j *roles.Job) { j.Reward = m.poster.AzzleV1.AZL().MustParse("1") },
		"write one of":         func(j *roles.Job) { j.Escrow = "weekly" },
		"only at the end":      func(j *roles.Job) { j.Escrow, j.Milestones = settlement.EscrowStreaming, twoMilestones },
		"nothing on request":   func(j *roles.Job) { j.Requests = 1 },
		"at most 100":          func(j *roles.Job) { j.Milestones = make([]roles.Milestone, 101) },
		"has them in Hire.Sch": func(j *roles.Job) { m.hiring(j); j.Milestones = twoMilestones },
	} {
		if err := poster.Validate(must(m.posting(edit).Next(t.Context(), 0))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	dust := m.posting(func(j *roles.Job) { j.Reward, j.Milestones = m.usdc("0.000002"), twoMilestones })
	if err := must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, dust, m.options(m.poster, 0))).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "would pay nothing") {
		t.Errorf("a milestone of nothing gave %v", err)
	}
}

func TestV1MilestonesAreRevised(t *testing.T) {
	m := newMarketV1(t, nil)
	working, posting := m.working(whisper), m.posting(m.hiring)
	working.Revise = func(ctx context.Context, task *azzle.Task, _ roles.Part, _ string) ([]byte, error) {
		return shout(ctx, task)
	}
	posting.Check = func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		return roles.Verdict{Accept: isShouted(task, work), Revise: true}, nil
	}
	m.runWorker(m.worker, working)
	m.runPoster(posting)
	m.Settle()
	m.wantEnd(v1.Completed, "-40", "40")
}

func TestV1ARetirementThatIsCutShortIsResumed(t *testing.T) {
	m := newMarketV1(t, nil)
	client := m.verifier.AzzleV1
	must(client.Ready(t.Context(), &v1.ReadyParams{Bond: client.ETH().MustParse("0.5")}))
	retire := func(ctx context.Context) error {
		verifier := m.newVerifier(m.verifier, roles.VerifierFuncs{})
		must(0, verifier.RetireV1())
		return verifier.Run(ctx)
	}
	withdrawals := func(state pay.State) (count int) {
		for op, err := range m.verifier.Gate.Operations(t.Context(), pay.Query{State: state}) {
			if strings.HasPrefix(must(op, err).Purpose, "withdraw") {
				count++
			}
		}
		return count
	}

	m.Outage("evm eth_sendRawTransaction")
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- retire(ctx) }()
	storetest.Eventually(t, "a withdrawal is signed", func() bool { return withdrawals(pay.Unknown) > 0 })
	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Fatalf("the first run ended in %v", err)
	}
	m.Heal()

	// A step that fails is never tried again, since nothing moves the clock.
	ctx, stop = context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	must(0, retire(ctx))
	a := must(client.Account(t.Context(), client.Address()))
	if all := withdrawals(""); all != 2 || !a.Bond.IsZero() || !a.Deposit.IsZero() {
		t.Errorf("%d withdrawals were signed, and left a bond of %s and a deposit of %s", all, a.Bond, a.Deposit)
	}
}
