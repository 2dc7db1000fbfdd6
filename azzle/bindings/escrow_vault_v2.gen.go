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

// EscrowVaultV2MetaData contains all meta data concerning the EscrowVaultV2 contract.
var EscrowVaultV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"claimPayout\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"escrows\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"poster\",\"type\":\"address\"},{\"name\":\"worker\",\"type\":\"address\"},{\"name\":\"deposited\",\"type\":\"uint256\"},{\"name\":\"released\",\"type\":\"uint256\"},{\"name\":\"state\",\"type\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"canSettle\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pendingPayouts\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalLiabilities\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"EscrowCreated\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"Funded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Released\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Refunded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Frozen\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"PayoutDeferred\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"PayoutClaimed\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "EscrowVaultV2",
}

// EscrowVaultV2 is an auto generated Go binding around an Ethereum contract.
type EscrowVaultV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *EscrowVaultV2) GetABI() abi.ABI {
	return c.abi
}

// NewEscrowVaultV2 creates a new instance of EscrowVaultV2.
func NewEscrowVaultV2() *EscrowVaultV2 {
	parsed, err := EscrowVaultV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &EscrowVaultV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *EscrowVaultV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitration() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) PackArbitration() []byte {
	enc, err := escrowVaultV2.abi.Pack("arbitration")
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
func (escrowVaultV2 *EscrowVaultV2) TryPackArbitration() ([]byte, error) {
	return escrowVaultV2.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := escrowVaultV2.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa8fb26f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azl() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) PackAzl() []byte {
	enc, err := escrowVaultV2.abi.Pack("azl")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa8fb26f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function azl() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) TryPackAzl() ([]byte, error) {
	return escrowVaultV2.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) UnpackAzl(data []byte) (common.Address, error) {
	out, err := escrowVaultV2.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackCanSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdf69433b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function canSettle(uint256 taskId) view returns(bool)
func (escrowVaultV2 *EscrowVaultV2) PackCanSettle(taskId *big.Int) []byte {
	enc, err := escrowVaultV2.abi.Pack("canSettle", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCanSettle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdf69433b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function canSettle(uint256 taskId) view returns(bool)
func (escrowVaultV2 *EscrowVaultV2) TryPackCanSettle(taskId *big.Int) ([]byte, error) {
	return escrowVaultV2.abi.Pack("canSettle", taskId)
}

// UnpackCanSettle is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdf69433b.
//
// Solidity: function canSettle(uint256 taskId) view returns(bool)
func (escrowVaultV2 *EscrowVaultV2) UnpackCanSettle(data []byte) (bool, error) {
	out, err := escrowVaultV2.abi.Unpack("canSettle", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackClaimPayout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3648ae6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimPayout(address recipient) returns()
func (escrowVaultV2 *EscrowVaultV2) PackClaimPayout(recipient common.Address) []byte {
	enc, err := escrowVaultV2.abi.Pack("claimPayout", recipient)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaimPayout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3648ae6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claimPayout(address recipient) returns()
func (escrowVaultV2 *EscrowVaultV2) TryPackClaimPayout(recipient common.Address) ([]byte, error) {
	return escrowVaultV2.abi.Pack("claimPayout", recipient)
}

// PackEscrows is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x012f52ee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrows(uint256 ) view returns(address poster, address worker, uint256 deposited, uint256 released, uint8 state)
func (escrowVaultV2 *EscrowVaultV2) PackEscrows(arg0 *big.Int) []byte {
	enc, err := escrowVaultV2.abi.Pack("escrows", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEscrows is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x012f52ee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function escrows(uint256 ) view returns(address poster, address worker, uint256 deposited, uint256 released, uint8 state)
func (escrowVaultV2 *EscrowVaultV2) TryPackEscrows(arg0 *big.Int) ([]byte, error) {
	return escrowVaultV2.abi.Pack("escrows", arg0)
}

// EscrowVaultV2EscrowsOutput serves as a container for the return parameters of contract
// method Escrows.
type EscrowVaultV2EscrowsOutput struct {
	Poster    common.Address
	Worker    common.Address
	Deposited *big.Int
	Released  *big.Int
	State     uint8
}

// UnpackEscrows is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x012f52ee.
//
// Solidity: function escrows(uint256 ) view returns(address poster, address worker, uint256 deposited, uint256 released, uint8 state)
func (escrowVaultV2 *EscrowVaultV2) UnpackEscrows(data []byte) (EscrowVaultV2EscrowsOutput, error) {
	out, err := escrowVaultV2.abi.Unpack("escrows", data)
	outstruct := new(EscrowVaultV2EscrowsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Poster = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Worker = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Deposited = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Released = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.State = *abi.ConvertType(out[4], new(uint8)).(*uint8)
	return *outstruct, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) PackOwner() []byte {
	enc, err := escrowVaultV2.abi.Pack("owner")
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
func (escrowVaultV2 *EscrowVaultV2) TryPackOwner() ([]byte, error) {
	return escrowVaultV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := escrowVaultV2.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPendingPayouts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x784712f2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) PackPendingPayouts(arg0 common.Address) []byte {
	enc, err := escrowVaultV2.abi.Pack("pendingPayouts", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPendingPayouts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x784712f2.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) TryPackPendingPayouts(arg0 common.Address) ([]byte, error) {
	return escrowVaultV2.abi.Pack("pendingPayouts", arg0)
}

// UnpackPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x784712f2.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) UnpackPendingPayouts(data []byte) (*big.Int, error) {
	out, err := escrowVaultV2.abi.Unpack("pendingPayouts", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b103999.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function registry() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) PackRegistry() []byte {
	enc, err := escrowVaultV2.abi.Pack("registry")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b103999.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function registry() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) TryPackRegistry() ([]byte, error) {
	return escrowVaultV2.abi.Pack("registry")
}

// UnpackRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b103999.
//
// Solidity: function registry() view returns(address)
func (escrowVaultV2 *EscrowVaultV2) UnpackRegistry(data []byte) (common.Address, error) {
	out, err := escrowVaultV2.abi.Unpack("registry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackTotalLiabilities is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf73579a9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalLiabilities() view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) PackTotalLiabilities() []byte {
	enc, err := escrowVaultV2.abi.Pack("totalLiabilities")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalLiabilities is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf73579a9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalLiabilities() view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) TryPackTotalLiabilities() ([]byte, error) {
	return escrowVaultV2.abi.Pack("totalLiabilities")
}

// UnpackTotalLiabilities is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf73579a9.
//
// Solidity: function totalLiabilities() view returns(uint256)
func (escrowVaultV2 *EscrowVaultV2) UnpackTotalLiabilities(data []byte) (*big.Int, error) {
	out, err := escrowVaultV2.abi.Unpack("totalLiabilities", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackValidateGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38a8cf7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function validateGraph() view returns(bool)
func (escrowVaultV2 *EscrowVaultV2) PackValidateGraph() []byte {
	enc, err := escrowVaultV2.abi.Pack("validateGraph")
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
func (escrowVaultV2 *EscrowVaultV2) TryPackValidateGraph() ([]byte, error) {
	return escrowVaultV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (escrowVaultV2 *EscrowVaultV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := escrowVaultV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// EscrowVaultV2EscrowCreated represents a EscrowCreated event raised by the EscrowVaultV2 contract.
type EscrowVaultV2EscrowCreated struct {
	TaskId *big.Int
	Poster common.Address
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2EscrowCreatedEventName = "EscrowCreated"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2EscrowCreated) ContractEventName() string {
	return EscrowVaultV2EscrowCreatedEventName
}

// UnpackEscrowCreatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EscrowCreated(uint256 indexed taskId, address indexed poster, address indexed worker)
func (escrowVaultV2 *EscrowVaultV2) UnpackEscrowCreatedEvent(log *types.Log) (*EscrowVaultV2EscrowCreated, error) {
	event := "EscrowCreated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2EscrowCreated)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2Frozen represents a Frozen event raised by the EscrowVaultV2 contract.
type EscrowVaultV2Frozen struct {
	TaskId *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2FrozenEventName = "Frozen"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2Frozen) ContractEventName() string {
	return EscrowVaultV2FrozenEventName
}

// UnpackFrozenEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Frozen(uint256 indexed taskId)
func (escrowVaultV2 *EscrowVaultV2) UnpackFrozenEvent(log *types.Log) (*EscrowVaultV2Frozen, error) {
	event := "Frozen"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2Frozen)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2Funded represents a Funded event raised by the EscrowVaultV2 contract.
type EscrowVaultV2Funded struct {
	TaskId *big.Int
	Poster common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2FundedEventName = "Funded"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2Funded) ContractEventName() string {
	return EscrowVaultV2FundedEventName
}

// UnpackFundedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Funded(uint256 indexed taskId, address indexed poster, uint256 amount)
func (escrowVaultV2 *EscrowVaultV2) UnpackFundedEvent(log *types.Log) (*EscrowVaultV2Funded, error) {
	event := "Funded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2Funded)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2PayoutClaimed represents a PayoutClaimed event raised by the EscrowVaultV2 contract.
type EscrowVaultV2PayoutClaimed struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2PayoutClaimedEventName = "PayoutClaimed"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2PayoutClaimed) ContractEventName() string {
	return EscrowVaultV2PayoutClaimedEventName
}

// UnpackPayoutClaimedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PayoutClaimed(address indexed account, address indexed recipient, uint256 amount)
func (escrowVaultV2 *EscrowVaultV2) UnpackPayoutClaimedEvent(log *types.Log) (*EscrowVaultV2PayoutClaimed, error) {
	event := "PayoutClaimed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2PayoutClaimed)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2PayoutDeferred represents a PayoutDeferred event raised by the EscrowVaultV2 contract.
type EscrowVaultV2PayoutDeferred struct {
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2PayoutDeferredEventName = "PayoutDeferred"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2PayoutDeferred) ContractEventName() string {
	return EscrowVaultV2PayoutDeferredEventName
}

// UnpackPayoutDeferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PayoutDeferred(address indexed recipient, uint256 amount)
func (escrowVaultV2 *EscrowVaultV2) UnpackPayoutDeferredEvent(log *types.Log) (*EscrowVaultV2PayoutDeferred, error) {
	event := "PayoutDeferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2PayoutDeferred)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2Refunded represents a Refunded event raised by the EscrowVaultV2 contract.
type EscrowVaultV2Refunded struct {
	TaskId *big.Int
	Poster common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2RefundedEventName = "Refunded"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2Refunded) ContractEventName() string {
	return EscrowVaultV2RefundedEventName
}

// UnpackRefundedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Refunded(uint256 indexed taskId, address indexed poster, uint256 amount)
func (escrowVaultV2 *EscrowVaultV2) UnpackRefundedEvent(log *types.Log) (*EscrowVaultV2Refunded, error) {
	event := "Refunded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2Refunded)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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

// EscrowVaultV2Released represents a Released event raised by the EscrowVaultV2 contract.
type EscrowVaultV2Released struct {
	TaskId *big.Int
	Worker common.Address
	Amount *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const EscrowVaultV2ReleasedEventName = "Released"

// ContractEventName returns the user-defined event name.
func (EscrowVaultV2Released) ContractEventName() string {
	return EscrowVaultV2ReleasedEventName
}

// UnpackReleasedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Released(uint256 indexed taskId, address indexed worker, uint256 amount)
func (escrowVaultV2 *EscrowVaultV2) UnpackReleasedEvent(log *types.Log) (*EscrowVaultV2Released, error) {
	event := "Released"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != escrowVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EscrowVaultV2Released)
	if len(log.Data) > 0 {
		if err := escrowVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range escrowVaultV2.abi.Events[event].Inputs {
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
func (escrowVaultV2 *EscrowVaultV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], escrowVaultV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return escrowVaultV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], escrowVaultV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return escrowVaultV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], escrowVaultV2.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return escrowVaultV2.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// EscrowVaultV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the EscrowVaultV2 contract.
type EscrowVaultV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func EscrowVaultV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (escrowVaultV2 *EscrowVaultV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*EscrowVaultV2OwnableUnauthorizedAccount, error) {
	out := new(EscrowVaultV2OwnableUnauthorizedAccount)
	if err := escrowVaultV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EscrowVaultV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the EscrowVaultV2 contract.
type EscrowVaultV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func EscrowVaultV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (escrowVaultV2 *EscrowVaultV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*EscrowVaultV2ReentrancyGuardReentrantCall, error) {
	out := new(EscrowVaultV2ReentrancyGuardReentrantCall)
	if err := escrowVaultV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EscrowVaultV2SafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the EscrowVaultV2 contract.
type EscrowVaultV2SafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func EscrowVaultV2SafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (escrowVaultV2 *EscrowVaultV2) UnpackSafeERC20FailedOperationError(raw []byte) (*EscrowVaultV2SafeERC20FailedOperation, error) {
	out := new(EscrowVaultV2SafeERC20FailedOperation)
	if err := escrowVaultV2.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
