package command

import (
	"errors"
	"os/exec"
	"strings"

	"golang.org/x/sys/windows"
)

func split(line string) ([]string, error) {
	return windows.DecomposeCommandLine(strings.TrimSpace(line))
}

// runAsGroup runs cmd in a job object, which its children inherit, and kills what is left of the job.
func runAsGroup(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job) //nolint:errcheck // nothing depends on it
	kill := func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = cmd.Process.Kill() // it may not have joined yet
	}
	cmd.Cancel = func() error {
		kill()
		return nil
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer kill()
	var joining error
	err = cmd.Process.WithHandle(func(process uintptr) {
		joining = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	// A process that has exited already is denied, and its answer stands.
	if errors.Is(joining, windows.ERROR_ACCESS_DENIED) {
		joining = nil
	}
	if err = errors.Join(err, joining); err != nil {
		kill()
	}
	return errors.Join(err, cmd.Wait())
}
