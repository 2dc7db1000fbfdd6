package arena_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

var check = rztest.Check

// A bot is an agent with a strategy. Its clock stands still unless a test makes it run.
type bot struct {
	*rztest.Agent
	t        *testing.T
	game     *arena.Game
	strategy arena.Strategy
	opts     arena.Options
	// tick is how far the clock moves each time it is read.
	tick    time.Duration
	elapsed atomic.Int64
	entered chan relayzero.MatchID
	results []string
}

func newBot(t *testing.T, net *rztest.Net, handle relayzero.Handle, strategy dilemma.Rule) *bot {
	return &bot{Agent: net.Agent(handle), t: t, game: dilemma.Game, strategy: strategy, entered: make(chan relayzero.MatchID, 100)}
}

// pair returns a bot that loses 19 to 24, and the one that beats it.
func pair(t *testing.T, net *rztest.Net) (alice, bob *bot) {
	return newBot(t, net, "alice", dilemma.TitForTat), newBot(t, net, "bob", dilemma.AlwaysDefect)
}

const lost = "[lost 19:24]"

func (b *bot) player() *arena.Player {
	player, err := arena.New(b.Client, b.ID, b.game, b.strategy, &arena.Options{
		AtOnce: b.opts.AtOnce, StopLoss: b.opts.StopLoss, AllowGuessedMoves: true,
		Poll: time.Millisecond, Patience: time.Hour,
		Now: func() time.Time {
			return time.Unix(0, b.elapsed.Add(int64(b.tick)))
		},
		OnEntry: func(m *relayzero.Match) { b.entered <- m.ID },
		OnResult: func(r arena.Result) {
			b.results = append(b.results, fmt.Sprintf("%s %v:%v", r.Outcome, r.Mine, r.Theirs))
		},
	})
	check(b.t, err)
	return player
}

func (b *bot) sent(r *http.Request) bool {
	return r.Header.Get("X-RZ-Wallet") == b.Key.PublicKey().String()
}

func (b *bot) want(results, balance string) {
	b.t.Helper()
	if got := fmt.Sprint(b.results); got != results {
		b.t.Errorf("the results are %s, want %s", got, results)
	}
	b.WantBalance(balance)
}

// together runs the bots at once, each to the given number of matches.
func together(t *testing.T, matches int, bots ...*bot) {
	t.Helper()
	group, ctx := errgroup.WithContext(t.Context())
	for _, b := range bots {
		player := b.player()
		group.Go(func() error { return player.Run(ctx, matches) })
	}
	check(t, group.Wait())
}

// inBackground runs play until it ends, and returns a function that waits for that.
func inBackground(t *testing.T, play func() error) (wait func()) {
	var running sync.WaitGroup
	running.Go(func() {
		if err := play(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	return running.Wait
}

func TestMatchesCountEarlierRuns(t *testing.T) {
	alice, bob := pair(t, rztest.Start(t, rzserver.Options{}))
	together(t, 2, alice, bob)
	alice.Restart(rztest.Funds)
	together(t, 2, alice, bob)
	together(t, 3, alice, bob)
	alice.want("[lost 19:24 lost 19:24 lost 19:24]", "0.85")
	bob.want("[won 24:19 won 24:19 won 24:19]", "1.129")
}

func TestBotsThatCreateAtOnceFindEachOther(t *testing.T) {
	for name, opts := range map[string]rzserver.Options{"paired by the server": {}, "by themselves": {NoPairing: true}} {
		t.Run(name, func(t *testing.T) {
			net := rztest.Start(t, opts)
			alice, bob := pair(t, net)
			var paid atomic.Int32
			both := make(chan struct{})
			net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if rztest.Paid(r) {
					if paid.Add(1) == 2 {
						close(both)
					}
					<-both
				}
				server.ServeHTTP(w, r)
			})
			together(t, 2, alice, bob)
			alice.want("[lost 19:24 lost 19:24]", "0.90")
			bob.want("[won 24:19 won 24:19]", "1.086")
		})
	}
}

func TestJoiningByIDNeedsNothingAssumed(t *testing.T) {
	alice, bob := pair(t, rztest.Start(t, rzserver.Options{DocumentedOnly: true}))
	host := alice.player()
	wait := inBackground(t, func() error { return host.Run(t.Context(), 1) })
	id := <-alice.entered
	check(t, bob.player().Join(t.Context(), id))
	wait()
	check(t, bob.player().Join(t.Context(), id))
	check(t, alice.player().Join(t.Context(), id))
	alice.want(lost, "0.95")
	bob.want("[won 24:19]", "1.043")
}

func TestLosingTheRaceForASeatCostsNothing(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	id, quicker := net.Agent("host").Create(), net.Agent("quicker")
	net.Intercept(rztest.Once(rztest.Paid, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if _, err := quicker.Arena.Join(r.Context(), id, quicker.Entry("")); err != nil {
			t.Error(err)
		}
		server.ServeHTTP(w, r)
	}))
	player := alice.player()
	wait := inBackground(t, func() error { return player.Run(t.Context(), 1) })
	<-alice.entered
	together(t, 1, bob)
	wait()
	alice.want(lost, "0.95")
}

