package examples_test

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
)

var binDir string

func TestMain(m *testing.M) {
	binDir = must(os.MkdirTemp("", "souk-examples"))
	defer os.RemoveAll(binDir)
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	return exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s", "-o", binDir, "./poster", "./worker", "./verifier").CombinedOutput()
})

// built returns the folder of the bots' programs.
func built(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the bots' commands need a shell")
	}
	if out, err := build(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return binDir
}
