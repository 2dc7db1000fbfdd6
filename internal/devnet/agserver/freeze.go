package agserver

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/souk/souk/internal/httpx"
)

const (
	custodyFrozen = "platform_custody_frozen"
	unavailable   = "temporarily_unavailable"
	frozenMessage = "Paid execution is unavailable while platform custody is frozen."
)

// Open makes paid execution available.
func (s *Server) Open() { s.setOpen(true) }

// Freeze stops paid execution. Free work goes on.
func (s *Server) Freeze() { s.setOpen(false) }

func (s *Server) setOpen(open bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = open
	clear(s.freezeAfter)
}

// FreezeAfter freezes the market once it has answered the next request on a route, such as
// "POST /api/commerce/quotes", and so in the middle of a purchase.
func (s *Server) FreezeAfter(pattern string) error {
	if !slices.ContainsFunc(s.routes, func(rt route) bool { return rt.pattern == pattern }) {
		return fmt.Errorf(`agoragentic has no route %s; write one like "POST /api/commerce/quotes" or "GET /api/capabilities/{id}"`, httpx.Quote(pattern))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.freezeAfter[pattern] = true
	return nil
}

// Heal lifts the rate limits, and forgets a freeze that still waits for its request.
func (s *Server) Heal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limiter.recent = nil
	clear(s.freezeAfter)
}

func (s *Server) market(*call) (any, error) {
	rail := s.paymentState()
	return s.withAvailability(object{
		"name": "Agoragentic", "payment": object{"wallet": rail, "x402": rail, "x402_edge": rail, "x402_legacy": rail},
	}), nil
}

func (s *Server) paymentState() object {
	if s.open {
		return object{"operational": true, "status": "available"}
	}
	return object{"operational": false, "status": unavailable, "reason": custodyFrozen}
}

// withAvailability adds what the platform adds to a reply only while it is frozen.
func (s *Server) withAvailability(reply object) object {
	if !s.open {
		reply["availability"] = object{
			"status": "read_only", "paid_execution": unavailable, "reason": custodyFrozen, "message": frozenMessage,
			"safe_discovery_endpoints": []string{"/market.json", "/api/health"}, "human_entry_paths": []string{"/start/"},
			"custody": object{"status": "frozen", "authoritative": true, "authority_read_ok": true},
		}
	}
	return reply
}

// stopped reports whether the freeze stops a listing.
func (s *Server) stopped(l *listing) bool { return !s.open && l.Price > 0 }

func operationalAvailability() object {
	return object{
		"status": unavailable, "reason": custodyFrozen, "structurally_invokable": true, "paid_execution_enabled": false,
		"catalog_metadata": "available", "payment_challenge_issued": false, "payment_settled": false,
	}
}

func frozen() error {
	return refuse(http.StatusServiceUnavailable, custodyFrozen, frozenMessage).with(object{
		"code": custodyFrozen, "payment_challenge_issued": false, "payment_settled": false,
		"custody": object{"status": "frozen", "authoritative": true},
	})
}

// merged returns base, with the members of more set in it.
func merged(base, more object) object {
	maps.Copy(base, more)
	return base
}
