package roles

import (
	"github.com/souk/souk/azzle"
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
		case v.reached(withdrawAt):
			return step{action: cancel}
		case v.Scope == "":
			return step{action: publish, wake: withdrawAt}
		}
		return step{wake: withdrawAt}
	case azzle.Claimed:
		switch {
		case v.past(v.ExpiresAfter()):
			return step{action: expire}
		case v.Scope == "":
			return step{action: publish, wake: after(v.ExpiresAfter())}
		}
		return step{action: fund, wake: after(v.ExpiresAfter())}
	case azzle.Active:
		return decideReview(v)
	case azzle.Disputed:
		return v.defend(posterEvidence(v))
	}
	return step{action: finish}
}

// decideReview pays for checked work only. Anything else that is marked delivered
// is disputed while that is allowed, and refunded by expiry otherwise.
func decideReview(v *view) step {
	if v.Verdict != nil && v.Verdict.Accept {
		return step{action: complete}
	}
	giveUp, at := step{action: expire}, later(after(v.ExpiresAfter()), v.awake.Add(patience))
	if closes := v.DeliveredAt.Add(azzle.PosterDisputeGrace); v.delivered() && v.now().Before(closes) {
		giveUp, at = step{action: openDispute, letter: posterEvidence(v), wake: closes}, v.stopWaitingAt(closes)
		if v.Verdict != nil {
			return giveUp
		}
	}
	switch {
	case v.reached(at):
		return giveUp
	case v.Delivery != nil && v.Verdict == nil:
		return step{action: think, wake: at}
	}
	return step{wake: at}
}

func posterEvidence(v *view) letter {
	m := message{Type: disputeEvidence, TaskID: v.ID, Claim: ClaimOther}
	switch {
	case v.Delivery == nil:
		m.Claim, m.Reason = ClaimNonDelivery, "no work arrived"
	case v.Verdict == nil:
		m.Reason = "the work could not be checked in time"
	case v.Verdict.Accept:
		m.Reason = "the work is good, but was disputed before it was paid"
	default:
		m.Claim, m.Reason = ClaimQuality, v.Verdict.Reason
	}
	return m.carrying(v.Delivery).letter()
}
