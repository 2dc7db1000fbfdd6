package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/souk/souk/store/internal/handover"
)

// Network tells real money from play money. A store serves only one of them.
type Network string

// The networks that a store can belong to.
const (
	Mainnet Network = "mainnet"
	Devnet  Network = "devnet"
)

// ErrOtherNetwork means that the store already belongs to the other network.
var ErrOtherNetwork = errors.New("the store belongs to another network")

var (
	// ErrRetired means that the store has been copied, and only the copy may spend.
	ErrRetired = errors.New("the store was retired when it was copied to PostgreSQL; use that database's URL as the store")
	// ErrUnfinishedCopy means that a copy into the store is under way, or was cut short.
	ErrUnfinishedCopy = errors.New("a copy into the store is unfinished; run the same `souk store copy` again")
)

var shutBy = map[string]error{handover.Retired: ErrRetired, handover.Incoming: ErrUnfinishedCopy}

func checkHandover(ctx context.Context, db *sql.DB) error {
	var mark string
	err := db.QueryRowContext(ctx, `SELECT name FROM settings WHERE name IN ($1, $2)`, handover.Retired, handover.Incoming).Scan(&mark)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return failed(err)
	}
	return shutBy[mark]
}

// Bind makes the store remember its network, or refuses if it remembers another.
func (s *Store) Bind(ctx context.Context, network Network) error {
	return s.Update(ctx, func(tx *Tx) error { return tx.Bind(network) })
}

// Bind is [Store.Bind] as part of a larger write. Every reservation calls it, so it is
// also what stops a store that a copy has shut since it was opened.
func (tx *Tx) Bind(network Network) error {
	var name string
	var bound Network
	_, err := tx.Get(`SELECT name, value FROM settings WHERE name IN ($1, $2, $3) ORDER BY name = $1 LIMIT 1`,
		[]any{networkSetting, handover.Retired, handover.Incoming}, &name, &bound)
	switch {
	case err != nil:
		return err
	case shutBy[name] != nil:
		return shutBy[name]
	case bound == "":
		return tx.SetSetting(networkSetting, string(network))
	case bound != network:
		return fmt.Errorf("%w: it was used on %s, not %s; give each network a store of its own", ErrOtherNetwork, bound, network)
	}
	return nil
}

const networkSetting = "network"

// Network returns the network that the store is bound to, or "" if it is unused.
func (tx *Tx) Network() (Network, error) {
	network, err := tx.Setting(networkSetting)
	return Network(network), err
}

// Setting returns a named value, or "" if it was never set.
func (tx *Tx) Setting(name string) (value string, err error) {
	_, err = tx.Get(`SELECT value FROM settings WHERE name = $1`, []any{name}, &value)
	return value, err
}

// SetSetting stores a named value.
func (tx *Tx) SetSetting(name, value string) error {
	return tx.Exec(`INSERT INTO settings (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value)
}

const countUp = `INSERT INTO counters (name, value) VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET value = counters.value + 1`

// Next counts the named counter up, and returns its new value. The first is 1.
func (tx *Tx) Next(counter string) (n int64, err error) {
	_, err = tx.Get(countUp+` RETURNING value`, []any{counter}, &n)
	return n, err
}
