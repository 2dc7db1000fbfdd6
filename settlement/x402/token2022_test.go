package x402_test

import (
	"net/http"
	"testing"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func TestToken2022PaysUntilItsMintStandsInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		kind        uint16
		size, setAt int
	}{
		"fee": {1, 108, 88}, "coming fee": {1, 108, 106}, "cut short": {1, 50, 0}, "hook": {14, 64, 63},
		"paused": {26, 33, 32}, "interest": {10, 52, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			token := solana.Token{Mint: solanakey.Generate().PublicKey(), Program: sol.Token2022ProgramID, Decimals: 6}
			coin := money.Asset{Network: w.ledger.Network(), Address: token.Mint.String(), Symbol: "COIN", Decimals: 6}
			check(t, w.ledger.MintToken(token, w.key.PublicKey(), funds))
			check(t, w.ledger.MintToken(token, w.payee, 0))
			// A fee of zero, and a hook that names no program.
			w.ledger.AddExtension(token, 1, make([]byte, 108))
			w.ledger.AddExtension(token, 14, make([]byte, 64))
			w.price.Amount = coin.MustParse("0.02")
			w.client = &http.Client{Transport: must(x402.NewTransport(w.gate, &x402.Options{Solana: w.key, SolanaRPC: w.rpc, Stablecoins: []money.Asset{coin}}))}
			_, err := w.get(t.Context())
			check(t, err)

			value := make([]byte, c.size)
			value[c.setAt] = 1
			w.ledger.AddExtension(token, c.kind, value)
			_, err = w.get(t.Context())
			expectError(t, err, solana.ErrUnsupportedMint, pay.Unpaid)
			if got := w.ledger.TokenBalance(token, w.payee); got != price || w.key.signed.Load() != 1 {
				t.Errorf("the payee has %d after %d signatures", got, w.key.signed.Load())
			}
		})
	}
}
