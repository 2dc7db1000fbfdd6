package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	sdk "github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	_ "github.com/souk/souk/store/postgres"
)

// workerVariable turns this program into one of a fleet's workers.
const workerVariable = "SOUK_BENCH_WORKER"

// A member is a worker's process. It prints a line whenever it is idle, and then reads the limit of its next run.
type member struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
}

func launchMember(ctx context.Context, store, configFile string) (*member, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self, configFile)
	cmd.Env, cmd.Stderr = append(os.Environ(), workerVariable+"="+store), os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	m := &member{cmd, input, bufio.NewReader(output)}
	if err := m.awaitIdle(); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *member) awaitIdle() error {
	_, err := m.output.ReadString('\n')
	return err
}

// runUntil returns once the member's fleet has seen that many tasks through in all.
func (m *member) runUntil(ctx context.Context, tasks int) error {
	defer context.AfterFunc(ctx, func() { _ = m.cmd.Process.Kill() })()
	if _, err := fmt.Fprintln(m.input, tasks); err != nil {
		return err
	}
	return m.awaitIdle()
}

func (m *member) Close() error { return errors.Join(m.input.Close(), m.cmd.Wait()) }

func runFleetWorker(store, configFile string) error {
	ctx := context.Background()
	config, err := sdk.LoadConfig(configFile)
	if err != nil {
		return err
	}
	config.Store = store
	agent, err := sdk.Open(ctx, config, nil)
	if err != nil {
		return err
	}
	defer agent.Close()
	if err := agent.JoinXMTP(ctx); err != nil {
		return err
	}
	limits := bufio.NewScanner(os.Stdin)
	for fmt.Println("idle"); limits.Scan(); fmt.Println("idle") {
		limit, err := strconv.Atoi(limits.Text())
		if err == nil {
			err = runWorker(ctx, agent, limit)
		}
		if err != nil {
			return err
		}
	}
	return limits.Err()
}

func runWorker(ctx context.Context, agent *sdk.Agent, limit int) error {
	worker, err := roles.NewWorker(agent.Azzle, agent.Messages, roles.WorkerFuncs{
		Accept: func(context.Context, *azzle.Task) (bool, error) { return true, nil },
		Work: func(_ context.Context, task *azzle.Task) ([]byte, error) {
			time.Sleep(time.Second)
			return []byte(strings.ToUpper(task.Scope)), nil
		},
	}, &roles.Options{Limit: limit, MaxOpen: atOnce, PollInterval: agent.Config.PollInterval})
	if err != nil {
		return err
	}
	return worker.Run(ctx)
}
