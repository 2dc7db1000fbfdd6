package x402

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// maxHeldBytes bounds a reply that waits in memory for its settlement.
const maxHeldBytes = 8 << 20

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

type wholeReply struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
	Body   []byte      `json:"body"`
}

// send writes a held reply's status and body.
func (c *checkout) send(reply *wholeReply) {
	c.w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	_, _ = c.w.Write(reply.Body) // Fails only once the buyer has gone.
}

// heldReply is a handler's reply, kept from the buyer until it is paid for.
type heldReply struct {
	wholeReply
	err error
}

func (h *heldReply) Header() http.Header { return h.wholeReply.Header }

func (h *heldReply) WriteHeader(status int) {
	if h.Status == 0 && status >= http.StatusOK {
		h.Status = status
	}
}

func (h *heldReply) Write(data []byte) (int, error) {
	h.WriteHeader(http.StatusOK)
	if len(h.Body)+len(data) > maxHeldBytes {
		h.err = fmt.Errorf("x402: reply %w: over %d bytes cannot wait for settlement; set Price.Upfront", httpx.ErrTooLarge, maxHeldBytes)
		return 0, h.err
	}
	h.Body = append(h.Body, data...)
	return len(data), nil
}
