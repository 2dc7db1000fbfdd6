package souk_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func observe(t *testing.T, cfg souk.Config) *souk.Observer {
	t.Helper()
	o := must(souk.Observe(t.Context(), cfg, nil))
	t.Cleanup(func() { _ = o.Close() })
	return o
}

func TestObserverFollowsAWorker(t *testing.T) {
	t.Parallel()
	ctx, net := t.Context(), devnettest.Start(t)
	agent := net.Agent(t, "alice")
	worker := must(roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work:   func(context.Context, *azzle.Task) ([]byte, error) { return []byte("done"), nil },
	}, nil))
	net.Run(t, worker)
	o := observe(t, agent.Config)
	net.Poster(t, "honest", devnettest.Honest).Post(devnettest.Job{Scope: "paid", Reward: 7 * money.Dollar})
	net.Settle()
	unpaid := net.Poster(t, "deadbeat", devnettest.NeverPays).Post(devnettest.Job{Scope: "unpaid"})
	net.Settle()

	tasks, stakes := must(o.Tasks(ctx)), must(worker.Stakes(ctx))
	if len(tasks) != 1 || tasks[0].ID != unpaid || tasks[0].Role != "worker" || !tasks[0].Deadline.Equal(stakes[0].Deadline) || !tasks[0].AtRisk.Equal(stakes[0].AtRisk) {
		t.Errorf("the open tasks are %+v, and the worker's own stakes %+v", tasks, stakes)
	}
	for range 2 {
		if income := must(o.AzzleIncome(ctx)); income != 7*money.Dollar {
			t.Errorf("the income is %v, want $7", income)
		}
	}
	fees := must(agent.Gate.Totals(ctx)).Spend.Total
	resp, err := agent.HTTP.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, net.Info().URLs.Shop+"/item", nil)))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(resp.Body.Close(), enter(t, agent)); err != nil {
		t.Fatal(err)
	}
	if got, want := must(o.Costs(ctx)), (souk.Costs{Azzle: fees, RelayZero: 5 * money.Cent, Other: money.Cent}); got != want || fees == 0 {
		t.Errorf("the costs are %+v, want %+v", got, want)
	}
	deposit := must(agent.Azzle.Account(ctx, agent.Azzle.Address())).Deposit
	balances := must(o.EVMBalances(ctx))
	if !slices.ContainsFunc(balances, func(b souk.Balance) bool { return b.Place == "AZZLE micro deposit" && b.Amount.Equal(deposit) }) {
		t.Errorf("the balances are %v, want a deposit of %v", balances, deposit)
	}
}

func TestObserverCountsARefundAsIncome(t *testing.T) {
	t.Parallel()
	ctx, net := t.Context(), devnettest.Start(t)
	net.Worker(t, "idler", devnettest.NeverDelivers, func(*azzle.Task) []byte { return nil })
	poster := net.Poster(t, "alice", devnettest.Honest)
	poster.Post(devnettest.Job{Scope: "late", Reward: 6 * money.Dollar, Duration: 2 * time.Hour})
	net.Settle()
	o := observe(t, net.Config("alice"))
	before := must(o.AzzleIncome(ctx))
	net.Advance(72 * time.Hour)
	if after := must(o.AzzleIncome(ctx)); before != 0 || after != 6*money.Dollar {
		t.Errorf("the income went from %v to %v, want from nothing to $6", before, after)
	}

	p := must(o.Gate.Begin(ctx, "", "terms"))
	defer p.Close()
	cent := pay.Charge{Class: pay.Spend, Amount: poster.Azzle.USDC().Units(money.Cent.Units()), Value: money.Cent}
	if p.Reserve(ctx, &pay.Intent{Rail: "test", Network: money.Devnet, Payee: "shop", Charges: []pay.Charge{cent}}) == nil {
		t.Error("an observer's gate allowed a payment")
	}
}

func TestObserverOnV1(t *testing.T) {
	t.Parallel()
	ctx, net := t.Context(), devnettest.Start(t)
	agent := net.Agent(t, "alice", func(c *souk.Config) { c.Azzle = souk.AzzleConfig{Market: "v1", Manifest: net.ManifestFile("v1")} })
	poster := must(roles.NewPoster(agent.AzzleV1, agent.Messages, roles.PosterFuncs{
		Next: func(context.Context, int) (*roles.Job, error) {
			return &roles.Job{Scope: "open", Reward: agent.AzzleV1.USDC().MustParse("50"), Duration: 48 * time.Hour}, nil
		},
		Check: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{}, nil
		},
	}, &roles.Options{Limit: 1, AdmitAnyone: true}))
	net.Run(t, poster)
	net.Settle()
	o := observe(t, agent.Config)
	if tasks := must(o.Tasks(ctx)); len(tasks) != 1 || tasks[0].Role != "poster" || tasks[0].AtRisk.String() != "50 USDC" {
		t.Errorf("the open tasks are %+v, want the poster's", tasks)
	}
	if balances := must(o.EVMBalances(ctx)); balances[len(balances)-1].Place != "AZZLE v1 deposit" {
		t.Errorf("the balances are %v, want a deposit", balances)
	}
	if _, err := o.AzzleIncome(ctx); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v, want no figure for the income", err)
	}
}

func TestAFleetsObserverMakesNoStoreAndCannotWrite(t *testing.T) {
	ctx, cfg := t.Context(), souk.Config{Network: souk.Devnet, Store: storetest.Server(t).Source}
	early := observe(t, cfg)
	if must(early.Successor(ctx)) != nil {
		t.Fatal("the observer made a store")
	}
	gate := must(souk.OpenGate(ctx, cfg, nil))
	defer gate.Close()
	o := must(early.Successor(ctx))
	defer o.Close()
	must(o.Costs(ctx))
	must(o.Gate.Approvals(ctx))
	must(o.Gate.Totals(ctx))
	if o.Gate.Pause(ctx, "an observer's wish") == nil {
		t.Error("the observer wrote to the store")
	}
}
