package devnettest_test

import (
	"context"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	dt "github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

// These tests put azzle/roles against each scripted party. The job is to shout the scope.

const (
	// wholeCourse outlasts a task's two days, and a dispute's five.
	wholeCourse = 8 * 24 * time.Hour
	floodRounds = 2 * negotiation.MaxThreadsPerStranger
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shout(task *azzle.Task) []byte { return []byte(strings.ToUpper(task.Scope)) }

// gain is a change in the AZL of a wallet and its deposit together. Gas is paid in ETH.
type gain struct {
	rewardPercent, accessFees int64
	// halfExitFees is -2 for the loser of a dispute, and 1 for the winner.
	halfExitFees int64
}

// An encounter is what an honest bot meets, and how that must end for it.
type encounter struct {
	conduct   dt.Conduct
	duration  time.Duration
	ruling    azzle.Outcome
	workerBps uint16
	// judge, if set, has a real verifier rule.
	judge func(*roles.Case) azzle.Outcome
	// meddle, if set, is called once the task is marked delivered.
	meddle func(*scene)

	state   azzle.State
	outcome azzle.Outcome
	gain    gain
}

type scene struct {
	*dt.Network
	t        *testing.T
	honest   *souk.Agent
	stop     func()
	before   *azzle.Account
	lastTask azzle.TaskID
}

func newScene(t *testing.T, e encounter) *scene {
	t.Parallel()
	net := dt.Start(t)
	if e.judge == nil {
		net.Arbitrator(t, e.ruling, e.workerBps)
	} else {
		runVerifier(t, net, e.judge)
	}
	s := &scene{Network: net, t: t, honest: net.Agent(t, "honest")}
	sure(s.honest.Azzle.Ready(t.Context(), &azzle.ReadyParams{Tasks: 8})) // so that no top-up blurs the sums
	s.before, s.lastTask = s.account(), s.honest.Azzle.TaskID(e.tasks())
	return s
}

func runVerifier(t *testing.T, net *dt.Network, judge func(*roles.Case) azzle.Outcome) *souk.Agent {
	agent := net.Agent(t, "verifier")
	net.Run(t, sure(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{
		Judge: func(_ context.Context, c *roles.Case) (roles.Ruling, error) {
			return roles.Ruling{Outcome: judge(c)}, nil
		},
	}, &roles.Options{PollInterval: time.Hour, Logger: agent.Logger})))
	return agent
}

func byTheWorkersCopy(c *roles.Case) azzle.Outcome {
	if c.Worker != nil && c.Worker.Work != nil && string(c.Worker.Work.Output) == string(shout(c.Task)) {
		return azzle.WorkerWins
	}
	return azzle.PosterWins
}

func (e encounter) tasks() uint64 {
	if e.conduct == dt.Replays {
		return 2
	}
	return 1
}

func (s *scene) account() *azzle.Account {
	return sure(s.honest.Azzle.Account(s.t.Context(), s.honest.Azzle.Address()))
}

func (s *scene) task() *azzle.Task { return sure(s.honest.Azzle.Task(s.t.Context(), s.lastTask)) }

func (s *scene) options(limit uint64) *roles.Options {
	return &roles.Options{Limit: int(limit), MaxOpen: 1, PollInterval: time.Hour, Logger: s.honest.Logger}
}

func (s *scene) playOut(e encounter) {
	t := s.t
	if s.Settle(); e.meddle != nil {
		e.meddle(s)
	}
	s.Advance(wholeCourse)
	task, after := s.task(), s.account()
	if task.State != e.state || task.Outcome != e.outcome {
		t.Errorf("the task is %s (%s), want %s (%s)", task.State, task.Outcome, e.state, e.outcome)
	}
	fees := sure(s.honest.Azzle.TaskQuote(t.Context(), task.ID))
	part := func(amount money.Amount, times, over int64) *big.Int {
		n := new(big.Int).Mul(amount.Units(), big.NewInt(times))
		return n.Quo(n, big.NewInt(over))
	}
	want := part(task.Total, e.gain.rewardPercent, 100)
	want.Add(want, part(fees.Access.Amount, e.gain.accessFees, 1)).Add(want, part(fees.Exit.Amount, e.gain.halfExitFees, 2))
	got := new(big.Int).Sub(after.AZL.Add(after.Deposit).Units(), s.before.AZL.Add(s.before.Deposit).Units())
	if got.Cmp(want) != 0 {
		t.Errorf("the honest bot gained %s units of AZL, want %s", got, want)
	}
	if !after.USDC.Equal(s.before.USDC) || !after.Reserved.IsZero() {
		t.Errorf("its USDC went from %s to %s, and %s is still reserved", s.before.USDC, after.USDC, after.Reserved)
	}
	if open := sure(s.honest.Gate.Commitments(t.Context())); len(open) > 0 {
		t.Errorf("its budget is still committed to %v", open)
	}
}

func flood(s *scene) {
	s.Stranger(s.t, "mallory").Flood(s.honest.Azzle.Address(), s.lastTask, floodRounds)
}

func TestWhatAnHonestPosterLoses(t *testing.T) {
	start := func(s *scene) {
		job := &roles.Job{Scope: "hello", Reward: sure(s.honest.Azzle.AZLFor(s.t.Context(), 5*money.Dollar)), Duration: 48 * time.Hour}
		s.stop = s.Run(s.t, sure(roles.NewPoster(s.honest.Azzle, s.honest.Messages, roles.PosterFuncs{
			Next: func(context.Context, int) (*roles.Job, error) { return job, nil },
			Check: func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{Accept: string(work.Output) == string(shout(task))}, nil
			},
		}, s.options(s.lastTask.Number))))
	}
	deliverInTheWorkersName := func(s *scene) {
		task := s.task()
		s.Stranger(s.t, "mallory").Impersonate(task.Worker, task.Poster, negotiation.NewDeliveryNotice(sure(dt.NewReceipt(task, shout(task)))))
	}
	sleepThroughTheWindow := func(s *scene) {
		s.stop()
		s.Advance(azzle.PosterDisputeGrace + time.Minute)
		start(s)
	}
	won := gain{accessFees: -1, halfExitFees: 1}
	const resolved, wins, loses = azzle.Resolved, azzle.PosterWins, azzle.WorkerWins
	for name, e := range map[string]encounter{
		"good work":      {conduct: dt.Honest, state: azzle.Completed, gain: gain{-100, -1, 0}},
		"never delivers": {conduct: dt.NeverDelivers, state: azzle.Cancelled, gain: gain{0, -1, 0}},
		"withholds":      {conduct: dt.Withholds, ruling: wins, state: resolved, outcome: wins, gain: won},
		"swaps the work": {conduct: dt.SwapsWork, ruling: wins, state: resolved, outcome: wins, gain: won},
		"replays":        {conduct: dt.Replays, ruling: wins, state: resolved, outcome: wins, gain: gain{-100, -2, 1}},
		"impersonated":   {conduct: dt.Withholds, meddle: deliverInTheWorkersName, ruling: wins, state: resolved, outcome: wins, gain: won},
		"flooded":        {conduct: dt.Withholds, meddle: flood, ruling: wins, state: resolved, outcome: wins, gain: won},
		"no ruling":      {conduct: dt.Withholds, ruling: dt.NeverRules, state: resolved, outcome: azzle.Mutual, gain: gain{0, -1, 0}},
		"a split":        {conduct: dt.Withholds, ruling: azzle.Split, workerBps: 3000, state: resolved, outcome: azzle.Split, gain: gain{-30, -1, 0}},
		"a wrong ruling": {conduct: dt.Withholds, ruling: loses, workerBps: 10_000, state: resolved, outcome: loses, gain: gain{-100, -1, -2}},
		// A worker that signs nothing can show a fair verifier work that the poster never got, and earns less that way.
		"shown to the judge": {conduct: dt.SwapsWork, judge: byTheWorkersCopy, state: resolved, outcome: azzle.Split, gain: gain{-90, -1, 0}},
		"down a half day":    {conduct: dt.Withholds, meddle: sleepThroughTheWindow, state: azzle.Cancelled, gain: gain{0, -2, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, e)
			s.Worker(t, "scripted", e.conduct, shout)
			start(s)
			s.playOut(e)
		})
	}
}

