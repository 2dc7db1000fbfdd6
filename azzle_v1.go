package souk

import (
	"path/filepath"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/wallet"
)

// RiskV1EscrowFlaw is the [AzzleConfig.AcceptRisk] that lets money into AZZLE's retired deployment on Base, where others can take it.
const RiskV1EscrowFlaw = "v1-escrow-flaw"

// AdmitAnyone is the [AzzleConfig.Admit] that lets a poster list jobs in V1, where whoever claims one can take half of its reward.
const AdmitAnyone = "anyone"

func (c *Config) usesAzzleV1() bool { return c.Azzle.Market == string(azzle.V1) }

// manifestPath lets a config that has a folder of manifests switch to V1 by naming the market alone.
func (c *Config) manifestPath() string {
	a := &c.Azzle
	ofV2 := []string{filepath.Join(a.ManifestDir, "standard.json"), filepath.Join(a.ManifestDir, "micro.json")}
	if c.usesAzzleV1() && a.ManifestDir != "" && (a.Manifest == "" || slices.Contains(ofV2, filepath.Clean(a.Manifest))) {
		return filepath.Join(a.ManifestDir, "v1.json")
	}
	return a.Manifest
}

// AzzleClient returns whichever of Azzle and AzzleV1 the config's market has, for a role that runs in either.
func (a *Agent) AzzleClient() roles.Client {
	if a.AzzleV1 != nil {
		return a.AzzleV1
	}
	return a.Azzle
}

// Arbitrators returns [AzzleConfig.Arbitrators], for [roles.Options].
func (a *Agent) Arbitrators() (arbitrators []common.Address) {
	for _, text := range a.Config.Azzle.Arbitrators {
		if address, err := wallet.ParseEVMAddress(text); err == nil { // Open has refused any other
			arbitrators = append(arbitrators, address)
		}
	}
	return arbitrators
}

// AdmitsAnyone reports whether [AzzleConfig.Admit] is [AdmitAnyone], for [roles.Options].
func (a *Agent) AdmitsAnyone() bool { return foldName(a.Config.Azzle.Admit) == AdmitAnyone }

func (p *plan) loadV1Manifest() (err error) {
	if p.Azzle.Manifest == "" {
		p.v1Manifest = v1.BaseManifest()
		return nil
	}
	if p.v1Manifest, err = v1.LoadManifest(p.Azzle.Manifest); err != nil {
		return fieldError("azzle.manifest", err)
	}
	return p.checkManifestChain(p.v1Manifest.ChainID)
}

func openAzzleV1(p *plan, sender *evm.Sender) (_ *v1.Client, err error) {
	opts := &v1.Options{Sender: sender, AcceptEscrowFlaw: foldName(p.Azzle.AcceptRisk) == RiskV1EscrowFlaw}
	if p.Azzle.SubgraphURL != "" {
		if opts.Subgraph, err = v1.NewSubgraph(p.Azzle.SubgraphURL, nil); err != nil {
			return nil, fieldError("azzle.subgraph_url", err)
		}
	}
	return v1.New(sender.Client(), p.v1Manifest, opts)
}
