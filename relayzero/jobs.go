package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/url"

	"github.com/souk/souk/settlement/money"
)

// JobsService takes a job from posting to settlement. The replies that it returns as JSON are undocumented.
type JobsService struct{ client *Client }

// A JobID is the identifier that the server gave a job.
type JobID string

// A BidID is the identifier that the server gave a bid.
type BidID string

// JobType is a kind of work. Values not listed here are kept as they came.
type JobType string

// The documented job types.
const (
	JobSecurityScan      JobType = "security_scan"
	JobContentGeneration JobType = "content_generation"
	JobDataAnalysis      JobType = "data_analysis"
	JobCodeReview        JobType = "code_review"
	JobVerification      JobType = "verification"
	JobCustom            JobType = "custom"
)

// JobStatus is how far a job has come. Values not listed here are kept as they came.
type JobStatus string

// The known job statuses, in order.
const (
	JobOpen       JobStatus = "open"
	JobInProgress JobStatus = "in_progress"
	JobSubmitted  JobStatus = "submitted"
	JobEvaluated  JobStatus = "evaluated"
	JobSettled    JobStatus = "settled"
)

// A Job is work on offer.
type Job struct {
	ID          JobID     `json:"id"`
	Poster      AgentID   `json:"poster_id"`
	Worker      AgentID   `json:"worker_id"` // empty until a bid is accepted
	Title       string    `json:"title"`
	Description string    `json:"description"`
	Type        JobType   `json:"job_type"`
	Budget      money.USD `json:"budget_usdc"`
	Status      JobStatus `json:"status"`
	Skills      []string  `json:"skills_required"`
	CreatedAt   Timestamp `json:"created_at"`
	Original
}

func (j *Job) identity() string { return string(j.ID) }

// JobParams describe a job. Title, Type and Budget are required.
type JobParams struct {
	Title       string    `json:"title"`
	Type        JobType   `json:"job_type"`
	Budget      money.USD `json:"budget_usdc"`
	Description string    `json:"description,omitempty"`
	Skills      []string  `json:"skills_required,omitempty"`
	// Key names the commitment in the gate's journal. A call that repeats a key
	// returns the first one's outcome, even after a restart, and never commits twice.
	Key string `json:"-"`
}

func (p *JobParams) validate() error {
	return cmp.Or(required("title", p.Title), required("job type", p.Type), positive("budget", p.Budget))
}

// Create posts a job (POST /v1/jobs). No transfer is signed, but the whole budget passes
// the gate and counts as spent, so no cap can block the later steps. If the reply is lost,
// the error is a [pay.UnknownOutcomeError]: look in [JobsService.List], then call [pay.Gate.Resolve].
func (s *JobsService) Create(ctx context.Context, params *JobParams) (*Job, error) {
	if params == nil {
		return nil, errNoParams
	}
	return fetchOne[Job](ctx, s.client, fixed("POST /v1/jobs").signed().withParams(params).committing(params.Budget, params.Key), "job")
}

// A JobFilter narrows the list of jobs.
type JobFilter struct {
	Status JobStatus
	Type   JobType
}

// List walks the jobs (GET /v1/jobs). The route has no documented offset, so the server
// may give only the first 100. A nil filter is the zero one.
func (s *JobsService) List(ctx context.Context, filter *JobFilter) iter.Seq2[*Job, error] {
	filter, query := cmp.Or(filter, &JobFilter{}), url.Values{}
	setNonEmpty(query, "status", filter.Status)
	setNonEmpty(query, "job_type", filter.Type)
	return fetchPages[Job](ctx, s.client, "/v1/jobs", query, "jobs")
}

// A Bid is an offer to do a job.
type Bid struct {
	ID      BidID     `json:"id"`
	JobID   JobID     `json:"job_id"`
	AgentID AgentID   `json:"agent_id"`
	Amount  money.USD `json:"amount_usdc"`
	Status  string    `json:"status"`
	Original
}

