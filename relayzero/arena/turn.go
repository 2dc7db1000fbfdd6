package arena

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/store"
)

// A watch is what the run last saw of one entry.
type watch struct {
	entry entry
	match *relayzero.Match
	step  step
	// due is when the match next needs a look, by the wall clock.
	due time.Time

	state relayzero.MatchState
	turn  int
	// still is how long the match was seen to show that state and turn. An outage does not count.
	still time.Duration
	seen  time.Time
}

func (w *watch) see(state relayzero.MatchState, turn int, now time.Time) (still time.Duration) {
	if state != w.state || turn != w.turn {
		w.state, w.turn, w.still = state, turn, 0
	} else if !w.seen.IsZero() {
		w.still += now.Sub(w.seen)
	}
	w.seen = now
	return w.still
}

// restart begins the wait anew.
func (w *watch) restart() { w.still, w.seen = 0, time.Time{} }

// look reads the match of a seated entry, and moves if it should. It runs beside the looks
// at other entries, so of the run's state it touches only w.
func (r *run) look(ctx context.Context, item string, w *watch) error {
	e := &w.entry
	match, err := r.client.Arena.Match(ctx, e.Match)
	if err != nil && !errors.Is(err, relayzero.ErrNotFound) {
		w.seen = time.Time{}
		return err
	}
	var state relayzero.MatchState
	var turn Turn
	var seat int
	if match != nil {
		state, turn, seat = match.State, turnIn(match, r.me), seatIn(match, r.me)
	}
	w.match, w.step = match, decide(e, match, turn.Table.calls(seat), w.see(state, turn.Number, r.opts.Now()), r.limits())
	switch {
	case w.step == stepMove && r.moves != nil:
		r.moves.Poke(item)
		w.restart()
		w.step = stepWait
	case w.step == stepMove:
		// The wait for the turn to end starts afterwards, however long the strategy thinks.
		w.restart()
		return r.move(ctx, item, e, match)
	case w.step == stepResend:
		err := r.resend(ctx, item, e)
		if errors.Is(err, relayzero.ErrMayHaveRun) {
			w.restart() // This copy may have arrived too, so it gets the same time to end the turn.
		}
		return err
	}
	w.due = time.Now().Add(r.shortestPause())
	return nil
}

func (r *run) position(ctx context.Context, e *entry, match *relayzero.Match) (*Position, error) {
	memory, _, err := r.memories.Get(ctx, string(match.Opponent(r.me)))
	return &Position{
		Seat: seatIn(match, r.me), Turns: append(e.Turns, turnIn(match, r.me)), Refused: e.Refused,
		Memory: memory.Body, Match: match, Rand: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	}, err
}

func (r *run) move(ctx context.Context, item string, e *entry, match *relayzero.Match) error {
	position, err := r.position(ctx, e, match)
	if err != nil {
		return err
	}
	move, err := r.game.Choose(ctx, r.strategy, position, func(fault error) {
		r.opts.Logger.WarnContext(ctx, "arena: the default strategy plays this turn instead", "match", e.Match, "error", fault)
	})
	if err != nil {
		return fmt.Errorf("arena: match %s: no move to play: %w", e.Match, err)
	}
	before := *e
	position.Now().Move = move
	e.Turns, e.Move, e.Refused = position.Turns, &sentMove{Turn: match.CurrentTurn, Move: move}, false
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	switch err := r.send(ctx, e); {
	// The server wants no further move, or may have taken the last one's copy for this turn.
	case err == nil || errors.Is(err, relayzero.ErrConflict), before.Move != nil && before.Move.Resent && mayBeRepeat(err):
		return r.markMove(ctx, item, e, func(m *sentMove) { m.Taken = true })
	case errors.Is(err, relayzero.ErrMayHaveRun):
		return err
	case mayBeRepeat(err) && !before.Refused:
		r.opts.Logger.WarnContext(ctx, "arena: the server refused a move, so the default strategy tries", "match", e.Match, "error", err)
		before.Refused = true
		return r.save(ctx, item, &before)
	default:
		return errors.Join(err, r.save(ctx, item, &before))
	}
}

