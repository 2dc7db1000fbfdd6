package azzle

import (
	"context"
	"math/big"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Gas that is budgeted ahead of the call that uses it. Each figure leaves room for
// Action Credits and for dearer tokens than the devnet's. A step under a commitment
// is never refused for passing one.
const (
	approvalGas = 100_000
	paymentGas  = core.PaymentGas
	// entryGas covers a post or a claim.
	entryGas    = 700_000
	deliveryGas = 100_000
	// releaseGas covers a release that does not end the task.
	releaseGas = 250_000
	// scopeGas covers a scope of MaxScopeBytes.
	scopeGas = 6_200_000
	// disputeGas covers opening a dispute, evidence, filling the seat and the timeout.
	disputeGas = 1_500_000

	// workerGas and posterGas cover what can follow a claim and a post.
	workerGas = deliveryGas + disputeGas
	posterGas = scopeGas + approvalGas + paymentGas + disputeGas
)

// scaleGas prices gas from the cost of entryGas.
func scaleGas(entryCost money.Amount, gas uint64) money.Amount {
	return entryCost.Asset().Units(mulDivUp(entryCost.Units(), new(big.Int).SetUint64(gas), big.NewInt(entryGas)))
}

// gasChargeDuring prices gas while read runs, which saves a round trip.
func (c *Client) gasChargeDuring(ctx context.Context, gas uint64, read func() error) (charge pay.Charge, err error) {
	var group errgroup.Group
	group.Go(read)
	group.Go(func() (err error) {
		charge, err = core.GasCharge(ctx, c.chain, gas)
		return err
	})
	err = group.Wait()
	return charge, err
}
