// Package schema gives each agent a PostgreSQL store of its own, on the server that "interop/postgres/run with" starts.
package schema

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
)

// New returns the URL of an empty store. It lasts as long as the server.
func New(ctx context.Context) (url string, err error) {
	server := os.Getenv("SOUK_TEST_POSTGRES")
	if server == "" {
		return "", errors.New("there is no PostgreSQL server; run this through interop/run bench")
	}
	db, err := pgx.Connect(ctx, server)
	if err != nil {
		return "", err
	}
	defer db.Close(ctx)
	name := "bench_" + strings.ToLower(rand.Text())
	_, err = db.Exec(ctx, "CREATE SCHEMA "+name)
	return server + "&search_path=" + name, err
}
