package roles_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/money"
)

// claimByHand returns a poster's first task, funded, with a worker that no role plays.
func (m *market) claimByHand() azzle.TaskID {
	m.Settle()
	id := m.task(1).ID
	must(m.worker.Azzle.Ready(m.t.Context(), nil))
	must(m.worker.Azzle.Claim(m.t.Context(), id))
	m.Settle()
	return id
}

func (m *market) say(from, to *souk.Agent, key string, payload negotiation.Payload) {
	must(0, m.endpoint(from).Send(m.t.Context(), negotiation.NewThread(to.Azzle.Address(), "by hand"), key, payload))
}

func TestWithheldWorkEarnsLessAndReachesThePoster(t *testing.T) {
	m := newMarket(t)
	var got atomic.Value
	funcs := m.posterFuncs()
	funcs.Check = func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
		got.Store(string(work.Output))
		return roles.Verdict{}, nil
	}
	m.runVerifier(fairJudge)
	m.runPoster(funcs, 1)
	id := m.claimByHand()
	before := m.account(m.worker).AZL
	must(m.worker.Azzle.MarkDelivered(t.Context(), id))
	m.Advance(11 * time.Hour)
	m.testify(m.worker, id, m.sealed(m.receipt(id, "HELLO"), m.task(1).Total.Units()))
	m.Advance(3*day + time.Hour)
	task := m.want(1, azzle.Resolved, azzle.Split)
	if earned := m.account(m.worker).AZL.Sub(before); earned.Cmp(task.Total) >= 0 || got.Load() != "HELLO" {
		t.Errorf("the worker earned %s of %s, and the poster saw %v", earned, task.Total, got.Load())
	}
}

func TestAPosterWhoSleptThroughItsWindowCannotDenyTheWork(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(fairJudge)
	m.takeTurns(3, shout)
	m.runWorker(workerFuncs(shout))
	m.Advance(2 * day)
	m.runPoster(m.posterFuncs(), 1)
	m.Advance(3*day + time.Hour)
	m.want(1, azzle.Resolved, azzle.WorkerWins)
}

func TestAWorkerGainsNothingByDisputingBeforeThePosterCanPay(t *testing.T) {
	m := newMarket(t)
	m.runVerifier(fairJudge)
	m.runPoster(m.posting(func(job *roles.Job) { job.Supervisor, job.VetoWindow = common.Address{1}, time.Hour }), 1)
	id := m.claimByHand()
	receipt := m.receipt(id, "HELLO")
	must(m.worker.Azzle.MarkDelivered(t.Context(), id))
	m.say(m.worker, m.poster, "", negotiation.NewDeliveryNotice(receipt))
	m.Settle()
	must(m.worker.Azzle.OpenDispute(t.Context(), id, common.Hash{1}))
	m.testify(m.worker, id, receipt)
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.Split)
}

func TestEvidenceWithoutAStatementCounts(t *testing.T) {
	for name, c := range map[string]struct {
		showsWork, lists bool
		want             azzle.Outcome
	}{
		"with the work":           {true, true, azzle.WorkerWins},
		"by the poster's copy":    {false, true, azzle.WorkerWins},
		"not the hashes on chain": {true, false, azzle.PosterWins},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			funcs := m.posterFuncs()
			funcs.Check = func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
				return roles.Verdict{}, nil
			}
			m.runVerifier(fairJudge)
			m.runPoster(funcs, 1)
			id, committed := m.claimByHand(), common.Hash{0xab}
			receipt := m.receipt(id, "HELLO")
			must(m.worker.Azzle.MarkDelivered(t.Context(), id))
			m.say(m.worker, m.poster, "", negotiation.NewDeliveryNotice(receipt))
			m.Settle()
			evidence := &negotiation.DisputeEvidence{
				TaskID: id.String(), DisputeID: "1", Claim: negotiation.ClaimPayment, ReceiptHash: receipt.Hash.Hex(), EvidenceHashes: []string{"see the log"},
			}
			if c.lists {
				evidence.EvidenceHashes = append(evidence.EvidenceHashes, "0x"+strings.ToUpper(committed.Hex()[2:]))
			}
			if m.say(m.worker, m.verifier, "", evidence); c.showsWork {
				m.say(m.worker, m.verifier, "", negotiation.NewDeliveryNotice(receipt))
			}
			m.Settle() // The message is quicker than the transaction.
			must(m.worker.Azzle.SubmitEvidence(t.Context(), id, committed))
			if m.Advance(3*day + time.Minute); !c.lists {
				m.Advance(day)
			}
			m.want(1, azzle.Resolved, c.want)
		})
	}
}

