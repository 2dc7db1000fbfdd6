package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// PaymentGas covers any call that follows an approval, a deposit's swap included.
const PaymentGas = 700_000

var erc20 = sync.OnceValue(bindings.NewERC20)

// maxApprovals bounds a contest with another program that uses the same wallet.
const maxApprovals = 3

// errApproved makes a write start again, so that its call is built from the chain as it is now.
var errApproved = errors.New("the approval is in place")

// AllowanceName names the lock on a spender's allowance, and the commitment that
// carries the budget's answer from an approval to its payment.
func (c *Writer) AllowanceName(spender common.Address) string { return c.Key("allowance/%s", spender) }

// transactWithApproval makes a write after an approval of exactly its amount.
// An approval replaces the one before, so such writes take turns for each spender,
// and only the chain is trusted to say what the allowance is.
func (c *Writer) transactWithApproval(ctx context.Context, w Write) (*evm.Receipt, error) {
	name := c.AllowanceName(w.Spender)
	return c.Exclusively(ctx, name, func(ctx context.Context) (*evm.Receipt, error) {
		// If this fails, the gate's own checks release the budget later.
		defer func() { _ = c.Sender.Gate().EndCommitment(context.WithoutCancel(ctx), name, nil, "") }()
		a := &approver{Writer: c, write: w, name: name, resuming: true}
		w.Prepare = a.prepare
		for {
			receipt, err := c.transact(ctx, w)
			if !errors.Is(err, errApproved) && !a.lostAllowance(ctx, err) {
				return receipt, err
			}
		}
	})
}

// approver sees to the allowance of one write.
type approver struct {
	*Writer
	write Write
	name  string

	// resuming means that no call has been built yet, so a transaction can only be an earlier run's.
	resuming  bool
	approvals int
	// approved is the call whose approval has just landed, or nil.
	approved *evm.Call
	// reliedOn is the allowance that the last call was sent with, or zero.
	reliedOn money.Amount
}

// prepare starts each read as soon as it is likely to be needed, so that they share round trips.
func (a *approver) prepare(ctx context.Context) (*evm.Call, error) {
	approved := a.approved
	a.reliedOn, a.approved, a.resuming = money.Amount{}, nil, false
	held := ahead.StartIf(approved != nil, func() (holding, error) { return a.holding(ctx, taken(approved).Asset()) })
	rehearsal := ahead.StartIf(approved != nil, func() (*evm.Rehearsal, error) { return a.Sender.Rehearse(ctx, approved) })
	call, err := a.write.Prepare(ctx)
	if err != nil || call.Value != nil {
		return call, err
	}
	amount := taken(call)
	committed, err := a.Sender.Gate().Commitment(ctx, call.Intent.Under)
	if err != nil {
		return nil, err
	}
	unapproved := approved == nil || taken(approved).Asset() != amount.Asset()
	if unapproved {
		held = func() (holding, error) { return a.holding(ctx, amount.Asset()) }
	}
	trial := *call // the simulation may still be reading when call is changed
	simulate := ahead.StartIf(unapproved, func() (uint64, error) { return a.Sender.Client().Simulate(ctx, a.Sender.Address(), &trial) })
	approval := ahead.StartIf(unapproved, func() (*evm.Call, error) { return a.rehearseApproval(ctx, amount) })
	h, err := held()
	if err != nil {
		return nil, err
	}
	balance, allowance := h.balance, h.allowance
	if allowance.Equal(amount) && balance.Cmp(amount) >= 0 {
		if committed == nil && a.approvals > 0 {
			call.Intent.Under = a.name
		}
		a.reliedOn = amount
		if approved != nil {
			call.Rehearsal, err = rehearsal() // Send ignores it if the call has changed
		}
		return call, err
	}
	// The market makes its own checks before it touches the token.
	if _, err := simulate(); a.refusedByMarket(err) {
		return nil, err
	}
	if balance.Cmp(amount) < 0 {
		return nil, Problem(ErrInsufficientFunds, "the wallet has %s and needs %s; send %s to %s", balance, amount, amount.Sub(balance), a.Sender.Address())
	}
	if a.approvals++; a.approvals > maxApprovals {
		return nil, Problem(ErrAllowance, "the allowance is %s again after %d approvals of %s; stop the other program that uses this wallet",
			allowance, maxApprovals, amount)
	}
	rehearsed, err := approval()
	if err == nil {
		err = a.approve(ctx, rehearsed, call, committed != nil)
	}
	if err != nil {
		return nil, err
	}
	a.approved = call
	return nil, errApproved
}

