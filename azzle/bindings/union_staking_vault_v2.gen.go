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

// UnionStakingVaultV2MetaData contains all meta data concerning the UnionStakingVaultV2 contract.
var UnionStakingVaultV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"stake\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"unstake\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claim\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimPayout\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"bankCredits\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"checkpoint\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"activateStaking\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"creditsOf\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"taskCreditPayer\",\"inputs\":[{\"name\":\"\",\"type\":\"uint256\"},{\"name\":\"\",\"type\":\"bool\"}],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"stakingActive\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"creditIssuanceClosed\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"stakeOf\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accrued\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"rewardDebt\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"bankedCredits\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pendingPayouts\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"creditsRemaining\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalStaked\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"rewardRate\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"rewardFinish\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"lastUpdate\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"rewardDuration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"accRewardPerShare\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalCreditsIssued\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalCreditsSpent\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"outstandingTaskCredits\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"CREDIT_UNIT\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"CREDIT_CAP\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"CREDIT_BASE_STAKE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"CREDIT_PERIOD\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"registry\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"validateGraph\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"StakingActivated\",\"inputs\":[{\"name\":\"timestamp\",\"type\":\"uint256\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"Staked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"Unstaked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"RewardNotified\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"rewardRate\",\"type\":\"uint256\"},{\"name\":\"rewardFinish\",\"type\":\"uint256\"},{\"name\":\"schedulingDust\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"RewardsDistributed\",\"inputs\":[{\"name\":\"emission\",\"type\":\"uint256\"},{\"name\":\"distributed\",\"type\":\"uint256\"},{\"name\":\"undistributed\",\"type\":\"uint256\"},{\"name\":\"roundingDust\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"RewardClaimed\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"PayoutDeferred\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"CreditsBanked\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"},{\"name\":\"balance\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"CreditSpent\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"indexed\":true},{\"name\":\"balance\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"CreditTransferred\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"indexed\":true},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true}]},{\"type\":\"event\",\"name\":\"CreditCapReached\",\"inputs\":[{\"name\":\"totalIssued\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "UnionStakingVaultV2",
}

// UnionStakingVaultV2 is an auto generated Go binding around an Ethereum contract.
type UnionStakingVaultV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *UnionStakingVaultV2) GetABI() abi.ABI {
	return c.abi
}

// NewUnionStakingVaultV2 creates a new instance of UnionStakingVaultV2.
func NewUnionStakingVaultV2() *UnionStakingVaultV2 {
	parsed, err := UnionStakingVaultV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &UnionStakingVaultV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *UnionStakingVaultV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackCREDITBASESTAKE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd9733d33.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function CREDIT_BASE_STAKE() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCREDITBASESTAKE() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("CREDIT_BASE_STAKE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCREDITBASESTAKE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd9733d33.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function CREDIT_BASE_STAKE() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCREDITBASESTAKE() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("CREDIT_BASE_STAKE")
}

// UnpackCREDITBASESTAKE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd9733d33.
//
// Solidity: function CREDIT_BASE_STAKE() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCREDITBASESTAKE(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("CREDIT_BASE_STAKE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCREDITCAP is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x69170909.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function CREDIT_CAP() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCREDITCAP() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("CREDIT_CAP")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCREDITCAP is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x69170909.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function CREDIT_CAP() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCREDITCAP() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("CREDIT_CAP")
}

// UnpackCREDITCAP is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x69170909.
//
// Solidity: function CREDIT_CAP() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCREDITCAP(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("CREDIT_CAP", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCREDITPERIOD is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x385fb49e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function CREDIT_PERIOD() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCREDITPERIOD() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("CREDIT_PERIOD")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCREDITPERIOD is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x385fb49e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function CREDIT_PERIOD() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCREDITPERIOD() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("CREDIT_PERIOD")
}

// UnpackCREDITPERIOD is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x385fb49e.
//
// Solidity: function CREDIT_PERIOD() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCREDITPERIOD(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("CREDIT_PERIOD", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCREDITUNIT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cba2878.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function CREDIT_UNIT() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCREDITUNIT() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("CREDIT_UNIT")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCREDITUNIT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4cba2878.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function CREDIT_UNIT() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCREDITUNIT() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("CREDIT_UNIT")
}

// UnpackCREDITUNIT is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4cba2878.
//
// Solidity: function CREDIT_UNIT() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCREDITUNIT(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("CREDIT_UNIT", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAccRewardPerShare is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x939d6237.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accRewardPerShare() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackAccRewardPerShare() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("accRewardPerShare")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccRewardPerShare is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x939d6237.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accRewardPerShare() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackAccRewardPerShare() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("accRewardPerShare")
}

