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

// AzlPaymentGatewayMicroOnlyMetaData contains all meta data concerning the AzlPaymentGatewayMicroOnly contract.
var AzlPaymentGatewayMicroOnlyMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"maxUsdcInput6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"maxEthInput\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"}]",
	ID:  "AzlPaymentGatewayMicroOnly",
}

// AzlPaymentGatewayMicroOnly is an auto generated Go binding around an Ethereum contract.
type AzlPaymentGatewayMicroOnly struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AzlPaymentGatewayMicroOnly) GetABI() abi.ABI {
	return c.abi
}

// NewAzlPaymentGatewayMicroOnly creates a new instance of AzlPaymentGatewayMicroOnly.
func NewAzlPaymentGatewayMicroOnly() *AzlPaymentGatewayMicroOnly {
	parsed, err := AzlPaymentGatewayMicroOnlyMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AzlPaymentGatewayMicroOnly{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AzlPaymentGatewayMicroOnly) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMaxEthInput is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07d76ff7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxEthInput() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) PackMaxEthInput() []byte {
	enc, err := azlPaymentGatewayMicroOnly.abi.Pack("maxEthInput")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxEthInput is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07d76ff7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxEthInput() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) TryPackMaxEthInput() ([]byte, error) {
	return azlPaymentGatewayMicroOnly.abi.Pack("maxEthInput")
}

// UnpackMaxEthInput is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x07d76ff7.
//
// Solidity: function maxEthInput() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) UnpackMaxEthInput(data []byte) (*big.Int, error) {
	out, err := azlPaymentGatewayMicroOnly.abi.Unpack("maxEthInput", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMaxUsdcInput6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7240192b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxUsdcInput6() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) PackMaxUsdcInput6() []byte {
	enc, err := azlPaymentGatewayMicroOnly.abi.Pack("maxUsdcInput6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxUsdcInput6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7240192b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxUsdcInput6() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) TryPackMaxUsdcInput6() ([]byte, error) {
	return azlPaymentGatewayMicroOnly.abi.Pack("maxUsdcInput6")
}

// UnpackMaxUsdcInput6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7240192b.
//
// Solidity: function maxUsdcInput6() view returns(uint256)
func (azlPaymentGatewayMicroOnly *AzlPaymentGatewayMicroOnly) UnpackMaxUsdcInput6(data []byte) (*big.Int, error) {
	out, err := azlPaymentGatewayMicroOnly.abi.Unpack("maxUsdcInput6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}
