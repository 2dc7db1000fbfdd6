package main_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/examples/arena/bot"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/program"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/relayzero/arena/dilemma"
	"github.com/souk/souk/settlement/money"
)

const config = `network = "devnet"
store = "agent.db"
poll_interval = "5ms"
solana = { key_file = "id.json", rpc = %q }
relayzero = { url = %q, handle = %q }
budget.spend.total = "0.15"
`

// A process runs the built program as one agent.
type process struct {
	t           *testing.T
	binary, dir string
	balance     func() money.USD
}

func newProcess(t *testing.T, binary string, net *rztest.Net, handle string) *process {
	dir, key := t.TempDir(), net.Wallet()
	rztest.Check(t, key.Save(filepath.Join(dir, "id.json")))
	rztest.Check(t, os.WriteFile(filepath.Join(dir, "agent.toml"), fmt.Appendf(nil, config, net.SolanaRPC, net.URL, handle), 0o600))
	return &process{t, binary, dir, func() money.USD { return money.USD(net.Ledger.Balance(key.PublicKey())) }}
}

func (p *process) want(code int, text string, args ...string) {
	cmd := exec.CommandContext(p.t.Context(), p.binary, append([]string{"--config", "agent.toml"}, args...)...)
	cmd.Dir, cmd.Env = p.dir, []string{}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code || !strings.Contains(string(out), text) {
		p.t.Errorf("%v: %v; want exit %d and %q in:\n%s", args, err, code, text, out)
	}
}

// The agent has no client, so it can reach nothing whatever the bot decides.
func TestAGuessedGameOnMainnetNeedsItsFlag(t *testing.T) {
	agent := &souk.Agent{Config: souk.Config{Network: souk.Mainnet}}
	for _, allowed := range []bool{false, true} {
		err := bot.Run(t.Context(), agent, &bot.Options{Game: "chess", AllowGuessedMoves: allowed})
		if errors.Is(err, arena.ErrGuessedMoves) == allowed {
			t.Errorf("allowed %v: got %v", allowed, err)
		}
	}
}

func TestProgram(t *testing.T) {
	dir := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s", "-o", dir, ".").CombinedOutput(); err != nil {
		t.Fatalf("build: %v\n%s", err, out)
	}
	binary := filepath.Join(dir, "arena")

	t.Run("two bots play three matches", func(t *testing.T) {
		net := rztest.Start(t, rzserver.Options{})
		first, second := newProcess(t, binary, net, "arena"), newProcess(t, binary, net, "rival")
		var both sync.WaitGroup
		both.Go(func() {
			first.want(program.ExitDone, "outcome=lost mine=19 theirs=24", "--matches", "3", "--strategy", "tit-for-tat")
		})
		both.Go(func() { second.want(program.ExitDone, "outcome=won", "--matches", "3", "--strategy", "always-defect") })
		both.Wait()
		first.want(program.ExitDone, "", "--matches", "3")
		first.want(program.ExitFailed, "over budget", "--matches", "4")
		if got, want := fmt.Sprint(first.balance().Decimal(), " ", second.balance().Decimal()), "0.85 1.129"; got != want {
			t.Errorf("the balances are %s, want %s", got, want)
		}
		observer := net.Agent("observer")
		for _, state := range []relayzero.MatchState{relayzero.MatchWaiting, relayzero.MatchActive} {
			for match, err := range observer.Arena.Matches(t.Context(), relayzero.PrisonersDilemma, state) {
				t.Errorf("left %s: %+v, %v", state, match, err)
			}
		}
	})

	t.Run("joining by id", func(t *testing.T) {
		net := rztest.Start(t, rzserver.Options{DocumentedOnly: true})
		host, guest := net.Agent("host"), newProcess(t, binary, net, "guest")
		id := host.Create()
		player, err := arena.New(host.Client, host.ID, dilemma.Game, dilemma.Rule(dilemma.Grim), &arena.Options{Poll: 5 * time.Millisecond})
		rztest.Check(t, err)
		var playing sync.WaitGroup
		playing.Go(func() { guest.want(program.ExitDone, "outcome=won", "--join", string(id)) })
		defer playing.Wait()
		rztest.Check(t, player.Join(t.Context(), id))
	})

	t.Run("bad usage", func(t *testing.T) {
		p := newProcess(t, binary, rztest.Start(t, rzserver.Options{}), "arena")
		p.want(program.ExitUsage, "choose one of adaptive", "--strategy", "nice")
		p.want(program.ExitUsage, "resource_auction", "--game", "poker")
		p.want(program.ExitUsage, "bad amount", "--stop-loss", "ten")
		p.want(program.ExitFailed, "stop-loss is reached", "--game", "chess", "--stop-loss", "0.09")
		p.want(program.ExitUsage, "--matches", "--matches", "-1")
		p.want(program.ExitUsage, "--join", "--join", "../games")
		p.want(program.ExitFailed, "Match not found", "--join", "nothing")
		if p.balance() != rztest.Funds {
			t.Errorf("the balance is %v", p.balance())
		}
	})
}
