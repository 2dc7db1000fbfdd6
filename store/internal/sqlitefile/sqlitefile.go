package sqlitefile

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// fullfsync is what makes a sync reach the disk on macOS; elsewhere it has no effect.
// temp_store keeps the undo log of savepoints out of temporary files.
const settings = "_txlock=immediate&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)&_pragma=foreign_keys(ON)&_pragma=temp_store(MEMORY)"

// Open shares the file with other processes.
func Open(path string) (*sql.DB, error) {
	return open(path, "&_pragma=busy_timeout(30000)&_pragma=journal_mode(WAL)")
}

// OpenReadOnly is [Open] for an existing file that must not change. With mode=ro, SQLite would leave its log files behind.
func OpenReadOnly(path string) (*sql.DB, error) {
	return open(path, "&mode=rw&_pragma=busy_timeout(5000)&_pragma=query_only(ON)")
}

// ErrInUse means that some process has the file open.
var ErrInUse = errors.New("the file is in use")

// OpenAlone shuts everyone else out of an existing file until it is closed. In WAL mode
// each connection holds a shared lock for as long as it lives, so an idle one counts too.
func OpenAlone(ctx context.Context, path string) (*sql.DB, error) {
	db, err := open(path, "&mode=rw&_pragma=locking_mode(EXCLUSIVE)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err = db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`); err == nil {
		return db, nil
	}
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok && refusal.Code()&0xff == codes.SQLITE_BUSY {
		err = ErrInUse
	}
	return nil, errors.Join(err, db.Close())
}

func open(path, more string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings + more}
	return sql.Open("sqlite", source.String())
}
