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

// AzlPaymentGatewayMetaData contains all meta data concerning the AzlPaymentGateway contract.
var AzlPaymentGatewayMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"fundWithUsdc\",\"inputs\":[{\"name\":\"exactUsdcIn\",\"type\":\"uint256\"},{\"name\":\"minAzlOut\",\"type\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"azlReceived\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"fundWithEth\",\"inputs\":[{\"name\":\"minAzlOut\",\"type\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"azlReceived\",\"type\":\"uint256\"}],\"stateMutability\":\"payable\"},{\"type\":\"function\",\"name\":\"setIntakePaused\",\"inputs\":[{\"name\":\"paused\",\"type\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"intakePaused\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_USDC_INPUT6\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_ETH_INPUT\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"MAX_DEADLINE_WINDOW\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"maxExecutionDeviationBps\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"creditContext\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"usdc\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azl\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"oracle\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"executor\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"custodyVault\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"PaymentFunded\",\"inputs\":[{\"name\":\"payer\",\"type\":\"address\",\"indexed\":true},{\"name\":\"inputToken\",\"type\":\"address\",\"indexed\":true},{\"name\":\"exactInput\",\"type\":\"uint256\"},{\"name\":\"inputUsd6\",\"type\":\"uint256\"},{\"name\":\"azlReceived\",\"type\":\"uint256\"},{\"name\":\"creditAccount\",\"type\":\"address\",\"indexed\":true},{\"name\":\"context\",\"type\":\"bytes32\"}]},{\"type\":\"event\",\"name\":\"IntakePaused\",\"inputs\":[{\"name\":\"paused\",\"type\":\"bool\"}]},{\"type\":\"function\",\"name\":\"owner\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"error\",\"name\":\"OwnableUnauthorizedAccount\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\"}]},{\"type\":\"error\",\"name\":\"ReentrancyGuardReentrantCall\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"SafeERC20FailedOperation\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\"}]}]",
	ID:  "AzlPaymentGateway",
}

// AzlPaymentGateway is an auto generated Go binding around an Ethereum contract.
type AzlPaymentGateway struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AzlPaymentGateway) GetABI() abi.ABI {
	return c.abi
}

// NewAzlPaymentGateway creates a new instance of AzlPaymentGateway.
func NewAzlPaymentGateway() *AzlPaymentGateway {
	parsed, err := AzlPaymentGatewayMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AzlPaymentGateway{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AzlPaymentGateway) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackMAXDEADLINEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc2b86d60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_DEADLINE_WINDOW() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) PackMAXDEADLINEWINDOW() []byte {
	enc, err := azlPaymentGateway.abi.Pack("MAX_DEADLINE_WINDOW")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXDEADLINEWINDOW is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc2b86d60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_DEADLINE_WINDOW() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) TryPackMAXDEADLINEWINDOW() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("MAX_DEADLINE_WINDOW")
}

// UnpackMAXDEADLINEWINDOW is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc2b86d60.
//
// Solidity: function MAX_DEADLINE_WINDOW() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) UnpackMAXDEADLINEWINDOW(data []byte) (*big.Int, error) {
	out, err := azlPaymentGateway.abi.Unpack("MAX_DEADLINE_WINDOW", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMAXETHINPUT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d909d30.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_ETH_INPUT() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) PackMAXETHINPUT() []byte {
	enc, err := azlPaymentGateway.abi.Pack("MAX_ETH_INPUT")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXETHINPUT is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8d909d30.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_ETH_INPUT() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) TryPackMAXETHINPUT() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("MAX_ETH_INPUT")
}

// UnpackMAXETHINPUT is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8d909d30.
//
// Solidity: function MAX_ETH_INPUT() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) UnpackMAXETHINPUT(data []byte) (*big.Int, error) {
	out, err := azlPaymentGateway.abi.Unpack("MAX_ETH_INPUT", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMAXUSDCINPUT6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35c0fb79.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function MAX_USDC_INPUT6() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) PackMAXUSDCINPUT6() []byte {
	enc, err := azlPaymentGateway.abi.Pack("MAX_USDC_INPUT6")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMAXUSDCINPUT6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35c0fb79.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function MAX_USDC_INPUT6() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) TryPackMAXUSDCINPUT6() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("MAX_USDC_INPUT6")
}

