package federation

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
)

// Status is all that a change achieved. None of them is trust.
type Status string

// The statuses.
const (
	// PendingOwnerReview means that the platform's owner may review the card. Nothing is pinned.
	PendingOwnerReview Status = "pending owner review"
	// KeyControlShown means that the partner controls the pinned key. It says nothing of who the partner is.
	KeyControlShown Status = "key control shown"
	// Answered means that the platform answered a refresh or a revocation without an error.
	// Those results are not documented, so see [Outcome.Reported].
	Answered Status = "answered"
)

// Outcome is the result of a change. It leaves out the platform's claims that a partner is verified or its trust promoted.
type Outcome struct {
	Method Method
	Status Status
	// Reported is the platform's own status, for an outcome that is [Answered].
	Reported string
	// EvidenceID is for [Client.Refresh], and PinID for [Client.Revoke]. Each is set if the platform gave it.
	EvidenceID, PinID string
}

// String says what happened, and what did not.
func (o Outcome) String() string {
	said := ""
	if o.Reported != "" {
		said = " with " + httpx.Quote(o.Reported)
	}
	return fmt.Sprintf("%s: %s%s; this proves no identity and authorizes nothing", o.Method, o.Status, said)
}

// accepted has the one result that each documented method may give.
var accepted = map[Method]struct {
	wire   string
	status Status
}{
	IntroResponse:     {"pending_owner_review", PendingOwnerReview},
	ChallengeResponse: {"verified_federation_key_control", KeyControlShown},
}

// conclude makes a change and reads its result.
func (c *Client) conclude(ctx context.Context, evidence *Evidence, d *draft) (*Outcome, error) {
	result, err := c.apply(ctx, evidence, d)
	if err != nil {
		return nil, err
	}
	if err := agrees(result, jsjson.Object{"relationship_id": c.relationship, "remote_origin": c.origin}); err != nil {
		return nil, unknown(d.method, fmt.Errorf("%w: it %w", ErrUnexpectedResult, err))
	}
	outcome := &Outcome{Method: d.method, EvidenceID: text(result, "evidence_id"), PinID: findPin(result)}
	if outcome.PinID == "" && d.challenge != nil {
		outcome.PinID = findPin(d.challenge.packet)
	}
	switch want, documented := accepted[d.method]; {
	case !documented:
		outcome.Status, outcome.Reported = Answered, text(result, "status")
	case text(result, "status") == want.wire:
		outcome.Status = want.status
	default:
		return nil, unknown(d.method, fmt.Errorf("%w: the status is %s, and only %q is accepted", ErrUnexpectedResult, httpx.Quote(text(result, "status")), want.wire))
	}
	return outcome, nil
}

// agrees fails if o has one of want's fields with another value.
func agrees(o, want jsjson.Object) error {
	for key, value := range want {
		if got, ok := o[key]; ok && got != value {
			return fmt.Errorf("has another %s", key)
		}
	}
	return nil
}

// findPin looks for the pinned key's id by its prefix, since the field that holds it is not documented.
func findPin(o jsjson.Object) string {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if id := text(o, key); strings.HasPrefix(id, pinPrefix) {
			return id
		}
		if id := findPin(object(o, key)); id != "" {
			return id
		}
	}
	return ""
}
