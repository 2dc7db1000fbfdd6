package mls

import (
	"crypto/ed25519"
	"slices"
	"time"
)

const credentialBasic = 1

// Where a leaf came from.
const (
	sourceKeyPackage = 1
	sourceUpdate     = 2
	sourceCommit     = 3
)

// A Member is one leaf of a group. MLS proves that it holds SignatureKey; that the key belongs to Identity is for the caller to check.
type Member struct {
	Index        uint32
	SignatureKey ed25519.PublicKey
	Identity     []byte // the content of its basic credential
}

// LeafParams describes our own leaf, in a key package or a new group.
type LeafParams struct {
	Identity            []byte     // the content of the basic credential
	Supported           []uint16   // the extension types to advertise
	Extensions          Extensions // the leaf's own
	NotBefore, NotAfter time.Time
}

// A leafNode never changes once it is signed or read.
type leafNode struct {
	encryptionKey, signatureKey, identity []byte
	versions, suites                      []uint16
	supports                              capabilities
	source                                uint8
	notBefore, notAfter                   uint64 // from a key package only
	parentHash                            []byte // from a commit only
	extensions                            Extensions
	signature                             []byte
	raw                                   []byte
}

func readLeaf(r *reader) *leafNode {
	start := r.s
	l := &leafNode{encryptionKey: r.vec(), signatureKey: r.vec()}
	r.expect("the credential type", credentialBasic)
	l.identity = r.vec()
	l.versions, l.suites, l.supports = r.codes(), r.codes(), readCapabilities(r)
	switch l.source = r.u8(); l.source {
	case sourceKeyPackage:
		l.notBefore, l.notAfter = r.u64(), r.u64()
	case sourceUpdate:
	case sourceCommit:
		l.parentHash = r.vec()
	default:
		r.fail("leaf source %d", l.source)
	}
	l.extensions = readExtensions(r, inLeaf)
	l.signature = r.vec()
	l.raw = r.since(start)
	return l
}

func (l *leafNode) content() writer {
	w := writer{}.vec(l.encryptionKey).vec(l.signatureKey).u16(credentialBasic).vec(l.identity).
		codes(l.versions).codes(l.suites).
		codes(l.supports.extensions).codes(l.supports.proposals).codes(l.supports.credentials).u8(l.source)
	switch l.source {
	case sourceKeyPackage:
		w = w.u64(l.notBefore).u64(l.notAfter)
	case sourceCommit:
		w = w.vec(l.parentHash)
	}
	return w.extensions(l.extensions)
}

// toBeSigned binds the leaf to its place, unless it is from a key package and has none yet.
func (l *leafNode) toBeSigned(groupID []byte, index uint32) []byte {
	if l.source == sourceKeyPackage {
		return l.content()
	}
	return l.content().vec(groupID).u32(index)
}

func (l *leafNode) sign(signer ed25519.PrivateKey, groupID []byte, index uint32) {
	l.signature = sign(signer, "LeafNodeTBS", l.toBeSigned(groupID, index))
	l.raw = l.content().vec(l.signature)
}

func (l *leafNode) verify(groupID []byte, index uint32) error {
	return verify(l.signatureKey, "LeafNodeTBS", l.toBeSigned(groupID, index), l.signature)
}

func (l *leafNode) member(index uint32) Member { return Member{index, l.signatureKey, l.identity} }

// checkSupport reports whether the leaf supports the suite, what it uses itself, and what a group requires.
func (l *leafNode) checkSupport(required capabilities) error {
	if !slices.Contains(l.versions, protocolVersion) || !slices.Contains(l.suites, cipherSuite) {
		return invalid("a leaf does not support MLS 1.0 with ciphersuite %d", cipherSuite)
	}
	if err := l.supports.check(capabilities{extensions: l.extensions.types(), credentials: []uint16{credentialBasic}}); err != nil {
		return err
	}
	return l.supports.check(required)
}

// checkFits is checkSupport for a leaf that enters a group, which must also support every extension in use there.
func (l *leafNode) checkFits(group Extensions) error {
	if err := l.checkSupport(group.required()); err != nil {
		return err
	}
	return l.supports.checkExtensions(group.types())
}

func newLeaf(signer ed25519.PrivateKey, p LeafParams) (l *leafNode, private []byte, err error) {
	if len(signer) != ed25519.PrivateKeySize {
		return nil, nil, invalid("the signer is not an Ed25519 private key")
	}
	if p.NotBefore.Unix() < 0 || !p.NotAfter.After(p.NotBefore) {
		return nil, nil, invalid("the lifetime is empty; set NotBefore and a later NotAfter")
	}
	private, public := generateKeyPair()
	l = &leafNode{
		encryptionKey: public,
		signatureKey:  signer[ed25519.SeedSize:],
		identity:      p.Identity,
		versions:      []uint16{protocolVersion},
		suites:        []uint16{cipherSuite},
		supports:      capabilities{p.Supported, []uint16{proposalExtensions}, []uint16{credentialBasic}},
		source:        sourceKeyPackage,
		notBefore:     uint64(p.NotBefore.Unix()),
		notAfter:      uint64(p.NotAfter.Unix()),
		extensions:    p.Extensions,
	}
	l.sign(signer, nil, 0)

	// Reading it back checks it as a peer would, and parts it from the caller's memory.
	r := newInput(l.raw)
	l = readLeaf(r)
	return l, private, r.end()
}
