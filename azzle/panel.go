package azzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const maxPanelCases = 1000

// basePanelOwner is BotledPanelOwner on Base, which AZZLE's manifests do not name.
var basePanelOwner = common.HexToAddress("0xF7E5A611154C8d30A03791409F2606C278597a04")

// Seat is an address's standing with the contract that seats arbitrators on both
// markets' panels (BotledPanelOwner).
type Seat struct {
	// Open says that the contract exists and still owns both panels.
	Open bool
	// Pledge is the ETH that a new seat takes. Leaving returns it.
	Pledge money.Amount
	// Seated says that the address has a pledge with the contract.
	Seated bool
	// Kickable says that a bond has fallen short, so that anyone can take the seat
	// away and the pledge with it. Call [Markets.JoinPanel] or [Client.LeavePanel] at once.
	Kickable bool
}

// panelOwner is zero if the chain has none.
func (c *Client) panelOwner() common.Address {
	if c.manifest.ChainID == baseChainID {
		return cmp.Or(c.manifest.PanelOwner, basePanelOwner)
	}
	return c.manifest.PanelOwner
}

// seatSeries orders joining and leaving. A seat is in both markets, so their clients share it.
func (c *Client) seatSeries() core.Series {
	return core.Series(fmt.Sprintf("azzle/%d/%s/%s/seat", c.manifest.ChainID, c.panelOwner(), c.Address()))
}

// Seat reads an address's seat in one round trip.
func (c *Client) Seat(ctx context.Context, address common.Address) (*Seat, error) {
	seat, err := c.seat(ctx, address)
	return seat, fail("read the seat of "+address.Hex(), TaskID{}, err)
}

func (c *Client) seat(ctx context.Context, address common.Address) (*Seat, error) {
	var b evm.Batch
	seat := c.readSeat(&b, address)
	if c.panelOwner() != (common.Address{}) {
		if _, err := c.chain.Do(ctx, &b); err != nil {
			return nil, err
		}
	}
	return seat(), nil
}

func (c *Client) readSeat(b *evm.Batch, address common.Address) func() *Seat {
	owner := c.panelOwner()
	if owner == (common.Address{}) {
		return func() *Seat { return &Seat{Pledge: c.ETH().Units(nil)} }
	}
	owns := evm.Read(b, owner, c.panel.PackOwnsModules(), c.panel.UnpackOwnsModules)
	actual := evm.Read(b, c.manifest.ArbitrationModule, c.arbitration.PackOwner(), c.arbitration.UnpackOwner)
	seated := evm.Read(b, owner, c.panel.PackIsSeated(address), c.panel.UnpackIsSeated)
	kickable := evm.Read(b, owner, c.panel.PackKickable(address), c.panel.UnpackKickable)
	pledge := c.readAmount(b, c.ETH(), owner, c.panel.PackPfand())
	return func() *Seat {
		// The module's word counts too, since any contract can say that it owns it.
		return &Seat{Open: owns.Value && actual.Value == owner, Pledge: pledge(), Seated: seated.Value, Kickable: kickable.Value}
	}
}

// PanelParams says what a seat should be good for. Nil means the defaults.
type PanelParams struct {
	// Cases is how many cases at once each market's bond should back. Zero means one.
	Cases int
}

// JoinPanel gets the wallet a seat on both markets' panels (BotledPanelOwner.join).
// It first raises each bond, as [Client.Ready] does, to a minimum bond for each case
// and one slash to spare, so that a single slash does not put the pledge at risk.
// For a wallet that has a seat it does only that, which is how to mend a slashed bond.
//
// The pledge counts against the deposit caps. Repeating the call, even after a crash, pays nothing twice.
func (m *Markets) JoinPanel(ctx context.Context, params *PanelParams) error {
	const op = "join the panel"
	c, cases := m.Standard, cmp.Or(cmp.Or(params, &PanelParams{}).Cases, 1)
	if err := cmp.Or(c.writer.Writable(), unless(0 < cases && cases <= maxPanelCases, ErrInvalid, "Cases is %d; give 1 to %d", cases, maxPanelCases)); err != nil {
		return fail(op, TaskID{}, err)
	}
	// Nothing is bonded for a seat that cannot be had.
	if _, err := c.joinCall(ctx); err != nil && !errors.Is(err, core.ErrDone) {
		return fail(op, TaskID{}, err)
	}
	for _, market := range m.clients() {
		if err := market.bondFor(ctx, cases); err != nil {
			return fail(op, TaskID{}, err)
		}
	}
	_, err := c.writer.Converge(ctx, c.seatSeries(), core.Write{Op: op, Prepare: c.joinCall})
	return err
}

