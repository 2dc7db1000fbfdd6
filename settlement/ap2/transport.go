package ap2

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/internal/textfile"
)

const maxMandateBytes = 32 << 10

// compact matches a compact JWS, and the disclosures that follow it in an SD-JWT.
var compact = regexp.MustCompile(`^[\w-]+\.[\w-]*\.[\w-]+(~[\w.~-]*)?$`)

// Options adjusts a [Transport]. Nil means the defaults.
type Options struct {
	// Base sends the requests, and may be a transport that pays. Nil means a shared pool of connections.
	Base http.RoundTripper
}

// Transport is an [http.RoundTripper] that adds a mandate to requests for one origin.
// It leaves the mandate off a request for any other, one that follows a redirect,
// and one that carries an MPP credential. It is safe for concurrent use.
type Transport struct {
	origin *url.URL
	base   http.RoundTripper
	// mandate is a closure, which printing by reflection cannot see into.
	mandate func() string
}

// NewTransport returns a transport that presents mandate to the scheme, host and
// port of origin. White space around the mandate and a byte-order mark are dropped.
func NewTransport(origin, mandate string, opts *Options) (*Transport, error) {
	u, err := httpx.ParseBaseURL(origin)
	if err != nil {
		return nil, fmt.Errorf("ap2: origin: %w", err)
	}
	if len(mandate) > maxMandateBytes {
		return nil, fmt.Errorf("ap2: the mandate is over the limit of %d bytes", maxMandateBytes)
	}
	text, err := textfile.Decode([]byte(mandate))
	if mandate = strings.TrimSpace(string(text)); err != nil || !compact.MatchString(mandate) {
		return nil, errors.New(`ap2: the mandate is not a compact JWS or SD-JWT; give it alone, without "AP2" or quotes`)
	}
	t := &Transport{origin: &url.URL{Scheme: u.Scheme, Host: u.Host}, base: httpx.Transport(), mandate: func() string { return mandate }}
	if opts != nil && opts.Base != nil {
		t.base = opts.Base
	}
	return t, nil
}

// RoundTrip sends req, with the mandate if it is due. It refuses to replace another Authorization.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Response != nil || !paidhttp.SameOrigin(req.URL, t.origin) || paidhttp.HasCredential(req.Header) {
		return t.base.RoundTrip(req)
	}
	if req.Header.Get("Authorization") != "" {
		if req.Body != nil {
			req.Body.Close()
		}
		return nil, errors.New("ap2: the request has an Authorization header already, and the mandate needs it")
	}
	mandated := req.Clone(req.Context())
	mandated.Header.Set("Authorization", "AP2 "+t.mandate())
	resp, err := t.base.RoundTrip(mandated)
	if err == nil && resp.Request != nil {
		// Responses get logged. The context stays, since a paying transport's receipt is in it.
		resp.Request = req.WithContext(resp.Request.Context())
	}
	return resp, err
}
