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
	"github.com/souk/souk/store"
)

const crowding, covered = 5, 3

// stock posts five tasks, of which the worker's deposit covers three. The node then mines nothing until it is healed.
func (m *market) stock(worker *souk.Agent) {
	m.worker = worker
	must(m.worker.Azzle.Ready(m.t.Context(), &azzle.ReadyParams{Tasks: covered}))
	for range crowding {
		m.postByHand()
	}
	for range 20_000 {
		m.DropNextTransaction()
	}
}

// crowd runs the workers until the claims that the deposit covers are under way at once.
func (m *market) crowd(workers ...*souk.Agent) (stop func()) {
	m.stock(workers[0])
	var accepted atomic.Int32
	funcs := workerFuncs(shout)
	funcs.Accept = func(context.Context, *azzle.Task) (bool, error) {
		accepted.Add(1)
		return true, nil
	}
	stop = m.runRoomy(funcs, workers...)
	storetest.Eventually(m.t, "the claims overlap", func() bool {
		return accepted.Load() == crowding && m.operations("/claim")[pay.Unknown] >= covered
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
	for number := range uint64(crowding) {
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

func TestAClaimWhoseEndCouldNotBeStoredHoldsUpNoOther(t *testing.T) {
	m := newMarket(t)
	exec := func(statement string) {
		must(0, m.worker.Store.Update(t.Context(), func(tx *store.Tx) error { return tx.Exec(statement) }))
	}
	m.runWorker(roles.WorkerFuncs{Work: shout, Accept: func(ctx context.Context, task *azzle.Task) (bool, error) {
		if task.ID.Number == 1 {
			must(m.poster.Azzle.Cancel(ctx, task.ID))
		}
		return true, nil
	}})
	exec(`CREATE TRIGGER broken BEFORE DELETE ON notes BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`)
	m.postByHand()
	exec(`DROP TRIGGER broken`)
	m.Advance(time.Minute)
	m.postByHand()
	m.want(2, azzle.Claimed, 0)
}

func TestFleetOverlapsItsClaimsAsFarAsTheDepositCoversThem(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster = m.Agent(t, "poster")
	m.crowd(m.fleet("worker", 3)...)
	m.wantAllClaimedWithOneTopUp()
}

func TestFleetWaitsNoLongerThanItMustForTheClaimsOfAProcessThatStopped(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster = m.Agent(t, "poster")
	workers := m.fleet("worker", 2)
	m.stock(workers[0])
	var asked atomic.Int32
	accepting := func(upTo uint64) roles.WorkerFuncs {
		return roles.WorkerFuncs{Work: shout, Accept: func(_ context.Context, task *azzle.Task) (bool, error) {
			asked.Add(1)
			return task.ID.Number <= upTo, nil
		}}
	}
	stopFirst := m.runRoomy(accepting(covered), workers[0])
	storetest.Eventually(t, "the first has claims under way, and has declined the rest", func() bool {
		var declined int
		must(0, m.worker.Store.View(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Get(`SELECT COUNT(*) FROM role_memos WHERE scope LIKE '%/answers'`, nil, &declined)
			return err
		}))
		return declined == crowding-covered && m.operations("/claim")[pay.Unknown] == covered
	})

	var warnings strings.Builder
	opts := options(workers[1], 0)
	opts.MaxOpen, opts.Logger = 8, warningsTo(&warnings)
	second := must(roles.NewWorker(workers[1].Azzle, workers[1].Messages, accepting(crowding), opts))
	stopSecond := m.Run(t, second)
	go second.Idle(t.Context()) //nolint:errcheck // it has the second find the rest, and returns when all are claimed
	storetest.Eventually(t, "the rest are asked about again", func() bool { return asked.Load() >= 2*crowding-covered })
	stopFirst()
	m.wantAllClaimedWithOneTopUp()
	if stopSecond(); strings.Contains(warnings.String(), "deposit") {
		t.Errorf("a claim gave up waiting: %s", &warnings)
	}
}
