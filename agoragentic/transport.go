package agoragentic

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
)

// errNotSent marks a failure that came before any of the request left.
var errNotSent = errors.New("nothing was sent")

// transport is what every request passes.
type transport struct {
	origin *url.URL
	key    APIKey
	gate   *pay.Gate // may be nil
	base   http.RoundTripper
}

// send reads the reply whole, to bound it and to take out the API key should the server repeat it.
// No http.Client is involved, so nothing can follow a redirect.
func (t *transport) send(req *http.Request, keyed bool) (*http.Response, []byte, error) {
	if err := t.admit(req); err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", err, errNotSent)
	}
	// With GetBody, net/http repeats a POST that has an idempotency header when its connection dies.
	req.GetBody = nil
	if keyed {
		req.Header.Set("Authorization", "Bearer "+t.key.reveal())
	}
	resp, err := t.base.RoundTrip(req)
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return nil, nil, fmt.Errorf("%w: %w (%w)", ErrUnreachable, err, errNotSent)
	} else if err != nil {
		return nil, nil, t.unreachable(err)
	}
	body, err := httpx.ReadBody(resp, MaxReplyBytes)
	if errors.Is(err, httpx.ErrTooLarge) {
		return nil, nil, &ReplyError{Err: err}
	} else if err != nil {
		return nil, nil, t.unreachable(err)
	}
	if !t.key.IsZero() && bytes.Contains(body, []byte(t.key.reveal())) { // ReplaceAll alone would copy every reply
		body = bytes.ReplaceAll(body, []byte(t.key.reveal()), []byte(redacted))
	}
	return resp, body, nil
}

func (t *transport) admit(req *http.Request) error {
	switch {
	case req.URL.Scheme != t.origin.Scheme || req.URL.Host != t.origin.Host:
		return fmt.Errorf("%s is not the configured origin", httpx.Scrub(req.URL))
	case req.Method != http.MethodGet && t.gate.DryRun():
		return t.gate.Withhold(req.Context(), "Agoragentic "+req.Method+" "+req.URL.Path)
	}
	return req.Context().Err()
}

// unreachable drops an error that holds the key: net/http quotes a reply that is not HTTP.
func (t *transport) unreachable(err error) error {
	if t.key.occursIn(err.Error()) {
		return ErrUnreachable
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}
