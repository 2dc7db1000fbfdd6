package roles_test

import (
	"testing"

	"github.com/souk/souk"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/storetest"
)

func TestFleetDoesAV1HireOnceWhicheverProcessSignedIt(t *testing.T) {
	storetest.Server(t)
	m := newMarketV1(t, nil)
	ctx, client := t.Context(), m.poster.AzzleV1
	workers := m.fleet("worker", 3, func(c *souk.Config) { c.Azzle.Market = "v1" })
	_, stop := m.runWorker(workers[0], m.working(shout))
	deal := m.proposeByHand("hello", 2*day)
	for _, worker := range workers[1:] {
		m.runWorker(worker, m.working(shout))
	}
	m.Settle()
	stop()
	must(client.Ready(ctx, &v1.ReadyParams{Direct: true}))
	for number := range uint64(2) {
		m.createByHand(deal.Ours.Digest, deal.Ours.Price, must(deal.Terms()))
		must(client.Fund(ctx, client.TaskID(number+1)))
	}
	proofs := func() int {
		m.Settle()
		return len(must(client.Task(ctx, client.TaskID(1))).Proofs) + len(must(client.Task(ctx, client.TaskID(2))).Proofs)
	}
	storetest.Eventually(t, "the hire is done", func() bool { return proofs() > 0 })
	if n := proofs(); n != 1 {
		t.Errorf("%d tasks were done for one deal", n)
	}
}

func TestFleetKeepsASeatForASignedV1Hire(t *testing.T) {
	storetest.Server(t)
	for name, want := range map[string]func(*marketV1){
		"running": (*marketV1).wantOneHireASeat, "draining": (*marketV1).wantADrainToDoAHire, "listed": (*marketV1).wantASeatForAListing,
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarketV1(t, nil)
			m.worker = m.fleet("worker", 1, func(c *souk.Config) { c.Azzle.Market = "v1" })[0]
			want(m)
		})
	}
}
