package proof_test

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/settlement/money"
)

const (
	// v1Tasks is more than the number in any key.
	v1Tasks = 40
	// v1Term is a task's life, and longer than a dispute's.
	v1Term = 10 * 24 * time.Hour
)

var (
	v1Deadline = uint64(time.Now().Add(v1Term).Unix())
	registry   = bindings.NewTaskRegistry()
)

// A v1Event is a call to the registry about a task, made before the chain starts.
type v1Event func(task *big.Int, usdc common.Address) (from common.Address, data []byte)

func postedBy(poster common.Address) v1Event {
	return func(_ *big.Int, usdc common.Address) (common.Address, []byte) {
		return poster, registry.PackPostTask(usdc, price.Units(), 0, common.Hash{}, new(big.Int).SetUint64(v1Deadline), nil, common.Big0, common.Big0)
	}
}

func claimedBy(worker common.Address) v1Event {
	return func(task *big.Int, _ common.Address) (common.Address, []byte) {
		return worker, registry.PackClaimTask(task)
	}
}

func hired(_ *big.Int, usdc common.Address) (common.Address, []byte) {
	const inMilestones = 1
	return agent, registry.PackCreateTask(peer, usdc, price.Units(), inMilestones, common.Hash{}, new(big.Int).SetUint64(v1Deadline), false,
		[]*big.Int{price.Units()}, common.Big0, common.Big0)
}

func funded(task *big.Int, _ common.Address) (common.Address, []byte) {
	return agent, registry.PackFundTask(task, price.Units())
}

func proven(task *big.Int, _ common.Address) (common.Address, []byte) {
	return peer, registry.PackSubmitProof(task, common.Big0, common.Hash{1})
}

func disputed(task *big.Int, _ common.Address) (common.Address, []byte) {
	return peer, registry.PackOpenDispute(task, []byte{1})
}

// v1History gives both parties a deposit, and takes each task through the events. It leaves no allowance.
func v1History(at *contracts.Deployment, events []v1Event) (calls []contracts.Call) {
	erc20, parties := bindings.NewERC20(), []common.Address{agent, peer}
	allow := func(amount *big.Int) {
		for _, party := range parties {
			calls = append(calls,
				contracts.Call{From: party, To: at.USDC, Data: erc20.PackApprove(at.V1.AgentDepositVault, amount)},
				contracts.Call{From: party, To: at.USDC, Data: erc20.PackApprove(at.V1.EscrowVault, amount)},
				contracts.Call{From: party, To: at.AZL, Data: erc20.PackApprove(at.V1.TreasuryRouter, amount)})
		}
	}
	allow(common.MaxHash.Big())
	for _, party := range parties {
		calls = append(calls, contracts.Call{From: party, To: at.V1.AgentDepositVault, Data: bindings.NewAgentDepositVault().PackTopUp((1000 * money.Dollar).Units())})
	}
	for task := range int64(v1Tasks) {
		for _, event := range events {
			from, data := event(big.NewInt(task+1), at.USDC)
			calls = append(calls, contracts.Call{From: from, To: at.V1.TaskRegistry, Data: data})
		}
	}
	allow(common.Big0)
	return calls
}
