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

// AgentDepositVaultV2MetaData contains all meta data concerning the AgentDepositVaultV2 contract.
var AgentDepositVaultV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"withdraw\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimPayout\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"available\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"withdrawable\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskQuotes\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"entryDeposit\",\"type\":\"uint256\"},{\"name\":\"liveTaskReserve\",\"type\":\"uint256\"},{\"name\":\"accessFee\",\"type\":\"uint256\"},{\"name\":\"exitCompensation\",\"type\":\"uint256\"},{\"name\":\"exitProtocolShare\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskReservations\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"exitCompensation\",\"type\":\"uint256\"},{\"name\":\"exitProtocolShare\",\"type\":\"uint256\"},{\"name\":\"accessCompensation\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"deposits\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reserved\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"activeTaskReservations\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"latchedEntryFloor\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pendingPayouts\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalDeposits\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalReserved\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalPendingPayouts\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"liabilities\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"policy\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"gateway\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"Credited\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Withdrawn\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Reserved\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"ReservationReleased\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"AccessFeeDebited\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"ExitFeeDebited\",\"inputs\":[{\"name\":\"taskId\",\"type\":\"uint256\",\"indexed\":true},{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"harmed\",\"type\":\"address\",\"indexed\":true},{\"name\":\"compensation\",\"type\":\"uint256\"},{\"name\":\"protocolShare\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"PayoutDeferred\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"PayoutClaimed\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "AgentDepositVaultV2",
}

// AgentDepositVaultV2 is an auto generated Go binding around an Ethereum contract.
type AgentDepositVaultV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AgentDepositVaultV2) GetABI() abi.ABI {
	return c.abi
}

// NewAgentDepositVaultV2 creates a new instance of AgentDepositVaultV2.
func NewAgentDepositVaultV2() *AgentDepositVaultV2 {
	parsed, err := AgentDepositVaultV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AgentDepositVaultV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AgentDepositVaultV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackActiveTaskReservations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb4540800.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function activeTaskReservations(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackActiveTaskReservations(arg0 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("activeTaskReservations", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackActiveTaskReservations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb4540800.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function activeTaskReservations(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackActiveTaskReservations(arg0 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("activeTaskReservations", arg0)
}

// UnpackActiveTaskReservations is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb4540800.
//
// Solidity: function activeTaskReservations(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackActiveTaskReservations(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("activeTaskReservations", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackArbitration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b732350.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function arbitration() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackArbitration() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("arbitration")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackArbitration() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackAvailable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x10098ad5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function available(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackAvailable(account common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("available", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAvailable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x10098ad5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function available(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackAvailable(account common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("available", account)
}

// UnpackAvailable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x10098ad5.
//
// Solidity: function available(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackAvailable(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("available", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa8fb26f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azl() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackAzl() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("azl")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackAzl() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackAzl(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackClaimPayout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3648ae6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimPayout(address recipient) returns()
func (agentDepositVaultV2 *AgentDepositVaultV2) PackClaimPayout(recipient common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("claimPayout", recipient)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackClaimPayout(recipient common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("claimPayout", recipient)
}

// PackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc7e286d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackDeposits(arg0 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("deposits", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfc7e286d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackDeposits(arg0 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("deposits", arg0)
}

// UnpackDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfc7e286d.
//
// Solidity: function deposits(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackDeposits(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("deposits", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackGateway is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x116191b6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function gateway() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackGateway() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("gateway")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGateway is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x116191b6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function gateway() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackGateway() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("gateway")
}

// UnpackGateway is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x116191b6.
//
// Solidity: function gateway() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackGateway(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("gateway", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackLatchedEntryFloor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd0430111.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function latchedEntryFloor(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackLatchedEntryFloor(arg0 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("latchedEntryFloor", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLatchedEntryFloor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd0430111.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function latchedEntryFloor(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackLatchedEntryFloor(arg0 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("latchedEntryFloor", arg0)
}

// UnpackLatchedEntryFloor is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd0430111.
//
// Solidity: function latchedEntryFloor(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackLatchedEntryFloor(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("latchedEntryFloor", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLiabilities is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb4add307.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function liabilities() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackLiabilities() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("liabilities")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLiabilities is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb4add307.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function liabilities() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackLiabilities() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("liabilities")
}

// UnpackLiabilities is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb4add307.
//
// Solidity: function liabilities() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackLiabilities(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("liabilities", data)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) PackOwner() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("owner")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackOwner() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("owner", data)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) PackPendingPayouts(arg0 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("pendingPayouts", arg0)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackPendingPayouts(arg0 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("pendingPayouts", arg0)
}

// UnpackPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x784712f2.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackPendingPayouts(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("pendingPayouts", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackPolicy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0505c8c9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function policy() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackPolicy() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("policy")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPolicy is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0505c8c9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function policy() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackPolicy() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("policy")
}

// UnpackPolicy is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0505c8c9.
//
// Solidity: function policy() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackPolicy(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("policy", data)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) PackRegistry() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("registry")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackRegistry() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("registry")
}

// UnpackRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b103999.
//
// Solidity: function registry() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackRegistry(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("registry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackReserved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xda9425e2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reserved(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackReserved(arg0 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("reserved", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReserved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xda9425e2.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reserved(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackReserved(arg0 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("reserved", arg0)
}

// UnpackReserved is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xda9425e2.
//
// Solidity: function reserved(address ) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackReserved(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("reserved", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTaskQuotes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2b965f78.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskQuotes(uint256 ) view returns(uint256 entryDeposit, uint256 liveTaskReserve, uint256 accessFee, uint256 exitCompensation, uint256 exitProtocolShare)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTaskQuotes(arg0 *big.Int) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("taskQuotes", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskQuotes is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2b965f78.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskQuotes(uint256 ) view returns(uint256 entryDeposit, uint256 liveTaskReserve, uint256 accessFee, uint256 exitCompensation, uint256 exitProtocolShare)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTaskQuotes(arg0 *big.Int) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("taskQuotes", arg0)
}

// AgentDepositVaultV2TaskQuotesOutput serves as a container for the return parameters of contract
// method TaskQuotes.
type AgentDepositVaultV2TaskQuotesOutput struct {
	EntryDeposit      *big.Int
	LiveTaskReserve   *big.Int
	AccessFee         *big.Int
	ExitCompensation  *big.Int
	ExitProtocolShare *big.Int
}

