package roles_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

func fleetMarket(t *testing.T, start func(testing.TB) *devnettest.Network) *market {
	storetest.Server(t)
	t.Parallel()
	return &market{Network: start(t), t: t}
}

// fleet opens an agent several times on one new store, as so many processes would.
func (m *market) fleet(name string, size int, edits ...func(*souk.Config)) (agents []*souk.Agent) {
	db := storetest.Server(m.t)
	for range size {
		agents = append(agents, m.Agent(m.t, name, append(edits, func(c *souk.Config) { c.Store = db.Source })...))
	}
	return agents
}

func brisk(agent *souk.Agent, limit int) *roles.Options {
	return &roles.Options{Limit: limit, MaxOpen: 2, PollInterval: 50 * time.Millisecond, Logger: agent.Logger}
}

func TestFleetsCountTheirTasksTogetherAndTheirSeatsApart(t *testing.T) {
	const size, limit = 3, 8
	m := fleetMarket(t, devnettest.Start)
	posters, workers := m.fleet("poster", size), m.fleet("worker", size)
	m.poster = posters[0]
	var mu sync.Mutex
	var numbers []int
	var ended, working atomic.Int32
	var runs []<-chan error
	funcs, full := m.posterFuncs(), make(chan struct{})
	next := funcs.Next
	funcs.Next = func(ctx context.Context, n int) (*roles.Job, error) {
		mu.Lock()
		defer mu.Unlock()
		numbers = append(numbers, n)
		return next(ctx, n)
	}
	for i := range size {
		opts, here := brisk(workers[i], limit), new(atomic.Int32)
		opts.OnEnd = func(*azzle.Task) { ended.Add(1) }
		runs = append(runs, m.runToEnd(must(roles.NewWorker(workers[i].Azzle, workers[i].Messages, workerFuncs(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
			if here.Add(1) > 2 {
				t.Error("a process runs more than its MaxOpen")
			}
			defer here.Add(-1)
			if working.Add(1) == size*2 {
				close(full)
			}
			select {
			case <-full:
			case <-ctx.Done():
			}
			return shout(ctx, task)
		}), opts))), m.runToEnd(must(roles.NewPoster(posters[i].Azzle, posters[i].Messages, funcs, brisk(posters[i], limit)))))
	}
	for _, run := range runs {
		if err := <-run; err != nil {
			t.Error(err)
		}
	}
	if ended.Load() != limit || working.Load() != limit || !slices.Equal(numbers, []int{0, 1, 2, 3, 4, 5, 6, 7}) {
		t.Errorf("the jobs %v were worked on %d times, and ended %d times", numbers, working.Load(), ended.Load())
	}
	m.wantClosed(posters[0], workers[0])
}

func TestFleetPostsNoMoreThanItsLimitWhenAProcessStartsAsTheLastPostEnds(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster = m.fleet("poster", 1)[0]
	poster := must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, m.posterFuncs(), options(m.poster, 1)))
	m.Run(t, poster)
	m.Settle()
	// This is what a process does that found the post still on its way.
	must(0, m.poster.Store.Update(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`UPDATE role_seats SET seated = TRUE WHERE item = ''`)
	}))
	poster.Wake()
	storetest.Eventually(t, "the seat is given up", func() (free bool) {
		must(0, m.poster.Store.View(t.Context(), func(tx *store.Tx) (err error) {
			free, err = tx.Get(`SELECT item FROM role_seats WHERE NOT seated`, nil, new(string))
			return err
		}))
		return free
	})
	if posted := must(m.poster.Azzle.TaskCount(t.Context())); posted != 1 {
		t.Errorf("%d tasks were posted", posted)
	}
}

func TestFleetFundsAClaimThatItHearsOfJustAsThePostIsNoted(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	db := storetest.Server(t)
	m.poster, m.worker = m.Agent(t, "poster", func(c *souk.Config) { c.Store = db.Source }), m.Agent(t, "worker")
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	// The task is not the fleet's until the claim's block is announced. Its first look has
	// missed the claim, as one in another process would whose node lags.
	db.Exec(`INSERT INTO role_seats (scope, item, seated, number) SELECT scope, item, TRUE, 0 FROM notes WHERE item = 'v2:micro:1' AND scope LIKE 'azzle/poster/%';
		CREATE FUNCTION unseat() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM role_seats WHERE item = ''v2:micro:1''; RETURN NULL; END';
		CREATE TRIGGER noted AFTER UPDATE ON notes FOR EACH ROW WHEN (NEW.item = 'position') EXECUTE FUNCTION unseat()`)
	must(m.worker.Azzle.Ready(t.Context(), &azzle.ReadyParams{Tasks: 1}))
	must(m.worker.Azzle.Claim(t.Context(), m.worker.Azzle.TaskID(1)))
	m.Settle()
	m.want(1, azzle.Active, 0)
}

func TestFleetStopsEverywhereAtItsCap(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	posters := m.fleet("poster", 3, func(c *souk.Config) { c.Budget.Spend.Total, c.Budget.Spend.PerPayment = "20", "10" })
	m.poster, m.worker = posters[0], m.Agent(t, "worker")
	m.runWorker(workerFuncs(shout))
	var runs []<-chan error
	for _, p := range posters {
		runs = append(runs, m.runToEnd(must(roles.NewPoster(p.Azzle, p.Messages, m.posterFuncs(), options(p, 0)))))
	}
	for range 8 { // a refusal that open tasks may lift is tried again
		m.Advance(time.Minute)
	}
	for _, run := range runs {
		if err := <-run; !errors.Is(err, pay.ErrBudgetExhausted) {
			t.Errorf("a process ended with %v", err)
		}
	}
	m.want(3, azzle.Completed, 0)
	if spent := must(m.poster.Gate.Totals(t.Context())).Spend.Total; spent > 20*money.Dollar {
		t.Errorf("%v was spent", spent)
	}
}

