package federation

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
)

// CardPath is where an origin serves its Agent Card.
const CardPath = "/.well-known/agent-card.json"

const (
	cardExtension = "agoragentic:federation"
	maxKeyID      = 128
)

// CardParams describes the partner, for [NewCard].
type CardParams struct {
	Name, Description string
	// URL is the partner's A2A endpoint.
	URL string
	// KeyID names the key. The default is made from the public key.
	KeyID string
	// Consent and CapabilityExchange say what the owner agrees to: federating, and exchanging lists of capabilities.
	Consent, CapabilityExchange bool
}

// Card is the partner's Agent Card, which declares its federation key. Serve it at [CardPath].
// The same key and params always give the same bytes, so a restart does not change its hash.
type Card struct{ body []byte }

// NewCard returns a minimal A2A 0.3 card. An agent that has a card already can instead copy this one's "extensions" into it.
func NewCard(key *Key, p *CardParams) (*Card, error) {
	if err := key.check(); err != nil {
		return nil, fmt.Errorf("federation: %w", err)
	}
	if p == nil || p.Name == "" {
		return nil, errors.New("federation: CardParams.Name is missing")
	}
	if u, err := httpx.ParseBaseURL(p.URL); err != nil {
		return nil, fmt.Errorf("federation: CardParams.URL: %w", err)
	} else if u.User != nil {
		return nil, errors.New("federation: CardParams.URL holds a user or password, and a card is public")
	}
	if len(p.KeyID) > maxKeyID {
		return nil, fmt.Errorf("federation: CardParams.KeyID has %d bytes; the limit is %d", len(p.KeyID), maxKeyID)
	}
	body, err := json.MarshalIndent(jsjson.Object{
		"protocolVersion": "0.3.0", "preferredTransport": "JSONRPC", "version": "1",
		"name": p.Name, "description": p.Description, "url": strings.TrimSpace(p.URL),
		"capabilities": jsjson.Object{}, "skills": []any{},
		"defaultInputModes": []string{"text/plain"}, "defaultOutputModes": []string{"text/plain"},
		"extensions": jsjson.Object{cardExtension: jsjson.Object{
			"schema":                "agoragentic.agent-federation.v1",
			"trust_model":           "key_control_tofu_not_identity",
			"key_id":                cmp.Or(p.KeyID, key.defaultID()),
			"public_key_der_base64": key.PublicKey(),
			"federation_consent":    p.Consent,
			"capability_exchange":   p.CapabilityExchange,
		}},
	}, "", "  ")
	return &Card{append(body, '\n')}, err
}

// Bytes returns the card as it is served, for a site of static files.
func (c *Card) Bytes() []byte { return bytes.Clone(c.body) }

// ServeHTTP answers GET and HEAD with the card.
func (c *Card) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// A proxy that rewrote or kept the card would show the platform other bytes than were signed for.
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.body))
}

// servedCard is the partner's card as the platform will find it.
type servedCard struct{ hash, keyID string }

func (c *Client) fetchOwnCard(ctx context.Context) (card servedCard, err error) {
	body, parsed, err := c.fetch(ctx, c.origin+CardPath)
	if err != nil {
		return card, err
	}
	declared := object(object(parsed, "extensions"), cardExtension)
	card = servedCard{digest(body), text(declared, "key_id")}
	if text(declared, "public_key_der_base64") != c.key.PublicKey() || card.keyID == "" {
		return card, fmt.Errorf("%w: the card at %s does not declare this key; serve the one from NewCard", ErrMismatch, c.origin)
	}
	return card, nil
}

var originForm = lazy.Regexp(`^https://([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:[1-9][0-9]{0,4})?$`)

// parseOrigin returns the one spelling of an origin that is signed.
func parseOrigin(origin string) (string, error) {
	origin = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(origin)), "/"), ":443")
	if !originForm().MatchString(origin) {
		return "", errors.New("write it as https://host or https://host:port, in ASCII and with no path")
	}
	return origin, nil
}
