package mls

import (
	"iter"
	"slices"
)

const (
	nodeTypeLeaf   = 1
	nodeTypeParent = 2
)

// A parentNode is shared between epochs, so it is replaced and never changed.
type parentNode struct {
	encryptionKey, parentHash []byte
	unmerged                  []uint32 // ascending
}

// A node is a leaf, a parent, or blank.
type node struct {
	leaf   *leafNode
	parent *parentNode
}

func (n node) blank() bool { return n == node{} }

func (n node) encryptionKey() []byte {
	switch {
	case n.leaf != nil:
		return n.leaf.encryptionKey
	case n.parent != nil:
		return n.parent.encryptionKey
	}
	return nil
}

// A tree is the public ratchet tree, by nodeIndex. Its width is a power of two.
type tree []node

func (t tree) width() uint32   { return uint32(len(t)+1) / 2 }
func (t tree) root() nodeIndex { return rootOf(t.width()) }

// leaf returns nil for a leaf that is blank or outside the tree.
func (t tree) leaf(index uint32) *leafNode {
	if index >= t.width() {
		return nil
	}
	return t[nodeOfLeaf(index)].leaf
}

func (t tree) leaves() iter.Seq2[uint32, *leafNode] {
	return func(yield func(uint32, *leafNode) bool) {
		for i := range t.width() {
			if l := t.leaf(i); l != nil && !yield(i, l) {
				return
			}
		}
	}
}

func (t tree) doubled() tree { return append(t, make(tree, len(t)+1)...) }

func (t tree) blankPath(leaf uint32) {
	t[nodeOfLeaf(leaf)] = node{}
	for _, x := range directPath(leaf, t.width()) {
		t[x] = node{}
	}
}

// add puts l in the first blank leaf from index on.
func (t *tree) add(l *leafNode, index uint32) (uint32, error) {
	for t.leaf(index) != nil {
		index++
	}
	if index == MaxLeaves {
		return 0, invalid("more than %d members", MaxLeaves)
	}
	if index == t.width() {
		*t = t.doubled()
	}
	(*t)[nodeOfLeaf(index)].leaf = l
	for _, x := range directPath(index, t.width()) {
		if p := (*t)[x].parent; p != nil {
			at, _ := slices.BinarySearch(p.unmerged, index)
			(*t)[x].parent = &parentNode{p.encryptionKey, p.parentHash, slices.Insert(slices.Clone(p.unmerged), at, index)}
		}
	}
	return index, nil
}

// truncated drops the right half for as long as it has no member.
func (t tree) truncated() tree {
	var last uint32
	for i := range t.leaves() {
		last = i
	}
	for last < t.width()/2 {
		t = t[:t.root()]
	}
	return t
}

func hasLeaf(ascending []uint32, leaf uint32) bool {
	_, found := slices.BinarySearch(ascending, leaf)
	return found
}

// resolution returns the fewest nodes that cover every member below x, but for the leaves in without.
func (t tree) resolution(x nodeIndex, without []uint32) []nodeIndex {
	switch n := t[x]; {
	case n.parent != nil:
		nodes := []nodeIndex{x}
		for _, leaf := range n.parent.unmerged {
			if !hasLeaf(without, leaf) {
				nodes = append(nodes, nodeOfLeaf(leaf))
			}
		}
		return nodes
	case !x.isLeaf():
		return append(t.resolution(x.left(), without), t.resolution(x.right(), without)...)
	case n.leaf != nil && !hasLeaf(without, x.leaf()):
		return []nodeIndex{x}
	}
	return nil
}

// filteredPath is the direct path without the nodes that have nobody on their other side.
func (t tree) filteredPath(leaf uint32) []nodeIndex {
	return slices.DeleteFunc(directPath(leaf, t.width()), func(x nodeIndex) bool {
		return len(t.resolution(x.childAwayFrom(leaf), nil)) == 0
	})
}

// hash returns the tree hash of x as it was before the leaves in without were added.
func (t tree) hash(x nodeIndex, without []uint32) []byte {
	n, w := t[x], make(writer, 0, 512)
	if x.isLeaf() {
		present := n.leaf != nil && !hasLeaf(without, x.leaf())
		if w = w.u8(nodeTypeLeaf).u32(x.leaf()).flag(present); present {
			w = w.raw(n.leaf.raw)
		}
		return hash(w)
	}
	if w = w.u8(nodeTypeParent).flag(n.parent != nil); n.parent != nil {
		w = w.parent(n.parent, without)
	}
	return hash(w.vec(t.hash(x.left(), without)).vec(t.hash(x.right(), without)))
}

// parentHash returns what the child of p that is not sibling must hold.
func (t tree) parentHash(p *parentNode, sibling nodeIndex) []byte {
	return hash(writer{}.vec(p.encryptionKey).vec(p.parentHash).vec(t.hash(sibling, p.unmerged)))
}

func (w writer) parent(p *parentNode, without []uint32) writer {
	var unmerged writer
	for _, leaf := range p.unmerged {
		if !hasLeaf(without, leaf) {
			unmerged = unmerged.u32(leaf)
		}
	}
	return w.vec(p.encryptionKey).vec(p.parentHash).vec(unmerged)
}

func (w writer) tree(t tree) writer {
	for t[len(t)-1].blank() {
		t = t[:len(t)-1]
	}
	var nodes writer
	for _, n := range t {
		switch nodes = nodes.flag(!n.blank()); {
		case n.leaf != nil:
			nodes = nodes.u8(nodeTypeLeaf).raw(n.leaf.raw)
		case n.parent != nil:
			nodes = nodes.u8(nodeTypeParent).parent(n.parent, nil)
		}
	}
	return w.vec(nodes)
}
