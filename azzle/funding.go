package azzle

import (
	"cmp"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// funding adds to one batch what decides whether tasks can be funded.
type funding struct {
	client          *Client
	batch           *evm.Batch
	price           func() (price, error)
	marketCap, held func() money.USD
	posterBps       *evm.Result[*big.Int]
	posters         map[common.Address]posterFunds
}

type posterFunds struct {
	held   func() money.USD
	wallet func() money.Amount
}

func (c *Client) readFunding(b *evm.Batch) *funding {
	return &funding{
		client: c, batch: b, price: c.readPrice(b), posters: map[common.Address]posterFunds{},
		marketCap: c.readUSD(b, c.registry.PackOpenTaskCapUsd6()), held: c.readUSD(b, c.registry.PackOpenTaskTotalUsd6()),
		posterBps: evm.Read(b, c.manifest.TaskRegistry, c.registry.PackPOSTEROPENTASKCAPBPS(), c.registry.UnpackPOSTEROPENTASKCAPBPS),
	}
}

func (c *Client) readUSD(b *evm.Batch, getter []byte) func() money.USD {
	units := evm.Read(b, c.manifest.TaskRegistry, getter, c.registry.UnpackOpenTaskTotalUsd6)
	return func() money.USD { return money.USDFromUnits(units.Value) }
}

// of returns a test of whether the rest of a task fits both caps and its poster's wallet.
func (f *funding) of(id TaskID, poster common.Address) func(*Task) error {
	counted := f.client.readUSD(f.batch, f.client.registry.PackTaskFundedBasisUsd6(core.Big(id)))
	f.include(poster)
	return func(t *Task) error { return f.check(t, poster, counted()) }
}

func (f *funding) include(poster common.Address) {
	if _, known := f.posters[poster]; !known {
		c := f.client
		f.posters[poster] = posterFunds{
			held:   c.readUSD(f.batch, c.registry.PackPosterOpenTaskTotalUsd6(poster)),
			wallet: c.readBalance(f.batch, c.AZL(), poster),
		}
	}
}

// check needs the poster included. Counted is the value of what has been funded.
func (f *funding) check(t *Task, poster common.Address, counted money.USD) error {
	// The caps count the dearer of the task's value when it was posted and when it is funded.
	value := t.Value
	if p, err := f.price(); err == nil {
		value = max(value, p.value(t.Total))
	}
	funds, more, rest := f.posters[poster], max(0, value-counted), t.Total.Sub(t.Funded)
	posterCap := money.USDFromUnits(mulDiv(f.marketCap().Units(), f.posterBps.Value, big.NewInt(bps)))
	const format = "funding adds %s to the %s that %s has in escrow, and the cap is %s; %s"
	return cmp.Or(
		unless(more <= f.marketCap()-f.held(), ErrOverCap, format, more, f.held(), "the market", f.marketCap(), "try again as other tasks end"),
		unless(more <= posterCap-funds.held(), ErrOverCap, format, more, funds.held(), "this poster", posterCap, "pay for other tasks first, or cancel this one"),
		unless(funds.wallet().Cmp(rest) >= 0, ErrInsufficientFunds,
			"the poster's wallet has %s, and the task needs %s; send it more, or have Ready buy it", funds.wallet(), rest),
	)
}
