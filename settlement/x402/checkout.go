package x402

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
)

// checkout is one request's way through a [Seller].
type checkout struct {
	seller *Seller
	w      http.ResponseWriter
	r      *http.Request
	price  Price
	next   http.Handler
	// offerV1 is nil unless version 1 is served.
	offer, offerV1 *Offer
	request        FacilitatorRequest
	id             paymentID
	claim          claim
}

// readPayment fills in the request, or returns the reason to challenge the buyer.
func (c *checkout) readPayment() (reason string) {
	var v2, v1 Payment
	var matched bool
	switch {
	case decodeHeader(c.r.Header.Get(HeaderPayment), &v2) == nil && v2.Version == 2:
		c.request, matched = FacilitatorRequest{Version: 2, Payment: &v2, Offer: c.offer}, matches(v2.Accepted, c.offer)
	case c.offerV1 != nil && decodeHeader(c.r.Header.Get(HeaderPaymentV1), &v1) == nil && v1.Version == 1:
		c.request, matched = FacilitatorRequest{Version: 1, Payment: &v1, Offer: c.offerV1}, v1.Scheme == SchemeExact && v1.Network == c.offerV1.Network
	default:
		return "Payment required"
	}
	if !matched {
		return "No matching payment requirements"
	}
	return ""
}

func (c *checkout) run() {
	if reason := c.readPayment(); reason != "" {
		c.challenge(reason)
		return
	}
	identify, undecodable := evmPaymentID, "invalid_payload"
	if isSolana(c.price.Amount.Asset().Network) {
		identify, undecodable = solanaPaymentID, "invalid_exact_svm_payload_transaction_could_not_be_decoded"
	}
	var err error
	if c.id, err = identify(c.request.Payment.Payload); err != nil {
		c.challenge(undecodable)
		return
	}
	var taken bool
	err = c.seller.claims.update(c.r.Context(), c.id, func(known *claim) bool {
		taken = known.take(c.purchase())
		c.claim = *known
		return taken
	})
	switch {
	case err != nil:
		c.seller.fail(c.w, c.r, http.StatusInternalServerError, err)
	case !taken:
		c.unsettled(&Settlement{Reason: ReasonDuplicate, Network: c.request.Offer.Network})
	default:
		c.sell()
	}
}

// sell runs while the request holds the payment. It lets go before it answers, since the buyer may come straight back.
func (c *checkout) sell() {
	release := sync.OnceFunc(func() {
		if err := c.remember(c.claim.released()); err != nil {
			c.seller.logger.ErrorContext(c.r.Context(), "cannot record a sale", "path", c.r.URL.Path, "error", err)
		}
	})
	defer release() // The handler may panic.

	// A payment whose settlement was left open is not verified again: it may have been spent, on us.
	if !c.claim.Prepared {
		if answer := c.prepare(); answer != nil {
			release()
			answer()
			return
		}
	}
	// Should the process die now, another finds the reply, and that the payment may be spent.
	inDoubt := c.claim
	inDoubt.Open = true
	if err := c.remember(inDoubt); err != nil {
		c.seller.fail(c.w, c.r, http.StatusInternalServerError, err)
		return
	}
	settlement, reply := c.settle(), c.claim.Reply
	if settlement.Success {
		c.claim.Settled, c.claim.Reply = true, nil
	}
	release()
	switch {
	case !settlement.Success:
		c.unsettled(settlement)
	case reply == nil:
		c.markPaid(settlement)
		c.serve(c.w, settlement.Transaction)
	default:
		maps.Copy(c.w.Header(), reply.Header)
		c.markPaid(settlement)
		c.send(reply)
	}
}

func (c *checkout) remember(state claim) error {
	return c.seller.claims.update(context.WithoutCancel(c.r.Context()), c.id, func(known *claim) bool {
		*known = state
		return true
	})
}

// purchase names what a payment is being offered for. It includes the payload,
// so that a payment which is not verified again is the very one that was.
func (c *checkout) purchase() string {
	hash := sha256.Sum256(fmt.Appendln(nil, c.r.Method, c.r.URL.RequestURI(), c.offer.Network, c.offer.Amount, c.offer.Asset, c.offer.PayTo,
		c.price.Upfront, string(c.request.Payment.Payload)))
	return hex.EncodeToString(hash[:])
}

// prepare does all that comes before settling. If there is nothing to settle, it returns how to answer.
func (c *checkout) prepare() (answer func()) {
	verdict, err := c.seller.facilitator.Verify(c.r.Context(), &c.request)
	if err != nil {
		return func() { c.seller.fail(c.w, c.r, http.StatusBadGateway, err) }
	}
	if !verdict.Valid {
		return func() { c.challenge(verdict.Reason) }
	}
	c.claim.Payer = verdict.Payer
	if !c.price.Upfront {
		held := &heldReply{wholeReply: wholeReply{Header: c.w.Header().Clone()}}
		c.serve(held, "")
		if held.err != nil {
			return func() { c.seller.fail(c.w, c.r, http.StatusInternalServerError, held.err) }
		}
		if held.Status >= http.StatusBadRequest {
			return func() {
				maps.Copy(c.w.Header(), held.wholeReply.Header)
				c.send(&held.wholeReply)
			}
		}
		c.claim.Reply = &held.wholeReply
	}
	c.claim.Prepared = true
	return nil
}

func (c *checkout) serve(w http.ResponseWriter, transaction string) {
	sale := Sale{Payer: c.claim.Payer, Amount: c.price.Amount, Transaction: transaction}
	c.next.ServeHTTP(w, c.r.WithContext(context.WithValue(c.r.Context(), saleKey{}, sale)))
}

// settle tries twice if the outcome is open, and goes on if the buyer hangs up.
func (c *checkout) settle() (settlement *Settlement) {
	ctx := context.WithoutCancel(c.r.Context())
	for range 2 {
		var err error
		switch settlement, err = c.seller.facilitator.Settle(ctx, &c.request); {
		case err != nil:
			c.seller.logger.ErrorContext(ctx, "settlement is unresolved", "path", c.r.URL.Path, "error", err)
			settlement = &Settlement{Reason: ReasonPending, Network: c.request.Offer.Network}
		case c.claim.Open && !settlement.Success && settlement.Reason != ReasonPending:
			settlement = c.reinterpret(ctx, settlement)
		}
		if settlement.Reason != ReasonPending {
			break
		}
		c.claim.Open = true
	}
	return settlement
}

// reinterpret reads a refusal that follows a settlement of ours whose outcome was left open. Only the chain
// can show that it paid: a facilitator says the same of a payment that its buyer cancelled or spent elsewhere.
func (c *checkout) reinterpret(ctx context.Context, refusal *Settlement) *Settlement {
	transaction, err := c.arrival(ctx)
	if transaction != "" {
		return &Settlement{Success: true, Transaction: transaction, Network: c.request.Offer.Network, Payer: c.claim.Payer}
	}
	if err != nil {
		c.seller.logger.ErrorContext(ctx, "a buyer who may have paid is not served", "path", c.r.URL.Path, "payer", c.claim.Payer, "error", err)
	}
	if refusal.Reason == ReasonDuplicate || strings.HasSuffix(refusal.Reason, "nonce_already_used") {
		// It may be in flight, or the node may lag.
		return &Settlement{Reason: ReasonPending, Network: c.request.Offer.Network}
	}
	return refusal
}
