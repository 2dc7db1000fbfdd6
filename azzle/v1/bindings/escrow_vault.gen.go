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

// EscrowVaultMetaData contains all meta data concerning the EscrowVault contract.
var EscrowVaultMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"escrows\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"token\",\"type\":\"address\"},{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"mode\",\"type\":\"uint8\"},{\"name\":\"state\",\"type\":\"uint8\"},{\"name\":\"totalDeposited\",\"type\":\"uint256\"},{\"name\":\"totalReleased\",\"type\":\"uint256\"},{\"name\":\"streamRatePerSecond\",\"type\":\"uint256\"},{\"name\":\"streamStart\",\"type\":\"uint256\"},{\"name\":\"hourBlockSize\",\"type\":\"uint256\"},{\"name\":\"hoursClaimed\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"milestoneAmounts\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"milestoneReleased\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"getEscrowState\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"lockedBalance\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"isFrozen\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitrationModule\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"Deposited\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"from\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"MilestoneReleased\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"milestoneIndex\",\"type\":\"uint256\"},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"StreamReleased\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Frozen\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"Refunded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Split\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"workerAmount\",\"type\":\"uint256\"},{\"name\":\"posterAmount\",\"type\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "EscrowVault",
}

// EscrowVault is an auto generated Go binding around an Ethereum contract.
type EscrowVault struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *EscrowVault) GetABI() abi.ABI {
	return c.abi
}

