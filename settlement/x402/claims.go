package x402

import (
	"context"
	"encoding/hex"
	"maps"
	"sync"
	"time"

	"github.com/souk/souk/store"
)

// claimLifetime outlasts any blockhash and the window that an offer asks for. It is both how
// long a request may hold a payment, and how long the payment is remembered after that.
const claimLifetime = 10 * time.Minute

// paymentID is the same for every encoding of one payment.
type paymentID [32]byte

// claim is what a seller remembers of a payment.
type claim struct {
	// Purchase is empty if the payment is not known.
	Purchase string `json:"purchase"`
	// HeldUntil frees the payment of a process that died.
	HeldUntil time.Time `json:"heldUntil,omitzero"`

	// Prepared means that only the settlement is outstanding.
	Prepared bool   `json:"prepared,omitempty"`
	Payer    string `json:"payer,omitempty"`
	// Reply is nil for an upfront price.
	Reply *wholeReply `json:"reply,omitempty"`
	// Open means that a settlement was once left without a final answer, and so may have moved the money.
	Open    bool `json:"open,omitempty"`
	Settled bool `json:"settled,omitempty"`
}

// take gives one request at a time the right to use a payment. A payment that
// is waiting to settle can come back only for the same purchase.
func (c *claim) take(purchase string) bool {
	if c.Purchase != "" && (c.Purchase != purchase || c.Settled || time.Now().Before(c.HeldUntil)) {
		return false
	}
	c.Purchase, c.HeldUntil = purchase, time.Now().Add(claimLifetime)
	return true
}

// released forgets a payment that was refused or not charged, so that only real ones take up room.
func (c claim) released() claim {
	if !c.Prepared {
		return claim{}
	}
	c.HeldUntil = time.Time{}
	return c
}

func (c *claim) expiry() time.Time {
	if c.HeldUntil.IsZero() {
		return time.Now().Add(claimLifetime)
	}
	return c.HeldUntil.Add(claimLifetime)
}

// claims is a seller's memory.
type claims interface {
	// update changes a claim in one step, if change reports true. A claim left without a purchase is dropped.
	update(ctx context.Context, id paymentID, change func(*claim) bool) error
}

type memoryClaims struct {
	mu    sync.Mutex
	byID  map[paymentID]rememberedClaim
	swept time.Time
}

type rememberedClaim struct {
	claim
	expires time.Time
}

func (m *memoryClaims) update(_ context.Context, id paymentID, change func(*claim) bool) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now := time.Now(); now.Sub(m.swept) > time.Minute {
		m.swept = now
		maps.DeleteFunc(m.byID, func(_ paymentID, c rememberedClaim) bool { return now.After(c.expires) })
	}
	switch c := m.byID[id].claim; {
	case !change(&c):
	case c.Purchase == "":
		delete(m.byID, id)
	default:
		m.byID[id] = rememberedClaim{c, c.expiry()}
	}
	return nil
}

type storedClaims struct{ store *store.Store }

func (s storedClaims) update(ctx context.Context, id paymentID, change func(*claim) bool) error {
	key := hex.EncodeToString(id[:])
	return s.store.Update(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(`DELETE FROM sales WHERE expires_at < $1`, time.Now().UnixMilli()); err != nil {
			return err
		}
		var c claim
		if _, err := tx.Get(`SELECT body FROM sales WHERE payment = $1`, []any{key}, store.JSON(&c)); err != nil || !change(&c) {
			return err
		}
		if c.Purchase == "" {
			return tx.Exec(`DELETE FROM sales WHERE payment = $1`, key)
		}
		return tx.Exec(`INSERT INTO sales (payment, expires_at, body) VALUES ($1, $2, $3)
			ON CONFLICT (payment) DO UPDATE SET expires_at = excluded.expires_at, body = excluded.body`,
			key, c.expiry().UnixMilli(), store.JSON(&c))
	})
}
