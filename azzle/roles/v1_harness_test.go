package roles_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// marketV1 is [market] in the first generation.
type marketV1 struct {
	*market
	// allowed has each party's arbitrators.
	allowed map[*souk.Agent][]common.Address
	opening map[*souk.Agent]money.Amount
	calls   diary
}

// A diary lists what the author's functions were told.
type diary struct {
	mu    sync.Mutex
	lines []string
}

func (d *diary) add(words ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lines = append(d.lines, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (d *diary) want(t *testing.T, lines ...string) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.lines, lines) {
		t.Errorf("the calls were %q, want %q", d.lines, lines)
	}
}

func newMarketV1(t *testing.T, opts *devnet.Options) *marketV1 {
	t.Parallel()
	m := &marketV1{
		market:  &market{Network: devnettest.StartWith(t, opts), t: t},
		allowed: map[*souk.Agent][]common.Address{}, opening: map[*souk.Agent]money.Amount{},
	}
	m.poster, m.worker, m.verifier = m.agent("poster"), m.agent("worker"), m.agent("verifier")
	return m
}

func (m *marketV1) agent(name string) *souk.Agent {
	agent := m.Agent(m.t, name, func(c *souk.Config) { c.Azzle.Market = "v1" })
	m.opening[agent] = m.worth(agent)
	return agent
}

func (m *marketV1) allow(arbitrator *souk.Agent, parties ...*souk.Agent) {
	for _, party := range parties {
		m.allowed[party] = append(m.allowed[party], arbitrator.AzzleV1.Address())
	}
}

func (m *marketV1) usdc(text string) money.Amount { return m.poster.AzzleV1.USDC().MustParse(text) }

func (m *marketV1) options(agent *souk.Agent, limit int) *roles.Options {
	opts := options(agent, limit)
	opts.Arbitrators, opts.AdmitAnyone = m.allowed[agent], true
	return opts
}

// posting lists one job for $40.
func (m *marketV1) posting(edits ...func(*roles.Job)) roles.PosterFuncs {
	return roles.PosterFuncs{
		Next: func(context.Context, int) (*roles.Job, error) {
			job := &roles.Job{Scope: "hello", Reward: m.usdc("40"), Duration: 2 * day}
			for _, edit := range edits {
				edit(job)
			}
			return job, nil
		},
		Check: func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: isShouted(task, work), Reason: "too quiet"}, nil
		},
	}
}

var twoMilestones = []roles.Milestone{{Title: "draft", Share: 1}, {Title: "final", Share: 3}}

// hiring opens at $20, and meets the worker of [marketV1.working] at its least.
func (m *marketV1) hiring(j *roles.Job) {
	j.Hire = &roles.Hire{Worker: m.worker.AzzleV1.Address(), Opening: m.usdc("20"), Schedule: roles.Schedule{Milestones: twoMilestones}}
}

func (m *marketV1) working(work func(context.Context, *azzle.Task) ([]byte, error)) roles.WorkerFuncs {
	funcs := workerFuncs(work)
	funcs.Quote = func(context.Context, *roles.Request) (*roles.Quote, error) {
		return &roles.Quote{Least: m.usdc("40"), Asking: m.usdc("60")}, nil
	}
	funcs.WorkPart = func(ctx context.Context, task *azzle.Task, part roles.Part) ([]byte, error) {
		m.calls.add("work", part.Title, part.UpTo)
		return work(ctx, task)
	}
	return funcs
}

func whisper(context.Context, *azzle.Task) ([]byte, error) { return []byte("psst"), nil }
func notYet(context.Context, *azzle.Task) ([]byte, error)  { return nil, roles.ErrNotYet }

func (m *marketV1) runPoster(funcs roles.PosterFuncs) (_ *roles.Poster, stop func()) {
	poster := must(roles.NewPoster(m.poster.AzzleV1, m.poster.Messages, funcs, m.options(m.poster, 1)))
	return poster, m.Run(m.t, poster)
}

