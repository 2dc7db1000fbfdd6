package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store/sqlite"
)

const claimsPerRound = 5

// claiming has each side poll for a new task and claim it. The node's front does the timing.
type claiming struct {
	*node
	market  *farMarket
	worker  *azzle.Client
	rewards []money.USD
	tasks   uint64
	closers []func() error

	mu           sync.Mutex
	polled, sent time.Time
}

func startClaim(ctx context.Context, id string) (contest, error) {
	c := &claiming{}
	if err := c.start(ctx, id); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *claiming) start(ctx context.Context, id string) (err error) {
	if c.market, err = planMarket("poster", "worker", "worker2"); err != nil {
		return err
	}
	c.market.answered, c.market.arrived = c.stamp("eth_getLogs", &c.polled), c.stamp("eth_sendRawTransaction", &c.sent)
	if err := c.market.start(); err != nil {
		return err
	}
	c.closers = append(c.closers, c.market.Close)
	if err := c.openWorker(ctx); err != nil {
		return err
	}
	c.node, err = startNode(ctx, id, map[string]any{
		"url": c.market.chain.URL(), "registry": c.market.manifest.TaskRegistry,
		"key": hexutil.Bytes(crypto.FromECDSA(contracts.Named("worker2").Key)),
	})
	if err == nil {
		c.closers = append(c.closers, c.node.Close)
	}
	return err
}

func (c *claiming) openWorker(ctx context.Context) error {
	// Not under the temporary folder, which is often in memory, where a sync costs nothing.
	folder, err := os.MkdirTemp(".", "journal-")
	if err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { return os.RemoveAll(folder) })
	db, err := sqlite.Open(ctx, filepath.Join(folder, "agent.db"))
	if err != nil {
		return err
	}
	c.closers = append(c.closers, db.Close)
	gate, gateErr := pay.New(db, pay.Policy{
		Spend: pay.Caps[money.USD]{Total: 1000 * money.Dollar},
		Gas:   pay.Caps[money.Amount]{Total: money.Ether(money.Devnet).MustParse("10")},
	}, nil)
	key, keyErr := wallet.NewEVMKey(contracts.Named("worker").Key)
	chain, err := evm.Dial(ctx, evmchain.ChainID, []string{c.market.chain.URL()}, nil)
	if err := errors.Join(gateErr, keyErr, err); err != nil {
		return err
	}
	sender, err := evm.NewSender(chain, key, gate, nil)
	if err == nil {
		c.worker, err = azzle.New(chain, c.market.manifest, &azzle.Options{Sender: sender})
	}
	return err
}

// stamp returns a hook that notes the time of each request for a method.
func (c *claiming) stamp(method string, at *time.Time) func([]byte) {
	return func(request []byte) {
		if bytes.Contains(request, []byte(method)) {
			c.mu.Lock()
			defer c.mu.Unlock()
			*at = time.Now()
		}
	}
}

func (c *claiming) Close() error { return closeAll(c.closers) }

func (c *claiming) deal() error {
	c.rewards = make([]money.USD, claimsPerRound)
	for i := range c.rewards {
		c.rewards[i] = 5*money.Dollar + rand.N(20*money.Dollar)
	}
	return nil
}

func (c *claiming) play(ctx context.Context, side string) (_ float64, err error) {
	times := make([]time.Duration, len(c.rewards))
	for i, reward := range c.rewards {
		if times[i], err = c.race(ctx, side, reward); err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return inMilliseconds(times[len(times)/2]), nil
}

// race posts a task, and returns how long a side took from seeing it to claiming it.
func (c *claiming) race(ctx context.Context, side string, reward money.USD) (time.Duration, error) {
	m, poster, from := c.market, contracts.Named("poster").Key, c.market.chain.Height()+1
	c.tasks++
	scope := scopes.PackPublish(new(big.Int).SetUint64(c.tasks), "Summarise the page at "+randomHash().Hex())
	err := errors.Join(m.chain.Transact(poster, m.manifest.TaskRegistry, nil, m.postCall(reward)), m.chain.Transact(poster, m.manifest.TaskScopeRegistry, nil, scope))
	if err != nil {
		return 0, err
	}
	claimer := "worker"
	if side == souk {
		err = c.claimOurs(ctx, from, m.chain.Height())
	} else {
		claimer, err = "worker2", c.ask(map[string]any{"peer": side, "inputs": []uint64{from}}, new(batch[string]))
	}
	if err != nil {
		return 0, err
	}
	task, err := c.worker.Task(ctx, c.worker.TaskID(c.tasks))
	if err == nil && task.Worker != contracts.Named(claimer).Address {
		err = fmt.Errorf("wrong result: the worker of %s is %s", task.ID, task.Worker)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sent.Sub(c.polled), err
}

func (c *claiming) claimOurs(ctx context.Context, from, to uint64) error {
	changed, err := c.worker.Changed(ctx, from, to)
	if err != nil {
		return err
	}
	for _, id := range changed {
		task, err := c.worker.Appraise(ctx, id)
		if err == nil && task.State == azzle.Posted && task.Scope != "" && task.Unfundable == nil && task.Margin() > 0 {
			_, err = task.Claim(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
