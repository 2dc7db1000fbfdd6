package agserver

import (
	"cmp"
	"net/http"
	"strings"
)

const interchangePath = "/api/commerce/interchange"

// A route is one entry of the server's table, from which the catalog is made too.
type route struct {
	pattern string
	keyed   bool
	// effect is the catalog's side_effects, and empty for none.
	effect string
	handle handler
}

func (s *Server) route() {
	const anyone, keyed = false, true
	s.routes = []route{
		{"GET /market.json", anyone, "", s.market},
		{"GET /.well-known/agent-card.json", anyone, "", s.agentCard},
		{"GET /.well-known/agoragentic-federation-onboarding.json", anyone, "", s.onboardingContract},
		{"GET /skill.md", anyone, "", s.guide},
		{"GET /llms.txt", anyone, "", s.guide},
		{"GET /openapi.yaml", anyone, "", s.openAPI},
		{"GET /api/health", anyone, "", s.health},
		{"GET /api/tools/echo", anyone, "", s.echo},
		{"POST /api/tools/echo", anyone, "", s.echo},
		{"GET /api/catalog", anyone, "", s.catalog},
		{"GET /api/capabilities", anyone, "", s.browse},
		{"GET /api/capabilities/{id}", anyone, "", s.showListing},

		{"GET /api/quickstart", anyone, "", s.quickstartContract},
		{"POST /api/quickstart", anyone, "proposal", s.register},
		{"GET /api/agents/me", keyed, "", s.showSelf},
		{"GET /api/agents/resolve", anyone, "", s.resolveAgent},
		{"GET /api/agents/{id}", anyone, "", s.showAgent},
		{"POST /api/agents/{id}/uri", keyed, "publish", s.claimURI},
		{"GET /api/commerce/identity", keyed, "", s.identity},
		{"POST /api/commerce/identity/check", keyed, "", s.checkIdentity},
		{"POST /api/reviews", keyed, "publish", s.addReview},
		{"GET /api/reviews/listing/{id}", anyone, "", s.listReviews},
		{"GET /api/reviews/pending", keyed, "", s.pendingReviews},

		{"GET /api/execute/match", keyed, "", s.match},
		{"POST /api/commerce/quotes", anyone, "proposal", s.createQuote},
		{"POST /api/execute", keyed, "spend", s.execute},
		{"POST /api/invoke/{id}", keyed, "spend", s.invoke},
		{"GET /api/execute/status/{id}", keyed, "", s.invocationStatus},
		{"GET /api/invoke/{id}/status", keyed, "", s.invocationStatus},
		{"GET /api/commerce/receipts/{id}", keyed, "", s.showReceipt},
		{"GET /api/commerce/public-receipts/{id}", anyone, "", s.showPublicReceipt},

		{"GET /api/wallet", keyed, "", s.wallet},
		{"GET /api/wallet/transactions", keyed, "", s.listTransactions},
		{"GET /api/wallet/policy", keyed, "", s.showPolicy},
		{"POST /api/wallet/policy", keyed, "proposal", s.setPolicy},
		{"GET /api/commerce/account", keyed, "", s.account},
		{"GET /api/commerce/reconciliation", keyed, "", s.reconciliation},
		{"POST /api/commerce/procurement/check", keyed, "", s.checkProcurement},
		{"GET /api/approvals", keyed, "", s.listApprovals},
		{"POST /api/approvals/{id}/resolve", keyed, "proposal", s.resolveApproval},

		{"POST /api/capabilities", keyed, "publish", s.publish},
		{"PATCH /api/capabilities/{id}", keyed, "publish", s.amend},
		{"DELETE /api/capabilities/{id}", keyed, "publish", s.delist},
		{"GET /api/stake", keyed, "", s.showStake},
		{"POST /api/stake", keyed, "spend", s.stake},
		{"POST /api/stake/release", keyed, "spend", s.releaseStake},
		{"GET /api/seller/status", keyed, "", s.sellerStatus},
		{"GET /api/seller/health", keyed, "", s.sellerHealth},
		{"GET /api/seller/demand", keyed, "", s.sellerDemand},
		{"GET /api/seller/activity", keyed, "", s.sellerActivity},
		{"POST /api/commerce/verify-receipt", keyed, "", s.verifySale},

		{"GET " + interchangePath, anyone, "", s.describeInterchange},
		{"POST " + interchangePath + "/capability-cards", keyed, "proposal", s.createCard},
		{"GET " + interchangePath + "/capability-cards/{id}", keyed, "", s.showCard},
		{"GET " + interchangePath + "/providers/{id}/reputation", keyed, "", s.providerReputation},
		{"POST " + interchangePath + "/mandates", keyed, "proposal", s.createMandate},
		{"GET " + interchangePath + "/mandates/{id}", keyed, "", s.onMandate(s.showMandate)},
		{"POST " + interchangePath + "/mandates/{id}/review", keyed, "proposal", s.onMandate(s.reviewMandate)},
		{"POST " + interchangePath + "/mandates/{id}/suspend", keyed, "proposal", s.onMandate(s.suspendMandate)},
		{"GET " + interchangePath + "/mandates/{id}/spend-status", keyed, "", s.onMandate(s.spendStatus)},
		{"POST " + interchangePath + "/plans", keyed, "proposal", s.createPlan},
		{"GET " + interchangePath + "/plans/{id}", keyed, "", s.onPlan(s.showPlan)},
		{"POST " + interchangePath + "/plans/{id}/advance", keyed, "proposal", s.onPlan(s.advancePlan)},
		{"POST " + interchangePath + "/plans/{id}/dispute", keyed, "proposal", s.onPlan(s.disputePlan)},
		{"GET " + interchangePath + "/receipts/{id}", keyed, "", s.showMinted},
		{"GET " + interchangePath + "/public-receipts/{id}", anyone, "", s.showPublicMinted},
		{"POST " + interchangePath + "/receipts/verify", anyone, "", s.verifyMinted},

		{"POST /api/a2a", anyone, "spend", s.a2a},
		{"GET /api/a2a/agents", anyone, "", s.registry},
		{"GET /api/a2a/agents/{id}/agent-card", anyone, "", s.showListingCard},
		{"GET /api/federation/challenge-relay/status", anyone, "", s.relayStatus},
		{"POST /api/federation/challenge-relay/request-challenge", anyone, "proposal", s.relayChallenge},
	}
	for _, rt := range s.routes {
		s.mux.Handle(rt.pattern, s.serve(rt))
	}
	s.mux.Handle("/", s.serve(route{pattern: "/", handle: func(*call) (any, error) { return nil, notFound("Route") }}))
}

