package roles_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

// receipt is an unsigned one, as AZZLE's SDK makes them.
func (m *market) receipt(id azzle.TaskID, output string) *settlement.Receipt {
	return must(settlement.NewReceipt(settlement.Work{
		TaskID: id.String(), Worker: m.worker.Azzle.Address(), CompletedAt: m.Now(),
		Artifacts: []settlement.Artifact{must(settlement.InlineOutput([]byte(output), ""))},
	}))
}

// testify commits a party to a receipt, and shows it to the verifier.
func (m *market) testify(party *souk.Agent, id azzle.TaskID, receipt *settlement.Receipt) {
	statement := must(json.Marshal(map[string]any{"claim": "other", "receipt": receipt.JSON()}))
	must(party.Azzle.SubmitEvidence(m.t.Context(), id, crypto.Keccak256Hash(statement)))
	must(0, m.endpoint(party).Send(m.t.Context(), negotiation.NewThread(m.verifier.Azzle.Address(), "by hand"), "", &negotiation.DisputeEvidence{
		TaskID: id.String(), DisputeID: "1", Claim: negotiation.ClaimOther, EvidenceHashes: []string{}, Statement: string(statement),
	}))
}

func TestAWorkerCannotShowTheVerifierOtherWork(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		if !c.Swapped || !c.Poster.Work.Signed {
			t.Errorf("the judge sees %+v", c)
		}
		return fairJudge(ctx, c)
	})
	stop := m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	stop()
	id := m.want(1, azzle.Disputed, 0).ID
	m.testify(m.worker, id, m.receipt(id, "HELLO"))
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.PosterWins)
}

func TestAPosterCannotShowMadeUpOrReplacedWork(t *testing.T) {
	for _, madeUp := range []bool{true, false} {
		t.Run(fmt.Sprint("made up: ", madeUp), func(t *testing.T) {
			m := newMarket(t)
			worker := workerFuncs(mumble)
			worker.Revise = func(ctx context.Context, task *azzle.Task, _ roles.Part, _ string) ([]byte, error) {
				return shout(ctx, task)
			}
			var first atomic.Pointer[settlement.Receipt]
			poster := m.posterFuncs()
			poster.Check = func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{Revise: first.CompareAndSwap(nil, work.Receipt)}, nil
			}
			m.runVerifier(fairJudge)
			m.runWorker(worker)
			stop := m.runPoster(poster, 1)
			m.Settle()
			stop()
			id, shown := m.want(1, azzle.Disputed, 0).ID, first.Load()
			if madeUp {
				shown = m.receipt(id, "nonsense")
			}
			m.testify(m.poster, id, shown)
			m.Advance(3*day + time.Hour)
			m.want(1, azzle.Resolved, azzle.Split) // The worker's work is judged, but the poster denies getting it.
		})
	}
}

func TestAPosterPaysForUnsignedWorkInAZZLEsOwnNotice(t *testing.T) {
	m := newMarket(t)
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	id, worker := m.task(1).ID, m.endpoint(m.worker)
	must(m.worker.Azzle.Ready(t.Context(), nil))
	must(m.worker.Azzle.Claim(t.Context(), id))
	m.Settle()
	thread := negotiation.NewThread(m.poster.Azzle.Address(), "mine")
	must(0, worker.Send(t.Context(), thread, "", negotiation.NewDeliveryNotice(m.receipt(id, "HELLO"))))
	m.Settle()
	m.want(1, azzle.Completed, 0)
	thanked := false
	must(0, worker.Receive(t.Context(), func(message *negotiation.Message) error {
		_, accepts := message.Payload.(*negotiation.AcceptDelivery)
		thanked = accepts && message.Thread == thread
		return nil
	}))
	if !thanked {
		t.Error("no AcceptDelivery came in the worker's thread")
	}
}

