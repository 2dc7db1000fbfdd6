package store_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/postgres"
	"github.com/souk/souk/store/sqlite"
)

func TestReadOnlyNeitherMakesUpgradesNorWrites(t *testing.T) {
	t.Parallel()
	d, ctx, open := storetest.New(t), t.Context(), sqlite.OpenReadOnly
	if strings.Contains(d.Source, "://") {
		open = postgres.OpenReadOnly
	}
	refused := func(want error) {
		t.Helper()
		for range 2 {
			if _, err := open(ctx, d.Source); !errors.Is(err, want) {
				t.Fatalf("got %v, want %v", err, want)
			}
		}
	}
	refused(store.ErrUnused)
	if err := d.Open().Bind(ctx, store.Devnet); err != nil {
		t.Fatal(err)
	}
	db, err := open(ctx, d.Source)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var network store.Network
	if err := db.View(ctx, func(tx *store.Tx) (err error) {
		network, err = tx.Network()
		return err
	}); err != nil || network != store.Devnet {
		t.Errorf("read %q and %v", network, err)
	}
	if db.Update(ctx, func(tx *store.Tx) error { return tx.SetSetting("a", "b") }) == nil {
		t.Error("it took a write")
	}
	d.Exec(`DELETE FROM goose_db_version WHERE version_id > 1`)
	refused(store.ErrOlderSchema)
	d.Exec(`UPDATE goose_db_version SET version_id = 9999 WHERE version_id = 1`)
	refused(store.ErrNewerSchema)
}
