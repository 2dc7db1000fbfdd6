package settlement

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
)

// MaxReceiptSize is the longest receipt, in bytes of JSON, that is built or read.
const MaxReceiptSize = 1 << 20

var (
	// ErrMalformedReceipt reports text that is not a receipt by AZZLE's schema,
	// or is over a limit.
	ErrMalformedReceipt = errors.New("settlement: malformed receipt")
	// ErrReceiptHash reports a receipt whose content is not what it hashed.
	ErrReceiptHash = errors.New("settlement: the receipt was changed after it was hashed")
)

const (
	hashKey = "receiptHash"
	// bindingKey is Souk's addition: a hash of all the rest. As a top-level
	// string, it is allowed by AZZLE's schema and covered by AZZLE's hash.
	bindingKey = "soukContentHash"
)

//go:embed receipt.schema.json
var receiptSchemaText string

var receiptSchema = ajv.New(receiptSchemaText)

// A Receipt is a worker's execution receipt, checked against its schema and its
// hash. It is not signed: who sent it is for the transport to establish.
//
// Get one from [NewReceipt] or [ParseReceipt]. Changing its fields changes
// neither its hash nor its JSON.
type Receipt struct {
	Work
	// Hash is the receiptHash that messages and V1's contracts refer to.
	Hash common.Hash
	// Bound reports whether Hash commits to the whole receipt, as it does in
	// those that Souk builds. AZZLE's own hash covers only the number of
	// artifacts, so the work in an unbound receipt can be swapped unnoticed.
	Bound bool

	text []byte
}

// NewReceipt returns a bound receipt for work. The same work always gives the
// same receipt.
func NewReceipt(work Work) (*Receipt, error) {
	o, err := work.object()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformedReceipt, err)
	}
	o[bindingKey] = contentHash(o).Hex()
	o[hashKey] = receiptHash(o).Hex()
	return ParseReceipt(jsjson.Sorted(o))
}

// ParseReceipt reads a receipt of either version, of at most [MaxReceiptSize]
// bytes, 64 levels and 10,000 values. Its errors match [ErrMalformedReceipt],
// [ErrReceiptHash] or both.
//
// It is for the caller to check that TaskID, Worker and Hash are the expected ones.
func ParseReceipt(text []byte) (*Receipt, error) {
	if len(text) > MaxReceiptSize {
		return nil, fmt.Errorf("%w: %d bytes is over the limit of %d; host large artifacts and give their URIs",
			ErrMalformedReceipt, len(text), MaxReceiptSize)
	}
	text, o, err := parseObject(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformedReceipt, err)
	}
	if err = receiptSchema.Validate(o); err != nil {
		err = fmt.Errorf("%w: %w", ErrMalformedReceipt, err)
	}
	hash := receiptHash(o)
	err = errors.Join(err, checkHash(o, hashKey, hash))
	_, bound := o[bindingKey]
	if bound && err == nil {
		err = checkHash(o, bindingKey, contentHash(o))
	}
	if err != nil {
		return nil, err
	}
	return &Receipt{Work: readWork(o), Hash: hash, Bound: bound, text: text}, nil
}

func receiptHash(o jsjson.Object) common.Hash {
	return crypto.Keccak256Hash(jsjson.Canonical(o, hashKey))
}

func contentHash(o jsjson.Object) common.Hash {
	return crypto.Keccak256Hash(jsjson.Sorted(o, hashKey, bindingKey))
}

func checkHash(o jsjson.Object, key string, want common.Hash) error {
	if got := stringAt(o, key); got != want.Hex() {
		return fmt.Errorf("%w: %s is %.66q, but the content hashes to %s", ErrReceiptHash, key, got, want)
	}
	return nil
}

// JSON returns the receipt's text, as it was built or received, in UTF-8.
func (r *Receipt) JSON() []byte { return bytes.Clone(r.text) }

// MarshalJSON returns [Receipt.JSON], so that a receipt can be part of a message.
func (r Receipt) MarshalJSON() ([]byte, error) { return r.JSON(), nil }

// UnmarshalJSON reads and checks a receipt as [ParseReceipt] does.
func (r *Receipt) UnmarshalJSON(text []byte) error {
	parsed, err := ParseReceipt(text)
	if err != nil {
		return err
	}
	*r = *parsed
	return nil
}

// Output returns the [Artifact.Content] of the first [ArtifactOutput], which is
// the one that AZZLE's reference verifier judges, or [ErrNoOutput].
func (r *Receipt) Output() ([]byte, error) {
	for _, artifact := range r.Artifacts {
		if artifact.Type == ArtifactOutput {
			return artifact.Content()
		}
	}
	return nil, ErrNoOutput
}
