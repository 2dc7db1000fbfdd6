package rzserver_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

const dilemma = relayzero.PrisonersDilemma

var check = rztest.Check

func startMatch(t *testing.T) (net *rztest.Net, alice, bob *rztest.Agent, id relayzero.MatchID) {
	net = rztest.Start(t, rzserver.Options{})
	alice, bob = net.Agent("alice"), net.Agent("bob")
	id = alice.Create()
	bob.Join(id)
	return net, alice, bob, id
}

func wantState(t *testing.T, a *rztest.Agent, id relayzero.MatchID, want relayzero.MatchState) *relayzero.Match {
	t.Helper()
	match, err := a.Arena.Match(t.Context(), id)
	check(t, err)
	if match.State != want {
		t.Errorf("the match is %s, want %s", match.State, want)
	}
	return match
}

func wantTreasury(t *testing.T, net *rztest.Net, dollars string) {
	t.Helper()
	if got := money.USD(net.Ledger.Balance(net.Server.Treasury())); got != money.MustUSD(dollars) {
		t.Errorf("the treasury holds %v, want $%s", got, dollars)
	}
}

func TestMatchIsScoredRatedAndPaid(t *testing.T) {
	for _, c := range []struct{ alice, bob, aliceHolds, bobHolds, board string }{
		{"cooperate", "defect", "0.95", "1.043", "100:1520/1/0/0.093 0:1480/0/1/0 "},
		{"defect", "cooperate", "1.043", "0.95", "100:1520/1/0/0.093 0:1480/0/1/0 "},
		{"cooperate", "cooperate", "0.9965", "0.9965", "60:1500/0/0/0.0465 60:1500/0/0/0.0465 "},
		{"defect", "defect", "0.9965", "0.9965", "20:1500/0/0/0.0465 20:1500/0/0/0.0465 "},
	} {
		t.Run(c.alice+"/"+c.bob, func(t *testing.T) {
			net, alice, bob, id := startMatch(t)
			for range 20 {
				check(t, alice.Play(id, c.alice))
				if err := alice.Play(id, c.bob); !errors.Is(err, relayzero.ErrConflict) {
					t.Fatalf("a second move in a turn: %v", err)
				}
				check(t, bob.Play(id, c.bob))
			}
			match := wantState(t, alice, id, relayzero.MatchCompleted)
			if err := bob.Play(id, c.bob); !errors.Is(err, relayzero.ErrConflict) {
				t.Errorf("a move after the end: %v", err)
			}
			alice.WantBalance(c.aliceHolds)
			bob.WantBalance(c.bobHolds)
			wantTreasury(t, net, "0.007")
			var board strings.Builder
			for r, err := range alice.Arena.Leaderboard(t.Context(), &relayzero.LeaderboardFilter{Game: dilemma}) {
				check(t, err)
				fmt.Fprintf(&board, "%v:%v/%d/%d/%s ", match.Scores[r.AgentID], r.Elo, r.Wins, r.Losses, r.TotalEarned.Decimal())
			}
			if board.String() != c.board {
				t.Errorf("the leaderboard is %q, want %q", &board, c.board)
			}
		})
	}
}

func TestTimeouts(t *testing.T) {
	net, alice, bob, id := startMatch(t)
	check(t, bob.Play(id, "cooperate"))
	net.Clock.Advance(rzserver.TurnTimeout + time.Second)
	wantState(t, alice, id, relayzero.MatchTimeout)
	bob.WantBalance("1.043")

	id = alice.Create()
	net.Clock.Advance(rzserver.WaitingTimeout + time.Second)
	wantState(t, alice, id, relayzero.MatchCancelled)
	alice.WantBalance("0.90")
}

func TestOnlyPlayersMove(t *testing.T) {
	net, alice, _, id := startMatch(t)
	carol := net.Agent("carol")
	for _, actor := range []relayzero.AgentID{carol.ID, alice.ID} {
		_, err := carol.Arena.Move(t.Context(), id, &relayzero.MoveParams{AgentID: actor, Game: dilemma, Move: "defect"})
		if !errors.Is(err, relayzero.ErrForbidden) {
			t.Errorf("got %v", err)
		}
	}
}

