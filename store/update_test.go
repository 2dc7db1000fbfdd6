package store_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

// together queues updates behind a first one, so that all share a batch, and returns their errors.
// It must run in a synctest bubble.
func together(ctx context.Context, s *store.Store, updates ...func(*store.Tx) error) []error {
	errs, queued := make([]error, len(updates)), make(chan struct{})
	var writers sync.WaitGroup
	for i, update := range updates {
		writers.Go(func() {
			defer func() {
				if r := recover(); r != nil {
					errs[i] = fmt.Errorf("panic: %v", r)
				}
			}()
			errs[i] = s.Update(ctx, func(tx *store.Tx) error {
				<-queued
				return update(tx)
			})
		})
		synctest.Wait()
	}
	close(queued)
	writers.Wait()
	return errs
}

// set returns an update that writes a setting and then does something else.
func set(name string, then func(*store.Tx) error) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		if err := tx.SetSetting(name, "set"); err != nil || then == nil {
			return err
		}
		return then(tx)
	}
}

func isSet(t *testing.T, s *store.Store, name string) bool {
	t.Helper()
	var value string
	err := s.View(t.Context(), func(tx *store.Tx) (err error) {
		value, err = tx.Setting(name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return value != ""
}

func TestWritersShareACommitAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var commits, runs atomic.Int32
		s := storetest.New(t).OpenWithCommits(func(commit func() error) error {
			commits.Add(1)
			return commit()
		})
		fails := func(*store.Tx) error { return os.ErrInvalid }
		addsCounter := func(tx *store.Tx) error { return tx.Exec(`INSERT INTO counters (name, value) VALUES ('once', 1)`) }
		cases := []struct {
			then  func(*store.Tx) error
			lasts bool
		}{
			{fails, false},
			{func(*store.Tx) error { panic("as leader") }, false},
			{nil, true},
			{fails, false},
			{nil, true},
			{func(*store.Tx) error { panic("as member") }, false},
			{func(tx *store.Tx) error {
				_ = tx.Exec(`INSERT INTO settings (name, value) VALUES ('2', 'twice')`)
				return nil // it hides the database's error
			}, false},
			{func(tx *store.Tx) error {
				return tx.Exec(`INSERT INTO counters (name, value) VALUES ('twice', $1), ('twice', $1)`, true) // on PostgreSQL, the argument fails first
			}, false},
			{func(tx *store.Tx) error {
				return tx.Exec(`INSERT INTO counters (name, value) VALUES ('twice', $1), ('twice', $1)`, []byte("many"))
			}, false},
			{addsCounter, true},
			{addsCounter, false}, // a query that the connection knows
			{nil, true},
			{func(tx *store.Tx) error { return tx.Exec(`DELETE FROM nowhere`) }, false},
			{nil, true},
		}
		var updates []func(*store.Tx) error
		for i, c := range cases {
			updates = append(updates, func(tx *store.Tx) error {
				runs.Add(1)
				return set(fmt.Sprint(i), c.then)(tx)
			})
		}
		for i, err := range together(t.Context(), s, updates...) {
			if lasted := isSet(t, s, fmt.Sprint(i)); lasted != cases[i].lasts || (err == nil) != lasted {
				t.Errorf("update %d returned %v; lasted: %v", i, err, lasted)
			}
		}
		if commits.Load() != 1 || int(runs.Load()) != len(cases) {
			t.Errorf("%d commits and %d runs for %d updates", commits.Load(), runs.Load(), len(cases))
		}
	})
}

func TestNobodyHearsOfSuccessBeforeTheCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := true
		s := storetest.New(t).OpenWithCommits(func(commit func() error) error {
			if broken {
				return os.ErrClosed
			}
			return commit()
		})
		for i, err := range together(t.Context(), s, set("a", nil), set("b", nil), set("c", nil)) {
			if !errors.Is(err, store.ErrUncertain) || !errors.Is(err, store.ErrFailed) {
				t.Errorf("update %d returned %v", i, err)
			}
		}
		broken = false
		if err := s.Update(t.Context(), set("d", nil)); err != nil || isSet(t, s, "b") || !isSet(t, s, "d") {
			t.Errorf("the next update returned %v, or the wrong ones lasted", err)
		}
	})
}

// SQLite may end a whole transaction by itself, as when the disk is full.
func TestALostTransactionFailsAllWhoWereInIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.New(t).Open()
		errs := together(t.Context(), s, set("a", nil), set("b", func(tx *store.Tx) error {
			return errors.Join(tx.Exec(`ROLLBACK`), os.ErrInvalid)
		}), set("c", nil))
		if !errors.Is(errs[0], store.ErrFailed) || errors.Is(errs[0], os.ErrInvalid) || errs[1] == nil || errs[2] != nil {
			t.Errorf("errors: %v", errs)
		}
		if isSet(t, s, "a") || isSet(t, s, "b") || !isSet(t, s, "c") {
			t.Error("the wrong updates lasted")
		}
	})
}

func TestAClosedStoreFails(t *testing.T) {
	s := storetest.New(t).Open()
	if err := errors.Join(s.Update(t.Context(), set("a", nil)), s.Close(), s.Close()); err != nil {
		t.Fatal(err)
	}
	for _, err := range []error{s.Update(t.Context(), set("a", nil)), s.View(t.Context(), func(*store.Tx) error { return nil })} {
		if !errors.Is(err, store.ErrFailed) {
			t.Errorf("got %v", err)
		}
	}
}
