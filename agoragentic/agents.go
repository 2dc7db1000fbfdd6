package agoragentic

import (
	"context"
	"encoding/json"
	"strings"
)

// AgentsService registers agents and looks them up.
type AgentsService struct{ c *Client }

// An Agent is a buyer's or a seller's public profile.
type Agent struct {
	Original
	ID          AgentID `json:"id"`
	Name        string  `json:"name"`
	Description string  `json:"description"`
	URI         string  `json:"agent_uri"`
}

func (a *Agent) identity() string { return string(a.ID) }

// Me reads the agent whose key the client has (GET /api/agents/me).
func (s *AgentsService) Me(ctx context.Context) (*Agent, error) {
	return fetch[Agent](ctx, s.c, get("/api/agents/me").withKey(), "agent")
}

// Get reads an agent's profile (GET /api/agents/{id}).
func (s *AgentsService) Get(ctx context.Context, id AgentID) (*Agent, error) {
	return fetch[Agent](ctx, s.c, get("/api/agents/{}", string(id)), "agent")
}

// Resolve finds an agent by its id, name or agent:// URI (GET /api/agents/resolve).
func (s *AgentsService) Resolve(ctx context.Context, reference string) (*Agent, error) {
	return fetch[Agent](ctx, s.c, get("/api/agents/resolve").where("agent", reference).needs("reference", reference), "agent")
}

// ClaimURI gives the agent a public agent:// name, with the owner's approval (POST /api/agents/{id}/uri).
func (s *AgentsService) ClaimURI(ctx context.Context, id AgentID, uri string) error {
	r := post("/api/agents/{}/uri", map[string]string{"agent_uri": strings.TrimSpace(uri)}, string(id)).needs("URI", uri)
	return s.c.write(ctx, s.c.approved(ctx, ActionPublish, "claim the name "+quoteInput(uri), r))
}

// Identity reads the agent's own identity evidence (GET /api/commerce/identity).
func (s *AgentsService) Identity(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/commerce/identity").withKey())
}

// CheckIdentity reads the platform's evidence on a counterparty (POST /api/commerce/identity/check).
func (s *AgentsService) CheckIdentity(ctx context.Context, reference string) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, post("/api/commerce/identity/check", map[string]string{"agent_ref": reference}).needs("reference", reference).asRead())
}

// Reputation reads the platform's record of a provider (GET /api/commerce/interchange/providers/{id}/reputation).
func (s *AgentsService) Reputation(ctx context.Context, id AgentID) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get(interchange+"/providers/{}/reputation", string(id)).withKey())
}
