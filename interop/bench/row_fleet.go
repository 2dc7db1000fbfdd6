package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	sdk "github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/internal/storetest"
	_ "github.com/souk/souk/store/postgres"
)

const (
	tasksPerSecond = "tasks/s"
	oneProcess     = "1 process"
	// workerVariable turns this program into one of a fleet's workers.
	workerVariable = "SOUK_BENCH_WORKER"

	atOnce = 4
	// tasksPerProcess makes the sides' rounds about equally long.
	tasksPerProcess = 5 * atOnce
)

// fleets has one process, and then four, work through the tasks that are waiting in a market. Each
// side has a wallet and a PostgreSQL store of its own. The time is from Run to the last payment.
type fleets struct {
	net    *devnet.Network
	poster *eagerPoster
	sides  map[string]*fleet
}

type fleet struct {
	agent, store string
	size, done   int
}

func startFleet(ctx context.Context, _ string) (_ contest, err error) {
	server := os.Getenv(storetest.Variable)
	if server == "" {
		return nil, errors.New("it needs the PostgreSQL server that interop/run bench starts")
	}
	db, err := pgx.Connect(ctx, server)
	if err != nil {
		return nil, err
	}
	defer db.Close(ctx)
	f := &fleets{sides: map[string]*fleet{souk: {agent: "worker", size: 4}, oneProcess: {agent: "rival", size: 1}}}
	for _, side := range f.sides {
		schema := side.agent + strconv.FormatInt(time.Now().UnixNano(), 36)
		if _, err := db.Exec(ctx, "CREATE SCHEMA "+schema); err != nil {
			return nil, err
		}
		side.store = server + "&search_path=" + schema
	}
	if f.net, err = devnet.Start(ctx, &devnet.Options{RealTime: true}); err != nil {
		return nil, err
	}
	if f.poster, err = newEagerPoster(ctx, f.net, (warmUpRounds+measuredRounds)*5*tasksPerProcess); err != nil {
		return nil, errors.Join(err, f.net.Close())
	}
	return f, nil
}

func (*fleets) peers() []string { return []string{oneProcess} }
func (*fleets) deal() error     { return nil }
func (f *fleets) Close() error  { return errors.Join(f.poster.Close(), f.net.Close()) }

func (f *fleets) play(ctx context.Context, name string) (float64, error) {
	side := f.sides[name]
	tasks := side.size * tasksPerProcess
	side.done += tasks
	if err := f.poster.post(ctx, tasks); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	running, ctx := errgroup.WithContext(ctx)
	var starters []io.Closer
	for range side.size {
		starter, err := f.launch(ctx, running, side)
		if err != nil {
			cancel()
			return 0, errors.Join(err, running.Wait())
		}
		starters = append(starters, starter)
	}
	began := time.Now()
	for _, starter := range starters {
		_ = starter.Close() // a worker that has failed says so
	}
	var took time.Duration
	running.Go(func() error {
		defer func() { took = time.Since(began) }()
		return f.poster.payAll(ctx)
	})
	if err := running.Wait(); err != nil {
		return 0, err
	}
	return float64(tasks) / took.Seconds(), f.poster.check(context.WithoutCancel(ctx), f.net.Info().Agents[side.agent].EVM)
}

// launch returns once a worker is ready to run, which it does when its input is closed.
func (f *fleets) launch(ctx context.Context, running *errgroup.Group, side *fleet) (io.Closer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self, filepath.Join(f.net.Dir(), side.agent+".toml"), strconv.Itoa(side.done))
	cmd.Env, cmd.Stderr = append(os.Environ(), workerVariable+"="+side.store), os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	_, err = bufio.NewReader(output).ReadString('\n')
	running.Go(cmd.Wait)
	return input, err
}

func runFleetWorker(store, configFile, tasks string) error {
	ctx := context.Background()
	limit, limitErr := strconv.Atoi(tasks)
	config, err := sdk.LoadConfig(configFile)
	if err := errors.Join(limitErr, err); err != nil {
		return err
	}
	config.Store = store
	agent, err := sdk.Open(ctx, config, nil)
	if err != nil {
		return err
	}
	defer agent.Close()
	worker, err := roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work: func(_ context.Context, task *azzle.Task) ([]byte, error) {
			time.Sleep(time.Second)
			return []byte(strings.ToUpper(task.Scope)), nil
		},
	}, &roles.Options{Limit: limit, MaxOpen: atOnce, PollInterval: agent.Config.PollInterval})
	if err := errors.Join(err, agent.JoinXMTP(ctx)); err != nil {
		return err
	}
	fmt.Println("ready")
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	return worker.Run(ctx)
}
