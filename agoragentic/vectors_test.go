package agoragentic_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// recorded has every field that the test compares, as the plain decoder reads them.
type recorded struct {
	Error, Name, Status string
	RetryAfterMS        int64  `json:"retry_after_ms"`
	InvocationID        string `json:"invocation_id"`
	Cost                money.USD
	Output              json.RawMessage
	Payment             map[agoragentic.PaymentRail]struct{ Operational bool }
	Capabilities        json.RawMessage
	Quote               struct {
		Ready      bool      `json:"execution_ready"`
		At         time.Time `json:"quoted_at"`
		Price      money.USD `json:"quoted_price_usdc"`
		Capability struct{ ID string }
	}
}

func TestExampleVectors(t *testing.T) {
	var file struct {
		Examples []struct {
			ID, Route string
			Status    int
			Body      json.RawMessage
		}
	}
	vectors.Load(t, "agoragentic/examples.json", &file)
	for _, example := range file.Examples {
		route, _, _ := strings.Cut(example.Route, "?")
		if route == "POST /api/a2a" {
			continue // These are run by the packages that speak JSON-RPC.
		}
		t.Run(example.ID, func(t *testing.T) {
			var want recorded
			check(json.Unmarshal(example.Body, &want))
			c, ctx := answering(example.Status, string(example.Body)), t.Context()
			switch {
			case example.Status >= http.StatusBadRequest:
				refused := errorAs[*agoragentic.APIError](t, c.Mandates.Suspend(ctx, "a"))
				if refused.Code != want.Error || refused.RetryAfter.Milliseconds() != want.RetryAfterMS ||
					errors.Is(refused, agoragentic.ErrFrozen) != (want.Error == "platform_custody_frozen") {
					t.Errorf("got %+v", refused)
				}
			case route == marketRoute:
				for rail, state := range want.Payment {
					if err := must(c.Discovery.Market(ctx)).Check(rail); errors.Is(err, agoragentic.ErrUnavailable) == state.Operational {
						t.Errorf("%s: got %v", rail, err)
					}
				}
			case route == "GET /.well-known/agent-card.json":
				if card := must(c.Discovery.AgentCard(ctx)); card.Name != want.Name || len(card.Skills) == 0 || len(card.Extensions) == 0 {
					t.Errorf("got %+v", card)
				}
			case route == "GET /api/tools/echo":
				var output struct{ Echo struct{ Message string } }
				check(json.Unmarshal(want.Output, &output))
				if heard := must(c.Discovery.Echo(ctx, "a")); heard != output.Echo.Message {
					t.Errorf("got %q", heard)
				}
			case route == "GET /api/capabilities":
				checkRecordedListings(t, c, want.Capabilities)
			case route == quoteRoute:
				p, err := buyWith(t, want.Quote.Capability.ID, want.Quote.At, map[string]json.RawMessage{"/api/commerce/quotes": example.Body})
				if want.Quote.Ready && (err != nil || p.Price != want.Quote.Price) || !want.Quote.Ready && p.Approval != agoragentic.ApprovalNotAsked {
					t.Errorf("got %+v, %v", p, err)
				}
			case route == executeRoute || route == "POST /api/invoke/{id}":
				p, err := buyWith(t, "a", time.Time{}, map[string]json.RawMessage{"/api/execute": example.Body})
				if err != nil || string(p.InvocationID) != want.InvocationID || want.Status == "success" && (p.Cost != want.Cost || string(p.Output) != string(want.Output)) {
					t.Errorf("got %+v, %v", p, err)
				}
			default:
				t.Errorf("no call reads %s", route)
			}
		})
	}
}

func checkRecordedListings(t *testing.T, c *agoragentic.Client, rows json.RawMessage) {
	var want []struct {
		ID    agoragentic.ListingID
		Price money.USD `json:"price_per_unit"`
	}
	check(json.Unmarshal(rows, &want))
	for listing, err := range c.Listings.All(t.Context(), nil) {
		if check(err); listing.ID != want[0].ID || *listing.Price != want[0].Price {
			t.Errorf("got %+v, want %+v", listing, want[0])
		}
		want = want[1:]
	}
	if len(want) > 0 {
		t.Errorf("the walk missed %+v", want)
	}
}

// buyWith buys from a server that gives the recorded replies, and the least that will do on other routes.
func buyWith(t *testing.T, listing string, now time.Time, replies map[string]json.RawMessage) (*agoragentic.Purchase, error) {
	const limit = 100 * money.Dollar
	gate := must(pay.New(storetest.New(t).Open(), pay.Policy{Spend: pay.Caps[money.USD]{Total: limit}}, nil))
	c := clientOf(func(w http.ResponseWriter, r *http.Request) {
		if reply, ok := replies[r.URL.Path]; ok {
			_, _ = w.Write(reply)
			return
		}
		fmt.Fprintf(w, `{"id":%q,"price_per_unit":1,"verification_status":"verified","payment":{"wallet":{"operational":true}},
			"status":"success","output":1,"quote":{"quote_id":"q","status":"ready","execution_ready":true,"preview_only":false,
			"units":1,"quoted_price_usdc":100,"capability":{"id":%[1]q},"expires_at":"2999-01-01T00:00:00Z"}}`, listing)
	}, agoragentic.Options{Gate: gate, Approve: approveAll, Now: func() time.Time { return now }})
	return c.Buy(t.Context(), &agoragentic.Order{Task: "task", Listing: agoragentic.ListingID(listing), MaxCost: limit})
}
