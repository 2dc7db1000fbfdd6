package mls

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"slices"
)

// A Group is our view of one epoch of a group. It never changes, so it may be cached and shared between goroutines.
type Group struct {
	redacted
	context groupContext
	encoded []byte // context, as every message signs it
	tree    tree
	self    uint32

	// These are empty once we are removed.
	interimTranscript []byte
	initSecret        []byte
	senderDataSecret  []byte
	authenticator     []byte
	keys              privateKeys
	past              []pastEpoch // newest first, without gaps
}

// A pastEpoch is enough to read late application messages.
type pastEpoch struct {
	context          []byte
	senderDataSecret []byte
	width            uint32
	// departed holds the members that the next epoch no longer has as they were, and arrived the leaves that it filled.
	// Keeping only the difference makes a past epoch small.
	departed []Member
	arrived  []uint32
}

// Create starts a group at epoch 0, with us as its only member. The update fills the group's ratchet records.
func Create(signer ed25519.PrivateKey, groupID []byte, leaf LeafParams, extensions Extensions) (*Group, Update, error) {
	l, private, err := newLeaf(signer, leaf)
	if err != nil {
		return nil, Update{}, err
	}
	if extensions, err = extensions.checkedFor(inGroup); err != nil {
		return nil, Update{}, err
	}
	if err := l.checkFits(extensions); err != nil {
		return nil, Update{}, err
	}
	g := &Group{tree: tree{{leaf: l}}, keys: privateKeys{0: private}}
	g.context = groupContext{id: bytes.Clone(groupID), treeHash: g.tree.hash(0, nil), extensions: extensions}
	g.encoded = g.context.bytes()
	encryptionSecret, _ := g.begin(random(secretSize), noSecret)
	return g, g.firstRecord(encryptionSecret, dropAll), nil
}

// begin derives the secrets of an epoch whose context is complete.
func (g *Group) begin(joiner, psk []byte) (encryptionSecret, confirmationTag []byte) {
	s := deriveEpoch(joiner, psk, g.encoded)
	confirmationTag = mac(s.confirmation, g.context.confirmedTranscript)
	g.interimTranscript = interimTranscript(g.context.confirmedTranscript, confirmationTag)
	g.initSecret, g.senderDataSecret, g.authenticator = s.init, s.senderData, s.authenticator
	return s.encryption, confirmationTag
}

// firstRecord plants the epoch's secret tree. The group does not keep the secret, so that used keys are gone for good.
func (g *Group) firstRecord(encryptionSecret []byte, dropBefore uint64) Update {
	keys := g.secretTree(nil)
	keys.putSecret(g.tree.root(), encryptionSecret)
	return Update{dropBefore: dropBefore, writes: keys.writes}
}

func (g *Group) secretTree(saved Ratchets) *secretTree {
	return newSecretTree(saved, g.context.epoch, g.tree.width())
}

// ID returns the group id.
func (g *Group) ID() []byte { return g.context.id }

// Epoch returns the number of commits since the group was created.
func (g *Group) Epoch() uint64 { return g.context.epoch }

// Extensions returns the group context's extensions.
func (g *Group) Extensions() Extensions { return g.context.extensions }

// Context returns the encoded GroupContext.
func (g *Group) Context() []byte { return g.encoded }

// Authenticator returns the epoch authenticator. Members of one epoch whose authenticators differ have forked.
func (g *Group) Authenticator() []byte { return g.authenticator }

// Active reports whether we are still a member.
func (g *Group) Active() bool { return len(g.initSecret) > 0 }

// Self returns the index of our leaf, while the group is active.
func (g *Group) Self() uint32 { return g.self }

// Members returns the members, by ascending index.
func (g *Group) Members() []Member {
	var members []Member
	for i, l := range g.tree.leaves() {
		members = append(members, l.member(i))
	}
	return members
}

// CheckAdd reports whether the package has the capabilities that the group needs. One that lacks them fails the whole commit.
func (g *Group) CheckAdd(kp *KeyPackage) error { return kp.leaf.checkFits(g.context.extensions) }

// memberAt returns who had a leaf the given number of epochs ago.
func (g *Group) memberAt(age int, leaf uint32) (Member, bool) {
	for _, p := range slices.Backward(g.past[:age]) {
		if i := slices.IndexFunc(p.departed, func(m Member) bool { return m.Index == leaf }); i >= 0 {
			return p.departed[i], true
		}
		if hasLeaf(p.arrived, leaf) {
			return Member{}, false
		}
	}
	if l := g.tree.leaf(leaf); l != nil {
		return l.member(leaf), true
	}
	return Member{}, false
}

