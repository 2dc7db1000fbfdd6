package roles_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/pay"
)

// detour lets a test do what it likes with outgoing messages.
type detour struct {
	negotiation.Transport
	send func(ctx context.Context, to common.Address, body []byte) error
}

func (d detour) Send(ctx context.Context, to common.Address, body []byte) error {
	return d.send(ctx, to, body)
}

func TestALostNoticeIsSentAgain(t *testing.T) {
	m := newMarket(t)
	var sends atomic.Int32
	direct := m.worker.Messages
	m.worker.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if strings.Contains(string(body), "DeliveryNotice") && sends.Add(1) < 3 {
			return nil
		}
		return errors.Join(direct.Send(ctx, to, body), direct.Send(ctx, to, body))
	}}
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(9 * time.Hour)
	m.want(1, azzle.Completed, 0)
}

func TestOnlyTheWorkersOwnDeliveryCounts(t *testing.T) {
	m := newMarket(t)
	stranger, direct := m.Agent(t, "stranger").Messages, m.worker.Messages
	m.worker.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		return errors.Join(
			stranger.Send(ctx, to, body),
			direct.Send(ctx, to, []byte("ping")),
			direct.Send(ctx, to, []byte(`{"type":"azzle/DisputeEvidence","taskId":"v2:micro:99"}`)),
			direct.Send(ctx, to, []byte(strings.Replace(string(body), "base64,e", "base64,f", 1))),
			direct.Send(ctx, to, append(body, strings.Repeat(" ", negotiation.MaxMessageSize)...)))
	}}
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(11 * time.Hour)
	if task := m.want(1, azzle.Disputed, 0); task.Dispute.Opener != task.Poster {
		t.Errorf("the dispute was opened by %s", task.Dispute.Opener)
	}
}

func TestAPosterThatWakesLateStillChecksBeforeDisputing(t *testing.T) {
	m := newMarket(t)
	funcs := m.posterFuncs()
	stop := m.runPoster(funcs, 1)
	m.Settle()
	stop()
	m.runWorker(workerFuncs(shout))
	m.Settle()
	must(m.poster.Azzle.Fund(t.Context(), m.task(1).ID))
	m.Advance(11 * time.Hour)
	m.runPoster(funcs, 1)
	m.Settle()
	m.want(1, azzle.Completed, 0)
}

func TestABadHandlerHoldsUpNoOtherTask(t *testing.T) {
	m := newMarket(t)
	var panicked atomic.Bool
	done, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	funcs := workerFuncs(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		if task.ID.Number == 1 {
			<-release // ignores its context
		}
		if !panicked.Swap(true) {
			panic("oops")
		}
		return shout(ctx, task)
	})
	worker := must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, funcs, &roles.Options{
		PollInterval: time.Millisecond, OnEnd: func(*azzle.Task) { close(done) },
	}))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- worker.Run(ctx) }()
	m.runPoster(m.posterFuncs(), 2)
	for waiting := true; waiting; m.Advance(time.Second) {
		select {
		case <-done:
			waiting = false
		case <-time.After(5 * time.Millisecond):
		}
	}
	m.want(2, azzle.Completed, 0)
	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("Run = %v", err)
	}
}

func TestBotsThatTakeTurnsRunningRepeatNothing(t *testing.T) {
	m := newMarket(t)
	var worked, checked atomic.Int32
	posterFuncs := m.posterFuncs()
	check := posterFuncs.Check
	posterFuncs.Check = func(ctx context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		checked.Add(1)
		return check(ctx, task, work)
	}
	funcs := workerFuncs(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		worked.Add(1)
		return shout(ctx, task)
	})
	for range 6 {
		for _, start := range []func() func(){func() func() { return m.runPoster(posterFuncs, 2) }, func() func() { return m.runWorker(funcs) }} {
			stop := start()
			m.Settle()
			stop()
		}
	}
	m.want(1, azzle.Completed, 0)
	m.want(2, azzle.Completed, 0)
	if worked.Load() != 2 || checked.Load() != 2 || m.account(m.poster).Reputation.Completed != 2 {
		t.Errorf("two tasks were worked %d times and checked %d times", worked.Load(), checked.Load())
	}
	m.wantClosed(m.poster, m.worker)
}

func TestWorkersThatRaceShareTheTasks(t *testing.T) {
	m := newMarket(t)
	rival := m.Agent(t, "rival")
	m.Run(t, must(roles.NewWorker(rival.Azzle, rival.Messages, workerFuncs(shout), options(rival, 1))))
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posterFuncs(), 4)
	m.Advance(time.Minute)
	if ours, theirs := m.account(m.worker).Reputation.Completed, m.account(rival).Reputation.Completed; ours+theirs != 4 || theirs > 1 {
		t.Errorf("the workers completed %d and %d", ours, theirs)
	}
	m.wantClosed(m.worker, rival)
}

func TestAPauseLetsATaskUnderWayFinish(t *testing.T) {
	m := newMarket(t)
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	if err := m.poster.Gate.Pause(t.Context(), "audit"); err != nil {
		t.Fatal(err)
	}
	m.runWorker(workerFuncs(shout))
	m.Settle()
	m.want(1, azzle.Completed, 0)
}

func TestRunReturnsWhatCanNeverBePosted(t *testing.T) {
	m := newMarket(t)
	poor := m.Agent(t, "poor", func(c *souk.Config) { c.Budget.Spend.PerPayment = "1" })
	err := must(roles.NewPoster(poor.Azzle, poor.Messages, m.posterFuncs(), nil)).Run(t.Context())
	if !errors.Is(err, pay.ErrOverBudget) {
		t.Errorf("over budget: %v", err)
	}
	funcs := m.posterFuncs()
	funcs.Next = func(context.Context, int) (*roles.Job, error) { return &roles.Job{Scope: "free work"}, nil }
	err = must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, funcs, nil)).Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "Reward") {
		t.Errorf("no reward: %v", err)
	}
}
