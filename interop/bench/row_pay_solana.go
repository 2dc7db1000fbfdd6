package main

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// A bill is a seller's challenge. Each side turns its header into a payment's.
type bill struct {
	Header string

	offer x402.Offer
}

func newBill(offer x402.Offer) (*bill, error) {
	resource := json.RawMessage(`{"url":"https://seller.example/v1/scan","description":"One scan","mimeType":"application/json"}`)
	text, err := json.Marshal(x402.Challenge{Version: 2, Resource: resource, Accepts: []x402.Offer{offer}})
	return &bill{Header: base64.StdEncoding.EncodeToString(text), offer: offer}, err
}

func randomPrice() string { return strconv.Itoa(1 + rand.IntN(500_000)) }

func decodePayment(header string) (payment *x402.Payment, err error) {
	text, err := base64.StdEncoding.DecodeString(header)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &payment)
	return payment, err
}

// A solanaMarket is the devnet's ledger and facilitator, on loopback.
type solanaMarket struct {
	*httpx.Server
	ledger    *solanaledger.Ledger
	settler   *x402.Facilitator
	feePayer  solana.PublicKey
	blockhash solana.Hash
}

func startPaySolana(ctx context.Context, id string) (_ contest, err error) {
	market, err := startSolanaMarket()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = market.Close()
		}
	}()
	key, pair, err := throwawaySolanaKey()
	if err != nil {
		return nil, err
	}
	if err := market.ledger.Mint(key.PublicKey(), 1e15); err != nil {
		return nil, err
	}
	payer, err := x402.NewPayer(&x402.Options{Solana: key, SolanaRPC: market.URL})
	if err != nil {
		return nil, err
	}
	return (&calls[*bill, string]{
		setup:    map[string]any{"keypair": pair, "rpcUrl": market.URL, "network": market.ledger.Network()},
		perRound: 500,
		input:    market.newBill,
		ours:     func(ctx context.Context, b *bill) (string, error) { return payBill(ctx, payer, b) },
		check:    func(b *bill, header string) error { return market.settle(ctx, b, header) },
		server:   market,
	}).start(ctx, id)
}

func payBill(ctx context.Context, payer *x402.Payer, b *bill) (string, error) {
	header := http.Header{}
	header.Set(x402.HeaderChallenge, b.Header)
	challenge, err := x402.ParseChallenge(header, nil)
	if err != nil {
		return "", err
	}
	payment, err := payer.Sign(ctx, challenge, money.Dollar)
	if err != nil {
		return "", err
	}
	_, value, err := payment.Header()
	return value, err
}

func startSolanaMarket() (m *solanaMarket, err error) {
	m = &solanaMarket{ledger: solanaledger.New(nil), blockhash: solana.Hash(randomHash())}
	m.ledger.SetBlockhash(m.blockhash)
	service := facilitator.New(m.ledger, nil)
	m.feePayer = service.FeePayer()

	mux := http.NewServeMux()
	mux.Handle("/{$}", m.ledger)
	mux.Handle("/", service)
	if m.Server, err = httpx.Serve(mux); err != nil {
		return nil, err
	}
	if m.settler, err = x402.NewFacilitator(m.URL, nil); err != nil {
		_ = m.Close()
		return nil, err
	}
	return m, nil
}

// newBill supplies a blockhash, so that neither side waits for the node, and
// names a new payee, so that neither can have its token account cached.
func (m *solanaMarket) newBill() (*bill, error) {
	payee := solana.NewWallet().PublicKey()
	if err := m.ledger.Mint(payee, 0); err != nil {
		return nil, err
	}
	return newBill(x402.Offer{
		Scheme: x402.SchemeExact, Network: string(m.ledger.Network()), Asset: m.ledger.USDC().Address,
		Amount: randomPrice(), PayTo: payee.String(), MaxTimeoutSeconds: 300,
		Extra: x402.Extra{FeePayer: m.feePayer.String(), RecentBlockhash: m.blockhash.String()},
	})
}

// settle checks a payment by spending it.
func (m *solanaMarket) settle(ctx context.Context, b *bill, header string) error {
	payment, err := decodePayment(header)
	if err != nil {
		return err
	}
	payee := solana.MustPublicKeyFromBase58(b.offer.PayTo)
	before := m.ledger.Balance(payee)
	settled, err := m.settler.Settle(ctx, &x402.FacilitatorRequest{Version: 2, Payment: payment, Offer: &b.offer})
	if err != nil {
		return err
	}
	if !settled.Success {
		return fmt.Errorf("the facilitator refused it: %s", settled.Reason)
	}
	return expect(strconv.FormatUint(m.ledger.Balance(payee)-before, 10), b.offer.Amount)
}
