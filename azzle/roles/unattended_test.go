package roles_test

import (
	"context"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

var openTasks = flag.Int("open", 8, "how many tasks the test of idle RPC calls opens")

func TestAWorkerPassesOverARewardThatTheFeeEats(t *testing.T) {
	m := newMarket(t)
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posting(func(job *roles.Job) { job.Reward = m.azl(money.Dollar / 2) }), 1)
	m.Settle()
	m.want(1, azzle.Posted, 0)
}

func TestAWorkerPassesOverAPosterWhoKeepsLettingWorkersDown(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(workerFuncs(shout))
	for range 2 {
		must(m.poster.Azzle.Cancel(t.Context(), m.postByHand()))
	}
	m.Advance(2 * time.Hour)
	m.postByHand()
	m.want(3, azzle.Posted, 0)
	stop()

	bold := workerFuncs(shout)
	bold.Weigh = func(p *roles.Prospect) string {
		if p.Record.Unfunded != 2 {
			t.Errorf("the record is %+v", p.Record)
		}
		return ""
	}
	m.runWorker(bold)
	m.Settle()
	m.want(3, azzle.Claimed, 0)
}

func TestAPostersRecordHasWhatHappenedInAndBetweenRuns(t *testing.T) {
	m := newMarket(t)
	var latest atomic.Pointer[azzle.PosterRecord]
	funcs := workerFuncs(shout)
	funcs.Weigh = func(p *roles.Prospect) string {
		latest.Store(&p.Record)
		return ""
	}
	stop := m.runWorker(funcs)
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	first := m.postByHand()
	want := func(record azzle.PosterRecord) {
		t.Helper()
		if m.Settle(); *latest.Load() != record {
			t.Errorf("the record is %+v, want %+v", *latest.Load(), record)
		}
	}
	want(azzle.PosterRecord{Paid: 1, Open: 1})
	stop()

	must(m.poster.Azzle.Cancel(t.Context(), first))
	must(m.poster.Azzle.Cancel(t.Context(), m.postByHand()))
	m.Advance(time.Hour)
	m.postByHand()
	m.runWorker(funcs)
	want(azzle.PosterRecord{Paid: 1, Unfunded: 1, Open: 1})
}

func TestAWorkerPassesOverATaskThatCannotBeFunded(t *testing.T) {
	m := newMarket(t)
	m.runWorker(workerFuncs(shout))
	client := m.poster.Azzle
	must(client.Ready(t.Context(), nil))
	id := must(client.Post(t.Context(), &azzle.PostParams{Amount: m.job().Reward, Duration: day}))
	m.setAZLPerDollar(1000) // which makes the reward worth more than the market may hold
	must(client.PublishScope(t.Context(), id, "hello"))
	m.Settle()
	m.want(1, azzle.Posted, 0)
}

func TestAFailingFunctionIsTriedOnlySoOftenAcrossRestarts(t *testing.T) {
	m := newMarket(t)
	var calls atomic.Int32
	funcs := workerFuncs(func(context.Context, *azzle.Task) ([]byte, error) {
		calls.Add(1)
		return nil, errors.New("no idea")
	})
	m.runPoster(m.posterFuncs(), 1)
	for range 2 {
		stop := m.runWorker(funcs)
		m.Advance(8 * time.Hour)
		stop()
	}
	if calls.Load() != 10 {
		t.Errorf("Work was called %d times", calls.Load())
	}
}

func TestAStopNamesWhatIsAtStakeAndADrainSeesItThrough(t *testing.T) {
	m := newMarket(t)
	var warnings strings.Builder
	newWorker := func() *roles.Worker {
		return must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, workerFuncs(shout), &roles.Options{PollInterval: time.Hour, Logger: warningsTo(&warnings)}))
	}
	stop := m.Run(t, newWorker())
	must(m.poster.Azzle.Fund(t.Context(), m.postByHand()))
	m.Settle()
	stop()
	task := m.task(1)
	for _, want := range []string{task.ID.String(), task.ExpiresAfter().UTC().Format("2006-01-02T15:04:05"), task.Total.Decimal()} {
		if !strings.Contains(warnings.String(), want) {
			t.Errorf("no %q in %q", want, &warnings)
		}
	}

	worker := newWorker()
	worker.Drain()
	done := m.runToEnd(worker)
	m.postByHand()
	m.want(2, azzle.Posted, 0)
	if len(done) > 0 {
		t.Fatal("the worker left an unpaid task behind")
	}
	must(m.poster.Azzle.Complete(t.Context(), task.ID))
	m.Settle()
	if err := <-done; err != nil || len(must(worker.Stakes(t.Context()))) > 0 {
		t.Errorf("Run = %v", err)
	}
}

