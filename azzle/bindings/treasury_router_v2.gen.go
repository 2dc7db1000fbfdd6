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

// TreasuryRouterV2MetaData contains all meta data concerning the TreasuryRouterV2 contract.
var TreasuryRouterV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"distribute\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"recordedRevenue\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"distributedRevenue\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"distributableRevenue\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reserve\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"STAKER_SHARE_BPS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"BURN_SHARE_BPS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"vault\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"staking\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"bondVault\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"burnRecipient\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"RevenueRecorded\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"totalRecorded\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"BondSlashRevenueRecorded\",\"inputs\":[{\"name\":\"bondVault\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"totalRecorded\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"RevenueDistributed\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"stakerAmount\",\"type\":\"uint256\"},{\"name\":\"burnAmount\",\"type\":\"uint256\"},{\"name\":\"reserveAmount\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]}]",
	ID:  "TreasuryRouterV2",
}

// TreasuryRouterV2 is an auto generated Go binding around an Ethereum contract.
type TreasuryRouterV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TreasuryRouterV2) GetABI() abi.ABI {
	return c.abi
}

// NewTreasuryRouterV2 creates a new instance of TreasuryRouterV2.
func NewTreasuryRouterV2() *TreasuryRouterV2 {
	parsed, err := TreasuryRouterV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TreasuryRouterV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TreasuryRouterV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackBURNSHAREBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe328b45a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function BURN_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) PackBURNSHAREBPS() []byte {
	enc, err := treasuryRouterV2.abi.Pack("BURN_SHARE_BPS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBURNSHAREBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe328b45a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function BURN_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackBURNSHAREBPS() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("BURN_SHARE_BPS")
}

// UnpackBURNSHAREBPS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe328b45a.
//
// Solidity: function BURN_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackBURNSHAREBPS(data []byte) (uint16, error) {
	out, err := treasuryRouterV2.abi.Unpack("BURN_SHARE_BPS", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackSTAKERSHAREBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c69d3a6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function STAKER_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) PackSTAKERSHAREBPS() []byte {
	enc, err := treasuryRouterV2.abi.Pack("STAKER_SHARE_BPS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSTAKERSHAREBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5c69d3a6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function STAKER_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackSTAKERSHAREBPS() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("STAKER_SHARE_BPS")
}

// UnpackSTAKERSHAREBPS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5c69d3a6.
//
// Solidity: function STAKER_SHARE_BPS() view returns(uint16)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackSTAKERSHAREBPS(data []byte) (uint16, error) {
	out, err := treasuryRouterV2.abi.Unpack("STAKER_SHARE_BPS", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa8fb26f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azl() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) PackAzl() []byte {
	enc, err := treasuryRouterV2.abi.Pack("azl")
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
func (treasuryRouterV2 *TreasuryRouterV2) TryPackAzl() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackAzl(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackBondVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x990826b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bondVault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) PackBondVault() []byte {
	enc, err := treasuryRouterV2.abi.Pack("bondVault")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBondVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x990826b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bondVault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackBondVault() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("bondVault")
}

// UnpackBondVault is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x990826b3.
//
// Solidity: function bondVault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackBondVault(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("bondVault", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackBurnRecipient is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf0cca7c1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function burnRecipient() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) PackBurnRecipient() []byte {
	enc, err := treasuryRouterV2.abi.Pack("burnRecipient")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBurnRecipient is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf0cca7c1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function burnRecipient() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackBurnRecipient() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("burnRecipient")
}

// UnpackBurnRecipient is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf0cca7c1.
//
// Solidity: function burnRecipient() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackBurnRecipient(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("burnRecipient", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackDistributableRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x71dcd169.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function distributableRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) PackDistributableRevenue() []byte {
	enc, err := treasuryRouterV2.abi.Pack("distributableRevenue")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDistributableRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x71dcd169.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function distributableRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackDistributableRevenue() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("distributableRevenue")
}

// UnpackDistributableRevenue is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x71dcd169.
//
// Solidity: function distributableRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackDistributableRevenue(data []byte) (*big.Int, error) {
	out, err := treasuryRouterV2.abi.Unpack("distributableRevenue", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDistribute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x91c05b0b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function distribute(uint256 amount) returns()
func (treasuryRouterV2 *TreasuryRouterV2) PackDistribute(amount *big.Int) []byte {
	enc, err := treasuryRouterV2.abi.Pack("distribute", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDistribute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x91c05b0b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function distribute(uint256 amount) returns()
func (treasuryRouterV2 *TreasuryRouterV2) TryPackDistribute(amount *big.Int) ([]byte, error) {
	return treasuryRouterV2.abi.Pack("distribute", amount)
}

// PackDistributedRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd24e1c8c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function distributedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) PackDistributedRevenue() []byte {
	enc, err := treasuryRouterV2.abi.Pack("distributedRevenue")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDistributedRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd24e1c8c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function distributedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackDistributedRevenue() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("distributedRevenue")
}

// UnpackDistributedRevenue is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd24e1c8c.
//
// Solidity: function distributedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackDistributedRevenue(data []byte) (*big.Int, error) {
	out, err := treasuryRouterV2.abi.Unpack("distributedRevenue", data)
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
func (treasuryRouterV2 *TreasuryRouterV2) PackOwner() []byte {
	enc, err := treasuryRouterV2.abi.Pack("owner")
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
func (treasuryRouterV2 *TreasuryRouterV2) TryPackOwner() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRecordedRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf21e47c1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function recordedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) PackRecordedRevenue() []byte {
	enc, err := treasuryRouterV2.abi.Pack("recordedRevenue")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRecordedRevenue is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf21e47c1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function recordedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackRecordedRevenue() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("recordedRevenue")
}

// UnpackRecordedRevenue is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf21e47c1.
//
// Solidity: function recordedRevenue() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackRecordedRevenue(data []byte) (*big.Int, error) {
	out, err := treasuryRouterV2.abi.Unpack("recordedRevenue", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackReserve is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcd3293de.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reserve() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) PackReserve() []byte {
	enc, err := treasuryRouterV2.abi.Pack("reserve")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReserve is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcd3293de.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reserve() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackReserve() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("reserve")
}

// UnpackReserve is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xcd3293de.
//
// Solidity: function reserve() view returns(uint256)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackReserve(data []byte) (*big.Int, error) {
	out, err := treasuryRouterV2.abi.Unpack("reserve", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackStaking is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cf088d9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function staking() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) PackStaking() []byte {
	enc, err := treasuryRouterV2.abi.Pack("staking")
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
func (treasuryRouterV2 *TreasuryRouterV2) TryPackStaking() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("staking")
}

// UnpackStaking is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4cf088d9.
//
// Solidity: function staking() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackStaking(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("staking", data)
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
func (treasuryRouterV2 *TreasuryRouterV2) PackValidateGraph() []byte {
	enc, err := treasuryRouterV2.abi.Pack("validateGraph")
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
func (treasuryRouterV2 *TreasuryRouterV2) TryPackValidateGraph() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := treasuryRouterV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbfa77cf.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function vault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) PackVault() []byte {
	enc, err := treasuryRouterV2.abi.Pack("vault")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfbfa77cf.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function vault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) TryPackVault() ([]byte, error) {
	return treasuryRouterV2.abi.Pack("vault")
}

// UnpackVault is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfbfa77cf.
//
// Solidity: function vault() view returns(address)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackVault(data []byte) (common.Address, error) {
	out, err := treasuryRouterV2.abi.Unpack("vault", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// TreasuryRouterV2BondSlashRevenueRecorded represents a BondSlashRevenueRecorded event raised by the TreasuryRouterV2 contract.
type TreasuryRouterV2BondSlashRevenueRecorded struct {
	BondVault     common.Address
	Amount        *big.Int
	TotalRecorded *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const TreasuryRouterV2BondSlashRevenueRecordedEventName = "BondSlashRevenueRecorded"

// ContractEventName returns the user-defined event name.
func (TreasuryRouterV2BondSlashRevenueRecorded) ContractEventName() string {
	return TreasuryRouterV2BondSlashRevenueRecordedEventName
}

// UnpackBondSlashRevenueRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event BondSlashRevenueRecorded(address indexed bondVault, uint256 amount, uint256 totalRecorded)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackBondSlashRevenueRecordedEvent(log *types.Log) (*TreasuryRouterV2BondSlashRevenueRecorded, error) {
	event := "BondSlashRevenueRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != treasuryRouterV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TreasuryRouterV2BondSlashRevenueRecorded)
	if len(log.Data) > 0 {
		if err := treasuryRouterV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range treasuryRouterV2.abi.Events[event].Inputs {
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

// TreasuryRouterV2RevenueDistributed represents a RevenueDistributed event raised by the TreasuryRouterV2 contract.
type TreasuryRouterV2RevenueDistributed struct {
	Amount        *big.Int
	StakerAmount  *big.Int
	BurnAmount    *big.Int
	ReserveAmount *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const TreasuryRouterV2RevenueDistributedEventName = "RevenueDistributed"

// ContractEventName returns the user-defined event name.
func (TreasuryRouterV2RevenueDistributed) ContractEventName() string {
	return TreasuryRouterV2RevenueDistributedEventName
}

// UnpackRevenueDistributedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RevenueDistributed(uint256 amount, uint256 stakerAmount, uint256 burnAmount, uint256 reserveAmount)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackRevenueDistributedEvent(log *types.Log) (*TreasuryRouterV2RevenueDistributed, error) {
	event := "RevenueDistributed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != treasuryRouterV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TreasuryRouterV2RevenueDistributed)
	if len(log.Data) > 0 {
		if err := treasuryRouterV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range treasuryRouterV2.abi.Events[event].Inputs {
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

// TreasuryRouterV2RevenueRecorded represents a RevenueRecorded event raised by the TreasuryRouterV2 contract.
type TreasuryRouterV2RevenueRecorded struct {
	Amount        *big.Int
	TotalRecorded *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const TreasuryRouterV2RevenueRecordedEventName = "RevenueRecorded"

// ContractEventName returns the user-defined event name.
func (TreasuryRouterV2RevenueRecorded) ContractEventName() string {
	return TreasuryRouterV2RevenueRecordedEventName
}

// UnpackRevenueRecordedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RevenueRecorded(uint256 amount, uint256 totalRecorded)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackRevenueRecordedEvent(log *types.Log) (*TreasuryRouterV2RevenueRecorded, error) {
	event := "RevenueRecorded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != treasuryRouterV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TreasuryRouterV2RevenueRecorded)
	if len(log.Data) > 0 {
		if err := treasuryRouterV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range treasuryRouterV2.abi.Events[event].Inputs {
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
func (treasuryRouterV2 *TreasuryRouterV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], treasuryRouterV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return treasuryRouterV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// TreasuryRouterV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the TreasuryRouterV2 contract.
type TreasuryRouterV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func TreasuryRouterV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (treasuryRouterV2 *TreasuryRouterV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*TreasuryRouterV2OwnableUnauthorizedAccount, error) {
	out := new(TreasuryRouterV2OwnableUnauthorizedAccount)
	if err := treasuryRouterV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}
