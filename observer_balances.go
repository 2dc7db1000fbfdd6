package souk

import (
	"context"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// A Balance is money in one place, such as "Base wallet" or "AZZLE micro deposit".
type Balance struct {
	Place  string
	Amount money.Amount
}

// EVMBalances returns what the EVM wallet holds, then whatever it has in AZZLE's vaults.
func (o *Observer) EVMBalances(ctx context.Context) ([]Balance, error) {
	chain, err := o.chain(ctx)
	if err != nil {
		return nil, err
	}
	wallet, err := chain.walletBalances(ctx, o.plan.assets())
	if err != nil {
		return nil, err
	}
	vaults, err := chain.vaultBalances(ctx)
	if err != nil {
		return nil, err
	}
	return append(wallet, slices.DeleteFunc(vaults, func(b Balance) bool { return b.Amount.IsZero() })...), nil
}

func (c *onChain) walletBalances(ctx context.Context, on assets) ([]Balance, error) {
	var batch evm.Batch
	held, units, erc20 := []money.Asset{on.ether}, []*evm.Result[*big.Int]{batch.Balance(c.wallet)}, bindings.NewERC20()
	for _, token := range []money.Asset{on.baseUSDC, on.azl} {
		if token.Address != "" {
			held = append(held, token)
			units = append(units, evm.Read(&batch, common.HexToAddress(token.Address), erc20.PackBalanceOf(c.wallet), erc20.UnpackBalanceOf))
		}
	}
	if _, err := c.node.Do(ctx, &batch); err != nil {
		return nil, err
	}
	balances := make([]Balance, len(held))
	for i, asset := range held {
		balances[i] = Balance{"Base wallet", asset.Units(units[i].Value)}
	}
	return balances, nil
}

func (c *onChain) vaultBalances(ctx context.Context) (balances []Balance, err error) {
	if c.v1 != nil {
		a, err := c.v1.Account(ctx, c.wallet)
		if err != nil {
			return nil, err
		}
		return []Balance{{"AZZLE v1 deposit", a.Deposit}, {"AZZLE v1 bond", a.Bond}}, nil
	}
	for _, market := range c.markets {
		a, err := market.Account(ctx, c.wallet)
		if err != nil {
			return nil, err
		}
		name := "AZZLE " + string(market.Manifest().Market)
		balances = append(balances, Balance{name + " deposit", a.Deposit}, Balance{name + " bond", a.Bond}, Balance{name + " payouts due", a.PendingPayouts})
	}
	return balances, nil
}

// SolanaBalances returns the USDC in the Solana wallet.
func (o *Observer) SolanaBalances(ctx context.Context) ([]Balance, error) {
	if o.ledger == nil {
		return nil, ErrNotConfigured
	}
	usdc, err := o.ledger.Balance(ctx, o.plan.assets().solanaUSDC, o.plan.opts.SolanaSigner.PublicKey())
	if err != nil {
		return nil, err
	}
	return []Balance{{"Solana wallet", usdc}}, nil
}

// AgoragenticBalances returns the USDC that Agoragentic holds for the agent.
func (o *Observer) AgoragenticBalances(ctx context.Context) ([]Balance, error) {
	if !o.hasAgoragenticAccount() {
		return nil, ErrNotConfigured
	}
	balance, err := o.web.Agoragentic.Wallet.Balance(ctx)
	if err != nil {
		return nil, err
	}
	return []Balance{{"Agoragentic account", o.plan.assets().baseUSDC.Units(balance.Units())}}, nil
}

func (o *Observer) hasAgoragenticAccount() bool {
	return o.web.Agoragentic != nil && !o.plan.Agoragentic.Key.IsZero()
}
