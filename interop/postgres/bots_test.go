//go:build unix

package postgres

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/store"
)

const follows = "this process now follows the chain for the fleet"

// bots is a fleet of one of the example programs.
type bots struct {
	t     *testing.T
	name  string
	db    *store.Store
	argv  []string
	store string
	all   []*bot

	mu  sync.Mutex
	log []entry
}

type bot struct {
	*os.Process
	ended chan struct{}
	err   error
	// doomed means that the test has ended it.
	doomed bool
}

type entry struct {
	Time                    time.Time
	Level, Msg, Task, Error string
	by                      *bot
}

func newBots(t *testing.T, name string, argv ...string) *bots {
	db := storetest.Server(t)
	f := &bots{t: t, name: name, db: db.Open(), argv: argv, store: db.Source}
	t.Cleanup(func() {
		if t.Failed() {
			log := f.logged(func(entry) bool { return true })
			for _, e := range log[max(0, len(log)-60):] {
				t.Logf("%s %s %d: %s %s %s", e.Time.Format(time.TimeOnly), name, e.by.Pid, e.Msg, e.Task, e.Error)
			}
		}
	})
	return f
}

func buildExamples(t *testing.T, names ...string) (dir string) {
	dir = t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "-C", filepath.Join("..", ".."), "build", "-o", dir)
	for _, name := range names {
		build.Args = append(build.Args, "./examples/"+name)
	}
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func (f *bots) start() {
	cmd := exec.CommandContext(f.t.Context(), f.argv[0], append([]string{"--json"}, f.argv[1:]...)...)
	cmd.Env = []string{"SOUK_STORE=" + f.store}
	output := bufio.NewScanner(must(cmd.StdoutPipe()))
	cmd.Stderr = cmd.Stdout
	must(0, cmd.Start())
	b := &bot{Process: cmd.Process, ended: make(chan struct{})}
	f.all = append(f.all, b)
	go func() {
		defer close(b.ended)
		for output.Scan() {
			e := entry{by: b}
			if json.Unmarshal(output.Bytes(), &e) != nil {
				e.Msg = output.Text()
			}
			f.mu.Lock()
			f.log = append(f.log, e)
			f.mu.Unlock()
		}
		b.err = cmd.Wait()
	}()
	f.t.Cleanup(func() { <-b.ended })
}

// replace ends a process with a signal, and starts another.
func (f *bots) replace(b *bot, signal os.Signal) {
	b.doomed = true
	_ = b.Signal(signal) // it may have finished
	f.start()
}

func (f *bots) living() []*bot {
	return slices.DeleteFunc(slices.Clone(f.all), func(b *bot) bool { return b.doomed })
}

func (f *bots) logged(keep func(entry) bool) []entry {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.log), func(e entry) bool { return !keep(e) })
}

func (f *bots) said(message string) []entry {
	return f.logged(func(e entry) bool { return e.Msg == message })
}

// count returns zero while the database is away.
func (f *bots) count(query string) (n int) {
	_ = f.db.View(f.t.Context(), func(tx *store.Tx) error {
		_, err := tx.Get(query, nil, &n)
		return err
	})
	return n
}

func (f *bots) awaitStart() {
	storetest.Eventually(f.t, "every "+f.name+" has started", func() bool { return f.count(`SELECT COUNT(*) FROM role_members`) == len(f.all) })
}

// awaitDone is patient for as long as tasks keep ending.
func (f *bots) awaitDone(want int) {
	for done := 0; done < want; {
		before := done
		storetest.Eventually(f.t, fmt.Sprintf("the %ss have seen more than %d tasks through", f.name, done), func() bool {
			time.Sleep(100 * time.Millisecond)
			done = f.done()
			return done > before
		})
	}
}

func (f *bots) done() int { return f.count(`SELECT COUNT(*) FROM notes WHERE done`) }

func (f *bots) awaitExit() {
	for _, b := range f.living() {
		select {
		case <-b.ended:
			if b.err != nil {
				f.t.Errorf("%s %d ended with %v", f.name, b.Pid, b.err)
			}
		case <-time.After(2 * time.Minute):
			f.t.Fatalf("%s %d has not ended, although its fleet has met the limit", f.name, b.Pid)
		}
	}
}
