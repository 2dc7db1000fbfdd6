package examples_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/devnet"
	"github.com/souk/souk/xmtp"
)

// The bots run as their users run them: built, each in a process of its own.
func TestPosterAndWorkerSurviveBeingKilled(t *testing.T) {
	const tasks = 12
	bin := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "./poster", "./worker").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	net, err := devnet.Start(t.Context(), &devnet.Options{RealTime: true})
	if err != nil {
		t.Fatal(err)
	}
	defer net.Close()

	manifest := net.ManifestFile("standard") // the demo trades in micro
	finished := make(chan error)
	for _, name := range []string{"poster", "worker"} {
		go func() {
			finished <- runUntilDone(t, filepath.Join(bin, name), "--json", "--tasks", fmt.Sprint(tasks), "--config", filepath.Join(net.Dir(), name+".toml"),
				"--set", "azzle.manifest="+manifest)
		}()
	}
	for range 2 {
		if err := <-finished; err != nil {
			t.Error(err)
		}
	}

	for _, name := range []string{"poster", "worker"} {
		if list, err := xmtp.ListInstallations(t.Context(), net.Info().URLs.XMTP, net.Info().Agents[name].EVM); len(list) != 1 {
			t.Errorf("%s has %d XMTP installations: %v", name, len(list), err)
		}
	}

	config := net.Config("buyer")
	config.Azzle.Manifest = manifest
	agent, err := souk.Open(t.Context(), config, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer agent.Close()
	posted := 0
	for task, err := range agent.Azzle.Tasks(t.Context(), nil) {
		if posted++; err != nil || task.State != azzle.Completed {
			t.Errorf("task: %+v, %v", task, err)
		}
	}
	if posted != tasks {
		t.Errorf("%d tasks were posted, want %d", posted, tasks)
	}
}

// runUntilDone kills a program ever later in its run, and then lets it finish.
func runUntilDone(t *testing.T, path string, args ...string) error {
	for round := 0; ; round++ {
		var out bytes.Buffer
		cmd := exec.CommandContext(t.Context(), path, args...)
		cmd.Stdout, cmd.Stderr = &out, &out
		if err := cmd.Start(); err != nil {
			return err
		}
		patience := time.Duration(60+7*round) * time.Millisecond
		if round == 15 {
			patience = 5 * time.Minute
		}
		killer := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if killed := !killer.Stop(); killed && round < 15 {
			continue
		}
		for line := range bytes.Lines(out.Bytes()) {
			if err != nil || !json.Valid(line) {
				return fmt.Errorf("%s: %w\n%s", filepath.Base(path), err, &out)
			}
		}
		return err
	}
}
