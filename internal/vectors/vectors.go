package vectors

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Read returns the file with the given slash-separated name.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		b, err := os.ReadFile(filepath.Join(dir, "testdata", "vectors", filepath.FromSlash(name)))
		if err == nil {
			return b
		}
		if parent := filepath.Dir(dir); os.IsNotExist(err) && parent != dir {
			dir = parent
			continue
		}
		t.Fatalf("vectors %s: %v", name, err)
	}
}

// Load decodes the named JSON file into v.
func Load(t testing.TB, name string, v any) {
	t.Helper()
	if err := json.Unmarshal(Read(t, name), v); err != nil {
		t.Fatalf("vectors %s: %v", name, err)
	}
}
