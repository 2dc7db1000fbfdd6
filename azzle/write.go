package azzle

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

// write is one transaction, and all that is needed to make it at most once.
type write struct {
	op   string
	task TaskID
	// key and terms are as in [pay.Gate.Begin].
	key, terms string
	// prepare builds the call, unless the journal has it already. It may return errDone.
	prepare func(context.Context) (*evm.Call, error)
	// diagnose, if set, reads the chain after a revert and says what stands in the way.
	diagnose func(context.Context) error
	// spender, if set, takes the call's first charge from the wallet, and so needs an approval.
	spender common.Address
	// mayEnd marks a call after which the task's commitment may be over.
	mayEnd bool
}

// errDone means that the chain is already as a write would leave it.
var errDone = errors.New("nothing is left to do")

// send makes a write and names its failure. The receipt is nil if there was nothing to do.
func (c *Client) send(ctx context.Context, w write) (*evm.Receipt, error) {
	if err := c.writable(); err != nil {
		return nil, fail(w.op, w.task, err)
	}
	transact := c.transact
	if w.spender != (common.Address{}) {
		transact = c.transactWithApproval
	}
	receipt, err := transact(ctx, w)
	switch {
	case errors.Is(err, errDone):
		return nil, nil
	case err != nil:
		return nil, fail(w.op, w.task, w.explain(ctx, err))
	case w.mayEnd:
		// The call has succeeded either way, and the gate's own checks do this too.
		_, _ = c.closeOut(ctx, w.task)
	}
	return receipt, nil
}

func (c *Client) writable() error {
	if c.sender == nil {
		return problem(ErrReadOnly, "the client has no wallet; give it Options.Sender")
	}
	return nil
}

func (c *Client) transact(ctx context.Context, w write) (*evm.Receipt, error) {
	return c.sender.Send(ctx, w.key, w.terms, func(ctx context.Context) (*evm.Call, error) {
		if _, err := c.limits(ctx); err != nil {
			return nil, err
		}
		call, err := w.prepare(ctx)
		if err != nil {
			return nil, err
		}
		call.Intent.Rail = c.rail
		call.Intent.Purpose = w.purpose(call)
		return call, nil
	})
}

func (w write) purpose(call *evm.Call) string {
	return cmp.Or(call.Intent.Purpose, strings.TrimSpace(w.op+" "+w.task.String()))
}

func (w write) explain(ctx context.Context, err error) error {
	revert, reverted := errors.AsType[*evm.RevertError](err)
	if !reverted || w.diagnose == nil {
		return explain(err)
	}
	found, ok := errors.AsType[*Error](w.diagnose(ctx))
	if !ok || found.Err != nil {
		return explain(err)
	}
	return &Error{Kind: found.Kind, Detail: found.Detail, Revert: revert.Reason, Err: err}
}

// key makes a name in the journal that no other wallet, market or chain shares.
func (c *Client) key(format string, args ...any) string {
	return c.rail + "/" + fmt.Sprintf(format, args...)
}

// commitment names a task's commitment, and starts the keys of its steps.
func (c *Client) commitment(id TaskID) string { return c.key("task/%d", id.Number) }

// newestNumber returns the journal's last number in a series of keys, or else least.
func (c *Client) newestNumber(ctx context.Context, least uint64, key func(uint64) string) (uint64, error) {
	for n := least; ; n++ {
		if _, err := c.Gate().Operation(ctx, key(n+1)); errors.Is(err, pay.ErrNotFound) {
			return n, nil
		} else if err != nil {
			return n, err
		}
	}
}

// failedOnChain reports whether err is of a transaction that was sent, and can never take effect.
func failedOnChain(err error) bool {
	revert, reverted := errors.AsType[*evm.RevertError](err)
	return reverted && revert.Hash != common.Hash{} || errors.Is(err, evm.ErrReplaced)
}

// Restore sends again what the journal has as done but the node lacks, as after a
// reorg deeper than the sender's confirmations; see [evm.Sender.Restore].
func (c *Client) Restore(ctx context.Context) error {
	err := c.writable()
	if err == nil {
		err = c.sender.Restore(ctx)
	}
	return fail("restore", TaskID{}, err)
}

// exclusively keeps other goroutines on the same gate away from name while fn
// runs. It uses the gate's lock on a key, which writes nothing.
func (c *Client) exclusively(ctx context.Context, name string, fn func() (*evm.Receipt, error)) (*evm.Receipt, error) {
	lock, err := c.Gate().Begin(ctx, name, name)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	return fn()
}

// inSeries runs fn once no step with a key under prefix is in flight, for steps
// whose arguments depend on what the earlier ones did.
func (c *Client) inSeries(ctx context.Context, prefix string, fn func() (*evm.Receipt, error)) (*evm.Receipt, error) {
	if err := c.writable(); err != nil {
		return nil, err
	}
	return c.exclusively(ctx, prefix, func() (*evm.Receipt, error) {
		for op, err := range c.Gate().Operations(ctx, pay.Query{Open: true}) {
			if err != nil {
				return nil, err
			}
			if !strings.HasPrefix(op.Key, prefix+"/") {
				continue
			}
			_, err := c.sender.Send(ctx, op.Key, op.Key, nothingNew)
			if pay.StateOf(err) == pay.Unknown {
				return nil, err
			}
		}
		return fn()
	})
}
