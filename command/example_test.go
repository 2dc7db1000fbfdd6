//go:build unix

package command_test

import (
	"context"
	"fmt"
	"os"

	"github.com/souk/souk/command"
)

func Example() {
	shout, err := command.New("tr a-z A-Z", &command.Options{Env: os.Environ()})
	if err != nil {
		panic(err)
	}
	defer shout.Close()
	answer, err := shout.Run(context.Background(), []byte("hello"))
	fmt.Println(string(answer), err)
	// Output: HELLO <nil>
}
