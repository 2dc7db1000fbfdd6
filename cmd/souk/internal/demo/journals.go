package demo

import (
	"context"
	"fmt"
	"maps"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	bindingsv1 "github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// outgoings is what has left one agent, in the base units of each token.
type outgoings map[token]*big.Int

type token struct {
	network money.Network
	symbol  string
}

func (o outgoings) add(amount money.Amount) {
	if amount.IsZero() {
		return
	}
	t := token{amount.Asset().Network, amount.Asset().Symbol}
	if o[t] == nil {
		o[t] = new(big.Int)
	}
	o[t].Add(o[t], amount.Units())
}

// byJournal is what an agent believes that it has paid.
func byJournal(ctx context.Context, gate *pay.Gate) (outgoings, error) {
	paid := outgoings{}
	for op, err := range gate.Operations(ctx, pay.Query{}) {
		if err != nil {
			return nil, err
		}
		for _, charge := range op.Spent {
			paid.add(charge.Amount)
		}
	}
	return paid, nil
}

// byLedgers is what the chains and Agoragentic show that each agent has paid, from its wallets or its deposit.
func (s *stage) byLedgers(ctx context.Context, o outcome) (map[string]outgoings, error) {
	b, paid := s.books, map[string]outgoings{}
	solanaUSDC, _ := money.USDC(money.SolanaDevnet)
	for _, name := range cast {
		paid[name] = outgoings{}
		paid[name].add(o.before.of(name).ether.Sub(o.after.of(name).ether))
		paid[name].add(solanaUSDC.Units((s.prizes[name] - o.gainOnSolana(name)).Units()))
		paid[name].add(b.market.USDC().Units((-o.gainOnAgoragentic(name)).Units()))
	}
	debit := func(from common.Address, asset money.Asset, units *big.Int) {
		if agent, ok := paid[b.nameOf(from)]; ok {
			agent.add(asset.Units(units))
		}
	}
	m, erc20, vault := b.market.Manifest(), bindings.NewERC20(), bindings.NewAgentDepositVaultV2()
	tokens := map[common.Address]money.Asset{m.AZL: b.market.AZL(), m.USDC: b.market.USDC()}
	contracts, vaultV1 := []common.Address{m.AZL, m.USDC, m.DepositVault}, bindingsv1.NewAgentDepositVault()
	if b.v1 != nil {
		contracts = append(contracts, b.v1.Manifest().DepositVault)
	}
	for log, err := range b.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(o.before.block + 1), ToBlock: new(big.Int).SetUint64(o.after.block),
		Addresses: contracts,
	}) {
		if err != nil {
			return nil, err
		}
		if e, err := erc20.UnpackTransferEvent(&log); err == nil {
			debit(e.From, tokens[log.Address], e.Value)
		} else if e, err := vault.UnpackAccessFeeDebitedEvent(&log); err == nil {
			debit(e.Account, b.market.AZL(), e.Amount)
		} else if e, err := vault.UnpackExitFeeDebitedEvent(&log); err == nil {
			debit(e.Account, b.market.AZL(), new(big.Int).Add(e.Compensation, e.ProtocolShare))
		} else if e, err := vaultV1.UnpackAccessFeeDebitedEvent(&log); err == nil {
			debit(e.Agent, b.market.USDC(), e.Amount)
		}
	}
	return paid, nil
}

// auditJournals checks each agent's journal against the chains, token by token.
func (s *stage) auditJournals(ctx context.Context, o outcome) error {
	ledgers, err := s.byLedgers(ctx, o)
	if err != nil {
		return err
	}
	var differences string
	for _, name := range cast {
		journal, err := byJournal(ctx, s.agents[name].Gate)
		if err != nil {
			return err
		}
		if !maps.EqualFunc(journal, ledgers[name], func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			differences += fmt.Sprintf("; %s's has %v, and the ledgers %v", name, journal, ledgers[name])
		}
	}
	s.check(differences == "", "each agent's journal equals the ledgers to the unit%s", differences)
	return nil
}
