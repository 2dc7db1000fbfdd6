package souk

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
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
	// v1Manifest takes the place of both on the retired market.
	v1Manifest *v1.Manifest
	policy     pay.Policy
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
	if opts.DryRun {
		p.opts.disarmSigners()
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
	if p.usesAzzleV1() {
		return p.loadV1Manifest()
	}
	if p.Azzle.Manifest == "" {
		p.manifest, err = azzle.BaseManifest(azzle.Market(p.Azzle.Market))
		return fieldError("azzle.market", err)
	}
	if p.manifest, err = azzle.LoadManifest(p.Azzle.Manifest); err != nil {
		return fieldError("azzle.manifest", err)
	}
	if err := p.checkManifestChain(p.manifest.ChainID); err != nil {
		return err
	}
	market := string(p.manifest.Market)
	if p.Azzle.Market != "" && p.Azzle.Market != market {
		return fieldError("azzle.market", fmt.Errorf("it is %q, but azzle.manifest describes %q; change one of them", p.Azzle.Market, market))
	}
	p.Azzle.Market = market
	return nil
}

func (p *plan) checkManifestChain(chainID uint64) error {
	if chain, _ := p.chains(); money.EVM(chainID) != chain {
		return fieldError("azzle.manifest", fmt.Errorf("it is for %s, but network %q is %s; change one of them", money.EVM(chainID), p.Network, chain))
	}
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
	useTokens := func(azl, usdc common.Address) {
		on.azl = money.Asset{Network: base, Address: azl.Hex(), Symbol: "AZL", Decimals: 18}
		on.baseUSDC = money.Asset{Network: base, Address: usdc.Hex(), Symbol: "USDC", Decimals: 6}
	}
	switch {
	case p.manifest != nil:
		useTokens(p.manifest.AZL, p.manifest.USDC)
	case p.v1Manifest != nil:
		useTokens(p.v1Manifest.AZL, p.v1Manifest.USDC)
	}
	return on
}
