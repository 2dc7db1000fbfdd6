package examples_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/xmtp"
)

var (
	tasks = flag.Int("tasks", 20, "how many tasks the killed bots see through")
	seed  = flag.Uint64("seed", 1, "the seed of the moments at which they are killed")
)

const (
	// The poster rejects every fifth task's work, which is good. The worker wins only if its evidence arrives.
	disputeEvery     = 5
	rejectEveryFifth = `sh -c 'if grep -q "\"v2:standard:[0-9]*[05]\""; then echo "{\"accept\":false}"; else echo "{\"accept\":true}"; fi'`
	// maxOpen is the roles' default.
	maxOpen = 4
	// patience is how long the market may stand still, on a machine that is badly overloaded.
	patience = 3 * time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The bots run as their users run them: built, each in a process of its own, and talking over XMTP.
func TestBotsSurviveBeingKilled(t *testing.T) {
	if *tasks < disputeEvery {
		t.Fatalf("give -tasks at least %d, so that the verifier has a case", disputeEvery)
	}
	net := must(devnet.Start(t.Context(), &devnet.Options{RealTime: true}))
	defer net.Close()
	config := net.Config("buyer")
	config.Azzle.Manifest = net.ManifestFile("standard") // the demo trades in micro
	observer := must(souk.Open(t.Context(), config, nil))
	defer observer.Close()
	market := observer.Azzle
	wallet := func(name string) *big.Int {
		return must(market.Account(t.Context(), net.Info().Agents[name].EVM)).AZL.Units()
	}
	wantPoster, wantWorker := wallet("poster"), wallet("worker")

	bots := []*victim{
		{name: "poster", lines: 12, args: []string{"--tasks", fmt.Sprint(*tasks), "--check", rejectEveryFifth}},
		{name: "worker", lines: 12, args: []string{"--tasks", fmt.Sprint(*tasks)}},
		{name: "verifier", lines: 2, args: []string{"--cases", fmt.Sprint(*tasks / disputeEvery)}},
	}
	killUntilDone(t, net, bots, func(ctx context.Context, running *atomic.Int32) error { return keepTime(ctx, net, market, running) },
		"--set", "azzle.manifest="+config.Azzle.Manifest)

	scopes := map[string]bool{}
	for listed, err := range market.Tasks(t.Context(), nil) {
		task := must(market.Task(t.Context(), must(listed, err).ID)) // with its scope
		if scopes[task.Scope] {
			t.Errorf("%s repeats another task", task.ID)
		}
		scopes[task.Scope] = true
		wantPoster.Sub(wantPoster, task.Total.Units())
		wantWorker.Add(wantWorker, task.Total.Units())
		state, outcome := azzle.Completed, azzle.Outcome(0)
		if task.ID.Number%disputeEvery == 0 {
			state, outcome = azzle.Resolved, azzle.WorkerWins
			exitFee := must(market.TaskQuote(t.Context(), task.ID)).Exit.Amount.Units()
			wantWorker.Add(wantWorker, new(big.Int).Quo(exitFee, common.Big2))
		}
		if task.State != state || task.Outcome != outcome {
			t.Errorf("%s is %s (%s), want %s (%s)", task.ID, task.State, task.Outcome, state, outcome)
		}
	}
	if len(scopes) != *tasks {
		t.Errorf("%d tasks were posted, want %d", len(scopes), *tasks)
	}
	if poster, worker := wallet("poster"), wallet("worker"); poster.Cmp(wantPoster) != 0 || worker.Cmp(wantWorker) != 0 {
		t.Errorf("the poster has %s and the worker %s units of AZL, want %s and %s", poster, worker, wantPoster, wantWorker)
	}
	for _, v := range bots {
		t.Logf("the %s was killed %d times", v.name, v.kills)
		if list, err := xmtp.ListInstallations(t.Context(), net.Info().URLs.XMTP, net.Info().Agents[v.name].EVM); len(list) != 1 {
			t.Errorf("the %s has %d XMTP installations: %v", v.name, len(list), err)
		}
	}
}

// killUntilDone runs the bots with their configs and the given flags, beside a function that watches over them.
func killUntilDone(t *testing.T, net *devnet.Network, bots []*victim, watch func(context.Context, *atomic.Int32) error, flags ...string) {
	t.Helper()
	bin := built(t)
	group, ctx := errgroup.WithContext(t.Context())
	var running atomic.Int32
	for i, v := range bots {
		v.args = append(append(v.args, "--json", "--config", filepath.Join(net.Dir(), v.name+".toml")), flags...)
		running.Add(1)
		group.Go(func() error {
			defer running.Add(-1)
			return v.runUntilDone(ctx, filepath.Join(bin, v.name), rand.New(rand.NewPCG(*seed, uint64(i))))
		})
	}
	group.Go(func() error { return watch(ctx, &running) })
	if err := group.Wait(); err != nil {
		for _, v := range bots {
			t.Logf("%s:\n%s", v.name, v.log.Bytes()[max(0, v.log.Len()-20_000):])
		}
		t.Fatal(err)
	}
}

// keepTime skips evidence windows, but only while no other deadline is running.
func keepTime(ctx context.Context, net *devnet.Network, market *azzle.Client, running *atomic.Int32) error {
	underWay := &azzle.Filter{States: []azzle.State{azzle.Posted, azzle.Claimed, azzle.Active, azzle.Disputed}}
	for last, since := "", time.Now(); running.Load() > 0; time.Sleep(200 * time.Millisecond) {
		_, err := market.Task(ctx, market.TaskID(uint64(*tasks)))
		allPosted, open, waiting, picture := err == nil, 0, 0, ""
		var windowsEnd time.Time
		for task, err := range market.Tasks(ctx, underWay) {
			if err != nil {
				return err
			}
			open++
			picture += fmt.Sprintf(" %s %s;", task.ID, task.State)
			if d := task.Dispute; d != nil && d.WorkerEvidence != (common.Hash{}) && d.EvidenceDeadline.After(task.Block.Time) {
				waiting++
				if d.EvidenceDeadline.After(windowsEnd) {
					windowsEnd = d.EvidenceDeadline
				}
			}
		}
		switch {
		case open > 0 && waiting == open && (allPosted || open == maxOpen):
			if err := net.Advance(ctx, windowsEnd.Sub(net.Now())+time.Second); err != nil {
				return err
			}
		case picture != last:
			last, since = picture, time.Now()
		case time.Since(since) > patience:
			return fmt.Errorf("nothing has happened for %s; open:%s", patience, picture)
		}
	}
	return nil
}

// A victim is a bot that is killed and started again until it ends by itself.
type victim struct {
	name string
	args []string
	// lines is the most that it logs before a kill is on its way.
	lines int
	kills int
	log   bytes.Buffer
}

func (v *victim) runUntilDone(ctx context.Context, path string, random *rand.Rand) error {
	for ; ; v.kills++ {
		if killed, err := v.live(ctx, path, random); !killed || err != nil {
			return err
		}
	}
}

// live kills the program soon after a random line of its log, so that a slow machine still makes
// progress. One life in four is cut short whatever it has logged, most often during start-up.
func (v *victim) live(ctx context.Context, path string, random *rand.Rand) (killed bool, err error) {
	cmd := exec.CommandContext(ctx, path, v.args...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return false, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return false, err
	}
	killWithin := func(d time.Duration) {
		time.AfterFunc(time.Duration(random.Int64N(int64(d))), func() { _ = cmd.Process.Kill() }) // it may have ended
	}
	if random.IntN(4) == 0 {
		killWithin(300 * time.Millisecond)
	}
	var stray error
	for lines, left := bufio.NewScanner(output), 1+random.IntN(v.lines); lines.Scan(); {
		fmt.Fprintln(&v.log, lines.Text())
		if !json.Valid(lines.Bytes()) {
			stray = fmt.Errorf("the %s printed %q, which is not JSON", v.name, lines.Text())
		}
		if left--; left == 0 {
			killWithin(40 * time.Millisecond)
		}
	}
	err = cmd.Wait()
	switch killed = !cmd.ProcessState.Exited(); {
	case stray != nil, killed:
		fmt.Fprintln(&v.log, "killed")
		return killed, stray
	case err != nil:
		return false, fmt.Errorf("the %s: %w", v.name, err)
	}
	return false, nil
}
