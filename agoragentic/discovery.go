package agoragentic

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
)

// DiscoveryService reads what the platform says of itself. None of it sends the API key.
type DiscoveryService struct{ c *Client }

// Health is the platform's liveness. It says nothing about payment; see [DiscoveryService.Market].
type Health struct {
	Original
	// Status is starting, healthy, degraded or unhealthy.
	Status    string    `json:"status" shape:"needed"`
	Version   string    `json:"version"`
	Timestamp Timestamp `json:"timestamp"`
}

// Health reads GET /api/health. A server that reports itself unhealthy is no error.
func (s *DiscoveryService) Health(ctx context.Context) (*Health, error) {
	health, err := fetch[Health](ctx, s.c, get("/api/health"), "")
	if refused, ok := errors.AsType[*APIError](err); ok && refused.Status == http.StatusServiceUnavailable {
		if health, unusable := decodeItem[Health](refused.Body); unusable == nil && health.Status != "" {
			return health, nil
		}
	}
	return health, err
}

// Echo returns what the server heard of message, for free (GET /api/tools/echo).
func (s *DiscoveryService) Echo(ctx context.Context, message string) (string, error) {
	return call(ctx, s.c, get("/api/tools/echo").where("message", message), func(body []byte) (string, error) {
		output := fieldsOf(fieldsOf(body)["output"])
		if output == nil {
			return "", errors.New("it has no output")
		}
		return fieldsOf(output["echo"]).text("message"), nil
	})
}

// An Endpoint is the catalog's account of one route.
type Endpoint struct {
	Original
	ID               string `json:"id"`
	Category         string `json:"category"`
	Method           string `json:"method"`
	Path             string `json:"path"`
	AuthRequired     bool   `json:"auth_required"`
	PaidRequired     bool   `json:"paid_required"`
	ApprovalRequired bool   `json:"approval_required"`
	// SpendPossible is nil if the catalog does not say.
	SpendPossible *bool `json:"spend_possible"`
	// SideEffects is none, proposal, spend, deploy, publish or admin_observe.
	SideEffects Text `json:"side_effects"`
	Workflow    Text `json:"workflow"`
}

// Catalog lists the platform's routes with their permissions and side effects (GET /api/catalog).
func (s *DiscoveryService) Catalog(ctx context.Context) ([]*Endpoint, error) {
	return fetchList[Endpoint](ctx, s.c, get("/api/catalog"), "endpoints")
}

// An AgentCard describes an A2A agent. It is that agent's own claim, and unsigned.
type AgentCard struct {
	Original
	Name            string  `json:"name"`
	Description     string  `json:"description"`
	URL             string  `json:"url"`
	Version         string  `json:"version"`
	ProtocolVersion string  `json:"protocolVersion"`
	Skills          []Skill `json:"skills"`
	// Extensions is Agoragentic's own object, with keys such as "agoragentic:payment".
	Extensions json.RawMessage `json:"extensions"`
}

// A Skill is one thing that an [AgentCard] offers.
type Skill struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
}

// identity is all of the card, since cards have no id and may share a name and a URL.
func (c *AgentCard) identity() string {
	if c.Name == "" {
		return ""
	}
	return digest(c.Raw)
}

// AgentCard reads the platform's own card (GET /.well-known/agent-card.json).
func (s *DiscoveryService) AgentCard(ctx context.Context) (*AgentCard, error) {
	return fetch[AgentCard](ctx, s.c, get("/.well-known/agent-card.json"), "")
}

// ListingCard reads one listing's card (GET /api/a2a/agents/{id}/agent-card).
func (s *DiscoveryService) ListingCard(ctx context.Context, id ListingID) (*AgentCard, error) {
	return fetch[AgentCard](ctx, s.c, get("/api/a2a/agents/{}/agent-card", string(id)), "")
}

// Registry walks the cards of all A2A agents (GET /api/a2a/agents).
func (s *DiscoveryService) Registry(ctx context.Context) iter.Seq2[*AgentCard, error] {
	return walk[AgentCard](ctx, s.c, get("/api/a2a/agents"), "agents")
}

// Registration reads how to register, and creates nothing (GET /api/quickstart).
func (s *DiscoveryService) Registration(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/quickstart"))
}

// A Document is one of the texts that the platform publishes.
type Document string

// The documents.
const (
	SkillDocument   Document = "skill.md"
	LLMsDocument    Document = "llms.txt"
	OpenAPIDocument Document = "openapi.yaml"
)

// Document reads a published text. Reading it is no permission to do what it says.
func (s *DiscoveryService) Document(ctx context.Context, name Document) (string, error) {
	return call(ctx, s.c, get("/{}", string(name)), func(body []byte) (string, error) { return string(body), nil })
}
