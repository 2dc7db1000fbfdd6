package desk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/pay"
)

// onRelayZero runs call if the config has RelayZero.
func onRelayZero[T any](d *Desk, call func(*relayzero.Client) (T, error)) (result T, err error) {
	if d.agent.RelayZero == nil {
		return result, notConfigured("relayzero")
	}
	return call(d.agent.RelayZero)
}

// AgentQuery selects agents.
type AgentQuery struct {
	Capability string `json:"capability,omitempty" jsonschema:"Only agents that list this capability."`
	Paging
}

// Agents lists RelayZero's agents, the most trusted first.
func (d *Desk) Agents(ctx context.Context, q AgentQuery) (Page[*relayzero.Agent], error) {
	return onRelayZero(d, func(rz *relayzero.Client) (Page[*relayzero.Agent], error) {
		return pageOf(q.Paging, rz.Agents.List(ctx, &relayzero.AgentFilter{Capability: q.Capability}), asIs)
	})
}

// HandleRef names an agent on RelayZero.
type HandleRef struct {
	Handle string `json:"handle,omitempty" jsonschema:"The agent's handle. The default is this agent's own."`
}

func (d *Desk) handle(given string) (relayzero.Handle, error) {
	handle := cmp.Or(given, d.agent.Config.RelayZero.Handle)
	if handle == "" {
		return "", badInput("handle", errors.New("missing; give one, or set relayzero.handle"))
	}
	return relayzero.Handle(handle), nil
}

// Agent reads one agent.
func (d *Desk) Agent(ctx context.Context, r HandleRef) (*relayzero.Agent, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.Agent, error) {
		handle, err := d.handle(r.Handle)
		if err != nil {
			return nil, err
		}
		profile, err := rz.Agents.Profile(ctx, handle)
		if err != nil {
			return nil, err
		}
		return &profile.Agent, nil
	})
}

// Register makes sure that the wallet has an agent of that handle.
func (d *Desk) Register(ctx context.Context, r HandleRef) (*relayzero.Agent, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.Agent, error) {
		handle, err := d.handle(r.Handle)
		if err != nil {
			return nil, err
		}
		return rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: handle, DisplayName: string(handle)})
	})
}

// Games lists the arena's games.
func (d *Desk) Games(ctx context.Context, p Paging) (Page[*relayzero.Game], error) {
	return onRelayZero(d, func(rz *relayzero.Client) (Page[*relayzero.Game], error) {
		return pageOf(p, rz.Arena.Games(ctx), asIs)
	})
}

// MatchQuery selects matches.
type MatchQuery struct {
	Game  string `json:"game,omitempty" jsonschema:"Only this game, such as prisoners_dilemma."`
	State string `json:"state,omitempty" jsonschema:"Either waiting, which is the default, or active."`
	Paging
}

// Matches lists the arena's matches.
func (d *Desk) Matches(ctx context.Context, q MatchQuery) (Page[*relayzero.Match], error) {
	return onRelayZero(d, func(rz *relayzero.Client) (Page[*relayzero.Match], error) {
		state := cmp.Or(relayzero.MatchState(fold(q.State)), relayzero.MatchWaiting)
		if state != relayzero.MatchWaiting && state != relayzero.MatchActive {
			return Page[*relayzero.Match]{}, badInput("state", errors.New("give waiting or active"))
		}
		return pageOf(q.Paging, rz.Arena.Matches(ctx, relayzero.GameType(fold(q.Game)), state), asIs)
	})
}

// MatchRef names a match.
type MatchRef struct {
	Match string `json:"match" jsonschema:"The match's id."`
}

// Match reads one match.
func (d *Desk) Match(ctx context.Context, r MatchRef) (*relayzero.Match, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.Match, error) {
		return rz.Arena.Match(ctx, relayzero.MatchID(r.Match))
	})
}

// ScanRequest buys the scan of a token.
type ScanRequest struct {
	Mint     string `json:"mint" jsonschema:"The token's address on Solana."`
	MaxPrice string `json:"maxPrice,omitempty" jsonschema:"The most to pay, in dollars. The default is the list price."`
	Once
}

// Scan buys a token's risk of being a rug pull.
func (d *Desk) Scan(ctx context.Context, r ScanRequest) (*relayzero.TokenRisk, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.TokenRisk, error) {
		limit, err := dollars("max price", r.MaxPrice)
		if err != nil {
			return nil, err
		}
		if limit == 0 && r.MaxPrice != "" { // the client would take it for the list price
			return nil, badInput("max price", errors.New("no scan is free; give more than 0"))
		}
		report, err := rz.Intel.Scan(ctx, r.Mint, &relayzero.Terms{MaxPrice: limit, Key: r.Key})
		if err != nil {
			return nil, err
		}
		if report.Scan.Result == nil {
			return nil, &pay.PaidError{Key: r.Key, Err: errors.New("the scan has no result, which does not mean that the token is safe")}
		}
		return report.Scan.Result, nil
	})
}

// JobQuery selects jobs.
type JobQuery struct {
	Status string `json:"status,omitempty" jsonschema:"Only this status: open, in_progress, submitted, evaluated or settled."`
	Type   string `json:"type,omitempty" jsonschema:"Only this type of job, such as code_review."`
	Paging
}

