package identity

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/souk/souk/xmtp/internal/pb"
)

// link is how a member came into an inbox.
type link struct {
	addedBy Member
	chain   string
}

// A change applies one update to a copy of an inbox, so that a refusal leaves no trace.
//
// The kind of a signature decides the kind of its signer, so no rule need compare the two.
type change struct {
	log      *Log
	verifier *verifier
	members  map[Member]link
	recovery Member              // zero until the inbox is created
	children map[Member][]Member // installations, by who added them
}

func (l *Log) apply(ctx context.Context, contracts ContractVerifier, update *pb.IdentityUpdate) (*change, error) {
	if update.GetInboxId() != l.inboxID {
		return nil, errors.New("it is for another inbox")
	}
	text, err := SignatureText(update)
	if err != nil {
		return nil, err
	}
	c := &change{log: l, verifier: newVerifier(text, contracts), members: maps.Clone(l.members), children: map[Member][]Member{}}
	if len(l.steps) > 0 {
		c.recovery = l.steps[len(l.steps)-1].recovery
	}
	for m, link := range c.members {
		c.adopt(link.addedBy, m)
	}
	for i, action := range update.GetActions() {
		if err := c.act(ctx, action); err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	if !c.created() {
		return nil, errNotCreated
	}
	return c, nil
}

var errNotCreated = errors.New("the inbox has not been created")

func (c *change) created() bool { return c.recovery != Member{} }

func (c *change) adopt(parent, m Member) {
	if m.Kind == KindInstallation {
		c.children[parent] = append(c.children[parent], m)
	}
}

func (c *change) act(ctx context.Context, action *pb.Action) error {
	m, err := subject(action)
	switch {
	case err != nil:
		return err
	case action.GetCreate() != nil:
		return c.create(ctx, m, action.GetCreate())
	case !c.created():
		return errNotCreated
	case action.GetAdd() != nil:
		return c.add(ctx, m, action.GetAdd())
	case action.GetRevoke() != nil:
		return c.revoke(ctx, m, action.GetRevoke())
	}
	if err := c.byRecovery(ctx, action.GetChangeRecovery().GetSignature()); err != nil {
		return err
	}
	c.recovery = m
	return nil
}

func (c *change) create(ctx context.Context, owner Member, action *pb.CreateInbox) error {
	if c.created() {
		return errors.New("the inbox exists already")
	}
	s, err := c.signer(ctx, action.GetSignature())
	switch {
	case err != nil:
		return err
	case s.Member != owner:
		return errors.New("the owner did not sign it")
	case s.legacy && action.GetNonce() != 0:
		return errLegacyNonce
	case owner.Kind == KindAddress && !strings.HasPrefix(owner.ID, "0x"):
		return errors.New("the owner's address lacks its 0x")
	case owner.InboxID(action.GetNonce()) != c.log.inboxID:
		return errors.New("the inbox id does not follow from the owner and nonce")
	}
	c.members[owner], c.recovery = link{chain: s.chain}, owner
	return nil
}

var errLegacyNonce = errors.New("a legacy key may sign only for an inbox of nonce 0")

func (c *change) add(ctx context.Context, m Member, action *pb.AddMember) error {
	newcomer, err := c.signer(ctx, action.GetNewSignature())
	if err != nil {
		return err
	}
	sponsor, err := c.authority(ctx, action.GetExistingSignature())
	_, isMember := c.members[sponsor.Member]
	switch {
	case err != nil:
		return err
	case newcomer.Member != m:
		return errors.New("the new member did not sign it")
	case sponsor.Member == m:
		return errors.New("a member cannot add itself")
	case !isMember && (sponsor.Member != c.recovery || sponsor.legacy):
		return errors.New("neither a member nor the recovery identifier signed it")
	case sponsor.Kind == KindInstallation && m.Kind == KindInstallation:
		return errors.New("an installation cannot add an installation")
	// libxmtp derives the inbox from the sponsor, and so lets an installation add a legacy signer to any.
	case (sponsor.legacy || newcomer.legacy) && sponsor.Kind != KindInstallation && sponsor.InboxID(0) != c.log.inboxID:
		return errLegacyNonce
	}
	c.members[m] = link{sponsor.Member, newcomer.chain}
	c.adopt(sponsor.Member, m)
	return nil
}

// revoke need not find m: revoking a stranger succeeds.
func (c *change) revoke(ctx context.Context, m Member, action *pb.RevokeMember) error {
	if err := c.byRecovery(ctx, action.GetSignature()); err != nil {
		return err
	}
	delete(c.members, m)
	for _, child := range c.children[m] {
		if c.members[child].addedBy == m {
			delete(c.members, child)
		}
	}
	delete(c.children, m)
	return nil
}

func (c *change) byRecovery(ctx context.Context, signature *pb.Signature) error {
	s, err := c.authority(ctx, signature)
	if err == nil && (s.Member != c.recovery || s.legacy) {
		return errors.New("the recovery identifier did not sign it")
	}
	return err
}

// authority verifies a signature that permits an action.
func (c *change) authority(ctx context.Context, signature *pb.Signature) (signer, error) {
	s, err := c.signer(ctx, signature)
	if link, isMember := c.members[s.Member]; err == nil && isMember && link.chain != s.chain {
		return s, errors.New("a member signed on another chain than it was added with")
	}
	return s, err
}

func (c *change) signer(ctx context.Context, signature *pb.Signature) (signer, error) {
	s, err := c.verifier.verify(ctx, signature)
	if err == nil && c.log.seen[s.mark] {
		return s, errors.New("a signature was used in an earlier update")
	}
	return s, err
}
