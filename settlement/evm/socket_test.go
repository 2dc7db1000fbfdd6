package evm_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/gorilla/websocket"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/wallet"
)

func TestASocketAloneSendsReadsAndFollows(t *testing.T) {
	w := newWorld(t, 0)
	client := w.dial(hasty, w.chain.SocketURL())
	s := must(evm.NewSender(client, must(wallet.NewEVMKey(payer.Key)), w.gate(), nil))
	first := w.mustSend(s, "a", transfer(1))
	var b evm.Batch
	balance := evm.Read(&b, genesis().USDC, erc20.PackBalanceOf(payee), erc20.UnpackBalanceOf)
	must(client.Do(t.Context(), &b))
	equal(t, "balance", balance.Value.Int64(), 1_000_000)

	// With an hour between polls, only the subscription can bring the second transfer.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	mining := make(chan struct{})
	defer func() { cancel(); <-mining }()
	go func() {
		defer close(mining)
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			w.mine()
		}
	}()
	want := first
	for u, err := range client.Follow(ctx, s.Gate().Store(), "usdc", ethereum.FilterQuery{Addresses: []common.Address{genesis().USDC}},
		&evm.FollowOptions{PollInterval: time.Hour}) {
		if ok(t, err); len(u.Logs) == 0 {
			continue
		}
		if equal(t, "transaction", u.Logs[0].TxHash, want.Hash); want != first {
			break
		}
		want = w.mustSend(s, "b", transfer(2))
	}
	w.wantBooks(s, 3)
}

// socketTo serves a script over WebSocket, one message to a connection. A subscription announces one block, and falls silent.
func socketTo(t *testing.T, node script, subscriptions *atomic.Int64) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != apiKey {
			http.Error(w, "no such key: "+password, http.StatusUnauthorized)
			return
		}
		conn := must(new(websocket.Upgrader).Upgrade(w, r, nil))
		defer conn.Close()
		_, body, err := conn.ReadMessage()
		switch {
		case err != nil:
		case bytes.Contains(body, []byte("eth_subscribe")):
			subscriptions.Add(1)
			_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"method":"eth_subscription"}`))
			_, _, _ = conn.ReadMessage()
		default:
			resp := must(node.RoundTrip(&http.Request{Body: io.NopCloser(bytes.NewReader(body))})) //nolint:bodyclose // it is a string
			_ = conn.WriteMessage(websocket.TextMessage, must(io.ReadAll(resp.Body)))
		}
	}))
	t.Cleanup(server.Close)
	return strings.Replace(server.URL, "http://", "ws://me:"+apiKey+"@", 1)
}

func TestSilentSubscriptionGivesWayToPollingAndIsRenewed(t *testing.T) {
	t.Parallel()
	var subscriptions atomic.Int64
	url := socketTo(t, func(r *http.Request, body []byte) (*http.Response, error) {
		return (&modelChain{height: uint64(subscriptions.Load()), logEvery: 1}).serve(r, body)
	}, &subscriptions)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	client := must(evm.Dial(ctx, evmchain.ChainID, []string{url}, hasty))
	for u, err := range client.Follow(ctx, openStore(t), "all", ethereum.FilterQuery{}, &evm.FollowOptions{PollInterval: 5 * time.Millisecond}) {
		if ok(t, err); u.To.Number >= 3 {
			break
		}
	}

	_, err := evm.Dial(ctx, evmchain.ChainID, []string{strings.Replace(url, "@", "-wrong@", 1)}, nil)
	wantText(t, err, "HTTP 401")
	equal(t, "the key is shown", strings.Contains(err.Error(), apiKey), false)
}
