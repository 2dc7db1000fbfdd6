package mls

import (
	"bytes"
	"fmt"
	"maps"
	"math/bits"
	"slices"
)

// stateVersion is the first byte of everything that is saved.
const stateVersion = 1

func newStateReader(b []byte) *reader {
	r := newReader(b)
	if v := r.u8(); v != stateVersion {
		r.fail("it is of version %d and this program reads %d", v, stateVersion)
	}
	return r
}

// endState does not wrap the fault: ErrInvalid would tell the caller to skip a message that may be good.
func endState(r *reader) error {
	if fault := r.end(); fault != nil {
		return fmt.Errorf("%w: %s", ErrStorage, fault.Error())
	}
	return nil
}

// copied reads a vector into memory of its own, so that a long-lived leaf does not keep old secrets alive with it.
func (r *reader) copied() []byte { return bytes.Clone(r.vec()) }

// Marshal returns the package and its private keys, unencrypted.
func (k *PackageKeys) Marshal() []byte {
	return writer{stateVersion}.vec(k.pkg.raw).vec(k.initPrivate).vec(k.leafPrivate)
}

// UnmarshalPackageKeys undoes [PackageKeys.Marshal].
func UnmarshalPackageKeys(b []byte) (*PackageKeys, error) {
	r := newStateReader(b)
	k := &PackageKeys{pkg: readKeyPackage(r.nested(r.copied())), initPrivate: r.copied(), leafPrivate: r.copied()}
	if err := endState(r); err != nil {
		return nil, err
	}
	return k, nil
}

// Marshal returns the group and its secrets, unencrypted. It changes only with the epoch.
func (g *Group) Marshal() []byte { return writer{stateVersion}.group(g) }

// UnmarshalGroup undoes [Group.Marshal].
func UnmarshalGroup(b []byte) (*Group, error) {
	r := newStateReader(b)
	g := readGroup(r)
	if err := endState(r); err != nil {
		return nil, err
	}
	return g, nil
}

func (w writer) group(g *Group) writer {
	var keys, past writer
	for _, x := range slices.Sorted(maps.Keys(g.keys)) {
		keys = keys.u32(uint32(x)).vec(g.keys[x])
	}
	for _, p := range g.past {
		var arrived writer
		for _, leaf := range p.arrived {
			arrived = arrived.u32(leaf)
		}
		past = past.vec(p.context).vec(p.senderDataSecret).u32(p.width).members(p.departed).vec(arrived)
	}
	return w.vec(g.encoded).vec(writer{}.tree(g.tree)).u32(g.self).
		vec(g.interimTranscript).vec(g.initSecret).vec(g.senderDataSecret).vec(g.authenticator).vec(keys).vec(past)
}

func readGroup(r *reader) *Group {
	g := &Group{encoded: r.copied(), tree: readTree(r.nested(r.copied())), self: r.u32(), keys: privateKeys{}}
	g.context = readContext(r.nested(g.encoded))
	g.interimTranscript, g.initSecret, g.senderDataSecret, g.authenticator = r.copied(), r.copied(), r.copied(), r.copied()
	for keys := r.nested(r.vec()); keys.more(); {
		x := nodeIndex(keys.u32())
		if g.keys[x] = keys.copied(); uint64(x) >= uint64(len(g.tree)) {
			r.fail("a private key is outside the tree")
		}
	}
	g.past = readList(r, "past epochs", PastEpochs, func(r *reader) pastEpoch {
		p := pastEpoch{r.copied(), r.copied(), r.u32(), readMembers(r), readList(r, "leaves", MaxLeaves, (*reader).u32)}
		if p.width > MaxLeaves || bits.OnesCount32(p.width) != 1 {
			r.fail("a tree of width %d", p.width)
		}
		return p
	})
	if g.Active() && g.tree.leaf(g.self) == nil {
		r.fail("our leaf is blank")
	}
	return g
}

// Marshal returns the commit and the next epoch's secrets, unencrypted.
func (s *StagedCommit) Marshal() []byte {
	return writer{stateVersion}.member(s.Actor).member(s.NewActor).members(s.Added).members(s.Removed).u32(uint32(s.Proposals)).
		vec(writer{}.extensions(s.OldExtensions)).vec(s.Message).vec(s.Welcome).vec(s.base).group(s.next).vec(s.encryptionSecret)
}

// UnmarshalStagedCommit undoes [StagedCommit.Marshal].
func UnmarshalStagedCommit(b []byte) (*StagedCommit, error) {
	r := newStateReader(b)
	s := &StagedCommit{
		Actor: readMember(r), NewActor: readMember(r), Added: readMembers(r), Removed: readMembers(r), Proposals: int(r.u32()),
		OldExtensions: readExtensions(r.nested(r.copied()), inGroup),
		Message:       append([]byte(nil), r.vec()...), // nil if there is none
		Welcome:       append([]byte(nil), r.vec()...),
		base:          r.copied(), next: readGroup(r), encryptionSecret: r.copied(),
	}
	if err := endState(r); err != nil {
		return nil, err
	}
	s.NewExtensions = s.next.Extensions()
	return s, nil
}

func (w writer) member(m Member) writer { return w.u32(m.Index).vec(m.SignatureKey).vec(m.Identity) }

func (w writer) members(list []Member) writer {
	var items writer
	for _, m := range list {
		items = items.member(m)
	}
	return w.vec(items)
}

func readMember(r *reader) Member    { return Member{r.u32(), r.copied(), r.copied()} }
func readMembers(r *reader) []Member { return readList(r, "members", MaxLeaves, readMember) }
