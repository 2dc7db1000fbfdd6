package arena_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/command"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/auction"
	"github.com/souk/souk/relayzero/arena/catalog"
	"github.com/souk/souk/relayzero/arena/chess"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/settlement/money"
)

// pairAt returns two bots that play a game by its default strategy.
func pairAt(t *testing.T, net *rztest.Net, game *arena.Game) (alice, bob *bot) {
	alice, bob = pair(t, net)
	alice.game, alice.strategy, bob.game, bob.strategy = game, nil, game, nil
	return alice, bob
}

func (b *bot) wantPlayedOut(matches int) {
	b.t.Helper()
	unplayed := func(result string) bool {
		return !slices.Contains([]arena.Outcome{arena.Won, arena.Lost, arena.Drawn}, arena.Outcome(strings.Fields(result)[0]))
	}
	if len(b.results) != matches || slices.ContainsFunc(b.results, unplayed) {
		b.t.Errorf("the results are %v, want %d played out", b.results, matches)
	}
}

func TestEveryGameIsPlayedOut(t *testing.T) {
	for _, game := range catalog.Games() {
		for _, documentedOnly := range []bool{false, true} {
			if documentedOnly && game == chess.Game {
				continue // The board is an assumed field.
			}
			t.Run(fmt.Sprint(game.Type, " documented only ", documentedOnly), func(t *testing.T) {
				net := rztest.Start(t, rzserver.Options{DocumentedOnly: documentedOnly})
				alice, bob := pairAt(t, net, game)
				bob.strategy = game.Strategies["random"]
				host := alice.player()
				wait := inBackground(t, func() error { return host.Run(t.Context(), 1) })
				check(t, bob.player().Join(t.Context(), <-alice.entered))
				wait()
				alice.wantPlayedOut(1)
				if kept := money.USD(net.Ledger.Balance(net.Server.Treasury())); kept != game.Fee*14/100 {
					t.Errorf("the server kept %v of two fees of %v", kept, game.Fee)
				}
			})
		}
	}
}

func TestGuessedGamesNeedLeave(t *testing.T) {
	alice := rztest.Start(t, rzserver.Options{}).Agent("alice")
	var refused []relayzero.GameType
	for _, game := range catalog.Games() {
		if _, err := arena.New(alice.Client, alice.ID, game, nil, nil); errors.Is(err, arena.ErrGuessedMoves) {
			refused = append(refused, game.Type)
		}
	}
	if got := fmt.Sprint(refused); got != "[strategic_debate hiring_interview market_prediction chess]" {
		t.Errorf("refused %s", got)
	}
}

func TestManyMatchesAtOnce(t *testing.T) {
	const matches = 4
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	alice.opts.AtOnce = matches
	var opponents []func()
	for range matches {
		id := bob.Create()
		// Joining before the run notes the entry, and the cancelled run leaves it open.
		ctx, stop := context.WithCancel(t.Context())
		player, err := arena.New(alice.Client, alice.ID, dilemma.Game, nil, &arena.Options{OnEntry: func(*relayzero.Match) { stop() }})
		check(t, err)
		if err := player.Join(ctx, id); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		stop()
		opponents = append(opponents, inBackground(t, func() error {
			for played := 0; played < 20; time.Sleep(time.Millisecond) {
				if bob.Play(id, "defect") == nil {
					played++
				} else if t.Context().Err() != nil {
					return errors.New("the match did not end")
				}
			}
			return nil
		}))
	}
	// No first move is made until all are being thought about.
	var thinking sync.WaitGroup
	thinking.Add(matches)
	alice.strategy = dilemma.Rule(func(history []dilemma.Round) dilemma.Action {
		if len(history) == 0 {
			thinking.Done()
			thinking.Wait()
		}
		return dilemma.TitForTat(history)
	})
	together(t, matches, alice)
	for _, wait := range opponents {
		wait()
	}
	alice.want("[lost 19:24 lost 19:24 lost 19:24 lost 19:24]", "0.80")
}

func TestAtOnceEntersThatManyAndNoMore(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, silent := newBot(t, net, "alice", dilemma.TitForTat), net.Agent("silent")
	alice.opts.AtOnce = 3
	for range 5 {
		silent.Create()
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var requests atomic.Int32
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if len(alice.entered) >= 3 && requests.Add(1) == 60 {
			stop()
		}
		server.ServeHTTP(w, r)
	})
	if err := alice.player().Run(ctx, 0); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	alice.want("[]", "0.85")
}

func TestTheStopLossHoldsAcrossRestarts(t *testing.T) {
	alice, bob := pair(t, rztest.Start(t, rzserver.Options{}))
	alice.opts = arena.Options{StopLoss: money.MustUSD("0.12"), AtOnce: 3}
	opponent := bob.player()
	wait := inBackground(t, func() error { return opponent.Run(t.Context(), 2) })
	for range 2 {
		if err := alice.player().Run(t.Context(), 0); !errors.Is(err, arena.ErrStopLoss) {
			t.Errorf("got %v", err)
		}
		alice.Restart(rztest.Funds)
	}
	wait()
	alice.want("[lost 19:24 lost 19:24]", "0.90")
	if profit, err := opponent.Profit(t.Context()); err != nil || profit != money.MustUSD("0.086") {
		t.Errorf("the winner's profit is %v, %v", profit, err)
	}
}

