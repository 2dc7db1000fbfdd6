package x402_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"math"
	"net/http"
	"strconv"
	"strings"
	"testing"

	sol "github.com/gagliardetto/solana-go"
	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(text)
	check(t, err)
	return data
}

func keyFromSeed(t testing.TB, seed string) *solanakey.Key {
	t.Helper()
	key, err := solanakey.New(ed25519.NewKeyFromSeed(unhex(t, seed)))
	check(t, err)
	return key
}

type clientCase struct {
	Name      string
	Challenge json.RawMessage
	Header    string `json:"payment_required_header"`
	Input     struct {
		PayerSeed    string `json:"payer_seed_hex"`
		FeePayerSeed string `json:"fee_payer_seed_hex"`
		Blockhash    sol.Hash
		TokenProgram sol.PublicKey `json:"token_program"`
		Decimals     uint8
		Random       string `json:"random_hex"`
		PaymentID    string `json:"payment_id"`
	}
	Expect struct {
		Selected    x402.Offer
		HeaderName  string `json:"header_name"`
		HeaderValue string `json:"header_value"`
		Payload     any
		Settlement  x402.Settlement
	}
}

func clientCases(t testing.TB) []clientCase {
	var file struct{ Cases []clientCase }
	vectors.Load(t, "x402/svm_client.json", &file)
	return file.Cases
}

// The payment must equal the official client's, its transaction byte for byte, and settle to the same id.
func TestSolanaClientVectors(t *testing.T) {
	for _, c := range clientCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			offer, key := c.Expect.Selected, keyFromSeed(t, c.Input.PayerSeed)
			ledger := solanaledger.New(&solanaledger.Options{Mainnet: offer.Network == string(money.Solana) || offer.Network == "solana"})
			token := solana.Token{Mint: sol.MustPublicKeyFromBase58(offer.Asset), Program: c.Input.TokenProgram, Decimals: c.Input.Decimals}
			payee := sol.MustPublicKeyFromBase58(offer.PayTo)
			check(t, ledger.MintToken(token, key.PublicKey(), math.MaxUint64))
			check(t, ledger.MintToken(token, payee, 0))
			if offer.Extra.RecentBlockhash == "" {
				ledger.SetBlockhash(c.Input.Blockhash)
			}
			random := strings.TrimPrefix(c.Input.PaymentID, "pay_")
			if offer.Extra.Memo == "" {
				random = c.Input.Random + random
			}
			payer, err := x402.NewPayer(&x402.Options{
				Solana: key, SolanaRPC: serve(t, ledger), Rand: bytes.NewReader(unhex(t, random)),
				Stablecoins: []money.Asset{{Network: ledger.Network(), Address: offer.Asset, Symbol: "COIN", Decimals: token.Decimals}},
			})
			check(t, err)

			header := http.Header{}
			header.Set(x402.HeaderChallenge, c.Header)
			challenge, err := x402.ParseChallenge(header, c.Challenge)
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

			ledger.SetBlockhash(c.Input.Blockhash)
			feePayer := ed25519.NewKeyFromSeed(unhex(t, c.Input.FeePayerSeed))
			w := &world{t: t}
			w.settler, err = x402.NewFacilitator(serve(t, facilitator.New(ledger, &facilitator.Options{FeePayer: feePayer})), nil)
			check(t, err)
			if diff := cmp.Diff(&c.Expect.Settlement, w.cash(c.Expect.HeaderValue, offer)); diff != "" {
				t.Errorf("settlement (-want +got):\n%s", diff)
			}
			if got := strconv.FormatUint(ledger.TokenBalance(token, payee), 10); got != offer.Units() {
				t.Errorf("the payee got %s, want %s", got, offer.Units())
			}
		})
	}
}

type recordedReply struct {
	Name    string
	Status  int
	Headers map[string]string
	Body    string
	Charged uint64 `json:"charged_atomic,string"`
}

func (r *recordedReply) header() http.Header {
	header := http.Header{}
	for name, value := range r.Headers {
		header.Set(name, value)
	}
	return header
}

func recordedReplies(t *testing.T) []recordedReply {
	var file struct{ Responses []recordedReply }
	vectors.Load(t, "x402/recorded_http.json", &file)
	return file.Responses
}

// Each recorded reply is given as the answer to a paid request, charging where the recording did.
func TestRecordedHTTPBuyerVectors(t *testing.T) {
	for _, r := range recordedReplies(t) {
		t.Run(r.Name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.sell(func(rw http.ResponseWriter, req *http.Request) {
				if r.Charged > 0 {
					w.cash(paymentOf(req), w.offer())
				}
				for name, value := range r.Headers {
					rw.Header().Set(name, value)
				}
				rw.WriteHeader(r.Status)
				_, _ = rw.Write([]byte(r.Body))
			}, w.offer())
			// No reply proves a payment unspent, so it is never unpaid.
			want := pay.Unknown
			if r.Charged > 0 || r.Status == http.StatusOK {
				want = pay.Paid
			}
			got, err := w.post(w.keyed())
			if r.Status == http.StatusPaymentRequired {
				expectError(t, err, x402.ErrRejected, want)
			} else if err != nil || got.status != r.Status || got.body != r.Body || got.receipt.State != want {
				t.Fatalf("got %+v, %v", got, err)
			}
			w.expectState(want)
			if n := w.key.signed.Load(); n != 1 {
				t.Errorf("signed %d payments", n)
			}
		})
	}
}

