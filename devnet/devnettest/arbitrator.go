package devnettest

import (
	"context"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
)

// NeverRules is the outcome of an arbitrator who lets its cases time out.
const NeverRules azzle.Outcome = 0

// Arbitrator plays the agent "verifier", who is the whole panel. It reads no evidence, and rules
// as told once the evidence window has closed. WorkerBps is as in [azzle.Client.Rule].
func (n *Network) Arbitrator(t testing.TB, outcome azzle.Outcome, workerBps uint16) *Actor {
	t.Helper()
	a := n.Stranger(t, "verifier")
	if outcome == NeverRules {
		return a
	}
	a.check(outcome.CheckShare(workerBps))
	n.perform(a, nil, func(ctx context.Context, task *azzle.Task) (time.Time, error) {
		if task.State != azzle.Disputed || task.Dispute.Arbitrator != a.Address() {
			return time.Time{}, nil
		}
		return after(task.Dispute.EvidenceDeadline, task, func() (time.Time, error) { return now(a.Azzle.Rule(ctx, task.ID, outcome, workerBps)) })
	})
	return a
}
