package v1

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// The deployed registry lacks these functions, and so do its bindings.
const (
	acceptInvitation  = "acceptDirectHire(uint256)"
	declineInvitation = "declineDirectHire(uint256)"
)

func packAnswer(function string, id azzle.TaskID) []byte {
	return append(crypto.Keccak256([]byte(function))[:4], common.BigToHash(core.Big(id)).Bytes()...)
}

// Agreement is what a negotiation ends in: terms, and both parties' [settlement.Acceptance] of their digest.
type Agreement struct {
	Terms *settlement.Terms
	// Layout defaults to [settlement.LayoutV1].
	Layout                           settlement.Layout
	PosterSignature, WorkerSignature string
}

// verify returns the digest that both parties have signed.
func (c *Client) verify(a *Agreement) (common.Hash, error) {
	if a == nil || a.Terms == nil {
		return common.Hash{}, problem(azzle.ErrInvalid, "the agreement has no terms")
	}
	t := a.Terms
	digest, err := digestOf(t, a.Layout)
	if err := cmp.Or(
		c.validateTerms(t), err,
		unless(t.Worker != nobody && t.Worker != t.Poster, azzle.ErrInvalid, "a direct hire needs a worker other than the poster; use Post for an open task"),
		unless(a.Layout != settlement.LayoutBridge13 || t.Registry == c.manifest.TaskRegistry, azzle.ErrInvalid, "the terms are for another registry, %s", t.Registry),
	); err != nil {
		return common.Hash{}, err
	}
	acceptance := settlement.Acceptance{Version: settlement.V1, ChainID: c.manifest.ChainID, Digest: digest, Poster: t.Poster, Worker: t.Worker}
	signed := func(party string, signer common.Address, signature string) error {
		if err := acceptance.Verify(signer, signature); err != nil {
			return &azzle.Error{Kind: ErrTerms, Err: err, Detail: fmt.Sprintf("the %s has not signed digest %s; finish the negotiation first", party, digest)}
		}
		return nil
	}
	return digest, cmp.Or(signed("poster", t.Poster, a.PosterSignature), signed("worker", t.Worker, a.WorkerSignature))
}

// Hire creates a task for the agreed worker (TaskRegistry.createTask), with no fee. The task is then
// [Active], or on some deployments [Task.Invited]. Signatures never expire, so each digest makes one
// task: calling again returns it. The gate is asked for the reward and the gas of every later step.
//
// No arbitrator can register for a task that is active at once, so a dispute over it is split in half.
func (c *Client) Hire(ctx context.Context, a *Agreement) (azzle.TaskID, error) {
	const op = "hire"
	digest, err := c.verify(a)
	if err := cmp.Or(c.writer.Writable(), c.mayPayIn(), err); err != nil {
		return noTask, fail(op, noTask, err)
	}
	t, key := a.Terms, c.writer.Key("hire/%s", digest)
	if t.Poster != c.Address() {
		return noTask, fail(op, noTask, problem(azzle.ErrNotAllowed, "the poster is %s, and this wallet is %s; use that wallet", t.Poster, c.Address()))
	}
	return c.create(ctx, core.Write{Op: op, Key: key, Terms: key, Prepare: func(ctx context.Context) (*evm.Call, error) {
		readLater := ahead.Start(func() ([]pay.Charge, error) { return c.posterCharges(ctx, t) })
		if err := c.canHire(ctx, t); err != nil {
			return nil, err
		}
		later, err := readLater()
		return &evm.Call{
			To: c.manifest.TaskRegistry,
			Data: c.registry.PackCreateTask(t.Worker, t.Token, t.TotalAmount, modeNumber(t.EscrowMode), digest, word(t.Deadline), t.ReplacementAllowed,
				t.MilestoneAmounts, cmp.Or(t.StreamRate, common.Big0), cmp.Or(t.HourBlockSize, common.Big0)),
			Intent: pay.Intent{Purpose: fmt.Sprintf("hire %s for %s", t.Worker, c.USDC().Units(t.TotalAmount)), Later: later},
		}, err
	}})
}

func (c *Client) canHire(ctx context.Context, t *settlement.Terms) error {
	fees, err := c.fees(ctx)
	if err != nil {
		return err
	}
	var b evm.Batch
	poster, worker := c.readAccount(&b, t.Poster), c.readAccount(&b, t.Worker)
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return err
	}
	return cmp.Or(
		validateDeadline(chainTime(word(t.Deadline)), head.Time, azzle.ErrTooLate),
		poster(head).has(fees.EntryDeposit), worker(head).has(fees.EntryDeposit),
	)
}

// AcceptHire is the worker's side of a direct hire. It fails with [ErrTerms] unless the task is
// the agreed one. An invitation it accepts (acceptDirectHire); a task that was active at once needs
// no transaction, and the receipt is nil. Start work only once the task is also funded.
func (c *Client) AcceptHire(ctx context.Context, id azzle.TaskID, a *Agreement) (*evm.Receipt, error) {
	const op = "accept"
	if _, err := c.verify(a); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, data: packAnswer(acceptInvitation, id), paysIn: true,
		requires: func(s standing) error {
			if s.Invited {
				return cmp.Or(s.iAmWorker(), s.checkTerms(a.Terms, a.Layout), s.inTime("decline it"))
			}
			return cmp.Or(s.is(Active, InReview), s.iAmWorker(), s.checkTerms(a.Terms, a.Layout))
		},
		build: func(ctx context.Context, s standing, call *evm.Call) error {
			if !s.Invited {
				return core.ErrDone
			}
			gas, err := c.taskGas(ctx, len(s.Milestones), 0)
			call.Intent = pay.Intent{Later: []pay.Charge{gas}}
			return err
		},
	})
}

// DeclineHire turns an invitation down, which ends it as [Expired] (declineDirectHire).
func (c *Client) DeclineHire(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "decline", data: packAnswer(declineInvitation, id), essential: true,
		requires: func(s standing) error {
			return cmp.Or(
				unless(s.State != Active, azzle.ErrWrongState, "the task is active, and can no longer be declined; leave it undone, and expire it after %s", core.Stamp(s.Deadline)),
				s.is(Claimed), s.iAmWorker(),
				unless(s.Invited, azzle.ErrWrongState, "the task was claimed on the search market, and is no invitation; use Leave"),
			)
		},
	})
}
