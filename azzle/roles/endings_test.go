package roles_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
)

func TestGoodWorkIsPaidWithoutTimePassing(t *testing.T) {
	m := newMarket(t)
	const tasks = 6 // more than are open at once
	want := m.account(m.worker).AZL
	m.runWorker(workerFuncs(shout))
	m.runPoster(m.posterFuncs(), tasks)
	m.Settle()
	for n := range uint64(tasks) {
		want = want.Add(m.want(n+1, azzle.Completed, 0).Total)
	}
	if got := m.account(m.worker).AZL; !got.Equal(want) {
		t.Errorf("the worker has %s, want %s", got, want)
	}
	if _, err := m.poster.Azzle.Task(t.Context(), m.poster.Azzle.TaskID(tasks+1)); !errors.Is(err, azzle.ErrNoTask) {
		t.Errorf("a task past the limit: %v", err)
	}
	m.wantClosed(m.poster, m.worker)
}

func TestAnUnclaimedTaskIsCancelledBeforeItsDeadline(t *testing.T) {
	m := newMarket(t)
	asked := 0
	m.runWorker(roles.WorkerFuncs{Work: shout, Accept: func(context.Context, *azzle.Task) (bool, error) {
		asked++
		return false, nil
	}})
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(2*day - time.Hour)
	m.want(1, azzle.Cancelled, 0)
	if asked != 1 {
		t.Errorf("Accept was asked %d times", asked)
	}
	m.wantClosed(m.poster)
}

func TestAWorkerWhoIsNeverFundedDoesNoWorkAndIsCompensated(t *testing.T) {
	m := newMarket(t)
	before := m.account(m.worker).AZL
	m.runWorker(workerFuncs(func(context.Context, *azzle.Task) ([]byte, error) {
		t.Error("work began before funding")
		return nil, nil
	}))
	m.postByHand()
	m.Advance(day + 2*time.Hour)
	m.want(1, azzle.Cancelled, 0)
	if m.account(m.worker).AZL.Cmp(before) <= 0 {
		t.Error("the worker got no compensation")
	}
	m.wantClosed(m.worker)
}

func TestAPosterWhoGetsNoWorkIsRefunded(t *testing.T) {
	m := newMarket(t)
	before := m.account(m.poster).AZL
	stop := m.runWorker(workerFuncs(func(context.Context, *azzle.Task) ([]byte, error) { return nil, errors.New("no idea") }))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	stop()
	m.want(1, azzle.Active, 0)
	m.Advance(2*day + time.Minute)
	m.want(1, azzle.Cancelled, 0)
	if got := m.account(m.poster).AZL; !got.Equal(before) {
		t.Errorf("the poster has %s, and had %s", got, before)
	}
}

func mumble(context.Context, *azzle.Task) ([]byte, error) { return []byte("hm"), nil }

func TestWrongWorkIsDisputedWithBothSidesEvidence(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		if c.Poster == nil || c.Poster.Claim != roles.ClaimQuality || c.Poster.Reason != "too quiet" || string(c.Poster.Work.Output) != "hm" ||
			c.Worker == nil || string(c.Worker.Work.Output) != "hm" {
			t.Errorf("the judge sees %+v and %+v", c.Poster, c.Worker)
		}
		return fairJudge(ctx, c)
	})
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.PosterWins)
	m.wantClosed(m.poster, m.worker)
}

func TestAnUnpaidWorkerDisputesInTime(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(fairJudge)
	m.runWorker(workerFuncs(shout))
	must(m.poster.Azzle.Fund(t.Context(), m.postByHand()))
	m.Settle()
	m.Advance(m.task(1).ExpiresAfter().Sub(m.Now()) - time.Hour)
	m.want(1, azzle.Disputed, 0)
	m.Advance(3 * day)
	m.want(1, azzle.Resolved, azzle.WorkerWins)
	m.wantClosed(m.worker)
}

func TestAJudgeThatFailsCostsTheVerifierNoBond(t *testing.T) {
	m := newMarket(t)
	stopWorker, stopPoster := m.runWorker(workerFuncs(mumble)), m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	stopWorker()
	stopPoster()
	bond := m.account(m.verifier).Bond
	m.Advance(5*day - 3*time.Hour)
	m.runVerifier(func(context.Context, *roles.Case) (roles.Ruling, error) {
		return roles.Ruling{Outcome: azzle.Split, WorkerBps: 1}, nil
	})
	m.Advance(2 * time.Hour)
	m.want(1, azzle.Resolved, azzle.Mutual)
	if got := m.account(m.verifier).Bond; !got.Equal(bond) {
		t.Errorf("the bond went from %s to %s", bond, got)
	}
}

func TestADisputeThatNobodyRulesOnIsTimedOut(t *testing.T) {
	m := newMarket(t)
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(5*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.Mutual)
	m.wantClosed(m.poster, m.worker)
}
