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

// ReputationRegistryMetaData contains all meta data concerning the ReputationRegistry contract.
var ReputationRegistryMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"stakeVerifierBond\",\"inputs\":[],\"stateMutability\":\"payable\"},{\"type\":\"function\",\"name\":\"unstakeVerifierBond\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"signals\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"subject\",\"type\":\"address\"},{\"name\":\"signalType\",\"type\":\"uint8\"},{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"taskTypeHash\",\"type\":\"bytes32\"},{\"name\":\"weight\",\"type\":\"uint256\"},{\"name\":\"timestamp\",\"type\":\"uint256\"},{\"name\":\"payloadHash\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"subjectSignals\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"getSubjectSignalCount\",\"inputs\":[{\"name\":\"subject\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"verifierBond\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitratorReputation\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"signalCount\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"ReputationSignalEmitted\",\"inputs\":[{\"name\":\"signalId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"subject\",\"type\":\"address\",\"indexed\":true},{\"name\":\"signalType\",\"type\":\"uint8\"},{\"name\":\"taskId\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"ReputationReset\",\"inputs\":[{\"name\":\"subject\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"VerifierBondStaked\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"newBond\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"VerifierBondUnstaked\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"newBond\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"VerifierBondSlashed\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"reason\",\"type\":\"bytes32\"}]}]",
	ID:  "ReputationRegistry",
}

// ReputationRegistry is an auto generated Go binding around an Ethereum contract.
type ReputationRegistry struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *ReputationRegistry) GetABI() abi.ABI {
	return c.abi
}

