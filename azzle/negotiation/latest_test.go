package negotiation_test

import (
	"testing"
	"time"

	n "github.com/souk/souk/azzle/negotiation"
)

func TestLatestDealsSkipThreadsWithNoOffer(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	for i, name := range []string{"old", "newer", "newest"} {
		w.now = w.now.Add(time.Second)
		must(poster.Propose(t.Context(), n.NewThread(worker.address(), name), job(int64(i+1)), ""))
	}
	w.now = w.now.Add(time.Second)
	want(t, poster.Keep(t.Context(), n.NewThread(worker.address(), "silent")), nil)
	deals := must(n.LatestDeals(t.Context(), w.db, 2))
	equal(t, "deals", len(deals), 2)
	equal(t, "the first price", deals[0].Ours.Price.Int64(), 3)
	equal(t, "the second price", deals[1].Ours.Price.Int64(), 2)
}
