package proof_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
)

// jobVariable turns the test binary into an agent.
const jobVariable = "SOUK_PROOF_JOB"

// A job is a child process's work: one operation for each key, all at once.
type job struct {
	Site site
	Keys []string
}

func TestMain(m *testing.M) {
	text := os.Getenv(jobVariable)
	if text == "" {
		m.Run()
		return
	}
	var j job
	if err := errors.Join(json.Unmarshal([]byte(text), &j), j.do(context.Background())); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// do says that it is ready, starts when its input ends, and prints a line at each step.
func (j *job) do(ctx context.Context) error {
	fmt.Println("ready")
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	p := &process{site: &j.Site, onStep: func(step string) bool {
		_, err := fmt.Println(step)
		return err == nil
	}}
	return p.run(ctx, func(ctx context.Context, operate operation) error {
		return errors.Join(slices.DeleteFunc(finishEach(ctx, operate, j.Keys), leftToTheAudit)...)
	})
}

// leftToTheAudit reports whether err can come of sharing a store. Two processes may
// use up each other's token approval, which must cost nothing but counted gas.
func leftToTheAudit(err error) bool {
	_, reverted := errors.AsType[*evm.RevertError](err)
	return reverted || errors.Is(err, azzle.ErrAllowance) || errors.Is(err, pay.ErrOverBudget) || pay.StateOf(err) == pay.Unknown
}

func finishEach(ctx context.Context, operate operation, keys []string) []error {
	errs := make([]error, len(keys))
	var running sync.WaitGroup
	for i, key := range keys {
		running.Go(func() { errs[i] = finish(ctx, operate, key) })
	}
	running.Wait()
	return errs
}

type child struct {
	*exec.Cmd
	start io.Closer
	steps *bufio.Scanner
}

// spawn returns once the child is ready.
func (w *world) spawn(keys []string) *child {
	c := &child{Cmd: exec.CommandContext(w.Context(), must(os.Executable())(w))}
	c.Env = append(os.Environ(), jobVariable+"="+string(must(json.Marshal(job{w.site, keys}))(w)))
	c.Stderr = w.Output()
	c.start, c.steps = must(c.StdinPipe())(w), bufio.NewScanner(must(c.StdoutPipe())(w))
	w.check(c.Start())
	c.steps.Scan()
	return c
}

func (c *child) wait() error {
	for c.steps.Scan() { // Reading to the end keeps the child from blocking.
	}
	return c.Wait()
}

func keys(prefix string, count int) (all []string) {
	for i := range count {
		all = append(all, fmt.Sprint(prefix, " ", i))
	}
	return all
}

func (w *world) finishAll(when string, keys []string) {
	w.restart(when, func(ctx context.Context, operate operation) error {
		return errors.Join(finishEach(ctx, operate, keys)...)
	})
}

// The child runs on while the signal is on its way, so it dies anywhere, in the middle of a commit too.
func TestKillRealProcesses(t *testing.T) {
	const kills, operations = 4, 3
	inEveryWorld(t, func(w *world) {
		random := rand.New(rand.NewPCG(1, 2))
		var intended []string
		for life := range kills {
			// Each life takes up the operations of the last, and begins new ones.
			intended = append(intended, keys(fmt.Sprint("life ", life), operations)...)
			c := w.spawn(intended[max(0, len(intended)-2*operations):])
			w.check(c.start.Close())
			for steps := 8 + random.IntN(24); steps > 0 && c.steps.Scan(); {
				steps--
			}
			w.check(c.Process.Kill())
			if err := c.wait(); c.ProcessState.ExitCode() > 0 && runtime.GOOS != "windows" {
				w.Fatalf("life %d failed before it was killed: %v", life, err)
			}
		}
		w.finishAll("after the kills", intended)
		w.audit("after the kills", len(intended))
	}, stopsOnly, effectsOnly)
}

// race runs one child for each list of keys, all at once.
func (w *world) race(lists ...[]string) {
	var children []*child
	for _, keys := range lists {
		children = append(children, w.spawn(keys))
	}
	errs := make([]error, len(children))
	var running sync.WaitGroup
	for i, c := range children {
		running.Go(func() { errs[i] = errors.Join(c.start.Close(), c.wait()) })
	}
	running.Wait()
	w.check(errors.Join(errs...))
}

func TestTwoProcessesShareOneBudget(t *testing.T) {
	w := newWorld(t, x402Solana)
	w.Budget = 25*price + price/2
	w.race(keys("left", 20), keys("right", 20))
	w.audit("after the race", 25)
}

// Had two transactions shared a nonce, only one could have landed, and nothing here tries again.
func TestTwoProcessesNeverShareANonce(t *testing.T) {
	w := newWorld(t, azzlePost)
	w.race(keys("left", 6), keys("right", 6))
	w.audit("after the race", 12)
}

func TestTwoProcessesWithTheSameKeysPayOnce(t *testing.T) {
	inEveryWorld(t, func(w *world) {
		same := keys("operation", 4)
		w.race(same, same)
		w.finishAll("after the race", same)
		w.audit("after the race", len(same))
	}, stopsOnly, effectsOnly)
}
