package agoragentic

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/pay"
)

// errNotSent marks a failure that came before any of the request left.
var errNotSent = errors.New("nothing was sent")

// transport is what every request passes. It reads each reply whole, to bound it
// and to take out the API key should the server repeat it.
type transport struct {
	origin   *url.URL
	key      APIKey
	sendsKey bool
	gate     *pay.Gate // may be nil
	pacer    *pacer
	base     http.RoundTripper
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	out, err := t.prepare(req)
	if err != nil {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, fmt.Errorf("%w (%w)", err, errNotSent)
	}
	resp, err := t.base.RoundTrip(out)
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return nil, fmt.Errorf("%w: %w (%w)", ErrUnreachable, err, errNotSent)
	} else if err != nil {
		return nil, t.unreachable(err)
	}
	body, err := httpx.ReadBody(resp, MaxReplyBytes)
	if errors.Is(err, httpx.ErrTooLarge) {
		return nil, &ReplyError{Err: err}
	} else if err != nil {
		return nil, t.unreachable(err)
	}
	if !t.key.IsZero() {
		body = bytes.ReplaceAll(body, []byte(t.key.reveal()), []byte(redacted))
	}
	resp.Body, resp.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return resp, nil
}

func (t *transport) prepare(req *http.Request) (*http.Request, error) {
	switch {
	case req.URL.Scheme != t.origin.Scheme || req.URL.Host != t.origin.Host:
		return nil, fmt.Errorf("%s is not the configured origin", httpx.Scrub(req.URL))
	case t.sendsKey && t.key.IsZero():
		return nil, errNoKey
	case req.Method != http.MethodGet && t.gate.DryRun():
		return nil, t.gate.Withhold(req.Context(), "Agoragentic "+req.Method+" "+req.URL.Path)
	}
	ctx, err := t.pacer.admit(req.Context(), 1)
	if err != nil {
		return nil, err
	}
	out := req.Clone(ctx)
	// With GetBody, net/http repeats a POST that has an idempotency header when its connection dies.
	out.GetBody = nil
	if t.sendsKey {
		out.Header.Set("Authorization", "Bearer "+t.key.reveal())
	}
	return out, ctx.Err()
}

// unreachable drops an error that holds the key: net/http quotes a reply that is not HTTP.
func (t *transport) unreachable(err error) error {
	if t.key.occursIn(err.Error()) {
		return ErrUnreachable
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}
