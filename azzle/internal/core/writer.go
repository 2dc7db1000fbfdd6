package core

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Writer makes one wallet's transactions on one market.
type Writer struct {
	// Sender is nil for a client that only reads.
	Sender *evm.Sender
	// Rail names the wallet and the market in the journal, and starts every key.
	Rail string
	// Verify proves the manifest. It runs before each signature but a withdrawal's.
	Verify func(context.Context) error
	// Meaning explains a revert. The kind is nil for one that it does not know.
	Meaning func(*evm.RevertError) (detail string, kind error)
	// CloseOut ends a task's commitment if it is over.
	CloseOut func(context.Context, TaskID) (closed bool, err error)

	// seriesFloors holds a lower bound of each series' newest number in the journal.
	seriesFloors sync.Map
}

// Attach gives the writer a wallet, if there is one, and the sender its handler.
func (c *Writer) Attach(sender *evm.Sender, registry common.Address, h evm.Handler) {
	if sender != nil {
		c.Sender, c.Rail = sender, fmt.Sprintf("azzle/%d/%s/%s", sender.Client().ChainID(), registry, sender.Address())
		sender.Register(c.Rail, h)
	}
}

// ValidateChain checks that a client's node, sender and manifest belong together.
func ValidateChain(chain *evm.Client, sender *evm.Sender, chainID uint64) error {
	switch {
	case chain == nil:
		return Problem(ErrInvalid, "the chain is nil; get one from evm.Dial")
	case sender != nil && sender.Client() != chain:
		// Otherwise a read could miss the sender's last transaction.
		return Problem(ErrInvalid, "the sender uses another evm.Client; pass sender.Client() as the chain")
	case chainID != chain.ChainID():
		return BadField("chainId", "is %d, but the node serves chain %d; use that chain's manifest or another node", chainID, chain.ChainID())
	}
	return nil
}

// Restore is [evm.Sender.Restore].
func (c *Writer) Restore(ctx context.Context) error {
	err := c.Writable()
	if err == nil {
		err = c.Sender.Restore(ctx)
	}
	return Fail("restore", TaskID{}, err)
}

// CatchUp is [evm.Sender.CatchUp]. Without a wallet there is nothing to catch up with.
func (c *Writer) CatchUp(ctx context.Context) error {
	if c.Sender == nil {
		return nil
	}
	return c.Sender.CatchUp(ctx)
}

// Sent reports whether the journal has a write that landed, or still may.
func (c *Writer) Sent(ctx context.Context, key string) (bool, error) {
	op, err := c.Sender.Gate().Operation(ctx, key)
	if errors.Is(err, pay.ErrNotFound) {
		return false, nil
	}
	return err == nil && (op.State == pay.Paid || op.State == pay.Unknown), err
}

// AtConfirmed makes a batch read the newest confirmed block, and reports whether there is one. A node that lacks
// the wallet's last receipt is then refused, since it would show a task as it was before another process entered it.
func (c *Writer) AtConfirmed(ctx context.Context, b *evm.Batch) (bool, error) {
	if err := c.Sender.CatchUp(ctx); err != nil {
		return false, err
	}
	if depth := c.Sender.Confirmations() - 1; depth > 0 {
		head, err := c.Sender.Client().Head(ctx)
		if err != nil || head.Number < depth {
			return false, err
		}
		b.At(head.Number - depth)
	}
	return true, nil
}

// CommittedTasks returns the tasks among open commitments, and ends those of approvals.
func (c *Writer) CommittedTasks(ctx context.Context, market Market, open []pay.Commitment) (ids []TaskID, errs []error) {
	gate := c.Sender.Gate()
	for _, commitment := range open {
		digits, _ := strings.CutPrefix(commitment.Name, c.Key("task/"))
		if number, err := strconv.ParseUint(digits, 10, 64); err == nil {
			ids = append(ids, TaskID{Market: market, Number: number})
			continue
		}
		// An approval's commitment outlives the lock of the same name only if its payment was cut short.
		errs = append(errs, gate.UnlessBusy(ctx, commitment.Name, func() error {
			return gate.EndCommitment(ctx, commitment.Name, nil, "")
		}))
	}
	return ids, errs
}

// GasCharge prices gas that is budgeted ahead of the call that uses it.
func GasCharge(ctx context.Context, chain *evm.Client, gas uint64) (pay.Charge, error) {
	cost, err := chain.GasCost(ctx, gas)
	return pay.Charge{Class: pay.Gas, Amount: cost}, err
}
