package devnet

import (
	"math/big"
	"net/http"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// ShopPrice is what each request to the shop costs, in USDC on Solana.
const ShopPrice = money.Dollar / 100

// startShop serves the plainest paid API: /item settles after its handler, and /upfront before.
func (n *Network) startShop() error {
	client, err := x402.NewFacilitator(n.urls.Facilitator, nil)
	if err != nil {
		return err
	}
	n.shopkeeper = solana.NewWallet().PublicKey()
	if err := n.ledger.Mint(n.shopkeeper, 0); err != nil {
		return err
	}
	serve := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		httpx.WriteJSON(w, http.StatusOK, map[string]int64{"item": n.shopServed.Add(1)})
	})
	seller, mux := x402.NewSeller(client, &x402.SellerOptions{Solana: n.ledger.Client()}), http.NewServeMux()
	price := x402.Price{Amount: n.ledger.USDC().Units(big.NewInt(int64(ShopPrice))), PayTo: n.shopkeeper.String()}
	mux.Handle("/item", seller.Charge(price, serve))
	price.Upfront = true
	mux.Handle("/upfront", seller.Charge(price, serve))
	n.urls.Shop, err = n.serve(n.faults.Front(partShop, mux))
	return err
}

// ShopSales returns how often the shop's handler has run, and all that the shop has been paid.
func (n *Network) ShopSales() (served int64, takings money.USD) {
	return n.shopServed.Load(), money.USD(n.ledger.Balance(n.shopkeeper))
}