func TestASignedDealHoldsForNoOtherTask(t *testing.T) {
	m := newMarket(t)
	ctx, direct := t.Context(), m.poster.Messages
	var statement atomic.Value
	m.poster.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		var envelope struct{ Payload struct{ Statement string } }
		if json.Unmarshal(body, &envelope) == nil && envelope.Payload.Statement != "" {
			statement.Store(envelope.Payload.Statement)
		}
		return direct.Send(ctx, to, body)
	}}
	scopes := map[uint64]string{}
	m.runVerifier(func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		scopes[c.Task.ID.Number] = c.Task.Scope
		return fairJudge(ctx, c)
	})
	funcs := m.hiring(nil)
	funcs.Check = func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
		return roles.Verdict{}, nil
	}
	m.runWorker(m.forHire(4 * money.Dollar))
	stop := m.runPoster(funcs, 0)
	m.Settle()
	stop()
	hired, client := m.want(1, azzle.Disputed, 0), m.poster.Azzle

	// A twin differs only in its number and scope, and its poster shows the first one's deal.
	must(client.Ready(ctx, nil))
	twin := must(client.Post(ctx, &azzle.PostParams{Amount: hired.Total, Deadline: hired.Deadline}))
	must(client.PublishScope(ctx, twin, "goodbye"))
	m.Settle()
	must(client.Fund(ctx, twin))
	m.Settle()
	text := statement.Load().(string)
	must(client.OpenDispute(ctx, twin, crypto.Keccak256Hash([]byte(text))))
	m.Settle()
	m.say(m.poster, m.verifier, "", &negotiation.DisputeEvidence{
		TaskID: twin.String(), DisputeID: "2", Claim: negotiation.ClaimQuality, EvidenceHashes: []string{}, Statement: text,
	})
	m.Advance(4*day + time.Hour)
	if m.want(2, azzle.Resolved, azzle.WorkerWins); scopes[1] != "hello" || scopes[2] != "goodbye" {
		t.Errorf("the judge went by %v", scopes)
	}
}

func TestAScopePublishedAfterTheClaimWasNotClaimed(t *testing.T) {
	m := newMarket(t)
	stop := m.runWorker(workerFuncs(shout))
	early := m.postByHand()
	stop()
	client := m.poster.Azzle
	must(client.Ready(t.Context(), nil))
	late := must(client.Post(t.Context(), &azzle.PostParams{Amount: m.job().Reward, Duration: day}))
	must(m.worker.Azzle.Ready(t.Context(), nil))
	must(m.worker.Azzle.Claim(t.Context(), late))
	must(client.PublishScope(t.Context(), late, "hello"))
	if got := must(client.ScopeAtClaim(t.Context(), early)) + "/" + must(client.ScopeAtClaim(t.Context(), late)); got != "hello/" {
		t.Errorf("the claimed scopes are %q", got)
	}
}

func TestAWorkerWaitsForThePosterToSignForTheTask(t *testing.T) {
	m := newMarket(t)
	var lost atomic.Bool
	lost.Store(true)
	direct := m.poster.Messages
	m.poster.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if lost.Load() && bytes.Contains(body, []byte("TaskAcceptance")) {
			return nil
		}
		return direct.Send(ctx, to, body)
	}}
	m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.hiring(nil), 0)
	m.Settle()
	m.want(1, azzle.Active, 0)
	lost.Store(false)
	m.Advance(61 * time.Minute)
	m.want(1, azzle.Completed, 0)
}

