package store

import (
	"context"
	"errors"
	"fmt"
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

// Bind makes the store remember its network, or refuses if it remembers another.
func (s *Store) Bind(ctx context.Context, network Network) error {
	return s.Update(ctx, func(tx *Tx) error { return tx.Bind(network) })
}

// Bind is [Store.Bind] as part of a larger write.
func (tx *Tx) Bind(network Network) error {
	bound, err := tx.Network()
	switch {
	case err != nil:
		return err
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
