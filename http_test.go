package souk_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

func TestEitherWalletAlonePaysAnAPI(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	facilitator, err := x402.NewFacilitator(net.Info().URLs.Facilitator, nil)
	if err != nil {
		t.Fatal(err)
	}
	payee := net.Info().Agents["broker"]
	for network, payTo := range map[money.Network]string{money.Devnet: payee.EVM.Hex(), money.SolanaDevnet: payee.Solana.String()} {
		usdc, _ := money.USDC(network)
		price := x402.Price{Amount: usdc.MustParse("0.02"), PayTo: payTo}
		api := httptest.NewServer(x402.NewSeller(facilitator, nil).Charge(price, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})))
		defer api.Close()

		full := net.Config("buyer")
		cfg := souk.Config{Network: full.Network, Store: full.Store, Budget: full.Budget, Solana: full.Solana}
		if network == money.Devnet {
			cfg.EVM, cfg.Solana, cfg.Budget.Assets.BaseUSDC.Total = full.EVM, souk.SolanaConfig{}, "1"
		}
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, api.URL, nil)
		resp, err := open(t, cfg, nil).HTTP.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		if receipt, _ := x402.ReceiptOf(resp); receipt.State != pay.Paid || !receipt.Amount.Equal(price.Amount) {
			t.Errorf("%s: got %+v", network, receipt)
		}
	}
}
