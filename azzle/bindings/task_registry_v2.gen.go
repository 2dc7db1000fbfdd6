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

// TaskRegistryV2MetaData contains all meta data concerning the TaskRegistryV2 contract.
var TaskRegistryV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"post\",\"inputs\":[{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint64\"}],\"outputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"fund\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"activate\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"markDelivered\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"release\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"complete\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"cancel\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"expire\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"openDispute\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"evidenceHash\",\"type\":\"bytes32\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"tasks\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"funded\",\"type\":\"uint256\"},{\"name\":\"released\",\"type\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint64\"},{\"name\":\"fundingDeadline\",\"type\":\"uint64\"},{\"name\":\"deliveredAt\",\"type\":\"uint64\"},{\"name\":\"state\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskParties\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskState\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskTimelyDelivered\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"canResolveDispute\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"outcome\",\"type\":\"uint8\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"resolutions\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"graph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskCount\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"openTaskCapUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"openTaskTotalUsd6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"POSTER_OPEN_TASK_CAP_BPS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"posterOpenTaskTotalUsd6\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskDeclaredUsd6\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskFundedBasisUsd6\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskAmountUsd6\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskPosterCredit\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskWorkerCredit\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_TASK_DURATION\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"FUNDING_WINDOW\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"DELIVERY_GRACE_WINDOW\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"POSTER_DISPUTE_GRACE_WINDOW\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"SETTLEMENT_DOMAIN\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"escrow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"usdOracle\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reputation\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"staking\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"scopeRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"TaskPosted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"totalAmount\",\"type\":\"uint256\"},{\"name\":\"amountUsd6\",\"type\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint64\"}]},{\"type\":\"event\",\"name\":\"TaskClaimed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TaskFunded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"TaskActivated\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TaskDelivered\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"deliveredAt\",\"type\":\"uint64\"}]},{\"type\":\"event\",\"name\":\"TaskReleased\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"TaskCompleted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TaskCancelled\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TaskDisputed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"opener\",\"type\":\"address\",\"indexed\":true},{\"name\":\"evidenceHash\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"TaskResolved\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"resolution\",\"type\":\"uint8\"},{\"name\":\"defaultingParty\",\"type\":\"address\"}]},{\"type\":\"event\",\"name\":\"ActionCreditUsed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"post\",\"type\":\"bool\",\"indexed\":true}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]}]",
	ID:  "TaskRegistryV2",
}

// TaskRegistryV2 is an auto generated Go binding around an Ethereum contract.
type TaskRegistryV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TaskRegistryV2) GetABI() abi.ABI {
	return c.abi
}

// NewTaskRegistryV2 creates a new instance of TaskRegistryV2.
func NewTaskRegistryV2() *TaskRegistryV2 {
	parsed, err := TaskRegistryV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TaskRegistryV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TaskRegistryV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackDELIVERYGRACEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd90e9c50.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function DELIVERY_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) PackDELIVERYGRACEWINDOW() []byte {
	enc, err := taskRegistryV2.abi.Pack("DELIVERY_GRACE_WINDOW")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDELIVERYGRACEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd90e9c50.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function DELIVERY_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) TryPackDELIVERYGRACEWINDOW() ([]byte, error) {
	return taskRegistryV2.abi.Pack("DELIVERY_GRACE_WINDOW")
}

// UnpackDELIVERYGRACEWINDOW is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd90e9c50.
//
// Solidity: function DELIVERY_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) UnpackDELIVERYGRACEWINDOW(data []byte) (uint64, error) {
	out, err := taskRegistryV2.abi.Unpack("DELIVERY_GRACE_WINDOW", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackFUNDINGWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x14e2b4fe.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function FUNDING_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) PackFUNDINGWINDOW() []byte {
	enc, err := taskRegistryV2.abi.Pack("FUNDING_WINDOW")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFUNDINGWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x14e2b4fe.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function FUNDING_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) TryPackFUNDINGWINDOW() ([]byte, error) {
	return taskRegistryV2.abi.Pack("FUNDING_WINDOW")
}

