package negotiation_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	n "github.com/souk/souk/azzle/negotiation"
)

var errOffline = errors.New("offline")

func TestOverlappingLimitsCloseInsideBothAndOthersEnd(t *testing.T) {
	w, poster, worker := newWorld(t, marketV1)
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[bool]int{}
	for i := range 60 {
		scale := []int64{4, 100, 1 << 60}[i%3]
		most, least := 1+random.Int64N(scale), 1+random.Int64N(scale)
		bid, ask := 1+random.Int64N(most), least+random.Int64N(scale)
		task := jobV1(bid/3, bid-bid/3)
		task.Description = fmt.Sprint(i)
		thread := n.NewThread(worker.address(), task.Description)
		must(poster.Propose(t.Context(), thread, task, ""))
		p, k := haggle(poster, worker, thread.ID, concede(bid, most), concede(ask, least))

		name := fmt.Sprintf("poster %d to %d, worker %d to %d", bid, most, ask, least)
		outcomes[least <= most]++
		if least > most {
			later := w.now.Add(n.OfferLifetime)
			equal(t, name+": ended", p.Stage(later) == n.Ended && k.Stage(later) == n.Ended && (p.Declined || k.Declined), true)
			equal(t, name+": bounded", max(p.Rounds, k.Rounds) <= n.MaxRounds, true)
			continue
		}
		equal(t, name+": agreed", p.Stage(w.now) == n.Agreed && k.Stage(w.now) == n.Agreed && p.Ours.Digest == k.Ours.Digest, true)
		price := must(p.Terms()).TotalAmount.Int64()
		equal(t, name+": inside both", least <= price && price <= most, true)
	}
	equal(t, "both kinds were drawn", min(outcomes[true], outcomes[false]) > 10, true)
}

func TestADealSurvivesRepeatsNoiseAndRestarts(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	for from, to := range map[*party]*party{poster: worker, worker: poster} {
		from.fault = func(text []byte) (bool, error) {
			if !bytes.Contains(text, []byte("negotiationId")) {
				return false, nil // Every link is missed.
			}
			to.inbox = append(to.inbox, letter{from.sender(), text}, letter{from.sender(), []byte("pong")})
			return true, nil
		}
	}
	agree(poster, worker, job(100))
	for _, turn := range [][2]*party{{poster, worker}, {worker, poster}} {
		turn[0].restart()
		must(turn[0].Sign(t.Context(), turn[1].thread()))
		equal(t, "messages", len(turn[1].read()), 1)
	}
	equal(t, "poster's stage", must(poster.Deal(t.Context(), worker.thread())).Stage(w.now), n.Signed)
	equal(t, "worker's stage", must(worker.Deal(t.Context(), poster.thread())).Stage(w.now), n.Signed)
	want(t, errors.Join(poster.refused...), n.ErrPlainText)
}

func TestSendingResumesWithTheSameBytesInOrder(t *testing.T) {
	for _, delivered := range []bool{false, true} {
		t.Run(fmt.Sprint("delivered=", delivered), func(t *testing.T) {
			_, poster, worker := newWorld(t, micro)
			worker.fault = func(text []byte) (bool, error) {
				if bytes.Contains(text, []byte("negotiationId")) {
					return delivered, errOffline
				}
				return true, nil
			}
			want(t, worker.Send(t.Context(), poster.thread(), "", notice), errOffline)
			worker.fault = nil
			worker.restart()
			for _, key := range []string{"next", "", "next"} {
				want(t, worker.Send(t.Context(), poster.thread(), key, notice), nil)
			}
			got := poster.read()
			equal(t, "messages", len(got), 2)
			equal(t, "order", got[0].Order+got[1].Order, n.InOrder+n.InOrder)
		})
	}
}

func TestAFailedHandlerSeesItsMessageAgainButConcedesOnce(t *testing.T) {
	_, poster, worker := newWorld(t, micro)
	must(poster.Propose(t.Context(), worker.thread(), job(100), ""))
	for range 2 {
		want(t, worker.Receive(t.Context(), func(m *n.Message) error {
			equal(t, "rounds", must(worker.Respond(t.Context(), m.Thread, concede(500, 200))).Rounds, 1)
			return errOffline
		}), errOffline)
	}
	equal(t, "offers", len(poster.read()), 1)
}

func TestALapsedOfferBindsNobody(t *testing.T) {
	w, poster, worker := newWorld(t, marketV1)
	task := jobV1(30, 70)
	digest := must(poster.Propose(t.Context(), worker.thread(), task, "")).Ours.Digest
	w.now = w.now.Add(n.OfferLifetime)
	m := poster.takes(worker, worker.first(&n.TaskCounterOffer{Task: task, Digest: digest}))
	equal(t, "stage after a late agreement", m.Deal.Stage(w.now), n.OurTurn)
	must(poster.Respond(t.Context(), m.Thread, concede(100, 100)))
	w.now = w.now.Add(n.OfferLifetime)
	_, err := poster.Sign(t.Context(), m.Thread)
	want(t, err, n.ErrExpired)
}

func TestConcurrentSendersShareOneChain(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	var mu sync.Mutex
	worker.fault = func(text []byte) (bool, error) {
		mu.Lock()
		defer mu.Unlock()
		poster.inbox = append(poster.inbox, letter{worker.sender(), text})
		return false, nil
	}
	var senders sync.WaitGroup
	for i := range 12 {
		worker.restart()
		end := worker.Endpoint
		senders.Go(func() {
			if err := end.Send(t.Context(), poster.thread(), fmt.Sprint(i%6), partial); err != nil {
				t.Error(err)
			}
		})
	}
	senders.Wait()
	sent := w.envelopesTo(poster)
	equal(t, "requests", len(sent), 6)
	slices.SortFunc(sent, func(a, b *n.Envelope) int { return int(a.Sequence - b.Sequence) })
	for i, e := range sent[1:] {
		equal(t, "previous hash", e.PreviousHash, sent[i].Hash)
	}
}

func TestAnAgreementThatLapsesUnsignedFreesItsDigest(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	digest := must(poster.Propose(t.Context(), worker.thread(), job(100), "")).Ours.Digest
	agreement := &n.TaskCounterOffer{Task: job(100), Digest: digest}
	poster.takes(worker, worker.first(agreement))
	w.now = w.now.Add(n.OfferLifetime)
	poster.takes(worker, worker.first(agreement))
	want(t, poster.Forget(t.Context(), worker.thread()), nil)
	_, err := poster.Propose(t.Context(), n.NewThread(worker.address(), "again"), job(100), "")
	want(t, err, nil)
}

func TestAMessageRepeatedFromANewInstallationIsHeard(t *testing.T) {
	w, poster, worker := newWorld(t, micro)
	send := func() {
		for _, payload := range []n.Payload{&n.DeliveryNotice{TaskID: taskID}, partial} {
			want(t, worker.Send(t.Context(), poster.thread(), "", payload), nil)
		}
	}
	send()
	poster.inbox, worker.device = nil, n.Installation{9}
	worker.restart()
	send()
	equal(t, "envelopes, of which the costly one is not repeated", len(w.envelopesTo(poster)), 1)
	equal(t, "messages", len(poster.read()), 1)
}
