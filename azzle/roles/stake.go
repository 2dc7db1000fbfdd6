package roles

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
)

// reportTimeout keeps a dead node from delaying a stop.
const reportTimeout = 3 * time.Second

var errDrained = errors.New("roles: drained")

// Drain has the role take nothing new, and makes Run return nil once its open tasks
// have ended. It can be called before or during Run.
//
// In a fleet it drains one process, whose share of [Options.MaxOpen] is no longer filled. While others go on,
// Run returns once the tasks that were open at the call have ended. The last process stays until none is open.
func (b *bot) Drain() { b.book.refuse(errDrained) }

// Stake is what an open task can cost if its role stays stopped.
type Stake struct {
	Task *azzle.Task
	// Deadline is the chain time by which the role must have run again.
	Deadline time.Time
	// AtRisk is the unpaid reward for a party, and for a verifier the bond that backs the case.
	AtRisk money.Amount
}

// Stakes lists the role's open tasks, most urgent first. It works before, during and
// after Run. If the node fails, it returns the error along with what the role last saw.
func (b *bot) Stakes(ctx context.Context) ([]Stake, error) {
	ids, err := parseIDs(b.notes.Open(ctx))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	tasks := map[azzle.TaskID]*azzle.Task{}
	for _, id := range ids {
		if task := b.watch.lastSeen(id).Task; task != nil {
			tasks[id] = task
		}
	}
	for task, failure := range b.client.readAll(ctx, ids) {
		if err = failure; err == nil {
			tasks[task.ID] = task.Task
		}
	}
	var stakes []Stake
	for _, task := range tasks {
		if !task.State.Ended() {
			stakes = append(stakes, b.role.stake(task))
		}
	}
	slices.SortFunc(stakes, func(a, b Stake) int {
		return cmp.Or(a.Deadline.Compare(b.Deadline), cmp.Compare(a.Task.ID.Number, b.Task.ID.Number))
	})
	return stakes, err
}

func (b *bot) warnOfStakes(ctx context.Context) {
	if b.book.lastCount().others > 0 {
		return // the fleet goes on
	}
	stakes, err := b.Stakes(ctx)
	if err != nil {
		b.log.WarnContext(ctx, "the list of open tasks may be out of date or incomplete", "error", err)
	}
	for _, s := range stakes {
		b.log.WarnContext(ctx, "stopped with a task open; run again well before its deadline",
			"task", s.Task.ID, "state", s.Task.State, "deadline", s.Deadline.UTC(), "at_risk", s.AtRisk)
	}
}

func partyStake(t *azzle.Task) Stake {
	s := Stake{Task: t, Deadline: t.ExpiresAfter(), AtRisk: t.Total.Sub(t.Released)}
	if d := t.Dispute; d != nil {
		if s.Deadline = d.EvidenceDeadline; t.Block.Time.After(d.EvidenceDeadline) {
			s.Deadline = d.RulingDeadline
		}
	}
	return s
}

func (*Worker) stake(t *azzle.Task) Stake { return partyStake(t) }

func (*Poster) stake(t *azzle.Task) Stake {
	s := partyStake(t)
	switch closes := t.DeliveredAt.Add(azzle.PosterDisputeGrace); {
	case t.ID.Market == azzle.V1:
	case t.State == azzle.Posted:
		// It may be claimed in the next block.
		s.Deadline = earlier(s.Deadline, t.Block.Time.Add(azzle.FundingWindow))
	case t.State != azzle.Active:
	case t.DeliveredAt.IsZero():
		// It may be delivered in the next block.
		s.Deadline = earlier(s.Deadline, t.Block.Time).Add(azzle.PosterDisputeGrace)
	case closes.After(t.Block.Time):
		s.Deadline = closes
	}
	return s
}

func (vr *Verifier) stake(t *azzle.Task) Stake {
	s := Stake{Task: t, Deadline: t.Deadline, AtRisk: vr.client.Currency().Units(vr.bondPerCase.Load())}
	if t.Dispute != nil {
		s.Deadline = t.Dispute.RulingDeadline
	}
	return s
}
