package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/settlement/wallet"
)

func TestPaySendsCleanJSONAndFollowsNoRedirect(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			t.Errorf("it went on to %s, with the header %q", r.URL, r.Header.Get("X-Token"))
			return
		}
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(http.StatusTemporaryRedirect)
		fmt.Fprintf(w, "%s %s", r.Header.Get("Content-Type"), body)
	}))
	defer server.Close()
	dir := t.TempDir()
	if err := wallet.GenerateEVMKey().Save(filepath.Join(dir, "evm.key")); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"agent.toml": fmt.Sprintf("network = 'devnet'\nstore = 'agent.db'\n[evm]\nkey_file = 'evm.key'\nrpc = ['%s']\n", server.URL),
		"body.json":  "\ufeff{}",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "souk", "pay", server.URL, "--config", "agent.toml", "-H", "X-Token: secret", "-d", "@body.json")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(out), "application/json {}") || !strings.Contains(string(out), "/elsewhere, which was not followed") {
		t.Errorf("it ended with %v:\n%s", err, out)
	}
}
