package agserver

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/http"
	"slices"
	"time"
)

var planStates = []string{
	"DISCOVERED", "NORMALIZED", "ELIGIBLE", "QUOTED", "MANDATE_APPROVED", "POLICY_APPROVED",
	"PAYMENT_PREPARED", "INVOKED", "VALIDATED", "SETTLED", "RECEIPTED", "RECONCILED",
}

// A plan records a purchase's way through a mandate. It spends nothing itself.
type plan struct {
	CardID    string   `json:"capability_card_id"`
	MandateID string   `json:"mandate_id"`
	Key       string   `json:"idempotency_key"`
	MaxAmount *decimal `json:"max_amount"`
	Action    string   `json:"requested_action"`

	id, state   string
	buyer       *agent
	amount      decimal
	committedAt time.Time // zero while it does not count against its mandate
	invocation  *invocation
	receiptID   string
	receipt     object
}

func (p *plan) reply() object {
	view := object{
		"id": p.id, "plan_id": p.id, "state": p.state, "capability_card_id": p.CardID, "mandate_id": p.MandateID,
		"requested_action": p.Action, "max_amount": p.MaxAmount, "quoted_amount": p.amount, "invocation_id": nil, "receipt_id": orNull(p.receiptID),
	}
	if p.invocation != nil {
		view["invocation_id"] = p.invocation.id
	}
	return object{"success": true, "plan": view}
}

func (s *Server) createPlan(c *call) (any, error) {
	p := &plan{Action: "EXECUTE", id: randomHex("aplan_", 12), state: planStates[0], buyer: c.agent}
	if err := c.decode(p); err != nil {
		return nil, err
	}
	if p.CardID == "" || p.MandateID == "" || p.Key == "" {
		return nil, badRequest("capability_card_id, mandate_id and idempotency_key are required.")
	}
	key := replay{c.agent, "plan", p.Key}
	if first := s.plans[s.replays[key]]; first != nil {
		return created(first.reply())
	}
	m, err := s.mandateFor(c.agent, p.MandateID)
	if err != nil {
		return nil, err
	}
	if s.cards[p.CardID] == nil {
		return nil, notFound("Capability card")
	}
	s.plans[p.id], s.replays[key], m.plans = p, p.id, append(m.plans, p)
	return created(p.reply())
}

func (s *Server) onPlan(handle func(*call, *plan) (any, error)) handler {
	return func(c *call) (any, error) {
		p := s.plans[c.PathValue("id")]
		if p == nil || p.buyer != c.agent {
			return nil, notFound("Plan")
		}
		return handle(c, p)
	}
}

func (s *Server) showPlan(_ *call, p *plan) (any, error) { return p.reply(), nil }

func (s *Server) advancePlan(c *call, p *plan) (any, error) {
	var in struct {
		Target       string `json:"target_state"`
		InvocationID string `json:"invocation_id"`
	}
	if len(c.body) > 0 {
		if err := c.decode(&in); err != nil {
			return nil, err
		}
	}
	at := slices.Index(planStates, p.state)
	if at < 0 || at == len(planStates)-1 {
		return nil, conflict("The plan has ended.")
	}
	next := planStates[at+1]
	if cmp.Or(in.Target, next) != next {
		return nil, conflict("The next state is " + next + ".")
	}
	if blocked := s.enter(p, next, s.invocations[in.InvocationID]); blocked != "" {
		return nil, refuse(http.StatusConflict, "gate_blocked", blocked)
	}
	return p.reply(), nil
}

