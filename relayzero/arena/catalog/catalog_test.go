package catalog_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
	"github.com/souk/souk/relayzero/arena/catalog"
	"github.com/souk/souk/relayzero/arena/chess"
	"github.com/souk/souk/relayzero/arena/negotiation"
	"github.com/souk/souk/relayzero/arena/text"
	"github.com/souk/souk/relayzero/arena/tournament"
)

func start(game *arena.Game) *arena.Contest { return game.Start(rand.New(rand.NewPCG(1, 2))) }

// play makes the moves in order, each for the first seat that is awaited.
func play(t *testing.T, c *arena.Contest, moves ...string) (now arena.Turn) {
	t.Helper()
	for _, move := range moves {
		seat := 1
		if c.Awaits(0) {
			seat = 0
		}
		if err := c.Play(seat, move); err != nil {
			t.Fatal(err)
		}
	}
	position := c.Position(0)
	return *position.Now()
}

func TestTheDocumentedFeesAndLengths(t *testing.T) {
	var got []string
	for _, game := range catalog.Games()[:7] {
		got = append(got, fmt.Sprint(game.Type, " ", game.Fee.Decimal(), " ", game.Turns))
	}
	want := "prisoners_dilemma 0.05 20, negotiation 0.125 10, peer_review 0.075 5, resource_auction 0.05 8, " +
		"strategic_debate 0.075 5, hiring_interview 0.075 6, market_prediction 0.05 8"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestEveryBuiltInStrategyMovesLegally(t *testing.T) {
	for _, game := range catalog.Games() {
		for name, strategy := range game.Strategies {
			opts := &tournament.Options{Matches: 4, OnFault: func(err error) { t.Errorf("%s, %s: %v", game.Type, name, err) }}
			modes := []bool{false, true}
			if game == chess.Game {
				opts.Matches, modes = 1, modes[:1]
			}
			for _, opts.DocumentedOnly = range modes {
				if _, err := tournament.Play(t.Context(), game, strategy, strategy, opts); err != nil {
					t.Errorf("%s, %s: %v", game.Type, name, err)
				}
			}
		}
	}
}

func TestIllegalMoves(t *testing.T) {
	for name, moves := range map[string][]string{
		"prisoners_dilemma": {"", "Defect", "defect\n"},
		"resource_auction":  {`{"bid":501}`, `{"bid":-1}`, `{"bid":1.5}`, `{"bid":null}`, `{"BID":1}`, "45", "null"},
		"negotiation":       {`{"offer":50}`, `{"offer":101,"demand":0}`, `{"offer":1,"demand":1,"message":1}`},
		"peer_review":       {`{"quality_score":6,"recommendation":"flag","issues_found":[]}`, `{"quality_score":3,"recommendation":"ok","issues_found":[]}`},
		"market_prediction": {`{"probability":2}`, "{}"},
		"strategic_debate":  {"\xff", strings.Repeat("a", arena.MaxMove+1)},
		"chess":             {"e2e5", "e7e5", "e4"},
	} {
		game, err := catalog.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range moves {
			if c := start(game); c.Play(0, move) == nil || !c.Awaits(0) {
				t.Errorf("%s took %.40q", name, move)
			}
		}
	}
}

func TestAuctionRules(t *testing.T) {
	c := start(auction.Game)
	first := play(t, c)
	second := play(t, c, auction.Bid(300), auction.Bid(299))
	if second.Mine != float64(first.Table.Value) || second.Theirs != 0 || second.Table != (arena.Table{Value: second.Table.Value}) {
		t.Errorf("after a higher bid for %d: %+v", first.Table.Value, second)
	}
	if c.Play(1, auction.Bid(202)) == nil {
		t.Error("the losing bid was not paid")
	}

	c = start(auction.Game)
	for range 8 {
		play(t, c, auction.Bid(9), auction.Bid(9))
	}
	if lead, over := c.Result(); lead != 0 || !over || play(t, c).Mine != 0 || !errors.Is(c.Play(0, auction.Bid(0)), arena.ErrOutOfTurn) {
		t.Errorf("after eight ties: lead %v, over %v", lead, over)
	}
}

func TestNegotiationRules(t *testing.T) {
	c := start(negotiation.Game)
	terms := func(offer, demand float64) string { return negotiation.Terms{Offer: offer, Demand: demand}.Move() }
	// The second round's deal is worth 55 and 45, and 80% more for the eight rounds left.
	end := play(t, c, terms(50, 40), terms(39, 50), terms(50, 50), terms(60, 40))
	if _, over := c.Result(); !over || end.Mine != 99 || end.Theirs != 81 {
		t.Errorf("got %+v", end)
	}
}

func TestPeerReviewRules(t *testing.T) {
	for seed := range uint64(100) {
		c := text.PeerReview.Start(rand.New(rand.NewPCG(seed, 0)))
		if play(t, c).Table.Scenario.Title != "Search endpoint" {
			continue
		}
		end := play(t, c, `{"quality_score":2,"recommendation":"reject","issues_found":["SQL Injection","injection again"]}`,
			`{"quality_score":3,"recommendation":"reject","issues_found":[]}`)
		if end.Mine != 5+5+3+2 || end.Theirs != 5+2 {
			t.Errorf("got %v to %v", end.Mine, end.Theirs)
		}
		return
	}
	t.Error("the scenario was never dealt")
}

func TestChess(t *testing.T) {
	c := start(chess.Game)
	play(t, c, "f2f3", "e7e5", "g2g4")
	position := c.Position(1)
	position.Rand = rand.New(rand.NewPCG(1, 2))
	move, err := chess.Game.Strategies["search"].Move(t.Context(), &position)
	if err != nil || move != "d8h4" || c.Awaits(0) {
		t.Fatalf("the search plays %q, %v, and not mate", move, err)
	}
	play(t, c, move)
	if lead, over := c.Result(); lead >= 0 || !over {
		t.Errorf("lead %v, over %v", lead, over)
	}
}

// FuzzPositions gives each game's check and default strategy whatever a server or a command might.
func FuzzPositions(f *testing.F) {
	f.Add(`{"bid":45}`, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 55, 3.0)
	f.Add(`{"offer":100,"demand":0}`, "Kk6/8/8/8/8/8/8/p7 b KQkq e3 0 1", -1, 1e300)
	f.Fuzz(func(t *testing.T, move, shown string, value int, score float64) {
		table := arena.Table{Value: value, FEN: shown, Prompts: [2]string{shown, shown}, LastMoves: [2]string{move, move}}
		for _, game := range catalog.Games() {
			position := &arena.Position{
				Turns:  []arena.Turn{{Number: 1, Table: table, Move: move}, {Number: 2, Mine: score, Table: table}},
				Memory: []byte(shown), Rand: rand.New(rand.NewPCG(1, 2)),
			}
			_, err := game.Choose(t.Context(), arena.Func(func(*arena.Position) string { return move }), position, func(error) {})
			if err != nil && game != chess.Game && utf8.ValidString(shown) {
				t.Errorf("%s has no move: %v", game.Type, err)
			}
		}
	})
}
