package roles_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

// hiring offers one job to the worker, for $2 to $5.
func (m *market) hiring(edit func(*roles.Hire)) roles.PosterFuncs {
	funcs := m.posting(func(job *roles.Job) {
		job.Hire = &roles.Hire{Worker: m.worker.Azzle.Address(), Opening: m.azl(2 * money.Dollar)}
		if edit != nil {
			edit(job.Hire)
		}
	})
	next := funcs.Next
	funcs.Next = func(ctx context.Context, n int) (*roles.Job, error) {
		if n > 0 {
			return nil, roles.ErrNoMoreJobs
		}
		return next(ctx, n)
	}
	return funcs
}

// forHire asks for $9, and takes no less than least.
func (m *market) forHire(least money.USD, proofs ...*negotiation.CapabilityProof) roles.WorkerFuncs {
	funcs, quote := workerFuncs(shout), &roles.Quote{Least: m.azl(least), Asking: m.azl(9 * money.Dollar), Proofs: proofs}
	funcs.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) { return quote, nil }
	funcs.WorkPart = func(ctx context.Context, task *azzle.Task, _ roles.Part) ([]byte, error) { return shout(ctx, task) }
	return funcs
}

func (m *market) wantNothingPosted() {
	m.t.Helper()
	if _, err := m.poster.Azzle.Task(m.t.Context(), m.poster.Azzle.TaskID(1)); !errors.Is(err, azzle.ErrNoTask) {
		m.t.Errorf("a task was posted: %v", err)
	}
}

func TestOverlappingLimitsCloseInsideBothAndKeepTheScopeOffChain(t *testing.T) {
	m := newMarket(t)
	m.runWorker(m.forHire(4 * money.Dollar))
	funcs, job := m.posterFuncs(), m.job()
	job.Hire = &roles.Hire{Worker: m.worker.Azzle.Address(), Opening: m.azl(2 * money.Dollar)}
	funcs.Next = func(context.Context, int) (*roles.Job, error) { return job, nil }
	m.runPoster(funcs, 2) // the same job twice makes two deals
	m.Settle()
	for n := range uint64(2) {
		task := m.want(n+1, azzle.Completed, 0)
		if task.Scope != "" || task.Total.Cmp(m.azl(4*money.Dollar)) < 0 || task.Total.Cmp(m.azl(5*money.Dollar)) > 0 {
			t.Errorf("the task pays %s, and has the scope %q", task.Value, task.Scope)
		}
	}
	m.wantClosed(m.poster, m.worker)
}

func TestDisjointLimitsCostNeitherSideAnything(t *testing.T) {
	m := newMarket(t)
	poster, worker := m.account(m.poster), m.account(m.worker)
	funcs, noDeals := m.hiring(nil), atomic.Int32{}
	funcs.NoDeal = func(*roles.Job, error) { noDeals.Add(1) }
	m.runWorker(m.forHire(6 * money.Dollar))
	m.runPoster(funcs, 0)
	m.Advance(2 * time.Hour)
	m.wantNothingPosted()
	if noDeals.Load() != 1 || !m.account(m.poster).ETH.Equal(poster.ETH) || !m.account(m.worker).ETH.Equal(worker.ETH) {
		t.Errorf("NoDeal was called %d times, or a transaction was sent", noDeals.Load())
	}
}

func TestAPosterMovesOnAtOnceFromAHireWithNoDeal(t *testing.T) {
	m := newMarket(t)
	funcs := m.hiring(nil)
	hire := funcs.Next
	funcs.Next = func(ctx context.Context, n int) (*roles.Job, error) {
		if n > 0 {
			return nil, roles.ErrNoMoreJobs
		}
		return hire(ctx, n)
	}
	done := m.runToEnd(must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, funcs, options(m.poster, 0))))
	m.Advance(negotiation.OfferLifetime + time.Minute)
	select {
	case err := <-done:
		must(0, err)
	case <-time.After(time.Minute):
		t.Error("the poster is still running")
	}
}

func TestAHireSurvivesRestartsAndLostMessages(t *testing.T) {
	m := newMarket(t)
	for _, messages := range []*negotiation.Transport{&m.poster.Messages, &m.worker.Messages} {
		direct, sends := *messages, new(atomic.Int32)
		*messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
			if strings.Contains(string(body), "TaskAcceptance") && sends.Add(1) == 1 {
				return nil
			}
			return direct.Send(ctx, to, body)
		}}
	}
	posterFuncs, workerFuncs := m.hiring(func(h *roles.Hire) { h.Opening = money.Amount{} }), m.forHire(4*money.Dollar)
	for range 8 {
		stop := m.runPoster(posterFuncs, 1)
		m.Settle()
		stop()
		stop = m.runWorker(workerFuncs)
		m.Settle()
		stop()
	}
	m.runPoster(posterFuncs, 1)
	m.runWorker(workerFuncs)
	m.Advance(time.Hour)
	m.want(1, azzle.Completed, 0)
}

