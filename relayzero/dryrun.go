package relayzero

import (
	"context"
	"net/http"

	"github.com/souk/souk/settlement/money"
)

// Try returns what the gate's caps would say to spending so much on RelayZero now. It reserves nothing.
func (c *Client) Try(ctx context.Context, cost money.USD) error {
	if c.gate == nil {
		return errNoGate
	}
	return c.pledges.Try(ctx, cost)
}

// withhold keeps back, in a dry run, whatever needs a signature. A call that commits money has been to the gate, which logs its cost.
func (c *Client) withhold(ctx context.Context, req *Request) error {
	if !c.gate.DryRun() || req.method() == http.MethodGet && !req.needsSigner || req.Commits > 0 {
		return nil
	}
	return c.gate.Withhold(ctx, "RelayZero "+req.method()+" "+req.Path, "cost", req.MaxPrice.String())
}
