package sqlite_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

func open(t *testing.T, path string) *store.Store {
	t.Helper()
	s, err := sqlite.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestTheFileIsPrivateAndSynced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "50% #1.db")
	s := open(t, path)
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
	var level int
	err := s.View(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Get(`PRAGMA synchronous`, nil, &level)
		return err
	})
	if full := 2; err != nil || level != full {
		t.Errorf("synchronous = %d, %v", level, err)
	}
}

func TestAnotherFileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	text := bytes.Repeat([]byte("not a database\n"), 100)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, store.ErrFailed) {
		t.Errorf("Open = %v", err)
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, text) {
		t.Error("the file was changed")
	}
}

func TestAURLIsNotTakenForAPath(t *testing.T) {
	dir := t.TempDir()
	_, err := sqlite.Open(t.Context(), filepath.Join(dir, "postgres://souk:hunter2@127.0.0.1/souk"))
	if made, _ := os.ReadDir(dir); err == nil || strings.Contains(err.Error(), "hunter2") || len(made) > 0 {
		t.Errorf("Open = %v, and made %v", err, made)
	}
}

func TestANewStoreIsWholeAndAlone(t *testing.T) {
	dir := t.TempDir()
	s := open(t, filepath.Join(dir, "agent.db"))
	for pragma, want := range map[string]string{"integrity_check": "ok", "journal_mode": "wal"} {
		var got string
		err := s.View(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Get(`PRAGMA `+pragma, nil, &got)
			return err
		})
		if err != nil || got != want {
			t.Errorf("%s = %q, %v", pragma, got, err)
		}
	}
	err := s.Close()
	if left, _ := os.ReadDir(dir); err != nil || len(left) != 1 {
		t.Errorf("Close = %v, and left %v", err, left)
	}
}

func TestTheDraftOfAKilledProcessIsRemoved(t *testing.T) {
	for _, placed := range []bool{false, true} {
		dir := t.TempDir()
		path, draft := filepath.Join(dir, "agent.db"), filepath.Join(dir, ".new-store-agent.db-123")
		another := filepath.Join(dir, ".new-store-agent.db-2-123")
		err := errors.Join(os.WriteFile(draft, nil, 0o600), os.WriteFile(another, nil, 0o600))
		if placed {
			err = errors.Join(err, os.Link(draft, path))
		}
		if err != nil {
			t.Fatal(err)
		}
		open(t, path)
		if _, err := os.Stat(draft); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("placed %t: the draft is still there: %v", placed, err)
		}
		if _, err := os.Stat(another); err != nil {
			t.Errorf("placed %t: another store's draft: %v", placed, err)
		}
	}
}

func TestTheLogOfADeletedStoreIsNotApplied(t *testing.T) {
	old, path := filepath.Join(t.TempDir(), "agent.db"), filepath.Join(t.TempDir(), "agent.db")
	if err := open(t, old).Bind(t.Context(), store.Devnet); err != nil {
		t.Fatal(err)
	}
	log, err := os.ReadFile(old + "-wal")
	if err := errors.Join(err, os.WriteFile(path+"-wal", log, 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := open(t, path).Bind(t.Context(), store.Mainnet); err != nil {
		t.Errorf("Bind = %v", err)
	}
}
