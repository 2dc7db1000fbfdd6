package roles

import (
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

const (
	// margin is how long before a deadline a role acts, to outlast a node's outage
	// or a fee spike.
	margin = 2 * time.Hour
	// lastCall is the margin that is left when a role starts up inside the usual one.
	lastCall = 10 * time.Minute
	// patience is how long a role that has just started gives its messages and its
	// author's functions before it acts without them.
	patience = 30 * time.Minute
	// courtesy is how long a party leaves a call that anyone may make to the party
	// who gains by it, so that both do not pay gas for it.
	courtesy = time.Hour
	// resendAfter repeats a message at least twice inside the shortest window, the poster's.
	resendAfter = 4 * time.Hour
	// nudgeAfter repeats an offer or a signature, for which the other side is waiting.
	nudgeAfter = 15 * time.Minute
)

// view is everything that a decision may depend on: one block, and our notes.
type view struct {
	snapshot
	notes
	me common.Address
	// deal is the bargaining in the task's thread, or nil.
	deal *negotiation.Deal
	// claimSent means that the journal has a claim, landed or in flight, that the block does not show.
	claimSent bool
	// awake is the chain time at which this run began.
	awake time.Time
	surroundings
}

func (v *view) now() time.Time           { return v.Block.Time }
func (v *view) past(t time.Time) bool    { return v.now().After(t) }
func (v *view) reached(t time.Time) bool { return !v.now().Before(t) }
func (v *view) delivered() bool          { return !v.DeliveredAt.IsZero() }

// owed reports whether there is a delivery that has not been paid for.
func (v *view) owed() bool { return v.Delivery != nil && v.Delivery.UpTo.Cmp(v.Released) > 0 }

// either applies the rule of the task's generation.
func either[T any](v *view, inV2, inV1 func(*view) T) T {
	if v.v1 != nil {
		return inV1(v)
	}
	return inV2(v)
}

// stopWaitingAt is when to give up on a message or a handler and act, for a step
// that must land by deadline.
func (v *view) stopWaitingAt(deadline time.Time) time.Time {
	return earlier(later(deadline.Add(-margin), v.awake.Add(patience)), deadline.Add(-lastCall))
}

type action string

const (
	wait   action = ""
	think  action = "call the author's function"
	finish action = "finish"
	forget action = "forget"

	publish        action = "publish scope"
	claim          action = "claim"
	fund           action = "fund"
	markDelivered  action = "mark delivered"
	complete       action = "pay"
	release        action = "pay for a part"
	cancel         action = "cancel"
	expire         action = "expire"
	openDispute    action = "open dispute"
	submitEvidence action = "submit evidence"
	fillSeat       action = "assign arbitrator"
	rule           action = "rule"
	timeOut        action = "time out dispute"
)

// step is a decision: what to do now, and when the decision will be another even
// if nothing happens, or the action keeps failing.
type step struct {
	action action
	wake   time.Time

	evidence testimony      // of openDispute and submitEvidence
	upTo     money.Amount   // of release and submitProof
	ruling   Ruling         // of rule
	who      common.Address // of dismiss and nominate
}

func (s step) repeats(last step) bool {
	return s.action == last.action && s.upTo.Equal(last.upTo) && s.who == last.who
}

// after is the first block time that is past t.
func after(t time.Time) time.Time { return t.Add(time.Second) }

// once does an action when its time is past, and waits until then.
func (v *view) once(t time.Time, a action) step {
	if v.past(t) {
		return step{action: a}
	}
	return step{wake: after(t)}
}

// defend is either party's part in a dispute. A timeout refunds the poster.
func (v *view) defend(evidence testimony) step {
	d := v.Dispute
	closes, timeOutAfter := after(d.EvidenceDeadline), d.RulingDeadline
	if v.me == v.Worker {
		timeOutAfter = timeOutAfter.Add(courtesy)
	}
	switch {
	case v.reached(closes):
	case v.commitment(v.me, evidence.text) != evidence.hash():
		return step{action: submitEvidence, evidence: evidence, wake: closes}
	case d.Arbitrator == common.Address{}:
		return step{action: fillSeat, wake: closes}
	}
	return v.once(timeOutAfter, timeOut)
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
