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
	if vr.dryRun() {
		vr.keepSeat = vr.rehearseJoin(markets, params)
	}
}

// Retire has the verifier rule on its open cases, give up its seat and withdraw its
// bonds, which takes a week. Run then returns nil. Call it before Run.
func (vr *Verifier) Retire(markets *azzle.Markets) { vr.retire(markets.Retire) }

// retire calls withdraw, once no case is open, until it gives no time to call again.
func (vr *Verifier) retire(withdraw func(context.Context) (time.Time, error)) {
	vr.book.pin(true)
	vr.retiring = true
	vr.bot.Drain()
	vr.keepSeat = func(ctx context.Context) (time.Time, error) {
		if c, err := vr.book.count(ctx); c.open > 0 || err != nil {
			return time.Time{}, err // the end of each case leads back here
		}
		again, err := withdraw(ctx)
		if err == nil && again.IsZero() {
			vr.log.InfoContext(ctx, "retired; the bonds are back in the wallet")
			vr.book.pin(false)
		}
		return again, err
	}
}

// Drain has the verifier rule on its open cases and leave the panels, and then makes Run
// return nil. It cannot refuse a case that comes before it has left. Its bonds stay, for
// a later [Verifier.Join] or [Verifier.Retire]. It can be called before or during Run.
// In a fleet, only the last process to drain leaves the panels.
func (vr *Verifier) Drain() {
	if vr.retiring || vr.draining.Swap(true) {
		return
	}
	vr.book.pin(true)
	vr.bot.Drain()
	vr.loop.Poke(item{activity: tending})
}

// leave lets Run return once no case can come that would be left to time out.
func (vr *Verifier) leave(ctx context.Context) error {
	switch c, err := vr.book.count(ctx); {
	case err != nil:
		return err
	case c.others > 0:
		vr.book.pin(false)
		return nil
	case c.open > 0:
		return nil // the end of each case leads back here
	}
	if vr.v2 != nil {
		if err := vr.leavePanel(ctx); err != nil {
			return err
		}
	}
	if err := vr.takeCases(ctx); err != nil {
		return err
	}
	c, err := vr.book.count(ctx)
	if c.open == 0 && err == nil {
		vr.book.pin(false)
	}
	return err
}

func (vr *Verifier) leavePanel(ctx context.Context) error {
	if err := vr.v2.LeavePanel(ctx); err != nil {
		return err
	}
	account, err := vr.v2.Account(ctx, vr.client.Address())
	if err != nil {
		return err
	}
	// Only the market's owner can take back a seat that it gave, but no case goes to a bond on its way out.
	if account.OnPanel && account.Eligible && account.OpenCases == 0 {
		_, err := vr.v2.ScheduleBondWithdrawal(ctx)
		if errors.Is(err, azzle.ErrWrongState) {
			vr.log.ErrorContext(ctx, "this wallet cannot leave the panel, and each case that it misses costs part of its bond", "reason", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (vr *Verifier) tend(ctx context.Context) (wake time.Time, err error) {
	switch {
	case vr.draining.Load() && !vr.retiring:
		err = vr.exclusively(ctx, vr.leave)
	case vr.keepSeat != nil:
		err = vr.exclusively(ctx, func(ctx context.Context) (err error) {
			wake, err = vr.keepSeat(ctx)
			return err
		})
	}
	return wake, errors.Join(err, vr.client.CollectPayouts(ctx))
}

// wakeUp takes on the cases that are waiting, so that draining leaves none behind. It says
// why no more will come, if none will, and runs on, since the owner can change that.
func (vr *Verifier) wakeUp(ctx context.Context) error {
	if vr.v1 != nil {
		return vr.wakeUpV1(ctx)
	}
	account, err := vr.v2.Account(ctx, vr.client.Address())
	if err != nil {
		return err
	}
	vr.bondPerCase.Store(account.MinimumBond.Units())
	switch {
	case vr.keepSeat != nil, vr.draining.Load():
	case !account.OnPanel:
		vr.log.ErrorContext(ctx, "this wallet is not on the market's panel, so it gets no cases; have it join", "wallet", account.Address)
	case !account.Eligible:
		vr.log.ErrorContext(ctx, "this wallet's bond cannot back another case, so it gets no new ones; add to the bond",
			"bond", account.Bond, "per_case", account.MinimumBond, "open_cases", account.OpenCases)
	}
	return vr.takeCases(ctx)
}

func (vr *Verifier) takeCases(ctx context.Context) error {
	cases, err := vr.cases(ctx)
	for _, id := range cases {
		err = errors.Join(err, vr.note(ctx, id, func(*notes) {}))
	}
	return err
}
