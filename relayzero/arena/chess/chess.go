package chess

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
)

// Game is chess. Seat 0 is White.
var Game = &arena.Game{
	Type: relayzero.Chess, Name: "Chess", Fee: relayzero.Chess.ListFee(), Turns: 200, Guessed: true,
	Rules: "Move in UCI notation, such as e2e4 or e7e8q, in the position that fen gives. Checkmate wins. " +
		"A game that reaches 100 moves a side is drawn.",
	Legal: legal,
	Deal:  func(*rand.Rand) arena.Referee { return referee{chess.NewGame()} },
	Strategies: map[string]arena.Strategy{
		"search": searcher{depth: 2, captures: 2},
		"greedy": searcher{depth: 1},
		"random": searcher{},
	},
	Default: "search",
}

var errNoBoard = errors.New("the server shows no board with a move to make; play by a command that can read its match")

func boardIn(position *arena.Position) (*chess.Position, error) {
	fen, board := position.Now().Table.FEN, new(chess.Position)
	pieces, _, _ := strings.Cut(fen, " ")
	if strings.Count(pieces, "K") != 1 || strings.Count(pieces, "k") != 1 || board.UnmarshalText([]byte(fen)) != nil || len(board.ValidMoves()) == 0 {
		return nil, errNoBoard
	}
	return board, nil
}

func legal(position *arena.Position, move string) error {
	if position.Now().Table.FEN == "" {
		return nil // Only the server can judge.
	}
	board, err := boardIn(position)
	if err == nil && find(board, move) == nil {
		return errors.New("give a move that the position allows, in UCI notation such as e2e4")
	}
	return err
}

func find(board *chess.Position, uci string) *chess.Move {
	moves := board.ValidMoves()
	if i := slices.IndexFunc(moves, func(m chess.Move) bool { return m.String() == uci }); i >= 0 {
		return &moves[i]
	}
	return nil
}

type referee struct{ game *chess.Game }

func (r referee) seatToMove() int {
	if r.game.Position().Turn() == chess.White {
		return 0
	}
	return 1
}

func (r referee) Table() arena.Table {
	return arena.Table{FEN: r.game.FEN(), ToMove: new(r.seatToMove())}
}

func (r referee) Score(moves [2]string) (verdict arena.Verdict) {
	seat := r.seatToMove()
	_ = r.game.UnsafeMove(find(r.game.Position(), moves[seat]), nil) // It fails only on a nil move, and this one is legal.
	if r.game.Method() == chess.Checkmate {
		verdict.Points[seat] = 1
	}
	verdict.Over = r.game.Outcome() != chess.NoOutcome
	return verdict
}