// enter moves a plan into its next state or into a failure, or says which gate keeps it where it is.
func (s *Server) enter(p *plan, next string, inv *invocation) (blocked string) {
	l := s.cards[p.CardID]
	switch next {
	case "QUOTED":
		if p.MaxAmount != nil && decimal(l.Price) > *p.MaxAmount {
			return "The price is above max_amount."
		}
		p.amount = decimal(l.Price)
	case "MANDATE_APPROVED":
		if blocked = s.blocks(s.mandates[p.MandateID], p); blocked == "" {
			p.committedAt = s.now()
		}
	case "POLICY_APPROVED":
		blocked = s.denial(p.buyer, l, l.Price)
	case "PAYMENT_PREPARED":
		if s.stopped(l) {
			return frozenMessage
		}
	case "INVOKED":
		if inv == nil || inv.buyer != p.buyer || inv.listing != l || inv.status == "processing" {
			return "invocation_id must name the buyer's finished call of this listing."
		}
		if p.invocation = inv; inv.status == "failed" {
			next, p.committedAt = "INVOCATION_FAILED", time.Time{}
		}
	case "RECEIPTED":
		s.mint(p)
	}
	if blocked == "" {
		p.state = next
	}
	return blocked
}

func (s *Server) disputePlan(_ *call, p *plan) (any, error) {
	if p.invocation == nil {
		return nil, conflict("Nothing has been invoked.")
	}
	return created(merged(p.reply(), object{"dispute": object{"id": randomHex("adispute_", 12), "plan_id": p.id, "status": "open"}}))
}

func (s *Server) mint(p *plan) {
	p.receiptID = randomHex("areceipt2_", 12)
	p.receipt = object{
		"schema": "agoragentic.agent-commerce.receipt.v2", "receipt_id": p.receiptID, "plan_id": p.id, "mandate_id": p.MandateID,
		"invocation_id": p.invocation.id, "amount": decimal(p.invocation.paid()), "currency": "USDC", "created_at": iso(s.now()),
		"settlement": object{"status": p.invocation.settlement()},
	}
	hash, signature := s.seal(p.receipt)
	merged(p.receipt, object{"receipt_hash": hash, "receipt_signature": signature, "signature_present": true})
	s.minted[p.receiptID] = p
}

// seal returns the hash of a receipt's body, and the server's HMAC of that hash.
func (s *Server) seal(receipt object) (hash, signature string) {
	body := maps.Clone(receipt)
	for _, name := range []string{"receipt_hash", "receipt_signature", "signature_present"} {
		delete(body, name)
	}
	hash, _ = canonicalHash(body) // it holds only what JSON can
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(hash))
	return hash, hex.EncodeToString(mac.Sum(nil))
}

func (s *Server) showMinted(c *call) (any, error) {
	if p := s.minted[c.PathValue("id")]; p != nil && p.buyer == c.agent {
		return object{"success": true, "receipt": p.receipt}, nil
	}
	return nil, notFound("Receipt")
}

func (s *Server) showPublicMinted(c *call) (any, error) {
	p := s.minted[c.PathValue("id")]
	if p == nil {
		return nil, notFound("Receipt")
	}
	public := object{}
	for _, name := range []string{"schema", "receipt_id", "receipt_hash", "signature_present", "settlement"} {
		public[name] = p.receipt[name]
	}
	return object{"success": true, "receipt": public}, nil
}

func (s *Server) verifyMinted(c *call) (any, error) {
	var in struct {
		ID      string `json:"receipt_id"`
		Receipt object
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	presentedID, _ := in.Receipt["receipt_id"].(string)
	id := cmp.Or(in.ID, presentedID)
	if id == "" {
		return nil, badRequest("receipt_id or receipt is required.")
	}
	p := s.minted[id]
	if p == nil {
		return nil, notFound("Receipt")
	}
	if in.Receipt == nil {
		in.Receipt = p.receipt
	}
	hash, signature := s.seal(in.Receipt)
	intact, signed, stored := in.Receipt["receipt_hash"] == hash, in.Receipt["receipt_signature"] == signature, p.receipt["receipt_hash"] == hash
	verified := intact && signed && stored
	return object{
		"success": true, "receipt_id": id, "verified": verified, "tamper_detected": !verified,
		"checks": object{"hash_matches": intact, "signature_present": true, "signature_valid": signed, "matches_stored": stored},
	}, nil
}
