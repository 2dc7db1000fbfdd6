package solanakey

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/wallet/internal/keytext"
)

// A Signer signs for one Solana account.
type Signer interface {
	PublicKey() solana.PublicKey
	// SignMessage returns the Ed25519 signature of msg, which is either plain
	// bytes or a transaction's serialized message.
	SignMessage(ctx context.Context, msg []byte) (solana.Signature, error)
}

type redacted = keytext.Redacted

// A Key is a [Signer] whose Ed25519 key is in this process.
type Key struct {
	redacted
	public solana.PublicKey
	secret func() ed25519.PrivateKey
}

// New returns a signer for a copy of key, whose public half must
// belong to its secret half.
func New(key ed25519.PrivateKey) (*Key, error) {
	k, err := fromPair(key)
	if err != nil {
		return nil, fmt.Errorf("wallet: Solana key: %w", err)
	}
	return k, nil
}

// Generate returns a new random key.
func Generate() *Key {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // Documented never to fail.
	return fromSeed(seed)
}

// Parse reads a 64-byte keypair, written as the Solana CLI's JSON
// array or in base58, as wallet apps export it. Surrounding white space or
// quotes and a byte-order mark make no difference.
//
// It refuses 32 bytes: a bare seed cannot be told from an address, and an
// address taken for a seed makes a wallet that anyone can empty.
func Parse(text []byte) (*Key, error) { return format.Parse(text) }

// Load reads a file that holds what [Parse] accepts.
func Load(path string) (*Key, error) { return format.Load(path) }

var format = keytext.Format[*Key]{Name: "Solana key", Decode: decode}

func decode(text string) (*Key, error) {
	const want = "a Solana key is the JSON array of 64 numbers that solana-keygen writes, or the same bytes in base58"
	if pair, ok := keytext.SolanaBytes(text); ok && len(pair) == ed25519.PrivateKeySize {
		return fromPair(pair)
	}
	return nil, fmt.Errorf("found %s; %s", keytext.Describe(text), want)
}

func fromPair(pair ed25519.PrivateKey) (*Key, error) {
	if len(pair) != ed25519.PrivateKeySize {
		return nil, fmt.Errorf("found %d bytes; a keypair has %d", len(pair), ed25519.PrivateKeySize)
	}
	k := fromSeed(pair.Seed())
	if !k.secret().Equal(pair) {
		return nil, errors.New("the public half does not belong to the secret half, so this is a damaged key or not a key; export it again")
	}
	return k, nil
}

func fromSeed(seed []byte) *Key {
	key := ed25519.NewKeyFromSeed(seed)
	public := solana.PublicKeyFromBytes(key[ed25519.SeedSize:])
	return &Key{
		redacted: keytext.Redact("Solana", public),
		public:   public,
		secret:   func() ed25519.PrivateKey { return key },
	}
}

// Save writes the key in the Solana CLI's format to a new file that only its
// owner can read. If path exists, it is left alone and the error matches
// [io/fs.ErrExist].
func (k *Key) Save(path string) error {
	// As an array, unlike a slice, bytes are written as numbers.
	text, err := json.Marshal([ed25519.PrivateKeySize]byte(k.secret()))
	if err != nil {
		return fmt.Errorf("wallet: save Solana key: %w", err)
	}
	return format.Save(path, append(text, '\n'))
}

// PublicKey returns the key's account.
func (k *Key) PublicKey() solana.PublicKey { return k.public }

// SignMessage returns the Ed25519 signature of msg.
func (k *Key) SignMessage(_ context.Context, msg []byte) (solana.Signature, error) {
	return solana.SignatureFromBytes(ed25519.Sign(k.secret(), msg)), nil
}
