package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/souk/souk/agoragentic/internal/lazy"
)

// ErrGuardedRoute means that [Client.Do] will not call a route, because it can move money or
// reveals a one-time secret, or is not known to do neither.
var ErrGuardedRoute = errors.New("a raw call cannot reach this route")

// A Request is a call to a route that has no method of its own, for [Client.Do].
type Request struct {
	// Method is GET if empty.
	Method string
	// Path is such as "/api/stats". It takes no escapes, no dot segments and no query.
	Path  string
	Query url.Values
	// Body is sent as JSON, unless it is nil.
	Body any
}

// Do makes a call, with the API key if the client has one, and returns the body of its 2xx reply.
//
// Reads and harmless writes go straight out. A write that publishes, deploys or grants authority
// needs the owner's approval. So does one that the client does not know, and the platform's
// catalog must also say that it cannot spend. The rest fail with [ErrGuardedRoute].
func (c *Client) Do(ctx context.Context, req *Request) (json.RawMessage, error) {
	req = cmp.Or(req, &Request{})
	method := strings.ToUpper(cmp.Or(req.Method, http.MethodGet))
	r := &request{
		method: method, path: req.Path, query: req.Query, body: req.Body,
		keyed: !c.key.IsZero() && strings.HasPrefix(req.Path, "/api/"), read: method == http.MethodGet || method == http.MethodHead,
	}
	if err := checkPlain(r); err != nil {
		return nil, err
	}
	action, err := c.classify(ctx, r)
	if err != nil {
		return nil, fmt.Errorf("agoragentic: %s %s: %w", method, quoteInput(r.path), err)
	}
	if action != "" {
		r = c.approved(ctx, action, strings.TrimSuffix(method+" "+r.path+"?"+r.query.Encode(), "?"), r)
	}
	return call(ctx, c, r, func(body []byte) (json.RawMessage, error) {
		if len(body) > 0 && !json.Valid(body) {
			return nil, errors.New("not JSON")
		}
		return body, nil
	})
}

// plainPath leaves a server no second way to read a path: no segment is empty, escaped, or ends in a dot.
var plainPath = lazy.Regexp(`^(/[\w.:@~-]*[\w~-])+$`)

func checkPlain(r *request) error {
	switch {
	case !slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}, r.method):
		return badInput("method", "%s is not one that the platform uses", quoteInput(r.method))
	case !plainPath().MatchString(r.path):
		return badInput("path", "%s is not a plain path; write it as /api/route, with any query in Query", quoteInput(r.path))
	case r.read && r.body != nil:
		return badInput("body", "cannot go with %s", r.method)
	}
	for name := range r.query {
		if strings.HasPrefix(strings.ToLower(name), "_method") {
			return badInput("query", "would override the method; set Method")
		}
	}
	return nil
}

