package agoragentic_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const (
	marketRoute  = "GET /market.json"
	listingRoute = "GET /api/capabilities/{id}"
	quoteRoute   = "POST /api/commerce/quotes"
	executeRoute = "POST /api/execute"
	statusRoute  = "GET /api/execute/status/{id}"
	accountRoute = "GET /api/commerce/account"
	receiptRoute = "GET /api/commerce/receipts/{id}"

	dime = 10 * money.Cent
)

// A shop is an open platform and one agent, with a budget of $5 and an owner who approves everything.
type shop struct {
	*agtest.Net
	*agoragentic.Client
	t       testing.TB
	account agserver.Account
	db      *storetest.Database
	log     bytes.Buffer
	opts    agoragentic.Options
}

func newShop(t testing.TB) *shop {
	s := &shop{Net: agtest.Start(t, agserver.Options{Open: true}), t: t, db: storetest.New(t)}
	s.account = s.Agent("buyer")
	policy := pay.Policy{Spend: pay.Caps[money.USD]{Total: 5 * money.Dollar}}
	s.opts = agoragentic.Options{
		BaseURL: s.URL, Now: s.Clock.Now, RequestsPerMinute: -1, Approve: approveAll,
		Gate: must(pay.New(s.db.Open(), policy, &pay.Options{Logger: slog.New(slog.NewTextHandler(&s.log, nil))})),
	}
	return s.with(func(*agoragentic.Options) {})
}

// with makes the client anew, as a restart does.
func (s *shop) with(change func(*agoragentic.Options)) *shop {
	change(&s.opts)
	s.Client = must(agoragentic.New(must(agoragentic.ParseAPIKey(s.account.Key)), &s.opts))
	return s
}

func (s *shop) approver(approve agoragentic.Approver) *shop {
	return s.with(func(o *agoragentic.Options) { o.Approve = approve })
}

func approveAll(context.Context, agoragentic.Proposal) error { return nil }

func summary() *agoragentic.Order {
	return &agoragentic.Order{Key: "summary", Task: "summarize", Input: map[string]string{"text": "One. Two."}, MaxCost: dime}
}

func (s *shop) buy() (*agoragentic.Purchase, error) { return s.Buy(s.t.Context(), summary()) }

// wantJournal checks what the gate has as spent and as reserved.
func (s *shop) wantJournal(spent, reserved money.USD) {
	s.t.Helper()
	if got := must(s.Gate().Totals(s.t.Context())).Spend; got.Total != spent || got.Reserved != reserved {
		s.t.Errorf("the journal has %v spent and %v reserved, want %v and %v", got.Total, got.Reserved, spent, reserved)
	}
}

func (s *shop) wantRequests(route string, want int) {
	s.t.Helper()
	if got := s.Requests()[route]; got != want {
		s.t.Errorf("the server had %d of %s, want %d", got, route, want)
	}
}

func (s *shop) wantNothingBought() {
	s.t.Helper()
	s.wantRequests(executeRoute, 0)
	s.wantJournal(0, 0)
}

func wantStates(t testing.TB, p *agoragentic.Purchase, want string) {
	t.Helper()
	if got := strings.Join([]string{string(p.Approval), string(p.Invocation), string(p.Receipt), string(p.Settlement)}, " "); got != want {
		t.Errorf("the states are %q, want %q", got, want)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func errorAs[E error](t testing.TB, err error) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got %v, want a %T", err, typed)
	}
	return typed
}

func wantType[E error](t testing.TB, err error) {
	t.Helper()
	_ = errorAs[E](t, err)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// patched lets the server act, and merges patch into its reply. A null removes a member.
func patched(patch string) faults.Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		recorder := httptest.NewRecorder()
		next.ServeHTTP(recorder, r)
		var reply, changes map[string]any
		check(errors.Join(json.Unmarshal(recorder.Body.Bytes(), &reply), json.Unmarshal([]byte(patch), &changes)))
		mergeInto(reply, changes)
		w.WriteHeader(recorder.Code)
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func mergeInto(target, changes map[string]any) {
	for name, change := range changes {
		inner, isObject := change.(map[string]any)
		if existing, ok := target[name].(map[string]any); ok && isObject {
			mergeInto(existing, inner)
		} else if target[name] = change; change == nil {
			delete(target, name)
		}
	}
}

// replaced lets the server act, and answers in its place.
func replaced(status int, body string) faults.Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		agtest.Reply(status, body)(w, r, nil)
	}
}

// inMemory is a transport without sockets.
type inMemory func(http.ResponseWriter, *http.Request)

func (serve inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	serve(recorder, r)
	return recorder.Result(), nil
}

const markerKey = "amk_MarkerMarker0123"

// clientOf returns a client of serve, unpaced and approving all unless opts is given.
func clientOf(serve inMemory, opts ...agoragentic.Options) *agoragentic.Client {
	o := append(opts, agoragentic.Options{RequestsPerMinute: -1, Approve: approveAll})[0]
	o.BaseURL, o.Transport = "http://127.0.0.1", serve
	return must(agoragentic.New(must(agoragentic.ParseAPIKey(markerKey)), &o))
}

func answering(status int, body string) *agoragentic.Client {
	return clientOf(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}
