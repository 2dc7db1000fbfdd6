package roles

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
)

func posterLettersV1(v *view) (letters []letter) {
	switch {
	case v.Poster != v.me || v.Worker == common.Address{}:
		return nil
	case v.State == azzle.Disputed:
		return append(v.nomination(), v.toArbitrator(posterEvidence(v))...)
	case v.Delivery == nil && !v.State.Ended():
		letters = v.briefing()
	case v.Delivery != nil && !v.owed():
		letters = []letter{v.paidLetter()}
	case v.State == azzle.Active && v.Verdict != nil && v.Veto == "":
		letters = reviewLetters(v)
	}
	return append(letters, v.cancelLetters()...)
}

// briefing tells a listing's worker what the chain does not: the milestones' titles, and whom it replaces.
func (v *view) briefing() (letters []letter) {
	if v.V1.Admitted != v.Worker || v.V1.Parting {
		return nil
	}
	id, thread := wireID(v.ID), v.threadWith(v.Worker)
	if len(v.Job.Milestones) > 0 {
		definition := &negotiation.MilestoneDefinition{TaskID: id, Milestones: milestonesOf(v.parts())}
		letters = append(letters, letter{name: "milestones/" + v.Worker.Hex(), thread: thread, payload: definition})
	}
	if v.V1.Prior != (common.Address{}) {
		replacement := &negotiation.ReplacementContext{TaskID: id, PriorWorker: v.V1.Prior, NewWorker: v.Worker}
		for i := range v.v1.Milestones {
			replacement.RemainingMilestones = append(replacement.RemainingMilestones, int64(i))
		}
		letters = append(letters, letter{name: "replacement/" + v.Worker.Hex(), thread: thread, payload: replacement})
	}
	return letters
}

var releases = map[settlement.EscrowMode]negotiation.Release{
	settlement.EscrowMilestone: negotiation.ReleaseMilestone, settlement.EscrowStreaming: negotiation.ReleaseStream,
	settlement.EscrowHourBlocks: negotiation.ReleaseHourBlock,
}

func workerLettersV1(v *view) []letter {
	switch {
	case v.Worker != v.me:
		return nil
	case v.State == azzle.Disputed:
		return append(v.nomination(), v.toArbitrator(workerEvidence(v))...)
	case v.State != azzle.Active || !v.owed():
		return v.cancelLetters()
	}
	// V1 has no request for an upfront task's pay.
	var request *negotiation.PaymentRequest
	if release := releases[v.v1.Mode]; release != "" {
		request = &negotiation.PaymentRequest{TaskID: wireID(v.ID), Release: release, Amount: amountOf(v.Delivery.UpTo.Sub(v.Released))}
		if release == negotiation.ReleaseMilestone {
			request.MilestoneIndex = new(v.Delivery.Milestone)
		}
	}
	return deliveryLetters(v, request)
}

// nomination tells the other party whom we have consented to, until it does too.
func (v *view) nomination() []letter {
	d := v.v1.Dispute
	if d.Arbitrator != (common.Address{}) || !v.consents() {
		return nil
	}
	return []letter{{
		name: "nominate/" + d.Proposed.Hex() + strconv.Itoa(d.Tier), thread: v.threadWith(v.peer()), every: 24 * time.Hour, payload: v.standingProposal(v.me),
	}}
}

func (v *view) standingProposal(by common.Address) *negotiation.ArbitratorProposal {
	d := v.v1.Dispute
	return &negotiation.ArbitratorProposal{
		DisputeID: v.disputeID(), TaskID: wireID(v.ID), Arbitrator: d.Proposed, Proposer: by, Tier: new(int64(d.Tier)), RegisteredForTask: new(true),
	}
}

// unweighedNominee returns a proposal by the other party that the author or the owner has yet to hear of, or nil.
func (v *view) unweighedNominee() *negotiation.ArbitratorProposal {
	d := v.v1.Dispute
	if v.v1.State != v1.Disputed || d.Arbitrator != (common.Address{}) {
		return nil
	}
	proposals := []*negotiation.ArbitratorProposal{v.V1.Nomination}
	if d.Proposed != (common.Address{}) && !v.consents() {
		proposals = append(proposals, v.standingProposal(v.peer()))
	}
	for _, m := range proposals {
		if m == nil {
			continue
		}
		_, asked := v.V1.Seconded[m.Arbitrator]
		if allowed := slices.Contains(v.allowed, m.Arbitrator); allowed && !asked || !allowed && !v.V1.Reported {
			return m
		}
	}
	return nil
}

// isV1Matter reports whether a payload is one of the four that V2 has dropped.
func isV1Matter(payload negotiation.Payload) bool {
	switch payload.(type) {
	case *negotiation.MilestoneDefinition, *negotiation.ReplacementContext, *negotiation.MutualCancel, *negotiation.ArbitratorProposal:
		return true
	}
	return false
}

func (b *bot) hearV1Matter(ctx context.Context, m *negotiation.Message) error {
	v, err := b.ownSubject(ctx, m)
	if err != nil {
		return err
	}
	if m.Thread.Peer != v.peer() {
		return unwanted("it is not from the task's other party")
	}
	var keep func(*dealings)
	switch p := m.Payload.(type) {
	case *negotiation.MilestoneDefinition:
		if v.me != v.Worker || v.V1.Definition.Message != nil || !slices.EqualFunc(p.Milestones, v.v1.Milestones,
			func(a negotiation.Milestone, b v1.Milestone) bool { return a.Amount == amountOf(b.Amount) }) {
			return unwanted("it is not the poster's first description of the milestones in escrow, whose amounts cannot change")
		}
		keep = func(d *dealings) { d.Definition.Message = p }
	case *negotiation.ReplacementContext:
		if v.me != v.Worker || p.NewWorker != v.me || v.V1.Replacement.Message != nil {
			return unwanted("it is not the poster's first word of whom we replace")
		}
		keep = func(d *dealings) { d.Replacement.Message = p }
	case *negotiation.MutualCancel:
		// AZZLE does not say what its signatures sign, so the transport's word for the author is what counts.
		if v.V1.TheirCancel.Message != nil {
			return unwanted("the other party has asked to cancel already")
		}
		keep = func(d *dealings) { d.TheirCancel.Message = p }
	case *negotiation.ArbitratorProposal:
		if v.v1.State != v1.Disputed {
			return unwanted("the task is in no dispute")
		}
		// Whether the owner allows the nominee is asked later, when the owner is told.
		if err := p.Check(m.Thread.Peer, v.disputeID(), []common.Address{p.Arbitrator}); err != nil {
			return unwantedError{err}
		}
		keep = func(d *dealings) { d.Nomination = p }
	}
	return b.note(ctx, v.ID, func(n *notes) { keep(&n.V1) })
}
