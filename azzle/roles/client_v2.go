package roles

import (
	"context"
	"iter"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

type generation2 struct{ *azzle.Client }

func snapshot2(t *azzle.Task, err error) (snapshot, error) { return snapshot{Task: t}, err }

func (g generation2) Currency() money.Asset { return g.AZL() }

func (g generation2) market() negotiation.Market {
	m := g.Manifest()
	return negotiation.Market{Name: string(m.Market), ChainID: m.ChainID, Registry: m.TaskRegistry, Token: m.AZL}
}

func (g generation2) read(ctx context.Context, id azzle.TaskID) (snapshot, error) {
	return snapshot2(g.Task(ctx, id))
}

func (g generation2) readAll(ctx context.Context, ids []azzle.TaskID) iter.Seq2[snapshot, error] {
	return snapshots(g.TasksByID(ctx, ids), snapshot2)
}

func (g generation2) confirmed(ctx context.Context, s snapshot) (snapshot, error) {
	return snapshot2(g.Confirmed(ctx, s.Task))
}

func (g generation2) AmountFor(ctx context.Context, value money.USD) (money.Amount, error) {
	return g.AZLFor(ctx, value)
}

func (g generation2) AccessFee(ctx context.Context, id azzle.TaskID) (_ money.Amount, err error) {
	var fees *azzle.Quote
	if id.Number == 0 {
		fees, err = g.Quote(ctx)
	} else {
		fees, err = g.TaskQuote(ctx, id)
	}
	if err != nil {
		return money.Amount{}, err
	}
	return fees.Access.Amount, nil
}

func (g generation2) listings(ctx context.Context, poster common.Address) iter.Seq2[snapshot, error] {
	return snapshots(g.OpenTasks(ctx, &azzle.Filter{Poster: poster}), snapshot2)
}

func (g generation2) cases(ctx context.Context) iter.Seq2[snapshot, error] {
	return snapshots(g.Cases(ctx, g.Address()), snapshot2)
}

func (g generation2) appraise(ctx context.Context, id azzle.TaskID) (*appraisal, error) {
	a, err := g.Appraise(ctx, id)
	if err != nil {
		return nil, err
	}
	weighed := &appraisal{Appraisal: a, ours: a.Worker == g.Address()}
	weighed.claim = func(ctx context.Context) error {
		receipt, err := a.Claim(ctx)
		if err == nil {
			weighed.landed = receipt.BlockNumber
		}
		return err
	}
	return weighed, nil
}

func (n needs) inV2() *azzle.ReadyParams {
	return &azzle.ReadyParams{Tasks: n.tasks, Escrow: n.escrow, Claim: n.claim}
}

func (g generation2) isReady(ctx context.Context, n needs) (bool, error) {
	plan, err := g.PlanReady(ctx, n.inV2())
	return err == nil && plan.Ready(), err
}

func (g generation2) getReady(ctx context.Context, n needs) error {
	return errOf(g.Ready(ctx, n.inV2()))
}

func (g generation2) bonded(ctx context.Context, verifier common.Address) (bool, error) {
	a, err := g.Account(ctx, verifier)
	return err == nil && a.Bond.Cmp(a.MinimumBond) >= 0 && a.BondWithdrawableAt.IsZero(), err
}
