package v1

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

const (
	// rowPage is how many single reads one batch takes, and taskPage how many whole tasks.
	rowPage  = 2000
	taskPage = 120
	// The contracts do not say how many milestones and proofs a task has, so their slots are read in windows.
	firstSlots, moreSlots = 3, 16
)

// Task reads a task at one block. It fails with [azzle.ErrNoTask] if there is none.
func (c *Client) Task(ctx context.Context, id azzle.TaskID) (*Task, error) {
	t, err := c.task(ctx, new(evm.Batch), id)
	return t, fail("read", id, err)
}

// Confirmed returns a task as it was deep enough below [Task.Block] for the sender to
// count on it. It fails with [azzle.ErrNoTask] if the task is newer than that.
func (c *Client) Confirmed(ctx context.Context, t *Task) (*Task, error) {
	const op = "confirm"
	if t == nil {
		return nil, fail(op, noTask, problem(azzle.ErrInvalid, "the task is nil; read it with Client.Task"))
	}
	depth := c.Confirmations() - 1
	if depth == 0 {
		return t, nil
	}
	if t.Block.Number < c.manifest.DeploymentBlock+depth {
		return nil, fail(op, t.ID, problem(azzle.ErrNoTask, "no block of the market is confirmed yet; wait for more"))
	}
	confirmed, err := c.task(ctx, batchAt(evm.Head{Number: t.Block.Number - depth}), t.ID)
	return confirmed, fail(op, t.ID, err)
}

// TasksByID reads the given tasks, and leaves out those that do not exist.
func (c *Client) TasksByID(ctx context.Context, ids []azzle.TaskID) iter.Seq2[*Task, error] {
	return core.Listing("read tasks", func(yield func(*Task) bool) error {
		_, err := c.yieldTasks(ctx, ids, yield)
		return err
	})
}

func (c *Client) yieldTasks(ctx context.Context, ids []azzle.TaskID, yield func(*Task) bool) (more bool, err error) {
	for page := range slices.Chunk(ids, taskPage) {
		tasks, err := c.tasks(ctx, new(evm.Batch), page)
		if err != nil {
			return false, err
		}
		for _, t := range tasks {
			if !yield(t) {
				return false, nil
			}
		}
	}
	return true, nil
}

func (c *Client) task(ctx context.Context, b *evm.Batch, id azzle.TaskID) (*Task, error) {
	tasks, err := c.tasks(ctx, b, []azzle.TaskID{id})
	if err != nil {
		return nil, err
	}
	if len(tasks) == 0 {
		return nil, problem(azzle.ErrNoTask, "the market has no such task; check the id and the network")
	}
	return tasks[0], nil
}

// tasks runs a batch with whole tasks added to it, and returns those that exist.
func (c *Client) tasks(ctx context.Context, b *evm.Batch, ids []azzle.TaskID) (tasks []*Task, err error) {
	readers := make([]func(evm.Head) (*Task, bool), len(ids))
	for i, id := range ids {
		if err := validateID(id); err != nil {
			return nil, err
		}
		readers[i] = c.readTask(b, id)
	}
	invites, remembered := c.readInvitationSupport(b), c.readRememberedDisputes(b, ids)
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return nil, err
	}
	var unfinished []*Task
	for _, read := range readers {
		t, more := read(head)
		if t.State != 0 {
			tasks = append(tasks, t)
		}
		if more {
			unfinished = append(unfinished, t)
		}
	}
	err = cmp.Or(c.addSlots(ctx, head, unfinished), c.addDisputes(ctx, head, tasks, remembered))
	if err == nil && invites() {
		err = c.addInvitations(ctx, head, tasks)
	}
	return tasks, err
}

// readTask adds a task to a batch. Its result also says whether slots are left to read.
func (c *Client) readTask(b *evm.Batch, id azzle.TaskID) func(evm.Head) (*Task, bool) {
	m, n := &c.manifest, core.Big(id)
	row, slots := c.readRow(b, id.Number), c.readSlots(b, id, 0, firstSlots)
	escrow := evm.Read(b, m.EscrowVault, c.escrow.PackEscrows(n), c.escrow.UnpackEscrows)
	pause := evm.Read(b, m.TaskRegistry, c.registry.PackTaskPauses(n), c.registry.UnpackTaskPauses)
	scope := new(evm.Result[string])
	if m.TaskScopeRegistry != nobody {
		scope = evm.Read(b, m.TaskScopeRegistry, c.scopes.PackScopeOf(n), c.scopes.UnpackScopeOf).MayRevert()
	}
	return func(head evm.Head) (*Task, bool) {
		t, e := row(head), escrow.Value
		token := t.Total.Asset()
		t.Funded, t.Locked = token.Units(e.TotalDeposited), token.Units(nil)
		if e.TotalDeposited.Cmp(e.TotalReleased) > 0 { // the flaw lets a task pay out more than it took in
			t.Locked = t.Funded.Sub(token.Units(e.TotalReleased))
		}
		t.StreamRate, t.HourBlockSize, t.Scope = token.Units(e.StreamRatePerSecond), e.HourBlockSize, scope.Value
		if p := pause.Value; t.State == Paused {
			t.Pause = &Pause{Culprit: p.Culprit, EndsAt: chainTime(p.PauseEndsAt), Resumes: State(p.ResumeState)}
		}
		return t, slots(t)
	}
}

