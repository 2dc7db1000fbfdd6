package bot

import (
	"context"
	"encoding/json"
	"math/big"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/examples/prices"
	"github.com/souk/souk/store"
)

const (
	// rewardInFees is a subcontract's pay, in access fees. Less would hardly cover its worker's claim.
	rewardInFees = 3
	longestWait  = 12 * time.Hour
)

// A file is what the broker remembers of a task, beyond the chain and the gate's journal.
type file struct {
	// Subcontract is nil if the broker does the analysis itself, as it also does from GiveUpAt on.
	Subcontract *roles.Job     `json:"subcontract,omitempty"`
	GiveUpAt    time.Time      `json:"giveUpAt,omitzero"`
	Analysis    *prices.Report `json:"analysis,omitempty"`
	// BuyUntil is when the broker stops waiting for a purchase that fails.
	BuyUntil time.Time `json:"buyUntil,omitzero"`
}

// openFile decides, once for each task, whether to subcontract. That may take half of the time that is left.
func (b *Broker) openFile(ctx context.Context, task *azzle.Task, analysisScope string) (file, error) {
	note, found, err := b.files.Get(ctx, task.ID.String())
	if found || err != nil {
		return note.Body, err
	}
	wait := min(task.Deadline.Sub(task.Block.Time)/2, longestWait)
	f := file{BuyUntil: task.Block.Time.Add(min(wait, time.Hour))}
	if b.opts.Subcontract && wait >= roles.MinDuration {
		fees, err := b.agent.Azzle.TaskQuote(ctx, task.ID)
		if err != nil {
			return f, err
		}
		reward := b.agent.Azzle.AZL().Units(new(big.Int).Mul(fees.Access.Amount.Units(), big.NewInt(rewardInFees)))
		job := &roles.Job{Key: task.ID.String(), Scope: analysisScope, Reward: reward, Duration: wait}
		if b.poster.Validate(job) == nil {
			f.Subcontract, f.GiveUpAt = job, task.Block.Time.Add(wait)
		}
	}
	defer b.poster.Wake()
	return f, b.files.Update(ctx, task.ID.String(), func(n *store.Note[file]) error {
		n.Body = f
		return nil
	})
}

// analysis waits for the subcontractor, but never at the price of the deadline.
func (b *Broker) analysis(f file, task *azzle.Task, scope string) (*prices.Report, error) {
	switch {
	case f.Analysis != nil:
		return f.Analysis, nil
	case f.Subcontract != nil && task.Block.Time.Before(f.GiveUpAt):
		return nil, roles.ErrNotYet
	}
	return prices.Analyse(scope)
}

// An openFile is a file with its task, and its subcontract's task if that has been posted.
type openFile struct {
	file
	task, subcontract azzle.TaskID
	posted            bool
}

func (b *Broker) openFiles(ctx context.Context) ([]openFile, error) {
	names, err := b.files.Open(ctx)
	if err != nil {
		return nil, err
	}
	files := make([]openFile, len(names))
	for i, name := range names {
		note, _, err := b.files.Get(ctx, name)
		if err != nil {
			return nil, err
		}
		f := &files[i]
		f.file = note.Body
		if f.task, err = azzle.ParseTaskID(name); err != nil {
			return nil, err
		}
		if f.subcontract, f.posted, err = roles.PostedTask(ctx, b.agent.Azzle, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (b *Broker) nextSubcontract(ctx context.Context, _ int) (*roles.Job, error) {
	files, err := b.openFiles(ctx)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		if f.Subcontract == nil || f.posted {
			continue
		}
		// After a stop, the task may have less time to give, or no longer need the work.
		task, err := b.agent.Azzle.Task(ctx, f.task)
		if err != nil {
			return nil, err
		}
		if left := f.GiveUpAt.Sub(task.Block.Time); task.State == azzle.Active && left >= roles.MinDuration {
			f.Subcontract.Duration = left
			return f.Subcontract, nil
		}
	}
	if !b.opts.Subcontract {
		return nil, roles.ErrNoMoreJobs
	}
	return nil, nil
}

// checkSubcontract passes good work on to the task that waits for it.
func (b *Broker) checkSubcontract(ctx context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
	report, err := prices.Analyse(task.Scope)
	if err != nil {
		return roles.Verdict{}, err
	}
	// Checking has produced the right figures, so wrong work need not hold the task up either.
	fault := report.Fault(work.Output)
	if fault == "" {
		_ = json.Unmarshal(work.Output, report) // Fault has read it
	}
	files, err := b.openFiles(ctx)
	for _, f := range files {
		if f.subcontract != task.ID {
			continue
		}
		err = b.files.Update(ctx, f.task.String(), func(n *store.Note[file]) error {
			n.Body.Analysis = report
			return nil
		})
		b.worker.Wake(f.task)
	}
	return roles.Verdict{Accept: fault == "", Reason: fault}, err
}
