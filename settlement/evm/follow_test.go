package evm_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

func openStore(t testing.TB) *store.Store {
	db := must(sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "agent.db")))
	t.Cleanup(func() { db.Close() })
	return db
}

// consumer keeps what a follower of a model chain tells it.
type consumer struct {
	t       testing.TB
	chain   *modelChain
	client  *evm.Client
	db      *store.Store
	opts    evm.FollowOptions
	logs    []types.Log
	rewinds []uint64
}

func newConsumer(t testing.TB, chain *modelChain) *consumer {
	return &consumer{t: t, chain: chain, client: script(chain.serve).dial(t, evm.Options{}), db: openStore(t)}
}

// follow runs for a time, or until it has taken an update at which dies holds.
func (c *consumer) follow(d time.Duration, dies func(evm.Update) bool) {
	ctx, cancel := context.WithTimeout(c.t.Context(), d)
	defer cancel()
	for u, err := range c.client.Follow(ctx, c.db, "test", ethereum.FilterQuery{}, &c.opts) {
		if err != nil {
			wantIs(c.t, err, context.DeadlineExceeded)
			return
		}
		if u.Rewound {
			c.rewinds = append(c.rewinds, u.From)
			c.logs = slices.DeleteFunc(c.logs, func(log types.Log) bool { return log.BlockNumber >= u.From })
		}
		if c.logs = append(c.logs, u.Logs...); dies != nil && dies(u) {
			return
		}
	}
}

func (c *consumer) wantChainUpTo(block uint64) {
	c.t.Helper()
	want := c.chain.logs(0, block)
	equal(c.t, "logs", len(c.logs), len(want))
	for i, log := range c.logs {
		equal(c.t, "block", log.BlockHash, want[i].BlockHash)
	}
}

func TestFollowResumesAndKeepsToConfirmations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConsumer(t, &modelChain{height: 4500, logEvery: 2})
		c.opts.Confirmations = 5
		c.follow(time.Minute, nil)
		c.wantChainUpTo(4496)
		c.chain.height, c.chain.forks = 4510, []uint64{4497}
		c.follow(time.Minute, nil)
		c.wantChainUpTo(4506)
		equal(t, "rewinds", len(c.rewinds), 0)
	})
}

func TestFollowRewinds(t *testing.T) {
	for name, reorg := range map[string]struct{ first, height, rewound uint64 }{
		"same height":      {99, 100, 99},
		"longer":           {90, 105, 90},
		"far longer":       {90, 500, 90},
		"shorter":          {90, 95, 90},
		"beyond the trail": {20, 101, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newConsumer(t, &modelChain{height: 100, logEvery: 1})
				c.follow(time.Minute, nil)
				c.chain.height, c.chain.forks = reorg.height, []uint64{reorg.first}
				c.follow(time.Minute, nil)
				c.wantChainUpTo(reorg.height)
				equal(t, "rewinds", fmt.Sprint(c.rewinds), fmt.Sprint([]uint64{reorg.rewound}))
			})
		})
	}
}

func TestFollowNoticesAReorgInTheMiddleOfARange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, previous := &modelChain{height: 100, logEvery: 1}, ""
		m.before = func(call rpcCall) *rpcReply {
			if previous == "eth_getLogs" {
				m.forks = []uint64{50}
			}
			previous = call.Method
			return nil
		}
		c := newConsumer(t, m)
		c.follow(time.Minute, nil)
		c.wantChainUpTo(100)
	})
}

func TestFollowWaitsForAReplicaThatLags(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConsumer(t, &modelChain{height: 100, logEvery: 1, logLag: 20})
		c.follow(time.Minute, nil)
		c.wantChainUpTo(80)
		c.chain.height, c.chain.logLag = 50, 0
		c.follow(time.Minute, nil)
		c.chain.height = 100
		c.follow(time.Minute, nil)
		c.wantChainUpTo(100)
		equal(t, "rewinds", len(c.rewinds), 0)
	})
}

