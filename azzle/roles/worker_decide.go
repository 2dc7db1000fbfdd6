package roles

import (
	"github.com/souk/souk/azzle"
)

// claimable reports whether the author should be asked about a task.
func claimable(t *azzle.Task) bool {
	return t.State == azzle.Posted && t.Scope != "" && t.Deadline.Sub(t.Block.Time) > minTimeLeft
}

func decideWorker(v *view) step {
	switch {
	case v.State == azzle.Posted && v.claimSent && !v.past(v.Deadline):
		return step{action: claim, wake: after(v.Deadline)}
	case v.Worker != v.me:
		return step{action: forget}
	case v.State == azzle.Claimed:
		return v.once(v.ExpiresAfter().Add(courtesy), expire)
	case v.State == azzle.Active:
		return decideDelivery(v)
	case v.State == azzle.Disputed:
		return v.defend(workerEvidence(v))
	}
	return step{action: finish}
}

func decideDelivery(v *view) step {
	// Delivery never pays by itself, and once the task can be expired the poster gets it all back.
	disputeAt := v.ExpiresAfter().Add(-margin)
	stopWork := v.Deadline.Add(-lastCall)
	switch {
	case v.delivered() && v.reached(disputeAt):
		return step{action: openDispute, letter: workerEvidence(v)}
	case v.delivered() && v.Delivery == nil:
		return step{wake: disputeAt}
	case v.delivered():
		return v.keepSending(v.Poster, message{Type: deliveryNotice, TaskID: v.ID}.carrying(v.Delivery).letter(), disputeAt)
	case v.Delivery != nil && !v.reached(v.Deadline):
		return step{action: markDelivered, wake: v.Deadline}
	case !v.reached(stopWork):
		return step{action: think, wake: stopWork}
	}
	return v.once(v.Deadline.Add(courtesy), expire)
}

func workerEvidence(v *view) letter {
	m := message{Type: disputeEvidence, TaskID: v.ID, Claim: ClaimPayment, Reason: "the work was done and is unpaid"}
	if v.Delivery == nil {
		m.Claim, m.Reason = ClaimOther, "the task was disputed before the work was done"
	}
	return m.carrying(v.Delivery).letter()
}