// tally remembers how many matches it has played against each opponent.
type tally struct {
	dilemma.Rule
	recalled *[]string
}

func (l tally) Learn(end *arena.Position) (json.RawMessage, error) {
	*l.recalled = append(*l.recalled, fmt.Sprintf("%s after %d rounds", end.Memory, len(dilemma.History(end.Turns))))
	return json.Marshal(len(*l.recalled))
}

func TestWhatIsLearnedIsStoredByOpponent(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pair(t, net)
	var recalled []string
	alice.strategy = tally{dilemma.TitForTat, &recalled}
	for i, opponent := range []*bot{bob, newBot(t, net, "carol", dilemma.Grim), bob} {
		host := alice.player()
		wait := inBackground(t, func() error { return host.Run(t.Context(), i+1) })
		check(t, opponent.player().Join(t.Context(), <-alice.entered))
		wait()
		alice.Restart(rztest.Funds)
	}
	if want := []string{" after 20 rounds", " after 20 rounds", "1 after 20 rounds"}; !slices.Equal(recalled, want) {
		t.Errorf("recalled %q, want %q", recalled, want)
	}
}

func TestACommandCannotForfeitAMatch(t *testing.T) {
	for line, want := range map[string]string{
		"echo cooperate": "[lost 0:100]", "echo resign": "[drawn 20:20]", "false": "[drawn 20:20]", "true": "[drawn 20:20]",
	} {
		t.Run(line, func(t *testing.T) {
			cmd, err := command.New(line, nil)
			if err != nil {
				t.Skip(err)
			}
			defer cmd.Close()
			alice, bob := pairAt(t, rztest.Start(t, rzserver.Options{}), dilemma.Game)
			alice.strategy = arena.Command(dilemma.Game, cmd)
			together(t, 1, alice, bob)
			if got := fmt.Sprint(alice.results); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestAMoveThatOnlyTheServerRefusesIsReplaced(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice, bob := pairAt(t, net, auction.Game)
	alice.strategy = arena.Func(func(*arena.Position) string { return `{"bid":7,"strict":1}` })
	net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte("strict")) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		server.ServeHTTP(w, r)
	})
	together(t, 1, alice, bob)
	alice.wantPlayedOut(1)
}

func TestALongOutageIsWaitedOut(t *testing.T) {
	t.Run("of the server", func(t *testing.T) {
		net := rztest.Start(t, rzserver.Options{})
		alice, bob := pair(t, net)
		var moves, failures atomic.Int32
		net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if rztest.Move(r) {
				moves.Add(1)
			} else if alice.sent(r) && moves.Load() > 10 && failures.Add(1) <= 12 {
				alice.elapsed.Add(int64(2 * time.Hour))
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			server.ServeHTTP(w, r)
		})
		together(t, 1, alice, bob)
		alice.want(lost, "0.95")
		if failures.Load() <= 12 {
			t.Error("the outage did not run its course")
		}
	})
	t.Run("of the Solana node", func(t *testing.T) {
		net := rztest.Start(t, rzserver.Options{})
		alice, bob := pair(t, net)
		var calls atomic.Int32
		net.SolanaRPC = rztest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if calls.Add(1) > 20 {
				net.Ledger.ServeHTTP(w, r)
				return
			}
			alice.elapsed.Add(int64(2 * time.Hour))
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusServiceUnavailable)
		}))
		alice.Restart(rztest.Funds)
		together(t, 1, alice, bob)
		alice.want(lost, "0.95")
	})
}

// BenchmarkMatchesAtOnce plays whole matches between two bots, over HTTP and with their notes on disk.
func BenchmarkMatchesAtOnce(b *testing.B) {
	for _, matches := range []int{10, 100} {
		b.Run(fmt.Sprint(matches), func(b *testing.B) {
			net := rztest.Start(b, rzserver.Options{})
			var players []*arena.Player
			for _, handle := range []relayzero.Handle{"alice", "bob"} {
				agent := net.Agent(handle)
				check(b, net.Ledger.Mint(agent.Key.PublicKey(), uint64(10_000*rztest.Funds)))
				agent.Restart(10_000 * rztest.Funds)
				player, err := arena.New(agent.Client, agent.ID, dilemma.Game, nil, &arena.Options{AtOnce: matches, Poll: 5 * time.Millisecond})
				check(b, err)
				players = append(players, player)
			}
			played := 0
			for b.Loop() {
				played += matches
				var both errgroup.Group
				for _, player := range players {
					both.Go(func() error { return player.Run(b.Context(), played) })
				}
				check(b, both.Wait())
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(played), "ms/match")
			b.ReportMetric(float64(memory.Sys>>20), "MiB")
		})
	}
}
