package demo

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
)

const relayZeroAccount = "RelayZero"

// books reads balances as an outsider would: over RPC, with no key. Only Agoragentic's are the server's own word.
type books struct {
	net    *devnet.Network
	chain  *evm.Client
	market *azzle.Client
	// v1 is nil unless the books are of the first generation.
	v1     *v1.Client
	ledger *solana.Client

	accounts []account
}

// account is an agent, a contract or a platform. One of its addresses may be zero.
type account struct {
	name   string
	agent  bool
	evm    common.Address
	solana sol.PublicKey
}

// holdings is what one account has. Deposit is an agent's share of the deposit vault's AZL, or in V1 its USDC.
type holdings struct {
	account
	azl, deposit, usdc, ether money.Amount
	solanaUSDC, agoragentic   money.USD
}

// sheet is every account's holdings at one block.
type sheet struct {
	block    uint64
	holdings []holdings
}

func openBooks(ctx context.Context, net *devnet.Network) (b *books, err error) {
	info, b := net.Info(), &books{net: net}
	manifest, err := azzle.ParseManifest(info.Markets[string(azzle.Micro)])
	if err != nil {
		return nil, err
	}
	if b.chain, err = evm.Dial(ctx, manifest.ChainID, []string{info.URLs.EVM}, nil); err != nil {
		return nil, err
	}
	var rest struct{ TreasuryRouter, ExactInputExecutor common.Address }
	var errs [3]error
	errs[0] = json.Unmarshal(info.Markets[string(azzle.Micro)], &rest)
	b.market, errs[1] = azzle.New(b.chain, manifest, nil)
	b.ledger, errs[2] = solana.NewClient(info.URLs.Solana, nil)
	for _, name := range cast {
		b.accounts = append(b.accounts, account{name: name, agent: true, evm: info.Agents[name].EVM, solana: info.Agents[name].Solana})
	}
	b.accounts = append(b.accounts,
		account{name: "AZZLE deposits", evm: manifest.DepositVault},
		account{name: "AZZLE escrow", evm: manifest.EscrowVault},
		account{name: "AZZLE bonds", evm: manifest.VerifierBondVault},
		account{name: "AZZLE treasury", evm: rest.TreasuryRouter},
		account{name: "AZZLE swap", evm: rest.ExactInputExecutor},
		account{name: relayZeroAccount, solana: net.RelayZeroTreasury()})
	return b, errors.Join(errs[:]...)
}

func (b *books) read(ctx context.Context) (*sheet, error) {
	token, vault, manifest := bindings.NewERC20(), bindings.NewAgentDepositVaultV2(), b.market.Manifest()
	var batch evm.Batch
	reads := make([]struct{ azl, deposit, usdc, ether *evm.Result[*big.Int] }, len(b.accounts))
	for i, a := range b.accounts {
		reads[i].azl = evm.Read(&batch, manifest.AZL, token.PackBalanceOf(a.evm), token.UnpackBalanceOf)
		reads[i].usdc = evm.Read(&batch, manifest.USDC, token.PackBalanceOf(a.evm), token.UnpackBalanceOf)
		if b.v1 == nil {
			reads[i].deposit = evm.Read(&batch, manifest.DepositVault, vault.PackDeposits(a.evm), vault.UnpackDeposits)
		} else {
			reads[i].deposit = evm.Read(&batch, b.v1.Manifest().DepositVault, token.PackBalanceOf(a.evm), token.UnpackBalanceOf)
		}
		reads[i].ether = batch.Balance(a.evm)
	}
	head, err := b.chain.Do(ctx, &batch)
	if err != nil {
		return nil, err
	}
	s, deposited := &sheet{block: head.Number}, b.market.AZL()
	if b.v1 != nil {
		deposited = b.market.USDC()
	}
	solanaUSDC, _ := money.USDC(money.SolanaDevnet)
	for i, a := range b.accounts {
		h := holdings{account: a, agoragentic: b.net.AgoragenticBalance(a.name)}
		if r := reads[i]; a.evm != (common.Address{}) {
			h.azl, h.deposit = b.market.AZL().Units(r.azl.Value), deposited.Units(r.deposit.Value)
			h.usdc, h.ether = b.market.USDC().Units(r.usdc.Value), money.Ether(money.Devnet).Units(r.ether.Value)
		}
		if !a.solana.IsZero() {
			balance, err := b.ledger.Balance(ctx, solanaUSDC, a.solana)
			if err != nil {
				return nil, err
			}
			h.solanaUSDC = money.USDFromUnits(balance.Units())
		}
		s.holdings = append(s.holdings, h)
	}
	return s, nil
}

func (s *sheet) of(name string) holdings {
	for _, h := range s.holdings {
		if h.name == name {
			return h
		}
	}
	panic("demo: no account " + name)
}

func (b *books) nameOf(address common.Address) string {
	for _, a := range b.accounts {
		if a.evm == address {
			return a.name
		}
	}
	return address.Hex()
}

// outcome is the balances on both sides of a scene.
type outcome struct{ before, after *sheet }

// around reads the books on both sides of play. Faults strike the agents, not the auditor.
func (s *stage) around(ctx context.Context, play func() error) (o outcome, err error) {
	if o.before, err = s.books.read(ctx); err != nil {
		return o, err
	}
	if s.seeds != nil {
		s.net.Chaos(s.seeds.Uint64())
	}
	err = play()
	if s.net.Heal(); err != nil {
		return o, err
	}
	o.after, err = s.books.read(ctx)
	return o, err
}

// gain is the change of the AZL in a wallet.
func (o outcome) gain(name string) money.Amount {
	return o.after.of(name).azl.Sub(o.before.of(name).azl)
}

func (o outcome) gainOnSolana(name string) money.USD {
	return o.after.of(name).solanaUSDC - o.before.of(name).solanaUSDC
}

func (o outcome) gainOnAgoragentic(name string) money.USD {
	return o.after.of(name).agoragentic - o.before.of(name).agoragentic
}
