package xmtp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

// cachedGroups bounds the groups whose trees and ratchets are kept in memory.
const cachedGroups = 256

// groups has a slot for each group that has been used since Open.
type groups struct {
	joins atomic.Uint64 // how many have been created or joined

	mu     sync.Mutex
	slots  map[string]*slot
	cached map[*slot]*group
}

// A slot is the little that is remembered of a group when its state is not in memory.
type slot struct {
	mutex
	id []byte
	// checked is when we last looked for commits and for members' new installations. The mutex guards it.
	checked time.Time
	chore   chore
}

func (gs *groups) slot(id []byte) *slot {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if gs.slots == nil {
		gs.slots, gs.cached = map[string]*slot{}, map[*slot]*group{}
	}
	if gs.slots[string(id)] == nil {
		gs.slots[string(id)] = &slot{mutex: newMutex(), id: id}
	}
	return gs.slots[string(id)]
}

func (gs *groups) take(s *slot) *group {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.cached[s]
	delete(gs.cached, s)
	return g
}

func (gs *groups) put(g *group) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	for s, other := range gs.cached {
		if len(gs.cached) < cachedGroups {
			break
		}
		// Only memory knows which of the outbox has been published. It empties within seconds.
		if len(other.outbox) == 0 {
			delete(gs.cached, s)
		}
	}
	gs.cached[g.slot] = g
}

// A group is one MLS group as the store has it, with the changes that are about to be saved.
// If they are not saved it is thrown away, so memory is never ahead of the store.
type group struct {
	c *Client
	*slot

	row      vault.Group
	record   groupRecord
	mls      *mls.Group // nil if the store has no such group
	charter  *rules.Charter
	ratchets map[mls.RatchetID][]byte // nil for one known to be absent
	outbox   []*outgoing

	batch   *vault.Batch
	touched map[mls.RatchetID]bool
	// changed covers the record and most of the row; advanced, the cursor.
	changed, advanced bool
	// begun means that it is new to us, and arrived that a message waits for the handler.
	begun, arrived bool
	spoiled        bool
}

type groupRecord struct {
	MLS []byte
	// Past holds the membership of the epochs whose messages can still be read.
	Past map[uint64]map[string]uint64
	// Keyed is when a commit of ours last renewed our keys.
	Keyed       time.Time
	Pending     *pendingCommit
	Invitations []invitation
	// Leaving holds the members who have asked to be removed.
	Leaving map[string]bool
}

// withGroup gives fn sole use of a group. What fn does not save is undone.
func (c *Client) withGroup(ctx context.Context, id []byte, fn func(*group) error) error {
	s := c.groups.slot(id)
	return s.with(ctx, func() (err error) {
		if err := context.Cause(c.life); err != nil {
			return err
		}
		g := c.groups.take(s)
		if g == nil {
			if g, err = c.loadGroup(ctx, s); err != nil {
				return err
			}
		}
		err = fn(g)
		if g.mls != nil && !g.spoiled && !g.changed && !g.advanced && len(g.touched) == 0 && g.batch.Empty() {
			c.groups.put(g)
		}
		return err
	})
}

func (c *Client) loadGroup(ctx context.Context, s *slot) (*group, error) {
	g := &group{c: c, slot: s, batch: c.vault.Batch(), ratchets: map[mls.RatchetID][]byte{}, touched: map[mls.RatchetID]bool{}}
	row, found, err := c.vault.Group(ctx, s.id)
	if !found {
		return g, err
	}
	g.row = row
	if _, err := c.vault.Record(ctx, vault.KindGroup, s.id, &g.record); err != nil {
		return nil, err
	}
	if g.mls, err = mls.UnmarshalGroup(g.record.MLS); err != nil {
		return nil, vault.ErrDamaged
	}
	if g.charter, err = rules.Parse(g.mls.Extensions()); err != nil {
		return nil, vault.ErrDamaged
	}
	outbox, err := c.vault.Outbox(ctx, s.id)
	for _, o := range outbox {
		g.outbox = append(g.outbox, &outgoing{Outgoing: o})
	}
	return g, err
}

