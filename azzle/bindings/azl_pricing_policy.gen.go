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

// Quote is an auto generated low-level Go binding around an user-defined struct.
type Quote struct {
	EntryDeposit      *big.Int
	LiveTaskReserve   *big.Int
	AccessFee         *big.Int
	ExitCompensation  *big.Int
	ExitProtocolShare *big.Int
}

// AzlPricingPolicyMetaData contains all meta data concerning the AzlPricingPolicy contract.
var AzlPricingPolicyMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"quoteTask\",\"inputs\":[],\"outputs\":[{\"name\":\"quote\",\"type\":\"tuple\",\"internalType\":\"structquote\",\"components\":[{\"name\":\"entryDeposit\",\"type\":\"uint256\"},{\"name\":\"liveTaskReserve\",\"type\":\"uint256\"},{\"name\":\"accessFee\",\"type\":\"uint256\"},{\"name\":\"exitCompensation\",\"type\":\"uint256\"},{\"name\":\"exitProtocolShare\",\"type\":\"uint256\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"entryDepositAzl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"liveTaskReserveAzl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accessFeeAzl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"exitCompensationAzl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"exitProtocolShareAzl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"ENTRY_DEPOSIT_USD6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"LIVE_TASK_RESERVE_USD6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"ACCESS_FEE_USD6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"EXIT_PARTY_COMP_USD6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"EXIT_PROTOCOL_SHARE_USD6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"oracle\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"}]",
	ID:  "AzlPricingPolicy",
}

// AzlPricingPolicy is an auto generated Go binding around an Ethereum contract.
type AzlPricingPolicy struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AzlPricingPolicy) GetABI() abi.ABI {
	return c.abi
}

