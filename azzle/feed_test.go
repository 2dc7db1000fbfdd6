package azzle_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
)

// withoutLogTimes is a node whose logs do not say when they were made.
type withoutLogTimes struct{}

func (withoutLogTimes) RoundTrip(r *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	resp.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte("blockTimestamp"), []byte("somethingOther"))))
	return resp, err
}

func TestLedgerKeepsUpWithTheChain(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	var ledger reputation.Ledger
	p.id = p.active(p.poster, p.worker, "1")
	p.deliver()
	p.check(ledger.Update(p.ctx, p.stranger.Client))
	equal(t, "the tasks that have ended", ledger.Worker(p.worker.Address(), nil).Tasks, 0)
	p.complete()
	p.ok(p.poster.Cancel(p.ctx, p.claimed(p.poster, p.worker, "1")))
	p.advance(10 * day)
	p.check(ledger.Update(p.ctx, p.stranger.Client))
	worker, poster := ledger.Worker(p.worker.Address(), nil).Score, ledger.Poster(p.poster.Address(), nil).Score
	equal(t, "the scores and their weights", fmt.Sprintf("%.2f %.2f", worker, poster), "{1.00 0.90} {0.50 1.81}")
}

func TestHistoryIsTyped(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	p.id = p.poster.post("20")
	postedAt := must(p.poster.Head(p.ctx))(t)
	p.ok(p.poster.PublishScope(p.ctx, p.id, "count the stars"))
	p.claim()
	p.fund()
	release("5")(p)
	p.deliver()
	p.posterDisputes()
	task := p.poster.task(p.id)
	rule(azzle.PosterWins, 0)(p)

	var got []azzle.Event
	for event, err := range p.stranger.History(p.ctx, 0, p.chain.Height()) {
		p.check(err)
		got = append(got, event)
	}
	equal(t, "the block of the first event", got[0].Where().Block, postedAt)
	older := must(evm.Dial(p.ctx, evmchain.ChainID, []string{p.chain.URL()}, &evm.Options{Transport: withoutLogTimes{}, Timeout: time.Minute}))(t)
	i := 0
	for event, err := range must(azzle.New(older, p.manifest, nil))(t).History(p.ctx, 0, p.chain.Height()) {
		p.check(err)
		equal(t, "the origin from an older node", event.Where(), got[i].Where())
		i++
	}
	equal(t, "the events from an older node", i, len(got))
	o, azl := azzle.Origin{Task: p.id}, p.poster.worth
	want := []azzle.Event{
		azzle.TaskPosted{Origin: o, Poster: task.Poster, Total: azl("20"), Value: usd("20"), Deadline: task.Deadline},
		azzle.ScopePublished{Origin: o, Scope: "count the stars"},
		azzle.TaskClaimed{Origin: o, Worker: task.Worker},
		azzle.TaskFunded{Origin: o, Amount: azl("20")},
		azzle.TaskActivated{Origin: o},
		azzle.WorkerPaid{Origin: o, Worker: task.Worker, Amount: azl("5")},
		azzle.TaskDelivered{Origin: o},
		azzle.DisputeOpened{Origin: o, Opener: task.Poster, Arbitrator: p.verifier.Address(), EvidenceDeadline: task.Dispute.EvidenceDeadline},
		azzle.EvidenceSubmitted{Origin: o, Party: task.Poster, Hash: evidence},
		azzle.PosterRefunded{Origin: o, Poster: task.Poster, Amount: azl("15")},
		azzle.TaskResolved{Origin: o, Outcome: azzle.PosterWins},
	}
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b azzle.Origin) bool { return a.Task == b.Task })); diff != "" {
		t.Error(diff)
	}
}

func TestEventsFollowBothMarketsThroughRestartsAndReorgs(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	poster, reader := w.trader("poster"), w.agent("stranger")
	standard := poster.markets().Standard
	must(standard.Ready(w.ctx, nil))(t)
	ctx, cancel := context.WithTimeout(w.ctx, 2*time.Minute)
	defer cancel()
	var next func() (azzle.Event, error, bool)
	var stop func()
	start := func() {
		next, stop = iter.Pull2(reader.markets().Events(ctx, azzle.Cursor{Name: "test"}, &evm.FollowOptions{PollInterval: 5 * time.Millisecond}))
	}
	expect := func(want string) azzle.Origin {
		t.Helper()
		event, err, _ := next()
		w.check(err)
		equal(t, "the event", strings.TrimSpace(fmt.Sprintf("%T %s", event, event.Where().Task)), "azzle."+want)
		return event.Where()
	}

	id := poster.post("1")
	start()
	expect("TaskPosted v2:micro:1")
	must(standard.Post(w.ctx, &azzle.PostParams{Amount: poster.worth("1"), Duration: day}))(t)
	left := expect("TaskPosted v2:standard:1")
	stop()

	reader.restart()
	start()
	defer stop()
	equal(t, "the block to undo", expect("Rewound").Block.Number, left.Block.Number)
	expect("TaskPosted v2:standard:1")
	w.ok(poster.Cancel(w.ctx, id))
	lost := expect("TaskCancelled v2:micro:1")
	w.check(w.chain.Reorg(1, false))
	equal(t, "the block to undo", expect("Rewound").Block.Number, lost.Block.Number)

	for _, err := range reader.Events(ctx, azzle.Cursor{}, nil) {
		fails(t, err, azzle.ErrInvalid, "Name")
	}
}

func TestFiltersOverBothMarkets(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	poster, worker := w.trader("poster"), w.trader("worker")
	w.claimed(poster, worker, "1")
	w.ok(poster.PublishScope(w.ctx, poster.post("5"), "Stars"))
	worker.post("10")
	both := worker.markets()
	must(both.Standard.Ready(w.ctx, nil))(t)
	id := must(both.Standard.Post(w.ctx, &azzle.PostParams{Amount: poster.worth("100"), Duration: 9 * day}))(t)
	w.ok(both.For(id).PublishScope(w.ctx, id, "big"))

	for _, c := range []struct {
		filter    *azzle.Filter
		all, open string
	}{
		{nil, "1 3 2 1 ", "1big 3 2Stars "},
		{&azzle.Filter{Poster: poster.Address()}, "2 1 ", "2Stars "},
		{&azzle.Filter{Worker: worker.Address()}, "1 ", ""},
		{&azzle.Filter{Party: worker.Address()}, "1 3 1 ", "1big 3 "},
		{&azzle.Filter{States: []azzle.State{azzle.Claimed}}, "1 ", ""},
		{&azzle.Filter{MinValue: usd("5"), MaxValue: usd("10")}, "3 2 ", "3 2Stars "},
		{&azzle.Filter{MinTimeLeft: 4 * day}, "1 ", "1big "},
		{&azzle.Filter{Text: "sTAR"}, "2Stars ", "2Stars "},
	} {
		equal(t, fmt.Sprintf("all tasks for %+v", c.filter), w.list(both.Tasks(w.ctx, c.filter)), c.all)
		equal(t, fmt.Sprintf("open tasks for %+v", c.filter), w.list(both.OpenTasks(w.ctx, c.filter)), c.open)
	}
	var errs []error
	for _, err := range both.OpenTasks(w.ctx, &azzle.Filter{MinValue: 2, MaxValue: 1}) {
		errs = append(errs, err)
	}
	equal(t, "the number of errors", len(errs), 1)
	fails(t, errs[0], azzle.ErrInvalid, "MinValue")
}
