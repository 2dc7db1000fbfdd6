package v1

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// TrustModel names the formula of [Trust].
const TrustModel = "azzle-trust-v1"

const (
	completionWindow = 90 * 24 * time.Hour
	decayPerDay      = 0.01
)

// Trust is a worker's rating by AZZLE's reference model; docs/azzle-v1.md has the formulas.
type Trust struct {
	// Score is the weighted mean of the metrics that are known.
	Score Metric
	// The model's fifth metric, endorsements, has no formula and nothing on the chain, so it is never known.
	Completion, ProofValidity, DisputeWins, Latency Metric
	// Jobs is how many tasks it rests on.
	Jobs int
}

// Metric is a figure from 0 to 1, if there is any evidence for it.
type Metric struct {
	Value float64
	Known bool
}

// Job is a funded task that has ended, as its worker's record has it.
type Job struct {
	// State is Completed, Expired, Deleted or Resolved, and Won says how a dispute went.
	State   State
	Won     bool
	EndedAt time.Time
	// Proofs were submitted, and Accepted of them paid.
	Proofs, Accepted int
	// Expected runs from the start of work to the deadline, and Took to the last proof.
	Expected, Took time.Duration
}

// ratio is a quotient of decayed sums.
type ratio struct{ part, whole float64 }

func (r *ratio) add(weight, part, whole float64) {
	r.part, r.whole = r.part+weight*part, r.whole+weight*whole
}

func (r *ratio) count(weight float64, good bool) {
	if r.whole += weight; good {
		r.part += weight
	}
}

func (r *ratio) metric() Metric {
	if r.whole == 0 {
		return Metric{}
	}
	return Metric{r.part / r.whole, true}
}

// Rate applies the model to a worker's jobs as of now.
func Rate(jobs []Job, now time.Time) Trust {
	var completion, proofs, disputes, score ratio
	var latencies []float64
	for _, j := range jobs {
		age := max(0, now.Sub(j.EndedAt))
		weight := math.Exp(-decayPerDay * age.Hours() / 24)
		if age <= completionWindow && (j.State != Resolved || !j.Won) {
			completion.count(weight, j.State == Completed)
		}
		if j.State == Resolved {
			disputes.count(weight, j.Won)
		}
		proofs.add(weight, float64(j.Accepted), float64(j.Proofs))
		if j.Proofs > 0 && j.Expected > 0 {
			latencies = append(latencies, 1-min(1, max(0, (j.Took-j.Expected).Seconds()/j.Expected.Seconds())))
		}
	}
	t := Trust{Completion: completion.metric(), ProofValidity: proofs.metric(), DisputeWins: disputes.metric(), Jobs: len(jobs)}
	if n := len(latencies); n > 0 {
		slices.Sort(latencies)
		t.Latency = Metric{(latencies[(n-1)/2] + latencies[n/2]) / 2, true}
	}
	weigh := func(weight float64, m Metric) {
		if m.Known {
			score.add(weight, m.Value, 1)
		}
	}
	weigh(0.35, t.Completion)
	weigh(0.25, t.ProofValidity)
	weigh(0.20, t.DisputeWins)
	weigh(0.15, t.Latency)
	t.Score = score.metric()
	return t
}

// Trust rates a worker from the deployment's whole log, and asks no subgraph.
func (c *Client) Trust(ctx context.Context, worker common.Address) (*Trust, error) {
	const op = "rate a worker"
	head, err := c.chain.Head(ctx)
	if err != nil {
		return nil, fail(op, noTask, err)
	}
	jobs, err := c.jobs(ctx, head, worker)
	if err != nil {
		return nil, fail(op, noTask, err)
	}
	return new(Rate(jobs, head.Time)), nil
}

// openJob is a job whose events are being read.
type openJob struct {
	Job
	started  time.Time
	refunded bool
}

func (j *openJob) note(e azzle.Event) {
	now := e.Where().Block.Time
	switch e := e.(type) {
	case ProofSubmitted:
		j.Proofs, j.Took = j.Proofs+1, now.Sub(j.started)
	case MilestonePaid:
		j.Accepted++
	case PosterRefunded:
		j.refunded = true
	case TaskResolved:
		j.Won = e.WorkerBps >= wholeBps/2
	case StateChanged:
		if e.State == Active && j.started.IsZero() {
			j.started = now
		}
		j.State, j.EndedAt = e.State, now
		if e.State == Completed || j.Won {
			j.Accepted = j.Proofs
		}
	}
}

// jobs leaves out tasks that say nothing of the worker: those never started or funded, those left
// undone while short of funds, its own, those in other tokens, and those that the poster let be deleted.
func (c *Client) jobs(ctx context.Context, head evm.Head, worker common.Address) (jobs []Job, err error) {
	open, funded := map[uint64]*openJob{}, map[uint64]money.Amount{}
	var ended []uint64
	if err := c.feed(ctx, 0, func(e azzle.Event) bool {
		n := e.Where().Task.Number
		switch e := e.(type) {
		case WorkerHired:
			if e.Worker == worker {
				open[n] = new(openJob)
			}
		case TaskClaimed:
			if e.Worker == worker {
				open[n] = new(openJob)
			}
		case WorkerGone:
			delete(open, n)
		case TaskDeleted:
			if e.Culprit != worker {
				delete(open, n)
			}
		case TaskFunded:
			funded[n] = funded[n].Add(e.Amount)
		}
		if j := open[n]; j != nil && !j.State.Ended() {
			if j.note(e); j.State.Ended() && funded[n].Sign() > 0 && !j.started.IsZero() {
				ended = append(ended, n)
			}
		}
		return true
	}).Until(ctx, head.Number); err != nil {
		return nil, err
	}
	err = readEach(ctx, c, head, ended, c.readRow, func(n uint64, t *Task) bool {
		j := open[n]
		if t.Poster != worker && t.Value > 0 && (j.Proofs > 0 || j.State == Completed || funded[n].Cmp(t.Total) >= 0) {
			j.Expected = t.Deadline.Sub(j.started)
			// A poster who lets a fully paid task expire has still had the work.
			if j.State == Expired && j.Accepted > 0 && !j.refunded {
				j.State = Completed
			}
			jobs = append(jobs, j.Job)
		}
		return true
	})
	return jobs, err
}