// UnpackAccRewardPerShare is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x939d6237.
//
// Solidity: function accRewardPerShare() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackAccRewardPerShare(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("accRewardPerShare", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackAccrued is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb148440f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function accrued(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackAccrued(arg0 common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("accrued", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAccrued is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb148440f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function accrued(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackAccrued(arg0 common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("accrued", arg0)
}

// UnpackAccrued is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb148440f.
//
// Solidity: function accrued(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackAccrued(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("accrued", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackActivateStaking is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93af0170.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function activateStaking() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackActivateStaking() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("activateStaking")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackActivateStaking is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93af0170.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function activateStaking() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackActivateStaking() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("activateStaking")
}

// PackAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa8fb26f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azl() view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackAzl() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("azl")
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackAzl() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackAzl(data []byte) (common.Address, error) {
	out, err := unionStakingVaultV2.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackBankCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9a86de12.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bankCredits() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackBankCredits() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("bankCredits")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBankCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9a86de12.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bankCredits() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackBankCredits() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("bankCredits")
}

// PackBankedCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd48bc423.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bankedCredits(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackBankedCredits(arg0 common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("bankedCredits", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBankedCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd48bc423.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bankedCredits(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackBankedCredits(arg0 common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("bankedCredits", arg0)
}

// UnpackBankedCredits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd48bc423.
//
// Solidity: function bankedCredits(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackBankedCredits(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("bankedCredits", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCheckpoint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc2c4c5c1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function checkpoint() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCheckpoint() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("checkpoint")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCheckpoint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc2c4c5c1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function checkpoint() returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCheckpoint() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("checkpoint")
}

// PackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1e83409a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claim(address recipient) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackClaim(recipient common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("claim", recipient)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackClaim is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1e83409a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function claim(address recipient) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackClaim(recipient common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("claim", recipient)
}

// PackClaimPayout is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf3648ae6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function claimPayout(address recipient) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackClaimPayout(recipient common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("claimPayout", recipient)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackClaimPayout(recipient common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("claimPayout", recipient)
}

// PackCreditIssuanceClosed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0d22a470.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditIssuanceClosed() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCreditIssuanceClosed() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("creditIssuanceClosed")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditIssuanceClosed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0d22a470.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditIssuanceClosed() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCreditIssuanceClosed() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("creditIssuanceClosed")
}

// UnpackCreditIssuanceClosed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0d22a470.
//
// Solidity: function creditIssuanceClosed() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditIssuanceClosed(data []byte) (bool, error) {
	out, err := unionStakingVaultV2.abi.Unpack("creditIssuanceClosed", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackCreditsOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x245a45b5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditsOf(address account) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCreditsOf(account common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("creditsOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditsOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x245a45b5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditsOf(address account) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCreditsOf(account common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("creditsOf", account)
}

// UnpackCreditsOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x245a45b5.
//
// Solidity: function creditsOf(address account) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditsOf(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("creditsOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCreditsRemaining is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9379bde3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditsRemaining() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackCreditsRemaining() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("creditsRemaining")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditsRemaining is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9379bde3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditsRemaining() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackCreditsRemaining() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("creditsRemaining")
}

// UnpackCreditsRemaining is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9379bde3.
//
// Solidity: function creditsRemaining() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditsRemaining(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("creditsRemaining", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLastUpdate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc0463711.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function lastUpdate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackLastUpdate() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("lastUpdate")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLastUpdate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc0463711.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function lastUpdate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackLastUpdate() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("lastUpdate")
}

// UnpackLastUpdate is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc0463711.
//
// Solidity: function lastUpdate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackLastUpdate(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("lastUpdate", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOutstandingTaskCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x79e9b241.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function outstandingTaskCredits() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackOutstandingTaskCredits() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("outstandingTaskCredits")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOutstandingTaskCredits is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x79e9b241.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function outstandingTaskCredits() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackOutstandingTaskCredits() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("outstandingTaskCredits")
}

// UnpackOutstandingTaskCredits is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x79e9b241.
//
// Solidity: function outstandingTaskCredits() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackOutstandingTaskCredits(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("outstandingTaskCredits", data)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) PackOwner() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("owner")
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackOwner() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := unionStakingVaultV2.abi.Unpack("owner", data)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) PackPendingPayouts(arg0 common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("pendingPayouts", arg0)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackPendingPayouts(arg0 common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("pendingPayouts", arg0)
}

// UnpackPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x784712f2.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackPendingPayouts(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("pendingPayouts", data)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) PackRegistry() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("registry")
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackRegistry() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("registry")
}

