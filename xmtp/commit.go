package xmtp

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const commitAttempts = 10

// A pendingCommit is ours, saved before it is published and held aside until it has won or lost.
type pendingCommit struct {
	Staged, Message []byte
	Recipients      []recipient
	won             bool
}

type recipient struct {
	Installation, Key []byte
	Algorithm         wrap.Algorithm
}

// An invitation is saved with the commit that won, and deleted once its welcomes are sent.
type invitation struct {
	Welcome    wrap.Welcome
	Recipients []recipient
}

// An edit changes a copy of the charter. It adds a member with any sequence id.
type edit func(*rules.Charter) error

// commit makes an edit, and brings every member's installations up to date. If that changes
// nothing and rekey is false, it publishes nothing. The group must have been synced.
func (g *group) commit(ctx context.Context, change edit, rekey bool) error {
	for range commitAttempts {
		if err := g.writable(); err != nil {
			return err
		}
		params, recipients, err := g.plan(ctx, change)
		if err != nil || params.Extensions == nil && !rekey {
			return err
		}
		staged, update, err := g.mls.Commit(g.saved(ctx), g.c.signingKey, params)
		if err != nil {
			return err
		}
		if err := g.judge(ctx, staged); err != nil {
			return err
		}
		if won, err := g.race(ctx, staged, update, recipients); won || err != nil {
			return err
		}
	}
	return fmt.Errorf("other members' commits came first %d times; try again", commitAttempts)
}

// race publishes a commit and learns whether it came first in its epoch.
func (g *group) race(ctx context.Context, staged *mls.StagedCommit, update mls.Update, recipients []recipient) (won bool, err error) {
	pending := &pendingCommit{Staged: staged.Marshal(), Message: staged.Message, Recipients: recipients}
	g.applyRatchets(update)
	g.record.Pending, g.changed = pending, true
	if err := g.save(ctx); err != nil {
		return false, err
	}
	err = g.flush(ctx)
	if err != nil && (g.spoiled || g.record.Pending == pending || pending.won) {
		err = queuedError{err}
	}
	return pending.won, err
}

func (g *group) win(ctx context.Context, cursor api.Cursor) error {
	pending := g.record.Pending
	staged, err := mls.UnmarshalStagedCommit(pending.Staged)
	if err != nil {
		return err
	}
	if err := g.merge(ctx, staged); err != nil {
		return err
	}
	pending.won, g.record.Keyed = true, g.c.now()
	if len(pending.Recipients) > 0 {
		welcome := wrap.Welcome{Data: staged.Welcome, Metadata: cursor.WelcomeMetadata()}
		g.record.Invitations = append(g.record.Invitations, invitation{welcome, pending.Recipients})
	}
	return nil
}

// plan returns nil extensions if there is nothing to change.
func (g *group) plan(ctx context.Context, change edit) (params mls.CommitParams, recipients []recipient, err error) {
	charter, err := rules.Parse(g.mls.Extensions())
	if err == nil && change != nil {
		err = change(charter)
	}
	if err != nil {
		return params, nil, err
	}
	before, after := g.charter.Membership.Members, charter.Membership.Members
	for inbox := range after {
		after[inbox] = newest
	}
	logs, err := g.c.inboxes.fetch(ctx, after)
	if err != nil {
		return params, nil, err
	}
	owners := map[string]string{}
	for inbox, log := range logs {
		state := log.latest()
		if after[inbox] = max(state.Sequence, before[inbox]); after[inbox] == 0 {
			if _, err := log.at(newest); !errors.Is(err, rules.ErrRefused) {
				return params, nil, err
			}
			return params, nil, fmt.Errorf("%w: %s", ErrNoInbox, inbox)
		}
		// Peers refuse to move an id that some member has raised into a gap.
		if _, err := log.at(before[inbox]); before[inbox] > 0 && errors.Is(err, rules.ErrRefused) {
			after[inbox] = before[inbox]
		}
		if InboxID(inbox) == g.c.self.Inbox && state.Sequence >= before[inbox] && !state.HasInstallation(g.c.publicKey()) {
			return params, nil, ErrRevoked
		}
		for _, key := range state.Installations() {
			owners[string(key)] = inbox
		}
	}
	gained, lost, err := rules.Expected(before, after, g.c.inboxes.installations(ctx, nil))
	if err != nil {
		return params, nil, err
	}
	tree := rules.KeysOf(g.mls.Members())
	if params.Add, err = g.packages(ctx, gained.Without(tree), owners); err != nil {
		return params, nil, err
	}
	reached := map[string]bool{}
	for _, p := range params.Add {
		recipients = append(recipients, recipientOf(p))
		tree[string(p.SignatureKey())], reached[owners[string(p.SignatureKey())]] = true, true
	}
	for inbox := range after {
		if _, was := before[inbox]; !was && !reached[inbox] {
			return params, nil, fmt.Errorf("%w: %s has no installation with a valid key package", ErrNoInbox, inbox)
		}
	}
	for _, m := range g.mls.Members() {
		if lost[string(m.SignatureKey)] {
			params.Remove = append(params.Remove, m.Index)
		}
	}
	// Peers excuse an installation that cannot be added, or is not there to remove, only if it is listed as failed.
	if len(gained)+len(lost) > 0 {
		failed := rules.NewKeys(charter.Membership.FailedInstallations)
		maps.Copy(failed, gained)
		maps.Copy(failed, lost)
		charter.Membership.FailedInstallations = failed.Without(tree).Sorted()
	}
	extensions, err := charter.Into(g.mls.Extensions())
	if !slices.EqualFunc(extensions, g.mls.Extensions(), func(a, b mls.Extension) bool { return bytes.Equal(a.Data, b.Data) }) {
		params.Extensions = extensions
	}
	return params, recipients, err
}

