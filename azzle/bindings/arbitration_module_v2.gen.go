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

// ArbitrationModuleV2MetaData contains all meta data concerning the ArbitrationModuleV2 contract.
var ArbitrationModuleV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"submitEvidence\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"evidenceHash\",\"type\":\"bytes32\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"assignArbitrator\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"arbitrator\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"beginRuling\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"rule\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"outcome\",\"type\":\"uint8\"},{\"name\":\"workerBps\",\"type\":\"uint16\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"timeout\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"addPanelMember\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"removePanelMember\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"disputes\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"opener\",\"type\":\"address\"},{\"name\":\"arbitrator\",\"type\":\"address\"},{\"name\":\"posterEvidence\",\"type\":\"bytes32\"},{\"name\":\"workerEvidence\",\"type\":\"bytes32\"},{\"name\":\"evidenceDeadline\",\"type\":\"uint64\"},{\"name\":\"rulingDeadline\",\"type\":\"uint64\"},{\"name\":\"status\",\"type\":\"uint8\"},{\"name\":\"outcome\",\"type\":\"uint8\"},{\"name\":\"slashed\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"panel\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"panelMember\",\"inputs\":[{\"name\":\"index\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"authorized\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"graph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"},{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"panelLength\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"assignmentCursor\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"evidenceWindow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"rulingWindow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"slashCapBps\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"NEUTRAL_BAND_BPS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"escrow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reputation\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"bonds\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"PanelMemberAdded\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"PanelMemberRemoved\",\"inputs\":[{\"name\":\"member\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"DisputeOpened\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"opener\",\"type\":\"address\",\"indexed\":true},{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true},{\"name\":\"evidenceDeadline\",\"type\":\"uint64\"}]},{\"type\":\"event\",\"name\":\"ArbitratorAssigned\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"EvidenceSubmitted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"party\",\"type\":\"address\",\"indexed\":true},{\"name\":\"evidenceHash\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"RulingPhaseStarted\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"rulingDeadline\",\"type\":\"uint64\"}]},{\"type\":\"event\",\"name\":\"Ruled\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"outcome\",\"type\":\"uint8\"},{\"name\":\"workerBps\",\"type\":\"uint16\"}]},{\"type\":\"event\",\"name\":\"ArbitratorSlashed\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]}]",
	ID:  "ArbitrationModuleV2",
}

// ArbitrationModuleV2 is an auto generated Go binding around an Ethereum contract.
type ArbitrationModuleV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *ArbitrationModuleV2) GetABI() abi.ABI {
	return c.abi
}

// NewArbitrationModuleV2 creates a new instance of ArbitrationModuleV2.
func NewArbitrationModuleV2() *ArbitrationModuleV2 {
	parsed, err := ArbitrationModuleV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &ArbitrationModuleV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *ArbitrationModuleV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackNEUTRALBANDBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfe6699a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function NEUTRAL_BAND_BPS() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackNEUTRALBANDBPS() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("NEUTRAL_BAND_BPS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNEUTRALBANDBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdfe6699a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function NEUTRAL_BAND_BPS() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackNEUTRALBANDBPS() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("NEUTRAL_BAND_BPS")
}

// UnpackNEUTRALBANDBPS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdfe6699a.
//
// Solidity: function NEUTRAL_BAND_BPS() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackNEUTRALBANDBPS(data []byte) (uint16, error) {
	out, err := arbitrationModuleV2.abi.Unpack("NEUTRAL_BAND_BPS", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackAddPanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x72dcd3ad.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function addPanelMember(address member) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackAddPanelMember(member common.Address) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("addPanelMember", member)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAddPanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x72dcd3ad.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function addPanelMember(address member) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackAddPanelMember(member common.Address) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("addPanelMember", member)
}

// PackAssignArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8bfd6d09.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function assignArbitrator(uint256 taskId) returns(address arbitrator)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackAssignArbitrator(taskId *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("assignArbitrator", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAssignArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8bfd6d09.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function assignArbitrator(uint256 taskId) returns(address arbitrator)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackAssignArbitrator(taskId *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("assignArbitrator", taskId)
}