// UnpackRegistry is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b103999.
//
// Solidity: function registry() view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRegistry(data []byte) (common.Address, error) {
	out, err := unionStakingVaultV2.abi.Unpack("registry", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackRewardDebt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5873eb9b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rewardDebt(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackRewardDebt(arg0 common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("rewardDebt", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRewardDebt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5873eb9b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rewardDebt(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackRewardDebt(arg0 common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("rewardDebt", arg0)
}

// UnpackRewardDebt is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5873eb9b.
//
// Solidity: function rewardDebt(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardDebt(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("rewardDebt", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRewardDuration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf520e7e5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rewardDuration() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackRewardDuration() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("rewardDuration")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRewardDuration is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf520e7e5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rewardDuration() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackRewardDuration() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("rewardDuration")
}

// UnpackRewardDuration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf520e7e5.
//
// Solidity: function rewardDuration() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardDuration(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("rewardDuration", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRewardFinish is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa530e8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rewardFinish() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackRewardFinish() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("rewardFinish")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRewardFinish is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xffa530e8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rewardFinish() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackRewardFinish() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("rewardFinish")
}

// UnpackRewardFinish is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xffa530e8.
//
// Solidity: function rewardFinish() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardFinish(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("rewardFinish", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackRewardRate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b0a47ee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function rewardRate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackRewardRate() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("rewardRate")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRewardRate is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7b0a47ee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function rewardRate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackRewardRate() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("rewardRate")
}

// UnpackRewardRate is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7b0a47ee.
//
// Solidity: function rewardRate() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardRate(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("rewardRate", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa694fc3a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stake(uint256 amount) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackStake(amount *big.Int) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("stake", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa694fc3a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stake(uint256 amount) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackStake(amount *big.Int) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("stake", amount)
}

// PackStakeOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42623360.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stakeOf(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackStakeOf(arg0 common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("stakeOf", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStakeOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x42623360.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stakeOf(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackStakeOf(arg0 common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("stakeOf", arg0)
}

// UnpackStakeOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x42623360.
//
// Solidity: function stakeOf(address ) view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackStakeOf(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("stakeOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackStakingActive is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa6ac4b35.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function stakingActive() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackStakingActive() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("stakingActive")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackStakingActive is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa6ac4b35.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function stakingActive() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackStakingActive() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("stakingActive")
}

// UnpackStakingActive is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa6ac4b35.
//
// Solidity: function stakingActive() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackStakingActive(data []byte) (bool, error) {
	out, err := unionStakingVaultV2.abi.Unpack("stakingActive", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTaskCreditPayer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1e408e00.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function taskCreditPayer(uint256 , bool ) view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackTaskCreditPayer(arg0 *big.Int, arg1 bool) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("taskCreditPayer", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTaskCreditPayer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1e408e00.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function taskCreditPayer(uint256 , bool ) view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackTaskCreditPayer(arg0 *big.Int, arg1 bool) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("taskCreditPayer", arg0, arg1)
}

// UnpackTaskCreditPayer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1e408e00.
//
// Solidity: function taskCreditPayer(uint256 , bool ) view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackTaskCreditPayer(data []byte) (common.Address, error) {
	out, err := unionStakingVaultV2.abi.Unpack("taskCreditPayer", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackTotalCreditsIssued is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2008d7a0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalCreditsIssued() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackTotalCreditsIssued() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("totalCreditsIssued")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalCreditsIssued is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2008d7a0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalCreditsIssued() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackTotalCreditsIssued() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("totalCreditsIssued")
}

// UnpackTotalCreditsIssued is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2008d7a0.
//
// Solidity: function totalCreditsIssued() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackTotalCreditsIssued(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("totalCreditsIssued", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTotalCreditsSpent is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe67e0d45.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalCreditsSpent() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackTotalCreditsSpent() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("totalCreditsSpent")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalCreditsSpent is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe67e0d45.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalCreditsSpent() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackTotalCreditsSpent() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("totalCreditsSpent")
}

// UnpackTotalCreditsSpent is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe67e0d45.
//
// Solidity: function totalCreditsSpent() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackTotalCreditsSpent(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("totalCreditsSpent", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTotalStaked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x817b1cd2.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalStaked() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackTotalStaked() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("totalStaked")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalStaked is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x817b1cd2.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalStaked() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackTotalStaked() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("totalStaked")
}

