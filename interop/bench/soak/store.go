package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	_ "github.com/souk/souk/store/postgres" // for the bots' stores, and with it the driver
)

const (
	storeSamples = 24
	// These say by how much a table of work in progress may grow.
	rowSlack, byteSlack = 20, 128_000
	// retention stands in for the default, which goes by the wall clock.
	retention = 30 * time.Second
)

// history lists the tables that may grow, and why each is worth keeping.
var history = map[string]string{
	"operations":          "the ledger",
	"operation_budgets":   "its index by sub-budget",
	"attempts":            "proof of what was signed",
	"meters":              "each sub-budget's total",
	"meter_readings":      "spending over any window",
	"notes":               "work, verdicts and results",
	"negotiations":        "strangers' threads, up to a limit",
	"negotiation_digests": "no agreement serves twice",
	"role_memos":          "a fleet's caches, each up to a limit",
	"xmtp_messages":       "received work, and the rest within its retention",
	"xmtp_pruned":         "no message comes twice",
	"dm_arrivals":         "the same in a fleet, for a week",
	"river_job":           "the last minute's",
}

// A size counts a table's indexes among its bytes.
type size struct{ rows, bytes float64 }

type tables map[string]size

func onServer(store string) bool { return strings.HasPrefix(store, "postgres://") }

func readStore(ctx context.Context, store string) (tables, error) {
	driver, source := "sqlite", "file:"+store+"?mode=ro&_pragma=busy_timeout(5000)"
	sizes := `SELECT tbl_name, SUM(pgsize) FROM dbstat JOIN sqlite_schema USING (name) GROUP BY tbl_name`
	if onServer(store) {
		driver, source = "pgx", store
		sizes = `SELECT relname, pg_total_relation_size(oid) FROM pg_class WHERE relkind = 'r' AND relnamespace = CAST(current_schema() AS regnamespace)`
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	found, err := db.QueryContext(ctx, sizes)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	count := func(from string) (rows float64) {
		err = errors.Join(err, db.QueryRowContext(ctx, `SELECT COUNT(*) FROM `+from).Scan(&rows))
		return rows
	}
	// These parts of the history are work in progress. A poster's list of what it has posted is not.
	all := tables{
		"notes, open":            {rows: count("notes WHERE NOT done AND scope NOT LIKE '%/posted'")},
		"negotiations, ours":     {rows: count("negotiations WHERE kept")},
		"xmtp_messages, overdue": {rows: count(fmt.Sprint("xmtp_messages WHERE transient_since BETWEEN 1 AND ", time.Now().Add(-2*retention).UnixNano()))},
	}
	if onServer(store) {
		all["river_job, overdue"] = size{rows: count("river_job WHERE created_at < now() - INTERVAL '2 minutes'")}
		all["dm_arrivals, with their text"] = size{rows: count("dm_arrivals WHERE length(body) > 0")}
	}
	for found.Next() {
		var name string
		var bytes float64
		if err := found.Scan(&name, &bytes); err != nil {
			return nil, err
		}
		all[name] = size{count(name), bytes}
	}
	return all, errors.Join(err, found.Err())
}

// reportStores shows the tables that changed, summed over the bots, and holds each bot's to account.
func reportStores(w io.Writer, bots []*bot) error {
	var errs []error
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nTable, in all stores\tRows\tkB\tKept as")
	for _, name := range slices.Sorted(maps.Keys(bots[0].stores[0])) {
		var was, is size
		for _, b := range bots {
			early, late := floors(b.stores, func(t tables) float64 { return t[name].rows })
			earlyBytes, lateBytes := floors(b.stores, func(t tables) float64 { return t[name].bytes })
			was, is = size{was.rows + early, was.bytes + earlyBytes}, size{is.rows + late, is.bytes + lateBytes}
			// PostgreSQL's files also hold the dead rows since its last vacuum.
			if history[name] == "" && (late > early+rowSlack || lateBytes > earlyBytes+byteSlack && !onServer(b.store)) {
				errs = append(errs, fmt.Errorf("%s: %s grew from %.0f rows and %.0f bytes to %.0f and %.0f", b.name, name, early, earlyBytes, late, lateBytes))
			}
		}
		if was != is {
			fmt.Fprintf(table, "%s\t%.0f → %.0f\t%.0f → %.0f\t%s\n", name, was.rows, is.rows, was.bytes/1e3, is.bytes/1e3, history[name])
		}
	}
	return errors.Join(append(errs, table.Flush())...)
}
