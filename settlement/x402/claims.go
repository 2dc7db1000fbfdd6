package x402

import (
	"sync"
	"time"
)

// claimLifetime outlasts any blockhash and the window that an offer asks for.
// After it, the chain itself refuses a copy of a payment that has settled.
const claimLifetime = 10 * time.Minute

// paymentID is the same for every encoding of one payment.
type paymentID [32]byte

// claims is a seller's memory of the payments it is serving or has lately served.
type claims struct {
	mu    sync.Mutex
	byID  map[paymentID]*claim
	swept time.Time
}

type claim struct {
	purchase [32]byte
	busy     bool
	released time.Time

	// The rest belongs to the request that holds the claim.
	sale    *Sale      // set once only the settlement is outstanding
	reply   *heldReply // nil for an upfront price
	open    bool       // a settlement was pending, or its answer was lost
	settled bool
}

// take gives one request at a time the right to use a payment. A payment that
// is waiting to settle can come back only for the same purchase.
func (c *claims) take(id paymentID, purchase [32]byte) (*claim, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sweep()
	held := c.byID[id]
	if held == nil {
		held = &claim{purchase: purchase}
		c.byID[id] = held
	} else if held.busy || held.settled || held.purchase != purchase {
		return nil, false
	}
	held.busy = true
	return held, true
}

// release forgets a payment that was refused or not charged, so that only real ones use memory.
func (c *claims) release(id paymentID, held *claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	held.busy, held.released = false, time.Now()
	if held.sale == nil {
		delete(c.byID, id)
	}
}

func (c *claims) sweep() {
	if c.byID == nil {
		c.byID = make(map[paymentID]*claim)
	}
	if time.Since(c.swept) < time.Minute {
		return
	}
	c.swept = time.Now()
	for id, held := range c.byID {
		if !held.busy && time.Since(held.released) > claimLifetime {
			delete(c.byID, id)
		}
	}
}
