package arena

import (
	"context"
	"slices"
	"time"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// MaxLatest is how many entries [Latest] reaches back.
const MaxLatest = 50

// An Entry is a seat that a player took.
type Entry struct {
	Game     relayzero.GameType
	Match    relayzero.MatchID
	Fee      money.USD
	SeatedAt time.Time
	// Outcome is empty until the match ends. Until then, Turns counts those that have been played.
	Outcome Outcome
	Turns   int
}

// A listing points to the note of an entry, since notes have no order of their own.
type listing struct {
	Scope    string             `json:"scope"`
	Item     string             `json:"item"`
	Game     relayzero.GameType `json:"game"`
	SeatedAt time.Time          `json:"seatedAt"`
}

const listingsItem = "entries"

func listings(db *store.Store) *store.Notes[[]listing] {
	return store.NewNotes[[]listing](db, "relayzero/arena/latest")
}

func (p *Player) list(ctx context.Context, item string) error {
	return listings(p.client.Gate().Store()).Update(ctx, listingsItem, func(note *store.Note[[]listing]) error {
		if !slices.ContainsFunc(note.Body, func(l listing) bool { return l.Scope == p.scope && l.Item == item }) {
			kept := note.Body[:min(len(note.Body), MaxLatest-1)]
			note.Body = slices.Insert(kept, 0, listing{p.scope, item, p.game.Type, p.opts.Now()})
		}
		return nil
	})
}

// Latest lists the entries of every player on a store, newest first. It reads only the store.
func Latest(ctx context.Context, db *store.Store) ([]Entry, error) {
	listed, _, err := listings(db).Get(ctx, listingsItem)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, l := range listed.Body {
		note, _, err := store.NewNotes[entry](db, l.Scope).Get(ctx, l.Item)
		if err != nil {
			return nil, err
		}
		if e := note.Body; e.Match != "" {
			entries = append(entries, Entry{Game: l.Game, Match: e.Match, Fee: e.Fee, SeatedAt: l.SeatedAt, Outcome: e.Outcome, Turns: len(e.Turns)})
		}
	}
	return entries, nil
}
