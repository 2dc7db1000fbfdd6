package azzle

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// step is a write on a task that exists. Its key names the task and the step, and
// it draws on the task's commitment.
type step struct {
	op string
	// name ends the key, and spells out the arguments. It defaults to op.
	name string
	to   common.Address
	data []byte
	// build, if set, completes a call that depends on the chain.
	build func(context.Context, *evm.Call) error
	// requires restates the contract's conditions, to say which one a revert means.
	requires func(standing) error
	spender  common.Address

	essential, mayEnd bool
}

func (c *Client) take(ctx context.Context, id TaskID, s step) (*evm.Receipt, error) {
	if err := c.validateID(id); err != nil {
		return nil, fail(s.op, id, err)
	}
	key := c.writer.Commitment(id) + "/" + cmp.Or(s.name, s.op)
	return c.writer.Send(ctx, core.Write{
		Op: s.op, Task: id, Key: key, Terms: key, Spender: s.spender, MayEnd: s.mayEnd,
		Prepare: func(ctx context.Context) (*evm.Call, error) {
			call := &evm.Call{To: s.to, Data: s.data, Intent: pay.Intent{Under: c.writer.Commitment(id), Essential: s.essential}}
			if s.build == nil {
				return call, nil
			}
			return call, s.build(ctx, call)
		},
		Diagnose: func(ctx context.Context) error {
			st, err := c.standing(ctx, new(evm.Batch), id)
			if err != nil {
				return err
			}
			return s.requires(st)
		},
	})
}

// standing is a task as one wallet faces it. Its methods each test one condition.
type standing struct {
	*Task
	me common.Address
	// dispute is the task's, or zero.
	dispute Dispute
	fees    fees
	// price is the oracle's, or the task's own while the oracle is invalid.
	price      price
	oracleErr  error
	collateral collateral
}

// standing runs a batch with a task and its prices added to it.
func (c *Client) standing(ctx context.Context, b *evm.Batch, id TaskID) (standing, error) {
	return c.standingWith(ctx, b, id, withoutScope)
}

func (c *Client) standingWith(ctx context.Context, b *evm.Batch, id TaskID, scope scopeChoice) (standing, error) {
	fees, price, collateral := c.readTaskFees(b, id), c.readPrice(b), c.readCollateral(b, c.Address())
	t, err := c.taskWith(ctx, b, id, scope)
	if err != nil {
		return standing{}, err
	}
	p, err := price()
	if err != nil {
		p = t.recordedPrice()
	}
	return standing{Task: t, me: c.Address(), dispute: *cmp.Or(t.Dispute, &Dispute{}), fees: fees(), price: p, oracleErr: err, collateral: collateral()}, nil
}

func (s standing) is(states ...State) error {
	if slices.Contains(states, s.State) {
		return nil
	}
	remedy := "read it again before the next step"
	if s.State.Ended() {
		remedy = "nothing more can be done with it"
	}
	return problem(ErrWrongState, "the task is %s, not %s; %s", s.State, core.Either(states, State.String), remedy)
}

func (s standing) iAm(role string, addresses ...common.Address) error {
	if slices.Contains(addresses, s.me) {
		return nil
	}
	return problem(ErrNotAllowed, "the task's %s is %s, and this wallet is %s; use that wallet", role, core.Either(addresses, common.Address.Hex), s.me)
}

func (s standing) iAmPoster() error { return s.iAm("poster", s.Poster) }
func (s standing) iAmParty() error  { return s.iAm("poster or worker", s.Poster, s.Worker) }

func (s standing) by(what string, last time.Time, remedy string) error {
	if !s.Block.Time.After(last) {
		return nil
	}
	return problem(ErrTooLate, "%s was %s, and chain time is %s; %s", what, core.Stamp(last), core.Stamp(s.Block.Time), remedy)
}

func (s standing) after(what string, last time.Time) error {
	return core.After(what, last, s.Block.Time)
}
