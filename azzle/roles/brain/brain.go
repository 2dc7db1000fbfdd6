package brain

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/command"
	"github.com/souk/souk/internal/httpx"
)

// Check returns a [roles.PosterFuncs.Check] that asks cmd, which prints {"accept": true}
// or {"accept": false, "reason": "…"}. Adding "revise": true sends the work back before any dispute.
func Check(cmd *command.Command) func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
	return verdict(cmd, askCheck)
}

// Attest returns a [roles.VerifierFuncs.Attest] that asks cmd, which answers as for [Check].
func Attest(cmd *command.Command) func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
	return verdict(cmd, askAttest)
}

func verdict(cmd *command.Command, ask string) func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
	return func(ctx context.Context, task *azzle.Task, delivery *roles.Delivery) (roles.Verdict, error) {
		a, err := decide(ctx, cmd, aboutWork(task, ask, delivery))
		return roles.Verdict{Accept: a.accept, Revise: a.revise, Reason: a.reason}, err
	}
}

// Vet returns a [roles.PosterFuncs.Vet] that asks cmd, which prints {"accept": true} if a proof convinces it.
func Vet(cmd *command.Command) func(context.Context, common.Address, *negotiation.CapabilityProof) (bool, error) {
	return func(ctx context.Context, worker common.Address, p *negotiation.CapabilityProof) (bool, error) {
		a, err := decide(ctx, cmd, &question{Ask: askVet, Worker: worker, Proof: &proof{p.CapabilityID, p.Evidence}})
		return a.accept, err
	}
}

// Judge returns a [roles.VerifierFuncs.Judge] that asks cmd about the work that the worker shows.
// It answers as for [Check], so one program can serve both, or gives the worker 10 to 90
// percent with {"split": 60}.
func Judge(cmd *command.Command) func(context.Context, *roles.Case) (roles.Ruling, error) {
	return func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		q := about(c.Task, askJudge)
		if shown := c.Worker; shown != nil {
			q = aboutWork(c.Task, askJudge, shown.Work)
			q.WorkerEvidence = &evidence{Claim: string(shown.Claim), Reason: shown.Reason}
		}
		q.PosterEvidence = evidenceOf(c.Poster)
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
	a, err := parseAnswer(output, q.Ask)
	if err != nil {
		return answer{}, fmt.Errorf(`%s printed %s, which is no answer: %w; print {"accept": true} or {"accept": false, "reason": "…"}%s and nothing else`,
			cmd, httpx.Quote(string(output)), err, answerForms[q.Ask].example)
	}
	return a, nil
}
