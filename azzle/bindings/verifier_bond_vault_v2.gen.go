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

// VerifierBondVaultV2MetaData contains all meta data concerning the VerifierBondVaultV2 contract.
var VerifierBondVaultV2MetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"bond\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"scheduleWithdrawal\",\"inputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"withdraw\",\"inputs\":[{\"name\":\"amount\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"claimPayout\",\"inputs\":[{\"name\":\"recipient\",\"type\":\"address\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"isEligible\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"canRelease\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"withdrawReadyAt\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"bonds\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"activeAssignments\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"reservedSlash\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"pendingPayouts\",\"inputs\":[{\"name\":\"\",\"type\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"minimumBond\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"assignmentReserve\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalBonded\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalPendingPayouts\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"liabilities\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"withdrawalCooldown\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"treasury\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"arbitration\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"Bonded\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"WithdrawalScheduled\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"readyAt\",\"type\":\"uint64\"}]},{\"type\":\"event\",\"name\":\"Withdrawn\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"event\",\"name\":\"AssignmentChanged\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"assigned\",\"type\":\"bool\"}]},{\"type\":\"event\",\"name\":\"Slashed\",\"inputs\":[{\"name\":\"verifier\",\"type\":\"address\",\"indexed\":true},{\"name\":\"recipient\",\"type\":\"address\",\"indexed\":true},{\"name\":\"amount\",\"type\":\"uint256\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "VerifierBondVaultV2",
}

// VerifierBondVaultV2 is an auto generated Go binding around an Ethereum contract.
type VerifierBondVaultV2 struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *VerifierBondVaultV2) GetABI() abi.ABI {
	return c.abi
}

// NewVerifierBondVaultV2 creates a new instance of VerifierBondVaultV2.
func NewVerifierBondVaultV2() *VerifierBondVaultV2 {
	parsed, err := VerifierBondVaultV2MetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &VerifierBondVaultV2{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *VerifierBondVaultV2) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackActiveAssignments is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x11e70a2e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function activeAssignments(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackActiveAssignments(arg0 common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("activeAssignments", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackActiveAssignments is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x11e70a2e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function activeAssignments(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackActiveAssignments(arg0 common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("activeAssignments", arg0)
}

// UnpackActiveAssignments is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x11e70a2e.
//
// Solidity: function activeAssignments(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackActiveAssignments(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("activeAssignments", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackArbitration() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("arbitration")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackArbitration() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("arbitration")
}

// UnpackArbitration is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9b732350.
//
// Solidity: function arbitration() view returns(address)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackArbitration(data []byte) (common.Address, error) {
	out, err := verifierBondVaultV2.abi.Unpack("arbitration", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackAssignmentReserve is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x51f8bd38.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function assignmentReserve() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackAssignmentReserve() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("assignmentReserve")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAssignmentReserve is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x51f8bd38.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function assignmentReserve() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackAssignmentReserve() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("assignmentReserve")
}

// UnpackAssignmentReserve is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x51f8bd38.
//
// Solidity: function assignmentReserve() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackAssignmentReserve(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("assignmentReserve", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackAzl() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("azl")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackAzl() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackAzl(data []byte) (common.Address, error) {
	out, err := verifierBondVaultV2.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9940686e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bond(uint256 amount) returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) PackBond(amount *big.Int) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("bond", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9940686e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bond(uint256 amount) returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackBond(amount *big.Int) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("bond", amount)
}

// PackBonds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfe10d774.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function bonds(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackBonds(arg0 common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("bonds", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBonds is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xfe10d774.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function bonds(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackBonds(arg0 common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("bonds", arg0)
}

// UnpackBonds is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xfe10d774.
//
// Solidity: function bonds(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackBonds(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("bonds", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackCanRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6dfe789a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function canRelease(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackCanRelease(verifier common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("canRelease", verifier)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCanRelease is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x6dfe789a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function canRelease(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackCanRelease(verifier common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("canRelease", verifier)
}

// UnpackCanRelease is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x6dfe789a.
//
// Solidity: function canRelease(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackCanRelease(data []byte) (bool, error) {
	out, err := verifierBondVaultV2.abi.Unpack("canRelease", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackClaimPayout(recipient common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("claimPayout", recipient)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackClaimPayout(recipient common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("claimPayout", recipient)
}

// PackIsEligible is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x66e305fd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isEligible(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackIsEligible(verifier common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("isEligible", verifier)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsEligible is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x66e305fd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isEligible(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackIsEligible(verifier common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("isEligible", verifier)
}

// UnpackIsEligible is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x66e305fd.
//
// Solidity: function isEligible(address verifier) view returns(bool)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackIsEligible(data []byte) (bool, error) {
	out, err := verifierBondVaultV2.abi.Unpack("isEligible", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackLiabilities is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb4add307.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function liabilities() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackLiabilities() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("liabilities")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackLiabilities() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("liabilities")
}

// UnpackLiabilities is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb4add307.
//
// Solidity: function liabilities() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackLiabilities(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("liabilities", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMinimumBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa7517e1.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function minimumBond() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackMinimumBond() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("minimumBond")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMinimumBond is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xaa7517e1.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function minimumBond() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackMinimumBond() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("minimumBond")
}

// UnpackMinimumBond is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa7517e1.
//
// Solidity: function minimumBond() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackMinimumBond(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("minimumBond", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackOwner() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("owner")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackOwner() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackOwner(data []byte) (common.Address, error) {
	out, err := verifierBondVaultV2.abi.Unpack("owner", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackPendingPayouts(arg0 common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("pendingPayouts", arg0)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackPendingPayouts(arg0 common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("pendingPayouts", arg0)
}

// UnpackPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x784712f2.
//
// Solidity: function pendingPayouts(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackPendingPayouts(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("pendingPayouts", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackReservedSlash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99e1d405.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function reservedSlash(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackReservedSlash(arg0 common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("reservedSlash", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackReservedSlash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x99e1d405.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function reservedSlash(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackReservedSlash(arg0 common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("reservedSlash", arg0)
}

// UnpackReservedSlash is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x99e1d405.
//
// Solidity: function reservedSlash(address ) view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackReservedSlash(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("reservedSlash", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackScheduleWithdrawal is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7f3d747e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function scheduleWithdrawal() returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) PackScheduleWithdrawal() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("scheduleWithdrawal")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackScheduleWithdrawal is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7f3d747e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function scheduleWithdrawal() returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackScheduleWithdrawal() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("scheduleWithdrawal")
}

// PackTotalBonded is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x44d96e95.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalBonded() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackTotalBonded() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("totalBonded")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalBonded is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x44d96e95.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalBonded() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackTotalBonded() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("totalBonded")
}

