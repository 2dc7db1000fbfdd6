package souk

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// A plan is a config with its files read. Making one touches neither store nor network,
// so a config that is refused leaves nothing behind.
type plan struct {
	Config
	opts     Options // with the signers that the config needs
	manifest *azzle.Manifest
	// otherManifest is nil unless the config names one.
	otherManifest *azzle.Manifest
	policy        pay.Policy
}

func prepare(cfg Config, opts Options, load func(*plan) error) (p *plan, err error) {
	p = &plan{opts: opts}
	p.opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	if p.Config, err = cfg.resolve(opts.Store == nil); err != nil {
		return nil, err
	}
	if err := load(p); err != nil {
		return nil, err
	}
	p.policy, err = p.Budget.policy(p.assets())
	return p, err
}

func (p *plan) loadFiles() error {
	return errors.Join(p.loadEVMKey(), p.loadSolanaKey(), p.loadAgoragenticKey(), p.loadManifests(), p.loadArtifactStore())
}

func (p *plan) chains() (evm, solana money.Network) {
	if p.Network == Mainnet {
		return money.Base, money.Solana
	}
	return money.Devnet, money.SolanaDevnet
}

func (p *plan) loadManifest() (err error) {
	if !p.usesAzzle() {
		return nil
	}
	if p.Azzle.Manifest == "" {
		p.manifest, err = azzle.BaseManifest(azzle.Market(p.Azzle.Market))
		return fieldError("azzle.market", err)
	}
	if p.manifest, err = azzle.LoadManifest(p.Azzle.Manifest); err != nil {
		return fieldError("azzle.manifest", err)
	}
	if chain, _ := p.chains(); money.EVM(p.manifest.ChainID) != chain {
		return fieldError("azzle.manifest", fmt.Errorf("it is for %s, but network %q is %s; change one of them",
			money.EVM(p.manifest.ChainID), p.Network, chain))
	}
	market := string(p.manifest.Market)
	if p.Azzle.Market != "" && p.Azzle.Market != market {
		return fieldError("azzle.market", fmt.Errorf("it is %q, but azzle.manifest describes %q; change one of them", p.Azzle.Market, market))
	}
	p.Azzle.Market = market
	return nil
}

func (p *plan) loadManifests() (err error) {
	if err := p.loadManifest(); err != nil || p.manifest == nil || p.Azzle.ManifestDir == "" {
		return err
	}
	wanted := azzle.Standard
	if p.manifest.Market == wanted {
		wanted = azzle.Micro
	}
	name := string(wanted) + ".json"
	other, err := azzle.LoadManifest(filepath.Join(p.Azzle.ManifestDir, name))
	if err == nil && (other.Market != wanted || other.ChainID != p.manifest.ChainID) {
		err = fmt.Errorf("its %s describes the %s market of chain %d; put the %s market of chain %d there",
			name, other.Market, other.ChainID, wanted, p.manifest.ChainID)
	}
	p.otherManifest = other
	return fieldError("azzle.manifest_dir", err)
}

func (p *plan) assets() assets {
	base, solana := p.chains()
	on := assets{ether: money.Ether(base)}
	on.solanaUSDC, _ = money.USDC(solana)
	on.baseUSDC, _ = money.USDC(base)
	if p.manifest != nil {
		token := func(address common.Address, symbol string, decimals uint8) money.Asset {
			return money.Asset{Network: base, Address: address.Hex(), Symbol: symbol, Decimals: decimals}
		}
		on.azl, on.baseUSDC = token(p.manifest.AZL, "AZL", 18), token(p.manifest.USDC, "USDC", 6)
	}
	return on
}
