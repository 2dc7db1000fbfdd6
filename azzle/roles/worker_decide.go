package roles

import (
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// claimable reports whether the author should be asked about a task. V1 takes
// any deadline, and a task that its poster abandons holds a seat until then.
func claimable(t *azzle.Task) bool {
	left := t.Deadline.Sub(t.Block.Time)
	return t.State == azzle.Posted && t.Scope != "" && left > minTimeLeft && left <= azzle.MaxTaskDuration+margin
}

func decideWorker(v *view) step {
	switch {
	case v.State == azzle.Posted && v.claimSent && !v.past(v.Deadline):
		return step{action: claim, wake: after(v.Deadline)}
	case v.Worker != v.me:
		return step{action: forget}
	case v.State == azzle.Claimed:
		return v.once(v.ExpiresAfter().Add(courtesy), expire)
	case v.State == azzle.Active && (v.owed() || v.delivered()):
		return decideCollecting(v)
	case v.State == azzle.Active:
		return decideWork(v)
	case v.State == azzle.Disputed:
		return v.defend(workerEvidence(v))
	}
	return step{action: finish}
}

// decideWork starts on a part only when all before it are paid.
func decideWork(v *view) step {
	stopWork, due := v.Deadline.Add(-lastCall), v.partAfter(v.Released).Due
	switch {
	case v.reached(stopWork):
		return v.once(v.Deadline.Add(courtesy), expire)
	case v.awaitsTaskSignature():
		return step{wake: stopWork}
	case !v.reached(due):
		return step{wake: earlier(due, stopWork)}
	}
	return step{action: think, wake: stopWork}
}

// awaitsTaskSignature reports whether a poster on Souk has yet to sign for this task, without which no verifier would go by its scope.
func (v *view) awaitsTaskSignature() bool {
	return v.v1 == nil && v.Agreement != nil && v.Agreement.Terms != "" && (v.deal == nil || v.deal.TheirTaskSignature == "")
}

// decideCollecting disputes unpaid work in time. Delivery never pays by itself, and
// once the task can be expired the poster gets it all back.
func decideCollecting(v *view) step {
	disputeAt := v.ExpiresAfter().Add(-margin)
	if !v.delivered() {
		switch {
		case v.Delivery.UpTo.Cmp(v.Total) < 0:
			// Only the last part is marked, so the others get no grace.
			disputeAt = earlier(later(disputeAt, v.Delivery.At.Add(patience)), v.Deadline.Add(-lastCall))
		case !v.reached(v.Deadline):
			return step{action: markDelivered, wake: v.Deadline}
		default:
			// Late work wins no dispute, but the poster may still pay for it.
			return v.once(v.Deadline.Add(courtesy), expire)
		}
	}
	return v.awaitPayment(disputeAt)
}

func (v *view) awaitPayment(disputeAt time.Time) step {
	switch {
	case v.reached(disputeAt):
		return step{action: openDispute, evidence: workerEvidence(v)}
	case v.revisionWanted() != nil:
		return step{action: think, wake: disputeAt}
	}
	return step{wake: disputeAt}
}

func workerEvidence(v *view) testimony {
	if !v.owed() {
		return v.testify(ClaimOther, "the task was disputed before the work was done")
	}
	return v.testify(ClaimPayment, "the work was done and is unpaid")
}

func workerLetters(v *view) []letter {
	switch {
	case v.Worker != v.me:
	case v.State == azzle.Claimed, v.State == azzle.Active && v.Delivery == nil:
		return v.signatures()
	case v.State == azzle.Active && v.owed():
		request := &negotiation.PaymentRequest{TaskID: wireID(v.ID), Release: negotiation.ReleaseFull}
		if upTo := v.Delivery.UpTo; upTo.Cmp(v.Total) < 0 {
			request.Release, request.Amount = negotiation.ReleasePartial, amountOf(upTo.Sub(v.Released))
		}
		return append(v.signatures(), deliveryLetters(v, request)...)
	case v.State == azzle.Disputed:
		return v.toArbitrator(workerEvidence(v))
	}
	return nil
}

// deliveryLetters are the notice and, once payment is an hour overdue, any request for it.
func deliveryLetters(v *view, request *negotiation.PaymentRequest) []letter {
	d, thread := v.Delivery, v.threadWith(v.Poster)
	letters := []letter{{name: "notice/" + d.Hash.Hex(), thread: thread, every: resendAfter, payload: d.notice(v.ID)}}
	if v.revisionWanted() != nil || request == nil {
		return letters
	}
	return append(letters, letter{name: "request/" + d.UpTo.Decimal(), thread: thread, from: d.At.Add(time.Hour), payload: request})
}
