package arena

import (
	"context"
	"errors"
	"time"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
)

// rehearse is [Player.Run] on a gate in a dry run. With a number of matches it logs so many
// entries and returns. Without, it goes on to log each match that comes to wait for a player.
func (p *Player) rehearse(ctx context.Context, matches int) error {
	r := p.newRun()
	for entries := 0; matches == 0 || entries < matches; {
		var logged bool
		_, err := r.persist(ctx, func() (pace, error) {
			other, err := r.joinable(ctx)
			if logged = other != nil || matches > 0 || entries == 0; err != nil || !logged {
				return never, err
			}
			if err = p.rehearseEntry(ctx, other); err == nil && other != nil {
				r.passed[other.ID] = true
			}
			return never, err
		})
		switch {
		case err != nil:
			return err
		case logged:
			entries++
			continue
		}
		select {
		case <-time.After(p.opts.Poll):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// rehearseEntry logs the entry into a match, or into a new one if that is nil.
func (p *Player) rehearseEntry(ctx context.Context, match *relayzero.Match) error {
	if match != nil && match.State != relayzero.MatchWaiting {
		return seatTaken(match.ID)
	}
	fee, err := p.affordableFee(ctx)
	if err != nil {
		return err
	}
	tried := p.client.Try(ctx, fee)
	if tried != nil && !errors.Is(tried, pay.ErrRefused) {
		return tried
	}
	log := p.opts.Logger.With("game", p.game.Type, "cost", fee.String(), "prize", Prize(fee).String(), "budget", pay.Verdict(tried))
	if match == nil {
		log.InfoContext(ctx, "dry run: would open a match, and wait for an opponent")
	} else {
		log.InfoContext(ctx, "dry run: would join a match", "match", match.ID)
	}
	return nil
}
