package mls

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"fmt"
	"maps"
	"slices"
)

// A StagedCommit is a commit that MLS accepts and that has not taken effect. Pass it to [Group.Merge], or drop it.
type StagedCommit struct {
	redacted
	// Actor is the committer as it was. NewActor is its leaf afterwards: an update path may change both key and identity.
	Actor, NewActor Member
	// Added has indexes in the new tree and Removed in the old. One installation may be in both.
	Added, Removed []Member
	// Proposals counts the commit's proposals. A key update has none.
	Proposals int
	// OldExtensions and NewExtensions are the group's before and after.
	OldExtensions, NewExtensions Extensions
	// Message is the MLSMessage to publish and Welcome the one for all of Added, if any. Only our own commits have them.
	Message, Welcome []byte

	base             []byte // the authenticator of the epoch that it ends
	next             *Group
	encryptionSecret []byte
}

// Epoch returns the epoch that the commit ends.
func (s *StagedCommit) Epoch() uint64 { return s.next.Epoch() - 1 }

// RemovesSelf reports whether the commit removes us.
func (s *StagedCommit) RemovesSelf() bool { return !s.next.Active() }

// CommitParams says what a commit changes. The zero value only renews our keys, as every commit does.
type CommitParams struct {
	Add        []*KeyPackage
	Remove     []uint32   // by [Member.Index]
	Extensions Extensions // the whole new list, or nil to keep the old
}

// Commit makes a commit. Save it and the update, publish its Message, and go on processing the group's messages in order.
// If Message comes back while the epoch lasts, merge it and send its Welcome. If another commit is merged first, drop it.
func (g *Group) Commit(saved Ratchets, signer ed25519.PrivateKey, p CommitParams) (*StagedCommit, Update, error) {
	if err := g.checkSigner(signer); err != nil {
		return nil, Update{}, err
	}
	extensions, err := p.Extensions.checkedFor(inGroup)
	if err != nil {
		return nil, Update{}, err
	}
	ch := changes{p.Add, p.Remove, p.Extensions != nil, extensions}
	s, err := g.apply(g.self, ch, nil)
	if err != nil {
		return nil, Update{}, err
	}
	if s.Proposals = len(ch.add) + len(ch.remove); ch.setExtensions {
		s.Proposals++
	}
	next := s.next
	path := next.tree.renewPath(signer, g.ID(), g.self)
	next.keys = path.keys
	next.hashTree()
	if err := path.seal(next.tree, indexes(s.Added), next.encoded); err != nil {
		return nil, Update{}, err
	}

	m := &privateMessage{Header: Header{g.ID(), g.Epoch(), ContentCommit}}
	body := writer{}.proposals(ch).flag(true).updatePath(&path.updatePath)
	framed := m.framed(g.self, body)
	signature := sign(signer, "FramedContentTBS", contentToBeSigned(framed, g.encoded))
	joiner, tag := g.conclude(s, framed, signature, path.commitSecret)
	keys := g.secretTree(saved)
	if s.Message, err = m.seal(keys, g.senderDataSecret, g.self, body.vec(signature).vec(tag)); err != nil {
		return nil, Update{}, err
	}
	if len(ch.add) > 0 {
		if s.Welcome, err = next.welcome(signer, joiner, tag, path, ch.add, s.Added); err != nil {
			return nil, Update{}, err
		}
	}
	return s, keys.update(), nil
}

// stage works out the epoch that follows another member's commit, whose signature is good.
func (g *Group) stage(actor uint32, c *content) (*StagedCommit, error) {
	ch, err := c.commit.changes()
	if err != nil {
		return nil, err
	}
	path := c.commit.path
	s, err := g.apply(actor, ch, path)
	if err != nil {
		return nil, err
	}
	s.Proposals = len(c.commit.proposals)
	for _, kp := range ch.add {
		if err := kp.verify(); err != nil {
			return nil, err
		}
	}
	next := s.next
	if path != nil {
		if err := next.tree.mergePath(g.ID(), actor, path); err != nil {
			return nil, err
		}
		s.NewActor = path.leaf.member(actor)
	}
	next.hashTree()
	if slices.Contains(ch.remove, g.self) {
		return s, nil // the new secrets are not for us
	}

	next.keys = g.keys.surviving(g.tree, next.tree)
	commitSecret := noSecret
	if path != nil {
		if commitSecret, err = next.tree.openPath(g.self, actor, path, indexes(s.Added), next.encoded, next.keys); err != nil {
			return nil, err
		}
	}
	if _, tag := g.conclude(s, c.framed, c.signature, commitSecret); !hmac.Equal(tag, c.confirmationTag) {
		return nil, invalid("the commit has the wrong confirmation tag")
	}
	return s, nil
}

