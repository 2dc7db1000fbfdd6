package x402_test

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func mainnetPayer(t testing.TB) *x402.Payer {
	rpc := serve(t, solanaledger.New(&solanaledger.Options{Mainnet: true}))
	payer, err := x402.NewPayer(&x402.Options{Solana: solanakey.Generate(), SolanaRPC: rpc})
	check(t, err)
	return payer
}

func TestChallengeIsReadInEveryBase64(t *testing.T) {
	text := []byte(`{"x402Version":2,"error":"????>>>>"}` + " ")
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding} {
		header := http.Header{}
		header.Set(x402.HeaderChallenge, encoding.EncodeToString(text))
		if challenge, err := x402.ParseChallenge(header, nil); err != nil || challenge.Error != "????>>>>" {
			t.Errorf("%v: got %+v, %v", header, challenge, err)
		}
	}
}

func TestStablecoinsAreValuedByOurDecimalsRoundingUp(t *testing.T) {
	w := newWorld(t, nil)
	coin := money.Asset{Network: w.ledger.Network(), Address: w.payee.String(), Symbol: "COIN", Decimals: 9}
	payer, err := x402.NewPayer(&x402.Options{Solana: w.key, SolanaRPC: w.rpc, Stablecoins: []money.Asset{coin}})
	check(t, err)
	offer := w.offer()
	offer.Asset = coin.Address
	// An offer within the limit gets as far as the mint, which does not exist.
	for amount, want := range map[string]string{"1000000001": "price is too high", "1000000000": "is not a mint"} {
		offer.Amount = amount
		_, err := payer.Sign(t.Context(), &x402.Challenge{Version: 2, Accepts: []x402.Offer{offer}}, money.Dollar)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", amount, err, want)
		}
	}
}

func FuzzChallenge(f *testing.F) {
	for _, c := range clientCases(f) {
		f.Add([]byte(c.Challenge))
	}
	payer := mainnetPayer(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = x402.ParseChallenge(http.Header{"Payment-Required": {string(data)}}, nil)
		_, _ = x402.ParseChallenge(nil, data)
		challenge, err := x402.ParseChallenge(http.Header{"Payment-Required": {base64.StdEncoding.EncodeToString(data)}}, nil)
		if err != nil {
			return
		}
		payment, err := payer.Sign(t.Context(), challenge, money.Dollar)
		if err != nil {
			return
		}
		_, value, err := payment.Header()
		check(t, err)
		var sent x402.Payment
		decode(t, value, &sent)
		if sent.Version == 2 {
			if units, err := json.Number(sent.Accepted.Amount).Int64(); err != nil || units < 1 || units > int64(money.Dollar) {
				t.Fatalf("signed for %q", sent.Accepted.Amount)
			}
		}
	})
}

// BenchmarkSign goes from a challenge's header, which has a blockhash, to a payment's.
func BenchmarkSign(b *testing.B) {
	usdc, _ := money.USDC(money.Solana)
	address := func() string { return solanakey.Generate().PublicKey().String() }
	header := http.Header{}
	header.Set(x402.HeaderChallenge, encode(b, x402.Challenge{Version: 2, Accepts: []x402.Offer{{
		Scheme: x402.SchemeExact, Network: string(money.Solana), Amount: "1000", Asset: usdc.Address, PayTo: address(),
		Extra: x402.Extra{FeePayer: address(), RecentBlockhash: address()},
	}}}))
	payer := mainnetPayer(b)
	for b.Loop() {
		challenge, err := x402.ParseChallenge(header, nil)
		check(b, err)
		payment, err := payer.Sign(b.Context(), challenge, money.Dollar)
		check(b, err)
		_, _, err = payment.Header()
		check(b, err)
	}
}