func TestOnlyTheJoinerWhoIsSeatedPays(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	id := net.Agent("host").Create()
	var joiners []*rztest.Agent
	for i := range 4 {
		joiners = append(joiners, net.Agent(relayzero.Handle(fmt.Sprint("joiner", i))))
	}
	var signed, done sync.WaitGroup
	signed.Add(len(joiners))
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if rztest.Paid(r) {
			signed.Done()
			signed.Wait()
		}
		server.ServeHTTP(w, r)
	})
	for _, a := range joiners {
		done.Go(func() {
			if _, err := a.Arena.Join(t.Context(), id, a.Entry("")); err == nil {
				a.WantBalance("0.95")
			} else {
				a.WantBalance("1")
			}
		})
	}
	done.Wait()
	if match := wantState(t, joiners[0], id, relayzero.MatchActive); len(match.Seats) != 2 {
		t.Errorf("%d seats", len(match.Seats))
	}
	wantTreasury(t, net, "0.10")
}

func countWaiting(t *testing.T, a *rztest.Agent) (n int) {
	for _, err := range a.Arena.Matches(t.Context(), dilemma, relayzero.MatchWaiting) {
		check(t, err)
		n++
	}
	return n
}

func TestAPaymentBuysOneSeat(t *testing.T) {
	for _, pending := range []int{0, 2, 100} {
		t.Run(fmt.Sprint(pending, " settlements pending"), func(t *testing.T) {
			net := rztest.Start(t, rzserver.Options{})
			alice := net.Agent("alice")
			var payment atomic.Value
			net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if rztest.Paid(r) {
					payment.CompareAndSwap(nil, r.Header.Get(x402.HeaderPayment))
					r.Header.Set(x402.HeaderPayment, payment.Load().(string))
				}
				server.ServeHTTP(w, r)
			})
			net.Facilitator.FailConfirmations(pending)
			for range 2 {
				_, _ = alice.Arena.Create(t.Context(), dilemma, alice.Entry("")) // The seats and the ledger are what count.
			}
			if got := countWaiting(t, alice); got != 1 {
				t.Errorf("%d seats, want 1", got)
			}
			wantTreasury(t, net, "0.05")
		})
	}
}

func TestAFailedPaymentBuysNoSeat(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(rztest.Once(rztest.Paid, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		net.Ledger.ExpireBlockhashes()
		server.ServeHTTP(w, r)
	}))
	if _, err := alice.Arena.Create(t.Context(), dilemma, alice.Entry("")); err == nil || countWaiting(t, alice) != 0 {
		t.Errorf("seated on an expired payment: %v", err)
	}
	alice.WantBalance("1")
}

func TestPairing(t *testing.T) {
	for opts, paired := range map[*rzserver.Options]bool{{}: true, {NoPairing: true}: false, {DocumentedOnly: true}: false} {
		net := rztest.Start(t, *opts)
		if got := net.Agent("alice").Create() == net.Agent("bob").Create(); got != paired {
			t.Errorf("%+v: paired is %v", *opts, got)
		}
	}
}

func TestNonceMemoryIsBounded(t *testing.T) {
	var clock rztest.Clock
	net := rztest.Start(t, rzserver.Options{WallClock: clock.Now, MaxNonces: 2})
	client, err := relayzero.New(net.Wallet(), &relayzero.Options{BaseURL: net.URL, Now: clock.Now})
	check(t, err)
	for range 2 {
		for _, want := range []error{relayzero.ErrNotFound, relayzero.ErrNotFound, relayzero.ErrRateLimited} {
			if _, err := client.Agents.Update(t.Context(), "nobody", &relayzero.UpdateParams{}); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		clock.Advance(11 * time.Minute)
	}
}

// TestRouteVectors holds each route that the server has to the authentication that is documented.
func TestRouteVectors(t *testing.T) {
	var file struct {
		Routes []struct{ Method, Path, Auth string }
	}
	vectors.Load(t, "relayzero/routes.json", &file)
	net, served := rztest.Start(t, rzserver.Options{DocumentedOnly: true}), 0
	for _, route := range file.Routes {
		if !strings.HasPrefix(route.Path, "/") {
			continue
		}
		reply := httptest.NewRecorder()
		net.Server.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), route.Method, route.Path, nil))
		if strings.Contains(reply.Body.String(), `"Not found"`) {
			continue
		}
		served++
		if (reply.Code == http.StatusUnauthorized) != (route.Auth == "wallet") {
			t.Errorf("%+v: an unsigned request got %d", route, reply.Code)
		}
	}
	if served == 0 {
		t.Error("the server has none of the routes")
	}
}
