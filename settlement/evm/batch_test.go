package evm_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement/evm"
)

func readReceived(b *evm.Batch) *evm.Result[*big.Int] {
	return evm.Read(b, genesis().USDC, erc20.PackBalanceOf(payee), erc20.UnpackBalanceOf)
}

func readBlockNumber(b *evm.Batch) *evm.Result[uint64] {
	return evm.Read(b, genesis().Multicall3, crypto.Keccak256([]byte("getBlockNumber()"))[:4],
		func(output []byte) (uint64, error) { return common.BytesToHash(output).Big().Uint64(), nil })
}

func TestSmallBatchTakesOneRoundTrip(t *testing.T) {
	w := newWorld(t, 0)
	s := w.process(nil)
	receipt := w.mustSend(s, "", transfer(3))
	var b evm.Batch
	received, balance := readReceived(&b), b.Balance(payer.Address)
	refused := evm.Read(&b, panicky, nil, erc20.UnpackBalanceOf).MayRevert()
	wantText(t, received.Err, "has not been read")

	w.roundTrips()
	head, err := s.Client().Do(t.Context(), &b)
	ok(t, err)
	equal(t, "round trips", w.roundTrips(), 1)
	equal(t, "head", head, evm.Head{Number: receipt.BlockNumber, Hash: receipt.BlockHash, Time: w.chain.Now()})
	equal(t, "tokens", received.Value.Int64(), 3_000_000)
	equal(t, "ether", balance.Value.String(), w.etherOf(payer.Address).Units().String())
	equal(t, "reason", wantRevert(t, refused.Err).Reason, "division or modulo by zero")

	b.At(0)
	equal(t, "pinned block", must(s.Client().Do(t.Context(), &b)).Number, 0)
	equal(t, "tokens then", received.Value.Int64(), 0)
	b.At(99)
	_, err = s.Client().Do(t.Context(), &b)
	wantIs(t, err, evm.ErrBehind)

	equal(t, "an empty batch's head", must(s.Client().Do(t.Context(), new(evm.Batch))), head)
}

func TestFailedReadFailsTheBatch(t *testing.T) {
	w := newWorld(t, 0)
	client := w.dial(hasty)
	var b evm.Batch
	evm.Read(&b, panicky, nil, erc20.UnpackBalanceOf)
	good := readReceived(&b)
	_, err := client.Do(t.Context(), &b)
	equal(t, "reason", wantRevert(t, err).Reason, "division or modulo by zero")
	ok(t, good.Err)

	b = evm.Batch{}
	evm.Read(&b, payee, erc20.PackDecimals(), erc20.UnpackDecimals).MayRevert()
	_, err = client.Do(t.Context(), &b)
	wantText(t, err, "check that the contract is at that address")

	w.on("eth_call", func(rpcCall) rpcReply { return answer("0x") })
	_, err = client.Do(t.Context(), &b)
	wantText(t, err, "no Multicall3")
}

func TestLargeBatchSeesOneBlock(t *testing.T) {
	for name, meddle := range map[string]func(*world, rpcCall) rpcReply{
		"a block after each call":  func(w *world, c rpcCall) rpcReply { defer w.mine(); return w.forward(c) },
		"a block before each call": func(w *world, c rpcCall) rpcReply { w.mine(); return w.forward(c) },
		"a node with little gas": func(w *world, c rpcCall) rpcReply {
			if w.mine(); len(c.Params[0]) > 30_000 {
				return refuse(-32000, "out of gas")
			}
			return w.forward(c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 0)
			w.on("eth_call", func(c rpcCall) rpcReply { return meddle(w, c) })
			var b evm.Batch
			var numbers []*evm.Result[uint64]
			for range 600 {
				numbers = append(numbers, readBlockNumber(&b))
			}
			last := b.Balance(payer.Address)
			head, err := w.dial(hasty).Do(t.Context(), &b)
			ok(t, err)
			for _, number := range numbers {
				equal(t, "block", number.Value, head.Number)
			}
			equal(t, "the last read", ether.Units(last.Value).String(), "10000 ETH")
		})
	}
}
