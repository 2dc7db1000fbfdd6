package evm_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/wallet"
)

func TestAnvilAsARemoteSigner(t *testing.T) {
	a, ctx, chain := startAnvil(t), t.Context(), big.NewInt(chainID)
	local := must(wallet.NewEVMKey(contracts.Named("poster").Key))
	remote := must(wallet.NewRemoteSigner(a.url, local.Address(), nil))

	data := &wallet.TypedData{
		Domain: wallet.Domain{Name: "USD Coin", Version: "2", ChainID: chainID, VerifyingContract: common.Address{1}},
		Type:   "Transfer", Fields: []wallet.Field{
			wallet.AddressField("to", common.Address{2}),
			wallet.Uint256Field("value", new(big.Int).Lsh(common.Big1, 200)),
			wallet.Bytes32Field("nonce", [32]byte{3}),
		},
	}
	equal(t, "typed data", hexutil.Encode(must(remote.SignTypedData(ctx, data))), hexutil.Encode(must(local.SignTypedData(ctx, data))))
	equal(t, "a message", hexutil.Encode(must(remote.SignMessage(ctx, []byte("hi")))), hexutil.Encode(must(local.SignMessage(ctx, []byte("hi")))))
	to, fee := &common.Address{2}, big.NewInt(1e9)
	for _, data := range []types.TxData{
		&types.LegacyTx{To: to, Gas: 21_000, GasPrice: fee},
		&types.AccessListTx{ChainID: chain, To: to, Gas: 21_000, GasPrice: fee},
		&types.DynamicFeeTx{ChainID: chain, Nonce: 7, Gas: 90_000, GasFeeCap: fee, Data: []byte{0}},
	} {
		tx := types.NewTx(data)
		equal(t, "a transaction", must(remote.SignTx(ctx, tx, chain)).Hash(), must(local.SignTx(ctx, tx, chain)).Hash())
	}

	s := a.senderWith(remote, a.url, evm.SenderOptions{})
	must(a.pay(ctx, s, "a", 1))
	a.wantBooks(s, 1)
}
