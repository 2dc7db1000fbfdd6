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

// AzlUsdOracleMetaData contains all meta data concerning the AzlUsdOracle contract.
var AzlUsdOracleMetaData = bind.MetaData{
	ABI: "[{\"type\":\"function\",\"name\":\"isValid\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"quoteAzlForUsd\",\"inputs\":[{\"name\":\"usdAmount6\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"azlAmount\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"quoteUsdForAzl\",\"inputs\":[{\"name\":\"azlAmount\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"usdAmount6\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"quoteUsdForAzlPar\",\"inputs\":[{\"name\":\"azlAmount\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"usdAmount6\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"quoteEthUsd6\",\"inputs\":[{\"name\":\"weiAmount\",\"type\":\"uint256\"}],\"outputs\":[{\"name\":\"usdAmount6\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"HAIRCUT_BPS\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint16\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"maxFeedAge\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"azlEthTwap\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"ethUsdFeed\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"sequencerUptimeFeed\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\"}]",
	ID:  "AzlUsdOracle",
}

// AzlUsdOracle is an auto generated Go binding around an Ethereum contract.
type AzlUsdOracle struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *AzlUsdOracle) GetABI() abi.ABI {
	return c.abi
}

// NewAzlUsdOracle creates a new instance of AzlUsdOracle.
func NewAzlUsdOracle() *AzlUsdOracle {
	parsed, err := AzlUsdOracleMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &AzlUsdOracle{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *AzlUsdOracle) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackHAIRCUTBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe48130fe.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function HAIRCUT_BPS() view returns(uint16)
func (azlUsdOracle *AzlUsdOracle) PackHAIRCUTBPS() []byte {
	enc, err := azlUsdOracle.abi.Pack("HAIRCUT_BPS")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackHAIRCUTBPS is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xe48130fe.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function HAIRCUT_BPS() view returns(uint16)
func (azlUsdOracle *AzlUsdOracle) TryPackHAIRCUTBPS() ([]byte, error) {
	return azlUsdOracle.abi.Pack("HAIRCUT_BPS")
}

// UnpackHAIRCUTBPS is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xe48130fe.
//
// Solidity: function HAIRCUT_BPS() view returns(uint16)
func (azlUsdOracle *AzlUsdOracle) UnpackHAIRCUTBPS(data []byte) (uint16, error) {
	out, err := azlUsdOracle.abi.Unpack("HAIRCUT_BPS", data)
	if err != nil {
		return *new(uint16), err
	}
	out0 := *abi.ConvertType(out[0], new(uint16)).(*uint16)
	return out0, nil
}

// PackAzlEthTwap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4385b03a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function azlEthTwap() view returns(address)
func (azlUsdOracle *AzlUsdOracle) PackAzlEthTwap() []byte {
	enc, err := azlUsdOracle.abi.Pack("azlEthTwap")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAzlEthTwap is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x4385b03a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function azlEthTwap() view returns(address)
func (azlUsdOracle *AzlUsdOracle) TryPackAzlEthTwap() ([]byte, error) {
	return azlUsdOracle.abi.Pack("azlEthTwap")
}

// UnpackAzlEthTwap is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x4385b03a.
//
// Solidity: function azlEthTwap() view returns(address)
func (azlUsdOracle *AzlUsdOracle) UnpackAzlEthTwap(data []byte) (common.Address, error) {
	out, err := azlUsdOracle.abi.Unpack("azlEthTwap", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackEthUsdFeed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8009b7bd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ethUsdFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) PackEthUsdFeed() []byte {
	enc, err := azlUsdOracle.abi.Pack("ethUsdFeed")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEthUsdFeed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x8009b7bd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ethUsdFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) TryPackEthUsdFeed() ([]byte, error) {
	return azlUsdOracle.abi.Pack("ethUsdFeed")
}

// UnpackEthUsdFeed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x8009b7bd.
//
// Solidity: function ethUsdFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) UnpackEthUsdFeed(data []byte) (common.Address, error) {
	out, err := azlUsdOracle.abi.Unpack("ethUsdFeed", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackIsValid is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb5d40eb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isValid() view returns(bool)
func (azlUsdOracle *AzlUsdOracle) PackIsValid() []byte {
	enc, err := azlUsdOracle.abi.Pack("isValid")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsValid is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb5d40eb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isValid() view returns(bool)
func (azlUsdOracle *AzlUsdOracle) TryPackIsValid() ([]byte, error) {
	return azlUsdOracle.abi.Pack("isValid")
}

// UnpackIsValid is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbb5d40eb.
//
// Solidity: function isValid() view returns(bool)
func (azlUsdOracle *AzlUsdOracle) UnpackIsValid(data []byte) (bool, error) {
	out, err := azlUsdOracle.abi.Unpack("isValid", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackMaxFeedAge is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x69e7c3d7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function maxFeedAge() view returns(uint256)
func (azlUsdOracle *AzlUsdOracle) PackMaxFeedAge() []byte {
	enc, err := azlUsdOracle.abi.Pack("maxFeedAge")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMaxFeedAge is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x69e7c3d7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function maxFeedAge() view returns(uint256)
func (azlUsdOracle *AzlUsdOracle) TryPackMaxFeedAge() ([]byte, error) {
	return azlUsdOracle.abi.Pack("maxFeedAge")
}

// UnpackMaxFeedAge is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x69e7c3d7.
//
// Solidity: function maxFeedAge() view returns(uint256)
func (azlUsdOracle *AzlUsdOracle) UnpackMaxFeedAge(data []byte) (*big.Int, error) {
	out, err := azlUsdOracle.abi.Unpack("maxFeedAge", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackQuoteAzlForUsd is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2ab30588.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function quoteAzlForUsd(uint256 usdAmount6) view returns(uint256 azlAmount)
func (azlUsdOracle *AzlUsdOracle) PackQuoteAzlForUsd(usdAmount6 *big.Int) []byte {
	enc, err := azlUsdOracle.abi.Pack("quoteAzlForUsd", usdAmount6)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackQuoteAzlForUsd is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x2ab30588.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function quoteAzlForUsd(uint256 usdAmount6) view returns(uint256 azlAmount)
func (azlUsdOracle *AzlUsdOracle) TryPackQuoteAzlForUsd(usdAmount6 *big.Int) ([]byte, error) {
	return azlUsdOracle.abi.Pack("quoteAzlForUsd", usdAmount6)
}

// UnpackQuoteAzlForUsd is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x2ab30588.
//
// Solidity: function quoteAzlForUsd(uint256 usdAmount6) view returns(uint256 azlAmount)
func (azlUsdOracle *AzlUsdOracle) UnpackQuoteAzlForUsd(data []byte) (*big.Int, error) {
	out, err := azlUsdOracle.abi.Unpack("quoteAzlForUsd", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackQuoteEthUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x725944e0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function quoteEthUsd6(uint256 weiAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) PackQuoteEthUsd6(weiAmount *big.Int) []byte {
	enc, err := azlUsdOracle.abi.Pack("quoteEthUsd6", weiAmount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackQuoteEthUsd6 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x725944e0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function quoteEthUsd6(uint256 weiAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) TryPackQuoteEthUsd6(weiAmount *big.Int) ([]byte, error) {
	return azlUsdOracle.abi.Pack("quoteEthUsd6", weiAmount)
}

// UnpackQuoteEthUsd6 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x725944e0.
//
// Solidity: function quoteEthUsd6(uint256 weiAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) UnpackQuoteEthUsd6(data []byte) (*big.Int, error) {
	out, err := azlUsdOracle.abi.Unpack("quoteEthUsd6", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackQuoteUsdForAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd0822092.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function quoteUsdForAzl(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) PackQuoteUsdForAzl(azlAmount *big.Int) []byte {
	enc, err := azlUsdOracle.abi.Pack("quoteUsdForAzl", azlAmount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackQuoteUsdForAzl is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd0822092.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function quoteUsdForAzl(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) TryPackQuoteUsdForAzl(azlAmount *big.Int) ([]byte, error) {
	return azlUsdOracle.abi.Pack("quoteUsdForAzl", azlAmount)
}

// UnpackQuoteUsdForAzl is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd0822092.
//
// Solidity: function quoteUsdForAzl(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) UnpackQuoteUsdForAzl(data []byte) (*big.Int, error) {
	out, err := azlUsdOracle.abi.Unpack("quoteUsdForAzl", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackQuoteUsdForAzlPar is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x45c1d35f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function quoteUsdForAzlPar(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) PackQuoteUsdForAzlPar(azlAmount *big.Int) []byte {
	enc, err := azlUsdOracle.abi.Pack("quoteUsdForAzlPar", azlAmount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackQuoteUsdForAzlPar is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x45c1d35f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function quoteUsdForAzlPar(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) TryPackQuoteUsdForAzlPar(azlAmount *big.Int) ([]byte, error) {
	return azlUsdOracle.abi.Pack("quoteUsdForAzlPar", azlAmount)
}

// UnpackQuoteUsdForAzlPar is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x45c1d35f.
//
// Solidity: function quoteUsdForAzlPar(uint256 azlAmount) view returns(uint256 usdAmount6)
func (azlUsdOracle *AzlUsdOracle) UnpackQuoteUsdForAzlPar(data []byte) (*big.Int, error) {
	out, err := azlUsdOracle.abi.Unpack("quoteUsdForAzlPar", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSequencerUptimeFeed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa7264705.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function sequencerUptimeFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) PackSequencerUptimeFeed() []byte {
	enc, err := azlUsdOracle.abi.Pack("sequencerUptimeFeed")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSequencerUptimeFeed is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa7264705.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function sequencerUptimeFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) TryPackSequencerUptimeFeed() ([]byte, error) {
	return azlUsdOracle.abi.Pack("sequencerUptimeFeed")
}

// UnpackSequencerUptimeFeed is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa7264705.
//
// Solidity: function sequencerUptimeFeed() view returns(address)
func (azlUsdOracle *AzlUsdOracle) UnpackSequencerUptimeFeed(data []byte) (common.Address, error) {
	out, err := azlUsdOracle.abi.Unpack("sequencerUptimeFeed", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}
