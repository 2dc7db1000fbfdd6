package agserver

import (
	"crypto/ed25519"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gowebpki/jcs"
)

// signatureWindow is how far a timestamp may be from the clock, and how long a challenge lasts.
const signatureWindow = 5 * time.Minute

func (s *Server) federationHandlers() map[string]handler {
	all := map[string]handler{methodIntro: s.intro, methodChallenge: s.answerChallenge, methodRefresh: s.refresh, methodRevoke: s.revoke}
	maps.DeleteFunc(all, func(method string, _ handler) bool { return !slices.Contains(s.exposed, method) })
	return all
}

func denied(code, message string) error { return refuse(http.StatusForbidden, code, message) }

// signedParams are a federation call's params.
type signedParams map[string]json.RawMessage

// text returns a member that is a string, and otherwise nothing.
func (p signedParams) text(name string) (s string) {
	_ = json.Unmarshal(p[name], &s)
	return s
}

// partner reads a call, and finds the relationship that it names.
func (s *Server) partner(c *call) (*relationship, signedParams, error) {
	var params signedParams
	if err := c.decode(&params); err != nil {
		return nil, nil, err
	}
	rel := s.relationships[params.text("relationship_id")]
	if rel == nil || rel.origin != params.text("remote_origin") || rel.State == Revoked {
		return nil, nil, denied("relationship_not_found", "No active relationship has that id and origin.")
	}
	return rel, params, nil
}

func canonicalHash(value any) (string, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	canonical, err := jcs.Transform(text)
	return hashRef(canonical), err
}

// checkAuth checks the signature over the six-line message, then its timestamp, and uses up its nonce.
func (s *Server) checkAuth(rel *relationship, key ed25519.PublicKey, method string, params signedParams) error {
	var members signedParams
	var auth struct {
		Nonce     string
		Timestamp json.RawMessage
		Algorithm string `json:"signature_algorithm"`
		Signature []byte
	}
	shortest, longest := 8, 200
	if method == methodIntro {
		shortest, longest = 16, 256
	}
	if json.Unmarshal(params["auth"], &members) != nil || len(members) != 4 || json.Unmarshal(params["auth"], &auth) != nil ||
		auth.Algorithm != "ed25519" || len(auth.Nonce) < shortest || len(auth.Nonce) > longest {
		return badRequest("auth must be exactly a nonce, timestamp, signature_algorithm and signature.")
	}
	body := maps.Clone(params)
	delete(body, "auth")
	hash, err := canonicalHash(body)
	if err != nil {
		return badRequest("Invalid params: " + err.Error())
	}
	stamp := strings.Trim(string(auth.Timestamp), `"`)
	if !ed25519.Verify(key, []byte(strings.Join([]string{method, rel.id, rel.origin, auth.Nonce, stamp, hash}, "\n")), auth.Signature) {
		return denied("signature_invalid", "The signature does not verify.")
	}
	signedAt, _ := time.Parse(time.RFC3339, stamp) // the zero time is outside the window
	if millis, err := strconv.ParseInt(stamp, 10, 64); err == nil {
		signedAt = time.UnixMilli(millis)
	}
	if s.now().Sub(signedAt).Abs() > signatureWindow {
		return denied("timestamp_out_of_window", "The timestamp is too far from the server's clock.")
	}
	if rel.nonces[method+" "+auth.Nonce] {
		return denied("nonce_replayed", "The nonce has been used.")
	}
	rel.nonces[method+" "+auth.Nonce] = true
	return nil
}

var errNotPinned = denied("key_not_pinned", "The owner has not pinned a key.")

// pinnedPartner is [Server.partner] for a call that the pinned key must have signed.
func (s *Server) pinnedPartner(c *call, method string) (*relationship, signedParams, error) {
	rel, params, err := s.partner(c)
	if err != nil {
		return nil, nil, err
	}
	if rel.key == nil {
		return nil, nil, errNotPinned
	}
	return rel, params, s.checkAuth(rel, rel.key, method, params)
}

var introParams = []string{"agent_card_hash", "agent_card_url", "auth", "decision", "declared_key_id", "intro_ref", "relationship_id", "remote_origin"}

