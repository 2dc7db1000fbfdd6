package x402_test

import (
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/souk/souk/settlement/x402"
)

func TestTheOfficialClientPaysOurSeller(t *testing.T) {
	for name, start := range bothChains {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			seller := x402.NewSeller(must(x402.NewFacilitator(officialURL+"/facilitator", nil))(t), nil)
			for i, upfront := range []bool{false, true} {
				cost := x402.Price{Amount: p.asset.Units(big.NewInt(price)), PayTo: p.seller, Upfront: upfront}
				shop := httptest.NewServer(seller.Charge(cost, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					sale, _ := x402.SaleFrom(r.Context())
					_, _ = io.WriteString(w, "goods for "+sale.Payer)
				})))
				t.Cleanup(shop.Close)

				got := control[struct {
					Status     int
					Body       string
					Settlement x402.Settlement
				}](t, "buy", map[string]any{"url": shop.URL, "secret": p.secret, "network": p.asset.Network, "asset": p.asset.Address})
				if got.Status != http.StatusOK || got.Body != "goods for "+p.buyer || !got.Settlement.Success {
					t.Fatalf("with Upfront %t, the official client got %+v", upfront, got)
				}
				p.expectCharged(t, int64(i+1))
			}
		})
	}
}