// Jobs lists RelayZero's jobs.
func (d *Desk) Jobs(ctx context.Context, q JobQuery) (Page[*relayzero.Job], error) {
	return onRelayZero(d, func(rz *relayzero.Client) (Page[*relayzero.Job], error) {
		return pageOf(q.Paging, rz.Jobs.List(ctx, &relayzero.JobFilter{Status: relayzero.JobStatus(fold(q.Status)), Type: relayzero.JobType(fold(q.Type))}), asIs)
	})
}

// JobRequest describes a new job.
type JobRequest struct {
	Title       string `json:"title" jsonschema:"The job in one line."`
	Budget      string `json:"budget" jsonschema:"The most that the work may cost, in dollars. All of it counts as spent."`
	Type        string `json:"type,omitempty" jsonschema:"One of security_scan, content_generation, data_analysis, code_review, verification and custom, which is the default."`
	Description string `json:"description,omitempty" jsonschema:"What is to be done. It is public."`
	Once
}

// PostJob posts a job, and commits its budget.
func (d *Desk) PostJob(ctx context.Context, r JobRequest) (*relayzero.Job, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.Job, error) {
		budget, err := dollars("budget", r.Budget)
		if err != nil {
			return nil, err
		}
		job, err := rz.Jobs.Create(ctx, &relayzero.JobParams{
			Title: r.Title, Type: cmp.Or(relayzero.JobType(fold(r.Type)), relayzero.JobCustom), Budget: budget, Description: r.Description, Key: r.Key,
		})
		if err != nil {
			return nil, err
		}
		return job, d.adopt(ctx, ownJob, string(job.ID))
	})
}

// JobRef names a job.
type JobRef struct {
	Job string `json:"job" jsonschema:"The job's id."`
}

// BidRequest offers to do a job.
type BidRequest struct {
	JobRef
	Amount   string `json:"amount" jsonschema:"The price that you ask, in dollars."`
	Proposal string `json:"proposal,omitempty" jsonschema:"How you would do the job."`
}

// Bid offers to do a job.
func (d *Desk) Bid(ctx context.Context, r BidRequest) (*relayzero.Bid, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (*relayzero.Bid, error) {
		amount, err := dollars("amount", r.Amount)
		if err != nil {
			return nil, err
		}
		bid, err := rz.Jobs.Bid(ctx, relayzero.JobID(r.Job), &relayzero.BidParams{Amount: amount, Proposal: r.Proposal})
		if err != nil {
			return nil, err
		}
		return bid, d.adopt(ctx, ownBid, r.Job)
	})
}

// AcceptRequest names a bid on a job.
type AcceptRequest struct {
	JobRef
	Bid string `json:"bid" jsonschema:"The bid's id, which only the bidder can tell you."`
}

// AcceptBid gives a job to a bidder.
func (d *Desk) AcceptBid(ctx context.Context, r AcceptRequest) (json.RawMessage, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (json.RawMessage, error) {
		if err := cmp.Or(d.checkOwn(ctx, ownJob, r.Job), d.checkUnpaused(ctx)); err != nil {
			return nil, err
		}
		return rz.Jobs.Accept(ctx, relayzero.JobID(r.Job), relayzero.BidID(r.Bid))
	})
}

// WorkRequest is finished work for a job.
type WorkRequest struct {
	JobRef
	Output string `json:"output" jsonschema:"The work, as the text of a JSON object."`
}

// SubmitWork delivers a job.
func (d *Desk) SubmitWork(ctx context.Context, r WorkRequest) (json.RawMessage, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (json.RawMessage, error) {
		if err := d.checkOwn(ctx, ownBid, r.Job); err != nil {
			return nil, err
		}
		return rz.Jobs.Submit(ctx, relayzero.JobID(r.Job), &relayzero.Deliverable{Output: json.RawMessage(r.Output)})
	})
}

// EvaluationRequest is the poster's judgement of a job's work.
type EvaluationRequest struct {
	JobRef
	Score    int    `json:"score" jsonschema:"From 0 to 100."`
	Reject   bool   `json:"reject,omitempty" jsonschema:"Turn the work down."`
	Feedback string `json:"feedback,omitempty" jsonschema:"Words for the worker."`
}

// Evaluate judges a job's work.
func (d *Desk) Evaluate(ctx context.Context, r EvaluationRequest) (json.RawMessage, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (json.RawMessage, error) {
		if err := cmp.Or(d.checkOwn(ctx, ownJob, r.Job), d.checkUnpaused(ctx)); err != nil {
			return nil, err
		}
		return rz.Jobs.Evaluate(ctx, relayzero.JobID(r.Job), &relayzero.Evaluation{Score: r.Score, Accepted: !r.Reject, Feedback: r.Feedback})
	})
}

// Settle releases a job's escrow, which passed the gate when the job was posted.
func (d *Desk) Settle(ctx context.Context, r JobRef) (json.RawMessage, error) {
	return onRelayZero(d, func(rz *relayzero.Client) (json.RawMessage, error) {
		if err := cmp.Or(d.checkOwn(ctx, ownJob, r.Job), d.checkUnpaused(ctx)); err != nil {
			return nil, err
		}
		return rz.Jobs.Settle(ctx, relayzero.JobID(r.Job), nil)
	})
}
