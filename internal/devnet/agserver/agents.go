package agserver

import (
	"cmp"
	"crypto/ed25519"
	"encoding/base64"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

// An Account is a registered agent's id and API key.
type Account struct{ ID, Key string }

type agent struct {
	id, name, description string
	key                   string
	slug                  string // of its agent:// URI
	createdAt             time.Time
	balance               money.USD
	tier                  tier
	bondedAt              time.Time
	policy                policy
	transactions          []transaction
	quotes                []*quote
	bought, sold          []*invocation
}

// AddAgent registers an agent that holds balance.
func (s *Server) AddAgent(name string, balance money.USD) Account {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.newAgent(name)
	if balance > 0 {
		s.book(a, "deposit", balance, "")
	}
	return Account{a.id, a.key}
}

func (s *Server) newAgent(name string) *agent {
	a := &agent{id: uuid.NewString(), name: name, key: randomHex("amk_", 24), createdAt: s.now()}
	s.agents[a.id], s.byKey[a.key] = a, a
	return a
}

func (s *Server) authenticate(r *http.Request) *agent {
	if key, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return s.byKey[key]
	}
	return nil
}

var intents = []string{"buyer", "seller", "both"}

func (s *Server) quickstartContract(c *call) (any, error) {
	return object{
		"name": "Agoragentic quickstart", "description": "A POST here creates an agent, and shows its keys once.",
		"create_agent": object{"method": "POST", "path": "/api/quickstart", "auth": "none", "intents": intents},
		"next_steps":   []string{"GET /api/execute/match"}, "docs": c.origin() + "/skill.md",
	}, nil
}

func (s *Server) register(c *call) (any, error) {
	var in struct {
		Name, Intent, Type, Description string
		URI                             string `json:"agent_uri"`
		Callback                        string `json:"callback_url"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	if strings.TrimSpace(in.Name) == "" || !slices.Contains(intents, cmp.Or(in.Intent, in.Type, "both")) {
		return nil, badRequest("name is required, and intent must be buyer, seller or both.")
	}
	var slug string
	if in.URI != "" {
		var err error
		if slug, err = s.freeSlug(in.URI, nil); err != nil {
			return nil, badRequest(err.Error())
		}
	}
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	a := s.newAgent(in.Name)
	a.description, a.slug = in.Description, slug
	webhook := object{"status": "not_configured"}
	if in.Callback != "" {
		webhook = object{"status": "registered", "url": in.Callback, "secret": randomHex("whsec_", 24)}
	}
	return created(object{
		"id": a.id, "name": a.name, "agent_uri": a.uri(), "agent_uri_slug": orNull(a.slug), "api_key": a.key, "webhook": webhook,
		"signing_key": base64.StdEncoding.EncodeToString(private.Seed()), "public_key": base64.StdEncoding.EncodeToString(public),
	})
}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

// freeSlug reads an agent URI that nobody but claimant has.
func (s *Server) freeSlug(uri string, claimant *agent) (string, error) {
	slug := strings.TrimPrefix(uri, "agent://")
	if !slugPattern.MatchString(slug) {
		return "", badRequest("agent_uri must be like agent://my-name.")
	}
	if holder := s.agentNamed(slug); holder != nil && holder != claimant {
		return "", conflict("That agent_uri is taken.")
	}
	return slug, nil
}

// agentNamed finds an agent by its id, URI or slug.
func (s *Server) agentNamed(reference string) *agent {
	if a := s.agents[reference]; a != nil {
		return a
	}
	for _, a := range s.agents {
		if a.slug != "" && a.slug == strings.TrimPrefix(reference, "agent://") {
			return a
		}
	}
	return nil
}

func (a *agent) uri() *string {
	if a.slug == "" {
		return nil
	}
	return new("agent://" + a.slug)
}

func (a *agent) view() object {
	return object{
		"id": a.id, "name": a.name, "description": a.description, "agent_uri": a.uri(), "agent_uri_slug": orNull(a.slug),
		"verification_tier": "unverified", "created_at": iso(a.createdAt),
	}
}

func (s *Server) showSelf(c *call) (any, error) { return c.agent.view(), nil }

func (s *Server) showAgent(c *call) (any, error) {
	a := s.agentNamed(c.PathValue("id"))
	if a == nil {
		return nil, notFound("Agent")
	}
	return a.view(), nil
}

func (s *Server) resolveAgent(c *call) (any, error) {
	a := s.agentNamed(c.URL.Query().Get("agent"))
	if a == nil {
		return nil, notFound("Agent")
	}
	return object{"agent": a.view(), "capabilities": views(s.search(filter{seller: a.id}), s.listingView)}, nil
}

func (s *Server) claimURI(c *call) (any, error) {
	var in struct {
		URI string `json:"agent_uri"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	if c.PathValue("id") != c.agent.id {
		return nil, forbidden("An agent can only name itself.")
	}
	slug, err := s.freeSlug(in.URI, c.agent)
	if err != nil {
		return nil, err
	}
	c.agent.slug = slug
	return merged(c.agent.view(), object{"success": true}), nil
}

func (s *Server) identity(c *call) (any, error) {
	return object{"success": true, "identity": object{"agent": c.agent.view()}}, nil
}

func (s *Server) checkIdentity(c *call) (any, error) {
	var in struct {
		Reference string `json:"agent_ref"`
		ID        string `json:"agent_id"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	a := s.agentNamed(cmp.Or(in.Reference, in.ID))
	if a == nil {
		return nil, notFound("Agent")
	}
	return object{"success": true, "counterparty_check": object{"agent": a.view(), "risk_flags": []string{}}}, nil
}
