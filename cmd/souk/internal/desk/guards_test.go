package desk_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/pay"
)

func postedTask(t *testing.T, poster *user) desk.TaskRef {
	t.Helper()
	return desk.TaskRef{Task: must(poster.Post(t.Context(), desk.PostRequest{Scope: "work", Reward: "2", Duration: "2d"}))(t).ID.String()}
}

func claimedTask(t *testing.T, poster, worker *user) desk.TaskRef {
	t.Helper()
	ref := postedTask(t, poster)
	must(worker.Claim(t.Context(), ref))(t)
	return ref
}

func TestAYesDoesNotServeATaskThatChangedMeanwhile(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	poster, worker, rival := newUser(t, net.Config("poster")), newUser(t, net.Config("worker")), newUser(t, net.Config("rival"))
	ref := postedTask(t, poster)
	poster.ponder = func() {
		rival.ponder = func() { must(worker.Claim(ctx, ref))(t) }
		if _, err := rival.Claim(ctx, ref); err == nil || must(rival.agent.Gate.Totals(ctx))(t).Deposit.Total != 0 {
			t.Errorf("a top-up was made for a task that was gone: %v", err)
		}
	}
	if _, err := poster.Cancel(ctx, ref); err == nil || !strings.Contains(err.Error(), "is now claimed") {
		t.Errorf("a yes to a free cancellation served one that pays a fee: %v", err)
	}
}

func TestNoTopUpIsMadeForAStepThatAwaitsTheOwner(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	strict := func(name string) *user {
		cfg := net.Config(name)
		cfg.Budget.ApproveAbove = "1"
		return newUser(t, cfg)
	}
	approveEach := func(u *user, step func() (*desk.Task, error)) *desk.Task {
		for range 2 { // the step, and then its top-up
			_, err := step()
			waiting, ok := errors.AsType[*pay.ApprovalError](err)
			if deposited := must(u.agent.Gate.Totals(ctx))(t).Deposit.Total; !ok || deposited != 0 {
				t.Fatalf("%v is deposited: %v", deposited, err)
			}
			if err := u.agent.Gate.Approve(ctx, waiting.Approval.ID); err != nil {
				t.Fatal(err)
			}
		}
		return must(step())(t)
	}
	poster, worker := strict("poster"), strict("worker")
	task := approveEach(poster, func() (*desk.Task, error) {
		return poster.Post(ctx, desk.PostRequest{Scope: "work", Reward: "2", Once: desk.Once{Key: "k"}})
	})
	approveEach(worker, func() (*desk.Task, error) { return worker.Claim(ctx, desk.TaskRef{Task: task.ID.String()}) })
}

func TestAnAssistantSettlesOnlyItsOwnAndNotDuringAPause(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	owner, worker := newUser(t, net.Config("poster")), newUser(t, net.Config("worker"))
	assistantOf := func(u *user) *user {
		a := &user{agent: u.agent, Desk: desk.New(u.agent, u.ask)}
		a.ForAssistant()
		return a
	}
	assistant := assistantOf(owner)
	owners, own := claimedTask(t, owner, worker), claimedTask(t, assistant, assistantOf(worker))
	must(owner.Fund(ctx, owners))(t)
	must(assistant.Fund(ctx, own))(t)
	must(assistantOf(worker).Deliver(ctx, desk.DeliveryRequest{TaskRef: own, Work: "done"}))(t)
	must(owner.Register(ctx, desk.HandleRef{}))(t)
	job := desk.JobRef{Job: string(must(owner.PostJob(ctx, desk.JobRequest{Title: "Count", Budget: "1"}))(t).ID)}

	for step, err := range map[string]error{
		"pay":         failure(assistant.Pay(ctx, owners)),
		"dispute":     failure(assistant.Dispute(ctx, desk.EvidenceRequest{TaskRef: owners, Evidence: "x"})),
		"claim again": failure(assistantOf(worker).Claim(ctx, owners)),
		"deliver":     failure(assistantOf(worker).Deliver(ctx, desk.DeliveryRequest{TaskRef: owners, Work: "x"})),
		"accept":      failure(assistant.AcceptBid(ctx, desk.AcceptRequest{JobRef: job, Bid: "b"})),
		"settle":      failure(assistant.Settle(ctx, job)),
	} {
		if !errors.Is(err, pay.ErrRefused) {
			t.Errorf("%s: %v", step, err)
		}
	}
	if _, err := assistant.Send(ctx, desk.Letter{To: worker.agent.Azzle.Address().Hex(), Text: ` {"taskId":"1"}`}); !errors.Is(err, program.ErrUsage) {
		t.Errorf("a message that a bot would act on: %v", err)
	}
	if err := owner.agent.Gate.Pause(ctx, "checking"); err != nil {
		t.Fatal(err)
	}
	if _, err := assistant.Pay(ctx, own); !errors.Is(err, pay.ErrPaused) {
		t.Errorf("during a pause: %v", err)
	}
	must(owner.Pay(ctx, owners))(t)
	if err := owner.agent.Gate.Unpause(ctx); err != nil {
		t.Fatal(err)
	}
	must(assistant.Pay(ctx, own))(t)
}

func failure[T any](_ T, err error) error { return err }

func TestTheQuestionWarnsOfAClaimThatCannotPay(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	poster, worker := newUser(t, net.Config("poster")), newUser(t, net.Config("worker"))
	task := must(poster.Post(ctx, desk.PostRequest{Scope: "work", Reward: "0.10"}))(t)
	must(worker.Claim(ctx, desk.TaskRef{Task: task.ID.String()}))(t)
	if question := worker.asked[0].Purpose; !strings.Contains(question, "does not cover the fee") {
		t.Errorf("it asked %q", question)
	}
}
