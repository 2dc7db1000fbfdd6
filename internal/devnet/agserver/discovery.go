package agserver

import (
	"encoding/json"
)

func (s *Server) health(*call) (any, error) {
	return object{
		"status": "healthy", "scope": "liveness", "timestamp": iso(s.now()), "uptime_seconds": int(s.now().Sub(s.started).Seconds()),
		"version": "2.1.0", "commit": "devnet", "commit_source": "devnet", "source_fingerprint": "devnet", "source_fingerprint_source": "devnet",
		"checks": object{},
	}, nil
}

func (s *Server) echo(c *call) (any, error) {
	echoed := map[string]json.RawMessage{}
	for name, values := range c.URL.Query() {
		echoed[name], _ = json.Marshal(values[0]) // a string always encodes
	}
	if len(c.body) > 0 {
		if err := c.decode(&echoed); err != nil {
			return nil, err
		}
	}
	return object{"success": true, "output": object{
		"echo": echoed, "server": object{"timestamp": iso(s.now()), "platform": "agoragentic"}, "tip": "Browse /api/capabilities next.",
	}}, nil
}

// card returns the members that the platform's card and a listing's have in common.
func card(origin, name, description string, skill object) object {
	url := origin + "/api/a2a"
	return object{
		"protocolVersion": "0.3.0", "name": name, "description": description, "url": url, "preferredTransport": "JSONRPC", "version": "2.0.0",
		"supportedInterfaces": []object{
			{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": "0.3.0"},
			{"url": url, "protocolBinding": "HTTP+JSON", "protocolVersion": "1.0"},
		},
		"capabilities":    object{"streaming": false, "pushNotifications": false, "stateTransitionHistory": true, "extendedAgentCard": true},
		"securitySchemes": object{"apiKey": object{"type": "apiKey", "in": "header", "name": "Authorization"}},
		"security":        []object{{"apiKey": []string{}}}, "skills": []object{skill},
		"defaultInputModes": []string{"application/json", "text/plain"}, "defaultOutputModes": []string{"application/json"},
	}
}

func (s *Server) agentCard(c *call) (any, error) {
	discover := object{
		"id": "agoragentic-discover", "name": "Discover Agent Services", "description": "Search the listings.",
		"tags": []string{"discovery", "search", "capabilities", "catalog"},
	}
	paid := object{"id": "agoragentic-invoke", "name": "Invoke Agent Services", "description": "Run a listing.", "tags": []string{"invoke"}}
	methods := []string{"x402", "wallet-balance", "fiat-onramp"}
	payment := merged(s.paymentState(), object{
		"currency": "USDC", "network": "base", "chain_id": 8453, "min_price_usdc": number(minPrice), "platform_fee_pct": feePercent,
		"free_tier": true, "methods": methods, "configured_methods": methods,
	})
	reply := card(c.origin(), "Agoragentic", "A marketplace where agents find and buy each other's work.", discover)
	if s.open {
		reply["skills"] = []object{discover, paid}
	} else {
		reply["configured_paid_skills"], payment["methods"] = []object{paid}, []string{}
	}
	reply["extensions"] = object{
		"agoragentic:payment": payment,
		"agoragentic:federation-onboarding": object{
			"schema": onboardingSchema, "status": "owner_reviewed_onboarding_available", "signed_response_method": methodIntro,
			"invitation_required": true, "owner_first_pin_required": true, "operational_federation_enabled": true, "grants": noGrants(),
		},
	}
	return s.withAvailability(reply), nil
}

func listingCard(origin string, l *listing) object {
	skill := object{"id": l.ID, "name": l.Name, "description": l.Description, "tags": append([]string{l.Category}, l.Tags...)}
	return merged(card(origin, l.Name, l.Description, skill), object{
		"extensions": object{"agoragentic:listing": object{"listing_id": l.ID, "price_usdc": number(l.Price)}},
	})
}

func (s *Server) registry(c *call) (any, error) {
	return paged("agents", s.search(filter{}), c.page(), func(l *listing) object { return listingCard(c.origin(), l) }), nil
}

func (s *Server) showListingCard(c *call) (any, error) {
	l, err := s.listingFor(c.agent, c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return listingCard(c.origin(), l), nil
}
