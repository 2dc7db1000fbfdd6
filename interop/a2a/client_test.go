package a2a_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func TestOfficialServers(t *testing.T) {
	for server, start := range map[string]func(*testing.T) string{"a2a-go": startGo, "a2a-js": startJS} {
		url := start(t)
		for name, test := range map[string]func(*testing.T, string){
			"parts": testParts, "conversation": testConversation, "cancel": testCancel, "errors": testErrors, "payment": testPayment,
		} {
			t.Run(server+"/"+name, func(t *testing.T) { test(t, url) })
		}
	}
}

func testParts(t *testing.T, url string) {
	for _, dialect := range []a2a.Dialect{a2a.Standard, a2a.Agoragentic} {
		client := must(a2a.New(url, &a2a.Options{Dialect: dialect}))
		for word, isTask := range map[string]bool{"say": false, "do": true} {
			parts := []a2a.Part{
				a2a.Text(word), {Text: "é <&> 😀", Metadata: a2a.Metadata{"n": json.Number("1")}}, a2a.Text(""), a2a.Data([]byte(`{"a":[1,null]}`)),
				{File: &a2a.File{Name: "a.bin", MIMEType: "application/octet-stream", Bytes: []byte{0, 0xff}}}, {File: &a2a.File{URI: "urn:file:1"}},
			}
			got, err := client.Send(t.Context(), a2a.NewMessage(parts...))
			if check(t, err); (got.Task != nil) != isTask || !reflect.DeepEqual(got.Parts(), parts) {
				t.Errorf("%s: got %s", word, got.Raw)
			}
		}
	}
}

func ask(t *testing.T, client *a2a.Client) *a2a.Task {
	got, err := client.Send(t.Context(), a2a.NewMessage(a2a.Text("ask")))
	if check(t, err); got.Task.Status.State != a2a.InputRequired {
		t.Fatalf("got %s", got.Raw)
	}
	return got.Task
}

func testConversation(t *testing.T, url string) {
	client := must(a2a.New(url, nil))
	task := ask(t, client)
	got, err := client.Send(t.Context(), &a2a.Message{TaskID: task.ID, ContextID: task.ContextID, Parts: []a2a.Part{a2a.Text("Paris")}})
	if check(t, err); got.Task.ID != task.ID || got.Text() != "Paris" {
		t.Errorf("got %s", got.Raw)
	}
	if task, err = client.Wait(t.Context(), task.ID); err != nil || task.Status.State != a2a.Completed || len(task.Artifacts) != 1 {
		t.Fatalf("got %+v, %v", task, err)
	}
	if _, err := client.Cancel(t.Context(), task.ID); !errors.Is(err, a2a.ErrTaskNotCancelable) {
		t.Errorf("cancelling finished work: got %v", err)
	}
}

