package azzle

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
)

// Page sizes, in tasks. Each fills what [evm.Client.Do] reads in two round trips.
const (
	scanPage = 2000
	taskPage = 400
)

// Tasks lists the tasks that match a filter, newest first. Scopes are read only if
// the filter has a Text.
func (c *Client) Tasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	f := *cmp.Or(filter, &Filter{})
	return core.Listing("list tasks", func(yield func(*Task) bool) error {
		return c.scan(ctx, &f, nil, func(rows []*Task) (bool, error) {
			return c.yieldTasks(ctx, idsOf(rows), scopeChoice(f.Text != ""), func(t *Task) bool { return !f.matches(t) || yield(t) })
		})
	})
}

// OpenTasks lists the tasks that match a filter and are worth claiming, newest first,
// with their scopes. It leaves out those past their deadline, and those that the
// market's caps or the poster's wallet would not let be funded now. It reads no
// further back than a task can last.
func (c *Client) OpenTasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	f := *cmp.Or(filter, &Filter{})
	return core.Listing("list open tasks", func(yield func(*Task) bool) error {
		return c.scan(ctx, &f, (*Task).tooOldToClaim, func(rows []*Task) (bool, error) {
			rows = slices.DeleteFunc(rows, func(t *Task) bool { return !t.claimable() })
			return c.yieldFundable(ctx, rows, func(t *Task) bool { return !f.matches(t) || yield(t) })
		})
	})
}

func (t *Task) claimable() bool { return t.State == Posted && !t.Block.Time.After(t.Deadline) }

// tooOldToClaim is true only if it holds of all earlier tasks as well.
func (t *Task) tooOldToClaim() bool {
	// The registry keeps no time of posting, but it came before the claim and the deadline.
	postedBy := t.Deadline
	if !t.FundingDeadline.IsZero() {
		postedBy = t.FundingDeadline.Add(-FundingWindow)
	}
	return t.State != 0 && t.Block.Time.Sub(postedBy) > MaxTaskDuration
}

// scan hands over the registry's rows that match, a page at a time and newest first,
// until visit wants no more, or stop is true of a row.
func (c *Client) scan(ctx context.Context, f *Filter, stop func(*Task) bool, visit func(rows []*Task) (more bool, err error)) error {
	if err := f.validate(); err != nil {
		return err
	}
	count, err := c.taskCount(ctx, new(evm.Batch))
	if err != nil {
		return err
	}
	for page := range c.newestFirst(count, scanPage) {
		var b evm.Batch
		readers := make([]func(evm.Head) *Task, len(page))
		for i, id := range page {
			readers[i] = c.readRow(&b, id)
		}
		head, err := c.chain.Do(ctx, &b)
		if err != nil {
			return err
		}
		var rows []*Task
		last := false
		for _, read := range readers {
			row := read(head)
			if last = stop != nil && stop(row); last {
				break
			}
			if f.matchesRow(row) {
				rows = append(rows, row)
			}
		}
		if more, err := visit(rows); !more || last {
			return err
		}
	}
	return nil
}

// yieldFundable reads posted tasks in full, yields those that can be claimed and funded, and reports whether to go on.
func (c *Client) yieldFundable(ctx context.Context, rows []*Task, yield func(*Task) bool) (more bool, err error) {
	for page := range slices.Chunk(rows, taskPage) {
		var b evm.Batch
		tasks, funding := c.readTasks(&b, withScope, idsOf(page)...), c.readFunding(&b)
		for _, row := range page {
			funding.include(row.Poster)
			c.posters.note(row.ID, row.Poster)
		}
		head, err := c.chain.Do(ctx, &b)
		if err != nil {
			return false, err
		}
		for i, t := range tasks(head) {
			if t.claimable() && funding.check(t, page[i].Poster, 0) == nil && !yield(t) {
				return false, nil
			}
		}
	}
	return true, nil
}

func idsOf(tasks []*Task) []TaskID {
	ids := make([]TaskID, len(tasks))
	for i, t := range tasks {
		ids[i] = t.ID
	}
	return ids
}

