package agserver

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"
)

const (
	onboardingSchema = "agoragentic.federation-onboarding.v1"

	methodIntro     = "federation/intro-response"
	methodChallenge = "federation/challenge-response"
	methodRefresh   = "federation/refresh"
	methodRevoke    = "federation/revoke"
)

// The states of a [Relationship], in order. A refresh that finds another key on the card goes back to PendingReview.
const (
	Invited       = "invited"
	PendingReview = "pending_owner_review"
	Pinned        = "pinned"
	KeyVerified   = "verified_federation_key_control"
	Revoked       = "revoked"
)

// A Relationship is where a partner stands, and the ids that the platform's owner would pass to it.
type Relationship struct {
	State    string `json:"state"`
	IntroRef string `json:"intro_ref"`
	// EvidenceID is set by the intro, and KeyID by the pin.
	EvidenceID string `json:"evidence_id,omitempty"`
	KeyID      string `json:"key_id,omitempty"`
}

type relationship struct {
	Relationship
	id, origin        string
	site              http.Handler
	cardURL, cardHash string
	key               ed25519.PublicKey // nil until pinned
	nonces            map[string]bool
	challenge         *challenge
}

type federation struct {
	exposed       []string
	relationships map[string]*relationship
}

func newFederation() federation {
	return federation{[]string{methodIntro, methodChallenge, methodRefresh, methodRevoke}, map[string]*relationship{}}
}

// ExposeFederation sets the methods that the onboarding contract names and the server answers. At first they are all four.
func (s *Server) ExposeFederation(methods ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exposed = append([]string{}, methods...)
}

// Invite invites the partner at an HTTPS origin, and returns the invitation's intro_ref. The server
// reads the partner's card from site, which stands for that origin, and never from the network.
func (s *Server) Invite(relationshipID, origin string, site http.Handler) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	rel := &relationship{id: relationshipID, origin: origin, site: site, nonces: map[string]bool{}}
	rel.State, rel.IntroRef = Invited, randomHex("sha256:", 32)
	s.relationships[relationshipID] = rel
	return rel.IntroRef
}

// Relationship returns where a partner stands. It is zero for one that was never invited.
func (s *Server) Relationship(id string) Relationship {
	s.mu.Lock()
	defer s.mu.Unlock()
	if rel := s.relationships[id]; rel != nil {
		return rel.Relationship
	}
	return Relationship{}
}

// Pin does what the platform's owner does after an intro: it fetches the card again, and pins its key if the card is unchanged.
func (s *Server) Pin(relationshipID string) (Relationship, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rel := s.relationships[relationshipID]
	if rel == nil || rel.State != PendingReview {
		return Relationship{}, errors.New("that relationship has no intro that waits for review")
	}
	card, err := s.fetchCard(rel, rel.cardURL)
	if err != nil {
		return Relationship{}, err
	}
	if card.hash != rel.cardHash {
		return Relationship{}, errors.New("the partner's card has changed since its intro")
	}
	rel.State, rel.key, rel.KeyID = Pinned, card.key, randomHex("agx_fedkey_", 6)
	return rel.Relationship, nil
}

type partnerCard struct {
	hash, keyID string
	key         ed25519.PublicKey
}

func (s *Server) fetchCard(rel *relationship, url string) (*partnerCard, error) {
	req, err := http.NewRequest(http.MethodGet, url, http.NoBody) //nolint:noctx // it goes to a handler, in process
	if err != nil {
		return nil, badRequest("Invalid agent_card_url.")
	}
	served := httptest.NewRecorder()
	s.unlocked(func() { rel.site.ServeHTTP(served, req) })
	var card struct {
		Extensions struct {
			Federation struct {
				Schema  string
				KeyID   string `json:"key_id"`
				DER     []byte `json:"public_key_der_base64"`
				Consent bool   `json:"federation_consent"`
			} `json:"agoragentic:federation"`
		}
	}
	if served.Code != http.StatusOK || json.Unmarshal(served.Body.Bytes(), &card) != nil {
		return nil, refuse(http.StatusBadRequest, "agent_card_unreadable", "The partner's card cannot be read.")
	}
	ext := card.Extensions.Federation
	parsed, _ := x509.ParsePKIXPublicKey(ext.DER) // what does not parse is no Ed25519 key
	key, ok := parsed.(ed25519.PublicKey)
	if !ok || ext.Schema != "agoragentic.agent-federation.v1" || !ext.Consent {
		return nil, refuse(http.StatusBadRequest, "agent_card_invalid", "The card needs the federation extension, with consent and an Ed25519 key as SPKI DER.")
	}
	return &partnerCard{hashRef(served.Body.Bytes()), ext.KeyID, key}, nil
}

// A challenge can be answered once.
type challenge struct {
	ID             string `json:"identity_challenge_id"`
	RelationshipID string `json:"relationship_id"`
	Challenge      string `json:"challenge"`
	Body           object `json:"challenge_body"`
	Binding        object `json:"binding"`
	expires        time.Time
}

// Challenge issues a challenge to a partner whose key is pinned, in place of any earlier one. It returns the packet that the relay route does.
func (s *Server) Challenge(relationshipID string) (json.RawMessage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rel := s.relationships[relationshipID]
	if rel == nil || rel.key == nil {
		return nil, errors.New("that relationship has no pinned key")
	}
	return json.Marshal(s.issueChallenge(rel))
}

func (s *Server) issueChallenge(rel *relationship) *challenge {
	id, expires := randomHex("fedchal_", 6), s.now().Add(signatureWindow)
	rel.challenge = &challenge{
		ID: id, RelationshipID: rel.id, Challenge: randomHex("", 32), expires: expires,
		Body:    object{"challenge_id": id, "relationship_id": rel.id, "remote_origin": rel.origin, "issued_at": iso(s.now()), "expires_at": iso(expires)},
		Binding: object{"remote_key_id": rel.KeyID, "agent_card_url": rel.cardURL},
	}
	return rel.challenge
}

func noGrants() object {
	return object{"key_pin": false, "trust_promotion": false, "routing": false, "execution": false, "referrals": false, "payments": false}
}

func (s *Server) onboardingContract(c *call) (any, error) {
	return object{
		"schema": onboardingSchema, "status": "experimental_onboarding_contract_not_operational_federation", "operational_federation": false,
		"agent_card_url": c.origin() + "/.well-known/agent-card.json", "endpoint": c.origin() + "/api/a2a",
		"methods": slices.Clone(s.exposed), "grants": noGrants(),
	}, nil
}