// UnpackTotalStaked is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x817b1cd2.
//
// Solidity: function totalStaked() view returns(uint256)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackTotalStaked(data []byte) (*big.Int, error) {
	out, err := unionStakingVaultV2.abi.Unpack("totalStaked", data)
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
func (unionStakingVaultV2 *UnionStakingVaultV2) PackTreasury() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("treasury")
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackTreasury() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := unionStakingVaultV2.abi.Unpack("treasury", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackUnstake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8381e182.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function unstake(uint256 amount, address recipient) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) PackUnstake(amount *big.Int, recipient common.Address) []byte {
	enc, err := unionStakingVaultV2.abi.Pack("unstake", amount, recipient)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUnstake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8381e182.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function unstake(uint256 amount, address recipient) returns()
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackUnstake(amount *big.Int, recipient common.Address) ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("unstake", amount, recipient)
}

// PackValidateGraph is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x38a8cf7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function validateGraph() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) PackValidateGraph() []byte {
	enc, err := unionStakingVaultV2.abi.Pack("validateGraph")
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
func (unionStakingVaultV2 *UnionStakingVaultV2) TryPackValidateGraph() ([]byte, error) {
	return unionStakingVaultV2.abi.Pack("validateGraph")
}

// UnpackValidateGraph is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x38a8cf7a.
//
// Solidity: function validateGraph() view returns(bool)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackValidateGraph(data []byte) (bool, error) {
	out, err := unionStakingVaultV2.abi.Unpack("validateGraph", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// UnionStakingVaultV2CreditCapReached represents a CreditCapReached event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2CreditCapReached struct {
	TotalIssued *big.Int
	Raw         *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2CreditCapReachedEventName = "CreditCapReached"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2CreditCapReached) ContractEventName() string {
	return UnionStakingVaultV2CreditCapReachedEventName
}

// UnpackCreditCapReachedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CreditCapReached(uint256 totalIssued)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditCapReachedEvent(log *types.Log) (*UnionStakingVaultV2CreditCapReached, error) {
	event := "CreditCapReached"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2CreditCapReached)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2CreditSpent represents a CreditSpent event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2CreditSpent struct {
	Account common.Address
	Balance *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2CreditSpentEventName = "CreditSpent"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2CreditSpent) ContractEventName() string {
	return UnionStakingVaultV2CreditSpentEventName
}

// UnpackCreditSpentEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CreditSpent(address indexed account, uint256 balance)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditSpentEvent(log *types.Log) (*UnionStakingVaultV2CreditSpent, error) {
	event := "CreditSpent"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2CreditSpent)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2CreditTransferred represents a CreditTransferred event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2CreditTransferred struct {
	From common.Address
	To   common.Address
	Raw  *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2CreditTransferredEventName = "CreditTransferred"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2CreditTransferred) ContractEventName() string {
	return UnionStakingVaultV2CreditTransferredEventName
}

// UnpackCreditTransferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CreditTransferred(address indexed from, address indexed to)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditTransferredEvent(log *types.Log) (*UnionStakingVaultV2CreditTransferred, error) {
	event := "CreditTransferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2CreditTransferred)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2CreditsBanked represents a CreditsBanked event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2CreditsBanked struct {
	Account common.Address
	Amount  *big.Int
	Balance *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2CreditsBankedEventName = "CreditsBanked"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2CreditsBanked) ContractEventName() string {
	return UnionStakingVaultV2CreditsBankedEventName
}

// UnpackCreditsBankedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CreditsBanked(address indexed account, uint256 amount, uint256 balance)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackCreditsBankedEvent(log *types.Log) (*UnionStakingVaultV2CreditsBanked, error) {
	event := "CreditsBanked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2CreditsBanked)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2PayoutDeferred represents a PayoutDeferred event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2PayoutDeferred struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2PayoutDeferredEventName = "PayoutDeferred"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2PayoutDeferred) ContractEventName() string {
	return UnionStakingVaultV2PayoutDeferredEventName
}

// UnpackPayoutDeferredEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PayoutDeferred(address indexed account, address indexed recipient, uint256 amount)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackPayoutDeferredEvent(log *types.Log) (*UnionStakingVaultV2PayoutDeferred, error) {
	event := "PayoutDeferred"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2PayoutDeferred)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2RewardClaimed represents a RewardClaimed event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2RewardClaimed struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2RewardClaimedEventName = "RewardClaimed"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2RewardClaimed) ContractEventName() string {
	return UnionStakingVaultV2RewardClaimedEventName
}

// UnpackRewardClaimedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RewardClaimed(address indexed account, address indexed recipient, uint256 amount)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardClaimedEvent(log *types.Log) (*UnionStakingVaultV2RewardClaimed, error) {
	event := "RewardClaimed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2RewardClaimed)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2RewardNotified represents a RewardNotified event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2RewardNotified struct {
	Amount         *big.Int
	RewardRate     *big.Int
	RewardFinish   *big.Int
	SchedulingDust *big.Int
	Raw            *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2RewardNotifiedEventName = "RewardNotified"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2RewardNotified) ContractEventName() string {
	return UnionStakingVaultV2RewardNotifiedEventName
}

// UnpackRewardNotifiedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RewardNotified(uint256 amount, uint256 rewardRate, uint256 rewardFinish, uint256 schedulingDust)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardNotifiedEvent(log *types.Log) (*UnionStakingVaultV2RewardNotified, error) {
	event := "RewardNotified"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2RewardNotified)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2RewardsDistributed represents a RewardsDistributed event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2RewardsDistributed struct {
	Emission      *big.Int
	Distributed   *big.Int
	Undistributed *big.Int
	RoundingDust  *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2RewardsDistributedEventName = "RewardsDistributed"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2RewardsDistributed) ContractEventName() string {
	return UnionStakingVaultV2RewardsDistributedEventName
}

// UnpackRewardsDistributedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event RewardsDistributed(uint256 emission, uint256 distributed, uint256 undistributed, uint256 roundingDust)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackRewardsDistributedEvent(log *types.Log) (*UnionStakingVaultV2RewardsDistributed, error) {
	event := "RewardsDistributed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2RewardsDistributed)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2Staked represents a Staked event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2Staked struct {
	Account common.Address
	Amount  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2StakedEventName = "Staked"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2Staked) ContractEventName() string {
	return UnionStakingVaultV2StakedEventName
}

// UnpackStakedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Staked(address indexed account, uint256 amount)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackStakedEvent(log *types.Log) (*UnionStakingVaultV2Staked, error) {
	event := "Staked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2Staked)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2StakingActivated represents a StakingActivated event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2StakingActivated struct {
	Timestamp *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2StakingActivatedEventName = "StakingActivated"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2StakingActivated) ContractEventName() string {
	return UnionStakingVaultV2StakingActivatedEventName
}

// UnpackStakingActivatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event StakingActivated(uint256 indexed timestamp)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackStakingActivatedEvent(log *types.Log) (*UnionStakingVaultV2StakingActivated, error) {
	event := "StakingActivated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2StakingActivated)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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

// UnionStakingVaultV2Unstaked represents a Unstaked event raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2Unstaked struct {
	Account   common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const UnionStakingVaultV2UnstakedEventName = "Unstaked"

// ContractEventName returns the user-defined event name.
func (UnionStakingVaultV2Unstaked) ContractEventName() string {
	return UnionStakingVaultV2UnstakedEventName
}

// UnpackUnstakedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Unstaked(address indexed account, address indexed recipient, uint256 amount)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackUnstakedEvent(log *types.Log) (*UnionStakingVaultV2Unstaked, error) {
	event := "Unstaked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != unionStakingVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(UnionStakingVaultV2Unstaked)
	if len(log.Data) > 0 {
		if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range unionStakingVaultV2.abi.Events[event].Inputs {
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
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], unionStakingVaultV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return unionStakingVaultV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], unionStakingVaultV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return unionStakingVaultV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], unionStakingVaultV2.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return unionStakingVaultV2.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// UnionStakingVaultV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func UnionStakingVaultV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*UnionStakingVaultV2OwnableUnauthorizedAccount, error) {
	out := new(UnionStakingVaultV2OwnableUnauthorizedAccount)
	if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// UnionStakingVaultV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func UnionStakingVaultV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*UnionStakingVaultV2ReentrancyGuardReentrantCall, error) {
	out := new(UnionStakingVaultV2ReentrancyGuardReentrantCall)
	if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// UnionStakingVaultV2SafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the UnionStakingVaultV2 contract.
type UnionStakingVaultV2SafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func UnionStakingVaultV2SafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (unionStakingVaultV2 *UnionStakingVaultV2) UnpackSafeERC20FailedOperationError(raw []byte) (*UnionStakingVaultV2SafeERC20FailedOperation, error) {
	out := new(UnionStakingVaultV2SafeERC20FailedOperation)
	if err := unionStakingVaultV2.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
