package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// Write is one transaction, and all that is needed to make it at most once.
type Write struct {
	Op   string
	Task TaskID
	// Key and Terms are as in [pay.Gate.Begin].
	Key, Terms string
	// Prepare builds the call, unless the journal has it already. It may return ErrDone.
	Prepare func(context.Context) (*evm.Call, error)
	// Diagnose, if set, reads the chain after a revert and says what stands in the way.
	Diagnose func(context.Context) error
	// Spender, if set, takes the call's first charge from the wallet, and so needs an approval.
	Spender common.Address
	// MayEnd marks a call after which the task's commitment may be over.
	MayEnd bool
	// Withdrawal marks a call that can only bring the wallet's own money back, which no fault in the manifest may hold up.
	Withdrawal bool
	// Once makes [Writer.Converge] stop after one new transaction.
	Once bool
}

// ErrDone means that the chain is already as a write would leave it.
var ErrDone = errors.New("nothing is left to do")

// Send makes a write and names its failure. The receipt is nil if there was nothing to do.
func (c *Writer) Send(ctx context.Context, w Write) (*evm.Receipt, error) {
	if err := c.Writable(); err != nil {
		return nil, Fail(w.Op, w.Task, err)
	}
	transact := c.transact
	if w.Spender != (common.Address{}) {
		transact = c.transactWithApproval
	}
	receipt, err := transact(ctx, w)
	switch {
	case errors.Is(err, ErrDone):
		return nil, nil
	case err != nil:
		return nil, Fail(w.Op, w.Task, c.diagnose(ctx, w, err))
	case w.MayEnd:
		// The call has succeeded either way, and the gate's own checks do this too.
		_, _ = c.CloseOut(ctx, w.Task)
	}
	return receipt, nil
}

// Writable fails unless there is a wallet.
func (c *Writer) Writable() error {
	if c.Sender == nil {
		return Problem(ErrReadOnly, "the client has no wallet; give it Options.Sender")
	}
	return nil
}

func (c *Writer) transact(ctx context.Context, w Write) (*evm.Receipt, error) {
	return c.Sender.Send(ctx, w.Key, w.Terms, func(ctx context.Context) (*evm.Call, error) {
		if !w.Withdrawal {
			if err := c.Verify(ctx); err != nil {
				return nil, err
			}
		}
		call, err := w.Prepare(ctx)
		if err != nil {
			return nil, err
		}
		call.Intent.Rail = c.Rail
		call.Intent.Purpose = w.purpose(call)
		return call, nil
	})
}

func (w Write) purpose(call *evm.Call) string {
	return cmp.Or(call.Intent.Purpose, strings.TrimSpace(w.Op+" "+w.Task.String()))
}

func (c *Writer) diagnose(ctx context.Context, w Write, err error) error {
	revert, reverted := errors.AsType[*evm.RevertError](err)
	if !reverted || w.Diagnose == nil {
		return c.Explain(err)
	}
	found, ok := errors.AsType[*Error](w.Diagnose(ctx))
	if !ok || found.Err != nil {
		return c.Explain(err)
	}
	return &Error{Kind: found.Kind, Detail: found.Detail, Revert: revert.Reason, Err: err}
}

// Key makes a name in the journal that no other wallet, market or chain shares.
func (c *Writer) Key(format string, args ...any) string {
	return c.Rail + "/" + fmt.Sprintf(format, args...)
}

// Commitment names a task's commitment, and starts the keys of its steps.
func (c *Writer) Commitment(id TaskID) string { return c.Key("task/%d", id.Number) }

// NewestNumber returns the journal's last number in a series of keys, or else least.
func (c *Writer) NewestNumber(ctx context.Context, least uint64, key func(uint64) string) (uint64, error) {
	for n := least; ; n++ {
		if _, err := c.Sender.Gate().Operation(ctx, key(n+1)); errors.Is(err, pay.ErrNotFound) {
			return n, nil
		} else if err != nil {
			return n, err
		}
	}
}

// FailedOnChain reports whether err is of a transaction that was sent, and can never take effect.
func FailedOnChain(err error) bool {
	revert, reverted := errors.AsType[*evm.RevertError](err)
	return reverted && revert.Hash != common.Hash{} || errors.Is(err, evm.ErrReplaced)
}

// Exclusively keeps the wallet's other goroutines, and the rest of its fleet, away from name while fn runs.
func (c *Writer) Exclusively(ctx context.Context, name string, fn func(context.Context) (*evm.Receipt, error)) (receipt *evm.Receipt, err error) {
	err = c.Sender.Gate().Exclusively(ctx, name, func(ctx context.Context) error {
		receipt, err = fn(ctx)
		return err
	})
	return receipt, err
}

// InSeries runs fn once no step with a key under prefix is in flight, for steps
// whose arguments depend on what the earlier ones did.
func (c *Writer) InSeries(ctx context.Context, prefix string, fn func(context.Context) (*evm.Receipt, error)) (*evm.Receipt, error) {
	if err := c.Writable(); err != nil {
		return nil, err
	}
	return c.Exclusively(ctx, prefix, func(ctx context.Context) (*evm.Receipt, error) {
		for op, err := range c.Sender.Gate().Operations(ctx, pay.Query{Open: true}) {
			if err != nil {
				return nil, err
			}
			if !strings.HasPrefix(op.Key, prefix+"/") {
				continue
			}
			_, err := c.Sender.Send(ctx, op.Key, op.Key, NothingNew)
			if pay.StateOf(err) == pay.Unknown {
				return nil, err
			}
		}
		return fn(ctx)
	})
}

// Explain gives a kind to a revert or a lack of ether. Any other error is returned as it is.
func (c *Writer) Explain(err error) error {
	if _, explained := errors.AsType[*Error](err); explained {
		return err
	}
	if errors.Is(err, evm.ErrInsufficientFunds) {
		return &Error{Kind: ErrInsufficientFunds, Detail: err.Error(), Err: err}
	}
	revert, ok := errors.AsType[*evm.RevertError](err)
	if !ok {
		return err
	}
	detail, kind := c.Meaning(revert)
	return &Error{Kind: cmp.Or(kind, ErrReverted), Detail: cmp.Or(detail, err.Error()), Revert: revert.Reason, Err: err}
}

// refusedByMarket reports whether err is a revert in the market's own words, and so not a token's.
func (c *Writer) refusedByMarket(err error) bool {
	revert, ok := errors.AsType[*evm.RevertError](err)
	if !ok || revert.Reason == "" {
		return false
	}
	_, kind := c.Meaning(revert)
	return kind != nil
}
