package x402_test

import (
	"context"
	"errors"
	"math/big"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/facilitator/evmnode"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// evmWorld is a world whose seller charges on an EVM chain, and whose buyer has only an EVM wallet.
type evmWorld struct {
	*world
	chain   *evmchain.Chain
	node    *evmnode.Node
	usdc    common.Address
	evmKey  *countingEVMSigner
	options x402.Options
	// sent is the latest payment to leave the buyer.
	sent string
}

type countingEVMSigner struct {
	wallet.EVMSigner
	signed atomic.Int32
}

func (s *countingEVMSigner) SignTypedData(ctx context.Context, data *wallet.TypedData) ([]byte, error) {
	s.signed.Add(1)
	return s.EVMSigner.SignTypedData(ctx, data)
}

func newEVMWorld(t *testing.T, edit func(*x402.Options)) *evmWorld {
	t.Helper()
	w := &evmWorld{world: newWorld(t, nil), evmKey: &countingEVMSigner{EVMSigner: wallet.GenerateEVMKey()}}
	genesis, err := contracts.Genesis(&contracts.Options{Funds: map[common.Address]contracts.Funds{
		w.evmKey.Address(): {USDC: big.NewInt(funds)}, evmnode.Address(): {ETH: big.NewInt(params.Ether)},
	}})
	check(t, err)
	w.usdc = genesis.USDC
	w.chain, err = evmchain.Start(&evmchain.Options{Alloc: genesis.Alloc})
	check(t, err)
	t.Cleanup(func() { _ = w.chain.Close() })
	w.node = must(evmnode.New(w.chain))
	w.facilitator = facilitator.New(w.ledger, &facilitator.Options{EVM: w.node})
	w.settler = must(x402.NewFacilitator(serve(t, w.facilitator), nil))
	w.seller = x402.NewSeller(w.settler, &x402.SellerOptions{V1: true})
	usdc, _ := money.USDC(money.Devnet)
	w.price = x402.Price{Amount: usdc.MustParse("0.02"), PayTo: wallet.GenerateEVMKey().Address().Hex()}

	w.options = x402.Options{
		EVM: w.evmKey, EVMNetwork: money.Devnet, EVMRPC: []string{w.chain.URL()},
		Base: roundTripper(func(r *http.Request) (*http.Response, error) {
			if payment := paymentOf(r); payment != "" {
				if w.sent = payment; w.network != nil {
					return w.network(r)
				}
			}
			return http.DefaultTransport.RoundTrip(r)
		}),
	}
	if edit != nil {
		edit(&w.options)
	}
	w.client = &http.Client{Transport: must(x402.NewTransport(w.gate, &w.options))}
	return w
}

func (w *evmWorld) expect(signed, charged, runs int) {
	w.t.Helper()
	state := must(w.node.State(w.t.Context(), w.usdc, &x402.Authorization{From: w.evmKey.Address()}))
	got := [3]int{int(w.evmKey.signed.Load()), funds - int(state.Balance.Int64()), int(w.runs.Load())}
	if want := [3]int{signed, charged * price, runs}; got != want {
		w.t.Fatalf("signatures, units spent, handler runs = %v, want %v", got, want)
	}
}

func (w *evmWorld) payload() *x402.EVMPayload {
	var payment x402.Payment
	decode(w.t, w.sent, &payment)
	return must(x402.ParseEVMPayload(payment.Payload))
}

func (w *evmWorld) expiry() time.Time {
	return time.Unix(w.payload().Authorization.ValidBefore.Int64(), 0)
}

func (w *evmWorld) reconciled(want pay.State) {
	w.t.Helper()
	check(w.t, w.gate.Reconcile(w.t.Context()))
	w.expectState(want)
}

// strand leaves the key's payment signed, and never delivered.
func (w *evmWorld) strand() {
	w.t.Helper()
	w.network = loseRequest
	_, err := w.post(w.keyed())
	expectError(w.t, err, errReset, pay.Unknown)
	w.network = nil
}

func (w *evmWorld) evmOffer() x402.Offer {
	return x402.Offer{
		Scheme: x402.SchemeExact, Network: string(money.Devnet), Amount: "20000", Asset: w.usdc.Hex(),
		PayTo: w.price.PayTo, MaxTimeoutSeconds: 300, Extra: x402.Extra{Name: "USD Coin", Version: "2"},
	}
}

// onlyV1 hides version 2 from the buyer.
func onlyV1(o *x402.Options) {
	base := o.Base
	o.Base = roundTripper(func(r *http.Request) (*http.Response, error) {
		resp, err := base.RoundTrip(r)
		if err == nil {
			resp.Header.Del(x402.HeaderChallenge)
		}
		return resp, err
	})
}

func TestEVMPurchaseInBothVersions(t *testing.T) {
	t.Parallel()
	for header, edit := range map[string]func(*x402.Options){x402.HeaderSettlement: nil, x402.HeaderSettlementV1: onlyV1} {
		w := newEVMWorld(t, edit)
		for _, replayed := range []bool{false, true} {
			got, err := w.post(w.keyed())
			if r := got.receipt; err != nil || got.body != "goods:order" || got.header.Get(header) == "" || r.State != pay.Paid || len(r.Transaction) != 66 || r.Replayed != replayed {
				t.Fatalf("got %+v, %v", got, err)
			}
		}
		w.expect(1, 1, 1)
	}
}

func TestEVMLostReplyIsFoundOnChain(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	w.network = loseReply
	for range 2 {
		_, err := w.post(w.keyed())
		expectError(t, err, x402.ErrReplyLost, pay.Paid)
	}
	w.expect(1, 1, 1)
}

func TestEVMPaymentHoldsItsBudgetUntilWellPastExpiry(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, func(o *x402.Options) { o.EVMConfirmations = 2 })
	w.strand()
	check(t, w.chain.Reach(w.expiry()))
	check(t, w.chain.Mine())
	w.reconciled(pay.Unknown)
	check(t, w.chain.Reach(w.expiry().Add(time.Hour)))
	w.reconciled(pay.Unknown) // That block is not confirmed.
	check(t, w.chain.Mine())
	w.reconciled(pay.Unpaid)

	// The chain is now an hour ahead of the local clock.
	_, err := w.post(w.keyed())
	check(t, err)
	w.expect(2, 1, 1)
}