// UnpackFUNDINGWINDOW is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x14e2b4fe.
//
// Solidity: function FUNDING_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) UnpackFUNDINGWINDOW(data []byte) (uint64, error) {
	out, err := taskRegistryV2.abi.Unpack("FUNDING_WINDOW", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackMAXTASKDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6b4e89a2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_TASK_DURATION() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) PackMAXTASKDURATION() []byte {
	enc, err := taskRegistryV2.abi.Pack("MAX_TASK_DURATION")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXTASKDURATION is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6b4e89a2.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_TASK_DURATION() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) TryPackMAXTASKDURATION() ([]byte, error) {
	return taskRegistryV2.abi.Pack("MAX_TASK_DURATION")
}

// UnpackMAXTASKDURATION is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6b4e89a2.
//
// Solidity: function MAX_TASK_DURATION() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) UnpackMAXTASKDURATION(data []byte) (uint64, error) {
	out, err := taskRegistryV2.abi.Unpack("MAX_TASK_DURATION", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackPOSTERDISPUTEGRACEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x703e9592.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function POSTER_DISPUTE_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) PackPOSTERDISPUTEGRACEWINDOW() []byte {
	enc, err := taskRegistryV2.abi.Pack("POSTER_DISPUTE_GRACE_WINDOW")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPOSTERDISPUTEGRACEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x703e9592.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function POSTER_DISPUTE_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) TryPackPOSTERDISPUTEGRACEWINDOW() ([]byte, error) {
	return taskRegistryV2.abi.Pack("POSTER_DISPUTE_GRACE_WINDOW")
}

