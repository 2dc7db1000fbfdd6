package solana_test

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// chain is a ledger with a funded owner, behind a node whose answers a test can replace.
type chain struct {
	*solanaledger.Ledger
	t               *testing.T
	node            *solana.Client
	owner, feePayer *solanakey.Key
	transfer        solana.Transfer
	// answer returns a whole reply, or "" to let the ledger give one.
	answer func(method, request string) string
}

func newChain(t *testing.T) *chain {
	c := &chain{Ledger: solanaledger.New(nil), t: t, owner: solanakey.Generate(), feePayer: solanakey.Generate()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var call struct{ Method string }
		if json.Unmarshal(body, &call) == nil && c.answer != nil {
			if reply := c.answer(call.Method, string(body)); reply != "" {
				_, _ = io.WriteString(w, reply)
				return
			}
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		c.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	var err error
	c.node, err = solana.NewClient(server.URL, nil)
	check(t, err)
	c.transfer = solana.Transfer{From: c.owner.PublicKey(), To: solanakey.Generate().PublicKey(), FeePayer: c.feePayer.PublicKey(), Amount: 5, Memo: "ours"}
	c.transfer.Token, err = c.node.Token(t.Context(), c.USDC())
	check(t, err)
	check(t, errors.Join(c.Mint(c.transfer.From, 1_000_000), c.Mint(c.transfer.To, 0)))
	return c
}

// sign returns a transfer's trail, and a function that lands it as its fee payer.
func (c *chain) sign(transfer solana.Transfer) (*solana.Pending, func() sol.Signature) {
	blockhash, err := c.node.LatestBlockhash(c.t.Context())
	check(c.t, err)
	signed, err := transfer.Sign(c.t.Context(), c.owner, blockhash.Hash)
	check(c.t, err)
	pending := &solana.Pending{Source: transfer.Token.Account(transfer.From), Signature: signed.Signature, Memo: transfer.Memo, Blockhash: blockhash}
	return pending, func() sol.Signature {
		tx, message, err := solana.DecodeTransaction(base64.StdEncoding.EncodeToString(signed.Transaction))
		check(c.t, err)
		tx.Signatures[0], err = c.feePayer.SignMessage(c.t.Context(), message)
		check(c.t, errors.Join(err, c.Send(tx)))
		return tx.Signatures[0]
	}
}

func (c *chain) expect(pending *solana.Pending, want solana.Fate, wantID sol.Signature) {
	c.t.Helper()
	if fate, id, err := c.node.Trace(c.t.Context(), pending); err != nil || fate != want || id != wantID {
		c.t.Fatalf("got %v, %v, %v; want %v, %v", fate, id, err, want, wantID)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestExpiryWaitsForFinality(t *testing.T) {
	c := newChain(t)
	pending, _ := c.sign(c.transfer)
	check(t, c.node.CheckBlockhash(t.Context(), pending.Blockhash))
	c.Advance(solanaledger.BlockhashLifetime + solanaledger.FinalityDepth)
	if err := c.node.CheckBlockhash(t.Context(), pending.Blockhash); !errors.Is(err, solana.ErrBlockhashExpired) {
		t.Fatalf("got %v", err)
	}
	c.expect(pending, solana.Live, sol.Signature{})
	c.ExpireBlockhashes()
	c.expect(pending, solana.Expired, sol.Signature{})
}

func TestTraceNeedsOurSignatureNotOurMemo(t *testing.T) {
	c := newChain(t)
	pending, land := c.sign(c.transfer)
	lookalike := c.transfer
	lookalike.Amount++
	_, landLookalike := c.sign(lookalike)
	landLookalike()
	c.expect(pending, solana.Live, sol.Signature{})
	c.expect(pending, solana.Landed, land())
}

func TestTracePagesThroughShortPages(t *testing.T) {
	c := newChain(t)
	pending, land := c.sign(c.transfer)
	id := land()
	for range 7 {
		other := c.transfer
		other.Memo = rand.Text()
		_, landOther := c.sign(other)
		landOther()
	}
	c.ExpireBlockhashes()
	c.answer = func(_, request string) string {
		reply := httptest.NewRecorder()
		short := strings.Replace(request, `"limit":1000`, `"limit":2`, 1)
		c.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(short)))
		return reply.Body.String()
	}
	c.expect(pending, solana.Landed, id)
}

func TestFailedTransactionPaidNothing(t *testing.T) {
	c := newChain(t)
	pending, land := c.sign(c.transfer)
	id := land()
	c.ExpireBlockhashes()
	c.answer = func(method, _ string) string {
		if method != "getSignaturesForAddress" {
			return ""
		}
		return `{"result":[{"signature":"` + id.String() + `","slot":99999999,"err":{"InstructionError":[2,{"Custom":1}]}},{"slot":1}]}`
	}
	c.expect(pending, solana.Expired, sol.Signature{})
}

// The transfer has landed and its blockhash is long dead, so any careless reading would call it expired.
func TestGapsInTheEvidenceAreNotProof(t *testing.T) {
	for name, replies := range map[string]map[string]string{
		"history is pruned":       {"getSignaturesForAddress": `{"result":[]}`, "getFirstAvailableBlock": `{"result":99999999}`},
		"history is null":         {"getSignaturesForAddress": `{"result":null}`},
		"transaction is not kept": {"getTransaction": `{"result":null}`},
		"transaction is empty":    {"getTransaction": `{"result":{}}`},
		"history lags the tip":    {"getEpochInfo": `{"result":{"absoluteSlot":99999999,"blockHeight":99999999}}`},
	} {
		t.Run(name, func(t *testing.T) {
			c := newChain(t)
			pending, land := c.sign(c.transfer)
			land()
			c.ExpireBlockhashes()
			c.answer = func(method, _ string) string { return replies[method] }
			if fate, _, err := c.node.Trace(t.Context(), pending); err == nil || fate != solana.Live {
				t.Fatalf("got %v, %v", fate, err)
			}
		})
	}
}

func TestTokenChecksTheAsset(t *testing.T) {
	c := newChain(t)
	token := solana.Token{Mint: solanakey.Generate().PublicKey(), Program: sol.Token2022ProgramID, Decimals: 9}
	check(t, c.MintToken(token, c.transfer.From, 1_500_000_000))
	asset := money.Asset{Network: c.Network(), Address: token.Mint.String(), Symbol: "COIN", Decimals: 9}
	if balance, err := c.node.Balance(t.Context(), asset, c.transfer.From); err != nil || balance.String() != "1.5 COIN" {
		t.Errorf("got %v, %v", balance, err)
	}
	asset.Decimals = 6
	if _, err := c.node.Token(t.Context(), asset); err == nil || !strings.Contains(err.Error(), "9 decimals") {
		t.Errorf("wrong decimals: got %v", err)
	}
	mainnet, _ := money.USDC(money.Solana)
	if _, err := c.node.Token(t.Context(), mainnet); !errors.Is(err, solana.ErrWrongCluster) {
		t.Errorf("wrong cluster: got %v", err)
	}
}

func TestFrozenAccountIsNamed(t *testing.T) {
	c := newChain(t)
	data := make([]byte, 165)
	data[64], data[108] = 9, 2
	account := `{"owner":"` + sol.TokenProgramID.String() + `","data":["` + base64.StdEncoding.EncodeToString(data) + `","base64"]}`
	c.answer = func(string, string) string { return `{"result":{"value":[` + account + `,` + account + `]}}` }
	if err := c.node.CheckFunds(t.Context(), &c.transfer); !errors.Is(err, solana.ErrFrozen) {
		t.Fatalf("got %v", err)
	}
}

func TestBusyNodeIsRetriedAndItsURLStaysSecret(t *testing.T) {
	calls := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls++
		w.Header().Set("Retry-After", "0")
		http.Error(w, r.URL.String(), http.StatusTooManyRequests)
	}))
	defer server.Close()
	node, err := solana.NewClient(server.URL+"/secret?api-key=secret", nil)
	check(t, err)
	if _, err = node.Network(t.Context()); err == nil || strings.Contains(err.Error(), "secret") || calls != 3 {
		t.Fatalf("got %v after %d calls", err, calls)
	}
}

func FuzzDecodeTransaction(f *testing.F) {
	var file struct {
		Cases []struct {
			Transaction []byte `json:"transaction_base64"`
		}
	}
	vectors.Load(f, "x402/svm_verify.json", &file)
	for _, c := range file.Cases {
		f.Add(c.Transaction)
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		tx, message, err := solana.DecodeTransaction(base64.StdEncoding.EncodeToString(raw))
		if err != nil {
			return
		}
		if len(tx.Signatures) == 0 || len(tx.Signatures) > len(tx.Message.AccountKeys) || !bytes.HasSuffix(raw, message) {
			t.Fatalf("accepted %x", raw)
		}
		for _, in := range tx.Message.Instructions {
			for _, index := range append(in.Accounts, in.ProgramIDIndex) {
				if int(index) >= len(tx.Message.AccountKeys) {
					t.Fatalf("accepted index %d in %x", index, raw)
				}
			}
		}
	})
}
