package roles

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
)

// maxRevisions is how often one part's work is sent back, or done again.
const maxRevisions = 3

// revision is a poster's request to replace the work in one receipt.
type revision struct {
	Receipt common.Hash `json:"receipt"`
	Changes string      `json:"changes"`
	// Signature is empty if the poster does not use Souk.
	Signature string `json:"signature,omitempty"`
}

func (n *notes) revisionOf(receipt common.Hash) *revision {
	if i := slices.IndexFunc(n.Revisions, func(r revision) bool { return r.Receipt == receipt }); i >= 0 {
		return &n.Revisions[i]
	}
	return nil
}

// revisionWanted returns the request to replace the latest delivery, or nil.
func (n *notes) revisionWanted() *revision {
	if n.Delivery == nil {
		return nil
	}
	return n.revisionOf(n.Delivery.Hash)
}

// deliver makes d the latest delivery, and drops what was said of the one before.
func (n *notes) deliver(d *delivery) {
	if n.Delivery != nil && !n.Delivery.UpTo.Equal(d.UpTo) {
		n.Revisions = nil
	}
	n.Delivery, n.Verdict, n.Attestations, n.Failures = d, nil, nil, failures{}
}

func (w *Worker) hearRevision(ctx context.Context, v *view, r *negotiation.RevisionRequest) error {
	switch {
	case w.funcs.Revise == nil || len(v.Revisions) >= maxRevisions:
		return unwanted("this worker makes no more revisions")
	case !v.owed() || v.revisionWanted() != nil,
		r.Signature != "" && !revisionOf(w.market, v.ID, v.Delivery.Output).signedBy(v.Poster, r.Signature):
		return unwanted("it is no new request about the latest delivery")
	}
	wanted := revision{Receipt: v.Delivery.Hash, Changes: r.RequestedChanges, Signature: r.Signature}
	return w.note(ctx, v.ID, func(n *notes) { n.Revisions = append(n.Revisions, wanted) })
}
