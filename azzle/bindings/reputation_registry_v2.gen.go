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

// ReputationRegistryV2MetaData contains all meta data concerning the ReputationRegistryV2 contract.
var ReputationRegistryV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"reputation\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"completed\",\"type\":\"uint64\"},{\"name\":\"wins\",\"type\":\"uint64\"},{\"name\":\"losses\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"recorded\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"graph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"CompletionRecorded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"DisputeRecorded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"winner\",\"type\":\"address\"},{\"name\":\"loser\",\"type\":\"address\"},{\"name\":\"neutral\",\"type\":\"bool\"}]},{\"type\":\"event\",\"name\":\"PosterExpiryRecorded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true},{\"name\":\"worker\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"UnresolvedDisputeRecorded\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"poster\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]}]",
	ID:  "ReputationRegistryV2",
}

// ReputationRegistryV2 is an auto generated Go binding around an Ethereum contract.
type ReputationRegistryV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *ReputationRegistryV2) GetABI() abi.ABI {
	return c.abi
}

// NewReputationRegistryV2 creates a new instance of ReputationRegistryV2.
func NewReputationRegistryV2() *ReputationRegistryV2 {
	parsed, err := ReputationRegistryV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &ReputationRegistryV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *ReputationRegistryV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitration() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) PackArbitration() []byte {
	enc, err := reputationRegistryV2.abi.Pack("arbitration")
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
func (reputationRegistryV2 *ReputationRegistryV2) TryPackArbitration() ([]byte, error) {
	return reputationRegistryV2.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := reputationRegistryV2.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function graph() view returns(address, address)
func (reputationRegistryV2 *ReputationRegistryV2) PackGraph() []byte {
	enc, err := reputationRegistryV2.abi.Pack("graph")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function graph() view returns(address, address)
func (reputationRegistryV2 *ReputationRegistryV2) TryPackGraph() ([]byte, error) {
	return reputationRegistryV2.abi.Pack("graph")
}

// ReputationRegistryV2GraphOutput serves as a container for the return parameters of contract
// method Graph.
type ReputationRegistryV2GraphOutput struct {
	Arg0 common.Address
	Arg1 common.Address
}

// UnpackGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbf20f502.
//
// Solidity: function graph() view returns(address, address)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackGraph(data []byte) (ReputationRegistryV2GraphOutput, error) {
	out, err := reputationRegistryV2.abi.Unpack("graph", data)
	outstruct := new(ReputationRegistryV2GraphOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Arg0 = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Arg1 = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	return *outstruct, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) PackOwner() []byte {
	enc, err := reputationRegistryV2.abi.Pack("owner")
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
func (reputationRegistryV2 *ReputationRegistryV2) TryPackOwner() ([]byte, error) {
	return reputationRegistryV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := reputationRegistryV2.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRecorded is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x60b2267b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function recorded(uint256 ) view returns(bool)
func (reputationRegistryV2 *ReputationRegistryV2) PackRecorded(arg0 *big.Int) []byte {
	enc, err := reputationRegistryV2.abi.Pack("recorded", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRecorded is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x60b2267b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function recorded(uint256 ) view returns(bool)
func (reputationRegistryV2 *ReputationRegistryV2) TryPackRecorded(arg0 *big.Int) ([]byte, error) {
	return reputationRegistryV2.abi.Pack("recorded", arg0)
}

// UnpackRecorded is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x60b2267b.
//
// Solidity: function recorded(uint256 ) view returns(bool)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackRecorded(data []byte) (bool, error) {
	out, err := reputationRegistryV2.abi.Unpack("recorded", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b103999.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function registry() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) PackRegistry() []byte {
	enc, err := reputationRegistryV2.abi.Pack("registry")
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
func (reputationRegistryV2 *ReputationRegistryV2) TryPackRegistry() ([]byte, error) {
	return reputationRegistryV2.abi.Pack("registry")
}

// UnpackRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b103999.
//
// Solidity: function registry() view returns(address)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackRegistry(data []byte) (common.Address, error) {
	out, err := reputationRegistryV2.abi.Unpack("registry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb9f79451.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reputation(address ) view returns(uint64 completed, uint64 wins, uint64 losses)
func (reputationRegistryV2 *ReputationRegistryV2) PackReputation(arg0 common.Address) []byte {
	enc, err := reputationRegistryV2.abi.Pack("reputation", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb9f79451.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reputation(address ) view returns(uint64 completed, uint64 wins, uint64 losses)
func (reputationRegistryV2 *ReputationRegistryV2) TryPackReputation(arg0 common.Address) ([]byte, error) {
	return reputationRegistryV2.abi.Pack("reputation", arg0)
}

// ReputationRegistryV2ReputationOutput serves as a container for the return parameters of contract
// method Reputation.
type ReputationRegistryV2ReputationOutput struct {
	Completed uint64
	Wins      uint64
	Losses    uint64
}

// UnpackReputation is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb9f79451.
//
// Solidity: function reputation(address ) view returns(uint64 completed, uint64 wins, uint64 losses)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackReputation(data []byte) (ReputationRegistryV2ReputationOutput, error) {
	out, err := reputationRegistryV2.abi.Unpack("reputation", data)
	outstruct := new(ReputationRegistryV2ReputationOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Completed = *abi.ConvertType(out[0], new(uint64)).(*uint64)
	outstruct.Wins = *abi.ConvertType(out[1], new(uint64)).(*uint64)
	outstruct.Losses = *abi.ConvertType(out[2], new(uint64)).(*uint64)
	return *outstruct, nil
}

// PackValidateGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38a8cf7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function validateGraph() view returns(bool)
func (reputationRegistryV2 *ReputationRegistryV2) PackValidateGraph() []byte {
	enc, err := reputationRegistryV2.abi.Pack("validateGraph")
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
func (reputationRegistryV2 *ReputationRegistryV2) TryPackValidateGraph() ([]byte, error) {
	return reputationRegistryV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := reputationRegistryV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// ReputationRegistryV2CompletionRecorded represents a CompletionRecorded event raised by the ReputationRegistryV2 contract.
type ReputationRegistryV2CompletionRecorded struct {
	TaskId *big.Int
	Poster common.Address
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryV2CompletionRecordedEventName = "CompletionRecorded"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryV2CompletionRecorded) ContractEventName() string {
	return ReputationRegistryV2CompletionRecordedEventName
}

// UnpackCompletionRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CompletionRecorded(uint256 indexed taskId, address indexed poster, address indexed worker)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackCompletionRecordedEvent(log *types.Log) (*ReputationRegistryV2CompletionRecorded, error) {
	event := "CompletionRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryV2CompletionRecorded)
	if len(log.Data) > 0 {
		if err := reputationRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistryV2.abi.Events[event].Inputs {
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

// ReputationRegistryV2DisputeRecorded represents a DisputeRecorded event raised by the ReputationRegistryV2 contract.
type ReputationRegistryV2DisputeRecorded struct {
	TaskId  *big.Int
	Winner  common.Address
	Loser   common.Address
	Neutral bool
	Raw     *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryV2DisputeRecordedEventName = "DisputeRecorded"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryV2DisputeRecorded) ContractEventName() string {
	return ReputationRegistryV2DisputeRecordedEventName
}

// UnpackDisputeRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DisputeRecorded(uint256 indexed taskId, address winner, address loser, bool neutral)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackDisputeRecordedEvent(log *types.Log) (*ReputationRegistryV2DisputeRecorded, error) {
	event := "DisputeRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryV2DisputeRecorded)
	if len(log.Data) > 0 {
		if err := reputationRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistryV2.abi.Events[event].Inputs {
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

// ReputationRegistryV2PosterExpiryRecorded represents a PosterExpiryRecorded event raised by the ReputationRegistryV2 contract.
type ReputationRegistryV2PosterExpiryRecorded struct {
	TaskId *big.Int
	Poster common.Address
	Worker common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryV2PosterExpiryRecordedEventName = "PosterExpiryRecorded"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryV2PosterExpiryRecorded) ContractEventName() string {
	return ReputationRegistryV2PosterExpiryRecordedEventName
}

// UnpackPosterExpiryRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PosterExpiryRecorded(uint256 indexed taskId, address indexed poster, address indexed worker)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackPosterExpiryRecordedEvent(log *types.Log) (*ReputationRegistryV2PosterExpiryRecorded, error) {
	event := "PosterExpiryRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryV2PosterExpiryRecorded)
	if len(log.Data) > 0 {
		if err := reputationRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistryV2.abi.Events[event].Inputs {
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

// ReputationRegistryV2UnresolvedDisputeRecorded represents a UnresolvedDisputeRecorded event raised by the ReputationRegistryV2 contract.
type ReputationRegistryV2UnresolvedDisputeRecorded struct {
	TaskId *big.Int
	Poster common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const ReputationRegistryV2UnresolvedDisputeRecordedEventName = "UnresolvedDisputeRecorded"

// ContractEventName returns the user-defined event name.
func (ReputationRegistryV2UnresolvedDisputeRecorded) ContractEventName() string {
	return ReputationRegistryV2UnresolvedDisputeRecordedEventName
}

// UnpackUnresolvedDisputeRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event UnresolvedDisputeRecorded(uint256 indexed taskId, address indexed poster)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackUnresolvedDisputeRecordedEvent(log *types.Log) (*ReputationRegistryV2UnresolvedDisputeRecorded, error) {
	event := "UnresolvedDisputeRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != reputationRegistryV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ReputationRegistryV2UnresolvedDisputeRecorded)
	if len(log.Data) > 0 {
		if err := reputationRegistryV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range reputationRegistryV2.abi.Events[event].Inputs {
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
func (reputationRegistryV2 *ReputationRegistryV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], reputationRegistryV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return reputationRegistryV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// ReputationRegistryV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the ReputationRegistryV2 contract.
type ReputationRegistryV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func ReputationRegistryV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (reputationRegistryV2 *ReputationRegistryV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*ReputationRegistryV2OwnableUnauthorizedAccount, error) {
	out := new(ReputationRegistryV2OwnableUnauthorizedAccount)
	if err := reputationRegistryV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}