func TestAFloodOfRequestsGetsFewAttestationsAndShutsOutNobody(t *testing.T) {
	m := newMarket(t)
	var calls atomic.Int32
	m.Run(t, must(roles.NewVerifier(m.verifier.Azzle, m.verifier.Messages, roles.VerifierFuncs{
		Judge: fairJudge,
		Attest: func(context.Context, *azzle.Task, *roles.Delivery) (roles.Verdict, error) {
			calls.Add(1)
			return roles.Verdict{Accept: true}, nil
		},
	}, options(m.verifier, 0))))
	m.runWorker(workerFuncs(shout))
	id := m.postByHand()
	must(m.poster.Azzle.Fund(t.Context(), id))
	for i := range 40 {
		statement := must(json.Marshal(map[string]any{"receipt": m.receipt(id, fmt.Sprint(i)).JSON()}))
		m.say(m.poster, m.verifier, "", &negotiation.DisputeEvidence{
			TaskID: id.String(), DisputeID: "souk/attestation", Claim: negotiation.ClaimOther, EvidenceHashes: []string{}, Statement: string(statement),
		})
		m.Settle()
	}
	if n := calls.Load(); n < 32 || n > 34 {
		t.Errorf("Attest was called %d times", n)
	}
	m.poster = m.Agent(t, "another")
	m.runPoster(m.posting(func(job *roles.Job) {
		job.Quorum = roles.Quorum{Verifiers: []common.Address{m.verifier.Azzle.Address()}, Need: 1}
	}), 1)
	m.Settle()
	m.want(2, azzle.Completed, 0)
}

func TestAPosterOnAZZLEsSDKIsHeardAndHeldToItsPrivateScope(t *testing.T) {
	m := newMarket(t)
	ctx, client, poster, reward := t.Context(), m.poster.Azzle, m.endpoint(m.poster), m.job().Reward
	m.runVerifier(func(ctx context.Context, c *roles.Case) (roles.Ruling, error) {
		if c.Poster == nil || c.Poster.Claim != roles.ClaimQuality || len(c.Poster.Hashes) != 1 {
			t.Errorf("the poster's evidence is %+v", c.Poster)
		}
		return fairJudge(ctx, c)
	})
	direct := m.worker.Messages
	m.worker.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if bytes.Contains(body, []byte("posterTaskSignature")) {
			t.Error("the worker has a task signature that the poster never gave")
		}
		return direct.Send(ctx, to, body)
	}}
	m.runWorker(workerFuncs(shout))
	must(client.Ready(ctx, nil))
	id, thread := must(client.Post(ctx, &azzle.PostParams{Amount: reward, Duration: day})), negotiation.NewThread(m.worker.Azzle.Address(), "theirs")
	must(poster.Propose(ctx, thread, negotiation.Task{
		Type: "general", Title: "Shout", Description: "hello", Criteria: negotiation.Criteria{Mode: negotiation.Deterministic},
		Compensation: negotiation.Compensation{Amount: negotiation.Amount(reward.Units().String())},
	}, id.String()))
	m.Settle()
	must(0, poster.Receive(ctx, func(*negotiation.Message) error { return nil }))
	own := m.poster.Messages
	m.poster.Messages = detour{own, func(ctx context.Context, to common.Address, body []byte) error {
		return own.Send(ctx, to, bytes.ReplaceAll(body, []byte("posterTaskSignature"), []byte("unknown")))
	}}
	must(m.endpoint(m.poster).Sign(ctx, thread))
	must(client.Fund(ctx, id))
	m.Settle()
	must(client.PublishScope(ctx, id, "something else"))
	must(client.OpenDispute(ctx, id, common.Hash{1}))
	m.say(m.poster, m.verifier, "", &negotiation.DisputeEvidence{
		TaskID: id.String(), DisputeID: "1", Claim: negotiation.ClaimQuality, EvidenceHashes: []string{common.Hash{1}.Hex()},
	})
	m.Advance(3*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.WorkerWins)
}