func TestAWorkerTakesAProposalOnlyFromTheTasksPoster(t *testing.T) {
	m := newMarket(t)
	ctx, client, job := t.Context(), m.poster.Azzle, m.job()
	m.runWorker(workerFuncs(shout))
	must(client.Ready(ctx, nil))
	id := must(client.Post(ctx, &azzle.PostParams{Amount: job.Reward, Duration: day}))
	thread := negotiation.NewThread(m.worker.Azzle.Address(), "theirs")
	task := negotiation.Task{
		Type: "general", Title: "Shout", Description: "hello", Criteria: negotiation.Criteria{Mode: negotiation.Deterministic},
		Compensation: negotiation.Compensation{Amount: negotiation.Amount(job.Reward.Units().String())},
	}
	must(m.endpoint(m.Agent(t, "stranger")).Propose(ctx, thread, task, id.String()))
	m.Settle()
	m.want(1, azzle.Posted, 0)

	poster := m.endpoint(m.poster)
	must(poster.Propose(ctx, thread, task, id.String()))
	m.Settle()
	must(client.Fund(ctx, id))
	m.Settle()
	var output []byte
	must(0, poster.Receive(ctx, func(message *negotiation.Message) error {
		if notice, ok := message.Payload.(*negotiation.DeliveryNotice); ok && message.Thread == thread {
			output = must(must(notice.Receipt(thread.Peer)).Output())
		}
		return nil
	}))
	if string(output) != "HELLO" || must(poster.Deal(ctx, thread)).TheirSignature == "" {
		t.Errorf("the worker delivered %q, or did not sign", output)
	}
}

// patchy is a transport on which posters come and go.
type patchy struct {
	negotiation.Transport
	online *atomic.Bool
}

func (p patchy) Reachable(context.Context, common.Address) (bool, error) { return p.online.Load(), nil }

func TestAWorkerClaimsOnlyOnceItCanReachThePoster(t *testing.T) {
	m := newMarket(t)
	var online atomic.Bool
	m.worker.Messages = patchy{m.worker.Messages, &online}
	m.runWorker(workerFuncs(shout))
	m.postByHand()
	m.want(1, azzle.Posted, 0)
	online.Store(true)
	m.Advance(10 * time.Minute)
	m.want(1, azzle.Claimed, 0)
}

type shelf string

func (s shelf) Put(context.Context, []byte) (string, error) { return string(s), nil }

func TestHostedWorkIsPaidOnlyIfItMatchesItsHash(t *testing.T) {
	work := bytes.Repeat([]byte("HELLO"), 10_000)
	for served, want := range map[string]azzle.State{string(work): azzle.Completed, "other": azzle.Disputed} {
		t.Run(want.String(), func(t *testing.T) {
			m := newMarket(t)
			host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, served) }))
			t.Cleanup(host.Close)
			hosting, fetching := options(m.worker, 0), options(m.poster, 1)
			hosting.Artifacts = shelf(host.URL)
			fetching.Fetcher = artifact.NewFetcher(&artifact.Policy{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
			poster := m.posterFuncs()
			poster.Check = func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{Accept: true}, nil
			}
			m.Run(t, must(roles.NewWorker(m.worker.Azzle, m.worker.Messages, workerFuncs(func(context.Context, *azzle.Task) ([]byte, error) { return work, nil }), hosting)))
			m.Run(t, must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, poster, fetching)))
			m.Settle()
			m.want(1, want, 0)
		})
	}
}

func TestAQuorumOfBondedVerifiersDecidesPayment(t *testing.T) {
	for name, c := range map[string]struct {
		need  int
		agree bool
		want  azzle.State
	}{
		"met":                      {1, true, azzle.Completed},
		"the unbonded count not":   {2, true, azzle.Active},
		"the bonded one disagrees": {2, false, azzle.Disputed},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			quorum := roles.Quorum{Need: c.need}
			for _, agent := range []*souk.Agent{m.verifier, m.Agent(t, "unbonded")} {
				quorum.Verifiers = append(quorum.Verifiers, agent.Azzle.Address())
				m.Run(t, must(roles.NewVerifier(agent.Azzle, agent.Messages, roles.VerifierFuncs{
					Judge: fairJudge,
					Attest: func(_ context.Context, task *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
						return roles.Verdict{Accept: c.agree && isShouted(task, work)}, nil
					},
				}, options(agent, 0))))
			}
			m.runWorker(workerFuncs(shout))
			m.runPoster(m.posting(func(job *roles.Job) { job.Quorum = quorum }), 1)
			m.Settle()
			if m.want(1, c.want, 0); c.want == azzle.Active {
				m.Advance(11 * time.Hour)
				m.want(1, azzle.Disputed, 0)
			}
		})
	}
}