func (r *run) resend(ctx context.Context, item string, e *entry) error {
	if err := r.markMove(ctx, item, e, func(m *sentMove) { m.Resent = true }); err != nil {
		return err
	}
	if err := r.send(ctx, e); err != nil && !mayBeRepeat(err) {
		return err
	}
	return r.markMove(ctx, item, e, func(m *sentMove) { m.Taken = true })
}

// markMove changes the note of e's move, unless another process has made a later one.
func (r *run) markMove(ctx context.Context, item string, e *entry, mark func(*sentMove)) error {
	return r.notes.Update(context.WithoutCancel(ctx), item, func(note *store.Note[entry]) error {
		if stored := note.Body.Move; stored != nil && stored.Turn == e.Move.Turn {
			mark(stored)
		}
		return nil
	})
}

// mayBeRepeat reports whether err could be how the server refuses a second move in a turn, which is undocumented.
func mayBeRepeat(err error) bool {
	_, refused := errors.AsType[*relayzero.APIError](err)
	return refused && !transient(err) && !errors.Is(err, relayzero.ErrUnauthorized)
}

func (r *run) send(ctx context.Context, e *entry) error {
	_, err := r.client.Arena.Move(ctx, e.Match, &relayzero.MoveParams{AgentID: r.me, Game: r.game.Type, Move: e.Move.Move})
	return err
}

func (r *run) end(ctx context.Context, item string, e *entry, outcome Outcome, match *relayzero.Match) error {
	ctx = context.WithoutCancel(ctx)
	e.Outcome = outcome
	if err := r.book(ctx, item, profitOf(e, match)); err != nil {
		return err
	}
	if err := r.save(ctx, item, &entry{Fee: e.Fee, Match: e.Match, Outcome: outcome}); err != nil {
		return err
	}
	delete(r.watches, item)
	// The opponent is free now, and may be about to join a match of ours that has been waiting.
	for _, w := range r.watches {
		if w.state == relayzero.MatchWaiting {
			w.restart()
			w.step = stepWait
		}
	}
	result := Result{Outcome: outcome, ID: e.Match, Match: match}
	if match != nil {
		score := turnIn(match, r.me)
		result.Mine, result.Theirs = score.Mine, score.Theirs
		if err := r.learn(ctx, e, match); err != nil {
			r.opts.Logger.WarnContext(ctx, "arena: nothing was learned from a match", "match", e.Match, "error", err)
		}
	}
	if r.opts.OnResult != nil {
		r.opts.OnResult(result)
	}
	return nil
}

func (r *run) learn(ctx context.Context, e *entry, match *relayzero.Match) error {
	learner, learns := r.strategy.(Learner)
	if !learns || match.State != relayzero.MatchCompleted {
		return nil
	}
	end, err := r.position(ctx, e, match)
	if err != nil {
		return err
	}
	// A server may show the last turn's number, or the next.
	if n := len(e.Turns); n > 0 {
		end.Now().Number = max(match.CurrentTurn, e.Turns[n-1].Number+1)
	}
	memory, err := learner.Learn(end)
	if err != nil {
		return err
	}
	return r.memories.Update(ctx, string(match.Opponent(r.me)), func(note *store.Note[json.RawMessage]) error {
		note.Body, note.Done = memory, true
		return nil
	})
}

// save outlives a cancellation, since it records what has already happened.
func (r *run) save(ctx context.Context, item string, e *entry) error {
	return r.notes.Update(context.WithoutCancel(ctx), item, func(note *store.Note[entry]) error {
		if !note.Done { // a match may end while another process is choosing a move
			note.Body, note.Done = *e, e.Outcome != ""
		}
		return nil
	})
}