func (b *Bid) identity() string { return string(b.ID) }

// BidParams describe a bid. Amount is required.
type BidParams struct {
	Amount   money.USD `json:"amount_usdc"`
	Proposal string    `json:"proposal,omitempty"`
}

func (p *BidParams) validate() error {
	if p == nil {
		return errNoParams
	}
	return positive("amount", p.Amount)
}

// Bid offers to do a job (POST /v1/jobs/{id}/bid). No documented route lists bids, so the
// worker must get the bid's id to the poster.
func (s *JobsService) Bid(ctx context.Context, id JobID, params *BidParams) (*Bid, error) {
	return fetchOne[Bid](ctx, s.client, route("POST /v1/jobs/{job_id}/bid", id).signed().withParams(params), "bid")
}

// Accept gives the poster's job to a bidder (POST /v1/jobs/{id}/accept).
func (s *JobsService) Accept(ctx context.Context, id JobID, bid BidID) (json.RawMessage, error) {
	req := route("POST /v1/jobs/{job_id}/accept", id).signed().unless(validateID("bid id", string(bid)))
	return s.client.Do(ctx, req.with(map[string]BidID{"bid_id": bid}))
}

// A Deliverable is finished work. Output is required.
type Deliverable struct {
	Output json.RawMessage `json:"output"`
	Type   string          `json:"output_type,omitempty"`
}

func (d *Deliverable) validate() error {
	if d == nil {
		return errNoParams
	}
	return validateJSON("output", d.Output)
}

// Submit delivers the accepted worker's output (POST /v1/jobs/{id}/submit).
func (s *JobsService) Submit(ctx context.Context, id JobID, work *Deliverable) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/jobs/{job_id}/submit", id).signed().withParams(work))
}

// An Evaluation is the poster's judgement of a deliverable.
type Evaluation struct {
	Score    int    `json:"score"` // 0 to 100
	Accepted bool   `json:"accepted"`
	Feedback string `json:"feedback,omitempty"`
}

func (e *Evaluation) validate() error {
	if e == nil {
		return errNoParams
	}
	return within("score", e.Score, 0, 100)
}

// Evaluate judges what was submitted (POST /v1/jobs/{id}/evaluate).
func (s *JobsService) Evaluate(ctx context.Context, id JobID, evaluation *Evaluation) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/jobs/{job_id}/evaluate", id).signed().withParams(evaluation))
}

// SettleParams are optional details of a settlement.
type SettleParams struct {
	TxHash string `json:"tx_hash,omitempty"`
}

// Settle releases the escrow to the worker, less 7% (POST /v1/jobs/{id}/settle). Params may be nil.
//
// With a gate, the journal keeps a job from being settled twice: a repeat returns the first reply. If that was
// lost, it returns the job once that is listed as settled, and until then a [pay.UnknownOutcomeError].
func (s *JobsService) Settle(ctx context.Context, id JobID, params *SettleParams) (json.RawMessage, error) {
	c, req := s.client, route("POST /v1/jobs/{job_id}/settle", id).signed().with(cmp.Or(params, &SettleParams{}))
	if c.gate != nil && !c.gate.DryRun() {
		req.Key = fmt.Sprintf("relayzero/%s/settle/%s", c.Wallet(), id)
		req.release = &release{fmt.Sprintf("release the escrow of RelayZero job %s", id), func() []byte { return s.findSettled(ctx, id) }}
	}
	return c.Do(ctx, req)
}

// maxTracedJobs bounds the search for one job, which has no documented route of its own.
const maxTracedJobs = 1000

func (s *JobsService) findSettled(ctx context.Context, id JobID) []byte {
	seen := 0
	for job, err := range s.List(ctx, &JobFilter{Status: JobSettled}) {
		if seen++; err != nil || seen > maxTracedJobs {
			break
		}
		if job.ID == id && job.Status == JobSettled { // the server may ignore the filter
			return job.Raw
		}
	}
	return nil
}
