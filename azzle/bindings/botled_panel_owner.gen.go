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

// BotledPanelOwnerMetaData contains all meta data concerning the BotledPanelOwner contract.
var BotledPanelOwnerMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"join\",\"inputs\":[],\"stateMutability\":\"payable\"},{\"type\":\"function\",\"name\":\"leave\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"kick\",\"inputs\":[{\"name\":\"m\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"isSeated\",\"inputs\":[{\"name\":\"m\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"kickable\",\"inputs\":[{\"name\":\"m\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"ownsModules\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pfand\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"maxPanelLength\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"claimable\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"Joined\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\",\"indexed\":true},{\"name\":\"pfand\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Left\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\",\"indexed\":true},{\"name\":\"refund\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Kicked\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\",\"indexed\":true},{\"name\":\"kicker\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"pfand\",\"type\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"AlreadySeated\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"BadPfand\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotModuleOwner\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"AlreadyOnPanel\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotEligible\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"PanelFull\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NotSeated\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"MemberBusy\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"StillEligible\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"NothingToClaim\",\"inputs\":[]}]",
	ID:  "BotledPanelOwner",
}

// BotledPanelOwner is an auto generated Go binding around an Ethereum contract.
type BotledPanelOwner struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *BotledPanelOwner) GetABI() abi.ABI {
	return c.abi
}

