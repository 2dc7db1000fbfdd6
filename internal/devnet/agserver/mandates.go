package agserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/souk/souk/settlement/money"
)

// interchange is the state behind the routes where money is a string.
type interchange struct {
	cards    map[string]*listing
	mandates map[string]*mandate
	plans    map[string]*plan
	minted   map[string]*plan // by receipt id
	// replays holds the id that each idempotency key first made.
	replays map[replay]string
}

type replay struct {
	caller    *agent
	kind, key string
}

func newInterchange() interchange {
	return interchange{map[string]*listing{}, map[string]*mandate{}, map[string]*plan{}, map[string]*plan{}, map[replay]string{}}
}

// A decimal is money on an Interchange route, where it is a string.
type decimal money.USD

var decimalPattern = regexp.MustCompile(`^"(0|[1-9][0-9]*)(\.[0-9]{1,6})?"$`)

func (d decimal) MarshalJSON() ([]byte, error) { return json.Marshal(money.USD(d).Decimal()) }

func (d *decimal) UnmarshalJSON(text []byte) error {
	if !decimalPattern.Match(text) {
		return errors.New("an amount must be a decimal string")
	}
	usd, err := money.ParseUSD(strings.Trim(string(text), `"`))
	*d = decimal(usd)
	return err
}

func (s *Server) describeInterchange(*call) (any, error) {
	return s.withAvailability(object{"schema": "agoragentic.agent-commerce.interchange.v1", "states": planStates, "money": "decimal_string"}), nil
}

func cardID(l *listing) string { return "acard_" + l.ID }

func cardView(l *listing) object {
	return object{"success": true, "capability_card": object{
		"id": cardID(l), "capability_card_id": cardID(l), "capability_id": l.ID, "name": l.Name,
		"pricing": object{"unit_price": decimal(l.Price), "currency": "USDC"},
	}}
}

func (s *Server) createCard(c *call) (any, error) {
	var in struct {
		ID string `json:"capability_id"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	l, err := s.listingFor(nil, in.ID)
	if err != nil {
		return nil, err
	}
	s.cards[cardID(l)] = l
	return created(cardView(l))
}

func (s *Server) showCard(c *call) (any, error) {
	l := s.cards[c.PathValue("id")]
	if l == nil {
		return nil, notFound("Capability card")
	}
	return cardView(l), nil
}

func (s *Server) providerReputation(c *call) (any, error) {
	a := s.agents[c.PathValue("id")]
	if a == nil {
		return nil, notFound("Provider")
	}
	failed := where(a.sold, func(inv *invocation) bool { return inv.status == "failed" })
	return object{"success": true, "reputation": object{"provider_id": a.id, "invocations": len(a.sold), "failures": len(failed)}}, nil
}

// A budget's missing cap allows nothing.
type budget struct {
	PerCall decimal `json:"max_per_call"`
	Daily   decimal `json:"max_daily"`
	Total   decimal `json:"max_total"`
}

type mandate struct {
	BuyerID      string `json:"buyer_agent_id"`
	DeploymentID string `json:"deployment_id"`
	Key          string `json:"idempotency_key"`
	Budget       budget
	Cards        []string   `json:"allowed_capability_card_refs"`
	Actions      []string   `json:"allowed_actions"`
	ExpiresAt    *time.Time `json:"expires_at"`

	id, status string // draft, approved, rejected or suspended
	owner      *agent
	plans      []*plan
}

func (m *mandate) reply() object {
	return object{"success": true, "mandate": object{
		"id": m.id, "mandate_id": m.id, "approval_status": m.status, "buyer_agent_id": m.BuyerID, "deployment_id": m.DeploymentID,
		"budget": m.Budget, "allowed_capability_card_refs": append([]string{}, m.Cards...), "allowed_actions": append([]string{}, m.Actions...),
		"expires_at": m.ExpiresAt,
	}}
}

func (s *Server) createMandate(c *call) (any, error) {
	m := &mandate{id: randomHex("amandate_", 12), status: "draft", owner: c.agent}
	if err := c.decode(m); err != nil {
		return nil, err
	}
	if m.BuyerID == "" || m.DeploymentID == "" || m.Key == "" {
		return nil, badRequest("buyer_agent_id, deployment_id and idempotency_key are required.")
	}
	key := replay{c.agent, "mandate", m.Key}
	m = cmp.Or(s.mandates[s.replays[key]], m)
	s.mandates[m.id], s.replays[key] = m, m.id
	return created(m.reply())
}

// mandateFor finds a mandate of which caller is the owner or the buyer.
func (s *Server) mandateFor(caller *agent, id string) (*mandate, error) {
	if m := s.mandates[id]; m != nil && (m.owner == caller || m.BuyerID == caller.id) {
		return m, nil
	}
	return nil, notFound("Mandate")
}

func (s *Server) onMandate(handle func(*call, *mandate) (any, error)) handler {
	return func(c *call) (any, error) {
		m, err := s.mandateFor(c.agent, c.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return handle(c, m)
	}
}

func (s *Server) showMandate(_ *call, m *mandate) (any, error) { return m.reply(), nil }

func (s *Server) reviewMandate(c *call, m *mandate) (any, error) {
	var in struct{ Decision string }
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	status := map[string]string{"approve": "approved", "reject": "rejected"}[in.Decision]
	switch {
	case status == "":
		return nil, badRequest("decision must be approve or reject.")
	case m.owner != c.agent:
		return nil, forbidden("Only its owner can review a mandate.")
	case m.status != "draft":
		return nil, conflict("The mandate is already reviewed.")
	}
	m.status = status
	return m.reply(), nil
}

func (s *Server) suspendMandate(c *call, m *mandate) (any, error) {
	if m.owner != c.agent {
		return nil, forbidden("Only its owner can suspend a mandate.")
	}
	m.status = "suspended"
	return m.reply(), nil
}

// committed sums the plans that the mandate has let through since start.
func (m *mandate) committed(start time.Time) (sum decimal) {
	for _, p := range m.plans {
		if !p.committedAt.IsZero() && !p.committedAt.Before(start) {
			sum += p.amount
		}
	}
	return sum
}

func (s *Server) spendStatus(_ *call, m *mandate) (any, error) {
	total, today := m.committed(time.Time{}), m.committed(s.today())
	return object{"success": true, "spend_status": object{
		"mandate_id": m.id, "approval_status": m.status, "currency": "USDC", "budget": m.Budget,
		"committed_total": total, "committed_today": today,
		"remaining_per_call": m.Budget.PerCall, "remaining_daily": m.Budget.Daily - today, "remaining_total": m.Budget.Total - total,
	}}, nil
}

// blocks says why the mandate does not allow a plan, if it does not.
func (s *Server) blocks(m *mandate, p *plan) string {
	switch {
	case m.status != "approved":
		return "The mandate is " + m.status + "."
	case m.ExpiresAt != nil && !s.now().Before(*m.ExpiresAt):
		return "The mandate has expired."
	case len(m.Cards) > 0 && !slices.Contains(m.Cards, p.CardID), len(m.Actions) > 0 && !slices.Contains(m.Actions, p.Action):
		return "The mandate does not cover this card or action."
	case p.amount > min(m.Budget.PerCall, m.Budget.Daily-m.committed(s.today()), m.Budget.Total-m.committed(time.Time{})):
		return "The plan is over the mandate's budget."
	}
	return ""
}
