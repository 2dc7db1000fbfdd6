package xmtp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const (
	maxParked   = 256
	parkedLasts = day
)

// The door is where welcomes come in. Its mutex guards all its fields.
type door struct {
	mutex
	record installationRecord
	cursor api.Cursor
	parked map[string]*parking // by the welcome's cursor
}

// A welcome is parked in the store when it cannot be judged yet although the node is up: its
// pointer leads nowhere, or a member's log cannot be verified. Those behind it need not wait.
type parking struct {
	since, next  time.Time
	recipientKey []byte
}

type welcomeRecord struct {
	Since     time.Time
	Pointer   bool
	Recipient []byte
	Algorithm wrap.Algorithm
	Sealed    wrap.Welcome
}

func (p keyPackage) named(key []byte) bool {
	return len(key) > 0 && (bytes.Equal(key, p.InitKey) || bytes.Equal(key, p.XWingKey))
}

func (d *door) parkedFor(packages []keyPackage) bool {
	for _, w := range d.parked {
		if slices.ContainsFunc(packages, func(p keyPackage) bool { return p.named(w.recipientKey) }) {
			return true
		}
	}
	return false
}

func (c *Client) loadDoor(ctx context.Context) (err error) {
	if c.door.cursor, err = c.vault.WelcomeCursor(ctx); err != nil {
		return err
	}
	ids, err := c.vault.RecordIDs(ctx, vault.KindWelcome)
	c.door.parked = map[string]*parking{}
	for _, id := range ids {
		var w welcomeRecord
		if _, err := c.vault.Record(ctx, vault.KindWelcome, id, &w); err != nil {
			return err
		}
		c.door.parked[string(id)] = &parking{since: w.Since, recipientKey: w.Recipient}
	}
	return err
}

// readWelcomes joins the groups that we have been added to. The door must be held.
func (c *Client) readWelcomes(ctx context.Context) error {
	for page, err := range c.node.Welcomes(ctx, c.publicKey(), c.door.cursor) {
		if err != nil {
			return err
		}
		for _, w := range page {
			if err := c.admit(ctx, w); err != nil {
				return err
			}
		}
		batch := c.vault.Batch()
		batch.SetWelcomeCursor(c.door.cursor)
		if err := c.save(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// admit joins by a welcome, parks it or skips it. Only then does the cursor move.
func (c *Client) admit(ctx context.Context, w api.Welcome) error {
	record := welcomeRecord{c.now(), w.Pointer, w.RecipientKey, w.Algorithm, w.Sealed}
	err := c.join(ctx, record, func(b *vault.Batch) { b.SetWelcomeCursor(w.Cursor) })
	switch {
	case errors.Is(err, rules.ErrRefused):
		c.skipWelcome(ctx, err)
	case err != nil:
		if !c.blames(ctx, err) {
			return err
		}
		if err := c.park(ctx, w.Cursor, record); err != nil {
			return err
		}
	}
	c.door.cursor = w.Cursor
	return nil
}

// blames reports whether a failure lies with one welcome, and not with the store or the node.
func (c *Client) blames(ctx context.Context, failure error) bool {
	if errors.Is(failure, errNoPointee) || errors.Is(failure, vault.ErrDamaged) {
		return true
	}
	if errors.Is(failure, store.ErrFailed) {
		return false
	}
	_, err := c.inboxes.fetch(ctx, map[string]uint64{string(c.self.Inbox): newest})
	return err == nil
}

func (c *Client) skipWelcome(ctx context.Context, why error) {
	c.counters.skippedWelcomes.Add(1)
	c.log.DebugContext(ctx, "xmtp: skipped a welcome", "why", why)
}

func (c *Client) park(ctx context.Context, cursor api.Cursor, w welcomeRecord) error {
	parked := c.door.parked
	if len(parked) >= maxParked {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(parked)), func(a, b string) int { return parked[a].since.Compare(parked[b].since) })
		if err := c.abandon(ctx, oldest, fmt.Errorf("more than %d are waiting", maxParked)); err != nil {
			return err
		}
	}
	batch := c.vault.Batch()
	batch.PutRecord(vault.KindWelcome, []byte(cursor.String()), w)
	batch.SetWelcomeCursor(cursor)
	if err := c.save(ctx, batch); err != nil {
		return err
	}
	parked[cursor.String()] = &parking{since: w.Since, recipientKey: w.Recipient}
	return nil
}

func (c *Client) abandon(ctx context.Context, id string, why error) error {
	batch := c.vault.Batch()
	batch.DeleteRecord(vault.KindWelcome, []byte(id))
	if err := c.save(ctx, batch); err != nil {
		return err
	}
	delete(c.door.parked, id)
	c.skipWelcome(ctx, why)
	return nil
}

// retryParked tries each parked welcome ever less often. The door must be held.
func (c *Client) retryParked(ctx context.Context) error {
	for id, p := range c.door.parked {
		if c.now().Before(p.next) {
			continue
		}
		var w welcomeRecord
		if _, err := c.vault.Record(ctx, vault.KindWelcome, []byte(id), &w); err != nil {
			return err
		}
		failure := c.join(ctx, w, func(b *vault.Batch) { b.DeleteRecord(vault.KindWelcome, []byte(id)) })
		switch age := c.now().Sub(p.since); {
		case failure == nil:
			delete(c.door.parked, id)
		case !errors.Is(failure, rules.ErrRefused) && !c.blames(ctx, failure):
			return failure
		case errors.Is(failure, rules.ErrRefused) || age > parkedLasts:
			if err := c.abandon(ctx, id, failure); err != nil {
				return err
			}
		case age > time.Minute:
			p.next = c.now().Add(age / 2)
		}
	}
	return nil
}
