package xmtp

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/vault"
)

// installationRecord is saved before the network hears of it, so a crash wastes no installation.
type installationRecord struct {
	Inbox         string
	Seed, PushKey []byte
	// Registered is a sequence id at which the inbox held the installation, or 0.
	Registered uint64
	Packages   []keyPackage // oldest first
}

var installationRecordID = []byte{0}

func (c *Client) saveInstallation(ctx context.Context) error {
	batch := c.vault.Batch()
	batch.PutRecord(vault.KindInstallation, installationRecordID, c.door.record)
	return c.save(ctx, batch)
}

func (c *Client) install(ctx context.Context, signer Signer) error {
	record := &c.door.record
	found, err := c.vault.Record(ctx, vault.KindInstallation, installationRecordID, record)
	if err != nil {
		return err
	}
	if !found {
		record.Seed, record.PushKey = randomBytes(ed25519.SeedSize), randomBytes(32)
	}
	c.signingKey, c.pushKey = ed25519.NewKeyFromSeed(record.Seed), record.PushKey
	if record.Registered == 0 {
		err = c.register(ctx, signer)
	} else {
		err = c.resume(ctx)
	}
	if err != nil {
		return err
	}
	return c.loadDoor(ctx)
}

func (c *Client) publicKey() ed25519.PublicKey {
	return ed25519.PublicKey(c.signingKey[ed25519.SeedSize:])
}

func (c *Client) resume(ctx context.Context) error {
	record := &c.door.record
	state, err := c.inboxes.current(ctx, record.Inbox)
	if err != nil {
		return err
	}
	if state.HasInstallation(c.publicKey()) {
		c.self = senderOf(state, c.publicKey())
		return nil
	}
	if then, exact := c.inboxes.entry(record.Inbox).log.At(record.Registered); exact && then.HasInstallation(c.publicKey()) {
		return ErrRevoked
	}
	return ErrUnregistered
}

func (c *Client) register(ctx context.Context, signer Signer) error {
	record := &c.door.record
	state, err := c.inboxes.of(ctx, signer.Address())
	if errors.Is(err, ErrNoInbox) {
		state, err = identity.NewLog(identity.Address(signer.Address()).InboxID(identity.DefaultNonce)).Latest(), nil
	}
	if err != nil {
		return err
	}
	if record.Inbox != state.InboxID {
		record.Inbox, record.Packages = state.InboxID, nil
	}
	if !state.HasInstallation(c.publicKey()) {
		if state, err = c.enrol(ctx, signer, state); err != nil {
			return err
		}
	}
	c.self, record.Registered = senderOf(state, c.publicKey()), state.Sequence
	c.log.WarnContext(ctx, "xmtp: registered a new installation; keep the store and its sealing key, since a new one cannot read earlier messages",
		"inbox", c.self.Inbox, "installation", c.self.Installation, "used", len(state.Installations()), "limit", identity.MaxInstallations)
	return c.saveInstallation(ctx)
}

// enrol adds this installation to an inbox, and returns the inbox as it is afterwards.
func (c *Client) enrol(ctx context.Context, signer Signer, inbox *identity.State) (_ *identity.State, err error) {
	if len(inbox.Installations()) >= identity.MaxInstallations {
		return nil, ErrTooManyInstallations
	}
	var update *pb.IdentityUpdate
	if inbox.Sequence == 0 {
		update, err = identity.CreateInbox(ctx, signer, identity.DefaultNonce, c.signingKey, c.now())
	} else {
		update, err = identity.AddInstallation(ctx, signer, inbox.InboxID, c.signingKey, c.now())
	}
	if err != nil {
		return nil, err
	}
	// A peer who finds an installation without a package leaves it out of the group for good.
	if err := c.rotate(ctx); err != nil {
		return nil, err
	}
	return c.inboxes.publish(ctx, update, func(s *identity.State) bool { return s.HasInstallation(c.publicKey()) })
}

