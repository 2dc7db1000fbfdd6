package bot

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// A Margin is what one task came to, before gas. AZL counts at its value when its task was posted.
// A doubt counts against the broker: a purchase whose outcome is unknown as paid, a split ruling as lost.
type Margin struct {
	Task azzle.TaskID
	// Earned is the reward. Fees are AZZLE's, for the task and its subcontract.
	Earned, Fees money.USD
	// Purchases are held to [Options.Budget], since their sellers name the price.
	Purchases money.USD
	// Subcontract is outside that budget: the broker fixes its price, allows for it before the claim, and posts
	// it once. Inside, its reservation for a lost dispute would leave no room for the purchases.
	Subcontract money.USD
}

// Net is what is left.
func (m Margin) Net() money.USD { return m.Earned - m.Fees - m.Purchases - m.Subcontract }

func (b *Broker) onEnd(*azzle.Task) {
	select {
	case b.ended <- struct{}{}:
	default:
	}
}

// reportMargins closes the files of the tasks that have ended. One that fails stays open for the next time.
func (b *Broker) reportMargins(ctx context.Context) {
	files, err := b.openFiles(ctx)
	for _, f := range files {
		if failure := b.closeFile(ctx, f); failure != nil {
			err = failure
		}
	}
	if err != nil && ctx.Err() == nil {
		b.agent.Logger.WarnContext(ctx, "cannot work out a margin yet", "error", err)
	}
}

func (b *Broker) closeFile(ctx context.Context, f openFile) (err error) {
	m := Margin{Task: f.task}
	sold, err := b.ending(ctx, f.task)
	if sold == nil {
		return err
	}
	m.Fees = sold.access
	if sold.workerPaid() {
		m.Earned = sold.Value
	} else if sold.Outcome == azzle.PosterWins {
		m.Fees += sold.exit
	}
	if f.posted {
		bought, err := b.ending(ctx, f.subcontract)
		if bought == nil {
			return err
		}
		m.Fees += bought.access
		if bought.workerPaid() || bought.Outcome != 0 && bought.Outcome != azzle.PosterWins {
			m.Subcontract = bought.Value
		}
		if bought.Outcome == azzle.WorkerWins {
			m.Fees += bought.exit
		}
	}
	if m.Purchases, err = b.spent(ctx, f.task); err != nil {
		return err
	}
	b.agent.Logger.InfoContext(ctx, "margin", "task", m.Task, "earned", m.Earned, "fees", m.Fees, "purchases", m.Purchases, "subcontract", m.Subcontract, "net", m.Net())
	if b.opts.OnMargin != nil {
		b.opts.OnMargin(m)
	}
	return b.files.Update(ctx, f.task.String(), func(n *store.Note[file]) error {
		n.Body, n.Done = file{}, true
		return nil
	})
}

// An ending is a task that has ended, with the fees that were fixed for it.
type ending struct {
	*azzle.Task
	access, exit money.USD
}

func (e *ending) workerPaid() bool {
	return e.State == azzle.Completed || e.Outcome == azzle.WorkerWins
}

// ending returns nil until the task has ended.
func (b *Broker) ending(ctx context.Context, id azzle.TaskID) (*ending, error) {
	task, err := b.agent.Azzle.Task(ctx, id)
	if err != nil || !task.State.Ended() {
		return nil, err
	}
	fees, err := b.agent.Azzle.TaskQuote(ctx, id)
	if err != nil {
		return nil, err
	}
	return &ending{task, fees.Access.Value, fees.Exit.Value}, nil
}
