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
		return step{action: rule, ruling: *v.Ruling, wake: after(d.RulingDeadline)}
	}
	giveUpAt := v.stopWaitingAt(d.RulingDeadline)
	// Parties repeat their evidence, so what is committed to but missing may yet come.
	judgeAt := d.EvidenceDeadline.Add(24 * time.Hour)
	switch {
	case v.reached(giveUpAt):
		return step{action: rule, ruling: noRuling, wake: after(d.RulingDeadline)}
	case !v.reached(judgeAt) && (missing(v.PosterEvidence, d.PosterEvidence) || missing(v.WorkerEvidence, d.WorkerEvidence)):
		return step{wake: judgeAt}
	}
	return step{action: think, wake: giveUpAt}
}

func missing(have []byte, committed common.Hash) bool {
	return committed != common.Hash{} && crypto.Keccak256Hash(have) != committed
}
