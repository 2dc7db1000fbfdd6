package negotiation

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/jsjson"
)

// Order says how a message follows its sender's last.
type Order string

// The orders. An honest peer can cause each.
const (
	InOrder Order = "in order"
	// Gap means that sequence numbers were skipped, as when a send fails.
	Gap Order = "gap"
	// Fork means a late message or another predecessor, as when two sends overlap.
	Fork Order = "fork"
	// Restart means sequence 1 again.
	Restart Order = "restart"
)

// maxSeen is how many of a peer's messages a thread remembers one by one.
const maxSeen = 32

// A chain is where one sender has got to.
type chain struct {
	Sequence int64       `json:"sequence"`
	Hash     common.Hash `json:"hash"`
}

// heard is a peer's chain, with what it takes to spot a replay.
type heard struct {
	chain
	Seen []seen `json:"seen"`
	// Horizon is the latest timestamp among the messages that have left Seen.
	Horizon time.Time `json:"horizon,omitzero"`
}

type seen struct {
	ID        common.Hash `json:"id"`
	Timestamp time.Time   `json:"timestamp"`
	// Request is the hash of the payload, if that asks for money.
	Request common.Hash `json:"request,omitzero"`
}

func sighting(e *Envelope) seen {
	s := seen{ID: e.ID(), Timestamp: e.Timestamp}
	if _, asks := e.Payload.(*PaymentRequest); asks {
		s.Request = crypto.Keccak256Hash(jsjson.Sorted(e.body()))
	}
	return s
}

// place refuses a replay, and says where any other message stands.
func (h *heard) place(e *Envelope, s seen) (Order, error) {
	linked := e.Sequence > h.Sequence && e.PreviousHash == h.Hash
	for _, old := range h.Seen {
		switch {
		case old.ID == s.ID:
			return "", refuse(ErrRepeated, "sequence %d was handled before", e.Sequence)
		case !linked && old.Request == s.Request && s.Request != (common.Hash{}):
			return "", refuse(ErrRepeated, "the same payment request came again, off its sender's chain")
		}
	}
	switch {
	case !linked && !h.Horizon.IsZero() && !s.Timestamp.After(h.Horizon):
		return "", refuse(ErrRepeated, "sequence %d is off its sender's chain, and older than the last %d messages", e.Sequence, maxSeen)
	case e.Sequence > h.Sequence+1:
		return Gap, nil
	case linked:
		return InOrder, nil
	case e.Sequence == 1 && h.Sequence > 0:
		return Restart, nil
	}
	return Fork, nil
}

func (h *heard) advance(e *Envelope, s seen) {
	if e.Sequence > h.Sequence || e.Sequence == 1 {
		h.chain = chain{e.Sequence, e.Hash}
	}
	if h.Seen = append(h.Seen, s); len(h.Seen) > maxSeen {
		if oldest := h.Seen[0].Timestamp; oldest.After(h.Horizon) {
			h.Horizon = oldest
		}
		h.Seen = slices.Delete(h.Seen, 0, 1)
	}
}