// UnpackMAXUSDCINPUT6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x35c0fb79.
//
// Solidity: function MAX_USDC_INPUT6() view returns(uint256)
func (azlPaymentGateway *AzlPaymentGateway) UnpackMAXUSDCINPUT6(data []byte) (*big.Int, error) {
	out, err := azlPaymentGateway.abi.Unpack("MAX_USDC_INPUT6", data)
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
func (azlPaymentGateway *AzlPaymentGateway) PackAzl() []byte {
	enc, err := azlPaymentGateway.abi.Pack("azl")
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
func (azlPaymentGateway *AzlPaymentGateway) TryPackAzl() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("azl")
}

// UnpackAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xaa8fb26f.
//
// Solidity: function azl() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackAzl(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("azl", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackCreditContext is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x920218ee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function creditContext() view returns(bytes32)
func (azlPaymentGateway *AzlPaymentGateway) PackCreditContext() []byte {
	enc, err := azlPaymentGateway.abi.Pack("creditContext")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCreditContext is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x920218ee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function creditContext() view returns(bytes32)
func (azlPaymentGateway *AzlPaymentGateway) TryPackCreditContext() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("creditContext")
}

// UnpackCreditContext is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x920218ee.
//
// Solidity: function creditContext() view returns(bytes32)
func (azlPaymentGateway *AzlPaymentGateway) UnpackCreditContext(data []byte) ([32]byte, error) {
	out, err := azlPaymentGateway.abi.Unpack("creditContext", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackCustodyVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x43f34845.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function custodyVault() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) PackCustodyVault() []byte {
	enc, err := azlPaymentGateway.abi.Pack("custodyVault")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCustodyVault is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x43f34845.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function custodyVault() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) TryPackCustodyVault() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("custodyVault")
}

// UnpackCustodyVault is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x43f34845.
//
// Solidity: function custodyVault() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackCustodyVault(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("custodyVault", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackExecutor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc34c08e5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executor() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) PackExecutor() []byte {
	enc, err := azlPaymentGateway.abi.Pack("executor")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecutor is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc34c08e5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executor() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) TryPackExecutor() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("executor")
}

// UnpackExecutor is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xc34c08e5.
//
// Solidity: function executor() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackExecutor(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("executor", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackFundWithEth is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf64f7608.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function fundWithEth(uint256 minAzlOut, uint256 deadline) payable returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) PackFundWithEth(minAzlOut *big.Int, deadline *big.Int) []byte {
	enc, err := azlPaymentGateway.abi.Pack("fundWithEth", minAzlOut, deadline)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFundWithEth is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf64f7608.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function fundWithEth(uint256 minAzlOut, uint256 deadline) payable returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) TryPackFundWithEth(minAzlOut *big.Int, deadline *big.Int) ([]byte, error) {
	return azlPaymentGateway.abi.Pack("fundWithEth", minAzlOut, deadline)
}

// UnpackFundWithEth is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf64f7608.
//
// Solidity: function fundWithEth(uint256 minAzlOut, uint256 deadline) payable returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) UnpackFundWithEth(data []byte) (*big.Int, error) {
	out, err := azlPaymentGateway.abi.Unpack("fundWithEth", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackFundWithUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb902a49a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function fundWithUsdc(uint256 exactUsdcIn, uint256 minAzlOut, uint256 deadline) returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) PackFundWithUsdc(exactUsdcIn *big.Int, minAzlOut *big.Int, deadline *big.Int) []byte {
	enc, err := azlPaymentGateway.abi.Pack("fundWithUsdc", exactUsdcIn, minAzlOut, deadline)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackFundWithUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb902a49a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function fundWithUsdc(uint256 exactUsdcIn, uint256 minAzlOut, uint256 deadline) returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) TryPackFundWithUsdc(exactUsdcIn *big.Int, minAzlOut *big.Int, deadline *big.Int) ([]byte, error) {
	return azlPaymentGateway.abi.Pack("fundWithUsdc", exactUsdcIn, minAzlOut, deadline)
}

