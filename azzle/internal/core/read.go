package core

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Events decodes the logs that one contract emitted for one event. Their places
// in a receipt vary with staking, and other contracts have events of the same name.
func Events[T any](logs []*types.Log, from common.Address, unpack func(*types.Log) (*T, error)) (found []*T) {
	for _, log := range logs {
		if log.Address != from {
			continue
		}
		if event, err := unpack(log); err == nil {
			found = append(found, event)
		}
	}
	return found
}

// ChainTime converts a contract's time, of which zero means none.
func ChainTime(seconds uint64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(int64(seconds), 0).UTC()
}

// TaskTopics lists the events whose first indexed field is a task's number.
func TaskTopics(contracts ...abi.ABI) (topics []common.Hash) {
	for _, contract := range contracts {
		for _, event := range contract.Events {
			if len(event.Inputs) > 0 && event.Inputs[0].Name == "taskId" {
				topics = append(topics, event.ID)
			}
		}
	}
	slices.SortFunc(topics, common.Hash.Cmp)
	return topics
}

// Listing makes a sequence that ends with list's error, if it has one.
func Listing[T any](op string, list func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := list(func(item T) bool { return yield(item, nil) }); err != nil {
			yield(*new(T), Fail(op, TaskID{}, err))
		}
	}
}

// FirstBlockAt returns the first block, from first to last, that is no older than when.
func FirstBlockAt(ctx context.Context, chain *evm.Client, when time.Time, first, last uint64) (uint64, error) {
	first = min(first, last)
	for first < last {
		middle := first + (last-first)/2
		var b evm.Batch
		b.At(middle)
		block, err := chain.Do(ctx, &b)
		if err != nil {
			return 0, err
		}
		if block.Time.Before(when) {
			first = middle + 1
		} else {
			last = middle
		}
	}
	return first, nil
}

// Lack returns how far have is below need.
func Lack(have, need money.Amount) money.Amount {
	if have.Cmp(need) >= 0 {
		return have.Asset().Units(nil)
	}
	return need.Sub(have)
}
