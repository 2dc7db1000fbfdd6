package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/shirou/gopsutil/process"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/interop/bench/schema"
)

const (
	vitalsMessage = "vitals"
	vitalsEvery   = 3 * time.Second
	// longestLull is longer than a dispute takes.
	longestLull = 10 * time.Minute
)

// vitals are what one process uses. Memory is in megabytes.
type vitals struct{ Goroutines, Files, Heap, Resident float64 }

// gauges say by how much each figure may rise, since idle connections and SQLite's caches come and go.
var gauges = []struct {
	name  string
	slack float64
	of    func(vitals) float64
}{
	{"Goroutines", 10, func(v vitals) float64 { return v.Goroutines }},
	{"Open files", 8, func(v vitals) float64 { return v.Files }},
	{"Live heap (MB)", 0.75, func(v vitals) float64 { return v.Heap }},
	{"Resident (MB)", 12, func(v vitals) float64 { return v.Resident }},
}

// logVitals runs in a bot's process until ctx ends, and leaves a profile of its heap.
func logVitals(ctx context.Context, log *slog.Logger, profile string) {
	for ; ctx.Err() == nil; time.Sleep(vitalsEvery) {
		v, err := readVitals(profile)
		if err != nil {
			panic(err)
		}
		log.InfoContext(ctx, vitalsMessage, vitalsMessage, v)
	}
}

func readVitals(profile string) (vitals, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	files, filesErr := os.ReadDir("/dev/fd")
	memory, memoryErr := (&process.Process{Pid: int32(os.Getpid())}).MemoryInfo()
	var heap bytes.Buffer
	if err := errors.Join(filesErr, memoryErr, pprof.WriteHeapProfile(&heap), os.WriteFile(profile, heap.Bytes(), 0o600)); err != nil {
		return vitals{}, err
	}
	return vitals{float64(runtime.NumGoroutine()), float64(len(files)), float64(stats.HeapAlloc) / 1e6, float64(memory.RSS) / 1e6}, nil
}

// A bot is a part's process, seen from outside.
type bot struct {
	*part
	cmd    *exec.Cmd
	stdin  io.Closer
	up     chan struct{}
	exited chan time.Time
	store  string // its path or URL
	stores []tables

	mu      sync.Mutex
	samples []vitals
	done    int
	// lastDone is the number of samples when the latest piece of work was done.
	lastDone int
	alerts   int
	ending   bool
}

func (s *soak) start(ctx context.Context, p part) (*bot, error) {
	store := s.net.Config(p.name).Store
	if s.onPostgres {
		var err error
		if store, err = schema.New(ctx); err != nil {
			return nil, err
		}
	}
	self, selfErr := os.Executable()
	log, err := os.Create(s.file(p.name + ".log"))
	if err := errors.Join(selfErr, err); err != nil {
		return nil, err
	}
	urls := s.net.Info().URLs
	cmd := exec.CommandContext(ctx, self, "--json", "--config", p.name+".toml", "--set", "poll_interval=1s", "--set", fmt.Sprint("xmtp.retention=", retention),
		"--set", fmt.Sprint("evm.confirmations=", devnet.ChaosConfirmations), "--set", "evm.rpc="+urls.EVM+","+urls.EVMBackup)
	cmd.Args[0], cmd.Dir, cmd.Env, cmd.Stderr = p.name, s.net.Dir(), []string{"SOUK_STORE=" + store}, os.Stderr
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	b := &bot{part: &p, store: store, cmd: cmd, stdin: stdin, up: make(chan struct{}), exited: make(chan time.Time)}
	go func() {
		defer close(b.exited)
		err := errors.Join(b.listen(io.TeeReader(stdout, log)), cmd.Wait(), log.Close())
		b.mu.Lock()
		defer b.mu.Unlock()
		if err != nil || !b.ending {
			s.died <- errors.Join(fmt.Errorf("%s has stopped", p.name), err)
		}
	}()
	return b, nil
}

func (b *bot) listen(log io.Reader) error {
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		var record struct {
			Level  slog.Level
			Msg    string
			Vitals vitals
		}
		if err := json.Unmarshal(lines.Bytes(), &record); err != nil {
			return err
		}
		b.mu.Lock()
		switch {
		case record.Msg == vitalsMessage && !b.ending:
			if b.samples = append(b.samples, record.Vitals); len(b.samples) == 2 {
				close(b.up)
			}
		case record.Msg == b.work:
			b.done++
			b.lastDone = len(b.samples)
		case record.Level >= slog.LevelError && !b.ending:
			b.alerts++
		}
		b.mu.Unlock()
	}
	return lines.Err()
}

func (b *bot) stopSampling() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ending = true
}

// floors returns the least figure in the second and in the last quarter of a run. The first is
// for warming up, and a floor shows what is never let go of, whatever work is under way.
func floors[T any](samples []T, of func(T) float64) (early, late float64) {
	least := func(samples []T) float64 {
		return of(slices.MinFunc(samples, func(a, b T) int { return cmp.Compare(of(a), of(b)) }))
	}
	n := len(samples)
	return least(samples[n/4 : n/2+1]), least(samples[n*3/4:])
}

func reportProcesses(w io.Writer, bots []*bot) error {
	var errs []error
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nBot\tDone\tAlerts")
	for _, g := range gauges {
		fmt.Fprint(table, "\t", g.name)
	}
	for _, b := range bots {
		b.mu.Lock()
		fmt.Fprintf(table, "\n%s\t%d\t%d", b.name, b.done, b.alerts)
		for _, g := range gauges {
			early, late := floors(b.samples, g.of)
			fmt.Fprintf(table, "\t%.3g → %.3g", early, late)
			if late > early+g.slack {
				errs = append(errs, fmt.Errorf("%s: %s grew from %.3g to %.3g", b.name, g.name, early, late))
			}
		}
		if b.done == 0 || time.Duration(len(b.samples)-b.lastDone)*vitalsEvery > longestLull {
			errs = append(errs, fmt.Errorf("%s has stopped finishing its work", b.name))
		}
		b.mu.Unlock()
	}
	fmt.Fprintln(table)
	return errors.Join(append(errs, table.Flush())...)
}
