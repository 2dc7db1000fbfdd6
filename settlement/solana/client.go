package solana

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	sol "github.com/gagliardetto/solana-go"
	"golang.org/x/sync/singleflight"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// ErrWrongCluster reports a node that serves another cluster than the one expected.
var ErrWrongCluster = errors.New("the RPC node is on another cluster")

// ErrUnavailable reports a call that the node did not answer, or answered with an error of its own. A later one may work.
var ErrUnavailable = errors.New("the node is unavailable")

type unavailableError struct{ error }

func (e unavailableError) Unwrap() []error { return []error{ErrUnavailable, e.error} }

const (
	maxReplyBytes = 8 << 20
	callTimeout   = 30 * time.Second
	callTries     = 3

	confirmed = "confirmed"
	finalized = "finalized"
)

// Options configures a [Client].
type Options struct {
	// Network is the cluster that the node must serve. Empty accepts the node's own.
	Network money.Network
	// Transport carries the calls. Nil means a shared pool of connections.
	Transport http.RoundTripper
}

// Client reads from a Solana RPC node. It is safe for concurrent use.
type Client struct {
	url    *url.URL
	http   *http.Client
	want   money.Network
	actual atomic.Pointer[money.Network]
	tokens cache[money.Asset, Token]

	inFlight singleflight.Group
}

// NewClient returns a client for the node at rpcURL. It does no I/O.
// The URL may hold an API key: errors show only its host.
func NewClient(rpcURL string, opts *Options) (*Client, error) {
	if opts == nil {
		opts = new(Options)
	}
	u, err := httpx.ParseBaseURL(rpcURL)
	if err != nil {
		return nil, fmt.Errorf("solana: RPC URL: %w", err)
	}
	return &Client{url: u, http: httpx.NewClient(opts.Transport), want: opts.Network}, nil
}

// Network returns the node's cluster, read once from its genesis hash.
// It fails with [ErrWrongCluster] if that is not [Options.Network].
func (c *Client) Network(ctx context.Context) (money.Network, error) {
	if known := c.actual.Load(); known != nil {
		return *known, nil
	}
	genesis, err := call[sol.Hash](ctx, c, "getGenesisHash")
	if err != nil {
		return "", err
	}
	actual := money.Network("solana:" + genesis.String()[:32])
	if c.want != "" && actual != c.want {
		return "", c.wrongCluster(actual, c.want)
	}
	c.actual.Store(&actual)
	return actual, nil
}

// CheckNetwork fails with [ErrWrongCluster] unless the node serves want.
func (c *Client) CheckNetwork(ctx context.Context, want money.Network) error {
	actual, err := c.Network(ctx)
	if err == nil && actual != want {
		return c.wrongCluster(actual, want)
	}
	return err
}

func (c *Client) wrongCluster(actual, want money.Network) error {
	return fmt.Errorf("solana: %w: %s serves %s; use a node on %s", ErrWrongCluster, httpx.Scrub(c.url), actual, want)
}

// config is the trailing parameter that most methods take.
type config struct {
	Commitment     string        `json:"commitment"`
	Encoding       string        `json:"encoding,omitempty"`
	MinContextSlot uint64        `json:"minContextSlot,omitempty"`
	Limit          int           `json:"limit,omitempty"`
	Before         sol.Signature `json:"before,omitzero"`
	MaxVersion     *int          `json:"maxSupportedTransactionVersion,omitempty"`
}

// contextual is a result together with the slot it was read at.
type contextual[T any] struct {
	Context struct {
		Slot uint64 `json:"slot"`
	} `json:"context"`
	Value T `json:"value"`
}

// call makes one read, trying again if the node is unreachable or busy.
// A null result is an error, so that "no answer" is never taken for "nothing there".
func call[T any](ctx context.Context, c *Client, method string, params ...any) (T, error) {
	var reply struct {
		Result *T `json:"result"`
		Error  *struct {
			Code    int    `json:"code"`
			Message string `json:"message"`
		} `json:"error"`
	}
	request, err := json.Marshal(struct {
		Version string `json:"jsonrpc"`
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  []any  `json:"params,omitempty"`
	}{"2.0", 1, method, params})
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		_, err = backoff.Retry(ctx, func() (struct{}, error) {
			return struct{}{}, c.post(ctx, request, &reply)
		}, backoff.WithMaxTries(callTries), backoff.WithMaxElapsedTime(callTimeout))
		if errors.Is(err, context.DeadlineExceeded) {
			err = unavailableError{err}
		}
	}
	switch {
	case err != nil:
	case reply.Error != nil:
		err = fmt.Errorf("error %d: %s", reply.Error.Code, httpx.Quote(reply.Error.Message))
		// JSON-RPC's codes from -32602 to -32600 blame the request.
		if code := reply.Error.Code; code < -32602 || code > -32600 {
			err = unavailableError{err}
		}
	case reply.Result == nil:
		err = errors.New("the node has no result")
	default:
		return *reply.Result, nil
	}
	var zero T
	return zero, fmt.Errorf("solana: %s at %s: %w", method, httpx.Scrub(c.url), err)
}

func (c *Client) post(ctx context.Context, request []byte, reply any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(request))
	if err != nil {
		return backoff.Permanent(httpx.ScrubError(err))
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.http.Do(req)
	if err != nil {
		return unavailableError{httpx.ScrubError(err)}
	}
	defer resp.Body.Close()
	body, err := httpx.ReadAll(resp.Body, maxReplyBytes)
	if errors.Is(err, httpx.ErrTooLarge) {
		return backoff.Permanent(err)
	} else if err != nil {
		return unavailableError{err}
	}
	if resp.StatusCode == http.StatusOK {
		return backoff.Permanent(json.Unmarshal(body, reply))
	}
	// The body is left out: gateways repeat the URL, API key included.
	err = fmt.Errorf("HTTP %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	if resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode < http.StatusInternalServerError {
		return backoff.Permanent(err)
	}
	err = unavailableError{err}
	if wait, ok := httpx.RetryAfter(resp.Header, time.Now()); ok {
		return fmt.Errorf("%w: %w", err, &backoff.RetryAfterError{Duration: wait})
	}
	return err
}
