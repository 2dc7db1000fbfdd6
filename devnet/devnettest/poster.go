package devnettest

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
)

// A Job is what a scripted poster posts, with its scope on chain.
type Job struct {
	Scope string
	// Reward is paid in AZL. The default is $5.
	Reward money.USD
	// Duration is the time to the deadline. The default is two days.
	Duration time.Duration
	// Check says whether work is paid for or disputed. Nil accepts any.
	Check func(work []byte) bool
}

// A Poster is a scripted poster. Unless it never funds, it takes its escrow back at the
// first moment that the contracts allow.
type Poster struct {
	*Actor
	conduct Conduct
	jobs    map[azzle.TaskID]*posting
	paid    azzle.TaskID // the last that it paid for
}

type posting struct {
	Job
	notices  []*negotiation.Message
	work     []byte
	evidence *statement
	answered bool
}

// Poster returns a scripted poster, which has posted nothing yet.
func (n *Network) Poster(t testing.TB, name string, conduct Conduct) *Poster {
	t.Helper()
	p := &Poster{Actor: n.Stranger(t, name), conduct: conduct, jobs: map[azzle.TaskID]*posting{}}
	p.checkConduct(conduct, Honest, Replays, NeverFunds, FundsLate, Cancels, NeverPays, Disputes, Denies, DisputesAtOnce)
	n.perform(p.Actor, p.hear, p.step)
	return p
}

// Post posts a job at once. The rest happens as the network settles.
func (p *Poster) Post(job Job) azzle.TaskID {
	p.t.Helper()
	p.turn.Lock()
	defer p.turn.Unlock()
	ctx := p.t.Context()
	reward, err := p.Azzle.AZLFor(ctx, cmp.Or(job.Reward, 5*money.Dollar))
	p.check(err)
	_, err = p.Azzle.Ready(ctx, nil)
	p.check(err)
	id, err := p.Azzle.Post(ctx, &azzle.PostParams{Amount: reward, Duration: cmp.Or(job.Duration, 48*time.Hour)})
	p.check(err)
	_, err = p.Azzle.PublishScope(ctx, id, job.Scope)
	p.check(err)
	p.jobs[id] = &posting{Job: job}
	return id
}

// Work returns what a task's worker has delivered inline, or nil.
func (p *Poster) Work(id azzle.TaskID) []byte {
	p.turn.Lock()
	defer p.turn.Unlock()
	return cmp.Or(p.jobs[id], &posting{}).work
}

func (p *Poster) hear(m *negotiation.Message) {
	id, err := azzle.ParseTaskID(m.TaskID)
	if _, delivers := m.Payload.(*negotiation.DeliveryNotice); delivers && err == nil && p.jobs[id] != nil {
		p.jobs[id].notices = append(p.jobs[id].notices, m)
	}
}

func (p *Poster) step(ctx context.Context, task *azzle.Task) (time.Time, error) {
	job := p.jobs[task.ID]
	switch {
	case job == nil, task.State.Ended(), p.conduct == NeverFunds:
		return time.Time{}, nil
	case task.State == azzle.Claimed && p.conduct == Cancels:
		return now(p.Azzle.Cancel(ctx, task.ID))
	case task.State == azzle.Claimed && p.conduct == FundsLate:
		return after(task.ExpiresAfter().Add(-time.Minute), task, func() (time.Time, error) { return now(p.Azzle.Fund(ctx, task.ID)) })
	case task.State == azzle.Claimed:
		if _, err := p.Azzle.Fund(ctx, task.ID); err != nil || p.conduct != DisputesAtOnce {
			return time.Time{}, err
		}
		job.evidence = &statement{Claim: negotiation.ClaimNonDelivery}
		return now(p.Azzle.OpenDispute(ctx, task.ID, job.evidence.hash()))
	case task.State == azzle.Disputed:
		if err := p.testify(ctx, task, job.evidence); err != nil {
			return time.Time{}, err
		}
		return after(task.Dispute.RulingDeadline, task, func() (time.Time, error) { return now(p.Azzle.Timeout(ctx, task.ID)) })
	case !job.answered && !task.DeliveredAt.IsZero() && job.open(task):
		job.answered = true
		return time.Time{}, p.answer(ctx, task, job)
	}
	return after(task.ExpiresAfter(), task, func() (time.Time, error) { return now(p.Azzle.Expire(ctx, task.ID)) })
}

// open takes the work from the first sound notice of the task's worker.
func (job *posting) open(task *azzle.Task) (found bool) {
	for _, m := range job.notices {
		receipt, err := m.Payload.(*negotiation.DeliveryNotice).Receipt(task.Worker)
		if err != nil || m.Thread.Peer != task.Worker {
			continue
		}
		if job.work, err = receipt.Output(); err == nil {
			job.evidence = newStatement(negotiation.ClaimQuality, receipt)
			return true
		}
	}
	return false
}

func (p *Poster) answer(ctx context.Context, task *azzle.Task, job *posting) error {
	switch {
	case p.conduct == Replays && p.paid != (azzle.TaskID{}):
		return p.sayPaid(ctx, task, p.paid)
	case p.conduct == Denies:
		job.evidence = &statement{Claim: negotiation.ClaimNonDelivery}
		fallthrough
	case p.conduct == Disputes, job.Check != nil && !job.Check(job.work):
		_, err := p.Azzle.OpenDispute(ctx, task.ID, job.evidence.hash())
		return err
	case p.conduct != NeverPays:
		if _, err := p.Azzle.Complete(ctx, task.ID); err != nil {
			return err
		}
		p.paid = task.ID
	}
	return p.sayPaid(ctx, task, task.ID)
}

func (p *Poster) sayPaid(ctx context.Context, task *azzle.Task, paid azzle.TaskID) error {
	return p.tell(ctx, task.Worker, paid, &negotiation.AcceptDelivery{TaskID: paid.String()})
}