func TestRunNamesTheFieldOfABadJob(t *testing.T) {
	m := newMarket(t)
	worker := m.worker.Azzle.Address()
	for field, edit := range map[string]func(*roles.Job){
		"Hire.Worker":  func(j *roles.Job) { j.Hire = &roles.Hire{} },
		"Hire.Opening": func(j *roles.Job) { j.Hire = &roles.Hire{Worker: worker, Opening: j.Reward.Add(j.Reward)} },
		"Vet":          func(j *roles.Job) { j.Hire = &roles.Hire{Worker: worker, Capabilities: []string{"any"}} },
		"Duration": func(j *roles.Job) {
			j.Hire = &roles.Hire{Worker: worker, Schedule: roles.Schedule{Every: day, Periods: 2}}
		},
		"Share": func(j *roles.Job) {
			j.Hire = &roles.Hire{Worker: worker, Schedule: roles.Schedule{Milestones: []roles.Milestone{{}}}}
		},
		"Quorum.Need": func(j *roles.Job) { j.Quorum.Need = 1 },
		"10 hours":    func(j *roles.Job) { j.Supervisor, j.VetoWindow = worker, day },
		"Earned":      func(j *roles.Job) { j.Requests = 1 },
		"Supervisor":  func(j *roles.Job) { j.VetoWindow = time.Hour },
	} {
		err := must(roles.NewPoster(m.poster.Azzle, m.poster.Messages, m.posting(edit), nil)).Run(t.Context())
		if err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: %v", field, err)
		}
	}
}

func TestAWorkerSignsNoNewScopeAfterItsClaim(t *testing.T) {
	m := newMarket(t)
	m.runWorker(workerFuncs(shout))
	id, poster := m.postByHand(), m.endpoint(m.poster)
	task := m.want(1, azzle.Claimed, 0)
	const scope = "move a mountain"
	terms := fmt.Sprintf(`{"deadline":%d}`, task.Deadline.Unix())
	criteria := crypto.Keccak256Hash(crypto.Keccak256([]byte(scope)), []byte(terms))
	copy(criteria[:], "souk")
	for _, c := range []struct {
		name  string
		task  negotiation.Task
		signs bool
	}{
		{"openly", negotiation.Task{Description: scope, Criteria: negotiation.Criteria{SpecHash: criteria}, Metadata: map[string]any{"soukTerms": terms}}, false},
		{"in disguise", negotiation.Task{Description: "hello", Criteria: negotiation.Criteria{SpecHash: criteria}}, false},
		{"as AZZLE has", negotiation.Task{Description: "hello"}, true},
	} {
		thread := negotiation.NewThread(task.Worker, c.name)
		c.task.Type, c.task.Title, c.task.Criteria.Mode, c.task.Deadline = "general", c.name, negotiation.Subjective, task.Deadline
		c.task.Compensation.Amount = negotiation.Amount(task.Total.Units().String())
		must(poster.Propose(t.Context(), thread, c.task, id.String()))
		m.Settle()
		must(0, poster.Receive(t.Context(), func(*negotiation.Message) error { return nil }))
		if signed := must(poster.Deal(t.Context(), thread)).TheirSignature != ""; signed != c.signs {
			t.Errorf("%s: signed is %t", c.name, signed)
		}
	}
}

func TestAWorkerCannotWinPayForPartsThatItSkipped(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(fairJudge)
	stop := m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.hiring(func(h *roles.Hire) { h.Schedule = roles.Schedule{Every: time.Hour, Periods: 8} }), 0)
	m.Settle()
	stop()
	id := m.want(1, azzle.Active, 0).ID
	must(m.worker.Azzle.OpenDispute(t.Context(), id, common.Hash{1}))
	m.testify(m.worker, id, m.receipt(id, "HELLO"))
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.PosterWins)
}
