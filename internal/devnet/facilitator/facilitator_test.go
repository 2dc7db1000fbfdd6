package facilitator_test

import (
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
)

// Each payment is verified, then settled by four callers at once: a good one must move its amount once, a bad one nothing.
func TestSolanaVerifyVectors(t *testing.T) {
	var file struct {
		Cases []struct {
			Name         string
			FeePayerSeed string   `json:"fee_payer_seed_hex"`
			Blockhash    sol.Hash `json:"valid_blockhash"`
			Accounts     []struct {
				Owner, Mint sol.PublicKey
				Amount      uint64 `json:",string"`
			} `json:"token_accounts"`
			Requirements x402.Offer
			Transaction  string `json:"transaction_base64"`
			Expect       x402.Verdict
		}
	}
	vectors.Load(t, "x402/svm_verify.json", &file)
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			offer := &c.Requirements
			ledger := solanaledger.New(&solanaledger.Options{Mainnet: offer.Network == string(money.Solana)})
			ledger.SetBlockhash(c.Blockhash)
			token := func(mint sol.PublicKey) solana.Token {
				return solana.Token{Mint: mint, Program: sol.TokenProgramID, Decimals: 6}
			}
			for _, a := range c.Accounts {
				check(t, ledger.MintToken(token(a.Mint), a.Owner, a.Amount))
			}
			seed, err := hex.DecodeString(c.FeePayerSeed)
			check(t, err)
			server := httptest.NewServer(facilitator.New(ledger, &facilitator.Options{FeePayer: ed25519.NewKeyFromSeed(seed)}))
			defer server.Close()
			client, err := x402.NewFacilitator(server.URL, nil)
			check(t, err)
			payload, err := json.Marshal(x402.SolanaPayload{Transaction: c.Transaction})
			check(t, err)
			request := &x402.FacilitatorRequest{Version: 2, Offer: offer, Payment: &x402.Payment{Version: 2, Accepted: offer, Payload: payload}}

			verdict, err := client.Verify(t.Context(), request)
			check(t, err)
			if verdict.Valid != c.Expect.Valid || verdict.Reason != c.Expect.Reason {
				t.Fatalf("got %+v, want %+v", verdict, c.Expect)
			}

			balance := func() uint64 {
				return ledger.TokenBalance(token(sol.MustPublicKeyFromBase58(offer.Asset)), sol.MustPublicKeyFromBase58(offer.PayTo))
			}
			before := balance()
			var successes atomic.Int32
			var wg sync.WaitGroup
			for range 4 {
				wg.Go(func() {
					switch s, err := client.Settle(t.Context(), request); {
					case err == nil && s.Success:
						successes.Add(1)
					case err != nil || (s.Reason != x402.ReasonDuplicate && s.Reason != c.Expect.Reason):
						t.Errorf("settle: %+v, %v", s, err)
					}
				})
			}
			wg.Wait()
			wantSuccesses, wantMoved := int32(0), "0"
			if c.Expect.Valid {
				wantSuccesses, wantMoved = 1, offer.Amount
			}
			if moved := strconv.FormatUint(balance()-before, 10); successes.Load() != wantSuccesses || moved != wantMoved {
				t.Errorf("%d settlements moved %s; want %d and %s", successes.Load(), moved, wantSuccesses, wantMoved)
			}
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
