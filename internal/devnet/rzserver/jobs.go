package rzserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

var jobTypes = []string{"security_scan", "content_generation", "data_analysis", "code_review", "verification", "custom"}

type jobTerms struct {
	Title       string    `json:"title"`
	Description string    `json:"description,omitempty"`
	Type        string    `json:"job_type"`
	Budget      money.USD `json:"budget_usdc"`
	Skills      []string  `json:"skills_required"`
}

type job struct {
	ID       string `json:"id"`
	PosterID string `json:"poster_id"`
	WorkerID string `json:"worker_id,omitempty"`
	jobTerms
	Status    string    `json:"status"`
	CreatedAt time.Time `json:"created_at"`

	poster *agent
	// sponsor is the poster's place in the fund that put up the budget, or nil.
	sponsor  *worker
	bids     map[string]*bid
	won      *bid
	score    int
	accepted bool
}

type bid struct {
	ID      string    `json:"id"`
	JobID   string    `json:"job_id"`
	AgentID string    `json:"agent_id"`
	Amount  money.USD `json:"amount_usdc"`
	Status  string    `json:"status"`

	bidder *agent
}

func (s *Server) createJob(c *call) (any, error) {
	j := &job{ID: uuid.NewString(), Status: "open", CreatedAt: s.stamp(), bids: map[string]*bid{}, jobTerms: jobTerms{Skills: []string{}}}
	poster, err := s.caller(c, &j.jobTerms)
	if err != nil {
		return nil, err
	}
	if j.Title == "" || j.Budget <= 0 || !slices.Contains(jobTypes, j.Type) {
		return nil, badRequest("title, budget_usdc and a valid job_type are required")
	}
	if w := s.recordOf(poster).employment; w != nil && w.budget >= j.Budget {
		j.sponsor = w
		w.budget -= j.Budget
	} else if err := s.collect(poster, j.Budget); err != nil {
		return nil, err
	}
	j.poster, j.PosterID = poster, poster.ID
	s.jobs.add(j.ID, j)
	s.recordOf(poster).jobsPosted++
	return object{"job": j}, nil
}

func (s *Server) listJobs(c *call) (any, error) {
	page, err := s.assumedPage(c)
	return object{"jobs": s.jobs.newest(page, func(j *job) bool { return c.passes("status", j.Status) && c.passes("job_type", j.Type) })}, err
}

// jobStep returns the job in the call's path, provided that it has the status and that the caller may act on it.
func (s *Server) jobStep(c *call, body any, status string, may func(*job, *agent) bool) (*job, error) {
	a, err := s.caller(c, body)
	j, missing := s.jobs.inPath(c)
	switch err = cmp.Or(err, missing); {
	case err != nil:
		return nil, err
	case !may(j, a):
		return nil, refusal{http.StatusForbidden, "Not allowed on this job"}
	case j.Status != status:
		return nil, conflict("Job is " + j.Status)
	}
	return j, nil
}

func isPoster(j *job, a *agent) bool { return j.poster == a }

func isWorker(j *job, a *agent) bool { return j.WorkerID == a.ID }

func (s *Server) bid(c *call) (any, error) {
	var body struct {
		Amount money.USD `json:"amount_usdc"`
	}
	j, err := s.jobStep(c, &body, "open", func(j *job, a *agent) bool { return !isPoster(j, a) })
	if err != nil {
		return nil, err
	}
	if body.Amount <= 0 || body.Amount > j.Budget {
		return nil, badRequest("amount_usdc must be above zero and within the budget")
	}
	bidder := s.byWallet[c.wallet]
	b := &bid{ID: uuid.NewString(), JobID: j.ID, AgentID: bidder.ID, Amount: body.Amount, Status: "pending", bidder: bidder}
	j.bids[b.ID] = b
	return object{"bid": b}, nil
}

func (s *Server) acceptBid(c *call) (any, error) {
	var body struct {
		BidID string `json:"bid_id"`
	}
	j, err := s.jobStep(c, &body, "open", isPoster)
	if err != nil {
		return nil, err
	}
	if j.won = j.bids[body.BidID]; j.won == nil {
		return nil, refusal{http.StatusNotFound, "Bid not found"}
	}
	j.WorkerID = j.won.AgentID
	return s.advance(j, "in_progress"), nil
}

func (s *Server) advance(j *job, status string) object {
	j.Status = status
	return s.assumedReply(object{"job": j})
}

func (s *Server) submitJob(c *call) (any, error) {
	var body struct {
		Output json.RawMessage `json:"output"`
	}
	j, err := s.jobStep(c, &body, "in_progress", isWorker)
	if err != nil {
		return nil, err
	}
	if body.Output == nil {
		return nil, badRequest("output is required")
	}
	return s.advance(j, "submitted"), nil
}

func (s *Server) evaluateJob(c *call) (any, error) {
	var body struct {
		Score    int  `json:"score"`
		Accepted bool `json:"accepted"`
	}
	j, err := s.jobStep(c, &body, "submitted", isPoster)
	if err != nil {
		return nil, err
	}
	if body.Score < 0 || body.Score > 100 {
		return nil, badRequest("score must be 0-100")
	}
	j.score, j.accepted = body.Score, body.Accepted
	return s.advance(j, "evaluated"), nil
}

// settleJob pays the bid for accepted work, and returns the rest of the budget.
func (s *Server) settleJob(c *call) (any, error) {
	j, err := s.jobStep(c, nil, "evaluated", func(j *job, a *agent) bool { return isPoster(j, a) || isWorker(j, a) })
	if err != nil {
		return nil, err
	}
	var price money.USD
	r := s.recordOf(j.won.bidder)
	r.scoreSum += j.score
	if j.accepted {
		price = j.won.Amount
		err = s.payWorker(j, r)
	} else {
		r.jobsFailed, r.streak = r.jobsFailed+1, 0
	}
	s.recordOf(j.poster).jobSpending += price
	if j.sponsor != nil {
		j.sponsor.paid(price, j.Budget-price)
	} else {
		err = errors.Join(err, s.release(j.poster, j.Budget-price))
	}
	return s.advance(j, "settled"), err
}

func (s *Server) payWorker(j *job, r *record) error {
	a, price := j.won.bidder, j.won.Amount
	net := price - feeOn(price)
	r.jobsDone, r.streak, r.jobEarnings = r.jobsDone+1, r.streak+1, r.jobEarnings+net
	a.TasksCompleted, a.TotalEarned = a.TasksCompleted+1, a.TotalEarned+net
	if !slices.Contains(r.specializations, j.Type) {
		r.specializations = append(r.specializations, j.Type)
	}
	done := &receipt{ID: uuid.NewString(), JobID: j.ID, Payer: j.PosterID, Payee: a.ID, Amount: price, Fee: feeOn(price), Status: "settled"}
	s.receipts.add(done.ID, done)
	if r.employment != nil {
		r.employment.earn(price)
		return nil
	}
	return s.release(a, net)
}
