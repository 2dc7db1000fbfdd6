package mls

import "math/bits"

// A nodeIndex is a position in a full binary tree that is laid out left to right, with leaves at even positions.
type nodeIndex uint32

func nodeOfLeaf(leaf uint32) nodeIndex { return nodeIndex(2 * leaf) }

// rootOf returns the root of a tree whose width in leaves is a power of two.
func rootOf(width uint32) nodeIndex { return nodeIndex(width - 1) }

func (x nodeIndex) isLeaf() bool      { return x&1 == 0 }
func (x nodeIndex) leaf() uint32      { return uint32(x / 2) }
func (x nodeIndex) level() int        { return bits.TrailingZeros32(^uint32(x)) }
func (x nodeIndex) left() nodeIndex   { return x - 1<<(x.level()-1) }
func (x nodeIndex) right() nodeIndex  { return x + 1<<(x.level()-1) }
func (x nodeIndex) parent() nodeIndex { return (x | 1<<x.level()) &^ (2 << x.level()) }

func (x nodeIndex) sibling() nodeIndex { return x ^ 2<<x.level() }

// covers reports whether the leaf is x or lies below it.
func (x nodeIndex) covers(leaf uint32) bool { return leaf>>x.level() == x.leaf()>>x.level() }

// directPath returns the ancestors of a leaf, from its parent to the root.
func directPath(leaf, width uint32) []nodeIndex {
	var path []nodeIndex
	for x := nodeOfLeaf(leaf); x != rootOf(width); {
		x = x.parent()
		path = append(path, x)
	}
	return path
}

// childAwayFrom returns the child of x that does not cover the leaf.
func (x nodeIndex) childAwayFrom(leaf uint32) nodeIndex {
	if x.left().covers(leaf) {
		return x.right()
	}
	return x.left()
}