func (m *marketV1) runWorker(agent *souk.Agent, funcs roles.WorkerFuncs) (_ *roles.Worker, stop func()) {
	worker := must(roles.NewWorker(agent.AzzleV1, agent.Messages, funcs, m.options(agent, 0)))
	return worker, m.Run(m.t, worker)
}

func (m *marketV1) newVerifier(agent *souk.Agent, funcs roles.VerifierFuncs) *roles.Verifier {
	if funcs.Judge == nil {
		funcs.Judge = fairJudge
	}
	return must(roles.NewVerifier(agent.AzzleV1, agent.Messages, funcs, m.options(agent, 0)))
}

func (m *marketV1) id() azzle.TaskID { return m.poster.AzzleV1.TaskID(1) }

func (m *marketV1) want(state v1.State) *v1.Task {
	m.t.Helper()
	task := must(m.poster.AzzleV1.Task(m.t.Context(), m.id()))
	if task.State != state {
		m.t.Fatalf("the task is %s, want %s", task.State, state)
	}
	return task
}

// worth is the USDC in an agent's wallet and deposit.
func (m *marketV1) worth(agent *souk.Agent) money.Amount {
	a := must(agent.AzzleV1.Account(m.t.Context(), agent.AzzleV1.Address()))
	return a.USDC.Add(a.Deposit)
}

// wantEnd checks the task's last state, what each party has gained in dollars, and that no budget is still held.
func (m *marketV1) wantEnd(state v1.State, poster, worker string) *v1.Task {
	m.t.Helper()
	task := m.want(state)
	gain := func(agent *souk.Agent) string { return m.worth(agent).Sub(m.opening[agent]).Decimal() }
	if gain(m.poster) != poster || gain(m.worker) != worker {
		m.t.Errorf("the poster gained %s and the worker %s, want %s and %s", gain(m.poster), gain(m.worker), poster, worker)
	}
	m.wantClosed(m.poster, m.worker)
	return task
}

// listByHand posts a task of $40 that no poster looks after.
func (m *marketV1) listByHand(milestones ...money.Amount) {
	ctx, client := m.t.Context(), m.poster.AzzleV1
	must(client.Ready(ctx, nil))
	must(client.Post(ctx, &v1.PostParams{Amount: m.usdc("40"), Duration: 2 * day, Milestones: milestones}))
	must(client.PublishScope(ctx, m.id(), "hello"))
	m.Settle()
}

func (m *marketV1) startByHand() {
	must(m.poster.AzzleV1.Fund(m.t.Context(), m.id()))
	must(m.poster.AzzleV1.Start(m.t.Context(), m.id()))
	m.Settle()
}

// createByHand calls createTask with any digest, as the client would not.
func (m *marketV1) createByHand(digest common.Hash, total *big.Int, t *settlement.Terms) {
	must(m.sender(m.Agent(m.t, "poster")).Send(m.t.Context(), "", "", func(context.Context) (*evm.Call, error) {
		return &evm.Call{To: t.Registry, Data: bindings.NewTaskRegistry().PackCreateTask(
			t.Worker, t.Token, total, 0, digest, new(big.Int).SetUint64(t.Deadline), false, nil, common.Big0, common.Big0)}, nil
	}))
}

func (m *marketV1) endpoint(agent *souk.Agent) *negotiation.Endpoint {
	manifest := agent.AzzleV1.Manifest()
	return must(negotiation.New(agent.Store, agent.AzzleV1.Signer(), agent.Messages, negotiation.Market{
		Name: "v1", ChainID: manifest.ChainID, Registry: manifest.TaskRegistry, Token: manifest.USDC,
	}, nil))
}

// say sends a message without a role.
func (m *marketV1) say(from, to *souk.Agent, payload negotiation.Payload) {
	must(0, m.endpoint(from).Send(m.t.Context(), negotiation.NewThread(to.AzzleV1.Address(), "by hand"), "", payload))
	m.Settle()
}
