package evm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
)

// script is a node that needs no socket. It knows its chain, and leaves the rest to the function.
type script func(r *http.Request, body []byte) (*http.Response, error)

func (s script) RoundTrip(r *http.Request) (*http.Response, error) {
	body := must(io.ReadAll(r.Body))
	if bytes.Contains(body, []byte("eth_chainId")) {
		return respond(http.StatusOK, `{"id":1,"result":"0x7a69"}`), nil
	}
	return s(r, body)
}

func respond(status int, body string) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
}

const (
	apiKey    = "s3cr3t-api-key"
	headReply = `{"id":1,"result":{"number":"0x7","timestamp":"0x1"}}`
)

func (s script) dial(t testing.TB, opts evm.Options) *evm.Client {
	opts.Transport = s
	return must(evm.Dial(t.Context(), evmchain.ChainID, []string{"https://node.test/v2/" + apiKey}, &opts))
}

func down(w http.ResponseWriter, _ []byte, _ func(http.ResponseWriter)) {
	w.WriteHeader(http.StatusBadGateway)
}

func TestDialRefusesBadInput(t *testing.T) {
	for want, urls := range map[string][]string{
		"no RPC URL":       nil,
		"RPC URL 1: not a": {"ftp://node.test/" + apiKey},
		"use wss":          {"ws://node.test/" + apiKey},
		"RPC URL 2: http":  {"https://node.test", "http://node.test/" + apiKey},
	} {
		_, err := evm.Dial(t.Context(), evmchain.ChainID, urls, &evm.Options{Transport: script(nil)})
		wantText(t, err, want)
		equal(t, "the key is shown", strings.Contains(err.Error(), apiKey), false)
	}
}

func TestEveryNodeMustBeOnTheChain(t *testing.T) {
	w := newWorld(t, 0)
	stray := startProxy(t, w.chain.URL())
	stray.on("eth_chainId", func(rpcCall) rpcReply { return answer("0x2105") })
	_, err := evm.Dial(t.Context(), evmchain.ChainID, []string{w.url, stray.url}, hasty)
	wantIs(t, err, evm.ErrWrongChain)
	wantText(t, err, "chain 8453, not 31337")

	stray.intercept(down)
	client := w.dial(hasty, w.url, stray.url)
	stray.intercept(nil)
	w.intercept(down)
	_, err = client.Head(t.Context())
	wantIs(t, err, evm.ErrWrongChain)
	equal(t, "reads from the stray node", stray.count("eth_getBlockByNumber"), 0)
}

func TestFailsOverAndStays(t *testing.T) {
	w := newWorld(t, 0)
	client := w.dial(hasty, w.url, startProxy(t, w.chain.URL()).url)
	w.mine()
	w.intercept(down)
	w.roundTrips()
	for range 3 {
		head, err := client.Head(t.Context())
		ok(t, err)
		equal(t, "number", head.Number, 1)
		equal(t, "time", head.Time, w.chain.Now())
	}
	equal(t, "requests to the failed node", w.roundTrips(), 1)
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		status  int
		body    string
		retried bool
	}{
		{429, `{"id":1,"error":{"code":-32016,"message":"over rate limit"}}`, true},
		{200, `{"id":null,"error":{"code":-32016,"message":"over rate limit"}}`, true},
		{429, `{"id":1,"error":{"code":429,"message":"Your app has exceeded its compute units per second capacity"}}`, true},
		{200, `{"id":1,"error":{"code":-32005,"message":"project ID request rate exceeded"}}`, true},
		{429, ``, true},
		{503, `<html>batch of servers down</html>`, true},
		{200, `{"id":1,"resu`, true},
		{200, `{"id":1,"result":null}`, true},
		{200, `{"id":1,"result":"0x7"}`, true},
		{401, `{"id":1,"error":{"code":-32600,"message":"Must be authenticated!"}}`, false},
		{302, ``, false},
		{200, `{"id":1,"error":{"code":-32602,"message":"invalid argument 0"}}`, false},
	} {
		t.Run(fmt.Sprint(c.status, c.body), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tries := 0
				_, err := script(func(*http.Request, []byte) (*http.Response, error) {
					if tries++; tries <= 2 {
						return respond(c.status, c.body), nil
					}
					return respond(http.StatusOK, headReply), nil
				}).dial(t, evm.Options{}).Head(t.Context())
				equal(t, "succeeded", err == nil, c.retried)
				equal(t, "tried once", tries == 1, !c.retried)
			})
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, tries := time.Now(), 0
		_, err := script(func(*http.Request, []byte) (*http.Response, error) {
			if tries++; tries > 1 {
				return respond(http.StatusOK, headReply), nil
			}
			resp := respond(http.StatusTooManyRequests, "")
			resp.Header.Set("Retry-After", "4")
			return resp, nil
		}).dial(t, evm.Options{}).Head(t.Context())
		ok(t, err)
		equal(t, "wait", time.Since(start), 4*time.Second)
	})
}

func TestSilentNodeTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := script(func(r *http.Request, _ []byte) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}).dial(t, evm.Options{}).Head(t.Context())
		wantIs(t, err, context.DeadlineExceeded)
		equal(t, "wait", time.Since(start), 15*time.Second)
	})
}

func TestErrorsHideTheURL(t *testing.T) {
	for name, node := range map[string]script{
		"transport": func(r *http.Request, _ []byte) (*http.Response, error) { return nil, errors.New("lost " + r.URL.Path) },
		"page":      func(r *http.Request, _ []byte) (*http.Response, error) { return respond(404, "no "+r.URL.Path), nil },
		"refusal": func(*http.Request, []byte) (*http.Response, error) {
			return respond(200, `{"id":1,"error":{"code":-32000,"message":"bad key `+apiKey+`"}}`), nil
		},
	} {
		_, err := node.dial(t, *hasty).Head(t.Context())
		wantText(t, err, "https://node.test")
		if strings.Contains(err.Error(), apiKey) {
			t.Errorf("%s: the key is in %q", name, err)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReplyIsBounded(t *testing.T) {
	_, err := script(func(*http.Request, []byte) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(endless{})}, nil
	}).dial(t, *hasty).Head(t.Context())
	wantText(t, err, "too large")
}

func TestNodeThatRefusesBatches(t *testing.T) {
	w := newWorld(t, 0)
	w.intercept(func(w http.ResponseWriter, body []byte, serve func(http.ResponseWriter)) {
		if body[0] == '[' {
			_, _ = io.WriteString(w, `{"id":null,"error":{"code":-32014,"message":"maximum 1 calls in 1 batch"}}`)
			return
		}
		serve(w)
	})
	s := w.process(nil)
	w.mustSend(s, "a", transfer(1))
	w.wantBooks(s, 1)
}

func TestReadsNeverGoBackBeforeAReceipt(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	receipt := w.mustSend(s, "a", transfer(1))
	catchUp := w.lagAt(receipt.BlockNumber - 1)

	_, err := s.Client().Head(t.Context())
	wantIs(t, err, evm.ErrBehind)
	var b evm.Batch
	balance := b.Balance(payer.Address)
	_, err = s.Client().Do(t.Context(), &b)
	wantIs(t, err, evm.ErrBehind)
	wantIs(t, balance.Err, evm.ErrBehind)
	_, err = send(t.Context(), w.process(nil), "after a restart", transfer(1))
	wantIs(t, err, evm.ErrBehind)

	catchUp()
	equal(t, "head", must(s.Client().Head(t.Context())).Hash, receipt.BlockHash)
}

// FuzzReply gives every kind of read the same bytes: none may panic or loop.
func FuzzReply(f *testing.F) {
	const head = `{"id":1,"result":{"number":"0x7"}}`
	f.Add(200, head)
	f.Add(200, `[`+head+`,{"id":2,"result":"0x"}]`)
	f.Add(200, `[`+head+`,{"id":2,"error":{"code":3,"data":"0x08c379a0"}}]`)
	f.Add(200, `[{"id":1,"result":"0xff"},{"id":2,"error":{"code":-1,"message":"max results 2, retry with the range 1-9"}}]`)
	f.Add(413, `{"error":{"code":-32614,"message":"eth_getLogs is limited to a 2,000 range"}}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		requests := 0
		client := script(func(*http.Request, []byte) (*http.Response, error) {
			if requests++; requests > 1000 {
				t.Fatal("the client loops")
			}
			return respond(status, body), nil
		}).dial(t, *hasty)
		var b evm.Batch
		balance := b.Balance(payee)
		if _, err := client.Do(t.Context(), &b); err == nil && balance.Value == nil {
			t.Error("a read has neither a value nor an error")
		}
		if gas, err := client.Simulate(t.Context(), payee, transfer(1)); err == nil && gas < 21_000 {
			t.Errorf("the gas limit is %d", gas)
		}
		_, _ = client.GasCost(t.Context(), 1)
		_, _ = collect(client.Logs(t.Context(), ethereum.FilterQuery{ToBlock: big.NewInt(100)}))
	})
}
