package desk_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

func TestAPosterBotPaysForWorkDeliveredByHand(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.StartWithXMTP(t), t.Context()
	agent, worker := net.Agent(t, "poster"), newUser(t, net.Config("worker"))
	net.Run(t, must(roles.NewPoster(agent.Azzle, agent.Messages, roles.PosterFuncs{
		Next: func(ctx context.Context, _ int) (*roles.Job, error) {
			reward, err := agent.Azzle.AZLFor(ctx, 2*money.Dollar)
			return &roles.Job{Scope: "shout", Reward: reward, Duration: 48 * time.Hour}, err
		},
		Check: func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: work.Signed && string(work.Output) == "HELLO"}, nil
		},
	}, &roles.Options{Limit: 1}))(t))
	net.Settle()
	ref := desk.TaskRef{Task: "v2:micro:1"}
	must(worker.Claim(ctx, ref))(t)
	net.Settle()
	must(worker.Deliver(ctx, desk.DeliveryRequest{TaskRef: ref, Work: "HELLO"}))(t)
	net.Settle()
	if task := must(worker.Task(ctx, ref))(t); task.State != "completed" {
		t.Errorf("it is %s", task.State)
	}
}

func TestAnArbitratorGetsEvidenceGivenByHand(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.StartWithXMTP(t), t.Context()
	poster, worker, agent := newUser(t, net.Config("poster")), newUser(t, net.Config("worker")), net.Agent(t, "verifier")
	cases := make(chan *roles.Case, 1)
	net.Run(t, must(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{
		Judge: func(_ context.Context, c *roles.Case) (roles.Ruling, error) {
			cases <- c
			return roles.Ruling{Outcome: azzle.PosterWins}, nil
		},
	}, &roles.Options{Limit: 1}))(t))
	net.Settle()

	ref := claimedTask(t, poster, worker)
	must(poster.Fund(ctx, ref))(t)
	if _, err := poster.Work(ctx, ref); !errors.Is(err, roles.ErrNoDelivery) {
		t.Errorf("before the delivery: %v", err)
	}
	must(worker.Deliver(ctx, desk.DeliveryRequest{TaskRef: ref, Work: "hello"}))(t)
	if _, err := poster.Dispute(ctx, desk.EvidenceRequest{TaskRef: ref, Evidence: strings.Repeat("x", 4001)}); !errors.Is(err, azzle.ErrInvalid) {
		t.Errorf("evidence that would be cut short: %v", err)
	}
	must(poster.Dispute(ctx, desk.EvidenceRequest{TaskRef: ref, Evidence: "too quiet"}))(t)
	must(worker.SubmitEvidence(ctx, desk.EvidenceRequest{TaskRef: ref, Evidence: "loud enough"}))(t)
	net.Advance(4 * 24 * time.Hour)

	select {
	case c := <-cases:
		for reason, e := range map[string]*roles.Evidence{"too quiet": c.Poster, "loud enough": c.Worker} {
			if e == nil || e.Reason != reason || e.Work == nil || string(e.Work.Output) != "hello" || c.Denied {
				t.Errorf("the side of %q is %+v, and Denied is %t", reason, e, c.Denied)
			}
		}
	default:
		t.Fatal("the case was not judged")
	}
}
