package federation

import (
	"context"
	"errors"
	"strings"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/jsjson"
)

var (
	digestForm = lazy.Regexp(`^sha256:[0-9a-f]{64}$`)
	idForm     = lazy.Regexp(`^[[:graph:]]{1,200}$`)
)

const (
	pinPrefix = "agx_fedkey_"
	maxReason = 1000
)

// IntroParams is for [Client.Introduce].
type IntroParams struct {
	// Ref is the invitation's intro_ref: "sha256:" and 64 hex digits.
	Ref string
	// CardHash is for an invitation that hashes the card its own way. The default is the SHA-256 of the bytes that are served.
	CardHash string
}

// Introduce answers an invitation (federation/intro-response), with the key id and hash of the card that the
// partner's origin serves. Its only good outcome is [PendingOwnerReview], which pins nothing.
func (c *Client) Introduce(ctx context.Context, evidence *Evidence, p IntroParams) (*Outcome, error) {
	ref := strings.TrimSpace(p.Ref)
	if !digestForm().MatchString(ref) || (p.CardHash != "" && !digestForm().MatchString(p.CardHash)) {
		return nil, unsigned(IntroResponse, errors.New(`the Ref, and any CardHash, must be "sha256:" and 64 lowercase hex digits`))
	}
	return c.conclude(ctx, evidence, &draft{method: IntroResponse, params: func(own servedCard) jsjson.Object {
		if p.CardHash != "" {
			own.hash = p.CardHash
		}
		return jsjson.Object{
			"intro_ref": ref, "decision": "request_owner_review",
			"agent_card_url": c.origin + CardPath, "agent_card_hash": own.hash, "declared_key_id": own.keyID,
		}
	}})
}

// RefreshParams is for [Client.Refresh].
type RefreshParams struct {
	// EvidenceID is the platform's record of the partner's card, from an earlier [Outcome].
	EvidenceID string
	// Reason is optional.
	Reason string
}

// Refresh asks the platform to fetch the partner's card again (federation/refresh).
// The key must be pinned. If the card has changed, the platform may downgrade the relationship.
func (c *Client) Refresh(ctx context.Context, evidence *Evidence, p RefreshParams) (*Outcome, error) {
	switch {
	case !idForm().MatchString(p.EvidenceID):
		return nil, unsigned(Refresh, errors.New("it needs the EvidenceID that the introduction returned"))
	case len(p.Reason) > maxReason || strings.ToValidUTF8(p.Reason, "") != p.Reason:
		return nil, unsigned(Refresh, errors.New("the Reason must be UTF-8 of at most 1000 bytes"))
	}
	params := jsjson.Object{"evidence_id": p.EvidenceID}
	if p.Reason != "" {
		params["refresh_reason"] = p.Reason
	}
	return c.conclude(ctx, evidence, &draft{method: Refresh, params: fixed(params)})
}

// Revoke ends the relationship (federation/revoke). PinID is the platform's name for the
// pinned key, which starts with "agx_fedkey_", and is not the card's key id.
func (c *Client) Revoke(ctx context.Context, evidence *Evidence, pinID string) (*Outcome, error) {
	if !idForm().MatchString(pinID) || !strings.HasPrefix(pinID, pinPrefix) {
		return nil, unsigned(Revoke, errors.New("it needs the id that the platform gave the pinned key ("+pinPrefix+"…), not the card's key id"))
	}
	return c.conclude(ctx, evidence, &draft{method: Revoke, params: fixed(jsjson.Object{"expected_active_remote_key_id": pinID})})
}

func fixed(params jsjson.Object) func(servedCard) jsjson.Object {
	return func(servedCard) jsjson.Object { return params }
}
