package mls

import (
	"bytes"
	"crypto/ed25519"
	"math/bits"
	"slices"
)

// An updatePath gives the committer a new leaf, and new keys along its filtered direct path.
type updatePath struct {
	leaf  *leafNode
	nodes []pathNode
}

type pathNode struct {
	encryptionKey []byte
	secrets       []hpkeCiphertext // one for each node in the resolution of the other side
}

func readUpdatePath(r *reader) *updatePath {
	return &updatePath{readLeaf(r), readList(r, "path nodes", bits.Len(MaxLeaves), func(r *reader) pathNode {
		return pathNode{r.vec(), readList(r, "path secrets", MaxLeaves, readHPKECiphertext)}
	})}
}

func (w writer) updatePath(p *updatePath) writer {
	var nodes writer
	for _, n := range p.nodes {
		var secrets writer
		for _, c := range n.secrets {
			secrets = secrets.hpkeCiphertext(c)
		}
		nodes = nodes.vec(n.encryptionKey).vec(secrets)
	}
	return w.raw(p.leaf.raw).vec(nodes)
}

// privateKeys are ours, for our leaf and some of its ancestors.
type privateKeys map[nodeIndex][]byte

// surviving returns the keys of the nodes that are the same in both trees.
func (keys privateKeys) surviving(before, after tree) privateKeys {
	kept := privateKeys{}
	for x, key := range keys {
		if int(x) < len(after) && bytes.Equal(before[x].encryptionKey(), after[x].encryptionKey()) {
			kept[x] = key
		}
	}
	return kept
}

// setPath replaces the ancestors of a leaf, and returns the parent hash that the leaf must hold.
func (t tree) setPath(leaf uint32, filtered []nodeIndex, nodes []pathNode) (parentHash []byte) {
	t.blankPath(leaf)
	for i, x := range slices.Backward(filtered) {
		t[x].parent = &parentNode{encryptionKey: nodes[i].encryptionKey, parentHash: parentHash}
		parentHash = t.parentHash(t[x].parent, x.childAwayFrom(leaf))
	}
	return parentHash
}

// mergePath checks a received path and applies it.
func (t tree) mergePath(groupID []byte, sender uint32, p *updatePath) error {
	filtered := t.filteredPath(sender)
	if len(filtered) != len(p.nodes) {
		return invalid("the update path has %d nodes, not %d", len(p.nodes), len(filtered))
	}
	if p.leaf.source != sourceCommit || !bytes.Equal(t.setPath(sender, filtered, p.nodes), p.leaf.parentHash) {
		return invalid("the committer's leaf has the wrong parent hash")
	}
	t[nodeOfLeaf(sender)].leaf = p.leaf
	return p.leaf.verify(groupID, sender)
}

// openPath decrypts our share of a merged path, adds the new private keys to keys, and returns the commit secret.
func (t tree) openPath(self, sender uint32, p *updatePath, added []uint32, context []byte, keys privateKeys) ([]byte, error) {
	shared := t.sharedPath(sender, self)
	if len(shared) > 0 {
		secrets := p.nodes[len(p.nodes)-len(shared)].secrets
		for i, x := range t.resolution(shared[0].childAwayFrom(sender), added) {
			if key, ok := keys[x]; ok && i < len(secrets) {
				secret, err := decrypt(key, labelled("UpdatePathNode", context), secrets[i])
				if err != nil {
					return nil, err
				}
				return t.climb(shared, secret, keys)
			}
		}
	}
	return nil, invalid("the update path has no secret for us")
}

// sharedPath returns the part of the sender's filtered path that is also above the other leaf.
func (t tree) sharedPath(sender, other uint32) []nodeIndex {
	return slices.DeleteFunc(t.filteredPath(sender), func(x nodeIndex) bool { return !x.covers(other) })
}

// climb derives the private keys of path from the secret of its first node, and returns the commit secret.
func (t tree) climb(path []nodeIndex, secret []byte, keys privateKeys) ([]byte, error) {
	for _, x := range path {
		private, public := deriveKeyPair(deriveSecret(secret, "node"))
		if !bytes.Equal(public, t[x].encryptionKey()) {
			return nil, invalid("the path secret does not give the key of node %d", x)
		}
		keys[x], secret = private, deriveSecret(secret, "path")
	}
	return secret, nil
}

// An ownPath is an update path that we are making.
type ownPath struct {
	updatePath
	self         uint32
	filtered     []nodeIndex
	secrets      [][]byte // one for each of filtered
	keys         privateKeys
	commitSecret []byte
}

// renewPath gives our leaf and its ancestors fresh keys.
func (t tree) renewPath(signer ed25519.PrivateKey, groupID []byte, self uint32) *ownPath {
	p := &ownPath{self: self, filtered: t.filteredPath(self), keys: privateKeys{}}
	secret := random(secretSize)
	for _, x := range p.filtered {
		private, public := deriveKeyPair(deriveSecret(secret, "node"))
		p.keys[x] = private
		p.nodes = append(p.nodes, pathNode{encryptionKey: public})
		p.secrets = append(p.secrets, secret)
		secret = deriveSecret(secret, "path")
	}
	p.commitSecret = secret

	leaf := *t.leaf(self)
	p.keys[nodeOfLeaf(self)], leaf.encryptionKey = generateKeyPair()
	leaf.source, leaf.parentHash = sourceCommit, t.setPath(self, p.filtered, p.nodes)
	leaf.sign(signer, groupID, self)
	p.leaf, t[nodeOfLeaf(self)].leaf = &leaf, &leaf
	return p
}

// seal encrypts the path secrets to all members but the added, who get theirs in the welcome.
func (p *ownPath) seal(t tree, added []uint32, context []byte) error {
	info := labelled("UpdatePathNode", context)
	for i, x := range p.filtered {
		for _, recipient := range t.resolution(x.childAwayFrom(p.self), added) {
			c, err := encrypt(t[recipient].encryptionKey(), info, p.secrets[i])
			if err != nil {
				return err
			}
			p.nodes[i].secrets = append(p.nodes[i].secrets, c)
		}
	}
	return nil
}

// secretFor returns the secret of the lowest node that we share with another member.
func (p *ownPath) secretFor(leaf uint32) []byte {
	return p.secrets[slices.IndexFunc(p.filtered, func(x nodeIndex) bool { return x.covers(leaf) })]
}
