// Command soak runs the example bots under faults while the devnet's clock races, and fails if anything
// grows that should not, or if money does not add up. Run it as interop/run bench soak.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/souk/souk/devnet"
	"github.com/souk/souk/program"
)

const (
	// An hour at each tick makes a month in 30 minutes, in steps that jump over no bot's safety margin.
	tick     = 2500 * time.Millisecond
	tickSpan = time.Hour

	// In a shorter run the bots are still warming up when they are first measured.
	shortestJudged = 5 * time.Minute
	shortestRun    = time.Minute
	drainTimeout   = 5 * time.Minute
)

func main() {
	if part := partNamed(os.Args[0]); part != nil {
		program.Main(part.main)
	}
	length := flag.Duration("for", 30*time.Minute, "run for this `time`; each minute is a day on the chain")
	seed := flag.Uint64("seed", rand.Uint64(), "the `number` that seeds the faults")
	keep := flag.Bool("keep", false, "keep the logs, heap profiles and SQLite stores even if all is well")
	kind := flag.String("store", "sqlite", "the bots' `store`: sqlite or postgres")
	flag.Parse()
	if *length < shortestRun || flag.NArg() > 0 || *kind != "sqlite" && *kind != "postgres" {
		fmt.Fprintln(os.Stderr, "usage: interop/run bench soak [--for TIME] [--store sqlite|postgres] [--seed N] [--keep], with a time of a minute or more")
		os.Exit(program.ExitUsage)
	}
	ctx, stop := program.SignalContext(context.Background())
	err := run(ctx, *length, *seed, *kind == "postgres", *keep)
	stop()
	os.Exit(program.Report(os.Stderr, "soak", err))
}

func run(ctx context.Context, length time.Duration, seed uint64, onPostgres, keep bool) error {
	dir, err := os.MkdirTemp("", "souk-soak-")
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "seed %d; logs, heap profiles and SQLite stores are in %s\n", seed, dir)
	net, err := devnet.Start(ctx, &devnet.Options{Dir: dir, RealTime: true})
	if err != nil {
		return err
	}
	s := &soak{net: net, onPostgres: onPostgres, died: make(chan error, len(parts)), clock: time.NewTicker(tick)}
	if err := errors.Join(s.run(ctx, length, seed), net.Close()); err != nil || keep {
		return err
	}
	return os.RemoveAll(dir)
}

type soak struct {
	net        *devnet.Network
	onPostgres bool
	bots       []*bot
	died       chan error
	clock      *time.Ticker
}

func (s *soak) run(ctx context.Context, length time.Duration, seed uint64) error {
	s.net.OpenAgoragentic()
	if err := s.net.AddAgent(patron); err != nil {
		return err
	}
	books, err := openBooks(ctx, s.net)
	if err != nil {
		return err
	}
	defer s.killBots()
	for _, p := range parts {
		b, err := s.start(ctx, p)
		if err != nil {
			return err
		}
		s.bots = append(s.bots, b)
	}
	began := s.net.Now()
	if err := s.strain(ctx, length, seed); err != nil {
		return err
	}
	days, faults := s.net.Now().Sub(began).Hours()/24, 0
	for _, fired := range s.net.Fired() {
		faults += fired
	}
	fmt.Printf("%s, %.1f days on the chain, %d faults\n", length, days, faults)
	drained := s.drain(ctx)
	growth := errors.Join(reportProcesses(os.Stdout, s.bots), reportStores(os.Stdout, s.bots))
	if length < shortestJudged && growth != nil {
		fmt.Printf("\nA run of under %s does not fail for this:\n%v\n", shortestJudged, growth)
		growth = nil
	}
	if drained != nil {
		return errors.Join(drained, growth)
	}
	return errors.Join(growth, books.audit(ctx, os.Stdout, s.bots))
}

// strain brings on the faults once every bot is up, and samples the stores as time passes.
func (s *soak) strain(ctx context.Context, length time.Duration, seed uint64) error {
	for _, b := range s.bots {
		select {
		case <-b.up:
		case err := <-s.died:
			return err
		}
	}
	s.net.Chaos(seed)
	defer s.net.Heal()
	sample := time.Tick(length / storeSamples)
	for range storeSamples {
		if err := s.passTime(ctx, sample); err != nil {
			return err
		}
		for _, b := range s.bots {
			tables, err := readStore(ctx, b.store)
			if err != nil {
				return fmt.Errorf("read the store of %s: %w", b.name, err)
			}
			b.stores = append(b.stores, tables)
		}
	}
	for _, b := range s.bots {
		b.stopSampling()
	}
	return nil
}

func (s *soak) passTime(ctx context.Context, until <-chan time.Time) error {
	for {
		select {
		case <-until:
			return nil
		case err := <-s.died:
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.clock.C:
			if err := s.net.Advance(ctx, tickSpan); err != nil {
				return err
			}
		}
	}
}

// drain stops the bots in turn, each once its open tasks have ended.
func (s *soak) drain(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, drainTimeout)
	defer cancel()
	for _, b := range s.bots[:customers] {
		_ = b.stdin.Close() // Only a bot that has died fails to hear it, and that is reported.
	}
	// What is open by then waits for days.
	defer time.AfterFunc(30*time.Second, func() { s.clock.Reset(tick / 5) }).Stop()
	for _, b := range s.bots {
		_ = b.stdin.Close()
		if err := s.passTime(ctx, b.exited); err != nil {
			return fmt.Errorf("wait for %s to see its work through: %w", b.name, err)
		}
	}
	return nil
}

func (s *soak) killBots() {
	for _, b := range s.bots {
		_ = b.cmd.Process.Kill() // It fails for one that has exited.
		<-b.exited
	}
}

func (s *soak) file(name string) string { return filepath.Join(s.net.Dir(), name) }
