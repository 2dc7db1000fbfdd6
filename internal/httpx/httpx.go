package httpx

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// ErrTooLarge reports a body past its limit.
var ErrTooLarge = errors.New("body is too large")

// ReadAll reads r to its end, or fails with [ErrTooLarge] once it passes limit bytes.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(body)) > limit {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
	}
	return body, nil
}

// ReadBody is [ReadAll] on a response's body, which it closes.
func ReadBody(resp *http.Response, limit int64) ([]byte, error) {
	defer resp.Body.Close()
	return ReadAll(resp.Body, limit)
}

// Transport returns the shared default transport. It keeps enough idle
// connections for a busy bot; net/http's default of two a host does not.
var Transport = sync.OnceValue(func() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConns:        256,
		MaxIdleConnsPerHost: 64,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: 10 * time.Second,
		// A dead HTTP/2 connection would otherwise hang every request that shares it.
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		MaxResponseHeaderBytes: 1 << 20,
	}
})

// NewClient returns a client that hands back a redirect instead of following it.
// A nil transport means [Transport]. Deadlines come from each request's context.
func NewClient(transport http.RoundTripper) *http.Client {
	if transport == nil {
		transport = Transport()
	}
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// RetryAfter reads the Retry-After header, given in seconds or as a date.
func RetryAfter(header http.Header, now time.Time) (time.Duration, bool) {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil {
		return time.Duration(min(seconds, math.MaxInt32)) * time.Second, true
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(at.Sub(now), 0), true
	}
	return 0, false
}

// Quote makes outside text safe to put in an error: quoted, and cut at 200 characters.
func Quote(text string) string {
	return fmt.Sprintf("%.200q", text)
}
