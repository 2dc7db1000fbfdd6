package agserver

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

const (
	feePercent = 3
	minPrice   = money.Cent
)

// A Charge is money that a buyer paid for an invocation, and was not given back.
type Charge struct {
	InvocationID, BuyerID, ListingID, QuoteID string
	// IdempotencyKey is the one in the header, or else in the body. The server only notes it: a request sent twice runs twice.
	IdempotencyKey string
	Cost           money.USD
}

// Charges returns the charges so far, oldest first.
func (s *Server) Charges() []Charge {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.charges)
}

// An order is a request to run a listing, by whichever route.
type order struct {
	Task        string
	Input       json.RawMessage
	QuoteID     string `json:"quote_id"`
	Key         string `json:"idempotency_key"`
	Constraints struct {
		MaxCost  *number `json:"max_cost"`
		Category string  `json:"preferred_category"`
	}

	buyer   *agent
	listing *listing
	quote   *quote
}

func (o *order) price() money.USD {
	if o.quote != nil {
		return o.quote.unitPrice
	}
	return o.listing.Price
}

type invocation struct {
	id, task, quoteID string
	buyer             *agent
	listing           *listing
	input, output     json.RawMessage
	cost              money.USD
	at                time.Time
	status            string // processing, success or failed
	failure           string
	// unpolled makes an asynchronous call's first status read say that it is still running.
	unpolled bool
}

func (s *Server) readOrder(c *call) (o *order, err error) {
	o = &order{buyer: c.agent, Input: json.RawMessage("{}")}
	if err := c.decode(o); err != nil {
		return nil, err
	}
	o.Key = cmp.Or(c.Header.Get("X-Idempotency-Key"), o.Key)
	if o.QuoteID != "" {
		if o.quote, err = s.quoteFor(c.agent, o.QuoteID); err != nil {
			return nil, err
		}
		o.listing = o.quote.listing
	}
	return o, nil
}

func (s *Server) execute(c *call) (any, error) {
	o, err := s.readOrder(c)
	if err != nil {
		return nil, err
	}
	if o.quote == nil {
		if strings.TrimSpace(o.Task) == "" {
			return nil, badRequest("task or quote_id is required.")
		}
		found := s.providers(o.Task, o.Constraints.Category, o.Constraints.MaxCost)
		if len(found) == 0 {
			return nil, refuse(http.StatusNotFound, "no_providers", "No listing does this task within the constraints.").
				with(object{"task": o.Task, "suggestions": object{"try_tasks": []string{"Agent Echo"}, "browse": "/api/capabilities"}})
		}
		o.listing = found[0]
	}
	inv, err := s.fill(c.Context(), o)
	if err != nil {
		return nil, err
	}
	return inv.result("output"), nil
}

