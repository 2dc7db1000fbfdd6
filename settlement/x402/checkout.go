package x402

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/souk/souk/internal/httpx"
)

// maxHeldBytes bounds a reply that waits in memory for its settlement.
const maxHeldBytes = 8 << 20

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
	id, err := identify(c.request.Payment.Payload)
	if err != nil {
		c.challenge(undecodable)
		return
	}
	claim, ok := c.seller.claims.take(id, c.purchase())
	if !ok {
		c.unsettled(&Settlement{Reason: ReasonDuplicate, Network: c.request.Offer.Network})
		return
	}
	defer c.seller.claims.release(id, claim)

	// A payment whose settlement was left open is not verified again: it may have been spent, on us.
	if claim.sale == nil && !c.prepare(claim) {
		return
	}
	settlement := c.settle(claim)
	if !settlement.Success {
		c.unsettled(settlement)
		return
	}
	sale, reply := *claim.sale, claim.reply
	claim.settled, claim.reply = true, nil
	if reply == nil {
		c.markPaid(settlement)
		sale.Transaction = settlement.Transaction
		c.serve(c.w, sale)
		return
	}
	maps.Copy(c.w.Header(), reply.header)
	c.markPaid(settlement)
	reply.send(c.w)
}

// purchase names what a payment is being offered for. It includes the payload,
// so that a payment which is not verified again is the very one that was.
func (c *checkout) purchase() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendln(nil, c.r.Method, c.r.URL.RequestURI(), c.offer.Network, c.offer.Amount, c.offer.Asset, c.offer.PayTo,
		c.price.Upfront, string(c.request.Payment.Payload)))
}

// prepare does all that comes before settling. It reports false once it has answered the request itself.
func (c *checkout) prepare(claim *claim) bool {
	verdict, err := c.seller.facilitator.Verify(c.r.Context(), &c.request)
	if err != nil {
		c.seller.fail(c.w, c.r, http.StatusBadGateway, err)
		return false
	}
	if !verdict.Valid {
		c.challenge(verdict.Reason)
		return false
	}
	sale := Sale{Payer: verdict.Payer, Amount: c.price.Amount}
	if !c.price.Upfront {
		reply := &heldReply{header: c.w.Header().Clone()}
		c.serve(reply, sale)
		if reply.err != nil {
			c.seller.fail(c.w, c.r, http.StatusInternalServerError, reply.err)
			return false
		}
		if reply.status >= http.StatusBadRequest {
			maps.Copy(c.w.Header(), reply.header)
			reply.send(c.w)
			return false
		}
		claim.reply = reply
	}
	claim.sale = &sale
	return true
}

func (c *checkout) serve(w http.ResponseWriter, sale Sale) {
	c.next.ServeHTTP(w, c.r.WithContext(context.WithValue(c.r.Context(), saleKey{}, sale)))
}

// settle tries twice if the outcome is open, and goes on if the buyer hangs up.
func (c *checkout) settle(claim *claim) (settlement *Settlement) {
	ctx := context.WithoutCancel(c.r.Context())
	for range 2 {
		var err error
		switch settlement, err = c.seller.facilitator.Settle(ctx, &c.request); {
		case err != nil:
			c.seller.logger.ErrorContext(ctx, "settlement is unresolved", "path", c.r.URL.Path, "error", err)
			settlement = &Settlement{Reason: ReasonPending, Network: c.request.Offer.Network}
		case claim.open && !settlement.Success:
			settlement = c.reinterpret(ctx, settlement, claim)
		}
		if settlement.Reason != ReasonPending {
			break
		}
		claim.open = true
	}
	return settlement
}

// reinterpret reads a refusal that follows a settlement of ours whose outcome was left open.
// If it says that the payment is spent, it was spent on us, and the buyer is owed its reply.
func (c *checkout) reinterpret(ctx context.Context, refusal *Settlement, claim *claim) *Settlement {
	switch {
	case strings.HasSuffix(refusal.Reason, "nonce_already_used"):
	case refusal.Reason == ReasonDuplicate:
		// A duplicate may still be in flight. Once it has landed, it no longer verifies.
		if verdict, err := c.seller.facilitator.Verify(ctx, &c.request); err != nil || verdict.Valid {
			return &Settlement{Reason: ReasonPending, Network: c.request.Offer.Network}
		}
	default:
		return refusal
	}
	c.seller.logger.WarnContext(ctx, "serving a payment that the facilitator reports spent but never confirmed", "path", c.r.URL.Path, "payer", claim.sale.Payer)
	return &Settlement{Success: true, Transaction: refusal.Transaction, Network: c.request.Offer.Network, Payer: claim.sale.Payer}
}

func (c *checkout) markPaid(settlement *Settlement) {
	c.setHeader(c.settlementHeader(), settlement)
	// A shared cache would give the reply to those who have not paid.
	header := c.w.Header()
	if existing := header.Get("Cache-Control"); existing == "" {
		header.Set("Cache-Control", "private")
	} else {
		header.Set("Cache-Control", existing+", private")
	}
}

func (c *checkout) settlementHeader() string {
	if c.request.Version == 1 {
		return HeaderSettlementV1
	}
	return HeaderSettlement
}

func (c *checkout) challenge(reason string) {
	c.setHeader(HeaderChallenge, &Challenge{Version: 2, Error: reason, Resource: c.price.resource(c.r), Accepts: []Offer{*c.offer}})
	c.refuse(reason)
}

func (c *checkout) unsettled(settlement *Settlement) {
	c.setHeader(c.settlementHeader(), settlement)
	c.refuse(settlement.Reason)
}

func (c *checkout) refuse(reason string) {
	body := []byte("{}")
	if c.offerV1 != nil {
		body, _ = json.Marshal(&Challenge{Version: 1, Error: reason, Accepts: []Offer{*c.offerV1}}) // Our own messages always encode.
	}
	c.w.Header().Set("Cache-Control", "no-store")
	c.w.Header().Set("Content-Type", "application/json; charset=utf-8")
	c.w.WriteHeader(http.StatusPaymentRequired)
	_, _ = c.w.Write(body) // Fails only once the buyer has gone.
}

func (c *checkout) setHeader(name string, message any) {
	value, _ := encodeHeader(message) // Our own messages always encode.
	c.w.Header().Set(name, value)
}

// heldReply is a handler's reply, kept from the buyer until it is paid for.
type heldReply struct {
	header http.Header
	status int
	body   bytes.Buffer
	err    error
}

func (h *heldReply) Header() http.Header { return h.header }

func (h *heldReply) WriteHeader(status int) {
	if h.status == 0 && status >= http.StatusOK {
		h.status = status
	}
}

func (h *heldReply) Write(data []byte) (int, error) {
	h.WriteHeader(http.StatusOK)
	if h.body.Len()+len(data) > maxHeldBytes {
		h.err = fmt.Errorf("x402: reply %w: over %d bytes cannot wait for settlement; set Price.Upfront", httpx.ErrTooLarge, maxHeldBytes)
		return 0, h.err
	}
	return h.body.Write(data)
}

func (h *heldReply) send(w http.ResponseWriter) {
	w.WriteHeader(cmp.Or(h.status, http.StatusOK))
	_, _ = h.body.WriteTo(w) // Fails only once the buyer has gone.
}
