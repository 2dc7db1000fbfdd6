package roles_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/big"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
)

func (m *market) rpc(method string, args ...any) (result any) {
	m.t.Helper()
	node := must(rpc.Dial(m.Info().URLs.EVM))
	defer node.Close()
	if err := node.CallContext(m.t.Context(), &result, method, args...); err != nil {
		m.t.Fatal(err)
	}
	return result
}

// fork returns a function that replaces every later block with more empty ones.
func (m *market) fork() (reorg func()) {
	snapshot := m.rpc("evm_snapshot")
	return func() {
		m.rpc("evm_revert", snapshot)
		m.rpc("anvil_mine", "0x10")
	}
}

func (m *market) sender(agent *souk.Agent) *evm.Sender {
	chain := must(evm.Dial(m.t.Context(), agent.Azzle.Manifest().ChainID, agent.Config.EVM.RPC, nil))
	return must(evm.NewSender(chain, must(wallet.LoadEVMKey(agent.Config.EVM.KeyFile)), agent.Gate, nil))
}

// setAZLPerDollar moves the oracle, with ether at $3,000.
func (m *market) setAZLPerDollar(azl int64) {
	var manifest struct{ OracleControl common.Address }
	must(0, json.Unmarshal(m.Info().Markets["micro"], &manifest))
	data := crypto.Keccak256([]byte("setPrices(uint256,uint256)"))[:4]
	for _, perEther := range []int64{3000 * azl, 3000} {
		data = append(data, common.BigToHash(new(big.Int).Mul(big.NewInt(perEther), big.NewInt(1e18))).Bytes()...)
	}
	must(m.sender(m.Agent(m.t, "anyone")).Send(m.t.Context(), "", "", func(context.Context) (*evm.Call, error) {
		return &evm.Call{To: manifest.OracleControl, Data: data}, nil
	}))
}

func warningsTo(log *strings.Builder) *slog.Logger {
	return slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func TestAnEndingCountsOnlyOnceConfirmed(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(workerFuncs(shout))
	id := m.postByHand()
	must(m.poster.Azzle.Fund(t.Context(), id))
	m.Settle()
	stop()

	var ended atomic.Int32
	var warnings strings.Builder
	careful := m.Agent(t, "worker", func(c *souk.Config) { c.EVM.Confirmations = 3 })
	stop = m.Run(t, must(roles.NewWorker(careful.Azzle, careful.Messages, workerFuncs(shout), &roles.Options{
		PollInterval: time.Hour, Logger: warningsTo(&warnings), OnEnd: func(*azzle.Task) { ended.Add(1) },
	})))
	reorg := m.fork()
	must(m.poster.Azzle.Complete(t.Context(), id))
	m.Settle()
	reorg()
	m.Advance(time.Minute)
	if m.want(1, azzle.Active, 0); ended.Load() != 0 {
		t.Fatal("the worker let go of a task whose payment a reorg undid")
	}

	if err := m.poster.Azzle.Restore(t.Context()); err != nil {
		t.Fatal(err)
	}
	m.Advance(5 * time.Second)
	stop()
	if m.want(1, azzle.Completed, 0); ended.Load() != 1 || warnings.Len() > 0 {
		t.Errorf("the task ended %d times, with the warnings %q", ended.Load(), &warnings)
	}
}

func TestAStepThatADeepReorgUndidIsSentAgain(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(workerFuncs(shout))
	id := m.postByHand()
	stop()
	must(m.poster.Azzle.Fund(t.Context(), id))
	reorg := m.fork()
	m.runWorker(workerFuncs(shout))
	m.Settle()
	reorg()
	if !m.task(1).DeliveredAt.IsZero() {
		t.Fatal("the reorg left the delivery")
	}
	m.Advance(5 * time.Hour)
	if m.task(1).DeliveredAt.IsZero() {
		t.Error("the delivery was not marked again")
	}
}

func TestAClaimIsReadyForTheTasksOwnFees(t *testing.T) {
	m := newMarket(t)
	m.postByHand()
	m.setAZLPerDollar(1_000_000) // a third of what it was
	m.runWorker(workerFuncs(shout))
	m.Settle()
	m.want(1, azzle.Claimed, 0)
}

func TestATaskThatCannotBeClaimedHoldsNoSeat(t *testing.T) {
	m := newMarket(t)
	must(m.worker.Azzle.Ready(t.Context(), nil))
	m.worker = m.Agent(t, "worker", func(c *souk.Config) { c.Budget.ApproveAbove = "0.01" })
	opts := options(m.worker, 0)
	opts.MaxOpen = 1
	m.Run(t, must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, workerFuncs(shout), opts)))
	m.postByHand()
	second := m.postByHand()
	for _, request := range must(m.worker.Gate.Approvals(t.Context())) {
		if strings.Contains(request.Purpose, second.String()) {
			must(0, m.worker.Gate.Approve(t.Context(), request.ID))
		}
	}
	m.Advance(time.Minute)
	m.want(1, azzle.Posted, 0)
	m.want(2, azzle.Claimed, 0)
}