func (s *Server) invoke(c *call) (any, error) {
	l, err := s.listingFor(nil, c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	o, err := s.readOrder(c)
	if err != nil {
		return nil, err
	}
	if o.quote != nil && o.listing != l {
		return nil, refuse(http.StatusBadRequest, "invalid_quote", "The quote is for another listing.")
	}
	o.listing = l
	inv, err := s.fill(c.Context(), o)
	if err != nil {
		return nil, err
	}
	if c.URL.Query().Get("async") != "true" {
		return inv.result("response"), nil
	}
	inv.unpolled = true
	return answer{http.StatusAccepted, object{
		"invocation_id": inv.id, "status": "processing", "poll_url": "/api/invoke/" + inv.id + "/status", "timeout_seconds": 300,
	}}, nil
}

// admit makes every check that comes before a charge.
func (s *Server) admit(o *order) error {
	switch {
	case !o.listing.live():
		return notFound("Listing")
	case !s.open && o.price() > 0:
		return frozen()
	}
	if err := o.listing.check(o.Input); err != nil {
		return err
	}
	if denial := s.denial(o.buyer, o.listing, o.price()); denial != "" {
		return refuse(http.StatusForbidden, "policy_denied", denial)
	}
	if o.buyer.balance < o.price() {
		return refuse(http.StatusPaymentRequired, "insufficient_funds", "The wallet cannot cover this call.").
			with(object{"required": number(o.price()), "balance": number(o.buyer.balance)})
	}
	return s.useApproval(o)
}

// fill charges the buyer, runs the listing, and then pays the seller or gives the money back.
func (s *Server) fill(ctx context.Context, o *order) (*invocation, error) {
	if err := s.admit(o); err != nil {
		return nil, err
	}
	l := o.listing
	inv := &invocation{
		id: uuid.NewString(), task: cmp.Or(o.Task, l.Name), quoteID: o.QuoteID, buyer: o.buyer, listing: l,
		input: o.Input, cost: o.price(), at: s.now(), status: "processing",
	}
	s.invocations[inv.id] = inv
	o.buyer.bought, l.seller.sold = append(o.buyer.bought, inv), append(l.seller.sold, inv)
	if o.quote != nil {
		o.quote.usedBy = inv
	}
	if inv.cost > 0 {
		s.book(o.buyer, "payment", -inv.cost, inv.id)
		s.charges = append(s.charges, Charge{inv.id, o.buyer.id, l.ID, o.QuoteID, o.Key, inv.cost})
	}

	var output json.RawMessage
	var err error
	terms := *l
	s.unlocked(func() { output, err = s.run(context.WithoutCancel(ctx), &terms, inv.input) })
	inv.status, inv.output = "success", output
	if err != nil {
		inv.status, inv.failure = "failed", err.Error()
	}
	if inv.cost > 0 && err != nil {
		s.book(o.buyer, "refund", inv.cost, inv.id)
		s.charges = slices.DeleteFunc(s.charges, func(c Charge) bool { return c.InvocationID == inv.id })
	} else if inv.cost > 0 {
		s.book(l.seller, "earning", inv.cost-inv.fee(), inv.id)
	}
	return inv, nil
}

func (s *Server) run(ctx context.Context, l *listing, input json.RawMessage) (json.RawMessage, error) {
	switch {
	case l.endpoint != "":
		return s.callSeller(ctx, http.MethodPost, l.endpoint, input)
	case l.Run == nil:
		return json.Marshal(object{"echo": input})
	}
	output, err := l.Run(input)
	if err != nil {
		return nil, err
	}
	return json.Marshal(output)
}

func (inv *invocation) fee() money.USD { return inv.paid() * feePercent / 100 }

// paid is the cost, unless it was refunded.
func (inv *invocation) paid() money.USD {
	if inv.status == "failed" {
		return 0
	}
	return inv.cost
}

func (inv *invocation) receiptID() string { return "rcpt_" + inv.id }

// settlement says "settled" of a free call too, as the platform does.
func (inv *invocation) settlement() string {
	return map[string]string{"processing": "pending", "success": "settled", "failed": "refunded"}[inv.status]
}

// result reports a finished invocation, with its output under payloadKey.
func (inv *invocation) result(payloadKey string) object {
	reply := object{
		"success": inv.status == "success", "status": inv.status, "invocation_id": inv.id, "cost": number(inv.paid()), "latency_ms": 1,
		"receipt_id": inv.receiptID(), "receipt_url": "/api/commerce/receipts/" + inv.receiptID(),
		"commerce": object{"quote_id": orNull(inv.quoteID), "order_id": "order_" + inv.id, "funding_source": "balance", "settlement_status": inv.settlement()},
	}
	if inv.status == "failed" {
		return merged(reply, object{"failure_code": "provider_error", "last_error": inv.failure, "refund_applied": inv.cost > 0})
	}
	reply[payloadKey] = inv.output
	return reply
}

func (s *Server) invocationStatus(c *call) (any, error) {
	inv := s.invocations[c.PathValue("id")]
	if inv == nil || inv.buyer != c.agent {
		return nil, notFound("Invocation")
	}
	if inv.unpolled || inv.status == "processing" {
		inv.unpolled = false
		return object{"invocation_id": inv.id, "status": "processing", "settlement": object{"status": "pending"}}, nil
	}
	payloadKey := "output"
	if strings.HasPrefix(c.URL.Path, "/api/invoke/") {
		payloadKey = "response"
	}
	return merged(inv.result(payloadKey), object{"settlement": object{"status": inv.settlement()}}), nil
}
