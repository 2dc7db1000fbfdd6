package roles_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	erc20 "github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/bus"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

var (
	quickly = &evm.SenderOptions{PollInterval: 20 * time.Millisecond}
	ample   = pay.Policy{
		Spend: pay.Caps[money.USD]{Total: 1000 * money.Dollar}, Deposit: pay.Caps[money.USD]{Total: 1000 * money.Dollar},
		Gas: pay.Caps[money.Amount]{Total: money.Ether(money.Devnet).MustParse("10")},
	}
)

// pausedTask starts a chain on which the roles have a funded task, paused because the worker
// has $3. No call takes a deposit that low, so the chain and the roles' notes begin that way.
func pausedTask(t *testing.T) (chain *evmchain.Chain, poster, worker *v1.Client) {
	t.Parallel()
	at, address := must(contracts.Genesis(nil)), func(name string) common.Address { return contracts.Named(name).Address }
	opts := &contracts.Options{Time: time.Now(), Funds: map[common.Address]contracts.Funds{}}
	for _, party := range []common.Address{address("poster"), address("worker")} {
		opts.Funds[party] = contracts.Funds{USDC: big.NewInt(100e6)}
		opts.Calls = append(opts.Calls,
			contracts.Call{From: party, To: at.USDC, Data: erc20.NewERC20().PackApprove(at.V1.AgentDepositVault, big.NewInt(20e6))},
			contracts.Call{From: party, To: at.V1.AgentDepositVault, Data: bindings.NewAgentDepositVault().PackTopUp(big.NewInt(20e6))})
	}
	registry, reward := bindings.NewTaskRegistry(), big.NewInt(40e6)
	opts.Calls = append(opts.Calls,
		contracts.Call{From: address("poster"), To: at.USDC, Data: erc20.NewERC20().PackApprove(at.V1.EscrowVault, reward)},
		contracts.Call{From: address("poster"), To: at.V1.TaskRegistry, Data: registry.PackCreateTask(
			address("worker"), at.USDC, reward, 0, common.Hash{}, big.NewInt(time.Now().Add(3*day).Unix()), false, nil, common.Big0, common.Big0)},
		contracts.Call{From: address("poster"), To: at.V1.TaskRegistry, Data: registry.PackFundTask(common.Big1, reward)})
	deployed := must(contracts.Genesis(opts))
	slot := crypto.Keccak256Hash(common.LeftPadBytes(address("worker").Bytes(), 32), make([]byte, 32))
	deployed.Alloc[deployed.V1.AgentDepositVault].Storage[slot] = common.BigToHash(big.NewInt(3e6))
	chain = must(evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc, GenesisTime: time.Now().Add(day)}))
	t.Cleanup(func() { chain.Close() })

	open := func(role string) *v1.Client {
		db := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db")))
		t.Cleanup(func() { db.Close() })
		node := must(evm.Dial(t.Context(), evmchain.ChainID, []string{chain.URL()}, nil))
		sender := must(evm.NewSender(node, must(wallet.NewEVMKey(contracts.Named(role).Key)), must(pay.New(db, ample, nil)), quickly))
		type notes struct {
			Job *roles.Job `json:"job"`
		}
		scope := fmt.Sprintf("azzle/%s/%s/%s", role, deployed.V1.TaskRegistry, address(role))
		must(0, store.NewNotes[notes](db, scope).Update(t.Context(), "v1:1", func(n *store.Note[notes]) error {
			n.Body.Job = &roles.Job{}
			return nil
		}))
		return must(v1.New(node, must(v1.ParseManifest(deployed.Manifests["v1"])), &v1.Options{Sender: sender}))
	}
	poster, worker = open("poster"), open("worker")
	must(poster.CheckBalances(t.Context(), poster.TaskID(1)))
	return chain, poster, worker
}

// seeThrough runs a poster and a worker until each has seen one task through.
func seeThrough(t *testing.T, poster, worker *v1.Client) error {
	messages, opts := bus.New(), &roles.Options{Limit: 1, PollInterval: 20 * time.Millisecond}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	done := make(chan error)
	go func() {
		done <- must(roles.NewWorker(worker, messages.Endpoint(worker.Address()), workerFuncs(whisper), opts)).Run(ctx)
	}()
	return errors.Join(must(roles.NewPoster(poster, messages.Endpoint(poster.Address()), roles.PosterFuncs{
		Next: func(context.Context, int) (*roles.Job, error) { return nil, roles.ErrNoMoreJobs },
		Check: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: true}, nil
		},
	}, opts)).Run(ctx), <-done)
}

func TestV1PausedTask(t *testing.T) {
	for name, c := range map[string]struct {
		away time.Duration
		want string
	}{"is rescued": {0, "completed 40 USDC 115 USDC"}, "is deleted": {30 * time.Minute, "deleted 80 USDC 80 USDC"}} {
		t.Run(name, func(t *testing.T) {
			chain, poster, worker := pausedTask(t)
			must(0, chain.MineAt(chain.Now().Add(c.away+time.Second)))
			must(0, seeThrough(t, poster, worker))
			wallet := func(c *v1.Client) money.Amount { return must(c.Account(t.Context(), c.Address())).USDC }
			if got := fmt.Sprint(must(poster.Task(t.Context(), poster.TaskID(1))).State, wallet(poster), wallet(worker)); got != c.want {
				t.Errorf("the task and the two wallets are %q, want %q", got, c.want)
			}
		})
	}
}
