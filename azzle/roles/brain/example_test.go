//go:build unix

package brain_test

import (
	"context"
	"fmt"
	"os"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/azzle/roles/brain"
	"github.com/souk/souk/command"
)

// The command reads the task as JSON, and what it prints is the work.
func ExampleWork() {
	cmd := must(command.New("grep -o haiku", &command.Options{Env: os.Environ()}))
	defer cmd.Close()
	funcs := roles.WorkerFuncs{Work: brain.Work(cmd)}

	work, err := funcs.Work(context.Background(), &azzle.Task{Scope: "Write a haiku about escrow."})
	fmt.Printf("%q %v\n", work, err)
	// Output: "haiku\n" <nil>
}
