package evm

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

var errNotRead = errors.New("evm: the batch has not been read; pass it to Client.Do")

// Batch is a list of reads that all see one block. The zero Batch is empty, and
// reads the newest block. It is for one goroutine.
type Batch struct {
	reads []*read
	block *uint64
}

// read is the part of a [Result] that does not depend on its type.
type read struct {
	to        common.Address
	data      []byte
	mayRevert bool
	// finish stores the call's output or its failure, and returns the result's error.
	finish func(output []byte, err error) error
}

// Result is the answer to one read, once [Client.Do] has run its batch.
type Result[T any] struct {
	Value T
	// Err is a [*RevertError] if the call reverted.
	Err error

	read read
}

// MayRevert says that a revert is an answer: it is left in Err, and does not fail
// [Client.Do]. It returns r.
func (r *Result[T]) MayRevert() *Result[T] {
	r.read.mayRevert = true
	return r
}

// Read adds a contract call to a batch. Unpack decodes what the call returns. The
// contract sees Multicall3 as its caller.
func Read[T any](b *Batch, to common.Address, data []byte, unpack func([]byte) (T, error)) *Result[T] {
	r := &Result[T]{Err: errNotRead, read: read{to: to, data: data}}
	r.read.finish = func(output []byte, err error) error {
		r.Value, r.Err = *new(T), err
		if err != nil {
			return err
		}
		if r.Value, r.Err = unpack(output); r.Err != nil && len(output) == 0 {
			r.Err = errors.New("the call returned nothing; check that the contract is at that address on this chain")
		}
		return r.Err
	}
	b.reads = append(b.reads, &r.read)
	return r
}

// Balance adds a read of an account's ether, in wei.
func (b *Batch) Balance(account common.Address) *Result[*big.Int] {
	return Read(b, multicallAddress, callWithWord("getEthBalance(address)", common.BytesToHash(account[:])), unpackWord)
}

// At makes the batch read the block with the given number, however old.
func (b *Batch) At(number uint64) { b.block = &number }

// Do runs a batch through Multicall3 and returns the block that it saw, which is
// no older than the last receipt unless [Batch.At] says so. Up to 250 reads take
// one round trip, and up to 2,000 more take a second.
//
// Do fails if any read does, except for a revert allowed by [Result.MayRevert].
// The other results are still good then, and each has its own Err.
func (c *Client) Do(ctx context.Context, b *Batch) (Head, error) {
	block, outputs, err := c.multicall(ctx, b)
	if err != nil {
		err = fmt.Errorf("evm: read contracts: %w", err)
		for _, r := range b.reads {
			_ = r.finish(nil, err) // it returns err
		}
		return Head{}, err
	}
	var first error
	for i, r := range b.reads {
		var failure error
		if !outputs[i].Success {
			failure = newRevertError(outputs[i].ReturnData)
		}
		allowed := failure != nil && r.mayRevert
		if err := r.finish(outputs[i].ReturnData, failure); err != nil && !allowed && first == nil {
			first = fmt.Errorf("evm: read %#.4x of %s: %w", r.data, r.to, err)
		}
	}
	return block.head(), first
}
