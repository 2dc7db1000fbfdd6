package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/internal/sqlitefile"
)

// OpenReadOnly opens a store to look at it, even while a bot has it open. It creates and upgrades
// nothing, and every update fails. A missing or empty file gives [store.ErrUnused].
func OpenReadOnly(ctx context.Context, path string) (*store.Store, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil, fmt.Errorf("sqlite: %w", store.ErrUnused)
	}
	db, err := sqlitefile.OpenReadOnly(path)
	if err != nil {
		return nil, fmt.Errorf("sqlite: open %s: %w", path, err)
	}
	s, err := store.NewReadOnly(ctx, db, Dialect())
	if err != nil {
		return nil, errors.Join(fmt.Errorf("sqlite: open %s: %w", path, err), db.Close())
	}
	return s, nil
}
