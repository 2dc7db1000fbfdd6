package main

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/interop/bench/schema"
)

const (
	tasksPerSecond = "tasks/s"
	oneProcess     = "1 process"
	atOnce         = 4
	// tasksPerProcess makes the sides' rounds about equally long.
	tasksPerProcess = 5 * atOnce
)

// fleets has one process, and then four, work through the tasks that are waiting in a market. Each side has
// a wallet and a PostgreSQL store of its own. The time is from Run to the last payment. As in the other
// rows, the processes live through all the rounds.
type fleets struct {
	poster  *eagerPoster
	sides   map[string]*fleet
	closers []func() error
}

type fleet struct {
	address common.Address
	members []*member
	done    int
}

func startFleet(ctx context.Context, _ string) (_ contest, err error) {
	f := &fleets{sides: map[string]*fleet{souk: {}, oneProcess: {}}}
	defer func() {
		if err != nil {
			err = errors.Join(err, f.Close())
		}
	}()
	net, err := devnet.Start(ctx, &devnet.Options{RealTime: true})
	if err != nil {
		return nil, err
	}
	f.closers = append(f.closers, net.Close)
	if f.poster, err = newEagerPoster(ctx, net, (warmUpRounds+measuredRounds)*5*tasksPerProcess); err != nil {
		return nil, err
	}
	f.closers = append(f.closers, f.poster.Close)
	return f, errors.Join(f.enlist(ctx, net, f.sides[souk], "worker", 4), f.enlist(ctx, net, f.sides[oneProcess], "rival", 1))
}

func (f *fleets) enlist(ctx context.Context, net *devnet.Network, side *fleet, agent string, size int) error {
	store, err := schema.New(ctx)
	if err != nil {
		return err
	}
	side.address = net.Info().Agents[agent].EVM
	for range size {
		m, err := launchMember(ctx, store, filepath.Join(net.Dir(), agent+".toml"))
		if err != nil {
			return err
		}
		side.members, f.closers = append(side.members, m), append(f.closers, m.Close)
	}
	return nil
}

func (*fleets) peers() []string { return []string{oneProcess} }
func (*fleets) deal() error     { return nil }
func (f *fleets) Close() error  { return closeAll(f.closers) }

func (f *fleets) play(ctx context.Context, name string) (float64, error) {
	side := f.sides[name]
	tasks := len(side.members) * tasksPerProcess
	side.done += tasks
	if err := f.poster.post(ctx, tasks); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	running, round := errgroup.WithContext(ctx)
	began := time.Now()
	for _, m := range side.members {
		running.Go(func() error { return m.runUntil(round, side.done) })
	}
	var took time.Duration
	running.Go(func() error {
		defer func() { took = time.Since(began) }()
		return f.poster.payAll(round)
	})
	if err := running.Wait(); err != nil {
		return 0, err
	}
	return float64(tasks) / took.Seconds(), f.poster.check(ctx, side.address)
}
