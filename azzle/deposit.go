package azzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// swapLifetime is short of the gateway's ten minutes, so that a node a few blocks behind accepts it.
const swapLifetime = 9 * time.Minute

// AmountParams describes a move into or out of the deposit or the bond.
type AmountParams struct {
	// Key makes a repeated call resume the move, or return its receipt. Without
	// one, each call moves the amount again.
	Key    string
	Amount money.Amount
}

// move sends a write of an amount, which must be of one of the assets.
func (c *Client) move(ctx context.Context, params *AmountParams, assets []money.Asset, describe func(money.Amount) core.Write) (*evm.Receipt, error) {
	p := *cmp.Or(params, &AmountParams{})
	w := describe(p.Amount)
	if err := core.ValidateAmount("Amount", p.Amount, assets...); err != nil {
		return nil, fail(w.Op, TaskID{}, err)
	}
	w.Key, w.Terms = p.Key, c.writer.Key("%s/%s/%s", w.Op, p.Amount.Asset().ID(), p.Amount.Units())
	return c.writer.Send(ctx, w)
}

// Deposit swaps USDC or ETH to AZL and credits the deposit with it
// (AzlPaymentGateway.fundWithUsdc, fundWithEth). The swap keeps at least 95% of
// the value at the oracle's price, or does not happen. One call is limited by the
// gateway's cap; [Client.Ready] works out the amount and splits it.
func (c *Client) Deposit(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.USDC(), c.ETH()}, func(amount money.Amount) core.Write {
		return core.Write{Op: "deposit", Spender: c.manifest.PaymentGateway, Prepare: func(ctx context.Context) (*evm.Call, error) {
			s, err := c.swap(ctx)
			if err != nil {
				return nil, err
			}
			return c.depositCall(s, amount)
		}}
	})
}

// swap is the gateway's terms at one block.
type swap struct {
	*limits
	now        time.Time
	azl, ether price
	// depth is what the pool can take at once.
	depth money.USD
}

func (c *Client) swap(ctx context.Context) (*swap, error) {
	l, err := c.limits(ctx)
	if err != nil {
		return nil, err
	}
	var b evm.Batch
	terms := c.readSwap(&b, l)
	head, err := c.chain.Do(ctx, &b)
	if err != nil {
		return nil, err
	}
	return terms(head)
}

// readSwap adds the gateway's terms to a batch, which a gateway that is out of order does not fail.
func (c *Client) readSwap(b *evm.Batch, l *limits) func(evm.Head) (*swap, error) {
	azl, ether := c.readPrice(b), c.readEtherPrice(b)
	executor := bindings.NewBaseAzlExactInputExecutor()
	depth := evm.Read(b, l.executor, executor.PackMaxAdmissibleWethInput(), executor.UnpackMaxAdmissibleWethInput).MayRevert()
	paused := evm.Read(b, c.manifest.PaymentGateway, c.gateway.PackIntakePaused(), c.gateway.UnpackIntakePaused)
	return func(head evm.Head) (*swap, error) {
		if paused.Value {
			return nil, problem(intakePaused.kind, "%s", intakePaused.detail)
		}
		s := &swap{limits: l, now: head.Time}
		var azlErr, etherErr error
		s.azl, azlErr = azl()
		s.ether, etherErr = ether()
		if err := cmp.Or(azlErr, etherErr, depth.Err); err != nil {
			return nil, err
		}
		s.depth = s.ether.valueRoundedDown(c.ETH().Units(depth.Value))
		return s, nil
	}
}

// largest returns the value of the largest deposit in an asset.
func (s *swap) largest(asset money.Asset) money.USD {
	most := min(s.largestUSDC, s.depth)
	if asset.Is(s.largestETH.Asset()) {
		return min(most, s.ether.valueRoundedDown(s.largestETH))
	}
	return most
}

// priceOf takes USDC at a dollar, as the gateway does.
func (s *swap) priceOf(asset money.Asset) price {
	if asset.Is(s.largestETH.Asset()) {
		return s.ether
	}
	return price{asset: big.NewInt(1), usd: big.NewInt(1)}
}

