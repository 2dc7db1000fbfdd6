package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/cenkalti/backoff/v5"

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
	progress map[string]progress        // by note
	passed   map[relayzero.MatchID]bool // waiting matches that could not be joined
	listen   int                        // looks left before creating a match
	unlisted bool                       // the server lists no matches
}

// progress is the last change seen in a match.
type progress struct {
	state relayzero.MatchState
	turn  int
	at    time.Time
}

func (p *Player) newRun() *run {
	return &run{Player: p, progress: map[string]progress{}, passed: map[relayzero.MatchID]bool{}, listen: rand.N(listenPolls)}
}

func (r *run) limits() limits {
	return limits{resend: resendPolls * r.opts.Poll, patience: r.opts.Patience}
}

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
			case <-time.After(r.opts.Poll*3/4 + rand.N(r.opts.Poll/2+1)):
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
		if !transient(err) {
			refusals++
		}
		left := r.opts.Patience - r.opts.Now().Sub(began)
		if ctx.Err() != nil || left <= 0 || refusals == maxTries || errors.Is(err, pay.ErrRefused) || errors.Is(err, ErrNoOpponent) {
			return never, backoff.Permanent(err)
		}
		r.opts.Logger.WarnContext(ctx, "arena: trying again", "error", err)
		if refused, ok := errors.AsType[*relayzero.APIError](err); ok && refused.RetryAfter > 0 {
			return never, &backoff.RetryAfterError{Duration: min(refused.RetryAfter, left)}
		}
		return never, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
}

func transient(err error) bool {
	stale := errors.Is(err, solana.ErrBlockhashExpired) || errors.Is(err, x402.ErrExpiredUnspent) && !errors.Is(err, x402.ErrRejected)
	return stale || mayBePaid(err) || relayzero.Transient(err)
}

func mayBePaid(err error) bool { return pay.StateOf(err) != pay.Unpaid }

// pass takes one step in every open entry, and looks for a match if there is none to play.
func (r *run) pass(ctx context.Context, wantsMore func(entries int) bool) (pace, error) {
	items, err := r.notes.Open(ctx)
	if err != nil {
		return never, err
	}
	var failures []error
	var unopposed []relayzero.MatchID
	next, playing := afterPoll, false
	for _, item := range items {
		seen, err := r.look(ctx, item)
		failures = append(failures, err)
		playing = playing || seen.state != relayzero.MatchWaiting
		if seen.step == stepNoOpponent {
			unopposed = append(unopposed, seen.match)
		} else if seen.step != stepWait {
			next = atOnce
		}
	}
	if err := errors.Join(failures...); err != nil || playing {
		return next, err
	}
	if len(items) > 0 && len(unopposed) == len(items) {
		return never, fmt.Errorf("arena: match %s: %w in %v; have an opponent join it by that id", unopposed[0], ErrNoOpponent, r.opts.Patience)
	}
	open, done, err := r.notes.Count(ctx)
	switch {
	case err != nil:
		return never, err
	case wantsMore(open + done):
		return r.seek(ctx, open > 0)
	case open == 0:
		return never, nil
	}
	return afterPoll, nil
}

// A sighting is what one look at an entry found and did.
type sighting struct {
	match relayzero.MatchID
	state relayzero.MatchState
	step  step
}

func (r *run) look(ctx context.Context, item string) (sighting, error) {
	note, _, err := r.notes.Get(ctx, item)
	if err != nil {
		return sighting{}, err
	}
	e := &note.Body
	if e.Match == "" {
		return sighting{}, r.resume(ctx, item, e)
	}
	match, err := r.client.Arena.Match(ctx, e.Match)
	if err != nil && !errors.Is(err, relayzero.ErrNotFound) {
		return sighting{}, err
	}
	now := progress{at: r.opts.Now()}
	if match != nil {
		now.state, now.turn = match.State, match.CurrentTurn
	}
	if last, ok := r.progress[item]; !ok || last.state != now.state || last.turn != now.turn {
		r.progress[item] = now
	}
	step := decide(e, match, now.at.Sub(r.progress[item].at), r.limits())
	return sighting{match: e.Match, state: now.state, step: step}, r.take(ctx, step, item, e, match)
}

func (r *run) take(ctx context.Context, step step, item string, e *entry, match *relayzero.Match) error {
	switch step {
	case stepMove:
		return r.move(ctx, item, e, match)
	case stepResend:
		return r.resend(ctx, item, e)
	case stepFinish:
		return r.end(ctx, item, e, outcomeOf(match, standingIn(match, r.me)), match)
	case stepAbandon:
		return r.end(ctx, item, e, Abandoned, match)
	}
	return nil
}

func (r *run) move(ctx context.Context, item string, e *entry, match *relayzero.Match) error {
	before := *e
	e.Standings = append(e.Standings, standingIn(match, r.me))
	move, err := r.strategy.Move(ctx, &Position{Match: match, Me: r.me, Standings: e.Standings})
	if err != nil {
		return fmt.Errorf("arena: match %s: the strategy failed: %w", e.Match, err)
	}
	e.Move = &sentMove{Turn: match.CurrentTurn, Move: move}
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	// The wait for the turn to end starts now, however long the strategy thought.
	delete(r.progress, item)
	switch err := r.send(ctx, e); {
	// The server wants no further move, or may have taken the last one's copy for this turn.
	case err == nil || errors.Is(err, relayzero.ErrConflict), before.Move != nil && before.Move.Resent && mayBeRepeat(err):
		e.Move.Taken = true
		return r.save(ctx, item, e)
	case errors.Is(err, relayzero.ErrMayHaveRun):
		return err
	default:
		return errors.Join(err, r.save(ctx, item, &before))
	}
}

func (r *run) resend(ctx context.Context, item string, e *entry) error {
	e.Move.Resent = true
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	if err := r.send(ctx, e); err != nil && !mayBeRepeat(err) {
		return err
	}
	e.Move.Taken = true
	return r.save(ctx, item, e)
}

// mayBeRepeat reports whether err could be how the server refuses a second move in a turn, which is undocumented.
func mayBeRepeat(err error) bool {
	_, refused := errors.AsType[*relayzero.APIError](err)
	return refused && !transient(err) && !errors.Is(err, relayzero.ErrUnauthorized)
}

func (r *run) send(ctx context.Context, e *entry) error {
	_, err := r.client.Arena.Move(ctx, e.Match, &relayzero.MoveParams{AgentID: r.me, Game: e.Game, Move: e.Move.Move})
	return err
}

func (r *run) end(ctx context.Context, item string, e *entry, outcome Outcome, match *relayzero.Match) error {
	e.Outcome = outcome
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	// The opponent is free now, and may be about to join a match of ours that has been waiting.
	maps.DeleteFunc(r.progress, func(other string, p progress) bool { return other == item || p.state == relayzero.MatchWaiting })
	result := Result{Outcome: outcome, ID: e.Match, Match: match}
	if match != nil {
		score := standingIn(match, r.me)
		result.Mine, result.Theirs = score.Mine, score.Theirs
	}
	if r.opts.OnResult != nil {
		r.opts.OnResult(result)
	}
	return nil
}

// save outlives a cancellation, since it records what has already happened.
func (r *run) save(ctx context.Context, item string, e *entry) error {
	return r.notes.Update(context.WithoutCancel(ctx), item, func(note *store.Note[entry]) error {
		note.Body, note.Done = *e, e.Outcome != ""
		return nil
	})
}
