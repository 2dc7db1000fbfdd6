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

// TaskScopeRegistryV2MetaData contains all meta data concerning the TaskScopeRegistryV2 contract.
var TaskScopeRegistryV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"publish\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"scope\",\"type\":\"string\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"scopeOf\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"ScopePublished\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"scopeHash\",\"type\":\"bytes32\",\"indexed\":true},{\"name\":\"scope\",\"type\":\"string\"}]}]",
	ID:  "TaskScopeRegistryV2",
}

// TaskScopeRegistryV2 is an auto generated Go binding around an Ethereum contract.
type TaskScopeRegistryV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TaskScopeRegistryV2) GetABI() abi.ABI {
	return c.abi
}

// NewTaskScopeRegistryV2 creates a new instance of TaskScopeRegistryV2.
func NewTaskScopeRegistryV2() *TaskScopeRegistryV2 {
	parsed, err := TaskScopeRegistryV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TaskScopeRegistryV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TaskScopeRegistryV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackPublish is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0560c7a8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function publish(uint256 taskId, string scope) returns()
func (taskScopeRegistryV2 *TaskScopeRegistryV2) PackPublish(taskId *big.Int, scope string) []byte {
	enc, err := taskScopeRegistryV2.abi.Pack("publish", taskId, scope)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPublish is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0560c7a8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function publish(uint256 taskId, string scope) returns()
func (taskScopeRegistryV2 *TaskScopeRegistryV2) TryPackPublish(taskId *big.Int, scope string) ([]byte, error) {
	return taskScopeRegistryV2.abi.Pack("publish", taskId, scope)
}

// PackScopeOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3cb5ef1b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function scopeOf(uint256 taskId) view returns(string)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) PackScopeOf(taskId *big.Int) []byte {
	enc, err := taskScopeRegistryV2.abi.Pack("scopeOf", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackScopeOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3cb5ef1b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function scopeOf(uint256 taskId) view returns(string)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) TryPackScopeOf(taskId *big.Int) ([]byte, error) {
	return taskScopeRegistryV2.abi.Pack("scopeOf", taskId)
}

// UnpackScopeOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3cb5ef1b.
//
// Solidity: function scopeOf(uint256 taskId) view returns(string)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) UnpackScopeOf(data []byte) (string, error) {
	out, err := taskScopeRegistryV2.abi.Unpack("scopeOf", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskRegistry() view returns(address)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) PackTaskRegistry() []byte {
	enc, err := taskScopeRegistryV2.abi.Pack("taskRegistry")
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
func (taskScopeRegistryV2 *TaskScopeRegistryV2) TryPackTaskRegistry() ([]byte, error) {
	return taskScopeRegistryV2.abi.Pack("taskRegistry")
}

// UnpackTaskRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9e498f16.
//
// Solidity: function taskRegistry() view returns(address)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) UnpackTaskRegistry(data []byte) (common.Address, error) {
	out, err := taskScopeRegistryV2.abi.Unpack("taskRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// TaskScopeRegistryV2ScopePublished represents a ScopePublished event raised by the TaskScopeRegistryV2 contract.
type TaskScopeRegistryV2ScopePublished struct {
	TaskId    *big.Int
	ScopeHash [32]byte
	Scope     string
	Raw       *types.Log // Blockchain specific contextual infos
}

const TaskScopeRegistryV2ScopePublishedEventName = "ScopePublished"

// ContractEventName returns the user-defined event name.
func (TaskScopeRegistryV2ScopePublished) ContractEventName() string {
	return TaskScopeRegistryV2ScopePublishedEventName
}

// UnpackScopePublishedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ScopePublished(uint256 indexed taskId, bytes32 indexed scopeHash, string scope)
func (taskScopeRegistryV2 *TaskScopeRegistryV2) UnpackScopePublishedEvent(log *types.Log) (*TaskScopeRegistryV2ScopePublished, error) {
	event := "ScopePublished"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskScopeRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskScopeRegistryV2ScopePublished)
	if len(log.Data) > 0 {
		if err := taskScopeRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskScopeRegistryV2.abi.Events[event].Inputs {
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
