package postgres

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"

	"github.com/souk/souk/store"
)

// pipeline takes one more round trip if some of the statements are new to the connection, which prepares and keeps them.
func pipeline(ctx context.Context, conn *sql.Conn, statements []store.Statement) error {
	var batch pgx.Batch
	for _, st := range statements {
		queued := batch.Queue(st.Query, st.Args...)
		if st.Read != nil {
			queued.Query(func(rows pgx.Rows) error { return cmp.Or(st.Read(rows), rows.Err()) })
		}
	}
	return conn.Raw(func(driver any) error {
		return driver.(interface{ Conn() *pgx.Conn }).Conn().SendBatch(ctx, &batch).Close()
	})
}
