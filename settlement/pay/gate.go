package pay

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/souk/souk/store"
)

// Options adjusts a [Gate]. Nil means the defaults.
type Options struct {
	// Now is the clock of budget windows and approvals. The default is [time.Now].
	Now func() time.Time
	// CheckInterval is the pause between the checks of [Gate.Run]. The default is 15 seconds.
	CheckInterval time.Duration
	// Logger hears of pauses, approval requests and failed checks. The default discards.
	Logger *slog.Logger
	// Consent, if set, is asked before each reservation, as a command asks its user.
	Consent Consent
	// DryRun takes the place of Consent: the gate logs each thing that it would allow, once, and refuses
	// it with [ErrDryRun]. Clients on such a gate send no write, and bots on it only log.
	DryRun bool
}

// Gate enforces one policy over one journal. It is safe for concurrent use, and
// gates on the same store share one budget.
type Gate struct {
	store         *store.Store
	policy        Policy
	limits        []limit
	now           func() time.Time
	checkInterval time.Duration
	log           *slog.Logger
	consent       Consent
	withheld      *lru.Cache[string, struct{}] // the steps that a dry run has logged; nil in any other
	locks         keyLocks

	mu        sync.Mutex
	rails     map[string]Rail
	lastCheck time.Time
}

// New returns a gate that keeps its journal in s.
func New(s *store.Store, policy Policy, opts *Options) (*Gate, error) {
	if s == nil {
		return nil, errors.New("pay: a gate needs a store; open one with sqlite.Open")
	}
	if err := policy.Validate(); err != nil {
		return nil, err
	}
	opts = cmp.Or(opts, &Options{})
	if opts.CheckInterval < 0 {
		return nil, errors.New("pay: CheckInterval must not be negative")
	}
	g := &Gate{
		store:         s,
		policy:        policy.withDefaults(),
		limits:        policy.limits(),
		now:           opts.Now,
		checkInterval: cmp.Or(opts.CheckInterval, 15*time.Second),
		log:           cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		consent:       opts.Consent,
		rails:         map[string]Rail{},
	}
	if g.now == nil {
		g.now = time.Now
	}
	if opts.DryRun {
		g.beginDryRun()
	}
	return g, nil
}

// Store returns the store that holds the journal.
func (g *Gate) Store() *store.Store { return g.store }

// Policy returns a copy of the policy, with its defaults filled in.
func (g *Gate) Policy() Policy { return g.policy.withDefaults() }

// Close closes the gate's store.
func (g *Gate) Close() error { return g.store.Close() }

const pauseSetting = "paused"

// Pause stops new spending in every process on this store until [Gate.Unpause].
// Commitments already made are still seen through.
func (g *Gate) Pause(ctx context.Context, reason string) error {
	reason = cmp.Or(oneLine(reason), "no reason given")
	g.log.ErrorContext(ctx, "spending is paused until the owner lifts the pause", "reason", reason)
	return g.store.Update(ctx, func(tx *store.Tx) error { return tx.SetSetting(pauseSetting, reason) })
}

// Unpause lifts a pause.
func (g *Gate) Unpause(ctx context.Context) error {
	return g.store.Update(ctx, func(tx *store.Tx) error { return tx.SetSetting(pauseSetting, "") })
}

// Paused returns the reason for the pause, or "" if there is none.
func (g *Gate) Paused(ctx context.Context) (reason string, err error) {
	err = g.store.View(ctx, func(tx *store.Tx) error {
		reason, err = tx.Setting(pauseSetting)
		return err
	})
	return reason, err
}
