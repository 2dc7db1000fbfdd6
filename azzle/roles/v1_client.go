package roles

import (
	"context"
	"iter"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

// judgingTime is what an arbitrator keeps of its week, after waiting a day for evidence.
const judgingTime = 6 * 24 * time.Hour

type generation1 struct{ *v1.Client }

var commonStates = map[v1.State]azzle.State{
	v1.Posted: azzle.Posted, v1.Claimed: azzle.Claimed, v1.Active: azzle.Active, v1.InReview: azzle.Active, v1.Replacing: azzle.Active,
	v1.Disputed: azzle.Disputed, v1.Completed: azzle.Completed, v1.Resolved: azzle.Resolved,
	v1.Cancelled: azzle.Cancelled, v1.Expired: azzle.Cancelled, v1.Deleted: azzle.Cancelled,
}

// snapshot1 restates a V1 task in V2's terms, so that the same functions serve both.
func snapshot1(t *v1.Task, err error) (snapshot, error) {
	if err != nil {
		return snapshot{}, err
	}
	task := &azzle.Task{
		ID: t.ID, Poster: t.Poster, Worker: t.Worker, Total: t.Total, Funded: t.Funded, Released: t.Total.Asset().Units(nil), Value: t.Value,
		Deadline: t.Deadline, FundingDeadline: t.Deadline, State: commonStates[t.State], Scope: t.Scope, Block: t.Block,
	}
	for _, m := range t.Milestones {
		if m.Paid {
			task.Released = task.Released.Add(m.Amount)
		}
	}
	if t.State == v1.Completed {
		task.Released = t.Funded
	}
	if t.Pause != nil {
		task.State = commonStates[t.Pause.Resumes]
	}
	if d := t.Dispute; d != nil {
		task.Dispute = &azzle.Dispute{
			Opener: d.Opener, Arbitrator: d.Arbitrator, EvidenceDeadline: d.RulingDeadline.Add(-judgingTime), RulingDeadline: d.RulingDeadline,
		}
	}
	return snapshot{task, t}, nil
}

func (g generation1) Verify(ctx context.Context) error {
	_, err := g.Fees(ctx)
	return err
}

// CollectPayouts has nothing to do, since V1 defers none.
func (generation1) CollectPayouts(context.Context) error { return nil }

func (g generation1) currency() money.Asset { return g.USDC() }

func (g generation1) market() negotiation.Market {
	m := g.Manifest()
	return negotiation.Market{Name: string(azzle.V1), ChainID: m.ChainID, Registry: m.TaskRegistry, Token: m.USDC}
}

func (g generation1) read(ctx context.Context, id azzle.TaskID) (snapshot, error) {
	return snapshot1(g.Task(ctx, id))
}

func (g generation1) readAll(ctx context.Context, ids []azzle.TaskID) iter.Seq2[snapshot, error] {
	return snapshots(g.TasksByID(ctx, ids), snapshot1)
}

func (g generation1) confirmed(ctx context.Context, s snapshot) (snapshot, error) {
	return snapshot1(g.Confirmed(ctx, s.v1))
}