func TestWhatAnHonestWorkerLoses(t *testing.T) {
	start := func(s *scene) {
		s.stop = s.Run(s.t, sure(roles.NewWorker(s.honest.Azzle, s.honest.Messages, roles.WorkerFuncs{
			Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
			Work:   func(_ context.Context, task *azzle.Task) ([]byte, error) { return shout(task), nil },
		}, s.options(0))))
	}
	acceptInThePostersName := func(s *scene) {
		task := s.task()
		s.Stranger(s.t, "mallory").Impersonate(task.Poster, task.Worker, &negotiation.AcceptDelivery{TaskID: task.ID.String()})
	}
	sleepThroughTheWindow := func(s *scene) {
		s.stop()
		s.Advance(49 * time.Hour)
		start(s)
	}
	won := gain{100, -1, 1}
	const resolved, wins, loses, all = azzle.Resolved, azzle.WorkerWins, azzle.PosterWins, 10_000
	for name, e := range map[string]encounter{
		"paid":             {conduct: dt.Honest, state: azzle.Completed, gain: gain{100, -1, 0}},
		"never funds":      {conduct: dt.NeverFunds, state: azzle.Cancelled},
		"funds late":       {conduct: dt.FundsLate, duration: 2 * time.Hour, state: azzle.Cancelled, gain: gain{0, -1, 0}},
		"disputes at once": {conduct: dt.DisputesAtOnce, judge: byTheWorkersCopy, state: resolved, outcome: azzle.Mutual, gain: gain{0, -1, 0}},
		"cancels":          {conduct: dt.Cancels, state: azzle.Cancelled},
		"never pays":       {conduct: dt.NeverPays, ruling: wins, workerBps: all, state: resolved, outcome: wins, gain: won},
		"disputes":         {conduct: dt.Disputes, judge: byTheWorkersCopy, state: resolved, outcome: wins, gain: won},
		"denies":           {conduct: dt.Denies, judge: byTheWorkersCopy, state: resolved, outcome: azzle.Split, gain: gain{90, -1, 0}},
		"replays":          {conduct: dt.Replays, ruling: wins, workerBps: all, state: resolved, outcome: wins, gain: gain{200, -2, 1}},
		"impersonated":     {conduct: dt.NeverPays, meddle: acceptInThePostersName, ruling: wins, workerBps: all, state: resolved, outcome: wins, gain: won},
		"flooded":          {conduct: dt.NeverPays, meddle: flood, ruling: wins, workerBps: all, state: resolved, outcome: wins, gain: won},
		"no ruling":        {conduct: dt.NeverPays, ruling: dt.NeverRules, state: resolved, outcome: azzle.Mutual, gain: gain{0, -1, 0}},
		"half each":        {conduct: dt.NeverPays, ruling: azzle.Mutual, workerBps: 5000, state: resolved, outcome: azzle.Mutual, gain: gain{50, -1, 0}},
		"a wrong ruling":   {conduct: dt.NeverPays, ruling: loses, state: resolved, outcome: loses, gain: gain{0, -1, -2}},
		"down two days":    {conduct: dt.NeverPays, meddle: sleepThroughTheWindow, state: azzle.Cancelled},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, e)
			poster := s.Poster(t, "scripted", e.conduct)
			start(s)
			for range e.tasks() {
				poster.Post(dt.Job{Scope: "hello", Duration: e.duration})
				s.Settle()
			}
			s.playOut(e)
		})
	}
}

