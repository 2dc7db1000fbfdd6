package facilitator_test

import (
	"context"
	"encoding/json"
	"math/big"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// richChain is the chain that the vectors assume: every payer has enough, and no nonce is used.
type richChain struct {
	network   money.Network
	now       time.Time
	transfers int
}

func (c *richChain) Network() money.Network { return c.network }
func (c *richChain) Sender() common.Address { return common.Address{} }

func (c *richChain) State(_ context.Context, _ common.Address, a *x402.Authorization) (*facilitator.TokenState, error) {
	return &facilitator.TokenState{Time: c.now, Balance: new(big.Int).Set(a.Value)}, nil
}

func (c *richChain) Transfer(context.Context, common.Address, *x402.EVMPayload) (common.Hash, error) {
	c.transfers++
	return common.Hash{1}, nil
}

func TestEVMVerifyVectors(t *testing.T) {
	var file struct {
		Cases []struct {
			Name         string
			Now          int64 `json:"now_unix"`
			Requirements x402.Offer
			Payload      json.RawMessage
			Expect       x402.Verdict
		}
	}
	vectors.Load(t, "x402/evm_verify.json", &file)
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			offer := &c.Requirements
			chain := &richChain{network: money.Network(offer.Network), now: time.Unix(c.Now, 0)}
			server := httptest.NewServer(facilitator.New(solanaledger.New(nil), &facilitator.Options{EVM: chain}))
			defer server.Close()
			client, err := x402.NewFacilitator(server.URL, nil)
			check(t, err)
			request := &x402.FacilitatorRequest{Version: 2, Offer: offer, Payment: &x402.Payment{Version: 2, Accepted: offer, Payload: c.Payload}}
			verdict, err := client.Verify(t.Context(), request)
			check(t, err)
			if verdict.Valid != c.Expect.Valid || verdict.Reason != c.Expect.Reason {
				t.Fatalf("got %+v, want %+v", verdict, c.Expect)
			}
			for range 2 {
				_, err := client.Settle(t.Context(), request)
				check(t, err)
			}
			if chain.transfers > 1 || (chain.transfers == 1) != c.Expect.Valid {
				t.Errorf("settling twice made %d transfers", chain.transfers)
			}
		})
	}
}
