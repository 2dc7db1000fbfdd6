package store_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

func TestAStoreKeepsToItsNetwork(t *testing.T) {
	db := storetest.New(t)
	if err := db.Open().Bind(t.Context(), store.Devnet); err != nil {
		t.Fatal(err)
	}
	if err := db.Open().Bind(t.Context(), store.Mainnet); !errors.Is(err, store.ErrOtherNetwork) {
		t.Errorf("Bind = %v", err)
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	db := storetest.New(t)
	err := db.Open().Update(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := db.TryOpen(); !errors.Is(err, store.ErrNewerSchema) {
		t.Errorf("Open = %v", err)
	}
}

func TestOpenersThatRaceLoseNoUpdate(t *testing.T) {
	db := storetest.New(t)
	var group errgroup.Group
	for range 6 {
		group.Go(func() error {
			s, err := db.TryOpen()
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
	if note, _, err := store.NewNotes[int](db.Open(), "test").Get(t.Context(), "count"); err != nil || note.Body != 60 {
		t.Errorf("count = %d, %v", note.Body, err)
	}
}

func TestNotes(t *testing.T) {
	s := storetest.New(t).Open()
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
