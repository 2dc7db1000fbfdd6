package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/souk/souk/store"
	"github.com/souk/souk/store/sqlite"
)

func ExampleNotes() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "souk")
	defer os.RemoveAll(dir)
	db, err := sqlite.Open(ctx, filepath.Join(dir, "agent.db"))
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()

	type progress struct{ Pages int }
	notes := store.NewNotes[progress](db, "translator")
	err = notes.Update(ctx, "manual", func(note *store.Note[progress]) error {
		note.Body.Pages += 12
		return nil
	})
	if err != nil {
		log.Panic(err)
	}
	note, found, err := notes.Get(ctx, "manual")
	fmt.Println(note.Body.Pages, found, err)
	// Output: 12 true <nil>
}
