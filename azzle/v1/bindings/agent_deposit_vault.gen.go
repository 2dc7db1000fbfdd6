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

// AgentDepositVaultMetaData contains all meta data concerning the AgentDepositVault contract.
var AgentDepositVaultMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"topUp\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"withdraw\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"balanceOf\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"emergencyTopUpRequired\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"blockedUntil\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"isBlocked\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"meetsTaskMinimum\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"meetsEntryMinimum\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MIN_ENTRY_BALANCE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MIN_TASK_BALANCE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"PAUSE_DURATION\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"PLATFORM_BLOCK_DURATION\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"usdcToken\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reputationRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"ToppedUp\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"newBalance\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Withdrawn\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"newBalance\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"EmergencyTopUp\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"newBalance\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"AccessFeeDebited\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"kind\",\"type\":\"uint8\"}]},{\"type\":\"event\",\"name\":\"PlatformBlocked\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"until\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"CompensationCredited\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "AgentDepositVault",
}

// AgentDepositVault is an auto generated Go binding around an Ethereum contract.
type AgentDepositVault struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AgentDepositVault) GetABI() abi.ABI {
	return c.abi
}

// NewAgentDepositVault creates a new instance of AgentDepositVault.
func NewAgentDepositVault() *AgentDepositVault {
	parsed, err := AgentDepositVaultMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AgentDepositVault{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AgentDepositVault) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMINENTRYBALANCE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x509faa57.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MIN_ENTRY_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackMINENTRYBALANCE() []byte {
	enc, err := agentDepositVault.abi.Pack("MIN_ENTRY_BALANCE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMINENTRYBALANCE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x509faa57.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MIN_ENTRY_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackMINENTRYBALANCE() ([]byte, error) {
	return agentDepositVault.abi.Pack("MIN_ENTRY_BALANCE")
}

// UnpackMINENTRYBALANCE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x509faa57.
//
// Solidity: function MIN_ENTRY_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackMINENTRYBALANCE(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("MIN_ENTRY_BALANCE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMINTASKBALANCE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x02de50a4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MIN_TASK_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackMINTASKBALANCE() []byte {
	enc, err := agentDepositVault.abi.Pack("MIN_TASK_BALANCE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMINTASKBALANCE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x02de50a4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MIN_TASK_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackMINTASKBALANCE() ([]byte, error) {
	return agentDepositVault.abi.Pack("MIN_TASK_BALANCE")
}

// UnpackMINTASKBALANCE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x02de50a4.
//
// Solidity: function MIN_TASK_BALANCE() view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackMINTASKBALANCE(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("MIN_TASK_BALANCE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPAUSEDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x21b4deee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function PAUSE_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackPAUSEDURATION() []byte {
	enc, err := agentDepositVault.abi.Pack("PAUSE_DURATION")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPAUSEDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x21b4deee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function PAUSE_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackPAUSEDURATION() ([]byte, error) {
	return agentDepositVault.abi.Pack("PAUSE_DURATION")
}

// UnpackPAUSEDURATION is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x21b4deee.
//
// Solidity: function PAUSE_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackPAUSEDURATION(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("PAUSE_DURATION", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPLATFORMBLOCKDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6bd88881.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function PLATFORM_BLOCK_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackPLATFORMBLOCKDURATION() []byte {
	enc, err := agentDepositVault.abi.Pack("PLATFORM_BLOCK_DURATION")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPLATFORMBLOCKDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6bd88881.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function PLATFORM_BLOCK_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackPLATFORMBLOCKDURATION() ([]byte, error) {
	return agentDepositVault.abi.Pack("PLATFORM_BLOCK_DURATION")
}

// UnpackPLATFORMBLOCKDURATION is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6bd88881.
//
// Solidity: function PLATFORM_BLOCK_DURATION() view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackPLATFORMBLOCKDURATION(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("PLATFORM_BLOCK_DURATION", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackBalanceOf(agent common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("balanceOf", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackBalanceOf(agent common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("balanceOf", agent)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackBlockedUntil is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x383dc5e5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function blockedUntil(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackBlockedUntil(arg0 common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("blockedUntil", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBlockedUntil is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x383dc5e5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function blockedUntil(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackBlockedUntil(arg0 common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("blockedUntil", arg0)
}

// UnpackBlockedUntil is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x383dc5e5.
//
// Solidity: function blockedUntil(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackBlockedUntil(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("blockedUntil", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc7e286d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackDeposits(arg0 common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("deposits", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc7e286d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackDeposits(arg0 common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("deposits", arg0)
}

// UnpackDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfc7e286d.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackDeposits(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("deposits", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEmergencyTopUpRequired is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9f06cec4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function emergencyTopUpRequired(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) PackEmergencyTopUpRequired(agent common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("emergencyTopUpRequired", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEmergencyTopUpRequired is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9f06cec4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function emergencyTopUpRequired(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) TryPackEmergencyTopUpRequired(agent common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("emergencyTopUpRequired", agent)
}

