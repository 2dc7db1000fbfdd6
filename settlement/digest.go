package settlement

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// A Layout says which terms a digest covers and in what order. Both parties
// must use the same one. Empty means [LayoutV2].
type Layout string

// The layouts that AZZLE has used or described.
const (
	// LayoutV1 is the V1 SDK's.
	LayoutV1 Layout = "v1"
	// LayoutV2 is the V2 SDK's. It does not cover the deadline, so compare
	// that with the chain.
	LayoutV2 Layout = "v2"
	// LayoutV2Deadline adds the deadline to LayoutV2, as later versions of the
	// V2 SDK set out to do.
	LayoutV2Deadline Layout = "v2-deadline"
	// LayoutBridge13 has the thirteen fields of the late V1 contracts.
	LayoutBridge13 Layout = "bridge13"
)

var (
	tagV1       = crypto.Keccak256Hash([]byte("azzle-task-v1"))
	tagV2       = crypto.Keccak256Hash([]byte("azzle-task-settlement-v3-azl"))
	tagBridge13 = crypto.Keccak256Hash([]byte("azzle-task-settlement-v2"))
)

// An EscrowMode says how a V1 task's escrow is released.
type EscrowMode string

// The escrow modes.
const (
	EscrowUpfront    EscrowMode = "upfront"
	EscrowMilestone  EscrowMode = "milestone"
	EscrowStreaming  EscrowMode = "streaming"
	EscrowHourBlocks EscrowMode = "hour_blocks"
)

// escrowModes is in the order of the contracts' enum.
var escrowModes = []EscrowMode{EscrowUpfront, EscrowMilestone, EscrowStreaming, EscrowHourBlocks}

const defaultFeeBps = 100

// Terms are what a poster and a worker agree on. Amounts are in the token's
// base units. A layout ignores the terms that it does not cover.
type Terms struct {
	Poster                 common.Address
	Worker                 common.Address // zero for an open listing
	TotalAmount            *big.Int
	AcceptanceCriteriaHash common.Hash // keccak256 of the criteria's text
	Deadline               uint64      // Unix seconds; all layouts but LayoutV2

	// All layouts but LayoutV1.
	ChainID  *big.Int
	Registry common.Address

	// LayoutV1 and LayoutBridge13.
	Token            common.Address
	EscrowMode       EscrowMode
	MilestoneAmounts []*big.Int

	// LayoutV1 only.
	ReplacementAllowed bool
	FeeBps             *uint16 // nil means 100

	// LayoutBridge13 only; nil means 0.
	StreamRate    *big.Int
	HourBlockSize *big.Int
}

// Digest returns the settlement digest: keccak256 of [Terms.Encode]. Peers
// compare digests as strings, so send it in lower case, as its Hex method does.
func (t *Terms) Digest(layout Layout) (common.Hash, error) {
	encoded, err := t.Encode(layout)
	if err != nil {
		return common.Hash{}, err
	}
	return crypto.Keccak256Hash(encoded), nil
}

// Encode returns the ABI encoding that the digest is taken of.
func (t *Terms) Encode(layout Layout) ([]byte, error) {
	e := encoder{words: make([]byte, 0, 13*wordSize)}
	switch layout {
	case LayoutV1:
		t.encodeV1(&e)
	case LayoutV2, "":
		t.encodeHead(&e, tagV2)
		e.uint256("totalAmount", t.TotalAmount)
		e.hash(t.AcceptanceCriteriaHash)
	case LayoutV2Deadline:
		t.encodeHead(&e, tagV2)
		e.uint256("totalAmount", t.TotalAmount)
		e.uint64(t.Deadline)
		e.hash(t.AcceptanceCriteriaHash)
	case LayoutBridge13:
		t.encodeBridge13(&e)
	default:
		return nil, fmt.Errorf("settlement: layout %.40q is unknown; use v1, v2, v2-deadline or bridge13", layout)
	}
	if e.err != nil {
		return nil, fmt.Errorf("settlement: terms: %w", e.err)
	}
	return e.words, nil
}

func (t *Terms) encodeHead(e *encoder, tag common.Hash) {
	e.hash(tag)
	e.uint256("chainId", t.ChainID)
	e.address(t.Registry)
	e.address(t.Poster)
	e.address(t.Worker)
}

func (t *Terms) encodeV1(e *encoder) {
	const headWords = 11
	e.hash(tagV1)
	e.address(t.Poster)
	e.address(t.Worker)
	e.address(t.Token)
	e.uint256("totalAmount", t.TotalAmount)
	e.escrowMode(t.EscrowMode)
	e.uint64(headWords * wordSize) // where the milestones start
	e.uint64(t.Deadline)
	e.hash(t.AcceptanceCriteriaHash)
	e.bool(t.ReplacementAllowed)
	if t.FeeBps != nil {
		e.uint64(uint64(*t.FeeBps))
	} else {
		e.uint64(defaultFeeBps)
	}
	e.milestones(t.MilestoneAmounts)
}

func (t *Terms) encodeBridge13(e *encoder) {
	var list encoder
	list.uint64(wordSize) // where the milestones start
	list.milestones(t.MilestoneAmounts)
	e.fail(list.err)

	t.encodeHead(e, tagBridge13)
	e.address(t.Token)
	e.uint256("totalAmount", t.TotalAmount)
	e.escrowMode(t.EscrowMode)
	e.hash(crypto.Keccak256Hash(list.words))
	e.uint256("streamRate", cmp.Or(t.StreamRate, common.Big0))
	e.uint256("hourBlockSize", cmp.Or(t.HourBlockSize, common.Big0))
	e.uint64(t.Deadline)
	e.hash(t.AcceptanceCriteriaHash)
}

const wordSize = 32

// An encoder appends ABI words and keeps its first error. It stands in for
// go-ethereum's abi.Arguments, which works by reflection and lets a number
// above 2^256-1 wrap around.
type encoder struct {
	words []byte
	err   error
}

func (e *encoder) fail(err error) { e.err = cmp.Or(e.err, err) }

// next appends a zero word and returns it.
func (e *encoder) next() []byte {
	e.words = append(e.words, make([]byte, wordSize)...)
	return e.words[len(e.words)-wordSize:]
}

func (e *encoder) hash(h common.Hash)       { copy(e.next(), h[:]) }
func (e *encoder) address(a common.Address) { copy(e.next()[wordSize-len(a):], a[:]) }
func (e *encoder) uint64(n uint64)          { binary.BigEndian.PutUint64(e.next()[wordSize-8:], n) }

func (e *encoder) bool(b bool) {
	if word := e.next(); b {
		word[wordSize-1] = 1
	}
}

func (e *encoder) uint256(name string, n *big.Int) {
	if n == nil || n.Sign() < 0 || n.BitLen() > 8*wordSize {
		e.fail(fmt.Errorf("set %s to a number from 0 to 2^256-1", name))
		return
	}
	n.FillBytes(e.next())
}

func (e *encoder) milestones(amounts []*big.Int) {
	e.uint64(uint64(len(amounts)))
	for _, amount := range amounts {
		e.uint256("each of milestoneAmounts", amount)
	}
}

// escrowMode refuses an unknown name, which AZZLE's SDK takes for "milestone".
func (e *encoder) escrowMode(mode EscrowMode) {
	index := slices.Index(escrowModes, mode)
	if index < 0 {
		e.fail(fmt.Errorf("escrowMode %.40q is unknown; use one of %v", mode, escrowModes))
		return
	}
	e.uint64(uint64(index))
}
