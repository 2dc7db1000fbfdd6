package agoragentic

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/agoragentic/internal/live"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
)

// ErrUngoverned means that a general client was asked for what only a [Client] may do.
var ErrUngoverned = a2a.ErrUngoverned

// Fence returns a base for a paying transport, such as x402's, which knows none of the platform's rules.
// On the live platform's hosts, and at baseURL if it is not empty, it allows only reads that
// carry no API key and ask no price. The rest fail with [ErrUngoverned]. Base may be nil.
func Fence(baseURL string, base http.RoundTripper) http.RoundTripper {
	origin, _ := httpx.ParseBaseURL(baseURL) // New refuses a bad one.
	return &fence{origin, cmp.Or[http.RoundTripper](base, httpx.Transport())}
}

type fence struct {
	origin *url.URL
	base   http.RoundTripper
}

func (f *fence) RoundTrip(req *http.Request) (*http.Response, error) {
	if !live.IsHost(req.URL.Hostname()) && (f.origin == nil || !paidhttp.SameOrigin(req.URL, f.origin)) {
		return f.base.RoundTrip(req)
	}
	method := cmp.Or(req.Method, http.MethodGet)
	if method != http.MethodGet && method != http.MethodHead || paidhttp.Paying(req.Header) ||
		strings.Contains(fmt.Sprint(req.Header, req.URL), live.KeyPrefix) {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, fmt.Errorf("%w: this client makes only anonymous reads there", ErrUngoverned)
	}
	resp, err := f.base.RoundTrip(req)
	if err == nil && resp.StatusCode == http.StatusPaymentRequired {
		_ = resp.Body.Close()
		return nil, fmt.Errorf("%w: this client would pay without reading market.json", ErrUngoverned)
	}
	return resp, err
}
