package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// listenPolls bounds the random number of looks for a waiting match before creating
// one. It makes it unlikely that two players who start together both create.
const listenPolls = 6

func (r *run) joinable(ctx context.Context) (*relayzero.Match, error) {
	return r.find(ctx, relayzero.MatchWaiting, "", func(m *relayzero.Match) bool { return !m.Has(r.me) && !r.passed[m.ID] })
}

// seek joins a waiting match, or else creates one. A player who is waiting in a match of
// its own still joins another's: that is how two who created at once find each other, and
// neither fee is wasted, since both matches stay open and get played.
func (r *run) seek(ctx context.Context, waiting, listen bool) (pace, error) {
	other, err := r.joinable(ctx)
	switch {
	case err != nil:
		return never, err
	case other != nil:
		err := r.begin(ctx, other.ID)
		// A failure to join another match is no reason to walk out on one that is paid for.
		if errors.Is(err, relayzero.ErrNotJoinable) || (err != nil && waiting && !transient(err)) {
			r.opts.Logger.InfoContext(ctx, "arena: passing over a match", "error", err)
			r.passed[other.ID] = true
			return atOnce, nil
		}
		return atOnce, err
	case waiting:
		return afterPoll, nil
	case listen && r.listen > 0 && !r.unlisted:
		r.listen--
		return afterPoll, nil
	}
	return atOnce, r.begin(ctx, "")
}

// find returns a wanted match that belongs to no entry but item, if the server lists one.
func (r *run) find(ctx context.Context, state relayzero.MatchState, item string, wanted func(*relayzero.Match) bool) (*relayzero.Match, error) {
	if r.unlisted {
		return nil, nil
	}
	for match, err := range r.client.Arena.Matches(ctx, r.game.Type, state) {
		switch {
		case err != nil && (transient(err) || ctx.Err() != nil):
			return nil, err
		case err != nil:
			r.opts.Logger.InfoContext(ctx, "arena: the server lists no matches, so opponents must join by id", "error", err)
			r.unlisted = true
		case wanted(match):
			if owner, err := r.entryFor(ctx, match.ID); err != nil || owner == "" || owner == item {
				return match, err
			}
		}
	}
	return nil, nil
}

// entryFor names the note of the player's entry into a match, or returns "" if it has none.
func (r *run) entryFor(ctx context.Context, id relayzero.MatchID) (item string, err error) {
	if _, joined, err := r.notes.Get(ctx, string(id)); err != nil || joined {
		return string(id), err
	}
	seat, _, err := r.seats.Get(ctx, string(id))
	return seat.Body, err
}

// begin makes a new entry, into the given match or else into one of its own.
func (r *run) begin(ctx context.Context, join relayzero.MatchID) error {
	fee, err := r.affordableFee(ctx)
	if err != nil {
		return err
	}
	item, e := string(join), &entry{Fee: fee, Join: join}
	if join == "" {
		item = "new/" + uuid.NewString()
	}
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	err = r.enter(ctx, item, e)
	if pay.StateOf(err) == pay.Unknown && lostRace(err) {
		// A server settles nothing for a request that it refuses. The gate still
		// keeps the fee reserved until the payment has expired.
		return cmp.Or(r.notes.Delete(ctx, item), seatTaken(join))
	}
	return err
}

func seatTaken(id relayzero.MatchID) error {
	return fmt.Errorf("arena: another player took the seat in match %s: %w", id, relayzero.ErrNotJoinable)
}

// lostRace reports whether the server itself refused a join because another player was quicker.
func lostRace(err error) bool {
	_, answered := errors.AsType[*relayzero.APIError](err)
	return answered && errors.Is(err, relayzero.ErrNotJoinable) && !errors.Is(err, relayzero.ErrMayHaveRun) &&
		!errors.Is(err, relayzero.ErrPaymentRequired)
}

