package souk

import (
	"context"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/pay"
)

// RiskV1EscrowFlaw is the [AzzleConfig.AcceptRisk] that lets money into AZZLE's retired deployment on Base, where others can take it.
const RiskV1EscrowFlaw = "v1-escrow-flaw"

func (c *Config) usesAzzleV1() bool { return c.Azzle.Market == string(azzle.V1) }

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

func openAzzleV1(ctx context.Context, p *plan, gate *pay.Gate) (_ *v1.Client, err error) {
	opts := &v1.Options{AcceptEscrowFlaw: foldName(p.Azzle.AcceptRisk) == RiskV1EscrowFlaw}
	if p.Azzle.SubgraphURL != "" {
		if opts.Subgraph, err = v1.NewSubgraph(p.Azzle.SubgraphURL, nil); err != nil {
			return nil, fieldError("azzle.subgraph_url", err)
		}
	}
	if opts.Sender, err = openSender(ctx, p, p.v1Manifest.ChainID, gate); err != nil {
		return nil, err
	}
	return v1.New(opts.Sender.Client(), p.v1Manifest, opts)
}
