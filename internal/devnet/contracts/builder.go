package contracts

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/params"
)

// builder runs deployments and calls in an in-memory EVM, and keeps the code
// and storage they leave. After its first error it does nothing more.
type builder struct {
	config runtime.Config
	alloc  types.GenesisAlloc
	err    error
}

func newBuilder() *builder {
	b := &builder{alloc: types.GenesisAlloc{}}
	chain := *params.MergedTestChainConfig
	chain.ChainID = big.NewInt(chainID)
	b.config = runtime.Config{
		ChainConfig: &chain,
		EVMConfig:   vm.Config{Tracer: &tracing.Hooks{OnOpcode: b.recordStore}},
	}
	b.config.State, b.err = state.New(types.EmptyRootHash, state.NewDatabaseForTesting())
	return b
}

// clone returns a builder that goes on from b's state and leaves b as it is.
func (b *builder) clone() *builder {
	c := newBuilder()
	if c.err = b.err; c.err != nil {
		return c
	}
	c.config.State = b.config.State.Copy()
	for address, account := range b.alloc {
		account.Code, account.Storage = slices.Clone(account.Code), maps.Clone(account.Storage)
		account.Balance = new(big.Int).Set(account.Balance)
		c.alloc[address] = account
	}
	return c
}

// recordStore copies each write into the allocation. None is ever undone,
// since a revert fails the whole build.
func (b *builder) recordStore(_ uint64, op byte, _, _ uint64, scope tracing.OpContext, _ []byte, _ int, _ error) {
	if vm.OpCode(op) != vm.SSTORE {
		return
	}
	stack := scope.StackData()
	slot, value := stack[len(stack)-1], stack[len(stack)-2]
	if storage := b.alloc[scope.Address()].Storage; value.IsZero() {
		delete(storage, slot.Bytes32())
	} else {
		storage[slot.Bytes32()] = value.Bytes32()
	}
}

// pack encodes a call, or with an empty function name the constructor's arguments.
func (b *builder) pack(contract, function string, args ...any) (data []byte) {
	if b.err == nil {
		data, b.err = Pack(contract, function, args...)
	}
	return data
}

// deploy runs the creation code in place. Unlike CREATE, that lets us choose
// the address, so contracts that refer to each other can be built in any order.
func (b *builder) deploy(contract string, at common.Address, args []byte) {
	if b.err != nil {
		return
	}
	var code []byte
	if code, b.err = creationCode(contract); b.err != nil {
		return
	}
	account := types.Account{Nonce: 1, Balance: new(big.Int), Storage: map[common.Hash]common.Hash{}}
	b.alloc[at] = account
	b.config.State.SetCode(at, append(code, args...), tracing.CodeChangeGenesis)
	account.Code = b.call(common.Address{}, at, nil)
	b.config.State.SetCode(at, account.Code, tracing.CodeChangeGenesis)
	b.alloc[at] = account
}

func (b *builder) call(from, to common.Address, data []byte) []byte {
	if b.err != nil {
		return nil
	}
	b.config.Origin = from
	result, _, err := runtime.Call(to, data, &b.config)
	if err != nil {
		b.err = err
		if reason, unpackErr := abi.UnpackRevert(result); unpackErr == nil {
			b.err = fmt.Errorf("%w: %s", err, reason)
		}
	}
	return result
}

func (b *builder) mint(token, to common.Address, amount *big.Int) {
	if amount != nil {
		b.call(to, token, b.pack("Token", "mint", to, amount))
	}
}

func (b *builder) addEther(to common.Address, wei *big.Int) {
	if wei == nil {
		return
	}
	account := b.alloc[to]
	if account.Balance == nil {
		account.Balance = new(big.Int)
	}
	account.Balance.Add(account.Balance, wei)
	b.alloc[to] = account
}
