package federation_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/agoragentic/federation"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func pemOf(key any) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))
}

func TestAKeyIsSavedOnceAndReadHoweverItWasCopied(t *testing.T) {
	key, path := federation.GenerateKey(), filepath.Join(t.TempDir(), "federation.key")
	if err := key.Save(path); err != nil {
		t.Fatal(err)
	}
	if err := federation.GenerateKey().Save(path); !errors.Is(err, fs.ErrExist) || must(federation.LoadKey(path)).PublicKey() != key.PublicKey() {
		t.Errorf("saving over it: %v", err)
	}
	text := string(must(os.ReadFile(path)))
	for _, lineBreak := range []string{"\r\n", "\n    ", " ", `\n`} {
		if got, err := federation.ParseKey([]byte("\ufeff\"" + strings.ReplaceAll(text, "\n", lineBreak) + `"`)); err != nil || got.PublicKey() != key.PublicKey() {
			t.Errorf("%q: got %v, %v", lineBreak, got, err)
		}
	}
}

func TestOnlyADedicatedKeyIsTaken(t *testing.T) {
	walletFile := filepath.Join(t.TempDir(), "wallet.json")
	if err := solanakey.Generate().Save(walletFile); err != nil {
		t.Fatal(err)
	}
	ours := pemOf(ed25519.NewKeyFromSeed(make([]byte, 32)))
	for _, text := range []string{
		string(must(os.ReadFile(walletFile))), strings.Repeat("7f", 32), "amk_" + rand.Text(),
		pemOf(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))), ours + ours, strings.Replace(ours, "AAAA", "", 1),
	} {
		if _, err := federation.ParseKey([]byte(text)); err == nil || strings.Contains(err.Error(), text[len(text)/2:][:12]) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
	if _, err := federation.New(&federation.Key{}, nil); err == nil || !strings.Contains(err.Error(), "key") {
		t.Errorf("an empty key: got %v", err)
	}
}

func TestTheKeyNeverPrints(t *testing.T) {
	seed := []byte("marker-marker-marker-marker-mark")
	text := pemOf(ed25519.NewKeyFromSeed(seed))
	w := newWorld(t)
	key := must(federation.ParseKey([]byte(text)))
	w.client, w.ownCard = must(federation.New(key, &w.opts)), cardOf(key, "Lantern")
	outcome := must(w.change(federation.IntroResponse, w.inspect()))
	_, pasted := federation.LoadKey(text)

	var out bytes.Buffer
	for _, value := range []any{key, *key, struct{ hidden federation.Key }{*key}, w.client, *w.client, w.asked, outcome, pasted, w.posts, w.ownCard} {
		fmt.Fprintf(&out, "%v %+[1]v %#[1]v %[1]s %[1]x %[1]d\n", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "value", value)
	}
	for _, form := range []string{
		"marker", fmt.Sprintf("%x", seed[:6]), strings.Trim(fmt.Sprintf("%d", seed[:6]), "[]"), "0x6d, 0x61, 0x72, 0x6b, 0x65",
		base64.StdEncoding.EncodeToString(seed[:9]), strings.Fields(text)[3][24:],
	} {
		if strings.Contains(out.String(), form) {
			t.Errorf("the output holds %q", form)
		}
	}
}

func TestTheCardIsServedAsItsBytes(t *testing.T) {
	key := federation.GenerateKey()
	card := must(federation.NewCard(key, &federation.CardParams{Name: "Lantern", URL: "https://127.0.0.1/a2a", Consent: true}))
	for method, want := range map[string]string{http.MethodGet: cardOf(key, "Lantern"), http.MethodHead: "", http.MethodPost: ""} {
		w := httptest.NewRecorder()
		card.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), method, federation.CardPath, nil))
		if w.Body.String() != want || (w.Code == http.StatusOK) == (method == http.MethodPost) {
			t.Errorf("%s: got %d %s", method, w.Code, w.Body)
		}
	}
}

func TestUpstreamSchemaVectors(t *testing.T) {
	w := newWorld(t)
	must(w.change(federation.ChallengeResponse, w.inspect()))
	must(w.change(federation.Refresh, w.inspect()))
	field := func(document string, path ...string) (value any) {
		if err := json.Unmarshal([]byte(document), &value); err != nil {
			t.Fatal(err)
		}
		for _, key := range path {
			value = value.(map[string]any)[key]
		}
		return value
	}
	for name, value := range map[string]any{
		"agent-card-federation-extension":      field(w.ownCard, "extensions", "agoragentic:federation"),
		"federation-challenge-response.params": field(w.posts[0], "params"),
		"post-pin-auth":                        field(w.posts[1], "params", "auth"),
	} {
		var schema json.RawMessage
		vectors.LoadShared(t, "agoragentic/upstream/schemas/"+name+".schema.json", &schema)
		if err := jsonschema.MustCompileString(name, string(schema)).Validate(value); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
