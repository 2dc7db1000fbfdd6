// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package bindings

import (
	"bytes"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Reference imports to suppress errors if they are not otherwise used.
var (
	_ = bytes.Equal
	_ = errors.New
	_ = big.NewInt
	_ = common.Big1
	_ = types.BloomLookup
	_ = abi.ConvertType
)

// TaskRegistryV2MicroOnlyMetaData contains all meta data concerning the TaskRegistryV2MicroOnly contract.
var TaskRegistryV2MicroOnlyMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"maxTaskUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"}]",
	ID:  "TaskRegistryV2MicroOnly",
}

// TaskRegistryV2MicroOnly is an auto generated Go binding around an Ethereum contract.
type TaskRegistryV2MicroOnly struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TaskRegistryV2MicroOnly) GetABI() abi.ABI {
	return c.abi
}

// NewTaskRegistryV2MicroOnly creates a new instance of TaskRegistryV2MicroOnly.
func NewTaskRegistryV2MicroOnly() *TaskRegistryV2MicroOnly {
	parsed, err := TaskRegistryV2MicroOnlyMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TaskRegistryV2MicroOnly{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TaskRegistryV2MicroOnly) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMaxTaskUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xba62bcb8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxTaskUsd6() view returns(uint256)
func (taskRegistryV2MicroOnly *TaskRegistryV2MicroOnly) PackMaxTaskUsd6() []byte {
	enc, err := taskRegistryV2MicroOnly.abi.Pack("maxTaskUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxTaskUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xba62bcb8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxTaskUsd6() view returns(uint256)
func (taskRegistryV2MicroOnly *TaskRegistryV2MicroOnly) TryPackMaxTaskUsd6() ([]byte, error) {
	return taskRegistryV2MicroOnly.abi.Pack("maxTaskUsd6")
}

// UnpackMaxTaskUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xba62bcb8.
//
// Solidity: function maxTaskUsd6() view returns(uint256)
func (taskRegistryV2MicroOnly *TaskRegistryV2MicroOnly) UnpackMaxTaskUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2MicroOnly.abi.Unpack("maxTaskUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}