// apply checks a commit and makes its changes in a copy of the tree, all but the path.
func (g *Group) apply(actor uint32, ch changes, path *updatePath) (*StagedCommit, error) {
	if err := g.check(actor, ch, path); err != nil {
		return nil, err
	}
	next := &Group{context: g.context, tree: slices.Clone(g.tree), self: g.self}
	next.context.epoch++
	if ch.setExtensions {
		next.context.extensions = ch.extensions
	}
	committer := g.tree.leaf(actor).member(actor)
	s := &StagedCommit{
		Actor: committer, NewActor: committer,
		OldExtensions: g.Extensions(), NewExtensions: next.Extensions(),
		base: g.authenticator, next: next,
	}
	for _, leaf := range ch.remove {
		s.Removed = append(s.Removed, g.tree.leaf(leaf).member(leaf))
		next.tree.blankPath(leaf)
	}
	var index uint32
	for _, kp := range ch.add {
		var err error
		if index, err = next.tree.add(kp.leaf, index); err != nil {
			return nil, err
		}
		s.Added = append(s.Added, kp.leaf.member(index))
	}
	next.tree = next.tree.truncated()
	return s, nil
}

// hashTree makes the provisional context, which has the new tree and the old transcript.
func (g *Group) hashTree() {
	g.context.treeHash = g.tree.hash(g.tree.root(), nil)
	g.encoded = g.context.bytes()
}

// conclude adds the commit to the transcript and runs the key schedule.
func (g *Group) conclude(s *StagedCommit, framed, signature, commitSecret []byte) (joiner, confirmationTag []byte) {
	next := s.next
	next.context.confirmedTranscript = confirmedTranscript(g.interimTranscript, framed, signature)
	next.encoded = next.context.bytes()
	joiner = joinerSecret(g.initSecret, commitSecret, next.encoded)
	s.encryptionSecret, confirmationTag = next.begin(joiner, noSecret)

	ended := g.asPast()
	ended.departed, ended.arrived = append(slices.Clone(s.Removed), s.Actor), indexes(s.Added)
	next.past = append([]pastEpoch{ended}, g.past[:min(len(g.past), PastEpochs-1)]...)
	return joiner, confirmationTag
}

// Merge returns the group after a commit that was staged in g's epoch. Save it and the update in one transaction,
// and delete any commit of our own that was saved: it holds secrets, whether it won or lost.
func (g *Group) Merge(saved Ratchets, s *StagedCommit) (*Group, Update, error) {
	if !g.Active() {
		return nil, Update{}, ErrRemoved
	}
	if !bytes.Equal(s.base, g.authenticator) {
		return nil, Update{}, fmt.Errorf("%w: the commit was staged in epoch %d and the group is at %d", ErrPastEpoch, s.Epoch(), g.Epoch())
	}
	if s.RemovesSelf() {
		return s.next, Update{dropBefore: dropAll}, nil
	}
	if s.Actor.Index >= g.tree.width() {
		return nil, Update{}, fmt.Errorf("%w: the committer is outside the tree", ErrStorage)
	}

	// The commit's key is deleted here, from the records as they are now: they may have moved since it was staged.
	keys := g.secretTree(saved)
	ratchets, err := keys.sender(s.Actor.Index)
	if err != nil {
		return nil, Update{}, err
	}
	ratchets.handshake = ratchet{}
	keys.putSender(s.Actor.Index, ratchets)

	u := s.next.firstRecord(s.encryptionSecret, s.next.Epoch()-uint64(len(s.next.past)))
	maps.Copy(u.writes, keys.writes)
	return s.next, u, nil
}

func indexes(members []Member) []uint32 {
	list := make([]uint32, len(members))
	for i, m := range members {
		list[i] = m.Index
	}
	return list
}