func (rt route) method() string { return strings.Fields(rt.pattern)[0] }
func (rt route) path() string   { return strings.Fields(rt.pattern)[1] }

func (rt route) workflow() string {
	switch {
	case rt.effect == "spend":
		return "execute"
	case rt.effect != "":
		return "propose"
	case rt.keyed:
		return "reconcile"
	}
	return "discover"
}

func (rt route) view() object {
	spends, auth := rt.effect == "spend", "none"
	if rt.keyed {
		auth = "bearer"
	}
	words := strings.FieldsFunc(strings.TrimPrefix(rt.path(), "/api"), func(r rune) bool { return strings.ContainsRune("/{}.", r) })
	id := strings.Join(words, ".") + "." + strings.ToLower(rt.method())
	if rt.pattern == "POST /api/execute" {
		id = "router.execute"
	}
	return object{
		"id": id, "category": words[0], "method": rt.method(), "path": rt.path(), "auth_required": rt.keyed, "auth_mode": auth,
		"paid_required": false, "spend_possible": spends, "spend_control": map[bool]string{true: "wallet_policy", false: "none"}[spends],
		"side_effects": cmp.Or(rt.effect, "none"), "approval_required": spends, "workflow": rt.workflow(),
	}
}

func (s *Server) catalog(c *call) (any, error) {
	query, filters := c.URL.Query(), object{}
	for name := range query {
		filters[name] = query.Get(name)
	}
	allows := func(name, value string) bool {
		return query.Get(name) == "" || strings.EqualFold(query.Get(name), value)
	}
	found := where(s.routes, func(rt route) bool {
		return strings.Contains(rt.path(), query.Get("q")) && allows("method", rt.method()) &&
			allows("workflow", rt.workflow()) && allows("side_effects", cmp.Or(rt.effect, "none"))
	})
	return object{
		"schema": "agoragentic.api-catalog.v1", "read_only": true, "filters": filters, "total": len(s.routes), "count": len(found),
		"summary": object{"endpoints": len(found)}, "endpoints": views(found, route.view),
	}, nil
}

func (s *Server) guide(*call) (any, error) {
	var text strings.Builder
	text.WriteString("# Agoragentic, as the Souk devnet plays it\n\nRead /market.json before any paid step.\n\n")
	for _, rt := range s.routes {
		text.WriteString("- " + rt.pattern + "\n")
	}
	return document{"text/plain; charset=utf-8", text.String()}, nil
}

// openAPI answers in JSON, which is YAML too.
func (s *Server) openAPI(*call) (any, error) {
	paths := map[string]object{}
	for _, rt := range s.routes {
		if paths[rt.path()] == nil {
			paths[rt.path()] = object{}
		}
		paths[rt.path()][strings.ToLower(rt.method())] = object{"responses": object{"default": object{"description": http.StatusText(http.StatusOK)}}}
	}
	return object{"openapi": "3.0.3", "info": object{"title": "Agoragentic (devnet)", "version": "2.0.0"}, "paths": paths}, nil
}