// Cases lists the open disputes that are assigned to an arbitrator, newest first,
// with their scopes. If there are none it takes one round trip.
func (c *Client) Cases(ctx context.Context, arbitrator common.Address) iter.Seq2[*Task, error] {
	return core.Listing("list cases", func(yield func(*Task) bool) error {
		var b evm.Batch
		assigned := evm.Read(&b, c.manifest.VerifierBondVault, c.bonds.PackActiveAssignments(arbitrator), c.bonds.UnpackActiveAssignments)
		count, err := c.taskCount(ctx, &b)
		if err != nil || assigned.Value.Sign() == 0 {
			return err
		}
		yieldOpen := func(t *Task) bool { return t.State != Disputed || yield(t) }
		left := int(assigned.Value.Int64())
		for page := range c.newestFirst(count, scanPage) {
			cases, err := c.scanForCases(ctx, page, arbitrator)
			if err != nil {
				return err
			}
			left -= len(cases)
			if more, err := c.yieldTasks(ctx, cases, withScope, yieldOpen); !more || left <= 0 {
				return err
			}
		}
		return nil
	})
}

func (c *Client) scanForCases(ctx context.Context, page []TaskID, arbitrator common.Address) (cases []TaskID, err error) {
	var b evm.Batch
	mine := make([]*evm.Result[bool], len(page))
	for i, id := range page {
		mine[i] = evm.Read(&b, c.manifest.ArbitrationModule, c.arbitration.PackDisputes(core.Big(id)), func(output []byte) (bool, error) {
			d, err := c.arbitration.UnpackDisputes(output)
			return d.Arbitrator == arbitrator && d.Outcome == 0, err
		})
	}
	_, err = c.chain.Do(ctx, &b)
	for i, id := range page {
		if mine[i].Value {
			cases = append(cases, id)
		}
	}
	return cases, err
}

// Changed returns the tasks that had an event from one block to another, both
// included, each once and in the order of its first event.
func (c *Client) Changed(ctx context.Context, fromBlock, toBlock uint64) ([]TaskID, error) {
	m := &c.manifest
	filter := ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(max(fromBlock, m.DeploymentBlock)),
		ToBlock:   new(big.Int).SetUint64(toBlock),
		Addresses: []common.Address{m.TaskRegistry, m.TaskScopeRegistry, m.ArbitrationModule},
		Topics:    [][]common.Hash{core.TaskTopics(c.registry.GetABI(), c.scopes.GetABI(), c.arbitration.GetABI())},
	}
	var changed []TaskID
	seen := map[TaskID]bool{}
	for log, err := range c.chain.Logs(ctx, filter) {
		if err != nil {
			return nil, fail("list changed tasks", TaskID{}, err)
		}
		if len(log.Topics) < 2 {
			continue
		}
		id := c.TaskID(log.Topics[1].Big().Uint64())
		if posted, err := c.registry.UnpackTaskPostedEvent(&log); err == nil {
			c.posters.note(id, posted.Poster)
		}
		if !seen[id] {
			seen[id], changed = true, append(changed, id)
		}
	}
	return changed, nil
}

// TaskCount returns how many tasks the market has ever had, which is also the newest one's number.
func (c *Client) TaskCount(ctx context.Context) (uint64, error) {
	count, err := c.taskCount(ctx, new(evm.Batch))
	return count, fail("count tasks", TaskID{}, err)
}

// taskCount runs a batch with the number of tasks added to it.
func (c *Client) taskCount(ctx context.Context, b *evm.Batch) (uint64, error) {
	count := evm.Read(b, c.manifest.TaskRegistry, c.registry.PackTaskCount(), c.registry.UnpackTaskCount)
	if _, err := c.chain.Do(ctx, b); err != nil {
		return 0, err
	}
	return count.Value.Uint64(), nil
}

func (c *Client) newestFirst(count, pageSize uint64) iter.Seq[[]TaskID] {
	return func(yield func([]TaskID) bool) {
		for next := count; next > 0; {
			page := make([]TaskID, min(next, pageSize))
			for i := range page {
				page[i] = c.TaskID(next)
				next--
			}
			if !yield(page) {
				return
			}
		}
	}
}

// yieldTasks reads the tasks in full, and reports whether to go on.
func (c *Client) yieldTasks(ctx context.Context, ids []TaskID, scope scopeChoice, yield func(*Task) bool) (more bool, err error) {
	for page := range slices.Chunk(ids, taskPage) {
		var b evm.Batch
		tasks := c.readTasks(&b, scope, page...)
		head, err := c.chain.Do(ctx, &b)
		if err != nil {
			return false, err
		}
		for _, t := range tasks(head) {
			if t.State != 0 && !yield(t) {
				return false, nil
			}
		}
	}
	return true, nil
}
