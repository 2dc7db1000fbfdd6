package ap2_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/souk/souk/settlement/ap2"
)

const mandate = "eyJhbGciOiJFZERTQSJ9.c2VjcmV0.c2ln"

// echo answers with the Authorization that it got, or redirects to the query.
func echo(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery != "" {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
		return
	}
	_, _ = io.WriteString(w, r.Header.Get("Authorization"))
}

func get(transport http.RoundTripper, url string, header http.Header) (string, error) {
	req, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil)
	req.Header = header
	resp, err := (&http.Client{Transport: transport}).Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if shown := fmt.Sprintf("%#v %v %v", transport, req, resp.Request); strings.Contains(shown, mandate) {
		return "", fmt.Errorf("the mandate shows in %s", shown)
	}
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

func TestTheMandateGoesToOneOriginOnly(t *testing.T) {
	ours, other := httptest.NewServer(http.HandlerFunc(echo)), httptest.NewServer(http.HandlerFunc(echo))
	defer ours.Close()
	defer other.Close()
	transport, err := ap2.NewTransport(ours.URL+"/v1", "\ufeff"+mandate+"\r\n", nil)
	if err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]string{
		ours.URL + "/path":          "AP2 " + mandate,
		other.URL:                   "",
		ours.URL + "/?" + other.URL: "",
		ours.URL + "/?/moved":       "",
		other.URL + "/?" + ours.URL: "",
	} {
		if got, err := get(transport, url, http.Header{}); err != nil || got != want {
			t.Errorf("%s got %q, %v", url, got, err)
		}
	}
	if got, err := get(transport, ours.URL, http.Header{"Payment-Authorization": {"Payment e30"}}); err != nil || got != "" {
		t.Errorf("beside a credential: %q, %v", got, err)
	}
	if _, err := get(transport, ours.URL, http.Header{"Authorization": {"Bearer b"}}); err == nil {
		t.Error("the caller's Authorization was replaced")
	}
}

func TestNewTransportRefuses(t *testing.T) {
	const origin = "https://api.example"
	for _, tc := range [][2]string{
		{"http://api.example", mandate},
		{mandate, origin},
		{origin, ""},
		{origin, "AP2 " + mandate},
		{origin, mandate + "\nX: y"},
		{origin, mandate + strings.Repeat("a", 1<<16)},
	} {
		if _, err := ap2.NewTransport(tc[0], tc[1], nil); err == nil || strings.Contains(err.Error(), mandate) {
			t.Errorf("%.80q: %v", tc, err)
		}
	}
	if _, err := ap2.NewTransport(origin, mandate+"~ZGlzYw~", nil); err != nil {
		t.Errorf("an SD-JWT: %v", err)
	}
}

func ExampleNewTransport() {
	service := httptest.NewServer(http.HandlerFunc(echo))
	transport, err := ap2.NewTransport(service.URL, "header.claims.signature", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()
	fmt.Println(get(transport, service.URL, http.Header{}))
	// Output: AP2 header.claims.signature <nil>
}
