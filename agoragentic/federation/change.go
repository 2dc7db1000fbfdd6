package federation

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/plaintext"
)

// Method names a change.
type Method string

// The methods that a [Client] can sign.
const (
	IntroResponse     Method = "federation/intro-response"
	RequestChallenge  Method = "federation/request-challenge"
	ChallengeResponse Method = "federation/challenge-response"
	Refresh           Method = "federation/refresh"
	Revoke            Method = "federation/revoke"
)

const (
	rpcPath   = "/api/a2a"
	relayPath = "/api/federation/challenge-relay/request-challenge"
)

// Change is what the owner is asked to approve. An approval is used once.
type Change struct {
	Method Method
	// Platform is the origin that the change goes to.
	Platform string
	// Params is exactly what will be sent, less the nonce, the time and the signature.
	Params json.RawMessage
	// ChallengeBody is what a challenge's signature also covers.
	ChallengeBody json.RawMessage
	Evidence      *Evidence
}

// String returns one line that is safe to show in a terminal.
func (c Change) String() string {
	line := fmt.Sprintf("%s to %s with %s", c.Method, c.Platform, plaintext.JSON(c.Params))
	if c.ChallengeBody != nil {
		line += ", signing " + plaintext.JSON(c.ChallengeBody)
	}
	if c.Evidence != nil && len(c.Evidence.traps) > 0 {
		line += fmt.Sprintf("; the evidence holds a trap: %v", c.Evidence.traps[0])
	}
	return line
}

// A draft is a change before it is approved.
type draft struct {
	method Method
	// params gives the method's own params.
	params func(own servedCard) jsjson.Object
	// challenge is set if it is signed in place of the params.
	challenge *Challenge
}

// apply is the only way to a signature. It returns the platform's result.
func (c *Client) apply(ctx context.Context, evidence *Evidence, d *draft) (jsjson.Object, error) {
	params, err := c.authorize(ctx, evidence, d)
	if err == nil {
		err = c.sign(d, params)
	}
	if err != nil {
		return nil, unsigned(d.method, err)
	}
	result, err := c.send(ctx, d.method, params)
	if err != nil && !refused(err) {
		return nil, unknown(d.method, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", d.method, err)
	}
	return result, nil
}

// authorize returns params that the owner approved, on evidence that still holds.
func (c *Client) authorize(ctx context.Context, evidence *Evidence, d *draft) (jsjson.Object, error) {
	switch {
	case c.approve == nil:
		return nil, fmt.Errorf("%w: Options.Approve is not set", ErrNotApproved)
	case evidence == nil || evidence.base != c.base.String():
		return nil, fmt.Errorf("%w: it must come from Inspect, on this platform", ErrMismatch)
	}
	evidence = new(*evidence) // What was reviewed must not be swapped while the owner decides.
	own, err := c.review(ctx, evidence, d)
	if err != nil {
		return nil, err
	}
	params := d.params(own)
	params["relationship_id"], params["remote_origin"] = c.relationship, c.origin
	change := Change{Method: d.method, Platform: evidence.base, Params: jsjson.Sorted(params), Evidence: new(*evidence)}
	if d.challenge != nil {
		change.ChallengeBody = jsjson.Sorted(d.challenge.body)
	}
	if err := c.approve(ctx, change); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotApproved, err)
	}

	// The owner may have taken minutes, so everything is looked at again.
	fresh, err := c.inspect(ctx)
	if err == nil {
		err = fresh.allows(d.method, c.now())
	}
	if err != nil {
		return nil, err
	}
	if !slices.Equal(fresh.traps, evidence.traps) {
		return nil, fmt.Errorf("%w that the owner was not shown; inspect and review it again", ErrTrapped)
	}
	if fresh.fingerprint != evidence.fingerprint {
		return nil, fmt.Errorf("%w since it was inspected; inspect and review it again", ErrChanged)
	}
	ownNow, err := c.review(ctx, evidence, d)
	if err == nil && ownNow != own {
		err = fmt.Errorf("%w: %s serves another card than was approved", ErrChanged, c.origin)
	}
	return params, err
}

// review checks what a change rests on, and returns the partner's card as it is served now.
func (c *Client) review(ctx context.Context, evidence *Evidence, d *draft) (servedCard, error) {
	if err := evidence.allows(d.method, c.now()); err != nil {
		return servedCard{}, err
	}
	if d.challenge != nil {
		if err := d.challenge.check(c.relationship, c.origin, c.now()); err != nil {
			return servedCard{}, err
		}
	}
	// An owner who has lost the site or taken the card down must still be able to revoke.
	if d.method == Revoke {
		return servedCard{}, nil
	}
	return c.fetchOwnCard(ctx)
}

func (c *Client) sign(d *draft, params jsjson.Object) error {
	if d.challenge != nil {
		params["signature_algorithm"], params["signature"] = algorithm, c.key.sign(challengeMessage(d.challenge.value, d.challenge.body))
		return nil
	}
	var random [16]byte
	if _, err := io.ReadFull(c.rand, random[:]); err != nil {
		return fmt.Errorf("read Options.Rand: %w", err)
	}
	nonce, now := hex.EncodeToString(random[:]), c.now().UnixMilli()
	signature := c.key.sign(signingMessage(d.method, params, nonce, strconv.FormatInt(now, 10)))
	params["auth"] = jsjson.Object{"nonce": nonce, "timestamp": float64(now), "signature_algorithm": algorithm, "signature": signature}
	return nil
}

// send goes to a fixed path at the platform's origin, never to an address from the evidence.
func (c *Client) send(ctx context.Context, method Method, params jsjson.Object) (jsjson.Object, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	endpoint := jsonrpc.Endpoint{URL: c.base.String() + rpcPath, Client: c.http, Platform: true}
	encoded := json.RawMessage(jsjson.Sorted(params))
	if method != RequestChallenge {
		result, err := endpoint.Call(ctx, string(method), encoded)
		if err != nil {
			return nil, err
		}
		return parse(result)
	}
	endpoint.URL = c.base.String() + relayPath
	reply, err := endpoint.Post(ctx, encoded)
	if err != nil {
		return nil, err
	}
	if reply.Status != http.StatusOK && reply.Status != http.StatusCreated {
		return nil, jsonrpc.NewStatusError(reply.Status, reply.Body)
	}
	return parse(reply.Body)
}

// refused reports whether err is the platform's own no.
func refused(err error) bool {
	if failure, ok := errors.AsType[*jsonrpc.StatusError](err); ok {
		return failure.Status >= http.StatusBadRequest && failure.Status < http.StatusInternalServerError
	}
	_, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && !errors.Is(err, jsonrpc.ErrInternal)
}

func unsigned(method Method, err error) error {
	return fmt.Errorf("%s: %w (nothing was signed)", method, err)
}

func unknown(method Method, err error) error {
	return fmt.Errorf("%s: %w (%w)", method, err, ErrUnknownOutcome)
}
