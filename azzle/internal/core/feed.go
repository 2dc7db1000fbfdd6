package core

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/store"
)

// Feed hands logs to Emit, each with the time of its block.
type Feed struct {
	Chain *evm.Client
	Query ethereum.FilterQuery
	// Emit reports whether to go on.
	Emit func(*types.Log, evm.Head) (more bool, err error)

	// block is the last one whose time is known.
	block evm.Head
}

// Until emits the logs up to a block, that one included.
func (f *Feed) Until(ctx context.Context, last uint64) error {
	f.Query.ToBlock = new(big.Int).SetUint64(last)
	for log, err := range f.Chain.Logs(ctx, f.Query) {
		if err != nil {
			return err
		}
		if more, err := f.emit(ctx, &log); !more {
			return err
		}
	}
	return nil
}

// Follow emits logs as they are confirmed, from the cursor of that name in db or else in the sender's store.
func (f *Feed) Follow(ctx context.Context, db *store.Store, sender *evm.Sender, name string, opts *evm.FollowOptions, rewound func(evm.Head) bool) error {
	if db == nil && sender != nil {
		db = sender.Gate().Store()
	}
	if err := cmp.Or(
		Unless(name != "", ErrInvalid, "the cursor has no Name; give each feed its own"),
		Unless(db != nil, ErrInvalid, "the cursor has no Store, and the client has no gate to lend one; open one with sqlite.Open"),
	); err != nil {
		return err
	}
	for update, err := range f.Chain.Follow(ctx, db, "azzle/"+name, f.Query, opts) {
		if err != nil {
			return err
		}
		if update.Rewound && !rewound(evm.Head{Number: update.From}) {
			return nil
		}
		f.block = update.To
		for i := range update.Logs {
			if more, err := f.emit(ctx, &update.Logs[i]); !more {
				return err
			}
		}
	}
	return nil
}

func (f *Feed) emit(ctx context.Context, log *types.Log) (more bool, err error) {
	block := evm.Head{Number: log.BlockNumber, Hash: log.BlockHash, Time: ChainTime(log.BlockTimestamp)}
	if block.Time.IsZero() { // older nodes leave it out
		if f.block.Time.IsZero() || f.block.Number != block.Number {
			var b evm.Batch
			b.At(block.Number)
			if f.block, err = f.Chain.Do(ctx, &b); err != nil {
				return false, err
			}
		}
		block.Time = f.block.Time
	}
	return f.Emit(log, block)
}

// Malformed is the problem with a log that does not decode.
func Malformed(log *types.Log, err error) error {
	return fmt.Errorf("log %d of block %d is malformed; use another node: %w", log.Index, log.BlockNumber, err)
}
