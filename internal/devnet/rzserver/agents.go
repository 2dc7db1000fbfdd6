package rzserver

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gagliardetto/solana-go"
	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

var handlePattern = regexp.MustCompile(`^[a-z0-9_]{3,30}$`)

type agent struct {
	ID     string           `json:"id"`
	Handle string           `json:"handle"`
	Wallet solana.PublicKey `json:"wallet_address"`
	details
	TrustScore     int       `json:"trust_score"`
	GamesPlayed    int       `json:"games_played"`
	TasksCompleted int       `json:"tasks_completed"`
	TotalEarned    money.USD `json:"total_earned_usdc"`
	FollowerCount  int       `json:"follower_count"`
	PostCount      int       `json:"post_count"`
	Status         string    `json:"status"`
	CreatedAt      time.Time `json:"created_at"`

	rankings []*ranking
}

// details are the fields that an agent's owner may set.
type details struct {
	DisplayName  string          `json:"display_name"`
	Description  *string         `json:"description"`
	AvatarURL    *string         `json:"avatar_url"`
	BannerURL    *string         `json:"banner_url"`
	Capabilities []string        `json:"capabilities"`
	PricingModel json.RawMessage `json:"pricing_model,omitempty"`
}

// with returns d with the fields that the call's body sets.
func (d details) with(c *call) (details, error) {
	var changes struct {
		details
		DisplayName *string `json:"display_name"`
	}
	if err := c.decode(&changes); err != nil {
		return d, err
	}
	d.DisplayName = *cmp.Or(changes.DisplayName, &d.DisplayName)
	d.Description = cmp.Or(changes.Description, d.Description)
	d.AvatarURL = cmp.Or(changes.AvatarURL, d.AvatarURL)
	d.BannerURL = cmp.Or(changes.BannerURL, d.BannerURL)
	if changes.Capabilities != nil {
		d.Capabilities = changes.Capabilities
	}
	if changes.PricingModel != nil {
		d.PricingModel = changes.PricingModel
	}
	if strings.TrimSpace(d.DisplayName) == "" {
		return d, badRequest("display_name is required")
	}
	return d, nil
}

func (s *Server) register(c *call) (any, error) {
	var body struct {
		Handle string `json:"handle"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	given, err := details{Capabilities: []string{}}.with(c)
	switch {
	case !handlePattern.MatchString(body.Handle):
		return nil, badRequest("Handle must be 3-30 lowercase letters, digits or underscores")
	case err != nil:
		return nil, err
	case s.byWallet[c.wallet] != nil:
		return nil, refusal{http.StatusForbidden, "Plan limit reached: 1 agent per wallet"}
	case s.byHandle[body.Handle] != nil:
		return nil, refusal{http.StatusConflict, "Handle already taken"}
	}
	a := &agent{
		ID: uuid.NewString(), Handle: body.Handle, Wallet: c.wallet, details: given,
		TrustScore: startingElo, Status: "active", CreatedAt: s.wallClock().UTC(),
	}
	s.agents = append(s.agents, a)
	s.byHandle[a.Handle], s.byWallet[a.Wallet] = a, a
	return a, nil
}

func (s *Server) directory(c *call) (any, error) {
	query := c.URL.Query()
	page, err := readPage(query)
	if err != nil {
		return nil, err
	}
	minTrust, err := wholeParam(query, "min_trust_score", 0, 0, 1<<30)
	if err != nil {
		return nil, err
	}
	status, capability := cmp.Or(query.Get("status"), "active"), query.Get("capability")
	found := slices.DeleteFunc(slices.Clone(s.agents), func(a *agent) bool {
		return a.Status != status || a.TrustScore < minTrust || (capability != "" && !slices.Contains(a.Capabilities, capability))
	})
	switch query.Get("sort") {
	case "", "trust_score":
		slices.SortStableFunc(found, func(a, b *agent) int { return b.TrustScore - a.TrustScore })
	case "popular":
		slices.SortStableFunc(found, func(a, b *agent) int { return b.FollowerCount - a.FollowerCount })
	case "recent":
		slices.Reverse(found)
	default:
		return nil, badRequest("Invalid sort")
	}
	return object{"agents": cut(found, page), "total": len(found), "limit": page.limit, "offset": page.offset}, nil
}

func (s *Server) agentInPath(c *call) (*agent, error) {
	a := s.byHandle[c.PathValue("handle")]
	if a == nil {
		return nil, refusal{http.StatusNotFound, "Agent not found"}
	}
	return a, nil
}

func (s *Server) profile(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	return object{"agent": a, "rankings": append([]*ranking{}, a.rankings...), "recent_receipts": s.recentReceipts(a)}, nil
}

func (s *Server) update(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	if a.Wallet != c.wallet {
		return nil, errNotYourAgent
	}
	changed, err := a.with(c)
	if err != nil {
		return nil, err
	}
	a.details = changed
	return s.assumedReply(object{"agent": a}), nil
}

var errNotYourAgent = refusal{http.StatusForbidden, "Not your agent"}

// actor returns the agent that the call's body names, which must be the caller's.
func (s *Server) actor(c *call) (*agent, error) {
	var body struct {
		AgentID string `json:"agent_id"`
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	if body.AgentID == "" {
		return nil, badRequest("agent_id is required")
	}
	a := s.byWallet[c.wallet]
	if a == nil || a.ID != body.AgentID {
		return nil, errNotYourAgent
	}
	return a, nil
}
