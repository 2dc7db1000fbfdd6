package sqlite_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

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

func TestAStoreKeepsToItsNetwork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.db")
	if err := open(t, path).Bind(t.Context(), store.Devnet); err != nil {
		t.Fatal(err)
	}
	if err := open(t, path).Bind(t.Context(), store.Mainnet); !errors.Is(err, store.ErrOtherNetwork) {
		t.Errorf("Bind = %v", err)
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.db")
	err := open(t, path).Update(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := sqlite.Open(t.Context(), path); !errors.Is(err, store.ErrNewerSchema) {
		t.Errorf("Open = %v", err)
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

func TestOpenersThatRaceLoseNoUpdate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.db")
	var group errgroup.Group
	for range 6 {
		group.Go(func() error {
			s, err := sqlite.Open(t.Context(), path)
			if err != nil {
				return err
			}
			defer s.Close()
			for i := 0; i < 10 && err == nil; i++ {
				err = store.NewNotes[int](s, "test").Update(t.Context(), "count", func(n *store.Note[int]) error {
					n.Body++
					return nil
				})
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if note, _, err := store.NewNotes[int](open(t, path), "test").Get(t.Context(), "count"); err != nil || note.Body != 60 {
		t.Errorf("count = %d, %v", note.Body, err)
	}
}

func TestNotes(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "agent.db"))
	notes, ctx := store.NewNotes[string](s, "bot"), t.Context()
	set := func(notes *store.Notes[string], item string, done bool, result error) error {
		return notes.Update(ctx, item, func(n *store.Note[string]) error {
			n.Body, n.Done = item, done
			return result
		})
	}
	err := errors.Join(set(notes, "a", false, nil), set(notes, "b", true, nil), set(notes, "c", false, nil),
		set(store.NewNotes[string](s, "other"), "d", false, nil), notes.Delete(ctx, "c"))
	if err != nil {
		t.Fatal(err)
	}
	if err := set(notes, "e", false, os.ErrInvalid); !errors.Is(err, os.ErrInvalid) {
		t.Errorf("a failed change gave %v", err)
	}
	if items, err := notes.Open(ctx); err != nil || !slices.Equal(items, []string{"a"}) {
		t.Errorf("Open = %v, %v", items, err)
	}
	if open, done, err := notes.Count(ctx); err != nil || open != 1 || done != 1 {
		t.Errorf("Count = %d, %d, %v", open, done, err)
	}
}
