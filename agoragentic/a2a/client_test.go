package a2a_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/settlement/x402"
)

// peer gives its replies in turn, and repeats the last. ID in one stands for the request's id.
type peer struct {
	url string

	mu      sync.Mutex
	status  int
	header  http.Header
	replies []string
	params  []string
}

func newPeer(t *testing.T, replies ...string) *peer {
	p := &peer{status: http.StatusOK, replies: replies}
	p.url = serve(t, p)
	return p
}

func (p *peer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var call struct{ ID, Params json.RawMessage }
	_ = json.NewDecoder(r.Body).Decode(&call)
	reply := p.replies[min(len(p.params), len(p.replies)-1)]
	p.params = append(p.params, string(call.Params))
	for name := range p.header {
		w.Header().Set(name, p.header.Get(name))
	}
	w.WriteHeader(p.status)
	_, _ = io.WriteString(w, strings.NewReplacer("ID", string(call.ID), "AUTH", r.Header.Get("Authorization")).Replace(reply))
}

func result(value string) string  { return `{"jsonrpc":"2.0","id":ID,"result":` + value + `}` }
func failure(value string) string { return `{"jsonrpc":"2.0","id":ID,"error":` + value + `}` }
func task(state string) string    { return result(`{"id":"t1","status":{"state":"` + state + `"}}`) }

func (p *peer) send(t *testing.T, opts *a2a.Options) (*a2a.Result, error) {
	return must(a2a.New(p.url, opts)).Send(t.Context(), a2a.NewMessage(a2a.Text("summarization")))
}

func TestEachDialectsRequest(t *testing.T) {
	message := &a2a.Message{ID: "m", Parts: []a2a.Part{a2a.Text(""), a2a.Data([]byte(`{"n":1}`)), {File: &a2a.File{Bytes: []byte("hi")}}}}
	const strict = `{"message":{"kind":"message","messageId":"m","role":"user","parts":[{"kind":"text","text":""},` +
		`{"kind":"data","data":{"n":1}},{"kind":"file","file":{"bytes":"aGk="}}]},"configuration":{"blocking":true}}`
	for dialect, want := range map[a2a.Dialect]string{a2a.Standard: strict, a2a.Agoragentic: strict} {
		p := newPeer(t, task("completed"))
		must(must(a2a.New(p.url, &a2a.Options{Dialect: dialect})).Send(t.Context(), message))
		if p.params[0] != want {
			t.Errorf("dialect %d sent %s", dialect, p.params[0])
		}
	}
	p := newPeer(t, task("completed"))
	must(p.send(t, &a2a.Options{Dialect: a2a.AgoragenticBare}))
	if p.params[0] != `{"message":{"role":"user","parts":[{"text":"summarization"}]}}` {
		t.Errorf("the bare dialect sent %s", p.params[0])
	}
}

func TestResultsAreReadWithOrWithoutKind(t *testing.T) {
	for raw, isTask := range map[string]bool{
		`{"kind":"message","role":"agent","parts":[{"kind":"text","text":"hi"}]}`:                         false,
		`{"role":"agent","parts":[{"text":"hi"},{"data":{"a":1}}],"extra":1}`:                             false,
		`{"kind":"task","id":"t","status":{"state":"completed"},"artifacts":[{"parts":[{"text":"hi"}]}]}`: true,
		`{"id":"t","status":{"state":"dreaming","message":{"parts":[{"text":"hi"}]}}}`:                    true,
	} {
		got, err := newPeer(t, result(raw)).send(t, nil)
		if err != nil || got.Text() != "hi" || (got.Task != nil) != isTask || (got.Message != nil) == isTask || string(got.Raw) != raw {
			t.Errorf("%s: got %+v, %v", raw, got, err)
		}
	}
}

