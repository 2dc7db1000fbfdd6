package v1

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// step is a write on a task that exists. Its key names the task and the step, and
// it draws on the task's commitment.
type step struct {
	op string
	// name ends the key, and spells out the arguments. It defaults to op.
	name string
	// to defaults to the registry.
	to   common.Address
	data []byte
	// requires is tested before signing, since the contracts accept much that loses money.
	requires func(standing) error
	// build, if set, completes a call that depends on the chain.
	build func(context.Context, standing, *evm.Call) error
	// done marks a step that can recur on one task. It reports whether the task is as the step would leave it.
	done func(standing) bool
	// untilDone repeats it within one call.
	untilDone bool
	spender   common.Address

	paysIn, essential, mayEnd bool
}

func (c *Client) take(ctx context.Context, id azzle.TaskID, s step) (*evm.Receipt, error) {
	if err := cmp.Or(validateID(id), c.writer.Writable()); err != nil {
		return nil, fail(s.op, id, err)
	}
	if s.paysIn && c.exitOnly {
		return nil, fail(s.op, id, c.mayPayIn())
	}
	key := c.writer.Commitment(id) + "/" + cmp.Or(s.name, s.op)
	// A call that is fixed is rehearsed while the task is read.
	to, fixed := cmp.Or(s.to, c.manifest.TaskRegistry), s.build == nil && s.done == nil
	// needless is why a step that was found done could not have been taken.
	var needless error
	w := core.Write{
		Op: s.op, Task: id, Key: key, Terms: key, Spender: s.spender, MayEnd: s.mayEnd, Once: !s.untilDone,
		Prepare: func(ctx context.Context) (*evm.Call, error) {
			rehearsal := ahead.StartIf(fixed, func() (*evm.Rehearsal, error) { return c.sender.Rehearse(ctx, &evm.Call{To: to, Data: s.data}) })
			st, err := c.standing(ctx, id)
			if err != nil {
				return nil, err
			}
			if s.done != nil && s.done(st) {
				needless = s.requires(st)
				return nil, core.ErrDone
			}
			call := &evm.Call{To: to, Data: s.data, Intent: pay.Intent{Under: c.writer.Commitment(id), Essential: s.essential}}
			if err := s.requires(st); err != nil {
				return nil, err
			}
			switch {
			case fixed:
				call.Rehearsal, err = rehearsal()
			case s.build != nil:
				err = s.build(ctx, st, call)
			}
			return call, err
		},
		Diagnose: func(ctx context.Context) error {
			st, err := c.standing(ctx, id)
			if err != nil {
				return err
			}
			return s.requires(st)
		},
	}
	if s.done == nil {
		return c.writer.Send(ctx, w)
	}
	receipt, err := c.writer.Converge(ctx, core.Series(key), w)
	if receipt == nil && err == nil {
		return nil, fail(s.op, id, needless)
	}
	return receipt, err
}

// standing is a task as one wallet faces it. Its methods each test one condition.
type standing struct {
	*Task
	me      *Account
	fees    Fees
	dispute Dispute
}

func (c *Client) standing(ctx context.Context, id azzle.TaskID) (standing, error) {
	fees, err := c.fees(ctx)
	if err != nil {
		return standing{}, err
	}
	var b evm.Batch
	me := c.readAccount(&b, c.Address())
	t, err := c.task(ctx, &b, id)
	if err != nil {
		return standing{}, err
	}
	return standing{Task: t, me: me(t.Block), fees: fees, dispute: *cmp.Or(t.Dispute, &Dispute{})}, nil
}

func (s standing) is(states ...State) error {
	remedy := "read it again before the next step"
	switch {
	case slices.Contains(states, s.State):
		return nil
	case s.State == Paused:
		return problem(ErrPaused, "the task is paused because the deposit of %s is too low, and can be deleted from %s; that wallet must call Rescue first",
			s.Pause.Culprit, core.Stamp(s.Pause.EndsAt))
	case s.State == Deleted:
		return problem(ErrDeleted, "the task was deleted after a pause, and its escrow refunded; nothing more can be done with it")
	case s.State.Ended():
		remedy = "nothing more can be done with it"
	}
	return problem(azzle.ErrWrongState, "the task is %s, not %s; %s", s.State, core.Either(states, State.String), remedy)
}

func (s standing) iAm(role string, addresses ...common.Address) error {
	return unless(slices.Contains(addresses, s.me.Address), azzle.ErrNotAllowed,
		"the task's %s is %s, and this wallet is %s; use that wallet", role, core.Either(addresses, common.Address.Hex), s.me.Address)
}

func (s standing) iAmPoster() error { return s.iAm("poster", s.Poster) }
func (s standing) iAmWorker() error { return s.iAm("worker", s.Worker) }
func (s standing) iAmParty() error  { return s.iAm("poster or worker", s.Poster, s.Worker) }

func (s standing) answered() error {
	return unless(!s.Invited, azzle.ErrWrongState, "the task is an invitation that its worker has not answered; wait for AcceptHire or DeclineHire")
}

func (s standing) inTime(remedy string) error {
	now := s.Block.Time
	return unless(!now.After(s.Deadline), azzle.ErrTooLate, "the deadline is %s, and chain time is %s; %s", core.Stamp(s.Deadline), core.Stamp(now), remedy)
}

func (s standing) after(what string, last time.Time) error {
	return core.After(what, last, s.Block.Time)
}
