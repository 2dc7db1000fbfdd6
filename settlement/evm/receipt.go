package evm

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/souk/souk/settlement/money"
)

// Receipt is a transaction that succeeded and is confirmed.
type Receipt struct {
	Hash        common.Hash
	BlockNumber uint64
	BlockHash   common.Hash
	Logs        []*types.Log
	// GasCost is what the transaction paid in fees, the L1 fee included.
	GasCost money.Amount
}

// nodeReceipt is a receipt as nodes give it.
type nodeReceipt struct {
	Hash        common.Hash     `json:"transactionHash"`
	BlockNumber hexutil.Uint64  `json:"blockNumber"`
	BlockHash   *common.Hash    `json:"blockHash"`
	Status      *hexutil.Uint64 `json:"status"`
	GasUsed     hexutil.Uint64  `json:"gasUsed"`
	GasPrice    *hexutil.Big    `json:"effectiveGasPrice"`
	L1Fee       *hexutil.Big    `json:"l1Fee"`
	Logs        []receiptLog    `json:"logs"`
}

type receiptLog struct {
	Address common.Address `json:"address"`
	Topics  []common.Hash  `json:"topics"`
	Data    hexutil.Bytes  `json:"data"`
	Index   hexutil.Uint   `json:"logIndex"`
}

// storedReceipt is what the journal keeps, in RLP.
type storedReceipt struct {
	Hash, BlockHash common.Hash
	BlockNumber     uint64
	GasCost         *big.Int
	Logs            []receiptLog
}

// complete reports whether r says enough to settle on. A preconfirmed one may have no block hash.
func (r *nodeReceipt) complete() bool {
	return r != nil && r.BlockHash != nil && r.Status != nil && r.GasPrice != nil
}

func (r *nodeReceipt) succeeded() bool { return uint64(*r.Status) == types.ReceiptStatusSuccessful }

func (r *nodeReceipt) stored() *storedReceipt {
	cost := new(big.Int).SetUint64(uint64(r.GasUsed))
	cost.Mul(cost, r.GasPrice.ToInt()).Add(cost, cmp.Or(r.L1Fee, new(hexutil.Big)).ToInt())
	return &storedReceipt{Hash: r.Hash, BlockHash: *r.BlockHash, BlockNumber: uint64(r.BlockNumber), GasCost: cost, Logs: r.Logs}
}

func (r *storedReceipt) receipt(ether money.Asset) *Receipt {
	receipt := &Receipt{Hash: r.Hash, BlockNumber: r.BlockNumber, BlockHash: r.BlockHash, GasCost: ether.Units(r.GasCost)}
	for _, log := range r.Logs {
		receipt.Logs = append(receipt.Logs, &types.Log{
			Address: log.Address, Topics: log.Topics, Data: log.Data, Index: uint(log.Index),
			TxHash: r.Hash, BlockNumber: r.BlockNumber, BlockHash: r.BlockHash,
		})
	}
	return receipt
}

func decodeReceipt(result []byte, ether money.Asset) (*Receipt, error) {
	var stored storedReceipt
	if err := rlp.DecodeBytes(result, &stored); err != nil {
		return nil, fmt.Errorf("the journal holds no receipt for it: %w", err)
	}
	return stored.receipt(ether), nil
}
