package agserver_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/vectors"
)

func TestRoutesVectors(t *testing.T) {
	var routes []struct {
		Method, Path, Auth string
		InSeed             bool `json:"in_seed"`
	}
	vectors.Load(t, "agoragentic/routes.json", &routes)
	_, anyone, _ := start(t, agserver.Options{})
	for _, route := range routes {
		pattern := route.Method + " " + route.Path
		r := anyone.do(strings.ReplaceAll(pattern, "{id}", agserver.EchoID), "{}")
		if served := anyone.server.Requests()[pattern] > 0; !served && route.InSeed {
			t.Errorf("%s is not served", pattern)
		} else if served && (r.status == http.StatusUnauthorized) != (route.Auth == "bearer") {
			t.Errorf("%s, whose auth is %s, answers a stranger with %d", pattern, route.Auth, r.status)
		}
	}
}

// missing lists the members of want that got lacks, or has as another kind of value.
func missing(path string, want, got any) (paths []string) {
	if reflect.TypeOf(want) != reflect.TypeOf(got) {
		return []string{path}
	}
	switch want := want.(type) {
	case map[string]any:
		for name, member := range want {
			paths = append(paths, missing(path+"."+name, member, got.(map[string]any)[name])...)
		}
	case []any:
		if rows := got.([]any); len(want) > 0 && len(rows) == 0 {
			return []string{path}
		} else if len(want) > 0 {
			return missing(path+".0", want[0], rows[0])
		}
	}
	return paths
}

// Each example must be part of some reply that the server gives on its route.
func TestExamplesVectors(t *testing.T) {
	var file struct {
		Examples []struct {
			ID, Route string
			Status    int
			Body      any
		}
	}
	vectors.Load(t, "agoragentic/examples.json", &file)
	_, anyone, frozen := start(t, agserver.Options{})
	_, _, open := start(t, agserver.Options{Open: true})
	_, hasty, _ := start(t, agserver.Options{RateLimited: true, Now: func() time.Time { return time.Unix(0, 0) }})
	for range 15 {
		hasty.do("GET /api/health", "")
	}
	p := newPartner(t, time.Now())
	p.pin()
	replies := []reply{
		anyone.do("GET /api/wallet", ""), hasty.do("GET /api/health", ""), anyone.rpc("tasks/get", `{"id":"none"}`), p.answer(p.challenge()),
		frozen.quote(agserver.SummarizerID), frozen.spend(frozen.quote(agserver.SummarizerID)),
		open.quote(agserver.SummarizerID), open.spend(open.quote(agserver.SummarizerID)), open.do("POST /api/execute", `{"task":"fold laundry"}`),
		open.do("POST /api/invoke/"+agserver.EchoID+"?async=true", "{}"),
	}
	for _, example := range file.Examples {
		if example.Status == 0 {
			request, _ := json.Marshal(example.Body)
			open.do(example.Route, string(request)).want(200, "error=<nil>")
			continue
		}
		candidates := replies
		if strings.HasPrefix(example.Route, "GET ") && example.Status == http.StatusOK {
			candidates = []reply{anyone.do(example.Route, "")}
		}
		fewest := []string{"a reply with its status"}
		for i, r := range candidates {
			if lacks := missing("", example.Body, r.body); r.status == example.Status && (len(lacks) == 0 || i == 0) {
				fewest = lacks
			}
		}
		if len(fewest) > 0 {
			t.Errorf("%s: the server lacks %v", example.ID, fewest)
		}
	}
}

type signedCase struct {
	ID, Method string
	Params     json.RawMessage `json:"wire_params"`
}

type signingVectors struct {
	Key struct {
		ID   string      `json:"key_id"`
		Seed vectors.Hex `json:"seed_hex"`
	}
	Card struct {
		Body string `json:"served_body"`
		Hash string `json:"raw_body_hash"`
	} `json:"agent_card"`
	Signed []signedCase `json:"signed_requests"`
	Forged []signedCase `json:"must_not_verify"`
}

// A partner has the vectors' key and card, and signs by hand.
type partner struct {
	caller
	file                 signingVectors
	id, origin, introRef string
	now                  time.Time
	nonces               int
}

func newPartner(t *testing.T, now time.Time) *partner {
	p := &partner{now: now}
	vectors.Load(t, "agoragentic/federation-signing.json", &p.file)
	_, p.caller, _ = start(t, agserver.Options{Now: func() time.Time { return now }})
	first := reply{}
	_ = json.Unmarshal(p.file.Signed[0].Params, &first.body)
	p.id, p.origin = first.get("relationship_id"), first.get("remote_origin")
	p.introRef = p.server.Invite(p.id, p.origin, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, p.file.Card.Body) }))
	return p
}