func TestAStrangerWhoClaimsAHireIsNeverFunded(t *testing.T) {
	m := newMarket(t)
	shy := m.forHire(4 * money.Dollar)
	shy.Accept = func(context.Context, *azzle.Task) (bool, error) { return false, nil }
	m.runWorker(shy)
	m.runPoster(m.hiring(nil), 0)
	m.Settle()
	stranger := m.Agent(t, "stranger").Azzle
	must(stranger.Ready(t.Context(), nil))
	must(stranger.Claim(t.Context(), m.want(1, azzle.Posted, 0).ID))
	m.Settle()
	if task := m.want(1, azzle.Cancelled, 0); !task.Funded.IsZero() {
		t.Errorf("%s was funded", task.Funded)
	}
	m.wantClosed(m.poster)
}

func TestAHireNeedsConvincingProofs(t *testing.T) {
	for _, sample := range []string{"data:,LOUD", "data:,quiet"} {
		t.Run(sample, func(t *testing.T) {
			m := newMarket(t)
			funcs := m.hiring(func(h *roles.Hire) { h.Capabilities = []string{"shouting"} })
			funcs.Vet = func(_ context.Context, _ common.Address, p *negotiation.CapabilityProof) (bool, error) {
				return strings.HasSuffix(p.Evidence.SampleOutputURI, "LOUD"), nil
			}
			m.runWorker(m.forHire(4*money.Dollar, &negotiation.CapabilityProof{
				CapabilityID: "shouting", Evidence: negotiation.CapabilityEvidence{SampleOutputURI: sample},
			}))
			m.runPoster(funcs, 0)
			if m.Settle(); sample == "data:,LOUD" {
				m.want(1, azzle.Completed, 0)
			} else {
				m.wantNothingPosted()
			}
		})
	}
}

func TestAVerifierJudgesAPrivateTaskByTheSignedScope(t *testing.T) {
	m := newMarket(t)
	funcs := m.hiring(nil)
	funcs.Check = func(ctx context.Context, task *azzle.Task, _ *roles.Delivery) (roles.Verdict, error) {
		_, err := m.poster.Azzle.PublishScope(ctx, task.ID, "something else")
		return roles.Verdict{}, err
	}
	m.runVerifier(fairJudge)
	m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(funcs, 0)
	m.Advance(3*day + time.Hour)
	m.want(1, azzle.Resolved, azzle.WorkerWins)
}

func TestMilestonesArePaidOneByOneAndADisputeAwardsOnlyWhatWasDone(t *testing.T) {
	m := newMarket(t)
	funcs := m.hiring(func(h *roles.Hire) {
		h.Schedule.Milestones = []roles.Milestone{{Title: "draft", Share: 2}, {Title: "edit", Share: 1}, {Title: "print", Share: 1}}
	})
	funcs.Check = func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		return roles.Verdict{Accept: work.Part.Title == "draft"}, nil
	}
	before := m.account(m.worker).AZL
	m.runVerifier(fairJudge)
	m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(funcs, 0)
	m.Settle()
	if task := m.want(1, azzle.Active, 0); !task.Released.Add(task.Released).Equal(task.Total) {
		t.Fatalf("%s of %s is released", task.Released, task.Total)
	}
	m.Advance(5 * day)
	task := m.want(1, azzle.Resolved, azzle.Split)
	if second := m.account(m.worker).AZL.Sub(before).Sub(task.Released); !second.Add(second).Equal(task.Released) {
		t.Errorf("the ruling gave the worker %s of %s", second, task.Total)
	}
}

func TestTimedPayIsNeverAheadOfTheClock(t *testing.T) {
	for _, every := range []time.Duration{time.Hour, 5 * time.Minute} {
		t.Run(fmt.Sprint(every), func(t *testing.T) {
			m := newMarket(t)
			m.runWorker(m.forHire(4 * money.Dollar))
			m.runPoster(m.hiring(func(h *roles.Hire) { h.Schedule = roles.Schedule{Every: every, Periods: 4} }), 0)
			m.Advance(every / 2)
			for period := range int64(4) {
				task := m.want(1, azzle.Active, 0)
				want := task.Total.Units()
				if want.Rsh(want.Mul(want, big.NewInt(period)), 2); task.Released.Units().Cmp(want) != 0 {
					t.Errorf("after %d periods, %s of %s is released", period, task.Released, task.Total)
				}
				m.Advance(every)
			}
			m.want(1, azzle.Completed, 0)
			m.wantClosed(m.poster, m.worker)
		})
	}
}