func TestALoweredLimitHoldsBackAJobThatWasNeverSent(t *testing.T) {
	m := newMarket(t)
	stop := m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	stop()
	must(m.poster.Azzle.Ready(t.Context(), nil))
	must(0, m.poster.Gate.Pause(t.Context(), "audit"))
	stop = m.runPoster(m.posterFuncs(), 2)
	m.Settle()
	stop()
	must(0, m.poster.Gate.Unpause(t.Context()))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	if _, err := m.poster.Azzle.Task(t.Context(), m.poster.Azzle.TaskID(2)); !errors.Is(err, azzle.ErrNoTask) {
		t.Errorf("a task past the limit: %v", err)
	}
}

func TestRunReturnsARefusedPayee(t *testing.T) {
	m := newMarket(t)
	registry := m.poster.Azzle.Manifest().TaskRegistry.Hex()
	m.postByHand()
	wary := m.Agent(t, "wary", func(c *souk.Config) { c.Budget.DenyPayees = []string{registry} })
	if err := must(roles.NewPoster(wary.Azzle, wary.Messages, m.posterFuncs(), nil)).Run(t.Context()); !errors.Is(err, pay.ErrPayee) {
		t.Errorf("the poster: %v", err)
	}
	if err := must(roles.NewWorker(wary.Azzle, wary.Messages, workerFuncs(shout), nil)).Run(t.Context()); !errors.Is(err, pay.ErrPayee) {
		t.Errorf("the worker: %v", err)
	}
}

func TestRunRefusesAManifestThatTheChainContradicts(t *testing.T) {
	m := newMarket(t)
	manifest := m.worker.Azzle.Manifest()
	manifest.EscrowVault = common.Address{1}
	sender := m.sender(m.worker)
	client := must(azzle.New(sender.Client(), manifest, &azzle.Options{Sender: sender}))
	if err := must(roles.NewWorker(client, m.worker.Messages, workerFuncs(shout), nil)).Run(t.Context()); !errors.Is(err, azzle.ErrManifest) {
		t.Errorf("Run = %v", err)
	}
}

func TestAMessageThatFailsHoldsUpNoOther(t *testing.T) {
	m := newMarket(t)
	stop := m.runPoster(m.posterFuncs(), 2)
	m.Settle()
	stop()
	// The poster cannot read its note of the first task.
	client := m.poster.Azzle
	scope := "azzle/poster/" + client.Manifest().TaskRegistry.Hex() + "/" + client.Address().Hex()
	must(0, m.poster.Store.Update(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`UPDATE notes SET body = '[]' WHERE scope = $1 AND item = $2`, scope, client.TaskID(1).String())
	}))
	must(0, m.endpoint(m.worker).Send(t.Context(), negotiation.NewThread(client.Address(), "any"), "",
		&negotiation.PaymentRequest{TaskID: "v2:micro:1", Release: negotiation.ReleaseFull}))
	m.runPoster(m.posterFuncs(), 2)
	m.runWorker(workerFuncs(shout))
	m.Settle()
	m.want(1, azzle.Claimed, 0)
	m.want(2, azzle.Completed, 0)
}

func TestASendHasATimeLimit(t *testing.T) {
	m := newMarket(t)
	direct := m.worker.Messages
	m.worker.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if _, limited := ctx.Deadline(); !limited {
			return errors.New("a silent transport would keep the worker from disputing")
		}
		return direct.Send(ctx, to, body)
	}}
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	m.want(1, azzle.Completed, 0)
}

func TestAVerifierSaysThatItIsNotOnThePanel(t *testing.T) {
	m := newMarket(t)
	for agent, want := range map[*souk.Agent]bool{m.verifier: false, m.worker: true} {
		var warnings strings.Builder
		stop := m.Run(t, must(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{Judge: fairJudge}, &roles.Options{Logger: warningsTo(&warnings)})))
		m.Settle()
		stop()
		if strings.Contains(warnings.String(), "not on the market's panel") != want {
			t.Errorf("%s warned %q", agent.Config.RelayZero.Handle, &warnings)
		}
	}
}

func TestAWorkerSeesAPostThatAReorgMovedBack(t *testing.T) {
	m := newMarket(t)
	ctx, client, job := t.Context(), m.poster.Azzle, m.job()
	must(client.Ready(ctx, &azzle.ReadyParams{Tasks: 1}))
	m.worker = m.Agent(t, "worker", func(c *souk.Config) { c.EVM.Confirmations = 4 })
	var offered atomic.Bool
	m.runWorker(roles.WorkerFuncs{Work: shout, Accept: func(context.Context, *azzle.Task) (bool, error) {
		offered.Store(true)
		return false, nil
	}})
	m.Mine(1)
	m.Settle()

	must(client.PublishScope(ctx, must(client.Post(ctx, &azzle.PostParams{Amount: job.Reward, Duration: job.Duration})), job.Scope))
	m.Reorg(3) // both transactions go into a block whose number the worker has read
	if m.Settle(); !offered.Load() {
		t.Error("the worker never saw the task")
	}
}
