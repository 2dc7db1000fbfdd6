package v1

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// FirstTier returns the tier at which a dispute over the task opens.
func (t *Task) FirstTier() int {
	switch {
	case t.Value < money.Dollar:
		return 0
	case t.Value < 100*money.Dollar:
		return 1
	}
	return 2
}

// Candidates returns, in their order, those of the given arbitrators who stand by for a task at its
// block, keep the deposit for that, and are no party to it. See also [Account.Qualifies].
func (c *Client) Candidates(ctx context.Context, t *Task, among []common.Address) (candidates []*Account, err error) {
	const op = "check the arbitrators of"
	fees, err := c.fees(ctx)
	if err != nil || len(among) == 0 {
		return nil, fail(op, t.ID, err)
	}
	b, standbys := batchAt(t.Block), make([]standby, len(among))
	for i, who := range among {
		standbys[i] = c.readStandby(b, t.ID, who)
	}
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return nil, fail(op, t.ID, err)
	}
	for i, who := range among {
		if a := standbys[i].account(head); standbys[i].registered.Value && who != t.Poster && who != t.Worker && a.has(fees.EntryDeposit) == nil {
			candidates = append(candidates, a)
		}
	}
	return candidates, nil
}

// standby is an arbitrator's account, and whether it has registered for a task.
type standby struct {
	account    func(evm.Head) *Account
	registered *evm.Result[bool]
}

func (c *Client) readStandby(b *evm.Batch, id azzle.TaskID, who common.Address) standby {
	getter := c.arbitration.PackRegisteredArbitrator(core.Big(id), who)
	return standby{c.readAccount(b, who), evm.Read(b, c.manifest.ArbitrationModule, getter, c.arbitration.UnpackRegisteredArbitrator)}
}

// HireSent reports whether the journal has a [Client.Hire] of the terms with a digest that landed, or still may.
func (c *Client) HireSent(ctx context.Context, digest common.Hash) (bool, error) {
	const op = "look up a hire"
	if err := c.writer.Writable(); err != nil {
		return false, fail(op, noTask, err)
	}
	sent, err := c.writer.Sent(ctx, c.writer.Key("hire/%s", digest))
	return sent, fail(op, noTask, err)
}

// CheckSound fails with [ErrTerms] if a task could not pay what it declares, which the contracts do not check.
func (c *Client) CheckSound(t *Task) error { return fail("check", t.ID, c.sound(t)) }
