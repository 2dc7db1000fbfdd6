package agoragentic_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func count[T any](rows iter.Seq2[T, error]) (n int, err error) {
	for _, err := range rows {
		if err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}

// typedCalls has a call for each way in which a reply is decoded.
func typedCalls(ctx context.Context, c *agoragentic.Client) map[string]error {
	return map[string]error{
		"health": errorOf(c.Discovery.Health(ctx)), "echo": errorOf(c.Discovery.Echo(ctx, "a")), "catalog": errorOf(c.Discovery.Catalog(ctx)),
		"card": errorOf(c.Discovery.AgentCard(ctx)), "registry": errorOf(count(c.Discovery.Registry(ctx))),
		"listing": errorOf(c.Listings.Get(ctx, "a")), "listings": errorOf(count(c.Listings.All(ctx, nil))), "quote": errorOf(c.Listings.Quote(ctx, "a")),
		"receipt": errorOf(c.Receipts.Get(ctx, "a")), "balance": errorOf(c.Wallet.Balance(ctx)), "policy": errorOf(c.Wallet.Policy(ctx)),
		"procurement": errorOf(c.Wallet.CheckProcurement(ctx, "a", 0)), "spend": errorOf(c.Mandates.SpendStatus(ctx, "a")),
		"plan": errorOf(c.Plans.Get(ctx, "a")), "sale": errorOf(c.Seller.VerifySale(ctx, "a", "a")),
		"buy": errorOf(c.Buy(ctx, &agoragentic.Order{Task: "a"})),
	}
}

func TestMalformedAndOversizedRepliesAreTypedErrors(t *testing.T) {
	for _, body := range []string{``, `null`, `{}`, `7`, `[7]`, `<html>`, `{"id":`, strings.Repeat("[", 20_000)} {
		for name, err := range typedCalls(t.Context(), answering(http.StatusOK, body)) {
			if _, ok := errors.AsType[*agoragentic.ReplyError](err); !ok {
				t.Errorf("%s of %.20q: got %v", name, body, err)
			}
		}
	}
	_, err := answering(http.StatusOK, strings.Repeat(" ", agoragentic.MaxReplyBytes+1)).Discovery.Health(t.Context())
	wantError(t, errorAs[*agoragentic.ReplyError](t, err), agoragentic.ErrTooLarge)

	_, err = answering(http.StatusBadGateway, `{"error":{"a":1},"message":"\u001b[2J\n`+strings.Repeat("a", 9000)+`"}`).Wallet.Balance(t.Context())
	if text := errorAs[*agoragentic.APIError](t, err).Error(); len(text) > 500 || strings.ContainsAny(text, "\x1b\n") {
		t.Errorf("the error is %q", text)
	}
}

func FuzzReplies(f *testing.F) {
	f.Add(`{"id":"a","providers":[{"id":"a"}],"price_per_unit":0,"input_schema":{"$ref":"#/x","x":{}},"status":"success","output":1,"remaining":"1"}`)
	f.Add(`{"capabilities":[{"id":"a"}],"agents":[{"name":"a"}],"quote":{"units":1},"balance":1e3,"checks":[false],"tamper_detected":false}`)
	f.Fuzz(func(t *testing.T, body string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for name, err := range typedCalls(ctx, answering(http.StatusOK, body)) {
			if err != nil && strings.ContainsAny(err.Error(), "\x1b\r") {
				t.Errorf("%s: the error steers a terminal: %q", name, err)
			}
		}
	})
}

func TestAWalkReadsEveryPageAndAlwaysEnds(t *testing.T) {
	s := newShop(t)
	s.AddListings(447)
	if listings, cards := must(count(s.Listings.All(t.Context(), nil))), must(count(s.Discovery.Registry(t.Context()))); listings != 450 || cards != 450 {
		t.Errorf("got %d listings and %d cards, want 450", listings, cards)
	}
	s.wantRequests("GET /api/capabilities", 3)
	if free := must(count(s.Listings.All(t.Context(), &agoragentic.ListingFilter{MaxPrice: new(money.USD)}))); free != 1 {
		t.Errorf("got %d free listings, want 1", free)
	}
	s.Always("GET /api/a2a/agents", agtest.Reply(http.StatusOK, `[{"name":"a"},{"name":"a","url":"b"}]`))
	if cards := must(count(s.Discovery.Registry(t.Context()))); cards != 2 {
		t.Errorf("got %d cards from a server that ignores the offset, want 2", cards)
	}
}

func TestTheDefaultPaceStaysUnderThePlatformsLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := agserver.New(&agserver.Options{RateLimited: true})
		c, start := clientOf(server.ServeHTTP, agoragentic.Options{}), time.Now()
		var callers sync.WaitGroup
		for range 180 {
			callers.Go(func() { must(c.Discovery.Health(t.Context())) })
		}
		callers.Wait()
		if took := time.Since(start); server.Throttled() != 0 || took > 3*time.Minute {
			t.Errorf("%d of 180 requests were throttled, in %v", server.Throttled(), took)
		}
	})
}

func TestNothingQueuesBetweenTheMarketAndThePayment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := agserver.New(&agserver.Options{Open: true})
		account := server.AddAgent("buyer", money.Dollar)
		gate := must(pay.New(storetest.New(t).Open(), pay.Policy{Spend: pay.Caps[money.USD]{Total: money.Dollar}}, nil))
		at := map[string]time.Time{}
		c := clientOf(func(w http.ResponseWriter, r *http.Request) {
			at[r.URL.Path] = time.Now()
			r.Header.Set("Authorization", "Bearer "+account.Key)
			server.ServeHTTP(w, r)
		}, agoragentic.Options{Gate: gate, Approve: approveAll, RequestsPerMinute: 16})
		must(c.Buy(t.Context(), summary()))
		if gap := at["/api/execute"].Sub(at["/market.json"]); gap != 0 || !at["/market.json"].After(at["/api/commerce/quotes"]) {
			t.Errorf("the requests came at %v", at)
		}
	})
}

func TestOnlyAReadSitsOutA429(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		requests, start := 0, time.Now()
		c := clientOf(func(w http.ResponseWriter, _ *http.Request) {
			requests++
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprint(w, `{"error":"rate_limited","retry_after_ms":5000}`)
		})
		wantError(t, c.Mandates.Suspend(t.Context(), "a"), agoragentic.ErrRateLimited)
		wantError(t, errorOf(c.Wallet.Balance(t.Context())), agoragentic.ErrRateLimited)
		if took := time.Since(start); requests != 1+3 || took != 10*time.Second {
			t.Errorf("%d requests in %v", requests, took)
		}
	})
}
