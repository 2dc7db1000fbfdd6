package souk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

// OpenGate opens only the store and the budget of cfg. It reads no key and calls no platform, so an
// owner can pause, approve and read the journal during an outage. Closing the gate closes its store.
func OpenGate(ctx context.Context, cfg Config, opts *Options) (*pay.Gate, error) {
	if opts != nil && opts.DryRun {
		return nil, errors.New("souk: OpenGate is for the real store; use Open for a dry run")
	}
	p, err := prepare(cfg, *cmp.Or(opts, &Options{}), (*plan).loadManifest)
	if err != nil {
		return nil, err
	}
	gate, _, err := p.openGate(ctx)
	return gate, err
}

// Policy checks the config as a whole, and returns its budget as the gate takes it.
// It reads the market's manifest, and no key or store.
func (c Config) Policy() (pay.Policy, error) {
	p, err := prepare(c, Options{}, (*plan).loadManifest)
	if err != nil {
		return pay.Policy{}, err
	}
	return p.policy, fieldError("budget", p.policy.Validate())
}

// openGate also returns how to close the store, which it leaves open if it is the caller's.
func (p *plan) openGate(ctx context.Context) (gate *pay.Gate, closeStore func() error, err error) {
	db, closeStore := p.opts.Store, func() error { return nil }
	switch {
	case p.opts.DryRun:
		if db, closeStore, err = openThrowawayStore(ctx); err != nil {
			return nil, nil, fmt.Errorf("souk: a dry run needs a temporary folder: %w", err)
		}
	case db == nil:
		if db, err = openStore(ctx, p.Store); err != nil {
			return nil, nil, storeError(err)
		}
		closeStore = db.Close
	}
	if err := db.Bind(ctx, store.Network(p.Network)); err != nil {
		return nil, nil, errors.Join(storeError(err), closeStore())
	}
	if gate, err = p.gateOn(db); err != nil {
		return nil, nil, errors.Join(err, closeStore())
	}
	return gate, closeStore, nil
}

func (p *plan) gateOn(db *store.Store) (*pay.Gate, error) {
	gate, err := pay.New(db, p.policy, &pay.Options{Now: p.opts.Now, Logger: p.opts.Logger, Consent: p.opts.Consent, DryRun: p.opts.DryRun})
	return gate, fieldError("budget", err)
}

func openStore(ctx context.Context, place string) (*store.Store, error) {
	if isURL(place) {
		return store.OpenURL(ctx, place)
	}
	return sqlite.Open(ctx, place)
}

// peekAtStore opens the config's store, if it is this network's, in a way that cannot change it.
func (p *plan) peekAtStore(ctx context.Context) (*store.Store, error) {
	open := sqlite.OpenReadOnly
	if isURL(p.Store) {
		open = store.OpenURLReadOnly
	}
	db, err := open(ctx, p.Store)
	if errors.Is(err, store.ErrOlderSchema) {
		err = fmt.Errorf("%w; the agent's next run upgrades it", err)
	}
	if err != nil {
		return nil, storeError(err)
	}
	if err := db.View(ctx, func(tx *store.Tx) error {
		if bound, err := tx.Network(); bound == "" {
			return err
		}
		return tx.Bind(store.Network(p.Network)) // Once it is bound, this only compares.
	}); err != nil {
		return nil, errors.Join(storeError(err), db.Close())
	}
	return db, nil
}

// storeError blames the config for a store that is the wrong one, and not for one that fails.
func storeError(err error) error {
	_, badPath := errors.AsType[*fs.PathError](err)
	if badPath || errors.Is(err, store.ErrOtherNetwork) || errors.Is(err, store.ErrBadURL) || errors.Is(err, store.ErrRetired) {
		return fieldError("store", err)
	}
	return fmt.Errorf("souk: store: %w", err)
}
