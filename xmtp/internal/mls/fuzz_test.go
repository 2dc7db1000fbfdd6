package mls

import (
	"bytes"
	"errors"
	"testing"
)

// The inner parsers lie behind encryption and signatures, so their targets seal the input as a member would.

func refusedCleanly(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, ErrStorage) {
		t.Fatalf("input was blamed on storage: %v", err)
	}
}

func FuzzMessage(f *testing.F) {
	tr := newTrio(f)
	saved, _ := plantedTree(1, tr.sender.tree.width(), tr.secret)
	message, _, err := tr.sender.Encrypt(saved, tr.signer, []byte("hello"))
	noError(f, err)
	f.Add(message)
	f.Fuzz(func(t *testing.T, b []byte) {
		if m, err := parsePrivateMessage(b); err == nil && !bytes.HasPrefix(b, m.bytes()) {
			t.Fatal("the encoding is not unique")
		}
		_, _, err := tr.reader.Process(saved, b)
		refusedCleanly(t, err)
	})
}

func FuzzContent(f *testing.F) {
	tr := newTrio(f)
	add, remove := writer{}.u16(proposalAdd).raw(tr.outsider.raw), writer{}.u16(proposalRemove).u32(2)
	extensions := writer{}.u16(proposalExtensions).extensions(Extensions{RequiredCapabilities()})
	f.Add(uint8(0), Vector([]byte("hello")))
	f.Add(uint8(1), []byte(add))
	f.Add(uint8(2), commitBody(nil, add))
	f.Add(uint8(2), commitBody(tr.path(func(*updatePath) {}), add, remove, extensions))
	f.Fuzz(func(t *testing.T, typ uint8, body []byte) {
		_, err := tr.deliver(0, ContentType(typ%3+1), body, changes{})
		refusedCleanly(t, err)
	})
}

func FuzzKeyPackage(f *testing.F) {
	f.Add(newTrio(f).outsider.raw)
	f.Fuzz(func(t *testing.T, b []byte) {
		_, err := ParseKeyPackage(b)
		refusedCleanly(t, err)
		r := newReader(b)
		if l := readKeyPackage(r).leaf; r.ok() {
			same(t, "leaf encoded again", l.content().vec(l.signature), l.raw)
		}
	})
}

func FuzzTree(f *testing.F) {
	f.Add([]byte(writer{}.tree(newTrio(f).sender.tree)))
	f.Fuzz(func(t *testing.T, b []byte) {
		r := newReader(b)
		tr := readTree(r)
		if r.end() != nil {
			return
		}
		same(t, "tree encoded again", writer{}.tree(tr), b)
		refusedCleanly(t, tr.verify([]byte("group"), capabilities{}))
		for i, n := range tr {
			if n.parent != nil { // verify stops short of this at a bad signature
				tr.chainsTo(nodeIndex(i).left(), n.parent)
			}
		}
	})
}

func FuzzWelcome(f *testing.F) {
	tr := newTrio(f)
	kp := tr.readerKeys.pkg
	secrets, sealed, err := openWelcome(kp, tr.readerKeys.initPrivate, tr.welcome)
	noError(f, err)
	key := welcomeKey(secrets.joiner, noSecret)
	f.Add(tr.welcome, []byte(writer{}.vec(secrets.joiner).flag(true).vec(secrets.path).vec(nil)), must(key.open("", sealed, nil)))
	f.Fuzz(func(t *testing.T, outer, groupSecrets, groupInfo []byte) {
		joiner, _, _ := CutVector(groupSecrets)
		sealed := welcomeKey(joiner, noSecret).seal(groupInfo, nil)
		entry := writer{}.vec(kp.ref()).hpkeCiphertext(must(encrypt(kp.initKey, labelled("Welcome", sealed), groupSecrets)))
		for _, welcome := range [][]byte{outer, writer{}.u16(protocolVersion).u16(wireWelcome).u16(cipherSuite).vec(entry).vec(sealed)} {
			_, _, _, err := Join(tr.readerKeys, welcome)
			refusedCleanly(t, err)
		}
	})
}

func FuzzSavedState(f *testing.F) {
	tr := newTrio(f)
	saved, _ := plantedTree(1, tr.sender.tree.width(), tr.secret)
	staged, u, err := tr.sender.Commit(saved, tr.signer, CommitParams{Remove: []uint32{2}})
	noError(f, err)
	for _, seed := range [][]byte{tr.sender.Marshal(), staged.Marshal(), tr.readerKeys.Marshal(), u.writes[RatchetID{1, 0}]} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		g, groupErr := UnmarshalGroup(b)
		if groupErr == nil {
			same(t, "group saved again", must(UnmarshalGroup(g.Marshal())).Marshal(), g.Marshal())
			_, _, _ = g.Process(saved, staged.Message)
		}
		s, commitErr := UnmarshalStagedCommit(b)
		if commitErr == nil {
			_, _, _ = tr.sender.Merge(saved, s)
		}
		_, keysErr := UnmarshalPackageKeys(b)
		for _, err := range []error{groupErr, commitErr, keysErr} {
			if err != nil && !errors.Is(err, ErrStorage) {
				t.Fatal(err)
			}
		}
		_, _, _ = tr.sender.Encrypt(&MemoryRatchets{records: map[RatchetID][]byte{{1, 0}: b}}, tr.signer, nil)
	})
}
