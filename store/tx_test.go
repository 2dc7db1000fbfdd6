package store_test

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

func TestAnUnmetRequirementUndoesTheUpdate(t *testing.T) {
	s := storetest.New(t).Open()
	needing := func(name string) error {
		return s.Update(t.Context(), set("before", func(tx *store.Tx) error {
			_ = tx.Require(os.ErrNotExist, `SELECT 1 FROM settings WHERE name = $1`, name)
			_ = tx.SetSetting("after", "set")
			return nil
		}))
	}
	if err := needing("absent"); !errors.Is(err, os.ErrNotExist) || errors.Is(err, store.ErrFailed) || isSet(t, s, "before") || isSet(t, s, "after") {
		t.Errorf("got %v, or a write lasted", err)
	}
	if err := needing("before"); err != nil || !isSet(t, s, "after") {
		t.Errorf("got %v, or a write was lost", err)
	}
}

func TestStatementsKeepTheirOrderAndTheArgumentsThatTheyWereGiven(t *testing.T) {
	const writes = 600 // more than wait for one round trip
	var read []string
	err := storetest.New(t).Open().Update(t.Context(), func(tx *store.Tx) (err error) {
		var n int
		body := []byte{0}
		for n = range writes {
			body[0] = byte(n)
			_ = tx.Exec(`INSERT INTO dm_requests (wallet, number, kind, peer, body, answer, made_at)
				SELECT '', COUNT(*), '', '', $1, $2, 0 FROM dm_requests`, body, store.JSON(&n))
		}
		type row struct {
			body   []byte
			answer string
		}
		rows, err := store.All(tx, func(r *row) []any { return []any{&r.body, &r.answer} }, `SELECT body, answer FROM dm_requests ORDER BY number`)
		for _, r := range rows {
			read = append(read, fmt.Sprint(r.body[0], " ", r.answer))
		}
		return err
	})
	if err != nil || len(read) != writes {
		t.Fatalf("read %d rows: %v", len(read), err)
	}
	for n, got := range read {
		if want := fmt.Sprint(byte(n), " ", n); got != want {
			t.Fatalf("row %d is %q, want %q", n, got, want)
		}
	}
}
