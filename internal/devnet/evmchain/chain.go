package evmchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/internal/httpx"
)

// ChainID is the devnet's chain id. No live network has it.
const ChainID = 31337

// Options configure a chain. Nil means defaults.
type Options struct {
	// Alloc is the genesis state.
	Alloc types.GenesisAlloc
	// ChainID lets a test stand in for another network. The default is [ChainID].
	ChainID int64
	// GenesisTime is the time of block 0. The default is now.
	GenesisTime time.Time
	// BlockTime, if set, makes transactions wait for a block that is mined on this wall-clock
	// period, or by Mine. Otherwise each transaction is mined at once, in a block of its own.
	BlockTime time.Duration
	// EmptyBlocks, if set, mines a block on this wall-clock period as well, so that
	// confirmations keep coming. BlockTime takes its place when both are set.
	EmptyBlocks time.Duration
	// Plain turns off what imitates Base: the log and batch limits, and the deposit transaction.
	Plain bool
	// Front, if set, wraps the handler that is served at [Chain.URL].
	Front func(http.Handler) http.Handler
}

// Chain is a running chain. It is safe for concurrent use.
type Chain struct {
	geth    *geth
	handler http.Handler
	rpc     *rpc.Server
	server  *httpx.Server
	instant bool
	stop    context.CancelFunc
	running sync.WaitGroup

	changedAt atomic.Uint64

	mu        sync.Mutex // held while the head or the pool changes
	pool      pool
	nextTime  uint64 // the next block's timestamp, if one was asked for
	snapshots []snapshot
	lastID    uint64
	closed    bool
}

var errClosed = errors.New("evmchain: the chain is closed")

// Start starts a chain on a free loopback port.
func Start(opts *Options) (*Chain, error) {
	opts = cmp.Or(opts, &Options{})
	return StartBeside(opts, func(*Chain) (types.GenesisAlloc, error) { return opts.Alloc, nil })
}

// StartBeside is [Start] with work to do while go-ethereum comes up. Prepare returns the genesis
// state. It may keep the chain and ask for its URLs and handler, but nothing else.
func StartBeside(opts *Options, prepare func(*Chain) (types.GenesisAlloc, error)) (_ *Chain, err error) {
	c := &Chain{rpc: rpc.NewServer(), instant: opts.BlockTime <= 0, pool: pool{}}
	limits := Providers["base"]
	if opts.Plain {
		limits = &Provider{}
	}
	c.handler = withLimits(limits, c.rpc)
	front := c.handler
	if opts.Front != nil {
		front = opts.Front(front)
	}
	if c.server, err = httpx.Serve(withSockets(c.rpc, front)); err != nil {
		return nil, fmt.Errorf("evmchain: %w", err)
	}
	made := ahead.Start(func() (*geth, error) { return newGeth(opts) })
	alloc, prepareErr := prepare(c)
	if c.geth, err = made(); err != nil {
		return nil, errors.Join(fmt.Errorf("evmchain: %w", err), c.server.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	if err := errors.Join(prepareErr, c.geth.start(alloc), c.register(limits, opts.Plain)); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	if period := cmp.Or(max(opts.BlockTime, 0), opts.EmptyBlocks); period > 0 {
		c.running.Go(func() { c.mineEvery(ctx, period) })
	}
	return c, nil
}

// URL returns the JSON-RPC endpoint.
func (c *Chain) URL() string { return c.server.URL }

// Handler returns the JSON-RPC endpoint, to be served at a further URL.
func (c *Chain) Handler() http.Handler { return c.handler }

// Now returns the time of the latest block.
func (c *Chain) Now() time.Time { return time.Unix(int64(c.geth.head().Time), 0).UTC() }

// Height returns the number of the latest block.
func (c *Chain) Height() uint64 { return c.geth.head().Number.Uint64() }

// Close stops the chain and discards its state. Closing twice is harmless.
func (c *Chain) Close() error {
	c.mu.Lock()
	closed := c.closed
	c.closed = true
	c.mu.Unlock()
	if closed {
		return nil
	}
	c.stop()
	err := c.server.Close()
	c.rpc.Stop() // the HTTP server has let go of the WebSockets
	c.running.Wait()
	return errors.Join(err, c.geth.close())
}
