package bus

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/httpx"
)

const maxWireSize = 2 * maxMessageSize

// request is a put if it has a sender, and a next otherwise.
type request struct {
	From    *common.Address `json:"from,omitempty"`
	To      common.Address  `json:"to"`
	Body    []byte          `json:"body,omitempty"`
	Handled uint64          `json:"handled,omitempty"`
}

// ServeHTTP lets other processes on this machine use the bus through [Remote].
func (b *Bus) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	var reply *message
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxWireSize)).Decode(&req)
	switch {
	case err != nil:
	case req.From != nil:
		err = b.put(r.Context(), *req.From, req.To, req.Body)
	default:
		reply, err = b.next(r.Context(), req.To, req.Handled)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply) // a client that has gone asks again
}

// Remote returns an address's endpoint on a bus that is served at url, which must
// be on this machine.
func Remote(url string, address common.Address) (*Endpoint, error) {
	u, err := httpx.ParseBaseURL(url)
	if err != nil {
		return nil, fmt.Errorf("bus: %w", err)
	}
	if !httpx.IsLoopback(u.Hostname()) {
		return nil, errors.New("bus: the URL must be on loopback, because the bus does not check who sends")
	}
	return &Endpoint{office: remote{url: url, client: httpx.NewClient(nil)}, address: address}, nil
}

type remote struct {
	url    string
	client *http.Client
}

func (r remote) put(ctx context.Context, from, to common.Address, body []byte) error {
	_, err := r.call(ctx, request{From: &from, To: to, Body: body})
	return err
}

func (r remote) next(ctx context.Context, to common.Address, handled uint64) (*message, error) {
	return r.call(ctx, request{To: to, Handled: handled})
}

func (r remote) call(ctx context.Context, req request) (reply *message, err error) {
	body, err := json.Marshal(req)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, r.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	resp, err := r.client.Do(post) //nolint:bodyclose // ReadBody closes it
	if err != nil {
		return nil, fmt.Errorf("bus: %w", httpx.ScrubError(err))
	}
	if body, err = httpx.ReadBody(resp, maxWireSize); err != nil {
		return nil, fmt.Errorf("bus: %w", err)
	}
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("bus: status %d: %s", resp.StatusCode, httpx.Quote(string(body)))
	}
	return reply, json.Unmarshal(body, &reply)
}
