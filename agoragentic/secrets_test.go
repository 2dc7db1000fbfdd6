package agoragentic_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/internal/devnet/faults"
)

const registerRoute = "POST /api/quickstart"

// everyForm is what fmt, slog and JSON make of values.
func everyForm(values ...any) string {
	var out bytes.Buffer
	for _, value := range values {
		hidden := struct{ value any }{value}
		fmt.Fprintf(&out, "%v %+[1]v %#[1]v %[1]s %[1]q %+[2]v %#[2]v", value, hidden)
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
		if refused, ok := value.(error); ok {
			if e, ok := errors.AsType[*agoragentic.APIError](refused); ok {
				out.WriteString(e.Code + e.Message + string(e.Body))
			}
			if e, ok := errors.AsType[*agoragentic.ReplyError](refused); ok {
				out.Write(e.Body)
			}
		}
	}
	return out.String()
}

func wantAbsent(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if i := strings.Index(text, secret); i >= 0 {
			t.Errorf("a secret shows in %q", text[max(0, i-120):i+len(secret)])
		}
	}
}

// notHTTP answers with a line that net/http quotes in its error.
func notHTTP(line string) faults.Effect {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		conn, _, err := http.NewResponseController(w).Hijack()
		check(err)
		fmt.Fprint(conn, line+"\r\n\r\n")
		check(conn.Close())
	}
}

func TestTheKeyAppearsInNoLogErrorJournalRowOrFormattedValue(t *testing.T) {
	s, ctx := newShop(t), t.Context()
	marker := s.account.Key
	key := must(agoragentic.ParseAPIKey(marker))
	shown := []any{key, &key, s.Client, *s.Client, s.Wallet}
	escaped := `\u0061` + marker[1:]
	for i, effect := range []faults.Effect{
		agtest.Reply(http.StatusUnauthorized, `{"error":"`+marker+`","message":"Bearer `+marker+`"}`),
		agtest.Reply(http.StatusUnauthorized, `{"message":"`+escaped+`"}`),
		agtest.Reply(http.StatusOK, marker), notHTTP(marker),
		patched(`{"output":{"yours":"` + marker + `"}}`),
		patched(`{"status":"failed","last_error":"` + marker + `"}`),
	} {
		order := summary()
		order.Key = fmt.Sprint(i)
		s.Once(executeRoute, effect)
		p, err := s.Buy(ctx, order)
		shown = append(shown, p, string(p.Output), err)
	}
	shown = append(shown,
		errorOf(s.Buy(ctx, &agoragentic.Order{Key: marker, Task: marker})),
		errorOf(s.Listings.Get(ctx, agoragentic.ListingID(marker))), errorOf(s.Discovery.Echo(ctx, marker)),
		errorOf(s.Do(ctx, &agoragentic.Request{Path: "/" + marker + "?"})), errorOf(agoragentic.ParseAPIKey(marker+" and more")),
		errorOf(agoragentic.LoadAPIKey(marker)), errorOf(agoragentic.CreateFileSink(marker)),
		errorOf(agoragentic.New(key, &agoragentic.Options{BaseURL: "https://" + marker + "@example.com"})),
		s.Gate().Reconcile(ctx), s.log.String(),
	)
	wantAbsent(t, everyForm(shown...), marker)
	s.wantRequests("GET /api/tools/echo", 0)

	var journal []byte
	for _, file := range must(filepath.Glob(s.db.Source + "*")) {
		journal = append(journal, must(os.ReadFile(file))...)
	}
	if wantAbsent(t, string(journal), marker); len(journal) > 0 && !bytes.Contains(journal, []byte(`"yours":"[redacted]"`)) {
		t.Error("the store's files lack the purchase, so they prove nothing")
	}
}

func TestTheKeyGoesOnlyWhereItIsNeeded(t *testing.T) {
	ctx, keyed := t.Context(), map[string]bool{}
	c := clientOf(func(w http.ResponseWriter, r *http.Request) {
		keyed[r.URL.Path] = r.Header.Get("Authorization") == "Bearer "+markerKey
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusTemporaryRedirect)
	})
	_, _ = c.Discovery.Health(ctx)
	_, _ = c.Discovery.Market(ctx)
	_, _ = c.Discovery.Catalog(ctx)
	_, _ = c.Listings.Get(ctx, "a")
	_, _ = c.Receipts.Verify(ctx, "a")
	_, _ = c.Receipts.Public(ctx, "a")
	wantType[*agoragentic.APIError](t, errorOf(c.Wallet.Balance(ctx)))
	for path, sent := range keyed {
		if sent != (path == "/api/wallet") || len(keyed) != 7 {
			t.Errorf("the key went along: %v", keyed)
		}
	}
	anonymous := must(agoragentic.New(agoragentic.APIKey{}, &agoragentic.Options{BaseURL: "http://127.0.0.1", Transport: inMemory(nil)}))
	wantType[*agoragentic.InputError](t, errorOf(anonymous.Mandates.SpendStatus(ctx, "a")))
	for _, url := range []string{"", "http://example.com", "agoragentic.com", "https://example.com/api"} {
		wantType[*agoragentic.InputError](t, errorOf(agoragentic.New(agoragentic.APIKey{}, &agoragentic.Options{BaseURL: url})))
	}
}

