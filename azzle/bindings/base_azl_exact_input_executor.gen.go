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

// BaseAzlExactInputExecutorMetaData contains all meta data concerning the BaseAzlExactInputExecutor contract.
var BaseAzlExactInputExecutorMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"maxAdmissibleWethInput\",\"inputs\":[],\"outputs\":[{\"name\":\"amountIn\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"}]",
	ID:  "BaseAzlExactInputExecutor",
}

// BaseAzlExactInputExecutor is an auto generated Go binding around an Ethereum contract.
type BaseAzlExactInputExecutor struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *BaseAzlExactInputExecutor) GetABI() abi.ABI {
	return c.abi
}

// NewBaseAzlExactInputExecutor creates a new instance of BaseAzlExactInputExecutor.
func NewBaseAzlExactInputExecutor() *BaseAzlExactInputExecutor {
	parsed, err := BaseAzlExactInputExecutorMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &BaseAzlExactInputExecutor{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *BaseAzlExactInputExecutor) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMaxAdmissibleWethInput is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd4141918.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxAdmissibleWethInput() view returns(uint256 amountIn)
func (baseAzlExactInputExecutor *BaseAzlExactInputExecutor) PackMaxAdmissibleWethInput() []byte {
	enc, err := baseAzlExactInputExecutor.abi.Pack("maxAdmissibleWethInput")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxAdmissibleWethInput is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd4141918.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxAdmissibleWethInput() view returns(uint256 amountIn)
func (baseAzlExactInputExecutor *BaseAzlExactInputExecutor) TryPackMaxAdmissibleWethInput() ([]byte, error) {
	return baseAzlExactInputExecutor.abi.Pack("maxAdmissibleWethInput")
}

// UnpackMaxAdmissibleWethInput is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd4141918.
//
// Solidity: function maxAdmissibleWethInput() view returns(uint256 amountIn)
func (baseAzlExactInputExecutor *BaseAzlExactInputExecutor) UnpackMaxAdmissibleWethInput(data []byte) (*big.Int, error) {
	out, err := baseAzlExactInputExecutor.abi.Unpack("maxAdmissibleWethInput", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}
