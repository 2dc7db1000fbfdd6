package evm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/store"
)

// maxTrail is how many updates a follower can take back before it must start over.
const maxTrail = 64

// mark is a block that a follower has reached.
type mark struct {
	Number uint64      `json:"number"`
	Hash   common.Hash `json:"hash"`
}

func (h *header) mark() mark { return mark{Number: uint64(h.Number), Hash: h.Hash} }

// position is what the store keeps of a follower.
type position struct {
	Filter common.Hash `json:"filter"`
	Start  uint64      `json:"start"`
	// Trail holds the last block of each recent update, oldest first.
	Trail []mark `json:"trail"`
	// Overrun means that the consumer may hold logs from beyond the trail.
	Overrun bool `json:"overrun,omitempty"`
}

// next returns the first block that has not been handled.
func (p *position) next() uint64 {
	if len(p.Trail) == 0 {
		return p.Start
	}
	return p.Trail[len(p.Trail)-1].Number + 1
}

// contradicts reports whether the trail has another block at that height.
func (p *position) contradicts(block mark) bool {
	return slices.ContainsFunc(p.Trail, func(m mark) bool { return m.Number == block.Number && m.Hash != block.Hash })
}

func (p *position) advance(to mark) {
	p.Trail, p.Overrun = append(p.Trail[max(0, len(p.Trail)+1-maxTrail):], to), false
}

// cursor is a position and its place in the store.
type cursor struct {
	position
	notes *store.Notes[position]
	name  string
}

func (c *Client) openCursor(ctx context.Context, db *store.Store, name string, filter logFilter, start uint64) (*cursor, error) {
	text, err := json.Marshal(filter)
	if err != nil {
		return nil, err
	}
	cur := &cursor{
		position: position{Filter: crypto.Keccak256Hash(text), Start: start},
		notes:    store.NewNotes[position](db, fmt.Sprintf("log cursors on %s", c.Network())), name: name,
	}
	note, found, err := cur.notes.Get(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return cur, cur.save(ctx)
	case note.Body.Filter != cur.Filter:
		return nil, errors.New("its cursor is for other addresses or topics; give this filter a name of its own")
	}
	cur.position = note.Body
	return cur, nil
}

// save runs even if ctx has ended, so that stopping a follower repeats nothing.
func (c *cursor) save(ctx context.Context) error {
	return c.notes.Update(context.WithoutCancel(ctx), c.name, func(note *store.Note[position]) error {
		note.Body = c.position
		return nil
	})
}
