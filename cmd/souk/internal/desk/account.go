package desk

import (
	"context"
	"errors"
	"fmt"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Account is an address's money in its wallet and in one market.
type Account struct {
	Address      string       `json:"address"`
	Market       azzle.Market `json:"market"`
	Wallet       []string     `json:"wallet"`
	Deposit      string       `json:"deposit"`
	Withdrawable string       `json:"withdrawable"`
	// DepositValue is zero while AZL has no price, and on V1.
	DepositValue money.USD `json:"depositValue,omitempty"`
	Uncollected  string    `json:"uncollected,omitempty"`
	Bond         string    `json:"bond,omitempty"`
	// Transaction is that of the move just made.
	Transaction string `json:"transaction,omitempty"`
}

// AddressRef names a wallet on Base.
type AddressRef struct {
	Address string `json:"address,omitempty" jsonschema:"An EVM address. The default is this wallet's."`
}

// Account reads an address's balances.
func (d *Desk) Account(ctx context.Context, r AddressRef) (*Account, error) {
	if old := d.agent.AzzleV1; old != nil {
		who, err := address("address", r.Address, old.Address())
		if err != nil {
			return nil, err
		}
		a, err := old.Account(ctx, who)
		if err != nil {
			return nil, err
		}
		return &Account{
			Address: who.Hex(), Market: azzle.V1, Wallet: []string{a.ETH.String(), a.USDC.String(), a.AZL.String()},
			Deposit: a.Deposit.String(), Withdrawable: a.Withdrawable.String(), Bond: unlessZero(a.Bond),
		}, nil
	}
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	who, err := address("address", r.Address, market.Address())
	if err != nil {
		return nil, err
	}
	a, err := market.Account(ctx, who)
	if err != nil {
		return nil, err
	}
	view := &Account{
		Address: who.Hex(), Market: market.Manifest().Market, Wallet: []string{a.ETH.String(), a.USDC.String(), a.AZL.String()},
		Deposit: a.Deposit.String(), Withdrawable: a.Withdrawable.String(), Uncollected: unlessZero(a.PendingPayouts), Bond: unlessZero(a.Bond),
	}
	if !a.Deposit.IsZero() {
		if view.DepositValue, err = market.ValueOf(ctx, a.Deposit); err != nil && !errors.Is(err, azzle.ErrOracleInvalid) {
			return nil, err
		}
	}
	return view, nil
}

func (d *Desk) accountAfter(ctx context.Context, receipt *evm.Receipt, err error) (*Account, error) {
	if err != nil {
		return nil, err
	}
	account, err := d.Account(ctx, AddressRef{})
	if err != nil {
		return nil, unread(err)
	}
	account.Transaction = hashOf(receipt)
	return account, nil
}

func hashOf(receipt *evm.Receipt) string {
	if receipt == nil {
		return ""
	}
	return receipt.Hash.Hex()
}

// unread keeps a failed read after a write from passing for a failed write.
func unread(err error) error {
	return fmt.Errorf("it is done, so do not repeat it; only its result could not be read: %w", err)
}

// DepositRequest tops up the deposit.
type DepositRequest struct {
	Amount string `json:"amount" jsonschema:"Dollars of USDC, such as 5, or ether, such as 0.002 ETH."`
	Once
}

// Deposit swaps USDC or ETH into the deposit.
func (d *Desk) Deposit(ctx context.Context, r DepositRequest) (*Account, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	amount, err := tokenOrUSDC(r.Amount, market.ETH(), market.USDC())
	if err != nil {
		return nil, err
	}
	// An approval's intent has the deposit as its later step.
	ctx = withTab(ctx, func(in pay.Intent) pay.Intent {
		in.Purpose = fmt.Sprintf("deposit %s in the %s market, as AZL,", amount, market.Manifest().Market)
		in.Charges, in.Later = total(in.Later, in.Charges), nil
		return in
	})
	receipt, err := market.Deposit(ctx, &azzle.AmountParams{Key: r.Key, Amount: amount})
	return d.accountAfter(ctx, receipt, err)
}

func tokenOrUSDC(text string, token, usdc money.Asset) (money.Amount, error) {
	if names(text, token) {
		amount, err := token.Parse(text)
		return amount, badInput("amount", err)
	}
	value, err := money.ParseUSD(text)
	return usdc.Units(value.Units()), badInput("amount", err)
}

// WithdrawRequest moves money from the deposit to the wallet.
type WithdrawRequest struct {
	Amount string `json:"amount" jsonschema:"Dollars, such as 5, or 120 AZL, or all. On market v1, an amount in ETH comes out of the verifier's bond."`
	Once
}

var errNothingToWithdraw = errors.New("nothing can be withdrawn: the deposit is empty, or open tasks lock all of it")

// Withdraw moves money from the deposit to this wallet.
func (d *Desk) Withdraw(ctx context.Context, r WithdrawRequest) (*Account, error) {
	if d.agent.AzzleV1 != nil {
		return d.withdrawV1(ctx, r)
	}
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	amount, err := d.pin(ctx, r.Key, r.Amount, func() (money.Amount, error) {
		if fold(r.Amount) != "all" {
			return azl(ctx, market, "amount", r.Amount)
		}
		a, err := market.Account(ctx, market.Address())
		if err != nil {
			return money.Amount{}, err
		}
		return all(a.Withdrawable)
	})
	if err != nil {
		return nil, err
	}
	receipt, err := market.Withdraw(ctx, &azzle.AmountParams{Key: r.Key, Amount: amount})
	return d.accountAfter(ctx, receipt, err)
}

func (d *Desk) withdrawV1(ctx context.Context, r WithdrawRequest) (*Account, error) {
	old := d.agent.AzzleV1
	amount, err := d.pin(ctx, r.Key, r.Amount, func() (money.Amount, error) {
		if fold(r.Amount) != "all" {
			return tokenOrUSDC(r.Amount, old.ETH(), old.USDC())
		}
		a, err := old.Account(ctx, old.Address())
		if err != nil {
			return money.Amount{}, err
		}
		return all(a.Withdrawable)
	})
	if err != nil {
		return nil, err
	}
	withdraw := old.Withdraw
	if amount.Asset().Is(old.ETH()) {
		withdraw = old.WithdrawBond
	}
	receipt, err := withdraw(ctx, &azzle.AmountParams{Key: r.Key, Amount: amount})
	return d.accountAfter(ctx, receipt, err)
}

func all(withdrawable money.Amount) (money.Amount, error) {
	if withdrawable.IsZero() {
		return withdrawable, errNothingToWithdraw
	}
	return withdrawable, nil
}

// Collect claims payouts that could not be delivered when they were due.
func (d *Desk) Collect(ctx context.Context, _ None) (*Account, error) {
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	return d.accountAfter(ctx, nil, market.CollectPayouts(withTab(ctx, forEachVault)))
}

// forEachVault allows for a claim from all the vaults that can owe a payout.
func forEachVault(in pay.Intent) pay.Intent {
	in.Purpose, in.Charges = "collect the payouts", total(in.Charges, in.Charges, in.Charges, in.Charges)
	return in
}

// Reputation is an address's conduct. On V1 only workers are rated, and only by score.
type Reputation struct {
	Address  string            `json:"address"`
	AsWorker reputation.Rating `json:"asWorker"`
	AsPoster reputation.Rating `json:"asPoster"`
}

// Reputation rates an address. The first call reads the market's whole log.
func (d *Desk) Reputation(ctx context.Context, r AddressRef) (*Reputation, error) {
	if old := d.agent.AzzleV1; old != nil {
		who, err := address("address", r.Address, old.Address())
		if err != nil {
			return nil, err
		}
		trust, err := old.Trust(ctx, who)
		if err != nil {
			return nil, err
		}
		rating := reputation.Rating{Tasks: trust.Jobs}
		if trust.Score.Known {
			rating.Score = reputation.Metric{Value: trust.Score.Value, Weight: float64(trust.Jobs)}
		}
		return &Reputation{Address: who.Hex(), AsWorker: rating}, nil
	}
	market, err := d.live()
	if err != nil {
		return nil, err
	}
	who, err := address("address", r.Address, market.Address())
	if err == nil {
		err = d.ratings.Update(ctx, market)
	}
	if err != nil {
		return nil, err
	}
	return &Reputation{Address: who.Hex(), AsWorker: d.ratings.Worker(who, nil), AsPoster: d.ratings.Poster(who, nil)}, nil
}
