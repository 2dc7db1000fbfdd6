package proof

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/textfile"
)

// MaxBytes is the largest document that is checked.
const MaxBytes = 8 << 20

// A Verdict is what can be said of a document.
type Verdict string

// The verdicts.
const (
	// Verified means that one of the given keys signed all that the document holds beside its proof.
	Verified Verdict = "verified"
	// Unsigned means that the document carries no signature, whatever it claims.
	Unsigned Verdict = "unsigned"
	// Unverifiable means that it carries one that could not be confirmed.
	Unverifiable Verdict = "unverifiable"
)

// A Result is a verdict with its grounds.
type Result struct {
	Verdict Verdict
	Reason  string
	// Payload is the canonical JSON that was signed, and nil unless the verdict is
	// [Verified]. The proof's own fields are never signed.
	Payload json.RawMessage
}

// Check judges an export or a card by the issuer's keys, which must come from a pin or
// from the issuer's origin. A key in the document itself is never used.
// The error is for a document that is not a JSON object.
func Check(document []byte, keys ...solana.PublicKey) (Result, error) {
	if len(document) > MaxBytes {
		return Result{}, fmt.Errorf("proof: the document is %d bytes; the limit is %d", len(document), MaxBytes)
	}
	var fields map[string]json.RawMessage
	document, err := textfile.Decode(document)
	if err != nil || json.Unmarshal(document, &fields) != nil || fields == nil {
		return Result{}, errors.New("proof: the document is not a JSON object; give the export as the server wrote it")
	}
	var claim struct {
		Hash      string `json:"payload_sha256"`
		Signature string `json:"signature_b58"`
	}
	if fields["proof"] != nil && json.Unmarshal(fields["proof"], &claim) != nil {
		return unverifiable("the proof has an unknown shape")
	}
	if claim.Signature == "" {
		return Result{Verdict: Unsigned, Reason: "it has no proof.signature_b58"}, nil
	}
	const longestSignature = 88
	signature, err := solana.SignatureFromBase58(claim.Signature[:min(len(claim.Signature), longestSignature+1)])
	switch {
	case err != nil:
		return unverifiable("the signature is not 64 bytes of base58")
	case len(keys) == 0:
		return unverifiable("no issuer key was given")
	}
	object, err := jsjson.Parse(document)
	if err != nil {
		return unverifiable(err.Error())
	}
	reason := "the RFC 8785 form of all but its proof does not have the stated hash"
	for _, payload := range payloads(object) {
		hash := sha256.Sum256(payload)
		if claim.Hash != "" && !strings.EqualFold(claim.Hash, hex.EncodeToString(hash[:])) {
			continue
		}
		if signedBy(keys, signature, payload, hash[:], hex.AppendEncode(nil, hash[:])) {
			return Result{Verdict: Verified, Reason: "a given key signed it", Payload: payload}, nil
		}
		reason = "the signature fits none of the given keys"
	}
	return unverifiable(reason)
}

func unverifiable(reason string) (Result, error) {
	return Result{Verdict: Unverifiable, Reason: reason}, nil
}

// payloads returns what the proof may cover: all but itself, or the bundle or card that alone
// is beside it. Otherwise any document could be verified by carrying a genuine export inside.
func payloads(document jsjson.Object) (canonical [][]byte) {
	for _, name := range []string{"bundle", "card"} {
		if object, ok := document[name].(jsjson.Object); ok && len(document) == 2 {
			canonical = append(canonical, jsjson.Sorted(object))
		}
	}
	return append(canonical, jsjson.Sorted(document, "proof"))
}

func signedBy(keys []solana.PublicKey, signature solana.Signature, messages ...[]byte) bool {
	for _, key := range keys {
		for _, message := range messages {
			// Signatures for the zero key, which is what an unset pin is, can be made up.
			if !key.IsZero() && ed25519.Verify(key[:], message, signature[:]) {
				return true
			}
		}
	}
	return false
}
