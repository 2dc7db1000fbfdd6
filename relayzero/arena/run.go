package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/internal/reconcile"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/store"
)

const (
	// resendPolls is how long a turn must stand still before a move with no reply is sent again.
	resendPolls = 20
	// maxTries allows for a refusal that the next look explains, as when a match has just ended.
	maxTries = 3
)

// A run holds what the player may forget at a restart.
type run struct {
	*Player
	watches  map[string]*watch          // by note
	passed   map[relayzero.MatchID]bool // waiting matches that could not be joined
	listen   int                        // looks left before creating a match
	unlisted bool                       // the server lists no matches
	draining bool                       // an entry failed, so the next waits for the matches under way
	moves    *reconcile.Loop[string]    // nil unless a fleet makes the moves
}

func (p *Player) newRun() *run {
	return &run{Player: p, watches: map[string]*watch{}, passed: map[relayzero.MatchID]bool{}, listen: rand.N(listenPolls)}
}

func (r *run) limits() limits {
	return limits{resend: resendPolls * r.opts.Poll, patience: r.opts.Patience}
}

func (r *run) shortestPause() time.Duration { return r.opts.Poll * 3 / 4 }

// A pace says when the next pass is due.
type pace int

const (
	afterPoll pace = iota
	atOnce
	never
)

// play makes passes until no entry is open and no more are wanted.
func (r *run) play(ctx context.Context, wantsMore func(entries int) bool) error {
	for {
		next, err := r.persist(ctx, func() (pace, error) { return r.pass(ctx, wantsMore) })
		switch {
		case err != nil || next == never:
			return err
		case next == afterPoll:
			select {
			case <-time.After(r.shortestPause() + rand.N(r.opts.Poll/2+1)):
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
	}
}

// persist repeats a failing pass for as long as its failure may go away.
func (r *run) persist(ctx context.Context, pass func() (pace, error)) (pace, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = r.opts.Poll, 10*r.opts.Poll
	began, refusals := r.opts.Now(), 0
	return backoff.Retry(ctx, func() (pace, error) {
		next, err := pass()
		if err == nil {
			return next, nil
		}
		away := outage(err) || r.moves != nil && errors.Is(err, store.ErrFailed)
		switch {
		case away:
			began = r.opts.Now()
		case !transient(err):
			refusals++
		}
		final := errors.Is(err, pay.ErrRefused) || errors.Is(err, ErrNoOpponent) || errors.Is(err, ErrStopLoss)
		if final || ctx.Err() != nil || refusals == maxTries || r.opts.Now().Sub(began) >= r.opts.Patience && !away {
			return never, backoff.Permanent(err)
		}
		r.opts.Logger.WarnContext(ctx, "arena: trying again", "error", err)
		if refused, ok := errors.AsType[*relayzero.APIError](err); ok && refused.RetryAfter > 0 {
			return never, &backoff.RetryAfterError{Duration: min(refused.RetryAfter, r.opts.Patience)}
		}
		return never, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
}

func transient(err error) bool {
	stale := errors.Is(err, solana.ErrBlockhashExpired) || errors.Is(err, x402.ErrExpiredUnspent) && !errors.Is(err, x402.ErrRejected)
	return stale || mayBePaid(err) || outage(err)
}

func needsOwner(err error) bool {
	return errors.Is(err, pay.ErrBudgetExhausted) || errors.Is(err, ErrStopLoss) || errors.Is(err, x402.ErrLowBalance)
}

func outage(err error) bool { return relayzero.Transient(err) || errors.Is(err, solana.ErrUnavailable) }

func mayBePaid(err error) bool { return pay.StateOf(err) != pay.Unpaid }

// pass takes one step in every open entry, and looks for a match if there is room for one.
func (r *run) pass(ctx context.Context, wantsMore func(entries int) bool) (pace, error) {
	items, err := r.notes.Open(ctx)
	if err != nil {
		return never, err
	}
	next, err := r.advance(ctx, items)
	if err != nil {
		return never, err
	}
	var waiting, playing int
	var unopposed []relayzero.MatchID
	for _, item := range items {
		w := r.watches[item]
		if w == nil || w.state != relayzero.MatchWaiting {
			playing++
			continue
		}
		waiting++
		if w.step == stepNoOpponent {
			unopposed = append(unopposed, w.entry.Match)
		}
	}
	r.draining = r.draining && playing > 0
	if playing >= r.opts.AtOnce || r.draining {
		return next, nil
	}
	if len(items) > 0 && len(unopposed) == len(items) {
		return never, fmt.Errorf("arena: match %s: %w in %v; have an opponent join it by that id", unopposed[0], ErrNoOpponent, r.opts.Patience)
	}
	open, done, err := r.notes.Count(ctx)
	switch {
	case err != nil:
		return never, err
	case !wantsMore(open+done) && open == 0:
		return never, nil
	case !wantsMore(open + done):
		return next, nil
	}
	// With entries to spare, two players who create at once lose nothing by it.
	sought, err := r.seek(ctx, waiting > 0, playing == 0 || !wantsMore(open+done+1))
	if needsOwner(err) {
		r.opts.Logger.ErrorContext(ctx, "arena: no more entries until the owner adds funds or raises a limit", "error", err)
	}
	if err != nil && playing > 0 {
		r.opts.Logger.WarnContext(ctx, "arena: no new entry until the matches under way are over", "error", err)
		r.draining = true
		return next, nil
	}
	return max(next, sought), err
}

// advance steps the entries that are due. Their matches are read and played side by side, so
// that a slow strategy costs one turn's time and not one for each. Money moves one entry at a time.
func (r *run) advance(ctx context.Context, items []string) (pace, error) {
	next, failures, looked := afterPoll, make([]error, len(items)), make([]*watch, len(items))
	var unseated []int
	var looks sync.WaitGroup
	for i, item := range items {
		w := r.watchOf(item)
		if time.Now().Before(w.due) {
			continue
		}
		note, _, err := r.notes.Get(ctx, item)
		switch w.entry = note.Body; {
		case err != nil:
			failures[i] = err
		case w.entry.Match == "":
			unseated = append(unseated, i)
		default:
			looked[i] = w
			looks.Go(func() { failures[i] = r.look(ctx, item, w) })
		}
	}
	looks.Wait()
	for i, w := range looked {
		if w == nil || failures[i] != nil || w.step == stepWait || w.step == stepNoOpponent {
			continue
		}
		next = atOnce
		switch w.step {
		case stepFinish:
			failures[i] = r.end(ctx, items[i], &w.entry, outcomeOf(w.match, turnIn(w.match, r.me)), w.match)
		case stepAbandon:
			failures[i] = r.end(ctx, items[i], &w.entry, Abandoned, w.match)
		}
	}
	for _, i := range unseated {
		failures[i] = r.resume(ctx, items[i], &r.watches[items[i]].entry)
		if errors.Is(failures[i], pay.ErrRefused) && len(items) > 1 && !mayBePaid(failures[i]) {
			failures[i] = nil // The entry is dropped, and the next meets the same refusal once the others are played.
		}
	}
	return next, errors.Join(failures...)
}

func (r *run) watchOf(item string) *watch {
	if r.watches[item] == nil {
		r.watches[item] = new(watch)
	}
	return r.watches[item]
}