func TestRevisedWorkIsPaidAndRevisionsAreBounded(t *testing.T) {
	for _, mends := range []bool{true, false} {
		t.Run(fmt.Sprint(mends), func(t *testing.T) {
			m := newMarket(t)
			var revisions atomic.Int32
			worker := workerFuncs(mumble)
			worker.Revise = func(ctx context.Context, task *azzle.Task, _ roles.Part, changes string) ([]byte, error) {
				if revisions.Add(1); mends && changes == "louder" {
					return shout(ctx, task)
				}
				return mumble(ctx, task)
			}
			poster := m.posterFuncs()
			poster.Check = func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{Accept: isShouted(task, work), Revise: true, Reason: "louder"}, nil
			}
			m.runWorker(worker)
			m.runPoster(poster, 1)
			if m.Settle(); mends {
				m.want(1, azzle.Completed, 0)
			} else if m.want(1, azzle.Disputed, 0); revisions.Load() != 3 {
				t.Errorf("the work was revised %d times", revisions.Load())
			}
		})
	}
}

func TestAskingForPaymentEarnsNothing(t *testing.T) {
	m := newMarket(t)
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	id := m.task(1).ID
	must(m.worker.Azzle.Ready(t.Context(), nil))
	must(m.worker.Azzle.Claim(t.Context(), id))
	m.Settle()
	must(m.worker.Azzle.MarkDelivered(t.Context(), id))
	thread := negotiation.NewThread(m.poster.Azzle.Address(), "mine")
	must(0, m.endpoint(m.worker).Send(t.Context(), thread, "", &negotiation.PaymentRequest{TaskID: id.String(), Release: negotiation.ReleaseFull}))
	m.Advance(time.Hour)
	if task := m.want(1, azzle.Active, 0); !task.Released.IsZero() {
		t.Errorf("%s was released", task.Released)
	}
}

func TestAnUnpaidWorkerSpeaksAZZLEsMessages(t *testing.T) {
	m := newMarket(t)
	m.runWorker(workerFuncs(shout))
	must(m.poster.Azzle.Fund(t.Context(), m.postByHand()))
	m.Advance(2 * time.Hour)
	var heard []string
	must(0, m.endpoint(m.poster).Receive(t.Context(), func(message *negotiation.Message) error {
		heard = append(heard, fmt.Sprintf("%T", message.Payload))
		return nil
	}))
	if got := strings.Join(heard, " "); got != "*negotiation.DeliveryNotice *negotiation.PaymentRequest" {
		t.Errorf("the poster heard %s", got)
	}
}

func TestOnlyTheSupervisorCanVetoAPayment(t *testing.T) {
	m := newMarket(t)
	boss, stranger := m.Agent(t, "boss"), m.Agent(t, "stranger")
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posting(func(job *roles.Job) { job.Supervisor, job.VetoWindow = boss.Azzle.Address(), time.Hour }), 2)
	m.Advance(30 * time.Minute)
	must(0, roles.Veto(t.Context(), boss.Azzle, boss.Messages, m.want(1, azzle.Active, 0).ID, "not in the plan"))
	must(0, roles.Veto(t.Context(), stranger.Azzle, stranger.Messages, m.want(2, azzle.Active, 0).ID, "because"))
	m.Advance(time.Hour)
	m.want(1, azzle.Disputed, 0)
	m.want(2, azzle.Completed, 0)
}

func TestWorkDeliveredEarlyIsPaidOnlyWhenItsPeriodEnds(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.hiring(func(h *roles.Hire) { h.Schedule = roles.Schedule{Every: time.Hour, Periods: 2} }), 0)
	m.Settle()
	stop()
	task := m.want(1, azzle.Active, 0)
	half := new(big.Int).Rsh(task.Total.Units(), 1)
	for _, upTo := range []*big.Int{task.Total.Units(), half} {
		notice := negotiation.NewDeliveryNotice(m.sealed(m.receipt(task.ID, "HELLO"), upTo))
		must(0, m.endpoint(m.worker).Send(t.Context(), negotiation.NewThread(task.Poster, "eager"), "", notice))
	}
	if m.Advance(50 * time.Minute); !m.task(1).Released.IsZero() {
		t.Error("a period was paid before its end")
	}
	if m.Advance(3 * time.Hour); m.task(1).Released.Units().Cmp(half) != 0 {
		t.Errorf("%s of %s is released for one period's work", m.task(1).Released, task.Total)
	}
}

func TestAHireOverXMTP(t *testing.T) {
	t.Parallel()
	net := devnettest.StartWithXMTP(t)
	m := &market{Network: net, t: t, poster: net.Agent(t, "poster"), worker: net.Agent(t, "worker")}
	m.runWorker(m.forHire(4 * money.Dollar))
	m.Settle()
	m.runPoster(m.hiring(nil), 0)
	m.Advance(time.Minute)
	m.want(1, azzle.Completed, 0)
}
