package evmchain

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/consensus/misc/eip1559"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/holiman/uint256"
)

// feeRecipient is Base's SequencerFeeVault.
var feeRecipient = common.HexToAddress("0x4200000000000000000000000000000000000011")

// allocate adds accounts to block 0. Given them in its config, go-ethereum would
// hash them twice and encode them as JSON.
func (g *geth) allocate(alloc types.GenesisAlloc) error {
	state, err := g.state()
	if err != nil {
		return err
	}
	for address, account := range alloc {
		if account.Balance != nil {
			state.SetBalance(address, uint256.MustFromBig(account.Balance), tracing.BalanceIncreaseGenesisBalance)
		}
		state.SetCode(address, account.Code, tracing.CodeChangeGenesis)
		state.SetNonce(address, account.Nonce, tracing.NonceChangeGenesis)
		for slot, value := range account.Storage {
			state.SetState(address, slot, value)
		}
	}
	genesis, err := g.store(types.CopyHeader(g.head()), state, nil, nil)
	if err != nil {
		return err
	}
	return g.eth.BlockChain().ResetWithGenesisBlock(genesis)
}

// headerAfter starts the header of a child of parent.
func (g *geth) headerAfter(parent *types.Header, timestamp uint64) *types.Header {
	hash := parent.Hash()
	return &types.Header{
		ParentHash: hash, MixDigest: hash, Number: new(big.Int).Add(parent.Number, common.Big1), Time: timestamp,
		Coinbase: feeRecipient, GasLimit: blockGasLimit, BaseFee: eip1559.CalcBaseFee(g.eth.BlockChain().Config(), parent),
		Difficulty: new(big.Int), BlobGasUsed: new(uint64), ExcessBlobGas: new(uint64), ParentBeaconRoot: &common.Hash{},
	}
}

// build makes and stores a block with those of txs that can be included. It runs each
// once, where go-ethereum's miner and its import of the block would run it twice.
func (g *geth) build(header *types.Header, txs []*types.Transaction) (*types.Block, error) {
	ctx, chain := context.Background(), g.eth.BlockChain()
	parent := chain.GetHeaderByHash(header.ParentHash)
	state, err := g.stateAt(parent)
	if err != nil {
		return nil, err
	}
	evm := vm.NewEVM(core.NewEVMBlockContext(header, chain, &feeRecipient), state, chain.Config(), vm.Config{})
	defer evm.Release()
	evm.SetJumpDestCache(chain.JumpDestCache())
	core.PreExecution(ctx, header.ParentBeaconRoot, parent, chain.Config(), evm, header.Number, header.Time)

	var (
		included []*types.Transaction
		receipts types.Receipts
		logs     []*types.Log
	)
	gas := core.NewGasPool(header.GasLimit)
	for _, tx := range txs {
		stateBefore, gasBefore := state.Snapshot(), gas.Snapshot()
		state.SetTxContext(tx.Hash(), len(included), uint32(len(included)+1))
		receipt, _, err := core.ApplyTransaction(ctx, evm, gas, state, header, tx)
		if err != nil {
			state.RevertToSnapshot(stateBefore)
			gas.Set(gasBefore)
			continue
		}
		included, receipts, logs = append(included, tx), append(receipts, receipt), append(logs, receipt.Logs...)
	}
	requests, _, err := core.PostExecution(ctx, chain.Config(), header.Number, header.Time, logs, nil, evm, uint32(len(included)+1))
	if err != nil {
		return nil, err
	}
	header.GasUsed, header.RequestsHash = gas.Used(), new(types.CalcRequestsHash(requests))
	return g.store(header, state, included, receipts)
}

// store writes a block and the state that it leaves. It does not move the head.
func (g *geth) store(header *types.Header, state *state.StateDB, txs []*types.Transaction, receipts types.Receipts) (*types.Block, error) {
	chain := g.eth.BlockChain()
	block := core.AssembleBlock(chain, header, state, &types.Body{Transactions: txs, Withdrawals: types.Withdrawals{}}, receipts, nil)
	root, err := state.Commit(chain.Config().Rules(header.Number, true, header.Time), block.NumberU64())
	if err != nil {
		return nil, err
	}
	rawdb.WriteBlock(g.eth.ChainDb(), block)
	rawdb.WriteReceipts(g.eth.ChainDb(), block.Hash(), block.NumberU64(), receipts)
	return block, chain.TrieDB().Commit(root, false)
}

func (g *geth) setHead(block *types.Block) error {
	_, err := g.eth.BlockChain().SetCanonical(block)
	return err
}
