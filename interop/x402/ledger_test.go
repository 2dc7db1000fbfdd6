package x402_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// In base units.
const (
	funds = 1_000_000
	price = 20_000
)

// parties are a funded buyer and a seller, both new, on one chain.
type parties struct {
	asset         money.Asset
	buyer, seller string
	// options lets our client spend the buyer's tokens, and secret the official one.
	options x402.Options
	secret  hexutil.Bytes
	// extra goes into the official seller's offers.
	extra   map[string]string
	balance func(owner string) int64
}

var bothChains = map[string]func(*testing.T) *parties{"Solana": onSolana, "EVM": onEVM}

func onSolana(t *testing.T) *parties {
	usdc, _ := money.USDC(money.SolanaDevnet)
	return withToken(t, usdc, sol.TokenProgramID)
}

func withToken2022(t *testing.T) *parties {
	coin := money.Asset{Network: money.SolanaDevnet, Address: sol.NewWallet().PublicKey().String(), Symbol: "COIN", Decimals: 6}
	p := withToken(t, coin, sol.Token2022ProgramID)
	p.options.Stablecoins = []money.Asset{coin}
	return p
}

func withToken(t *testing.T, asset money.Asset, program sol.PublicKey) *parties {
	secret := sol.NewWallet().PrivateKey
	key := must(solanakey.New(ed25519.PrivateKey(secret)))(t)
	holding := func(owner string, units int) map[string]any {
		return map[string]any{"owner": owner, "program": program, "mint": asset.Address, "units": units}
	}
	p := &parties{
		asset: asset, buyer: key.PublicKey().String(), seller: sol.NewWallet().PublicKey().String(),
		options: x402.Options{Solana: key, SolanaRPC: officialURL + "/solana"}, secret: hexutil.Bytes(secret),
		extra:   map[string]string{},
		balance: func(owner string) int64 { return control[int64](t, "balance", holding(owner, 0)) },
	}
	control[any](t, "open", holding(p.buyer, funds))
	control[any](t, "open", holding(p.seller, 0))
	return p
}

func onEVM(t *testing.T) *parties {
	usdc, _ := money.USDC(money.Devnet)
	token := common.HexToAddress(usdc.Address)
	secret := make(hexutil.Bytes, 32)
	must(rand.Read(secret))(t)
	key := must(wallet.ParseEVMKey([]byte(secret.String())))(t)
	mint := must(contracts.Pack("Token", "mint", key.Address(), big.NewInt(funds)))(t)
	check(t, chain.Transact(contracts.Named("owner").Key, token, nil, mint))

	node, erc20 := must(evm.Dial(t.Context(), evmchain.ChainID, []string{chain.URL()}, nil))(t), bindings.NewERC20()
	return &parties{
		asset: usdc, buyer: key.Address().Hex(), seller: wallet.GenerateEVMKey().Address().Hex(),
		options: x402.Options{EVM: key, EVMNetwork: money.Devnet, EVMRPC: []string{chain.URL()}}, secret: secret,
		extra: map[string]string{"name": "USD Coin", "version": "2"},
		balance: func(owner string) int64 {
			var batch evm.Batch
			balance := evm.Read(&batch, token, erc20.PackBalanceOf(common.HexToAddress(owner)), erc20.UnpackBalanceOf)
			must(node.Do(t.Context(), &batch))(t)
			return balance.Value.Int64()
		},
	}
}

// expectCharged checks both balances on the chain.
func (p *parties) expectCharged(t *testing.T, times int64) {
	t.Helper()
	if spent, earned := funds-p.balance(p.buyer), p.balance(p.seller); spent != times*price || earned != times*price {
		t.Fatalf("the buyer spent %d and the seller earned %d, want %d", spent, earned, times*price)
	}
}
