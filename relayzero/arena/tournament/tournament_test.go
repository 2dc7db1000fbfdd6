package tournament_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/relayzero/arena/negotiation"
	"github.com/souk/souk/relayzero/arena/tournament"
)

// againstField returns a strategy's records against each other built-in one, and their sum.
func againstField(t *testing.T, game *arena.Game, player string, opts tournament.Options) (each map[string]tournament.Record, sum tournament.Record) {
	t.Helper()
	each = map[string]tournament.Record{}
	for _, name := range game.Names() {
		if name == player {
			continue
		}
		opts.Seed++
		record, err := tournament.Play(t.Context(), game, game.Strategies[player], game.Strategies[name], &opts)
		if err != nil {
			t.Fatal(err)
		}
		each[name] = record
		sum.Add(record)
	}
	if len(each) < 10 {
		t.Errorf("the field has %d opponents", len(each))
	}
	return each, sum
}

func TestTheDilemmaPlayerLosesNoMatch(t *testing.T) {
	if _, sum := againstField(t, dilemma.Game, dilemma.Game.Default, tournament.Options{Matches: 100}); sum.Lost > 0 || sum.Profit <= 0 {
		t.Errorf("got %+v", sum)
	}
}

func TestTheScorerOutscoresTheField(t *testing.T) {
	_, scorer := againstField(t, dilemma.Game, "scorer", tournament.Options{Matches: 100})
	for _, name := range dilemma.Game.Names() {
		if _, other := againstField(t, dilemma.Game, name, tournament.Options{Matches: 100}); other.Points > scorer.Points {
			t.Errorf("%s has %v points, and the scorer %v", name, other.Points, scorer.Points)
		}
	}
}

func TestTheNegotiatorNeverLosesAndProfits(t *testing.T) {
	for _, documentedOnly := range []bool{false, true} {
		_, sum := againstField(t, negotiation.Game, "closer", tournament.Options{Matches: 20, DocumentedOnly: documentedOnly})
		if sum.Lost > 0 || sum.Profit <= 0 {
			t.Errorf("documented only %v: got %+v", documentedOnly, sum)
		}
	}
}

func TestTheAuctionPlayerWinsAndLearns(t *testing.T) {
	_, learning := againstField(t, auction.Game, "modeller", tournament.Options{Matches: 40})
	_, strangers := againstField(t, auction.Game, "modeller", tournament.Options{Matches: 40, Strangers: true})
	if rate, _, _ := learning.WinRate(); rate < 0.75 || learning.Won <= strangers.Won {
		t.Errorf("got %+v, and without memory %+v", learning, strangers)
	}
}

func TestASeedFixesTheResult(t *testing.T) {
	var records [3]tournament.Record
	for i, seed := range []uint64{7, 7, 8} {
		game := auction.Game
		records[i], _ = tournament.Play(t.Context(), game, game.Strategies["blotto"], game.Strategies["noisy"], &tournament.Options{Matches: 50, Seed: seed})
	}
	if records[0] != records[1] || records[0] == records[2] {
		t.Errorf("got %+v", records)
	}
}

func TestWinRate(t *testing.T) {
	rate, low, high := tournament.Record{Won: 8, Lost: 2, Drawn: 5}.WinRate()
	if rate != 0.8 || math.Abs(low-0.4902) > 1e-4 || math.Abs(high-0.9433) > 1e-4 {
		t.Errorf("got %v (%v to %v)", rate, low, high)
	}
}

func BenchmarkDilemma(b *testing.B) {
	opts := &tournament.Options{Matches: 1000}
	for b.Loop() {
		if _, err := tournament.Play(b.Context(), dilemma.Game, dilemma.Scorer{}, dilemma.Rule(dilemma.TitForTat), opts); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*opts.Matches)/b.Elapsed().Seconds(), "matches/s")
}

func ExamplePlay() {
	record, err := tournament.Play(context.Background(), dilemma.Game,
		dilemma.Rule(dilemma.AlwaysDefect), dilemma.Rule(dilemma.TitForTat), &tournament.Options{Matches: 100})
	fmt.Println(record.Won, record.Profit, err)
	// Output: 100 $4.30 <nil>
}
