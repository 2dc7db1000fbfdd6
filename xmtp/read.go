package xmtp

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

var errOversized = fmt.Errorf("it is over the limit of %d bytes", maxIncoming)

// read takes in all that the node has for the group.
func (g *group) read(ctx context.Context) error {
	if !readable(g.row) {
		return nil
	}
	for page, err := range g.c.node.GroupMessages(ctx, g.id, g.row.Cursor) {
		if err == nil {
			err = g.take(ctx, page)
		}
		if err != nil || !readable(g.row) {
			return err
		}
	}
	return nil
}

// take processes messages that follow the cursor without a gap, and saves the result.
// It stops before one that cannot be judged for now.
func (g *group) take(ctx context.Context, page []api.GroupMessage) error {
	for _, m := range page {
		if !readable(g.row) {
			break
		}
		if !m.Cursor.After(g.row.Cursor) {
			continue
		}
		err := g.process(ctx, m)
		if pause, ok := errors.AsType[*rules.VersionError](err); ok {
			g.row.PausedFor, g.changed = pause.Needs, true
			g.c.log.WarnContext(ctx, "xmtp: "+ErrPaused.Error(), "conversation", g.row.Conversation, "why", pause)
			break
		}
		if errors.Is(err, rules.ErrRefused) {
			g.c.counters.skippedMessages.Add(1)
			g.c.log.DebugContext(ctx, "xmtp: skipped a message", "conversation", g.row.Conversation, "why", err)
		} else if err != nil {
			return errors.Join(err, g.save(ctx))
		}
		g.row.Cursor, g.advanced = m.Cursor, true
	}
	return g.save(ctx)
}

// process changes nothing if it fails, unless the error is [rules.ErrRefused].
func (g *group) process(ctx context.Context, m api.GroupMessage) error {
	header, err := mls.PeekHeader(m.Data)
	if err != nil {
		return refused(err)
	}
	switch {
	case header.Type == mls.ContentCommit:
		if header.Epoch < g.mls.Epoch() {
			return nil // lost its race
		}
		if p := g.record.Pending; p != nil && bytes.Equal(m.Data, p.Message) {
			return g.win(ctx, m.Cursor)
		}
	case len(m.Data) > maxIncoming:
		// No such limit applies to commits: refusing one that others accept would be a fork.
		return refused(errOversized)
	case len(g.outbox) > 0:
		hash := sha256.Sum256(m.Data)
		if i := slices.IndexFunc(g.outbox, func(o *outgoing) bool { return bytes.Equal(o.Hash, hash[:]) }); i >= 0 {
			return g.landed(ctx, i, m, header.Epoch)
		}
	}
	received, update, err := g.mls.Process(g.saved(ctx), m.Data)
	switch {
	case errors.Is(err, mls.ErrStorage):
		return err
	case err != nil:
		return refused(err)
	case received.Commit != nil:
		if err := g.judge(ctx, received.Commit); err != nil {
			return err
		}
		return g.merge(ctx, received.Commit)
	case received.Type == mls.ContentProposal:
		g.applyRatchets(update)
		return nil
	}
	sender, err := g.verify(ctx, received)
	if err != nil && !errors.Is(err, rules.ErrRefused) {
		return err
	}
	g.applyRatchets(update)
	if err != nil {
		return err
	}
	return g.keep(m, sender, received.Data)
}

// verify ties a message to an inbox. A member can add a leaf that claims to be
// anyone, so the inbox's own log must hold the leaf's key.
func (g *group) verify(ctx context.Context, r *mls.Received) (Sender, error) {
	inbox, err := rules.InboxOf(r.Sender.Identity)
	if err != nil {
		return Sender{}, err
	}
	members := g.charter.Membership.Members
	if r.Epoch != g.mls.Epoch() {
		members = g.record.Past[r.Epoch]
	}
	state, err := g.c.inboxes.at(ctx, inbox, members[inbox])
	// A member can raise another's sequence id into a gap. That must not silence the other.
	if gap, ok := errors.AsType[*rules.GapError](err); ok {
		if err = nil; gap.Ahead && !state.HasInstallation(r.Sender.SignatureKey) {
			return Sender{}, fmt.Errorf("the node has lost part of the log of inbox %s", inbox)
		}
	}
	if err != nil {
		return Sender{}, err
	}
	if !state.HasInstallation(r.Sender.SignatureKey) {
		return Sender{}, refused(fmt.Errorf("its sender is not an installation of inbox %s", inbox))
	}
	return senderOf(state, r.Sender.SignatureKey), nil
}

// keep adds a message to the history.
func (g *group) keep(m api.GroupMessage, sender Sender, envelope []byte) error {
	id, content, err := openEnvelope(g.id, envelope)
	if err != nil {
		return refused(err)
	}
	if _, member := g.charter.Membership.Members[string(sender.Inbox)]; member && leaveType.reads(content.Type) && !isDM(g.row.Conversation) {
		g.record.Leaving[string(sender.Inbox)], g.changed = true, true
	}
	// The history is in order of time, and within a group that must be the node's order.
	g.row.LastAt = max(g.row.LastAt, m.Time.UnixNano())
	foreign := sender.Installation != g.c.self.Installation
	// An id does not cover the sender, so by itself it would let one member suppress another's message.
	name := []byte(string(id) + string(sender.Inbox))
	transient := g.c.transient != nil && g.c.transient(Message{id, &Conversation{c: g.c, id: g.row.Conversation}, sender, time.Unix(0, g.row.LastAt), content})
	g.batch.AddMessage(vault.Addition{
		Conversation: g.row.Conversation, Name: name, SentAt: g.row.LastAt, Body: messageRecord{g.id, sender, envelope}, Waits: foreign, Transient: transient,
	})
	g.arrived = g.arrived || foreign
	return nil
}

func (g *group) judge(ctx context.Context, commit *mls.StagedCommit) error {
	after, err := rules.Parse(commit.NewExtensions)
	if err != nil {
		return err
	}
	changed := after.Membership.Members
	maps.DeleteFunc(changed, func(inbox string, sequence uint64) bool { return g.charter.Membership.Members[inbox] == sequence })
	// To refuse a commit only because our replica of the node lags would be a fork.
	var verdict error
	_, err = readBack(ctx, func() (none struct{}, there bool, _ error) {
		at, short := g.c.inboxes.installations(ctx, changed), false
		verdict = rules.CheckCommit(g.mls.Members(), commit, func(inbox string, sequence uint64) (rules.Keys, error) {
			keys, err := at(inbox, sequence)
			gap, ok := errors.AsType[*rules.GapError](err)
			short = short || ok && gap.Ahead
			return keys, err
		})
		return none, !short || !errors.Is(verdict, rules.ErrRefused), nil
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return verdict
}

func (g *group) merge(ctx context.Context, commit *mls.StagedCommit) error {
	next, update, err := g.mls.Merge(g.saved(ctx), commit)
	if err != nil {
		return err
	}
	g.record.Past[g.mls.Epoch()] = g.charter.Membership.Members
	maps.DeleteFunc(g.record.Past, func(epoch uint64, _ map[string]uint64) bool { return epoch+mls.PastEpochs < next.Epoch() })
	if err := g.enter(next, update); err != nil {
		return err
	}
	maps.DeleteFunc(g.record.Leaving, func(inbox string, _ bool) bool { return g.charter.Membership.Members[inbox] == 0 })
	if !next.Active() {
		for len(g.outbox) > 0 {
			g.discard(0)
		}
	}
	return nil
}
