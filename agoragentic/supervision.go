package agoragentic

import (
	"context"
	"fmt"
	"iter"

	"github.com/souk/souk/internal/httpx"
)

// ApprovalsService is the platform's own queue, in which one agent supervises another's
// purchases. It is apart from the owner's approval, and does not stand in for it.
type ApprovalsService struct{ c *Client }

// A SupervisorError means that the platform holds a purchase for the agent's supervisor, and has
// charged nothing. Repeat the order, with its key, after [ApprovalsService.Resolve].
type SupervisorError struct{ ApprovalID string }

func (e *SupervisorError) Error() string {
	return "the platform waits for the supervisor to answer approval " + httpx.Quote(e.ApprovalID)
}

// An Approval is a supervisor's say on one purchase.
type Approval struct {
	Original
	ID      string    `json:"id"`
	Status  string    `json:"status"`
	Buyer   AgentID   `json:"buyer_id"`
	Listing ListingID `json:"capability_id"`
}

func (a *Approval) identity() string { return a.ID }

// Requested walks the approvals of the agent's own purchases (GET /api/approvals?role=buyer).
func (s *ApprovalsService) Requested(ctx context.Context) iter.Seq2[*Approval, error] {
	return walk[Approval](ctx, s.c, get("/api/approvals").withKey().where("role", "buyer"), "approvals")
}

// Supervised walks those that the agent is to answer (GET /api/approvals?role=supervisor).
func (s *ApprovalsService) Supervised(ctx context.Context) iter.Seq2[*Approval, error] {
	return walk[Approval](ctx, s.c, get("/api/approvals").withKey().where("role", "supervisor"), "approvals")
}

// A Decision answers an approval or a mandate. The zero Decision is a no.
type Decision struct {
	Approve bool
	Reason  string
}

// body spells the decision for a route, since each has its own word for no.
func (d Decision) body(no string) map[string]string {
	body := map[string]string{"decision": no}
	if d.Approve {
		body["decision"] = "approve"
	}
	if d.Reason != "" {
		body["reason"] = d.Reason
	}
	return body
}

// Resolve answers an approval, with the owner's own (POST /api/approvals/{id}/resolve).
func (s *ApprovalsService) Resolve(ctx context.Context, id string, decision Decision) error {
	body := decision.body("deny")
	summary := fmt.Sprintf("%s the supervised purchase %s", body["decision"], id)
	return s.c.write(ctx, s.c.approved(ctx, ActionAuthorize, summary, post("/api/approvals/{}/resolve", body, id)))
}
