package brain

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/command"
	"github.com/souk/souk/internal/httpx"
)

// Accept returns a [roles.WorkerFuncs.Accept] that asks cmd, which prints {"accept": true} or {"accept": false}.
func Accept(cmd *command.Command) func(context.Context, *azzle.Task) (bool, error) {
	return func(ctx context.Context, task *azzle.Task) (bool, error) {
		a, err := decide(ctx, cmd, about(task, "accept"))
		return a.accept, err
	}
}

// Work returns a [roles.WorkerFuncs.Work] whose result is what cmd prints, byte for byte.
// Printing nothing is a failure, since that is how a broken pipeline often ends.
func Work(cmd *command.Command) func(context.Context, *azzle.Task) ([]byte, error) {
	return func(ctx context.Context, task *azzle.Task) ([]byte, error) {
		output, err := run(ctx, cmd, about(task, "work"))
		if err == nil && len(output) == 0 {
			return nil, fmt.Errorf("%s printed nothing; print the result to standard output", cmd)
		}
		return output, err
	}
}

// Check returns a [roles.PosterFuncs.Check] that asks cmd, which prints {"accept": true}
// or {"accept": false, "reason": "…"}.
func Check(cmd *command.Command) func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
	return func(ctx context.Context, task *azzle.Task, delivery *roles.Delivery) (roles.Verdict, error) {
		q := about(task, "check")
		q.Work = workOf(delivery)
		a, err := decide(ctx, cmd, q)
		return roles.Verdict{Accept: a.accept, Reason: a.reason}, err
	}
}

const askJudge = "judge"

// Judge returns a [roles.VerifierFuncs.Judge] that asks cmd about the work that the worker shows.
// It answers as for [Check], so one program can serve both, or gives the worker 10 to 90
// percent with {"split": 60}.
func Judge(cmd *command.Command) func(context.Context, *roles.Case) (roles.Ruling, error) {
	return func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		q := about(c.Task, askJudge)
		q.PosterEvidence, q.WorkerEvidence = evidenceOf(c.Poster), evidenceOf(c.Worker)
		if shown := q.WorkerEvidence; shown != nil {
			q.Work, shown.Work = shown.Work, nil
		}
		switch a, err := decide(ctx, cmd, q); {
		case err != nil:
			return roles.Ruling{}, err
		case a.splitBps > 0:
			return roles.Ruling{Outcome: azzle.Split, WorkerBps: a.splitBps, Reason: a.reason}, nil
		case a.accept:
			return roles.Ruling{Outcome: azzle.WorkerWins, Reason: a.reason}, nil
		default:
			return roles.Ruling{Outcome: azzle.PosterWins, Reason: a.reason}, nil
		}
	}
}

func run(ctx context.Context, cmd *command.Command, q *question) ([]byte, error) {
	input, err := json.Marshal(q)
	if err != nil {
		return nil, err
	}
	return cmd.Run(ctx, append(input, '\n'))
}

func decide(ctx context.Context, cmd *command.Command, q *question) (answer, error) {
	output, err := run(ctx, cmd, q)
	if err != nil {
		return answer{}, err
	}
	maySplit := q.Ask == askJudge
	a, err := parseAnswer(output, maySplit)
	if err != nil {
		forms := `{"accept": true} or {"accept": false, "reason": "…"}`
		if maySplit {
			forms += `, or {"split": N} with N from 10 to 90,`
		}
		return answer{}, fmt.Errorf("%s printed %s, which is no answer: %w; print %s and nothing else",
			cmd, httpx.Quote(string(output)), err, forms)
	}
	return a, nil
}
