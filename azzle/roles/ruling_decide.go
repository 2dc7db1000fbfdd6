package roles

import (
	"math/big"
	"time"

	"github.com/souk/souk/azzle"
)

// The contract splits only from 10% to 90%.
const (
	leastSplitBps = 1000
	mostSplitBps  = 9000
	wholeBps      = 10_000
)

// limit keeps any ruling from awarding the pay for parts after the one shown, or else the one
// under way. For denied work or a hasty dispute it awards the most that blames nobody, which
// is less than delivering and waiting earn.
func (c *Case) limit(r Ruling, part Part) Ruling {
	most, roundsUpFrom := int64(wholeBps), int64(leastSplitBps/2)
	if c.Denied || c.hasty() {
		most, roundsUpFrom = mostSplitBps, leastSplitBps
	}
	share := c.share(part, most)
	switch {
	case int64(r.workerBps()) <= share:
		return r
	case share < roundsUpFrom:
		return Ruling{Outcome: azzle.Mutual, Reason: r.Reason}
	}
	return Ruling{Outcome: azzle.Split, WorkerBps: uint16(min(max(share, leastSplitBps), mostSplitBps)), Reason: r.Reason}
}

// share returns what paying most basis points for the part comes to, in basis points of all that is left.
func (c *Case) share(part Part, most int64) int64 {
	if c.Worker != nil && c.Worker.Work != nil {
		part = c.Worker.Work.Part
	}
	earned, left := part.UpTo.Sub(c.Task.Released).Units(), c.Task.Total.Sub(c.Task.Released).Units()
	if left.Sign() <= 0 {
		return most // A V1 task can be disputed after its last milestone is paid.
	}
	return max(0, earned.Quo(earned.Mul(earned, big.NewInt(most)), left).Int64())
}

// posterDefaulted reports whether the poster let its time to dispute a delivery pass.
func posterDefaulted(t *azzle.Task) bool {
	return !t.DeliveredAt.IsZero() && disputedAt(t).After(t.DeliveredAt.Add(azzle.PosterDisputeGrace))
}

// hasty reports whether the worker disputed while a poster who finds no fault still had time to pay.
func (c *Case) hasty() bool {
	t := c.Task
	if t.Dispute.Opener != t.Worker || c.Poster == nil || c.Poster.Claim != ClaimOther {
		return false
	}
	if t.DeliveredAt.IsZero() {
		return disputedAt(t).Before(t.Deadline.Add(-margin))
	}
	return !posterDefaulted(t)
}

func disputedAt(t *azzle.Task) time.Time { return t.Dispute.EvidenceDeadline.Add(-evidenceWindow) }

// evidenceWindow is the same in both markets.
const evidenceWindow = 72 * time.Hour

// excuse keeps a poster from costing a worker the exit fee by disputing before any work is due. It is still refunded.
func (c *Case) excuse(r Ruling) Ruling {
	t := c.Task
	early := t.Dispute.Opener == t.Poster && t.DeliveredAt.IsZero() && !disputedAt(t).After(t.Deadline)
	worked := c.Worker != nil && c.Worker.Work != nil ||
		c.Poster != nil && c.Poster.Work != nil && c.Poster.Work.Signed && c.Poster.Work.Part.UpTo.Cmp(t.Released) > 0
	if r.Outcome == azzle.PosterWins && early && !worked {
		return Ruling{Outcome: azzle.Mutual, Reason: "the poster disputed before the work was due"}
	}
	return r
}