// BlankBefore reports whether a leaf before ours was blank in a past epoch that can still be read.
func (g *Group) BlankBefore(epoch uint64) bool {
	age := g.Epoch() - epoch
	if age == 0 || age > uint64(len(g.past)) {
		return false
	}
	for leaf := range g.self {
		if _, filled := g.memberAt(int(age), leaf); !filled {
			return true
		}
	}
	return false
}

func (g *Group) checkSigner(signer ed25519.PrivateKey) error {
	if !g.Active() {
		return ErrRemoved
	}
	if len(signer) != ed25519.PrivateKeySize || !bytes.Equal(signer[ed25519.SeedSize:], g.tree.leaf(g.self).signatureKey) {
		return invalid("the signer is not the key of our leaf")
	}
	return nil
}

// Encrypt returns an MLSMessage that holds data. Save the update before publishing it, or a restart would use its key again.
func (g *Group) Encrypt(saved Ratchets, signer ed25519.PrivateKey, data []byte) ([]byte, Update, error) {
	if err := g.checkSigner(signer); err != nil {
		return nil, Update{}, err
	}
	m := &privateMessage{Header: Header{g.ID(), g.Epoch(), ContentApplication}}
	body := writer{}.vec(data)
	signature := sign(signer, "FramedContentTBS", contentToBeSigned(m.framed(g.self, body), g.encoded))
	keys := g.secretTree(saved)
	message, err := m.seal(keys, g.senderDataSecret, g.self, body.vec(signature))
	if err != nil {
		return nil, Update{}, err
	}
	return message, keys.update(), nil
}

// Received is an authentic message from another member. A proposal has neither Data nor Commit: XMTP ignores it.
type Received struct {
	Type   ContentType
	Epoch  uint64
	Sender Member        // as of Epoch
	Data   []byte        // for ContentApplication
	Commit *StagedCommit // for ContentCommit
	// Generation numbers the key. With Epoch, Sender and Type it never repeats.
	Generation uint32
}

// Process decrypts and authenticates an MLSMessage. The update deletes its key; for a commit it is empty, and [Group.Merge] does that.
//
// After [ErrStorage], try the message again. Any other error is final for the message.
func (g *Group) Process(saved Ratchets, message []byte) (*Received, Update, error) {
	m, err := parsePrivateMessage(message)
	if err != nil {
		return nil, Update{}, err
	}
	age, epoch, err := g.epochOf(m.Header)
	if err != nil {
		return nil, Update{}, err
	}
	from, err := m.openSender(epoch.senderDataSecret)
	if err != nil {
		return nil, Update{}, err
	}
	if from.leaf == g.self {
		return nil, Update{}, ErrOwnMessage
	}
	sender, ok := g.memberAt(age, from.leaf)
	if !ok || from.leaf >= epoch.width {
		return nil, Update{}, invalid("the sender, leaf %d, is not a member", from.leaf)
	}
	keys := newSecretTree(saved, m.Epoch, epoch.width)
	c, err := m.openContent(keys, from)
	if err != nil {
		return nil, Update{}, err
	}
	if err := verify(sender.SignatureKey, "FramedContentTBS", contentToBeSigned(c.framed, epoch.context), c.signature); err != nil {
		return nil, Update{}, err
	}
	received := &Received{Type: m.Type, Epoch: m.Epoch, Sender: sender, Data: c.data, Generation: from.generation}
	if m.Type != ContentCommit {
		return received, keys.update(), nil
	}
	if received.Commit, err = g.stage(from.leaf, c); err != nil {
		return nil, Update{}, err
	}
	return received, Update{}, nil
}

// epochOf returns the epoch in which a message is to be read, and how long ago that was.
func (g *Group) epochOf(h Header) (int, pastEpoch, error) {
	age, refusal := g.Epoch()-h.Epoch, ErrPastEpoch
	switch {
	case !bytes.Equal(h.GroupID, g.ID()):
		return 0, pastEpoch{}, invalid("the message is for another group")
	case !g.Active():
		return 0, pastEpoch{}, ErrRemoved
	case h.Epoch > g.Epoch():
		refusal = ErrFutureEpoch
	case age == 0:
		return 0, g.asPast(), nil
	case h.Type == ContentApplication && age <= uint64(len(g.past)):
		return int(age), g.past[age-1], nil
	}
	return 0, pastEpoch{}, fmt.Errorf("%w: the message is for epoch %d and the group is at %d", refusal, h.Epoch, g.Epoch())
}

func (g *Group) asPast() pastEpoch {
	return pastEpoch{context: g.encoded, senderDataSecret: g.senderDataSecret, width: g.tree.width()}
}
