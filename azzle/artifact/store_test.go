package artifact_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/settlement"
)

const token = "a-token-for-these-tests"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestOutputGoesInlineOrByURI(t *testing.T) {
	url := serve(t, must(artifact.NewServer(filepath.Join(t.TempDir(), "new"), token)).ServeHTTP)
	store := must(artifact.NewClient(url+"/files/", token))
	for _, tc := range []struct {
		store artifact.Store
		size  int
		where string
	}{
		{store, 0, "data:"},
		{store, 12_000, "data:"},
		{store, 12_001, url + "/files/"},
		{store, 12_001, url + "/files/"}, // again
		{store, artifact.MaxSize, url + "/files/"},
		{nil, settlement.MaxInlineSize, "data:"},
	} {
		content := bytes.Repeat([]byte{0xff}, tc.size)
		output := must(artifact.Output(t.Context(), tc.store, content, "image/png"))
		got, err := artifact.NewFetcher(loopback()).Fetch(t.Context(), output)
		if err != nil || !bytes.Equal(got, content) || !strings.HasPrefix(output.URI, tc.where) || output.MIMEType != "image/png" {
			t.Errorf("%d bytes came back as %d from %.40s: %v", tc.size, len(got), output.URI, err)
		}
	}
	for store, size := range map[artifact.Store]int{nil: settlement.MaxInlineSize + 1, store: artifact.MaxSize + 1} {
		if _, err := artifact.Output(t.Context(), store, make([]byte, size), ""); err == nil {
			t.Errorf("%d bytes were taken", size)
		}
	}
	_, err := must(artifact.NewClient(url, token+"-not")).Put(t.Context(), nil)
	if shown := fmt.Sprintf("%v %+v", err, store); !errors.Is(err, artifact.ErrToken) || strings.Contains(shown, token) {
		t.Errorf("with a wrong token: %s", shown)
	}
}

func TestServer(t *testing.T) {
	const page = "<html><script>alert(1)</script>"
	dir, name := t.TempDir(), fmt.Sprintf("/%x", sha256.Sum256([]byte(page)))
	server := must(artifact.NewServer(dir, token))
	if err := os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var got *httptest.ResponseRecorder
	for i, tc := range []struct {
		method, path, token, body string
		want                      int
	}{
		{"PUT", name, "", page, 401},
		{"PUT", name, token + "x", page, 401},
		{"PUT", name, token, "other", 400},
		{"PUT", name, token, strings.Repeat("x", artifact.MaxSize+1), 413},
		{"PUT", "/notes.txt", token, page, 404},
		{"GET", name, "", "", 404},
		{"GET", "/", "", "", 404},
		{"GET", "/notes.txt", "", "", 404},
		{"PUT", name, token, page, 201},
		{"DELETE", name, token, "", 405},
		{"GET", name, "", "", 200},
	} {
		req := httptest.NewRequestWithContext(t.Context(), tc.method, tc.path, strings.NewReader(tc.body))
		req.Header.Set("Authorization", "Bearer "+tc.token)
		got = httptest.NewRecorder()
		if server.ServeHTTP(got, req); got.Code != tc.want {
			t.Errorf("request %d, %s: status %d, want %d", i, tc.method, got.Code, tc.want)
		}
	}
	for header, want := range map[string]string{
		"Content-Type": "application/octet-stream", "Content-Disposition": "attachment", "X-Content-Type-Options": "nosniff",
	} {
		if value := got.Header().Get(header); value != want {
			t.Errorf("%s is %q", header, value)
		}
	}
	if files := must(os.ReadDir(dir)); len(files) != 2 || got.Body.String() != page {
		t.Errorf("files %v, body %q", files, got.Body)
	}
}

func TestUnsafeSettingsAreRefused(t *testing.T) {
	for _, url := range []string{"", "http://files.example", "https://me:hunter2@files.example", "https://files.example?key=hunter2"} {
		if _, err := artifact.NewClient(url, token); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", url, err)
		}
	}
	if _, err := artifact.NewServer(t.TempDir(), ""); !errors.Is(err, artifact.ErrToken) {
		t.Errorf("a server without a token: %v", err)
	}
}
