package roles

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
)

// The actions that V1 adds.
const (
	start         action = "start work"
	dismiss       action = "dismiss worker"
	leave         action = "leave"
	acceptHire    action = "accept invitation"
	declineHire   action = "decline invitation"
	submitProof   action = "submit proof"
	nominate      action = "propose arbitrator"
	escalate      action = "escalate dispute"
	rescue        action = "top up for a paused task"
	checkDeposits action = "have the deposits checked"
	closeCredit   action = "make way for another hire"
)

// V1 has no windows of its own for these.
const (
	// reviewTime is how long past the deadline a poster waits for work that it can approve.
	reviewTime = azzle.PosterDisputeGrace
	// paymentTime is how long a worker waits to be paid for proven work.
	paymentTime = azzle.DeliveryGrace
	// standbyTime is long enough for an arbitrator that missed the task's event to sweep the market.
	standbyTime = 2 * sweepEvery
	// fundingTime is how long a worker keeps a seat for a hire, which costs its poster nothing to create.
	fundingTime = azzle.FundingWindow
	// creationTime is how long it keeps one for a hire that is only signed, which lets it repeat its signature once.
	creationTime = 2 * nudgeAfter
)

// maxDismissals keeps a worker who claims again and again from costing the poster a fee each time.
const maxDismissals = 2

func decidePosterV1(v *view) step {
	switch t := v.v1; {
	case v.Poster != v.me:
		return step{action: forget} // a deep reorg gave the number to another task
	case t.State == v1.Paused:
		return v.mendPause()
	case t.State == v1.Posted && v.Scope == "" && !v.past(v.Deadline):
		return step{action: publish, wake: after(v.Deadline)}
	case t.State == v1.Posted, t.Invited:
		return v.once(v.Deadline, expire)
	case t.State == v1.Claimed:
		return decideStart(v)
	case v.State == azzle.Active:
		return decideReviewV1(v)
	case t.State == v1.Disputed:
		if next := v.defendV1(); next.action != wait || !v.handoverWaits() {
			return next
		}
	}
	return decideEnding(v)
}

// mayFund is also false once a worker would no longer start.
func (v *view) mayFund() bool {
	return !v.exitOnly && v.Veto == "" && !v.cancelled() && v.Deadline.Sub(v.now()) > lastCall
}

func decideStart(v *view) step {
	closes := v.Deadline.Add(-lastCall)
	switch at := v.standbyWaitEnds(); {
	case !v.mayFund(), v.V1.Parting && v.V1.Admitted == v.Worker && v.dismissals >= maxDismissals:
		return v.once(v.Deadline, expire)
	case v.V1.Admitted != v.Worker:
		return step{wake: closes}
	case v.V1.Parting:
		return step{action: dismiss, who: v.Worker, wake: closes}
	case !v.reached(at):
		return step{wake: at}
	case !v.fullyFunded():
		return step{action: fund, wake: closes}
	}
	return step{action: start, wake: closes}
}

// standbyWaitEnds gives an allowed arbitrator time to register, which none can once work has started.
func (v *view) standbyWaitEnds() time.Time {
	if len(v.allowed) == 0 || len(v.acceptable(v.v1.FirstTier())) > 0 {
		return time.Time{}
	}
	return v.v1.CreatedAt.Add(standbyTime)
}

// decideReviewV1 prefers an expiry, which refunds everything, to a dispute. A task in review cannot expire.
func decideReviewV1(v *view) step {
	inReview := v.v1.State == v1.InReview
	giveUp, at := step{action: expire}, after(v.Deadline)
	if inReview {
		giveUp, at = step{action: openDispute, evidence: posterEvidence(v)}, v.Deadline.Add(reviewTime)
	}
	at = later(at, v.awake.Add(patience))
	switch {
	case v.Released.Equal(v.Total):
		return step{action: complete}
	case !v.fullyFunded() && v.mayFund():
		return step{action: fund, wake: v.Deadline.Add(-lastCall)}
	}
	next := v.review(giveUp, at)
	switch {
	case next.action != complete && next.action != release:
		return next
	case inReview && len(v.v1.Milestones) > 0 && v.proven():
		return step{action: release, upTo: v.Delivery.UpTo}
	case next.action == complete:
		return next
	case v.reached(at):
		return giveUp
	}
	return step{wake: at} // A milestone is paid only once its proof is on chain.
}

func decideWorkerV1(v *view) step {
	next := decideHeld(v)
	if v.V1.Hired && !v.fullyFunded() && !v.State.Ended() {
		if at := v.v1.CreatedAt.Add(fundingTime); v.reached(at) {
			next = step{action: forget}
		} else {
			next.wake = sooner(next.wake, at)
		}
	}
	if v.V1.OnCredit && (v.fullyFunded() || next.action == finish || next.action == forget) {
		return step{action: closeCredit, wake: next.wake}
	}
	return next
}

func decideHeld(v *view) step {
	switch t := v.v1; {
	case t.State == v1.Posted && v.claimSent && !v.V1.Gone && !v.V1.Parting && !v.past(v.Deadline):
		return step{action: claim, wake: after(v.Deadline)}
	case t.State == v1.Deleted:
	case v.Worker != v.me:
		return step{action: forget}
	case t.State == v1.Paused:
		return v.mendPause()
	case t.State == v1.Claimed:
		return decideJoining(v)
	case v.State == azzle.Active:
		return decideWorkV1(v)
	case t.State == v1.Disputed:
		return v.defendV1()
	}
	return step{action: finish}
}