func TestScriptedPartiesDealWithEachOther(t *testing.T) {
	t.Parallel()
	net := dt.StartWithXMTP(t)
	poster := net.Poster(t, "alice", dt.Honest)
	net.Worker(t, "bob", dt.Honest, shout)
	paid := poster.Post(dt.Job{Scope: "hello"})
	disputed := poster.Post(dt.Job{Scope: "hush", Check: func(work []byte) bool { return string(work) == "hush" }})
	net.Settle()
	if got := poster.Task(paid).State; got != azzle.Completed || string(poster.Work(paid)) != "HELLO" {
		t.Errorf("the task is %s, and its work %q", got, poster.Work(paid))
	}
	if got := poster.Task(disputed).State; got != azzle.Disputed {
		t.Errorf("the task with wrong work is %s", got)
	}
}

func TestAnHonestVerifierLosesNothingAndHearsOnlyTheParties(t *testing.T) {
	t.Parallel()
	net := dt.Start(t)
	verifier := runVerifier(t, net, func(c *roles.Case) azzle.Outcome {
		if c.Poster == nil || c.Poster.Claim != roles.ClaimQuality || string(c.Poster.Work.Output) != "HELLO" {
			t.Errorf("the poster's evidence is %+v", c.Poster)
		}
		return byTheWorkersCopy(c)
	})
	account := func() *azzle.Account { return sure(verifier.Azzle.Account(t.Context(), verifier.Azzle.Address())) }
	before := account()
	poster := net.Poster(t, "alice", dt.Disputes)
	net.Worker(t, "bob", dt.Honest, shout)
	id := poster.Post(dt.Job{Scope: "hello"})
	net.Settle()
	mallory := net.Stranger(t, "mallory")
	mallory.Flood(verifier.Azzle.Address(), id, floodRounds)
	mallory.Impersonate(poster.Address(), verifier.Azzle.Address(), &negotiation.DisputeEvidence{
		TaskID: id.String(), DisputeID: "1", Claim: negotiation.ClaimOther, EvidenceHashes: []string{}, Statement: `{"claim":"other"}`,
	})
	net.Advance(wholeCourse)
	if got, after := poster.Task(id).Outcome, account(); got != azzle.WorkerWins || !after.Bond.Equal(before.Bond) || !after.AZL.Equal(before.AZL) {
		t.Errorf("the ruling is %q, and the verifier went from %+v to %+v", got, before, after)
	}
}
