package mls

import (
	"bytes"
	"slices"
)

// readTree returns a tree of sound shape, or nil after a fault.
func readTree(r *reader) tree {
	nodes := readList(r, "tree nodes", 2*MaxLeaves-1, readNode)
	if len(nodes) == 0 || nodes[len(nodes)-1].blank() {
		r.fail("the tree is empty or ends in a blank")
	}
	t := tree{{}}
	for len(t) < len(nodes) {
		t = t.doubled()
	}
	copy(t, nodes)
	for i, n := range t {
		x := nodeIndex(i)
		if !n.blank() && x.isLeaf() != (n.leaf != nil) {
			r.fail("node %d is of the wrong type", x)
		} else if n.parent != nil && !t.soundUnmerged(x) {
			r.fail("node %d has a bad list of unmerged leaves", x)
		}
	}
	if !r.ok() {
		return nil
	}
	return t
}

func readNode(r *reader) node {
	if !r.flag() {
		return node{}
	}
	switch typ := r.u8(); typ {
	case nodeTypeLeaf:
		return node{leaf: readLeaf(r)}
	case nodeTypeParent:
		return node{parent: &parentNode{r.vec(), r.vec(), readList(r, "unmerged leaves", MaxLeaves, (*reader).u32)}}
	default:
		r.fail("node type %d", typ)
		return node{}
	}
}

// soundUnmerged reports whether the unmerged leaves of x ascend, are members below it, and are unmerged all the way up to it.
func (t tree) soundUnmerged(x nodeIndex) bool {
	unmerged := t[x].parent.unmerged
	for i, leaf := range unmerged {
		if t.leaf(leaf) == nil || !x.covers(leaf) || i > 0 && leaf <= unmerged[i-1] {
			return false
		}
		for y := nodeOfLeaf(leaf).parent(); y != x; y = y.parent() {
			if p := t[y].parent; p != nil && !hasLeaf(p.unmerged, leaf) {
				return false
			}
		}
	}
	return true
}

// verify checks a tree that came in a welcome.
func (t tree) verify(groupID []byte, required capabilities) error {
	encryptionKeys, signatureKeys := keySet{}, keySet{}
	for i, n := range t {
		if !n.blank() && !encryptionKeys.add(n.encryptionKey()) {
			return invalid("node %d repeats an encryption key", i)
		}
	}
	for i, l := range t.leaves() {
		if !signatureKeys.add(l.signatureKey) {
			return invalid("leaf %d repeats a signature key", i)
		}
		if err := l.checkSupport(required); err != nil {
			return err
		}
		if err := l.verify(groupID, i); err != nil {
			return err
		}
	}
	for i, n := range t {
		if x := nodeIndex(i); n.parent != nil && t.chainsTo(x.left(), n.parent) == t.chainsTo(x.right(), n.parent) {
			return invalid("node %d does not have exactly one descendant with its parent hash", x)
		}
	}
	return nil
}

// chainsTo reports whether p was set by a commit from below its child.
func (t tree) chainsTo(child nodeIndex, p *parentNode) bool {
	want := t.parentHash(p, child.sibling())
	return slices.ContainsFunc(t.resolution(child, p.unmerged), func(x nodeIndex) bool {
		if x.isLeaf() {
			return bytes.Equal(t[x].leaf.parentHash, want)
		}
		return bytes.Equal(t[x].parent.parentHash, want)
	})
}

type keySet map[string]bool

// add reports whether the key is new.
func (s keySet) add(key []byte) bool {
	if s[string(key)] {
		return false
	}
	s[string(key)] = true
	return true
}