// decideJoining never leaves unasked: that costs a fee, and waiting for the expiry does not.
func decideJoining(v *view) step {
	lastChance := v.Deadline.Add(-minTimeLeft)
	switch at := v.standbyWaitEnds(); {
	case v.past(v.Deadline), !v.v1.Invited && !v.V1.Parting:
		return v.once(v.Deadline.Add(courtesy), expire)
	case !v.v1.Invited:
		return step{action: leave, wake: after(v.Deadline)}
	case v.V1.Parting || v.cancelled() || v.reached(lastChance):
		return step{action: declineHire, wake: after(v.Deadline)}
	case !v.reached(at):
		return step{wake: at}
	}
	return step{action: acceptHire, wake: lastChance}
}

func decideWorkV1(v *view) step {
	inReview := v.v1.State == v1.InReview
	disputeAt := v.Deadline.Add(paymentTime)
	switch {
	case v.owed() && !v.proven():
		return step{action: submitProof, upTo: v.Delivery.UpTo}
	case v.owed() && inReview:
		disputeAt = later(v.Delivery.At.Add(paymentTime), v.awake.Add(patience))
	case v.owed():
		disputeAt = v.Deadline.Add(-margin) // The review has ended unpaid, so the task can expire.
	case inReview && v.reached(v.Deadline.Add(-lastCall)):
	case !v.fullyFunded() || v.V1.Switched || v.cancelled() || v.Released.Equal(v.Total):
		return v.once(v.Deadline.Add(courtesy), expire)
	case v.question() != nil:
		return step{wake: after(v.Deadline)}
	default:
		return decideWork(v)
	}
	return v.awaitPayment(disputeAt)
}

// mendPause tops up our own deposit. Once the pause has run out, a check deletes the task and refunds the poster.
func (v *view) mendPause() step {
	ends := v.v1.Pause.EndsAt
	switch {
	case v.reached(ends) && v.me == v.Poster:
		return step{action: checkDeposits}
	case v.reached(ends):
		return v.once(ends.Add(courtesy), checkDeposits)
	case v.short[v.me]:
		return step{action: rescue, wake: ends}
	case len(v.short) == 0 && v.me == v.v1.Pause.Culprit:
		return step{action: checkDeposits, wake: ends}
	}
	return step{wake: ends}
}

// defendV1 is either party's part in a dispute. A timeout splits the escrow in half.
func (v *view) defendV1() step {
	d := v.v1.Dispute
	timeOutAfter := d.RulingDeadline
	if v.me != d.Opener {
		timeOutAfter = timeOutAfter.Add(courtesy)
	}
	// An arbitrator can still be seated after the week, so a party that has just started looks for one first.
	idle := v.once(later(timeOutAfter, v.awake.Add(patience)), timeOut)
	if idle.action != wait || d.Arbitrator != (common.Address{}) {
		return idle
	}
	acceptable := v.acceptable(d.Tier)
	if !v.consents() && slices.Contains(acceptable, d.Proposed) {
		if v.unweighedNominee() != nil {
			return idle
		}
		return step{action: nominate, who: d.Proposed, wake: idle.wake}
	}
	// One more week, once, is for a party who has yet to answer.
	if v.me == d.Opener && d.Tier == v.v1.FirstTier() && len(v.acceptable(d.Tier+1)) > 0 {
		at := d.RulingDeadline.Add(-margin)
		if v.reached(at) {
			return step{action: escalate, wake: idle.wake}
		}
		idle.wake = at
	}
	if v.consents() || v.unweighedNominee() != nil {
		return idle
	}
	if m := v.V1.Nomination; m != nil && slices.Contains(acceptable, m.Arbitrator) {
		acceptable = slices.Insert(acceptable, 0, m.Arbitrator)
	} else if ourTurn := d.RulingDeadline.Add(courtesy - disputeTime); d.Proposed == (common.Address{}) && v.me != d.Opener && !v.reached(ourTurn) {
		return step{wake: ourTurn} // Two proposals at once would clear each other.
	}
	// Each is named once, so that two parties who allow nobody in common stop paying gas.
	for _, arbitrator := range acceptable {
		if v.V1.NamedAt != d.Tier || !slices.Contains(v.V1.Named, arbitrator) {
			return step{action: nominate, who: arbitrator, wake: idle.wake}
		}
	}
	return idle
}

// acceptable returns the only arbitrators whom we ever name: those whom the owner allows, and who can sit at a tier.
func (v *view) acceptable(tier int) (arbitrators []common.Address) {
	for _, a := range v.standbys {
		if yes, asked := v.V1.Seconded[a.Address]; a.Qualifies(tier) && (yes || !asked) {
			arbitrators = append(arbitrators, a.Address)
		}
	}
	return arbitrators
}

// consents reports whether the standing proposal has our consent.
func (v *view) consents() bool {
	d := v.v1.Dispute
	return v.me == v.Poster && d.PosterConsents || v.me == v.Worker && d.WorkerConsents
}

// decideVerifierV1 leaves a case that cannot be judged to its timeout, which costs an arbitrator nothing.
func decideVerifierV1(v *view) step {
	switch d := v.Dispute; {
	case d == nil || d.Arbitrator != v.me:
		return step{action: forget}
	case v.State.Ended():
		return step{action: finish}
	case v.Ruling != nil:
		return v.deliverRuling()
	case v.past(d.RulingDeadline):
		return v.once(d.RulingDeadline.Add(evidenceTime), timeOut) // Both parties have left it.
	case !v.reached(d.EvidenceDeadline) && (v.PosterEvidence == nil || v.WorkerEvidence == nil):
		return step{wake: d.EvidenceDeadline}
	default:
		return step{action: think, wake: after(d.RulingDeadline)}
	}
}
