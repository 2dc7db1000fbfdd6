package federation

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
)

// requestTimeout bounds each request.
const requestTimeout = time.Minute

// Options configures a [Client].
type Options struct {
	// BaseURL is the platform's origin, such as https://agoragentic.com. It has no default.
	BaseURL string
	// Relationship is the id that the platform's invitation gives.
	Relationship string
	// Origin is the HTTPS origin that serves the partner's [Card].
	Origin string
	// Approve puts one change to the owner, and returns nil only if the owner agrees to it.
	// Without it a client can inspect, and change nothing.
	Approve func(ctx context.Context, change Change) error

	// Transport carries the requests. It must neither retry nor cache. Nil means a shared pool of connections.
	Transport http.RoundTripper
	// Rand supplies nonces. Nil means [crypto/rand.Reader].
	Rand io.Reader
	// Now is the clock. Nil means [time.Now].
	Now func() time.Time
}

// Client is one partner's side of one relationship. It holds no API key, since
// the signature is the authentication. It is safe for concurrent use.
type Client struct {
	key                  *Key
	base                 *url.URL
	relationship, origin string
	approve              func(context.Context, Change) error

	http *http.Client
	rand io.Reader
	now  func() time.Time
}

var relationshipForm = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._:-]{0,127}$`)

// New returns a client that signs with key. It does no I/O.
func New(key *Key, opts *Options) (_ *Client, err error) {
	if err := key.check(); err != nil {
		return nil, fmt.Errorf("federation: %w", err)
	}
	opts = cmp.Or(opts, &Options{})
	c := &Client{
		key: key, relationship: strings.TrimSpace(opts.Relationship), approve: opts.Approve,
		http: httpx.NewClient(opts.Transport), rand: cmp.Or(opts.Rand, rand.Reader), now: opts.Now,
	}
	if c.now == nil {
		c.now = time.Now
	}
	if c.base, err = httpx.ParseBaseURL(opts.BaseURL); err != nil {
		return nil, fmt.Errorf("federation: Options.BaseURL: %w", err)
	}
	if c.base.String() != httpx.Scrub(c.base) {
		return nil, errors.New("federation: Options.BaseURL must be an origin, with no user, path or query")
	}
	if c.origin, err = parseOrigin(opts.Origin); err != nil {
		return nil, fmt.Errorf("federation: Options.Origin: %w", err)
	}
	if !relationshipForm().MatchString(c.relationship) {
		return nil, errors.New("federation: Options.Relationship must be the invitation's id: up to 128 letters, digits and . _ : -")
	}
	return c, nil
}