// NewAzlPricingPolicy creates a new instance of AzlPricingPolicy.
func NewAzlPricingPolicy() *AzlPricingPolicy {
	parsed, err := AzlPricingPolicyMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AzlPricingPolicy{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AzlPricingPolicy) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackACCESSFEEUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd4dbb17c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ACCESS_FEE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackACCESSFEEUSD6() []byte {
	enc, err := azlPricingPolicy.abi.Pack("ACCESS_FEE_USD6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackACCESSFEEUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd4dbb17c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ACCESS_FEE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackACCESSFEEUSD6() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("ACCESS_FEE_USD6")
}

// UnpackACCESSFEEUSD6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd4dbb17c.
//
// Solidity: function ACCESS_FEE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackACCESSFEEUSD6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("ACCESS_FEE_USD6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackENTRYDEPOSITUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x507c17c6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ENTRY_DEPOSIT_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackENTRYDEPOSITUSD6() []byte {
	enc, err := azlPricingPolicy.abi.Pack("ENTRY_DEPOSIT_USD6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackENTRYDEPOSITUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x507c17c6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ENTRY_DEPOSIT_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackENTRYDEPOSITUSD6() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("ENTRY_DEPOSIT_USD6")
}

// UnpackENTRYDEPOSITUSD6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x507c17c6.
//
// Solidity: function ENTRY_DEPOSIT_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackENTRYDEPOSITUSD6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("ENTRY_DEPOSIT_USD6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEXITPARTYCOMPUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a6c5ff4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function EXIT_PARTY_COMP_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackEXITPARTYCOMPUSD6() []byte {
	enc, err := azlPricingPolicy.abi.Pack("EXIT_PARTY_COMP_USD6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEXITPARTYCOMPUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a6c5ff4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function EXIT_PARTY_COMP_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackEXITPARTYCOMPUSD6() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("EXIT_PARTY_COMP_USD6")
}

// UnpackEXITPARTYCOMPUSD6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3a6c5ff4.
//
// Solidity: function EXIT_PARTY_COMP_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackEXITPARTYCOMPUSD6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("EXIT_PARTY_COMP_USD6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEXITPROTOCOLSHAREUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x37f4847b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function EXIT_PROTOCOL_SHARE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackEXITPROTOCOLSHAREUSD6() []byte {
	enc, err := azlPricingPolicy.abi.Pack("EXIT_PROTOCOL_SHARE_USD6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEXITPROTOCOLSHAREUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x37f4847b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function EXIT_PROTOCOL_SHARE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackEXITPROTOCOLSHAREUSD6() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("EXIT_PROTOCOL_SHARE_USD6")
}

// UnpackEXITPROTOCOLSHAREUSD6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x37f4847b.
//
// Solidity: function EXIT_PROTOCOL_SHARE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackEXITPROTOCOLSHAREUSD6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("EXIT_PROTOCOL_SHARE_USD6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLIVETASKRESERVEUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3b4acd11.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function LIVE_TASK_RESERVE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackLIVETASKRESERVEUSD6() []byte {
	enc, err := azlPricingPolicy.abi.Pack("LIVE_TASK_RESERVE_USD6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLIVETASKRESERVEUSD6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3b4acd11.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function LIVE_TASK_RESERVE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackLIVETASKRESERVEUSD6() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("LIVE_TASK_RESERVE_USD6")
}

// UnpackLIVETASKRESERVEUSD6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3b4acd11.
//
// Solidity: function LIVE_TASK_RESERVE_USD6() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackLIVETASKRESERVEUSD6(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("LIVE_TASK_RESERVE_USD6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAccessFeeAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc02fcb65.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accessFeeAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackAccessFeeAzl() []byte {
	enc, err := azlPricingPolicy.abi.Pack("accessFeeAzl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccessFeeAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc02fcb65.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accessFeeAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackAccessFeeAzl() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("accessFeeAzl")
}

// UnpackAccessFeeAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc02fcb65.
//
// Solidity: function accessFeeAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackAccessFeeAzl(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("accessFeeAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEntryDepositAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4afce12b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function entryDepositAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackEntryDepositAzl() []byte {
	enc, err := azlPricingPolicy.abi.Pack("entryDepositAzl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEntryDepositAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4afce12b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function entryDepositAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackEntryDepositAzl() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("entryDepositAzl")
}

// UnpackEntryDepositAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4afce12b.
//
// Solidity: function entryDepositAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackEntryDepositAzl(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("entryDepositAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackExitCompensationAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdc040d6b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function exitCompensationAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackExitCompensationAzl() []byte {
	enc, err := azlPricingPolicy.abi.Pack("exitCompensationAzl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExitCompensationAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdc040d6b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function exitCompensationAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackExitCompensationAzl() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("exitCompensationAzl")
}

// UnpackExitCompensationAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdc040d6b.
//
// Solidity: function exitCompensationAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackExitCompensationAzl(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("exitCompensationAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackExitProtocolShareAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2139d588.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function exitProtocolShareAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackExitProtocolShareAzl() []byte {
	enc, err := azlPricingPolicy.abi.Pack("exitProtocolShareAzl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExitProtocolShareAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2139d588.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function exitProtocolShareAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackExitProtocolShareAzl() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("exitProtocolShareAzl")
}

// UnpackExitProtocolShareAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2139d588.
//
// Solidity: function exitProtocolShareAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackExitProtocolShareAzl(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("exitProtocolShareAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLiveTaskReserveAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2eea844.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function liveTaskReserveAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) PackLiveTaskReserveAzl() []byte {
	enc, err := azlPricingPolicy.abi.Pack("liveTaskReserveAzl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLiveTaskReserveAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa2eea844.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function liveTaskReserveAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) TryPackLiveTaskReserveAzl() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("liveTaskReserveAzl")
}

// UnpackLiveTaskReserveAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa2eea844.
//
// Solidity: function liveTaskReserveAzl() view returns(uint256)
func (azlPricingPolicy *AzlPricingPolicy) UnpackLiveTaskReserveAzl(data []byte) (*big.Int, error) {
	out, err := azlPricingPolicy.abi.Unpack("liveTaskReserveAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function oracle() view returns(address)
func (azlPricingPolicy *AzlPricingPolicy) PackOracle() []byte {
	enc, err := azlPricingPolicy.abi.Pack("oracle")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function oracle() view returns(address)
func (azlPricingPolicy *AzlPricingPolicy) TryPackOracle() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("oracle")
}

// UnpackOracle is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7dc0d1d0.
//
// Solidity: function oracle() view returns(address)
func (azlPricingPolicy *AzlPricingPolicy) UnpackOracle(data []byte) (common.Address, error) {
	out, err := azlPricingPolicy.abi.Unpack("oracle", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackQuoteTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc46c9883.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function quoteTask() view returns((uint256,uint256,uint256,uint256,uint256) quote)
func (azlPricingPolicy *AzlPricingPolicy) PackQuoteTask() []byte {
	enc, err := azlPricingPolicy.abi.Pack("quoteTask")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackQuoteTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc46c9883.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function quoteTask() view returns((uint256,uint256,uint256,uint256,uint256) quote)
func (azlPricingPolicy *AzlPricingPolicy) TryPackQuoteTask() ([]byte, error) {
	return azlPricingPolicy.abi.Pack("quoteTask")
}

// UnpackQuoteTask is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc46c9883.
//
// Solidity: function quoteTask() view returns((uint256,uint256,uint256,uint256,uint256) quote)
func (azlPricingPolicy *AzlPricingPolicy) UnpackQuoteTask(data []byte) (Quote, error) {
	out, err := azlPricingPolicy.abi.Unpack("quoteTask", data)
	if err != nil {
		return *new(Quote), err
	}
	out0 := *abi.ConvertType(out[0], new(Quote)).(*Quote)
	return out0, nil
}