// resume goes on with an entry whose first try was cut short.
func (r *run) resume(ctx context.Context, item string, e *entry) error {
	unsettled := r.client.Gate().Reconcile(ctx)
	if unsettled != nil {
		r.opts.Logger.WarnContext(ctx, "arena: cannot tell yet whether an entry was paid", "error", unsettled)
	}
	// A server that charges last may have given the seat without the fee, and would give another.
	switch match, err := r.trace(ctx, item, e); {
	case err != nil:
		return err
	case match != nil:
		return r.seated(ctx, item, e, match)
	}
	err := r.enter(ctx, item, e)
	if errors.Is(err, relayzero.ErrNotJoinable) && !mayBePaid(err) {
		r.opts.Logger.WarnContext(ctx, "arena: a match filled up before it was joined", "error", err)
		return nil
	}
	if mayBePaid(err) && outage(unsettled) {
		return errors.Join(err, unsettled) // so that the wait for the node has no limit
	}
	return err
}

// enter takes the entry's seat. Every try has the same operation key, so the fee is
// paid once at most, and the note is dropped only if the journal says that it was not.
func (r *run) enter(ctx context.Context, item string, e *entry) (err error) {
	params := &relayzero.EntryParams{AgentID: r.me, MaxFee: e.Fee, Key: r.scope + "/" + item}
	var match *relayzero.Match
	if e.Join != "" {
		match, err = r.client.Arena.Join(ctx, e.Join, params)
	} else {
		match, err = r.client.Arena.Create(ctx, r.game.Type, params)
	}
	if err != nil && !mayBePaid(err) {
		return errors.Join(err, r.notes.Delete(context.WithoutCancel(ctx), item))
	}
	if err != nil {
		var traceErr error
		switch match, traceErr = r.trace(ctx, item, e); {
		case traceErr != nil:
			return errors.Join(err, traceErr)
		case match == nil && pay.StateOf(err) == pay.Paid && r.searchedEnough(item):
			r.opts.Logger.ErrorContext(ctx, "arena: an entry was paid but its match cannot be found", "error", err)
			return r.end(ctx, item, e, Untraced, nil)
		case match == nil:
			return err
		}
	}
	return r.seated(ctx, item, e, match)
}

// searchedEnough allows a server that took the fee some time to show the seat.
func (r *run) searchedEnough(item string) bool {
	return r.watchOf(item).see("", 0, r.opts.Now()) >= r.limits().resend
}

// trace looks for the seat of an entry whose reply was lost.
func (r *run) trace(ctx context.Context, item string, e *entry) (*relayzero.Match, error) {
	if e.Join != "" {
		match, err := r.client.Arena.Match(ctx, e.Join)
		if err == nil && match.Has(r.me) {
			return match, nil
		}
		if errors.Is(err, relayzero.ErrNotFound) {
			return nil, nil
		}
		return nil, err
	}
	// In this order, a match that starts between the two lists is not missed.
	for _, state := range []relayzero.MatchState{relayzero.MatchWaiting, relayzero.MatchActive} {
		if match, err := r.find(ctx, state, item, func(m *relayzero.Match) bool { return m.Has(r.me) }); match != nil || err != nil {
			return match, err
		}
	}
	return nil, nil
}

func (r *run) seated(ctx context.Context, item string, e *entry, match *relayzero.Match) error {
	var owner string
	err := r.seats.Update(context.WithoutCancel(ctx), string(match.ID), func(seat *store.Note[string]) error {
		owner = cmp.Or(seat.Body, item)
		seat.Body, seat.Done = owner, true
		return nil
	})
	if err != nil {
		return err
	}
	// Two notes of one seat would each move in it.
	if owner != item {
		return r.notes.Delete(ctx, item)
	}
	if err := r.list(ctx, item); err != nil {
		return err
	}
	e.Match = match.ID
	if err := r.save(ctx, item, e); err != nil {
		return err
	}
	r.listen = rand.N(listenPolls)
	clear(r.passed)
	if r.opts.OnEntry != nil {
		r.opts.OnEntry(match)
	}
	return nil
}
