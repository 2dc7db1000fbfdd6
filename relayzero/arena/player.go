package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// ErrNoOpponent means that nobody joined the player's match within [Options.Patience].
// The entry is kept, and the next run goes on waiting in it without paying again.
var ErrNoOpponent = errors.New("nobody joined")

// ErrGuessedMoves means that a game whose moves are undocumented was chosen without [Options.AllowGuessedMoves].
var ErrGuessedMoves = errors.New("RelayZero does not document this game's moves, so every entry fee may be lost")

// An Outcome is how an entry ended. Count its fee as spent in every case.
type Outcome string

// The outcomes. The first three are by score, in a match that was played out.
const (
	Won       Outcome = "won"
	Lost      Outcome = "lost"
	Drawn     Outcome = "drawn"
	Cancelled Outcome = "cancelled" // by the server, before it was played
	TimedOut  Outcome = "timed out" // by the server, because a player did not move
	Abandoned Outcome = "abandoned" // by this player, because it stood still for too long
	Untraced  Outcome = "untraced"  // the fee was paid, but the reply was lost and the match not found
)

// A Result is the end of an entry.
type Result struct {
	Outcome Outcome
	// ID is empty if the outcome is Untraced.
	ID relayzero.MatchID
	// Match is nil if the server could not show it.
	Match        *relayzero.Match
	Mine, Theirs float64
}

// Options adjust a [Player]. Nil means the defaults.
type Options struct {
	// AtOnce is how many matches to play at a time. The default is one. A match that the
	// player created may start on top of them, since anyone can join it.
	AtOnce int
	// StopLoss is the most that [Player.Profit] may fall below zero. Zero leaves only the gate's budget.
	StopLoss money.USD
	// AllowGuessedMoves lets the player stake money on a game that is [Game.Guessed].
	AllowGuessedMoves bool
	// Poll is the mean pause between looks at a match. The default is one second.
	Poll time.Duration
	// Patience bounds the wait for an opponent, and for a turn to end. The default is ten
	// minutes. An outage of the server or the Solana node is waited out, however long.
	Patience time.Duration
	// OnEntry and OnResult, if set, hear of each seat taken and each entry ended, at most
	// once each. The player waits for them.
	OnEntry  func(*relayzero.Match)
	OnResult func(Result)
	// Logger hears of failures that the player rides out. The default discards.
	Logger *slog.Logger
	// Now is the clock that measures waits. The default is [time.Now].
	Now func() time.Time
}

// A Player plays one game as one agent. On SQLite, run one at a time for an agent and a
// game. On PostgreSQL any number may run: they take turns to pay and watch, and share the moves.
type Player struct {
	client   *relayzero.Client
	me       relayzero.AgentID
	game     *Game
	strategy Strategy
	opts     Options
	scope    string
	notes    *store.Notes[entry]
	seats    *store.Notes[string] // from a match to the note of its entry
	books    *store.Notes[books]
	memories *store.Notes[json.RawMessage] // by opponent
}

// New returns a player for the client's agent. The client needs a gate, which pays the
// entry fees and whose store keeps the player's notes. A nil strategy is the game's default.
func New(client *relayzero.Client, agent relayzero.AgentID, game *Game, strategy Strategy, opts *Options) (*Player, error) {
	o := *cmp.Or(opts, &Options{})
	switch {
	case client == nil || client.Gate() == nil:
		return nil, errors.New("arena: the client must be able to pay entry fees; give it a Gate")
	case game == nil || game.Legal == nil || game.Strategies[game.Default] == nil:
		return nil, errors.New("arena: the game is missing, or lacks Legal or a default strategy; give one such as dilemma.Game")
	case game.Guessed && !o.AllowGuessedMoves:
		return nil, fmt.Errorf("arena: %s: %w; set AllowGuessedMoves to play it anyway", game.Type, ErrGuessedMoves)
	case o.Poll < 0 || o.Patience < 0 || o.AtOnce < 0 || o.StopLoss < 0:
		return nil, errors.New("arena: AtOnce, StopLoss, Poll and Patience must not be negative; leave them zero for the defaults")
	}
	if err := agent.Validate(); err != nil {
		return nil, err
	}
	if strategy == nil {
		strategy = game.Strategies[game.Default]
	}
	o.AtOnce = cmp.Or(o.AtOnce, 1)
	o.Poll = cmp.Or(o.Poll, time.Second)
	o.Patience = cmp.Or(o.Patience, 10*time.Minute)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Now == nil {
		o.Now = time.Now
	}
	scope := fmt.Sprintf("relayzero/arena/%s/%s", agent, game.Type)
	return &Player{
		client: client, me: agent, game: game, strategy: strategy, opts: o,
		scope:    scope,
		notes:    store.NewNotes[entry](client.Gate().Store(), scope),
		seats:    store.NewNotes[string](client.Gate().Store(), scope+"/seats"),
		books:    store.NewNotes[books](client.Gate().Store(), scope+"/books"),
		memories: store.NewNotes[json.RawMessage](client.Gate().Store(), scope+"/memories"),
	}, nil
}

// Run plays until the agent has seen the given number of entries through, counting
// earlier runs on the same store, and never pays for more. At zero it plays until ctx ends.
//
// It returns [ErrStopLoss], or the budget's pay.ErrOverBudget, once the matches under way
// are played out. Whatever stops a run, the next one resumes its matches.
func (p *Player) Run(ctx context.Context, matches int) error {
	if matches < 0 {
		return errors.New("arena: the number of matches is negative; give zero for no limit")
	}
	if p.client.Gate().DryRun() {
		return p.rehearse(ctx, matches)
	}
	return p.lead(ctx, func(ctx context.Context, r *run) error {
		return r.play(ctx, func(entries int) bool { return matches == 0 || entries < matches })
	})
}

// Join joins one match and plays it out, along with any that an earlier run left open.
// It uses only documented routes. Joining the same match again pays nothing.
// In a fleet it waits until no other player of the agent and game is leading.
func (p *Player) Join(ctx context.Context, id relayzero.MatchID) error {
	match, err := p.client.Arena.Match(ctx, id)
	if err != nil {
		return err
	}
	if match.GameType != p.game.Type {
		return fmt.Errorf("arena: match %s is of %.50q, but the player plays %q", id, match.GameType, p.game.Type)
	}
	if p.client.Gate().DryRun() {
		return p.rehearseEntry(ctx, match)
	}
	return p.lead(ctx, func(ctx context.Context, r *run) error { return r.join(ctx, id) })
}

func (r *run) join(ctx context.Context, id relayzero.MatchID) error {
	item, err := r.entryFor(ctx, id)
	if err == nil && item == "" {
		err = r.begin(ctx, id)
	}
	// The loop sees through an entry that may have been paid.
	if err != nil && !mayBePaid(err) {
		return err
	}
	if err := r.play(ctx, func(int) bool { return false }); err != nil {
		return err
	}
	if item, err := r.entryFor(ctx, id); err != nil || item != "" {
		return err
	}
	return seatTaken(id)
}