func TestIdleCallsDoNotGrowWithOpenTasks(t *testing.T) {
	m := newMarket(t)
	var calls atomic.Int32
	node := httputil.NewSingleHostReverseProxy(must(url.Parse(m.Info().URLs.EVM)))
	counter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		node.ServeHTTP(w, r)
	}))
	t.Cleanup(counter.Close)
	agent := m.Agent(t, "worker", func(c *souk.Config) { c.EVM.RPC = []string{counter.URL} })
	opts := options(agent, 0)
	opts.MaxOpen = *openTasks
	m.Run(t, must(roles.NewWorker(agent.Azzle, agent.Messages, workerFuncs(shout), opts)))
	idle := func() int32 {
		m.rpc("anvil_mine", "0x3f0") // enough for the worker to sweep, and not read logs
		calls.Store(0)
		m.Settle()
		return calls.Load()
	}
	m.postByHand()
	withOne := idle()
	for range *openTasks - 1 {
		m.postByHand()
	}
	m.want(uint64(*openTasks), azzle.Claimed, 0)
	withMany, most := idle(), withOne+3+int32(*openTasks/50)
	if withMany > most {
		withMany = idle() // The gate's own checks run on wall time, and may have been counted.
	}
	t.Logf("a sweep takes %d calls with one task, and %d with %d", withOne, withMany, *openTasks)
	if withMany > most {
		t.Error("the calls grow with the tasks")
	}
}

func TestAVerifierJoinsRulesAndRetiresWithAllItsMoney(t *testing.T) {
	m := newMarket(t)
	agent := m.Agent(t, "newcomer")
	markets := must(agent.Azzle.Markets(must(azzle.ParseManifest(m.Info().Markets["standard"]))))
	newVerifier := func() *roles.Verifier {
		return must(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{Judge: fairJudge}, options(agent, 0)))
	}
	before := m.account(agent).AZL
	joiner := newVerifier()
	joiner.Join(markets, nil)
	stop := m.Run(t, joiner)
	m.Settle()
	stop()
	m.runVerifier(fairJudge)
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 2)
	m.Settle()
	if cases := m.account(agent).OpenCases; cases != 1 {
		t.Fatalf("the newcomer has %d of the two cases", cases)
	}

	leaver := newVerifier()
	leaver.Retire(markets)
	done := m.runToEnd(leaver)
	m.Advance(11 * day)
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	m.want(1, azzle.Resolved, azzle.PosterWins)
	m.want(2, azzle.Resolved, azzle.PosterWins)
	if a := m.account(agent); a.OnPanel || !a.AZL.Equal(before) {
		t.Errorf("on the panel: %t, with %s of %s", a.OnPanel, a.AZL, before)
	}
}

func TestAPartyFillsAnEmptySeatOnceAnArbitratorIsFree(t *testing.T) {
	m := newMarket(t)
	m.worker = m.verifier // a party cannot arbitrate, and the panel has nobody else
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	if seat := m.want(1, azzle.Disputed, 0).Dispute.Arbitrator; seat != (common.Address{}) {
		t.Fatalf("%s has the seat", seat)
	}
	m.verifier = m.Agent(t, "newcomer")
	markets := must(m.verifier.Azzle.Markets(must(azzle.ParseManifest(m.Info().Markets["standard"]))))
	must(0, markets.JoinPanel(t.Context(), nil))
	m.runVerifier(func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		if c.Poster == nil || c.Worker == nil {
			t.Errorf("the judge sees %+v", c)
		}
		return fairJudge(ctx, c)
	})
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.PosterWins)
}

func TestADrainEndsAPosterThatCannotGetItsNextJob(t *testing.T) {
	m := newMarket(t)
	funcs := m.posterFuncs()
	funcs.Next = func(context.Context, int) (*roles.Job, error) { return nil, context.DeadlineExceeded }
	poster := must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, funcs, options(m.poster, 0)))
	done := m.runToEnd(poster)
	m.Settle()
	poster.Drain()
	select {
	case err := <-done:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(time.Minute):
		t.Error("the poster runs on with nothing at stake")
	}
}

func TestADrainingVerifierRulesAndThenLeavesThePanel(t *testing.T) {
	m := newMarket(t)
	agent := m.Agent(t, "newcomer")
	verifier := must(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{Judge: fairJudge}, options(agent, 0)))
	verifier.Join(agent.Markets, nil)
	done := m.runToEnd(verifier)
	m.Settle()
	m.runVerifier(fairJudge)
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 2)
	m.Settle()
	before := m.account(agent)
	verifier.Drain()
	if m.Settle(); len(done) > 0 || before.OpenCases != 1 {
		t.Fatalf("the verifier had %d cases, or left one behind", before.OpenCases)
	}
	m.Advance(3*day + time.Hour)
	if err, after := <-done, m.account(agent); err != nil || after.OnPanel || !after.Bond.Equal(before.Bond) {
		t.Errorf("Run = %v, with the account %+v", err, after)
	}
}

func TestAListenerThatPanicsOrHangsHoldsUpNoOtherTask(t *testing.T) {
	m := newMarket(t)
	second := make(chan struct{})
	opts := options(m.poster, 2)
	opts.OnEnd = func(task *azzle.Task) {
		if task.ID.Number == 1 {
			<-second
		} else {
			close(second)
		}
		panic("oops")
	}
	m.runWorker(workerFuncs(shout))
	done := m.runToEnd(must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, m.posterFuncs(), opts)))
	m.Settle()
	if err := <-done; err != nil {
		t.Error(err)
	}
	m.want(2, azzle.Completed, 0)
}
