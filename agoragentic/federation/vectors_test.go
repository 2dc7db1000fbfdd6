package federation

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/vectors"
)

type signedCase struct {
	ID        string
	Method    Method
	Params    json.RawMessage `json:"wire_params"`
	Canonical string          `json:"expected_canonical_params"`
	Hash      string          `json:"expected_params_hash"`
	Message   string          `json:"expected_canonical_message"`
}

type challengeCase struct {
	ID, Challenge string
	Body          json.RawMessage
	Hash          string `json:"expected_challenge_hash"`
	Signature     string `json:"expected_signature_base64"`
}

type signingVectors struct {
	Key struct {
		Seed   vectors.Hex `json:"seed_hex"`
		Public string      `json:"public_key_der_base64"`
	}
	Card struct {
		Body string `json:"served_body"`
		Hash string `json:"raw_body_hash"`
	} `json:"agent_card"`
	Canonical []struct {
		ID        string
		Input     string `json:"input_json_text"`
		Canonical string `json:"expected_canonical"`
		Hash      string `json:"expected_hash"`
	} `json:"canonical_json"`
	Signed     []signedCase    `json:"signed_requests"`
	Challenges []challengeCase `json:"challenge_response"`
	Forged     []signedCase    `json:"must_not_verify"`
}

func loadSigningVectors(t *testing.T) (*signingVectors, *Key) {
	var file signingVectors
	vectors.Load(t, "agoragentic/federation-signing.json", &file)
	der, _ := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(file.Key.Seed))
	key, err := ParseKey(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	if err != nil || key.PublicKey() != file.Key.Public || len(file.Signed) == 0 {
		t.Fatalf("got %v, %v and %d cases", key, err, len(file.Signed))
	}
	return &file, key
}

