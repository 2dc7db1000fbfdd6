package evmchain_test

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/internal/devnet/evmchain"
)

// A call with a state override, even an empty one, is answered by go-ethereum's own code.
func TestPlainCallsAgreeWithGoEthereum(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{GenesisTime: future})
	for name, to := range map[string]common.Address{"counter": counter, "relay": relay, "clock": clock, "witness": witness, "greedy": greedy} {
		call := map[string]any{"from": sender, "to": to, "data": "0x01"}
		var output, wantOutput hexutil.Bytes
		c.call(&output, "eth_call", call, "latest")
		c.call(&wantOutput, "eth_call", call, "latest", map[string]any{})
		if output.String() != wantOutput.String() {
			t.Errorf("%s returned %s, want %s", name, output, wantOutput)
		}

		var gas, wantGas hexutil.Uint64
		c.call(&gas, "eth_estimateGas", call, "latest")
		c.call(&wantGas, "eth_estimateGas", call, "latest", map[string]any{})
		if ratio := float64(gas) / float64(wantGas); ratio < 0.984 || ratio > 1.016 {
			t.Errorf("%s is estimated at %d, want about %d", name, gas, wantGas)
		}
		nonce, err := c.eth.PendingNonceAt(t.Context(), sender)
		c.must(err)
		tx := c.send(sign(nonce, to, func(tx *types.DynamicFeeTx) { tx.Data, tx.Gas = []byte{1}, uint64(gas) }))
		if c.receipt(tx).Status != types.ReceiptStatusSuccessful {
			t.Errorf("%s failed with its estimate of %d", name, gas)
		}
	}
}
