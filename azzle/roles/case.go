package roles

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// Case is a dispute whose evidence window has closed.
type Case struct {
	// Task has the scope that both parties signed, if a party shows one, and else the one on chain.
	Task *azzle.Task
	// Poster and Worker are each nil unless that party's evidence arrived and
	// agrees with the hash that the party put on chain.
	Poster, Worker *Evidence
	// Swapped says that the worker shows other work than it signed and delivered.
	// Worker.Work then is what it delivered, so a judge can always go by that.
	Swapped bool
	// Denied says that the poster, in time, denied getting the work that the worker shows. Nobody
	// can prove who is right. If the ruling pays for the work, the verifier passes it on first.
	Denied bool

	// posterLacksWork is Denied, even if it was said too late to count.
	posterLacksWork bool
}

// Evidence is one party's side of a case. It is that party's word, unless [Delivery.Signed].
type Evidence struct {
	Claim  Claim
	Reason string
	// Hashes are those listed by a party who gives no statement, as AZZLE's SDK does not.
	Hashes []common.Hash
	// Work is what the worker says it delivered, or the poster says it received.
	// It is nil if the party shows none that can be fetched.
	Work *Delivery
}

func (vr *Verifier) hear(ctx context.Context, m *negotiation.Message) error {
	evidence, _ := m.Payload.(*negotiation.DisputeEvidence)
	notice, _ := m.Payload.(*negotiation.DeliveryNotice)
	switch {
	case evidence == nil && notice == nil:
		return unwanted("it is not evidence")
	case evidence != nil && evidence.DisputeID == attestation:
		return vr.hearReview(ctx, m, evidence)
	}
	// Evidence can arrive before the event that tells a verifier of its case.
	v, err := vr.subject(ctx, m)
	if err != nil {
		return err
	}
	switch from := m.Thread.Peer; {
	case !vr.assigned(v.Task) || from != v.Poster && from != v.Worker:
		return unwanted("it is not from a party to a case of ours")
	case notice != nil:
		return vr.hearWork(ctx, v, from, notice)
	case evidence.Statement == "":
		return vr.hearCitation(ctx, v, from, evidence)
	}
	text := []byte(evidence.Statement)
	switch hash := crypto.Keccak256Hash(text); {
	case m.Thread.Peer == v.Poster && hash == v.commitment(v.Poster, text):
		return vr.note(ctx, v.ID, func(n *notes) { n.PosterEvidence = text })
	case m.Thread.Peer == v.Worker && hash == v.commitment(v.Worker, text):
		return vr.note(ctx, v.ID, func(n *notes) { n.WorkerEvidence = text })
	}
	return unwanted("it is not what its sender committed to on chain")
}

// hearCitation leaves the check against the chain until the case is judged: AZZLE's SDK
// does not wait for its transaction, and repeats nothing.
func (vr *Verifier) hearCitation(ctx context.Context, v *view, from common.Address, e *negotiation.DisputeEvidence) error {
	c, err := citationOf(e)
	if err != nil {
		return err
	}
	if from == v.Poster {
		return vr.note(ctx, v.ID, func(n *notes) { n.PosterCitation = c })
	}
	return vr.note(ctx, v.ID, func(n *notes) { n.WorkerCitation = c })
}

// hearWork keeps the receipt that a worker's citation may name.
func (vr *Verifier) hearWork(ctx context.Context, v *view, from common.Address, notice *negotiation.DeliveryNotice) error {
	if from != v.Worker {
		return unwanted("it is not from the case's worker")
	}
	d, err := vr.readNotice(v, notice)
	if err != nil {
		return unwantedError{err}
	}
	return vr.note(ctx, v.ID, func(n *notes) { n.Delivery = d })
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
	if part := v.partAfter(v.Released); v.v1 != nil {
		ruling = c.limitV1(ruling, part)
	} else {
		ruling = c.excuse(c.limit(ruling, part))
	}
	var passed *handover
	if ruling.workerBps() > 0 && c.posterLacksWork {
		passed = vr.handOver(ctx, v, c.Worker.Work)
	}
	return func(n *notes) { n.Ruling, n.Handover = &ruling, passed }, nil
}

