package examples_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// The second task's work is rejected, and the worker wins only if its evidence arrives.
const tasksInV1 = `
[[task]]
id = "hire"
scope = "hire"
reward = "$40"
duration = "20d"
worker = "%s"
milestones = ["draft", "final"]

[[task]]
id = "rejected"
scope = "rejected"
reward = "$30"
duration = "20d"
`

func acceptIf(grep string) string {
	return `sh -c 'if grep ` + grep + `; then echo "{\"accept\":true}"; else echo "{\"accept\":false}"; fi'`
}

func TestV1BotsSurviveBeingKilled(t *testing.T) {
	net := must(devnet.Start(t.Context(), &devnet.Options{RealTime: true}))
	defer net.Close()
	config, agents := net.Config("buyer"), net.Info().Agents
	config.Azzle.Market = "v1"
	observer := must(souk.Open(t.Context(), config, nil))
	defer observer.Close()
	market := observer.AzzleV1
	worth := func(name string) money.Amount {
		a := must(market.Account(t.Context(), agents[name].EVM))
		return a.USDC.Add(a.Deposit)
	}
	poster, worker := worth("poster"), worth("worker")
	file := filepath.Join(t.TempDir(), "tasks.toml")
	must(0, os.WriteFile(file, fmt.Appendf(nil, tasksInV1, agents["worker"].EVM), 0o600))

	bots := []*victim{
		{name: "poster", lines: 6, args: []string{"--file", file, "--check", acceptIf("-qv rejected")}},
		{name: "worker", lines: 6, args: []string{"--tasks", "2", "--parts", "--exec", `sh -c 'cat >/dev/null; echo done'`}},
		{name: "verifier", lines: 2, args: []string{"--cases", "1", "--join", "--check", acceptIf("-q workerEvidence")}},
	}
	killUntilDone(t, net, bots, func(_ context.Context, running *atomic.Int32) error {
		for began := time.Now(); running.Load() > 0; time.Sleep(200 * time.Millisecond) {
			if time.Since(began) > patience {
				return fmt.Errorf("the bots are not done after %s", patience)
			}
		}
		return nil
	}, "--set", "azzle.market=v1", "--set", "azzle.arbitrators="+agents["verifier"].EVM.Hex())

	var states []v1.State
	for task, err := range market.Tasks(t.Context(), nil) {
		states = append(states, must(task, err).State)
	}
	// Each pays $5 for the listing, and nothing for the hire.
	got := fmt.Sprintf("%v %v %v", states, worth("poster").Sub(poster), worth("worker").Sub(worker))
	if want := "[resolved completed] -75 USDC 65 USDC"; got != want {
		t.Errorf("the tasks and the two parties' gains are %q, want %q", got, want)
	}
	for _, v := range bots {
		t.Logf("the %s was killed %d times", v.name, v.kills)
	}
}
