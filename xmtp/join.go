package xmtp

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
	"github.com/souk/souk/xmtp/internal/rules"
	"github.com/souk/souk/xmtp/internal/vault"
	"github.com/souk/souk/xmtp/internal/wrap"
)

const (
	// maxIncoming bounds a received message or welcome. XMTP's own limit is a little lower.
	maxIncoming = 1 << 20
	// maxWelcomeMembers bounds the logs that a stranger can make us fetch.
	maxWelcomeMembers = 4 * MaxMembers
	groupIDSize       = 16
)

var errNoPointee = errors.New("the welcome that the pointer names has not arrived")

// refused marks a fault of the input, which is skipped for good.
func refused(why error) error { return fmt.Errorf("%w: %w", rules.ErrRefused, why) }

// join opens and checks a welcome, and saves its group together with what finish adds. The door must be held.
func (c *Client) join(ctx context.Context, w welcomeRecord, finish func(*vault.Batch)) error {
	i := slices.IndexFunc(c.door.record.Packages, func(p keyPackage) bool { return p.named(w.Recipient) })
	if i < 0 {
		return refused(errors.New("it is for no key package of ours"))
	}
	p := &c.door.record.Packages[i]
	keys, err := mls.UnmarshalPackageKeys(p.Keys)
	if err != nil {
		return err
	}
	private := keys.InitPrivateKey()
	if w.Algorithm == wrap.XWing {
		private = p.XWingSeed
	}
	opened, err := c.unwrap(ctx, private, w)
	if err != nil {
		return err
	}
	cursor, err := api.ParseWelcomeMetadata(opened.Metadata)
	if err != nil {
		return refused(err)
	}
	joined, inviter, update, err := mls.Join(keys, opened.Data)
	if err != nil {
		return refused(err)
	}
	conversation, err := c.checkWelcome(ctx, joined, inviter)
	if err != nil {
		return err
	}
	return c.withGroup(ctx, joined.ID(), func(g *group) error {
		if g.mls != nil {
			if err := g.checkRejoin(ctx, joined, inviter, conversation); err != nil {
				return err
			}
		}
		if err := g.begin(conversation, joined, update); err != nil {
			return err
		}
		if cursor != (api.Cursor{}) {
			g.row.Cursor = cursor
		}
		consent := ConsentUnknown
		if inbox, _ := rules.InboxOf(inviter.Identity); InboxID(inbox) == c.self.Inbox {
			consent = ConsentAllowed
		}
		g.batch.AddConversation(conversation, string(consent))
		if !p.Used {
			p.Used = true
			g.batch.PutRecord(vault.KindInstallation, installationRecordID, c.door.record)
		}
		finish(g.batch)
		return g.save(ctx)
	})
}

func (c *Client) unwrap(ctx context.Context, private []byte, w welcomeRecord) (opened wrap.Welcome, err error) {
	if len(w.Sealed.Data)+len(w.Sealed.Metadata) > maxIncoming {
		return opened, refused(errOversized)
	}
	if opened, err = wrap.Open(w.Algorithm, private, w.Sealed); err != nil {
		return opened, refused(err)
	}
	if !w.Pointer {
		return opened, nil
	}
	var pointer pb.WelcomePointer
	err = proto.Unmarshal(opened.Data, &pointer)
	to := pointer.GetV1()
	if err != nil || to.GetAead() != pb.AEAD_AEAD_CHACHA20_POLY1305 || len(to.GetDestination()) != 32 {
		return opened, refused(errors.New("the pointer is malformed"))
	}
	key, err := wrap.NewPointerKey(to.Key, to.DataNonce, to.MetadataNonce)
	if err != nil {
		return opened, refused(err)
	}
	// Only the sender knew the destination, so the welcome is among the first there.
	for page, err := range c.node.Welcomes(ctx, to.Destination, api.Cursor{}) {
		if err != nil {
			return opened, err
		}
		for _, pointee := range page {
			if len(pointee.Sealed.Data) > maxIncoming {
				continue
			}
			if opened, err := key.Open(pointee.Sealed); err == nil {
				return opened, nil
			}
		}
		break
	}
	return opened, errNoPointee
}

// checkWelcome returns the conversation that a group belongs to.
func (c *Client) checkWelcome(ctx context.Context, joined *mls.Group, inviter mls.Member) (conversation string, err error) {
	origin, err := rules.Origin(joined.Extensions())
	if err != nil {
		return "", err
	}
	charter, err := rules.Parse(joined.Extensions())
	if err != nil {
		return "", err
	}
	members := charter.Membership.Members
	if n := len(joined.ID()); n < groupIDSize || n > 2*groupIDSize || joined.Epoch() > math.MaxUint32 || len(members) > maxWelcomeMembers {
		return "", refused(errors.New("the group's id, epoch or size is out of bounds"))
	}
	switch origin.Type {
	case pb.ConversationType_CONVERSATION_GROUP:
		conversation = hex.EncodeToString(joined.ID())
	case pb.ConversationType_CONVERSATION_DM:
		from, _ := rules.InboxOf(inviter.Identity) // a malformed one matches nobody
		peer, err := rules.CheckDM(origin, charter, string(c.self.Inbox), from)
		if err != nil {
			return "", err
		}
		if err := checkInboxIDs(InboxID(peer)); err != nil {
			return "", refused(err)
		}
		conversation = dmID(c.self.Inbox, InboxID(peer))
	default:
		return "", refused(errors.New("it is for device sync or a one-shot message"))
	}
	return conversation, rules.CheckTree(joined.Members(), charter.Membership, c.inboxes.installations(ctx, members))
}

// checkRejoin guards a group that we have: anyone can make a welcome with its id,
// and a replayed one would bring back keys that have been used.
func (g *group) checkRejoin(ctx context.Context, joined *mls.Group, inviter mls.Member, conversation string) error {
	if conversation != g.row.Conversation || joined.Epoch() < g.mls.Epoch() {
		return refused(errors.New("it is a replay, or takes another group's id"))
	}
	// Read up to our removal, or what came before it would be lost.
	if err := g.read(ctx); err != nil {
		return err
	}
	if joined.Epoch() < g.mls.Epoch() || g.row.Active && (joined.Epoch() == g.mls.Epoch() || !rules.KeysOf(g.mls.Members())[string(inviter.SignatureKey)]) {
		return refused(errors.New("we are in the group, and it is not a member's welcome to a later epoch"))
	}
	return nil
}
