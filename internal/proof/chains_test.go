package proof_test

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/facilitator/evmnode"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

// A till is what an x402 seller charges, and who settles it.
type till struct {
	price       x402.Price
	facilitator *x402.Facilitator
}

func (w *world) newTill(service *facilitator.Facilitator, usdc money.Asset, payee string) till {
	return till{x402.Price{Amount: usdc.Units(price.Units()), PayTo: payee}, must(x402.NewFacilitator(w.serve(service), nil))(w)}
}

func (w *world) onSolana() till {
	chain, buyer, payee := solanaledger.New(nil), sol.NewWallet(), sol.NewWallet().PublicKey()
	w.check(chain.Mint(buyer.PublicKey(), uint64(ample)))
	w.check(chain.Mint(payee, 0))
	w.SolanaKey, w.Solana = buyer.PrivateKey, w.serve(chain)
	w.ledger = ledger{
		done: func() int { return int(money.USD(chain.Balance(payee)) / price) },
		holdings: func() []money.Amount {
			return []money.Amount{chain.USDC().Units(new(big.Int).SetUint64(chain.Balance(buyer.PublicKey())))}
		},
		lapse: chain.ExpireBlockhashes,
	}
	return w.newTill(facilitator.New(chain, nil), chain.USDC(), payee.String())
}

// The peer is the other party to V1's tasks.
const agentName, peerName = "poster", "verifier"

var agent, peer = contracts.Named(agentName).Address, contracts.Named(peerName).Address

// An evmWorld reads the chain with a client of its own, which has no wallet.
type evmWorld struct {
	*world
	chain  *evmchain.Chain
	reader *azzle.Client
}

func (w *world) startEVM(history ...contracts.Call) *evmWorld {
	funds := contracts.Funds{USDC: ample.Units(), AZL: ether.MustParse("100000000").Units()}
	deployed := must(contracts.Genesis(&contracts.Options{Calls: history, Time: time.Now(), Funds: map[common.Address]contracts.Funds{
		agent: funds, peer: funds,
		evmnode.Address(): {ETH: ether.MustParse("100").Units()},
	}}))(w)
	chain := must(evmchain.Start(&evmchain.Options{Alloc: deployed.Alloc}))(w)
	w.Cleanup(func() { w.check(chain.Close()) })
	w.EVMKey, w.EVM, w.Manifest = crypto.FromECDSA(contracts.Named(agentName).Key), chain.URL(), deployed.Manifests[string(azzle.Micro)]

	node := must(evm.Dial(w.Context(), evmchain.ChainID, []string{w.EVM}, nil))(w)
	e := &evmWorld{w, chain, must(azzle.New(node, must(azzle.ParseManifest(w.Manifest))(w), nil))(w)}
	w.lapse = func() { w.check(chain.MineAt(chain.Now().Add(2 * time.Hour))) }
	w.holdings = func() []money.Amount {
		account := e.account(agent)
		return []money.Amount{account.ETH, account.USDC}
	}
	return e
}

func (e *evmWorld) account(address common.Address) *azzle.Account {
	return must(e.reader.Account(e.Context(), address))(e)
}

func (w *world) onEVM() till {
	e, payee := w.startEVM(), contracts.Named("worker").Address
	w.done = func() int { return int(money.USDFromUnits(e.account(payee).USDC.Units()) / price) }
	service := facilitator.New(solanaledger.New(nil), &facilitator.Options{EVM: must(evmnode.New(e.chain))(w)})
	return w.newTill(service, e.reader.USDC(), payee.Hex())
}

func (w *world) countDeposits() {
	e := w.startEVM()
	w.done = func() int { return int((ample - money.USDFromUnits(e.account(agent).USDC.Units())) / deposit) }
}

func (w *world) countTasks() {
	e := w.startEVM()
	w.withGate(func(gate *pay.Gate) {
		market := must((&process{site: &w.site, gate: gate}).market(w.Context()))(w)
		must(market.Ready(w.Context(), &azzle.ReadyParams{Tasks: 100}))(w)
	})
	w.holdings = func() []money.Amount {
		account := e.account(agent)
		return []money.Amount{account.ETH, account.USDC, account.Deposit}
	}
	w.done = func() (tasks int) {
		for _, err := range e.reader.Tasks(w.Context(), nil) {
			w.check(err)
			tasks++
		}
		return tasks
	}
}
