package x402_test

import (
	"errors"
	"io"
	"math/big"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/store/sqlite"
)

// settlingBy returns a client of the world's facilitator whose first settlements go through the faults.
func (w *world) settlingBy(faults ...roundTripper) *x402.Facilitator {
	return must(x402.NewFacilitator(serve(w.t, w.facilitator), &x402.FacilitatorOptions{
		Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
			if r.URL.Path != "/settle" || len(faults) == 0 {
				return http.DefaultTransport.RoundTrip(r)
			}
			fault := faults[0]
			faults = faults[1:]
			return fault(r)
		}),
	}))
}

func refuseWith(reason string) roundTripper {
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusConflict, Body: io.NopCloser(strings.NewReader(`{"errorReason":"` + reason + `"}`))}, nil
	}
}

const nonceUsed = "invalid_exact_evm_nonce_already_used"

func (w *world) withNode() *x402.SellerOptions {
	return &x402.SellerOptions{Solana: must(solana.NewClient(w.rpc, nil))}
}

func (w *evmWorld) withNode() *x402.SellerOptions {
	return &x402.SellerOptions{EVM: must(evm.Dial(w.t.Context(), evmchain.ChainID, []string{w.chain.URL()}, nil))}
}

func TestAPaymentThatWentStaleAfterALostAnswerBuysNothing(t *testing.T) {
	for _, withNode := range []bool{false, true} {
		w := newWorld(t, nil)
		opts := w.withNode()
		if !withNode {
			opts = nil
		}
		stall := func(*http.Request) (*http.Response, error) {
			w.ledger.Advance(1000)
			return nil, errReset
		}
		w.seller = x402.NewSeller(w.settlingBy(stall, refuseWith(x402.ReasonDuplicate)), opts)
		expectUnsettled(t, w.pay("/", w.sign()), x402.ReasonPending)
	}
}

func TestANonceUsedForOtherTermsBuysNothing(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	for _, opts := range []*x402.SellerOptions{nil, w.withNode()} {
		for _, change := range []func(*x402.Authorization){
			func(a *x402.Authorization) { a.To = a.From },
			func(a *x402.Authorization) { a.Value = big.NewInt(1) },
		} {
			divert := func(*http.Request) (*http.Response, error) {
				a := w.payload().Authorization
				change(&a)
				domain := wallet.Domain{Name: "USD Coin", Version: "2", ChainID: evmchain.ChainID, VerifyingContract: w.usdc}
				signature := must(w.evmKey.SignTypedData(t.Context(), a.TypedData(domain)))
				data := must(contracts.Pack("Usdc", "transferWithAuthorization", a.From, a.To, a.Value, a.ValidAfter, a.ValidBefore, a.Nonce, signature))
				if err := w.chain.Transact(contracts.Named("stranger").Key, w.usdc, nil, data); err != nil {
					t.Error(err)
				}
				return nil, errReset
			}
			w.seller = x402.NewSeller(w.settlingBy(divert, refuseWith(nonceUsed)), opts)
			if got, err := w.post(t.Context()); !errors.Is(err, x402.ErrRejected) {
				t.Errorf("got %+v, %v", got, err)
			}
		}
	}
}

func TestBuyerIsServedThoughTheFacilitatorLosesItsAnswer(t *testing.T) {
	t.Parallel()
	for _, upfront := range []bool{false, true} {
		w := newWorld(t, nil)
		w.seller, w.price.Upfront = x402.NewSeller(w.settlingBy(loseReply), w.withNode()), upfront
		if got, err := w.post(t.Context()); err != nil || got.body != "goods:order" || got.receipt.State != pay.Paid {
			t.Fatalf("upfront %v: got %+v, %v", upfront, got, err)
		}
		w.expect(1, 1, 1)
	}
	w := newEVMWorld(t, nil)
	w.seller = x402.NewSeller(w.settlingBy(loseReply, refuseWith(nonceUsed)), w.withNode())
	if got, err := w.post(t.Context()); err != nil || got.body != "goods:order" {
		t.Fatalf("got %+v, %v", got, err)
	}
	w.expect(1, 1, 1)
}

func TestADuplicateAloneBuysNothing(t *testing.T) {
	duplicate := refuseWith(x402.ReasonDuplicate)
	for want, faults := range map[string][]roundTripper{
		x402.ReasonDuplicate: {duplicate},              // Another seller's settlement.
		x402.ReasonPending:   {loseRequest, duplicate}, // One that has not landed.
	} {
		w := newWorld(t, nil)
		w.seller = x402.NewSeller(w.settlingBy(faults...), nil)
		expectUnsettled(t, w.pay("/", w.sign()), want)
	}
}

func TestSellersOnOneStoreActAsOne(t *testing.T) {
	w := newWorld(t, nil)
	path := filepath.Join(t.TempDir(), "sales.db")
	process := func(settler *x402.Facilitator) *x402.Seller {
		db := must(sqlite.Open(t.Context(), path))
		t.Cleanup(func() { _ = db.Close() })
		return x402.NewSeller(settler, &x402.SellerOptions{Store: db, Solana: w.withNode().Solana})
	}
	second := &world{t: t, url: serve(t, process(w.settler).Charge(w.price, http.HandlerFunc(w.handle)))}
	w.seller = process(w.settlingBy(loseReply, loseRequest))
	payment := w.sign()

	var during reply
	w.handler = func(rw http.ResponseWriter, _ *http.Request) {
		if w.runs.Load() == 1 {
			during = second.pay("/", payment)
		}
		_, _ = io.WriteString(rw, "goods")
	}
	expectUnsettled(t, w.pay("/", payment), x402.ReasonPending)
	expectUnsettled(t, during, x402.ReasonDuplicate)
	if got := second.pay("/", payment); got.body != "goods" {
		t.Fatalf("got %+v", got)
	}
	expectUnsettled(t, w.pay("/", payment), x402.ReasonDuplicate)
	w.expect(1, 1, 1)
}
