package evm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/internal/httpx"
)

const (
	maxBatchCalls   = 10 // Base's public endpoint takes no more
	maxReplyBytes   = 32 << 20
	maxMessageBytes = 4096
)

// request is one JSON-RPC call, and the node's refusal of it, if any.
type request struct {
	method string
	params []any
	decode func(json.RawMessage) error
	err    error
}

// query is a request with a place for its result.
type query[T any] struct {
	request
	value T
}

func newQuery[T any](method string, params ...any) *query[T] {
	q := &query[T]{request: request{method: method, params: append([]any{}, params...)}}
	q.decode = func(result json.RawMessage) error {
		q.value = *new(T)
		return json.Unmarshal(result, &q.value)
	}
	return q
}

type wireRequest struct {
	Version string `json:"jsonrpc"`
	ID      int    `json:"id"`
	Method  string `json:"method"`
	Params  []any  `json:"params"`
}

type wireReply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *wireError      `json:"error"`
}

type wireError struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data"`
}

type response struct {
	status     int
	retryAfter time.Duration
	body       []byte
}

// node is one JSON-RPC endpoint. go-ethereum's client would not do: it reads
// replies of any size, and cannot read Base's refusal of a batch.
type node struct {
	url     *url.URL
	http    *http.Client
	sockets *sockets // takes the place of http for a ws or wss URL
	timeout time.Duration
	// redact removes the URL's secrets from the node's words, which may echo them.
	redact *strings.Replacer

	verified  atomic.Bool
	noBatches atomic.Bool
}

func newNode(u *url.URL, client *http.Client, timeout time.Duration) *node {
	n := &node{url: u, http: client, timeout: timeout, redact: httpx.Redactor(u)}
	if strings.HasPrefix(u.Scheme, "ws") {
		n.sockets = &sockets{url: u, slots: make(chan struct{}, maxSockets)}
	}
	return n
}

func (n *node) verify(ctx context.Context, chainID uint64) error {
	if n.verified.Load() {
		return nil
	}
	id := newQuery[hexutil.Uint64]("eth_chainId")
	if err := n.ask(ctx, []*request{&id.request}); err != nil || id.err != nil {
		return cmp.Or(err, id.err)
	}
	if uint64(id.value) != chainID {
		return fmt.Errorf("%w: %s serves chain %d, not %d; correct the RPC URL", ErrWrongChain, httpx.Scrub(n.url), id.value, chainID)
	}
	n.verified.Store(true)
	return nil
}

// ask sends the requests in as few round trips as the node allows.
func (n *node) ask(ctx context.Context, requests []*request) error {
	size := maxBatchCalls
	if n.noBatches.Load() {
		size = 1
	}
	for batch := range slices.Chunk(requests, size) {
		err := n.roundTrip(ctx, batch)
		if faultOf(err) == batchRefused && len(batch) > 1 {
			n.noBatches.Store(true)
			return n.ask(ctx, requests)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (n *node) roundTrip(ctx context.Context, batch []*request) error {
	resp, err := n.post(ctx, batch)
	if errors.Is(err, httpx.ErrTooLarge) {
		return &nodeError{node: httpx.Scrub(n.url), fault: tooLarge, message: err.Error()}
	}
	if err != nil {
		return n.unanswered(err)
	}
	replies := parseReplies(resp.body)
	if len(replies) != len(batch) {
		if len(replies) == 1 && replies[0].Error != nil {
			return n.refusal(resp, replies[0].Error)
		}
		return n.refusal(resp, &wireError{Message: string(resp.body[:min(len(resp.body), maxMessageBytes)])})
	}
	for i, r := range batch {
		at := slices.IndexFunc(replies, func(reply wireReply) bool { return reply.ID == i+1 || len(batch) == 1 })
		if at < 0 {
			return n.malformed(r)
		}
		if err := n.deliver(resp, replies[at], r); err != nil {
			return err
		}
	}
	return nil
}

// deliver hands a reply to its request. It fails if another try or another node might do better.
func (n *node) deliver(resp response, reply wireReply, r *request) error {
	r.err = nil
	if reply.Error != nil {
		refusal := n.refusal(resp, reply.Error)
		if refusal.fault.passes() || refusal.fault == denied || refusal.fault == batchRefused {
			return refusal
		}
		r.err = refusal
	} else if r.decode(reply.Result) != nil {
		return n.malformed(r)
	}
	return nil
}

func (n *node) post(ctx context.Context, batch []*request) (response, error) {
	calls := make([]wireRequest, len(batch))
	for i, r := range batch {
		calls[i] = wireRequest{Version: "2.0", ID: i + 1, Method: r.method, Params: r.params}
	}
	var message any = calls
	if len(calls) == 1 {
		message = calls[0]
	}
	body, err := json.Marshal(message)
	if err != nil {
		return response{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, n.timeout)
	defer cancel()
	if n.sockets != nil {
		return n.sockets.post(ctx, body)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, n.url.String(), bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := n.http.Do(req) //nolint:bodyclose // responseOf closes it
	if err != nil {
		return response{}, err
	}
	return responseOf(resp)
}

func responseOf(resp *http.Response) (response, error) {
	body, err := httpx.ReadBody(resp, maxReplyBytes)
	wait, _ := httpx.RetryAfter(resp.Header, time.Now())
	return response{status: resp.StatusCode, retryAfter: wait, body: body}, err
}

// parseReplies reads one reply or an array of them, and returns none for anything else.
func parseReplies(body []byte) []wireReply {
	// An array of fixed size drops the excess of a reply that lists millions.
	var replies [maxBatchCalls]wireReply
	var into any = &replies[0]
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		into = &replies
	}
	if json.Unmarshal(body, into) != nil {
		return nil
	}
	return slices.DeleteFunc(replies[:], func(r wireReply) bool { return r.Result == nil && r.Error == nil })
}

func (n *node) refusal(resp response, e *wireError) *nodeError {
	refusal := &nodeError{
		node: httpx.Scrub(n.url), status: resp.status, retryAfter: resp.retryAfter, code: e.Code,
		message: n.redact.Replace(e.Message[:min(len(e.Message), maxMessageBytes)]), data: e.Data,
	}
	refusal.fault = classify(refusal)
	return refusal
}

func (n *node) unanswered(err error) error {
	err = httpx.ScrubError(err)
	text := n.redact.Replace(err.Error())
	if n.sockets != nil { // it may hold the node's reason for closing
		text = httpx.Scrub(n.url) + ": " + httpx.Quote(text)
	}
	return &unansweredError{text: text, err: err}
}

func (n *node) malformed(r *request) error {
	return &nodeError{node: httpx.Scrub(n.url), fault: unavailable, message: "malformed reply to " + r.method}
}
