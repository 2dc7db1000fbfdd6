package evmchain

import (
	"bytes"
	"encoding/json"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
)

// A plainCall has no value, fees or overrides, like nearly all that clients make. go-ethereum reads
// the state and analyses the code anew for each of an estimate's ten or so runs, which here is done
// once. Only a success is answered from here, so every refusal is in go-ethereum's own words.
type plainCall struct {
	From common.Address  `json:"from"`
	To   *common.Address `json:"to"`
	Data hexutil.Bytes   `json:"data"`
}

// runner returns a function that runs a plain call with a gas limit, on a block's state and as part of
// the block in. Its result is nil if the call fails or is not plain.
func (g *geth) runner(text json.RawMessage, on, in *types.Header) func(gas uint64) *core.ExecutionResult {
	var call plainCall
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	chain := g.eth.BlockChain()
	state, err := g.stateAt(on)
	if err != nil || decoder.Decode(&call) != nil || call.To == nil || len(call.Data) == 0 {
		return func(uint64) *core.ExecutionResult { return nil }
	}
	block := core.NewEVMBlockContext(in, chain, nil)
	block.BaseFee = new(big.Int)
	return func(gas uint64) *core.ExecutionResult {
		evm := vm.NewEVM(block, state, chain.Config(), vm.Config{NoBaseFee: true})
		defer evm.Release()
		defer state.RevertToSnapshot(state.Snapshot())
		evm.SetJumpDestCache(chain.JumpDestCache())
		none := new(uint256.Int)
		message := &core.Message{From: call.From, To: call.To, Data: call.Data, GasLimit: gas, Value: none, GasPrice: none, GasFeeCap: none, GasTipCap: none}
		message.SkipNonceCheck()
		result, err := core.ApplyMessage(evm, message.SkipEOACheck().SkipGasLimitCapCheck().SkipExecutionGasCapCheck(), nil)
		if err != nil || result.Failed() || state.Error() != nil {
			return nil
		}
		return result
	}
}

// estimate returns a gas limit within 1.5% of the least that works, as go-ethereum's is. That
// is mostly just above what the call uses, so it goes up from there and soon gives up.
func estimate(run func(gas uint64) *core.ExecutionResult) (gas uint64, ok bool) {
	const maxSteps = 8
	unbounded := run(params.MaxTxGas)
	if unbounded == nil {
		return 0, false
	}
	gas = unbounded.MaxUsedGas
	for range maxSteps {
		if gas += gas * 15 / 1000; gas <= params.MaxTxGas && run(gas) != nil {
			return gas, true
		}
	}
	return 0, false
}