func (s *Server) intro(c *call) (any, error) {
	rel, params, err := s.partner(c)
	if err != nil {
		return nil, err
	}
	cardURL := params.text("agent_card_url")
	switch {
	case !slices.Equal(slices.Sorted(maps.Keys(params)), introParams) || params.text("decision") != "request_owner_review":
		return nil, badRequest("The params must be exactly " + strings.Join(introParams, ", ") + ", with the decision request_owner_review.")
	case !strings.HasPrefix(cardURL, rel.origin+"/"):
		return nil, badRequest("agent_card_url must be on remote_origin.")
	case params.text("intro_ref") != rel.IntroRef:
		return nil, denied("invitation_not_found", "No invitation has that intro_ref.")
	}
	card, err := s.fetchCard(rel, cardURL)
	switch {
	case err != nil:
		return nil, err
	case rel.key != nil:
		return nil, denied("already_pinned", "The owner has already pinned a key.")
	case card.hash != params.text("agent_card_hash") || card.keyID != params.text("declared_key_id"):
		return nil, denied("agent_card_mismatch", "The served card has another hash or key id.")
	}
	if err := s.checkAuth(rel, card.key, methodIntro, params); err != nil {
		return nil, err
	}
	deduped := rel.cardHash == card.hash
	if !deduped {
		rel.EvidenceID = randomHex("agx_fedevd_", 6)
	}
	rel.State, rel.cardURL, rel.cardHash = PendingReview, cardURL, card.hash
	return object{
		"status": PendingReview, "intro_ref": rel.IntroRef, "relationship_id": rel.id, "remote_origin": rel.origin,
		"evidence_id": rel.EvidenceID, "deduped": deduped, "review": object{"owner_review_required": true}, "safety": noGrants(),
	}, nil
}

func (s *Server) relayStatus(*call) (any, error) { return object{"enabled": true}, nil }

func (s *Server) relayChallenge(c *call) (any, error) {
	rel, _, err := s.pinnedPartner(c, "federation/request-challenge")
	if err != nil {
		return nil, err
	}
	return s.issueChallenge(rel), nil
}

func (s *Server) answerChallenge(c *call) (any, error) {
	rel, params, err := s.partner(c)
	if err != nil {
		return nil, err
	}
	var in struct {
		Binding   object
		Signature []byte
	}
	if c.decode(&in) != nil || in.Binding == nil || params.text("signature_algorithm") != "ed25519" {
		return nil, badRequest("binding, signature and signature_algorithm are required.")
	}
	issued := rel.challenge
	switch {
	case rel.key == nil:
		return nil, errNotPinned
	case issued == nil || issued.ID != params.text("identity_challenge_id") || issued.Challenge != params.text("challenge") || s.now().After(issued.expires):
		return nil, denied("challenge_not_found", "The challenge is unknown, used or expired.")
	case !reflect.DeepEqual(in.Binding, issued.Binding):
		return nil, denied("binding_mismatch", "binding is not the one issued.")
	}
	hash, err := canonicalHash(object{"challenge": issued.Challenge, "body": issued.Body})
	if err != nil {
		return nil, err
	}
	if !ed25519.Verify(rel.key, []byte(hash), in.Signature) {
		return nil, denied("signature_invalid", "The signature does not verify.")
	}
	rel.State, rel.challenge = KeyVerified, nil
	return object{
		"status": KeyVerified, "verification": object{"verified_federation": true},
		"safety": object{"trust_promoted": true, "trust_model": "key_control_tofu_not_identity"},
	}, nil
}

func (s *Server) refresh(c *call) (any, error) {
	rel, params, err := s.pinnedPartner(c, methodRefresh)
	if err != nil {
		return nil, err
	}
	if params.text("evidence_id") != rel.EvidenceID {
		return nil, denied("evidence_not_found", "That is not the relationship's evidence.")
	}
	card, err := s.fetchCard(rel, rel.cardURL)
	if err != nil {
		return nil, err
	}
	status := "refreshed"
	rel.cardHash = card.hash
	if !card.key.Equal(rel.key) {
		status, rel.State, rel.key, rel.KeyID, rel.challenge = PendingReview, PendingReview, nil, "", nil
	}
	return object{"status": status, "relationship_id": rel.id, "remote_origin": rel.origin, "evidence_id": rel.EvidenceID}, nil
}

func (s *Server) revoke(c *call) (any, error) {
	rel, params, err := s.pinnedPartner(c, methodRevoke)
	if err != nil {
		return nil, err
	}
	if params.text("expected_active_remote_key_id") != rel.KeyID {
		return nil, denied("active_key_mismatch", "That is not the active key's id.")
	}
	rel.State, rel.key, rel.challenge = Revoked, nil, nil
	return object{"status": Revoked, "relationship_id": rel.id, "remote_origin": rel.origin}, nil
}
