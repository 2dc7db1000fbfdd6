package paidhttp

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/souk/souk/internal/httpx"
)

// The refusals that every rail makes alike.
var (
	ErrRedirected   = errors.New("will not pay after this redirect")
	ErrPriceTooHigh = errors.New("price is too high")
)

// Paying reports whether a request carries a payment already, on any rail.
func Paying(header http.Header) bool {
	return header.Get("Payment-Signature") != "" || header.Get("X-Payment") != "" || HasCredential(header)
}

// HasCredential reports whether a request carries an MPP credential.
func HasCredential(header http.Header) bool {
	return header.Get("Payment-Authorization") != "" || authorizedBy(header, "Payment")
}

// HasMandate reports whether a request carries an AP2 mandate.
func HasMandate(header http.Header) bool { return authorizedBy(header, "AP2") }

func authorizedBy(header http.Header, scheme string) bool {
	name, _, _ := strings.Cut(header.Get("Authorization"), " ")
	return strings.EqualFold(name, scheme)
}

// Payable checks where a request is going, since nothing but TLS authenticates a challenge.
func Payable(req *http.Request) error {
	for hop := req.Response; hop != nil; hop = hop.Request.Response {
		if hop.Request == nil || !SameOrigin(hop.Request.URL, req.URL) {
			return fmt.Errorf("%w: it leads to %s; request that origin directly to pay it", ErrRedirected, httpx.Scrub(req.URL))
		}
	}
	if req.Response != nil && Key(req.Context()) != "" {
		return fmt.Errorf("%w: a key stands for one URL; request the final one", ErrRedirected)
	}
	return httpx.CheckSecure(req.URL)
}

// SameOrigin compares scheme, host and port.
func SameOrigin(a, b *url.URL) bool { return origin(a) == origin(b) }

func origin(u *url.URL) string {
	defaultPort := ":80"
	if u.Scheme == "https" {
		defaultPort = ":443"
	}
	return strings.TrimSuffix(strings.ToLower(httpx.Scrub(u)), defaultPort)
}

// Follow takes a redirect that was paid for. It pays nothing more, and its errors own up to the payment.
func Follow(base http.RoundTripper, req *http.Request, paid Payment) (*http.Response, error) {
	resp, err := base.RoundTrip(req)
	if err != nil {
		return nil, paid.Explain(err)
	}
	if resp.StatusCode == http.StatusPaymentRequired {
		resp.Body.Close()
		return nil, paid.Explain(fmt.Errorf("%w: the call has paid once already", ErrRedirected))
	}
	resp.Request = req
	return resp, nil
}