// PlanPanel returns what [Markets.JoinPanel] would do for the bond in each market, and sends nothing.
// [Seat.Pledge] comes on top.
func (m *Markets) PlanPanel(ctx context.Context, params *PanelParams) (plans []*Plan, err error) {
	cases := max(cmp.Or(params, &PanelParams{}).Cases, 1)
	var reads []func() (*Plan, error)
	for _, market := range m.clients() {
		reads = append(reads, ahead.Start(func() (*Plan, error) { return market.planBond(ctx, cases) }))
	}
	for _, read := range reads {
		plan, err := read()
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

func (c *Client) planBond(ctx context.Context, cases int) (*Plan, error) {
	bond, err := c.bondTarget(ctx, cases)
	if err != nil {
		return nil, fail("plan to join the panel", TaskID{}, err)
	}
	return c.PlanReady(ctx, &ReadyParams{Bond: bond})
}

func (c *Client) bondFor(ctx context.Context, cases int) error {
	target, err := c.bondTarget(ctx, cases)
	if err == nil {
		_, err = c.Ready(ctx, &ReadyParams{Bond: target})
	}
	return err
}

func (c *Client) bondTarget(ctx context.Context, cases int) (money.Amount, error) {
	var b evm.Batch
	minimum := c.readAZL(&b, c.manifest.VerifierBondVault, c.bonds.PackMinimumBond())
	bond := c.readAZL(&b, c.manifest.VerifierBondVault, c.bonds.PackBonds(c.Address()))
	leaving := evm.Read(&b, c.manifest.VerifierBondVault, c.bonds.PackWithdrawReadyAt(c.Address()), c.bonds.UnpackWithdrawReadyAt)
	slash := evm.Read(&b, c.manifest.ArbitrationModule, c.arbitration.PackSlashCapBps(), c.arbitration.UnpackSlashCapBps)
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return money.Amount{}, err
	}
	target := c.azl(mulDivUp(minimum().Units(), big.NewInt(int64(cases)*bps+int64(slash.Value)), big.NewInt(bps)))
	if leaving.Value != 0 {
		// Only adding to a bond calls off its withdrawal.
		target = larger(target, bond().Add(c.azl(common.Big1)))
	}
	return target, nil
}

// joinCall returns core.ErrDone for a wallet that is on the panel.
func (c *Client) joinCall(ctx context.Context) (*evm.Call, error) {
	var b evm.Batch
	listed := evm.Read(&b, c.manifest.ArbitrationModule, c.arbitration.PackAuthorized(c.Address()), c.arbitration.UnpackAuthorized)
	ether, readSeat := c.readEtherPrice(&b), c.readSeat(&b, c.Address())
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return nil, err
	}
	seat := readSeat()
	switch {
	case seat.Seated || listed.Value:
		return nil, core.ErrDone
	case !seat.Open:
		return nil, problem(panelClosed.kind, "%s", panelClosed.detail)
	}
	p, err := ether()
	if err != nil {
		return nil, err
	}
	return &evm.Call{To: c.panelOwner(), Data: c.panel.PackJoin(), Value: seat.Pledge.Units(), Intent: pay.Intent{
		Purpose: fmt.Sprintf("pledge %s for a seat on the panels", seat.Pledge),
		Charges: []pay.Charge{p.charge(pay.Deposit, seat.Pledge)},
	}}, nil
}

// LeavePanel gives up the wallet's seat in both markets and takes its pledge back
// (BotledPanelOwner.leave). Without a seat it sends nothing. It fails with
// [ErrWrongState] while a case is open, or if the panel has nobody else.
func (c *Client) LeavePanel(ctx context.Context) error {
	_, err := c.writer.Converge(ctx, c.seatSeries(), core.Write{Op: "leave the panel", Prepare: func(ctx context.Context) (*evm.Call, error) {
		seat, err := c.seat(ctx, c.Address())
		if err != nil || !seat.Seated {
			return nil, cmp.Or(err, core.ErrDone)
		}
		return &evm.Call{To: c.panelOwner(), Data: c.panel.PackLeave(), Intent: pay.Intent{Essential: true}}, nil
	}})
	return err
}

// hasNoSeat first sees through a join that is in flight.
func (c *Client) hasNoSeat(ctx context.Context) error {
	if _, err := c.writer.Converge(ctx, c.seatSeries(), core.Write{Op: "join the panel", Prepare: core.NothingNew}); err != nil {
		return err
	}
	seat, err := c.seat(ctx, c.Address())
	if err != nil {
		return err
	}
	return unless(!seat.Seated, ErrWrongState, "anyone could then take this wallet's seat and its pledge; call LeavePanel first")
}

// Retire takes an arbitrator's money out of both markets, in the order that loses
// none: it leaves the panel, schedules the bonds' withdrawal, and withdraws those
// that are due. It returns the chain time at which to call it again, or zero once all is out.
func (m *Markets) Retire(ctx context.Context) (again time.Time, err error) {
	if err := m.Standard.LeavePanel(ctx); err != nil {
		return again, err
	}
	for _, c := range m.clients() {
		due, err := c.retire(ctx)
		if err != nil {
			return time.Time{}, fail("retire from the "+string(c.manifest.Market)+" market", TaskID{}, err)
		}
		if due.After(again) {
			again = due
		}
	}
	return again, nil
}

func (c *Client) retire(ctx context.Context) (due time.Time, err error) {
	for {
		a, err := c.account(ctx, c.Address())
		switch {
		case err != nil || a.Bond.IsZero():
			return time.Time{}, err
		case a.BondWithdrawableAt.IsZero():
			_, err = c.ScheduleBondWithdrawal(ctx)
		case a.Block.Time.Before(a.BondWithdrawableAt):
			return a.BondWithdrawableAt, nil
		default:
			_, err = c.WithdrawBond(ctx, &AmountParams{Key: c.writer.Key("retire/%d/%s", a.BondWithdrawableAt.Unix(), a.Bond.Units()), Amount: a.Bond})
			return time.Time{}, err
		}
		if err != nil {
			return time.Time{}, err
		}
	}
}
