package x402_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/x402"
)

type evmClientCase struct {
	Name      string
	Challenge json.RawMessage
	Header    string `json:"payment_required_header"`
	Input     struct {
		Key       string `json:"private_key_hex"`
		Now       int64  `json:"now_unix"`
		Random    string `json:"random_hex"`
		PaymentID string `json:"payment_id"`
	}
	Expect struct {
		Domain      struct{ ChainID uint64 }
		HeaderName  string `json:"header_name"`
		HeaderValue string `json:"header_value"`
		Payload     any
	}
}

func evmClientCases(t testing.TB) []evmClientCase {
	var file struct{ Cases []evmClientCase }
	vectors.Load(t, "x402/evm_client.json", &file)
	return file.Cases
}

func TestEVMClientVectors(t *testing.T) {
	for _, c := range evmClientCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			payer, err := x402.NewPayer(&x402.Options{
				EVM: must(wallet.ParseEVMKey([]byte(c.Input.Key))), EVMNetwork: money.EVM(c.Expect.Domain.ChainID),
				Rand: bytes.NewReader(unhex(t, c.Input.Random+strings.TrimPrefix(c.Input.PaymentID, "pay_"))),
				Now:  func() time.Time { return time.Unix(c.Input.Now, 0) },
			})
			check(t, err)
			challenge, err := x402.ParseChallenge(http.Header{"Payment-Required": {c.Header}}, c.Challenge)
			check(t, err)
			payment, err := payer.Sign(t.Context(), challenge, math.MaxInt64)
			check(t, err)
			name, value, err := payment.Header()
			check(t, err)
			var got any
			decode(t, value, &got)
			if diff := cmp.Diff(c.Expect.Payload, got); diff != "" || name != c.Expect.HeaderName {
				t.Fatalf("header %s (-want +got):\n%s", name, diff)
			}
		})
	}
}

// A Payer checks no balance, so each refusal here is of the challenge itself.
func TestClientRefusalVectors(t *testing.T) {
	var file struct {
		Cases []struct {
			Name      string
			Challenge json.RawMessage
			PayerSeed string `json:"payer_seed_hex"`
			EVMKey    string `json:"evm_private_key_hex"`
		}
	}
	vectors.Load(t, "x402/client_refusals.json", &file)
	rpc, now := serve(t, solanaledger.New(&solanaledger.Options{Mainnet: true})), time.Now()
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			onSolana := &countingSigner{Signer: keyFromSeed(t, c.PayerSeed)}
			onEVM := &countingEVMSigner{EVMSigner: must(wallet.ParseEVMKey([]byte(c.EVMKey)))}
			payer := must(x402.NewPayer(&x402.Options{
				Solana: onSolana, SolanaRPC: rpc, EVM: onEVM, EVMNetwork: money.Base, Now: func() time.Time { return now },
			}))
			var payment *x402.Payment
			challenge, err := x402.DecodeChallenge(c.Challenge)
			if err == nil {
				payment, err = payer.Sign(t.Context(), challenge, money.Dollar)
			}
			if strings.HasPrefix(c.Name, "evm_year_long_timeout") {
				check(t, err)
				if got := must(x402.ParseEVMPayload(payment.Payload)).Authorization.ValidBefore.Int64() - now.Unix(); got != 3600 {
					t.Errorf("valid for %d seconds", got)
				}
			} else if signed := onSolana.signed.Load() + onEVM.signed.Load(); signed != 0 || (!errors.Is(err, x402.ErrNoOffer) && !errors.Is(err, x402.ErrBadChallenge)) {
				t.Errorf("got %v after %d signatures", err, signed)
			}
		})
	}
}

func FuzzEVMPayload(f *testing.F) {
	for _, c := range evmClientCases(f) {
		var payment x402.Payment
		decode(f, c.Expect.HeaderValue, &payment)
		f.Add([]byte(payment.Payload))
	}
	f.Add([]byte(`{"authorization":null}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		payload, err := x402.ParseEVMPayload(data)
		if err != nil {
			return
		}
		again, err := x402.ParseEVMPayload(must(json.Marshal(payload)))
		check(t, err)
		if must(payload.Authorization.TypedData(wallet.Domain{}).Hash()) != must(again.Authorization.TypedData(wallet.Domain{}).Hash()) {
			t.Fatalf("%+v came back as %+v", payload, again)
		}
	})
}
