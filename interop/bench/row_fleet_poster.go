package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"

	sdk "github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/settlement/money"
)

// An eagerPoster funds each claim and pays for each delivery at once. It sends bare
// transactions, so that it takes little of the machine from the workers.
type eagerPoster struct {
	*sdk.Agent
	node   *ethclient.Client
	nonce  uint64
	reward *big.Int
	// batch is the tasks that were posted last.
	batch  []azzle.TaskID
	posted uint64
}

func newEagerPoster(ctx context.Context, net *devnet.Network, tasks int) (*eagerPoster, error) {
	node, err := ethclient.DialContext(ctx, net.Info().URLs.EVM)
	if err != nil {
		return nil, err
	}
	p := &eagerPoster{node: node, reward: azlWorth(5 * money.Dollar)}
	if p.Agent, err = sdk.Open(ctx, net.Config("poster"), nil); err != nil {
		return nil, err
	}
	_, unready := p.Azzle.Ready(ctx, &azzle.ReadyParams{Tasks: tasks})
	p.nonce, err = node.PendingNonceAt(ctx, p.Azzle.Address())
	m := p.Azzle.Manifest()
	if err := errors.Join(unready, err, p.JoinXMTP(ctx), p.send(ctx, m.AZL, bindings.NewERC20().PackApprove(m.EscrowVault, math.MaxBig256))); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *eagerPoster) send(ctx context.Context, to common.Address, data []byte) error {
	chain := new(big.Int).SetUint64(p.Azzle.Manifest().ChainID)
	tx, err := p.Azzle.Signer().SignTx(ctx, types.NewTx(&types.DynamicFeeTx{
		ChainID: chain, Nonce: p.nonce, To: &to, Data: data, Gas: 2_000_000, GasFeeCap: big.NewInt(10 * params.GWei), GasTipCap: big.NewInt(params.GWei / 1000),
	}), chain)
	if err != nil {
		return err
	}
	p.nonce++
	return p.node.SendTransaction(ctx, tx)
}

func (p *eagerPoster) post(ctx context.Context, tasks int) error {
	head, err := p.Azzle.Head(ctx)
	m := p.Azzle.Manifest()
	for p.batch = nil; len(p.batch) < tasks && err == nil; {
		p.posted++
		p.batch = append(p.batch, p.Azzle.TaskID(p.posted))
		err = errors.Join(p.send(ctx, m.TaskRegistry, registry.PackPost(p.reward, uint64(head.Time.Add(48*time.Hour).Unix()))),
			p.send(ctx, m.TaskScopeRegistry, scopes.PackPublish(new(big.Int).SetUint64(p.posted), fmt.Sprint("task ", p.posted))))
	}
	return err
}

// payAll returns once it has paid for the whole batch.
func (p *eagerPoster) payAll(ctx context.Context) error {
	contract := p.Azzle.Manifest().TaskRegistry
	next, err := p.node.BlockNumber(ctx)
	if err != nil {
		return err
	}
	for paid, changed := 0, p.batch; ; {
		for task, err := range p.Azzle.TasksByID(ctx, changed) {
			if err != nil {
				return err
			}
			switch number := new(big.Int).SetUint64(task.ID.Number); {
			case task.State == azzle.Claimed:
				err = p.send(ctx, contract, registry.PackFund(number, p.reward))
			case task.State == azzle.Active && !task.DeliveredAt.IsZero():
				err = p.send(ctx, contract, registry.PackComplete(number))
				paid++
			}
			if err != nil || paid == len(p.batch) {
				return err
			}
		}
		time.Sleep(20 * time.Millisecond)
		head, err := p.node.BlockNumber(ctx)
		if changed = nil; err == nil && head >= next {
			changed, err = p.Azzle.Changed(ctx, next, head)
			next = head + 1
		}
		if err != nil {
			return err
		}
	}
}

func (p *eagerPoster) check(ctx context.Context, worker common.Address) error {
	for task, err := range p.Azzle.TasksByID(ctx, p.batch) {
		if err != nil {
			return err
		}
		if task.State != azzle.Completed || task.Worker != worker {
			return fmt.Errorf("%s is %s, and its worker is %s", task.ID, task.State, task.Worker)
		}
	}
	return nil
}

func (p *eagerPoster) Close() error {
	p.node.Close()
	return p.Agent.Close()
}