// UnpackFundWithUsdc is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb902a49a.
//
// Solidity: function fundWithUsdc(uint256 exactUsdcIn, uint256 minAzlOut, uint256 deadline) returns(uint256 azlReceived)
func (azlPaymentGateway *AzlPaymentGateway) UnpackFundWithUsdc(data []byte) (*big.Int, error) {
	out, err := azlPaymentGateway.abi.Unpack("fundWithUsdc", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackIntakePaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf5fbc7a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function intakePaused() view returns(bool)
func (azlPaymentGateway *AzlPaymentGateway) PackIntakePaused() []byte {
	enc, err := azlPaymentGateway.abi.Pack("intakePaused")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIntakePaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbf5fbc7a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function intakePaused() view returns(bool)
func (azlPaymentGateway *AzlPaymentGateway) TryPackIntakePaused() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("intakePaused")
}

// UnpackIntakePaused is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbf5fbc7a.
//
// Solidity: function intakePaused() view returns(bool)
func (azlPaymentGateway *AzlPaymentGateway) UnpackIntakePaused(data []byte) (bool, error) {
	out, err := azlPaymentGateway.abi.Unpack("intakePaused", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMaxExecutionDeviationBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8556ced5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxExecutionDeviationBps() view returns(uint16)
func (azlPaymentGateway *AzlPaymentGateway) PackMaxExecutionDeviationBps() []byte {
	enc, err := azlPaymentGateway.abi.Pack("maxExecutionDeviationBps")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxExecutionDeviationBps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8556ced5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxExecutionDeviationBps() view returns(uint16)
func (azlPaymentGateway *AzlPaymentGateway) TryPackMaxExecutionDeviationBps() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("maxExecutionDeviationBps")
}

// UnpackMaxExecutionDeviationBps is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8556ced5.
//
// Solidity: function maxExecutionDeviationBps() view returns(uint16)
func (azlPaymentGateway *AzlPaymentGateway) UnpackMaxExecutionDeviationBps(data []byte) (uint16, error) {
	out, err := azlPaymentGateway.abi.Unpack("maxExecutionDeviationBps", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function oracle() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) PackOracle() []byte {
	enc, err := azlPaymentGateway.abi.Pack("oracle")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOracle is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x7dc0d1d0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function oracle() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) TryPackOracle() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("oracle")
}

// UnpackOracle is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x7dc0d1d0.
//
// Solidity: function oracle() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackOracle(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("oracle", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackOwner is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8da5cb5b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function owner() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) PackOwner() []byte {
	enc, err := azlPaymentGateway.abi.Pack("owner")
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
func (azlPaymentGateway *AzlPaymentGateway) TryPackOwner() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("owner")
}

// UnpackOwner is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8da5cb5b.
//
// Solidity: function owner() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackOwner(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("owner", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackSetIntakePaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4bd4f47a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setIntakePaused(bool paused) returns()
func (azlPaymentGateway *AzlPaymentGateway) PackSetIntakePaused(paused bool) []byte {
	enc, err := azlPaymentGateway.abi.Pack("setIntakePaused", paused)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetIntakePaused is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4bd4f47a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setIntakePaused(bool paused) returns()
func (azlPaymentGateway *AzlPaymentGateway) TryPackSetIntakePaused(paused bool) ([]byte, error) {
	return azlPaymentGateway.abi.Pack("setIntakePaused", paused)
}

// PackUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3e413bee.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function usdc() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) PackUsdc() []byte {
	enc, err := azlPaymentGateway.abi.Pack("usdc")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUsdc is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3e413bee.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function usdc() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) TryPackUsdc() ([]byte, error) {
	return azlPaymentGateway.abi.Pack("usdc")
}

// UnpackUsdc is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3e413bee.
//
// Solidity: function usdc() view returns(address)
func (azlPaymentGateway *AzlPaymentGateway) UnpackUsdc(data []byte) (common.Address, error) {
	out, err := azlPaymentGateway.abi.Unpack("usdc", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// AzlPaymentGatewayIntakePaused represents a IntakePaused event raised by the AzlPaymentGateway contract.
type AzlPaymentGatewayIntakePaused struct {
	Paused bool
	Raw    *types.Log // Blockchain specific contextual infos
}

const AzlPaymentGatewayIntakePausedEventName = "IntakePaused"

// ContractEventName returns the user-defined event name.
func (AzlPaymentGatewayIntakePaused) ContractEventName() string {
	return AzlPaymentGatewayIntakePausedEventName
}

// UnpackIntakePausedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event IntakePaused(bool paused)
func (azlPaymentGateway *AzlPaymentGateway) UnpackIntakePausedEvent(log *types.Log) (*AzlPaymentGatewayIntakePaused, error) {
	event := "IntakePaused"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != azlPaymentGateway.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AzlPaymentGatewayIntakePaused)
	if len(log.Data) > 0 {
		if err := azlPaymentGateway.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range azlPaymentGateway.abi.Events[event].Inputs {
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

// AzlPaymentGatewayPaymentFunded represents a PaymentFunded event raised by the AzlPaymentGateway contract.
type AzlPaymentGatewayPaymentFunded struct {
	Payer         common.Address
	InputToken    common.Address
	ExactInput    *big.Int
	InputUsd6     *big.Int
	AzlReceived   *big.Int
	CreditAccount common.Address
	Context       [32]byte
	Raw           *types.Log // Blockchain specific contextual infos
}

const AzlPaymentGatewayPaymentFundedEventName = "PaymentFunded"

// ContractEventName returns the user-defined event name.
func (AzlPaymentGatewayPaymentFunded) ContractEventName() string {
	return AzlPaymentGatewayPaymentFundedEventName
}

// UnpackPaymentFundedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PaymentFunded(address indexed payer, address indexed inputToken, uint256 exactInput, uint256 inputUsd6, uint256 azlReceived, address indexed creditAccount, bytes32 context)
func (azlPaymentGateway *AzlPaymentGateway) UnpackPaymentFundedEvent(log *types.Log) (*AzlPaymentGatewayPaymentFunded, error) {
	event := "PaymentFunded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != azlPaymentGateway.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(AzlPaymentGatewayPaymentFunded)
	if len(log.Data) > 0 {
		if err := azlPaymentGateway.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range azlPaymentGateway.abi.Events[event].Inputs {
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
func (azlPaymentGateway *AzlPaymentGateway) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], azlPaymentGateway.abi.Errors["OwnableUnauthorizedAccount"].ID.Bytes()[:4]) {
		return azlPaymentGateway.UnpackOwnableUnauthorizedAccountError(raw[4:])
	}
	if bytes.Equal(raw[:4], azlPaymentGateway.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return azlPaymentGateway.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], azlPaymentGateway.abi.Errors["SafeERC20FailedOperation"].ID.Bytes()[:4]) {
		return azlPaymentGateway.UnpackSafeERC20FailedOperationError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// AzlPaymentGatewayOwnableUnauthorizedAccount represents a OwnableUnauthorizedAccount error raised by the AzlPaymentGateway contract.
type AzlPaymentGatewayOwnableUnauthorizedAccount struct {
	Account common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func AzlPaymentGatewayOwnableUnauthorizedAccountErrorID() common.Hash {
	return common.HexToHash("0x118cdaa7a341953d1887a2245fd6665d741c67c8c50581daa59e1d03373fa188")
}

// UnpackOwnableUnauthorizedAccountError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error OwnableUnauthorizedAccount(address account)
func (azlPaymentGateway *AzlPaymentGateway) UnpackOwnableUnauthorizedAccountError(raw []byte) (*AzlPaymentGatewayOwnableUnauthorizedAccount, error) {
	out := new(AzlPaymentGatewayOwnableUnauthorizedAccount)
	if err := azlPaymentGateway.abi.UnpackIntoInterface(out, "OwnableUnauthorizedAccount", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// AzlPaymentGatewayReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the AzlPaymentGateway contract.
type AzlPaymentGatewayReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func AzlPaymentGatewayReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (azlPaymentGateway *AzlPaymentGateway) UnpackReentrancyGuardReentrantCallError(raw []byte) (*AzlPaymentGatewayReentrancyGuardReentrantCall, error) {
	out := new(AzlPaymentGatewayReentrancyGuardReentrantCall)
	if err := azlPaymentGateway.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// AzlPaymentGatewaySafeERC20FailedOperation represents a SafeERC20FailedOperation error raised by the AzlPaymentGateway contract.
type AzlPaymentGatewaySafeERC20FailedOperation struct {
	Token common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SafeERC20FailedOperation(address token)
func AzlPaymentGatewaySafeERC20FailedOperationErrorID() common.Hash {
	return common.HexToHash("0x5274afe73c98b4749fc91ffae6b7b574e7842cb2144a159e9377a5f20b32edf9")
}

// UnpackSafeERC20FailedOperationError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SafeERC20FailedOperation(address token)
func (azlPaymentGateway *AzlPaymentGateway) UnpackSafeERC20FailedOperationError(raw []byte) (*AzlPaymentGatewaySafeERC20FailedOperation, error) {
	out := new(AzlPaymentGatewaySafeERC20FailedOperation)
	if err := azlPaymentGateway.abi.UnpackIntoInterface(out, "SafeERC20FailedOperation", raw); err != nil {
		return nil, err
	}
	return out, nil
}
