package federation

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/internal/textfile"
)

const (
	pemType     = "PRIVATE KEY"
	maxKeyBytes = 16 << 10
)

// Key is an Ed25519 key that signs federation messages and nothing else. It cannot be made
// from a wallet, or from the signing key that registration returns. It prints as redacted.
type Key struct {
	spki []byte
	// secret is a closure because reflection cannot follow one.
	secret func() ed25519.PrivateKey
}

// GenerateKey returns a new random key.
func GenerateKey() *Key {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // Documented never to fail.
	return newKey(ed25519.NewKeyFromSeed(seed))
}

func newKey(private ed25519.PrivateKey) *Key {
	spki, _ := x509.MarshalPKIXPublicKey(private.Public()) // Fails only for an unknown type of key.
	return &Key{spki, func() ed25519.PrivateKey { return private }}
}

// ParseKey reads a PKCS #8 PEM key, as [Key.Save] and "openssl genpkey -algorithm ed25519" write it.
// Indentation, line endings and a byte-order mark make no difference.
func ParseKey(text []byte) (key *Key, err error) {
	if text, err = textfile.Decode(text); err == nil {
		key, err = decodeKey(text)
	}
	if err != nil {
		return nil, fmt.Errorf("federation: key: %w", err)
	}
	return key, nil
}

// LoadKey reads a file that holds what [ParseKey] accepts.
func LoadKey(path string) (*Key, error) {
	return secret.Load("federation: key", path, maxKeyBytes, decodeKey)
}

// pemBlock is looser than package pem, which cannot read a key that was indented or put on one line.
var pemBlock = lazy.Regexp(`(?s)-----BEGIN ` + pemType + `-----(.*?)-----END ` + pemType + `-----`)

func decodeKey(text []byte) (*Key, error) {
	const remedy = `make one with GenerateKey or "openssl genpkey -algorithm ed25519", and use it for nothing else`
	blocks := pemBlock().FindAllSubmatch(text, 2)
	switch len(blocks) {
	case 0:
		return nil, errors.New(`found no unencrypted "BEGIN PRIVATE KEY" block; ` + remedy)
	case 2:
		return nil, errors.New("found more than one private key; give the federation key alone")
	}
	// The decoders' errors are dropped because they describe their input.
	der, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(strings.ReplaceAll(string(blocks[0][1]), `\n`, "")), ""))
	parsed, _ := x509.ParsePKCS8PrivateKey(der)
	private, ok := parsed.(ed25519.PrivateKey)
	if !ok {
		return nil, errors.New("the key is damaged, or is not Ed25519; " + remedy)
	}
	return newKey(private), nil
}

// Save writes the key to a new file that only its owner can read.
// If path exists, it is left alone and the error matches [io/fs.ErrExist].
func (k *Key) Save(path string) error {
	der, err := x509.MarshalPKCS8PrivateKey(k.secret())
	if err == nil {
		err = secret.WriteNew(path, pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der}))
	}
	if err != nil {
		return fmt.Errorf("federation: save key: %w", err)
	}
	return nil
}

// PublicKey returns the public key as a card declares it: SPKI DER, in base64.
func (k Key) PublicKey() string { return base64.StdEncoding.EncodeToString(k.spki) }

func (k Key) defaultID() string { return fmt.Sprintf("fed-key-%.8x", sha256.Sum256(k.spki)) }

func (k *Key) sign(message string) string {
	return base64.StdEncoding.EncodeToString(ed25519.Sign(k.secret(), []byte(message)))
}

// String returns the public key, marked as redacted.
func (k Key) String() string { return "federation key " + k.PublicKey() + " (redacted)" }

// Format writes String, whatever the verb.
func (k Key) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, k.String()) }

// LogValue returns String.
func (k Key) LogValue() slog.Value { return slog.StringValue(k.String()) }

// MarshalText returns String, so that JSON and TOML hold no secret either.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

func (k *Key) check() error {
	if k == nil || k.secret == nil {
		return errors.New("a key is required; GenerateKey and LoadKey make one")
	}
	return nil
}