// begin starts afresh with a group that we have created or been welcomed to.
func (g *group) begin(conversation string, first *mls.Group, update mls.Update) error {
	g.row = vault.Group{ID: g.id, Conversation: conversation, Cursor: g.row.Cursor, LastAt: g.row.LastAt}
	g.record = groupRecord{Invitations: g.record.Invitations, Past: map[uint64]map[string]uint64{}, Leaving: map[string]bool{}}
	g.begun, g.checked = true, time.Time{}
	if err := g.enter(first, update); err != nil {
		return err
	}
	if needs := g.charter.Metadata.Attributes[rules.MinimumVersion]; tooNew(needs) {
		g.row.PausedFor = needs
	}
	return nil
}

// enter moves to an epoch.
func (g *group) enter(next *mls.Group, update mls.Update) error {
	charter, err := rules.Parse(next.Extensions())
	if err != nil {
		g.spoiled = true
		return err
	}
	g.mls, g.charter, g.changed = next, charter, true
	g.record.MLS, g.record.Pending, g.row.Active = next.Marshal(), nil, next.Active()
	g.applyRatchets(update)
	return nil
}

func (g *group) applyRatchets(update mls.Update) {
	if before := update.DropBefore(); before > 0 {
		maps.DeleteFunc(g.ratchets, func(id mls.RatchetID, _ []byte) bool { return id.Epoch < before })
		maps.DeleteFunc(g.touched, func(id mls.RatchetID, _ bool) bool { return id.Epoch < before })
		g.batch.DropRatchets(g.id, before)
	}
	for id, record := range update.Writes() {
		g.ratchets[id], g.touched[id] = record, true
	}
}

func (g *group) saved(ctx context.Context) mls.Ratchets {
	return mls.RatchetFunc(func(id mls.RatchetID) (record []byte, err error) {
		record, ok := g.ratchets[id]
		if !ok {
			if record, err = g.c.vault.Ratchet(ctx, g.id, id); err == nil {
				g.ratchets[id] = record
			}
		}
		return record, err
	})
}

// save writes cursor, group state, ratchets and messages in one transaction.
func (g *group) save(ctx context.Context) error {
	if g.spoiled {
		return errors.New("an earlier change to the group was not saved")
	}
	for id := range g.touched {
		g.batch.PutRatchet(g.id, id, g.ratchets[id])
	}
	if g.changed {
		g.row.Unsettled = g.owes()
		g.batch.PutRecord(vault.KindGroup, g.id, g.record)
		g.batch.PutGroup(g.row)
	} else if g.advanced {
		g.batch.Advance(g.row)
	}
	err := g.c.save(ctx, g.batch)
	// A commit that failed may have lasted, so others are told in any case.
	if g.begun {
		g.c.groups.joins.Add(1)
	}
	if s := g.c.stream.Load(); s != nil {
		if g.begun {
			s.follow(g.row)
		}
		if g.arrived {
			s.arrived.raise()
		}
	}
	clear(g.touched)
	g.changed, g.advanced, g.begun, g.arrived, g.spoiled = false, false, false, false, err != nil
	return err
}

// owes reports whether a commit or welcomes are due from us.
func (g *group) owes() bool {
	return len(g.record.Invitations) > 0 || readable(g.row) && (g.record.Pending != nil || len(g.leavers()) > 0)
}

func tooNew(version string) bool {
	if version == "" {
		return false
	}
	_, is := errors.AsType[*rules.VersionError](rules.CheckVersion(version))
	return is
}

func readable(row vault.Group) bool { return row.Active && !tooNew(row.PausedFor) }

func (g *group) writable() error {
	switch {
	case !g.row.Active:
		return ErrRemoved
	case tooNew(g.row.PausedFor):
		return fmt.Errorf("%w: %w", ErrPaused, &rules.VersionError{Needs: g.row.PausedFor})
	}
	return nil
}