// UnpackTotalBonded is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x44d96e95.
//
// Solidity: function totalBonded() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackTotalBonded(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("totalBonded", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackTotalPendingPayouts() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("totalPendingPayouts")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackTotalPendingPayouts() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("totalPendingPayouts")
}

// UnpackTotalPendingPayouts is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xebb47151.
//
// Solidity: function totalPendingPayouts() view returns(uint256)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackTotalPendingPayouts(data []byte) (*big.Int, error) {
	out, err := verifierBondVaultV2.abi.Unpack("totalPendingPayouts", data)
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
func (verifierBondVaultV2 *VerifierBondVaultV2) PackTreasury() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("treasury")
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
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackTreasury() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("treasury")
}

// UnpackTreasury is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x61d027b3.
//
// Solidity: function treasury() view returns(address)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackTreasury(data []byte) (common.Address, error) {
	out, err := verifierBondVaultV2.abi.Unpack("treasury", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e1a7d4d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdraw(uint256 amount) returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) PackWithdraw(amount *big.Int) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("withdraw", amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdraw is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2e1a7d4d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdraw(uint256 amount) returns()
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackWithdraw(amount *big.Int) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("withdraw", amount)
}

// PackWithdrawReadyAt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xec8c4f94.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdrawReadyAt(address ) view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackWithdrawReadyAt(arg0 common.Address) []byte {
	enc, err := verifierBondVaultV2.abi.Pack("withdrawReadyAt", arg0)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdrawReadyAt is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xec8c4f94.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdrawReadyAt(address ) view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackWithdrawReadyAt(arg0 common.Address) ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("withdrawReadyAt", arg0)
}

// UnpackWithdrawReadyAt is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xec8c4f94.
//
// Solidity: function withdrawReadyAt(address ) view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackWithdrawReadyAt(data []byte) (uint64, error) {
	out, err := verifierBondVaultV2.abi.Unpack("withdrawReadyAt", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// PackWithdrawalCooldown is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd6c89c60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdrawalCooldown() view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) PackWithdrawalCooldown() []byte {
	enc, err := verifierBondVaultV2.abi.Pack("withdrawalCooldown")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdrawalCooldown is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd6c89c60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdrawalCooldown() view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) TryPackWithdrawalCooldown() ([]byte, error) {
	return verifierBondVaultV2.abi.Pack("withdrawalCooldown")
}

// UnpackWithdrawalCooldown is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd6c89c60.
//
// Solidity: function withdrawalCooldown() view returns(uint64)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackWithdrawalCooldown(data []byte) (uint64, error) {
	out, err := verifierBondVaultV2.abi.Unpack("withdrawalCooldown", data)
	if err != nil {
		return *new(uint64), err
	}
	out0 := *abi.ConvertType(out[0], new(uint64)).(*uint64)
	return out0, nil
}

// VerifierBondVaultV2AssignmentChanged represents a AssignmentChanged event raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2AssignmentChanged struct {
	Verifier common.Address
	Assigned bool
	Raw      *types.Log // Blockchain specific contextual infos
}

const VerifierBondVaultV2AssignmentChangedEventName = "AssignmentChanged"

// ContractEventName returns the user-defined event name.
func (VerifierBondVaultV2AssignmentChanged) ContractEventName() string {
	return VerifierBondVaultV2AssignmentChangedEventName
}

// UnpackAssignmentChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AssignmentChanged(address indexed verifier, bool assigned)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackAssignmentChangedEvent(log *types.Log) (*VerifierBondVaultV2AssignmentChanged, error) {
	event := "AssignmentChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != verifierBondVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(VerifierBondVaultV2AssignmentChanged)
	if len(log.Data) > 0 {
		if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range verifierBondVaultV2.abi.Events[event].Inputs {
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

// VerifierBondVaultV2Bonded represents a Bonded event raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2Bonded struct {
	Verifier common.Address
	Amount   *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VerifierBondVaultV2BondedEventName = "Bonded"

// ContractEventName returns the user-defined event name.
func (VerifierBondVaultV2Bonded) ContractEventName() string {
	return VerifierBondVaultV2BondedEventName
}

// UnpackBondedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Bonded(address indexed verifier, uint256 amount)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackBondedEvent(log *types.Log) (*VerifierBondVaultV2Bonded, error) {
	event := "Bonded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != verifierBondVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(VerifierBondVaultV2Bonded)
	if len(log.Data) > 0 {
		if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range verifierBondVaultV2.abi.Events[event].Inputs {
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

// VerifierBondVaultV2Slashed represents a Slashed event raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2Slashed struct {
	Verifier  common.Address
	Recipient common.Address
	Amount    *big.Int
	Raw       *types.Log // Blockchain specific contextual infos
}

const VerifierBondVaultV2SlashedEventName = "Slashed"

// ContractEventName returns the user-defined event name.
func (VerifierBondVaultV2Slashed) ContractEventName() string {
	return VerifierBondVaultV2SlashedEventName
}

// UnpackSlashedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Slashed(address indexed verifier, address indexed recipient, uint256 amount)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackSlashedEvent(log *types.Log) (*VerifierBondVaultV2Slashed, error) {
	event := "Slashed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != verifierBondVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(VerifierBondVaultV2Slashed)
	if len(log.Data) > 0 {
		if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range verifierBondVaultV2.abi.Events[event].Inputs {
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

// VerifierBondVaultV2WithdrawalScheduled represents a WithdrawalScheduled event raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2WithdrawalScheduled struct {
	Verifier common.Address
	ReadyAt  uint64
	Raw      *types.Log // Blockchain specific contextual infos
}

const VerifierBondVaultV2WithdrawalScheduledEventName = "WithdrawalScheduled"

// ContractEventName returns the user-defined event name.
func (VerifierBondVaultV2WithdrawalScheduled) ContractEventName() string {
	return VerifierBondVaultV2WithdrawalScheduledEventName
}

// UnpackWithdrawalScheduledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WithdrawalScheduled(address indexed verifier, uint64 readyAt)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackWithdrawalScheduledEvent(log *types.Log) (*VerifierBondVaultV2WithdrawalScheduled, error) {
	event := "WithdrawalScheduled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != verifierBondVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(VerifierBondVaultV2WithdrawalScheduled)
	if len(log.Data) > 0 {
		if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range verifierBondVaultV2.abi.Events[event].Inputs {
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

// VerifierBondVaultV2Withdrawn represents a Withdrawn event raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2Withdrawn struct {
	Verifier common.Address
	Amount   *big.Int
	Raw      *types.Log // Blockchain specific contextual infos
}

const VerifierBondVaultV2WithdrawnEventName = "Withdrawn"

// ContractEventName returns the user-defined event name.
func (VerifierBondVaultV2Withdrawn) ContractEventName() string {
	return VerifierBondVaultV2WithdrawnEventName
}

// UnpackWithdrawnEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Withdrawn(address indexed verifier, uint256 amount)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackWithdrawnEvent(log *types.Log) (*VerifierBondVaultV2Withdrawn, error) {
	event := "Withdrawn"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != verifierBondVaultV2.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(VerifierBondVaultV2Withdrawn)
	if len(log.Data) > 0 {
		if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range verifierBondVaultV2.abi.Events[event].Inputs {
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
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], verifierBondVaultV2.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return verifierBondVaultV2.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], verifierBondVaultV2.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return verifierBondVaultV2.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], verifierBondVaultV2.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return verifierBondVaultV2.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// VerifierBondVaultV2OwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2OwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func VerifierBondVaultV2OwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackOwnableUnauthorizedAccountError(raw []byte) (*VerifierBondVaultV2OwnableUnauthorizedAccount, error) {
	out := new(VerifierBondVaultV2OwnableUnauthorizedAccount)
	if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VerifierBondVaultV2ReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2ReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func VerifierBondVaultV2ReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackReentrancyGuardReentrantCallError(raw []byte) (*VerifierBondVaultV2ReentrancyGuardReentrantCall, error) {
	out := new(VerifierBondVaultV2ReentrancyGuardReentrantCall)
	if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// VerifierBondVaultV2SafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the VerifierBondVaultV2 contract.
type VerifierBondVaultV2SafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func VerifierBondVaultV2SafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (verifierBondVaultV2 *VerifierBondVaultV2) UnpackSafeERC20FailedOperationError(raw []byte) (*VerifierBondVaultV2SafeERC20FailedOperation, error) {
	out := new(VerifierBondVaultV2SafeERC20FailedOperation)
	if err := verifierBondVaultV2.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
