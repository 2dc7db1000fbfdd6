package agserver

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/gowebpki/jcs"

	"github.com/souk/souk/settlement/money"
)

// A policy is what an owner allows its agent's wallet. A nil cap is no cap.
type policy struct {
	DailyCap        *number  `json:"daily_spend_cap"`
	PerCallCap      *number  `json:"per_call_max_cost"`
	Categories      []string `json:"allowed_categories"`
	AllowedSellers  []string `json:"allowed_sellers"`
	BlockedSellers  []string `json:"blocked_sellers"`
	RequireApproval bool     `json:"require_approval"`
	AutoApprove     number   `json:"auto_approve_max_usdc"`
	SupervisorID    string   `json:"supervisor_id,omitempty"`
}

func (s *Server) showPolicy(c *call) (any, error) {
	return object{"success": true, "policy": c.agent.policy}, nil
}

// setPolicy changes only the members that are sent.
func (s *Server) setPolicy(c *call) (any, error) {
	var next policy
	current, err := json.Marshal(c.agent.policy) // a deep copy, since decoding writes through pointers
	if err = cmp.Or(err, json.Unmarshal(current, &next), c.decode(&next)); err != nil {
		return nil, err
	}
	if next.SupervisorID != "" && s.agents[next.SupervisorID] == nil {
		return nil, notFound("Supervisor")
	}
	c.agent.policy = next
	return s.showPolicy(c)
}

// today is when the current day's caps began.
func (s *Server) today() time.Time { return s.now().Truncate(24 * time.Hour) }

// denial says why a buyer's policy forbids a purchase, if it does.
func (s *Server) denial(buyer *agent, l *listing, price money.USD) string {
	outside := func(list []string, value string) bool { return len(list) > 0 && !slices.Contains(list, value) }
	switch p := buyer.policy; {
	case p.PerCallCap != nil && number(price) > *p.PerCallCap:
		return "The price is above per_call_max_cost."
	case p.DailyCap != nil && number(buyer.spentSince(s.today())+price) > *p.DailyCap:
		return "The call would pass daily_spend_cap."
	case outside(p.Categories, l.Category):
		return "The category is not allowed."
	case outside(p.AllowedSellers, l.seller.id), slices.Contains(p.BlockedSellers, l.seller.id):
		return "The seller is not allowed."
	}
	return ""
}

func (p policy) needsApproval(price money.USD) bool {
	return p.RequireApproval && number(price) > p.AutoApprove
}

func (s *Server) checkProcurement(c *call) (any, error) {
	var in struct {
		CapabilityID string  `json:"capability_id"`
		ListingID    string  `json:"listing_id"`
		Cost         *number `json:"quoted_cost_usdc"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	l, err := s.listingFor(nil, cmp.Or(in.CapabilityID, in.ListingID))
	if err != nil {
		return nil, err
	}
	price := money.USD(*cmp.Or(in.Cost, new(number(l.Price))))
	status, reason := "allowed", s.denial(c.agent, l, price)
	switch {
	case reason != "":
		status = "policy_blocked"
	case c.agent.balance < price:
		status = "funding_required"
	case c.agent.policy.needsApproval(price):
		status = "approval_required"
	}
	return object{"success": true, "procurement_check": object{
		"capability_id": l.ID, "requested_cost_usdc": number(price),
		"decision": object{"allowed": status == "allowed", "status": status, "reason": orNull(reason)},
	}}, nil
}

// An approval is a supervisor's say on one quote and input.
type approval struct {
	id, status, reason string // pending, approved, denied or consumed
	supervisor         *agent
	at                 time.Time
	terms              approvalTerms
}

type approvalTerms struct {
	buyer              *agent
	listing            *listing
	price              money.USD
	quoteID, inputHash string
}

// RequireApproval makes each of an agent's paid calls wait for its supervisor.
func (s *Server) RequireApproval(agentID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.agents[agentID].policy.RequireApproval = true
}

// PendingApprovals returns the ids of the approvals that wait, oldest first.
func (s *Server) PendingApprovals() (ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.approvals {
		if a.status == "pending" {
			ids = append(ids, a.id)
		}
	}
	return ids
}

func (s *Server) approval(id string) *approval {
	if i := slices.IndexFunc(s.approvals, func(a *approval) bool { return a.id == id }); i >= 0 {
		return s.approvals[i]
	}
	return nil
}

func (a *approval) resolve(approve bool) error {
	if a.status != "pending" {
		return conflict("The approval is already resolved.")
	}
	a.status = "denied"
	if approve {
		a.status = "approved"
	}
	return nil
}

// useApproval lets an order through if it needs no approval, or uses up the one that it has.
func (s *Server) useApproval(o *order) error {
	if !o.buyer.policy.needsApproval(o.price()) {
		return nil
	}
	input, err := jcs.Transform(o.Input)
	if err != nil {
		return badRequest("Invalid input: " + err.Error())
	}
	terms := approvalTerms{o.buyer, o.listing, o.price(), o.QuoteID, hashRef(input)}
	i := slices.IndexFunc(s.approvals, func(a *approval) bool { return a.terms == terms && a.status != "consumed" })
	if i < 0 {
		i = len(s.approvals)
		supervisor := cmp.Or(s.agents[o.buyer.policy.SupervisorID], o.buyer)
		s.approvals = append(s.approvals, &approval{id: randomHex("appr_", 12), status: "pending", supervisor: supervisor, at: s.now(), terms: terms})
	}
	switch a := s.approvals[i]; a.status {
	case "approved":
		a.status = "consumed"
		return nil
	case "denied":
		return refuse(http.StatusForbidden, "approval_denied", "The supervisor denied this call.").with(object{"approval": a.view()})
	default:
		return refuse(http.StatusAccepted, "pending_approval", "The call waits for its supervisor.").
			with(object{"status": "pending_approval", "approval": a.view(), "approvals_url": "/api/approvals?role=buyer"})
	}
}

func (a *approval) view() object {
	return object{
		"id": a.id, "approval_id": a.id, "status": a.status, "reason": orNull(a.reason), "created_at": iso(a.at),
		"buyer_id": a.terms.buyer.id, "supervisor_id": a.supervisor.id, "capability_id": a.terms.listing.ID,
		"quote_id": orNull(a.terms.quoteID), "cost": number(a.terms.price),
	}
}

func (s *Server) listApprovals(c *call) (any, error) {
	role, status := cmp.Or(c.URL.Query().Get("role"), "supervisor"), c.URL.Query().Get("status")
	found := where(s.approvals, func(a *approval) bool {
		return (status == "" || status == a.status) && (role != "buyer" && a.supervisor == c.agent || role != "supervisor" && a.terms.buyer == c.agent)
	})
	slices.Reverse(found)
	return merged(paged("approvals", found, c.page(), (*approval).view), object{"role": role}), nil
}

func (s *Server) resolveApproval(c *call) (any, error) {
	var in struct{ Decision, Reason string }
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	a := s.approval(c.PathValue("id"))
	switch {
	case a == nil:
		return nil, notFound("Approval")
	case a.supervisor != c.agent:
		return nil, forbidden("Only the supervisor can resolve an approval.")
	case in.Decision != "approve" && in.Decision != "deny":
		return nil, badRequest("decision must be approve or deny.")
	}
	if err := a.resolve(in.Decision == "approve"); err != nil {
		return nil, err
	}
	a.reason = in.Reason
	return object{"success": true, "approval": a.view()}, nil
}
