package roles

import (
	"context"
	"iter"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

type generation2 struct{ *azzle.Client }

func snapshot2(t *azzle.Task, err error) (snapshot, error) { return snapshot{Task: t}, err }

func (g generation2) currency() money.Asset { return g.AZL() }

func (g generation2) market() negotiation.Market {
	m := g.Manifest()
	return negotiation.Market{Name: string(m.Market), ChainID: m.ChainID, Registry: m.TaskRegistry, Token: m.AZL}
}

func (g generation2) read(ctx context.Context, id azzle.TaskID) (snapshot, error) {
	return snapshot2(g.Task(ctx, id))
}

func (g generation2) readAll(ctx context.Context, ids []azzle.TaskID) iter.Seq2[snapshot, error] {
	return snapshots(g.TasksByID(ctx, ids), snapshot2)
}

func (g generation2) confirmed(ctx context.Context, s snapshot) (snapshot, error) {
	return snapshot2(g.Confirmed(ctx, s.Task))
}
