package wallet

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gagliardetto/solana-go"
	"github.com/gagliardetto/solana-go/base58"
)

// A SolanaKey is a [SolanaSigner] whose Ed25519 key is in this process.
type SolanaKey struct {
	redacted
	public solana.PublicKey
	secret func() ed25519.PrivateKey
}

// NewSolanaKey returns a signer for a copy of key, whose public half must
// belong to its secret half.
func NewSolanaKey(key ed25519.PrivateKey) (*SolanaKey, error) {
	k, err := solanaKeyFromPair(key)
	if err != nil {
		return nil, fmt.Errorf("wallet: Solana key: %w", err)
	}
	return k, nil
}

// GenerateSolanaKey returns a new random key.
func GenerateSolanaKey() *SolanaKey {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // Documented never to fail.
	return solanaKeyFromSeed(seed)
}

// ParseSolanaKey reads a 64-byte keypair, written as the Solana CLI's JSON
// array or in base58, as wallet apps export it. Surrounding white space or
// quotes and a byte-order mark make no difference.
//
// It refuses 32 bytes: a bare seed cannot be told from an address, and an
// address taken for a seed makes a wallet that anyone can empty.
func ParseSolanaKey(text []byte) (*SolanaKey, error) { return solanaFormat.parse(text) }

// LoadSolanaKey reads a file that holds what [ParseSolanaKey] accepts.
func LoadSolanaKey(path string) (*SolanaKey, error) { return solanaFormat.load(path) }

var solanaFormat = keyFormat[*SolanaKey]{name: "Solana key", decode: decodeSolanaKey}

func decodeSolanaKey(text string) (*SolanaKey, error) {
	const want = "a Solana key is the JSON array of 64 numbers that solana-keygen writes, or the same bytes in base58"
	if pair, ok := solanaBytes(text); ok && len(pair) == ed25519.PrivateKeySize {
		return solanaKeyFromPair(pair)
	}
	return nil, fmt.Errorf("found %s; %s", describe(text), want)
}

// solanaBytes decodes either of the ways in which Solana's tools write bytes.
// The decoders' errors are dropped because they quote their input.
func solanaBytes(text string) (b []byte, ok bool) {
	if strings.HasPrefix(text, "[") {
		return b, json.Unmarshal([]byte(text), &b) == nil
	}
	const maxBase58 = 128 // Decoding takes quadratic time.
	if len(text) > maxBase58 {
		return nil, false
	}
	b, err := base58.Decode(text)
	return b, err == nil
}

func solanaKeyFromPair(pair ed25519.PrivateKey) (*SolanaKey, error) {
	if len(pair) != ed25519.PrivateKeySize {
		return nil, fmt.Errorf("found %d bytes; a keypair has %d", len(pair), ed25519.PrivateKeySize)
	}
	k := solanaKeyFromSeed(pair.Seed())
	if !k.secret().Equal(pair) {
		return nil, errors.New("the public half does not belong to the secret half, so this is a damaged key or not a key; export it again")
	}
	return k, nil
}

func solanaKeyFromSeed(seed []byte) *SolanaKey {
	key := ed25519.NewKeyFromSeed(seed)
	public := solana.PublicKeyFromBytes(key[ed25519.SeedSize:])
	return &SolanaKey{
		redacted: redact("Solana", public),
		public:   public,
		secret:   func() ed25519.PrivateKey { return key },
	}
}

// Save writes the key in the Solana CLI's format to a new file that only its
// owner can read. If path exists, it is left alone and the error matches
// [io/fs.ErrExist].
func (k *SolanaKey) Save(path string) error {
	// As an array, unlike a slice, bytes are written as numbers.
	text, err := json.Marshal([ed25519.PrivateKeySize]byte(k.secret()))
	if err != nil {
		return fmt.Errorf("wallet: save Solana key: %w", err)
	}
	return solanaFormat.save(path, append(text, '\n'))
}

// PublicKey returns the key's account.
func (k *SolanaKey) PublicKey() solana.PublicKey { return k.public }

// SignMessage returns the Ed25519 signature of msg.
func (k *SolanaKey) SignMessage(_ context.Context, msg []byte) (solana.Signature, error) {
	return solana.SignatureFromBytes(ed25519.Sign(k.secret(), msg)), nil
}
