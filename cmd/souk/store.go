package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/store"
	_ "github.com/souk/souk/store/postgres" // lets every command's config name a PostgreSQL store
	"github.com/souk/souk/store/transfer"
)

// targetVariable keeps a password out of the list of processes. It is the name that hosts commonly set.
const targetVariable = "DATABASE_URL"

func newStoreCommand() *cobra.Command {
	return newGroup("store", "Look after the agent's store", withConfig(&cobra.Command{
		Use:   "copy URL",
		Short: "Move a stopped agent's store from SQLite to PostgreSQL",
		Long: "Copies the config's SQLite store into an unused PostgreSQL database, checks the copy, and retires the file\n" +
			"so that it cannot spend again. If it is cut short, run it again. Give - as the URL to read " + targetVariable + ".",
		Example: "  souk store copy --config worker.toml postgres://souk@db.internal/souk",
		Args:    takes("URL"),
	}, copyStore))
}

type copyResult struct {
	Tables []transfer.Table `json:"tables"`
}

func copyStore(ctx context.Context, c *call) error {
	url := strings.TrimSpace(c.args[0])
	if url == "-" {
		url = strings.TrimSpace(os.Getenv(targetVariable))
	}
	if c.config.Store == "" || strings.Contains(c.config.Store, "://") {
		return c.usageError("the config's store must be the SQLite file; name it with --set store=FILE")
	}
	tables, err := transfer.Copy(ctx, c.config.Store, url)
	switch {
	case errors.Is(err, store.ErrBadURL):
		return c.usageError(err.Error())
	case errors.Is(err, fs.ErrNotExist):
		return &souk.ConfigError{Field: "store", Err: errors.New("there is no such file, so nothing to copy; a new agent can use the URL as it is")}
	case err != nil:
		return err
	}
	const next = "The SQLite file is retired. Now set store to the URL."
	if tables == nil {
		return c.Result(copyResult{[]transfer.Table{}}, "The copy was made earlier. "+next)
	}
	var rows int64
	for _, table := range tables {
		rows += table.Rows
	}
	return c.Result(copyResult{tables}, "Copied and checked %d rows in %d tables. "+next, rows, len(tables))
}
