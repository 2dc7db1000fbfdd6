package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
)

// DiscoveryService reads what the server publishes about itself and its agents. Its calls are free.
type DiscoveryService struct{ client *Client }

// Health is the server's own state.
type Health struct {
	Status       string   `json:"status" shape:"needed"`
	Service      string   `json:"service"`
	Version      string   `json:"version"`
	Capabilities []string `json:"capabilities"`
	Original
}

// Health asks whether the server is up (GET /health).
func (s *DiscoveryService) Health(ctx context.Context) (*Health, error) {
	return fetch[Health](ctx, s.client, fixed("GET /health"))
}

// A Document is the path of a JSON document whose shape is undocumented.
type Document string

// The documents.
const (
	StartManifest   Document = "/.well-known/agent-start.json"
	Hub             Document = "/.well-known/agents.json"
	AgentMetadata   Document = "/.well-known/agent.json"
	AICatalog       Document = "/.well-known/ai-catalog.json"
	PlatformDID     Document = "/.well-known/did.json"
	PortableTrust   Document = "/.well-known/portable-trust.json"
	OpenAPI         Document = "/openapi.json"
	PricingManifest Document = "/v1/pricing-link.json"
	Registry        Document = "/v1/registry.json"
	Stats           Document = "/v1/stats"
)

// Document reads a document.
func (s *DiscoveryService) Document(ctx context.Context, document Document) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, &Request{Path: string(document)})
}

// A Page is the path of a text for people or language models.
type Page string

// The pages.
const (
	StartPage      Page = "/start"
	QuickReference Page = "/llms.txt"
	FullReference  Page = "/llms-full.txt"
)

// Page reads a page.
func (s *DiscoveryService) Page(ctx context.Context, page Page) (string, error) {
	return call(ctx, s.client, &Request{Path: string(page)}, func(body []byte) (string, error) {
		if len(body) == 0 {
			return "", errors.New("it is empty")
		}
		return string(body), nil
	})
}

// A Card describes the platform or an agent in the manner of A2A. It serves for discovery
// only: no A2A message route is known. To check it, give its Raw to [proof.Check].
type Card struct {
	ProtocolVersion string `json:"protocolVersion"`
	Name            string `json:"name"`
	Description     string `json:"description"`
	DID             string `json:"did"`
	URL             string `json:"url"`
	Version         string `json:"version"`
	Interfaces      []struct {
		Transport string `json:"transport"`
		URL       string `json:"url"`
	} `json:"supportedInterfaces"`
	Skills []struct {
		ID   string   `json:"id"`
		Name string   `json:"name"`
		Tags []string `json:"tags"`
	} `json:"skills"`
	Original
}

// decodeCard leaves out a field of another type than expected, since cards follow no one schema.
func decodeCard(body []byte) (*Card, error) {
	card := &Card{Original: Original{body}}
	if err := json.Unmarshal(body, card); card.Name == "" {
		return nil, cmp.Or(err, errors.New("it lacks a name"))
	}
	return card, nil
}

// PlatformCard reads RelayZero's own card (GET /.well-known/agent-card.json).
func (s *DiscoveryService) PlatformCard(ctx context.Context) (*Card, error) {
	return call(ctx, s.client, fixed("GET /.well-known/agent-card.json"), decodeCard)
}

// AgentCard reads an agent's card (GET /.well-known/agents/{handle}/card.json).
func (s *DiscoveryService) AgentCard(ctx context.Context, handle Handle) (*Card, error) {
	return call(ctx, s.client, route("GET /.well-known/agents/{handle}/card.json", handle), decodeCard)
}

// AgentCardAlias reads the same card where crawlers look for it (GET /.well-known/agents/{handle}.json).
func (s *DiscoveryService) AgentCardAlias(ctx context.Context, handle Handle) (*Card, error) {
	return call(ctx, s.client, route("GET /.well-known/agents/{handle}.json", handle), decodeCard)
}

// AgentDID reads an agent's did:web document (GET /agent/{handle}/did.json).
func (s *DiscoveryService) AgentDID(ctx context.Context, handle Handle) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /agent/{handle}/did.json", handle))
}