func TestAnEntryThatIsCutShortIsPaidOnce(t *testing.T) {
	for name, fault := range map[string]rztest.Interceptor{"reply": rztest.LoseReply, "request": rztest.LoseRequest} {
		for _, joining := range []bool{false, true} {
			t.Run(fmt.Sprint("lost ", name, ", joining ", joining), func(t *testing.T) {
				net := rztest.Start(t, rzserver.Options{NoPairing: true})
				alice, bob := pair(t, net)
				net.Intercept(rztest.Once(func(r *http.Request) bool { return rztest.Paid(r) && alice.sent(r) }, fault))
				first, second := alice, bob
				if joining {
					first, second = bob, alice
				}
				player := first.player()
				wait := inBackground(t, func() error { return player.Run(t.Context(), 1) })
				<-first.entered
				together(t, 1, second)
				wait()
				alice.want(lost, "0.95")
			})
		}
	}
}

func TestPaymentsThatGoStaleDoNotStopTheRun(t *testing.T) {
	for name, then := range map[string]rztest.Interceptor{
		"refused":     func(w http.ResponseWriter, r *http.Request, server http.Handler) { server.ServeHTTP(w, r) },
		"bad gateway": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(http.StatusBadGateway) },
	} {
		t.Run(name, func(t *testing.T) { playAfterStalePayments(t, then) })
	}
}

func playAfterStalePayments(t *testing.T, then rztest.Interceptor) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	var payments atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if rztest.Paid(r) && payments.Add(1) <= 4 {
			net.Ledger.ExpireBlockhashes()
			then(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	})
	player := alice.player()
	wait := inBackground(t, func() error { return player.Run(t.Context(), 1) })
	<-alice.entered
	together(t, 1, bob)
	wait()
	alice.want(lost, "0.95")
}

func TestAnEntryThatCannotBeTracedIsNotPaidAgain(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{DocumentedOnly: true})
	alice := newBot(t, net, "alice", dilemma.TitForTat)
	alice.tick = 10 * time.Millisecond
	net.Intercept(rztest.Once(rztest.Paid, rztest.LoseReply))
	together(t, 1, alice)
	together(t, 1, alice)
	alice.want("[untraced 0:0]", "0.95")
}

// TestRestartAtEveryWrite stops a bot as each of its writes is carried out, before it hears the reply.
func TestRestartAtEveryWrite(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := newBot(t, net, "alice", dilemma.Pavlov), newBot(t, net, "bob", dilemma.AlwaysDefect)
	var stop atomic.Pointer[context.CancelFunc]
	var moves atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !alice.sent(r) || (!rztest.Move(r) && !rztest.Paid(r)) {
			server.ServeHTTP(w, r)
			return
		}
		if rztest.Move(r) {
			moves.Add(1)
		}
		server.ServeHTTP(httptest.NewRecorder(), r)
		(*stop.Load())()
		panic(http.ErrAbortHandler)
	})
	opponent := bob.player()
	wait := inBackground(t, func() error { return opponent.Run(t.Context(), 1) })
	restarts := 0
	for ; len(alice.results) == 0; restarts++ {
		ctx, cancel := context.WithCancel(t.Context())
		stop.Store(&cancel)
		if err := alice.player().Run(ctx, 1); err != nil && ctx.Err() == nil {
			t.Fatal(err)
		}
		cancel()
		alice.Restart(rztest.Funds)
	}
	wait()
	// Pavlov alternates against a defector, which it can do only if its history survives.
	alice.want("[lost 10:60]", "0.95")
	if moves.Load() != 20 || restarts < 21 {
		t.Errorf("%d moves over %d runs, want 20 over at least 21", moves.Load(), restarts)
	}
}

func TestAMoveThatFailsIsStillPlayedOnce(t *testing.T) {
	status := func(code int) rztest.Interceptor {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(code) }
	}
	for name, fault := range map[string]rztest.Interceptor{"lost": rztest.LoseRequest, "429": status(429), "503": status(503)} {
		t.Run(name, func(t *testing.T) {
			net := rztest.Start(t, rzserver.Options{})
			alice, bob := pair(t, net)
			alice.tick = time.Millisecond
			net.Intercept(rztest.Once(func(r *http.Request) bool { return rztest.Move(r) && alice.sent(r) }, fault))
			together(t, 1, alice, bob)
			alice.want(lost, "0.95")
		})
	}
}

func TestEachCopyOfAMoveGetsTimeToEndTheTurn(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	alice.tick = time.Millisecond
	var moves, looks atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		switch {
		case !alice.sent(r):
		case !rztest.Move(r):
			looks.Add(1)
		default:
			n, waited := moves.Add(1), looks.Swap(0)
			if (n == 2 || n == 3) && waited < 5 {
				t.Errorf("copy %d left after %d looks", n, waited)
			}
			if n < 3 {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
		}
		server.ServeHTTP(w, r)
	})
	together(t, 1, alice, bob)
	alice.want(lost, "0.95")
}

