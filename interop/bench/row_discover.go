package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

const marketTasks, openTasks = 1000, 50

// discovery has each side connect to a new chain, and list its open tasks.
type discovery struct {
	*node
	market *farMarket
	open   []uint64 // newest first
}

func startDiscover(ctx context.Context, id string) (contest, error) {
	n, err := startNode(ctx, id, map[string]any{"chainId": evmchain.ChainID})
	return &discovery{node: n}, err
}

func (d *discovery) Close() error { return errors.Join(d.market.Close(), d.node.Close()) }

func (d *discovery) deal() (err error) {
	if err := d.market.Close(); err != nil {
		return err
	}
	if d.market, err = planMarket("poster"); err != nil {
		return err
	}
	m := d.market
	d.open = nil
	for i, rank := range rand.Perm(marketTasks) {
		id := big.NewInt(int64(i + 1))
		m.plan("poster", m.manifest.TaskRegistry, m.postCall(money.Dollar+rand.N(9*money.Dollar)))
		if rank < openTasks {
			m.plan("poster", m.manifest.TaskScopeRegistry, scopes.PackPublish(id, "Summarise the page at "+randomHash().Hex()))
			d.open = slices.Insert(d.open, 0, id.Uint64())
		} else {
			m.plan("poster", m.manifest.TaskRegistry, registry.PackCancel(id))
		}
	}
	return m.start()
}

func (d *discovery) play(ctx context.Context, side string) (_ float64, err error) {
	var b batch[[]uint64]
	if side == souk {
		began := time.Now()
		b.Outputs = make([][]uint64, 1)
		b.Outputs[0], err = d.listOurs(ctx)
		b.Wall = time.Since(began)
	} else {
		input := map[string]any{"url": d.market.chain.URL(), "registry": d.market.manifest.TaskRegistry}
		err = d.ask(map[string]any{"peer": side, "inputs": []any{input}}, &b)
	}
	if err == nil && !slices.Equal(b.Outputs[0], d.open) {
		err = fmt.Errorf("wrong result: tasks %v, want %v", b.Outputs[0], d.open)
	}
	return inMilliseconds(b.Wall), err
}

func (d *discovery) listOurs(ctx context.Context) (open []uint64, err error) {
	chain, err := evm.Dial(ctx, evmchain.ChainID, []string{d.market.chain.URL()}, nil)
	if err != nil {
		return nil, err
	}
	market, err := azzle.New(chain, d.market.manifest, nil)
	if err != nil {
		return nil, err
	}
	for task, err := range market.OpenTasks(ctx, nil) {
		if err != nil {
			return nil, err
		}
		open = append(open, task.ID.Number)
	}
	return open, nil
}
