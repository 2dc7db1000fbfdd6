package main

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"log/slog"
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
	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
	"github.com/souk/souk/xmtp"
	"github.com/souk/souk/xmtp/xmtptest"
)

const (
	claimsPerRound = 5
	claimsPerSide  = claimsPerRound * (warmUpRounds + measuredRounds)
)

// claiming has each side poll for a new task and claim it. The node's front does the timing.
// Souk's side is the worker role, and each task has a poster that it has never heard of.
type claiming struct {
	*node
	market  *farMarket
	client  *azzle.Client
	worker  *roles.Worker
	posters []*ecdsa.PrivateKey
	folder  string
	inboxes *xmtptest.Node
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
	if c.market, err = planMarket("worker", "worker2"); err != nil {
		return err
	}
	for range 2 * claimsPerSide {
		key, err := crypto.GenerateKey()
		if err != nil {
			return err
		}
		c.posters = append(c.posters, key)
		c.market.endow(crypto.PubkeyToAddress(key.PublicKey), 1)
	}
	c.market.answered, c.market.arrived = c.stamp("eth_getLogs", &c.polled), c.stamp("eth_sendRawTransaction", &c.sent)
	if err := c.market.start(); err != nil {
		return err
	}
	c.closers = append(c.closers, c.market.Close)
	// Not under the temporary folder, which is often in memory, where a sync costs nothing.
	if c.folder, err = os.MkdirTemp(".", "journal-"); err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { return os.RemoveAll(c.folder) })
	if c.inboxes, err = xmtptest.Listen(&xmtptest.Options{Intercept: delayCall}); err != nil {
		return err
	}
	c.closers = append(c.closers, c.inboxes.Close)
	if err := c.runWorker(ctx); err != nil {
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

func delayCall(_ context.Context, _ xmtptest.Method, call func()) error {
	time.Sleep(roundTrip / 2)
	call()
	time.Sleep(roundTrip / 2)
	return nil
}

// join gives a wallet a store and an inbox.
func (c *claiming) join(ctx context.Context, key *ecdsa.PrivateKey) (*store.Store, *xmtp.Client, error) {
	signer, keyErr := wallet.NewEVMKey(key)
	sealing, err := xmtp.OpenSealingKey(filepath.Join(c.folder, "xmtp.key"))
	if err := errors.Join(keyErr, err); err != nil {
		return nil, nil, err
	}
	db, err := sqlite.Open(ctx, filepath.Join(c.folder, signer.Address().Hex()+".db"))
	if err != nil {
		return nil, nil, err
	}
	client, err := xmtp.Open(ctx, xmtp.Config{Store: db, Signer: signer, SealingKey: sealing, Endpoint: c.inboxes.URL(), Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, client, nil
}

// runWorker starts a worker that polls only when it is told to.
func (c *claiming) runWorker(ctx context.Context) error {
	db, inbox, err := c.join(ctx, contracts.Named("worker").Key)
	if err != nil {
		return err
	}
	messages := dm.New(db, func(context.Context) (*xmtp.Client, error) { return inbox, nil }, nil)
	c.closers = append(c.closers, db.Close, inbox.Close, func() error { messages.Close(); return nil })
	if err := c.openClient(ctx, db); err != nil {
		return err
	}
	c.worker, err = roles.NewWorker(c.client, messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work:   func(context.Context, *azzle.Task) ([]byte, error) { return nil, errors.New("no task is funded") },
	}, &roles.Options{MaxOpen: claimsPerSide, PollInterval: time.Hour})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	ended := make(chan error, 1)
	go func() { ended <- c.worker.Run(ctx) }()
	c.closers = append(c.closers, func() error {
		stop()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			return err
		}
		return nil
	})
	return c.poll(ctx)
}

// poll returns once the worker has done all that the chain calls for.
func (c *claiming) poll(ctx context.Context) error {
	_, err := c.worker.Idle(ctx)
	return err
}

func (c *claiming) openClient(ctx context.Context, db *store.Store) error {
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
		c.client, err = azzle.New(chain, c.market.manifest, &azzle.Options{Sender: sender})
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
	m, poster, from := c.market, c.posters[c.tasks], c.market.chain.Height()+1
	if side == souk {
		db, inbox, err := c.join(ctx, poster)
		if err != nil {
			return 0, err
		}
		if err := errors.Join(inbox.Close(), db.Close(), c.poll(ctx)); err != nil {
			return 0, err
		}
	}
	c.tasks++
	scope := scopes.PackPublish(new(big.Int).SetUint64(c.tasks), "Summarise the page at "+randomHash().Hex())
	err := errors.Join(m.chain.Transact(poster, m.manifest.TaskRegistry, nil, m.postCall(reward)), m.chain.Transact(poster, m.manifest.TaskScopeRegistry, nil, scope))
	if err != nil {
		return 0, err
	}
	claimer := "worker"
	if side == souk {
		err = c.poll(ctx)
	} else {
		claimer, err = "worker2", c.ask(map[string]any{"peer": side, "inputs": []uint64{from}}, new(batch[string]))
	}
	if err != nil {
		return 0, err
	}
	task, err := c.client.Task(ctx, c.client.TaskID(c.tasks))
	if err == nil && task.Worker != contracts.Named(claimer).Address {
		err = fmt.Errorf("wrong result: the worker of %s is %s", task.ID, task.Worker)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sent.Sub(c.polled), err
}
