//go:build unix

package command

import (
	"errors"
	"os/exec"
	"syscall"

	"github.com/mattn/go-shellwords"
)

func split(line string) ([]string, error) {
	var parser shellwords.Parser
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, errors.New("it has an open quote or a bare bracket; quote each argument as in a shell")
	case parser.Position >= 0:
		return nil, errors.New("no shell runs it, so | ; & < and > do nothing; put it in a script, or write sh -c '…'")
	}
	return words, nil
}

// runAsGroup runs cmd in a process group of its own, and kills what is left of the group.
func runAsGroup(cmd *exec.Cmd) error {
	kill := func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails only if none is left
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		kill()
		return nil
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer kill()
	return cmd.Wait()
}
