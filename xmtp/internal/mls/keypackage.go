package mls

import (
	"bytes"
	"crypto/ed25519"
	"time"
)

// A KeyPackage lets others add its owner to groups.
type KeyPackage struct {
	initKey    []byte
	leaf       *leafNode
	extensions Extensions
	signed     []byte
	signature  []byte
	raw        []byte
}

// NewKeyPackage makes a key package with fresh keys and the given package extensions.
func NewKeyPackage(signer ed25519.PrivateKey, leaf LeafParams, extensions Extensions) (*PackageKeys, error) {
	l, leafPrivate, err := newLeaf(signer, leaf)
	if err != nil {
		return nil, err
	}
	initPrivate, initKey := generateKeyPair()
	signed := writer{}.u16(protocolVersion).u16(cipherSuite).vec(initKey).raw(l.raw).extensions(extensions)
	kp, err := ParseKeyPackage(signed.vec(sign(signer, "KeyPackageTBS", signed)))
	if err != nil {
		return nil, err
	}
	return &PackageKeys{pkg: kp, initPrivate: initPrivate, leafPrivate: leafPrivate}, nil
}

// ParseKeyPackage reads a bare key package, with no MLSMessage header, and checks its signatures, keys and capabilities.
// The lifetime is left to [KeyPackage.CheckLifetime].
func ParseKeyPackage(b []byte) (*KeyPackage, error) {
	r := newInput(bytes.Clone(b))
	kp := readKeyPackage(r)
	if err := r.end(); err != nil {
		return nil, err
	}
	if err := kp.verify(); err != nil {
		return nil, err
	}
	// One key that cannot be encrypted to would fail the commit for everyone added with it.
	for _, key := range [][]byte{kp.initKey, kp.leaf.encryptionKey} {
		if _, err := encrypt(key, nil, nil); err != nil {
			return nil, err
		}
	}
	return kp, nil
}

func readKeyPackage(r *reader) *KeyPackage {
	start := r.s
	r.expect("the protocol version", protocolVersion)
	r.expect("the ciphersuite", cipherSuite)
	kp := &KeyPackage{initKey: r.vec(), leaf: readLeaf(r), extensions: readExtensions(r, inKeyPackage)}
	kp.signed = r.since(start)
	kp.signature = r.vec()
	kp.raw = r.since(start)
	return kp
}

func (kp *KeyPackage) verify() error {
	if kp.leaf.source != sourceKeyPackage {
		return invalid("a key package holds a leaf that was made for a group")
	}
	if bytes.Equal(kp.initKey, kp.leaf.encryptionKey) {
		return invalid("a key package has one key for both init and leaf")
	}
	if err := kp.leaf.checkSupport(capabilities{extensions: kp.extensions.types()}); err != nil {
		return err
	}
	if err := kp.leaf.verify(nil, 0); err != nil {
		return err
	}
	return verify(kp.leaf.signatureKey, "KeyPackageTBS", kp.signed, kp.signature)
}

// CheckLifetime reports whether the package is valid at now. Check it on upload and before adding its owner.
// Received commits and welcomes are not held to it, since members' clocks differ.
func (kp *KeyPackage) CheckLifetime(now time.Time) error {
	if t := uint64(max(now.Unix(), 0)); t < kp.leaf.notBefore || t >= kp.leaf.notAfter {
		return invalid("the key package is valid from Unix time %d to %d, and it is %d", kp.leaf.notBefore, kp.leaf.notAfter, t)
	}
	return nil
}

// Bytes returns the bare encoding.
func (kp *KeyPackage) Bytes() []byte { return kp.raw }

// InitKey returns the X25519 key to which welcomes are encrypted.
func (kp *KeyPackage) InitKey() []byte { return kp.initKey }

// SignatureKey returns the owner's key, which in XMTP is the installation key.
func (kp *KeyPackage) SignatureKey() ed25519.PublicKey { return kp.leaf.signatureKey }

// Identity returns the content of the basic credential.
func (kp *KeyPackage) Identity() []byte { return kp.leaf.identity }

// Extensions returns the extensions of the package, not those of its leaf.
func (kp *KeyPackage) Extensions() Extensions { return kp.extensions }

func (kp *KeyPackage) ref() []byte { return refHash(labelPrefix+"KeyPackage Reference", kp.raw) }

// PackageKeys is one of our key packages with its private keys. It may serve many welcomes.
type PackageKeys struct {
	redacted
	pkg                      *KeyPackage
	initPrivate, leafPrivate []byte
}

// NewPackageKeys pairs a key package with X25519 private keys that were made elsewhere.
func NewPackageKeys(kp *KeyPackage, initPrivate, leafPrivate []byte) (*PackageKeys, error) {
	if !isKeyPair(initPrivate, kp.initKey) || !isKeyPair(leafPrivate, kp.leaf.encryptionKey) {
		return nil, invalid("the private keys are not those of the key package")
	}
	return &PackageKeys{pkg: kp, initPrivate: bytes.Clone(initPrivate), leafPrivate: bytes.Clone(leafPrivate)}, nil
}

// Package returns the public half.
func (k *PackageKeys) Package() *KeyPackage { return k.pkg }

// InitPrivateKey returns the secret behind [KeyPackage.InitKey], which also opens XMTP's X25519 wrapper.
func (k *PackageKeys) InitPrivateKey() []byte { return k.initPrivate }
