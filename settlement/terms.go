package settlement

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement/wallet"
)

// maxTermsSize leaves room for several hundred milestones.
const maxTermsSize = 64 << 10

// ParseTerms reads terms in the JSON shape that AZZLE's SDK gives them, and
// checks that they hold all that layout covers. Numbers are decimal strings,
// or JSON numbers up to 2^53-1. The text may be 64 KiB long.
func ParseTerms(text []byte, layout Layout) (*Terms, error) {
	if len(text) > maxTermsSize {
		return nil, fmt.Errorf("settlement: terms: %d bytes is over the limit of %d", len(text), maxTermsSize)
	}
	_, object, err := parseObject(text)
	if err != nil {
		return nil, fmt.Errorf("settlement: terms: %w", err)
	}
	r := termsReader{object: object}
	terms := r.terms()
	r.require("poster", "worker", "totalAmount", "acceptanceCriteriaHash")
	r.require(furtherTerms[cmp.Or(layout, LayoutV2)]...)
	if r.err != nil {
		return nil, fmt.Errorf("settlement: terms: %w", r.err)
	}
	if _, err := terms.Encode(layout); err != nil {
		return nil, err
	}
	return terms, nil
}

// furtherTerms lists the terms without a default that only some layouts cover.
var furtherTerms = map[Layout][]string{
	LayoutV1:         {"token", "escrowMode", "deadline"},
	LayoutV2:         {"chainId", "registryAddress"},
	LayoutV2Deadline: {"chainId", "registryAddress", "deadline"},
	LayoutBridge13:   {"chainId", "registryAddress", "token", "escrowMode", "deadline"},
}

// A termsReader keeps its first error. A term that is absent reads as zero.
type termsReader struct {
	object jsjson.Object
	err    error
}

func (r *termsReader) terms() *Terms {
	t := &Terms{
		Poster:                 r.address("poster"),
		Worker:                 r.address("worker"),
		TotalAmount:            r.number("totalAmount", 256),
		AcceptanceCriteriaHash: r.hash("acceptanceCriteriaHash"),
		ChainID:                r.number("chainId", 256),
		Registry:               r.address("registryAddress"),
		Token:                  r.address("token"),
		StreamRate:             r.number("streamRate", 256),
		HourBlockSize:          r.number("hourBlockSize", 256),
	}
	mode, _ := term[string](r, "escrowMode", "a string")
	t.EscrowMode = EscrowMode(mode)
	t.ReplacementAllowed, _ = term[bool](r, "replacementAllowed", "true or false")
	if deadline := r.number("deadline", 64); deadline != nil {
		t.Deadline = deadline.Uint64()
	}
	if fee := r.number("feeBps", 16); fee != nil {
		t.FeeBps = new(uint16(fee.Uint64()))
	}
	milestones, _ := term[[]any](r, "milestoneAmounts", "a list")
	for _, amount := range milestones {
		t.MilestoneAmounts = append(t.MilestoneAmounts, r.unsigned("each of milestoneAmounts", amount, 256))
	}
	return t
}

func (r *termsReader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *termsReader) require(keys ...string) {
	for _, key := range keys {
		if r.object[key] == nil {
			r.failf("%s is missing", key)
		}
	}
}

func term[T any](r *termsReader, key, want string) (value T, ok bool) {
	if value, ok = r.object[key].(T); !ok && r.object[key] != nil {
		r.failf("%s must be %s", key, want)
	}
	return value, ok
}

func (r *termsReader) address(key string) common.Address {
	text, ok := term[string](r, key, "an address")
	address, err := wallet.ParseEVMAddress(text)
	if ok && err != nil {
		r.failf("%s: %w", key, err)
	}
	return address
}

func (r *termsReader) hash(key string) (hash common.Hash) {
	const want = "0x and 64 hex digits"
	if text, ok := term[string](r, key, want); ok && hash.UnmarshalText([]byte(text)) != nil {
		r.failf("%s must be %s", key, want)
	}
	return hash
}

func (r *termsReader) number(key string, bits int) *big.Int {
	if r.object[key] == nil {
		return nil
	}
	return r.unsigned(key, r.object[key], bits)
}

func (r *termsReader) unsigned(name string, value any, bits int) *big.Int {
	digits, _ := value.(string)
	if number, ok := value.(float64); ok && number <= maxSafeInteger {
		digits = strconv.FormatFloat(number, 'f', -1, 64)
	}
	n, ok := new(big.Int).SetString(digits, 10)
	if !ok || n.Sign() < 0 || n.BitLen() > bits {
		r.failf("%s must be a whole number from 0 to 2^%d-1, written as a decimal string", name, bits)
		return nil
	}
	return n
}