// hash relies on encoding/json being canonical for plain ASCII.
func hash(value any) string {
	text, _ := json.Marshal(value)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}

func (p *partner) signature(message string) string {
	return base64.StdEncoding.EncodeToString(ed25519.Sign(ed25519.NewKeyFromSeed(p.file.Key.Seed), []byte(message)))
}

func (p *partner) signed(method string, params map[string]any) string {
	p.nonces++
	params["relationship_id"], params["remote_origin"] = p.id, p.origin
	nonce, stamp := fmt.Sprintf("%032d", p.nonces), p.now.UnixMilli()
	signature := p.signature(fmt.Sprintf("%s\n%s\n%s\n%s\n%d\n%s", method, p.id, p.origin, nonce, stamp, hash(params)))
	params["auth"] = map[string]any{"nonce": nonce, "timestamp": stamp, "signature_algorithm": "ed25519", "signature": signature}
	text, _ := json.Marshal(params)
	return string(text)
}

func (p *partner) call(method string, params map[string]any) reply {
	return p.rpc(method, p.signed(method, params))
}

func (p *partner) pin() agserver.Relationship {
	p.call("federation/intro-response", map[string]any{
		"intro_ref": p.introRef, "agent_card_url": p.origin + "/card.json", "agent_card_hash": p.file.Card.Hash,
		"declared_key_id": p.file.Key.ID, "decision": "request_owner_review",
	}).want(200, "result.status=pending_owner_review")
	pinned, err := p.server.Pin(p.id)
	if err != nil {
		p.t.Fatal(err)
	}
	return pinned
}

const relay = "POST /api/federation/challenge-relay/request-challenge"

func (p *partner) challenge() map[string]any {
	return p.do(relay, p.signed("federation/request-challenge", map[string]any{})).want(200).body.(map[string]any)
}

func (p *partner) answer(packet map[string]any) reply {
	text, _ := json.Marshal(map[string]any{
		"relationship_id": p.id, "remote_origin": p.origin, "identity_challenge_id": packet["identity_challenge_id"],
		"challenge": packet["challenge"], "binding": packet["binding"], "signature_algorithm": "ed25519",
		"signature": p.signature(hash(map[string]any{"challenge": packet["challenge"], "body": packet["challenge_body"]})),
	})
	return p.rpc("federation/challenge-response", string(text))
}

// The vectors' invitation and ids are not this server's, so a good signature is refused only after it has verified.
func TestFederationSigningVectors(t *testing.T) {
	p := newPartner(t, time.Now())
	p.pin()
	badSignature := func(c signedCase) (bad, served bool) {
		if c.Method == "federation/request-challenge" {
			return p.do(relay, string(c.Params)).get("error") == "signature_invalid", true
		}
		r := p.rpc(c.Method, string(c.Params))
		return r.get("error.data.error") == "signature_invalid", r.get("error.code") != "-32601"
	}
	for _, c := range p.file.Signed {
		if bad, _ := badSignature(c); bad {
			t.Errorf("%s does not verify", c.ID)
		}
	}
	for _, c := range p.file.Forged {
		if bad, served := badSignature(c); served && !bad {
			t.Errorf("%s verifies", c.ID)
		}
	}
}

func TestFederationFromInvitationToRevocation(t *testing.T) {
	p := newPartner(t, time.Now())
	const refresh, revoke = "federation/refresh", "federation/revoke"
	p.call(refresh, map[string]any{}).want(200, "error.data.error=key_not_pinned")
	pinned := p.pin()

	packet := p.challenge()
	body := packet["challenge_body"]
	packet["challenge_body"] = packet["binding"]
	p.answer(packet).want(200, "error.data.error=signature_invalid")
	packet["challenge_body"] = body
	p.answer(packet).want(200, "result.status=verified_federation_key_control")
	p.answer(packet).want(200, "error.data.error=challenge_not_found")

	once := p.signed(refresh, map[string]any{"evidence_id": pinned.EvidenceID})
	p.rpc(refresh, once).want(200, "result.status=refreshed")
	p.rpc(refresh, once).want(200, "error.data.error=nonce_replayed")
	p.now = p.now.Add(time.Hour)
	p.call(refresh, map[string]any{"evidence_id": pinned.EvidenceID}).want(200, "error.data.error=timestamp_out_of_window")
	p.now = p.now.Add(-time.Hour)

	p.server.ExposeFederation(revoke)
	p.call(refresh, map[string]any{"evidence_id": pinned.EvidenceID}).want(200, "error.code=-32601")
	p.call(revoke, map[string]any{"expected_active_remote_key_id": "other"}).want(200, "error.data.error=active_key_mismatch")
	p.call(revoke, map[string]any{"expected_active_remote_key_id": pinned.KeyID}).want(200, "result.status=revoked")
}