func TestEveryErrorCodeIsTyped(t *testing.T) {
	all := []error{
		a2a.ErrParse, a2a.ErrInvalidRequest, a2a.ErrMethodNotFound, a2a.ErrInvalidParams, a2a.ErrInternal, a2a.ErrTaskNotFound,
		a2a.ErrTaskNotCancelable, a2a.ErrUnsupported, a2a.ErrContentType, a2a.ErrAuthRequired, a2a.ErrInvocationDisabled, a2a.ErrInvalidAgentResponse,
	}
	for _, tc := range []struct {
		code, status int
		dialect      a2a.Dialect
		want         error
	}{
		{-32600, 400, a2a.Agoragentic, a2a.ErrInvalidRequest},
		{-32601, 200, a2a.Agoragentic, a2a.ErrMethodNotFound},
		{-32602, 400, a2a.Agoragentic, a2a.ErrInvalidParams},
		{-32001, 200, a2a.Agoragentic, a2a.ErrTaskNotFound},
		{-32000, 200, a2a.Agoragentic, a2a.ErrAuthRequired},
		{-32006, 503, a2a.AgoragenticBare, a2a.ErrInvocationDisabled},
		{-32006, 200, a2a.Standard, a2a.ErrInvalidAgentResponse},
		{-32000, 200, a2a.Standard, nil},
		{-32000, 401, a2a.Standard, a2a.ErrAuthRequired},
		{-32700, 200, a2a.Standard, a2a.ErrParse},
		{-32603, 500, a2a.Standard, a2a.ErrInternal},
		{-32002, 200, a2a.Standard, a2a.ErrTaskNotCancelable},
		{-32004, 200, a2a.Standard, a2a.ErrUnsupported},
		{-32005, 200, a2a.Standard, a2a.ErrContentType},
	} {
		p := newPeer(t, failure(fmt.Sprintf(`{"code":%d,"message":"no\u001b[2J"}`, tc.code)))
		p.status = tc.status
		_, err := p.send(t, &a2a.Options{Dialect: tc.dialect})
		if e, ok := errors.AsType[*a2a.Error](err); !ok || e.Code != tc.code || e.Status != tc.status || strings.Contains(err.Error(), "\x1b") || len(p.params) != 1 {
			t.Errorf("%d: got %q after %d requests", tc.code, err, len(p.params))
		}
		for _, sentinel := range all {
			if errors.Is(err, sentinel) != errors.Is(tc.want, sentinel) {
				t.Errorf("%d in dialect %d: wrong about %q", tc.code, tc.dialect, sentinel)
			}
		}
	}
}

func TestTheMethodListIsFoundWhereverItIs(t *testing.T) {
	for _, fields := range []string{
		`"data":{"available_methods":["message/send","tasks/get"],"docs":"https://127.0.0.1/docs/a2a"}`,
		`"data":["message/send","tasks/get"],"message":"Not found: tasks/cancel"`,
		`"data":{"supported":{"message/send":{},"tasks/get":{}},"unsupported":["message/stream"],"method":"tasks/cancel"}`,
		`"methods":["message/send","tasks/get","tasks/get"]`,
		`"message":"Unknown method tasks/cancel. Available: message/send, tasks/get. See https://127.0.0.1/docs/a2a"`,
	} {
		p := newPeer(t, failure(`{"code":-32601,`+fields+`}`))
		_, err := must(a2a.New(p.url, nil)).Cancel(t.Context(), "t1")
		if e, ok := errors.AsType[*a2a.Error](err); !ok || !slices.Equal(e.Methods, []string{"message/send", "tasks/get"}) {
			t.Errorf("%s: got %v", fields, err)
		}
	}
}

func TestBadRepliesAreTyped(t *testing.T) {
	for _, reply := range []string{
		``, `<html>`, `null`, `{}`, `[` + task("completed") + `]`, task("completed") + `x`, task(""),
		result(`null`), result(`7`), result(`{}`), result(`{"kind":"status-update","status":{"state":"working"}}`),
		result(`{"status":{"state":"completed"}}`), result(`{"id":"t","status":"completed"}`), result(`{"parts":"hi"}`),
		failure(`"broken"`), failure(`{"message":"no code"}`),
		`{"id":ID,"result":{"parts":[]},"error":{"code":-32603}}`, `{"id":0,"result":{"parts":[]}}`, `{"result":{"parts":[]}}`,
		result(`{"parts":[],"metadata":{"a":` + strings.Repeat("[", 20000) + strings.Repeat("]", 20000) + `}}`),
	} {
		if _, err := newPeer(t, reply).send(t, nil); !errors.Is(err, a2a.ErrMalformed) {
			t.Errorf("%.80s: got %v", reply, err)
		}
	}
	if _, err := newPeer(t, strings.Repeat(" ", 16<<20+1)).send(t, nil); !errors.Is(err, a2a.ErrTooLarge) {
		t.Errorf("an oversized reply: got %v", err)
	}
	if _, err := must(a2a.New(newPeer(t, task("completed")).url, nil)).Task(t.Context(), "t2"); !errors.Is(err, a2a.ErrMalformed) {
		t.Errorf("another task: got %v", err)
	}
}

