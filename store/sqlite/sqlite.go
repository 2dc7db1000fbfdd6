package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/internal/sqlitefile"
)

// Dialect describes SQLite to [store.New].
func Dialect() store.Dialect {
	return store.Dialect{Name: "sqlite3", BeginWrite: "BEGIN IMMEDIATE", BeginRead: "BEGIN", Now: `CAST(unixepoch('subsec') * 1000 AS BIGINT)`}
}

// serverURL also matches a URL that was joined to a folder. Its password must not become a folder's name.
var serverURL = regexp.MustCompile(`postgres(ql)?:[/\\]`)

// Open opens the store at path, creating it and its folder if need be.
func Open(ctx context.Context, path string) (*store.Store, error) {
	if path == "" {
		return nil, errors.New("sqlite: the store's path is empty; name a file such as agent.db")
	}
	if serverURL.MatchString(path) {
		return nil, errors.New("sqlite: the store's path is a PostgreSQL URL; open that with postgres.Open")
	}
	s, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("sqlite: open %s: %w", path, err)
	}
	return s, nil
}

func open(ctx context.Context, path string) (*store.Store, error) {
	if err := create(path); err != nil {
		return nil, err
	}
	removeDrafts(path)
	db, err := sqlitefile.Open(path)
	if err != nil {
		return nil, err
	}
	s, err := store.New(ctx, db, Dialect())
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// create makes the file private before SQLite sees it. It never opens one that
// exists: closing any descriptor would drop this process's POSIX locks on it.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if placeBlank(path) == nil {
		return nil
	}
	// An empty file is only slower: it is migrated like any other.
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.Close()
}
