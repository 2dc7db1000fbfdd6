package azzle

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Event is something that happened to a task, or [Rewound]. Switch on its type,
// which is one of the structs that embed [Origin].
type Event interface {
	Where() Origin
}

// Origin says which task an event is about, and where the chain has it.
type Origin struct {
	Task  TaskID
	Block evm.Head
	Tx    common.Hash
	// Index is the event's place in its block.
	Index uint
}

// Where returns o.
func (o Origin) Where() Origin { return o }

// The events. Amounts are AZL.
type (
	// Rewound says to undo all events from block number Block.Number on: a reorg took
	// them, or the loop was left before it had them all. Those that stand come again.
	Rewound struct{ Origin }

	// TaskPosted opens a task. Its scope, if it gets one, follows in another transaction.
	TaskPosted struct {
		Origin
		Poster   common.Address
		Total    money.Amount
		Value    money.USD
		Deadline time.Time
	}
	// ScopePublished holds a stranger's text.
	ScopePublished struct {
		Origin
		Scope string
	}
	// TaskClaimed gives a task its worker.
	TaskClaimed struct {
		Origin
		Worker common.Address
	}
	// TaskFunded is a payment into escrow, of the whole reward or of a part.
	TaskFunded struct {
		Origin
		Amount money.Amount
	}
	// TaskActivated follows the funding that completes the reward.
	TaskActivated struct{ Origin }
	// TaskDelivered is the worker's word that the work is done.
	TaskDelivered struct{ Origin }
	// WorkerPaid is a payment out of escrow, by the poster or by a ruling.
	WorkerPaid struct {
		Origin
		Worker common.Address
		Amount money.Amount
	}
	// PosterRefunded returns escrow, on expiry or by a ruling.
	PosterRefunded struct {
		Origin
		Poster common.Address
		Amount money.Amount
	}
	// TaskCompleted ends a task that was paid in full.
	TaskCompleted struct{ Origin }
	// TaskCancelled ends a task that was cancelled or expired.
	TaskCancelled struct{ Origin }

	// DisputeOpened freezes a task. Arbitrator is zero if nobody was free.
	DisputeOpened struct {
		Origin
		Opener, Arbitrator common.Address
		EvidenceDeadline   time.Time
	}
	// ArbitratorAssigned fills a seat that was empty.
	ArbitratorAssigned struct {
		Origin
		Arbitrator common.Address
	}
	// EvidenceSubmitted replaces a party's evidence.
	EvidenceSubmitted struct {
		Origin
		Party common.Address
		Hash  common.Hash
	}
	// TaskResolved ends a dispute, by a ruling or by a timeout.
	TaskResolved struct {
		Origin
		Outcome   Outcome
		WorkerBps uint16
	}
)

// decoder makes an event of a log. It returns nil for one that is not worth telling.
type decoder func(*types.Log, Origin) (Event, error)

func decoding[T any](unpack func(*types.Log) (*T, error), convert func(*T, Origin) Event) decoder {
	return func(log *types.Log, o Origin) (Event, error) {
		raw, err := unpack(log)
		if err != nil {
			return nil, err
		}
		return convert(raw, o), nil
	}
}