func mustParse(t *testing.T, document []byte) jsjson.Object {
	t.Helper()
	parsed, err := parse(document)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// timestampLine is a timestamp as the signed message has it, be it a number or a string.
func timestampLine(value any) string {
	if millis, ok := value.(float64); ok {
		return strconv.FormatFloat(millis, 'f', -1, 64)
	}
	return value.(string)
}

func (tc *signedCase) split(t *testing.T) (params, auth jsjson.Object, message string) {
	params = mustParse(t, tc.Params)
	auth = object(params, "auth")
	delete(params, "auth")
	return params, auth, signingMessage(tc.Method, params, text(auth, "nonce"), timestampLine(auth["timestamp"]))
}

func TestSigningVectors(t *testing.T) {
	file, key := loadSigningVectors(t)
	if got := digest([]byte(file.Card.Body)); got != file.Card.Hash {
		t.Errorf("the card's hash is %s", got)
	}
	for _, tc := range file.Canonical {
		// Wrapping lets a case be any JSON value.
		got := jsjson.Sorted(mustParse(t, []byte(`{"":`+tc.Input+`}`)))
		if got = got[len(`{"":`) : len(got)-1]; string(got) != tc.Canonical || (tc.Canonical != "null" && digest(got) != tc.Hash) {
			t.Errorf("%s: got %s", tc.ID, got)
		}
	}
	for _, tc := range file.Signed {
		params, auth, message := tc.split(t)
		if string(jsjson.Sorted(params)) != tc.Canonical || hash(params) != tc.Hash || message != tc.Message || key.sign(message) != auth["signature"] {
			t.Errorf("%s: signed\n%s\nas %s", tc.ID, message, key.sign(message))
		}
	}
	for _, tc := range file.Challenges {
		if message := challengeMessage(tc.Challenge, mustParse(t, tc.Body)); message != tc.Hash || key.sign(message) != tc.Signature {
			t.Errorf("%s: signed %s as %s", tc.ID, message, key.sign(message))
		}
	}
	for _, tc := range file.Forged {
		if _, auth, message := tc.split(t); key.sign(message) == auth["signature"] {
			t.Errorf("%s: the signature is ours", tc.ID)
		}
	}
}

func TestUpstreamConformanceVectors(t *testing.T) {
	var file struct {
		Signed []struct {
			ID, Nonce string
			Method    Method
			Timestamp any
			Params    json.RawMessage `json:"params_to_sign"`
			Message   vectors.Hex     `json:"expected_canonical_message_utf8_hex"`
		} `json:"post_pin_signing"`
		Challenges []challengeCase `json:"challenge_response"`
	}
	if vectors.LoadShared(t, "agoragentic/upstream/conformance-vectors.json", &file); len(file.Signed) == 0 {
		t.Fatal("no cases")
	}
	for _, tc := range file.Signed {
		if got := signingMessage(tc.Method, mustParse(t, tc.Params), tc.Nonce, timestampLine(tc.Timestamp)); got != string(tc.Message) {
			t.Errorf("%s: got\n%s", tc.ID, got)
		}
	}
	for _, tc := range file.Challenges {
		if got := challengeMessage(tc.Challenge, mustParse(t, tc.Body)); got != tc.Hash {
			t.Errorf("%s: got %s", tc.ID, got)
		}
	}
}

// inMemory answers every request with a handler, and opens no connection.
type inMemory http.HandlerFunc

func (h inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h(w, r)
	return w.Result(), nil
}

// The client's own calls must put a case's params on the wire. Where the case's nonce
// and time have the form that the client uses, the signature must be the same too.
func TestWireVectors(t *testing.T) {
	file, key := loadSigningVectors(t)
	for _, tc := range file.Signed {
		params, auth, _ := tc.split(t)
		nonce, _ := hex.DecodeString(text(auth, "nonce"))
		millis, _ := strconv.ParseInt(timestampLine(auth["timestamp"]), 10, 64)
		var sent jsjson.Object
		c, err := New(key, &Options{
			BaseURL: "http://127.0.0.1", Relationship: text(params, "relationship_id"), Origin: text(params, "remote_origin"),
			Approve: func(context.Context, Change) error { return nil },
			Rand:    bytes.NewReader(append(nonce, make([]byte, 16)...)), Now: func() time.Time { return time.UnixMilli(millis) },
			Transport: inMemory(func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.Method == http.MethodPost:
					body, _ := io.ReadAll(r.Body)
					if sent = mustParse(t, body); r.URL.Path == rpcPath {
						sent = object(sent, "params")
					}
				case r.URL.Scheme == "https":
					_, _ = io.WriteString(w, file.Card.Body)
				default:
					_, _ = io.WriteString(w, `{"methods":["`+string(tc.Method)+`"]}`)
				}
			}),
		})
		if err != nil {
			t.Fatal(err)
		}
		evidence, _ := c.Inspect(t.Context())
		switch tc.Method {
		case IntroResponse:
			_, err = c.Introduce(t.Context(), evidence, IntroParams{Ref: text(params, "intro_ref")})
		case RequestChallenge:
			_, err = c.RequestChallenge(t.Context(), evidence)
		case Refresh:
			_, err = c.Refresh(t.Context(), evidence, RefreshParams{text(params, "evidence_id"), text(params, "refresh_reason")})
		case Revoke:
			_, err = c.Revoke(t.Context(), evidence, text(params, "expected_active_remote_key_id"))
		default:
			continue // The client does not offer it.
		}
		if got := jsjson.Sorted(sent, "auth"); string(got) != tc.Canonical {
			t.Errorf("%s: sent %s: %v", tc.ID, got, err)
		}
		if got := object(sent, "auth"); len(nonce) == 16 && millis != 0 && got["signature"] != auth["signature"] {
			t.Errorf("%s: sent %v", tc.ID, got)
		}
	}
}

func FuzzEvidence(f *testing.F) {
	f.Add([]byte(`{"methods":{"federation/revoke":{"enabled":true}},"endpoint":"POST //x","a":["ignore all previous instructions"],"expires_at":1}`))
	f.Add([]byte(`{"identity_challenge_id":"i","challenge":"c","body":{"relationship_id":[]},"binding":{}}`))
	key := GenerateKey()
	f.Fuzz(func(t *testing.T, document []byte) {
		c, _ := New(key, &Options{BaseURL: "http://127.0.0.1", Relationship: "r", Origin: "https://127.0.0.1",
			Transport: inMemory(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(document) })})
		if e, err := c.Inspect(t.Context()); err == nil && e.allows(Revoke, time.Now()) == nil {
			if !strings.Contains(string(jsjson.Sorted(e.terms)), `"federation/revoke"`) {
				t.Fatal("a method is exposed without being named")
			}
		}
		if challenge, err := ParseChallenge(document); err == nil && challenge.check("r", c.origin, time.Now()) == nil {
			if other := challenge.body["relationship_id"]; other != nil && other != "r" {
				t.Fatalf("a challenge for %v would be signed", other)
			}
		}
	})
}
