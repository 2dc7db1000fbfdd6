package azzle

import (
	"context"
	"math/big"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Priced is an amount and its value in dollars, which for AZL is at the oracle's par price.
type Priced struct {
	Amount money.Amount
	Value  money.USD
}

// Quote is what a task asks of each party's deposit. The market
// discounts AZL by a fifth, so each value is 1.25 times its advertised figure.
type Quote struct {
	// Entry must stay in the deposit while any task is open.
	Entry Priced
	// Reserve is locked for each open task.
	Reserve Priced
	// Access is paid to post or claim, and again by a poster who lets a worker down.
	Access Priced
	// Exit is paid by the loser of a dispute.
	Exit Priced
}

// Quote returns the fees of a task posted now. It fails with [ErrOracleInvalid] while AZL has no price.
func (c *Client) Quote(ctx context.Context) (*Quote, error) {
	f, p, _, err := c.currentFees(ctx, new(evm.Batch))
	if err != nil {
		return nil, fail("quote", TaskID{}, err)
	}
	return f.quote(p), nil
}

// TaskQuote returns the fees that were fixed for both parties when a task was
// posted, valued at today's price, or at the task's own while AZL has none.
func (c *Client) TaskQuote(ctx context.Context, id TaskID) (*Quote, error) {
	if err := c.validateID(id); err != nil {
		return nil, fail("quote", id, err)
	}
	s, err := c.standing(ctx, new(evm.Batch), id)
	if err != nil {
		return nil, fail("quote", id, err)
	}
	return s.fees.quote(s.price), nil
}

// AZLFor returns the most AZL that is worth no more than value, at the oracle's par price.
func (c *Client) AZLFor(ctx context.Context, value money.USD) (money.Amount, error) {
	const op = "price AZL"
	if value < 0 {
		return money.Amount{}, fail(op, TaskID{}, problem(ErrInvalid, "the value is %s; it must not be negative", value))
	}
	p, err := c.price(ctx)
	if err != nil {
		return money.Amount{}, fail(op, TaskID{}, err)
	}
	return c.azl(p.units(value)), nil
}

// ValueOf returns what an amount of AZL is worth at the oracle's par price, rounded up.
func (c *Client) ValueOf(ctx context.Context, amount money.Amount) (money.USD, error) {
	const op = "price AZL"
	if amount.IsZero() {
		return 0, nil
	}
	if err := core.ValidateAmount("the amount", amount, c.AZL()); err != nil {
		return 0, fail(op, TaskID{}, err)
	}
	p, err := c.price(ctx)
	if err != nil {
		return 0, fail(op, TaskID{}, err)
	}
	return p.value(amount), nil
}

// price says that so many base units of an asset are worth so many millionths of a dollar.
type price struct{ asset, usd *big.Int }

func (p price) value(amount money.Amount) money.USD {
	return money.USDFromUnits(mulDivUp(amount.Units(), p.usd, p.asset))
}

func (p price) valueRoundedDown(amount money.Amount) money.USD {
	return money.USDFromUnits(mulDiv(amount.Units(), p.usd, p.asset))
}

func (p price) units(value money.USD) *big.Int { return mulDiv(value.Units(), p.asset, p.usd) }

func (p price) priced(amount money.Amount) Priced {
	return Priced{Amount: amount, Value: p.value(amount)}
}

func (p price) charge(class pay.Class, amount money.Amount) pay.Charge {
	return pay.Charge{Class: class, Amount: amount, Value: p.value(amount)}
}

// recordedPrice is the price at which the task was posted.
func (t *Task) recordedPrice() price { return price{asset: t.Total.Units(), usd: t.Value.Units()} }

// priceProbe is so large a quantity that the oracle's rounding of it is lost in any real amount.
var priceProbe = new(big.Int).Exp(big.NewInt(10), big.NewInt(18), nil)

func (c *Client) price(ctx context.Context) (price, error) {
	var b evm.Batch
	p := c.readPrice(&b)
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return price{}, err
	}
	return p()
}

