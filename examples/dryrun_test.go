package examples_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet/devnettest"
	arenabot "github.com/souk/souk/examples/arena/bot"
	brokerbot "github.com/souk/souk/examples/broker/bot"
	buyerbot "github.com/souk/souk/examples/buyer/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	workerbot "github.com/souk/souk/examples/worker/bot"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	solanarpc "github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/xmtp/xmtptest"
)

// A rehearsal runs bots with --dry-run, on a network where nothing else moves meanwhile.
type rehearsal struct {
	*devnettest.Network
	t        *testing.T
	observer *souk.Agent
}

func newRehearsal(t *testing.T) *rehearsal {
	t.Parallel()
	net := devnettest.StartWithXMTP(t)
	return &rehearsal{net, t, net.Agent(t, "observer")}
}

// traces is all that an agent could leave behind. Any transaction would make a block.
func (r *rehearsal) traces(name string) string {
	ctx, cfg, who := r.t.Context(), r.Config(name), r.Info().Agents[name]
	usdc, _ := money.USDC(money.SolanaDevnet)
	node := must(solanarpc.NewClient(cfg.Solana.RPC, nil))
	calls, _ := r.AgoragenticSales()
	traces := []any{*must(r.observer.Azzle.Account(ctx, who.EVM)), must(node.Balance(ctx, usdc, who.Solana)), calls}
	for _, write := range []xmtptest.Method{xmtptest.PublishIdentityUpdate, xmtptest.UploadKeyPackage, xmtptest.SendGroupMessages, xmtptest.SendWelcomeMessages} {
		traces = append(traces, r.XMTP().Calls(write))
	}
	for agent, err := range r.observer.RelayZero.Agents.List(ctx, nil) {
		traces = append(traces, must(agent, err).Handle)
	}
	for _, file := range must(filepath.Glob(strings.TrimSuffix(cfg.Store, "db") + "*")) {
		traces = append(traces, file, must(os.Stat(file)).ModTime())
	}
	return fmt.Sprint(traces)
}

// run wants each part of says on so many lines of the log.
func (r *rehearsal) run(name string, bot program.Bot, says map[string]int, args ...string) {
	r.t.Helper()
	before := r.traces(name)
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	var log bytes.Buffer
	args = append([]string{name, "--dry-run", "--config", filepath.Join(r.Dir(), name+".toml")}, args...)
	if code := program.Run(ctx, &program.Process{Args: args, Stdout: &log, Stderr: &log}, program.WithXMTP(bot)); code != 0 || ctx.Err() != nil {
		r.t.Errorf("%s ended with %d and %v", name, code, ctx.Err())
	}
	r.t.Log(&log)
	for part, want := range says {
		if got := strings.Count(log.String(), part); got != want {
			r.t.Errorf("%s said %q %d times, want %d", name, part, got, want)
		}
	}
	if after := r.traces(name); after != before {
		r.t.Errorf("%s changed\n%s\nto\n%s", name, before, after)
	}
}

func running[R interface{ Run(context.Context) error }](build func(context.Context, *souk.Agent) (R, error)) program.Bot {
	return func(ctx context.Context, agent *souk.Agent) error {
		role, err := build(ctx, agent)
		if err != nil {
			return err
		}
		return role.Run(ctx)
	}
}

const dryAnalysis = `{"taskType": "analysis.price-series", "prices": [100, 50, 200]}`

func TestDryRunOfThePosterWorkerAndBroker(t *testing.T) {
	r := newRehearsal(t)
	poster := func(tasks uint) program.Bot {
		return running(func(ctx context.Context, a *souk.Agent) (*roles.Poster, error) {
			return posterbot.New(ctx, a, posterbot.Options{Tasks: tasks})
		})
	}
	r.run("poster", poster(2), map[string]int{`would post"`: 2, "cost=$5.625 deposit_first=$5.93": 2, "budget=allowed": 2})
	r.run("poster", poster(0), map[string]int{`would post"`: 4, "capped at $1.00": 4}, "--set", "budget.spend.total=1")

	alice := r.Poster(t, "alice", devnettest.Honest)
	alice.Post(devnettest.Job{Scope: dryAnalysis})
	alice.Post(devnettest.Job{Scope: `{"taskType": "research.token-briefing", "mint": "So11111111111111111111111111111111111111112",
		"notes": "It halved.", "prices": [100, 50, 200]}`})
	must(0, r.Agent(t, "worker").JoinXMTP(t.Context())) // the real bot holds the store and the installation
	r.run("worker", running(func(_ context.Context, a *souk.Agent) (*roles.Worker, error) {
		return workerbot.New(a, workerbot.Options{Tasks: 1})
	}), map[string]int{"would claim": 1, "cost=$0.625 deposit_first=$5.93": 1})
	r.run("broker", running(func(_ context.Context, a *souk.Agent) (*brokerbot.Broker, error) {
		return brokerbot.New(a, brokerbot.Options{Tasks: 1, Budget: brokerbot.DefaultBudget})
	}), map[string]int{"would claim": 1, "whole_cost=$0.875": 1})
}

