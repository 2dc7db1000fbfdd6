package devnet

import (
	"bytes"
	"net/http"
	"time"

	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/settlement/x402"
)

var (
	settlePayment = faults.Route{Part: partFacilitator, Method: http.MethodPost, Path: "/settle"}
	paidRequest   = faults.Route{Paid: true}
)

// AdvanceSolana adds empty blocks to Solana. A blockhash lasts 150, and finality trails by 32.
func (n *Network) AdvanceSolana(blocks uint32) { n.ledger.Advance(uint64(blocks)) }

// ExpireBlockhashes advances Solana until every payment signed so far has either landed or provably never will.
func (n *Network) ExpireBlockhashes() { n.ledger.ExpireBlockhashes() }

// ExpireNextPayment makes the blockhash of the next x402 payment go stale on its way to the seller.
func (n *Network) ExpireNextPayment() { n.faults.Once(paidRequest, n.expirePayment()) }

// PendNextSettlement makes the facilitator's next settlement move the money and still answer
// settlement_pending. A seller asks again once, so call it twice for the buyer to hear of it.
func (n *Network) PendNextSettlement() { n.faults.Once(settlePayment, n.pendSettlement()) }

// SkewClock sets RelayZero's clock ahead of this machine's, or behind if by is negative,
// until [Network.Heal]. It refuses signatures that are more than five minutes out.
func (n *Network) SkewClock(by time.Duration) {
	if n.skew.Store(int64(by)); by != 0 {
		n.faults.Count(ClockSkew)
	}
}

func (n *Network) skewedNow() time.Time { return time.Now().Add(time.Duration(n.skew.Load())) }

func (n *Network) expirePayment() faults.Effect {
	return n.faults.Counted(StaleBlockhash, faults.Before(n.ExpireBlockhashes))
}

func (n *Network) pendSettlement() faults.Effect {
	return faults.Chain(
		faults.Before(func() { n.facilitator.FailConfirmations(1) }),
		faults.After(func(verdict []byte) {
			n.facilitator.FailConfirmations(0) // a payment that was refused did not use it up
			if bytes.Contains(verdict, []byte(x402.ReasonPending)) {
				n.faults.Count(PendingSettlement)
			}
		}))
}