// publish sends an identity update and reads the log until it is done, since the reply may be lost or the node lag.
func (x *inboxes) publish(ctx context.Context, update *pb.IdentityUpdate, done func(*identity.State) bool) (*identity.State, error) {
	failure := x.node.PublishIdentityUpdate(ctx, update)
	return readBack(ctx, func() (*identity.State, bool, error) {
		state, err := x.current(ctx, update.InboxId)
		if err == nil && done(state) {
			return state, true, nil
		}
		return nil, false, errors.Join(failure, err)
	})
}

// MaxInstallations is how many an inbox has room for.
const MaxInstallations = identity.MaxInstallations

// An Installation is one device or program of an inbox.
type Installation struct {
	ID InstallationID
	// Added is the time that its registration claims.
	Added time.Time
}

// ListInstallations returns the installations of a wallet's inbox, oldest first.
// It needs no client, since none can be opened on a full inbox.
func ListInstallations(ctx context.Context, endpoint string, address common.Address) (list []Installation, err error) {
	defer explain(&err, "list installations")
	err = withInbox(ctx, endpoint, address, func(_ *inboxes, state *identity.State) error {
		for _, key := range state.Installations() {
			list = append(list, Installation{installationID(key), state.Added(identity.Installation(key))})
		}
		return nil
	})
	return list, err
}

// RevokeInstallations removes installations from the signer's inbox for good. Each
// conversation drops them when a member next sends in it. An inbox takes 256 such
// changes in its life, registrations included, so revoke several at once.
func RevokeInstallations(ctx context.Context, endpoint string, signer Signer, ids ...InstallationID) (err error) {
	defer explain(&err, "revoke installations")
	if signer == nil || len(ids) == 0 {
		return errors.New("give a signer and at least one installation")
	}
	return withInbox(ctx, endpoint, signer.Address(), func(x *inboxes, state *identity.State) error {
		if state.Recovery != identity.Address(signer.Address()) {
			return fmt.Errorf("only the inbox's recovery identifier, %.130q, may revoke", state.Recovery.ID)
		}
		var keys []ed25519.PublicKey
		for _, id := range ids {
			key, err := hex.DecodeString(string(id))
			if err != nil || !state.HasInstallation(key) {
				return fmt.Errorf("number %d of those given is not an installation of the inbox; see xmtp.ListInstallations", len(keys)+1)
			}
			keys = append(keys, key)
		}
		update, err := identity.RevokeInstallations(ctx, signer, state.InboxID, keys, time.Now())
		if err == nil {
			_, err = x.publish(ctx, update, func(s *identity.State) bool { return !s.HasInstallation(keys[0]) })
		}
		return err
	})
}

func withInbox(ctx context.Context, endpoint string, address common.Address, fn func(*inboxes, *identity.State) error) error {
	node, err := dial(endpoint, nil)
	if err != nil {
		return err
	}
	defer node.Close()
	x := newInboxes(node)
	state, err := x.of(ctx, address)
	if err != nil {
		return err
	}
	return fn(x, state)
}

// Forget deletes a wallet's installation from a store, with its conversations and history.
// It is the way on from [ErrRevoked] or a lost sealing key. It revokes nothing.
func Forget(ctx context.Context, db *store.Store, address common.Address) (err error) {
	defer explain(&err, "forget installation")
	return vault.Erase(ctx, db, identity.Address(address).ID)
}

// CheckSealingKey returns [ErrWrongKey] if [Open] would, even while another process holds the installation.
func CheckSealingKey(ctx context.Context, db *store.Store, address common.Address, key *SealingKey) (err error) {
	defer explain(&err, "check the sealing key")
	if key == nil || key.bytes == nil {
		return errors.New("the key is not set; get one from xmtp.OpenSealingKey")
	}
	return vault.CheckKey(ctx, db, identity.Address(address).ID, key.bytes())
}

// Installed reports whether a store holds an installation of a wallet, and so needs the key that sealed it.
func Installed(ctx context.Context, db *store.Store, address common.Address) (_ bool, err error) {
	defer explain(&err, "look for an installation")
	return vault.Exists(ctx, db, identity.Address(address).ID)
}
