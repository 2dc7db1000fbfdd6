package federation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/textfile"
)

// Challenge is what the platform issues once its owner has pinned the partner's key. It can be answered once.
type Challenge struct {
	id, value             string
	packet, body, binding jsjson.Object
}

// ParseChallenge reads a challenge that came by hand: a JSON object with "identity_challenge_id",
// "challenge", "challenge_body" (or "body") and "binding".
func ParseChallenge(packet []byte) (challenge *Challenge, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("federation: challenge: %w", err)
		}
	}()
	if len(packet) > maxDocumentBytes {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, maxDocumentBytes)
	}
	if packet, err = textfile.Decode(packet); err != nil {
		return nil, err
	}
	parsed, err := parse(packet)
	if err != nil {
		return nil, err
	}
	return newChallenge(parsed)
}

func newChallenge(packet jsjson.Object) (*Challenge, error) {
	c := &Challenge{
		id: text(packet, "identity_challenge_id"), value: text(packet, "challenge"),
		packet: packet, body: object(packet, "challenge_body"), binding: object(packet, "binding"),
	}
	if c.body == nil {
		c.body = object(packet, "body")
	}
	if c.id == "" || c.value == "" || c.body == nil || c.binding == nil {
		return nil, fmt.Errorf(`%w: it needs the strings "identity_challenge_id" and "challenge", and the objects "challenge_body" and "binding"`, ErrMalformed)
	}
	return c, nil
}

// ID returns the platform's name for the challenge.
func (c *Challenge) ID() string { return c.id }

// check refuses a challenge whose answer someone else could use as their own.
func (c *Challenge) check(relationship, origin string, now time.Time) error {
	for _, part := range []jsjson.Object{c.packet, c.body, c.binding} {
		if err := agrees(part, jsjson.Object{"relationship_id": relationship, "remote_origin": origin}); err != nil {
			return fmt.Errorf("%w: the challenge %w", ErrMismatch, err)
		}
		if expired(part, now) {
			return fmt.Errorf("%w: the challenge has expired; request another", ErrStale)
		}
	}
	if cmp.Or(text(c.packet, "relationship_id"), text(c.body, "relationship_id"), text(c.binding, "relationship_id")) == "" {
		return fmt.Errorf("%w: the challenge names no relationship", ErrMismatch)
	}
	return nil
}

// RequestChallenge asks the platform's relay for the challenge, once the key is pinned.
// It is signed, so it needs approval like any change.
func (c *Client) RequestChallenge(ctx context.Context, evidence *Evidence) (*Challenge, error) {
	packet, err := c.apply(ctx, evidence, &draft{method: RequestChallenge, params: fixed(jsjson.Object{})})
	if err != nil {
		return nil, err
	}
	challenge, err := newChallenge(packet)
	if err != nil {
		return nil, unknown(RequestChallenge, err)
	}
	return challenge, nil
}

// AnswerChallenge signs a challenge (federation/challenge-response). Its only good outcome is [KeyControlShown].
func (c *Client) AnswerChallenge(ctx context.Context, evidence *Evidence, challenge *Challenge) (*Outcome, error) {
	if challenge == nil || challenge.id == "" {
		return nil, unsigned(ChallengeResponse, errors.New("a challenge is required; RequestChallenge and ParseChallenge return one"))
	}
	return c.conclude(ctx, evidence, &draft{method: ChallengeResponse, challenge: challenge, params: fixed(jsjson.Object{
		"identity_challenge_id": challenge.id, "challenge": challenge.value, "binding": challenge.binding,
	})})
}
