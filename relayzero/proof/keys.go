package proof

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gagliardetto/solana-go"
	"github.com/gagliardetto/solana-go/base58"
)

// KeysOf returns the Ed25519 keys of a DID document, given in multibase, in base58 or as a JWK.
func KeysOf(didDocument []byte) ([]solana.PublicKey, error) {
	var document struct {
		Methods []method `json:"verificationMethod"`
	}
	if err := json.Unmarshal(didDocument, &document); err != nil {
		return nil, fmt.Errorf("proof: not a DID document: %w", err)
	}
	var keys []solana.PublicKey
	for _, m := range document.Methods {
		if key := m.key(); len(key) == ed25519.PublicKeySize {
			keys = append(keys, solana.PublicKeyFromBytes(key))
		}
	}
	if keys == nil {
		return nil, errors.New("proof: the DID document has no Ed25519 key; pin the issuer's key instead")
	}
	return keys, nil
}

type method struct {
	Type      string `json:"type"`
	Base58    string `json:"publicKeyBase58"`
	Multibase string `json:"publicKeyMultibase"`
	JWK       struct {
		Curve string `json:"crv"`
		X     string `json:"x"`
	} `json:"publicKeyJwk"`
}

// key returns nil for a key that is malformed or of another kind.
func (m method) key() (key []byte) {
	// Decoding base58 takes quadratic time.
	const multicodec, longest = "\xed\x01", 64
	switch {
	case len(m.Base58) > longest || len(m.Multibase) > longest:
	case m.JWK.Curve == "Ed25519":
		key, _ = base64.RawURLEncoding.DecodeString(m.JWK.X)
	case strings.HasPrefix(m.Multibase, "z"):
		decoded, _ := base58.Decode(m.Multibase[1:])
		if bare, tagged := bytes.CutPrefix(decoded, []byte(multicodec)); tagged || strings.HasPrefix(m.Type, "Ed25519") {
			key = bare
		}
	case strings.HasPrefix(m.Type, "Ed25519"):
		key, _ = base58.Decode(m.Base58)
	}
	return key
}
