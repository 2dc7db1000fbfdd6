package reputation_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/reputation"
	"github.com/souk/souk/settlement/evm"
)

const day = 24 * time.Hour

var poster, worker = common.Address{1}, common.Address{2}

// market writes events into a ledger, a block each.
type market struct {
	reputation.Ledger
	now    time.Time
	task   azzle.TaskID
	events []azzle.Event
}

func newMarket() *market {
	return &market{now: time.Unix(1_800_000_000, 0), task: azzle.TaskID{Market: azzle.Micro}}
}

// play posts a task with four days to go, and takes the steps. A duration is a wait.
func (m *market) play(steps ...any) {
	m.task.Number++
	for _, step := range append([]any{"post"}, steps...) {
		o := azzle.Origin{Task: m.task, Block: evm.Head{Number: uint64(len(m.events)), Time: m.now}}
		event, named := map[any]azzle.Event{
			"post":     azzle.TaskPosted{Origin: o, Poster: poster, Deadline: m.now.Add(4 * day)},
			"claim":    azzle.TaskClaimed{Origin: o, Worker: worker},
			"fund":     azzle.TaskActivated{Origin: o},
			"deliver":  azzle.TaskDelivered{Origin: o},
			"complete": azzle.TaskCompleted{Origin: o},
			"expire":   azzle.TaskCancelled{Origin: o},
		}[step]
		switch step := step.(type) {
		case time.Duration:
			m.now = m.now.Add(step)
			continue
		case azzle.Outcome:
			event = azzle.TaskResolved{Origin: o, Outcome: step, WorkerBps: map[azzle.Outcome]uint16{azzle.Split: 2500}[step]}
		case string:
			if !named {
				event = azzle.ScopePublished{Origin: o, Scope: step}
			}
		}
		m.events = append(m.events, event)
		m.Apply(event)
	}
}

func Example() {
	m := newMarket() // a real ledger is filled by Update
	m.play("claim", "fund", "deliver", "complete")
	m.play("claim", "fund", 30*day, "expire")
	rating := m.Worker(worker, nil)
	fmt.Printf("%d tasks, completion %.2f, score %.2f\n", rating.Tasks, rating.Completion.Value, rating.Score.Value)
	// Output: 2 tasks, completion 0.43, score 0.73
}

// brief shows completion, proof validity, dispute wins and latency.
func brief(r reputation.Rating) (text string) {
	for _, m := range []reputation.Metric{r.Completion, r.ProofValidity, r.DisputeWins, r.Latency} {
		if m.Weight == 0 {
			text += "- "
		} else {
			text += fmt.Sprint(m.Value, " ")
		}
	}
	return text
}

func TestWhatEachEndingSays(t *testing.T) {
	for _, c := range []struct {
		steps          []any
		worker, poster string
	}{
		{[]any{"expire"}, "- - - - ", "- - - - "},
		{[]any{"claim", "fund", "deliver"}, "- - - - ", "- - - - "},
		{[]any{"claim", "expire"}, "- - - - ", "0 - - - "},
		{[]any{"claim", "fund", "expire"}, "0 - - - ", "- - - - "},
		{[]any{"claim", "fund", "complete"}, "1 - - - ", "1 - - - "},
		{[]any{"claim", "fund", 2 * day, "deliver", "complete"}, "1 1 - 1 ", "1 - - - "},
		{[]any{"claim", "fund", 3 * day, "deliver", "expire"}, "- - - 0.5 ", "0 - - - "},
		{[]any{"claim", "fund", 4 * day, "deliver", azzle.WorkerWins}, "1 1 1 0 ", "0 - 0 - "},
		{[]any{"claim", "fund", "deliver", azzle.PosterWins}, "0 0 0 1 ", "- - 1 - "},
		{[]any{"claim", "fund", "deliver", azzle.Split}, "- 0.25 - 1 ", "- - - - "},
		{[]any{"claim", "fund", "deliver", azzle.Mutual}, "- - - 1 ", "- - - - "},
	} {
		m := newMarket()
		m.play(c.steps...)
		if w, p := brief(m.Worker(worker, nil)), brief(m.Poster(poster, nil)); w != c.worker || p != c.poster {
			t.Errorf("%v: worker %q and poster %q, want %q and %q", c.steps, w, p, c.worker, c.poster)
		}
		if m.Worker(poster, nil).Tasks+m.Poster(worker, nil).Tasks != 0 {
			t.Errorf("%v counts for the wrong role", c.steps)
		}
	}
}

func TestDecayWindowAndType(t *testing.T) {
	m := newMarket()
	m.play("claim", "fund", "expire", 50*day)
	m.play(`{"taskType": "audit"}`, "claim", "fund", 4*day, "deliver", azzle.PosterWins, 50*day)
	m.play("free text", "claim", "fund", "deliver", "complete")

	old := math.Exp(-0.5)
	share := reputation.Metric{Value: 1 / (1 + old), Weight: 1 + old}
	want := reputation.Rating{
		Tasks: 2, Completion: share, ProofValidity: share,
		DisputeWins: reputation.Metric{Weight: old}, Latency: reputation.Metric{Value: 1, Weight: 1 + old},
		Score: reputation.Metric{Value: (60*share.Value + 15) / 95, Weight: 1 + old},
	}
	if diff := cmp.Diff(want, m.Worker(worker, nil), cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
	for q, tasks := range map[reputation.Query]int{
		{Window: 200 * day}: 3, {TaskType: "audit"}: 1, {Market: azzle.Standard}: 0, {At: m.now.Add(-60 * day)}: 1,
	} {
		if got := m.Worker(worker, &q).Tasks; got != tasks {
			t.Errorf("%+v finds %d tasks, want %d", q, got, tasks)
		}
	}
}

func TestRepeatsAndRewinds(t *testing.T) {
	m := newMarket()
	m.play("claim", "fund", "deliver", "complete")
	first, from := m.Worker(worker, nil), len(m.events)
	m.play("claim", "fund", "expire")
	both := m.Worker(worker, nil)

	m.Apply(azzle.Rewound{Origin: azzle.Origin{Block: evm.Head{Number: uint64(from)}}})
	if got := m.Worker(worker, nil); got != first || first == both {
		t.Errorf("after a rewind: %+v, want %+v", got, first)
	}
	for _, event := range append(m.events, m.events...) {
		m.Apply(event)
	}
	if got := m.Worker(worker, nil); got != both {
		t.Errorf("after repeats: %+v, want %+v", got, both)
	}
}
