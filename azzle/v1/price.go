package v1

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// V1 has no oracle. Without a price from the live markets' one, the gate counts a
// whole token at far above what it has traded for, so that a cap errs on the safe side.
const (
	azlCeiling   = money.Cent / 10
	etherCeiling = 10_000 * money.Dollar
)

func inDollars(class pay.Class, usdc money.Amount) pay.Charge {
	return pay.Charge{Class: class, Amount: usdc, Value: money.USDFromUnits(usdc.Units())}
}

// priced values AZL or ether, which both have 18 decimals.
func (c *Client) priced(ctx context.Context, class pay.Class, amount money.Amount) (pay.Charge, error) {
	ceiling, quote := azlCeiling, c.oracle.PackQuoteUsdForAzlPar(amount.Units())
	if amount.Asset().Is(c.ETH()) {
		ceiling, quote = etherCeiling, c.oracle.PackQuoteEthUsd6(amount.Units())
	}
	value := new(big.Int).Mul(amount.Units(), ceiling.Units())
	value.Quo(value, big.NewInt(params.Ether))
	if c.manifest.USDOracle != nobody {
		var b evm.Batch
		quoted := c.readNumber(&b, c.manifest.USDOracle, quote).MayRevert()
		if _, err := c.chain.Do(ctx, &b); err != nil {
			return pay.Charge{}, err
		}
		if quoted.Err == nil && quoted.Value.Sign() > 0 {
			value = quoted.Value
		}
	}
	// The gate takes no charge that is worth nothing.
	return pay.Charge{Class: class, Amount: amount, Value: max(1, money.USDFromUnits(value))}, nil
}

// feeCharges lists the AZL first, since that is the part which needs an approval.
func (c *Client) feeCharges(ctx context.Context, f Fees) ([]pay.Charge, error) {
	azl, err := c.priced(ctx, pay.Spend, f.AccessAZL)
	return []pay.Charge{azl, inDollars(pay.Spend, f.Access)}, err
}