func testCancel(t *testing.T, url string) {
	client := must(a2a.New(url, nil))
	id := ask(t, client).ID
	canceled, err := client.Cancel(t.Context(), id)
	if check(t, err); canceled.Status.State != a2a.Canceled || must(client.Task(t.Context(), id)).Status.State != a2a.Canceled {
		t.Errorf("got %+v", canceled)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// withBody is a transport that hands each request's body to send.
func withBody(send func(body string, forward func(string) (*http.Response, error)) (*http.Response, error)) roundTripper {
	return func(r *http.Request) (*http.Response, error) {
		return send(string(must(io.ReadAll(r.Body))), func(body string) (*http.Response, error) {
			out := must(http.NewRequestWithContext(r.Context(), r.Method, r.URL.String(), strings.NewReader(body)))
			out.Header = r.Header
			return http.DefaultTransport.RoundTrip(out)
		})
	}
}

func testErrors(t *testing.T, url string) {
	if _, err := must(a2a.New(url, nil)).Task(t.Context(), "none"); !errors.Is(err, a2a.ErrTaskNotFound) {
		t.Errorf("an unknown task: got %v", err)
	}
	// The client makes none of these mistakes, so they are put in on the way.
	for want, edit := range map[error][2]string{
		a2a.ErrMethodNotFound: {"tasks/get", "tasks/guess"},
		a2a.ErrInvalidRequest: {`"2.0"`, `"1.0"`},
		a2a.ErrParse:          {`"params"`, `params`},
	} {
		transport := withBody(func(body string, forward func(string) (*http.Response, error)) (*http.Response, error) {
			return forward(strings.Replace(body, edit[0], edit[1], 1))
		})
		if _, err := must(a2a.New(url, &a2a.Options{Transport: transport})).Task(t.Context(), "none"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	_, err := must(a2a.New(url, &a2a.Options{Dialect: a2a.AgoragenticBare})).Send(t.Context(), a2a.NewMessage(a2a.Text("say")))
	if _, refused := errors.AsType[*a2a.Error](err); !refused {
		t.Errorf("Agoragentic's bare form: got %v", err)
	}
}

// The servers carry the extension's metadata and keep the task. The payment settles on the devnet's ledger.
func testPayment(t *testing.T, url string) {
	const funds, price = 1_000_000, 1000
	ledger, key, payee := solanaledger.New(&solanaledger.Options{Mainnet: true}), solanakey.Generate(), solanakey.Generate().PublicKey()
	check(t, errors.Join(ledger.Mint(key.PublicKey(), funds), ledger.Mint(payee, 0)))
	service := facilitator.New(ledger, nil)
	settler := must(x402.NewFacilitator(serve(t, service), nil))
	offer := x402.Offer{
		Scheme: x402.SchemeExact, Network: string(money.Solana), Amount: "1000", Asset: ledger.USDC().Address,
		PayTo: payee.String(), MaxTimeoutSeconds: 300, Extra: x402.Extra{FeePayer: service.FeePayer().String()},
	}
	till := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := &x402.FacilitatorRequest{Version: 2, Offer: &offer}
		_ = json.NewDecoder(r.Body).Decode(&request.Payment)
		httpx.WriteJSON(w, http.StatusOK, must(settler.Settle(r.Context(), request)))
	}))
	gate := must(localgate.Open(t.Context(), filepath.Join(t.TempDir(), "journal.db"), money.Dollar))
	defer gate.Close()
	buyer := must(x402.NewBuyer(gate, &x402.Options{Solana: key, SolanaRPC: serve(t, ledger)}))
	message := a2a.NewMessage(a2a.Text("buy"), a2a.Data(must(json.Marshal(map[string]any{
		"till": till, "challenge": x402.Challenge{Version: 2, Accepts: []x402.Offer{offer}},
	}))))

	for i, lose := range []string{"nothing", "request", "reply"} {
		arrived := 0
		client := must(a2a.New(url, &a2a.Options{Buyer: buyer, Transport: withBody(func(body string, forward func(string) (*http.Response, error)) (*http.Response, error) {
			if !strings.Contains(body, "payment-submitted") {
				return forward(body)
			}
			lost := lose
			if lose = "nothing"; lost == "request" {
				return nil, io.ErrUnexpectedEOF
			}
			arrived++
			resp, err := forward(body)
			if err == nil && lost == "reply" {
				return nil, errors.Join(io.ErrUnexpectedEOF, resp.Body.Close())
			}
			return resp, err
		})}))
		got, err := client.Send(t.Context(), message)
		check(t, err)
		if spent := funds - int(ledger.Balance(key.PublicKey())); got.Text() != "goods" || got.Receipt.State != pay.Paid || arrived != 1 || spent != (i+1)*price {
			t.Errorf("case %d: got %s with %+v; %d payments arrived, and %d is spent", i, got.Raw, got.Receipt, arrived, spent)
		}
	}

	var declined []byte
	client := must(a2a.New(url, &a2a.Options{Buyer: buyer, Transport: withBody(func(body string, forward func(string) (*http.Response, error)) (*http.Response, error) {
		resp, err := forward(body)
		if err == nil && strings.Contains(body, "payment-rejected") {
			declined = must(httpx.ReadBody(resp, 1<<20))
		}
		return resp, err
	})}))
	if _, err := client.Send(x402.WithMaxPrice(t.Context(), price-1), message); !errors.Is(err, x402.ErrPriceTooHigh) || !bytes.Contains(declined, []byte(`"canceled"`)) {
		t.Errorf("got %v, and the server answered %s", err, declined)
	}
}
