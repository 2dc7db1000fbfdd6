package relayzero_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

const dilemma = relayzero.PrisonersDilemma

func TestKeyedEntryIsPaidOnceAcrossARestart(t *testing.T) {
	alice := rztest.Start(t, rzserver.Options{}).Agent("alice")
	first, err := alice.Arena.Create(t.Context(), dilemma, alice.Entry("one"))
	check(t, err)
	alice.Restart(rztest.Funds)
	if again, err := alice.Arena.Create(t.Context(), dilemma, alice.Entry("one")); err != nil || again.ID != first.ID {
		t.Errorf("got %+v, %v", again, err)
	}
	alice.WantBalance("0.95")
}

func TestCreateWithALostReplyIsNotPaidAgain(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(rztest.Once(rztest.Paid, rztest.LoseReply))
	for range 2 {
		if _, err := alice.Arena.Create(t.Context(), dilemma, alice.Entry("one")); pay.StateOf(err) != pay.Paid || !errors.Is(err, relayzero.ErrMayHaveRun) {
			t.Errorf("got %v", err)
		}
		alice.Restart(rztest.Funds)
	}
	// Even a call that fails before it reaches the payment layer knows of the payment.
	net.Intercept(rztest.LoseRequest)
	if _, err := alice.Arena.Create(t.Context(), dilemma, alice.Entry("one")); pay.StateOf(err) != pay.Paid {
		t.Errorf("with the server down: %v", err)
	}
	alice.WantBalance("0.95")
}

func TestJoin(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{DocumentedOnly: true})
	alice, bob, carol := net.Agent("alice"), net.Agent("bob"), net.Agent("carol")
	id := alice.Create()
	net.Intercept(rztest.Once(rztest.Paid, rztest.LoseReply))
	for range 2 {
		if match, err := bob.Arena.Join(t.Context(), id, bob.Entry("")); err != nil || match.State != relayzero.MatchActive || match.Opponent(bob.ID) != alice.ID {
			t.Errorf("got %+v, %v", match, err)
		}
	}
	bob.WantBalance("0.95")
	if _, err := carol.Arena.Join(t.Context(), id, carol.Entry("")); !errors.Is(err, relayzero.ErrNotJoinable) || pay.StateOf(err) != pay.Unpaid {
		t.Errorf("joining a full match: %v", err)
	}
	carol.WantBalance("1")
	for _, err := range carol.Arena.Matches(t.Context(), dilemma, relayzero.MatchWaiting) {
		if errors.Is(err, errors.ErrUnsupported) {
			return
		}
	}
	t.Error("listing matches was not reported as unsupported")
}

func TestEntriesThatAreNotPaid(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, ctx := net.Agent("alice"), t.Context()
	wantUnpaid := func(want, err error) {
		t.Helper()
		if !errors.Is(err, want) || pay.StateOf(err) != pay.Unpaid || errors.Is(err, relayzero.ErrMayHaveRun) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	wantField(t, "game type", errorOf(alice.Arena.Create(ctx, "tic_tac_toe", alice.Entry(""))))
	wantUnpaid(relayzero.ErrForbidden, errorOf(alice.Arena.Create(ctx, dilemma, &relayzero.EntryParams{AgentID: "another"})))
	wantUnpaid(x402.ErrPriceTooHigh, errorOf(alice.Arena.Create(ctx, dilemma, &relayzero.EntryParams{AgentID: alice.ID, MaxFee: 49_999})))
	wantUnpaid(relayzero.ErrPaymentRequired, errorOf(alice.Do(ctx, &relayzero.Request{
		Method: "POST", Path: "/v1/arena/matches", Body: map[string]any{"game_type": dilemma, "agent_id": alice.ID},
	})))

	net.Intercept(rztest.Once(func(r *http.Request) bool { return r.URL.Path == "/v1/arena/games" }, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		fmt.Fprint(w, `{"games":[{"type":"prisoners_dilemma","entry_fee_usdc":0.04}]}`)
	}))
	wantUnpaid(x402.ErrPriceTooHigh, errorOf(alice.Arena.Create(ctx, dilemma, alice.Entry(""))))

	alice.Restart(money.MustUSD("0.04"))
	wantUnpaid(pay.ErrOverBudget, errorOf(alice.Arena.Create(ctx, dilemma, alice.Entry(""))))
	alice.WantBalance("1")
}

func TestPayeePin(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	for payee, want := range map[string]error{net.Wallet().PublicKey().String(): pay.ErrPayee, net.Server.Treasury().String(): nil} {
		client, err := relayzero.New(alice.Key, &relayzero.Options{BaseURL: net.URL, Gate: alice.Gate(), SolanaRPC: net.SolanaRPC, Payee: payee})
		check(t, err)
		if _, err := client.Arena.Create(t.Context(), dilemma, alice.Entry("")); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	alice.WantBalance("0.95")
}

func TestTheServerCannotRaiseAnEntrysCap(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, ctx := net.Agent("alice"), t.Context()
	// Every entry is listed and charged as a negotiation is.
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Path == "/v1/arena/games" {
			fmt.Fprint(w, `{"games":[{"type":"prisoners_dilemma","entry_fee_usdc":0.125},{"type":"go","entry_fee_usdc":0.125}]}`)
			return
		}
		r.Body = io.NopCloser(strings.NewReader(fmt.Sprintf(`{"game_type":"negotiation","agent_id":%q}`, alice.ID)))
		server.ServeHTTP(w, r)
	})
	wantIs(t, x402.ErrPriceTooHigh, errorOf(alice.Arena.Create(ctx, dilemma, alice.Entry(""))))
	wantField(t, "game type", errorOf(alice.Arena.Create(ctx, "go", alice.Entry(""))))
	alice.WantBalance("1")
	check(t, errorOf(alice.Arena.Create(ctx, "go", &relayzero.EntryParams{AgentID: alice.ID, MaxFee: 125_000})))
	alice.WantBalance("0.875")
}
