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

// Struct0 is an auto generated low-level Go binding around an user-defined struct.
type Struct0 struct {
	Poster             common.Address
	Worker             common.Address
	Token              common.Address
	TotalAmount        *big.Int
	EscrowMode         uint8
	SettlementDigest   [32]byte
	State              uint8
	Deadline           *big.Int
	CreatedAt          *big.Int
	ReplacementAllowed bool
	ParentTaskId       *big.Int
}

// TaskRegistryMetaData contains all meta data concerning the TaskRegistry contract.
var TaskRegistryMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"postTask\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"escrowMode\",\"type\":\"uint8\"},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"},{\"name\":\"deadline\",\"type\":\"uint256\"},{\"name\":\"milestoneAmounts\",\"type\":\"uint256[]\"},{\"name\":\"streamRate\",\"type\":\"uint256\"},{\"name\":\"hourBlockSize\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"createTask\",\"inputs\":[{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"token\",\"type\":\"address\"},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"escrowMode\",\"type\":\"uint8\"},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"},{\"name\":\"deadline\",\"type\":\"uint256\"},{\"name\":\"replacementAllowed\",\"type\":\"bool\"},{\"name\":\"milestoneAmounts\",\"type\":\"uint256[]\"},{\"name\":\"streamRate\",\"type\":\"uint256\"},{\"name\":\"hourBlockSize\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"startWork\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"dismissWorker\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"leaveTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"fundTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"submitProof\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"milestoneIndex\",\"type\":\"uint256\"},{\"name\":\"receiptHash\",\"type\":\"bytes32\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"acceptMilestone\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"milestoneIndex\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"completeTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"openDispute\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"evidenceHash\",\"type\":\"bytes\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"expireTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"checkTaskBalance\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"emergencyTopUp\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"getTask\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"tuple\",\"internalType\":\"struct\",\"components\":[{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"token\",\"type\":\"address\"},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"escrowMode\",\"type\":\"uint8\"},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"},{\"name\":\"state\",\"type\":\"uint8\"},{\"name\":\"deadline\",\"type\":\"uint256\"},{\"name\":\"createdAt\",\"type\":\"uint256\"},{\"name\":\"replacementAllowed\",\"type\":\"bool\"},{\"name\":\"parentTaskId\",\"type\":\"uint256\"}]}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"tasks\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"token\",\"type\":\"address\"},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"escrowMode\",\"type\":\"uint8\"},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"},{\"name\":\"state\",\"type\":\"uint8\"},{\"name\":\"deadline\",\"type\":\"uint256\"},{\"name\":\"createdAt\",\"type\":\"uint256\"},{\"name\":\"replacementAllowed\",\"type\":\"bool\"},{\"name\":\"parentTaskId\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskState\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskPauses\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"resumeState\",\"type\":\"uint8\"},{\"name\":\"pauseEndsAt\",\"type\":\"uint256\"},{\"name\":\"culprit\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"proofHashes\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"proofSubmitted\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"liveTaskBindings\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"maxWithdrawableDeposit\",\"inputs\":[{\"name\":\"agent\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskCount\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"defaultFeeBps\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"escrow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"agentVault\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"TaskCreated\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"TaskPosted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"settlementDigest\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"TaskClaimed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"WorkStarted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"WorkerDismissed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"dismissedWorker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"WorkerLeft\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TaskPaused\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"culprit\",\"type\":\"address\",\"indexed\":true},{\"name\":\"resumeAt\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"TaskResumed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"EmergencyTopUp\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"agent\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"TaskDeleted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"culprit\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"ProofSubmitted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"milestoneIndex\",\"type\":\"uint256\"},{\"name\":\"receiptHash\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"WorkerReplaced\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"oldWorker\",\"type\":\"address\"},{\"name\":\"newWorker\",\"type\":\"address\"}]},{\"type\":\"event\",\"name\":\"TaskStateChanged\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"newState\",\"type\":\"uint8\"}]}]",
	ID:  "TaskRegistry",
}

// TaskRegistry is an auto generated Go binding around an Ethereum contract.
type TaskRegistry struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TaskRegistry) GetABI() abi.ABI {
	return c.abi
}

