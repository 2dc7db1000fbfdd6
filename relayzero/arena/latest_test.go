package arena_test

import (
	"slices"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/dilemma"
)

func TestLatestListsEntriesNewestFirst(t *testing.T) {
	alice, bob := pair(t, rztest.Start(t, rzserver.Options{}))
	together(t, 2, alice, bob)
	entries, err := arena.Latest(t.Context(), bob.Gate().Store())
	check(t, err)
	var ids []relayzero.MatchID
	for _, e := range slices.Backward(entries) {
		if ids = append(ids, e.Match); e.Outcome != arena.Won || e.Game != dilemma.Game.Type || e.Fee != dilemma.Game.Fee {
			t.Errorf("an entry is %+v, want a win", e)
		}
	}
	if want := []relayzero.MatchID{<-bob.entered, <-bob.entered}; !slices.Equal(ids, want) {
		t.Errorf("from the oldest, the matches are %v, want %v", ids, want)
	}
}
