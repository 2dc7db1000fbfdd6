package roles

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/money"
)

func (g generation1) listings(ctx context.Context, poster common.Address) iter.Seq2[snapshot, error] {
	return snapshots(g.OpenTasks(ctx, &v1.Filter{Poster: poster}), snapshot1)
}

// appraise counts the fee's USDC alone, since V1 has no oracle for the rest.
func (g generation1) appraise(ctx context.Context, id azzle.TaskID) (*appraisal, error) {
	task, err := g.read(ctx, id)
	if err != nil {
		return nil, err
	}
	fees, feesErr := g.Fees(ctx)
	claimed, err := g.ClaimSent(ctx, id)
	if err := errors.Join(feesErr, err); err != nil {
		return nil, err
	}
	a := &appraisal{
		Appraisal: &azzle.Appraisal{Task: task.Task, Reward: azzle.Priced{Amount: task.Total, Value: task.Value}},
		parts:     len(task.v1.Milestones), ours: claimed && task.Worker == g.Address(),
		claim: func(ctx context.Context) error { return errOf(g.Claim(ctx, id)) },
	}
	a.Fees.Access = azzle.Priced{Amount: fees.Access, Value: money.USDFromUnits(fees.Access.Units())}
	switch a.Unfundable = g.CheckSound(task.v1); {
	case a.Unfundable != nil:
	case task.v1.State != v1.Posted || claimed:
		a.Unfundable = fmt.Errorf("%w: it is %s, or this wallet has had it before", azzle.ErrWrongState, task.v1.State)
	default:
		poster, err := g.Account(ctx, task.Poster)
		if err != nil {
			return nil, err
		}
		if poster.USDC.Add(task.Funded).Cmp(task.Total) < 0 {
			a.Unfundable = fmt.Errorf("%w: the poster has %s", azzle.ErrInsufficientFunds, poster.USDC)
		}
	}
	return a, nil //nolint:nilerr // why a task cannot be funded is part of its appraisal
}

// PosterRecord counts a timeout as a split, which is what it pays.
func (g generation1) PosterRecord(ctx context.Context, poster common.Address) (*azzle.PosterRecord, error) {
	var r azzle.PosterRecord
	for t, err := range g.Tasks(ctx, &v1.Filter{Poster: poster}) {
		switch {
		case err != nil:
			return nil, err
		case !t.State.Ended():
			r.Open++
		case t.State == v1.Resolved:
			outcome, err := g.outcome(ctx, t)
			if err != nil {
				return nil, err
			}
			switch r.Disputes++; outcome {
			case azzle.WorkerWins:
				r.LostDisputes++
			case azzle.Split:
				r.Splits++
			}
		case t.Funded.Cmp(t.Total) >= 0 && t.State == v1.Completed:
			r.Paid++
		case t.Funded.Cmp(t.Total) < 0 && t.Worker != common.Address{} && t.ReplacementAllowed: // as every listing is
			r.Unfunded++
		}
	}
	return &r, nil
}