func TestARepeatedMoveThatCountsForTheNextTurnDoesNotLoseTheMatch(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := newBot(t, net, "alice", dilemma.AlwaysCooperate), net.Agent("bob")
	alice.tick = time.Millisecond
	id := bob.Create()
	var moves, looks atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		switch {
		case !alice.sent(r):
		case !rztest.Move(r):
			// Bob is slow from the second turn on.
			if moves.Load() > 2 && looks.Add(1)%5 == 0 {
				_ = bob.Play(id, "cooperate") // it fails once the match is over
			}
		case moves.Add(1) == 1:
			rztest.LoseReply(w, r, server)
		case moves.Load() == 2: // Bob ends the turn just ahead of the copy.
			check(t, bob.Play(id, "cooperate"))
		case looks.Load() < 5:
			w.WriteHeader(http.StatusBadRequest) // how a server might refuse a second move in a turn
			return
		}
		server.ServeHTTP(w, r)
	})
	var asked int
	alice.strategy = dilemma.Rule(func([]dilemma.Round) dilemma.Action {
		asked++
		return dilemma.Cooperate
	})
	together(t, 1, alice)
	alice.want("[drawn 60:60]", "0.9965")
	if asked != 20 {
		t.Errorf("the strategy saw %d of 20 turns", asked)
	}
}

func TestASeatGivenBeforeItsFeeIsNotAskedForAgain(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{NoPairing: true})
	alice, bob := pair(t, net)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	net.Intercept(rztest.Once(rztest.Paid, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		stop()
		rztest.LoseRequest(w, r, server)
	}))
	if err := alice.player().Run(ctx, 1); err == nil {
		t.Fatal("the run was not cut short")
	}
	// This stands for the seat that such a server gave: the entry's own payment is still unspent.
	alice.Restart(rztest.Funds)
	seat := alice.Create()
	player := alice.player()
	wait := inBackground(t, func() error { return player.Run(t.Context(), 1) })
	if got := <-alice.entered; got != seat {
		t.Errorf("entered %s as well as %s", got, seat)
	}
	together(t, 1, bob)
	wait()
	alice.want(lost, "0.95")
}

func TestMovesThatAreRefusedStopTheRun(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	bob.Create()
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if rztest.Move(r) {
			r.Header.Del("X-RZ-Signature")
		}
		server.ServeHTTP(w, r)
	})
	if err := alice.player().Run(t.Context(), 0); !errors.Is(err, relayzero.ErrUnauthorized) {
		t.Errorf("got %v", err)
	}
	alice.want("[]", "0.95")
}

func TestEveryWaitEnds(t *testing.T) {
	start := func(t *testing.T) (*rztest.Net, *bot) {
		net := rztest.Start(t, rzserver.Options{})
		alice := newBot(t, net, "alice", dilemma.TitForTat)
		alice.tick = 2 * time.Minute
		return net, alice
	}
	t.Run("for an opponent", func(t *testing.T) {
		net, alice := start(t)
		for range 2 {
			if err := alice.player().Run(t.Context(), 0); !errors.Is(err, arena.ErrNoOpponent) {
				t.Errorf("got %v", err)
			}
		}
		net.Clock.Advance(rzserver.WaitingTimeout + time.Second)
		together(t, 1, alice)
		alice.want("[cancelled 0:0]", "0.95")
	})
	t.Run("for a move", func(t *testing.T) {
		net, alice := start(t)
		net.Agent("silent").Create()
		together(t, 1, alice)
		alice.want("[abandoned 0:0]", "0.95")
	})
	t.Run("at the server's timeout", func(t *testing.T) {
		net, alice := start(t)
		net.Agent("silent").Create()
		net.Intercept(rztest.Once(rztest.Move, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			server.ServeHTTP(w, r)
			net.Clock.Advance(rzserver.TurnTimeout + time.Second)
		}))
		together(t, 1, alice)
		alice.want("[timed out 0:0]", "1.043")
	})
}

func TestBudgetRefusal(t *testing.T) {
	alice, bob := pair(t, rztest.Start(t, rzserver.Options{}))
	alice.Restart(money.MustUSD("0.04"))
	if err := alice.player().Run(t.Context(), 1); !errors.Is(err, pay.ErrOverBudget) || !strings.Contains(err.Error(), "nothing was signed") {
		t.Errorf("got %v", err)
	}
	alice.Restart(rztest.Funds)
	together(t, 1, alice, bob)
	alice.want(lost, "0.95")
}

func TestAPlayerPaysNoMoreThanItsGamesFee(t *testing.T) {
	alice, _ := pair(t, rztest.Start(t, rzserver.Options{}))
	cheaper := *alice.game
	cheaper.Fee--
	alice.game = &cheaper
	if err := alice.player().Run(t.Context(), 1); !errors.Is(err, x402.ErrPriceTooHigh) {
		t.Errorf("got %v", err)
	}
	alice.WantBalance("1")
}
