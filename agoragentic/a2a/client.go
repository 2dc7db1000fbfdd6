package a2a

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/agoragentic/internal/live"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
)

// Options adjusts [New]. Nil means the defaults.
type Options struct {
	// Dialect is [Standard] by default.
	Dialect Dialect
	// Token is sent as a bearer token. An Agoragentic key is refused, since it can spend.
	Token string
	// Buyer pays for tasks that ask. Without one, such a task is returned in [InputRequired].
	Buyer *x402.Buyer
	// Transport carries the requests. It must neither retry nor pay. Nil means a shared pool of connections.
	Transport http.RoundTripper
}

// Client calls one agent. It is safe for concurrent use.
type Client struct {
	// endpoint holds the token and the URL in a closure, where printing a Client cannot reach them.
	endpoint func() *jsonrpc.Endpoint
	origin   string
	dialect  Dialect
	buyer    *x402.Buyer
}

// New returns a client for the JSON-RPC endpoint that an agent's card gives as its "url". That must be
// HTTPS or on loopback, since nothing else authenticates a reply. Redirects are not followed. It does no I/O.
func New(endpoint string, opts *Options) (*Client, error) {
	opts = cmp.Or(opts, &Options{})
	u, err := httpx.ParseBaseURL(endpoint)
	token := strings.TrimSpace(opts.Token)
	switch {
	case err != nil:
		return nil, fmt.Errorf("a2a: endpoint: %w", err)
	case opts.Dialect < Standard || opts.Dialect > AgoragenticBare:
		return nil, fmt.Errorf("a2a: Options.Dialect %d is unknown", opts.Dialect)
	case strings.Contains(token+" "+u.User.String()+" "+u.RawQuery, live.KeyPrefix):
		return nil, fmt.Errorf("a2a: the credential is an Agoragentic key: %w", ErrUngoverned)
	case opts.Buyer != nil && (opts.Dialect != Standard || live.IsHost(u.Hostname())):
		return nil, fmt.Errorf("a2a: Options.Buyer would pay without reading market.json: %w", ErrUngoverned)
	}
	e := &jsonrpc.Endpoint{
		URL: strings.TrimSpace(endpoint), Client: httpx.NewClient(opts.Transport), Header: http.Header{},
		Redact: httpx.Redactor(u).Replace, Platform: opts.Dialect != Standard || live.IsHost(u.Hostname()),
	}
	if token != "" {
		e.Header.Set("Authorization", "Bearer "+token)
		redactURL := e.Redact
		e.Redact = func(text string) string { return redactURL(strings.ReplaceAll(text, token, "[redacted]")) }
	}
	if opts.Buyer != nil {
		e.Header.Set("X-A2A-Extensions", paymentExtension)
	}
	return &Client{func() *jsonrpc.Endpoint { return e }, httpx.Scrub(u), opts.Dialect, opts.Buyer}, nil
}

// Send sends a message (message/send), and asks the peer to answer once the work is done or needs input.
// A peer may answer sooner; [Client.Wait] sees such a task through. An unpaid message is never sent twice.
//
// With a buyer, it pays if the task asks. That is a purchase like any other: it passes the gate, is signed
// once, and obeys [x402.WithKey] and [x402.WithMaxPrice]. If the reply is lost the task is read again,
// and the same payment is resent only if the task shows that it never arrived.
func (c *Client) Send(ctx context.Context, message *Message) (*Result, error) {
	_, err := c.dialect.Params(message)
	if err == nil {
		err = checkMetadata(message)
	}
	if err != nil {
		return nil, fmt.Errorf("a2a: message/send: %w", err)
	}
	if c.buyer != nil {
		return c.buy(ctx, message)
	}
	return c.send(ctx, message)
}

// Task reads a task (tasks/get).
func (c *Client) Task(ctx context.Context, id string) (*Task, error) {
	return taskOf(c.callTask(ctx, "tasks/get", id))
}

// Cancel asks the peer to stop a task (tasks/cancel), and returns the task as it then is. It refunds nothing.
// Agoragentic's tasks finish at once, and it does not serve this method.
func (c *Client) Cancel(ctx context.Context, id string) (*Task, error) {
	return taskOf(c.callTask(ctx, "tasks/cancel", id))
}

// Wait reads a task until it is no longer active, at intervals that grow to five seconds.
// Cancelling ctx stops the wait, not the task.
func (c *Client) Wait(ctx context.Context, id string) (*Task, error) {
	return taskOf(c.poll(ctx, id, func(task *Task) bool { return !task.Status.State.Active() }))
}

var errNotYet = errors.New("the task is still active")

func (c *Client) poll(ctx context.Context, id string, done func(*Task) bool) (*Result, error) {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.MaxInterval = 100*time.Millisecond, 5*time.Second
	return backoff.Retry(ctx, func() (*Result, error) {
		result, err := c.callTask(ctx, "tasks/get", id)
		if err == nil && !done(result.Task) {
			return nil, errNotYet
		}
		return result, backoff.Permanent(err)
	}, backoff.WithBackOff(pace), backoff.WithMaxElapsedTime(0))
}

func (c *Client) send(ctx context.Context, message *Message) (*Result, error) {
	params, err := c.dialect.Params(message)
	if err != nil {
		return nil, err
	}
	return c.call(ctx, "message/send", params)
}

func (c *Client) callTask(ctx context.Context, method, id string) (*Result, error) {
	if id == "" {
		return nil, fmt.Errorf("a2a: %s: the task's id is empty", method)
	}
	result, err := c.call(ctx, method, map[string]string{"id": id})
	if err == nil && (result.Task == nil || result.Task.ID != id) {
		return nil, c.failure(method, fmt.Errorf("%w: it is not the task that was asked for", ErrMalformed))
	}
	return result, err
}

func (c *Client) call(ctx context.Context, method string, params any) (result *Result, err error) {
	raw, err := c.endpoint().Call(ctx, method, params)
	if err == nil {
		result, err = ParseResult(raw)
	}
	if err != nil {
		return nil, c.failure(method, err)
	}
	return result, nil
}

func (c *Client) failure(method string, err error) error {
	return fmt.Errorf("a2a: %s at %s: %w", method, c.origin, err)
}

func taskOf(result *Result, err error) (*Task, error) {
	if err != nil {
		return nil, err
	}
	return result.Task, nil
}