func TestHTTPFailuresAreNeitherRetriedNorFollowed(t *testing.T) {
	elsewhere := newPeer(t, task("completed"))
	for _, status := range []int{http.StatusTemporaryRedirect, http.StatusTooManyRequests, http.StatusBadGateway} {
		p := newPeer(t, `{"error":"rate_limited","retry_after_ms":5000}`)
		p.status, p.header = status, http.Header{"Location": {elsewhere.url}}
		_, err := p.send(t, nil)
		want := a2a.StatusError{Status: status, Code: "rate_limited", RetryAfter: 5 * time.Second}
		if e, ok := errors.AsType[*a2a.StatusError](err); !ok || *e != want || len(p.params) != 1 || len(elsewhere.params) > 0 {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestWaitEndsWithTheTaskOrTheContext(t *testing.T) {
	p := newPeer(t, task("submitted"), task("input-required"))
	if got, err := must(a2a.New(p.url, nil)).Wait(t.Context(), "t1"); err != nil || got.Status.State != a2a.InputRequired {
		t.Errorf("got %+v, %v", got, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := must(a2a.New(newPeer(t, task("working")).url, nil)).Wait(ctx, "t1"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestTheGeneralClientCannotBuyOnAgoragentic(t *testing.T) {
	p := newPeer(t, task("completed"))
	for _, key := range []string{"listingId", "listing_id", "LISTING-ID"} {
		for _, message := range []*a2a.Message{
			{Parts: []a2a.Part{a2a.Text("x")}, Metadata: a2a.Metadata{key: "l1"}},
			{Parts: []a2a.Part{{Text: "x", Metadata: a2a.Metadata{key: "l1"}}}},
		} {
			if _, err := must(a2a.New(p.url, nil)).Send(t.Context(), message); !errors.Is(err, a2a.ErrUngoverned) {
				t.Errorf("%s: got %v", key, err)
			}
		}
	}
	for endpoint, opts := range map[string]*a2a.Options{
		p.url:                     {Token: " amk_marker"},
		p.url + "/a":              {Token: "Bearer amk_marker"},
		p.url + "?key=amk_marker": nil,
		p.url + "/b":              {Dialect: a2a.Agoragentic, Buyer: &x402.Buyer{}},
	} {
		if _, err := a2a.New(endpoint, opts); !errors.Is(err, a2a.ErrUngoverned) || strings.Contains(err.Error(), "marker") {
			t.Errorf("%s: got %v", endpoint, err)
		}
	}
	if len(p.params) > 0 {
		t.Errorf("sent %s", p.params)
	}
}

func TestBadMessagesAreNotSent(t *testing.T) {
	p := newPeer(t, task("completed"))
	for want, message := range map[string]*a2a.Message{
		"no parts":          nil,
		"only one":          a2a.NewMessage(a2a.Part{Text: "x", Data: []byte(`{}`)}),
		"not a JSON object": a2a.NewMessage(a2a.Data([]byte(`[]`))),
		"Bytes or a URI":    a2a.NewMessage(a2a.Part{File: &a2a.File{}}),
		"UTF-8":             a2a.NewMessage(a2a.Text("\xff")),
		"own payments":      {Parts: []a2a.Part{a2a.Text("x")}, Metadata: a2a.Metadata{"x402.payment.payload": "signed"}},
	} {
		if _, err := must(a2a.New(p.url, nil)).Send(t.Context(), message); err == nil || !strings.Contains(err.Error(), want) || len(p.params) > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCredentialsNeverPrint(t *testing.T) {
	for _, reply := range []string{failure(`{"code":-32602,"message":"AUTH at path-marker","data":"AUTH"}`), `{"error":"AUTH","message":"path-marker"}`} {
		p := newPeer(t, reply)
		p.status = http.StatusForbidden
		client := must(a2a.New(p.url+"/path-marker", &a2a.Options{Token: "token-marker"}))
		_, err := client.Task(t.Context(), "t1")
		shown := fmt.Sprintf("%v %s %+v %#[3]v", err, must(json.Marshal(errors.Unwrap(err))), client)
		if strings.Contains(shown, "marker") || !strings.Contains(shown, "Bearer [redacted]") {
			t.Errorf("got %s", shown)
		}
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func FuzzReply(f *testing.F) {
	f.Add(result(`{"id":"t","status":{"state":"completed"},"artifacts":[{"parts":[{"text":"hi"}],"metadata":{"a":1}}]}`))
	f.Add(failure(`{"code":-32601,"message":"a/b","data":{"methods":["c/d"]}}`))
	f.Fuzz(func(t *testing.T, reply string) {
		client := must(a2a.New("http://127.0.0.1", &a2a.Options{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
			w := httptest.NewRecorder()
			(&peer{status: http.StatusOK, replies: []string{reply}}).ServeHTTP(w, r)
			return w.Result(), nil
		})}))
		got, err := client.Send(t.Context(), a2a.NewMessage(a2a.Text("x")))
		if _, refused := errors.AsType[*a2a.Error](err); err != nil && !refused && !errors.Is(err, a2a.ErrMalformed) {
			t.Fatalf("untyped: %v", err)
		}
		if err == nil && (got.Task == nil) == (got.Message == nil) {
			t.Fatalf("got %+v", got)
		}
	})
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