// packages returns the valid key packages of some installations, given the inbox that owns each.
func (g *group) packages(ctx context.Context, installations rules.Keys, owners map[string]string) (valid []*mls.KeyPackage, err error) {
	var keys []ed25519.PublicKey
	for _, key := range installations.Sorted() {
		keys = append(keys, key)
	}
	fetched, err := g.c.node.KeyPackages(ctx, keys)
	for i, data := range fetched {
		p, why := mls.ParseKeyPackage(data)
		if why == nil {
			why = errors.Join(p.CheckLifetime(g.c.now()), g.mls.CheckAdd(p))
			if inbox, _ := rules.InboxOf(p.Identity()); inbox != owners[string(keys[i])] || !keys[i].Equal(p.SignatureKey()) {
				why = errors.New("the key package is somebody else's")
			}
		}
		if why != nil {
			g.c.log.InfoContext(ctx, "xmtp: left out an installation", "installation", installationID(keys[i]), "why", why)
			continue
		}
		valid = append(valid, p)
	}
	return valid, err
}

// recipientOf picks the post-quantum wrapper if the package offers it.
func recipientOf(p *mls.KeyPackage) recipient {
	var offer pb.WelcomeWrapper
	if data, _ := p.Extensions().Find(rules.ExtensionWelcomeWrapper); proto.Unmarshal(data, &offer) == nil && wrap.Algorithm(offer.Algorithm) == wrap.XWing {
		return recipient{p.SignatureKey(), offer.PublicKey, wrap.XWing}
	}
	return recipient{p.SignatureKey(), p.InitKey(), wrap.X25519}
}

// invite sends the welcomes that we owe. Whoever gets one twice skips the copy.
func (g *group) invite(ctx context.Context) error {
	if len(g.record.Invitations) == 0 {
		return nil
	}
	var welcomes []api.Welcome
	for _, in := range g.record.Invitations {
		for _, r := range in.Recipients {
			sealed, err := wrap.Seal(r.Algorithm, r.Key, in.Welcome)
			if err != nil {
				g.c.log.InfoContext(ctx, "xmtp: cannot welcome an installation", "installation", installationID(r.Installation), "why", err)
				continue
			}
			welcomes = append(welcomes, api.Welcome{Installation: r.Installation, RecipientKey: r.Key, Algorithm: r.Algorithm, Sealed: sealed})
		}
	}
	if err := g.c.node.SendWelcomes(ctx, welcomes); errors.Is(err, api.ErrRefused) {
		g.c.log.ErrorContext(ctx, "xmtp: the node refused welcomes; remove the new members and add them again", "conversation", g.row.Conversation, "why", err)
	} else if err != nil {
		return err
	}
	g.record.Invitations, g.changed = nil, true
	return g.save(ctx)
}

// readBack looks for something that we wrote until it is there, since a node's replica may lag.
func readBack[T any](ctx context.Context, look func() (_ T, there bool, _ error)) (T, error) {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.Multiplier = 20*time.Millisecond, 2
	return backoff.Retry(ctx, func() (T, error) {
		value, there, err := look()
		if err == nil && !there {
			return value, errors.New("the node does not show what it accepted")
		}
		return value, backoff.Permanent(err)
	}, backoff.WithBackOff(pace), backoff.WithMaxTries(8))
}
