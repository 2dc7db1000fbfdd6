package roles_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/pay"
)

// crowd posts five tasks, of which the workers' deposit covers three, and runs the workers
// until those three claims are under way at once. The node mines nothing until it is healed.
func (m *market) crowd(workers ...*souk.Agent) (stop func()) {
	const tasks, covered = 5, 3
	m.worker = workers[0]
	must(m.worker.Azzle.Ready(m.t.Context(), &azzle.ReadyParams{Tasks: covered}))
	for range tasks {
		m.postByHand()
	}
	for range 20_000 {
		m.DropNextTransaction()
	}
	var accepted atomic.Int32
	funcs := workerFuncs(shout)
	funcs.Accept = func(context.Context, *azzle.Task) (bool, error) {
		accepted.Add(1)
		return true, nil
	}
	stop = m.runRoomy(funcs, workers...)
	storetest.Eventually(m.t, "the claims overlap", func() bool {
		return accepted.Load() == tasks && m.operations("/claim")[pay.Unknown] >= covered
	})
	return stop
}

func (m *market) runRoomy(funcs roles.WorkerFuncs, workers ...*souk.Agent) (stop func()) {
	var stops []func()
	for _, w := range workers {
		opts := options(w, 0)
		opts.MaxOpen = 8
		stops = append(stops, m.Run(m.t, must(roles.NewWorker(w.Azzle, w.Messages, funcs, opts))))
	}
	return func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// operations counts by state the worker's operations whose keys have a part.
func (m *market) operations(part string) map[pay.State]int {
	counts := map[pay.State]int{}
	for op, err := range m.worker.Gate.Operations(m.t.Context(), pay.Query{}) {
		if must(0, err); strings.Contains(op.Key, part) && !strings.Contains(op.Purpose, "approve") {
			counts[op.State]++
		}
	}
	return counts
}

func (m *market) wantAllClaimedWithOneTopUp() {
	m.t.Helper()
	m.Heal()
	m.Advance(time.Minute)
	for number := range uint64(5) {
		m.want(number+1, azzle.Claimed, 0)
	}
	// The first deposit was the test's own.
	if topUps := m.operations("/top-up"); len(topUps) != 1 || topUps[pay.Paid] != 2 {
		m.t.Errorf("the deposits are %v", topUps)
	}
	node := must(ethclient.DialContext(m.t.Context(), m.Info().URLs.EVM))
	defer node.Close()
	// Two deposits, their approvals, and five claims.
	if mined := must(node.NonceAt(m.t.Context(), m.worker.Azzle.Address(), nil)); mined != 9 {
		m.t.Errorf("%d transactions were mined, so some reverted", mined)
	}
}

func TestClaimsOverlapAsFarAsTheDepositCoversThem(t *testing.T) {
	m := newMarket(t)
	m.crowd(m.worker)
	m.wantAllClaimedWithOneTopUp()
}

func TestClaimsThatARunLeftUnderWayStillCountOnTheDeposit(t *testing.T) {
	m := newMarket(t)
	m.crowd(m.worker)()
	m.runRoomy(workerFuncs(shout), m.worker)
	m.wantAllClaimedWithOneTopUp()
}

func TestFleetOverlapsItsClaimsAsFarAsTheDepositCoversThem(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster = m.Agent(t, "poster")
	m.crowd(m.fleet("worker", 3)...)
	m.wantAllClaimedWithOneTopUp()
}
