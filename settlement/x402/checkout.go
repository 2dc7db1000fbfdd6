package x402

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// maxHeldBytes bounds a reply that waits in memory for its settlement.
const maxHeldBytes = 8 << 20

// checkout is one request's way through a [Seller].
type checkout struct {
	seller  *Seller
	w       http.ResponseWriter
	r       *http.Request
	price   Price
	next    http.Handler
	request FacilitatorRequest
}

func (c *checkout) run() {
	id, err := solanaPaymentID(c.request.Payment.Payload)
	if err != nil {
		c.challenge("invalid_exact_svm_payload_transaction_could_not_be_decoded")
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
	settlement := c.settle()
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

// purchase names what a payment is being offered for.
func (c *checkout) purchase() string {
	offer := c.request.Offer
	return fmt.Sprintln(c.r.Method, c.r.URL.RequestURI(), offer.Amount, offer.Asset, offer.PayTo, c.price.Upfront)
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
func (c *checkout) settle() (settlement *Settlement) {
	ctx := context.WithoutCancel(c.r.Context())
	for range 2 {
		var err error
		if settlement, err = c.seller.facilitator.Settle(ctx, &c.request); err != nil {
			c.seller.logger.ErrorContext(ctx, "settlement is unresolved", "path", c.r.URL.Path, "error", err)
			settlement = &Settlement{Reason: ReasonPending, Network: c.request.Offer.Network}
		}
		if settlement.Reason != ReasonPending {
			break
		}
	}
	return settlement
}

func (c *checkout) markPaid(settlement *Settlement) {
	c.setHeader(HeaderSettlement, settlement)
	// A shared cache would give the reply to those who have not paid.
	header := c.w.Header()
	if existing := header.Get("Cache-Control"); existing == "" {
		header.Set("Cache-Control", "private")
	} else {
		header.Set("Cache-Control", existing+", private")
	}
}

func (c *checkout) challenge(reason string) {
	c.refuse(HeaderChallenge, &Challenge{Version: 2, Error: reason, Resource: c.price.resource(c.r), Accepts: []Offer{*c.request.Offer}})
}

func (c *checkout) unsettled(settlement *Settlement) { c.refuse(HeaderSettlement, settlement) }

func (c *checkout) refuse(name string, message any) {
	c.setHeader(name, message)
	c.w.Header().Set("Cache-Control", "no-store")
	c.w.Header().Set("Content-Type", "application/json; charset=utf-8")
	c.w.WriteHeader(http.StatusPaymentRequired)
	_, _ = io.WriteString(c.w, "{}") // Fails only once the buyer has gone.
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
