//go:build unix

package postgres

import (
	"flag"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
)

var tasks = flag.Int("tasks", 80, "how many tasks the example fleets see through")

const (
	// tasksPerRound is how many tasks go with one outage, and one round of kills and freezes.
	tasksPerRound = 250
	maxTakeover   = 30 * time.Second
)

func pgCtl(t *testing.T, args ...string) {
	must(0, exec.CommandContext(t.Context(), os.Getenv("SOUK_TEST_PG_CTL"), args...).Run())
}

func TestExampleFleetsSeeEachTaskThroughOnce(t *testing.T) {
	storetest.Server(t) // to skip before building
	programs, net := buildExamples(t, "worker", "poster"), devnettest.StartWith(t, &devnet.Options{RealTime: true})
	node := must(ethclient.Dial(net.Info().URLs.EVM))
	defer node.Close()
	// Each cap has room for what the tasks cost, and for the reservations of those that are open.
	caps := map[string]money.USD{"worker": money.USD(*tasks)*money.Dollar*3/4 + 20*money.Dollar, "poster": money.USD(*tasks)*money.Dollar*6 + 20*money.Dollar}
	fleets, startedWith := map[string]*bots{}, map[string]*big.Int{}
	for name, size := range map[string]int{"worker": 4, "poster": 3} {
		startedWith[name] = must(node.BalanceAt(t.Context(), net.Info().Agents[name].EVM, nil))
		fleets[name] = newBots(t, name, filepath.Join(programs, name), "--config", filepath.Join(net.Dir(), name+".toml"),
			"--tasks", strconv.Itoa(*tasks), "--set", "budget.spend.total="+caps[name].Decimal(), "--set", "budget.spend.per_payment=20")
		for range size {
			fleets[name].start()
		}
	}
	workers, posters, began := fleets["worker"], fleets["poster"], time.Now()
	nonces := func() string {
		return fmt.Sprint(must(node.PendingNonceAt(t.Context(), net.Info().Agents["worker"].EVM)), must(node.PendingNonceAt(t.Context(), net.Info().Agents["poster"].EVM)))
	}

	rounds := max(1, *tasks/tasksPerRound)
	for round := range rounds {
		share := func(percent int) int { return *tasks * (100*round + percent) / (100 * rounds) }
		workers.awaitStart()
		posters.awaitStart()
		workers.awaitDone(share(15))
		done := workers.done()
		pgCtl(t, "stop", "-m", "immediate")
		time.Sleep(3 * time.Second) // for what the journal had already allowed
		before := nonces()
		if time.Sleep(3 * time.Second); nonces() != before {
			t.Errorf("the nonces went from %s to %s while the database was away", before, nonces())
		}
		pgCtl(t, "restart")
		backAt := time.Now()
		workers.awaitDone(min(workers.done()+1, *tasks))
		t.Logf("after %d tasks the database restarted, and one more had ended %v later", done, time.Since(backAt).Round(100*time.Millisecond))

		workers.awaitDone(share(50))
		strike(t, workers, posters, round%2 == 0)
	}
	workers.awaitDone(*tasks)
	workers.awaitExit()
	posters.awaitExit()
	t.Logf("%d tasks took %v, %d worker processes and %d poster processes", *tasks, time.Since(began).Round(time.Second), len(workers.all), len(posters.all))

	for name, fleet := range fleets {
		ended, by := map[string]bool{}, map[*bot]bool{}
		for _, e := range fleet.said("task ended") {
			if ended[e.Task] {
				t.Errorf("the %ss ended %s twice", name, e.Task)
			}
			ended[e.Task], by[e.by] = true, true
		}
		if len(by) < 2 {
			t.Errorf("one %s did all the work", name)
		}
		audit(t, net, node, fleet, startedWith[name], caps[name])
	}
}

// strike freezes one worker and kills another, of which one follows the chain, stops a
// third, and kills a poster. It wakes the frozen one once it has lost its leases.
func strike(t *testing.T, workers, posters *bots, freezeLeader bool) {
	turns := workers.said(follows)
	leader := turns[len(turns)-1].by
	others := slices.DeleteFunc(workers.living(), func(b *bot) bool { return b == leader })
	frozen, killed := leader, others[0]
	if !freezeLeader {
		frozen, killed = killed, frozen
	}
	struckAt := time.Now()
	_ = frozen.Signal(syscall.SIGSTOP)   // it may have finished
	defer frozen.Signal(syscall.SIGCONT) //nolint:errcheck // likewise
	workers.replace(killed, syscall.SIGKILL)
	workers.replace(others[1], syscall.SIGTERM)
	posters.replace(posters.living()[0], syscall.SIGKILL)
	storetest.Eventually(t, "another worker follows the chain", func() bool {
		time.Sleep(100 * time.Millisecond)
		return len(workers.said(follows)) > len(turns) || workers.done() == *tasks
	})
	took := time.Since(struckAt).Round(100 * time.Millisecond)
	if t.Logf("with the leader %s, the takeover took %v", map[bool]string{true: "frozen", false: "killed"}[freezeLeader], took); took > maxTakeover {
		t.Error("that is too long")
	}
	time.Sleep(3 * time.Second) // its other leases were renewed at other times
}
