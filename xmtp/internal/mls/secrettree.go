package mls

import (
	"fmt"
	"math"
	"slices"
)

// A ratchet yields one key for each generation of one sender's messages.
type ratchet struct {
	secret  []byte
	next    uint32
	skipped []skippedKey
}

type skippedKey struct {
	generation uint32
	aeadKey
}

// take returns the key of a generation and forgets it.
func (r *ratchet) take(generation uint32) (aeadKey, error) {
	if generation < r.next {
		i := slices.IndexFunc(r.skipped, func(k skippedKey) bool { return k.generation == generation })
		if i < 0 {
			return aeadKey{}, invalid("the key of generation %d is used or too old", generation)
		}
		key := r.skipped[i].aeadKey
		r.skipped = slices.Delete(r.skipped, i, i+1)
		return key, nil
	}
	if generation-r.next > maxSkip || generation == math.MaxUint32 {
		return aeadKey{}, invalid("generation %d is too far past %d", generation, r.next)
	}
	tooOld := func(g uint32) bool { return generation-g >= ratchetKept }
	r.skipped = slices.DeleteFunc(r.skipped, func(k skippedKey) bool { return tooOld(k.generation) })
	for ; r.next < generation; r.advance() {
		if !tooOld(r.next) {
			r.skipped = append(r.skipped, skippedKey{r.next, r.key()})
		}
	}
	key := r.key()
	r.advance()
	return key, nil
}

func (r *ratchet) key() aeadKey { return deriveAEADKey(r.secret, writer{}.u32(r.next)) }

func (r *ratchet) advance() {
	r.secret = expandWithLabel(r.secret, "secret", writer{}.u32(r.next), secretSize)
	r.next++
}

// senderRatchets is the record of a leaf. The record of any other node is its secret.
type senderRatchets struct{ handshake, application ratchet }

func (s *senderRatchets) of(typ ContentType) *ratchet {
	if typ == ContentApplication {
		return &s.application
	}
	return &s.handshake
}

func (s *senderRatchets) bytes() []byte {
	w := writer{stateVersion}
	for _, r := range []ratchet{s.handshake, s.application} {
		var skipped writer
		for _, k := range r.skipped {
			skipped = skipped.u32(k.generation).raw(k.key[:]).raw(k.nonce[:])
		}
		w = w.vec(r.secret).u32(r.next).vec(skipped)
	}
	return w
}

func readRatchet(r *reader) ratchet {
	return ratchet{r.vec(), r.u32(), readList(r, "skipped keys", ratchetKept, func(r *reader) (k skippedKey) {
		k.generation = r.u32()
		copy(k.key[:], r.bytes(len(k.key)))
		copy(k.nonce[:], r.bytes(len(k.nonce)))
		return k
	})}
}

// A secretTree is one epoch's records, seen through the changes made so far.
// Of each leaf and its ancestors exactly one has a record: a secret is deleted once its children are derived.
type secretTree struct {
	saved  Ratchets
	epoch  uint64
	width  uint32
	writes map[RatchetID][]byte
}

func newSecretTree(saved Ratchets, epoch uint64, width uint32) *secretTree {
	return &secretTree{saved, epoch, width, map[RatchetID][]byte{}}
}

func (t *secretTree) update() Update { return Update{writes: t.writes} }

func (t *secretTree) id(x nodeIndex) RatchetID { return RatchetID{t.epoch, uint32(x)} }

func (t *secretTree) putSecret(x nodeIndex, secret []byte) {
	if !x.isLeaf() {
		t.writes[t.id(x)] = writer{stateVersion}.raw(secret)
		return
	}
	t.putSender(x.leaf(), &senderRatchets{
		handshake:   ratchet{secret: deriveSecret(secret, "handshake")},
		application: ratchet{secret: deriveSecret(secret, "application")},
	})
}

func (t *secretTree) putSender(leaf uint32, s *senderRatchets) {
	t.writes[t.id(nodeOfLeaf(leaf))] = s.bytes()
}

// sender returns the ratchets of a leaf within the width.
func (t *secretTree) sender(leaf uint32) (*senderRatchets, error) {
	record, err := t.record(nodeOfLeaf(leaf))
	if err != nil {
		return nil, err
	}
	r := newStateReader(record)
	s := &senderRatchets{readRatchet(r), readRatchet(r)}
	return s, endState(r)
}

// record returns the record of x, which it derives from the nearest ancestor's if need be.
func (t *secretTree) record(x nodeIndex) ([]byte, error) {
	record, err := t.saved.Ratchet(t.id(x))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrStorage, err)
	case record != nil:
		return record, nil
	case x == rootOf(t.width):
		return nil, fmt.Errorf("%w: ratchet records of epoch %d are missing", ErrStorage, t.epoch)
	}
	parent := x.parent()
	if record, err = t.record(parent); err != nil {
		return nil, err
	}
	r := newStateReader(record)
	secret := r.bytes(secretSize)
	if err := endState(r); err != nil {
		return nil, err
	}
	t.writes[t.id(parent)] = nil
	t.putSecret(parent.left(), expandWithLabel(secret, "tree", []byte("left"), secretSize))
	t.putSecret(parent.right(), expandWithLabel(secret, "tree", []byte("right"), secretSize))
	return t.writes[t.id(x)], nil
}
