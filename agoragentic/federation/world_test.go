package federation_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/agoragentic/federation"
)

const (
	relationship = "fed_lantern_01"
	allMethods   = `"methods":["federation/intro-response","federation/request-challenge","federation/challenge-response","federation/refresh","federation/revoke"]`
	openContract = `{"status":"experimental_onboarding_contract_not_operational_federation","operational_federation":false,` + allMethods + `}`
	platformCard = `{"url":"/api/a2a","extensions":{"agoragentic:stats":{"calls":1},"agoragentic:federation-onboarding":{"operational_federation_enabled":true}}}`
)

var introRef = "sha256:" + strings.Repeat("ab", 32)

// world is a partner's site, and a platform that serves whatever a test puts in it.
type world struct {
	t      *testing.T
	key    *federation.Key
	opts   federation.Options
	client *federation.Client

	mu                      sync.Mutex
	contract, card, ownCard string
	// answer, if set, replaces the reply to a change.
	answer    http.HandlerFunc
	result    string
	documents http.Header
	posts     []string

	now   time.Time
	asked []federation.Change
	// owner runs while the owner decides.
	owner func() error
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, key: federation.GenerateKey(), contract: openContract, card: platformCard, now: time.UnixMilli(1790000000000)}
	site := httptest.NewTLSServer(http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		_, _ = io.WriteString(rw, w.ownCard)
	}))
	platform := httptest.NewServer(w)
	t.Cleanup(func() { site.Close(); platform.Close() })
	w.ownCard = cardOf(w.key, "Lantern")
	w.opts = federation.Options{
		BaseURL: platform.URL, Relationship: relationship, Origin: site.URL, Transport: site.Client().Transport,
		Now: func() time.Time { return w.now },
		Approve: func(_ context.Context, change federation.Change) error {
			if w.asked = append(w.asked, change); w.owner == nil {
				return nil
			}
			w.mu.Lock()
			defer w.mu.Unlock()
			return w.owner()
		},
	}
	w.client = must(federation.New(w.key, &w.opts))
	return w
}

func cardOf(key *federation.Key, name string) string {
	return string(must(federation.NewCard(key, &federation.CardParams{Name: name, URL: "https://127.0.0.1/a2a", Consent: true})).Bytes())
}

func (w *world) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if r.Method == http.MethodGet {
		for name := range w.documents {
			rw.Header().Set(name, w.documents.Get(name))
		}
		if rw.Header().Get("Location") != "" {
			rw.WriteHeader(http.StatusFound)
		}
		_, _ = io.WriteString(rw, map[bool]string{true: w.card, false: w.contract}[r.URL.Path == federation.CardPath])
		return
	}
	body := must(io.ReadAll(r.Body))
	w.posts = append(w.posts, string(body))
	var call struct {
		ID     int
		Method federation.Method
	}
	_ = json.Unmarshal(body, &call)
	switch result := w.result; {
	case w.answer != nil:
		w.answer(rw, r)
	case call.Method == "":
		_, _ = io.WriteString(rw, w.packet(""))
	default:
		if result == "" {
			result = map[federation.Method]string{
				federation.IntroResponse:     `{"status":"pending_owner_review","evidence_id":"agx_fedevd_1"}`,
				federation.ChallengeResponse: `{"status":"verified_federation_key_control","verification":{"verified_federation":true},"safety":{"trust_promoted":true}}`,
				federation.Refresh:           `{"status":"fresh"}`,
				federation.Revoke:            `{"status":"revoked"}`,
			}[call.Method]
		}
		fmt.Fprintf(rw, `{"jsonrpc":"2.0","id":%d,"result":%s}`, call.ID, result)
	}
}

// packet is a challenge, with more fields in its body.
func (w *world) packet(more string) string {
	return `{"identity_challenge_id":"fedchal_1","relationship_id":"` + relationship + `","challenge":"c0ffee",` +
		`"challenge_body":{` + more + `"n":1},"binding":{"remote_key_id":"agx_fedkey_1"}}`
}

func (w *world) inspect() *federation.Evidence { return must(w.client.Inspect(w.t.Context())) }

func (w *world) change(method federation.Method, evidence *federation.Evidence) (*federation.Outcome, error) {
	ctx := w.t.Context()
	switch method {
	case federation.IntroResponse:
		return w.client.Introduce(ctx, evidence, federation.IntroParams{Ref: introRef})
	case federation.ChallengeResponse:
		return w.client.AnswerChallenge(ctx, evidence, must(federation.ParseChallenge([]byte(w.packet("")))))
	case federation.Refresh:
		return w.client.Refresh(ctx, evidence, federation.RefreshParams{EvidenceID: "agx_fedevd_1"})
	case federation.Revoke:
		return w.client.Revoke(ctx, evidence, "agx_fedkey_1")
	}
	_, err := w.client.RequestChallenge(ctx, evidence)
	return nil, err
}

var methods = []federation.Method{
	federation.IntroResponse, federation.RequestChallenge, federation.ChallengeResponse, federation.Refresh, federation.Revoke,
}

// stopped checks that err has the wanted reason, and that nothing reached the platform.
func (w *world) stopped(err, want error) {
	w.t.Helper()
	if !errors.Is(err, want) || errors.Is(err, federation.ErrUnknownOutcome) || len(w.posts) > 0 {
		w.t.Errorf("got %v after %d requests; want %v and none", err, len(w.posts), want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