// NewReputationRegistry creates a new instance of ReputationRegistry.
func NewReputationRegistry() *ReputationRegistry {
	parsed, err := ReputationRegistryMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &ReputationRegistry{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *ReputationRegistry) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackArbitratorReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcb1f3217.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitratorReputation(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) PackArbitratorReputation(arg0 common.Address) []byte {
	enc, err := reputationRegistry.abi.Pack("arbitratorReputation", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackArbitratorReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcb1f3217.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function arbitratorReputation(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) TryPackArbitratorReputation(arg0 common.Address) ([]byte, error) {
	return reputationRegistry.abi.Pack("arbitratorReputation", arg0)
}

// UnpackArbitratorReputation is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xcb1f3217.
//
// Solidity: function arbitratorReputation(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) UnpackArbitratorReputation(data []byte) (*big.Int, error) {
	out, err := reputationRegistry.abi.Unpack("arbitratorReputation", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackGetSubjectSignalCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04a68640.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getSubjectSignalCount(address subject) view returns(uint256)
func (reputationRegistry *ReputationRegistry) PackGetSubjectSignalCount(subject common.Address) []byte {
	enc, err := reputationRegistry.abi.Pack("getSubjectSignalCount", subject)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetSubjectSignalCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x04a68640.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getSubjectSignalCount(address subject) view returns(uint256)
func (reputationRegistry *ReputationRegistry) TryPackGetSubjectSignalCount(subject common.Address) ([]byte, error) {
	return reputationRegistry.abi.Pack("getSubjectSignalCount", subject)
}

// UnpackGetSubjectSignalCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x04a68640.
//
// Solidity: function getSubjectSignalCount(address subject) view returns(uint256)
func (reputationRegistry *ReputationRegistry) UnpackGetSubjectSignalCount(data []byte) (*big.Int, error) {
	out, err := reputationRegistry.abi.Unpack("getSubjectSignalCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSignalCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xae0041aa.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function signalCount() view returns(uint256)
func (reputationRegistry *ReputationRegistry) PackSignalCount() []byte {
	enc, err := reputationRegistry.abi.Pack("signalCount")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSignalCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xae0041aa.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function signalCount() view returns(uint256)
func (reputationRegistry *ReputationRegistry) TryPackSignalCount() ([]byte, error) {
	return reputationRegistry.abi.Pack("signalCount")
}

// UnpackSignalCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xae0041aa.
//
// Solidity: function signalCount() view returns(uint256)
func (reputationRegistry *ReputationRegistry) UnpackSignalCount(data []byte) (*big.Int, error) {
	out, err := reputationRegistry.abi.Unpack("signalCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSignals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47c740cd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function signals(uint256 ) view returns(address subject, uint8 signalType, uint256 taskId, bytes32 taskTypeHash, uint256 weight, uint256 timestamp, bytes32 payloadHash)
func (reputationRegistry *ReputationRegistry) PackSignals(arg0 *big.Int) []byte {
	enc, err := reputationRegistry.abi.Pack("signals", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSignals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x47c740cd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function signals(uint256 ) view returns(address subject, uint8 signalType, uint256 taskId, bytes32 taskTypeHash, uint256 weight, uint256 timestamp, bytes32 payloadHash)
func (reputationRegistry *ReputationRegistry) TryPackSignals(arg0 *big.Int) ([]byte, error) {
	return reputationRegistry.abi.Pack("signals", arg0)
}

// ReputationRegistrySignalsOutput serves as a container for the return parameters of contract
// method Signals.
type ReputationRegistrySignalsOutput struct {
	Subject      common.Address
	SignalType   uint8
	TaskId       *big.Int
	TaskTypeHash [32]byte
	Weight       *big.Int
	Timestamp    *big.Int
	PayloadHash  [32]byte
}

// UnpackSignals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x47c740cd.
//
// Solidity: function signals(uint256 ) view returns(address subject, uint8 signalType, uint256 taskId, bytes32 taskTypeHash, uint256 weight, uint256 timestamp, bytes32 payloadHash)
func (reputationRegistry *ReputationRegistry) UnpackSignals(data []byte) (ReputationRegistrySignalsOutput, error) {
	out, err := reputationRegistry.abi.Unpack("signals", data)
	outstruct := new(ReputationRegistrySignalsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Subject = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.SignalType = *abi.ConvertType(out[1], new(uint8)).(*uint8)
	outstruct.TaskId = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.TaskTypeHash = *abi.ConvertType(out[3], new([32]byte)).(*[32]byte)
	outstruct.Weight = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	outstruct.Timestamp = abi.ConvertType(out[5], new(big.Int)).(*big.Int)
	outstruct.PayloadHash = *abi.ConvertType(out[6], new([32]byte)).(*[32]byte)
	return *outstruct, nil
}

// PackStakeVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7beb470d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stakeVerifierBond() payable returns()
func (reputationRegistry *ReputationRegistry) PackStakeVerifierBond() []byte {
	enc, err := reputationRegistry.abi.Pack("stakeVerifierBond")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStakeVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7beb470d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stakeVerifierBond() payable returns()
func (reputationRegistry *ReputationRegistry) TryPackStakeVerifierBond() ([]byte, error) {
	return reputationRegistry.abi.Pack("stakeVerifierBond")
}

// PackSubjectSignals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2effeef9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function subjectSignals(address , uint256 ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) PackSubjectSignals(arg0 common.Address, arg1 *big.Int) []byte {
	enc, err := reputationRegistry.abi.Pack("subjectSignals", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSubjectSignals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2effeef9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function subjectSignals(address , uint256 ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) TryPackSubjectSignals(arg0 common.Address, arg1 *big.Int) ([]byte, error) {
	return reputationRegistry.abi.Pack("subjectSignals", arg0, arg1)
}

// UnpackSubjectSignals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2effeef9.
//
// Solidity: function subjectSignals(address , uint256 ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) UnpackSubjectSignals(data []byte) (*big.Int, error) {
	out, err := reputationRegistry.abi.Unpack("subjectSignals", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackUnstakeVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfcd04d5e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function unstakeVerifierBond(uint256 amount) returns()
func (reputationRegistry *ReputationRegistry) PackUnstakeVerifierBond(amount *big.Int) []byte {
	enc, err := reputationRegistry.abi.Pack("unstakeVerifierBond", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUnstakeVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfcd04d5e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function unstakeVerifierBond(uint256 amount) returns()
func (reputationRegistry *ReputationRegistry) TryPackUnstakeVerifierBond(amount *big.Int) ([]byte, error) {
	return reputationRegistry.abi.Pack("unstakeVerifierBond", amount)
}

// PackVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc13c5e2a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function verifierBond(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) PackVerifierBond(arg0 common.Address) []byte {
	enc, err := reputationRegistry.abi.Pack("verifierBond", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVerifierBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc13c5e2a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function verifierBond(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) TryPackVerifierBond(arg0 common.Address) ([]byte, error) {
	return reputationRegistry.abi.Pack("verifierBond", arg0)
}

// UnpackVerifierBond is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc13c5e2a.
//
// Solidity: function verifierBond(address ) view returns(uint256)
func (reputationRegistry *ReputationRegistry) UnpackVerifierBond(data []byte) (*big.Int, error) {
	out, err := reputationRegistry.abi.Unpack("verifierBond", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// ReputationRegistryReputationReset represents a ReputationReset event raised by the ReputationRegistry contract.
type ReputationRegistryReputationReset struct {
	Subject common.Address
	Raw     *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryReputationResetEventName = "ReputationReset"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryReputationReset) ContractEventName() string {
	return ReputationRegistryReputationResetEventName
}

// UnpackReputationResetEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ReputationReset(address indexed subject)
func (reputationRegistry *ReputationRegistry) UnpackReputationResetEvent(log *types.Log) (*ReputationRegistryReputationReset, error) {
	event := "ReputationReset"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryReputationReset)
	if len(log.Data) > 0 {
		if err := reputationRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistry.abi.Events[event].Inputs {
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

// ReputationRegistryReputationSignalEmitted represents a ReputationSignalEmitted event raised by the ReputationRegistry contract.
type ReputationRegistryReputationSignalEmitted struct {
	SignalId   *big.Int
	Subject    common.Address
	SignalType uint8
	TaskId     *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryReputationSignalEmittedEventName = "ReputationSignalEmitted"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryReputationSignalEmitted) ContractEventName() string {
	return ReputationRegistryReputationSignalEmittedEventName
}

// UnpackReputationSignalEmittedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ReputationSignalEmitted(uint256 indexed signalId, address indexed subject, uint8 signalType, uint256 taskId)
func (reputationRegistry *ReputationRegistry) UnpackReputationSignalEmittedEvent(log *types.Log) (*ReputationRegistryReputationSignalEmitted, error) {
	event := "ReputationSignalEmitted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryReputationSignalEmitted)
	if len(log.Data) > 0 {
		if err := reputationRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistry.abi.Events[event].Inputs {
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

// ReputationRegistryVerifierBondSlashed represents a VerifierBondSlashed event raised by the ReputationRegistry contract.
type ReputationRegistryVerifierBondSlashed struct {
	Verifier common.Address
	Amount   *big.Int
	Reason   [32]byte
	Raw      *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryVerifierBondSlashedEventName = "VerifierBondSlashed"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryVerifierBondSlashed) ContractEventName() string {
	return ReputationRegistryVerifierBondSlashedEventName
}

// UnpackVerifierBondSlashedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event VerifierBondSlashed(address indexed verifier, uint256 amount, bytes32 reason)
func (reputationRegistry *ReputationRegistry) UnpackVerifierBondSlashedEvent(log *types.Log) (*ReputationRegistryVerifierBondSlashed, error) {
	event := "VerifierBondSlashed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryVerifierBondSlashed)
	if len(log.Data) > 0 {
		if err := reputationRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistry.abi.Events[event].Inputs {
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

// ReputationRegistryVerifierBondStaked represents a VerifierBondStaked event raised by the ReputationRegistry contract.
type ReputationRegistryVerifierBondStaked struct {
	Verifier common.Address
	Amount   *big.Int
	NewBond  *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryVerifierBondStakedEventName = "VerifierBondStaked"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryVerifierBondStaked) ContractEventName() string {
	return ReputationRegistryVerifierBondStakedEventName
}

// UnpackVerifierBondStakedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event VerifierBondStaked(address indexed verifier, uint256 amount, uint256 newBond)
func (reputationRegistry *ReputationRegistry) UnpackVerifierBondStakedEvent(log *types.Log) (*ReputationRegistryVerifierBondStaked, error) {
	event := "VerifierBondStaked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryVerifierBondStaked)
	if len(log.Data) > 0 {
		if err := reputationRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistry.abi.Events[event].Inputs {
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

// ReputationRegistryVerifierBondUnstaked represents a VerifierBondUnstaked event raised by the ReputationRegistry contract.
type ReputationRegistryVerifierBondUnstaked struct {
	Verifier common.Address
	Amount   *big.Int
	NewBond  *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryVerifierBondUnstakedEventName = "VerifierBondUnstaked"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryVerifierBondUnstaked) ContractEventName() string {
	return ReputationRegistryVerifierBondUnstakedEventName
}

// UnpackVerifierBondUnstakedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event VerifierBondUnstaked(address indexed verifier, uint256 amount, uint256 newBond)
func (reputationRegistry *ReputationRegistry) UnpackVerifierBondUnstakedEvent(log *types.Log) (*ReputationRegistryVerifierBondUnstaked, error) {
	event := "VerifierBondUnstaked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistry.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryVerifierBondUnstaked)
	if len(log.Data) > 0 {
		if err := reputationRegistry.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistry.abi.Events[event].Inputs {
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
