package secret_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/internal/secret"
)

const key = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"

func TestQuoteAndMask(t *testing.T) {
	for _, text := range []string{key, "1,2,3,4,5,6,7,8,9", "a b c d e f g h i j k l", "https://node.example/k"} {
		if got := secret.Quote(text); strings.Contains(got, text) {
			t.Errorf("Quote = %s", got)
		}
		if got := secret.Mask(`invalid value "` + text + `" for -n`); strings.Contains(got, text) || !strings.HasSuffix(got, " for -n") {
			t.Errorf("Mask = %s", got)
		}
	}
	if got := secret.Quote("totl\x1b"); got != `"totl\x1b"` {
		t.Errorf("Quote = %s", got)
	}
}

func TestPaths(t *testing.T) {
	existing := filepath.Join(t.TempDir(), key)
	if err := os.Mkdir(existing, 0o700); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][2]bool{
		"agent.db":                          {false, false},
		key:                                 {true, true},
		key + ".db":                         {true, false},
		existing:                            {false, false},
		filepath.Join(existing, "agent.db"): {false, false},
	} {
		if got := [2]bool{secret.InPath(path), secret.InsteadOfPath(path)}; got != want {
			t.Errorf("%s: InPath, InsteadOfPath = %v, want %v", path, got, want)
		}
	}
}