// UnpackPOSTERDISPUTEGRACEWINDOW is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x703e9592.
//
// Solidity: function POSTER_DISPUTE_GRACE_WINDOW() view returns(uint64)
func (taskRegistryV2 *TaskRegistryV2) UnpackPOSTERDISPUTEGRACEWINDOW(data []byte) (uint64, error) {
	out, err := taskRegistryV2.abi.Unpack("POSTER_DISPUTE_GRACE_WINDOW", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackPOSTEROPENTASKCAPBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0b3b1aff.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function POSTER_OPEN_TASK_CAP_BPS() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackPOSTEROPENTASKCAPBPS() []byte {
	enc, err := taskRegistryV2.abi.Pack("POSTER_OPEN_TASK_CAP_BPS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPOSTEROPENTASKCAPBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0b3b1aff.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function POSTER_OPEN_TASK_CAP_BPS() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackPOSTEROPENTASKCAPBPS() ([]byte, error) {
	return taskRegistryV2.abi.Pack("POSTER_OPEN_TASK_CAP_BPS")
}

// UnpackPOSTEROPENTASKCAPBPS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0b3b1aff.
//
// Solidity: function POSTER_OPEN_TASK_CAP_BPS() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackPOSTEROPENTASKCAPBPS(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("POSTER_OPEN_TASK_CAP_BPS", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSETTLEMENTDOMAIN is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d5ca2a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function SETTLEMENT_DOMAIN() view returns(bytes32)
func (taskRegistryV2 *TaskRegistryV2) PackSETTLEMENTDOMAIN() []byte {
	enc, err := taskRegistryV2.abi.Pack("SETTLEMENT_DOMAIN")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSETTLEMENTDOMAIN is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d5ca2a6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function SETTLEMENT_DOMAIN() view returns(bytes32)
func (taskRegistryV2 *TaskRegistryV2) TryPackSETTLEMENTDOMAIN() ([]byte, error) {
	return taskRegistryV2.abi.Pack("SETTLEMENT_DOMAIN")
}

// UnpackSETTLEMENTDOMAIN is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1d5ca2a6.
//
// Solidity: function SETTLEMENT_DOMAIN() view returns(bytes32)
func (taskRegistryV2 *TaskRegistryV2) UnpackSETTLEMENTDOMAIN(data []byte) ([32]byte, error) {
	out, err := taskRegistryV2.abi.Unpack("SETTLEMENT_DOMAIN", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackActivate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb260c42a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function activate(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackActivate(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("activate", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackActivate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb260c42a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function activate(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackActivate(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("activate", taskId)
}

// PackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitration() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackArbitration() []byte {
	enc, err := taskRegistryV2.abi.Pack("arbitration")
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
func (taskRegistryV2 *TaskRegistryV2) TryPackArbitration() ([]byte, error) {
	return taskRegistryV2.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackCanResolveDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xec70e325.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function canResolveDispute(uint256 taskId, uint8 outcome) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) PackCanResolveDispute(taskId *big.Int, outcome uint8) []byte {
	enc, err := taskRegistryV2.abi.Pack("canResolveDispute", taskId, outcome)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCanResolveDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xec70e325.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function canResolveDispute(uint256 taskId, uint8 outcome) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) TryPackCanResolveDispute(taskId *big.Int, outcome uint8) ([]byte, error) {
	return taskRegistryV2.abi.Pack("canResolveDispute", taskId, outcome)
}

// UnpackCanResolveDispute is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xec70e325.
//
// Solidity: function canResolveDispute(uint256 taskId, uint8 outcome) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) UnpackCanResolveDispute(data []byte) (bool, error) {
	out, err := taskRegistryV2.abi.Unpack("canResolveDispute", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackCancel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40e58ee5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancel(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackCancel(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("cancel", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40e58ee5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancel(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackCancel(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("cancel", taskId)
}

// PackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x379607f5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claim(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackClaim(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("claim", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x379607f5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claim(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackClaim(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("claim", taskId)
}

// PackComplete is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x971d852f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function complete(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackComplete(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("complete", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackComplete is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x971d852f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function complete(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackComplete(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("complete", taskId)
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x323a5e0b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackDeposits() []byte {
	enc, err := taskRegistryV2.abi.Pack("deposits")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x323a5e0b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposits() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) TryPackDeposits() ([]byte, error) {
	return taskRegistryV2.abi.Pack("deposits")
}

// UnpackDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x323a5e0b.
//
// Solidity: function deposits() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackDeposits(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("deposits", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackEscrow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe2fdcc17.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrow() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackEscrow() []byte {
	enc, err := taskRegistryV2.abi.Pack("escrow")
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
func (taskRegistryV2 *TaskRegistryV2) TryPackEscrow() ([]byte, error) {
	return taskRegistryV2.abi.Pack("escrow")
}

// UnpackEscrow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe2fdcc17.
//
// Solidity: function escrow() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackEscrow(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("escrow", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackExpire is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf81bf43.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function expire(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackExpire(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("expire", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExpire is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf81bf43.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function expire(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackExpire(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("expire", taskId)
}

// PackFund is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa65e2cfd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function fund(uint256 taskId, uint256 amount) returns()
func (taskRegistryV2 *TaskRegistryV2) PackFund(taskId *big.Int, amount *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("fund", taskId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFund is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa65e2cfd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function fund(uint256 taskId, uint256 amount) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackFund(taskId *big.Int, amount *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("fund", taskId, amount)
}

// PackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function graph() view returns(address, address, address, address)
func (taskRegistryV2 *TaskRegistryV2) PackGraph() []byte {
	enc, err := taskRegistryV2.abi.Pack("graph")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function graph() view returns(address, address, address, address)
func (taskRegistryV2 *TaskRegistryV2) TryPackGraph() ([]byte, error) {
	return taskRegistryV2.abi.Pack("graph")
}

// TaskRegistryV2GraphOutput serves as a container for the return parameters of contract
// method Graph.
type TaskRegistryV2GraphOutput struct {
	Arg0 common.Address
	Arg1 common.Address
	Arg2 common.Address
	Arg3 common.Address
}

// UnpackGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbf20f502.
//
// Solidity: function graph() view returns(address, address, address, address)
func (taskRegistryV2 *TaskRegistryV2) UnpackGraph(data []byte) (TaskRegistryV2GraphOutput, error) {
	out, err := taskRegistryV2.abi.Unpack("graph", data)
	outstruct := new(TaskRegistryV2GraphOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Arg0 = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Arg1 = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Arg2 = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.Arg3 = *abi.ConvertType(out[3], new(common.Address)).(*common.Address)
	return *outstruct, nil
}

// PackMarkDelivered is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb826a5f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function markDelivered(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) PackMarkDelivered(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("markDelivered", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMarkDelivered is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb826a5f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function markDelivered(uint256 taskId) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackMarkDelivered(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("markDelivered", taskId)
}

// PackOpenDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3eca9f5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function openDispute(uint256 taskId, bytes32 evidenceHash) returns()
func (taskRegistryV2 *TaskRegistryV2) PackOpenDispute(taskId *big.Int, evidenceHash [32]byte) []byte {
	enc, err := taskRegistryV2.abi.Pack("openDispute", taskId, evidenceHash)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOpenDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3eca9f5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function openDispute(uint256 taskId, bytes32 evidenceHash) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackOpenDispute(taskId *big.Int, evidenceHash [32]byte) ([]byte, error) {
	return taskRegistryV2.abi.Pack("openDispute", taskId, evidenceHash)
}

// PackOpenTaskCapUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x58178abb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function openTaskCapUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackOpenTaskCapUsd6() []byte {
	enc, err := taskRegistryV2.abi.Pack("openTaskCapUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOpenTaskCapUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x58178abb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function openTaskCapUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackOpenTaskCapUsd6() ([]byte, error) {
	return taskRegistryV2.abi.Pack("openTaskCapUsd6")
}

// UnpackOpenTaskCapUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x58178abb.
//
// Solidity: function openTaskCapUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackOpenTaskCapUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("openTaskCapUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOpenTaskTotalUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa771cfc3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function openTaskTotalUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackOpenTaskTotalUsd6() []byte {
	enc, err := taskRegistryV2.abi.Pack("openTaskTotalUsd6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOpenTaskTotalUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa771cfc3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function openTaskTotalUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackOpenTaskTotalUsd6() ([]byte, error) {
	return taskRegistryV2.abi.Pack("openTaskTotalUsd6")
}

// UnpackOpenTaskTotalUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa771cfc3.
//
// Solidity: function openTaskTotalUsd6() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackOpenTaskTotalUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("openTaskTotalUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackOwner() []byte {
	enc, err := taskRegistryV2.abi.Pack("owner")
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
func (taskRegistryV2 *TaskRegistryV2) TryPackOwner() ([]byte, error) {
	return taskRegistryV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPost is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfa38d69.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function post(uint256 totalAmount, uint64 deadline) returns(uint256 taskId)
func (taskRegistryV2 *TaskRegistryV2) PackPost(totalAmount *big.Int, deadline uint64) []byte {
	enc, err := taskRegistryV2.abi.Pack("post", totalAmount, deadline)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPost is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcfa38d69.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function post(uint256 totalAmount, uint64 deadline) returns(uint256 taskId)
func (taskRegistryV2 *TaskRegistryV2) TryPackPost(totalAmount *big.Int, deadline uint64) ([]byte, error) {
	return taskRegistryV2.abi.Pack("post", totalAmount, deadline)
}

// UnpackPost is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xcfa38d69.
//
// Solidity: function post(uint256 totalAmount, uint64 deadline) returns(uint256 taskId)
func (taskRegistryV2 *TaskRegistryV2) UnpackPost(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("post", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPosterOpenTaskTotalUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6912fe93.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function posterOpenTaskTotalUsd6(address ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackPosterOpenTaskTotalUsd6(arg0 common.Address) []byte {
	enc, err := taskRegistryV2.abi.Pack("posterOpenTaskTotalUsd6", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPosterOpenTaskTotalUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6912fe93.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function posterOpenTaskTotalUsd6(address ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackPosterOpenTaskTotalUsd6(arg0 common.Address) ([]byte, error) {
	return taskRegistryV2.abi.Pack("posterOpenTaskTotalUsd6", arg0)
}

// UnpackPosterOpenTaskTotalUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6912fe93.
//
// Solidity: function posterOpenTaskTotalUsd6(address ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackPosterOpenTaskTotalUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("posterOpenTaskTotalUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x366a4120.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function release(uint256 taskId, uint256 amount) returns()
func (taskRegistryV2 *TaskRegistryV2) PackRelease(taskId *big.Int, amount *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("release", taskId, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x366a4120.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function release(uint256 taskId, uint256 amount) returns()
func (taskRegistryV2 *TaskRegistryV2) TryPackRelease(taskId *big.Int, amount *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("release", taskId, amount)
}

// PackReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc52164c6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reputation() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackReputation() []byte {
	enc, err := taskRegistryV2.abi.Pack("reputation")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc52164c6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reputation() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) TryPackReputation() ([]byte, error) {
	return taskRegistryV2.abi.Pack("reputation")
}

// UnpackReputation is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc52164c6.
//
// Solidity: function reputation() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackReputation(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("reputation", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackResolutions is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa4b7f5ce.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function resolutions(uint256 ) view returns(uint8)
func (taskRegistryV2 *TaskRegistryV2) PackResolutions(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("resolutions", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackResolutions is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa4b7f5ce.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function resolutions(uint256 ) view returns(uint8)
func (taskRegistryV2 *TaskRegistryV2) TryPackResolutions(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("resolutions", arg0)
}

// UnpackResolutions is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa4b7f5ce.
//
// Solidity: function resolutions(uint256 ) view returns(uint8)
func (taskRegistryV2 *TaskRegistryV2) UnpackResolutions(data []byte) (uint8, error) {
	out, err := taskRegistryV2.abi.Unpack("resolutions", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackScopeRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfe71b36f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function scopeRegistry() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackScopeRegistry() []byte {
	enc, err := taskRegistryV2.abi.Pack("scopeRegistry")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackScopeRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfe71b36f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function scopeRegistry() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) TryPackScopeRegistry() ([]byte, error) {
	return taskRegistryV2.abi.Pack("scopeRegistry")
}

// UnpackScopeRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfe71b36f.
//
// Solidity: function scopeRegistry() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackScopeRegistry(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("scopeRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackStaking is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cf088d9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function staking() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackStaking() []byte {
	enc, err := taskRegistryV2.abi.Pack("staking")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStaking is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cf088d9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function staking() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) TryPackStaking() ([]byte, error) {
	return taskRegistryV2.abi.Pack("staking")
}

// UnpackStaking is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4cf088d9.
//
// Solidity: function staking() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackStaking(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("staking", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackTaskAmountUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa3834ccf.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskAmountUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackTaskAmountUsd6(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskAmountUsd6", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskAmountUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa3834ccf.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskAmountUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskAmountUsd6(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskAmountUsd6", arg0)
}

// UnpackTaskAmountUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa3834ccf.
//
// Solidity: function taskAmountUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskAmountUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("taskAmountUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb6cb58a5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskCount() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackTaskCount() []byte {
	enc, err := taskRegistryV2.abi.Pack("taskCount")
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
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskCount() ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskCount")
}

// UnpackTaskCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb6cb58a5.
//
// Solidity: function taskCount() view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskCount(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("taskCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskDeclaredUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1f664ae4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskDeclaredUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackTaskDeclaredUsd6(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskDeclaredUsd6", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskDeclaredUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1f664ae4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskDeclaredUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskDeclaredUsd6(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskDeclaredUsd6", arg0)
}

// UnpackTaskDeclaredUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1f664ae4.
//
// Solidity: function taskDeclaredUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskDeclaredUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("taskDeclaredUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskFundedBasisUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0f54497e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskFundedBasisUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) PackTaskFundedBasisUsd6(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskFundedBasisUsd6", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskFundedBasisUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0f54497e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskFundedBasisUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskFundedBasisUsd6(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskFundedBasisUsd6", arg0)
}

// UnpackTaskFundedBasisUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0f54497e.
//
// Solidity: function taskFundedBasisUsd6(uint256 ) view returns(uint256)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskFundedBasisUsd6(data []byte) (*big.Int, error) {
	out, err := taskRegistryV2.abi.Unpack("taskFundedBasisUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskParties is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb825329.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskParties(uint256 taskId) view returns(address poster, address worker)
func (taskRegistryV2 *TaskRegistryV2) PackTaskParties(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskParties", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskParties is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xeb825329.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskParties(uint256 taskId) view returns(address poster, address worker)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskParties(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskParties", taskId)
}

// TaskRegistryV2TaskPartiesOutput serves as a container for the return parameters of contract
// method TaskParties.
type TaskRegistryV2TaskPartiesOutput struct {
	Poster common.Address
	Worker common.Address
}

// UnpackTaskParties is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xeb825329.
//
// Solidity: function taskParties(uint256 taskId) view returns(address poster, address worker)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskParties(data []byte) (TaskRegistryV2TaskPartiesOutput, error) {
	out, err := taskRegistryV2.abi.Unpack("taskParties", data)
	outstruct := new(TaskRegistryV2TaskPartiesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Poster = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Worker = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	return *outstruct, nil
}

// PackTaskPosterCredit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2d2a3198.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskPosterCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) PackTaskPosterCredit(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskPosterCredit", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskPosterCredit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2d2a3198.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskPosterCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskPosterCredit(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskPosterCredit", arg0)
}

// UnpackTaskPosterCredit is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2d2a3198.
//
// Solidity: function taskPosterCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskPosterCredit(data []byte) (bool, error) {
	out, err := taskRegistryV2.abi.Unpack("taskPosterCredit", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTaskState is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x26c6bee1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskState(uint256 taskId) view returns(uint8)
func (taskRegistryV2 *TaskRegistryV2) PackTaskState(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskState", taskId)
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
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskState(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskState", taskId)
}

// UnpackTaskState is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x26c6bee1.
//
// Solidity: function taskState(uint256 taskId) view returns(uint8)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskState(data []byte) (uint8, error) {
	out, err := taskRegistryV2.abi.Unpack("taskState", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackTaskTimelyDelivered is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa01c04d1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskTimelyDelivered(uint256 taskId) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) PackTaskTimelyDelivered(taskId *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskTimelyDelivered", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskTimelyDelivered is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa01c04d1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskTimelyDelivered(uint256 taskId) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskTimelyDelivered(taskId *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskTimelyDelivered", taskId)
}

// UnpackTaskTimelyDelivered is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa01c04d1.
//
// Solidity: function taskTimelyDelivered(uint256 taskId) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskTimelyDelivered(data []byte) (bool, error) {
	out, err := taskRegistryV2.abi.Unpack("taskTimelyDelivered", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTaskWorkerCredit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2671a22b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskWorkerCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) PackTaskWorkerCredit(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("taskWorkerCredit", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskWorkerCredit is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2671a22b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskWorkerCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) TryPackTaskWorkerCredit(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("taskWorkerCredit", arg0)
}

// UnpackTaskWorkerCredit is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2671a22b.
//
// Solidity: function taskWorkerCredit(uint256 ) view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskWorkerCredit(data []byte) (bool, error) {
	out, err := taskRegistryV2.abi.Unpack("taskWorkerCredit", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTasks is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d977672.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)
func (taskRegistryV2 *TaskRegistryV2) PackTasks(arg0 *big.Int) []byte {
	enc, err := taskRegistryV2.abi.Pack("tasks", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTasks is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d977672.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)
func (taskRegistryV2 *TaskRegistryV2) TryPackTasks(arg0 *big.Int) ([]byte, error) {
	return taskRegistryV2.abi.Pack("tasks", arg0)
}

// TaskRegistryV2TasksOutput serves as a container for the return parameters of contract
// method Tasks.
type TaskRegistryV2TasksOutput struct {
	Poster          common.Address
	Worker          common.Address
	TotalAmount     *big.Int
	Funded          *big.Int
	Released        *big.Int
	Deadline        uint64
	FundingDeadline uint64
	DeliveredAt     uint64
	State           uint8
}

// UnpackTasks is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8d977672.
//
// Solidity: function tasks(uint256 ) view returns(address poster, address worker, uint256 totalAmount, uint256 funded, uint256 released, uint64 deadline, uint64 fundingDeadline, uint64 deliveredAt, uint8 state)
func (taskRegistryV2 *TaskRegistryV2) UnpackTasks(data []byte) (TaskRegistryV2TasksOutput, error) {
	out, err := taskRegistryV2.abi.Unpack("tasks", data)
	outstruct := new(TaskRegistryV2TasksOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Poster = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Worker = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.TotalAmount = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Funded = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.Released = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	outstruct.Deadline = *abi.ConvertType(out[5], new(uint64)).(*uint64)
	outstruct.FundingDeadline = *abi.ConvertType(out[6], new(uint64)).(*uint64)
	outstruct.DeliveredAt = *abi.ConvertType(out[7], new(uint64)).(*uint64)
	outstruct.State = *abi.ConvertType(out[8], new(uint8)).(*uint8)
	return *outstruct, nil
}

// PackUsdOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8a4271f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function usdOracle() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) PackUsdOracle() []byte {
	enc, err := taskRegistryV2.abi.Pack("usdOracle")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUsdOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8a4271f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function usdOracle() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) TryPackUsdOracle() ([]byte, error) {
	return taskRegistryV2.abi.Pack("usdOracle")
}

// UnpackUsdOracle is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc8a4271f.
//
// Solidity: function usdOracle() view returns(address)
func (taskRegistryV2 *TaskRegistryV2) UnpackUsdOracle(data []byte) (common.Address, error) {
	out, err := taskRegistryV2.abi.Unpack("usdOracle", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackValidateGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38a8cf7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function validateGraph() view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) PackValidateGraph() []byte {
	enc, err := taskRegistryV2.abi.Pack("validateGraph")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackValidateGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38a8cf7a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function validateGraph() view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) TryPackValidateGraph() ([]byte, error) {
	return taskRegistryV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (taskRegistryV2 *TaskRegistryV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := taskRegistryV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// TaskRegistryV2ActionCreditUsed represents a ActionCreditUsed event raised by the TaskRegistryV2 contract.
type TaskRegistryV2ActionCreditUsed struct {
	TaskId  *big.Int
	Account common.Address
	Post    bool
	Raw     *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2ActionCreditUsedEventName = "ActionCreditUsed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2ActionCreditUsed) ContractEventName() string {
	return TaskRegistryV2ActionCreditUsedEventName
}

// UnpackActionCreditUsedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ActionCreditUsed(uint256 indexed taskId, address indexed account, bool indexed post)
func (taskRegistryV2 *TaskRegistryV2) UnpackActionCreditUsedEvent(log *types.Log) (*TaskRegistryV2ActionCreditUsed, error) {
	event := "ActionCreditUsed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2ActionCreditUsed)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskActivated represents a TaskActivated event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskActivated struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskActivatedEventName = "TaskActivated"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskActivated) ContractEventName() string {
	return TaskRegistryV2TaskActivatedEventName
}

// UnpackTaskActivatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskActivated(uint256 indexed taskId)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskActivatedEvent(log *types.Log) (*TaskRegistryV2TaskActivated, error) {
	event := "TaskActivated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskActivated)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskCancelled represents a TaskCancelled event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskCancelled struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskCancelledEventName = "TaskCancelled"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskCancelled) ContractEventName() string {
	return TaskRegistryV2TaskCancelledEventName
}

// UnpackTaskCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskCancelled(uint256 indexed taskId)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskCancelledEvent(log *types.Log) (*TaskRegistryV2TaskCancelled, error) {
	event := "TaskCancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskCancelled)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskClaimed represents a TaskClaimed event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskClaimed struct {
	TaskId *big.Int
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskClaimedEventName = "TaskClaimed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskClaimed) ContractEventName() string {
	return TaskRegistryV2TaskClaimedEventName
}

// UnpackTaskClaimedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskClaimed(uint256 indexed taskId, address indexed worker)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskClaimedEvent(log *types.Log) (*TaskRegistryV2TaskClaimed, error) {
	event := "TaskClaimed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskClaimed)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskCompleted represents a TaskCompleted event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskCompleted struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskCompletedEventName = "TaskCompleted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskCompleted) ContractEventName() string {
	return TaskRegistryV2TaskCompletedEventName
}

// UnpackTaskCompletedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskCompleted(uint256 indexed taskId)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskCompletedEvent(log *types.Log) (*TaskRegistryV2TaskCompleted, error) {
	event := "TaskCompleted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskCompleted)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskDelivered represents a TaskDelivered event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskDelivered struct {
	TaskId      *big.Int
	DeliveredAt uint64
	Raw         *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskDeliveredEventName = "TaskDelivered"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskDelivered) ContractEventName() string {
	return TaskRegistryV2TaskDeliveredEventName
}

// UnpackTaskDeliveredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskDelivered(uint256 indexed taskId, uint64 deliveredAt)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskDeliveredEvent(log *types.Log) (*TaskRegistryV2TaskDelivered, error) {
	event := "TaskDelivered"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskDelivered)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskDisputed represents a TaskDisputed event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskDisputed struct {
	TaskId       *big.Int
	Opener       common.Address
	EvidenceHash [32]byte
	Raw          *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskDisputedEventName = "TaskDisputed"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskDisputed) ContractEventName() string {
	return TaskRegistryV2TaskDisputedEventName
}

// UnpackTaskDisputedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskDisputed(uint256 indexed taskId, address indexed opener, bytes32 evidenceHash)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskDisputedEvent(log *types.Log) (*TaskRegistryV2TaskDisputed, error) {
	event := "TaskDisputed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskDisputed)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskFunded represents a TaskFunded event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskFunded struct {
	TaskId *big.Int
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskFundedEventName = "TaskFunded"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskFunded) ContractEventName() string {
	return TaskRegistryV2TaskFundedEventName
}

// UnpackTaskFundedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskFunded(uint256 indexed taskId, uint256 amount)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskFundedEvent(log *types.Log) (*TaskRegistryV2TaskFunded, error) {
	event := "TaskFunded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskFunded)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskPosted represents a TaskPosted event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskPosted struct {
	TaskId      *big.Int
	Poster      common.Address
	TotalAmount *big.Int
	AmountUsd6  *big.Int
	Deadline    uint64
	Raw         *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskPostedEventName = "TaskPosted"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskPosted) ContractEventName() string {
	return TaskRegistryV2TaskPostedEventName
}

// UnpackTaskPostedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskPosted(uint256 indexed taskId, address indexed poster, uint256 totalAmount, uint256 amountUsd6, uint64 deadline)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskPostedEvent(log *types.Log) (*TaskRegistryV2TaskPosted, error) {
	event := "TaskPosted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskPosted)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskReleased represents a TaskReleased event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskReleased struct {
	TaskId *big.Int
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskReleasedEventName = "TaskReleased"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskReleased) ContractEventName() string {
	return TaskRegistryV2TaskReleasedEventName
}

// UnpackTaskReleasedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskReleased(uint256 indexed taskId, uint256 amount)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskReleasedEvent(log *types.Log) (*TaskRegistryV2TaskReleased, error) {
	event := "TaskReleased"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskReleased)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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

// TaskRegistryV2TaskResolved represents a TaskResolved event raised by the TaskRegistryV2 contract.
type TaskRegistryV2TaskResolved struct {
	TaskId          *big.Int
	Resolution      uint8
	DefaultingParty common.Address
	Raw             *types.Log // Blockchain specific contextual infos
}

const TaskRegistryV2TaskResolvedEventName = "TaskResolved"

// ContractEventName returns the user-defined event name.
func (TaskRegistryV2TaskResolved) ContractEventName() string {
	return TaskRegistryV2TaskResolvedEventName
}

// UnpackTaskResolvedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TaskResolved(uint256 indexed taskId, uint8 resolution, address defaultingParty)
func (taskRegistryV2 *TaskRegistryV2) UnpackTaskResolvedEvent(log *types.Log) (*TaskRegistryV2TaskResolved, error) {
	event := "TaskResolved"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != taskRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TaskRegistryV2TaskResolved)
	if len(log.Data) > 0 {
		if err := taskRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range taskRegistryV2.abi.Events[event].Inputs {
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
func (taskRegistryV2 *TaskRegistryV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], taskRegistryV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return taskRegistryV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], taskRegistryV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return taskRegistryV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// TaskRegistryV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the TaskRegistryV2 contract.
type TaskRegistryV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func TaskRegistryV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (taskRegistryV2 *TaskRegistryV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*TaskRegistryV2OwnableUnauthorizedAccount, error) {
	out := new(TaskRegistryV2OwnableUnauthorizedAccount)
	if err := taskRegistryV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TaskRegistryV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the TaskRegistryV2 contract.
type TaskRegistryV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func TaskRegistryV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (taskRegistryV2 *TaskRegistryV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*TaskRegistryV2ReentrancyGuardReentrantCall, error) {
	out := new(TaskRegistryV2ReentrancyGuardReentrantCall)
	if err := taskRegistryV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}
