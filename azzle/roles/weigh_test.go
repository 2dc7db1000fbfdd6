package roles_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
)

func TestAClaimThatWasHeldUpIsWeighedAgain(t *testing.T) {
	m := newMarket(t)
	var asked atomic.Int32
	m.runWorker(roles.WorkerFuncs{Work: shout, Accept: func(context.Context, *azzle.Task) (bool, error) {
		asked.Add(1)
		return true, nil
	}})
	first, second := m.postByHand(), m.postByHand()
	must(0, m.worker.Gate.Pause(t.Context(), "audit"))
	m.postByHand()
	m.Advance(time.Minute)
	must(m.poster.Azzle.Cancel(t.Context(), first))
	must(m.poster.Azzle.Cancel(t.Context(), second))
	m.Settle()
	must(0, m.worker.Gate.Unpause(t.Context()))
	m.Advance(10 * time.Minute)
	if m.want(3, azzle.Posted, 0); asked.Load() != 3 {
		t.Errorf("Accept was asked %d times about three tasks", asked.Load())
	}
}

func TestARecordHasTheWorkersOwnTasksThatEndedWhileItWasStopped(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(workerFuncs(shout))
	first, second := m.postByHand(), m.postByHand()
	m.Advance(5 * time.Minute)
	m.Mine(1001) // enough for a sweep, which stores the records
	m.Settle()
	stop()
	m.Advance(time.Hour)
	must(m.poster.Azzle.Cancel(t.Context(), first))
	must(m.poster.Azzle.Cancel(t.Context(), second))
	m.postByHand()

	// The endings are not confirmed yet, so the worker still holds both tasks.
	var record atomic.Pointer[azzle.PosterRecord]
	funcs := workerFuncs(shout)
	funcs.Weigh = func(p *roles.Prospect) string {
		record.Store(&p.Record)
		return "only looking"
	}
	m.worker = m.Agent(t, "worker", func(c *souk.Config) { c.EVM.Confirmations = 10 })
	m.runWorker(funcs)
	m.Settle()
	if got := record.Load(); got == nil || *got != (azzle.PosterRecord{Unfunded: 2, Open: 1}) {
		t.Errorf("the record is %+v", got)
	}
}
