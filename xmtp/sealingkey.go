package xmtp

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/souk/souk/internal/secret"
)

// A SealingKey encrypts all that a client keeps in the store. Keep it apart from the
// store and its backups. It prints as redacted.
type SealingKey struct {
	// A function keeps the bytes from reflection too.
	bytes func() []byte
}

const sealingKeySize = 32

// GenerateSealingKey returns a new random key.
func GenerateSealingKey() *SealingKey {
	key := randomBytes(sealingKeySize)
	return &SealingKey{func() []byte { return key }}
}

// ParseSealingKey reads 64 hex digits, with or without 0x.
func ParseSealingKey(text []byte) (*SealingKey, error) {
	key, err := hex.AppendDecode(nil, bytes.TrimPrefix(bytes.Trim(text, " \t\r\n\"'\ufeff"), []byte("0x")))
	if err != nil || len(key) != sealingKeySize {
		return nil, errors.New("a sealing key is 64 hex digits; make one with: openssl rand -hex 32")
	}
	return &SealingKey{func() []byte { return key }}, nil
}

// OpenSealingKey reads a key file. If there is none it first makes one, that only its owner can read.
func OpenSealingKey(path string) (*SealingKey, error) {
	const kind = "xmtp: sealing key"
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && !secret.InsteadOfPath(path) {
		if err := createKeyFile(path); err != nil {
			return nil, fmt.Errorf("%s file %.200q: %w", kind, path, secret.WithoutPath(err))
		}
	}
	return secret.Load(kind, path, 1<<10, ParseSealingKey)
}

// createKeyFile links a finished file into place, so that neither a crash nor a rival leaves half a key.
func createKeyFile(path string) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, ".sealing-key-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintf(file, "%x\n", randomBytes(sealingKeySize))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The name must last as surely as the store that it will seal. Not every system can sync a folder.
	if dir, err := os.Open(folder); err == nil {
		_ = errors.Join(dir.Sync(), dir.Close())
	}
	return nil
}

// Cipher seals what a program keeps of its messages outside the client. Each purpose
// has a key of its own. The cipher makes its nonces itself, so pass nil for them.
func (k *SealingKey) Cipher(purpose string) (cipher.AEAD, error) {
	key, err := hkdf.Key(sha256.New, k.bytes(), nil, "souk xmtp cipher: "+purpose, sealingKeySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Format writes the same text whatever the verb.
func (SealingKey) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "sealing key (redacted)") }

func randomBytes(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}
