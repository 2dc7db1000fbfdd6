package azzle

import (
	"cmp"
	"context"
	"time"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Task reads a task in one round trip. It fails with [ErrNoTask] if there is none.
func (c *Client) Task(ctx context.Context, id TaskID) (*Task, error) {
	if err := c.validateID(id); err != nil {
		return nil, fail("read", id, err)
	}
	t, err := c.taskWith(ctx, new(evm.Batch), id, withScope)
	return t, fail("read", id, err)
}

// Confirmed returns a task as it was deep enough below [Task.Block] for the sender
// to count on it; see [evm.SenderOptions.Confirmations]. It fails with [ErrNoTask]
// if the task is newer than that.
func (c *Client) Confirmed(ctx context.Context, t *Task) (*Task, error) {
	const op = "confirm"
	if err := cmp.Or(c.writer.Writable(), unless(t != nil, ErrInvalid, "the task is nil; read it with Client.Task")); err != nil {
		return nil, fail(op, TaskID{}, err)
	}
	depth := c.sender.Confirmations() - 1
	if depth == 0 {
		return t, nil
	}
	if t.Block.Number < c.manifest.DeploymentBlock+depth {
		return nil, fail(op, t.ID, problem(ErrNoTask, "no block of the market is confirmed yet; wait for more"))
	}
	var b evm.Batch
	b.At(t.Block.Number - depth)
	confirmed, err := c.taskWith(ctx, &b, t.ID, withScope)
	return confirmed, fail(op, t.ID, err)
}

// taskWith runs a batch with one task added to it.
func (c *Client) taskWith(ctx context.Context, b *evm.Batch, id TaskID, scope scopeChoice) (*Task, error) {
	tasks := c.readTasks(b, scope, id)
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return nil, err
	}
	t := tasks(head)[0]
	if t.State == 0 {
		return nil, problem(ErrNoTask, "the market has no such task at block %d; check the id and the network", head.Number)
	}
	return t, nil
}

// scopeChoice says whether to read scopes, which can cost more than all the rest.
type scopeChoice bool

const withScope, withoutScope scopeChoice = true, false

// readTasks adds whole tasks to a batch. One that does not exist has no State.
func (c *Client) readTasks(b *evm.Batch, scope scopeChoice, ids ...TaskID) func(evm.Head) []*Task {
	m := &c.manifest
	window := evm.Read(b, m.ArbitrationModule, c.arbitration.PackRulingWindow(), c.arbitration.UnpackRulingWindow)
	readers := make([]func(evm.Head) *Task, len(ids))
	for i, id := range ids {
		row := c.readRow(b, id)
		value := evm.Read(b, m.TaskRegistry, c.registry.PackTaskDeclaredUsd6(core.Big(id)), c.registry.UnpackTaskDeclaredUsd6)
		dispute := evm.Read(b, m.ArbitrationModule, c.arbitration.PackDisputes(core.Big(id)), c.arbitration.UnpackDisputes)
		text := new(evm.Result[string])
		if scope == withScope {
			text = evm.Read(b, m.TaskScopeRegistry, c.scopes.PackScopeOf(core.Big(id)), c.scopes.UnpackScopeOf)
		}
		readers[i] = func(head evm.Head) *Task {
			t, d := row(head), dispute.Value
			t.Value, t.Scope, t.Outcome = money.USDFromUnits(value.Value), text.Value, Outcome(d.Outcome)
			if d.Status != 0 {
				evidenceEnd := core.ChainTime(d.EvidenceDeadline)
				t.Dispute = &Dispute{
					Opener: d.Opener, Arbitrator: d.Arbitrator, PosterEvidence: d.PosterEvidence, WorkerEvidence: d.WorkerEvidence,
					EvidenceDeadline: evidenceEnd, RulingDeadline: evidenceEnd.Add(time.Duration(window.Value) * time.Second),
				}
			}
			return t
		}
	}
	return func(head evm.Head) []*Task {
		tasks := make([]*Task, len(readers))
		for i, read := range readers {
			tasks[i] = read(head)
		}
		return tasks
	}
}

// readRow adds the registry's own record of a task to a batch.
func (c *Client) readRow(b *evm.Batch, id TaskID) func(evm.Head) *Task {
	row := evm.Read(b, c.manifest.TaskRegistry, c.registry.PackTasks(core.Big(id)), c.registry.UnpackTasks)
	return func(head evm.Head) *Task {
		r := row.Value
		return &Task{
			ID: id, Poster: r.Poster, Worker: r.Worker, State: State(r.State), Block: head,
			Total: c.azl(r.TotalAmount), Funded: c.azl(r.Funded), Released: c.azl(r.Released),
			Deadline: core.ChainTime(r.Deadline), FundingDeadline: core.ChainTime(r.FundingDeadline), DeliveredAt: core.ChainTime(r.DeliveredAt),
		}
	}
}

// Confirmations returns how many blocks, its own included, make a transaction count for this client.
func (c *Client) Confirmations() uint64 {
	if c.sender == nil {
		return 1
	}
	return c.sender.Confirmations()
}
