package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	sdk "github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/money"
)

// deposit is what each party puts in before the task.
const deposit = 10 * money.Dollar

// lifecycle has each side start a chain, take one task from post to payment, and stop the chain.
// Both send the same ten transactions. The peer's genesis file is prepared beforehand, while the devnet funds new keys each time.
type lifecycle struct {
	*node
	folder string
	reward *big.Int
}

func startDevnet(ctx context.Context, id string) (contest, error) {
	folder, err := os.MkdirTemp("", "bench-anvil-")
	if err != nil {
		return nil, err
	}
	setup, err := prepareAnvil(folder)
	c := &lifecycle{folder: folder}
	if err == nil {
		c.node, err = startNode(ctx, id, setup)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return c, nil
}

func prepareAnvil(folder string) (setup map[string]any, err error) {
	poster, worker := contracts.Named("poster"), contracts.Named("worker")
	funds := contracts.Funds{USDC: (1000 * money.Dollar).Units(), AZL: azlWorth(1000 * money.Dollar)}
	deployed, err := contracts.Genesis(&contracts.Options{
		Funds: map[common.Address]contracts.Funds{poster.Address: funds, worker.Address: funds},
		Panel: []common.Address{contracts.Named("verifier").Address},
	})
	if err != nil {
		return nil, err
	}
	genesis, err := json.Marshal(map[string]any{
		"config": map[string]any{"chainId": evmchain.ChainID}, "alloc": deployed.Alloc,
		"timestamp": hexutil.Uint64(time.Now().Unix()), "gasLimit": hexutil.Uint64(150_000_000), "difficulty": "0x0", //nolint:gosec // after 1970
	})
	if err != nil {
		return nil, err
	}
	binary := filepath.Join("node_modules", "@foundry-rs", "anvil-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", "anvil")
	genesisFile := filepath.Join(folder, "genesis.json")
	setup = map[string]any{
		"binary": binary, "genesis": genesisFile, "folder": folder, "manifest": deployed.Manifests["micro"], "deposit": deposit.Units().String(),
		"keys": []hexutil.Bytes{crypto.FromECDSA(poster.Key), crypto.FromECDSA(worker.Key)},
	}
	//nolint:gosec // a program, whose package leaves this to an install script
	return setup, errors.Join(os.Chmod(binary, 0o755), os.WriteFile(genesisFile, genesis, 0o600))
}

func (c *lifecycle) Close() error { return errors.Join(c.node.Close(), os.RemoveAll(c.folder)) }

func (c *lifecycle) deal() error {
	c.reward = azlWorth(5*money.Dollar + rand.N(20*money.Dollar))
	return nil
}

func (c *lifecycle) play(ctx context.Context, side string) (_ float64, err error) {
	b := batch[string]{Outputs: make([]string, 1)}
	if side == souk {
		start := time.Now()
		b.Outputs[0], err = c.playOurs(ctx)
		b.Wall = time.Since(start)
	} else {
		err = c.ask(map[string]any{"peer": side, "inputs": []string{c.reward.String()}}, &b)
	}
	if err == nil && b.Outputs[0] != c.reward.String() {
		err = fmt.Errorf("wrong result: the worker was paid %s of %s", b.Outputs[0], c.reward)
	}
	return inMilliseconds(b.Wall), err
}

// playOurs returns what the worker was paid.
func (c *lifecycle) playOurs(ctx context.Context) (paid string, err error) {
	network, err := devnet.Start(ctx, nil)
	if err != nil {
		return "", err
	}
	closers := []func() error{network.Close}
	defer func() { err = errors.Join(err, closeAll(closers)) }()
	var parties []*azzle.Client
	for _, name := range []string{"poster", "worker"} {
		agent, err := sdk.Open(ctx, network.Config(name), nil)
		if err != nil {
			return "", err
		}
		parties, closers = append(parties, agent.Azzle), append(closers, agent.Close)
	}
	poster, worker := parties[0], parties[1]
	reward := poster.AZL().Units(c.reward)

	for _, party := range parties {
		if _, err := party.Deposit(ctx, &azzle.AmountParams{Amount: party.USDC().Units(deposit.Units())}); err != nil {
			return "", err
		}
	}
	id, err := poster.Post(ctx, &azzle.PostParams{Amount: reward, Duration: 48 * time.Hour})
	if err != nil {
		return "", err
	}
	before, err := worker.Account(ctx, worker.Address())
	if err != nil {
		return "", err
	}
	if err := errors.Join(errOf(worker.Claim(ctx, id)), errOf(poster.Fund(ctx, id)), errOf(worker.MarkDelivered(ctx, id)), errOf(poster.Complete(ctx, id))); err != nil {
		return "", err
	}
	after, err := worker.Account(ctx, worker.Address())
	if err != nil {
		return "", err
	}
	return after.AZL.Sub(before.AZL).Units().String(), nil
}

func errOf[T any](_ T, err error) error { return err }