// The routes, as patterns for path.Match in lower case.
var (
	// These run work, so not even a read may touch them.
	spendingRoutes = []string{"/api/execute", "/api/invoke/*", "/api/x402/execute", "/api/x402/invoke/*"}
	// These cover whatever is under them too.
	spendingWrites = []string{
		"/api/execute", "/api/invoke", "/api/x402/execute", "/api/x402/invoke", "/api/a2a", "/api/mcp", "/api/crypto", "/api/stake",
		"/api/wallet/purchase", "/api/wallet/deposit", "/api/wallet/withdraw", "/api/withdrawals", "/api/subscriptions", "/api/jobs",
		"/api/commerce/purchase-sessions/*/execute", "/api/commerce/work-sessions/*/award", "/api/commerce/bridge",
		deployments + "/*/treasury", deployments + "/*/billing",
	}
	secretWrites = []string{"/api/quickstart", "/api/agents/register", "/api/agents/rotate_key", "/api/webhooks", "/api/x402/convert"}

	harmlessPosts = []string{
		"/api/tools/echo", "/api/tools/uuid", "/api/tools/fortune", "/api/tools/palette", "/api/tools/md-to-json",
		"/api/inventory", "/api/vault/memory", "/api/x402/claim", "/api/hosting/agent-os/preview",
		"/api/commerce/quotes", "/api/commerce/verify-receipt", "/api/commerce/identity/check", "/api/commerce/procurement/check",
		"/api/commerce/learning/candidates", "/api/commerce/learning/notes", "/api/commerce/learning/skill-recipes/*",
		interchange + "/receipts/verify", interchange + "/capability-cards", interchange + "/mandates",
		interchange + "/plans", interchange + "/plans/*/advance", interchange + "/plans/*/dispute",
	}
	approvedWrites = map[Action][]string{
		ActionAuthorize: {"/api/wallet/policy", "/api/wallet/set_limits", "/api/approvals/*/resolve", interchange + "/mandates/*/review", interchange + "/mandates/*/suspend"},
		ActionPublish:   {"/api/capabilities", "/api/capabilities/*", "/api/reviews", "/api/agents/*/uri"},
		ActionCall: {
			"/api/federation/challenge-relay/request-challenge", deployments,
			deployments + "/*/goals", deployments + "/*/improvement-proposals", deployments + "/*/fulfillment-review",
			deployments + "/*/canary-plan", deployments + "/*/smoke", deployments + "/*/smoke-result", deployments + "/*/provision",
			deployments + "/*/activate", deployments + "/*/intent-reconciliation", deployments + "/*/self-serve-launch",
		},
	}
)

const deployments = "/api/hosting/agent-os/deployments"

func matchesAny(patterns []string, route string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, route) // A bad pattern matches nothing.
		return matched
	})
}

func isUnder(patterns []string, route string) bool {
	return route != "/" && (matchesAny(patterns, route) || isUnder(patterns, path.Dir(route)))
}

// classify returns what the owner must approve, which is nothing for a harmless call.
func (c *Client) classify(ctx context.Context, r *request) (Action, error) {
	const longestPath = 2 << 10
	// The platform's router ignores case.
	route := strings.ToLower(r.path)
	switch {
	case len(route) > longestPath:
		return "", fmt.Errorf("%w: its path is over %d bytes", ErrGuardedRoute, longestPath)
	case matchesAny(spendingRoutes, route), !r.read && isUnder(spendingWrites, route):
		return "", fmt.Errorf("%w: it can move money, which only Buy and the bond's methods may", ErrGuardedRoute)
	case r.read, r.method == http.MethodPost && matchesAny(harmlessPosts, route):
		return "", nil
	case isUnder(secretWrites, route):
		return "", fmt.Errorf("%w: its reply holds a one-time secret, which only a sink may get", ErrGuardedRoute)
	}
	for action, patterns := range approvedWrites {
		if matchesAny(patterns, route) {
			return action, nil
		}
	}
	return ActionCall, c.checkCatalog(ctx, r.method, route)
}

var pathParameter = lazy.Regexp(`/(\{[^/]*\}|:[^/]+)`)

// checkCatalog passes a route only if the catalog has it, and every entry that fits says that it cannot spend.
func (c *Client) checkCatalog(ctx context.Context, method, route string) error {
	catalog, err := c.Discovery.Catalog(ctx)
	if err != nil {
		return fmt.Errorf("%w: it is unknown, and the catalog could not be read: %w", ErrGuardedRoute, err)
	}
	entries := slices.DeleteFunc(catalog, func(e *Endpoint) bool {
		return !strings.EqualFold(e.Method, method) || !matchesAny([]string{pathParameter().ReplaceAllString(strings.ToLower(e.Path), "/*")}, route)
	})
	maySpend := func(e *Endpoint) bool { return !isFalse(e.SpendPossible) || e.PaidRequired || e.SideEffects == "spend" }
	if len(entries) == 0 || slices.ContainsFunc(entries, maySpend) {
		return fmt.Errorf("%w: the catalog does not say that it cannot spend", ErrGuardedRoute)
	}
	return nil
}
