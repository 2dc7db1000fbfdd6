package evm_test

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

func (a *anvil) azzle(name string, market azzle.Market) *azzle.Client {
	s := a.sender(name, a.url, evm.SenderOptions{})
	return must(azzle.New(s.Client(), must(azzle.ParseManifest(a.Manifests[string(market)])), &azzle.Options{Sender: s}))
}

func TestTaskAndDispute(t *testing.T) {
	for _, market := range []azzle.Market{azzle.Standard, azzle.Micro} {
		t.Run(string(market), func(t *testing.T) {
			a, ctx := startAnvil(t), t.Context()
			poster, worker, verifier := a.azzle("poster", market), a.azzle("worker", market), a.azzle("verifier", market)
			reward := must(poster.AZLFor(ctx, 20*money.Dollar))
			earnings := func() money.Amount {
				var b evm.Batch
				balance := evm.Read(&b, a.AZL, erc20.PackBalanceOf(worker.Address()), erc20.UnpackBalanceOf)
				must(must(evm.Dial(ctx, chainID, []string{a.url}, nil)).Do(ctx, &b))
				return worker.AZL().Units(balance.Value)
			}
			deliver := func() azzle.TaskID {
				must(poster.Ready(ctx, &azzle.ReadyParams{Escrow: reward}))
				id := must(poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 48 * time.Hour}))
				must(worker.Ready(ctx, &azzle.ReadyParams{Claim: id}))
				must(worker.Claim(ctx, id))
				must(poster.Fund(ctx, id))
				must(worker.MarkDelivered(ctx, id))
				return id
			}
			must(a.sender("owner", a.url, evm.SenderOptions{}).Send(ctx, "", "", func(context.Context) (*evm.Call, error) {
				return &evm.Call{To: a.AZL, Data: must(contracts.Pack("Token", "mint", poster.Address(), reward.Add(reward).Units()))}, nil
			}))

			id := deliver()
			must(poster.Complete(ctx, id))
			equal(t, "the state", must(worker.Task(ctx, id)).State, azzle.Completed)
			equal(t, "the worker's pay", earnings().String(), reward.String())
			if _, err := verifier.Claim(ctx, id); !errors.Is(err, azzle.ErrWrongState) {
				t.Fatalf("claiming a completed task: %v", err)
			}

			id = deliver()
			must(worker.OpenDispute(ctx, id, common.Hash{1}))
			a.do("evm_mine", must(worker.Task(ctx, id)).Dispute.EvidenceDeadline.Unix()+1)
			must(verifier.Rule(ctx, id, azzle.Split, 2500))
			task := must(poster.Task(ctx, id))
			equal(t, "the state", task.State, azzle.Resolved)
			equal(t, "the outcome", task.Outcome, azzle.Split)
			quarter := reward.Asset().Units(new(big.Int).Rsh(reward.Units(), 2))
			equal(t, "the worker's pay", earnings().String(), reward.Add(quarter).String())

			for _, party := range []*azzle.Client{poster, worker, verifier} {
				a.ok(party.Gate().Reconcile(ctx))
				totals := must(party.Gate().Totals(ctx))
				equal(t, "reserved", totals.Spend.Reserved, 0)
				equal(t, "gas", totals.Gas.Total.String(), ether.MustParse("10000").Sub(a.etherOf(party.Address())).String())
			}
		})
	}
}
