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

// AzlPricingPolicyMicroOnlyMetaData contains all meta data concerning the AzlPricingPolicyMicroOnly contract.
var AzlPricingPolicyMicroOnlyMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"entryDepositUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"liveTaskReserveUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accessFeeUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"exitCompensationUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"exitProtocolShareUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"}]",
	ID:  "AzlPricingPolicyMicroOnly",
}

// AzlPricingPolicyMicroOnly is an auto generated Go binding around an Ethereum contract.
type AzlPricingPolicyMicroOnly struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AzlPricingPolicyMicroOnly) GetABI() abi.ABI {
	return c.abi
}

// NewAzlPricingPolicyMicroOnly creates a new instance of AzlPricingPolicyMicroOnly.
func NewAzlPricingPolicyMicroOnly() *AzlPricingPolicyMicroOnly {
	parsed, err := AzlPricingPolicyMicroOnlyMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AzlPricingPolicyMicroOnly{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AzlPricingPolicyMicroOnly) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAccessFeeUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb3e79241.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accessFeeUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) PackAccessFeeUsd6() []byte {
	enc, err := azlPricingPolicyMicroOnly.abi.Pack("accessFeeUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccessFeeUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb3e79241.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accessFeeUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) TryPackAccessFeeUsd6() ([]byte, error) {
	return azlPricingPolicyMicroOnly.abi.Pack("accessFeeUsd6")
}

// UnpackAccessFeeUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb3e79241.
//
// Solidity: function accessFeeUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) UnpackAccessFeeUsd6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicyMicroOnly.abi.Unpack("accessFeeUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEntryDepositUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x55f42f78.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function entryDepositUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) PackEntryDepositUsd6() []byte {
	enc, err := azlPricingPolicyMicroOnly.abi.Pack("entryDepositUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEntryDepositUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x55f42f78.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function entryDepositUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) TryPackEntryDepositUsd6() ([]byte, error) {
	return azlPricingPolicyMicroOnly.abi.Pack("entryDepositUsd6")
}

// UnpackEntryDepositUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x55f42f78.
//
// Solidity: function entryDepositUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) UnpackEntryDepositUsd6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicyMicroOnly.abi.Unpack("entryDepositUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackExitCompensationUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe3305854.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function exitCompensationUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) PackExitCompensationUsd6() []byte {
	enc, err := azlPricingPolicyMicroOnly.abi.Pack("exitCompensationUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExitCompensationUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe3305854.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function exitCompensationUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) TryPackExitCompensationUsd6() ([]byte, error) {
	return azlPricingPolicyMicroOnly.abi.Pack("exitCompensationUsd6")
}

// UnpackExitCompensationUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe3305854.
//
// Solidity: function exitCompensationUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) UnpackExitCompensationUsd6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicyMicroOnly.abi.Unpack("exitCompensationUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackExitProtocolShareUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0e419ec6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function exitProtocolShareUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) PackExitProtocolShareUsd6() []byte {
	enc, err := azlPricingPolicyMicroOnly.abi.Pack("exitProtocolShareUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExitProtocolShareUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0e419ec6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function exitProtocolShareUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) TryPackExitProtocolShareUsd6() ([]byte, error) {
	return azlPricingPolicyMicroOnly.abi.Pack("exitProtocolShareUsd6")
}

// UnpackExitProtocolShareUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0e419ec6.
//
// Solidity: function exitProtocolShareUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) UnpackExitProtocolShareUsd6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicyMicroOnly.abi.Unpack("exitProtocolShareUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLiveTaskReserveUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e66627c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function liveTaskReserveUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) PackLiveTaskReserveUsd6() []byte {
	enc, err := azlPricingPolicyMicroOnly.abi.Pack("liveTaskReserveUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLiveTaskReserveUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e66627c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function liveTaskReserveUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) TryPackLiveTaskReserveUsd6() ([]byte, error) {
	return azlPricingPolicyMicroOnly.abi.Pack("liveTaskReserveUsd6")
}

// UnpackLiveTaskReserveUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4e66627c.
//
// Solidity: function liveTaskReserveUsd6() view returns(uint256)
func (azlPricingPolicyMicroOnly *AzlPricingPolicyMicroOnly) UnpackLiveTaskReserveUsd6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicyMicroOnly.abi.Unpack("liveTaskReserveUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}