// UnpackAssignArbitrator is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8bfd6d09.
//
// Solidity: function assignArbitrator(uint256 taskId) returns(address arbitrator)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackAssignArbitrator(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("assignArbitrator", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackAssignmentCursor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x898c01c9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function assignmentCursor() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackAssignmentCursor() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("assignmentCursor")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAssignmentCursor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x898c01c9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function assignmentCursor() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackAssignmentCursor() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("assignmentCursor")
}

// UnpackAssignmentCursor is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x898c01c9.
//
// Solidity: function assignmentCursor() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackAssignmentCursor(data []byte) (*big.Int, error) {
	out, err := arbitrationModuleV2.abi.Unpack("assignmentCursor", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAuthorized is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb9181611.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function authorized(address ) view returns(bool)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackAuthorized(arg0 common.Address) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("authorized", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAuthorized is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb9181611.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function authorized(address ) view returns(bool)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackAuthorized(arg0 common.Address) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("authorized", arg0)
}

// UnpackAuthorized is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb9181611.
//
// Solidity: function authorized(address ) view returns(bool)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackAuthorized(data []byte) (bool, error) {
	out, err := arbitrationModuleV2.abi.Unpack("authorized", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBeginRuling is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5278ed3b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function beginRuling(uint256 taskId) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackBeginRuling(taskId *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("beginRuling", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBeginRuling is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5278ed3b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function beginRuling(uint256 taskId) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackBeginRuling(taskId *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("beginRuling", taskId)
}

// PackBonds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x135c404e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bonds() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackBonds() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("bonds")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBonds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x135c404e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bonds() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackBonds() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("bonds")
}

// UnpackBonds is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x135c404e.
//
// Solidity: function bonds() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackBonds(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("bonds", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackDisputes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x564a565d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address opener, address arbitrator, bytes32 posterEvidence, bytes32 workerEvidence, uint64 evidenceDeadline, uint64 rulingDeadline, uint8 status, uint8 outcome, uint256 slashed)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackDisputes(arg0 *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("disputes", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDisputes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x564a565d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address opener, address arbitrator, bytes32 posterEvidence, bytes32 workerEvidence, uint64 evidenceDeadline, uint64 rulingDeadline, uint8 status, uint8 outcome, uint256 slashed)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackDisputes(arg0 *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("disputes", arg0)
}

// ArbitrationModuleV2DisputesOutput serves as a container for the return parameters of contract
// method Disputes.
type ArbitrationModuleV2DisputesOutput struct {
	TaskId           *big.Int
	Opener           common.Address
	Arbitrator       common.Address
	PosterEvidence   [32]byte
	WorkerEvidence   [32]byte
	EvidenceDeadline uint64
	RulingDeadline   uint64
	Status           uint8
	Outcome          uint8
	Slashed          *big.Int
}

// UnpackDisputes is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x564a565d.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address opener, address arbitrator, bytes32 posterEvidence, bytes32 workerEvidence, uint64 evidenceDeadline, uint64 rulingDeadline, uint8 status, uint8 outcome, uint256 slashed)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackDisputes(data []byte) (ArbitrationModuleV2DisputesOutput, error) {
	out, err := arbitrationModuleV2.abi.Unpack("disputes", data)
	outstruct := new(ArbitrationModuleV2DisputesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.TaskId = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Opener = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Arbitrator = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.PosterEvidence = *abi.ConvertType(out[3], new([32]byte)).(*[32]byte)
	outstruct.WorkerEvidence = *abi.ConvertType(out[4], new([32]byte)).(*[32]byte)
	outstruct.EvidenceDeadline = *abi.ConvertType(out[5], new(uint64)).(*uint64)
	outstruct.RulingDeadline = *abi.ConvertType(out[6], new(uint64)).(*uint64)
	outstruct.Status = *abi.ConvertType(out[7], new(uint8)).(*uint8)
	outstruct.Outcome = *abi.ConvertType(out[8], new(uint8)).(*uint8)
	outstruct.Slashed = abi.ConvertType(out[9], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackEscrow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe2fdcc17.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrow() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackEscrow() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("escrow")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackEscrow() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("escrow")
}

// UnpackEscrow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe2fdcc17.
//
// Solidity: function escrow() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackEscrow(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("escrow", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackEvidenceWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4b12a551.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function evidenceWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackEvidenceWindow() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("evidenceWindow")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEvidenceWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4b12a551.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function evidenceWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackEvidenceWindow() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("evidenceWindow")
}

// UnpackEvidenceWindow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4b12a551.
//
// Solidity: function evidenceWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackEvidenceWindow(data []byte) (uint64, error) {
	out, err := arbitrationModuleV2.abi.Unpack("evidenceWindow", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function graph() view returns(address, address, address, address, address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackGraph() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("graph")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf20f502.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function graph() view returns(address, address, address, address, address)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackGraph() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("graph")
}

// ArbitrationModuleV2GraphOutput serves as a container for the return parameters of contract
// method Graph.
type ArbitrationModuleV2GraphOutput struct {
	Arg0 common.Address
	Arg1 common.Address
	Arg2 common.Address
	Arg3 common.Address
	Arg4 common.Address
}

// UnpackGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbf20f502.
//
// Solidity: function graph() view returns(address, address, address, address, address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackGraph(data []byte) (ArbitrationModuleV2GraphOutput, error) {
	out, err := arbitrationModuleV2.abi.Unpack("graph", data)
	outstruct := new(ArbitrationModuleV2GraphOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Arg0 = *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	outstruct.Arg1 = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.Arg2 = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.Arg3 = *abi.ConvertType(out[3], new(common.Address)).(*common.Address)
	outstruct.Arg4 = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	return *outstruct, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackOwner() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("owner")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackOwner() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPanel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa07bd09.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function panel(uint256 ) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackPanel(arg0 *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("panel", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPanel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa07bd09.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function panel(uint256 ) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackPanel(arg0 *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("panel", arg0)
}

// UnpackPanel is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa07bd09.
//
// Solidity: function panel(uint256 ) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackPanel(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("panel", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackPanelLength is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4d270c86.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function panelLength() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackPanelLength() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("panelLength")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPanelLength is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4d270c86.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function panelLength() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackPanelLength() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("panelLength")
}

// UnpackPanelLength is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4d270c86.
//
// Solidity: function panelLength() view returns(uint256)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackPanelLength(data []byte) (*big.Int, error) {
	out, err := arbitrationModuleV2.abi.Unpack("panelLength", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0567907.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function panelMember(uint256 index) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackPanelMember(index *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("panelMember", index)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0567907.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function panelMember(uint256 index) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackPanelMember(index *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("panelMember", index)
}

// UnpackPanelMember is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb0567907.
//
// Solidity: function panelMember(uint256 index) view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackPanelMember(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("panelMember", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b103999.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function registry() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackRegistry() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("registry")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackRegistry() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("registry")
}

// UnpackRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b103999.
//
// Solidity: function registry() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackRegistry(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("registry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRemovePanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x05ceaab5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function removePanelMember(address member) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackRemovePanelMember(member common.Address) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("removePanelMember", member)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRemovePanelMember is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x05ceaab5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function removePanelMember(address member) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackRemovePanelMember(member common.Address) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("removePanelMember", member)
}

// PackReputation is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc52164c6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reputation() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackReputation() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("reputation")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackReputation() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("reputation")
}

// UnpackReputation is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc52164c6.
//
// Solidity: function reputation() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackReputation(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("reputation", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRule is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe91e799d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rule(uint256 taskId, uint8 outcome, uint16 workerBps) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackRule(taskId *big.Int, outcome uint8, workerBps uint16) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("rule", taskId, outcome, workerBps)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRule is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe91e799d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rule(uint256 taskId, uint8 outcome, uint16 workerBps) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackRule(taskId *big.Int, outcome uint8, workerBps uint16) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("rule", taskId, outcome, workerBps)
}

// PackRulingWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6599a5a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rulingWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackRulingWindow() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("rulingWindow")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRulingWindow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6599a5a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rulingWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackRulingWindow() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("rulingWindow")
}

// UnpackRulingWindow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6599a5a7.
//
// Solidity: function rulingWindow() view returns(uint64)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackRulingWindow(data []byte) (uint64, error) {
	out, err := arbitrationModuleV2.abi.Unpack("rulingWindow", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackSlashCapBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa44678d9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function slashCapBps() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackSlashCapBps() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("slashCapBps")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSlashCapBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa44678d9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function slashCapBps() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackSlashCapBps() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("slashCapBps")
}

// UnpackSlashCapBps is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa44678d9.
//
// Solidity: function slashCapBps() view returns(uint16)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackSlashCapBps(data []byte) (uint16, error) {
	out, err := arbitrationModuleV2.abi.Unpack("slashCapBps", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackSubmitEvidence is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x912da4db.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function submitEvidence(uint256 taskId, bytes32 evidenceHash) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackSubmitEvidence(taskId *big.Int, evidenceHash [32]byte) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("submitEvidence", taskId, evidenceHash)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSubmitEvidence is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x912da4db.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function submitEvidence(uint256 taskId, bytes32 evidenceHash) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackSubmitEvidence(taskId *big.Int, evidenceHash [32]byte) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("submitEvidence", taskId, evidenceHash)
}

// PackTimeout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x08148f7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function timeout(uint256 taskId) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) PackTimeout(taskId *big.Int) []byte {
	enc, err := arbitrationModuleV2.abi.Pack("timeout", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTimeout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x08148f7a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function timeout(uint256 taskId) returns()
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackTimeout(taskId *big.Int) ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("timeout", taskId)
}

// PackTreasury is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x61d027b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function treasury() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) PackTreasury() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("treasury")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackTreasury() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := arbitrationModuleV2.abi.Unpack("treasury", data)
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
func (arbitrationModuleV2 *ArbitrationModuleV2) PackValidateGraph() []byte {
	enc, err := arbitrationModuleV2.abi.Pack("validateGraph")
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
func (arbitrationModuleV2 *ArbitrationModuleV2) TryPackValidateGraph() ([]byte, error) {
	return arbitrationModuleV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := arbitrationModuleV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// ArbitrationModuleV2ArbitratorAssigned represents a ArbitratorAssigned event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2ArbitratorAssigned struct {
	TaskId     *big.Int
	Arbitrator common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2ArbitratorAssignedEventName = "ArbitratorAssigned"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2ArbitratorAssigned) ContractEventName() string {
	return ArbitrationModuleV2ArbitratorAssignedEventName
}

// UnpackArbitratorAssignedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ArbitratorAssigned(uint256 indexed taskId, address indexed arbitrator)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackArbitratorAssignedEvent(log *types.Log) (*ArbitrationModuleV2ArbitratorAssigned, error) {
	event := "ArbitratorAssigned"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2ArbitratorAssigned)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2ArbitratorSlashed represents a ArbitratorSlashed event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2ArbitratorSlashed struct {
	TaskId     *big.Int
	Arbitrator common.Address
	Amount     *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2ArbitratorSlashedEventName = "ArbitratorSlashed"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2ArbitratorSlashed) ContractEventName() string {
	return ArbitrationModuleV2ArbitratorSlashedEventName
}

// UnpackArbitratorSlashedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ArbitratorSlashed(uint256 indexed taskId, address indexed arbitrator, uint256 amount)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackArbitratorSlashedEvent(log *types.Log) (*ArbitrationModuleV2ArbitratorSlashed, error) {
	event := "ArbitratorSlashed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2ArbitratorSlashed)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2DisputeOpened represents a DisputeOpened event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2DisputeOpened struct {
	TaskId           *big.Int
	Opener           common.Address
	Arbitrator       common.Address
	EvidenceDeadline uint64
	Raw              *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2DisputeOpenedEventName = "DisputeOpened"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2DisputeOpened) ContractEventName() string {
	return ArbitrationModuleV2DisputeOpenedEventName
}

// UnpackDisputeOpenedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DisputeOpened(uint256 indexed taskId, address indexed opener, address indexed arbitrator, uint64 evidenceDeadline)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackDisputeOpenedEvent(log *types.Log) (*ArbitrationModuleV2DisputeOpened, error) {
	event := "DisputeOpened"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2DisputeOpened)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2EvidenceSubmitted represents a EvidenceSubmitted event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2EvidenceSubmitted struct {
	TaskId       *big.Int
	Party        common.Address
	EvidenceHash [32]byte
	Raw          *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2EvidenceSubmittedEventName = "EvidenceSubmitted"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2EvidenceSubmitted) ContractEventName() string {
	return ArbitrationModuleV2EvidenceSubmittedEventName
}

// UnpackEvidenceSubmittedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EvidenceSubmitted(uint256 indexed taskId, address indexed party, bytes32 evidenceHash)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackEvidenceSubmittedEvent(log *types.Log) (*ArbitrationModuleV2EvidenceSubmitted, error) {
	event := "EvidenceSubmitted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2EvidenceSubmitted)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2PanelMemberAdded represents a PanelMemberAdded event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2PanelMemberAdded struct {
	Member common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2PanelMemberAddedEventName = "PanelMemberAdded"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2PanelMemberAdded) ContractEventName() string {
	return ArbitrationModuleV2PanelMemberAddedEventName
}

// UnpackPanelMemberAddedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PanelMemberAdded(address indexed member)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackPanelMemberAddedEvent(log *types.Log) (*ArbitrationModuleV2PanelMemberAdded, error) {
	event := "PanelMemberAdded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2PanelMemberAdded)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2PanelMemberRemoved represents a PanelMemberRemoved event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2PanelMemberRemoved struct {
	Member common.Address
	Raw    *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2PanelMemberRemovedEventName = "PanelMemberRemoved"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2PanelMemberRemoved) ContractEventName() string {
	return ArbitrationModuleV2PanelMemberRemovedEventName
}

// UnpackPanelMemberRemovedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PanelMemberRemoved(address indexed member)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackPanelMemberRemovedEvent(log *types.Log) (*ArbitrationModuleV2PanelMemberRemoved, error) {
	event := "PanelMemberRemoved"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2PanelMemberRemoved)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2Ruled represents a Ruled event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2Ruled struct {
	TaskId    *big.Int
	Outcome   uint8
	WorkerBps uint16
	Raw       *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2RuledEventName = "Ruled"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2Ruled) ContractEventName() string {
	return ArbitrationModuleV2RuledEventName
}

// UnpackRuledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Ruled(uint256 indexed taskId, uint8 outcome, uint16 workerBps)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackRuledEvent(log *types.Log) (*ArbitrationModuleV2Ruled, error) {
	event := "Ruled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2Ruled)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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

// ArbitrationModuleV2RulingPhaseStarted represents a RulingPhaseStarted event raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2RulingPhaseStarted struct {
	TaskId         *big.Int
	RulingDeadline uint64
	Raw            *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleV2RulingPhaseStartedEventName = "RulingPhaseStarted"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleV2RulingPhaseStarted) ContractEventName() string {
	return ArbitrationModuleV2RulingPhaseStartedEventName
}

// UnpackRulingPhaseStartedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RulingPhaseStarted(uint256 indexed taskId, uint64 rulingDeadline)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackRulingPhaseStartedEvent(log *types.Log) (*ArbitrationModuleV2RulingPhaseStarted, error) {
	event := "RulingPhaseStarted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModuleV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleV2RulingPhaseStarted)
	if len(log.Data) > 0 {
		if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModuleV2.abi.Events[event].Inputs {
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
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], arbitrationModuleV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return arbitrationModuleV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], arbitrationModuleV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return arbitrationModuleV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// ArbitrationModuleV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func ArbitrationModuleV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*ArbitrationModuleV2OwnableUnauthorizedAccount, error) {
	out := new(ArbitrationModuleV2OwnableUnauthorizedAccount)
	if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// ArbitrationModuleV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the ArbitrationModuleV2 contract.
type ArbitrationModuleV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func ArbitrationModuleV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (arbitrationModuleV2 *ArbitrationModuleV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*ArbitrationModuleV2ReentrancyGuardReentrantCall, error) {
	out := new(ArbitrationModuleV2ReentrancyGuardReentrantCall)
	if err := arbitrationModuleV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}