// NewTaskRegistry creates a new instance of TaskRegistry.
func NewTaskRegistry() *TaskRegistry {
	parsed, err := TaskRegistryMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TaskRegistry{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TaskRegistry) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAcceptMilestone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93eb1026.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function acceptMilestone(uint256 taskId, uint256 milestoneIndex) returns()
func (taskRegistry *TaskRegistry) PackAcceptMilestone(taskId *big.Int, milestoneIndex *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("acceptMilestone", taskId, milestoneIndex)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAcceptMilestone is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93eb1026.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function acceptMilestone(uint256 taskId, uint256 milestoneIndex) returns()
func (taskRegistry *TaskRegistry) TryPackAcceptMilestone(taskId *big.Int, milestoneIndex *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("acceptMilestone", taskId, milestoneIndex)
}

// PackAgentVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x815ea9d6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function agentVault() view returns(address)
func (taskRegistry *TaskRegistry) PackAgentVault() []byte {
	enc, err := taskRegistry.abi.Pack("agentVault")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAgentVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x815ea9d6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function agentVault() view returns(address)
func (taskRegistry *TaskRegistry) TryPackAgentVault() ([]byte, error) {
	return taskRegistry.abi.Pack("agentVault")
}

// UnpackAgentVault is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x815ea9d6.
//
// Solidity: function agentVault() view returns(address)
func (taskRegistry *TaskRegistry) UnpackAgentVault(data []byte) (common.Address, error) {
	out, err := taskRegistry.abi.Unpack("agentVault", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitration() view returns(address)
func (taskRegistry *TaskRegistry) PackArbitration() []byte {
	enc, err := taskRegistry.abi.Pack("arbitration")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function arbitration() view returns(address)
func (taskRegistry *TaskRegistry) TryPackArbitration() ([]byte, error) {
	return taskRegistry.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (taskRegistry *TaskRegistry) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := taskRegistry.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackCheckTaskBalance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x88f31ea7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function checkTaskBalance(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackCheckTaskBalance(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("checkTaskBalance", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCheckTaskBalance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x88f31ea7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function checkTaskBalance(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackCheckTaskBalance(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("checkTaskBalance", taskId)
}

// PackClaimTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8dd33495.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackClaimTask(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("claimTask", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaimTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8dd33495.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claimTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackClaimTask(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("claimTask", taskId)
}

// PackCompleteTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe1e29558.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function completeTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackCompleteTask(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("completeTask", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCompleteTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe1e29558.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function completeTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackCompleteTask(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("completeTask", taskId)
}

// PackCreateTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0bc9f40a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function createTask(address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, bool replacementAllowed, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) PackCreateTask(worker common.Address, token common.Address, totalAmount *big.Int, escrowMode uint8, settlementDigest [32]byte, deadline *big.Int, replacementAllowed bool, milestoneAmounts []*big.Int, streamRate *big.Int, hourBlockSize *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("createTask", worker, token, totalAmount, escrowMode, settlementDigest, deadline, replacementAllowed, milestoneAmounts, streamRate, hourBlockSize)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreateTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0bc9f40a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function createTask(address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, bool replacementAllowed, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) TryPackCreateTask(worker common.Address, token common.Address, totalAmount *big.Int, escrowMode uint8, settlementDigest [32]byte, deadline *big.Int, replacementAllowed bool, milestoneAmounts []*big.Int, streamRate *big.Int, hourBlockSize *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("createTask", worker, token, totalAmount, escrowMode, settlementDigest, deadline, replacementAllowed, milestoneAmounts, streamRate, hourBlockSize)
}

// UnpackCreateTask is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0bc9f40a.
//
// Solidity: function createTask(address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, bool replacementAllowed, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) UnpackCreateTask(data []byte) (*big.Int, error) {
	out, err := taskRegistry.abi.Unpack("createTask", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDefaultFeeBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbcae25a4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function defaultFeeBps() view returns(uint16)
func (taskRegistry *TaskRegistry) PackDefaultFeeBps() []byte {
	enc, err := taskRegistry.abi.Pack("defaultFeeBps")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDefaultFeeBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbcae25a4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function defaultFeeBps() view returns(uint16)
func (taskRegistry *TaskRegistry) TryPackDefaultFeeBps() ([]byte, error) {
	return taskRegistry.abi.Pack("defaultFeeBps")
}

// UnpackDefaultFeeBps is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbcae25a4.
//
// Solidity: function defaultFeeBps() view returns(uint16)
func (taskRegistry *TaskRegistry) UnpackDefaultFeeBps(data []byte) (uint16, error) {
	out, err := taskRegistry.abi.Unpack("defaultFeeBps", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackDismissWorker is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0120bb97.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function dismissWorker(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackDismissWorker(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("dismissWorker", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDismissWorker is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0120bb97.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function dismissWorker(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackDismissWorker(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("dismissWorker", taskId)
}

// PackEmergencyTopUp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7beb58b5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function emergencyTopUp(uint256 taskId, uint256 amount) returns()
func (taskRegistry *TaskRegistry) PackEmergencyTopUp(taskId *big.Int, amount *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("emergencyTopUp", taskId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEmergencyTopUp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7beb58b5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function emergencyTopUp(uint256 taskId, uint256 amount) returns()
func (taskRegistry *TaskRegistry) TryPackEmergencyTopUp(taskId *big.Int, amount *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("emergencyTopUp", taskId, amount)
}

// PackEscrow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe2fdcc17.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrow() view returns(address)
func (taskRegistry *TaskRegistry) PackEscrow() []byte {
	enc, err := taskRegistry.abi.Pack("escrow")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEscrow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe2fdcc17.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function escrow() view returns(address)
func (taskRegistry *TaskRegistry) TryPackEscrow() ([]byte, error) {
	return taskRegistry.abi.Pack("escrow")
}

// UnpackEscrow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe2fdcc17.
//
// Solidity: function escrow() view returns(address)
func (taskRegistry *TaskRegistry) UnpackEscrow(data []byte) (common.Address, error) {
	out, err := taskRegistry.abi.Unpack("escrow", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackExpireTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x62ecc47a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function expireTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackExpireTask(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("expireTask", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExpireTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x62ecc47a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function expireTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackExpireTask(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("expireTask", taskId)
}

// PackFundTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4d4780d8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function fundTask(uint256 taskId, uint256 amount) returns()
func (taskRegistry *TaskRegistry) PackFundTask(taskId *big.Int, amount *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("fundTask", taskId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFundTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4d4780d8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function fundTask(uint256 taskId, uint256 amount) returns()
func (taskRegistry *TaskRegistry) TryPackFundTask(taskId *big.Int, amount *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("fundTask", taskId, amount)
}

// PackGetTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d65e77e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getTask(uint256 taskId) view returns((address,address,address,uint256,uint8,bytes32,uint8,uint256,uint256,bool,uint256))
func (taskRegistry *TaskRegistry) PackGetTask(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("getTask", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d65e77e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getTask(uint256 taskId) view returns((address,address,address,uint256,uint8,bytes32,uint8,uint256,uint256,bool,uint256))
func (taskRegistry *TaskRegistry) TryPackGetTask(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("getTask", taskId)
}

// UnpackGetTask is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1d65e77e.
//
// Solidity: function getTask(uint256 taskId) view returns((address,address,address,uint256,uint8,bytes32,uint8,uint256,uint256,bool,uint256))
func (taskRegistry *TaskRegistry) UnpackGetTask(data []byte) (Struct0, error) {
	out, err := taskRegistry.abi.Unpack("getTask", data)
	if err != nil {
		return *new(Struct0), err
	}
	out0 := *abi.ConvertType(out[0], new(Struct0)).(*Struct0)
	return out0, nil
}

// PackLeaveTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe0aabcd4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function leaveTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackLeaveTask(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("leaveTask", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLeaveTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe0aabcd4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function leaveTask(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackLeaveTask(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("leaveTask", taskId)
}

// PackLiveTaskBindings is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd71d9c13.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function liveTaskBindings(address ) view returns(uint256)
func (taskRegistry *TaskRegistry) PackLiveTaskBindings(arg0 common.Address) []byte {
	enc, err := taskRegistry.abi.Pack("liveTaskBindings", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLiveTaskBindings is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd71d9c13.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function liveTaskBindings(address ) view returns(uint256)
func (taskRegistry *TaskRegistry) TryPackLiveTaskBindings(arg0 common.Address) ([]byte, error) {
	return taskRegistry.abi.Pack("liveTaskBindings", arg0)
}

// UnpackLiveTaskBindings is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd71d9c13.
//
// Solidity: function liveTaskBindings(address ) view returns(uint256)
func (taskRegistry *TaskRegistry) UnpackLiveTaskBindings(data []byte) (*big.Int, error) {
	out, err := taskRegistry.abi.Unpack("liveTaskBindings", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMaxWithdrawableDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7511fd6c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxWithdrawableDeposit(address agent) view returns(uint256)
func (taskRegistry *TaskRegistry) PackMaxWithdrawableDeposit(agent common.Address) []byte {
	enc, err := taskRegistry.abi.Pack("maxWithdrawableDeposit", agent)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxWithdrawableDeposit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7511fd6c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxWithdrawableDeposit(address agent) view returns(uint256)
func (taskRegistry *TaskRegistry) TryPackMaxWithdrawableDeposit(agent common.Address) ([]byte, error) {
	return taskRegistry.abi.Pack("maxWithdrawableDeposit", agent)
}

// UnpackMaxWithdrawableDeposit is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7511fd6c.
//
// Solidity: function maxWithdrawableDeposit(address agent) view returns(uint256)
func (taskRegistry *TaskRegistry) UnpackMaxWithdrawableDeposit(data []byte) (*big.Int, error) {
	out, err := taskRegistry.abi.Unpack("maxWithdrawableDeposit", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOpenDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb08a9411.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function openDispute(uint256 taskId, bytes evidenceHash) returns()
func (taskRegistry *TaskRegistry) PackOpenDispute(taskId *big.Int, evidenceHash []byte) []byte {
	enc, err := taskRegistry.abi.Pack("openDispute", taskId, evidenceHash)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOpenDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb08a9411.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function openDispute(uint256 taskId, bytes evidenceHash) returns()
func (taskRegistry *TaskRegistry) TryPackOpenDispute(taskId *big.Int, evidenceHash []byte) ([]byte, error) {
	return taskRegistry.abi.Pack("openDispute", taskId, evidenceHash)
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (taskRegistry *TaskRegistry) PackOwner() []byte {
	enc, err := taskRegistry.abi.Pack("owner")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function owner() view returns(address)
func (taskRegistry *TaskRegistry) TryPackOwner() ([]byte, error) {
	return taskRegistry.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (taskRegistry *TaskRegistry) UnpackOwner(data []byte) (common.Address, error) {
	out, err := taskRegistry.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPostTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x333c4051.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function postTask(address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) PackPostTask(token common.Address, totalAmount *big.Int, escrowMode uint8, settlementDigest [32]byte, deadline *big.Int, milestoneAmounts []*big.Int, streamRate *big.Int, hourBlockSize *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("postTask", token, totalAmount, escrowMode, settlementDigest, deadline, milestoneAmounts, streamRate, hourBlockSize)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPostTask is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x333c4051.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function postTask(address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) TryPackPostTask(token common.Address, totalAmount *big.Int, escrowMode uint8, settlementDigest [32]byte, deadline *big.Int, milestoneAmounts []*big.Int, streamRate *big.Int, hourBlockSize *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("postTask", token, totalAmount, escrowMode, settlementDigest, deadline, milestoneAmounts, streamRate, hourBlockSize)
}

// UnpackPostTask is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x333c4051.
//
// Solidity: function postTask(address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint256 deadline, uint256[] milestoneAmounts, uint256 streamRate, uint256 hourBlockSize) returns(uint256 taskId)
func (taskRegistry *TaskRegistry) UnpackPostTask(data []byte) (*big.Int, error) {
	out, err := taskRegistry.abi.Unpack("postTask", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackProofHashes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x44f23ede.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function proofHashes(uint256 , uint256 ) view returns(bytes32)
func (taskRegistry *TaskRegistry) PackProofHashes(arg0 *big.Int, arg1 *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("proofHashes", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackProofHashes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x44f23ede.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function proofHashes(uint256 , uint256 ) view returns(bytes32)
func (taskRegistry *TaskRegistry) TryPackProofHashes(arg0 *big.Int, arg1 *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("proofHashes", arg0, arg1)
}

// UnpackProofHashes is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x44f23ede.
//
// Solidity: function proofHashes(uint256 , uint256 ) view returns(bytes32)
func (taskRegistry *TaskRegistry) UnpackProofHashes(data []byte) ([32]byte, error) {
	out, err := taskRegistry.abi.Unpack("proofHashes", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackProofSubmitted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1609c71f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function proofSubmitted(uint256 , uint256 ) view returns(bool)
func (taskRegistry *TaskRegistry) PackProofSubmitted(arg0 *big.Int, arg1 *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("proofSubmitted", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackProofSubmitted is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1609c71f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function proofSubmitted(uint256 , uint256 ) view returns(bool)
func (taskRegistry *TaskRegistry) TryPackProofSubmitted(arg0 *big.Int, arg1 *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("proofSubmitted", arg0, arg1)
}

// UnpackProofSubmitted is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1609c71f.
//
// Solidity: function proofSubmitted(uint256 , uint256 ) view returns(bool)
func (taskRegistry *TaskRegistry) UnpackProofSubmitted(data []byte) (bool, error) {
	out, err := taskRegistry.abi.Unpack("proofSubmitted", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackStartWork is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x03a250f9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function startWork(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) PackStartWork(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("startWork", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStartWork is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x03a250f9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function startWork(uint256 taskId) returns()
func (taskRegistry *TaskRegistry) TryPackStartWork(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("startWork", taskId)
}

// PackSubmitProof is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8598be6a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function submitProof(uint256 taskId, uint256 milestoneIndex, bytes32 receiptHash) returns()
func (taskRegistry *TaskRegistry) PackSubmitProof(taskId *big.Int, milestoneIndex *big.Int, receiptHash [32]byte) []byte {
	enc, err := taskRegistry.abi.Pack("submitProof", taskId, milestoneIndex, receiptHash)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSubmitProof is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8598be6a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function submitProof(uint256 taskId, uint256 milestoneIndex, bytes32 receiptHash) returns()
func (taskRegistry *TaskRegistry) TryPackSubmitProof(taskId *big.Int, milestoneIndex *big.Int, receiptHash [32]byte) ([]byte, error) {
	return taskRegistry.abi.Pack("submitProof", taskId, milestoneIndex, receiptHash)
}

// PackTaskCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb6cb58a5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskCount() view returns(uint256)
func (taskRegistry *TaskRegistry) PackTaskCount() []byte {
	enc, err := taskRegistry.abi.Pack("taskCount")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb6cb58a5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskCount() view returns(uint256)
func (taskRegistry *TaskRegistry) TryPackTaskCount() ([]byte, error) {
	return taskRegistry.abi.Pack("taskCount")
}

// UnpackTaskCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb6cb58a5.
//
// Solidity: function taskCount() view returns(uint256)
func (taskRegistry *TaskRegistry) UnpackTaskCount(data []byte) (*big.Int, error) {
	out, err := taskRegistry.abi.Unpack("taskCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskPauses is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x795f4338.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskPauses(uint256 ) view returns(uint8 resumeState, uint256 pauseEndsAt, address culprit)
func (taskRegistry *TaskRegistry) PackTaskPauses(arg0 *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("taskPauses", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskPauses is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x795f4338.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskPauses(uint256 ) view returns(uint8 resumeState, uint256 pauseEndsAt, address culprit)
func (taskRegistry *TaskRegistry) TryPackTaskPauses(arg0 *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("taskPauses", arg0)
}

// TaskRegistryTaskPausesOutput serves as a container for the return parameters of contract
// method TaskPauses.
type TaskRegistryTaskPausesOutput struct {
	ResumeState uint8
	PauseEndsAt *big.Int
	Culprit     common.Address
}

// UnpackTaskPauses is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x795f4338.
//
// Solidity: function taskPauses(uint256 ) view returns(uint8 resumeState, uint256 pauseEndsAt, address culprit)
func (taskRegistry *TaskRegistry) UnpackTaskPauses(data []byte) (TaskRegistryTaskPausesOutput, error) {
	out, err := taskRegistry.abi.Unpack("taskPauses", data)
	outstruct := new(TaskRegistryTaskPausesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.ResumeState = *abi.ConvertType(out[0], new(uint8)).(*uint8)
	outstruct.PauseEndsAt = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.Culprit = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	return *outstruct, nil
}

// PackTaskState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x26c6bee1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskState(uint256 taskId) view returns(uint8)
func (taskRegistry *TaskRegistry) PackTaskState(taskId *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("taskState", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x26c6bee1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskState(uint256 taskId) view returns(uint8)
func (taskRegistry *TaskRegistry) TryPackTaskState(taskId *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("taskState", taskId)
}

// UnpackTaskState is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x26c6bee1.
//
// Solidity: function taskState(uint256 taskId) view returns(uint8)
func (taskRegistry *TaskRegistry) UnpackTaskState(data []byte) (uint8, error) {
	out, err := taskRegistry.abi.Unpack("taskState", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackTasks is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d977672.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint8 state, uint256 deadline, uint256 createdAt, bool replacementAllowed, uint256 parentTaskId)
func (taskRegistry *TaskRegistry) PackTasks(arg0 *big.Int) []byte {
	enc, err := taskRegistry.abi.Pack("tasks", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTasks is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d977672.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint8 state, uint256 deadline, uint256 createdAt, bool replacementAllowed, uint256 parentTaskId)
func (taskRegistry *TaskRegistry) TryPackTasks(arg0 *big.Int) ([]byte, error) {
	return taskRegistry.abi.Pack("tasks", arg0)
}

// TaskRegistryTasksOutput serves as a container for the return parameters of contract
// method Tasks.
type TaskRegistryTasksOutput struct {
	Poster             common.Address
	Worker             common.Address
	Token              common.Address
	TotalAmount        *big.Int
	EscrowMode         uint8
	SettlementDigest   [32]byte
	State              uint8
	Deadline           *big.Int
	CreatedAt          *big.Int
	ReplacementAllowed bool
	ParentTaskId       *big.Int
}

// UnpackTasks is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8d977672.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, address token, uint256 totalAmount, uint8 escrowMode, bytes32 settlementDigest, uint8 state, uint256 deadline, uint256 createdAt, bool replacementAllowed, uint256 parentTaskId)
func (taskRegistry *TaskRegistry) UnpackTasks(data []byte) (TaskRegistryTasksOutput, error) {
	out, err := taskRegistry.abi.Unpack("tasks", data)
	outstruct := new(TaskRegistryTasksOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Poster = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Worker = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Token = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.TotalAmount = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.EscrowMode = *abi.ConvertType(out[4], new(uint8)).(*uint8)
	outstruct.SettlementDigest = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.State = *abi.ConvertType(out[6], new(uint8)).(*uint8)
	outstruct.Deadline = abi.ConvertType(out[7], new(big.Int)).(*big.Int)
	outstruct.CreatedAt = abi.ConvertType(out[8], new(big.Int)).(*big.Int)
	outstruct.ReplacementAllowed = *abi.ConvertType(out[9], new(bool)).(*bool)
	outstruct.ParentTaskId = abi.ConvertType(out[10], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackTreasury is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x61d027b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function treasury() view returns(address)
func (taskRegistry *TaskRegistry) PackTreasury() []byte {
	enc, err := taskRegistry.abi.Pack("treasury")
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
func (taskRegistry *TaskRegistry) TryPackTreasury() ([]byte, error) {
	return taskRegistry.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (taskRegistry *TaskRegistry) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := taskRegistry.abi.Unpack("treasury", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// TaskRegistryEmergencyTopUp represents a EmergencyTopUp event raised by the TaskRegistry contract.
type TaskRegistryEmergencyTopUp struct {
	TaskId *big.Int
	Agent  common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryEmergencyTopUpEventName = "EmergencyTopUp"

// ContractEventName returns the user-defined event name.
func (TaskRegistryEmergencyTopUp) ContractEventName() string {
	return TaskRegistryEmergencyTopUpEventName
}

// UnpackEmergencyTopUpEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EmergencyTopUp(uint256 indexed taskId, address indexed agent, uint256 amount)
func (taskRegistry *TaskRegistry) UnpackEmergencyTopUpEvent(log *types.Log) (*TaskRegistryEmergencyTopUp, error) {
	event := "EmergencyTopUp"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryEmergencyTopUp)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryProofSubmitted represents a ProofSubmitted event raised by the TaskRegistry contract.
type TaskRegistryProofSubmitted struct {
	TaskId         *big.Int
	MilestoneIndex *big.Int
	ReceiptHash    [32]byte
	Raw            *types.Log // Blockchain specific contextual infos
}

const TaskRegistryProofSubmittedEventName = "ProofSubmitted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryProofSubmitted) ContractEventName() string {
	return TaskRegistryProofSubmittedEventName
}

// UnpackProofSubmittedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ProofSubmitted(uint256 indexed taskId, uint256 milestoneIndex, bytes32 receiptHash)
func (taskRegistry *TaskRegistry) UnpackProofSubmittedEvent(log *types.Log) (*TaskRegistryProofSubmitted, error) {
	event := "ProofSubmitted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryProofSubmitted)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskClaimed represents a TaskClaimed event raised by the TaskRegistry contract.
type TaskRegistryTaskClaimed struct {
	TaskId *big.Int
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskClaimedEventName = "TaskClaimed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskClaimed) ContractEventName() string {
	return TaskRegistryTaskClaimedEventName
}

// UnpackTaskClaimedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskClaimed(uint256 indexed taskId, address indexed worker)
func (taskRegistry *TaskRegistry) UnpackTaskClaimedEvent(log *types.Log) (*TaskRegistryTaskClaimed, error) {
	event := "TaskClaimed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskClaimed)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskCreated represents a TaskCreated event raised by the TaskRegistry contract.
type TaskRegistryTaskCreated struct {
	TaskId           *big.Int
	Poster           common.Address
	Worker           common.Address
	SettlementDigest [32]byte
	Raw              *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskCreatedEventName = "TaskCreated"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskCreated) ContractEventName() string {
	return TaskRegistryTaskCreatedEventName
}

// UnpackTaskCreatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskCreated(uint256 indexed taskId, address indexed poster, address indexed worker, bytes32 settlementDigest)
func (taskRegistry *TaskRegistry) UnpackTaskCreatedEvent(log *types.Log) (*TaskRegistryTaskCreated, error) {
	event := "TaskCreated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskCreated)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskDeleted represents a TaskDeleted event raised by the TaskRegistry contract.
type TaskRegistryTaskDeleted struct {
	TaskId  *big.Int
	Culprit common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskDeletedEventName = "TaskDeleted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskDeleted) ContractEventName() string {
	return TaskRegistryTaskDeletedEventName
}

// UnpackTaskDeletedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskDeleted(uint256 indexed taskId, address indexed culprit)
func (taskRegistry *TaskRegistry) UnpackTaskDeletedEvent(log *types.Log) (*TaskRegistryTaskDeleted, error) {
	event := "TaskDeleted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskDeleted)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskPaused represents a TaskPaused event raised by the TaskRegistry contract.
type TaskRegistryTaskPaused struct {
	TaskId   *big.Int
	Culprit  common.Address
	ResumeAt *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskPausedEventName = "TaskPaused"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskPaused) ContractEventName() string {
	return TaskRegistryTaskPausedEventName
}

// UnpackTaskPausedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskPaused(uint256 indexed taskId, address indexed culprit, uint256 resumeAt)
func (taskRegistry *TaskRegistry) UnpackTaskPausedEvent(log *types.Log) (*TaskRegistryTaskPaused, error) {
	event := "TaskPaused"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskPaused)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskPosted represents a TaskPosted event raised by the TaskRegistry contract.
type TaskRegistryTaskPosted struct {
	TaskId           *big.Int
	Poster           common.Address
	SettlementDigest [32]byte
	Raw              *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskPostedEventName = "TaskPosted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskPosted) ContractEventName() string {
	return TaskRegistryTaskPostedEventName
}

// UnpackTaskPostedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskPosted(uint256 indexed taskId, address indexed poster, bytes32 settlementDigest)
func (taskRegistry *TaskRegistry) UnpackTaskPostedEvent(log *types.Log) (*TaskRegistryTaskPosted, error) {
	event := "TaskPosted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskPosted)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskResumed represents a TaskResumed event raised by the TaskRegistry contract.
type TaskRegistryTaskResumed struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskResumedEventName = "TaskResumed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskResumed) ContractEventName() string {
	return TaskRegistryTaskResumedEventName
}

// UnpackTaskResumedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskResumed(uint256 indexed taskId)
func (taskRegistry *TaskRegistry) UnpackTaskResumedEvent(log *types.Log) (*TaskRegistryTaskResumed, error) {
	event := "TaskResumed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskResumed)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryTaskStateChanged represents a TaskStateChanged event raised by the TaskRegistry contract.
type TaskRegistryTaskStateChanged struct {
	TaskId   *big.Int
	NewState uint8
	Raw      *types.Log // Blockchain specific contextual infos
}

const TaskRegistryTaskStateChangedEventName = "TaskStateChanged"

// ContractEventName returns the user-defined event name.
func (TaskRegistryTaskStateChanged) ContractEventName() string {
	return TaskRegistryTaskStateChangedEventName
}

// UnpackTaskStateChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskStateChanged(uint256 indexed taskId, uint8 newState)
func (taskRegistry *TaskRegistry) UnpackTaskStateChangedEvent(log *types.Log) (*TaskRegistryTaskStateChanged, error) {
	event := "TaskStateChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryTaskStateChanged)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryWorkStarted represents a WorkStarted event raised by the TaskRegistry contract.
type TaskRegistryWorkStarted struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryWorkStartedEventName = "WorkStarted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryWorkStarted) ContractEventName() string {
	return TaskRegistryWorkStartedEventName
}

// UnpackWorkStartedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WorkStarted(uint256 indexed taskId)
func (taskRegistry *TaskRegistry) UnpackWorkStartedEvent(log *types.Log) (*TaskRegistryWorkStarted, error) {
	event := "WorkStarted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryWorkStarted)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryWorkerDismissed represents a WorkerDismissed event raised by the TaskRegistry contract.
type TaskRegistryWorkerDismissed struct {
	TaskId          *big.Int
	DismissedWorker common.Address
	Raw             *types.Log // Blockchain specific contextual infos
}

const TaskRegistryWorkerDismissedEventName = "WorkerDismissed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryWorkerDismissed) ContractEventName() string {
	return TaskRegistryWorkerDismissedEventName
}

// UnpackWorkerDismissedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WorkerDismissed(uint256 indexed taskId, address indexed dismissedWorker)
func (taskRegistry *TaskRegistry) UnpackWorkerDismissedEvent(log *types.Log) (*TaskRegistryWorkerDismissed, error) {
	event := "WorkerDismissed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryWorkerDismissed)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryWorkerLeft represents a WorkerLeft event raised by the TaskRegistry contract.
type TaskRegistryWorkerLeft struct {
	TaskId *big.Int
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryWorkerLeftEventName = "WorkerLeft"

// ContractEventName returns the user-defined event name.
func (TaskRegistryWorkerLeft) ContractEventName() string {
	return TaskRegistryWorkerLeftEventName
}

// UnpackWorkerLeftEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WorkerLeft(uint256 indexed taskId, address indexed worker)
func (taskRegistry *TaskRegistry) UnpackWorkerLeftEvent(log *types.Log) (*TaskRegistryWorkerLeft, error) {
	event := "WorkerLeft"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryWorkerLeft)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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

// TaskRegistryWorkerReplaced represents a WorkerReplaced event raised by the TaskRegistry contract.
type TaskRegistryWorkerReplaced struct {
	TaskId    *big.Int
	OldWorker common.Address
	NewWorker common.Address
	Raw       *types.Log // Blockchain specific contextual infos
}

const TaskRegistryWorkerReplacedEventName = "WorkerReplaced"

// ContractEventName returns the user-defined event name.
func (TaskRegistryWorkerReplaced) ContractEventName() string {
	return TaskRegistryWorkerReplacedEventName
}

// UnpackWorkerReplacedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WorkerReplaced(uint256 indexed taskId, address oldWorker, address newWorker)
func (taskRegistry *TaskRegistry) UnpackWorkerReplacedEvent(log *types.Log) (*TaskRegistryWorkerReplaced, error) {
	event := "WorkerReplaced"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryWorkerReplaced)
	if len(log.Data) > 0 {
		if err := taskRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistry.abi.Events[event].Inputs {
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