// readRow adds the registry's own record of a task to a batch.
func (c *Client) readRow(b *evm.Batch, number uint64) func(evm.Head) *Task {
	row := evm.Read(b, c.manifest.TaskRegistry, c.registry.PackTasks(word(number)), c.registry.UnpackTasks)
	return func(head evm.Head) *Task {
		r := row.Value
		t := &Task{
			ID: taskID(number), Poster: r.Poster, Worker: r.Worker, State: State(r.State), Digest: r.SettlementDigest, Block: head,
			Mode:      settlement.EscrowMode(core.EnumName(escrowModes, r.EscrowMode)),
			CreatedAt: chainTime(r.CreatedAt), Deadline: chainTime(r.Deadline), ReplacementAllowed: r.ReplacementAllowed,
		}
		if r.Token == c.manifest.USDC {
			t.Total, t.Value = c.USDC().Units(r.TotalAmount), money.USDFromUnits(r.TotalAmount)
		} else {
			t.Total = c.token(r.Token, "units of an unknown token", 0).Units(r.TotalAmount)
		}
		return t
	}
}

// readSlots adds a window of milestones and proofs. Its result puts them in a task, and says whether more may follow.
func (c *Client) readSlots(b *evm.Batch, id azzle.TaskID, first, count int) func(*Task) bool {
	type slot struct {
		amount       *evm.Result[*big.Int]
		paid, proven *evm.Result[bool]
		proof        *evm.Result[[32]byte]
	}
	m, n, slots := &c.manifest, core.Big(id), make([]slot, count)
	for i := range slots {
		index := word(first + i)
		slots[i] = slot{
			c.readNumber(b, m.EscrowVault, c.escrow.PackMilestoneAmounts(n, index)),
			evm.Read(b, m.EscrowVault, c.escrow.PackMilestoneReleased(n, index), c.escrow.UnpackMilestoneReleased),
			evm.Read(b, m.TaskRegistry, c.registry.PackProofSubmitted(n, index), c.registry.UnpackProofSubmitted),
			evm.Read(b, m.TaskRegistry, c.registry.PackProofHashes(n, index), c.registry.UnpackProofHashes),
		}
	}
	return func(t *Task) (more bool) {
		for i, s := range slots {
			index := first + i
			isMilestone := s.amount.Value.Sign() > 0 && index == len(t.Milestones) && index < MaxMilestones
			if isMilestone {
				t.Milestones = append(t.Milestones, Milestone{t.Total.Asset().Units(s.amount.Value), s.paid.Value})
			}
			if s.proven.Value {
				if t.Proofs == nil {
					t.Proofs = map[int]common.Hash{}
				}
				t.Proofs[index] = s.proof.Value
			}
			more = isMilestone || s.proven.Value
		}
		return more && first+count < MaxProofs
	}
}

func (c *Client) addSlots(ctx context.Context, head evm.Head, tasks []*Task) error {
	for first := firstSlots; len(tasks) > 0; first += moreSlots {
		b, windows := batchAt(head), map[*Task]func(*Task) bool{}
		for _, t := range tasks {
			windows[t] = c.readSlots(b, t.ID, first, moreSlots)
		}
		if _, err := c.chain.Do(ctx, b); err != nil {
			return err
		}
		tasks = slices.DeleteFunc(tasks, func(t *Task) bool { return !windows[t](t) })
	}
	return nil
}

// disputeReads holds the disputes that a batch is to read, by number.
type disputeReads map[uint64]func(evm.Head) bindings.ArbitrationModuleDisputesOutput

// readRememberedDisputes adds the cases that these tasks had before, which saves a round trip on each later read.
func (c *Client) readRememberedDisputes(b *evm.Batch, ids []azzle.TaskID) disputeReads {
	reads := disputeReads{}
	for _, id := range ids {
		if number, ok := c.disputeNumbers.Load(id.Number); ok {
			reads[number.(uint64)] = c.readDispute(b, number.(uint64))
		}
	}
	return reads
}