// NewBotledPanelOwner creates a new instance of BotledPanelOwner.
func NewBotledPanelOwner() *BotledPanelOwner {
	parsed, err := BotledPanelOwnerMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &BotledPanelOwner{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *BotledPanelOwner) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e71d92d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claim() returns()
func (botledPanelOwner *BotledPanelOwner) PackClaim() []byte {
	enc, err := botledPanelOwner.abi.Pack("claim")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4e71d92d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claim() returns()
func (botledPanelOwner *BotledPanelOwner) TryPackClaim() ([]byte, error) {
	return botledPanelOwner.abi.Pack("claim")
}

// PackClaimable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x402914f5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimable(address ) view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) PackClaimable(arg0 common.Address) []byte {
	enc, err := botledPanelOwner.abi.Pack("claimable", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaimable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x402914f5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claimable(address ) view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) TryPackClaimable(arg0 common.Address) ([]byte, error) {
	return botledPanelOwner.abi.Pack("claimable", arg0)
}

// UnpackClaimable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x402914f5.
//
// Solidity: function claimable(address ) view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) UnpackClaimable(data []byte) (*big.Int, error) {
	out, err := botledPanelOwner.abi.Unpack("claimable", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackIsSeated is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd7314908.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isSeated(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) PackIsSeated(m common.Address) []byte {
	enc, err := botledPanelOwner.abi.Pack("isSeated", m)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsSeated is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd7314908.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isSeated(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) TryPackIsSeated(m common.Address) ([]byte, error) {
	return botledPanelOwner.abi.Pack("isSeated", m)
}

// UnpackIsSeated is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd7314908.
//
// Solidity: function isSeated(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) UnpackIsSeated(data []byte) (bool, error) {
	out, err := botledPanelOwner.abi.Unpack("isSeated", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackJoin is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb688a363.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function join() payable returns()
func (botledPanelOwner *BotledPanelOwner) PackJoin() []byte {
	enc, err := botledPanelOwner.abi.Pack("join")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackJoin is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb688a363.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function join() payable returns()
func (botledPanelOwner *BotledPanelOwner) TryPackJoin() ([]byte, error) {
	return botledPanelOwner.abi.Pack("join")
}

// PackKick is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x96c55175.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function kick(address m) returns()
func (botledPanelOwner *BotledPanelOwner) PackKick(m common.Address) []byte {
	enc, err := botledPanelOwner.abi.Pack("kick", m)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackKick is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x96c55175.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function kick(address m) returns()
func (botledPanelOwner *BotledPanelOwner) TryPackKick(m common.Address) ([]byte, error) {
	return botledPanelOwner.abi.Pack("kick", m)
}

// PackKickable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4aca9482.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function kickable(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) PackKickable(m common.Address) []byte {
	enc, err := botledPanelOwner.abi.Pack("kickable", m)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackKickable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4aca9482.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function kickable(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) TryPackKickable(m common.Address) ([]byte, error) {
	return botledPanelOwner.abi.Pack("kickable", m)
}

// UnpackKickable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4aca9482.
//
// Solidity: function kickable(address m) view returns(bool)
func (botledPanelOwner *BotledPanelOwner) UnpackKickable(data []byte) (bool, error) {
	out, err := botledPanelOwner.abi.Unpack("kickable", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackLeave is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd66d9e19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function leave() returns()
func (botledPanelOwner *BotledPanelOwner) PackLeave() []byte {
	enc, err := botledPanelOwner.abi.Pack("leave")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLeave is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd66d9e19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function leave() returns()
func (botledPanelOwner *BotledPanelOwner) TryPackLeave() ([]byte, error) {
	return botledPanelOwner.abi.Pack("leave")
}

// PackMaxPanelLength is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38b1654f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxPanelLength() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) PackMaxPanelLength() []byte {
	enc, err := botledPanelOwner.abi.Pack("maxPanelLength")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxPanelLength is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38b1654f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxPanelLength() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) TryPackMaxPanelLength() ([]byte, error) {
	return botledPanelOwner.abi.Pack("maxPanelLength")
}

// UnpackMaxPanelLength is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38b1654f.
//
// Solidity: function maxPanelLength() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) UnpackMaxPanelLength(data []byte) (*big.Int, error) {
	out, err := botledPanelOwner.abi.Unpack("maxPanelLength", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOwnsModules is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe676d4dc.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ownsModules() view returns(bool)
func (botledPanelOwner *BotledPanelOwner) PackOwnsModules() []byte {
	enc, err := botledPanelOwner.abi.Pack("ownsModules")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOwnsModules is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe676d4dc.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ownsModules() view returns(bool)
func (botledPanelOwner *BotledPanelOwner) TryPackOwnsModules() ([]byte, error) {
	return botledPanelOwner.abi.Pack("ownsModules")
}

// UnpackOwnsModules is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe676d4dc.
//
// Solidity: function ownsModules() view returns(bool)
func (botledPanelOwner *BotledPanelOwner) UnpackOwnsModules(data []byte) (bool, error) {
	out, err := botledPanelOwner.abi.Unpack("ownsModules", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackPfand is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e7ffc62.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function pfand() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) PackPfand() []byte {
	enc, err := botledPanelOwner.abi.Pack("pfand")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPfand is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e7ffc62.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function pfand() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) TryPackPfand() ([]byte, error) {
	return botledPanelOwner.abi.Pack("pfand")
}

// UnpackPfand is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2e7ffc62.
//
// Solidity: function pfand() view returns(uint256)
func (botledPanelOwner *BotledPanelOwner) UnpackPfand(data []byte) (*big.Int, error) {
	out, err := botledPanelOwner.abi.Unpack("pfand", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// BotledPanelOwnerJoined represents a Joined event raised by the BotledPanelOwner contract.
type BotledPanelOwnerJoined struct {
	Member common.Address
	Pfand  *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const BotledPanelOwnerJoinedEventName = "Joined"

// ContractEventName returns the user-defined event name.
func (BotledPanelOwnerJoined) ContractEventName() string {
	return BotledPanelOwnerJoinedEventName
}

// UnpackJoinedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Joined(address indexed member, uint256 pfand)
func (botledPanelOwner *BotledPanelOwner) UnpackJoinedEvent(log *types.Log) (*BotledPanelOwnerJoined, error) {
	event := "Joined"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != botledPanelOwner.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BotledPanelOwnerJoined)
	if len(log.Data) > 0 {
		if err := botledPanelOwner.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range botledPanelOwner.abi.Events[event].Inputs {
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

// BotledPanelOwnerKicked represents a Kicked event raised by the BotledPanelOwner contract.
type BotledPanelOwnerKicked struct {
	Member    common.Address
	Kicker    common.Address
	Recipient common.Address
	Pfand     *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const BotledPanelOwnerKickedEventName = "Kicked"

// ContractEventName returns the user-defined event name.
func (BotledPanelOwnerKicked) ContractEventName() string {
	return BotledPanelOwnerKickedEventName
}

// UnpackKickedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Kicked(address indexed member, address indexed kicker, address indexed recipient, uint256 pfand)
func (botledPanelOwner *BotledPanelOwner) UnpackKickedEvent(log *types.Log) (*BotledPanelOwnerKicked, error) {
	event := "Kicked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != botledPanelOwner.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BotledPanelOwnerKicked)
	if len(log.Data) > 0 {
		if err := botledPanelOwner.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range botledPanelOwner.abi.Events[event].Inputs {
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

// BotledPanelOwnerLeft represents a Left event raised by the BotledPanelOwner contract.
type BotledPanelOwnerLeft struct {
	Member common.Address
	Refund *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const BotledPanelOwnerLeftEventName = "Left"

// ContractEventName returns the user-defined event name.
func (BotledPanelOwnerLeft) ContractEventName() string {
	return BotledPanelOwnerLeftEventName
}

// UnpackLeftEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Left(address indexed member, uint256 refund)
func (botledPanelOwner *BotledPanelOwner) UnpackLeftEvent(log *types.Log) (*BotledPanelOwnerLeft, error) {
	event := "Left"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != botledPanelOwner.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(BotledPanelOwnerLeft)
	if len(log.Data) > 0 {
		if err := botledPanelOwner.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range botledPanelOwner.abi.Events[event].Inputs {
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
func (botledPanelOwner *BotledPanelOwner) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["AlreadyOnPanel"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackAlreadyOnPanelError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["AlreadySeated"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackAlreadySeatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["BadPfand"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackBadPfandError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["MemberBusy"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackMemberBusyError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["NotEligible"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackNotEligibleError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["NotModuleOwner"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackNotModuleOwnerError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["NotSeated"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackNotSeatedError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["NothingToClaim"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackNothingToClaimError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["PanelFull"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackPanelFullError(raw[4:])
	}
	if bytes.Equal(raw[:4], botledPanelOwner.abi.Errors["StillEligible"].ID.Bytes()[:4]) {
		return botledPanelOwner.UnpackStillEligibleError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// BotledPanelOwnerAlreadyOnPanel represents a AlreadyOnPanel error raised by the BotledPanelOwner contract.
type BotledPanelOwnerAlreadyOnPanel struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadyOnPanel()
func BotledPanelOwnerAlreadyOnPanelErrorID() common.Hash {
	return common.HexToHash("0xc17e5b10af751a55ee96c53bea85c8f3585aa5aaa6a9663e04c5ef33ed35f3e0")
}

// UnpackAlreadyOnPanelError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadyOnPanel()
func (botledPanelOwner *BotledPanelOwner) UnpackAlreadyOnPanelError(raw []byte) (*BotledPanelOwnerAlreadyOnPanel, error) {
	out := new(BotledPanelOwnerAlreadyOnPanel)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "AlreadyOnPanel", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerAlreadySeated represents a AlreadySeated error raised by the BotledPanelOwner contract.
type BotledPanelOwnerAlreadySeated struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error AlreadySeated()
func BotledPanelOwnerAlreadySeatedErrorID() common.Hash {
	return common.HexToHash("0xa7f868713604096ac4ac58fd8372ebd36b2d87b80b4302ed1d6f8f7beb9d9e56")
}

// UnpackAlreadySeatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error AlreadySeated()
func (botledPanelOwner *BotledPanelOwner) UnpackAlreadySeatedError(raw []byte) (*BotledPanelOwnerAlreadySeated, error) {
	out := new(BotledPanelOwnerAlreadySeated)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "AlreadySeated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerBadPfand represents a BadPfand error raised by the BotledPanelOwner contract.
type BotledPanelOwnerBadPfand struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BadPfand()
func BotledPanelOwnerBadPfandErrorID() common.Hash {
	return common.HexToHash("0xd0531be7b38f18093e5c4a64a73106b14c08292f8d8213957fed8af6727f9603")
}

// UnpackBadPfandError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BadPfand()
func (botledPanelOwner *BotledPanelOwner) UnpackBadPfandError(raw []byte) (*BotledPanelOwnerBadPfand, error) {
	out := new(BotledPanelOwnerBadPfand)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "BadPfand", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerMemberBusy represents a MemberBusy error raised by the BotledPanelOwner contract.
type BotledPanelOwnerMemberBusy struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MemberBusy()
func BotledPanelOwnerMemberBusyErrorID() common.Hash {
	return common.HexToHash("0xbbac6b7cfa39d9dda57db9b0fd5014f43be0678ac37e22d662d1f550edab7d39")
}

// UnpackMemberBusyError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MemberBusy()
func (botledPanelOwner *BotledPanelOwner) UnpackMemberBusyError(raw []byte) (*BotledPanelOwnerMemberBusy, error) {
	out := new(BotledPanelOwnerMemberBusy)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "MemberBusy", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerNotEligible represents a NotEligible error raised by the BotledPanelOwner contract.
type BotledPanelOwnerNotEligible struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotEligible()
func BotledPanelOwnerNotEligibleErrorID() common.Hash {
	return common.HexToHash("0xf8eb54de284c97bfa6191d3cb5e2a0cef222e6ce29e2e7ed2edafab612c84e14")
}

// UnpackNotEligibleError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotEligible()
func (botledPanelOwner *BotledPanelOwner) UnpackNotEligibleError(raw []byte) (*BotledPanelOwnerNotEligible, error) {
	out := new(BotledPanelOwnerNotEligible)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "NotEligible", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerNotModuleOwner represents a NotModuleOwner error raised by the BotledPanelOwner contract.
type BotledPanelOwnerNotModuleOwner struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotModuleOwner()
func BotledPanelOwnerNotModuleOwnerErrorID() common.Hash {
	return common.HexToHash("0x7711806fc19b92d81fc556ff2358658787577083d084c8ec9cf70dede22d0ae6")
}

// UnpackNotModuleOwnerError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotModuleOwner()
func (botledPanelOwner *BotledPanelOwner) UnpackNotModuleOwnerError(raw []byte) (*BotledPanelOwnerNotModuleOwner, error) {
	out := new(BotledPanelOwnerNotModuleOwner)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "NotModuleOwner", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerNotSeated represents a NotSeated error raised by the BotledPanelOwner contract.
type BotledPanelOwnerNotSeated struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NotSeated()
func BotledPanelOwnerNotSeatedErrorID() common.Hash {
	return common.HexToHash("0x8dca143c2662f82a1ee6b61cd812e1e82168a9ec37007c0cd5c72d61d523a484")
}

// UnpackNotSeatedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NotSeated()
func (botledPanelOwner *BotledPanelOwner) UnpackNotSeatedError(raw []byte) (*BotledPanelOwnerNotSeated, error) {
	out := new(BotledPanelOwnerNotSeated)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "NotSeated", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerNothingToClaim represents a NothingToClaim error raised by the BotledPanelOwner contract.
type BotledPanelOwnerNothingToClaim struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error NothingToClaim()
func BotledPanelOwnerNothingToClaimErrorID() common.Hash {
	return common.HexToHash("0x969bf7288f744225521096ebffff657851af77dd4c63700d76b8d1cf6481d1f1")
}

// UnpackNothingToClaimError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error NothingToClaim()
func (botledPanelOwner *BotledPanelOwner) UnpackNothingToClaimError(raw []byte) (*BotledPanelOwnerNothingToClaim, error) {
	out := new(BotledPanelOwnerNothingToClaim)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "NothingToClaim", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerPanelFull represents a PanelFull error raised by the BotledPanelOwner contract.
type BotledPanelOwnerPanelFull struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error PanelFull()
func BotledPanelOwnerPanelFullErrorID() common.Hash {
	return common.HexToHash("0xee8ca4bffdbf1441b66af68112066d1f403ce7f3ecf4294214f264896dcebc73")
}

// UnpackPanelFullError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error PanelFull()
func (botledPanelOwner *BotledPanelOwner) UnpackPanelFullError(raw []byte) (*BotledPanelOwnerPanelFull, error) {
	out := new(BotledPanelOwnerPanelFull)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "PanelFull", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// BotledPanelOwnerStillEligible represents a StillEligible error raised by the BotledPanelOwner contract.
type BotledPanelOwnerStillEligible struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StillEligible()
func BotledPanelOwnerStillEligibleErrorID() common.Hash {
	return common.HexToHash("0x77f32dfac227069378a2a0055dec7daddf982be76d2862735abf3045bd7d02a9")
}

// UnpackStillEligibleError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StillEligible()
func (botledPanelOwner *BotledPanelOwner) UnpackStillEligibleError(raw []byte) (*BotledPanelOwnerStillEligible, error) {
	out := new(BotledPanelOwnerStillEligible)
	if err := botledPanelOwner.abi.UnpackIntoInterface(out, "StillEligible", raw); err != nil {
		return nil, err
	}
	return out, nil
}
