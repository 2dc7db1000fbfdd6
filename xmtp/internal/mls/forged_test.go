package mls

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

// A trio is a group in which leaf 0 sends what the public API will not make, and leaf 1 reads it.
type trio struct {
	signer         ed25519.PrivateKey
	sender, reader *Group
	secret         []byte // the epoch's encryption secret
	readerKeys     *PackageKeys
	outsider       *KeyPackage
	welcome        []byte
}

func newTrio(t testing.TB) *trio {
	params := LeafParams{NotBefore: time.Unix(1, 0), NotAfter: time.Unix(2, 0)}
	newKeys := func() *PackageKeys { return must(NewKeyPackage(ed25519.NewKeyFromSeed(random(32)), params, nil)) }
	tr := &trio{signer: ed25519.NewKeyFromSeed(random(32)), readerKeys: newKeys(), outsider: newKeys().pkg}
	g, u, err := Create(tr.signer, []byte("group"), params, nil)
	noError(t, err)
	saved := &MemoryRatchets{}
	saved.Apply(u)
	s, _, err := g.Commit(saved, tr.signer, CommitParams{Add: []*KeyPackage{tr.readerKeys.pkg, newKeys().pkg}})
	noError(t, err)
	tr.sender, tr.secret, tr.welcome = s.next, s.encryptionSecret, s.Welcome
	tr.reader, _, _, err = Join(tr.readerKeys, s.Welcome)
	noError(t, err)
	return tr
}

// deliver signs and encrypts a body in the name of a leaf. If a commit has no path, its confirmation tag is right for ch.
func (tr *trio) deliver(leaf uint32, typ ContentType, body []byte, ch changes) (*Received, error) {
	g := tr.sender
	m := &privateMessage{Header: Header{g.ID(), g.Epoch(), typ}}
	framed := m.framed(leaf, body)
	signature := sign(tr.signer, "FramedContentTBS", contentToBeSigned(framed, g.encoded))
	plaintext := writer{}.raw(body).vec(signature)
	if typ == ContentCommit {
		s := must(g.apply(0, ch, nil))
		s.next.hashTree()
		_, tag := g.conclude(s, framed, signature, noSecret)
		plaintext = plaintext.vec(tag)
	}
	saved, open := plantedTree(g.Epoch(), g.tree.width(), tr.secret)
	got, _, err := tr.reader.Process(saved, must(m.seal(open(), g.senderDataSecret, leaf, plaintext.raw(make([]byte, 7)))))
	return got, err
}

func (tr *trio) path(edit func(*updatePath)) *updatePath {
	next := must(tr.sender.apply(0, changes{}, nil)).next
	p := next.tree.renewPath(tr.signer, next.ID(), 0)
	next.hashTree()
	if err := p.seal(next.tree, nil, next.encoded); err != nil {
		panic(err)
	}
	edit(&p.updatePath)
	return &p.updatePath
}

func commitBody(path *updatePath, proposals ...[]byte) []byte {
	var list writer
	for _, p := range proposals {
		list = list.u8(byValue).raw(p)
	}
	w := writer{}.vec(list).flag(path != nil)
	if path != nil {
		w = w.updatePath(path)
	}
	return w
}

func TestVerdictsOnCommits(t *testing.T) {
	tr := newTrio(t)
	add := writer{}.u16(proposalAdd).raw(tr.outsider.raw)
	badAdd := bytes.Clone(add)
	badAdd[len(badAdd)-1] ^= 1
	remove := func(leaf uint32) []byte { return writer{}.u16(proposalRemove).u32(leaf) }
	reInit := writer{}.u16(proposalReInit).vec(nil).u16(1).u16(3).vec(nil)
	extensions := writer{}.u16(proposalExtensions).extensions(nil)
	good := tr.path(func(*updatePath) {})

	for name, body := range map[string][]byte{
		"no path":   commitBody(nil, add),
		"identical": commitBody(nil, add, add),
		"ReInit":    commitBody(nil, add, reInit),
	} {
		if got, err := tr.deliver(0, ContentCommit, body, changes{add: []*KeyPackage{tr.outsider}}); err != nil || len(got.Commit.Added) != 1 {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, c := range []struct {
		want string
		body []byte
	}{
		{"needs an update path", commitBody(nil)},
		{"needs an update path", commitBody(nil, remove(2))},
		{"needs an update path", commitBody(nil, extensions)},
		{"by reference", writer{}.vec(writer{2}.vec(noSecret)).flag(false)},
		{"type 2", commitBody(good, writer{}.u16(proposalUpdate).raw(good.leaf.raw))},
		{"type 4", commitBody(good, writer{}.u16(proposalPSK).u8(pskExternal).vec(nil).vec(noSecret))},
		{"type 6", commitBody(good, writer{}.u16(proposalExternalInit).vec(nil))},
		{"two GroupContextExtensions", commitBody(good, extensions, writer{}.u16(proposalExtensions).extensions(Extensions{RequiredCapabilities()}))},
		{"leaf 0 is", commitBody(good, remove(0))},
		{"leaf 3 is", commitBody(good, remove(3))},
		{"signature on KeyPackageTBS", commitBody(nil, badAdd)},
		{"confirmation tag", commitBody(good)},
		{"has 1 nodes", commitBody(tr.path(func(p *updatePath) { p.nodes = p.nodes[:1] }))},
		{"parent hash", commitBody(tr.path(func(p *updatePath) { p.nodes[1].encryptionKey = random(32) }))},
		{"repeats an encryption key", commitBody(tr.path(func(p *updatePath) { p.nodes[1].encryptionKey = tr.readerKeys.pkg.leaf.encryptionKey }))},
		{"signature on LeafNodeTBS", commitBody(tr.path(func(p *updatePath) { p.leaf.sign(tr.signer, []byte("other group"), 0) }))},
		{"no secret for us", commitBody(tr.path(func(p *updatePath) { p.nodes[0].secrets = nil }))},
		{"does not decrypt", commitBody(tr.path(func(p *updatePath) { p.nodes[0].secrets = p.nodes[1].secrets }))},
	} {
		if _, err := tr.deliver(0, ContentCommit, c.body, changes{}); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error = %v, want %q", err, c.want)
		}
	}
}

func TestAMemberCannotSpeakForAnother(t *testing.T) {
	tr := newTrio(t)
	for leaf, want := range []error{nil, ErrOwnMessage, ErrInvalid, ErrInvalid} {
		if _, err := tr.deliver(uint32(leaf), ContentApplication, Vector(nil), changes{}); !errors.Is(err, want) {
			t.Errorf("as leaf %d: %v, want %v", leaf, err, want)
		}
	}
}

func TestSmallOrderKeysSignNothing(t *testing.T) {
	identity := append([]byte{1}, make([]byte, 31)...)
	signature := slices.Concat(identity, make([]byte, 32))
	if !ed25519.Verify(identity, labelled("any", nil), signature) || verify(identity, "any", nil, signature) == nil {
		t.Error("the forgery should pass crypto/ed25519 and fail here")
	}
}

func TestTreeWidthIsLimited(t *testing.T) {
	leaf := newTrio(t).outsider.leaf
	full := tree{{leaf: leaf}}
	for i := range uint32(MaxLeaves - 1) {
		must(full.add(leaf, i))
	}
	if _, err := full.add(leaf, 0); !errors.Is(err, ErrInvalid) {
		t.Errorf("adding to a full tree: %v", err)
	}
	r := newReader(writer{}.tree(append(full, node{}, node{leaf: leaf})))
	if readTree(r); !errors.Is(r.end(), ErrInvalid) {
		t.Errorf("reading too wide a tree: %v", r.end())
	}
}
