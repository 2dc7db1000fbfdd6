//go:build unix

package examples_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
)

// An owner runs the bots from a command line, in a folder of its own.
type owner struct {
	*devnet.Network
	t        *testing.T
	bin, dir string
	market   *azzle.Client
}

func newOwner(t *testing.T) *owner {
	t.Parallel()
	o := &owner{t: t, bin: built(t), dir: t.TempDir(), Network: must(devnet.Start(t.Context(), &devnet.Options{RealTime: true}))}
	t.Cleanup(func() { must(0, o.Close()) })
	observer := must(souk.Open(t.Context(), o.Config("broker"), nil))
	t.Cleanup(func() { must(0, observer.Close()) })
	o.market = observer.Azzle
	return o
}

func (o *owner) write(name, text string) {
	must(0, os.WriteFile(filepath.Join(o.dir, name), []byte(text), 0o600))
}

// task is a zero one until it is posted.
func (o *owner) task(number uint64) *azzle.Task {
	task, err := o.market.Task(o.t.Context(), o.market.TaskID(number))
	if err != nil {
		return &azzle.Task{}
	}
	return task
}

func (o *owner) until(what string, holds func() bool) {
	o.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > patience {
			o.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

type process struct {
	*exec.Cmd
	owner *owner
	log   string
	ended chan struct{}
}

// start runs a program with an agent's config.
func (o *owner) start(program, agent string, args ...string) *process {
	log := must(os.CreateTemp(o.dir, program))
	defer log.Close()
	args = append(args, "--json", "--config", filepath.Join(o.Dir(), agent+".toml"))
	p := &process{Cmd: exec.CommandContext(o.t.Context(), filepath.Join(o.bin, program), args...), owner: o, log: log.Name(), ended: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = o.dir, log, log
	// A bot that is killed outright leaves its commands running.
	p.Cancel, p.WaitDelay = func() error { return p.Process.Signal(os.Interrupt) }, patience
	must(0, p.Start())
	go func() {
		_ = p.Wait() // exits reads the outcome
		close(p.ended)
	}()
	o.t.Cleanup(func() {
		if <-p.ended; o.t.Failed() {
			o.t.Logf("%s:\n%s", p.Args, p.output())
		}
	})
	return p
}

func (p *process) output() string { return string(must(os.ReadFile(p.log))) }

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) says(text string) {
	p.owner.t.Helper()
	p.owner.until(p.Path+" says "+text, func() bool { return p.hasEnded() || strings.Contains(p.output(), text) })
	if !strings.Contains(p.output(), text) {
		p.owner.t.Fatalf("%s ended without saying %s", p.Path, text)
	}
}

// exits waits for a status, and returns the open tasks that the program warned of, as [stake] words them.
func (p *process) exits(code int) (stakes []string) {
	p.owner.t.Helper()
	p.owner.until(p.Path+" exits", p.hasEnded)
	if p.ProcessState.ExitCode() != code {
		p.owner.t.Fatalf("%s ended with %s, want %d", p.Path, p.ProcessState, code)
	}
	for line := range strings.Lines(p.output()) {
		var warning struct {
			Task     string
			Deadline time.Time
			AtRisk   json.RawMessage `json:"at_risk"`
		}
		if json.Unmarshal([]byte(line), &warning) == nil && warning.AtRisk != nil {
			stakes = append(stakes, fmt.Sprint(warning.Task, " ", warning.Deadline, " ", string(warning.AtRisk)))
		}
	}
	return stakes
}

func (p *process) stop(signal os.Signal) (stakes []string) {
	p.owner.t.Helper()
	must(0, p.Process.Signal(signal))
	return p.exits(0)
}