// NewEscrowVault creates a new instance of EscrowVault.
func NewEscrowVault() *EscrowVault {
	parsed, err := EscrowVaultMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &EscrowVault{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *EscrowVault) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackArbitrationModule is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x418d3b64.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitrationModule() view returns(address)
func (escrowVault *EscrowVault) PackArbitrationModule() []byte {
	enc, err := escrowVault.abi.Pack("arbitrationModule")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackArbitrationModule is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x418d3b64.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function arbitrationModule() view returns(address)
func (escrowVault *EscrowVault) TryPackArbitrationModule() ([]byte, error) {
	return escrowVault.abi.Pack("arbitrationModule")
}

// UnpackArbitrationModule is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x418d3b64.
//
// Solidity: function arbitrationModule() view returns(address)
func (escrowVault *EscrowVault) UnpackArbitrationModule(data []byte) (common.Address, error) {
	out, err := escrowVault.abi.Unpack("arbitrationModule", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackEscrows is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x012f52ee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrows(uint256 ) view returns(address token, address poster, address worker, uint8 mode, uint8 state, uint256 totalDeposited, uint256 totalReleased, uint256 streamRatePerSecond, uint256 streamStart, uint256 hourBlockSize, uint256 hoursClaimed)
func (escrowVault *EscrowVault) PackEscrows(arg0 *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("escrows", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEscrows is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x012f52ee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function escrows(uint256 ) view returns(address token, address poster, address worker, uint8 mode, uint8 state, uint256 totalDeposited, uint256 totalReleased, uint256 streamRatePerSecond, uint256 streamStart, uint256 hourBlockSize, uint256 hoursClaimed)
func (escrowVault *EscrowVault) TryPackEscrows(arg0 *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("escrows", arg0)
}

// EscrowVaultEscrowsOutput serves as a container for the return parameters of contract
// method Escrows.
type EscrowVaultEscrowsOutput struct {
	Token               common.Address
	Poster              common.Address
	Worker              common.Address
	Mode                uint8
	State               uint8
	TotalDeposited      *big.Int
	TotalReleased       *big.Int
	StreamRatePerSecond *big.Int
	StreamStart         *big.Int
	HourBlockSize       *big.Int
	HoursClaimed        *big.Int
}

// UnpackEscrows is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x012f52ee.
//
// Solidity: function escrows(uint256 ) view returns(address token, address poster, address worker, uint8 mode, uint8 state, uint256 totalDeposited, uint256 totalReleased, uint256 streamRatePerSecond, uint256 streamStart, uint256 hourBlockSize, uint256 hoursClaimed)
func (escrowVault *EscrowVault) UnpackEscrows(data []byte) (EscrowVaultEscrowsOutput, error) {
	out, err := escrowVault.abi.Unpack("escrows", data)
	outstruct := new(EscrowVaultEscrowsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Token = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Poster = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Worker = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.Mode = *abi.ConvertType(out[3], new(uint8)).(*uint8)
	outstruct.State = *abi.ConvertType(out[4], new(uint8)).(*uint8)
	outstruct.TotalDeposited = abi.ConvertType(out[5], new(big.Int)).(*big.Int)
	outstruct.TotalReleased = abi.ConvertType(out[6], new(big.Int)).(*big.Int)
	outstruct.StreamRatePerSecond = abi.ConvertType(out[7], new(big.Int)).(*big.Int)
	outstruct.StreamStart = abi.ConvertType(out[8], new(big.Int)).(*big.Int)
	outstruct.HourBlockSize = abi.ConvertType(out[9], new(big.Int)).(*big.Int)
	outstruct.HoursClaimed = abi.ConvertType(out[10], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackGetEscrowState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a49995b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getEscrowState(uint256 taskId) view returns(uint8)
func (escrowVault *EscrowVault) PackGetEscrowState(taskId *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("getEscrowState", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetEscrowState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a49995b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getEscrowState(uint256 taskId) view returns(uint8)
func (escrowVault *EscrowVault) TryPackGetEscrowState(taskId *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("getEscrowState", taskId)
}

// UnpackGetEscrowState is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3a49995b.
//
// Solidity: function getEscrowState(uint256 taskId) view returns(uint8)
func (escrowVault *EscrowVault) UnpackGetEscrowState(data []byte) (uint8, error) {
	out, err := escrowVault.abi.Unpack("getEscrowState", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackIsFrozen is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa0894799.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isFrozen(uint256 taskId) view returns(bool)
func (escrowVault *EscrowVault) PackIsFrozen(taskId *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("isFrozen", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsFrozen is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa0894799.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isFrozen(uint256 taskId) view returns(bool)
func (escrowVault *EscrowVault) TryPackIsFrozen(taskId *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("isFrozen", taskId)
}

// UnpackIsFrozen is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa0894799.
//
// Solidity: function isFrozen(uint256 taskId) view returns(bool)
func (escrowVault *EscrowVault) UnpackIsFrozen(data []byte) (bool, error) {
	out, err := escrowVault.abi.Unpack("isFrozen", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackLockedBalance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0ad7bb6c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function lockedBalance(uint256 taskId) view returns(uint256)
func (escrowVault *EscrowVault) PackLockedBalance(taskId *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("lockedBalance", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLockedBalance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0ad7bb6c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function lockedBalance(uint256 taskId) view returns(uint256)
func (escrowVault *EscrowVault) TryPackLockedBalance(taskId *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("lockedBalance", taskId)
}

// UnpackLockedBalance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0ad7bb6c.
//
// Solidity: function lockedBalance(uint256 taskId) view returns(uint256)
func (escrowVault *EscrowVault) UnpackLockedBalance(data []byte) (*big.Int, error) {
	out, err := escrowVault.abi.Unpack("lockedBalance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMilestoneAmounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x46fe1aa1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function milestoneAmounts(uint256 , uint256 ) view returns(uint256)
func (escrowVault *EscrowVault) PackMilestoneAmounts(arg0 *big.Int, arg1 *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("milestoneAmounts", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMilestoneAmounts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x46fe1aa1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function milestoneAmounts(uint256 , uint256 ) view returns(uint256)
func (escrowVault *EscrowVault) TryPackMilestoneAmounts(arg0 *big.Int, arg1 *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("milestoneAmounts", arg0, arg1)
}

// UnpackMilestoneAmounts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x46fe1aa1.
//
// Solidity: function milestoneAmounts(uint256 , uint256 ) view returns(uint256)
func (escrowVault *EscrowVault) UnpackMilestoneAmounts(data []byte) (*big.Int, error) {
	out, err := escrowVault.abi.Unpack("milestoneAmounts", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMilestoneReleased is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x34ae0561.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function milestoneReleased(uint256 , uint256 ) view returns(bool)
func (escrowVault *EscrowVault) PackMilestoneReleased(arg0 *big.Int, arg1 *big.Int) []byte {
	enc, err := escrowVault.abi.Pack("milestoneReleased", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMilestoneReleased is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x34ae0561.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function milestoneReleased(uint256 , uint256 ) view returns(bool)
func (escrowVault *EscrowVault) TryPackMilestoneReleased(arg0 *big.Int, arg1 *big.Int) ([]byte, error) {
	return escrowVault.abi.Pack("milestoneReleased", arg0, arg1)
}

// UnpackMilestoneReleased is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x34ae0561.
//
// Solidity: function milestoneReleased(uint256 , uint256 ) view returns(bool)
func (escrowVault *EscrowVault) UnpackMilestoneReleased(data []byte) (bool, error) {
	out, err := escrowVault.abi.Unpack("milestoneReleased", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskRegistry() view returns(address)
func (escrowVault *EscrowVault) PackTaskRegistry() []byte {
	enc, err := escrowVault.abi.Pack("taskRegistry")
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
func (escrowVault *EscrowVault) TryPackTaskRegistry() ([]byte, error) {
	return escrowVault.abi.Pack("taskRegistry")
}

// UnpackTaskRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9e498f16.
//
// Solidity: function taskRegistry() view returns(address)
func (escrowVault *EscrowVault) UnpackTaskRegistry(data []byte) (common.Address, error) {
	out, err := escrowVault.abi.Unpack("taskRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// EscrowVaultDeposited represents a Deposited event raised by the EscrowVault contract.
type EscrowVaultDeposited struct {
	TaskId *big.Int
	From   common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultDepositedEventName = "Deposited"

// ContractEventName returns the user-defined event name.
func (EscrowVaultDeposited) ContractEventName() string {
	return EscrowVaultDepositedEventName
}

// UnpackDepositedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Deposited(uint256 indexed taskId, address indexed from, uint256 amount)
func (escrowVault *EscrowVault) UnpackDepositedEvent(log *types.Log) (*EscrowVaultDeposited, error) {
	event := "Deposited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultDeposited)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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

// EscrowVaultFrozen represents a Frozen event raised by the EscrowVault contract.
type EscrowVaultFrozen struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultFrozenEventName = "Frozen"

// ContractEventName returns the user-defined event name.
func (EscrowVaultFrozen) ContractEventName() string {
	return EscrowVaultFrozenEventName
}

// UnpackFrozenEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Frozen(uint256 indexed taskId)
func (escrowVault *EscrowVault) UnpackFrozenEvent(log *types.Log) (*EscrowVaultFrozen, error) {
	event := "Frozen"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultFrozen)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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

// EscrowVaultMilestoneReleased represents a MilestoneReleased event raised by the EscrowVault contract.
type EscrowVaultMilestoneReleased struct {
	TaskId         *big.Int
	MilestoneIndex *big.Int
	Amount         *big.Int
	Raw            *types.Log // Blockchain specific contextual infos
}

const EscrowVaultMilestoneReleasedEventName = "MilestoneReleased"

// ContractEventName returns the user-defined event name.
func (EscrowVaultMilestoneReleased) ContractEventName() string {
	return EscrowVaultMilestoneReleasedEventName
}

// UnpackMilestoneReleasedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event MilestoneReleased(uint256 indexed taskId, uint256 milestoneIndex, uint256 amount)
func (escrowVault *EscrowVault) UnpackMilestoneReleasedEvent(log *types.Log) (*EscrowVaultMilestoneReleased, error) {
	event := "MilestoneReleased"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultMilestoneReleased)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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

// EscrowVaultRefunded represents a Refunded event raised by the EscrowVault contract.
type EscrowVaultRefunded struct {
	TaskId *big.Int
	To     common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultRefundedEventName = "Refunded"

// ContractEventName returns the user-defined event name.
func (EscrowVaultRefunded) ContractEventName() string {
	return EscrowVaultRefundedEventName
}

// UnpackRefundedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Refunded(uint256 indexed taskId, address indexed to, uint256 amount)
func (escrowVault *EscrowVault) UnpackRefundedEvent(log *types.Log) (*EscrowVaultRefunded, error) {
	event := "Refunded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultRefunded)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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

// EscrowVaultSplit represents a Split event raised by the EscrowVault contract.
type EscrowVaultSplit struct {
	TaskId       *big.Int
	Worker       common.Address
	Poster       common.Address
	WorkerAmount *big.Int
	PosterAmount *big.Int
	Raw          *types.Log // Blockchain specific contextual infos
}

const EscrowVaultSplitEventName = "Split"

// ContractEventName returns the user-defined event name.
func (EscrowVaultSplit) ContractEventName() string {
	return EscrowVaultSplitEventName
}

// UnpackSplitEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Split(uint256 indexed taskId, address worker, address poster, uint256 workerAmount, uint256 posterAmount)
func (escrowVault *EscrowVault) UnpackSplitEvent(log *types.Log) (*EscrowVaultSplit, error) {
	event := "Split"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultSplit)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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

// EscrowVaultStreamReleased represents a StreamReleased event raised by the EscrowVault contract.
type EscrowVaultStreamReleased struct {
	TaskId *big.Int
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultStreamReleasedEventName = "StreamReleased"

// ContractEventName returns the user-defined event name.
func (EscrowVaultStreamReleased) ContractEventName() string {
	return EscrowVaultStreamReleasedEventName
}

// UnpackStreamReleasedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event StreamReleased(uint256 indexed taskId, uint256 amount)
func (escrowVault *EscrowVault) UnpackStreamReleasedEvent(log *types.Log) (*EscrowVaultStreamReleased, error) {
	event := "StreamReleased"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVault.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultStreamReleased)
	if len(log.Data) > 0 {
		if err := escrowVault.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVault.abi.Events[event].Inputs {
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
func (escrowVault *EscrowVault) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], escrowVault.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return escrowVault.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], escrowVault.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return escrowVault.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// EscrowVaultReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the EscrowVault contract.
type EscrowVaultReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func EscrowVaultReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (escrowVault *EscrowVault) UnpackReentrancyGuardReentrantCallError(raw []byte) (*EscrowVaultReentrancyGuardReentrantCall, error) {
	out := new(EscrowVaultReentrancyGuardReentrantCall)
	if err := escrowVault.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EscrowVaultSafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the EscrowVault contract.
type EscrowVaultSafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func EscrowVaultSafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (escrowVault *EscrowVault) UnpackSafeERC20FailedOperationError(raw []byte) (*EscrowVaultSafeERC20FailedOperation, error) {
	out := new(EscrowVaultSafeERC20FailedOperation)
	if err := escrowVault.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
