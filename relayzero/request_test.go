package relayzero_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func clientOf(t *testing.T, handler http.HandlerFunc) *relayzero.Client {
	client, err := relayzero.New(solanakey.Generate(), &relayzero.Options{BaseURL: rztest.Serve(t, handler)})
	check(t, err)
	return client
}

type transportFunc func(*http.Request) *http.Response

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r), nil }

// clientOver returns a client that opens no connection.
func clientOver(t testing.TB, transport transportFunc) *relayzero.Client {
	client, err := relayzero.New(solanakey.Generate(), &relayzero.Options{BaseURL: "http://localhost", Transport: transport})
	check(t, err)
	return client
}

func reply(status int, body string) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
}

func answering(t testing.TB, status int, body string) *relayzero.Client {
	return clientOver(t, func(*http.Request) *http.Response { return reply(status, body) })
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		status     int
		body       string
		is         error
		mayHaveRun bool
	}{
		{400, `{"error":"\u001b[2J` + strings.Repeat("x", 5000) + `"}`, nil, false},
		{401, `{"error":"Invalid signature"}`, relayzero.ErrUnauthorized, false},
		{402, `{}`, relayzero.ErrPaymentRequired, false},
		{403, `{"error":{"nested":true}}`, relayzero.ErrForbidden, false},
		{404, ``, relayzero.ErrNotFound, false},
		{409, `{"error":"Handle already taken"}`, relayzero.ErrConflict, false},
		{409, `{"error":"Nonce already used"}`, relayzero.ErrNonceReused, true},
		{429, `slow down`, relayzero.ErrRateLimited, false},
		{502, `<html>Bad gateway</html>`, nil, true},
		{599, "\xff\x00", nil, true},
	} {
		_, err := answering(t, c.status, c.body).Do(t.Context(), &relayzero.Request{Method: "POST", Path: "/v1/social/posts"})
		refused, ok := errors.AsType[*relayzero.APIError](err)
		if !ok || refused.Status != c.status || string(refused.Body) != c.body || !errors.Is(refused.Unwrap(), c.is) ||
			errors.Is(err, relayzero.ErrMayHaveRun) != c.mayHaveRun || len(err.Error()) > 400 || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("status %d: got %v", c.status, err)
		}
	}
}

func TestUnusableReplies(t *testing.T) {
	for _, body := range []string{"", "null", "{}", "[]", `{"match":null}`, `{"id":7}`, "<html>", strings.Repeat("[", 20000), strings.Repeat(" ", relayzero.MaxReplyBytes+1)} {
		_, err := answering(t, 200, body).Arena.Match(t.Context(), "m")
		if _, ok := errors.AsType[*relayzero.ReplyError](err); !ok {
			t.Errorf("%.20q: got %v", body, err)
		}
	}
}

func TestOnlyReadsAreRepeated(t *testing.T) {
	for _, c := range []struct {
		method, retryAfter string
		status, calls      int
		took               time.Duration
	}{
		{"GET", "", 409, 2, 0},
		{"GET", "3", 429, 2, 3 * time.Second},
		{"GET", "600", 429, 1, 0},
		{"GET", "", 500, 1, 0},
		{"POST", "", 409, 1, 0},
		{"POST", "1", 503, 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			nonces, began := map[string]bool{}, time.Now()
			client := clientOver(t, func(r *http.Request) *http.Response {
				nonces[r.Header.Get("X-RZ-Nonce")] = true
				resp := reply(c.status, `{"error":"nonce reused"}`)
				resp.Header.Set("Retry-After", c.retryAfter)
				return resp
			})
			_, err := client.Do(t.Context(), &relayzero.Request{Method: c.method, Path: "/v1/stats"})
			if err == nil || len(nonces) != c.calls || time.Since(began) != c.took {
				t.Errorf("%+v: %d calls in %v: %v", c, len(nonces), time.Since(began), err)
			}
		})
	}
}

func TestValuesAreEscaped(t *testing.T) {
	client := clientOf(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "%q", r.RequestURI) })
	got, err := client.Do(t.Context(), &relayzero.Request{Path: relayzero.Path("v1", "a/b?c#d e"), Query: url.Values{"q": {"x&y=z"}}})
	if want := `"/v1/a%2Fb%3Fc%23d%20e?q=x%26y%3Dz"`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func wantField(t *testing.T, field string, err error) {
	t.Helper()
	if bad, ok := errors.AsType[*relayzero.InputError](err); !ok || bad.Field != field {
		t.Errorf("got %v, want an error about %s", err, field)
	}
}

