package roles

import (
	"cmp"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

func decidePoster(v *view) step {
	if v.Poster != v.me {
		return step{action: forget} // a deep reorg gave the number to another task
	}
	switch v.State {
	case azzle.Posted:
		// A claim just before the deadline leaves no time to fund, and the poster pays for that.
		withdrawAt := v.Deadline.Add(-min(margin, v.Job.Duration/4))
		switch {
		case v.reached(withdrawAt) || v.Veto != "":
			return step{action: cancel}
		case v.Scope == "":
			return step{action: publish, wake: withdrawAt}
		}
		return step{wake: withdrawAt}
	case azzle.Claimed:
		return decideFunding(v)
	case azzle.Active:
		return decideReview(v)
	case azzle.Disputed:
		if next := v.defend(posterEvidence(v)); next.action != wait || !v.handoverWaits() {
			return next
		}
	}
	return decideEnding(v)
}

func decideEnding(v *view) step {
	if v.handoverWaits() {
		return step{action: think, wake: v.handoverEnds()}
	}
	return step{action: finish}
}

// decideFunding funds a hire only for the worker who was hired, and once both have signed.
func decideFunding(v *view) step {
	hire, closes := v.Job.Hire, after(v.ExpiresAfter())
	switch {
	case v.reached(closes):
		return step{action: expire}
	case v.Task.Funded.IsZero() && (v.Veto != "" || hire != nil && v.Worker != hire.Worker):
		return step{action: cancel, wake: closes}
	case hire != nil && (!v.signed() || v.deal.CheckPosted(onChain(v.Task)) != nil):
		return step{wake: closes}
	case v.Scope == "":
		return step{action: publish, wake: closes}
	}
	return step{action: fund, wake: closes}
}

// decideReview pays for checked work only. Anything else that is marked delivered
// is disputed while that is allowed, and refunded by expiry otherwise.
func decideReview(v *view) step {
	giveUp, at := step{action: expire}, later(after(v.ExpiresAfter()), v.awake.Add(patience))
	if closes := v.DeliveredAt.Add(azzle.PosterDisputeGrace); v.delivered() && v.now().Before(closes) {
		giveUp, at = step{action: openDispute, evidence: posterEvidence(v), wake: closes}, v.stopWaitingAt(closes)
	}
	return v.review(giveUp, at)
}

// review checks and pays for work until it is time to give up.
func (v *view) review(giveUp step, at time.Time) step {
	owed := v.owed()
	switch {
	case owed && v.approved():
		if payAt := earlier(v.vetoEnds(), at); v.Job.VetoWindow > 0 && !v.reached(payAt) {
			return step{wake: payAt}
		}
		if v.Delivery.UpTo.Equal(v.Total) {
			return step{action: complete}
		}
		return step{action: release, upTo: v.Delivery.UpTo}
	case v.reached(at), giveUp.action == openDispute && (v.Veto != "" || owed && v.rejected()):
		return giveUp
	case owed && v.Verdict == nil && v.Veto == "":
		if due := v.partUpTo(v.Delivery.UpTo).Due; !v.reached(due) {
			return step{wake: earlier(due, at)}
		}
		return step{action: think, wake: at}
	case !v.Requests.Granted.IsZero() && v.Requests.Granted.Cmp(v.Released) > 0:
		return step{action: release, upTo: v.Requests.Granted, wake: at}
	case v.Requests.Pending != nil:
		return step{action: think, wake: at}
	}
	return step{wake: at}
}

// vetoEnds is when accepted work has waited long enough for the supervisor. That is
// before its worker would dispute, and leaves later parts most of their time.
func (v *view) vetoEnds() time.Time {
	window, latest := v.Job.VetoWindow, v.ExpiresAfter().Add(-margin-patience)
	switch toCome := len(v.parts()) - 1 - v.partUpTo(v.Delivery.UpTo).Index; {
	case toCome > 0:
		window = min(window, latest.Sub(v.CheckedAt)/time.Duration(2*toCome))
	case !v.delivered():
		latest = v.Deadline.Add(-lastCall)
	}
	return earlier(v.CheckedAt.Add(window), latest)
}

// handoverWaits reports whether the author has yet to see work that the arbitrator passed on.
func (v *view) handoverWaits() bool {
	return v.Handover != nil && !v.Handover.Seen && !v.reached(v.handoverEnds())
}

func (v *view) handoverEnds() time.Time { return later(v.Handover.At, v.awake).Add(margin) }

// approved reports whether the delivery has passed everyone who has a say.
func (v *view) approved() bool {
	return v.Verdict != nil && v.Verdict.Accept && v.Veto == "" && v.attested(true) >= v.quorum().Need
}

func (v *view) rejected() bool {
	if v.Verdict == nil || !v.Verdict.Accept {
		return v.Verdict != nil && v.revisionWanted() == nil
	}
	return v.attested(false) > len(v.quorum().Verifiers)-v.quorum().Need
}

func posterEvidence(v *view) testimony {
	switch {
	case !v.owed():
		return v.testify(ClaimNonDelivery, "no work arrived that is unpaid")
	case v.Veto != "":
		return v.testify(ClaimOther, "the poster's supervisor stopped the payment: "+v.Veto)
	case !v.Delivery.Read:
		return v.testify(ClaimNonDelivery, cmp.Or(v.Verdict, &Verdict{Reason: "the work could not be fetched"}).Reason)
	case v.Verdict == nil:
		return v.testify(ClaimOther, "the work could not be checked in time")
	case !v.Verdict.Accept:
		return v.testify(ClaimQuality, v.Verdict.Reason)
	case !v.approved():
		return v.testify(ClaimQuality, "too few verifiers attested to the work")
	}
	return v.testify(ClaimOther, "the work is good, but was disputed before it was paid")
}

func posterLetters(v *view) []letter {
	switch {
	case v.Poster != v.me:
	case v.State == azzle.Posted && v.deal != nil:
		return []letter{{name: "announce", thread: v.Thread, deal: announceDeal, every: nudgeAfter}}
	case v.State == azzle.Claimed:
		return v.signatures()
	case v.State == azzle.Active && v.owed() && v.Verdict != nil && v.Veto == "":
		return reviewLetters(v)
	case v.State == azzle.Active && v.Delivery == nil:
		return v.signatures()
	case v.State == azzle.Disputed:
		return v.toArbitrator(posterEvidence(v))
	case v.State == azzle.Completed && v.Delivery != nil:
		return []letter{v.paidLetter()}
	}
	return nil
}

func (v *view) paidLetter() letter {
	d := v.Delivery
	return letter{name: "paid/" + d.Hash.Hex(), thread: v.threadWith(v.Worker), payload: &negotiation.AcceptDelivery{
		TaskID: wireID(v.ID), MilestoneIndex: d.Milestone, ReceiptHash: d.Hash.Hex(),
	}}
}

func reviewLetters(v *view) (letters []letter) {
	receipt := v.Delivery.Hash.Hex()
	if r := v.revisionWanted(); r != nil {
		return []letter{{name: "revise/" + receipt, thread: v.threadWith(v.Worker), every: time.Hour, payload: &negotiation.RevisionRequest{
			TaskID: wireID(v.ID), RequestedChanges: r.Changes, Signature: r.Signature,
		}}}
	}
	if !v.Verdict.Accept || v.approved() || v.rejected() {
		return nil
	}
	request := v.testify(ClaimOther, "").message(v.ID, attestation)
	for _, verifier := range v.quorum().Verifiers {
		if _, answered := v.Attestations[verifier]; !answered && verifier != v.Worker {
			name := "attest/" + verifier.Hex() + receipt + v.Delivery.UpTo.Decimal()
			letters = append(letters, letter{name: name, thread: v.threadWith(verifier), every: time.Hour, payload: request})
		}
	}
	return letters
}
