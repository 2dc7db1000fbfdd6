package mls

import "slices"

const (
	proposalAdd          uint16 = 1
	proposalUpdate       uint16 = 2
	proposalRemove       uint16 = 3
	proposalPSK          uint16 = 4
	proposalReInit       uint16 = 5
	proposalExternalInit uint16 = 6
	proposalExtensions   uint16 = 7

	byValue     = 1
	pskExternal = 1
)

type proposal struct {
	typ        uint16
	add        *KeyPackage
	remove     uint32
	extensions Extensions
	raw        []byte
}

// readProposal reads every kind, since one that stands alone is authenticated before it is ignored.
func readProposal(r *reader) proposal {
	start := r.s
	p := proposal{typ: r.u16()}
	switch p.typ {
	case proposalAdd:
		p.add = readKeyPackage(r)
	case proposalUpdate:
		readLeaf(r)
	case proposalRemove:
		p.remove = r.u32()
	case proposalPSK:
		if r.u8() == pskExternal {
			r.vec()
		} else { // a resumption: usage, group and epoch
			_, _, _ = r.u8(), r.vec(), r.u64()
		}
		r.vec()
	case proposalReInit: // group, version, suite and extensions
		_, _, _, _ = r.vec(), r.u16(), r.u16(), readExtensions(r, inGroup)
	case proposalExtensions:
		p.extensions = readExtensions(r, inGroup)
	default: // ExternalInit and custom types are one opaque vector
		r.vec()
	}
	p.raw = r.since(start)
	return p
}

type commit struct {
	proposals []proposal
	path      *updatePath
}

func readCommit(r *reader) *commit {
	c := &commit{proposals: readList(r, "proposals", 2*MaxLeaves, func(r *reader) proposal {
		if r.u8() != byValue {
			r.fail("a proposal by reference")
		}
		return readProposal(r)
	})}
	if r.flag() {
		c.path = readUpdatePath(r)
	}
	return c
}

// changes is what a commit's proposals ask for.
type changes struct {
	add           []*KeyPackage
	remove        []uint32
	setExtensions bool
	extensions    Extensions
}

func (c *commit) changes() (changes, error) {
	var ch changes
	seen := keySet{}
	for _, p := range c.proposals {
		if !seen.add(p.raw) {
			continue // OpenMLS counts identical proposals as one
		}
		switch p.typ {
		case proposalAdd:
			ch.add = append(ch.add, p.add)
		case proposalRemove:
			ch.remove = append(ch.remove, p.remove)
		case proposalExtensions:
			if ch.setExtensions {
				return ch, invalid("two GroupContextExtensions proposals")
			}
			ch.setExtensions, ch.extensions = true, p.extensions
		case proposalReInit: // OpenMLS lets it pass and does nothing
		default: // An Update by value would be the committer's own, which RFC 9420 forbids.
			return ch, invalid("a proposal of type %d in a commit", p.typ)
		}
	}
	if c.path == nil && (len(c.proposals) == 0 || len(ch.remove) > 0 || ch.setExtensions) {
		return ch, invalid("the commit needs an update path")
	}
	return ch, nil
}

func (w writer) proposals(ch changes) writer {
	var list writer
	for _, kp := range ch.add {
		list = list.u8(byValue).u16(proposalAdd).raw(kp.raw)
	}
	for _, leaf := range ch.remove {
		list = list.u8(byValue).u16(proposalRemove).u32(leaf)
	}
	if ch.setExtensions {
		list = list.u8(byValue).u16(proposalExtensions).extensions(ch.extensions)
	}
	return w.vec(list)
}

// check holds the changes, and the path if there is one, against the group as it is before them.
func (g *Group) check(actor uint32, ch changes, path *updatePath) error {
	removed := slices.Sorted(slices.Values(ch.remove))
	for i, leaf := range removed {
		if leaf == actor || g.tree.leaf(leaf) == nil || i > 0 && leaf == removed[i-1] {
			return invalid("leaf %d is the committer's, blank, or removed twice", leaf)
		}
	}
	for _, kp := range ch.add {
		if err := g.CheckAdd(kp); err != nil {
			return err
		}
	}
	if path != nil {
		if err := path.leaf.checkFits(g.context.extensions); err != nil {
			return err
		}
	}
	if ch.setExtensions {
		if err := g.tree.checkExtensions(ch.extensions); err != nil {
			return err
		}
	}
	return g.tree.checkNewKeys(removed, ch.add, path)
}

// checkExtensions reports whether a group may have the extensions: each must be required, and so supported by all.
func (t tree) checkExtensions(list Extensions) error {
	required := list.required()
	for _, l := range t.leaves() {
		if err := l.supports.checkExtensions(required.extensions); err != nil {
			return err
		}
	}
	return required.checkExtensions(list.types())
}

// checkNewKeys refuses a key that a remaining member has, or that the commit brings twice.
func (t tree) checkNewKeys(removed []uint32, add []*KeyPackage, path *updatePath) error {
	signatureKeys, encryptionKeys := keySet{}, keySet{}
	for i, l := range t.leaves() {
		if !hasLeaf(removed, i) {
			signatureKeys.add(l.signatureKey)
			encryptionKeys.add(l.encryptionKey)
		}
	}
	var fresh [][]byte
	for _, kp := range add {
		if !signatureKeys.add(kp.leaf.signatureKey) {
			return invalid("an added member's signature key is already in the group")
		}
		fresh = append(fresh, kp.initKey, kp.leaf.encryptionKey)
	}
	if path != nil {
		fresh = append(fresh, path.leaf.encryptionKey)
		for _, n := range path.nodes {
			fresh = append(fresh, n.encryptionKey)
		}
	}
	for _, key := range fresh {
		if !encryptionKeys.add(key) {
			return invalid("the commit repeats an encryption key")
		}
	}
	return nil
}