func (c *Client) depositCall(s *swap, amount money.Amount) (*evm.Call, error) {
	p := s.priceOf(amount.Asset())
	value, most := p.valueRoundedDown(amount), s.largest(amount.Asset())
	if err := cmp.Or(
		unless(value > 0, ErrInvalid, "Amount is %s, which is worth nothing; deposit more", amount),
		unless(value <= most, ErrOverCap, "%s is worth %s, but the gateway takes %s at a time; split it, as Ready does", amount, value, most),
	); err != nil {
		return nil, err
	}
	least := mulDiv(s.azl.units(value), big.NewInt(s.swapFloorBps), big.NewInt(bps))
	// A whole minute mostly stays the same across an approval, so that the call can be rehearsed early.
	deadline := big.NewInt(s.now.Add(swapLifetime).Truncate(time.Minute).Unix())
	call := &evm.Call{To: c.manifest.PaymentGateway, Intent: pay.Intent{
		Purpose: fmt.Sprintf("deposit %s in the %s market", amount, c.manifest.Market),
		Charges: []pay.Charge{p.charge(pay.Deposit, amount)},
	}}
	if amount.Asset().Is(c.ETH()) {
		call.Data, call.Value = c.gateway.PackFundWithEth(least, deadline), amount.Units()
	} else {
		call.Data = c.gateway.PackFundWithUsdc(amount.Units(), least, deadline)
	}
	return call, nil
}

// Withdraw moves AZL from the deposit to the wallet (AgentDepositVaultV2.withdraw),
// up to [Account.Withdrawable].
func (c *Client) Withdraw(ctx context.Context, params *AmountParams) (*evm.Receipt, error) {
	return c.move(ctx, params, []money.Asset{c.AZL()}, func(amount money.Amount) core.Write {
		return core.Write{
			Op: "withdraw",
			Prepare: func(context.Context) (*evm.Call, error) {
				return c.withdrawCall(amount), nil
			},
			Diagnose: c.diagnoseAccount(func(a *Account) error {
				return unless(amount.Cmp(a.Withdrawable) <= 0, ErrDepositTooLow,
					"asked for %s, but %s of the deposit's %s is withdrawable; take less, or wait for open tasks to end", amount, a.Withdrawable, a.Deposit)
			}),
		}
	})
}

func (c *Client) withdrawCall(amount money.Amount) *evm.Call {
	return &evm.Call{To: c.manifest.DepositVault, Data: c.deposits.PackWithdraw(amount.Units(), c.Address()), Intent: pay.Intent{
		Purpose: fmt.Sprintf("withdraw %s from the %s market", amount, c.manifest.Market), Essential: true,
	}}
}

func (c *Client) diagnoseAccount(requires func(*Account) error) func(context.Context) error {
	return func(ctx context.Context) error {
		a, err := c.account(ctx, c.Address())
		if err != nil {
			return err
		}
		return requires(a)
	}
}

// CollectPayouts claims the AZL that the market's four vaults could not
// deliver when it was due (claimPayout). If nothing is owed it is one read.
func (c *Client) CollectPayouts(ctx context.Context) error {
	const op = "collect payouts"
	if err := c.writer.Writable(); err != nil {
		return fail(op, TaskID{}, err)
	}
	var b evm.Batch
	payouts := c.readPayouts(&b, c.Address())
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return fail(op, TaskID{}, err)
	}
	var errs []error
	for _, p := range payouts {
		if p.owed().IsZero() {
			continue
		}
		_, err := c.writer.Send(ctx, core.Write{Op: op, Terms: c.writer.Key("collect/%s", p.vault), Prepare: func(context.Context) (*evm.Call, error) {
			return &evm.Call{To: p.vault, Data: c.deposits.PackClaimPayout(c.Address()), Intent: pay.Intent{
				Purpose: "collect " + p.owed().String(), Essential: true,
			}}, nil
		}})
		// That refusal means that another call has collected it since.
		if !errors.Is(err, nothingOwed.kind) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
