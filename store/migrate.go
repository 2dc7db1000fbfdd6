package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNewerSchema means that a later version of Souk has written to the store.
var ErrNewerSchema = errors.New("the store's schema is newer than this program")

func newerSchema(stored, known int64) error {
	return fmt.Errorf("%w: it has version %d and this program knows %d; upgrade the program", ErrNewerSchema, stored, known)
}

func migrate(ctx context.Context, db *sql.DB, dialect Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	// Of two processes that start on a new SQLite file together, one loses the race and
	// finds the work done at its next try.
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval = 20 * time.Millisecond
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		return struct{}{}, migrateOnce(ctx, db, dialect, files)
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(7))
	return err
}

func migrateOnce(ctx context.Context, db *sql.DB, dialect Dialect, files fs.FS) error {
	provider, err := goose.NewProvider(goose.Dialect(dialect.Name), db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return backoff.Permanent(err)
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return failed(err)
	case stored > known:
		return backoff.Permanent(newerSchema(stored, known))
	case stored < known:
		_, err = provider.Up(ctx)
	}
	return failed(err)
}
