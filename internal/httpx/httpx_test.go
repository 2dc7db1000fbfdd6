package httpx_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/httpx"
)

func TestParseBaseURL(t *testing.T) {
	for text, want := range map[string]string{
		"https://api.invalid/v1/?key=secret\r\n": "https://api.invalid/v1?key=secret",
		"http://127.0.0.1:80/":                   "http://127.0.0.1:80",
		"http://[::1]:80":                        "http://[::1]:80",
		"http://LocalHost":                       "http://LocalHost",
		"http://api.invalid/secret":              "",
		"http://127.0.0.1.invalid":               "",
		"http://localhost:secret@api.invalid":    "",
		"api.invalid/secret":                     "",
		"https://secret:%":                       "",
		"":                                       "",
	} {
		u, err := httpx.ParseBaseURL(text)
		if (err != nil) != (want == "") || (err == nil && u.String() != want) || (err != nil && strings.Contains(err.Error(), "secret")) {
			t.Errorf("%q: got %v, %v; want %q", text, u, err, want)
		}
	}
}

func TestScrubErrorKeepsTheCause(t *testing.T) {
	err := httpx.ScrubError(&url.Error{Op: "Post", URL: "https://secret@rpc.invalid/secret?key=secret", Err: io.EOF})
	if err.Error() != `Post "https://rpc.invalid": EOF` || !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
}

func TestReadAllStopsAtItsLimit(t *testing.T) {
	if body, err := httpx.ReadAll(strings.NewReader("abc"), 3); err != nil || string(body) != "abc" {
		t.Errorf("got %q, %v", body, err)
	}
	if _, err := httpx.ReadAll(strings.NewReader("abcd"), 3); !errors.Is(err, httpx.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	const absent = -1
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "Thu, 01 Jan 2026 00:01:00 GMT": time.Minute, "Wed, 31 Dec 2025 00:00:00 GMT": 0,
		"18446744073709551615": (1<<31 - 1) * time.Second, "": absent, "-1": absent, "soon": absent,
	} {
		got, ok := httpx.RetryAfter(http.Header{"Retry-After": {value}}, now)
		if ok != (want != absent) || (ok && got != want) {
			t.Errorf("%q: got %v, %v", value, got, ok)
		}
	}
}

func TestClientHandsBackRedirects(t *testing.T) {
	server, err := httpx.Serve(http.RedirectHandler("/elsewhere", http.StatusFound))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	resp, err := httpx.NewClient(nil).Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusFound {
		t.Fatalf("got %s", resp.Status)
	}
}
