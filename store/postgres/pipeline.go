package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/souk/souk/store"
)

// pipeline takes one more round trip if some of the statements are new to the connection, which prepares and keeps them.
func pipeline(ctx context.Context, conn *sql.Conn, statements []store.Statement) error {
	var batch pgx.Batch
	for _, st := range statements {
		queued := batch.Queue(st.Query, asText(st.Args)...)
		if st.Read != nil {
			queued.Query(func(rows pgx.Rows) error { return cmp.Or(st.Read(rows), rows.Err()) })
		}
	}
	return conn.Raw(func(driver any) error {
		return driver.(interface{ Conn() *pgx.Conn }).Conn().SendBatch(ctx, &batch).Close()
	})
}

// asText leaves it to the server to refuse a value that does not suit its column. pgx would
// close the connection over it, and so fail the other updates that share the transaction.
func asText(values []any) []any {
	args := slices.Clone(values)
	for i, value := range values {
		switch value.(type) {
		case nil, string, []byte:
		default:
			var text sql.NullString
			_ = text.Scan(value) // it takes any driver.Value
			args[i] = text.String
		}
	}
	return args
}
