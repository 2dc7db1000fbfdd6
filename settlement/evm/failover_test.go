package evm_test

import (
	"math/big"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum"

	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
)

// pair dials two scripted nodes.
func pair(t *testing.T, first, second script) *evm.Client {
	both := script(func(r *http.Request, body []byte) (*http.Response, error) {
		if r.URL.Host == "first.test" {
			return first(r, body)
		}
		return second(r, body)
	})
	return must(evm.Dial(t.Context(), evmchain.ChainID, []string{"https://first.test", "https://second.test"}, &evm.Options{Transport: both}))
}

func TestStalledNodeIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		second := &modelChain{height: 5}
		client := pair(t, (&modelChain{height: 7}).serve, second.serve)
		afterAMinute := func() (head evm.Head) {
			for range 30 {
				time.Sleep(2 * time.Second)
				head = must(client.Head(t.Context()))
			}
			return head
		}
		equal(t, "head while no node is ahead", afterAMinute().Number, 7)
		second.height = 9
		equal(t, "head", afterAMinute().Number, 9)
	})
}

func TestLogsNarrowWhileAnotherNodeIsDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := pair(t, func(*http.Request, []byte) (*http.Response, error) { return respond(http.StatusBadGateway, ""), nil },
			provider(func(from, to uint64) (int, int, string) {
				if to-from < 2000 {
					return 0, 0, ""
				}
				return http.StatusRequestEntityTooLarge, -32614, "eth_getLogs is limited to a 2,000 range"
			}))
		logs, err := collect(client.Logs(t.Context(), ethereum.FilterQuery{ToBlock: big.NewInt(8192)}))
		ok(t, err)
		equal(t, "logs", len(logs), 82)
	})
}
