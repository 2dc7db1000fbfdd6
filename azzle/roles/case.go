package roles

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// Case is a dispute whose evidence window has closed.
type Case struct {
	// Task has the scope that both parties signed, if a party shows one, and else the one on chain.
	Task *azzle.Task
	// Poster and Worker are each nil unless that party's evidence arrived and
	// matches the hash that the party put on chain.
	Poster, Worker *Evidence
	// Swapped says that the worker shows other work than it signed and delivered.
	// Worker.Work then is what it delivered, so a judge can always go by that.
	Swapped bool
}

// Evidence is one party's side of a case. It is that party's word, unless [Delivery.Signed].
type Evidence struct {
	Claim  Claim
	Reason string
	// Work is what the worker says it delivered, or the poster says it received.
	// It is nil if the party shows none that can be fetched.
	Work *Delivery
}

func (vr *Verifier) hear(ctx context.Context, m *negotiation.Message) error {
	evidence, ok := m.Payload.(*negotiation.DisputeEvidence)
	if !ok {
		return unwanted("it is not evidence")
	}
	// Evidence can arrive before the event that tells a verifier of its case.
	v, err := vr.subject(ctx, m)
	if err != nil {
		return err
	}
	text := []byte(evidence.Statement)
	switch hash := crypto.Keccak256Hash(text); {
	case evidence.DisputeID == attestation:
		return vr.hearReview(v, m, text)
	case !vr.assigned(v.Task):
		return unwanted("it is not evidence in a case of ours")
	case m.Thread.Peer == v.Poster && hash == v.Dispute.PosterEvidence:
		return vr.note(ctx, v.ID, func(n *notes) { n.PosterEvidence = text })
	case m.Thread.Peer == v.Worker && hash == v.Dispute.WorkerEvidence:
		return vr.note(ctx, v.ID, func(n *notes) { n.WorkerEvidence = text })
	}
	return unwanted("it is not what its sender committed to on chain")
}

func (vr *Verifier) think(ctx context.Context, v *view) (func(*notes), error) {
	c, err := vr.assemble(ctx, v)
	if err != nil {
		return nil, err
	}
	ruling, err := vr.funcs.Judge(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := ruling.Outcome.CheckShare(ruling.workerBps()); err != nil {
		return nil, fmt.Errorf("the ruling cannot be made: %w", err)
	}
	ruling = c.excuse(c.prorate(ruling, v.partAfter(v.Released)))
	return func(n *notes) { n.Ruling = &ruling }, nil
}

func (vr *Verifier) assemble(ctx context.Context, v *view) (c *Case, err error) {
	poster, worker := readStatement(v.PosterEvidence, v.Dispute.PosterEvidence), readStatement(v.WorkerEvidence, v.Dispute.WorkerEvidence)
	switch {
	// An agreement without terms may be an earlier deal's. Souk's posters sign none, so it counts only for a worker.
	case poster != nil && vr.proves(poster.Agreement, v.Task) && poster.Agreement.Terms != "":
		v.agree(poster.Agreement)
	case worker != nil && vr.proves(worker.Agreement, v.Task):
		v.agree(worker.Agreement)
	}
	received, shown := vr.shownIn(poster, v.Task), vr.shownIn(worker, v.Task)
	c = &Case{Task: v.Task, Swapped: shown != nil && vr.binds(v.Task, received, worker) && (shown.Output != received.Output || !shown.UpTo.Equal(received.UpTo))}
	if c.Swapped {
		shown = received
	}
	// Parts are earned in order, so work for a later one would be paid for those that it skips.
	// Work for a total that ends no part is taken for the last.
	if shown != nil && v.partUpTo(shown.UpTo).UpTo.Cmp(v.partAfter(v.Released).UpTo) > 0 {
		shown = nil
	}
	if c.Poster, err = vr.evidence(ctx, v, poster, received); err != nil {
		return nil, err
	}
	c.Worker, err = vr.evidence(ctx, v, worker, shown)
	return c, err
}

// shownIn takes a receipt that does not check out for none.
func (vr *Verifier) shownIn(s *statement, task *azzle.Task) *delivery {
	if s == nil {
		return nil
	}
	d, _ := vr.unpack(task, s.Receipt)
	return d
}

// binds reports whether the worker must answer for d: it signed it, and it was neither paid nor sent back.
func (vr *Verifier) binds(task *azzle.Task, d *delivery, worker *statement) bool {
	return d != nil && d.Signed && d.UpTo.Cmp(task.Released) > 0 &&
		!slices.ContainsFunc(worker.Revisions[:min(len(worker.Revisions), maxRevisions)], func(signature string) bool {
			return revisionOf(vr.manifest, task.ID, d.Output).signedBy(task.Poster, signature)
		})
}

func (vr *Verifier) evidence(ctx context.Context, v *view, s *statement, d *delivery) (*Evidence, error) {
	if s == nil {
		return nil, nil
	}
	e := &Evidence{Claim: s.Claim, Reason: shorten(s.Reason)}
	if d == nil {
		return e, nil
	}
	var err error
	// A host that stays down must not use up the tries, or a party could escape a ruling that way.
	if e.Work, _, err = vr.fetch(ctx, v, d); err != nil && !unfetchable(err) && v.Failures.Count < vr.opts.MaxAttempts/2 {
		return nil, err
	}
	return e, nil
}

// prorate keeps any ruling from awarding the pay for parts after the one shown, or else the one under way.
func (c *Case) prorate(r Ruling, part Part) Ruling {
	if c.Worker != nil && c.Worker.Work != nil {
		part = c.Worker.Work.Part
	}
	if part.UpTo.Equal(c.Task.Total) {
		return r
	}
	earned, left := part.UpTo.Sub(c.Task.Released).Units(), c.Task.Total.Sub(c.Task.Released).Units()
	share := max(0, earned.Quo(earned.Mul(earned, big.NewInt(10_000)), left).Int64())
	if int64(r.workerBps()) <= share {
		return r
	}
	// The contract splits only from 10% to 90%, so less than 5% rounds to nothing.
	if share < 500 {
		return Ruling{Outcome: azzle.Mutual, Reason: r.Reason}
	}
	return Ruling{Outcome: azzle.Split, WorkerBps: uint16(min(max(share, 1000), 9000)), Reason: r.Reason}
}

// evidenceWindow is the same in both markets.
const evidenceWindow = 72 * time.Hour

// excuse keeps a poster from costing a worker the exit fee by disputing before any work is due. It is still refunded.
func (c *Case) excuse(r Ruling) Ruling {
	t, d := c.Task, c.Task.Dispute
	early := d.Opener == t.Poster && t.DeliveredAt.IsZero() && !d.EvidenceDeadline.Add(-evidenceWindow).After(t.Deadline)
	worked := c.Worker != nil && c.Worker.Work != nil ||
		c.Poster != nil && c.Poster.Work != nil && c.Poster.Work.Signed && c.Poster.Work.Part.UpTo.Cmp(t.Released) > 0
	if r.Outcome == azzle.PosterWins && early && !worked {
		return Ruling{Outcome: azzle.Mutual, Reason: "the poster disputed before the work was due"}
	}
	return r
}