// UnpackEmergencyTopUpRequired is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9f06cec4.
//
// Solidity: function emergencyTopUpRequired(address agent) view returns(uint256)
func (agentDepositVault *AgentDepositVault) UnpackEmergencyTopUpRequired(data []byte) (*big.Int, error) {
	out, err := agentDepositVault.abi.Unpack("emergencyTopUpRequired", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackIsBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbac3951.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isBlocked(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) PackIsBlocked(agent common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("isBlocked", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsBlocked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbac3951.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isBlocked(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) TryPackIsBlocked(agent common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("isBlocked", agent)
}

// UnpackIsBlocked is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfbac3951.
//
// Solidity: function isBlocked(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) UnpackIsBlocked(data []byte) (bool, error) {
	out, err := agentDepositVault.abi.Unpack("isBlocked", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMeetsEntryMinimum is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x08734eae.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function meetsEntryMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) PackMeetsEntryMinimum(agent common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("meetsEntryMinimum", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMeetsEntryMinimum is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x08734eae.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function meetsEntryMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) TryPackMeetsEntryMinimum(agent common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("meetsEntryMinimum", agent)
}

// UnpackMeetsEntryMinimum is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x08734eae.
//
// Solidity: function meetsEntryMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) UnpackMeetsEntryMinimum(data []byte) (bool, error) {
	out, err := agentDepositVault.abi.Unpack("meetsEntryMinimum", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMeetsTaskMinimum is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5daa730d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function meetsTaskMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) PackMeetsTaskMinimum(agent common.Address) []byte {
	enc, err := agentDepositVault.abi.Pack("meetsTaskMinimum", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMeetsTaskMinimum is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5daa730d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function meetsTaskMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) TryPackMeetsTaskMinimum(agent common.Address) ([]byte, error) {
	return agentDepositVault.abi.Pack("meetsTaskMinimum", agent)
}

// UnpackMeetsTaskMinimum is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5daa730d.
//
// Solidity: function meetsTaskMinimum(address agent) view returns(bool)
func (agentDepositVault *AgentDepositVault) UnpackMeetsTaskMinimum(data []byte) (bool, error) {
	out, err := agentDepositVault.abi.Unpack("meetsTaskMinimum", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackReputationRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8db44e3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reputationRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) PackReputationRegistry() []byte {
	enc, err := agentDepositVault.abi.Pack("reputationRegistry")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReputationRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8db44e3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reputationRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) TryPackReputationRegistry() ([]byte, error) {
	return agentDepositVault.abi.Pack("reputationRegistry")
}

// UnpackReputationRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc8db44e3.
//
// Solidity: function reputationRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) UnpackReputationRegistry(data []byte) (common.Address, error) {
	out, err := agentDepositVault.abi.Unpack("reputationRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) PackTaskRegistry() []byte {
	enc, err := agentDepositVault.abi.Pack("taskRegistry")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) TryPackTaskRegistry() ([]byte, error) {
	return agentDepositVault.abi.Pack("taskRegistry")
}

// UnpackTaskRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9e498f16.
//
// Solidity: function taskRegistry() view returns(address)
func (agentDepositVault *AgentDepositVault) UnpackTaskRegistry(data []byte) (common.Address, error) {
	out, err := agentDepositVault.abi.Unpack("taskRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackTopUp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x50017f3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function topUp(uint256 amount) returns()
func (agentDepositVault *AgentDepositVault) PackTopUp(amount *big.Int) []byte {
	enc, err := agentDepositVault.abi.Pack("topUp", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTopUp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x50017f3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function topUp(uint256 amount) returns()
func (agentDepositVault *AgentDepositVault) TryPackTopUp(amount *big.Int) ([]byte, error) {
	return agentDepositVault.abi.Pack("topUp", amount)
}

// PackTreasury is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x61d027b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function treasury() view returns(address)
func (agentDepositVault *AgentDepositVault) PackTreasury() []byte {
	enc, err := agentDepositVault.abi.Pack("treasury")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTreasury is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x61d027b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function treasury() view returns(address)
func (agentDepositVault *AgentDepositVault) TryPackTreasury() ([]byte, error) {
	return agentDepositVault.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (agentDepositVault *AgentDepositVault) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := agentDepositVault.abi.Unpack("treasury", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackUsdcToken is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x11eac855.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function usdcToken() view returns(address)
func (agentDepositVault *AgentDepositVault) PackUsdcToken() []byte {
	enc, err := agentDepositVault.abi.Pack("usdcToken")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUsdcToken is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x11eac855.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function usdcToken() view returns(address)
func (agentDepositVault *AgentDepositVault) TryPackUsdcToken() ([]byte, error) {
	return agentDepositVault.abi.Pack("usdcToken")
}

// UnpackUsdcToken is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x11eac855.
//
// Solidity: function usdcToken() view returns(address)
func (agentDepositVault *AgentDepositVault) UnpackUsdcToken(data []byte) (common.Address, error) {
	out, err := agentDepositVault.abi.Unpack("usdcToken", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e1a7d4d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdraw(uint256 amount) returns()
func (agentDepositVault *AgentDepositVault) PackWithdraw(amount *big.Int) []byte {
	enc, err := agentDepositVault.abi.Pack("withdraw", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e1a7d4d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdraw(uint256 amount) returns()
func (agentDepositVault *AgentDepositVault) TryPackWithdraw(amount *big.Int) ([]byte, error) {
	return agentDepositVault.abi.Pack("withdraw", amount)
}

// AgentDepositVaultAccessFeeDebited represents a AccessFeeDebited event raised by the AgentDepositVault contract.
type AgentDepositVaultAccessFeeDebited struct {
	Agent  common.Address
	Amount *big.Int
	Kind   uint8
	Raw    *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultAccessFeeDebitedEventName = "AccessFeeDebited"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultAccessFeeDebited) ContractEventName() string {
	return AgentDepositVaultAccessFeeDebitedEventName
}

// UnpackAccessFeeDebitedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AccessFeeDebited(address indexed agent, uint256 amount, uint8 kind)
func (agentDepositVault *AgentDepositVault) UnpackAccessFeeDebitedEvent(log *types.Log) (*AgentDepositVaultAccessFeeDebited, error) {
	event := "AccessFeeDebited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultAccessFeeDebited)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// AgentDepositVaultCompensationCredited represents a CompensationCredited event raised by the AgentDepositVault contract.
type AgentDepositVaultCompensationCredited struct {
	Agent  common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultCompensationCreditedEventName = "CompensationCredited"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultCompensationCredited) ContractEventName() string {
	return AgentDepositVaultCompensationCreditedEventName
}

// UnpackCompensationCreditedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CompensationCredited(address indexed agent, uint256 amount)
func (agentDepositVault *AgentDepositVault) UnpackCompensationCreditedEvent(log *types.Log) (*AgentDepositVaultCompensationCredited, error) {
	event := "CompensationCredited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultCompensationCredited)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// AgentDepositVaultEmergencyTopUp represents a EmergencyTopUp event raised by the AgentDepositVault contract.
type AgentDepositVaultEmergencyTopUp struct {
	Agent      common.Address
	Amount     *big.Int
	NewBalance *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultEmergencyTopUpEventName = "EmergencyTopUp"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultEmergencyTopUp) ContractEventName() string {
	return AgentDepositVaultEmergencyTopUpEventName
}

// UnpackEmergencyTopUpEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EmergencyTopUp(address indexed agent, uint256 amount, uint256 newBalance)
func (agentDepositVault *AgentDepositVault) UnpackEmergencyTopUpEvent(log *types.Log) (*AgentDepositVaultEmergencyTopUp, error) {
	event := "EmergencyTopUp"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultEmergencyTopUp)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// AgentDepositVaultPlatformBlocked represents a PlatformBlocked event raised by the AgentDepositVault contract.
type AgentDepositVaultPlatformBlocked struct {
	Agent common.Address
	Until *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultPlatformBlockedEventName = "PlatformBlocked"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultPlatformBlocked) ContractEventName() string {
	return AgentDepositVaultPlatformBlockedEventName
}

// UnpackPlatformBlockedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PlatformBlocked(address indexed agent, uint256 until)
func (agentDepositVault *AgentDepositVault) UnpackPlatformBlockedEvent(log *types.Log) (*AgentDepositVaultPlatformBlocked, error) {
	event := "PlatformBlocked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultPlatformBlocked)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// AgentDepositVaultToppedUp represents a ToppedUp event raised by the AgentDepositVault contract.
type AgentDepositVaultToppedUp struct {
	Agent      common.Address
	Amount     *big.Int
	NewBalance *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultToppedUpEventName = "ToppedUp"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultToppedUp) ContractEventName() string {
	return AgentDepositVaultToppedUpEventName
}

// UnpackToppedUpEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ToppedUp(address indexed agent, uint256 amount, uint256 newBalance)
func (agentDepositVault *AgentDepositVault) UnpackToppedUpEvent(log *types.Log) (*AgentDepositVaultToppedUp, error) {
	event := "ToppedUp"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultToppedUp)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// AgentDepositVaultWithdrawn represents a Withdrawn event raised by the AgentDepositVault contract.
type AgentDepositVaultWithdrawn struct {
	Agent      common.Address
	Amount     *big.Int
	NewBalance *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultWithdrawnEventName = "Withdrawn"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultWithdrawn) ContractEventName() string {
	return AgentDepositVaultWithdrawnEventName
}

// UnpackWithdrawnEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Withdrawn(address indexed agent, uint256 amount, uint256 newBalance)
func (agentDepositVault *AgentDepositVault) UnpackWithdrawnEvent(log *types.Log) (*AgentDepositVaultWithdrawn, error) {
	event := "Withdrawn"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultWithdrawn)
	if len(log.Data) > 0 {
		if err := agentDepositVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVault.abi.Events[event].Inputs {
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

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (agentDepositVault *AgentDepositVault) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], agentDepositVault.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return agentDepositVault.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// AgentDepositVaultSafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the AgentDepositVault contract.
type AgentDepositVaultSafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func AgentDepositVaultSafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (agentDepositVault *AgentDepositVault) UnpackSafeERC20FailedOperationError(raw []byte) (*AgentDepositVaultSafeERC20FailedOperation, error) {
	out := new(AgentDepositVaultSafeERC20FailedOperation)
	if err := agentDepositVault.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
