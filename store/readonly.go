package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/pressly/goose/v3"
)

var (
	// ErrUnused means that there is no store to read yet. The first program to open it makes one.
	ErrUnused = errors.New("the store has not been made yet")
	// ErrOlderSchema means that the store cannot be read until a program has opened it to write, which upgrades it.
	ErrOlderSchema = errors.New("the store's schema is older than this program")
)

// NewReadOnly is [New] for a database that refuses writes or should need none: it migrates nothing.
// Programs call sqlite.OpenReadOnly or postgres.OpenReadOnly instead.
func NewReadOnly(ctx context.Context, db *sql.DB, dialect Dialect) (*Store, error) {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is well formed
	known, err := goose.NumericComponent(path.Base(files[len(files)-1]))
	if err != nil {
		return nil, err
	}
	var stored int64
	err = db.QueryRowContext(ctx, `SELECT MAX(version_id) FROM `+goose.DefaultTablename).Scan(&stored)
	switch {
	case err != nil:
		return nil, failed(err)
	case stored > known:
		return nil, newerSchema(stored, known)
	case stored < known:
		return nil, fmt.Errorf("%w: it has version %d and this program knows %d", ErrOlderSchema, stored, known)
	}
	return takeOver(ctx, db, dialect)
}
