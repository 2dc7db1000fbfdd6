package roles_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/xmtp"
)

// sealed adds the worker's signature to a receipt for the first task.
func (m *market) sealed(receipt *settlement.Receipt, upTo *big.Int) *settlement.Receipt {
	work, manifest := receipt.Work, m.worker.Azzle.Manifest()
	signature := must(m.worker.Azzle.Signer().SignTypedData(m.t.Context(), &wallet.TypedData{
		Domain: wallet.Domain{Name: "Souk", Version: "1", ChainID: manifest.ChainID}, Type: "Delivery", Fields: []wallet.Field{
			wallet.AddressField("registry", manifest.TaskRegistry), wallet.Uint256Field("task", big.NewInt(1)),
			wallet.Bytes32Field("outputHash", work.Artifacts[0].Hash), wallet.Uint256Field("upTo", upTo),
		},
	}))
	seal := must(settlement.InlineOutput(fmt.Appendf(nil, `{"upTo":"%s","signature":"%#x"}`, upTo, signature), "application/vnd.souk.seal+json"))
	seal.Type = settlement.ArtifactLog
	work.Artifacts = append(work.Artifacts, seal)
	return must(settlement.NewReceipt(work))
}

// hireByTheHour returns a funded task of four periods, whose worker has stopped.
func (m *market) hireByTheHour(edit func(*roles.Job)) (task *azzle.Task, period *big.Int) {
	stop := m.runWorker(m.forHire(4 * money.Dollar))
	m.runPoster(m.posting(func(job *roles.Job) {
		job.Hire = &roles.Hire{Worker: m.worker.Azzle.Address(), Schedule: roles.Schedule{Every: time.Hour, Periods: 4}}
		edit(job)
	}), 1)
	m.Settle()
	stop()
	task = m.want(1, azzle.Active, 0)
	return task, new(big.Int).Rsh(task.Total.Units(), 2)
}

func TestNoRulingAwardsMoreThanThePartUnderWay(t *testing.T) {
	for name, c := range map[string]struct {
		ruling  *roles.Ruling // nil for a fair judge
		upTo    func(period *big.Int) *big.Int
		outcome azzle.Outcome
	}{
		"work for no part":   {nil, func(*big.Int) *big.Int { return big.NewInt(1) }, azzle.PosterWins},
		"a win with no work": {&roles.Ruling{Outcome: azzle.WorkerWins}, func(p *big.Int) *big.Int { return new(big.Int).Lsh(p, 1) }, azzle.Split},
		"a generous split":   {&roles.Ruling{Outcome: azzle.Split, WorkerBps: 9000}, func(p *big.Int) *big.Int { return p }, azzle.Split},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			m.runVerifier(func(ctx context.Context, dispute *roles.Case) (roles.Ruling, error) {
				if c.ruling != nil {
					return *c.ruling, nil
				}
				return fairJudge(ctx, dispute)
			})
			task, period := m.hireByTheHour(func(*roles.Job) {})
			before := m.account(m.worker).AZL
			must(m.worker.Azzle.OpenDispute(t.Context(), task.ID, common.Hash{1}))
			m.testify(m.worker, task.ID, m.sealed(m.receipt(task.ID, "HELLO"), c.upTo(period)))
			m.Advance(3*day + time.Hour)
			if got := m.account(m.worker).AZL.Sub(before); got.Units().Cmp(period) > 0 {
				t.Errorf("the worker got %s of %s", got, task.Total)
			}
			m.want(1, azzle.Resolved, c.outcome)
		})
	}
}

func TestOnePartsAttestationDoesNotPayForTheNext(t *testing.T) {
	m := newMarket(t)
	m.Run(t, must(roles.NewVerifier(m.verifier.Azzle, m.verifier.Messages, roles.VerifierFuncs{
		Judge: fairJudge,
		Attest: func(_ context.Context, _ *azzle.Task, work *roles.Delivery) (roles.Verdict, error) {
			return roles.Verdict{Accept: work.Part.Index == 0}, nil
		},
	}, options(m.verifier, 0))))
	task, period := m.hireByTheHour(func(job *roles.Job) {
		job.Quorum = roles.Quorum{Verifiers: []common.Address{m.verifier.Azzle.Address()}, Need: 1}
	})
	work := m.receipt(task.ID, "HELLO")
	for n := range uint(2) {
		notice := negotiation.NewDeliveryNotice(unbound(m.sealed(work, new(big.Int).Lsh(period, n))))
		must(0, m.endpoint(m.worker).Send(t.Context(), negotiation.NewThread(task.Poster, "again"), "", notice))
		m.Advance(3 * time.Hour)
	}
	if released := m.task(1).Released; released.Units().Cmp(period) != 0 {
		t.Errorf("%s of %s is released for one attested period", released, task.Total)
	}
}

// unbound leaves a receipt with only AZZLE's hash, which does not cover its artifacts.
func unbound(receipt *settlement.Receipt) *settlement.Receipt {
	var fields jsjson.Object
	must(0, json.Unmarshal(receipt.JSON(), &fields))
	delete(fields, "soukContentHash")
	fields["receiptHash"] = crypto.Keccak256Hash(jsjson.Canonical(fields, "receiptHash")).Hex()
	return must(settlement.ParseReceipt(jsjson.Sorted(fields)))
}

func TestAPaddedReceiptDoesNotSilenceThePoster(t *testing.T) {
	m := newMarket(t)
	direct := m.poster.Messages
	m.poster.Messages = detour{direct, func(ctx context.Context, to common.Address, body []byte) error {
		if len(body) > xmtp.MaxContentSize {
			return nil
		}
		return direct.Send(ctx, to, body)
	}}
	task, period := m.hireByTheHour(func(*roles.Job) {})
	text := m.sealed(m.receipt(task.ID, "hm"), period).JSON()
	padded := must(settlement.ParseReceipt(slices.Insert(text, 1, bytes.Repeat([]byte(" "), 750_000)...)))
	must(0, m.endpoint(m.worker).Send(t.Context(), negotiation.NewThread(task.Poster, "padded"), "", negotiation.NewDeliveryNotice(padded)))
	m.Settle()
	// Only the poster will tell the verifier that the task has more than one part.
	must(m.worker.Azzle.OpenDispute(t.Context(), task.ID, common.Hash{1}))
	m.runVerifier(func(context.Context, *roles.Case) (roles.Ruling, error) {
		return roles.Ruling{Outcome: azzle.WorkerWins}, nil
	})
	m.Advance(4*day + time.Minute)
	m.want(1, azzle.Resolved, azzle.Split)
}
