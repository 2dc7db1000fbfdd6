package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMCPOffersToSpendOnlyWhenAllowed(t *testing.T) {
	config := filepath.Join(t.TempDir(), "agent.toml")
	text := "network = 'devnet'\nstore = 'agent.db'\n[agoragentic]\nurl = 'http://127.0.0.1:1'\n" // listing tools calls no platform
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string][]string{"--allow-spending=false": nil, "--allow-spending": {"agoragentic_buy"}} {
		server := exec.CommandContext(t.Context(), "souk", "mcp", "--config", config, flag)
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			t.Fatal(err)
		}
		var writers []string
		for tool, err := range session.Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			if !tool.Annotations.ReadOnlyHint {
				writers = append(writers, tool.Name)
			}
		}
		if err := session.Close(); err != nil || !slices.Equal(writers, want) {
			t.Errorf("with %s the tools that write are %q, and it ended with %v", flag, writers, err)
		}
	}
}
