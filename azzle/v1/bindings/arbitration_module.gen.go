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

// ArbitrationModuleMetaData contains all meta data concerning the ArbitrationModule contract.
var ArbitrationModuleMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"registerArbitrator\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"proposeArbitrator\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\"},{\"name\":\"arbitrator\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"escalate\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"resolveDispute\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\"},{\"name\":\"workerBps\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"resolveTimedOut\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"disputes\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"taskId\",\"type\":\"uint256\"},{\"name\":\"initiator\",\"type\":\"address\"},{\"name\":\"snapshotWorker\",\"type\":\"address\"},{\"name\":\"snapshotPoster\",\"type\":\"address\"},{\"name\":\"state\",\"type\":\"uint8\"},{\"name\":\"tier\",\"type\":\"uint8\"},{\"name\":\"assignedArbitrator\",\"type\":\"address\"},{\"name\":\"evidenceHash\",\"type\":\"bytes32\"},{\"name\":\"proposedArbitrator\",\"type\":\"address\"},{\"name\":\"posterConsented\",\"type\":\"bool\"},{\"name\":\"workerConsented\",\"type\":\"bool\"},{\"name\":\"resolutionDeadline\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registeredArbitrator\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"lastRegisteredAt\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"resolvedCount\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"disputeCount\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_TIERS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"REGISTER_REP_POINTS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"RESOLVE_REP_POINTS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MIN_REP_TIER1\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MIN_REP_TIER2\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"RESOLUTION_TIMEOUT\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"REGISTER_COOLDOWN\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MIN_RESOLUTIONS_TIER2\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"escrow\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reputationRegistry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"agentDepositVault\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"fallbackResolver\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"ArbitratorRegistered\",\"inputs\":[{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true},{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"DisputeOpened\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"initiator\",\"type\":\"address\"}]},{\"type\":\"event\",\"name\":\"ArbitratorProposed\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"proposer\",\"type\":\"address\",\"indexed\":true},{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"ArbitratorConsented\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"consenter\",\"type\":\"address\",\"indexed\":true},{\"name\":\"arbitrator\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"TierEscalated\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"newTier\",\"type\":\"uint8\"}]},{\"type\":\"event\",\"name\":\"DisputeResolved\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"workerBps\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"DisputeTimedOut\",\"inputs\":[{\"name\":\"disputeId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"triggeredBy\",\"type\":\"address\",\"indexed\":true}]}]",
	ID:  "ArbitrationModule",
}

// ArbitrationModule is an auto generated Go binding around an Ethereum contract.
type ArbitrationModule struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *ArbitrationModule) GetABI() abi.ABI {
	return c.abi
}

