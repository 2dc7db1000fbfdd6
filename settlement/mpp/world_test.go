package mpp_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
)

const token = "spt_1SecretToken"

func encode(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

func challengeFor(amount, currency string) string {
	return `Payment id="c1", realm="shop", method="stripe", intent="charge", request="` +
		encode(fmt.Sprintf(`{"amount":%q,"currency":%q,"methodDetails":{"networkId":"profile_1"}}`, amount, currency)) + `"`
}

// deliver echoes the request's body, with a receipt.
func deliver(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Payment-Receipt", encode(`{"status":"success","method":"stripe","reference":"pi_1"}`))
	body, _ := io.ReadAll(r.Body)
	_, _ = io.WriteString(w, "goods:"+string(body))
}

// world is a buyer with a dollar a day, and a seller who asks 60 cents.
type world struct {
	t            *testing.T
	url, journal string
	gate         *pay.Gate
	opts         mpp.Options
	client       *http.Client

	challenge           string
	unpaid, paid        http.HandlerFunc
	tokens, credentials atomic.Int32
}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{t: t, journal: filepath.Join(t.TempDir(), "journal.db"), challenge: challengeFor("60", "usd"), paid: deliver}
	w.unpaid = func(rw http.ResponseWriter, _ *http.Request) { rw.WriteHeader(http.StatusPaymentRequired) }
	w.opts = mpp.Options{TestMode: true, Token: func(context.Context, mpp.Charge) (string, error) {
		w.tokens.Add(1)
		return token + "\n", nil
	}}
	w.url = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		for _, name := range []string{"Authorization", "Payment-Authorization"} {
			if value := r.Header.Get(name); strings.HasPrefix(value, "Payment ") {
				w.credentials.Add(1)
				if !strings.Contains(string(decodeCredential(value)), `"payload":{"spt":"`+token+`"}`) {
					t.Errorf("the credential is %s", decodeCredential(value))
				}
				w.paid(rw, r)
				return
			}
		}
		rw.Header().Set("WWW-Authenticate", w.challenge)
		w.unpaid(rw, r)
	}))
	w.restart()
	return w
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func (w *world) restart() {
	if w.gate != nil {
		must(0, w.gate.Close())
	}
	gate := must(localgate.Open(w.t.Context(), w.journal, money.Dollar))
	w.t.Cleanup(func() { _ = gate.Close() })
	w.gate, w.client = gate, &http.Client{Transport: must(mpp.NewTransport(gate, &w.opts))}
}

type reply struct {
	status   int
	body     string
	purchase mpp.Purchase
}

// post sends "order" with no GetBody, and with the headers given as names and values.
func (w *world) post(ctx context.Context, headers ...string) (reply, error) {
	req := must(http.NewRequestWithContext(ctx, http.MethodPost, w.url, io.NopCloser(strings.NewReader("order"))))
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := w.client.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	purchase, _ := mpp.PurchaseOf(resp)
	return reply{resp.StatusCode, string(body), purchase}, err
}

func (w *world) wantCounts(tokens, credentials int32) {
	w.t.Helper()
	if w.tokens.Load() != tokens || w.credentials.Load() != credentials {
		w.t.Errorf("%d tokens were made and %d credentials sent; want %d and %d", w.tokens.Load(), w.credentials.Load(), tokens, credentials)
	}
}
