package vectors

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// LoadShared is [Load] for other people's files, which are kept outside the repository in ../shared/vectors.
// Where that folder is absent the test is skipped, or fails if CI=true.
func LoadShared(t testing.TB, name string, v any) {
	t.Helper()
	dir := filepath.Join(repositoryRoot(t), "..", "shared", "vectors")
	if _, err := os.Stat(dir); os.IsNotExist(err) && os.Getenv("CI") != "true" {
		t.Skipf("vectors %s: skipped, because %s is absent", name, dir)
	}
	b, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
	if err == nil {
		err = json.Unmarshal(b, v)
	}
	if err != nil {
		t.Fatalf("vectors %s: %v", name, err)
	}
}

// repositoryRoot looks for this package, since go.mod would also match a nested module.
func repositoryRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "internal", "vectors")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("vectors: the test is not running inside the repository")
	return ""
}

// Hex is bytes that a file gives as bare hexadecimal.
type Hex []byte

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hex) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}
