package reputation

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

const (
	day           = 24 * time.Hour
	defaultWindow = 90 * day
	decayPerDay   = 0.01
)

// Query says which tasks a rating rests on. Nil means the defaults.
type Query struct {
	// At is the chain time that ages count back from. The default is the newest that the ledger has seen.
	At time.Time
	// Window is how long before that a task may have ended. The default is 90 days.
	Window time.Duration
	// Market, if set, leaves out the other market's tasks.
	Market azzle.Market
	// TaskType, if set, keeps only tasks whose scope is JSON with that "taskType".
	TaskType string
}

// Metric is a figure from 0 to 1, where more is better.
type Metric struct {
	Value float64 `json:"value"`
	// Weight adds up the tasks behind it, each counting exp(−0.01 × its age in days).
	// Zero means that nothing is known, not that the value is bad.
	Weight float64 `json:"weight"`
}

// Rating is an address's conduct in one role.
type Rating struct {
	// Tasks counts those that had a worker and ended within the window.
	Tasks int `json:"tasks"`
	// Completion is the share that ended well, of those that did or that this party let down.
	Completion Metric `json:"completion"`
	// ProofValidity is the share of a worker's deliveries that stood up, of those that were judged.
	ProofValidity Metric `json:"proofValidity"`
	// DisputeWins is the share won, of disputes that had a winner.
	DisputeWins Metric `json:"disputeWins"`
	// Latency is 1 for a worker who delivers in half the time allowed, and falls to 0 at the deadline.
	Latency Metric `json:"latency"`
	// Score is the mean of those that are known, weighted 35, 25, 20 and 15.
	Score Metric `json:"score"`
}

// Worker rates an address on the tasks that it claimed.
func (l *Ledger) Worker(address common.Address, q *Query) Rating {
	var completion, proofs, disputes, latency samples
	deals := l.deals(address, q, func(d deal) common.Address { return d.worker })
	for _, d := range deals {
		won, lost, delivered := d.ruling.Outcome == azzle.WorkerWins, d.ruling.Outcome == azzle.PosterWins, !d.delivered.IsZero()
		completion.tally(d.weight, d.completed || won, lost || d.expired() && !d.activated.IsZero() && !delivered)
		disputes.tally(d.weight, won, lost)
		if !delivered {
			continue
		}
		proofs.tally(d.weight, d.completed || won, lost)
		if d.ruling.Outcome == azzle.Split {
			proofs.add(d.weight, float64(d.ruling.WorkerBps)/10_000)
		}
		expected := max(time.Second, d.deadline.Sub(d.activated)/2)
		lateness := float64(d.delivered.Sub(d.activated)-expected) / float64(expected)
		latency.add(d.weight, 1-min(1, max(0, lateness)))
	}
	return scored(Rating{Completion: completion.mean(), ProofValidity: proofs.mean(), DisputeWins: disputes.mean(), Latency: latency.median()}, deals)
}

// Poster rates an address on the tasks that it posted. A poster lets a worker down by
// leaving a claim unfunded or a delivery unpaid, or by losing a dispute.
func (l *Ledger) Poster(address common.Address, q *Query) Rating {
	var completion, disputes samples
	deals := l.deals(address, q, func(d deal) common.Address { return d.poster })
	for _, d := range deals {
		won, lost := d.ruling.Outcome == azzle.PosterWins, d.ruling.Outcome == azzle.WorkerWins
		completion.tally(d.weight, d.completed, lost || d.expired() && (d.activated.IsZero() || !d.delivered.IsZero()))
		disputes.tally(d.weight, won, lost)
	}
	return scored(Rating{Completion: completion.mean(), DisputeWins: disputes.mean()}, deals)
}

// expired is also true of a task that was cancelled.
func (d deal) expired() bool { return !d.completed && d.ruling.Outcome == 0 }

type weighedDeal struct {
	deal
	weight float64
}

// deals returns the ended tasks in which an address had a role, in a fixed order so that sums repeat exactly.
func (l *Ledger) deals(address common.Address, query *Query, role func(deal) common.Address) (deals []weighedDeal) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	q := *cmp.Or(query, &Query{})
	if q.At.IsZero() {
		q.At = l.now
	}
	seen := map[azzle.TaskID]bool{}
	for _, id := range l.parties[address] {
		if seen[id] || q.Market != "" && q.Market != id.Market {
			continue
		}
		seen[id] = true
		d := dealOf(l.events[id])
		age := q.At.Sub(d.ended)
		recent := !d.ended.IsZero() && 0 <= age && age <= cmp.Or(q.Window, defaultWindow)
		if recent && role(d) == address && d.worker != (common.Address{}) && (q.TaskType == "" || q.TaskType == d.taskType) {
			deals = append(deals, weighedDeal{d, math.Exp(-decayPerDay * float64(age) / float64(day))})
		}
	}
	return deals
}

func scored(r Rating, deals []weighedDeal) Rating {
	shares := [...]float64{35, 25, 20, 15}
	var parts samples
	for i, m := range [...]Metric{r.Completion, r.ProofValidity, r.DisputeWins, r.Latency} {
		if m.Weight > 0 {
			parts.add(shares[i], m.Value)
			r.Score.Weight = max(r.Score.Weight, m.Weight)
		}
	}
	r.Tasks, r.Score.Value = len(deals), parts.mean().Value
	return r
}

// samples are the single figures behind a metric.
type samples []Metric

func (s *samples) add(weight, value float64) { *s = append(*s, Metric{Value: value, Weight: weight}) }

// tally adds a 1 for a good ending and a 0 for a bad one. Any other says nothing.
func (s *samples) tally(weight float64, good, bad bool) {
	if good {
		s.add(weight, 1)
	} else if bad {
		s.add(weight, 0)
	}
}

func (s samples) mean() (m Metric) {
	for _, sample := range s {
		m.Value, m.Weight = m.Value+sample.Value*sample.Weight, m.Weight+sample.Weight
	}
	if m.Weight > 0 {
		m.Value /= m.Weight
	}
	return m
}

// median returns the lowest value that has at least half the weight at or below it.
func (s samples) median() Metric {
	total, below := s.mean().Weight, 0.0
	slices.SortStableFunc(s, func(a, b Metric) int { return cmp.Compare(a.Value, b.Value) })
	for _, sample := range s {
		if below += sample.Weight; below >= total/2 {
			return Metric{Value: sample.Value, Weight: total}
		}
	}
	return Metric{}
}
