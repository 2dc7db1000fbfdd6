package httpx

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// ErrInsecure reports a URL that is neither HTTPS nor on this machine.
var ErrInsecure = errors.New("plain http is allowed only on loopback; use https")

// ParseBaseURL parses a service's URL and drops any trailing slash from its path.
// Its errors never repeat the text, which may hold an API key.
func ParseBaseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil, errors.New("not a URL; write it as https://host/path")
	}
	if err := CheckSecure(u); err != nil {
		return nil, err
	}
	u.Path, u.RawPath = strings.TrimRight(u.Path, "/"), strings.TrimRight(u.RawPath, "/")
	u.Fragment, u.RawFragment = "", ""
	return u, nil
}

// ParseNodeURL is [ParseBaseURL] for a service that may also be reached by WebSocket.
func ParseNodeURL(text string) (*url.URL, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), "://")
	scheme = strings.ToLower(scheme)
	if scheme != "ws" && scheme != "wss" {
		return ParseBaseURL(text)
	}
	u, err := ParseBaseURL(strings.Replace(scheme, "ws", "http", 1) + "://" + rest)
	if errors.Is(err, ErrInsecure) {
		return nil, errors.New("plain ws is allowed only on loopback; use wss")
	}
	if err == nil {
		u.Scheme = scheme
	}
	return u, err
}

// CheckSecure fails with [ErrInsecure] unless u is HTTPS, or HTTP on loopback.
func CheckSecure(u *url.URL) error {
	if u.Scheme == "https" || (u.Scheme == "http" && IsLoopback(u.Hostname())) {
		return nil
	}
	return fmt.Errorf("%s: %w", Scrub(u), ErrInsecure)
}

// IsLoopback reports whether host, given without a port, names this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && addr.Unmap().IsLoopback())
}

// Scrub returns the scheme and host of u. Providers put API keys in the user,
// the path and the query, so no more than this goes into an error or a log.
func Scrub(u *url.URL) string {
	return u.Scheme + "://" + u.Host
}

// ScrubError removes the full URL that [net/http.Client] puts in its errors.
func ScrubError(err error) error {
	failure, ok := errors.AsType[*url.Error](err)
	if !ok {
		return err
	}
	scrubbed := &url.Error{Op: failure.Op, URL: "(invalid URL)", Err: failure.Err}
	if u, err := url.Parse(failure.URL); err == nil {
		scrubbed.URL = Scrub(u)
	}
	return scrubbed
}
