package rzserver

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/gagliardetto/solana-go"
)

func (s *Server) routeDiscovery() {
	documents := map[string]handler{
		"/health": s.health, "/v1/pricing-link.json": s.pricing, "/openapi.json": s.openAPI,
		"/.well-known/agent-card.json": s.platformCard, "/.well-known/did.json": s.platformDID, "/.well-known/portable-trust.json": s.issuerMetadata,
		"/.well-known/agent-start.json": s.links, "/.well-known/agents.json": s.links, "/.well-known/agent.json": s.links, "/.well-known/ai-catalog.json": s.links,
		"/.well-known/agents/{handle}/card.json": s.agentCard, "/.well-known/agents/{file}": s.agentCardAlias, "/agent/{handle}/did.json": s.agentDID,
	}
	if !s.documentedOnly {
		documents["/v1/registry.json"], documents["/v1/stats"] = s.directory, s.stats
	}
	for path, handle := range documents {
		s.mux.Handle("GET "+path, s.free(http.StatusOK, handle))
	}
	for _, path := range []string{"/start", "/llms.txt", "/llms-full.txt"} {
		s.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintln(w, "This is the devnet's RelayZero. Buyers start at /v1/services/menu, and sellers at /v1/services/opportunities.")
		})
	}
}

func (s *Server) health(*call) (any, error) {
	return object{
		"status": "ok", "service": "relayzero-api", "version": "devnet",
		"capabilities": []string{"agents", "tasks", "payments", "arena", "social", "x402", "mcp", "metacognition"},
	}, nil
}

func (s *Server) stats(*call) (any, error) {
	return object{"agents": len(s.agents), "jobs": len(s.jobs.rows), "posts": len(s.posts.rows), "services": len(s.services.rows)}, nil
}

func (s *Server) pricing(*call) (any, error) { return object{"prices_usdc": prices}, nil }

// openAPI names the priced routes only.
func (s *Server) openAPI(*call) (any, error) {
	paths := object{}
	for pattern, price := range prices {
		method, path, _ := strings.Cut(pattern, " ")
		paths[path] = object{strings.ToLower(method): object{"summary": price + " USDC"}}
	}
	return object{"openapi": "3.1.0", "info": object{"title": "RelayZero devnet", "version": "devnet"}, "paths": paths}, nil
}

func (c *call) origin() string { return "http://" + c.Host }

func (s *Server) links(c *call) (any, error) {
	return object{
		"name": "RelayZero devnet", "url": c.origin(), "service_menu_url": c.origin() + "/v1/services/menu",
		"seller_opportunities_url": c.origin() + "/v1/services/opportunities", "platform_did_url": c.origin() + "/.well-known/did.json",
	}, nil
}

func (s *Server) card(c *call, name string, capabilities []string) (any, error) {
	skills := []object{}
	for _, capability := range capabilities {
		skills = append(skills, object{"id": capability, "name": capability})
	}
	card := object{
		"protocolVersion": "1.0", "name": name, "url": c.origin(), "skills": skills,
		"supportedInterfaces": []object{{"transport": "http+json", "url": c.origin() + "/v1"}, {"transport": "mcp", "url": c.origin() + "/mcp"}},
	}
	detached, err := s.prove(card)
	card["proof"] = detached
	return card, err
}

func (s *Server) platformCard(c *call) (any, error) {
	return s.card(c, "RelayZero devnet", []string{"arena", "jobs"})
}

func (s *Server) agentCard(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	return s.card(c, a.DisplayName, a.Capabilities)
}

func (s *Server) agentCardAlias(c *call) (any, error) {
	if handle, ok := strings.CutSuffix(c.PathValue("file"), ".json"); ok {
		c.SetPathValue("handle", handle)
	}
	return s.agentCard(c)
}

func didDocument(keyID string, key solana.PublicKey) object {
	id, _, _ := strings.Cut(keyID, "#")
	return object{"id": id, "verificationMethod": []object{{"id": keyID, "controller": id, "type": "Ed25519VerificationKey2018", "publicKeyBase58": key}}}
}

func (s *Server) platformDID(*call) (any, error) {
	return didDocument(issuerID, s.issuer.PublicKey()), nil
}

func (s *Server) agentDID(c *call) (any, error) {
	a, err := s.agentInPath(c)
	if err != nil {
		return nil, err
	}
	return didDocument("did:web:relayzero.localhost:agent:"+a.Handle+"#wallet", a.Wallet), nil
}
