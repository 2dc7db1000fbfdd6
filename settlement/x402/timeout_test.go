package x402_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/x402"
)

func TestOnlyTheWaitForAPaidReplyIsLimited(t *testing.T) {
	w := newWorld(t, nil)
	challenge := encode(t, x402.Challenge{Version: 2, Accepts: []x402.Offer{w.offer()}})
	synctest.Test(t, func(t *testing.T) {
		gate := must(localgate.Open(t.Context(), filepath.Join(t.TempDir(), "journal.db"), money.Dollar))
		defer gate.Close()
		delay := time.Hour
		var paid context.Context
		client := &http.Client{Transport: must(x402.NewTransport(gate, &x402.Options{
			Solana: w.key, SolanaRPC: w.rpc,
			RPCTransport: roundTripper(func(r *http.Request) (*http.Response, error) {
				reply := httptest.NewRecorder()
				w.ledger.ServeHTTP(reply, r)
				return reply.Result(), nil
			}),
			Base: roundTripper(func(r *http.Request) (*http.Response, error) {
				if paymentOf(r) == "" {
					return &http.Response{StatusCode: http.StatusPaymentRequired, Header: http.Header{"Payment-Required": {challenge}}, Body: http.NoBody}, nil
				}
				select {
				case <-r.Context().Done():
					return nil, r.Context().Err()
				case <-time.After(delay):
					paid = r.Context()
					return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(http.NoBody)}, nil
				}
			}),
		}))}
		request := func() *http.Request {
			return must(http.NewRequestWithContext(t.Context(), http.MethodPost, w.url, nil))
		}

		start := time.Now()
		_, err := do(client, request())
		expectError(t, err, context.DeadlineExceeded, pay.Unknown)
		if waited := time.Since(start); waited != 180*time.Second {
			t.Errorf("gave up after %v", waited)
		}

		delay = 179 * time.Second
		resp, err := client.Do(request())
		check(t, err)
		defer resp.Body.Close()
		time.Sleep(time.Hour)
		if paid.Err() != nil {
			t.Errorf("a paid stream was cut off: %v", context.Cause(paid))
		}
	})
}
