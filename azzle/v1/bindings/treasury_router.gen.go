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

// TreasuryRouterMetaData contains all meta data concerning the TreasuryRouter contract.
var TreasuryRouterMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"ACCESS_FEE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"AZL_ACCESS_FEE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"EXIT_PARTY_COMP\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"EXIT_PROTOCOL_SHARE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accruedNative\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accruedFees\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"protocolFeeBps\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"usdc\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azlToken\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"feeRecipient\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"AccessFeeCollected\",\"inputs\":[{\"name\":\"kind\",\"type\":\"uint8\",\"indexed\":true},{\"name\":\"payer\",\"type\":\"address\",\"indexed\":true},{\"name\":\"token\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"NativeFeeCollected\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}]}]",
	ID:  "TreasuryRouter",
}

// TreasuryRouter is an auto generated Go binding around an Ethereum contract.
type TreasuryRouter struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TreasuryRouter) GetABI() abi.ABI {
	return c.abi
}

// NewTreasuryRouter creates a new instance of TreasuryRouter.
func NewTreasuryRouter() *TreasuryRouter {
	parsed, err := TreasuryRouterMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TreasuryRouter{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TreasuryRouter) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackACCESSFEE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6ab2ef84.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackACCESSFEE() []byte {
	enc, err := treasuryRouter.abi.Pack("ACCESS_FEE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackACCESSFEE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6ab2ef84.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackACCESSFEE() ([]byte, error) {
	return treasuryRouter.abi.Pack("ACCESS_FEE")
}

// UnpackACCESSFEE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6ab2ef84.
//
// Solidity: function ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackACCESSFEE(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("ACCESS_FEE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAZLACCESSFEE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa50227d0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function AZL_ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackAZLACCESSFEE() []byte {
	enc, err := treasuryRouter.abi.Pack("AZL_ACCESS_FEE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAZLACCESSFEE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa50227d0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function AZL_ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackAZLACCESSFEE() ([]byte, error) {
	return treasuryRouter.abi.Pack("AZL_ACCESS_FEE")
}

// UnpackAZLACCESSFEE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa50227d0.
//
// Solidity: function AZL_ACCESS_FEE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackAZLACCESSFEE(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("AZL_ACCESS_FEE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEXITPARTYCOMP is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd2cdadae.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function EXIT_PARTY_COMP() view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackEXITPARTYCOMP() []byte {
	enc, err := treasuryRouter.abi.Pack("EXIT_PARTY_COMP")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEXITPARTYCOMP is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd2cdadae.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function EXIT_PARTY_COMP() view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackEXITPARTYCOMP() ([]byte, error) {
	return treasuryRouter.abi.Pack("EXIT_PARTY_COMP")
}

// UnpackEXITPARTYCOMP is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd2cdadae.
//
// Solidity: function EXIT_PARTY_COMP() view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackEXITPARTYCOMP(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("EXIT_PARTY_COMP", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEXITPROTOCOLSHARE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99f9943b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function EXIT_PROTOCOL_SHARE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackEXITPROTOCOLSHARE() []byte {
	enc, err := treasuryRouter.abi.Pack("EXIT_PROTOCOL_SHARE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEXITPROTOCOLSHARE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99f9943b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function EXIT_PROTOCOL_SHARE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackEXITPROTOCOLSHARE() ([]byte, error) {
	return treasuryRouter.abi.Pack("EXIT_PROTOCOL_SHARE")
}

// UnpackEXITPROTOCOLSHARE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x99f9943b.
//
// Solidity: function EXIT_PROTOCOL_SHARE() view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackEXITPROTOCOLSHARE(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("EXIT_PROTOCOL_SHARE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAccruedFees is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07311283.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accruedFees(address ) view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackAccruedFees(arg0 common.Address) []byte {
	enc, err := treasuryRouter.abi.Pack("accruedFees", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccruedFees is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07311283.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accruedFees(address ) view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackAccruedFees(arg0 common.Address) ([]byte, error) {
	return treasuryRouter.abi.Pack("accruedFees", arg0)
}

// UnpackAccruedFees is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x07311283.
//
// Solidity: function accruedFees(address ) view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackAccruedFees(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("accruedFees", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAccruedNative is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x80289ab5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accruedNative() view returns(uint256)
func (treasuryRouter *TreasuryRouter) PackAccruedNative() []byte {
	enc, err := treasuryRouter.abi.Pack("accruedNative")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccruedNative is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x80289ab5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accruedNative() view returns(uint256)
func (treasuryRouter *TreasuryRouter) TryPackAccruedNative() ([]byte, error) {
	return treasuryRouter.abi.Pack("accruedNative")
}

// UnpackAccruedNative is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x80289ab5.
//
// Solidity: function accruedNative() view returns(uint256)
func (treasuryRouter *TreasuryRouter) UnpackAccruedNative(data []byte) (*big.Int, error) {
	out, err := treasuryRouter.abi.Unpack("accruedNative", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAzlToken is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7291dc32.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azlToken() view returns(address)
func (treasuryRouter *TreasuryRouter) PackAzlToken() []byte {
	enc, err := treasuryRouter.abi.Pack("azlToken")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAzlToken is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7291dc32.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function azlToken() view returns(address)
func (treasuryRouter *TreasuryRouter) TryPackAzlToken() ([]byte, error) {
	return treasuryRouter.abi.Pack("azlToken")
}

// UnpackAzlToken is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7291dc32.
//
// Solidity: function azlToken() view returns(address)
func (treasuryRouter *TreasuryRouter) UnpackAzlToken(data []byte) (common.Address, error) {
	out, err := treasuryRouter.abi.Unpack("azlToken", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackFeeRecipient is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x46904840.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function feeRecipient() view returns(address)
func (treasuryRouter *TreasuryRouter) PackFeeRecipient() []byte {
	enc, err := treasuryRouter.abi.Pack("feeRecipient")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFeeRecipient is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x46904840.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function feeRecipient() view returns(address)
func (treasuryRouter *TreasuryRouter) TryPackFeeRecipient() ([]byte, error) {
	return treasuryRouter.abi.Pack("feeRecipient")
}

// UnpackFeeRecipient is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x46904840.
//
// Solidity: function feeRecipient() view returns(address)
func (treasuryRouter *TreasuryRouter) UnpackFeeRecipient(data []byte) (common.Address, error) {
	out, err := treasuryRouter.abi.Unpack("feeRecipient", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackProtocolFeeBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35659fb8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function protocolFeeBps() view returns(uint16)
func (treasuryRouter *TreasuryRouter) PackProtocolFeeBps() []byte {
	enc, err := treasuryRouter.abi.Pack("protocolFeeBps")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackProtocolFeeBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35659fb8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function protocolFeeBps() view returns(uint16)
func (treasuryRouter *TreasuryRouter) TryPackProtocolFeeBps() ([]byte, error) {
	return treasuryRouter.abi.Pack("protocolFeeBps")
}

// UnpackProtocolFeeBps is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x35659fb8.
//
// Solidity: function protocolFeeBps() view returns(uint16)
func (treasuryRouter *TreasuryRouter) UnpackProtocolFeeBps(data []byte) (uint16, error) {
	out, err := treasuryRouter.abi.Unpack("protocolFeeBps", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3e413bee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function usdc() view returns(address)
func (treasuryRouter *TreasuryRouter) PackUsdc() []byte {
	enc, err := treasuryRouter.abi.Pack("usdc")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3e413bee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function usdc() view returns(address)
func (treasuryRouter *TreasuryRouter) TryPackUsdc() ([]byte, error) {
	return treasuryRouter.abi.Pack("usdc")
}

// UnpackUsdc is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3e413bee.
//
// Solidity: function usdc() view returns(address)
func (treasuryRouter *TreasuryRouter) UnpackUsdc(data []byte) (common.Address, error) {
	out, err := treasuryRouter.abi.Unpack("usdc", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// TreasuryRouterAccessFeeCollected represents a AccessFeeCollected event raised by the TreasuryRouter contract.
type TreasuryRouterAccessFeeCollected struct {
	Kind   uint8
	Payer  common.Address
	Token  common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TreasuryRouterAccessFeeCollectedEventName = "AccessFeeCollected"

// ContractEventName returns the user-defined event name.
func (TreasuryRouterAccessFeeCollected) ContractEventName() string {
	return TreasuryRouterAccessFeeCollectedEventName
}

// UnpackAccessFeeCollectedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AccessFeeCollected(uint8 indexed kind, address indexed payer, address indexed token, uint256 amount)
func (treasuryRouter *TreasuryRouter) UnpackAccessFeeCollectedEvent(log *types.Log) (*TreasuryRouterAccessFeeCollected, error) {
	event := "AccessFeeCollected"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != treasuryRouter.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TreasuryRouterAccessFeeCollected)
	if len(log.Data) > 0 {
		if err := treasuryRouter.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range treasuryRouter.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// TreasuryRouterNativeFeeCollected represents a NativeFeeCollected event raised by the TreasuryRouter contract.
type TreasuryRouterNativeFeeCollected struct {
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TreasuryRouterNativeFeeCollectedEventName = "NativeFeeCollected"

// ContractEventName returns the user-defined event name.
func (TreasuryRouterNativeFeeCollected) ContractEventName() string {
	return TreasuryRouterNativeFeeCollectedEventName
}

// UnpackNativeFeeCollectedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event NativeFeeCollected(uint256 amount)
func (treasuryRouter *TreasuryRouter) UnpackNativeFeeCollectedEvent(log *types.Log) (*TreasuryRouterNativeFeeCollected, error) {
	event := "NativeFeeCollected"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != treasuryRouter.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TreasuryRouterNativeFeeCollected)
	if len(log.Data) > 0 {
		if err := treasuryRouter.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range treasuryRouter.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}