// A side is one party's evidence, as far as it agrees with the chain.
type side struct {
	statement
	// cited is set in place of a statement.
	cited *citation
	// given is false if the party has given neither.
	given bool
	// shown is the delivery that it is about, or nil.
	shown *delivery
}

func (vr *Verifier) sideOf(v *view, text []byte, cited *citation, committed common.Hash) side {
	if s := readStatement(text, committed); s != nil {
		shown, _ := vr.unpack(v, s.Receipt) // A receipt that does not check out is none.
		return side{statement: *s, given: true, shown: shown}
	}
	if cited.agrees(committed) {
		return side{statement: statement{Claim: cited.Claim}, cited: cited, given: true}
	}
	return side{}
}

// denies reports whether a poster says that it never had the work in d.
func (s *side) denies(d *delivery) bool {
	switch {
	case s.Claim == ClaimNonDelivery:
		return true
	case s.shown != nil:
		return s.shown.Output != d.Output || !s.shown.Read
	case s.cited != nil:
		return s.cited.Receipt != common.Hash{} && !s.cited.names(d)
	}
	return s.Output != common.Hash{} && s.Output != d.Output
}

func (vr *Verifier) assemble(ctx context.Context, v *view) (c *Case, err error) {
	poster := vr.sideOf(v, v.PosterEvidence, v.PosterCitation, v.commitment(v.Poster, v.PosterEvidence))
	worker := vr.sideOf(v, v.WorkerEvidence, v.WorkerCitation, v.commitment(v.Worker, v.WorkerEvidence))
	agreed, err := vr.binding(ctx, v.snapshot, poster.Agreement, worker.Agreement)
	if err != nil {
		return nil, err
	}
	v.agree(agreed)
	for _, d := range []*delivery{poster.shown, v.Delivery} { // The worker's own copy comes last, to count.
		if worker.cited != nil && worker.cited.names(d) {
			worker.shown = d
		}
	}
	received, shown := poster.shown, worker.shown
	c = &Case{Task: v.Task}
	c.Swapped = shown != nil && vr.binds(v.Task, received, worker.Revisions) && (shown.Output != received.Output || !shown.UpTo.Equal(received.UpTo))
	if c.Swapped {
		worker.shown = received
	}
	// Parts are earned in order, so work for a later one would be paid for those that it skips.
	// Work for a total that ends no part is taken for the last.
	if worker.shown != nil && v.partUpTo(worker.shown.UpTo).UpTo.Cmp(v.partAfter(v.Released).UpTo) > 0 {
		worker.shown = nil
	}
	if c.Poster, err = vr.evidence(ctx, v, &poster); err != nil {
		return nil, err
	}
	if c.Worker, err = vr.evidence(ctx, v, &worker); err != nil {
		return nil, err
	}
	c.posterLacksWork = c.Worker != nil && c.Worker.Work != nil && poster.denies(worker.shown)
	c.Denied = c.posterLacksWork && !posterDefaulted(v.Task)
	return c, nil
}

// binds reports whether the worker must answer for d: it signed it, and it was neither paid nor sent back.
func (vr *Verifier) binds(task *azzle.Task, d *delivery, revisions []string) bool {
	return d != nil && d.Signed && d.UpTo.Cmp(task.Released) > 0 &&
		!slices.ContainsFunc(revisions[:min(len(revisions), maxRevisions)], func(signature string) bool {
			return revisionOf(vr.market, task.ID, d.Output).signedBy(task.Poster, signature)
		})
}

// evidence fetches the work that a side shows, and marks that as read.
func (vr *Verifier) evidence(ctx context.Context, v *view, s *side) (e *Evidence, err error) {
	if !s.given {
		return nil, nil
	}
	e = &Evidence{Claim: s.Claim, Reason: shorten(s.Reason)}
	if s.cited != nil {
		e.Hashes = s.cited.Hashes
	}
	if s.shown == nil {
		return e, nil
	}
	// A host that stays down must not use up the tries, or a party could escape a ruling that way.
	if e.Work, s.shown, err = vr.fetch(ctx, v, s.shown); err != nil && !unfetchable(err) && v.Failures.Count < vr.opts.MaxAttempts/2 {
		return nil, err
	}
	return e, nil
}
