package program_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/souk/souk/program"
)

func TestSubgraphVariable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bot.toml")
	if err := os.WriteFile(path, []byte("network = 'devnet'\n[azzle]\nmarket = 'V1'\nsubgraph_url = 'http://127.0.0.1/file'"), 0o600); err != nil {
		t.Fatal(err)
	}
	for override, want := range map[string]string{
		"network=devnet":                           "http://127.0.0.1/variable",
		"azzle.market=micro":                       "http://127.0.0.1/file",
		"azzle.subgraph_url=http://127.0.0.1/flag": "http://127.0.0.1/flag",
	} {
		cfg, err := program.LoadConfig(t.Context(), "bot", path, []string{override}, []string{"AZZLE_SUBGRAPH_URL=http://127.0.0.1/variable"}, slog.New(slog.DiscardHandler))
		if err != nil || cfg.Azzle.SubgraphURL != want {
			t.Errorf("with %s: got %q, %v; want %q", override, cfg.Azzle.SubgraphURL, err, want)
		}
	}
}