// UnpackTaskQuotes is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2b965f78.
//
// Solidity: function taskQuotes(uint256 ) view returns(uint256 entryDeposit, uint256 liveTaskReserve, uint256 accessFee, uint256 exitCompensation, uint256 exitProtocolShare)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTaskQuotes(data []byte) (AgentDepositVaultV2TaskQuotesOutput, error) {
	out, err := agentDepositVaultV2.abi.Unpack("taskQuotes", data)
	outstruct := new(AgentDepositVaultV2TaskQuotesOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.EntryDeposit = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.LiveTaskReserve = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.AccessFee = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.ExitCompensation = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.ExitProtocolShare = abi.ConvertType(out[4], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackTaskReservations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3b06d6d0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskReservations(uint256 , address ) view returns(uint256 amount, uint256 exitCompensation, uint256 exitProtocolShare, uint256 accessCompensation)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTaskReservations(arg0 *big.Int, arg1 common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("taskReservations", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskReservations is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3b06d6d0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskReservations(uint256 , address ) view returns(uint256 amount, uint256 exitCompensation, uint256 exitProtocolShare, uint256 accessCompensation)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTaskReservations(arg0 *big.Int, arg1 common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("taskReservations", arg0, arg1)
}

// AgentDepositVaultV2TaskReservationsOutput serves as a container for the return parameters of contract
// method TaskReservations.
type AgentDepositVaultV2TaskReservationsOutput struct {
	Amount             *big.Int
	ExitCompensation   *big.Int
	ExitProtocolShare  *big.Int
	AccessCompensation *big.Int
}

// UnpackTaskReservations is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3b06d6d0.
//
// Solidity: function taskReservations(uint256 , address ) view returns(uint256 amount, uint256 exitCompensation, uint256 exitProtocolShare, uint256 accessCompensation)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTaskReservations(data []byte) (AgentDepositVaultV2TaskReservationsOutput, error) {
	out, err := agentDepositVaultV2.abi.Unpack("taskReservations", data)
	outstruct := new(AgentDepositVaultV2TaskReservationsOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Amount = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.ExitCompensation = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.ExitProtocolShare = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.AccessCompensation = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	return *outstruct, nil
}

// PackTotalDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7d882097.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalDeposits() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTotalDeposits() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("totalDeposits")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalDeposits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7d882097.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalDeposits() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTotalDeposits() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("totalDeposits")
}

// UnpackTotalDeposits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7d882097.
//
// Solidity: function totalDeposits() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTotalDeposits(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("totalDeposits", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTotalPendingPayouts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xebb47151.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalPendingPayouts() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTotalPendingPayouts() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("totalPendingPayouts")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalPendingPayouts is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xebb47151.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalPendingPayouts() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTotalPendingPayouts() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("totalPendingPayouts")
}

// UnpackTotalPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xebb47151.
//
// Solidity: function totalPendingPayouts() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTotalPendingPayouts(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("totalPendingPayouts", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTotalReserved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc71b0e1c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalReserved() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTotalReserved() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("totalReserved")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalReserved is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc71b0e1c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalReserved() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTotalReserved() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("totalReserved")
}

// UnpackTotalReserved is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc71b0e1c.
//
// Solidity: function totalReserved() view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTotalReserved(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("totalReserved", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTreasury is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x61d027b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function treasury() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackTreasury() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("treasury")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackTreasury() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := agentDepositVaultV2.abi.Unpack("treasury", data)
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
func (agentDepositVaultV2 *AgentDepositVaultV2) PackValidateGraph() []byte {
	enc, err := agentDepositVaultV2.abi.Pack("validateGraph")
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
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackValidateGraph() ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := agentDepositVaultV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x00f714ce.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdraw(uint256 amount, address recipient) returns()
func (agentDepositVaultV2 *AgentDepositVaultV2) PackWithdraw(amount *big.Int, recipient common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("withdraw", amount, recipient)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x00f714ce.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdraw(uint256 amount, address recipient) returns()
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackWithdraw(amount *big.Int, recipient common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("withdraw", amount, recipient)
}

// PackWithdrawable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xce513b6f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdrawable(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) PackWithdrawable(account common.Address) []byte {
	enc, err := agentDepositVaultV2.abi.Pack("withdrawable", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdrawable is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xce513b6f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdrawable(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) TryPackWithdrawable(account common.Address) ([]byte, error) {
	return agentDepositVaultV2.abi.Pack("withdrawable", account)
}

// UnpackWithdrawable is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xce513b6f.
//
// Solidity: function withdrawable(address account) view returns(uint256)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackWithdrawable(data []byte) (*big.Int, error) {
	out, err := agentDepositVaultV2.abi.Unpack("withdrawable", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// AgentDepositVaultV2AccessFeeDebited represents a AccessFeeDebited event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2AccessFeeDebited struct {
	Account common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2AccessFeeDebitedEventName = "AccessFeeDebited"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2AccessFeeDebited) ContractEventName() string {
	return AgentDepositVaultV2AccessFeeDebitedEventName
}

// UnpackAccessFeeDebitedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AccessFeeDebited(address indexed account, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackAccessFeeDebitedEvent(log *types.Log) (*AgentDepositVaultV2AccessFeeDebited, error) {
	event := "AccessFeeDebited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2AccessFeeDebited)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2Credited represents a Credited event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2Credited struct {
	Account common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2CreditedEventName = "Credited"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2Credited) ContractEventName() string {
	return AgentDepositVaultV2CreditedEventName
}

// UnpackCreditedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Credited(address indexed account, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackCreditedEvent(log *types.Log) (*AgentDepositVaultV2Credited, error) {
	event := "Credited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2Credited)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2ExitFeeDebited represents a ExitFeeDebited event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2ExitFeeDebited struct {
	TaskId        *big.Int
	Account       common.Address
	Harmed        common.Address
	Compensation  *big.Int
	ProtocolShare *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2ExitFeeDebitedEventName = "ExitFeeDebited"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2ExitFeeDebited) ContractEventName() string {
	return AgentDepositVaultV2ExitFeeDebitedEventName
}

// UnpackExitFeeDebitedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ExitFeeDebited(uint256 indexed taskId, address indexed account, address indexed harmed, uint256 compensation, uint256 protocolShare)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackExitFeeDebitedEvent(log *types.Log) (*AgentDepositVaultV2ExitFeeDebited, error) {
	event := "ExitFeeDebited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2ExitFeeDebited)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2PayoutClaimed represents a PayoutClaimed event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2PayoutClaimed struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2PayoutClaimedEventName = "PayoutClaimed"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2PayoutClaimed) ContractEventName() string {
	return AgentDepositVaultV2PayoutClaimedEventName
}

// UnpackPayoutClaimedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PayoutClaimed(address indexed account, address indexed recipient, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackPayoutClaimedEvent(log *types.Log) (*AgentDepositVaultV2PayoutClaimed, error) {
	event := "PayoutClaimed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2PayoutClaimed)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2PayoutDeferred represents a PayoutDeferred event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2PayoutDeferred struct {
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2PayoutDeferredEventName = "PayoutDeferred"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2PayoutDeferred) ContractEventName() string {
	return AgentDepositVaultV2PayoutDeferredEventName
}

// UnpackPayoutDeferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PayoutDeferred(address indexed recipient, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackPayoutDeferredEvent(log *types.Log) (*AgentDepositVaultV2PayoutDeferred, error) {
	event := "PayoutDeferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2PayoutDeferred)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2ReservationReleased represents a ReservationReleased event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2ReservationReleased struct {
	TaskId  *big.Int
	Account common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2ReservationReleasedEventName = "ReservationReleased"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2ReservationReleased) ContractEventName() string {
	return AgentDepositVaultV2ReservationReleasedEventName
}

// UnpackReservationReleasedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event ReservationReleased(uint256 indexed taskId, address indexed account, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackReservationReleasedEvent(log *types.Log) (*AgentDepositVaultV2ReservationReleased, error) {
	event := "ReservationReleased"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2ReservationReleased)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2Reserved represents a Reserved event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2Reserved struct {
	TaskId  *big.Int
	Account common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2ReservedEventName = "Reserved"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2Reserved) ContractEventName() string {
	return AgentDepositVaultV2ReservedEventName
}

// UnpackReservedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Reserved(uint256 indexed taskId, address indexed account, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackReservedEvent(log *types.Log) (*AgentDepositVaultV2Reserved, error) {
	event := "Reserved"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2Reserved)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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

// AgentDepositVaultV2Withdrawn represents a Withdrawn event raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2Withdrawn struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const AgentDepositVaultV2WithdrawnEventName = "Withdrawn"

// ContractEventName returns the user-defined event name.
func (AgentDepositVaultV2Withdrawn) ContractEventName() string {
	return AgentDepositVaultV2WithdrawnEventName
}

// UnpackWithdrawnEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Withdrawn(address indexed account, address indexed recipient, uint256 amount)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackWithdrawnEvent(log *types.Log) (*AgentDepositVaultV2Withdrawn, error) {
	event := "Withdrawn"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != agentDepositVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AgentDepositVaultV2Withdrawn)
	if len(log.Data) > 0 {
		if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range agentDepositVaultV2.abi.Events[event].Inputs {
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
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], agentDepositVaultV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return agentDepositVaultV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], agentDepositVaultV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return agentDepositVaultV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], agentDepositVaultV2.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return agentDepositVaultV2.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// AgentDepositVaultV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func AgentDepositVaultV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*AgentDepositVaultV2OwnableUnauthorizedAccount, error) {
	out := new(AgentDepositVaultV2OwnableUnauthorizedAccount)
	if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// AgentDepositVaultV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func AgentDepositVaultV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*AgentDepositVaultV2ReentrancyGuardReentrantCall, error) {
	out := new(AgentDepositVaultV2ReentrancyGuardReentrantCall)
	if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// AgentDepositVaultV2SafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the AgentDepositVaultV2 contract.
type AgentDepositVaultV2SafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func AgentDepositVaultV2SafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (agentDepositVaultV2 *AgentDepositVaultV2) UnpackSafeERC20FailedOperationError(raw []byte) (*AgentDepositVaultV2SafeERC20FailedOperation, error) {
	out := new(AgentDepositVaultV2SafeERC20FailedOperation)
	if err := agentDepositVaultV2.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
