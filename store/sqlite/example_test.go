package sqlite_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

func ExampleOpen() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "souk")
	defer os.RemoveAll(dir)

	db, err := sqlite.Open(ctx, filepath.Join(dir, "agent.db")) // makes the file, or upgrades its schema
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()
	fmt.Println(store.NewNotes[string](db, "my bot").Count(ctx))
	// Output: 0 0 <nil>
}
