package xmtp

import (
	"context"
	"crypto/ed25519"
	"time"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
)

// OpenEnvelope is the parser of application data.
var OpenEnvelope = openEnvelope

// Import puts an installation that was made elsewhere in a store.
func Import(ctx context.Context, cfg Config, inbox string, seed []byte, keys *mls.PackageKeys, xwingSeed []byte) error {
	v, err := vault.Open(ctx, cfg.Store, identity.Address(cfg.Signer.Address()).ID, cfg.SealingKey.bytes(), time.Now)
	if err != nil {
		return err
	}
	defer v.Close(ctx)
	record := installationRecord{Inbox: inbox, Seed: seed, Registered: 1, Packages: []keyPackage{
		{keys.Marshal(), keys.Package().InitKey(), recipientOf(keys.Package()).Key, xwingSeed, cfg.Now(), false},
	}}
	batch := v.Batch()
	batch.PutRecord(vault.KindInstallation, installationRecordID, record)
	return batch.Commit(ctx)
}

// SigningKey lets a test speak MLS as this installation.
func (c *Client) SigningKey() ed25519.PrivateKey { return c.signingKey }

// Leaf describes a leaf that claims an inbox.
func (c *Client) Leaf(inbox InboxID) (mls.LeafParams, error) { return c.leaf(string(inbox)) }

// Context returns the MLS group context.
func (v *Conversation) Context(ctx context.Context) (encoded []byte, err error) {
	err = v.with(ctx, func(g *group) error { encoded = g.mls.Context(); return nil })
	return encoded, err
}

// Process gives the verdict on a message, and saves nothing.
func (v *Conversation) Process(ctx context.Context, data []byte) error {
	return v.with(ctx, func(g *group) error { return g.process(ctx, api.GroupMessage{Data: data}) })
}

// CommitUnchecked acts as a client with other rules would, and returns the commit's welcome.
func (v *Conversation) CommitUnchecked(ctx context.Context, change func(*rules.Charter), add ...*mls.KeyPackage) (welcome []byte, err error) {
	err = v.with(ctx, func(g *group) error {
		params, recipients, err := g.plan(ctx, func(c *rules.Charter) error { change(c); return nil })
		if err != nil {
			return err
		}
		params.Add = append(params.Add, add...)
		staged, update, err := g.mls.Commit(g.saved(ctx), g.c.signingKey, params)
		if err != nil {
			return err
		}
		welcome = staged.Welcome
		_, err = g.race(ctx, staged, update, recipients)
		return err
	})
	return welcome, err
}

// Repeat sends the first message again in a new ciphertext, as a client does whose message landed late.
func (v *Conversation) Repeat(ctx context.Context) error {
	rows, err := v.c.vault.History(ctx, vault.Message{Conversation: v.id}, 1)
	if err != nil {
		return err
	}
	var first messageRecord
	if err := v.c.vault.Body(rows[0], &first); err != nil {
		return err
	}
	return v.with(ctx, func(g *group) error { return g.send(ctx, first.Envelope) })
}

// Prune does now what the client does every hour.
func (c *Client) Prune(ctx context.Context) error {
	return c.vault.Prune(ctx, c.now().Add(-c.retention))
}