// taken returns what a call's spender takes from the wallet.
func taken(call *evm.Call) money.Amount { return call.Intent.Charges[0].Amount }

func (a *approver) rehearseApproval(ctx context.Context, amount money.Amount) (call *evm.Call, err error) {
	call = &evm.Call{To: common.HexToAddress(amount.Asset().Address), Data: erc20().PackApprove(a.write.Spender, amount.Units())}
	call.Rehearsal, err = a.Sender.Rehearse(ctx, call)
	return call, err
}

// approve asks the budget for the payment as well, unless it has been asked
// already, so that no approval is sent for a payment that would then be refused.
func (a *approver) approve(ctx context.Context, approval, payment *evm.Call, committed bool) error {
	approval.Intent = pay.Intent{Rail: a.Rail, Payee: payment.To.Hex(), Purpose: fmt.Sprintf("allow %s to %s", taken(payment), a.write.purpose(payment))}
	if committed {
		approval.Intent.Under = payment.Intent.Under
	} else {
		if err := a.Sender.Gate().EndCommitment(ctx, a.name, nil, ""); err != nil {
			return err
		}
		gas := pay.Charge{Class: pay.Gas, Amount: approval.Rehearsal.GasCost(PaymentGas)}
		approval.Intent.Later = slices.Concat(payment.Intent.Charges, payment.Intent.Later, []pay.Charge{gas})
	}
	// No key: what an approval is for is the allowance that it leaves, and that is read each time.
	_, err := a.Sender.Send(ctx, "", "approve for "+a.write.Terms, func(context.Context) (*evm.Call, error) { return approval, nil })
	return err
}

// lostAllowance reports whether err may have come of an allowance that changed after it was read.
func (a *approver) lostAllowance(ctx context.Context, err error) bool {
	if _, reverted := errors.AsType[*evm.RevertError](err); !reverted || a.refusedByMarket(err) {
		return false
	}
	if a.resuming {
		// What that run relied on is not known. A new call is simulated, which shows any other cause for free.
		a.resuming = false
		return true
	}
	if a.reliedOn.IsZero() {
		return false
	}
	reliedOn := a.reliedOn
	a.reliedOn = money.Amount{}
	h, err := a.holding(ctx, reliedOn.Asset())
	return err == nil && h.allowance.Cmp(reliedOn) < 0
}

type holding struct{ balance, allowance money.Amount }

func (a *approver) holding(ctx context.Context, token money.Asset) (holding, error) {
	var b evm.Batch
	contract := common.HexToAddress(token.Address)
	held := evm.Read(&b, contract, erc20().PackBalanceOf(a.Sender.Address()), erc20().UnpackBalanceOf)
	allowed := evm.Read(&b, contract, erc20().PackAllowance(a.Sender.Address(), a.write.Spender), erc20().UnpackAllowance)
	_, err := a.Sender.Client().Do(ctx, &b)
	return holding{token.Units(held.Value), token.Units(allowed.Value)}, err
}

// AllowanceOpenedBy names the commitment of a receipt that approved one of the tokens.
func (c *Writer) AllowanceOpenedBy(r *evm.Receipt, tokens ...common.Address) (string, error) {
	for _, token := range tokens {
		if approvals := Events(r.Logs, token, erc20().UnpackApprovalEvent); len(approvals) > 0 {
			return c.AllowanceName(approvals[0].Spender), nil
		}
	}
	return "", errors.New("it has no event of a new task, a claim or an approval")
}
