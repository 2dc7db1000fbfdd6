package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/souk/souk/store"
)

// blank is the file of a store that is migrated and unused. Made in memory and
// once, it takes the place of a synced transaction for each migration.
var blank = sync.OnceValues(func() (file []byte, err error) {
	ctx := context.Background()
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if _, err := store.New(ctx, db, Dialect()); err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.Raw(func(driverConn any) (err error) {
		file, err = driverConn.(interface{ Serialize() ([]byte, error) }).Serialize()
		return err
	}); err != nil {
		return nil, err
	}
	file[18], file[19] = 2, 2 // the format's versions for writing and reading, of which 2 means WAL
	return file, nil
})

// placeBlank puts a blank store at a path that has none, whole or not at all.
func placeBlank(path string) error {
	// SQLite would apply a deleted store's log to any file but an empty one.
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if _, err := os.Lstat(path + suffix); !errors.Is(err, fs.ErrNotExist) {
			return fs.ErrExist
		}
	}
	file, err := blank()
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix(path)+"*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(file)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path) // a rename would replace the store of a process that was quicker
}

func draftPrefix(path string) string { return ".new-store-" + filepath.Base(path) + "-" }

// removeDrafts removes what killed processes left of a store that now exists. One that
// was linked already would keep the store's contents after it is deleted.
func removeDrafts(path string) {
	dir := filepath.Dir(path)
	entries, _ := os.ReadDir(dir) // a draft that stays keeps no store from working
	for _, entry := range entries {
		if number, ok := strings.CutPrefix(entry.Name(), draftPrefix(path)); ok && strings.Trim(number, "0123456789") == "" {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
