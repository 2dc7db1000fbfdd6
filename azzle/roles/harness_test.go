package roles_test

import (
	"context"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

const day = 24 * time.Hour

// TestMain trades memory for time: each test starts a chain, and soon drops it whole.
func TestMain(m *testing.M) {
	debug.SetGCPercent(300)
	m.Run()
}

// market is a devnet on which the job is to shout the scope.
type market struct {
	*devnettest.Network
	t                        *testing.T
	poster, worker, verifier *souk.Agent
}

func newMarket(t *testing.T) *market {
	t.Parallel()
	net := devnettest.Start(t)
	return &market{net, t, net.Agent(t, "poster"), net.Agent(t, "worker"), net.Agent(t, "verifier")}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func shout(_ context.Context, task *azzle.Task) ([]byte, error) {
	return []byte(strings.ToUpper(task.Scope)), nil
}

func isShouted(task *azzle.Task, work *roles.Delivery) bool {
	return work != nil && string(work.Output) == strings.ToUpper(task.Scope)
}

func (m *market) job() *roles.Job {
	return &roles.Job{Scope: "hello", Reward: m.azl(5 * money.Dollar), Duration: 2 * day}
}

func (m *market) posterFuncs() roles.PosterFuncs {
	job := m.job()
	return roles.PosterFuncs{
		Next: func(context.Context, int) (*roles.Job, error) { return job, nil },
		Check: func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: isShouted(task, work), Reason: "too quiet"}, nil
		},
	}
}

func workerFuncs(work func(context.Context, *azzle.Task) ([]byte, error)) roles.WorkerFuncs {
	return roles.WorkerFuncs{Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil }, Work: work}
}

func fairJudge(_ context.Context, c *roles.Case) (roles.Ruling, error) {
	if c.Worker != nil && isShouted(c.Task, c.Worker.Work) {
		return roles.Ruling{Outcome: azzle.WorkerWins}, nil
	}
	return roles.Ruling{Outcome: azzle.PosterWins}, nil
}

// options polls so seldom that only the devnet's clock drives the bots.
func options(agent *souk.Agent, limit int) *roles.Options {
	return &roles.Options{Limit: limit, PollInterval: time.Hour, Logger: agent.Logger}
}

func (m *market) runPoster(funcs roles.PosterFuncs, limit int) (stop func()) {
	return m.Run(m.t, must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, funcs, options(m.poster, limit))))
}

func (m *market) runWorker(funcs roles.WorkerFuncs) (stop func()) {
	return m.Run(m.t, must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, funcs, options(m.worker, 0))))
}

func (m *market) runVerifier(judge func(context.Context, *roles.Case) (roles.Ruling, error)) (stop func()) {
	return m.Run(m.t, must(roles.NewVerifier(m.verifier.Azzle, m.verifier.Messages, roles.VerifierFuncs{Judge: judge}, options(m.verifier, 0))))
}

// postByHand posts a task that no poster looks after.
func (m *market) postByHand() azzle.TaskID {
	ctx, client, job := m.t.Context(), m.poster.Azzle, m.job()
	must(client.Ready(ctx, &azzle.ReadyParams{Tasks: 1}))
	id := must(client.Post(ctx, &azzle.PostParams{Amount: job.Reward, Duration: job.Duration}))
	must(client.PublishScope(ctx, id, job.Scope))
	m.Settle()
	return id
}

func (m *market) task(number uint64) *azzle.Task {
	return must(m.poster.Azzle.Task(m.t.Context(), m.poster.Azzle.TaskID(number)))
}

func (m *market) account(agent *souk.Agent) *azzle.Account {
	return must(agent.Azzle.Account(m.t.Context(), agent.Azzle.Address()))
}

func (m *market) want(number uint64, state azzle.State, outcome azzle.Outcome) *azzle.Task {
	m.t.Helper()
	task := m.task(number)
	if task.State != state || task.Outcome != outcome {
		m.t.Fatalf("task %d is %s (%s), want %s (%s)", number, task.State, task.Outcome, state, outcome)
	}
	return task
}

// wantClosed checks that the agents' budgets hold nothing back any more.
func (m *market) wantClosed(agents ...*souk.Agent) {
	m.t.Helper()
	for _, agent := range agents {
		if open := must(agent.Gate.Commitments(m.t.Context())); len(open) > 0 {
			m.t.Errorf("%s is still committed to %v", agent.Config.RelayZero.Handle, open)
		}
	}
}

func (m *market) azl(value money.USD) money.Amount {
	return must(m.poster.Azzle.AZLFor(m.t.Context(), value))
}

// posting is posterFuncs with another job.
func (m *market) posting(edit func(*roles.Job)) roles.PosterFuncs {
	funcs, job := m.posterFuncs(), m.job()
	edit(job)
	funcs.Next = func(context.Context, int) (*roles.Job, error) { return job, nil }
	return funcs
}

type watched struct {
	devnettest.Bot
	done chan error
}

func (w watched) Run(ctx context.Context) error {
	w.done <- w.Bot.Run(ctx)
	return nil
}

// runToEnd returns where Run's result will be.
func (m *market) runToEnd(bot devnettest.Bot) <-chan error {
	w := watched{bot, make(chan error, 1)}
	m.Run(m.t, w)
	return w.done
}

// endpoint lets an agent speak without a role.
func (m *market) endpoint(agent *souk.Agent) *negotiation.Endpoint {
	manifest := agent.Azzle.Manifest()
	return must(negotiation.New(agent.Store, agent.Azzle.Signer(), agent.Messages, negotiation.Market{
		Name: string(manifest.Market), ChainID: manifest.ChainID, Registry: manifest.TaskRegistry, Token: manifest.AZL,
	}, nil))
}
