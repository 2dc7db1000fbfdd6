package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/relayzero"
)

var jobTypes = []string{
	string(relayzero.JobSecurityScan), string(relayzero.JobContentGeneration), string(relayzero.JobDataAnalysis),
	string(relayzero.JobCodeReview), string(relayzero.JobVerification), string(relayzero.JobCustom),
}

func newJobCommands() []*cobra.Command {
	var job desk.JobRef
	var bid desk.AcceptRequest
	return []*cobra.Command{
		newJobsCommand(), newPostJobCommand(), newBidCommand(), newSubmitCommand(), newEvaluateCommand(),
		paid(newCommand("settle JOB", "Release the escrow of your job to its worker", &job.Job), &job, (*desk.Desk).Settle,
			says[json.RawMessage]("The job is settled.")),
		free(newCommand("accept JOB BID", "Give your job to a bidder", &bid.Job, &bid.Bid), &bid, (*desk.Desk).AcceptBid,
			says[json.RawMessage]("The bid is accepted. Evaluate the work once it is submitted.")),
	}
}

func newJobsCommand() *cobra.Command {
	var q desk.JobQuery
	cmd := newCommand("jobs", "List jobs")
	addChoiceFlag(cmd, &q.Status, "status", "only this `STATUS`", "open", "in_progress", "submitted", "evaluated", "settled")
	addChoiceFlag(cmd, &q.Type, "type", "only this `TYPE`", jobTypes...)
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Jobs, rows(console.Table[*relayzero.Job]{
		Headers: []string{"JOB", "STATUS", "BUDGET", "TYPE", "TITLE"},
		Row:     func(j *relayzero.Job) []any { return []any{j.ID, j.Status, j.Budget, j.Type, brief(j.Title)} },
		Empty:   "There is no such job.",
	}))
}

func newPostJobCommand() *cobra.Command {
	var r desk.JobRequest
	cmd := newCommand("post TITLE", "Post a job; all of its budget counts as spent", &r.Title)
	cmd.Flags().StringVar(&r.Budget, "budget", "", "the most that the work may cost, in `DOLLARS`")
	addChoiceFlag(cmd, &r.Type, "type", "the job's `TYPE`, by default the last of", jobTypes...)
	addTextFlag(cmd, &r.Description, "description", "what is to be done, as `TEXT`")
	addKeyFlag(cmd, &r.Key)
	return paid(cmd, &r, (*desk.Desk).PostJob, func(c *call, job *relayzero.Job) error {
		return c.Result(job, "Job %s is %s, with a budget of %v.", job.ID, job.Status, job.Budget)
	})
}

func newBidCommand() *cobra.Command {
	var r desk.BidRequest
	cmd := newCommand("bid JOB DOLLARS", "Offer to do a job", &r.Job, &r.Amount)
	addTextFlag(cmd, &r.Proposal, "proposal", "how you would do it, as `TEXT`")
	return free(cmd, &r, (*desk.Desk).Bid, func(c *call, bid *relayzero.Bid) error {
		return c.Result(bid, "Bid %s asks %v. RelayZero lists no bids, so tell the poster that id.", bid.ID, bid.Amount)
	})
}

func newSubmitCommand() *cobra.Command {
	var r desk.WorkRequest
	cmd := newCommand("submit JOB", "Deliver the work of a job", &r.Job)
	addTextFlag(cmd, &r.Output, "output", "the work, as `JSON`")
	return free(cmd, &r, (*desk.Desk).SubmitWork, says[json.RawMessage]("The work is submitted."))
}

func newEvaluateCommand() *cobra.Command {
	var r desk.EvaluationRequest
	cmd := newCommand("evaluate JOB", "Accept or reject the work of your job", &r.Job)
	cmd.Flags().IntVar(&r.Score, "score", 0, "a `NUMBER` from 0 to 100")
	cmd.Flags().BoolVar(&r.Reject, "reject", false, "turn the work down")
	addTextFlag(cmd, &r.Feedback, "feedback", "`TEXT` for the worker")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("score") {
			return usageError(cmd, "--score is missing")
		}
		return nil
	}
	return free(cmd, &r, (*desk.Desk).Evaluate, says[json.RawMessage]("The work is evaluated."))
}
