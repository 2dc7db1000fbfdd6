package azzle

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// maxApprovals bounds a contest with another program that uses the same wallet.
const maxApprovals = 3

// errApproved makes a write start again, so that its call is built from the chain as it is now.
var errApproved = errors.New("the approval is in place")

// allowanceName names the lock on a spender's allowance, and the commitment that
// carries the budget's answer from an approval to its payment.
func (c *Client) allowanceName(spender common.Address) string { return c.key("allowance/%s", spender) }

// transactWithApproval makes a write after an approval of exactly its amount.
// An approval replaces the one before, so such writes take turns for each spender,
// and only the chain is trusted to say what the allowance is.
func (c *Client) transactWithApproval(ctx context.Context, w write) (*evm.Receipt, error) {
	name := c.allowanceName(w.spender)
	return c.exclusively(ctx, name, func() (*evm.Receipt, error) {
		// If this fails, the gate's own checks release the budget later.
		defer func() { _ = c.Gate().EndCommitment(context.WithoutCancel(ctx), name, nil, "") }()
		a := &approver{Client: c, write: w, name: name}
		w.prepare = a.prepare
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
	*Client
	write write
	name  string

	approvals int
	// reliedOn is the allowance that the last call was sent with, or zero.
	reliedOn money.Amount
}

func (a *approver) prepare(ctx context.Context) (*evm.Call, error) {
	a.reliedOn = money.Amount{}
	call, err := a.write.prepare(ctx)
	if err != nil || call.Value != nil {
		return call, err
	}
	amount := call.Intent.Charges[0].Amount
	balance, allowance, err := a.holding(ctx, amount.Asset())
	if err != nil {
		return nil, err
	}
	committed, err := a.Gate().Commitment(ctx, call.Intent.Under)
	if err != nil {
		return nil, err
	}
	if allowance.Equal(amount) && balance.Cmp(amount) >= 0 {
		if committed == nil && a.approvals > 0 {
			call.Intent.Under = a.name
		}
		a.reliedOn = amount
		return call, nil
	}
	// The market makes its own checks before it touches the token.
	if _, err := a.chain.Simulate(ctx, a.Address(), call); refusedByMarket(err) {
		return nil, err
	}
	if balance.Cmp(amount) < 0 {
		return nil, problem(ErrInsufficientFunds, "the wallet has %s and needs %s; send %s to %s", balance, amount, amount.Sub(balance), a.Address())
	}
	if a.approvals++; a.approvals > maxApprovals {
		return nil, problem(ErrAllowance, "the allowance is %s again after %d approvals of %s; stop the other program that uses this wallet",
			allowance, maxApprovals, amount)
	}
	if err := a.approve(ctx, call, committed != nil); err != nil {
		return nil, err
	}
	return nil, errApproved
}

// approve asks the budget for the payment as well, unless it has been asked
// already, so that no approval is sent for a payment that would then be refused.
func (a *approver) approve(ctx context.Context, payment *evm.Call, committed bool) error {
	amount := payment.Intent.Charges[0].Amount
	intent := pay.Intent{Rail: a.rail, Payee: payment.To.Hex(), Purpose: fmt.Sprintf("allow %s to %s", amount, a.write.purpose(payment))}
	if committed {
		intent.Under = payment.Intent.Under
	} else {
		gas, err := a.gasCharge(ctx, paymentGas)
		if err != nil {
			return err
		}
		if err := a.Gate().EndCommitment(ctx, a.name, nil, ""); err != nil {
			return err
		}
		intent.Later = []pay.Charge{payment.Intent.Charges[0], gas}
	}
	// No key: what an approval is for is the allowance that it leaves, and that is read each time.
	_, err := a.sender.Send(ctx, "", "approve for "+a.write.terms, func(context.Context) (*evm.Call, error) {
		token := common.HexToAddress(amount.Asset().Address)
		return &evm.Call{To: token, Data: a.token.PackApprove(a.write.spender, amount.Units()), Intent: intent}, nil
	})
	return err
}

// lostAllowance reports whether err came of an allowance that changed after it was read.
func (a *approver) lostAllowance(ctx context.Context, err error) bool {
	if _, reverted := errors.AsType[*evm.RevertError](err); !reverted || refusedByMarket(err) || a.reliedOn.IsZero() {
		return false
	}
	reliedOn := a.reliedOn
	a.reliedOn = money.Amount{}
	_, allowance, err := a.holding(ctx, reliedOn.Asset())
	return err == nil && allowance.Cmp(reliedOn) < 0
}

func (a *approver) holding(ctx context.Context, token money.Asset) (balance, allowance money.Amount, err error) {
	var b evm.Batch
	held := a.readBalance(&b, token, a.Address())
	allowed := a.readAmount(&b, token, common.HexToAddress(token.Address), a.token.PackAllowance(a.Address(), a.write.spender))
	_, err = a.chain.Do(ctx, &b)
	return held(), allowed(), err
}
