package examples_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	arenabot "github.com/souk/souk/examples/arena/bot"
	buyerbot "github.com/souk/souk/examples/buyer/bot"
	posterbot "github.com/souk/souk/examples/poster/bot"
	verifierbot "github.com/souk/souk/examples/verifier/bot"
	"github.com/souk/souk/settlement/wallet"
)

// wantAlerts closes an agent, which delivers its alerts. There must be one for each text, and no other.
func wantAlerts(t *testing.T, agent *souk.Agent, texts ...string) {
	t.Helper()
	must(0, agent.Close())
	gate := must(souk.OpenGate(t.Context(), agent.Config, nil))
	defer gate.Close()
	alerts := must(souk.Alerts(t.Context(), gate.Store(), time.Time{}))
	for _, text := range texts {
		if len(alerts) != len(texts) || !slices.ContainsFunc(alerts, func(a souk.Alert) bool { return strings.Contains(a.Message, text) }) {
			t.Fatalf("got %v, want %q", alerts, texts)
		}
	}
}

func TestAnExhaustedBudgetNeedsTheOwner(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	net.OpenAgoragentic()
	agent := net.Agent(t, "miser", func(c *souk.Config) { c.Budget.Spend.Total = "0.01" })
	for _, err := range []error{
		must(posterbot.New(ctx, agent, posterbot.Options{})).Run(ctx), arenabot.Run(ctx, agent, nil), buyerbot.Run(ctx, agent, buyerbot.Sample()),
	} {
		if err == nil {
			t.Error("a bot went on")
		}
	}
	wantAlerts(t, agent, "taking no more tasks", "arena: no more entries", "Agoragentic waits until the budget")
}

func TestAnEmptyWalletAndNoSeatNeedTheOwner(t *testing.T) {
	t.Parallel()
	net, keyFile := devnettest.Start(t), t.TempDir()+"/key"
	must(0, wallet.GenerateEVMKey().Save(keyFile))
	agent := net.Agent(t, "pauper", func(c *souk.Config) { c.EVM.KeyFile = keyFile })
	stopPoster := net.Run(t, must(posterbot.New(t.Context(), agent, posterbot.Options{})))
	stopVerifier := net.Run(t, must(verifierbot.New(agent, verifierbot.Options{})))
	net.Settle()
	stopPoster()
	stopVerifier()
	if _, err := agent.Azzle.Deposit(t.Context(), &azzle.AmountParams{Key: "ether", Amount: must(agent.Azzle.ETH().Parse("0.001"))}); err == nil {
		t.Error("an empty wallet made a deposit")
	}
	wantAlerts(t, agent, "until the wallet is sent funds", "not on the market's panel", "short of ether")
}

type brittleSigner struct {
	wallet.EVMSigner
	broken *atomic.Bool
}

func (s brittleSigner) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	if s.broken.Load() {
		return nil, errors.New("the signer is down")
	}
	return s.EVMSigner.SignTx(ctx, tx, chainID)
}

func TestAFailingWorkerNeedsTheOwner(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	var broken atomic.Bool
	cfg, alice := net.Config("worker"), net.Poster(t, "alice", devnettest.NeverPays)
	signer := brittleSigner{must(cfg.EVM.Signer()), &broken}
	agent := must(souk.Open(t.Context(), cfg, &souk.Options{EVMSigner: signer, Messages: net.Bus().Endpoint(signer.Address())}))
	defer agent.Close()
	doomed := alice.Post(devnettest.Job{Scope: "impossible"})
	unpaid := alice.Post(devnettest.Job{Scope: "easy"})
	stop := net.Run(t, must(roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work: func(_ context.Context, task *azzle.Task) ([]byte, error) {
			if task.ID == doomed {
				return nil, errors.New("no way")
			}
			return []byte("done"), nil
		},
	}, &roles.Options{MaxAttempts: 1, Logger: agent.Logger})))
	net.Settle()
	// While the signer is down, the dispute over the unpaid work keeps failing.
	net.Advance(alice.Task(unpaid).ExpiresAfter().Sub(net.Now()) - 3*time.Hour)
	broken.Store(true)
	net.Advance(150 * time.Minute)
	stop()
	wantAlerts(t, agent, "out of tries", "close to its deadline")
}
