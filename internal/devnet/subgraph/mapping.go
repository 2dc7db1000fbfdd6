package subgraph

import (
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
)

// winningBps is the share from which a dispute counts as the worker's win.
const winningBps = 5000

var (
	registry    = sync.OnceValue(bindings.NewTaskRegistry)
	escrow      = sync.OnceValue(bindings.NewEscrowVault)
	arbitration = sync.OnceValue(bindings.NewArbitrationModule)
	reputation  = sync.OnceValue(bindings.NewReputationRegistry)

	stateNames = []string{
		"DRAFT", "POSTED", "CLAIMED", "ACTIVE", "IN_REVIEW", "COMPLETED", "CANCELLED",
		"EXPIRED", "DISPUTED", "RESOLVED", "REPLACING", "PAUSED", "DELETED",
	}
	signalNames = []string{
		"TASK_COMPLETED", "TASK_FAILED", "DISPUTE_WON", "DISPUTE_LOST", "PROOF_REJECTED", "REPLACEMENT_PENALTY",
		"VERIFIER_ATTESTATION", "PEER_ENDORSEMENT", "ARBITRATOR_STANDBY", "ARBITRATOR_RESOLVED",
	}
)

// mapping turns one block's events into entities. Like any subgraph's, its
// reads of a contract see the end of the block, not the moment of the event.
type mapping struct {
	view
	market contracts.V1Addresses
	call   evmchain.Caller
	time   uint64
}

func (m mapping) handle(log *types.Log) error {
	is := func(at common.Address, contract abi.ABI, event string) bool {
		return log.Address == at && log.Topics[0] == contract.Events[event].ID
	}
	switch {
	case is(m.market.TaskRegistry, registry().GetABI(), "TaskStateChanged"): // comes with every other change to a task
		return m.syncTask(log.Topics[1].Big())
	case is(m.market.EscrowVault, escrow().GetABI(), "MilestoneReleased"):
		return m.milestoneReleased(log.Topics[1].Big())
	case is(m.market.ArbitrationModule, arbitration().GetABI(), "DisputeOpened"):
		return m.disputeOpened(log)
	case is(m.market.ArbitrationModule, arbitration().GetABI(), "DisputeResolved"):
		return m.disputeResolved(log)
	case is(m.market.ReputationRegistry, reputation().GetABI(), "ReputationSignalEmitted"):
		return m.signalEmitted(log.Topics[1].Big())
	case is(m.market.ReputationRegistry, reputation().GetABI(), "VerifierBondStaked"):
		return m.bondStaked(log)
	}
	return nil
}

func read[T any](m mapping, at common.Address, data []byte, unpack func([]byte) (T, error)) (result T, err error) {
	if data, err = m.call(at, data); err != nil {
		return result, err
	}
	return unpack(data)
}

// importTasks takes in the tasks that the chain started with, which have no events.
func (m mapping) importTasks() error {
	count, err := read(m, m.market.TaskRegistry, registry().PackTaskCount(), registry().UnpackTaskCount)
	for id := int64(1); err == nil && id <= count.Int64(); id++ {
		err = m.syncTask(big.NewInt(id))
	}
	return err
}

func (m mapping) syncTask(id *big.Int) error {
	task, err := read(m, m.market.TaskRegistry, registry().PackTasks(id), registry().UnpackTasks)
	if err != nil {
		return err
	}
	m.set(tasks, id.String(), columns{
		"state":            text(stateNames[task.State]),
		"poster":           m.agent(task.Poster),
		"worker":           m.agent(task.Worker),
		"escrowAmount":     number(task.TotalAmount),
		"createdAt":        number(task.CreatedAt),
		"updatedAt":        m.now(),
		"settlementDigest": text(hexutil.Encode(task.SettlementDigest[:])),
	})
	return nil
}

// milestoneReleased counts each milestone as a completed task, and nothing else does.
func (m mapping) milestoneReleased(task *big.Int) error {
	if err := m.syncTask(task); err != nil {
		return err
	}
	m.increase(m.get(tasks, task.String()).columns["worker"], "tasksCompleted", common.Big1)
	return nil
}

func (m mapping) disputeOpened(log *types.Log) error {
	event, err := arbitration().UnpackDisputeOpenedEvent(log)
	if err != nil {
		return err
	}
	m.set(disputes, event.DisputeId.String(), columns{"task": text(event.TaskId.String()), "opener": address(event.Initiator)})
	return nil
}

// disputeResolved is the first that the subgraph hears of the arbitrator.
func (m mapping) disputeResolved(log *types.Log) error {
	event, err := arbitration().UnpackDisputeResolvedEvent(log)
	if err != nil {
		return err
	}
	dispute, err := read(m, m.market.ArbitrationModule, arbitration().PackDisputes(event.DisputeId), arbitration().UnpackDisputes)
	if err != nil {
		return err
	}
	m.set(disputes, event.DisputeId.String(), columns{
		"task":       text(dispute.TaskId.String()),
		"opener":     address(dispute.Initiator),
		"arbitrator": address(dispute.AssignedArbitrator),
		"resolvedAt": m.now(),
		"workerBps":  number(event.WorkerBps),
	})
	winner, loser := dispute.SnapshotWorker, dispute.SnapshotPoster
	if event.WorkerBps.Int64() < winningBps {
		winner, loser = loser, winner
	}
	m.increase(m.agent(winner), "disputesWon", common.Big1)
	m.increase(m.agent(loser), "disputesLost", common.Big1)
	return nil
}

// signalEmitted adds every signal's weight to the score, even a lost dispute's.
func (m mapping) signalEmitted(id *big.Int) error {
	signal, err := read(m, m.market.ReputationRegistry, reputation().PackSignals(id), reputation().UnpackSignals)
	if err != nil {
		return err
	}
	subject := m.agent(signal.Subject)
	m.set(signals, id.String(), columns{
		"subject":    subject,
		"signalType": text(signalNames[signal.SignalType]),
		"weight":     number(signal.Weight),
		"emittedAt":  number(signal.Timestamp),
		"taskId":     number(signal.TaskId),
	})
	m.increase(subject, "reputationScore", signal.Weight)
	return nil
}

// bondStaked has no counterpart: the subgraph misses unstaking and slashing.
func (m mapping) bondStaked(log *types.Log) error {
	event, err := reputation().UnpackVerifierBondStakedEvent(log)
	if err != nil {
		return err
	}
	m.set(agents, m.agent(event.Verifier).text, columns{"verifierBondEth": number(event.NewBond)})
	return nil
}

// agent returns a reference to an agent, which it creates if need be. The zero address is null.
func (m mapping) agent(a common.Address) value {
	id, zero := address(a), number(common.Big0)
	if id.valid && m.get(agents, id.text) == nil {
		m.set(agents, id.text, columns{
			"reputationScore": zero, "tasksCompleted": zero, "disputesWon": zero, "disputesLost": zero, "verifierBondEth": zero,
		})
	}
	return id
}

func (m mapping) increase(agent value, column string, by *big.Int) {
	if old := m.get(agents, agent.text); old != nil {
		m.set(agents, agent.text, columns{column: number(new(big.Int).Add(old.columns[column].number, by))})
	}
}

func (m mapping) now() value { return number(new(big.Int).SetUint64(m.time)) }

func address(a common.Address) value {
	if a == (common.Address{}) {
		return value{}
	}
	return text(hexutil.Encode(a[:]))
}
