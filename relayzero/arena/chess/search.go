package chess

import (
	"context"
	"slices"

	"github.com/corentings/chess/v2"

	"github.com/souk/souk/relayzero/arena"
)

const mate = 100_000

// A searcher looks depth half-moves ahead by alpha-beta, then follows captures a little further.
// It picks at random among equal moves.
type searcher struct{ depth, captures int }

func (s searcher) Move(_ context.Context, position *arena.Position) (string, error) {
	board, err := boardIn(position)
	if err != nil {
		return "", err
	}
	moves := board.ValidMoves()
	position.Rand.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, bestScore := 0, -2*mate
	for i := 0; i < len(moves) && s.depth > 0; i++ {
		if score := s.after(board, &moves[i], s.depth, bestScore, 2*mate); score > bestScore {
			best, bestScore = i, score
		}
	}
	return moves[best].String(), nil
}

// after returns what a move gains for its player in hundredths of a pawn, given the best play that follows.
func (s searcher) after(board *chess.Position, move *chess.Move, depth, alpha, beta int) int {
	gained := gain(board, move)
	return gained - s.best(board.Update(move), depth-1, gained-beta, gained-alpha)
}

func (s searcher) best(board *chess.Position, depth, alpha, beta int) int {
	if depth <= 0 && board.Status() == chess.Checkmate {
		return -mate - depth
	}
	if depth <= 0 {
		// A player need not capture.
		if alpha = max(alpha, 0); alpha >= beta || depth <= -s.captures {
			return alpha
		}
	}
	moves := board.ValidMoves()
	switch {
	case len(moves) == 0 && board.Status() == chess.Checkmate:
		return -mate - depth
	case len(moves) == 0:
		return -material(board) // A stalemate wipes out any advantage.
	case depth <= 0:
		moves = slices.DeleteFunc(moves, func(m chess.Move) bool { return !m.HasTag(chess.Capture) })
	}
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return captured(board, &b) - captured(board, &a) })
	for i := 0; i < len(moves) && alpha < beta; i++ {
		alpha = max(alpha, s.after(board, &moves[i], depth, alpha, beta))
	}
	return alpha
}

var worth = [...]int{chess.King: 0, chess.Queen: 900, chess.Rook: 500, chess.Bishop: 320, chess.Knight: 300, chess.Pawn: 100}

func captured(board *chess.Position, move *chess.Move) int {
	if move.HasTag(chess.EnPassant) {
		return worth[chess.Pawn]
	}
	return worth[board.Board().Piece(move.S2()).Type()]
}

// gain counts material, and a little for checks, for pushing pawns and for bringing pieces to the centre.
func gain(board *chess.Position, move *chess.Move) int {
	total := captured(board, move)
	if move.Promo() != chess.NoPieceType {
		total += worth[move.Promo()] - worth[chess.Pawn]
	}
	if move.HasTag(chess.Check) {
		total += 5
	}
	if piece := board.Board().Piece(move.S1()).Type(); piece == chess.Pawn {
		total += 6
	} else if piece != chess.King {
		total += offCentre(move.S1()) - offCentre(move.S2())
	}
	return total
}

func offCentre(square chess.Square) int {
	file, rank := 2*int(square.File())-7, 2*int(square.Rank())-7
	return max(file, -file) + max(rank, -rank)
}

// material is the advantage of the player to move.
func material(board *chess.Position) (total int) {
	for _, piece := range board.Board().SquareMap() {
		if piece.Color() == board.Turn() {
			total += worth[piece.Type()]
		} else {
			total -= worth[piece.Type()]
		}
	}
	return total
}
