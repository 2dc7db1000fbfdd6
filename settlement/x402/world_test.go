package x402_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

const (
	funds = 10_000_000
	price = 20_000
)

// world is a funded buyer, and a seller whose handler echoes the request's body.
type world struct {
	t           *testing.T
	ledger      *solanaledger.Ledger
	facilitator *facilitator.Facilitator
	settler     *x402.Facilitator
	seller      *x402.Seller
	price       x402.Price
	payee       sol.PublicKey
	key         *countingSigner
	rpc, url    string
	journal     string
	budget      money.USD
	gate        *pay.Gate
	client      *http.Client

	runs atomic.Int32
	// handler replaces the echo, and network stands between the buyer and its paid requests.
	handler http.HandlerFunc
	network roundTripper
}

func newWorld(t *testing.T, opts *solanaledger.Options) *world {
	t.Helper()
	w := &world{
		t: t, ledger: solanaledger.New(opts), budget: money.Dollar, journal: filepath.Join(t.TempDir(), "journal.db"),
		key: &countingSigner{Signer: solanakey.Generate()}, payee: solanakey.Generate().PublicKey(),
	}
	check(t, w.ledger.Mint(w.key.PublicKey(), funds))
	check(t, w.ledger.Mint(w.payee, 0))
	w.rpc = serve(t, w.ledger)
	w.facilitator = facilitator.New(w.ledger, nil)
	var err error
	w.settler, err = x402.NewFacilitator(serve(t, w.facilitator), nil)
	check(t, err)
	w.seller = x402.NewSeller(w.settler, nil)
	w.price = x402.Price{Amount: w.ledger.USDC().MustParse("0.02"), PayTo: w.payee.String(), Description: "t", MimeType: "application/json"}
	w.url = serve(t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.seller.Serve(rw, r, w.price, http.HandlerFunc(w.handle))
	}))
	w.restart()
	return w
}

func (w *world) handle(rw http.ResponseWriter, r *http.Request) {
	w.runs.Add(1)
	if w.handler != nil {
		w.handler(rw, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	_, _ = io.WriteString(rw, "goods:"+string(body))
}

// restart keeps nothing of the buyer but its key and its journal.
func (w *world) restart() {
	if w.gate != nil {
		check(w.t, w.gate.Close())
	}
	gate, err := localgate.Open(w.t.Context(), w.journal, w.budget)
	check(w.t, err)
	w.t.Cleanup(func() { _ = gate.Close() })
	transport, err := x402.NewTransport(gate, &x402.Options{
		Solana: w.key, SolanaRPC: w.rpc,
		Base: roundTripper(func(r *http.Request) (*http.Response, error) {
			if w.network != nil && paymentOf(r) != "" {
				return w.network(r)
			}
			return http.DefaultTransport.RoundTrip(r)
		}),
	})
	check(w.t, err)
	w.gate, w.client = gate, &http.Client{Transport: transport}
}

type reply struct {
	status  int
	header  http.Header
	body    string
	receipt x402.Receipt
}

func do(client *http.Client, req *http.Request) (reply, error) {
	resp, err := client.Do(req)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	receipt, _ := x402.ReceiptOf(resp)
	return reply{resp.StatusCode, resp.Header, string(body), receipt}, err
}

func (w *world) call(ctx context.Context, method, body string) (reply, error) {
	// Wrapped, so that the request has no GetBody.
	req, err := http.NewRequestWithContext(ctx, method, w.url, io.NopCloser(strings.NewReader(body)))
	if err != nil {
		return reply{}, err
	}
	return do(w.client, req)
}

func (w *world) get(ctx context.Context) (reply, error) { return w.call(ctx, http.MethodGet, "") }
func (w *world) post(ctx context.Context) (reply, error) {
	return w.call(ctx, http.MethodPost, "order")
}
func (w *world) keyed() context.Context { return x402.WithKey(w.t.Context(), "k") }
func (w *world) spent() uint64          { return funds - w.ledger.Balance(w.key.PublicKey()) }

// expect checks how many payments were signed and charged, and how often the handler ran.
func (w *world) expect(signed, charged, runs int) {
	w.t.Helper()
	got := [3]int{int(w.key.signed.Load()), int(w.spent()), int(w.runs.Load())}
	if want := [3]int{signed, charged * price, runs}; got != want {
		w.t.Fatalf("signatures, units spent, handler runs = %v, want %v", got, want)
	}
}

// expectState checks the journal's entry for the key that keyed uses.
func (w *world) expectState(want pay.State) {
	w.t.Helper()
	op, err := w.gate.Operation(w.t.Context(), "k")
	check(w.t, err)
	if op.State != want {
		w.t.Fatalf("the journal says %s, want %s", op.State, want)
	}
}

func (w *world) offer() x402.Offer {
	return x402.Offer{
		Scheme: x402.SchemeExact, Network: string(w.ledger.Network()), Amount: "20000", Asset: w.ledger.USDC().Address,
		PayTo: w.payee.String(), MaxTimeoutSeconds: 300, Extra: x402.Extra{FeePayer: w.facilitator.FeePayer().String()},
	}
}

// sell replaces the seller with one that makes these offers, and leaves paid requests to paid.
func (w *world) sell(paid http.HandlerFunc, offers ...x402.Offer) {
	header := encode(w.t, x402.Challenge{Version: 2, Accepts: offers})
	w.url = serve(w.t, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if paymentOf(r) != "" {
			paid(rw, r)
			return
		}
		rw.Header().Set(x402.HeaderChallenge, header)
		rw.WriteHeader(http.StatusPaymentRequired)
	}))
}

// cash settles a payment header, as whoever holds it can.
func (w *world) cash(header string, offer x402.Offer) *x402.Settlement {
	var payment x402.Payment
	decode(w.t, header, &payment)
	settlement, err := w.settler.Settle(w.t.Context(), &x402.FacilitatorRequest{Version: payment.Version, Payment: &payment, Offer: &offer})
	check(w.t, err)
	return settlement
}

var errReset = errors.New("connection reset")

func loseRequest(*http.Request) (*http.Response, error) { return nil, errReset }

func loseReply(r *http.Request) (*http.Response, error) {
	if resp, err := http.DefaultTransport.RoundTrip(r); err == nil {
		resp.Body.Close()
	}
	return nil, errReset
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

type countingSigner struct {
	solanakey.Signer
	signed atomic.Int32
}

func (s *countingSigner) SignMessage(ctx context.Context, message []byte) (sol.Signature, error) {
	s.signed.Add(1)
	return s.Signer.SignMessage(ctx, message)
}

func paymentOf(r *http.Request) string {
	return r.Header.Get(x402.HeaderPayment) + r.Header.Get(x402.HeaderPaymentV1)
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func encode(t testing.TB, message any) string {
	t.Helper()
	data, err := json.Marshal(message)
	check(t, err)
	return base64.StdEncoding.EncodeToString(data)
}

func decode(t testing.TB, header string, message any) {
	t.Helper()
	data, err := base64.StdEncoding.DecodeString(header)
	check(t, err)
	check(t, json.Unmarshal(data, message))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectError checks an error's cause, and what it says about money.
func expectError(t *testing.T, err, cause error, state pay.State) {
	t.Helper()
	if !errors.Is(err, cause) || pay.StateOf(err) != state {
		t.Fatalf("got %s error: %v\nwant %s error: %v", pay.StateOf(err), err, state, cause)
	}
}
