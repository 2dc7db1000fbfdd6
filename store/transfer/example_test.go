package transfer_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/souk/souk/store/transfer"
)

func ExampleCopy() {
	tables, err := transfer.Copy(context.Background(), "agent.db", "postgres://souk@localhost/souk")
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Println("nothing to copy")
	}
	for _, table := range tables {
		fmt.Println(table.Name, table.Rows)
	}
	// Output: nothing to copy
}
