package mls

import (
	"bytes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/hpke"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"golang.org/x/crypto/chacha20poly1305"
)

const (
	protocolVersion = 1
	cipherSuite     = 3 // X25519, ChaCha20-Poly1305, SHA-256, Ed25519
	secretSize      = sha256.Size
	labelPrefix     = "MLS 1.0 "
)

var kem = hpke.DHKEM(ecdh.X25519())

// must is for primitives that fail only on lengths, where the lengths are constants.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func random(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // never fails
	return b
}

func hash(b []byte) []byte {
	sum := sha256.Sum256(b)
	return sum[:]
}

func mac(key, data []byte) []byte {
	h := hmac.New(sha256.New, key)
	h.Write(data)
	return h.Sum(nil)
}

func refHash(label string, value []byte) []byte {
	return hash(writer{}.vec([]byte(label)).vec(value))
}

func labelled(label string, content []byte) []byte {
	return writer{}.vec([]byte(labelPrefix + label)).vec(content)
}

func extract(salt, input []byte) []byte { return must(hkdf.Extract(sha256.New, input, salt)) }

func expandWithLabel(secret []byte, label string, context []byte, n int) []byte {
	info := writer{}.u16(uint16(n)).raw(labelled(label, context))
	return must(hkdf.Expand(sha256.New, secret, string(info), n))
}

func deriveSecret(secret []byte, label string) []byte {
	return expandWithLabel(secret, label, nil, secretSize)
}

// An aeadKey is a key and its one nonce.
type aeadKey struct {
	key   [chacha20poly1305.KeySize]byte
	nonce [chacha20poly1305.NonceSize]byte
}

func deriveAEADKey(secret, context []byte) (k aeadKey) {
	copy(k.key[:], expandWithLabel(secret, "key", context, len(k.key)))
	copy(k.nonce[:], expandWithLabel(secret, "nonce", context, len(k.nonce)))
	return k
}

func (k aeadKey) aead() cipher.AEAD { return must(chacha20poly1305.New(k.key[:])) }

func (k aeadKey) seal(plaintext, aad []byte) []byte {
	return k.aead().Seal(nil, k.nonce[:], plaintext, aad)
}

func (k aeadKey) open(what string, ciphertext, aad []byte) ([]byte, error) {
	plaintext, err := k.aead().Open(nil, k.nonce[:], ciphertext, aad)
	if err != nil {
		return nil, invalid("%s does not decrypt", what)
	}
	return plaintext, nil
}

func sign(key ed25519.PrivateKey, label string, content []byte) []byte {
	return ed25519.Sign(key, labelled(label, content))
}

// verify refuses keys and commitments of small order, as OpenMLS does and crypto/ed25519 does not.
func verify(key []byte, label string, content, signature []byte) error {
	if len(key) != ed25519.PublicKeySize || len(signature) != ed25519.SignatureSize ||
		hasSmallOrder(key) || hasSmallOrder(signature[:32]) ||
		!ed25519.Verify(key, labelled(label, content), signature) {
		return invalid("bad signature on %s", label)
	}
	return nil
}

// smallOrder holds every encoding of y for the eight points of small order.
var smallOrder = []string{
	"0000000000000000000000000000000000000000000000000000000000000000",
	"0100000000000000000000000000000000000000000000000000000000000000",
	"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
	"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
	"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
}

func hasSmallOrder(point []byte) bool {
	y := [32]byte(point)
	y[31] &= 0x7f
	return slices.Contains(smallOrder, hex.EncodeToString(y[:]))
}

func deriveKeyPair(seed []byte) (private, public []byte) {
	key := must(kem.DeriveKeyPair(seed))
	return must(key.Bytes()), key.PublicKey().Bytes()
}

func generateKeyPair() (private, public []byte) { return deriveKeyPair(random(secretSize)) }

func isKeyPair(private, public []byte) bool {
	key, err := kem.NewPrivateKey(private)
	return err == nil && bytes.Equal(key.PublicKey().Bytes(), public)
}

type hpkeCiphertext struct{ enc, ciphertext []byte }

func readHPKECiphertext(r *reader) hpkeCiphertext { return hpkeCiphertext{r.vec(), r.vec()} }

func (w writer) hpkeCiphertext(c hpkeCiphertext) writer { return w.vec(c.enc).vec(c.ciphertext) }

// encrypt is EncryptWithLabel. The caller makes info with labelled, once for many recipients.
func encrypt(public, info, plaintext []byte) (hpkeCiphertext, error) {
	key, err := kem.NewPublicKey(public)
	if err != nil {
		return hpkeCiphertext{}, invalid("encryption key: %v", err)
	}
	enc, sender, err := hpke.NewSender(key, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), info)
	if err != nil {
		return hpkeCiphertext{}, invalid("encryption key: %v", err)
	}
	ciphertext, err := sender.Seal(nil, plaintext)
	return hpkeCiphertext{enc, ciphertext}, err
}

func decrypt(private, info []byte, c hpkeCiphertext) ([]byte, error) {
	key, err := kem.NewPrivateKey(private)
	if err != nil {
		return nil, invalid("decryption key: %v", err)
	}
	recipient, err := hpke.NewRecipient(c.enc, key, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), info)
	if err != nil {
		return nil, invalid("encapsulated key: %v", err)
	}
	plaintext, err := recipient.Open(nil, c.ciphertext)
	if err != nil {
		return nil, invalid("a secret meant for us does not decrypt")
	}
	return plaintext, nil
}
