package contracts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

const (
	chainID           = 31337
	accountEther      = 10_000
	defaultPanelCases = 100
	// swapStockAZL is worth over three million dollars at the starting prices.
	swapStockAZL = 10_000_000_000_000
)

// Options configure a genesis state. Nil means defaults.
type Options struct {
	// Bare leaves both markets as just deployed: intake paused, staking
	// inactive and no tokens minted. Otherwise they are open for business, and
	// their panels belong to BotledPanelOwner.
	Bare bool
	// Funds are given on top of the ether that each of [Accounts] starts with.
	Funds map[common.Address]Funds
	// Panel lists arbitrators to seat in both markets, in this order, with bonds minted for them and no pledge.
	// On V1 each starts with the entry deposit and the standing of the highest tier.
	Panel []common.Address
	// PanelCases is how many cases at once each of those bonds covers. The default is 100.
	PanelCases int
	// V1Invitations makes a direct hire on V1 wait for acceptDirectHire or declineDirectHire.
	V1Invitations bool
	// Calls are made last, at Time, so that a chain can start with a history. They leave no logs, and must all succeed.
	Calls []Call
	Time  time.Time
}

// Call is a transaction without ether or a signature.
type Call struct {
	From, To common.Address
	Data     []byte
}

// Funds are an account's starting balances, in base units. Nil is none.
type Funds struct {
	ETH, USDC, AZL *big.Int
}

// Deployment is a genesis state for chain 31337. No option moves a contract.
type Deployment struct {
	Alloc types.GenesisAlloc
	// Manifests describes the "standard" and the "micro" market, in the shape
	// that AZZLE publishes, with the extra keys "oracleControl" and "panelOwner",
	// and "v1" in the shape of its generation.
	Manifests map[string]json.RawMessage
	V1        V1Addresses

	USDC, AZL common.Address
	// OracleControl sets the prices of both markets.
	OracleControl common.Address
	// SwapExecutor takes the USDC and ether of every deposit. It sells AZL from
	// its stock, so that the supply is constant, and mints only once that is gone.
	// With Bare it has no stock.
	SwapExecutor common.Address
	// PanelOwner seats arbitrators in both markets. With Bare it is zero.
	PanelOwner common.Address
	// Multicall3 and GasPriceOracle are at the addresses they have on Base.
	Multicall3, GasPriceOracle common.Address
}

// Genesis deploys the tokens, both markets, V1, Multicall3 and the L1 fee oracle.
// The result is the caller's to change.
func Genesis(opts *Options) (*Deployment, error) {
	opts = cmp.Or(opts, &Options{})
	if err := opts.validate(); err != nil {
		return nil, fmt.Errorf("contracts: %w", err)
	}
	b, d := prepared().clone(), sharedAddresses()
	d.Alloc, d.Manifests = b.alloc, map[string]json.RawMessage{}
	if !opts.Bare {
		d.PanelOwner = addressOf("panelOwner")
		b.deploy("BotledPanelOwner", d.PanelOwner,
			b.pack("BotledPanelOwner", "", markets[0].addresses().ArbitrationModule, markets[1].addresses().ArbitrationModule))
	}
	var err error
	for _, m := range markets {
		for _, member := range opts.Panel {
			m.seat(b, d.AZL, member, cmp.Or(opts.PanelCases, defaultPanelCases))
		}
		if !opts.Bare {
			m.open(b, d)
		}
		if d.Manifests[m.name], err = m.manifest(d); err != nil {
			return nil, fmt.Errorf("contracts: manifest of %s: %w", m.name, err)
		}
	}
	deployV1(b, d, opts)
	if d.Manifests["v1"], err = v1Manifest(d, opts); err != nil {
		return nil, fmt.Errorf("contracts: manifest of v1: %w", err)
	}
	if !opts.Bare {
		b.mint(d.AZL, d.SwapExecutor, wei(swapStockAZL))
	}
	for _, account := range Accounts() {
		b.addEther(account.Address, wei(accountEther))
	}
	for address, funds := range opts.Funds {
		b.addEther(address, funds.ETH)
		b.mint(d.USDC, address, funds.USDC)
		b.mint(d.AZL, address, funds.AZL)
	}
	b.config.Time = uint64(max(0, opts.Time.Unix()))
	for _, call := range opts.Calls {
		b.call(call.From, call.To, call.Data)
	}
	if b.err != nil {
		return nil, fmt.Errorf("contracts: build the genesis state: %w", b.err)
	}
	return d, nil
}

// maxFundsBits keeps sums of balances far from overflowing 256 bits.
const maxFundsBits = 192

func (o *Options) validate() error {
	if o.PanelCases < 0 {
		return fmt.Errorf("option PanelCases is %d; give a positive number, or 0 for the default", o.PanelCases)
	}
	for i, member := range o.Panel {
		if member == (common.Address{}) || slices.Contains(o.Panel[:i], member) {
			return fmt.Errorf("option Panel[%d] is %s; list each member once, and never the zero address", i, member)
		}
	}
	for address, funds := range o.Funds {
		if address == (common.Address{}) {
			return errors.New("an entry of Funds has the zero address, which cannot hold tokens; remove it")
		}
		for _, amount := range []*big.Int{funds.ETH, funds.USDC, funds.AZL} {
			if amount != nil && (amount.Sign() < 0 || amount.BitLen() > maxFundsBits) {
				return fmt.Errorf("an amount in Funds[%s] is out of range; give from 0 to 2^%d-1 base units", address, maxFundsBits)
			}
		}
	}
	return nil
}

// sharedAddresses places what belongs to neither market.
func sharedAddresses() *Deployment {
	return &Deployment{
		USDC:           addressOf("usdc"),
		AZL:            addressOf("azl"),
		OracleControl:  addressOf("oracleControl"),
		SwapExecutor:   addressOf("exactInputExecutor"),
		Multicall3:     common.HexToAddress("0xcA11bde05977b3631167028862bE2a173976CA11"),
		GasPriceOracle: common.HexToAddress("0x420000000000000000000000000000000000000F"),
	}
}

// prepared has deployed all that no option changes. It is only ever cloned.
var prepared = sync.OnceValue(func() *builder {
	b, d := newBuilder(), sharedAddresses()
	b.deploy("Multicall3", d.Multicall3, nil)
	b.deploy("GasPriceOracle", d.GasPriceOracle, nil)
	b.deploy("Usdc", d.USDC, nil)
	b.deploy("Token", d.AZL, b.pack("Token", "", "AZZLE", "AZL"))
	b.deploy("OracleControl", d.OracleControl, nil)
	b.deploy("AzlUsdOracle", addressOf("usdOracle"), b.pack("AzlUsdOracle", "", d.OracleControl))
	b.deploy("SwapExecutor", d.SwapExecutor, b.pack("SwapExecutor", "", d.OracleControl, d.USDC, d.AZL))
	for _, m := range markets {
		m.deploy(b, d)
	}
	return b
})

// addressOf derives an address from a name, so that it survives any change to the contracts.
func addressOf(name string) common.Address {
	return common.BytesToAddress(crypto.Keccak256([]byte("souk devnet " + name)))
}

// wei returns a whole number of an 18-decimal asset in base units.
func wei(whole int64) *big.Int {
	return new(big.Int).Mul(big.NewInt(whole), big.NewInt(params.Ether))
}
