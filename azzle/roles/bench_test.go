package roles_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
)

// A worker holds claims that are not funded yet, and polls a chain of empty blocks. The time is
// a poll's, with the node's share. The heap is what a restarted worker takes up.
func BenchmarkIdleWorker(b *testing.B) {
	const pollsAMinute, minutesASweep = 30, 5 // by default
	for _, tasks := range []int{100, 1000} {
		b.Run(strconv.Itoa(tasks), func(b *testing.B) {
			ctx, net, calls := b.Context(), devnettest.Start(b), new(atomic.Int32)
			poster := net.Agent(b, "poster").Azzle
			reward := must(poster.AZLFor(ctx, 5*money.Dollar))
			for i := range tasks {
				if i%50 == 0 {
					must(poster.Ready(ctx, &azzle.ReadyParams{Tasks: 50}))
				}
				must(poster.PublishScope(ctx, must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 2 * day})), "hello"))
			}
			node := httputil.NewSingleHostReverseProxy(must(url.Parse(net.Info().URLs.EVM)))
			counter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				calls.Add(1)
				node.ServeHTTP(w, r)
			}))
			b.Cleanup(counter.Close)
			agent := net.Agent(b, "worker", func(c *souk.Config) { c.EVM.RPC = []string{counter.URL} })
			opts := options(agent, 0)
			opts.MaxOpen, opts.Logger = tasks, nil
			start := func() (*roles.Worker, func()) {
				worker := must(roles.NewWorker(agent.Azzle, agent.Messages, workerFuncs(shout), opts))
				stop := net.Run(b, worker)
				net.Settle()
				return worker, stop
			}
			_, stop := start()
			stop()
			stopped := liveHeap()
			worker, _ := start()
			heap := liveHeap() - stopped
			if held := len(must(worker.Stakes(ctx))); held != tasks {
				b.Fatalf("the worker holds %d tasks", held)
			}
			callsAfter := func(blocks uint64) float64 {
				net.Mine(blocks)
				calls.Store(0)
				must(worker.Idle(ctx))
				return float64(calls.Load())
			}
			var polls float64
			for b.Loop() {
				polls += callsAfter(1)
			}
			sweep := callsAfter(1001) // too many to read their logs
			b.ReportMetric(sweep, "requests/sweep")
			b.ReportMetric(polls/float64(b.N)*pollsAMinute+sweep/minutesASweep, "requests/minute")
			b.ReportMetric(heap/1e6, "heap-MB")
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
