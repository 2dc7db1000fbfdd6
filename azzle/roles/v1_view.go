package roles

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"

	v1 "github.com/souk/souk/azzle/v1"
)

// surroundings are what a V1 decision needs beyond the task itself.
type surroundings struct {
	// allowed is [Options.Arbitrators], and standbys are those of them who could be seated.
	allowed  []common.Address
	standbys []*v1.Account
	// dismissals is how many the poster has paid for, or still may.
	dismissals int
	// short has the parties of a paused task whose deposit is too low.
	short map[common.Address]bool
	// exitOnly means that no money may be put in.
	exitOnly bool
}

func (b *bot) survey(ctx context.Context, v *view) (err error) {
	t := v.v1
	v.allowed, v.exitOnly = b.opts.Arbitrators, b.v1.MayPayIn() != nil
	switch {
	case v.me != t.Poster && v.me != t.Worker:
	case t.State == v1.Claimed && v.V1.Parting:
		for _, worker := range v.V1.Refused {
			sent, err := b.v1.DismissalsSent(ctx, t.ID, worker)
			if err != nil {
				return err
			}
			v.dismissals += sent
		}
	case v.mayAwaitStandby(), t.State == v1.Disputed && t.Dispute.Arbitrator == common.Address{}:
		v.standbys, err = b.v1.Candidates(ctx, t, v.allowed)
	case t.State == v1.Paused:
		v.short = map[common.Address]bool{}
		for _, party := range []common.Address{t.Poster, t.Worker} {
			if party == (common.Address{}) {
				continue
			}
			account, err := b.v1.Account(ctx, party)
			if err != nil {
				return err
			}
			if account.Shortfall.Sign() > 0 || account.BlockedUntil.After(v.now()) {
				v.short[party] = true
			}
		}
	}
	return err
}

// mayAwaitStandby reports whether it is our turn to start the work, and too early to do so without an arbitrator.
func (v *view) mayAwaitStandby() bool {
	t := v.v1
	ourTurn := t.Invited && v.me == t.Worker || !t.Invited && v.me == t.Poster && v.V1.Admitted == t.Worker
	return t.State == v1.Claimed && ourTurn && !v.reached(t.CreatedAt.Add(standbyTime))
}

// partsV1 goes by the milestones in escrow. No other mode pays before the end, so it has one part.
func (v *view) partsV1() []Part {
	if len(v.v1.Milestones) == 0 {
		return []Part{{UpTo: v.Total}}
	}
	schedule := v.Agreement.schedule()
	if v.Job != nil {
		schedule = v.Job.schedule()
	}
	parts, upTo := make([]Part, len(v.v1.Milestones)), v.Total.Asset().Units(nil)
	for i, m := range v.v1.Milestones {
		upTo = upTo.Add(m.Amount)
		parts[i] = Part{Index: i, UpTo: upTo}
		switch {
		case schedule.Every > 0:
			parts[i].Due = v.v1.CreatedAt.Add(time.Duration(i+1) * schedule.Every)
		case i < len(schedule.Milestones):
			parts[i].Title = schedule.Milestones[i].Title
		case v.V1.Definition.Agreed:
			parts[i].Title = v.V1.Definition.Message.Milestones[i].Description
		}
	}
	return parts
}

// proven reports whether the chain has a proof for the latest delivery's part.
func (v *view) proven() bool {
	_, proven := v.v1.Proofs[v.partUpTo(v.Delivery.UpTo).Index]
	return proven
}

func (v *view) fullyFunded() bool { return v.Task.Funded.Cmp(v.Total) >= 0 }
