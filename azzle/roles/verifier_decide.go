package roles

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
)

// noRuling refunds the poster as a timeout would, but costs the verifier no bond.
var noRuling = Ruling{Outcome: azzle.Mutual, Reason: "the case could not be judged in time"}

func decideVerifier(v *view) step {
	d := v.Dispute
	switch {
	case d == nil || d.Arbitrator != v.me:
		return step{action: forget}
	case v.State.Ended():
		return step{action: finish}
	case !v.past(d.EvidenceDeadline):
		return step{wake: after(d.EvidenceDeadline)}
	case v.past(d.RulingDeadline):
		// Timing it out would only slash our own bond; the parties have reason to.
		return step{}
	case v.Ruling != nil:
		return v.deliverRuling()
	}
	giveUpAt := v.stopWaitingAt(d.RulingDeadline)
	// Parties repeat their evidence, so what is committed to but missing may yet come.
	judgeAt := d.EvidenceDeadline.Add(24 * time.Hour)
	switch {
	case v.reached(giveUpAt):
		return step{action: rule, ruling: noRuling, wake: after(d.RulingDeadline)}
	case !v.reached(judgeAt) && v.evidenceMissing():
		return step{wake: judgeAt}
	}
	return step{action: think, wake: giveUpAt}
}

func (v *view) deliverRuling() step {
	if at := v.handedOverAt(); !v.reached(at) {
		return step{wake: at}
	}
	return step{action: rule, ruling: *v.Ruling, wake: after(v.Dispute.RulingDeadline)}
}

func (v *view) evidenceMissing() bool {
	missing := func(statement []byte, c *citation, committed common.Hash) bool {
		return committed != common.Hash{} && crypto.Keccak256Hash(statement) != committed && !c.agrees(committed)
	}
	return missing(v.PosterEvidence, v.PosterCitation, v.Dispute.PosterEvidence) || missing(v.WorkerEvidence, v.WorkerCitation, v.Dispute.WorkerEvidence)
}

const handoverLetter = "handover"

// handedOverAt holds a ruling until the work has had time to reach the poster, who stops listening once the task ends.
func (v *view) handedOverAt() time.Time {
	if v.Handover == nil {
		return time.Time{}
	}
	at := v.Dispute.RulingDeadline.Add(-margin)
	if _, sent := v.Mailed[handoverLetter]; sent || !v.reached(v.Handover.At.Add(patience)) {
		at = earlier(at, v.Handover.At.Add(patience))
	}
	return at
}

func verifierLetters(v *view) []letter {
	if v.State != azzle.Disputed || v.Handover == nil {
		return nil
	}
	return []letter{{name: handoverLetter, thread: v.threadWith(v.Poster), every: nudgeAfter, payload: v.Handover.Delivery.notice(v.ID)}}
}
