package xmtp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

const (
	// checkEvery is how long a send may rely on the last look at a group and its members' installations.
	checkEvery       = 5 * time.Second
	concurrentGroups = 8
)

// Sync joins new conversations, stores their new messages and publishes what we still owe.
// When nothing has happened it takes two requests, side by side. A conversation that fails does not hold up the others.
func (c *Client) Sync(ctx context.Context) (err error) {
	defer explain(&err, "sync")
	if err := context.Cause(c.life); err != nil {
		return err
	}
	newest := ahead.Start(func() (map[string]api.Cursor, error) { return c.newest(ctx) })
	welcomes := c.door.with(ctx, func() error {
		if err := c.readWelcomes(ctx); err != nil {
			return err
		}
		return c.tendDoor(ctx)
	})
	ids, err := c.behind(ctx, newest)
	if err != nil {
		return errors.Join(welcomes, err)
	}
	var (
		workers  errgroup.Group
		mu       sync.Mutex
		failures int
	)
	workers.SetLimit(concurrentGroups)
	for id := range ids {
		workers.Go(func() error {
			err := c.withGroup(ctx, []byte(id), func(g *group) error { return g.settle(ctx) })
			if err == nil {
				return nil
			}
			mu.Lock()
			defer mu.Unlock()
			failures++
			return fmt.Errorf("group %x: %w", id, err)
		})
	}
	if err = workers.Wait(); failures > 1 {
		err = fmt.Errorf("%w (and %d more groups failed)", err, failures-1)
	}
	return errors.Join(welcomes, err)
}

// newest returns the cursor of each readable group's last message, by the group's id.
func (c *Client) newest(ctx context.Context) (map[string]api.Cursor, error) {
	rows, err := c.readableGroups(ctx)
	if err != nil {
		return nil, err
	}
	ids := make([][]byte, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	cursors, err := c.node.Newest(ctx, ids)
	if err != nil {
		return nil, err
	}
	newest := make(map[string]api.Cursor, len(ids))
	for i, id := range ids {
		newest[string(id)] = cursors[i]
	}
	return newest, nil
}

// behind returns the groups that have news, that we have joined since asking, or that we owe something.
func (c *Client) behind(ctx context.Context, asked func() (map[string]api.Cursor, error)) (map[string]bool, error) {
	newest, err := asked()
	if err != nil {
		return nil, err
	}
	rows, err := c.readableGroups(ctx)
	if err != nil {
		return nil, err
	}
	behind := map[string]bool{}
	for _, row := range rows {
		if cursor, known := newest[string(row.ID)]; !known || cursor.After(row.Cursor) {
			behind[string(row.ID)] = true
		}
	}
	ids, err := c.vault.Unsettled(ctx)
	for _, id := range ids {
		behind[string(id)] = true
	}
	return behind, err
}

func (c *Client) readableGroups(ctx context.Context) ([]vault.Group, error) {
	rows, err := c.vault.ActiveGroups(ctx)
	return slices.DeleteFunc(rows, func(row vault.Group) bool { return !readable(row) }), err
}

// sync reads the group and publishes what the node turns out not to have.
func (g *group) sync(ctx context.Context) error {
	if err := g.read(ctx); err != nil {
		return err
	}
	for _, o := range g.outbox {
		o.published = false
	}
	return g.flush(ctx)
}

// flush publishes our messages and commit, reads them back, and sends the welcomes.
// If it succeeds in a group that can be read, no commit is pending.
func (g *group) flush(ctx context.Context) error {
	for readable(g.row) && (g.hasUnpublished() || g.record.Pending != nil) {
		if err := g.publishOutbox(ctx); err != nil && (g.spoiled || !errors.Is(err, api.ErrRefused)) {
			return err
		}
		if pending := g.record.Pending; pending != nil {
			if err := g.publish(ctx, pending.Message, false); errors.Is(err, api.ErrRefused) {
				g.record.Pending, g.changed = nil, true
				return errors.Join(err, g.save(ctx))
			} else if err != nil {
				return err
			}
		}
		if _, err := readBack(ctx, func() (none struct{}, there bool, err error) {
			err = g.read(ctx)
			return none, g.record.Pending == nil || !readable(g.row), err
		}); err != nil {
			return err
		}
	}
	return g.invite(ctx)
}

// settle is sync, and then a super admin's duty to those who asked to leave.
func (g *group) settle(ctx context.Context) error {
	if g.mls == nil {
		return nil // its creation was not saved after all
	}
	if err := g.sync(ctx); err != nil || !g.owes() {
		return err
	}
	return g.commit(ctx, g.upkeep, false)
}

// refresh makes the group fit to send in: up to date, with each member's installations, and our keys fresh.
func (g *group) refresh(ctx context.Context) error {
	began := g.c.now()
	if age := began.Sub(g.checked); age >= 0 && age < checkEvery && g.record.Pending == nil {
		return g.writable()
	}
	if err := g.sync(ctx); err != nil {
		return err
	}
	// A joiner's keys are its key package's, which other groups share.
	if err := g.commit(ctx, g.upkeep, began.Sub(g.record.Keyed) > keysLast); err != nil {
		return err
	}
	g.checked = began
	return g.writable()
}

// upkeep is the edit that nobody needs to ask for.
func (g *group) upkeep(c *rules.Charter) error {
	for _, inbox := range g.leavers() {
		delete(c.Membership.Members, inbox)
	}
	if peer := peerOf(g.row.Conversation, g.c.self.Inbox); peer != "" {
		c.Membership.Members[string(peer)] = 0
	}
	return nil
}

// leavers returns those who asked to leave and whom it falls to us to remove.
func (g *group) leavers() []string {
	if len(g.record.Leaving) == 0 || g.charter.Role(string(g.c.self.Inbox)) != rules.SuperAdmin || rules.Needs(g.charter.Policies.RemoveMember) == rules.Nobody {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(g.record.Leaving)), func(inbox string) bool { return g.charter.Role(inbox) == rules.SuperAdmin })
}