func TestEVMPaymentIsNotPaidUntilConfirmed(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, func(o *x402.Options) { o.EVMConfirmations = 3 })
	w.strand()
	must(w.node.Transfer(t.Context(), w.usdc, w.payload()))
	check(t, w.chain.Mine())
	w.reconciled(pay.Unknown)
	check(t, w.chain.Reorg(2, false))
	w.reconciled(pay.Unknown)
	w.expect(1, 0, 0)

	hash := must(w.node.Transfer(t.Context(), w.usdc, w.payload()))
	check(t, errors.Join(w.chain.Mine(), w.chain.Mine()))
	w.reconciled(pay.Paid)
	if op := must(w.gate.Operation(t.Context(), "k")); op.Reference != hash.Hex() {
		t.Errorf("the journal names %s, want %s", op.Reference, hash)
	}
}

func TestEVMCancelledAuthorizationIsNotAPayment(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	w.strand()
	a := w.payload().Authorization
	signature := must(w.evmKey.EVMSigner.SignTypedData(t.Context(), &wallet.TypedData{
		Domain: wallet.Domain{Name: "USD Coin", Version: "2", ChainID: evmchain.ChainID, VerifyingContract: w.usdc},
		Type:   "CancelAuthorization", Fields: []wallet.Field{wallet.AddressField("authorizer", a.From), wallet.Bytes32Field("nonce", a.Nonce)},
	}))
	data := must(contracts.Pack("Usdc", "cancelAuthorization0", a.From, a.Nonce, signature))
	check(t, w.chain.Transact(contracts.Named("stranger").Key, w.usdc, nil, data))
	w.reconciled(pay.Unknown)
	check(t, w.chain.Reach(w.expiry().Add(time.Hour)))
	w.reconciled(pay.Unpaid)
}

