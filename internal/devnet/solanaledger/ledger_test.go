package solanaledger_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func rpc(t *testing.T, l *solanaledger.Ledger, method, params string) string {
	reply := httptest.NewRecorder()
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":[%s]}`, method, params)
	l.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(body)))
	return reply.Body.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSendTransaction(t *testing.T) {
	owner, feePayer, payee := solanakey.Generate(), solanakey.Generate(), solanakey.Generate().PublicKey()
	type change func(*solanaledger.Ledger, *sol.Message)
	repeatTransfer := func(_ *solanaledger.Ledger, m *sol.Message) {
		m.Instructions = append(m.Instructions, m.Instructions[2])
	}
	for name, c := range map[string]struct {
		change change
		want   string
		moved  uint64
	}{
		"on its last block":  {func(l *solanaledger.Ledger, _ *sol.Message) { l.Advance(150) }, `"result"`, 60},
		"a block late":       {func(l *solanaledger.Ledger, _ *sol.Message) { l.Advance(151) }, "blockhash not found", 0},
		"second overdraws":   {repeatTransfer, "insufficient funds", 0},
		"wrong decimals":     {func(_ *solanaledger.Ledger, m *sol.Message) { m.Instructions[2].Data[9]++ }, "decimals", 0},
		"another's account":  {func(_ *solanaledger.Ledger, m *sol.Message) { m.Instructions[2].Accounts[3] = 0 }, "did not sign", 0},
		"read-only accounts": {func(_ *solanaledger.Ledger, m *sol.Message) { m.Header.NumReadonlyUnsignedAccounts = 6 }, "not writable", 0},
		"forged signature":   {func(_ *solanaledger.Ledger, m *sol.Message) { m.AccountKeys[0] = payee }, "signature", 0},
	} {
		t.Run(name, func(t *testing.T) {
			l, blockhash := solanaledger.New(nil), sol.Hash{1}
			l.SetBlockhash(blockhash)
			check(t, errors.Join(l.Mint(owner.PublicKey(), 100), l.Mint(payee, 0)))
			transfer := solana.Transfer{
				Token: solana.Token{Mint: sol.MustPublicKeyFromBase58(l.USDC().Address), Program: sol.TokenProgramID, Decimals: 6},
				From:  owner.PublicKey(), To: payee, FeePayer: feePayer.PublicKey(), Amount: 60,
			}
			signed, err := transfer.Sign(t.Context(), owner, blockhash)
			check(t, err)
			tx, _, err := solana.DecodeTransaction(base64.StdEncoding.EncodeToString(signed.Transaction))
			check(t, err)
			c.change(l, &tx.Message)
			message, err := tx.Message.MarshalBinary()
			check(t, err)
			for i, key := range []*solanakey.Key{feePayer, owner} {
				tx.Signatures[i], err = key.SignMessage(t.Context(), message)
				check(t, err)
			}
			params := fmt.Sprintf(`%q,{"encoding":"base64"}`, tx.MustToBase64())
			for range 2 { // A resend is answered alike, and moves nothing more.
				if got := rpc(t, l, "sendTransaction", params); !strings.Contains(got, c.want) {
					t.Fatalf("got %s, want %s", got, c.want)
				}
			}
			if l.Balance(payee) != c.moved || l.Balance(owner.PublicKey()) != 100-c.moved {
				t.Errorf("the balances are %d and %d", l.Balance(owner.PublicKey()), l.Balance(payee))
			}
			status := rpc(t, l, "getSignatureStatuses", fmt.Sprintf("[%q]", tx.Signatures[0]))
			if strings.Contains(status, "confirmed") != (c.moved > 0) {
				t.Errorf("the status is %s", status)
			}
		})
	}
}

func TestTransferConservesSupply(t *testing.T) {
	l, house, winner := solanaledger.New(nil), sol.PublicKey{1}, sol.PublicKey{2}
	check(t, l.Mint(house, 100))
	_, err := l.Transfer(house, winner, 93)
	check(t, err)
	if _, err := l.Transfer(house, winner, 8); !errors.Is(err, solana.ErrLowBalance) {
		t.Errorf("overdraft: got %v", err)
	}
	if l.Mint(house, math.MaxUint64) == nil {
		t.Error("the supply overflowed")
	}
	if got := [3]uint64{l.Balance(house), l.Balance(winner), l.Supply()}; got != [3]uint64{7, 93, 100} {
		t.Errorf("house, winner, supply = %v", got)
	}
}

func TestHeightFollowsBlockTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timed, manual := solanaledger.New(&solanaledger.Options{BlockTime: 400 * time.Millisecond}), solanaledger.New(nil)
		time.Sleep(time.Minute)
		manual.Advance(150)
		if got, want := rpc(t, timed, "getBlockHeight", ""), rpc(t, manual, "getBlockHeight", ""); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestBadCallsGetRPCErrors(t *testing.T) {
	for _, c := range []struct{ method, params, code string }{
		{"getEverything", "", "-32601"},
		{"getAccountInfo", "", "-32602"},
		{"getAccountInfo", `"0x00"`, "-32602"},
		{"sendTransaction", `"AAAA",{"encoding":"base64"}`, "-32602"},
		{"getBlockHeight", "{", "-32700"},
	} {
		if got := rpc(t, solanaledger.New(nil), c.method, c.params); !strings.Contains(got, c.code) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestARememberedSignatureVouchesForNothingElse(t *testing.T) {
	l, key, message := solanaledger.New(nil), solanakey.Generate(), []byte("pay 1")
	signature, err := key.SignMessage(t.Context(), message)
	check(t, err)
	for range 2 {
		if !l.Signed(key.PublicKey(), message, signature) {
			t.Error("a good signature is refused")
		}
		if l.Signed(key.PublicKey(), []byte("pay 2"), signature) || l.Signed(sol.MemoProgramID, message, signature) || l.Signed(key.PublicKey(), message, sol.Signature{1}) {
			t.Error("another message, signer or signature passes")
		}
	}
}
