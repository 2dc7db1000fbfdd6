//go:build unix

package postgres

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

const roleVariable = "SOUK_TEST_ROLE"

// TestMain turns the test binary into a member of a fleet.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "payer":
		runPayer(os.Args[1], os.Args[2], os.Args[3] == "freezes")
	case "buyer":
		runBuyer(os.Args[1])
	default:
		m.Run()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A process reports in lines on its output, and ends when its input does.
type process struct {
	*os.Process
	input io.Writer

	mu    sync.Mutex
	lines []string
	heard map[string]time.Time // when each line last came
}

func start(tb testing.TB, role string, args ...string) *process {
	cmd := exec.CommandContext(tb.Context(), must(os.Executable()), args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	p, output := &process{input: must(cmd.StdinPipe()), heard: map[string]time.Time{}}, bufio.NewScanner(must(cmd.StdoutPipe()))
	must(0, cmd.Start())
	p.Process = cmd.Process
	var reading sync.WaitGroup
	reading.Go(func() {
		for output.Scan() {
			p.mu.Lock()
			p.lines, p.heard[output.Text()] = append(p.lines, output.Text()), time.Now()
			p.mu.Unlock()
		}
		_ = cmd.Wait() // it is killed
	})
	tb.Cleanup(reading.Wait)
	return p
}

func report(verb string, detail any) { fmt.Printf("%s %q\n", verb, fmt.Sprint(detail)) }

// said returns the details of the reports with a verb.
func said(verb string, processes ...*process) (details []string) {
	for _, p := range processes {
		p.mu.Lock()
		for _, line := range p.lines {
			if detail, ok := strings.CutPrefix(line, verb+" "); ok {
				details = append(details, strings.Trim(detail, `"`))
			}
		}
		p.mu.Unlock()
	}
	return details
}

func lastSaid(verb, detail string, processes ...*process) (last time.Time) {
	for _, p := range processes {
		p.mu.Lock()
		if at := p.heard[fmt.Sprintf("%s %q", verb, detail)]; at.After(last) {
			last = at
		}
		p.mu.Unlock()
	}
	return last
}
