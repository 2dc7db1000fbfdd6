package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/sync/errgroup"
)

const (
	readsPerCall  = 250
	parallelCalls = 8
)

var multicallAddress = common.HexToAddress("0xcA11bde05977b3631167028862bE2a173976CA11")

// tryBlockAndAggregate is used over aggregate3 because it says which block it saw.
var multicallABI = sync.OnceValues(func() (abi.ABI, error) {
	return abi.JSON(strings.NewReader(`[{"type": "function", "name": "tryBlockAndAggregate",
		"inputs": [{"name": "requireSuccess", "type": "bool"}, {"name": "calls", "type": "tuple[]", "components":
			[{"name": "target", "type": "address"}, {"name": "callData", "type": "bytes"}]}],
		"outputs": [{"name": "blockNumber", "type": "uint256"}, {"name": "blockHash", "type": "bytes32"},
			{"name": "outputs", "type": "tuple[]", "components":
				[{"name": "success", "type": "bool"}, {"name": "returnData", "type": "bytes"}]}]}]`))
})

type multicallInput struct {
	Target   common.Address
	CallData []byte
}

type multicallOutput struct {
	Success    bool
	ReturnData []byte
}

type multicallResult struct {
	BlockNumber *big.Int
	BlockHash   [32]byte
	Outputs     []multicallOutput
}

// multicall returns an output for each read. The first call chooses the block.
func (c *Client) multicall(ctx context.Context, b *Batch) (*header, []multicallOutput, error) {
	block, first, err := c.firstAggregate(ctx, b)
	if err != nil {
		return nil, nil, err
	}
	chunks := slices.Collect(slices.Chunk(b.reads[len(first):], readsPerCall))
	rest := make([][]multicallOutput, len(chunks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for i, chunk := range chunks {
		group.Go(func() (err error) {
			rest[i], err = c.aggregateAt(ctx, block.Hash, chunk)
			return err
		})
	}
	err = group.Wait()
	return block, append(first, slices.Concat(rest...)...), err
}

// firstAggregate returns the batch's block, with as many outputs as came in the same round trip.
func (c *Client) firstAggregate(ctx context.Context, b *Batch) (*header, []multicallOutput, error) {
	tag, least := latest, c.floor.Load()
	if b.block != nil {
		tag, least = hexutil.EncodeUint64(*b.block), *b.block
	}
	reads := b.reads[:min(len(b.reads), readsPerCall)]
	if len(reads) > 0 {
		call, err := aggregateQuery(reads, tag)
		if err != nil {
			return nil, nil, err
		}
		block, err := c.withBlock(ctx, tag, least, []*request{&call.request})
		result, err := aggregateResult(call, err, len(reads))
		// A new block, or a replica behind the same URL, can make the two answers differ.
		if err == nil && result.BlockNumber.Uint64() == uint64(block.Number) {
			return block, result.Outputs, nil
		}
		if err != nil && !tooMuchAtOnce(err) {
			return nil, nil, err
		}
	}
	block, err := c.withBlock(ctx, tag, least, nil)
	return block, nil, err
}

// aggregateAt halves the reads for as long as the node finds them too much.
func (c *Client) aggregateAt(ctx context.Context, block common.Hash, reads []*read) ([]multicallOutput, error) {
	call, err := aggregateQuery(reads, atHash{block})
	if err != nil {
		return nil, err
	}
	result, err := aggregateResult(call, c.exchange(ctx, nil, &call.request), len(reads))
	if !tooMuchAtOnce(err) || len(reads) == 1 {
		return result.Outputs, err
	}
	left, err := c.aggregateAt(ctx, block, reads[:len(reads)/2])
	if err != nil {
		return nil, err
	}
	right, err := c.aggregateAt(ctx, block, reads[len(reads)/2:])
	return append(left, right...), err
}

func tooMuchAtOnce(err error) bool { return faultOf(err) == tooLarge || faultOf(err) == outOfGas }

func aggregateQuery(reads []*read, block any) (*query[hexutil.Bytes], error) {
	contract, err := multicallABI()
	if err != nil {
		return nil, err
	}
	inputs := make([]multicallInput, len(reads))
	for i, r := range reads {
		inputs[i] = multicallInput{Target: r.to, CallData: r.data}
	}
	data, err := contract.Pack("tryBlockAndAggregate", false, inputs)
	return newQuery[hexutil.Bytes]("eth_call", callParams{To: multicallAddress, Data: data}, block), err
}

func aggregateResult(call *query[hexutil.Bytes], exchangeErr error, reads int) (result multicallResult, err error) {
	contract, err := multicallABI()
	if err := cmp.Or(err, exchangeErr, call.err); err != nil {
		return result, err
	}
	if len(call.value) == 0 {
		return result, fmt.Errorf("that block has no Multicall3 at %s", multicallAddress)
	}
	if contract.UnpackIntoInterface(&result, "tryBlockAndAggregate", call.value) != nil || len(result.Outputs) != reads {
		return result, errors.New("the node's answer from Multicall3 is malformed")
	}
	return result, nil
}

// callWithWord encodes a call to a function of one fixed-size argument.
func callWithWord(signature string, argument common.Hash) []byte {
	return slices.Concat(crypto.Keccak256([]byte(signature))[:4], argument[:])
}

func unpackWord(output []byte) (*big.Int, error) {
	if len(output) != common.HashLength {
		return nil, fmt.Errorf("expected a number of 32 bytes, got %d bytes", len(output))
	}
	return new(big.Int).SetBytes(output), nil
}
