package roles

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

const (
	// disputeTime starts when a dispute opens, and again when it is escalated or its arbitrator is seated.
	disputeTime = 7 * 24 * time.Hour
	// evidenceTime is how much of that an arbitrator waits for a silent party.
	evidenceTime = 24 * time.Hour
)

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
			Opener: d.Opener, Arbitrator: d.Arbitrator, EvidenceDeadline: d.RulingDeadline.Add(evidenceTime - disputeTime), RulingDeadline: d.RulingDeadline,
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

func (g generation1) Currency() money.Asset { return g.USDC() }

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

func (g generation1) AmountFor(_ context.Context, value money.USD) (money.Amount, error) {
	return g.USDC().Units(value.Units()), nil
}

func (g generation1) ValueOf(_ context.Context, amount money.Amount) (money.USD, error) {
	if !amount.IsZero() && !amount.Asset().Is(g.USDC()) {
		return 0, fmt.Errorf("roles: %w: %s is not in V1's USDC", azzle.ErrInvalid, amount)
	}
	return money.USDFromUnits(amount.Units()), nil
}

func (g generation1) AccessFee(ctx context.Context, _ azzle.TaskID) (money.Amount, error) {
	fees, err := g.Fees(ctx)
	return fees.Access, err
}

func (g generation1) cases(ctx context.Context) iter.Seq2[snapshot, error] {
	return snapshots(g.Cases(ctx, g.Address()), snapshot1)
}

func (n needs) inV1() *v1.ReadyParams {
	if n.hire {
		return &v1.ReadyParams{Direct: true, Escrow: n.escrow}
	}
	return &v1.ReadyParams{Tasks: n.tasks, Escrow: n.escrow}
}

func (g generation1) isReady(ctx context.Context, n needs) (bool, error) {
	plan, err := g.PlanReady(ctx, n.inV1())
	return err == nil && plan.Ready(), err
}

func (g generation1) getReady(ctx context.Context, n needs) error {
	return errOf(g.Ready(ctx, n.inV1()))
}

// bonded takes any bond, since V1 has no minimum.
func (g generation1) bonded(ctx context.Context, verifier common.Address) (bool, error) {
	a, err := g.Account(ctx, verifier)
	return err == nil && a.Bond.Sign() > 0, err
}

// outcome returns a resolved task's ruling, which only the logs have.
func (g generation1) outcome(ctx context.Context, t *v1.Task) (azzle.Outcome, error) {
	if t.Dispute.Arbitrator == (common.Address{}) {
		return azzle.Split, nil
	}
	switch workerBps, err := g.Ruling(ctx, t); workerBps {
	case 0:
		return azzle.PosterWins, err
	case wholeBps:
		return azzle.WorkerWins, err
	default:
		return azzle.Split, err
	}
}
