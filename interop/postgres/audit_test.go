//go:build unix

package postgres

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

type transaction struct {
	Hash     common.Hash
	From, To common.Address
	Input    hexutil.Bytes
}

func sentBy(t *testing.T, node *ethclient.Client, wallet common.Address) (sent []transaction) {
	for number := range must(node.BlockNumber(t.Context())) {
		var block struct{ Transactions []transaction }
		must(0, node.Client().CallContext(t.Context(), &block, "eth_getBlockByNumber", hexutil.Uint64(number+1), true))
		sent = append(sent, slices.DeleteFunc(block.Transactions, func(tx transaction) bool { return tx.From != wallet })...)
	}
	return sent
}

// audit holds a fleet's journal against the chain.
func audit(t *testing.T, net *devnettest.Network, node *ethclient.Client, fleet *bots, startedWith *big.Int, limit money.USD) {
	ctx, name := t.Context(), fleet.name
	agent := net.Agent(t, name, func(c *souk.Config) { c.Store = fleet.store })
	market, registry := agent.Azzle, bindings.NewTaskRegistryV2()
	sent, calls := sentBy(t, node, market.Address()), map[string]int{}
	for _, tx := range sent {
		calls[tx.Input.String()]++
	}

	seen, cost, value := 0, market.AZL().Units(nil), money.USD(0)
	for task, err := range market.Tasks(ctx, nil) {
		if seen++; must(task, err).State != azzle.Completed || !task.Released.Equal(task.Total) || task.Worker != net.Info().Agents["worker"].EVM {
			t.Errorf("%s is %s, and %s of it is paid", task.ID, task.State, task.Released)
		}
		number, fee := new(big.Int).SetUint64(task.ID.Number), must(market.TaskQuote(ctx, task.ID)).Access
		steps := [][]byte{registry.PackClaim(number), registry.PackMarkDelivered(number)}
		if cost, value = cost.Add(fee.Amount), value+fee.Value; name == "poster" {
			steps = [][]byte{registry.PackFund(number, task.Total.Units()), registry.PackComplete(number)}
			cost, value = cost.Add(task.Total), value+task.Value
		}
		for _, step := range steps {
			if n := calls[hexutil.Encode(step)]; n != 1 {
				t.Errorf("the %ss made the call %x of %s %d times", name, step[:4], task.ID, n)
			}
		}
	}
	if seen != *tasks {
		t.Errorf("the market has %d tasks", seen)
	}

	journaled, spent := map[common.Hash]bool{}, market.AZL().Units(nil)
	for op, err := range agent.Gate.Operations(ctx, pay.Query{State: pay.Paid}) {
		journaled[common.HexToHash(must(op, err).Reference)] = true
		for _, charge := range op.Spent {
			if charge.Class == pay.Spend {
				spent = spent.Add(charge.Amount)
			}
		}
	}
	approvals, approve := 0, bindings.NewERC20().PackApprove(common.Address{}, common.Big0)[:4]
	for _, tx := range sent {
		if !journaled[tx.Hash] {
			t.Errorf("the %ss' journal does not have %s as paid", name, tx.Hash)
		}
		if tx.To == market.Manifest().AZL && bytes.HasPrefix(tx.Input, approve) && common.BytesToAddress(tx.Input[4:36]) == market.Manifest().EscrowVault {
			approvals++
		}
	}
	// An approval that another had replaced would have been made again. Each process that dies may leave one that is never used.
	if name == "poster" && approvals > *tasks+len(fleet.all)-len(fleet.living()) {
		t.Errorf("%d approvals for %d fundings", approvals, *tasks)
	}
	totals := must(agent.Gate.Totals(ctx))
	gas := ether.Units(new(big.Int).Sub(startedWith, must(node.BalanceAt(ctx, market.Address(), nil))))
	if len(journaled) != len(sent) || !spent.Equal(cost) || !totals.Gas.Total.Equal(gas) || totals.Spend.Reserved != 0 {
		t.Errorf("the %ss' journal has %d transactions, %v, %v of gas and %v reserved; the chain has %d, %v and %v",
			name, len(journaled), spent, totals.Gas.Total, totals.Spend.Reserved, len(sent), cost, gas)
	}
	if value > limit {
		t.Errorf("the %ss spent %v under a cap of %v", name, value, limit)
	}
	t.Logf("the %ss sent %d transactions, and spent %v of a cap of %v, and %v on gas", name, len(sent), value, limit, gas)
}
