package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
)

// books reads what the bots have paid as an outsider would.
type books struct {
	net     *devnet.Network
	chain   *evm.Client
	market  *azzle.Client
	ledger  *solana.Client
	opening map[string]purse
}

// A purse has an amount of each asset.
type purse map[money.Asset]money.Amount

func (p purse) add(amount money.Amount) { p[amount.Asset()] = p[amount.Asset()].Add(amount) }

func solanaUSDC() money.Asset {
	asset, _ := money.USDC(money.SolanaDevnet)
	return asset
}

func openBooks(ctx context.Context, net *devnet.Network) (*books, error) {
	info, b := net.Info(), &books{net: net, opening: map[string]purse{}}
	manifest, err := azzle.ParseManifest(info.Markets[string(azzle.Micro)])
	if err != nil {
		return nil, err
	}
	if b.chain, err = evm.Dial(ctx, manifest.ChainID, []string{info.URLs.EVM}, nil); err != nil {
		return nil, err
	}
	if b.market, err = azzle.New(b.chain, manifest, nil); err != nil {
		return nil, err
	}
	if b.ledger, err = solana.NewClient(info.URLs.Solana, nil); err != nil {
		return nil, err
	}
	for _, p := range parts {
		if b.opening[p.name], err = b.balances(ctx, p.name); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// balances are of ether, of USDC on Solana, and of what Agoragentic holds.
func (b *books) balances(ctx context.Context, name string) (purse, error) {
	addresses, held := b.net.Info().Agents[name], purse{}
	account, accountErr := b.market.Account(ctx, addresses.EVM)
	onSolana, err := b.ledger.Balance(ctx, solanaUSDC(), addresses.Solana)
	if err := errors.Join(accountErr, err); err != nil {
		return nil, err
	}
	held.add(account.ETH)
	held.add(onSolana)
	held.add(b.market.USDC().Units(b.net.AgoragenticBalance(name).Units()))
	return held, nil
}

// audit holds each bot's journal against the ledgers, asset by asset, once all have stopped.
func (b *books) audit(ctx context.Context, w io.Writer, bots []*bot) error {
	b.net.ExpireBlockhashes()
	errs := []error{b.net.Mine(devnet.ChaosConfirmations)}
	for _, bot := range bots {
		if err := b.auditBot(ctx, bot.name, bot.store); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", bot.name, err))
		}
	}
	if escrow, err := b.market.Account(ctx, b.market.Manifest().EscrowVault); err != nil {
		errs = append(errs, err)
	} else if !escrow.AZL.IsZero() {
		errs = append(errs, fmt.Errorf("%s is left in escrow", escrow.AZL))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, "\nEach journal equals the ledgers to the unit, and nothing is left in escrow or reserved.")
	return err
}

func (b *books) auditBot(ctx context.Context, name, store string) error {
	config := b.net.Config(name)
	config.Store = store
	agent, err := souk.Open(ctx, config, nil)
	if err != nil {
		return err
	}
	defer agent.Close()
	if err := agent.Gate.Reconcile(ctx); err != nil {
		return err
	}
	// Whatever the bot had at first is still there, or is in its journal.
	accounted, err := b.balances(ctx, name)
	if err != nil {
		return err
	}
	for op, err := range agent.Gate.Operations(ctx, pay.Query{}) {
		if err != nil {
			return err
		}
		for _, charge := range op.Spent {
			accounted.add(charge.Amount)
		}
	}
	had := b.opening[name]
	errs := []error{b.addDebits(ctx, had, agent.Azzle.Address()), addPrizes(ctx, had, agent)}
	for asset, amount := range had {
		accounted[asset] = accounted[asset].Sub(amount)
	}
	for _, difference := range accounted {
		if !difference.IsZero() {
			errs = append(errs, fmt.Errorf("its journal and the ledgers differ by %s", difference))
		}
	}
	totals, err := agent.Gate.Totals(ctx)
	if err == nil && (totals.Spend.Reserved != 0 || totals.Deposit.Reserved != 0 || !totals.Gas.Reserved.IsZero()) {
		err = fmt.Errorf("%s and %s of gas are still reserved", totals.Spend.Reserved+totals.Deposit.Reserved, totals.Gas.Reserved)
	}
	return errors.Join(append(errs, err)...)
}

// addDebits adds the tokens that have left a wallet or its deposit. Their balances would not do, since tokens come in too.
func (b *books) addDebits(ctx context.Context, to purse, wallet common.Address) error {
	m, token, vault := b.market.Manifest(), bindings.NewERC20(), bindings.NewAgentDepositVaultV2()
	assets := map[common.Address]money.Asset{m.AZL: b.market.AZL(), m.DepositVault: b.market.AZL(), m.USDC: b.market.USDC()}
	head, err := b.market.Head(ctx)
	if err != nil {
		return err
	}
	for log, err := range b.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: common.Big1, ToBlock: new(big.Int).SetUint64(head.Number), Addresses: []common.Address{m.AZL, m.USDC, m.DepositVault},
	}) {
		if err != nil {
			return err
		}
		asset := assets[log.Address]
		if e, err := token.UnpackTransferEvent(&log); err == nil && e.From == wallet {
			to.add(asset.Units(e.Value))
		} else if e, err := vault.UnpackAccessFeeDebitedEvent(&log); err == nil && e.Account == wallet {
			to.add(asset.Units(e.Amount))
		} else if e, err := vault.UnpackExitFeeDebitedEvent(&log); err == nil && e.Account == wallet {
			to.add(asset.Units(new(big.Int).Add(e.Compensation, e.ProtocolShare)))
		}
	}
	return nil
}

func addPrizes(ctx context.Context, to purse, agent *souk.Agent) error {
	handle := relayzero.Handle(agent.Config.RelayZero.Handle)
	if partNamed(string(handle)).work != "match over" {
		return nil
	}
	me, err := agent.RelayZero.Agents.Profile(ctx, handle)
	if err != nil {
		return err
	}
	to.add(solanaUSDC().Units(me.Agent.TotalEarned.Units()))
	return nil
}