// gist is what stays the same in a seller's reply when keys and ports differ.
type gist struct {
	Status                          int
	Body, CacheControl, ContentType string
	Challenge, Reason               string
	Settled, Charged                bool
}

func gistOf(t *testing.T, status int, header http.Header, body string, charged bool) gist {
	g := gist{Status: status, Body: body, CacheControl: header.Get("Cache-Control"), ContentType: header.Get("Content-Type"), Charged: charged}
	if challenge, err := x402.ParseChallenge(header, nil); err == nil {
		g.Challenge = challenge.Error
	}
	if value := header.Get(x402.HeaderSettlement); value != "" {
		var settlement x402.Settlement
		decode(t, value, &settlement)
		g.Settled, g.Reason = settlement.Success, settlement.Reason
	}
	return g
}

// Our seller is put in each recorded situation, and must answer as the official one did.
func TestRecordedHTTPSellerVectors(t *testing.T) {
	paid := func(w *world, p *x402.Payment) reply { return w.pay("/", p) }
	fails := func(w *world, p *x402.Payment) reply { return w.pay("/down", p) }
	pending := func(w *world, p *x402.Payment) reply {
		w.facilitator.FailConfirmations(2)
		return paid(w, p)
	}
	repriced := func(change func(*world)) func(*world, *x402.Payment) reply {
		return func(w *world, _ *x402.Payment) reply {
			change(w)
			return paid(w, w.sign())
		}
	}
	// The last step is the recorded one.
	situations := map[string][]func(*world, *x402.Payment) reply{
		"unpaid":                             {func(w *world, _ *x402.Payment) reply { return w.present("/", "", "") }},
		"paid":                               {paid},
		"same_payment_again":                 {paid, paid},
		"handler_answers_503":                {fails},
		"that_payment_used_on_another_route": {fails, paid},
		"confirmation_unavailable":           {pending},
		"same_payment_after_pending":         {pending, paid},
		"balance_too_low":                    {repriced(func(w *world) { w.price.Amount = w.ledger.USDC().MustParse("11") })},
		"payee_has_no_token_account":         {repriced(func(w *world) { w.price.PayTo = w.facilitator.FeePayer().String() })},
		"payment_sent_in_x_payment_header": {func(w *world, p *x402.Payment) reply {
			return w.present("/", x402.HeaderPaymentV1, encode(w.t, p))
		}},
		"accepted_has_an_added_field": {func(w *world, p *x402.Payment) reply {
			data, err := json.Marshal(p.Accepted)
			check(w.t, err)
			check(w.t, json.Unmarshal(append([]byte(`{"description":"",`), data[1:]...), p.Accepted))
			return paid(w, p)
		}},
		"blockhash_expired": {func(w *world, p *x402.Payment) reply {
			w.ledger.ExpireBlockhashes()
			return paid(w, p)
		}},
	}
	for _, r := range recordedReplies(t) {
		t.Run(r.Name, func(t *testing.T) {
			steps, ok := situations[r.Name]
			if !ok {
				// Among these is header_in_base64url, which our seller accepts on purpose.
				t.Log("the recording gives no request, and this situation is not one that we stage")
				return
			}
			w := newWorld(t, nil)
			w.handler = func(rw http.ResponseWriter, req *http.Request) {
				rw.Header().Set("Content-Type", "application/json; charset=utf-8")
				if req.URL.Path == "/down" {
					rw.WriteHeader(http.StatusServiceUnavailable)
				}
				_, _ = rw.Write([]byte(r.Body))
			}
			payment := w.sign()
			var got gist
			for _, step := range steps {
				before := w.spent()
				answer := step(w, payment)
				got = gistOf(t, answer.status, answer.header, answer.body, w.spent() > before)
			}
			if diff := cmp.Diff(gistOf(t, r.Status, r.header(), r.Body, r.Charged > 0), got); diff != "" {
				t.Errorf("(-official +ours):\n%s", diff)
			}
		})
	}
}

func TestRecordedSupportedVectors(t *testing.T) {
	var file struct{ Supported json.RawMessage }
	vectors.Load(t, "x402/recorded_http.json", &file)
	client, err := x402.NewFacilitator(serve(t, http.HandlerFunc(func(rw http.ResponseWriter, _ *http.Request) {
		_, _ = rw.Write(file.Supported)
	})), nil)
	check(t, err)
	supported, err := client.Supported(t.Context())
	check(t, err)
	var want, got any
	check(t, json.Unmarshal(file.Supported, &want))
	decode(t, encode(t, supported), &got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
