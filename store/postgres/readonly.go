package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/souk/souk/store"
)

const undefinedTable = "42P01"

// OpenReadOnly connects to a store to look at it. It creates and upgrades nothing, joins no
// fleet, and every update fails. A database without the tables gives [store.ErrUnused].
func OpenReadOnly(ctx context.Context, url string) (*store.Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	db := stdlib.OpenDB(*config.ConnConfig, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET default_transaction_read_only = on`)
		return err
	}))
	s, err := store.NewReadOnly(ctx, db, Dialect())
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == undefinedTable {
		err = store.ErrUnused
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("postgres: open: %w", explain(err)), db.Close())
	}
	return s, nil
}