func TestAKeyIsReadAsPeopleSaveIt(t *testing.T) {
	want, path := must(agoragentic.ParseAPIKey(markerKey)), filepath.Join(t.TempDir(), "key")
	for form, good := range map[string]bool{
		"%s\r\n": true, "\ufeff %s": true, `"%s"`: true, "Bearer %s": true, "export AGORAGENTIC_API_KEY='%s'\n": true,
		`{"id":"a","api_key":"%s"}`: true, "%s\namk_second_key": false, `{"signing_key":"%s"}`: false, "x%s": false,
	} {
		check(os.WriteFile(path, fmt.Appendf(nil, form, markerKey), 0o600))
		got, err := agoragentic.LoadAPIKey(path)
		if wantAbsent(t, everyForm(err), markerKey); got.Equal(want) != good || (err == nil) != good {
			t.Errorf("%q: %v", form, err)
		}
	}
}

func newSink(t *testing.T) (*agoragentic.FileSink, string) {
	path := filepath.Join(t.TempDir(), "keys", "agent.json")
	sink := must(agoragentic.CreateFileSink(path))
	t.Cleanup(func() { check(sink.Close()) })
	return sink, path
}

func TestRegistrationNeedsTheOwnerAndAReadySink(t *testing.T) {
	s, ctx, params := newShop(t), t.Context(), &agoragentic.RegisterParams{Name: "mine"}
	sink, path := newSink(t)
	for _, owner := range []agoragentic.Approver{nil, agoragentic.ApproveUpTo(dime)} {
		wantError(t, errorOf(s.approver(owner).Agents.Register(ctx, params, sink)), agoragentic.ErrNotApproved)
	}
	wantError(t, errorOf(agoragentic.CreateFileSink(path)), os.ErrExist)
	closed, closedPath := newSink(t)
	check(closed.Close())
	wantError(t, errorOf(os.Stat(closedPath)), os.ErrNotExist)
	s.approver(approveAll)
	for _, unready := range []agoragentic.SecretSink{nil, (*agoragentic.FileSink)(nil), new(agoragentic.FileSink), closed} {
		wantType[*agoragentic.InputError](t, errorOf(s.Agents.Register(ctx, params, unready)))
	}
	s.approver(func(context.Context, agoragentic.Proposal) error { return sink.Close() })
	wantType[*agoragentic.InputError](t, errorOf(s.Agents.Register(ctx, params, sink)))
	s.wantRequests(registerRoute, 0)
}

func TestOneTimeKeysReachTheSinkAndNothingElse(t *testing.T) {
	s := newShop(t)
	ctx, cancel := context.WithCancel(t.Context())
	s.Once(registerRoute, faults.Before(cancel))
	sink, path := newSink(t)
	params := &agoragentic.RegisterParams{Name: "mine", CallbackURL: "https://example.com/hook"}
	agent := must(s.Agents.Register(ctx, params, sink))

	var stored struct {
		APIKey     string `json:"api_key"`
		SigningKey string `json:"signing_key"`
		Webhook    struct{ Secret string }
	}
	check(json.Unmarshal(must(os.ReadFile(path)), &stored))
	wantAbsent(t, everyForm(agent, sink, s.Client), stored.APIKey, stored.SigningKey, stored.Webhook.Secret)
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the file's mode is %v", mode)
	}
	registered := must(agoragentic.New(must(agoragentic.LoadAPIKey(path)), &s.opts))
	if me := must(registered.Agents.Me(t.Context())); me.ID != agent.ID {
		t.Errorf("the stored key is that of %s, not %s", me.ID, agent.ID)
	}
	wantType[*agoragentic.InputError](t, errorOf(s.Agents.Register(t.Context(), params, sink)))
	s.wantRequests(registerRoute, 1)
}

type leakySink struct{}

func (leakySink) Ready(context.Context) error { return nil }
func (leakySink) Store(_ context.Context, reply []byte) error {
	return fmt.Errorf("cannot store %s", reply)
}

func TestAFailedRegistrationLeaksAndLosesNothing(t *testing.T) {
	s, ctx, params := newShop(t), t.Context(), &agoragentic.RegisterParams{Name: "mine"}
	const signing, reply = "SigningMarker", `{"id":"a","api_key":"` + markerKey + `","signing_key":"SigningMarker"`
	for body, status := range map[string]int{reply: http.StatusCreated, reply + "}": http.StatusInternalServerError} {
		sink, path := newSink(t)
		s.Once(registerRoute, agtest.Reply(status, body))
		_, err := s.Agents.Register(ctx, params, sink)
		wantError(t, err, agoragentic.ErrMayHaveRun)
		if wantAbsent(t, everyForm(err), markerKey, signing); string(must(os.ReadFile(path))) != body {
			t.Errorf("the sink lacks %s", body)
		}
	}
	for _, effect := range []faults.Effect{notHTTP(signing), agtest.Reply(http.StatusBadGateway, `{"message":"`+signing+`"}`), faults.DropResponse} {
		s.Once(registerRoute, effect)
		_, err := s.Agents.Register(ctx, params, leakySink{})
		wantError(t, err, agoragentic.ErrMayHaveRun)
		wantAbsent(t, everyForm(err), signing)
	}
	s.wantRequests(registerRoute, 1)

	s.Once(registerRoute, agtest.Reply(http.StatusCreated, reply+"}"))
	_, err := s.Agents.Register(ctx, params, leakySink{})
	wantAbsent(t, everyForm(err), markerKey, signing)
	sink, path := newSink(t)
	check(errorAs[*agoragentic.SinkError](t, err).Retry(ctx, sink))
	must(agoragentic.LoadAPIKey(path))
}