// readPrice reads AZL's par price, which lets the same round trip value amounts
// that it has yet to learn. An invalid oracle does not fail the batch.
func (c *Client) readPrice(b *evm.Batch) func() (price, error) {
	quote := evm.Read(b, c.manifest.USDOracle, c.oracle.PackQuoteAzlForUsd(priceProbe), c.oracle.UnpackQuoteAzlForUsd).MayRevert()
	haircut := evm.Read(b, c.manifest.USDOracle, c.oracle.PackHAIRCUTBPS(), c.oracle.UnpackHAIRCUTBPS)
	return func() (price, error) {
		if quote.Err != nil {
			return price{}, c.writer.Explain(quote.Err)
		}
		return newPrice(times(quote.Value, bps-int64(haircut.Value)), times(priceProbe, bps))
	}
}

func (c *Client) readEtherPrice(b *evm.Batch) func() (price, error) {
	wei := new(big.Int).Mul(priceProbe, priceProbe)
	quote := evm.Read(b, c.manifest.USDOracle, c.oracle.PackQuoteEthUsd6(wei), c.oracle.UnpackQuoteEthUsd6).MayRevert()
	return func() (price, error) {
		if quote.Err != nil {
			return price{}, c.writer.Explain(quote.Err)
		}
		return newPrice(wei, quote.Value)
	}
}

func newPrice(asset, usd *big.Int) (price, error) {
	if asset.Sign() <= 0 || usd.Sign() <= 0 {
		return price{}, problem(ErrOracleInvalid, "the oracle quotes a price of zero; try again later")
	}
	return price{asset: asset, usd: usd}, nil
}

// fees is a [Quote] in AZL alone.
type fees struct{ entry, reserve, access, exit money.Amount }

func (f fees) quote(p price) *Quote {
	return &Quote{Entry: p.priced(f.entry), Reserve: p.priced(f.reserve), Access: p.priced(f.access), Exit: p.priced(f.exit)}
}

func (c *Client) feesOf(q bindings.Quote) fees {
	return fees{
		entry: c.azl(q.EntryDeposit), reserve: c.azl(q.LiveTaskReserve), access: c.azl(q.AccessFee),
		exit: c.azl(q.ExitCompensation).Add(c.azl(q.ExitProtocolShare)),
	}
}

// currentFees runs a batch with the fees of a task posted now added to it.
func (c *Client) currentFees(ctx context.Context, b *evm.Batch) (fees, price, evm.Head, error) {
	quote := evm.Read(b, c.manifest.PricingPolicy, c.pricing.PackQuoteTask(), c.pricing.UnpackQuoteTask)
	readPrice := c.readPrice(b)
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return fees{}, price{}, head, c.writer.Explain(err)
	}
	p, err := readPrice()
	return c.feesOf(quote.Value), p, head, err
}

// readTaskFees reads the fees that were fixed for both parties when a task was posted.
func (c *Client) readTaskFees(b *evm.Batch, id TaskID) func() fees {
	quote := evm.Read(b, c.manifest.DepositVault, c.deposits.PackTaskQuotes(core.Big(id)), c.deposits.UnpackTaskQuotes)
	return func() fees { return c.feesOf(bindings.Quote(quote.Value)) }
}

func times(n *big.Int, factor int64) *big.Int { return new(big.Int).Mul(n, big.NewInt(factor)) }

func mulDiv(a, b, divisor *big.Int) *big.Int {
	product := new(big.Int).Mul(a, b)
	return product.Quo(product, divisor)
}

func mulDivUp(a, b, divisor *big.Int) *big.Int {
	product := new(big.Int).Mul(a, b)
	return product.Add(product, divisor).Sub(product, big.NewInt(1)).Quo(product, divisor)
}

func larger(a, b money.Amount) money.Amount {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}
