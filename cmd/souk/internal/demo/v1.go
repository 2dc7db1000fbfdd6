package demo

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	posterbot "github.com/souk/souk/examples/poster/bot"
	verifierbot "github.com/souk/souk/examples/verifier/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/settlement/money"
)

func (s *stage) scriptV1() []act {
	return []act{
		{"A worker is hired at a bargained price, and paid in two milestones", s.directHire},
		{"A task is listed, claimed, done and paid", s.listedTask},
		{"An arbitrator whom both sides chose rules on wrong figures", s.arbitratedTask},
	}
}

// turnToV1 keeps the books of the first generation's contracts.
func (b *books) turnToV1() error {
	m, err := v1.ParseManifest(b.net.Info().Markets[string(azzle.V1)])
	if err != nil {
		return err
	}
	b.accounts = append(slices.DeleteFunc(b.accounts, func(a account) bool { return !a.agent }),
		account{name: "AZZLE deposits", evm: m.DepositVault},
		account{name: "AZZLE escrow", evm: m.EscrowVault},
		account{name: "AZZLE bonds", evm: m.ReputationRegistry},
		account{name: "AZZLE treasury", evm: m.TreasuryRouter})
	b.v1, err = v1.New(b.chain, m, nil)
	return err
}

// hasNoPartInV1 reports whether a balance is that of an agent from the other platforms' scenes.
func hasNoPartInV1(b Balance) bool {
	return slices.Contains(cast, b.Account) && !slices.Contains([]string{"poster", "worker", "verifier", "slacker"}, b.Account)
}

func (s *stage) directHire(ctx context.Context) error {
	hirer, hired := s.agents["poster"], s.agents["worker"]
	opening := hirer.AzzleV1.USDC().MustParse("10")
	poster, posterErr := roles.NewPoster(hirer.AzzleV1, hirer.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, n int) (*roles.Job, error) {
			job, err := posterbot.NextJob(ctx, hirer.AzzleV1, n)
			if err != nil {
				return nil, err
			}
			s.tell(s.net.Now(), "poster offers worker %s in private, and would pay up to %s", opening, job.Reward)
			job.Hire = &roles.Hire{Worker: hired.AzzleV1.Address(), Opening: opening}
			job.Hire.Schedule.Milestones = []roles.Milestone{{Title: "draft", Share: 1}, {Title: "final", Share: 3}}
			return job, nil
		},
		Check: posterbot.Check,
	}, &roles.Options{Limit: 1, PollInterval: hirer.Config.PollInterval, Logger: hirer.Logger})
	funcs := workerbot.Funcs(hired.AzzleV1, workerbot.Options{})
	funcs.WorkPart = func(ctx context.Context, task *azzle.Task, _ roles.Part) ([]byte, error) {
		return funcs.Work(ctx, task)
	}
	worker, workerErr := roles.NewWorker(hired.AzzleV1, hired.Messages, funcs, &roles.Options{Limit: 1, PollInterval: hired.Config.PollInterval, Logger: hired.Logger})
	if err := errors.Join(posterErr, workerErr); err != nil {
		return err
	}
	return s.dealV1(ctx, 1, func(t *v1.Task, gain func(string) money.Amount) {
		s.check(t.Total.Cmp(opening) > 0, "the price is above the first offer")
		paid := len(t.Milestones) == 2 && t.Milestones[0].Paid && t.Milestones[1].Paid
		s.check(t.State == v1.Completed && paid, "both milestones are paid, and the task is completed")
		s.check(gain("worker").Equal(t.Total) && gain("poster").Add(t.Total).IsZero(), "the whole price went from poster to worker, with no fee")
	}, poster, worker)
}

func (s *stage) listedTask(ctx context.Context) error {
	poster, posterErr := posterbot.New(ctx, s.agents["poster"], posterbot.Options{Tasks: 2})
	worker, workerErr := workerbot.New(s.agents["worker"], workerbot.Options{Tasks: 2})
	fees, err := s.books.v1.Fees(ctx)
	if err := errors.Join(posterErr, workerErr, err); err != nil {
		return err
	}
	return s.dealV1(ctx, 2, func(t *v1.Task, gain func(string) money.Amount) {
		s.check(t.State == v1.Completed, "the task is completed")
		s.check(gain("worker").Add(fees.Access).Equal(t.Total), "the worker gained the whole reward, less its fee of %s", fees.Access)
	}, poster, worker)
}

