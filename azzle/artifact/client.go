package artifact

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"sync"

	"github.com/souk/souk/internal/httpx"
)

// ErrToken reports a write token that is malformed, or that the store does not know.
var ErrToken = errors.New("artifact: bad token")

var tokenForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[!-~]{16,1000}$`) })

func checkToken(token string) error {
	if !tokenForm().MatchString(token) {
		return fmt.Errorf("%w: use 16 to 1000 ASCII characters and no spaces, such as the output of `openssl rand -hex 32`", ErrToken)
	}
	return nil
}

// Client is a [Store] on a [Server], or on anything else that serves back what was PUT.
type Client struct {
	base *url.URL
	http *http.Client
	// authorize is a function so that printing a Client cannot show the token.
	authorize func(*http.Request)
}

// NewClient returns a client of the store at baseURL, which peers must be able to reach too.
func NewClient(baseURL, token string) (*Client, error) {
	base, err := httpx.ParseBaseURL(baseURL)
	if err != nil {
		return nil, fmt.Errorf("artifact: the store's URL: %w", err)
	}
	if base.User != nil || base.RawQuery != "" {
		return nil, errors.New("artifact: the store's URL is sent to peers, so it can have no password or query; remove them")
	}
	if err := checkToken(token); err != nil {
		return nil, err
	}
	authorize := func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+token) }
	return &Client{base: base, http: httpx.NewClient(nil), authorize: authorize}, nil
}

// Put uploads content (PUT /{sha256}) and returns its URL. Repeating it is harmless.
func (c *Client) Put(ctx context.Context, content []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, defaultTimeout)
	defer cancel()
	uri := c.base.JoinPath(nameOf(content)).String()
	req, err := http.NewRequestWithContext(ctx, http.MethodPut, uri, bytes.NewReader(content))
	if err != nil {
		return "", fmt.Errorf("artifact: put: %w", httpx.ScrubError(err))
	}
	c.authorize(req)
	resp, err := c.http.Do(req)
	if err != nil {
		return "", fmt.Errorf("artifact: put: %w", httpx.ScrubError(err))
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK, http.StatusCreated, http.StatusNoContent:
		return uri, nil
	case http.StatusUnauthorized, http.StatusForbidden:
		return "", fmt.Errorf("%w: %s refused it; use the token that the store was started with", ErrToken, httpx.Scrub(c.base))
	}
	return "", fmt.Errorf("artifact: put %d bytes: %s answered %s", len(content), httpx.Scrub(c.base), status(resp))
}

func nameOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// status leaves out the server's own words.
func status(resp *http.Response) string {
	return fmt.Sprintf("%d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
}
