// Package bot is the example poster: it pays for analyses of price series, and
// checks each by computing it again.
package bot

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
	"github.com/souk/souk/examples/prices"
)

const (
	// rewardInFees makes a task worth its claim in any market: $5 in micro, $50 in standard, $40 in V1.
	rewardInFees = 8
	duration     = 2 * 24 * time.Hour
)

// Options are the poster's flags.
type Options struct {
	// Tasks is how many tasks to see through. Zero means all that there are.
	Tasks uint
	// File, if set, lists the tasks to post in place of price analyses.
	File string
	// Check, if set, judges the work.
	Check *command.Command
}

// New returns the poster.
func New(ctx context.Context, agent *souk.Agent, opts Options) (*roles.Poster, error) {
	funcs := roles.PosterFuncs{
		Next:  func(ctx context.Context, n int) (*roles.Job, error) { return NextJob(ctx, agent.AzzleClient(), n) },
		Check: Check,
	}
	if opts.Check != nil {
		funcs.Check, funcs.Vet = brain.Check(opts.Check), brain.Vet(opts.Check)
	}
	options := &roles.Options{
		Limit: int(opts.Tasks), PollInterval: agent.Config.PollInterval, Logger: agent.Logger, Fetcher: agent.Fetcher,
		Arbitrators: agent.Arbitrators(), AdmitAnyone: agent.AdmitsAnyone(),
	}
	if opts.File == "" {
		return roles.NewPoster(agent.AzzleClient(), agent.Messages, funcs, options)
	}
	file, err := brain.LoadTasks(opts.File)
	if err != nil {
		return nil, err
	}
	if opts.Check == nil {
		return nil, errors.New("--file needs --check, a command that says whether work is good enough to pay for")
	}
	return file.NewPoster(ctx, agent.AzzleClient(), agent.Messages, funcs, options)
}

// Veto tells a task's poster, who named the agent as its supervisor, to pay no more for it.
func Veto(ctx context.Context, agent *souk.Agent, id azzle.TaskID, reason string) error {
	if err := roles.Veto(ctx, agent.AzzleClient(), agent.Messages, id, reason); err != nil {
		return err
	}
	agent.Logger.InfoContext(ctx, "veto sent; it counts if this wallet is the task's supervisor and the poster is running", "task", id)
	return nil
}

// NextJob returns the job to post after n others.
func NextJob(ctx context.Context, client roles.Client, n int) (*roles.Job, error) {
	scope, err := prices.NewScope(fmt.Sprintf("Analyse price series %d", n+1), series(n))
	if err != nil {
		return nil, err
	}
	market, err := roles.PricesOf(client)
	if err != nil {
		return nil, err
	}
	fee, err := market.AccessFee(ctx, azzle.TaskID{})
	if err != nil {
		return nil, err
	}
	reward := market.Currency().Units(new(big.Int).Mul(fee.Units(), big.NewInt(rewardInFees)))
	return &roles.Job{Scope: scope, Reward: reward, Duration: duration}, nil
}

// series makes up a month of daily prices. A real poster has its own.
func series(n int) []float64 {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	days := []float64{100}
	for len(days) < 30 {
		next := days[len(days)-1] * math.Exp(0.03*random.NormFloat64())
		days = append(days, math.Round(next*100)/100)
	}
	return days
}

// Check computes the analysis again.
func Check(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
	want, err := prices.Analyse(task.Scope)
	if err != nil {
		return roles.Verdict{}, err
	}
	fault := want.Fault(work.Output)
	return roles.Verdict{Accept: fault == "", Reason: fault}, nil
}
