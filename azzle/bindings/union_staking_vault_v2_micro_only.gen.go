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

// UnionStakingVaultV2MicroOnlyMetaData contains all meta data concerning the UnionStakingVaultV2MicroOnly contract.
var UnionStakingVaultV2MicroOnlyMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"creditCap\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"creditBaseStake\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"}]",
	ID:  "UnionStakingVaultV2MicroOnly",
}

// UnionStakingVaultV2MicroOnly is an auto generated Go binding around an Ethereum contract.
type UnionStakingVaultV2MicroOnly struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *UnionStakingVaultV2MicroOnly) GetABI() abi.ABI {
	return c.abi
}

// NewUnionStakingVaultV2MicroOnly creates a new instance of UnionStakingVaultV2MicroOnly.
func NewUnionStakingVaultV2MicroOnly() *UnionStakingVaultV2MicroOnly {
	parsed, err := UnionStakingVaultV2MicroOnlyMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &UnionStakingVaultV2MicroOnly{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *UnionStakingVaultV2MicroOnly) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCreditBaseStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1a30f5cb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditBaseStake() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) PackCreditBaseStake() []byte {
	enc, err := unionStakingVaultV2MicroOnly.abi.Pack("creditBaseStake")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditBaseStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1a30f5cb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditBaseStake() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) TryPackCreditBaseStake() ([]byte, error) {
	return unionStakingVaultV2MicroOnly.abi.Pack("creditBaseStake")
}

// UnpackCreditBaseStake is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1a30f5cb.
//
// Solidity: function creditBaseStake() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) UnpackCreditBaseStake(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2MicroOnly.abi.Unpack("creditBaseStake", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCreditCap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1ea0466e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditCap() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) PackCreditCap() []byte {
	enc, err := unionStakingVaultV2MicroOnly.abi.Pack("creditCap")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditCap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1ea0466e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditCap() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) TryPackCreditCap() ([]byte, error) {
	return unionStakingVaultV2MicroOnly.abi.Pack("creditCap")
}

// UnpackCreditCap is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1ea0466e.
//
// Solidity: function creditCap() view returns(uint256)
func (unionStakingVaultV2MicroOnly *UnionStakingVaultV2MicroOnly) UnpackCreditCap(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2MicroOnly.abi.Unpack("creditCap", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}
