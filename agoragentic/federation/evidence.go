package federation

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic/internal/jsonrpc"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
)

// MaxAge is how long [Evidence] lasts, the owner's time to decide included.
const MaxAge = 15 * time.Minute

const (
	contractPath     = "/.well-known/agoragentic-federation-onboarding.json"
	maxDocumentBytes = 1 << 20
)

// Evidence is what the platform published at one moment. It is a stranger's claim: read it, and follow nothing in it.
// Only [Client.Inspect] makes one, and it cannot be edited.
type Evidence struct {
	base      string
	fetchedAt time.Time

	contract, card []byte
	terms          jsjson.Object
	fingerprint    string
	traps          []Trap
}

// Inspect fetches the onboarding contract and the Agent Card from the platform's own origin, and
// scans them. It changes nothing. Evidence with traps is returned for review, and allows only a revocation.
func (c *Client) Inspect(ctx context.Context) (*Evidence, error) {
	e, err := c.inspect(ctx)
	if err != nil {
		return nil, fmt.Errorf("federation: inspect: %w", err)
	}
	return e, nil
}

func (c *Client) inspect(ctx context.Context) (_ *Evidence, err error) {
	e := &Evidence{base: c.base.String(), fetchedAt: c.now()}
	if e.contract, e.terms, err = c.fetch(ctx, e.base+contractPath); err != nil {
		return nil, err
	}
	var card jsjson.Object
	if e.card, card, err = c.fetch(ctx, e.base+CardPath); err != nil {
		return nil, err
	}
	e.traps = slices.Concat(scan("contract", e.terms, c.base), scan("card", card, c.base))

	// The card's statistics and the contract's date change by themselves, and bear on nothing that is signed.
	relevant := jsjson.Object{"contract": digest(jsjson.Sorted(e.terms, "generated_at")), "url": card["url"]}
	for name, extension := range object(card, "extensions") {
		if strings.HasPrefix(name, cardExtension) {
			relevant[name] = extension
		}
	}
	e.fingerprint = hash(relevant)
	return e, nil
}

// fetch reads a public JSON document past any cache. It sends no credential and follows no redirect.
func (c *Client) fetch(ctx context.Context, url string) (body []byte, parsed jsjson.Object, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", url, err)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, nil, err
	}
	req.Header.Set("Accept", "application/json")
	req.Header.Set("Cache-Control", "no-cache")
	resp, err := c.http.Do(req) //nolint:bodyclose // ReadBody closes it.
	if err != nil {
		return nil, nil, httpx.ScrubError(err)
	}
	if body, err = httpx.ReadBody(resp, maxDocumentBytes); err != nil {
		return nil, nil, err
	}
	if resp.StatusCode != http.StatusOK {
		return nil, nil, jsonrpc.NewStatusError(resp.StatusCode, body)
	}
	if age, _ := strconv.ParseFloat(resp.Header.Get("Age"), 64); age > MaxAge.Seconds() {
		return nil, nil, fmt.Errorf("%w: a cache has held it for %.0f seconds", ErrStale, age)
	}
	parsed, err = parse(body)
	return body, parsed, err
}

// parse refuses repeated keys, with which the owner and the client could read different things.
func parse(document []byte) (jsjson.Object, error) {
	parsed, err := jsjson.Parse(document)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", ErrMalformed, httpx.Quote(err.Error()))
	}
	return parsed, nil
}

// FetchedAt returns when the evidence was asked for.
func (e *Evidence) FetchedAt() time.Time { return e.fetchedAt }

// Contract returns the onboarding contract as it was served.
func (e *Evidence) Contract() json.RawMessage { return slices.Clone(e.contract) }

// Card returns the platform's Agent Card as it was served.
func (e *Evidence) Card() json.RawMessage { return slices.Clone(e.card) }

// Status returns the contract's word for its own state.
func (e *Evidence) Status() string { return text(e.terms, "status") }

// Operational reports whether the contract says that federation is operational.
// The card's claim to that effect is ignored. Neither is permission for anything.
func (e *Evidence) Operational() bool { return e.terms["operational_federation"] == true }

// Traps returns what the scan found, up to twenty for each document. None is no proof of safety.
func (e *Evidence) Traps() []Trap { return slices.Clone(e.traps) }

// Exposes reports whether the contract names method and nowhere marks it as off. Prose that mentions it does
// not count. [RequestChallenge] is also exposed wherever [ChallengeResponse] is.
func (e *Evidence) Exposes(method Method) bool { return exposes(e.terms, method) }

// allows checks everything that evidence alone can say about a change.
func (e *Evidence) allows(method Method, now time.Time) error {
	// Wall time counts too, since the monotonic clock stops while a machine sleeps.
	age := max(now.Sub(e.fetchedAt), now.Round(0).Sub(e.fetchedAt).Abs())
	switch {
	// A revocation takes nothing from the evidence, and is how an owner leaves a platform that sets traps.
	case len(e.traps) > 0 && method != Revoke:
		return fmt.Errorf("%w: %v", ErrTrapped, e.traps[0])
	case age > MaxAge:
		return fmt.Errorf("%w: it is %v old, and lasts %v; inspect again", ErrStale, age.Round(time.Second), MaxAge)
	case expired(e.terms, now):
		return fmt.Errorf("%w: the contract has expired", ErrStale)
	case !e.Exposes(method):
		return ErrNotExposed
	}
	return nil
}

// expired reports whether o has an "expires_at" that is past or unreadable.
func expired(o jsjson.Object, now time.Time) bool {
	switch at := o["expires_at"].(type) {
	case nil:
		return false
	case float64:
		return at <= float64(now.UnixMilli())
	}
	at, err := time.Parse(time.RFC3339, text(o, "expires_at"))
	return err != nil || !at.After(now)
}
