package v1

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/money"
)

// maxSubgraphLag is the most blocks of logs that are read to make up for a subgraph. Past it, reading every task is quicker.
const maxSubgraphLag = 10_000

// Filter selects the tasks that meet all of its fields that are set. Nil selects all.
type Filter struct {
	Poster, Worker common.Address
	// Party selects an account's tasks, as poster or as worker.
	Party  common.Address
	States []State
	// MinValue and MaxValue bound [Task.Value].
	MinValue, MaxValue money.USD
	// MinTimeLeft is the least time to the deadline.
	MinTimeLeft time.Duration
	// Text must occur in the scope, in any letter case.
	Text string
}

func (f *Filter) validate() error {
	return cmp.Or(
		unless(f.MinValue >= 0 && f.MaxValue >= 0 && f.MinTimeLeft >= 0, azzle.ErrInvalid, "MinValue, MaxValue and MinTimeLeft must not be negative"),
		unless(f.MaxValue == 0 || f.MinValue <= f.MaxValue, azzle.ErrInvalid, "MinValue is %s, above MaxValue of %s; swap them", f.MinValue, f.MaxValue),
	)
}

func (f *Filter) query() *Query {
	return &Query{Poster: f.Poster, Worker: f.Worker, Party: f.Party, States: f.States}
}

// matchesRow tests what the registry's own record of a task can tell.
func (f *Filter) matchesRow(t *Task) bool {
	return f.query().matches(t.Poster, t.Worker, t.State) && t.Value >= f.MinValue && (f.MaxValue == 0 || t.Value <= f.MaxValue) &&
		(f.MinTimeLeft == 0 || t.Deadline.Sub(t.Block.Time) >= f.MinTimeLeft)
}

func (f *Filter) matches(t *Task) bool {
	return f.matchesRow(t) && (f.Text == "" || strings.Contains(strings.ToLower(t.Scope), strings.ToLower(f.Text)))
}

// Tasks lists the tasks that match, newest first. A subgraph only says which ones to
// read: each comes from the chain, as do those that changed since the subgraph's block.
func (c *Client) Tasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	return core.Listing("list tasks", func(yield func(*Task) bool) error { return c.search(ctx, cmp.Or(filter, &Filter{}), yield) })
}

// OpenTasks is [Client.Tasks] for those that are worth claiming: posted, within their
// deadline, and with milestones that add up. It ignores the filter's States.
func (c *Client) OpenTasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	return core.Listing("list open tasks", func(yield func(*Task) bool) error {
		f := *cmp.Or(filter, &Filter{})
		f.States, f.MinTimeLeft = []State{Posted}, cmp.Or(f.MinTimeLeft, time.Second)
		return c.search(ctx, &f, func(t *Task) bool { return c.sound(t) != nil || yield(t) })
	})
}

// Cases lists the open disputes in which an arbitrator is seated.
func (c *Client) Cases(ctx context.Context, arbitrator common.Address) iter.Seq2[*Task, error] {
	return core.Listing("list cases", func(yield func(*Task) bool) error {
		return c.search(ctx, &Filter{States: []State{Disputed}}, func(t *Task) bool { return t.Dispute.Arbitrator != arbitrator || yield(t) })
	})
}

func (c *Client) search(ctx context.Context, f *Filter, yield func(*Task) bool) error {
	if err := f.validate(); err != nil {
		return err
	}
	matching := func(t *Task) bool { return !f.matches(t) || yield(t) }
	ids, usable, err := c.candidates(ctx, f)
	if err != nil {
		return err
	}
	if !usable {
		more := true
		var readErr error
		err := c.rows(ctx, func(t *Task) bool {
			if f.matchesRow(t) {
				ids = append(ids, t.ID)
			}
			if len(ids) == taskPage {
				more, readErr = c.yieldTasks(ctx, ids, matching)
				ids = nil
			}
			return more
		})
		if err != nil || !more {
			return cmp.Or(err, readErr)
		}
	}
	_, err = c.yieldTasks(ctx, ids, matching)
	return err
}

// candidates returns the tasks that may match, if there is a subgraph that is recent enough to say.
func (c *Client) candidates(ctx context.Context, f *Filter) (ids []azzle.TaskID, usable bool, err error) {
	if c.subgraph == nil {
		return nil, false, nil
	}
	indexed, err := c.subgraph.listings(ctx, f.query(), func(l Listing) bool {
		ids = append(ids, l.ID)
		return true
	})
	if err != nil {
		return nil, false, err
	}
	head, err := c.chain.Head(ctx)
	if err != nil || head.Number > indexed+maxSubgraphLag {
		return nil, false, err
	}
	if indexed > head.Number+maxSubgraphLag {
		return nil, false, c.subgraph.failed(fmt.Errorf("it is at block %d and the node at %d, so it follows another chain", indexed, head.Number))
	}
	if head.Number > indexed {
		changed, err := c.changed(ctx, indexed+1, head.Number)
		if err != nil {
			return nil, false, err
		}
		ids = append(ids, changed...)
	}
	slices.SortFunc(ids, func(a, b azzle.TaskID) int { return cmp.Compare(b.Number, a.Number) })
	return slices.Compact(ids), true, nil
}
