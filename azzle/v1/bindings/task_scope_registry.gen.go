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

// TaskScopeRegistryMetaData contains all meta data concerning the TaskScopeRegistry contract.
var TaskScopeRegistryMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"setScope\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"scope\",\"type\":\"string\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"scopeOf\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_SCOPE_BYTES\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"TaskScopeSet\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"scopeHash\",\"type\":\"bytes32\"}]}]",
	ID:  "TaskScopeRegistry",
}

// TaskScopeRegistry is an auto generated Go binding around an Ethereum contract.
type TaskScopeRegistry struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TaskScopeRegistry) GetABI() abi.ABI {
	return c.abi
}

// NewTaskScopeRegistry creates a new instance of TaskScopeRegistry.
func NewTaskScopeRegistry() *TaskScopeRegistry {
	parsed, err := TaskScopeRegistryMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TaskScopeRegistry{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TaskScopeRegistry) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMAXSCOPEBYTES is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xae6a057a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_SCOPE_BYTES() view returns(uint256)
func (taskScopeRegistry *TaskScopeRegistry) PackMAXSCOPEBYTES() []byte {
	enc, err := taskScopeRegistry.abi.Pack("MAX_SCOPE_BYTES")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXSCOPEBYTES is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xae6a057a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_SCOPE_BYTES() view returns(uint256)
func (taskScopeRegistry *TaskScopeRegistry) TryPackMAXSCOPEBYTES() ([]byte, error) {
	return taskScopeRegistry.abi.Pack("MAX_SCOPE_BYTES")
}

// UnpackMAXSCOPEBYTES is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xae6a057a.
//
// Solidity: function MAX_SCOPE_BYTES() view returns(uint256)
func (taskScopeRegistry *TaskScopeRegistry) UnpackMAXSCOPEBYTES(data []byte) (*big.Int, error) {
	out, err := taskScopeRegistry.abi.Unpack("MAX_SCOPE_BYTES", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackScopeOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3cb5ef1b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function scopeOf(uint256 taskId) view returns(string)
func (taskScopeRegistry *TaskScopeRegistry) PackScopeOf(taskId *big.Int) []byte {
	enc, err := taskScopeRegistry.abi.Pack("scopeOf", taskId)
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
func (taskScopeRegistry *TaskScopeRegistry) TryPackScopeOf(taskId *big.Int) ([]byte, error) {
	return taskScopeRegistry.abi.Pack("scopeOf", taskId)
}

// UnpackScopeOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3cb5ef1b.
//
// Solidity: function scopeOf(uint256 taskId) view returns(string)
func (taskScopeRegistry *TaskScopeRegistry) UnpackScopeOf(data []byte) (string, error) {
	out, err := taskScopeRegistry.abi.Unpack("scopeOf", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackSetScope is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x085012ce.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setScope(uint256 taskId, string scope) returns()
func (taskScopeRegistry *TaskScopeRegistry) PackSetScope(taskId *big.Int, scope string) []byte {
	enc, err := taskScopeRegistry.abi.Pack("setScope", taskId, scope)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetScope is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x085012ce.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setScope(uint256 taskId, string scope) returns()
func (taskScopeRegistry *TaskScopeRegistry) TryPackSetScope(taskId *big.Int, scope string) ([]byte, error) {
	return taskScopeRegistry.abi.Pack("setScope", taskId, scope)
}

// PackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskRegistry() view returns(address)
func (taskScopeRegistry *TaskScopeRegistry) PackTaskRegistry() []byte {
	enc, err := taskScopeRegistry.abi.Pack("taskRegistry")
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
func (taskScopeRegistry *TaskScopeRegistry) TryPackTaskRegistry() ([]byte, error) {
	return taskScopeRegistry.abi.Pack("taskRegistry")
}

// UnpackTaskRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9e498f16.
//
// Solidity: function taskRegistry() view returns(address)
func (taskScopeRegistry *TaskScopeRegistry) UnpackTaskRegistry(data []byte) (common.Address, error) {
	out, err := taskScopeRegistry.abi.Unpack("taskRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// TaskScopeRegistryTaskScopeSet represents a TaskScopeSet event raised by the TaskScopeRegistry contract.
type TaskScopeRegistryTaskScopeSet struct {
	TaskId    *big.Int
	Poster    common.Address
	ScopeHash [32]byte
	Raw       *types.Log // Blockchain specific contextual infos
}

const TaskScopeRegistryTaskScopeSetEventName = "TaskScopeSet"

// ContractEventName returns the user-defined event name.
func (TaskScopeRegistryTaskScopeSet) ContractEventName() string {
	return TaskScopeRegistryTaskScopeSetEventName
}

// UnpackTaskScopeSetEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskScopeSet(uint256 indexed taskId, address indexed poster, bytes32 scopeHash)
func (taskScopeRegistry *TaskScopeRegistry) UnpackTaskScopeSetEvent(log *types.Log) (*TaskScopeRegistryTaskScopeSet, error) {
	event := "TaskScopeSet"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskScopeRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskScopeRegistryTaskScopeSet)
	if len(log.Data) > 0 {
		if err := taskScopeRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskScopeRegistry.abi.Events[event].Inputs {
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
