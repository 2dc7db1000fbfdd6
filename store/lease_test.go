package store_test

import (
	"context"
	"errors"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

func setNote(ctx context.Context, s *store.Store, n int) error {
	return store.NewNotes[int](s, "test").Update(ctx, "n", func(note *store.Note[int]) error {
		note.Body = n
		return nil
	})
}

func wantNote(t *testing.T, s *store.Store, want int) {
	t.Helper()
	if note, _, err := store.NewNotes[int](s, "test").Get(t.Context(), "n"); err != nil || note.Body != want {
		t.Errorf("the note is %d, %v; want %d", note.Body, err, want)
	}
}

func TestHoldersTakeTurns(t *testing.T) {
	db := storetest.New(t)
	var processes errgroup.Group
	for _, s := range []*store.Store{db.Open(), db.Open(), db.Open()} {
		for range 4 {
			processes.Go(func() error {
				return s.Hold(t.Context(), "n", func(ctx context.Context) error {
					note, _, err := store.NewNotes[int](s, "test").Get(ctx, "n")
					return errors.Join(err, setNote(ctx, s, note.Body+1))
				})
			})
		}
	}
	if err := processes.Wait(); err != nil {
		t.Fatal(err)
	}
	wantNote(t, db.Open(), 12)
}

func TestALostLeaseWritesNothing(t *testing.T) {
	db := storetest.New(t)
	frozen, next := db.Open(), db.Open()
	err := frozen.Hold(t.Context(), "n", func(stale context.Context) error {
		db.Exec(`UPDATE leases SET expires_at = 0`)
		return next.Hold(t.Context(), "n", func(ctx context.Context) error {
			return errors.Join(setNote(ctx, next, 1), setNote(context.WithoutCancel(stale), frozen, 2))
		})
	})
	if !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("the old holder's write returned %v", err)
	}
	wantNote(t, next, 1)
}

func TestALostLeaseIsReportedBeforeALaterError(t *testing.T) {
	db := storetest.New(t)
	s := db.Open()
	err := s.Hold(t.Context(), "n", func(stale context.Context) error {
		db.ExpireLeases()
		return s.Update(stale, set("late", func(*store.Tx) error { return errors.ErrUnsupported }))
	})
	if !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("got %v", err)
	}
}