func TestFollowUndoesAnUpdateThatWasNotSeenThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConsumer(t, &modelChain{height: 10, logEvery: 1})
		c.follow(time.Minute, func(u evm.Update) bool { return u.From == 7 })
		c.chain.forks = []uint64{7}
		c.follow(time.Minute, func(u evm.Update) bool { return u.Rewound })
		c.follow(time.Minute, nil)
		c.wantChainUpTo(10)
		equal(t, "rewinds", fmt.Sprint(c.rewinds), "[7 7]")
	})
}

// The chain grows, forks, lags and refuses between any two calls, and the consumer dies at any update.
func TestFollowEndsWithTheChainsLogs(t *testing.T) {
	for seed := range uint64(6) {
		synctest.Test(t, func(t *testing.T) {
			random, m := rand.New(rand.NewPCG(seed, 0)), &modelChain{height: 3000, logEvery: 3}
			c, calls := newConsumer(t, m), 0
			m.before = func(rpcCall) *rpcReply {
				switch calls++; random.IntN(25) {
				case 0, 1:
					m.height += random.Uint64N(4)
				case 2:
					m.height += random.Uint64N(80)
				case 3:
					m.forks = append(m.forks, m.height-random.Uint64N([]uint64{4, 100}[random.IntN(2)]))
				case 4:
					m.logLag = random.Uint64N(2) * random.Uint64N(20)
				case 5:
					return new(refuse(-32016, "over rate limit"))
				}
				return nil
			}
			for calls < 300 {
				c.follow(20*time.Second, func(evm.Update) bool { return random.IntN(10) == 0 })
			}
			m.before, m.logLag = nil, 0
			c.follow(time.Minute, nil)
			t.Log("seed", seed)
			c.wantChainUpTo(m.height)
		})
	}
}

func TestFollowEndsWithAClearError(t *testing.T) {
	m := &modelChain{height: 100, logEvery: 1, before: func(call rpcCall) *rpcReply {
		if call.Method == "eth_getLogs" {
			return new(refuse(-32005, "query returned more than 10000 results"))
		}
		return nil
	}}
	c := newConsumer(t, m)
	for _, bad := range []struct {
		name, want string
		q          ethereum.FilterQuery
	}{
		{"", "a store and a name", ethereum.FilterQuery{}},
		{"a", "leave BlockHash nil", ethereum.FilterQuery{BlockHash: &common.Hash{}}},
		{"a", "FromBlock", ethereum.FilterQuery{FromBlock: big.NewInt(-1)}},
		{"a", "block 0 alone is too much", ethereum.FilterQuery{}},
		{"a", "a name of its own", ethereum.FilterQuery{Addresses: []common.Address{payee}}},
	} {
		var last error
		for _, last = range c.client.Follow(t.Context(), c.db, bad.name, bad.q, nil) {
			wantText(t, last, bad.want)
		}
		wantText(t, last, bad.want)
	}
}

// The node is in memory, has Base's range limit, and has a log in every tenth block.
func BenchmarkFollow(b *testing.B) {
	for _, blocks := range []uint64{100_000, 1_000_000} {
		b.Run(fmt.Sprint(blocks), func(b *testing.B) {
			c, run := newConsumer(b, &modelChain{height: blocks + 100, logEvery: 10}), 0
			var peak uint64
			var memory runtime.MemStats
			for b.Loop() {
				run++
				logs := uint64(0)
				for u, err := range c.client.Follow(b.Context(), c.db, fmt.Sprint(run), ethereum.FilterQuery{ToBlock: new(big.Int).SetUint64(blocks - 1)}, nil) {
					ok(b, err)
					logs += uint64(len(u.Logs))
					runtime.ReadMemStats(&memory)
					peak = max(peak, memory.HeapInuse)
				}
				equal(b, "logs", logs, blocks/10)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(blocks), "ns/block")
			b.ReportMetric(float64(peak)/1e6, "peak-heap-MB")
		})
	}
}