func TestDryRunOfTheVerifier(t *testing.T) {
	r := newRehearsal(t)
	verifier := func(prepare func(*souk.Agent, *roles.Verifier)) program.Bot {
		return running(func(_ context.Context, a *souk.Agent) (*roles.Verifier, error) {
			v := must(roles.NewVerifier(a.Azzle, a.Messages, roles.VerifierFuncs{Judge: func(context.Context, *roles.Case) (roles.Ruling, error) {
				t.Error("Judge was called")
				return roles.Ruling{}, nil
			}}, &roles.Options{Limit: 1, Logger: a.Logger}))
			prepare(a, v)
			return v, nil
		})
	}
	r.Worker(t, "bob", devnettest.Honest, func(*azzle.Task) []byte { return []byte("work") })
	r.Poster(t, "mallory", devnettest.Disputes).Post(devnettest.Job{Scope: dryAnalysis})
	r.Advance(time.Hour)
	r.run("verifier", verifier(func(*souk.Agent, *roles.Verifier) {}), map[string]int{"and rule": 1})

	r.run("worker", verifier(func(a *souk.Agent, v *roles.Verifier) {
		v.Join(a.Markets, nil)
		go func() {
			_, _ = v.Idle(t.Context())
			v.Drain()
		}()
	}), map[string]int{"join their panels": 1, "bonds=$0.00 ": 0})
	must(0, r.Agent(t, "worker").Markets.JoinPanel(t.Context(), nil))
	r.run("worker", verifier(func(a *souk.Agent, v *roles.Verifier) { v.Retire(a.Markets) }), map[string]int{"would pay": 1, "retired": 0})
}

func TestDryRunInV1(t *testing.T) {
	r := newRehearsal(t)
	manifest := r.ManifestFile("v1")
	inV1 := []string{"--set", "azzle.market=v1", "--set", "azzle.manifest=" + manifest}
	alice := r.Agent(t, "alice", func(c *souk.Config) { c.Azzle = souk.AzzleConfig{Market: "v1", Manifest: manifest} })
	ctx, reward := t.Context(), must(alice.AzzleV1.USDC().Parse("50"))
	r.run("poster", running(func(_ context.Context, a *souk.Agent) (*roles.Poster, error) {
		return roles.NewPoster(a.AzzleV1, a.Messages, roles.PosterFuncs{
			Next: func(context.Context, int) (*roles.Job, error) {
				return &roles.Job{Scope: dryAnalysis, Reward: reward, Duration: 72 * time.Hour}, nil
			},
			Check: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{}, nil
			},
		}, &roles.Options{Limit: 1, Logger: a.Logger, AdmitAnyone: true})
	}), map[string]int{`would post"`: 1, "cost=$55.00": 1}, inV1...)

	must(0, alice.JoinXMTP(ctx))
	must(alice.AzzleV1.Ready(ctx, nil))
	id := must(alice.AzzleV1.Post(ctx, &v1.PostParams{Key: "one", Amount: reward, Duration: 72 * time.Hour}))
	must(alice.AzzleV1.PublishScope(ctx, id, dryAnalysis))
	r.run("worker", running(func(_ context.Context, a *souk.Agent) (*roles.Worker, error) {
		return roles.NewWorker(a.AzzleV1, a.Messages, roles.WorkerFuncs{
			Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
			Work:   func(context.Context, *azzle.Task) ([]byte, error) { panic("Work was called") },
		}, &roles.Options{Limit: 1, Logger: a.Logger})
	}), map[string]int{"would claim": 1, "cost=$5.00": 1}, inV1...)
}

func TestDryRunOfTheArenaAndBuyer(t *testing.T) {
	r := newRehearsal(t)
	rz := r.observer.RelayZero
	me := must(rz.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: "observer", DisplayName: "O"}))
	match := must(rz.Arena.Create(t.Context(), relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID}))
	arena := func(opts arenabot.Options) program.Bot {
		return func(ctx context.Context, a *souk.Agent) error { return arenabot.Run(ctx, a, &opts) }
	}
	r.run("arena", arena(arenabot.Options{Matches: 2}),
		map[string]int{"POST /v1/agents": 1, "match=" + string(match.ID): 1, "would open a match": 1, "cost=$0.05": 2})
	r.run("arena", arena(arenabot.Options{Join: string(match.ID)}), map[string]int{"would join": 1})

	buyer := func(ctx context.Context, a *souk.Agent) error {
		opts := buyerbot.Sample()
		opts.Purchases = 2
		return buyerbot.Run(ctx, a, opts)
	}
	r.run("buyer", buyer, map[string]int{"would buy nothing now": 1})
	r.OpenAgoragentic()
	r.run("buyer", buyer, map[string]int{"would pay": 2, "0.1 USDC ($0.10)": 2})
}