func (s *stage) arbitratedTask(ctx context.Context) error {
	poster, posterErr := posterbot.New(ctx, s.agents["poster"], posterbot.Options{Tasks: 3})
	slacker, slackerErr := s.slacker()
	verifier, verifierErr := verifierbot.New(s.agents["verifier"], verifierbot.Options{Cases: 1, Join: true})
	fees, err := s.books.v1.Fees(ctx)
	if err := errors.Join(posterErr, slackerErr, verifierErr, err); err != nil {
		return err
	}
	return s.dealV1(ctx, 3, func(t *v1.Task, gain func(string) money.Amount) {
		d := t.Dispute
		chosen := d != nil && d.PosterConsents && d.WorkerConsents && s.books.nameOf(d.Arbitrator) == "verifier"
		s.check(t.State == v1.Resolved && chosen, "both consented to the verifier, and the dispute is resolved")
		s.check(gain("poster").Add(fees.Access).IsZero() && gain("slacker").Add(fees.Access).IsZero(), "the poster is refunded, and each has lost only its fee")
	}, poster, slacker, verifier)
}

// dealV1 is deal for V1. A gain is of the USDC in an agent's wallet and deposit together.
func (s *stage) dealV1(ctx context.Context, number uint64, check func(t *v1.Task, gain func(string) money.Amount), bots ...bot) error {
	o, err := s.around(ctx, func() error { return s.perform(ctx, nil, bots...) })
	if err != nil {
		return err
	}
	market := s.books.v1
	task, err := market.Task(ctx, market.TaskID(number))
	if err != nil {
		return err
	}
	check(task, func(name string) money.Amount {
		was, is := o.before.of(name), o.after.of(name)
		return is.usdc.Add(is.deposit).Sub(was.usdc.Add(was.deposit))
	})
	for event, err := range market.History(ctx, o.before.block+1, o.after.block) {
		if err != nil {
			return err
		}
		if text := s.books.phraseV1(task, event); text != "" {
			s.tell(event.Where().Block.Time, "%s", text)
		}
	}
	return nil
}

func (b *books) phraseV1(t *v1.Task, event azzle.Event) string {
	who := b.nameOf
	switch e := event.(type) {
	case v1.WorkerHired:
		return fmt.Sprintf("both have signed digest %.10s…, and %s creates %s for %s", e.Digest.Hex(), who(e.Poster), e.Task, t.Total)
	case v1.TaskPosted:
		return fmt.Sprintf("%s posts %s for %s", who(e.Poster), e.Task, t.Total)
	case v1.TaskClaimed:
		return who(e.Worker) + " claims it"
	case v1.TaskFunded:
		// The client sends a millionth of a dollar ahead of the rest.
		if e.Amount.Units().BitLen() > 1 {
			return fmt.Sprintf("%s has put %s in escrow", who(t.Poster), t.Funded)
		}
	case v1.ProofSubmitted:
		return fmt.Sprintf("%s delivers, and puts proof %d on chain", who(t.Worker), e.Milestone+1)
	case v1.MilestonePaid:
		return fmt.Sprintf("milestone %d passes its check, and escrow pays %s", e.Milestone+1, e.Amount)
	case v1.ArbitratorRegistered:
		return who(e.Arbitrator) + " stands by to arbitrate"
	case v1.DisputeOpened:
		return who(e.Opener) + " opens a dispute"
	case v1.ArbitratorProposed:
		return fmt.Sprintf("%s consents to %s, whom its owner allows", who(e.Party), who(e.Arbitrator))
	case v1.TaskResolved:
		return fmt.Sprintf("the arbitrator recomputes the figures, and awards the worker %d%%", e.WorkerBps/100)
	case v1.StateChanged:
		if e.State == v1.Completed {
			return "the task is complete"
		}
	}
	return ""
}
