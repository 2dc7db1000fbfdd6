package wrap

import (
	"bytes"
	"crypto/cipher"
	"errors"
	"fmt"

	"golang.org/x/crypto/chacha20poly1305"
)

// A PointerKey is the ChaCha20-Poly1305 key and nonces in a welcome pointer. It is for one welcome only.
type PointerKey struct {
	aead                     cipher.AEAD
	dataNonce, metadataNonce []byte
}

// NewPointerKey checks the fields of a pointer.
func NewPointerKey(key, dataNonce, metadataNonce []byte) (*PointerKey, error) {
	aead, err := chacha20poly1305.New(key)
	if err != nil {
		return nil, fmt.Errorf("wrap: pointer key: %w", err)
	}
	if len(dataNonce) != aead.NonceSize() || len(metadataNonce) != aead.NonceSize() || bytes.Equal(dataNonce, metadataNonce) {
		return nil, errors.New("wrap: a pointer needs two different nonces of 12 bytes")
	}
	return &PointerKey{aead, bytes.Clone(dataNonce), bytes.Clone(metadataNonce)}, nil
}

// Format implements [fmt.Formatter], so that no verb shows the key.
func (PointerKey) Format(f fmt.State, _ rune) { fmt.Fprint(f, "pointer key (redacted)") }

// Seal encrypts the welcome that a pointer will lead to.
func (k *PointerKey) Seal(w Welcome) (Welcome, error) {
	return w.through(
		func(b []byte) ([]byte, error) { return k.aead.Seal(nil, k.dataNonce, b, nil), nil },
		func(b []byte) ([]byte, error) { return k.aead.Seal(nil, k.metadataNonce, b, nil), nil },
	)
}

// Open undoes [PointerKey.Seal].
func (k *PointerKey) Open(w Welcome) (Welcome, error) {
	return w.through(
		func(b []byte) ([]byte, error) { return k.aead.Open(nil, k.dataNonce, b, nil) },
		func(b []byte) ([]byte, error) { return k.aead.Open(nil, k.metadataNonce, b, nil) },
	)
}