// addDisputes finds each disputed task's case. No getter maps one to the other, so
// it tries the numbers that it remembers, and then goes back from the newest dispute.
func (c *Client) addDisputes(ctx context.Context, head evm.Head, tasks []*Task, remembered disputeReads) error {
	wanted := map[uint64]*Task{}
	for _, t := range tasks {
		if t.State == Disputed || t.State == Resolved {
			wanted[t.ID.Number] = t
		}
	}
	found := func(number uint64, d bindings.ArbitrationModuleDisputesOutput) bool {
		if t := wanted[d.TaskId.Uint64()]; t != nil {
			t.Dispute = &Dispute{
				Number: number, Opener: d.Initiator, Evidence: d.EvidenceHash, Tier: int(d.Tier), RulingDeadline: chainTime(d.ResolutionDeadline),
				Proposed: d.ProposedArbitrator, Arbitrator: d.AssignedArbitrator, PosterConsents: d.PosterConsented, WorkerConsents: d.WorkerConsented,
			}
			c.disputeNumbers.Store(t.ID.Number, number)
			delete(wanted, t.ID.Number)
		}
		return len(wanted) > 0
	}
	for number, read := range remembered {
		found(number, read(head))
	}
	if len(wanted) == 0 {
		return nil
	}
	count, _, err := c.count(ctx, batchAt(head), c.manifest.ArbitrationModule, c.arbitration.PackDisputeCount())
	if err == nil {
		err = readNewestFirst(ctx, c, head, count, c.readDispute, found)
	}
	if err == nil && len(wanted) > 0 {
		return fmt.Errorf("the node has a disputed task without its dispute at block %d; try again", head.Number)
	}
	return err
}

func (c *Client) readDispute(b *evm.Batch, number uint64) func(evm.Head) bindings.ArbitrationModuleDisputesOutput {
	d := evm.Read(b, c.manifest.ArbitrationModule, c.arbitration.PackDisputes(word(number)), c.arbitration.UnpackDisputes)
	return func(evm.Head) bindings.ArbitrationModuleDisputesOutput { return d.Value }
}

// readInvitationSupport asks whether the registry has acceptDirectHire: a call to a missing function reverts with no data.
func (c *Client) readInvitationSupport(b *evm.Batch) func() bool {
	probe := evm.Read(b, c.manifest.TaskRegistry, packAnswer(acceptInvitation, noTask), func([]byte) (bool, error) { return true, nil }).MayRevert()
	return func() bool {
		revert, reverted := errors.AsType[*evm.RevertError](probe.Err)
		return !reverted || len(revert.Data) > 0
	}
}

// addInvitations marks the claimed tasks that began as direct hires, which only their first event tells.
func (c *Client) addInvitations(ctx context.Context, head evm.Head, tasks []*Task) error {
	claimed := map[common.Hash]*Task{}
	var topics []common.Hash
	for _, t := range tasks {
		if t.State == Claimed {
			topic := common.BigToHash(core.Big(t.ID))
			claimed[topic], topics = t, append(topics, topic)
		}
	}
	if len(topics) == 0 {
		return nil
	}
	for log, err := range c.chain.Logs(ctx, ethereum.FilterQuery{
		FromBlock: word(c.manifest.DeploymentBlock), ToBlock: word(head.Number), Addresses: []common.Address{c.manifest.TaskRegistry},
		Topics: [][]common.Hash{{c.registry.GetABI().Events["TaskCreated"].ID}, topics},
	}) {
		if err != nil {
			return err
		}
		if len(log.Topics) > 1 && claimed[log.Topics[1]] != nil {
			claimed[log.Topics[1]].Invited = true
		}
	}
	return nil
}

// A rowReader adds the numbered row of some table to a batch.
type rowReader[T any] func(b *evm.Batch, number uint64) func(evm.Head) T

// readEach yields the rows with the given numbers, as one block has them.
func readEach[T any](ctx context.Context, c *Client, head evm.Head, numbers []uint64, read rowReader[T], yield func(uint64, T) bool) error {
	for page := range slices.Chunk(numbers, rowPage) {
		b, rows := batchAt(head), make([]func(evm.Head) T, len(page))
		for i, number := range page {
			rows[i] = read(b, number)
		}
		if _, err := c.chain.Do(ctx, b); err != nil {
			return err
		}
		for i, row := range rows {
			if !yield(page[i], row(head)) {
				return nil
			}
		}
	}
	return nil
}

// readNewestFirst is readEach from count down to 1. Its first page is small, since most searches end there.
func readNewestFirst[T any](ctx context.Context, c *Client, head evm.Head, count uint64, read rowReader[T], yield func(uint64, T) bool) error {
	more := true
	for size := 240; more && count > 0; size = rowPage {
		var page []uint64
		for ; count > 0 && len(page) < size; count-- {
			page = append(page, count)
		}
		if err := readEach(ctx, c, head, page, read, func(n uint64, row T) bool {
			more = yield(n, row)
			return more
		}); err != nil {
			return err
		}
	}
	return nil
}
