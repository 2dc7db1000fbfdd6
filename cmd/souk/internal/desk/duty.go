package desk

import (
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/cmd/souk/internal/console"
)

// Duty is what a task next asks of this wallet.
type Duty struct {
	Next string `json:"next,omitempty"`
	// Due is the first time that Next speaks of.
	Due time.Time `json:"due,omitzero"`
}

func duty(format string, due time.Time, later ...time.Time) Duty {
	times := []any{due.UTC().Format(console.TimeLayout)}
	for _, at := range later {
		times = append(times, at.UTC().Format(console.TimeLayout))
	}
	return Duty{Next: fmt.Sprintf(format, times...), Due: due.UTC()}
}

func dutyOf(t *azzle.Task, me common.Address) Duty {
	switch {
	case t.State.Ended() || me != t.Poster && me != t.Worker:
		return Duty{}
	case t.State == azzle.Disputed:
		return disputeDuty(t.Dispute, t.Block.Time)
	case t.Block.Time.After(t.ExpiresAfter()):
		return duty("It ran out at %s. Anyone can expire it, which refunds the poster and frees the deposits.", t.ExpiresAfter())
	case me == t.Poster:
		return posterDuty(t)
	case t.State == azzle.Claimed:
		return duty("Start no work until the poster funds it, which is due by %s. Then deliver by %s.", t.ExpiresAfter(), t.Deadline)
	case t.DeliveredAt.IsZero():
		return duty("Deliver by %s, or the poster gets the escrow back.", t.Deadline)
	}
	return duty("Unless you are paid, dispute it by %s, or the poster gets the escrow back.", t.ExpiresAfter())
}

func posterDuty(t *azzle.Task) Duty {
	switch disputeBy := t.DeliveredAt.Add(azzle.PosterDisputeGrace); {
	case t.State == azzle.Posted:
		return duty("Fund it within 24 hours of a claim, and by %s, or you pay a fee.", t.Deadline)
	case t.State == azzle.Claimed:
		return duty("Fund it by %s, or you pay the worker a fee.", t.ExpiresAfter())
	case t.DeliveredAt.IsZero():
		return duty("The worker has until %s to deliver. You then have 12 hours from the delivery to dispute it.", t.Deadline)
	case !t.Block.Time.After(disputeBy):
		return duty("Read the work. Dispute it by %s, or pay by %s. Doing neither costs you a fee.", disputeBy, t.ExpiresAfter())
	}
	return duty("Pay by %s, or it costs you a fee and the worker can dispute it.", t.ExpiresAfter())
}

func disputeDuty(d *azzle.Dispute, now time.Time) Duty {
	switch {
	case now.After(d.RulingDeadline):
		return duty("No ruling came by %s. Time it out, which refunds the poster.", d.RulingDeadline)
	case now.After(d.EvidenceDeadline):
		return duty("A ruling is due by %s. Without one, a timeout refunds the poster.", d.RulingDeadline)
	case d.Arbitrator == common.Address{}:
		return duty("It has no arbitrator. Assign one and give evidence by %s, or a timeout refunds the poster.", d.EvidenceDeadline)
	}
	return duty("Give evidence by %s, if you gave none since the arbitrator was seated. A ruling is due by %s.", d.EvidenceDeadline, d.RulingDeadline)
}

func dutyOfV1(t *v1.Task, me common.Address) Duty {
	switch {
	case t.State.Ended() || me != t.Poster && me != t.Worker:
		return Duty{}
	case t.State == v1.Disputed:
		return duty("Without a ruling by %s, a timeout splits the escrow in half.", t.Dispute.RulingDeadline)
	case t.State == v1.Paused:
		return duty("A party's deposit is too low. From %s anyone can delete the task, which refunds the poster.", t.Pause.EndsAt)
	case t.State == v1.InReview:
		return Duty{Next: "It waits for the poster to pay, or for either party to dispute it."}
	}
	return duty("After %s anyone can expire it, which refunds the poster.", t.Deadline)
}