// To the buyer, a node that lags by a day looks the same as a clock that is a day fast.
func TestEVMWindowFollowsTheChainWhateverTheClockSays(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		w := newEVMWorld(t, func(o *x402.Options) {
			onlyV1(o)
			o.Now = func() time.Time { return time.Now().Add(skew) }
		})
		_, err := w.get(t.Context())
		check(t, err)
		if w.expiry().After(w.chain.Now().Add(time.Hour)) {
			t.Errorf("skew %v: valid until %v, with the chain at %v", skew, w.expiry(), w.chain.Now())
		}

		w.network = func(r *http.Request) (*http.Response, error) {
			r.Header.Del(x402.HeaderPaymentV1)
			return http.DefaultTransport.RoundTrip(r)
		}
		_, err = w.get(w.keyed())
		expectError(t, err, x402.ErrClockSkew, pay.Unknown)
		w.reconciled(pay.Unknown)
	}
}

func TestEVMSlowSellerIsNamed(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	w.handler = func(http.ResponseWriter, *http.Request) { _ = w.chain.Reach(time.Now().Add(time.Hour)) }
	_, err := w.get(t.Context())
	expectError(t, err, x402.ErrRejected, pay.Unpaid)
	expectError(t, err, x402.ErrAuthorizationExpired, pay.Unpaid)
}

func TestEVMOffersThatAreNotSigned(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	for _, spoil := range []func(*x402.Offer){
		func(o *x402.Offer) { o.Extra.Name = "USDC" },
		func(o *x402.Offer) { o.Extra.Version = "1" },
		func(o *x402.Offer) { o.Extra.AssetTransferMethod = "permit2" },
		func(o *x402.Offer) { o.MaxTimeoutSeconds = 0 },
		func(o *x402.Offer) { o.Network = string(money.Base) },
		func(o *x402.Offer) { o.PayTo = o.Asset },
		func(o *x402.Offer) { o.PayTo = common.Address{}.Hex() },
		func(o *x402.Offer) { o.PayTo = w.evmKey.Address().Hex() },
	} {
		offer := w.evmOffer()
		spoil(&offer)
		w.sell(nil, offer)
		_, err := w.get(t.Context())
		expectError(t, err, x402.ErrNoOffer, pay.Unpaid)
	}
	w.expect(0, 0, 0)
}

func TestTwoWalletsUseTheOneThatCanPay(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	w.sell(func(http.ResponseWriter, *http.Request) {}, w.offer(), w.evmOffer())
	down := serve(t, http.NotFoundHandler())
	for name, solana := range map[string]x402.Options{
		"empty": {Solana: solanakey.Generate(), SolanaRPC: w.rpc},
		"down":  {Solana: w.key, SolanaRPC: down},
	} {
		w.options.Solana, w.options.SolanaRPC = solana.Solana, solana.SolanaRPC
		w.client = &http.Client{Transport: must(x402.NewTransport(w.gate, &w.options))}
		if got, err := w.get(t.Context()); err != nil || got.receipt.Amount.Asset().Network != money.Devnet {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}

	w.options.EVM, w.options.Solana = wallet.GenerateEVMKey(), nil
	w.client = &http.Client{Transport: must(x402.NewTransport(w.gate, &w.options))}
	_, err := w.get(t.Context())
	expectError(t, err, x402.ErrLowBalance, pay.Unpaid)
}

func TestALaterTransportLeavesEarlierPurchasesTheirCheck(t *testing.T) {
	t.Parallel()
	w := newEVMWorld(t, nil)
	w.strand()
	must(x402.NewTransport(w.gate, &x402.Options{Solana: w.key, SolanaRPC: w.rpc}))
	must(x402.NewTransport(w.gate, &x402.Options{EVM: w.evmKey, EVMNetwork: money.Base, EVMRPC: []string{w.rpc}}))
	must(w.node.Transfer(t.Context(), w.usdc, w.payload()))

	// A process with no node on that chain says so.
	other := must(localgate.Open(t.Context(), w.journal, w.budget))
	defer other.Close()
	must(x402.NewTransport(other, &x402.Options{Solana: w.key, SolanaRPC: w.rpc}))
	if other.Reconcile(t.Context()) == nil {
		t.Error("a purchase went unchecked without a word")
	}
	w.reconciled(pay.Paid)
}
