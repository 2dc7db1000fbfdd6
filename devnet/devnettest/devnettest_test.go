package devnettest_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func post(ctx context.Context, client *azzle.Client) (azzle.TaskID, error) {
	reward := must(client.AZLFor(ctx, 10*money.Dollar))
	must(client.Ready(ctx, &azzle.ReadyParams{Escrow: reward}))
	return client.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 48 * time.Hour})
}

func TestVerifierIsAssignedInBothMarkets(t *testing.T) {
	for _, market := range []string{"micro", "standard"} {
		t.Run(market, func(t *testing.T) {
			t.Parallel()
			ctx, net := t.Context(), devnettest.Start(t)
			choose := func(c *souk.Config) { c.Azzle.Manifest = net.ManifestFile(market) }
			alice, worker := net.Agent(t, "alice", choose).Azzle, net.Agent(t, "worker", choose).Azzle
			const cases = 3
			for range cases {
				id := must(post(ctx, alice))
				must(worker.Ready(ctx, nil))
				must(worker.Claim(ctx, id))
				must(alice.Fund(ctx, id))
				must(alice.OpenDispute(ctx, id, [32]byte{1}))
			}
			assigned := 0
			for _, err := range alice.Cases(ctx, net.Info().Agents["verifier"].EVM) {
				if err != nil {
					t.Fatal(err)
				}
				assigned++
			}
			if assigned != cases {
				t.Errorf("the verifier has %d cases, want %d", assigned, cases)
			}
		})
	}
}

func TestAgentTakesEditsAndKeepsItsStore(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	frugal := func(c *souk.Config) { c.Budget.Spend.Total = "15" }
	first := net.Agent(t, "alice", frugal)
	must(post(t.Context(), first.Azzle))
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := post(t.Context(), net.Agent(t, "alice", frugal).Azzle); !errors.Is(err, pay.ErrOverBudget) {
		t.Errorf("a second $10 task after a restart: %v", err)
	}
}

func TestAdvanceLetsABotMeetItsDeadline(t *testing.T) {
	t.Parallel()
	ctx, net := t.Context(), devnettest.Start(t)
	alice, bob := net.Agent(t, "alice").Azzle, net.Agent(t, "bob")
	net.Run(t, must(roles.NewWorker(bob.Azzle, bob.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work:   func(context.Context, *azzle.Task) ([]byte, error) { return []byte("done"), nil },
	}, &roles.Options{Logger: bob.Logger, PollInterval: bob.Config.PollInterval})))

	id := must(post(ctx, alice))
	must(alice.PublishScope(ctx, id, "anything"))
	net.Settle()
	must(alice.Fund(ctx, id))
	net.Advance(72 * time.Hour) // alice never pays, and after 48 hours anyone could refund her
	if task := must(alice.Task(ctx, id)); task.State != azzle.Disputed {
		t.Errorf("the task is %v", task.State)
	}
}

// stuckBot is never idle, and ends with err, or else with its context.
type stuckBot struct{ err error }

func (b stuckBot) Run(ctx context.Context) error {
	if b.err != nil {
		return b.err
	}
	<-ctx.Done()
	return ctx.Err()
}

func (stuckBot) Idle(ctx context.Context) (time.Time, error) {
	<-ctx.Done()
	return time.Time{}, ctx.Err()
}

type failures struct {
	testing.TB
	last atomic.Value
}

func (f *failures) Errorf(format string, args ...any) { f.last.Store(fmt.Sprintf(format, args...)) }

func TestRunReportsFailureButNotAStop(t *testing.T) {
	t.Parallel()
	net, reported := devnettest.Start(t), &failures{TB: t}
	stop := net.Run(reported, stuckBot{})
	stop()
	if failure := reported.last.Load(); failure != nil {
		t.Errorf("stopping a bot reported %q", failure)
	}
	net.Run(reported, stuckBot{errors.New("boom")})
	net.Settle() // returns once the bot has ended
	if failure := reported.last.Load(); failure != "devnettest: devnettest_test.stuckBot stopped: boom" {
		t.Errorf("a failed bot reported %q", failure)
	}
}

// The time includes no stopping: each network lasts until the benchmark ends.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		devnettest.Start(b)
	}
}
