package roles

import (
	"context"
	"errors"
	"time"

	"github.com/souk/souk/azzle"
)

// Join has the verifier bond in both markets and take a seat on their panels, within the
// budget's deposit caps, and top up a bond that was slashed. Call it before Run.
func (vr *Verifier) Join(markets *azzle.Markets, params *azzle.PanelParams) {
	vr.keepSeat = func(ctx context.Context) (time.Time, error) { return time.Time{}, markets.JoinPanel(ctx, params) }
}

// Retire has the verifier rule on its open cases, give up its seat and withdraw its
// bonds, which takes a week. Run then returns nil. Call it before Run.
func (vr *Verifier) Retire(markets *azzle.Markets) {
	// The seat that no task has keeps Run from returning.
	vr.book.seat(nextTask)
	vr.Drain()
	vr.keepSeat = func(ctx context.Context) (time.Time, error) {
		if len(vr.book.list()) > 0 {
			return time.Time{}, nil // the end of each case leads back here
		}
		again, err := markets.Retire(ctx)
		if err == nil && again.IsZero() {
			vr.log.InfoContext(ctx, "retired; the bonds are back in the wallet")
			vr.book.stand(nextTask)
		}
		return again, err
	}
}

func (vr *Verifier) tend(ctx context.Context) (wake time.Time, err error) {
	if vr.keepSeat != nil {
		wake, err = vr.keepSeat(ctx)
	}
	return wake, errors.Join(err, vr.client.CollectPayouts(ctx))
}

// wakeUp takes on the cases that are waiting, so that draining leaves none behind. It says
// why no more will come, if none will, and runs on, since the owner can change that.
func (vr *Verifier) wakeUp(ctx context.Context) error {
	account, err := vr.client.Account(ctx, vr.client.Address())
	if err != nil {
		return err
	}
	vr.bondPerCase.Store(account.MinimumBond.Units())
	switch {
	case vr.keepSeat != nil:
	case !account.OnPanel:
		vr.log.WarnContext(ctx, "this wallet is not on the market's panel, so it gets no cases; have it join", "wallet", account.Address)
	case !account.Eligible:
		vr.log.WarnContext(ctx, "this wallet's bond cannot back another case, so it gets no new ones; add to the bond",
			"bond", account.Bond, "per_case", account.MinimumBond, "open_cases", account.OpenCases)
	}
	cases, err := vr.discover(ctx)
	for _, id := range cases {
		err = errors.Join(err, vr.note(ctx, id, func(*notes) {}))
	}
	return err
}