func TestBadOptions(t *testing.T) {
	key := solanakey.Generate()
	wantField(t, "Options.BaseURL", errorOf(relayzero.New(key, nil)))
	for _, text := range []string{" ", "localhost", "http://rz.invalid", "https://u:hunter2@localhost", "https://localhost?key=hunter2"} {
		err := errorOf(relayzero.New(key, &relayzero.Options{BaseURL: text}))
		if wantField(t, "Options.BaseURL", err); strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("%v repeats a secret", err)
		}
	}
}

func TestBadInputSendsNothing(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	keyless, err := relayzero.New(nil, &relayzero.Options{BaseURL: net.URL})
	check(t, err)
	net.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { t.Errorf("sent %s %s", r.Method, r.URL) })
	ctx, dilemma := t.Context(), relayzero.PrisonersDilemma

	for _, handle := range []relayzero.Handle{"", "ab", "Alice", "a/b/c", "alice\n", "leaderboard", relayzero.Handle(strings.Repeat("a", 31))} {
		wantField(t, "handle", errorOf(alice.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: handle, DisplayName: "A"})))
		wantField(t, "handle", errorOf(alice.Agents.Profile(ctx, handle)))
	}
	for _, path := range []string{"", "v1", "//localhost/v1", "@localhost", "/v1/../x", "/v1/%2e%2e/x", "/v1?x=1", "/v1/%zz", relayzero.Path("v1", "")} {
		wantField(t, "path", errorOf(alice.Do(ctx, &relayzero.Request{Path: path})))
	}
	wantField(t, "request", errorOf(alice.Do(ctx, nil)))
	wantField(t, "body", errorOf(alice.Do(ctx, &relayzero.Request{Path: "/v1", Body: strings.Repeat("x", relayzero.MaxRequestBytes)})))
	wantField(t, "params", errorOf(alice.Agents.Ensure(ctx, nil)))
	wantField(t, "params", errorOf(alice.Agents.Update(ctx, "alice", nil)))
	wantField(t, "params", errorOf(alice.Arena.Create(ctx, dilemma, nil)))
	wantField(t, "params", errorOf(alice.Arena.Move(ctx, "m", nil)))
	wantField(t, "display name", errorOf(alice.Agents.Register(ctx, &relayzero.RegisterParams{Handle: "bob"})))
	wantField(t, "signer", errorOf(keyless.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "bob", DisplayName: "B"})))
	wantField(t, "Options.Gate", errorOf(keyless.Arena.Create(ctx, dilemma, alice.Entry(""))))
	wantField(t, "agent id", errorOf(alice.Arena.Create(ctx, dilemma, &relayzero.EntryParams{})))
	wantField(t, "max fee", errorOf(alice.Arena.Create(ctx, dilemma, &relayzero.EntryParams{AgentID: alice.ID, MaxFee: -1})))
	wantField(t, "game type", errorOf(alice.Arena.Create(ctx, "", alice.Entry(""))))
	wantField(t, "match id", errorOf(alice.Arena.Join(ctx, "../games", alice.Entry(""))))
	wantField(t, "move", alice.Play("m", "betray"))
	wantField(t, "move", errorOf(alice.Arena.Move(ctx, "m", &relayzero.MoveParams{AgentID: alice.ID, Game: relayzero.ResourceAuction, Move: "45"})))
}

func TestListEndsOnAServerThatIgnoresTheOffset(t *testing.T) {
	var calls atomic.Int32
	client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		rows := make([]string, 100)
		for i := range rows {
			rows[i] = fmt.Sprintf(`{"id":"a%d"}`, i)
		}
		fmt.Fprintf(w, "[%s]", strings.Join(rows, ","))
	})
	if got := len(collect(t, client.Agents.List(t.Context(), nil))); got != 100 || calls.Load() != 2 {
		t.Errorf("got %d agents in %d calls, want 100 in 2", got, calls.Load())
	}
}

func FuzzReplies(f *testing.F) {
	for _, body := range []string{`{"match":{"id":"m","scores":{"a":1}}}`, `{"agent":{"id":"a"}}`, `{"games":[null]}`, `{"error":"x"}`, `null`} {
		f.Add(body, true)
	}
	f.Fuzz(func(t *testing.T, body string, ok bool) {
		status := map[bool]int{true: 200, false: 409}[ok]
		client, ctx := answering(t, status, body), t.Context()
		match, matchErr := client.Arena.Match(ctx, "m")
		if matchErr == nil && match.ID == "" {
			t.Error("a match without an id")
		}
		for _, err := range []error{matchErr, errorOf(client.Agents.Profile(ctx, "abc")), errorOf(rowsOf(client.Arena.Games(ctx)))} {
			_, refused := errors.AsType[*relayzero.APIError](err)
			_, unusable := errors.AsType[*relayzero.ReplyError](err)
			if err != nil && !refused && !unusable {
				t.Errorf("untyped error %v", err)
			}
		}
	})
}