// NewArbitrationModule creates a new instance of ArbitrationModule.
func NewArbitrationModule() *ArbitrationModule {
	parsed, err := ArbitrationModuleMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &ArbitrationModule{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *ArbitrationModule) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMAXTIERS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07c3d4af.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_TIERS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackMAXTIERS() []byte {
	enc, err := arbitrationModule.abi.Pack("MAX_TIERS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXTIERS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x07c3d4af.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_TIERS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackMAXTIERS() ([]byte, error) {
	return arbitrationModule.abi.Pack("MAX_TIERS")
}

// UnpackMAXTIERS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x07c3d4af.
//
// Solidity: function MAX_TIERS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackMAXTIERS(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("MAX_TIERS", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMINREPTIER1 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x67c35b05.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MIN_REP_TIER1() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackMINREPTIER1() []byte {
	enc, err := arbitrationModule.abi.Pack("MIN_REP_TIER1")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMINREPTIER1 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x67c35b05.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MIN_REP_TIER1() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackMINREPTIER1() ([]byte, error) {
	return arbitrationModule.abi.Pack("MIN_REP_TIER1")
}

// UnpackMINREPTIER1 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x67c35b05.
//
// Solidity: function MIN_REP_TIER1() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackMINREPTIER1(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("MIN_REP_TIER1", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMINREPTIER2 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da8a51b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MIN_REP_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackMINREPTIER2() []byte {
	enc, err := arbitrationModule.abi.Pack("MIN_REP_TIER2")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMINREPTIER2 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da8a51b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MIN_REP_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackMINREPTIER2() ([]byte, error) {
	return arbitrationModule.abi.Pack("MIN_REP_TIER2")
}

// UnpackMINREPTIER2 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4da8a51b.
//
// Solidity: function MIN_REP_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackMINREPTIER2(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("MIN_REP_TIER2", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMINRESOLUTIONSTIER2 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7526ffe0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MIN_RESOLUTIONS_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackMINRESOLUTIONSTIER2() []byte {
	enc, err := arbitrationModule.abi.Pack("MIN_RESOLUTIONS_TIER2")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMINRESOLUTIONSTIER2 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7526ffe0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MIN_RESOLUTIONS_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackMINRESOLUTIONSTIER2() ([]byte, error) {
	return arbitrationModule.abi.Pack("MIN_RESOLUTIONS_TIER2")
}

// UnpackMINRESOLUTIONSTIER2 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7526ffe0.
//
// Solidity: function MIN_RESOLUTIONS_TIER2() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackMINRESOLUTIONSTIER2(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("MIN_RESOLUTIONS_TIER2", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackREGISTERCOOLDOWN is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3183e3a4.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function REGISTER_COOLDOWN() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackREGISTERCOOLDOWN() []byte {
	enc, err := arbitrationModule.abi.Pack("REGISTER_COOLDOWN")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackREGISTERCOOLDOWN is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3183e3a4.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function REGISTER_COOLDOWN() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackREGISTERCOOLDOWN() ([]byte, error) {
	return arbitrationModule.abi.Pack("REGISTER_COOLDOWN")
}

// UnpackREGISTERCOOLDOWN is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3183e3a4.
//
// Solidity: function REGISTER_COOLDOWN() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackREGISTERCOOLDOWN(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("REGISTER_COOLDOWN", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackREGISTERREPPOINTS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x19840cdb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function REGISTER_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackREGISTERREPPOINTS() []byte {
	enc, err := arbitrationModule.abi.Pack("REGISTER_REP_POINTS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackREGISTERREPPOINTS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x19840cdb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function REGISTER_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackREGISTERREPPOINTS() ([]byte, error) {
	return arbitrationModule.abi.Pack("REGISTER_REP_POINTS")
}

// UnpackREGISTERREPPOINTS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x19840cdb.
//
// Solidity: function REGISTER_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackREGISTERREPPOINTS(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("REGISTER_REP_POINTS", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRESOLUTIONTIMEOUT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcce7aa5f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function RESOLUTION_TIMEOUT() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackRESOLUTIONTIMEOUT() []byte {
	enc, err := arbitrationModule.abi.Pack("RESOLUTION_TIMEOUT")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRESOLUTIONTIMEOUT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcce7aa5f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function RESOLUTION_TIMEOUT() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackRESOLUTIONTIMEOUT() ([]byte, error) {
	return arbitrationModule.abi.Pack("RESOLUTION_TIMEOUT")
}

// UnpackRESOLUTIONTIMEOUT is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xcce7aa5f.
//
// Solidity: function RESOLUTION_TIMEOUT() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackRESOLUTIONTIMEOUT(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("RESOLUTION_TIMEOUT", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRESOLVEREPPOINTS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da9a503.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function RESOLVE_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackRESOLVEREPPOINTS() []byte {
	enc, err := arbitrationModule.abi.Pack("RESOLVE_REP_POINTS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRESOLVEREPPOINTS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4da9a503.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function RESOLVE_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackRESOLVEREPPOINTS() ([]byte, error) {
	return arbitrationModule.abi.Pack("RESOLVE_REP_POINTS")
}

// UnpackRESOLVEREPPOINTS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4da9a503.
//
// Solidity: function RESOLVE_REP_POINTS() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackRESOLVEREPPOINTS(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("RESOLVE_REP_POINTS", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAgentDepositVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7a6bc667.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function agentDepositVault() view returns(address)
func (arbitrationModule *ArbitrationModule) PackAgentDepositVault() []byte {
	enc, err := arbitrationModule.abi.Pack("agentDepositVault")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAgentDepositVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7a6bc667.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function agentDepositVault() view returns(address)
func (arbitrationModule *ArbitrationModule) TryPackAgentDepositVault() ([]byte, error) {
	return arbitrationModule.abi.Pack("agentDepositVault")
}

// UnpackAgentDepositVault is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7a6bc667.
//
// Solidity: function agentDepositVault() view returns(address)
func (arbitrationModule *ArbitrationModule) UnpackAgentDepositVault(data []byte) (common.Address, error) {
	out, err := arbitrationModule.abi.Unpack("agentDepositVault", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackDisputeCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa28889e1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function disputeCount() view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackDisputeCount() []byte {
	enc, err := arbitrationModule.abi.Pack("disputeCount")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDisputeCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa28889e1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function disputeCount() view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackDisputeCount() ([]byte, error) {
	return arbitrationModule.abi.Pack("disputeCount")
}

// UnpackDisputeCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa28889e1.
//
// Solidity: function disputeCount() view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackDisputeCount(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("disputeCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDisputes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x564a565d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address initiator, address snapshotWorker, address snapshotPoster, uint8 state, uint8 tier, address assignedArbitrator, bytes32 evidenceHash, address proposedArbitrator, bool posterConsented, bool workerConsented, uint256 resolutionDeadline)
func (arbitrationModule *ArbitrationModule) PackDisputes(arg0 *big.Int) []byte {
	enc, err := arbitrationModule.abi.Pack("disputes", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDisputes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x564a565d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address initiator, address snapshotWorker, address snapshotPoster, uint8 state, uint8 tier, address assignedArbitrator, bytes32 evidenceHash, address proposedArbitrator, bool posterConsented, bool workerConsented, uint256 resolutionDeadline)
func (arbitrationModule *ArbitrationModule) TryPackDisputes(arg0 *big.Int) ([]byte, error) {
	return arbitrationModule.abi.Pack("disputes", arg0)
}

// ArbitrationModuleDisputesOutput serves as a container for the return parameters of contract
// method Disputes.
type ArbitrationModuleDisputesOutput struct {
	TaskId             *big.Int
	Initiator          common.Address
	SnapshotWorker     common.Address
	SnapshotPoster     common.Address
	State              uint8
	Tier               uint8
	AssignedArbitrator common.Address
	EvidenceHash       [32]byte
	ProposedArbitrator common.Address
	PosterConsented    bool
	WorkerConsented    bool
	ResolutionDeadline *big.Int
}

// UnpackDisputes is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x564a565d.
//
// Solidity: function disputes(uint256 ) view returns(uint256 taskId, address initiator, address snapshotWorker, address snapshotPoster, uint8 state, uint8 tier, address assignedArbitrator, bytes32 evidenceHash, address proposedArbitrator, bool posterConsented, bool workerConsented, uint256 resolutionDeadline)
func (arbitrationModule *ArbitrationModule) UnpackDisputes(data []byte) (ArbitrationModuleDisputesOutput, error) {
	out, err := arbitrationModule.abi.Unpack("disputes", data)
	outstruct := new(ArbitrationModuleDisputesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.TaskId = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Initiator = *abi.ConvertType(out[1], new(common.Address)).(*common.Address)
	outstruct.SnapshotWorker = *abi.ConvertType(out[2], new(common.Address)).(*common.Address)
	outstruct.SnapshotPoster = *abi.ConvertType(out[3], new(common.Address)).(*common.Address)
	outstruct.State = *abi.ConvertType(out[4], new(uint8)).(*uint8)
	outstruct.Tier = *abi.ConvertType(out[5], new(uint8)).(*uint8)
	outstruct.AssignedArbitrator = *abi.ConvertType(out[6], new(common.Address)).(*common.Address)
	outstruct.EvidenceHash = *abi.ConvertType(out[7], new([32]byte)).(*[32]byte)
	outstruct.ProposedArbitrator = *abi.ConvertType(out[8], new(common.Address)).(*common.Address)
	outstruct.PosterConsented = *abi.ConvertType(out[9], new(bool)).(*bool)
	outstruct.WorkerConsented = *abi.ConvertType(out[10], new(bool)).(*bool)
	outstruct.ResolutionDeadline = abi.ConvertType(out[11], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackEscalate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x038dcf14.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escalate(uint256 disputeId) returns()
func (arbitrationModule *ArbitrationModule) PackEscalate(disputeId *big.Int) []byte {
	enc, err := arbitrationModule.abi.Pack("escalate", disputeId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEscalate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x038dcf14.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function escalate(uint256 disputeId) returns()
func (arbitrationModule *ArbitrationModule) TryPackEscalate(disputeId *big.Int) ([]byte, error) {
	return arbitrationModule.abi.Pack("escalate", disputeId)
}

// PackEscrow is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe2fdcc17.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function escrow() view returns(address)
func (arbitrationModule *ArbitrationModule) PackEscrow() []byte {
	enc, err := arbitrationModule.abi.Pack("escrow")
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
func (arbitrationModule *ArbitrationModule) TryPackEscrow() ([]byte, error) {
	return arbitrationModule.abi.Pack("escrow")
}

// UnpackEscrow is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe2fdcc17.
//
// Solidity: function escrow() view returns(address)
func (arbitrationModule *ArbitrationModule) UnpackEscrow(data []byte) (common.Address, error) {
	out, err := arbitrationModule.abi.Unpack("escrow", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackFallbackResolver is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a2fe54a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function fallbackResolver() view returns(address)
func (arbitrationModule *ArbitrationModule) PackFallbackResolver() []byte {
	enc, err := arbitrationModule.abi.Pack("fallbackResolver")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFallbackResolver is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3a2fe54a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function fallbackResolver() view returns(address)
func (arbitrationModule *ArbitrationModule) TryPackFallbackResolver() ([]byte, error) {
	return arbitrationModule.abi.Pack("fallbackResolver")
}

// UnpackFallbackResolver is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3a2fe54a.
//
// Solidity: function fallbackResolver() view returns(address)
func (arbitrationModule *ArbitrationModule) UnpackFallbackResolver(data []byte) (common.Address, error) {
	out, err := arbitrationModule.abi.Unpack("fallbackResolver", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackLastRegisteredAt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7bebcc6f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function lastRegisteredAt(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackLastRegisteredAt(arg0 common.Address) []byte {
	enc, err := arbitrationModule.abi.Pack("lastRegisteredAt", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLastRegisteredAt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7bebcc6f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function lastRegisteredAt(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackLastRegisteredAt(arg0 common.Address) ([]byte, error) {
	return arbitrationModule.abi.Pack("lastRegisteredAt", arg0)
}

// UnpackLastRegisteredAt is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7bebcc6f.
//
// Solidity: function lastRegisteredAt(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackLastRegisteredAt(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("lastRegisteredAt", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackProposeArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3806fead.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function proposeArbitrator(uint256 disputeId, address arbitrator) returns()
func (arbitrationModule *ArbitrationModule) PackProposeArbitrator(disputeId *big.Int, arbitrator common.Address) []byte {
	enc, err := arbitrationModule.abi.Pack("proposeArbitrator", disputeId, arbitrator)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackProposeArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3806fead.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function proposeArbitrator(uint256 disputeId, address arbitrator) returns()
func (arbitrationModule *ArbitrationModule) TryPackProposeArbitrator(disputeId *big.Int, arbitrator common.Address) ([]byte, error) {
	return arbitrationModule.abi.Pack("proposeArbitrator", disputeId, arbitrator)
}

// PackRegisterArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7d3d58b7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function registerArbitrator(uint256 taskId) returns()
func (arbitrationModule *ArbitrationModule) PackRegisterArbitrator(taskId *big.Int) []byte {
	enc, err := arbitrationModule.abi.Pack("registerArbitrator", taskId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRegisterArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7d3d58b7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function registerArbitrator(uint256 taskId) returns()
func (arbitrationModule *ArbitrationModule) TryPackRegisterArbitrator(taskId *big.Int) ([]byte, error) {
	return arbitrationModule.abi.Pack("registerArbitrator", taskId)
}

// PackRegisteredArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x102367d3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function registeredArbitrator(uint256 , address ) view returns(bool)
func (arbitrationModule *ArbitrationModule) PackRegisteredArbitrator(arg0 *big.Int, arg1 common.Address) []byte {
	enc, err := arbitrationModule.abi.Pack("registeredArbitrator", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRegisteredArbitrator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x102367d3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function registeredArbitrator(uint256 , address ) view returns(bool)
func (arbitrationModule *ArbitrationModule) TryPackRegisteredArbitrator(arg0 *big.Int, arg1 common.Address) ([]byte, error) {
	return arbitrationModule.abi.Pack("registeredArbitrator", arg0, arg1)
}

// UnpackRegisteredArbitrator is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x102367d3.
//
// Solidity: function registeredArbitrator(uint256 , address ) view returns(bool)
func (arbitrationModule *ArbitrationModule) UnpackRegisteredArbitrator(data []byte) (bool, error) {
	out, err := arbitrationModule.abi.Unpack("registeredArbitrator", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackReputationRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8db44e3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reputationRegistry() view returns(address)
func (arbitrationModule *ArbitrationModule) PackReputationRegistry() []byte {
	enc, err := arbitrationModule.abi.Pack("reputationRegistry")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReputationRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc8db44e3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reputationRegistry() view returns(address)
func (arbitrationModule *ArbitrationModule) TryPackReputationRegistry() ([]byte, error) {
	return arbitrationModule.abi.Pack("reputationRegistry")
}

// UnpackReputationRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc8db44e3.
//
// Solidity: function reputationRegistry() view returns(address)
func (arbitrationModule *ArbitrationModule) UnpackReputationRegistry(data []byte) (common.Address, error) {
	out, err := arbitrationModule.abi.Unpack("reputationRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackResolveDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbdc84ac3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function resolveDispute(uint256 disputeId, uint256 workerBps) returns()
func (arbitrationModule *ArbitrationModule) PackResolveDispute(disputeId *big.Int, workerBps *big.Int) []byte {
	enc, err := arbitrationModule.abi.Pack("resolveDispute", disputeId, workerBps)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackResolveDispute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbdc84ac3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function resolveDispute(uint256 disputeId, uint256 workerBps) returns()
func (arbitrationModule *ArbitrationModule) TryPackResolveDispute(disputeId *big.Int, workerBps *big.Int) ([]byte, error) {
	return arbitrationModule.abi.Pack("resolveDispute", disputeId, workerBps)
}

// PackResolveTimedOut is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35dc5551.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function resolveTimedOut(uint256 disputeId) returns()
func (arbitrationModule *ArbitrationModule) PackResolveTimedOut(disputeId *big.Int) []byte {
	enc, err := arbitrationModule.abi.Pack("resolveTimedOut", disputeId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackResolveTimedOut is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35dc5551.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function resolveTimedOut(uint256 disputeId) returns()
func (arbitrationModule *ArbitrationModule) TryPackResolveTimedOut(disputeId *big.Int) ([]byte, error) {
	return arbitrationModule.abi.Pack("resolveTimedOut", disputeId)
}

// PackResolvedCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1eac3281.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function resolvedCount(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) PackResolvedCount(arg0 common.Address) []byte {
	enc, err := arbitrationModule.abi.Pack("resolvedCount", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackResolvedCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1eac3281.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function resolvedCount(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) TryPackResolvedCount(arg0 common.Address) ([]byte, error) {
	return arbitrationModule.abi.Pack("resolvedCount", arg0)
}

// UnpackResolvedCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1eac3281.
//
// Solidity: function resolvedCount(address ) view returns(uint256)
func (arbitrationModule *ArbitrationModule) UnpackResolvedCount(data []byte) (*big.Int, error) {
	out, err := arbitrationModule.abi.Unpack("resolvedCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskRegistry is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9e498f16.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskRegistry() view returns(address)
func (arbitrationModule *ArbitrationModule) PackTaskRegistry() []byte {
	enc, err := arbitrationModule.abi.Pack("taskRegistry")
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
func (arbitrationModule *ArbitrationModule) TryPackTaskRegistry() ([]byte, error) {
	return arbitrationModule.abi.Pack("taskRegistry")
}

// UnpackTaskRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9e498f16.
//
// Solidity: function taskRegistry() view returns(address)
func (arbitrationModule *ArbitrationModule) UnpackTaskRegistry(data []byte) (common.Address, error) {
	out, err := arbitrationModule.abi.Unpack("taskRegistry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// ArbitrationModuleArbitratorConsented represents a ArbitratorConsented event raised by the ArbitrationModule contract.
type ArbitrationModuleArbitratorConsented struct {
	DisputeId  *big.Int
	Consenter  common.Address
	Arbitrator common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleArbitratorConsentedEventName = "ArbitratorConsented"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleArbitratorConsented) ContractEventName() string {
	return ArbitrationModuleArbitratorConsentedEventName
}

// UnpackArbitratorConsentedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ArbitratorConsented(uint256 indexed disputeId, address indexed consenter, address indexed arbitrator)
func (arbitrationModule *ArbitrationModule) UnpackArbitratorConsentedEvent(log *types.Log) (*ArbitrationModuleArbitratorConsented, error) {
	event := "ArbitratorConsented"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleArbitratorConsented)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleArbitratorProposed represents a ArbitratorProposed event raised by the ArbitrationModule contract.
type ArbitrationModuleArbitratorProposed struct {
	DisputeId  *big.Int
	Proposer   common.Address
	Arbitrator common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleArbitratorProposedEventName = "ArbitratorProposed"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleArbitratorProposed) ContractEventName() string {
	return ArbitrationModuleArbitratorProposedEventName
}

// UnpackArbitratorProposedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ArbitratorProposed(uint256 indexed disputeId, address indexed proposer, address indexed arbitrator)
func (arbitrationModule *ArbitrationModule) UnpackArbitratorProposedEvent(log *types.Log) (*ArbitrationModuleArbitratorProposed, error) {
	event := "ArbitratorProposed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleArbitratorProposed)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleArbitratorRegistered represents a ArbitratorRegistered event raised by the ArbitrationModule contract.
type ArbitrationModuleArbitratorRegistered struct {
	Arbitrator common.Address
	TaskId     *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleArbitratorRegisteredEventName = "ArbitratorRegistered"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleArbitratorRegistered) ContractEventName() string {
	return ArbitrationModuleArbitratorRegisteredEventName
}

// UnpackArbitratorRegisteredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ArbitratorRegistered(address indexed arbitrator, uint256 indexed taskId)
func (arbitrationModule *ArbitrationModule) UnpackArbitratorRegisteredEvent(log *types.Log) (*ArbitrationModuleArbitratorRegistered, error) {
	event := "ArbitratorRegistered"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleArbitratorRegistered)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleDisputeOpened represents a DisputeOpened event raised by the ArbitrationModule contract.
type ArbitrationModuleDisputeOpened struct {
	DisputeId *big.Int
	TaskId    *big.Int
	Initiator common.Address
	Raw       *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleDisputeOpenedEventName = "DisputeOpened"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleDisputeOpened) ContractEventName() string {
	return ArbitrationModuleDisputeOpenedEventName
}

// UnpackDisputeOpenedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DisputeOpened(uint256 indexed disputeId, uint256 indexed taskId, address initiator)
func (arbitrationModule *ArbitrationModule) UnpackDisputeOpenedEvent(log *types.Log) (*ArbitrationModuleDisputeOpened, error) {
	event := "DisputeOpened"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleDisputeOpened)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleDisputeResolved represents a DisputeResolved event raised by the ArbitrationModule contract.
type ArbitrationModuleDisputeResolved struct {
	DisputeId *big.Int
	WorkerBps *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleDisputeResolvedEventName = "DisputeResolved"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleDisputeResolved) ContractEventName() string {
	return ArbitrationModuleDisputeResolvedEventName
}

// UnpackDisputeResolvedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DisputeResolved(uint256 indexed disputeId, uint256 workerBps)
func (arbitrationModule *ArbitrationModule) UnpackDisputeResolvedEvent(log *types.Log) (*ArbitrationModuleDisputeResolved, error) {
	event := "DisputeResolved"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleDisputeResolved)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleDisputeTimedOut represents a DisputeTimedOut event raised by the ArbitrationModule contract.
type ArbitrationModuleDisputeTimedOut struct {
	DisputeId   *big.Int
	TriggeredBy common.Address
	Raw         *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleDisputeTimedOutEventName = "DisputeTimedOut"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleDisputeTimedOut) ContractEventName() string {
	return ArbitrationModuleDisputeTimedOutEventName
}

// UnpackDisputeTimedOutEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event DisputeTimedOut(uint256 indexed disputeId, address indexed triggeredBy)
func (arbitrationModule *ArbitrationModule) UnpackDisputeTimedOutEvent(log *types.Log) (*ArbitrationModuleDisputeTimedOut, error) {
	event := "DisputeTimedOut"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleDisputeTimedOut)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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

// ArbitrationModuleTierEscalated represents a TierEscalated event raised by the ArbitrationModule contract.
type ArbitrationModuleTierEscalated struct {
	DisputeId *big.Int
	NewTier   uint8
	Raw       *types.Log // Blockchain specific contextual infos
}

const ArbitrationModuleTierEscalatedEventName = "TierEscalated"

// ContractEventName returns the user-defined event name.
func (ArbitrationModuleTierEscalated) ContractEventName() string {
	return ArbitrationModuleTierEscalatedEventName
}

// UnpackTierEscalatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event TierEscalated(uint256 indexed disputeId, uint8 newTier)
func (arbitrationModule *ArbitrationModule) UnpackTierEscalatedEvent(log *types.Log) (*ArbitrationModuleTierEscalated, error) {
	event := "TierEscalated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != arbitrationModule.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(ArbitrationModuleTierEscalated)
	if len(log.Data) > 0 {
		if err := arbitrationModule.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range arbitrationModule.abi.Events[event].Inputs {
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
