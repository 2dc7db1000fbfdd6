package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// Options adjusts a [Client]. Nil means the defaults.
type Options struct {
	// Transport carries the requests to http and https URLs. The default is shared by the whole module.
	Transport http.RoundTripper
	// Timeout bounds one request to one node. The default is 15 seconds.
	Timeout time.Duration
	// RetryFor is how long a request is repeated while every node is busy, down
	// or behind. The default is 10 seconds.
	RetryFor time.Duration
	// Lazy makes [Dial] ask no node. Each is still checked before its first use.
	Lazy bool
}

// Client reads one chain through one or more nodes. It is safe for concurrent
// use, and holds nothing that needs closing.
type Client struct {
	chainID  uint64
	nodes    []*node
	retryFor time.Duration

	preferred atomic.Int64  // index of the node that answered last
	floor     atomic.Uint64 // block of the last receipt
	logSpan   atomic.Uint64 // most blocks that one log query may cover
	progress  progress
}

// Dial returns a client for the chain with the given id. The first URL is used
// until it fails, then the next. A node on another chain is refused with
// [ErrWrongChain]; one that is down now is checked before its first use.
//
// A URL may be https or wss, or on loopback http or ws. Only its scheme and host
// ever appear in an error.
func Dial(ctx context.Context, chainID uint64, urls []string, opts *Options) (*Client, error) {
	opts = cmp.Or(opts, &Options{})
	switch {
	case chainID == 0:
		return nil, errors.New("evm: the chain id is missing; Base's is 8453")
	case len(urls) == 0:
		return nil, errors.New("evm: no RPC URL; give at least one")
	case opts.Timeout < 0 || opts.RetryFor < 0:
		return nil, errors.New("evm: Timeout and RetryFor must not be negative")
	}
	c := &Client{chainID: chainID, retryFor: cmp.Or(opts.RetryFor, 10*time.Second)}
	c.logSpan.Store(maxLogSpan)
	for i, text := range urls {
		u, err := httpx.ParseNodeURL(text)
		if err != nil {
			return nil, fmt.Errorf("evm: RPC URL %d: %w", i+1, err)
		}
		c.nodes = append(c.nodes, newNode(u, httpx.NewClient(opts.Transport), cmp.Or(opts.Timeout, 15*time.Second)))
	}
	if opts.Lazy {
		return c, nil
	}
	if err := c.verifyNodes(ctx); err != nil {
		return nil, fmt.Errorf("evm: dial: %w", err)
	}
	return c, nil
}

func (c *Client) verifyNodes(ctx context.Context) error {
	errs := make([]error, len(c.nodes))
	var wg sync.WaitGroup
	for i, n := range c.nodes {
		wg.Go(func() { errs[i] = n.verify(ctx, c.chainID) })
	}
	wg.Wait()
	for _, err := range errs {
		if errors.Is(err, ErrWrongChain) {
			return err
		}
	}
	if first := slices.Index(errs, nil); first >= 0 {
		c.preferred.Store(int64(first))
		return nil
	}
	return c.exchange(ctx, nil)
}

// ChainID returns the id of the client's chain.
func (c *Client) ChainID() uint64 { return c.chainID }

// Network returns the client's chain as the gate names it.
func (c *Client) Network() money.Network { return money.EVM(c.chainID) }

func (c *Client) ether() money.Asset { return money.Ether(c.Network()) }

// exchange gets an answer to each request from one node. A refusal that any node
// would repeat is left in its request. Accept, if given, may reject the answers
// as stale, so that they are asked for again.
func (c *Client) exchange(ctx context.Context, accept func() error, requests ...*request) error {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.Multiplier, pace.MaxInterval = min(100*time.Millisecond, c.retryFor/100), 2, 3*time.Second
	var earlier error
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		return struct{}{}, c.tryEachNode(ctx, accept, requests)
	}, backoff.WithBackOff(pace), backoff.WithMaxElapsedTime(c.retryFor),
		backoff.WithNotify(func(err error, _ time.Duration) { earlier = err }))
	if err != nil && ctx.Err() != nil && earlier != nil {
		return fmt.Errorf("%w while retrying after: %w", ctx.Err(), earlier)
	}
	return err
}

func (c *Client) tryEachNode(ctx context.Context, accept func() error, requests []*request) error {
	var errs []error
	first := int(c.preferred.Load())
	for i := range c.nodes {
		index := (first + i) % len(c.nodes)
		err := c.nodes[index].verify(ctx, c.chainID)
		if err == nil {
			err = c.nodes[index].ask(ctx, requests)
		}
		if err == nil && accept != nil {
			err = accept()
		}
		if err == nil {
			c.preferred.Store(int64(index))
			return nil
		}
		errs = append(errs, err)
	}
	return whenToRetry(errs)
}

// whenToRetry joins the nodes' errors, and tells the retry loop when the first of them is worth asking again.
func whenToRetry(errs []error) error {
	var waits []time.Duration
	for _, err := range errs {
		switch fault := faultOf(err); {
		case fault == tooLarge: // asking for less gets an answer, whatever ails the other nodes
			return backoff.Permanent(err)
		case fault.passes():
			waits = append(waits, retryAfter(err))
		}
	}
	err := errors.Join(errs...)
	if len(waits) == 0 {
		return backoff.Permanent(err)
	}
	if err = (&passingError{err}); slices.Min(waits) > 0 {
		return fmt.Errorf("%w; %w", err, &backoff.RetryAfterError{Duration: slices.Min(waits)})
	}
	return err
}

// fetch makes one call.
func fetch[T any](ctx context.Context, c *Client, method string, params ...any) (T, error) {
	q := newQuery[T](method, params...)
	err := c.exchange(ctx, nil, &q.request)
	return q.value, cmp.Or(err, q.err)
}
