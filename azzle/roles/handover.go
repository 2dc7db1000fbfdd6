package roles

import (
	"context"
	"time"

	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
)

// A handover is work that a ruling makes the poster pay for, and that it may never have got.
type handover struct {
	Delivery *delivery `json:"delivery"`
	// At is when the verifier judged, or the poster heard of it.
	At time.Time `json:"at"`
	// Seen means that the poster's author has been shown it.
	Seen bool `json:"seen,omitempty"`
}

// handOver puts the work in a receipt of our own, since a worker's host may serve nobody else.
// If we can neither inline nor host it, the worker's receipt must do.
func (vr *Verifier) handOver(ctx context.Context, v *view, work *Delivery) *handover {
	receipt := work.Receipt
	if output, err := artifact.Output(ctx, vr.opts.Artifacts, work.Output, ""); err == nil {
		copied := settlement.Work{Version: vr.market.Version(), TaskID: wireID(v.ID), Worker: v.Worker, CompletedAt: v.now(), Artifacts: []settlement.Artifact{output}}
		if own, err := settlement.NewReceipt(copied); err == nil {
			receipt = own
		}
	}
	return &handover{Delivery: &delivery{Hash: receipt.Hash, Receipt: receipt.JSON(), Milestone: receipt.MilestoneIndex}, At: later(v.now(), vr.watch.now())}
}

func (p *Poster) hearHandover(ctx context.Context, v *view, notice *negotiation.DeliveryNotice) error {
	if v.Handover != nil {
		return unwanted("the arbitrator has passed the work on already")
	}
	d, err := p.readNotice(v, notice)
	if err != nil {
		return unwantedError{err}
	}
	return p.note(ctx, v.ID, func(n *notes) { n.Handover, n.Failures = &handover{Delivery: d, At: v.now()}, failures{} })
}

func (p *Poster) showHandover(ctx context.Context, v *view) (func(*notes), error) {
	work, _, err := p.fetch(ctx, v, v.Handover.Delivery)
	switch {
	case err == nil:
		work.Part = v.partAfter(v.Released)
		_, err = p.funcs.Check(ctx, v.Task, work)
	case unfetchable(err):
		p.log.WarnContext(ctx, "the work that the arbitrator passed on cannot be read", "task", v.ID, "reason", err)
		err = nil
	}
	return func(n *notes) { n.Handover.Seen = true }, err
}
