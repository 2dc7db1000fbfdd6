package wrap

import (
	"crypto/ecdh"
	"crypto/hpke"
	"errors"
	"fmt"

	"github.com/souk/souk/xmtp/internal/mls"
)

// An Algorithm is a wrapper, by its number on the wire.
type Algorithm int32

// The wrappers.
const (
	X25519    Algorithm = 1 // HPKE to the key package's init key
	XWing     Algorithm = 2 // HPKE with ML-KEM-768 and X25519
	Symmetric Algorithm = 3 // under a [PointerKey]
)

// A Welcome is the data and welcome_metadata of a welcome message, sealed or open. Metadata may be empty.
type Welcome struct {
	Data, Metadata []byte
}

var info = append(mls.Vector([]byte("MLS 1.0 MLS_WELCOME")), mls.Vector(nil)...)

func (a Algorithm) kem() (hpke.KEM, error) {
	switch a {
	case X25519:
		return hpke.DHKEM(ecdh.X25519()), nil
	case XWing:
		return xwingKEM{hpke.MLKEM768X25519()}, nil
	default:
		return nil, fmt.Errorf("wrap: algorithm %d is neither X25519 (1) nor X-Wing (2)", a)
	}
}

// Seal encrypts w to a public key.
func Seal(a Algorithm, publicKey []byte, w Welcome) (Welcome, error) {
	kem, err := a.kem()
	if err != nil {
		return Welcome{}, err
	}
	key, err := kem.NewPublicKey(publicKey)
	if err != nil {
		return Welcome{}, fmt.Errorf("wrap: public key: %w", err)
	}
	enc, sender, err := hpke.NewSender(key, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), info)
	if err != nil {
		return Welcome{}, fmt.Errorf("wrap: public key: %w", err)
	}
	seal := func(b []byte) ([]byte, error) { return sender.Seal(nil, b) }
	if w, err = w.through(seal, seal); err != nil {
		return Welcome{}, err
	}
	w.Data = append(mls.Vector(enc), mls.Vector(w.Data)...)
	return w, nil
}

// Open undoes [Seal]. The private key is the init key's for [X25519], and the seed from [GenerateXWingKey] for [XWing].
func Open(a Algorithm, privateKey []byte, w Welcome) (Welcome, error) {
	kem, err := a.kem()
	if err != nil {
		return Welcome{}, err
	}
	enc, rest, hasEnc := mls.CutVector(w.Data)
	ciphertext, rest, hasCiphertext := mls.CutVector(rest)
	if !hasEnc || !hasCiphertext || len(rest) > 0 {
		return Welcome{}, errors.New("wrap: data is not an HPKE ciphertext")
	}
	key, err := kem.NewPrivateKey(privateKey)
	if err != nil {
		return Welcome{}, fmt.Errorf("wrap: private key: %w", err)
	}
	recipient, err := hpke.NewRecipient(enc, key, hpke.HKDFSHA256(), hpke.ChaCha20Poly1305(), info)
	if err != nil {
		return Welcome{}, fmt.Errorf("wrap: encapsulated key: %w", err)
	}
	open := func(b []byte) ([]byte, error) { return recipient.Open(nil, b) }
	return Welcome{ciphertext, w.Metadata}.through(open, open)
}

// through passes the data through one cipher, and then the metadata, if there is any, through the other.
func (w Welcome) through(data, metadata func([]byte) ([]byte, error)) (out Welcome, err error) {
	if size := len(w.Data) + len(w.Metadata); size > mls.MaxMessageSize {
		return Welcome{}, fmt.Errorf("wrap: %d bytes, where the limit is %d", size, mls.MaxMessageSize)
	}
	if out.Data, err = data(w.Data); err != nil {
		return Welcome{}, fmt.Errorf("wrap: data: %w", err)
	}
	if len(w.Metadata) > 0 {
		if out.Metadata, err = metadata(w.Metadata); err != nil {
			return Welcome{}, fmt.Errorf("wrap: metadata: %w", err)
		}
	}
	return out, nil
}
