package evmchain_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/internal/devnet/evmchain"
)

func (c *testChain) post(body string) (status int, answer string) {
	c.t.Helper()
	req, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.URL(), strings.NewReader(body))
	c.must(err)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	c.must(err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	c.must(err)
	return resp.StatusCode, string(data)
}

func batch(calls int) string {
	const call = `{"jsonrpc":"2.0","id":1,"method":"eth_chainId"}`
	return "[" + strings.Repeat(call+",", calls-1) + call + "]"
}

func getLogs(from, to string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"eth_getLogs","params":[{"fromBlock":"` + from + `","toBlock":"` + to + `"}]}`
}

func TestBaseLimits(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	c.call(nil, "anvil_mine", 2000)
	const tooWide = `{"code":-32614,"message":"eth_getLogs is limited to a 2,000 range"}`
	for _, tc := range []struct {
		name, request string
		status        int
		want          string
	}{
		{"10 calls", batch(10), 200, `"result":"0x7a69"`},
		{"11 calls", batch(11), 200, `{"jsonrpc":"2.0","id":null,"error":{"code":-32014,"message":"maximum 10 calls in 1 batch"}}`},
		{"2000 blocks", getLogs("0x1", "latest"), 200, `"result":[]`},
		{"2001 blocks", getLogs("earliest", "0x7d0"), 413, tooWide},
		{"2001 blocks in a batch", "[" + getLogs("0x0", "latest") + "]", 200, tooWide},
		{"huge body", strings.Repeat(" ", 5<<20+1), 413, "too large"},
	} {
		if status, answer := c.post(tc.request); status != tc.status || !strings.Contains(answer, tc.want) {
			t.Errorf("%s: %d %s", tc.name, status, answer)
		}
	}
}

func TestTooManyLogs(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	c.send(sign(0, chatter))
	c.send(sign(1, chatter))
	const want = `{"code":-32602,"message":"query exceeds max results 20000, retry with the range 0-1"}`
	if _, answer := c.post(getLogs("0x0", "0x2")); !strings.Contains(answer, want) {
		t.Errorf("got %.200s", answer)
	}
}

func TestBlocksHoldADeposit(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{})
	receipt := c.receipt(c.send(sign(0, clock)))
	if _, err := c.eth.BlockByNumber(t.Context(), nil); !errors.Is(err, types.ErrTxTypeNotSupported) {
		t.Errorf("BlockByNumber: %v", err)
	}
	if header, err := c.eth.HeaderByNumber(t.Context(), nil); err != nil || header.Hash() != receipt.BlockHash {
		t.Errorf("HeaderByNumber = %v, %v", header, err)
	}
	var block struct{ Transactions []common.Hash }
	c.call(&block, "eth_getBlockByHash", receipt.BlockHash, false)
	if len(block.Transactions) != 2 || block.Transactions[receipt.TransactionIndex] != receipt.TxHash {
		t.Fatalf("transactions = %v", block.Transactions)
	}
	for _, method := range []string{"eth_getTransactionByHash", "eth_getTransactionReceipt"} {
		var deposit struct {
			Type      string
			BlockHash common.Hash
		}
		if c.call(&deposit, method, block.Transactions[1]); deposit.Type != "0x7e" || deposit.BlockHash != receipt.BlockHash {
			t.Errorf("%s = %+v", method, deposit)
		}
	}
}

func TestPlainChainHasNoneOfThat(t *testing.T) {
	t.Parallel()
	c := start(t, evmchain.Options{Plain: true})
	c.send(sign(0, clock))
	if block, err := c.eth.BlockByNumber(t.Context(), nil); err != nil || len(block.Transactions()) != 1 {
		t.Errorf("BlockByNumber = %v, %v", block, err)
	}
	var answers []json.RawMessage
	if _, answer := c.post(batch(100)); json.Unmarshal([]byte(answer), &answers) != nil || len(answers) != 100 {
		t.Errorf("a batch of 100: %s", answer)
	}
}
