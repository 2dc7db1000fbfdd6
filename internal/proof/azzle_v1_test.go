package proof_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/money"
)

// tasksToFund is more than the number in any key.
const tasksToFund = 200

// countFundings starts with tasks that the agent has made for itself. V1's escrow would take any amount for each.
func (w *world) countFundings() {
	at, agent, entry := must(contracts.Genesis(nil))(w), contracts.Named("poster").Address, big.NewInt(20e6)
	hire := bindings.NewTaskRegistry().PackCreateTask(agent, at.USDC, price.Units(), 0, common.Hash{}, big.NewInt(1e10), false, nil, common.Big0, common.Big0)
	e := w.startEVM(append([]contracts.Call{
		{From: agent, To: at.USDC, Data: bindings.NewERC20().PackApprove(at.V1.AgentDepositVault, entry)},
		{From: agent, To: at.V1.AgentDepositVault, Data: bindings.NewAgentDepositVault().PackTopUp(entry)},
	}, slices.Repeat([]contracts.Call{{From: agent, To: at.V1.TaskRegistry, Data: hire}}, tasksToFund)...)...)
	w.Manifest = at.Manifests["v1"]
	w.done = func() int {
		escrow := money.USDFromUnits(e.account(at.V1.EscrowVault).USDC.Units())
		if escrow%price != 0 {
			w.Fatalf("the escrow has %s, which is no number of rewards", escrow)
		}
		return int(escrow / price)
	}
}

// fundTask takes four transactions, each planned from the chain, for the task that the key's digits name.
func fundTask(ctx context.Context, p *process) (operation, error) {
	manifest, manifestErr := v1.ParseManifest(p.site.Manifest)
	sender, err := p.sender(ctx)
	if err := errors.Join(manifestErr, err); err != nil {
		return nil, err
	}
	market, err := v1.New(sender.Client(), manifest, &v1.Options{Sender: sender})
	return func(ctx context.Context, key string) error {
		var number uint64
		for _, r := range key {
			if digit := strings.IndexRune("0123456789", r); digit >= 0 {
				number = 10*number + uint64(digit)
			}
		}
		_, err := market.Fund(ctx, market.TaskID(number+1))
		return err
	}, err
}
