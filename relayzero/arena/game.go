package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

const (
	// MaxMove is the length of the longest move, in bytes.
	MaxMove = 8 << 10

	platformFeePercent = 7
)

// Prize is what the winner of a match is paid: both entry fees, less RelayZero's 7%.
func Prize(fee money.USD) money.USD { return 2*fee - 2*fee*platformFeePercent/100 }

// A Game is the rules of one game and its built-in strategies. The packages below this one define them.
type Game struct {
	Type relayzero.GameType
	Name string
	// Rules says in plain words how to move and how to win.
	Rules string
	// Fee is the documented entry fee, and the most that a player pays. To allow more, raise it in a copy of the game.
	Fee   money.USD
	Turns int
	// Guessed means that RelayZero does not document the game's moves, so that these rules are Souk's own.
	Guessed bool
	// Legal says what is wrong with a move, if anything.
	Legal func(position *Position, move string) error
	// Deal starts a match.
	Deal func(*rand.Rand) Referee
	// Strategies are the built-in ones by name, and Default names the one to play for money.
	Strategies map[string]Strategy
	Default    string
}

// A Referee holds the state of one match.
type Referee interface {
	// Table sets out the next turn. It is called once a turn.
	Table() Table
	// Score plays a turn of legal moves. A seat that was not to move has an empty one.
	Score(moves [2]string) Verdict
}

// A Verdict is the result of one turn.
type Verdict struct {
	Points [2]float64
	// Over ends the match ahead of its last turn.
	Over bool
	// Tiebreak decides a match that ends level: for seat 0 if positive, for seat 1 if negative.
	Tiebreak float64
}

// Names lists the built-in strategies.
func (g *Game) Names() []string { return slices.Sorted(maps.Keys(g.Strategies)) }

// Strategy returns a built-in strategy, or the default one if name is empty.
func (g *Game) Strategy(name string) (Strategy, error) {
	if name == "" {
		name = g.Default
	}
	if strategy := g.Strategies[name]; strategy != nil {
		return strategy, nil
	}
	return nil, fmt.Errorf("%s has no strategy %.50q; choose one of %s", g.Type, name, strings.Join(g.Names(), ", "))
}

// Choose returns the strategy's move if it gives a legal one. Otherwise it tells onFault
// why not and returns the default strategy's, since a turn without a move forfeits the match.
func (g *Game) Choose(ctx context.Context, strategy Strategy, position *Position, onFault func(error)) (string, error) {
	if !position.Refused {
		move, err := g.ask(ctx, strategy, position)
		if err == nil || ctx.Err() != nil {
			return move, err
		}
		onFault(err)
	}
	move, err := g.ask(ctx, g.Strategies[g.Default], position)
	if err != nil && position.Refused {
		// The default cannot read this server's match, and the strategy may.
		return g.ask(ctx, strategy, position)
	}
	return move, err
}

func (g *Game) ask(ctx context.Context, strategy Strategy, position *Position) (string, error) {
	move, err := strategy.Move(ctx, position)
	if err != nil {
		return "", err
	}
	return move, g.check(position, move)
}

var errNotText = fmt.Errorf("give 1 to %d bytes of UTF-8", MaxMove)

func (g *Game) check(position *Position, move string) error {
	err := errNotText
	if move != "" && len(move) <= MaxMove && utf8.ValidString(move) {
		err = g.Legal(position, move)
	}
	if err != nil {
		return fmt.Errorf("the move %.100q is not legal: %w", move, err)
	}
	return nil
}

// ErrOutOfTurn reports a move that a [Contest] is not waiting for.
var ErrOutOfTurn = errors.New("it is not this seat's move")

// A Contest is one match played by a game's rules, as a tournament and the devnet play it.
type Contest struct {
	game    *Game
	referee Referee
	sides   [2]Position
	over    bool
	lead    float64
}

// Start deals a match.
func (g *Game) Start(random *rand.Rand) *Contest {
	c := &Contest{game: g, referee: g.Deal(random)}
	table := c.referee.Table()
	for seat := range c.sides {
		c.sides[seat] = Position{Seat: seat, Turns: append(make([]Turn, 0, g.Turns+1), Turn{Number: 1, Table: table})}
	}
	return c
}

// Position returns what a seat knows.
func (c *Contest) Position(seat int) Position { return c.sides[seat] }

// Awaits reports whether a seat has yet to move in this turn.
func (c *Contest) Awaits(seat int) bool {
	now := c.sides[seat].Now()
	return !c.over && now.Move == "" && now.Table.calls(seat)
}

// Result reports whether the match is over. If so, seat 0 won if lead is positive, and seat 1 if it is negative.
func (c *Contest) Result() (lead float64, over bool) { return c.lead, c.over }

// Play takes a seat's move, and scores the turn if no other is awaited.
func (c *Contest) Play(seat int, move string) error {
	if !c.Awaits(seat) {
		return ErrOutOfTurn
	}
	if err := c.game.check(&c.sides[seat], move); err != nil {
		return err
	}
	c.sides[seat].Now().Move = move
	if !c.Awaits(1 - seat) {
		c.endTurn()
	}
	return nil
}

func (c *Contest) endTurn() {
	first := c.sides[0].Now()
	verdict := c.referee.Score([2]string{first.Move, c.sides[1].Now().Move})
	next := Turn{Number: first.Number + 1, Mine: first.Mine + verdict.Points[0], Theirs: first.Theirs + verdict.Points[1]}
	c.over = verdict.Over || first.Number == c.game.Turns
	if c.lead = next.Mine - next.Theirs; c.lead == 0 {
		c.lead = verdict.Tiebreak
	}
	if !c.over {
		next.Table = c.referee.Table()
	}
	for seat := range c.sides {
		side := &c.sides[seat]
		if side.Now().Move == "" {
			side.Turns = side.Turns[:len(side.Turns)-1]
		}
		side.Turns = append(side.Turns, next)
		next.Mine, next.Theirs = next.Theirs, next.Mine
	}
}
