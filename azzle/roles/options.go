package roles

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
)

// Options adjusts a role. Nil means the defaults.
type Options struct {
	// Limit makes Run return once this many tasks have been seen through, counting
	// earlier runs and other processes on the same store. Zero means that it runs until stopped.
	Limit int
	// MaxOpen is how many tasks a poster or worker has under way at once. The
	// default is 4. A verifier takes every case that it is assigned. A fleet has as many under
	// way as all its processes allow together, and each runs at most this many calls of Work or Check.
	MaxOpen int
	// MaxAttempts is how often Accept, Work, Check or Judge is tried for one task while
	// it fails. The default of 10 spreads the last three over five hours.
	MaxAttempts int
	// PollInterval is the time between looks at the chain's head and at the
	// messages. The default is 2 seconds, Base's block time.
	PollInterval time.Duration
	// Artifacts hosts a worker's results of over 12,000 bytes. Without it all go inline.
	Artifacts artifact.Store
	// Fetcher reads what others host. The default reaches only public addresses.
	Fetcher *artifact.Fetcher
	// Arbitrators are the only ones whom a V1 poster or worker proposes or consents to, in order
	// of preference. Without any, a dispute times out and its escrow is split in half.
	Arbitrators []common.Address
	// AdmitAnyone lets a V1 poster list jobs without [V1Funcs.Admit]. Whoever claims
	// one can then take half of its reward, by disputing and consenting to no arbitrator.
	AdmitAnyone bool
	// Logger hears of every step and every failure. An error is one that needs the owner. The default discards.
	Logger *slog.Logger
	// OnEnd, if set, is told of each task that has been seen through. In a fleet, one process is told.
	OnEnd func(*azzle.Task)
}

func (o *Options) withDefaults() (Options, error) {
	opts := *cmp.Or(o, &Options{})
	if opts.Limit < 0 || opts.MaxOpen < 0 || opts.MaxAttempts < 0 || opts.PollInterval < 0 {
		return opts, errors.New("none of Limit, MaxOpen, MaxAttempts and PollInterval may be negative")
	}
	opts.MaxOpen = cmp.Or(opts.MaxOpen, 4)
	opts.MaxAttempts = cmp.Or(opts.MaxAttempts, 10)
	opts.PollInterval = cmp.Or(opts.PollInterval, 2*time.Second)
	opts.Fetcher = cmp.Or(opts.Fetcher, artifact.NewFetcher(nil))
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	return opts, nil
}