func TestFleetBargainsAndItsRolesKeepEachOthersMessages(t *testing.T) {
	m := fleetMarket(t, devnettest.StartWithXMTP)
	posters, workers := m.fleet("poster", 3), m.fleet("worker", 3)
	m.poster, m.worker = posters[0], workers[0]
	var quotes atomic.Int32
	funcs := m.forHire(4 * money.Dollar)
	quote := funcs.Quote
	funcs.Quote = func(ctx context.Context, r *roles.Request) (*roles.Quote, error) {
		quotes.Add(1)
		return quote(ctx, r)
	}
	for _, w := range workers {
		m.Run(t, must(roles.NewWorker(w.Azzle, w.Messages, funcs, options(w, 0))))
	}
	// The poster's wallet also works, in this market and in the other. Both read far more often than the poster.
	idler := roles.WorkerFuncs{Accept: func(context.Context, *azzle.Task) (bool, error) { return false, nil }, Work: shout}
	standard := must(posters[2].Azzle.Markets(must(azzle.ParseManifest(m.Info().Markets["standard"])))).Standard
	m.Run(t, must(roles.NewWorker(posters[1].Azzle, posters[1].Messages, idler, brisk(posters[1], 0))))
	m.Run(t, must(roles.NewWorker(standard, posters[2].Messages, idler, brisk(posters[2], 0))))
	m.runPoster(m.hiring(nil), 1)
	m.Settle()
	if task := m.want(1, azzle.Completed, 0); task.Total.Cmp(m.azl(4*money.Dollar)) < 0 || quotes.Load() != 1 {
		t.Errorf("the task pays %s, after %d quotes", task.Value, quotes.Load())
	}
}

func TestFleetDrainsOneProcessAtATime(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster = m.Agent(t, "poster")
	var ready atomic.Bool
	var workers []*roles.Worker
	var runs []<-chan error
	for _, w := range m.fleet("worker", 2) {
		workers = append(workers, must(roles.NewWorker(w.Azzle, w.Messages, workerFuncs(func(ctx context.Context, task *azzle.Task) ([]byte, error) {
			if task.ID.Number > 1 || !ready.Load() {
				return nil, roles.ErrNotYet
			}
			return shout(ctx, task)
		}), options(w, 0))))
		runs = append(runs, m.runToEnd(workers[len(workers)-1]))
	}
	stop := m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	workers[0].Drain()
	m.Settle()
	stop()
	m.runPoster(m.posterFuncs(), 2)
	m.Settle()
	m.want(2, azzle.Active, 0) // the other process takes on more
	if len(runs[0]) > 0 {
		t.Fatal("the process did not wait for the task that was open")
	}
	ready.Store(true)
	workers[0].Wake(m.poster.Azzle.TaskID(1))
	m.Settle()
	must(0, <-runs[0])
	workers[1].Drain()
	if m.Settle(); len(runs[1]) > 0 {
		t.Error("the last process left a task open")
	}
}

func TestFleetAttestsAndRulesOnce(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	m.poster, m.worker = m.Agent(t, "poster"), m.Agent(t, "worker")
	var judged, attested atomic.Int32
	funcs := roles.VerifierFuncs{
		Judge: func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
			judged.Add(1)
			return fairJudge(ctx, c)
		},
		Attest: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
			attested.Add(1)
			return roles.Verdict{}, nil
		},
	}
	for _, m.verifier = range m.fleet("verifier", 2) {
		m.Run(t, must(roles.NewVerifier(m.verifier.Azzle, m.verifier.Messages, funcs, options(m.verifier, 0))))
	}
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posting(func(j *roles.Job) {
		j.Quorum.Verifiers, j.Quorum.Need = append(j.Quorum.Verifiers, m.verifier.Azzle.Address()), 1
	}), 1)
	m.Advance(10 * day)
	if m.want(1, azzle.Resolved, azzle.WorkerWins); judged.Load() != 1 || attested.Load() != 1 {
		t.Errorf("the work was attested %d times, and judged %d", attested.Load(), judged.Load())
	}
}

func TestFleetLeavesThePanelWithItsLastProcess(t *testing.T) {
	m := fleetMarket(t, devnettest.Start)
	var verifiers []*roles.Verifier
	var runs []<-chan error
	for _, m.verifier = range m.fleet("newcomer", 2) {
		v := must(roles.NewVerifier(m.verifier.Azzle, m.verifier.Messages, roles.VerifierFuncs{Judge: fairJudge}, options(m.verifier, 0)))
		v.Join(m.verifier.Markets, nil)
		verifiers, runs = append(verifiers, v), append(runs, m.runToEnd(v))
	}
	m.Settle()
	for i, v := range verifiers {
		v.Drain()
		must(0, <-runs[i])
		if a := m.account(m.verifier); a.OnPanel != (i == 0) {
			t.Errorf("after %d have drained, the account is %+v", i+1, a)
		}
	}
}
