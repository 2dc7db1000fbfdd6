package relayzero

import (
	"net/http"
	"path"

	"github.com/souk/souk/relayzero/internal/pledge"
)

// committingRoutes are the POSTs that bind the wallet, each with the field that says for how much.
var committingRoutes = map[string]string{
	"/v1/jobs":                "budget_usdc",
	"/v1/tasks":               "max_spend_usdc",
	"/v1/funds":               "initial_usdc",
	"/v1/funds/*/deposit":     "amount_usdc",
	"/v1/payments/mpp/redeem": "amount_usd",
}

// checkCommitment refuses a request that would commit more than it puts to the gate.
func (r *Request) checkCommitment(unescapedPath string, payload []byte) error {
	for pattern, field := range committingRoutes {
		if matches, _ := path.Match(pattern, unescapedPath); !matches || r.method() != http.MethodPost {
			continue
		}
		switch stated, err := pledge.Stated(payload, field); {
		case r.Commits == 0:
			return badInput("commits", "missing, and POST %s commits money; give the amount, for the gate to allow", pattern)
		case err != nil:
			return badInput("amount", "%v", err)
		case stated > r.Commits:
			return badInput("amount", "is %v, but the body's %s is %v; make them agree", r.Commits, field, stated)
		}
	}
	return nil
}
