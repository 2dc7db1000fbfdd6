package evm

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

const (
	latest  = "latest"
	pending = "pending"

	// stallAfter is fifteen of Base's blocks.
	stallAfter = 30 * time.Second
)

// Head identifies a sealed block.
type Head struct {
	Number uint64
	Hash   common.Hash
	Time   time.Time
}

// header is the little that is read of a block. Base's blocks hold transactions
// of a type that go-ethereum cannot decode, so only their hashes are asked for.
type header struct {
	Number       hexutil.Uint64 `json:"number"`
	Hash         common.Hash    `json:"hash"`
	Parent       common.Hash    `json:"parentHash"`
	Time         hexutil.Uint64 `json:"timestamp"`
	BaseFee      hexutil.Big    `json:"baseFeePerGas"`
	Transactions []common.Hash  `json:"transactions"`
}

func (h *header) head() Head {
	return Head{Number: uint64(h.Number), Hash: h.Hash, Time: time.Unix(int64(h.Time), 0).UTC()}
}

// atHash names a block in a way that no reorg can change (EIP-1898).
type atHash struct {
	Hash common.Hash `json:"blockHash"`
}

// Head returns the newest sealed block. It is never older than the last receipt
// that a [Sender] on this client returned: a node that lags is waited for.
func (c *Client) Head(ctx context.Context) (Head, error) {
	h, err := c.withHead(ctx)
	if err != nil {
		return Head{}, fmt.Errorf("evm: read the newest block: %w", err)
	}
	return h.head(), nil
}

// withHead sends the requests to a node that has reached the last receipt, and
// returns its newest block.
func (c *Client) withHead(ctx context.Context, requests ...*request) (*header, error) {
	return c.withBlock(ctx, latest, c.floor.Load(), requests)
}

// withNumber sends the requests to a node that has the given block, and returns it.
func (c *Client) withNumber(ctx context.Context, number uint64, requests ...*request) (*header, error) {
	return c.withBlock(ctx, hexutil.EncodeUint64(number), number, requests)
}

func (c *Client) withBlock(ctx context.Context, tag string, least uint64, requests []*request) (*header, error) {
	block := newQuery[*header]("eth_getBlockByNumber", tag, false)
	err := c.exchange(ctx, func() error {
		if block.err == nil && (block.value == nil || uint64(block.value.Number) < least) {
			return lacksBlock(least)
		}
		return block.err
	}, append([]*request{&block.request}, requests...)...)
	if err == nil && tag == latest && len(c.nodes) > 1 && c.progress.stalled(uint64(block.value.Number)) {
		c.preferNodePast(ctx, uint64(block.value.Number))
	}
	return block.value, err
}

func headerQuery(number uint64) *query[*header] {
	return newQuery[*header]("eth_getBlockByNumber", hexutil.Uint64(number), false)
}

// stands reports whether a block is still on the chain.
func (c *Client) stands(ctx context.Context, m mark) (bool, error) {
	block, err := c.withNumber(ctx, m.Number)
	return err == nil && block.Hash == m.Hash, err
}

// progress notices a node that answers but has stopped following the chain.
type progress struct {
	mu     sync.Mutex
	height uint64
	since  time.Time
}

// stalled is true once in each stallAfter that the height stays the same.
func (p *progress) stalled(height uint64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if height != p.height || p.since.IsZero() {
		p.height, p.since = height, time.Now()
	}
	if time.Since(p.since) < stallAfter {
		return false
	}
	p.since = time.Now()
	return true
}

// preferNodePast moves on to a node that has gone beyond a block, if there is one.
func (c *Client) preferNodePast(ctx context.Context, number uint64) {
	height := newQuery[hexutil.Uint64]("eth_blockNumber")
	_ = c.tryEachNode(ctx, func() error {
		if height.err != nil || uint64(height.value) <= number {
			return lacksBlock(number + 1)
		}
		return nil
	}, []*request{&height.request})
}

func lacksBlock(number uint64) error {
	return fmt.Errorf("%w: it lacks block %d", ErrBehind, number)
}

// sawReceipt keeps later reads from going back before a receipt's block.
func (c *Client) sawReceipt(block uint64) {
	for floor := c.floor.Load(); floor < block; floor = c.floor.Load() {
		c.floor.CompareAndSwap(floor, block)
	}
}
