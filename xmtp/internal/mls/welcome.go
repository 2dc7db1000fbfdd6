package mls

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"slices"
)

// maxJoinEpoch leaves room to count on within the signed integers of a database. No honest group gets near it.
const maxJoinEpoch = 1 << 62

// welcome returns the MLSMessage that brings the added members into g's epoch.
func (g *Group) welcome(signer ed25519.PrivateKey, joiner, confirmationTag []byte, path *ownPath, packages []*KeyPackage, added []Member) ([]byte, error) {
	groupInfo := writer{}.raw(g.encoded).extensions(Extensions{{extensionRatchetTree, writer{}.tree(g.tree)}}).vec(confirmationTag).u32(g.self)
	sealed := welcomeKey(joiner, noSecret).seal(groupInfo.vec(sign(signer, "GroupInfoTBS", groupInfo)), nil)

	info := labelled("Welcome", sealed)
	var entries writer
	for i, kp := range packages {
		c, err := encrypt(kp.initKey, info, writer{}.vec(joiner).flag(true).vec(path.secretFor(added[i].Index)).vec(nil))
		if err != nil {
			return nil, err
		}
		entries = entries.vec(kp.ref()).hpkeCiphertext(c)
	}
	message := writer{}.u16(protocolVersion).u16(wireWelcome).u16(cipherSuite).vec(entries).vec(sealed)
	return message, *newInput(message).err
}

// Join opens an MLSMessage that holds a welcome for one of our key packages, and also returns the member who signed it.
// The update replaces any ratchet records that a group of the same id has.
//
// Anyone can make a welcome, with any group id and identities, so check those before saving. If the id is of a saved
// group, the epoch must be above that group's, or may equal it if we were removed: a replay would bring back used keys.
func Join(keys *PackageKeys, welcome []byte) (g *Group, inviter Member, u Update, err error) {
	secrets, sealed, err := openWelcome(keys.pkg, keys.initPrivate, welcome)
	if err != nil {
		return nil, Member{}, Update{}, err
	}
	if len(secrets.psks) > 0 {
		return nil, Member{}, Update{}, invalid("the welcome needs pre-shared keys")
	}
	info, err := openGroupInfo(secrets.joiner, noSecret, sealed)
	if err != nil {
		return nil, Member{}, Update{}, err
	}
	if g, u, err = info.join(keys, secrets, noSecret); err != nil {
		return nil, Member{}, Update{}, err
	}
	return g, g.tree.leaf(info.signer).member(info.signer), u, nil
}

type groupSecrets struct{ joiner, path, psks []byte }

func openWelcome(kp *KeyPackage, initPrivate, welcome []byte) (s groupSecrets, sealedInfo []byte, err error) {
	type entry struct {
		ref     []byte
		secrets hpkeCiphertext
	}
	r := newInput(welcome)
	r.expect("the protocol version", protocolVersion)
	r.expect("the wire format", wireWelcome)
	r.expect("the ciphersuite", cipherSuite)
	entries := readList(r, "new members", MaxLeaves, func(r *reader) entry { return entry{r.vec(), readHPKECiphertext(r)} })
	sealedInfo = r.vec()
	if err := r.end(); err != nil {
		return s, nil, err
	}
	ref := kp.ref()
	i := slices.IndexFunc(entries, func(e entry) bool { return bytes.Equal(e.ref, ref) })
	if i < 0 {
		return s, nil, invalid("the welcome is not for this key package")
	}
	plaintext, err := decrypt(initPrivate, labelled("Welcome", sealedInfo), entries[i].secrets)
	if err != nil {
		return s, nil, err
	}
	r = newReader(plaintext)
	if s.joiner = r.vec(); r.flag() {
		s.path = r.vec()
	}
	s.psks = r.vec()
	return s, sealedInfo, r.end()
}

type groupInfo struct {
	context           groupContext
	extensions        Extensions
	confirmationTag   []byte
	signer            uint32
	signed, signature []byte
}

func openGroupInfo(joiner, psk, sealed []byte) (*groupInfo, error) {
	plaintext, err := welcomeKey(joiner, psk).open("the group info", sealed, nil)
	if err != nil {
		return nil, err
	}
	r := newReader(plaintext)
	info := &groupInfo{context: readContext(r), extensions: readExtensions(r, inGroupInfo), confirmationTag: r.vec(), signer: r.u32()}
	info.signed = r.since(plaintext)
	info.signature = r.vec()
	return info, r.end()
}

func (info *groupInfo) verifiedTree() (tree, error) {
	data, ok := info.extensions.Find(extensionRatchetTree)
	if !ok {
		return nil, invalid("the welcome has no ratchet tree")
	}
	r := newReader(data)
	t := readTree(r)
	if err := r.end(); err != nil {
		return nil, err
	}
	signer := t.leaf(info.signer)
	if signer == nil {
		return nil, invalid("the welcome's signer is not a member")
	}
	if err := verify(signer.signatureKey, "GroupInfoTBS", info.signed, info.signature); err != nil {
		return nil, err
	}
	if !bytes.Equal(t.hash(t.root(), nil), info.context.treeHash) {
		return nil, invalid("the tree does not match its hash")
	}
	return t, t.verify(info.context.id, info.context.extensions.required())
}

func (info *groupInfo) join(keys *PackageKeys, secrets groupSecrets, psk []byte) (*Group, Update, error) {
	if info.context.epoch > maxJoinEpoch {
		return nil, Update{}, invalid("epoch %d is out of range", info.context.epoch)
	}
	t, err := info.verifiedTree()
	if err != nil {
		return nil, Update{}, err
	}
	own := slices.IndexFunc(t, func(n node) bool { return n.leaf != nil && bytes.Equal(n.leaf.raw, keys.pkg.leaf.raw) })
	if own < 0 || nodeIndex(own).leaf() == info.signer {
		return nil, Update{}, invalid("the tree does not have our leaf as a new member")
	}
	g := &Group{
		context: info.context, encoded: info.context.bytes(), tree: t,
		self: nodeIndex(own).leaf(), keys: privateKeys{nodeIndex(own): keys.leafPrivate},
	}
	if err := g.CheckAdd(keys.pkg); err != nil {
		return nil, Update{}, err
	}
	if secrets.path != nil {
		if _, err := t.climb(t.sharedPath(info.signer, g.self), secrets.path, g.keys); err != nil {
			return nil, Update{}, err
		}
	}
	encryptionSecret, tag := g.begin(secrets.joiner, psk)
	if !hmac.Equal(tag, info.confirmationTag) {
		return nil, Update{}, invalid("the welcome has the wrong confirmation tag")
	}
	return g, g.firstRecord(encryptionSecret, dropAll), nil
}
