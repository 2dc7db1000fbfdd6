package roles_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
)

func TestMadeUpTasksDoNotStandInLineBeforeAListing(t *testing.T) {
	const flood = 40
	m, ctx := newMarket(t), t.Context()
	var requests atomic.Int64
	node := httputil.NewSingleHostReverseProxy(must(url.Parse(m.worker.Config.EVM.RPC[0])))
	counted := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		node.ServeHTTP(w, r)
	}))
	t.Cleanup(counted.Close)
	worker := m.Agent(t, "busy", func(c *souk.Config) { c.EVM.RPC = []string{counted.URL} })
	opts := options(worker, 0)
	opts.MaxOpen = 1
	funcs := workerFuncs(shout)
	funcs.Weigh = func(*roles.Prospect) string { return "" } // This poster keeps cancelling.
	m.Run(t, must(roles.NewWorker(worker.Azzle, worker.Messages, funcs, opts)))

	// Each round counts the requests from the end of the open task until the next is claimed.
	open, stranger := m.postByHand(), m.endpoint(m.verifier)
	round := func(messages int) int64 {
		for n := range messages {
			name := m.poster.Azzle.TaskID(uint64(1000 + n)).String()
			must(stranger.Propose(ctx, negotiation.NewThread(worker.Azzle.Address(), name), negotiation.Task{
				Type: "general", Title: "Shout", Description: fmt.Sprint("job ", n), Deadline: m.Now().Add(day),
				Criteria: negotiation.Criteria{Mode: negotiation.Subjective}, Compensation: negotiation.Compensation{Amount: "1000"},
			}, name))
			m.Settle()
		}
		next := m.postByHand()
		must(m.poster.Azzle.Cancel(ctx, open))
		before := requests.Load()
		m.Settle()
		open = m.want(next.Number, azzle.Claimed, 0).ID
		return requests.Load() - before
	}
	if quiet, flooded := round(0), round(flood); flooded > quiet+flood/2 {
		t.Errorf("a listing waited for %d requests after a flood, and %d without", flooded, quiet)
	}
}
