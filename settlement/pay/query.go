package pay

import (
	"context"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"

	"github.com/souk/souk/store"
)

// Query selects operations. Its zero value selects all, oldest first.
type Query struct {
	// State keeps only those in that state.
	State State
	// Open keeps only those that are [Reserved] or [Unknown].
	Open bool
	// Rail keeps only those with that [Intent.Rail].
	Rail string
	// Budget keeps only those that count against the [Budget] of that name.
	Budget string
	// Since and Until keep only those begun at or after the one, and before the other.
	Since, Until time.Time
	// NewestFirst reverses the order.
	NewestFirst bool
}

// Whoever reads past the first page is likely to read them all.
const pageSize, laterPageSize = 256, 2048

// Operations lists the journal in the order in which its operations began. It
// reads a page at a time from an index, so the first ones come at once however
// long the journal is. It leaves out each Result, which [Gate.Operation] has.
func (g *Gate) Operations(ctx context.Context, q Query) iter.Seq2[*Operation, error] {
	return func(yield func(*Operation, error) bool) {
		from, to, key := q.Since.UnixMilli(), int64(math.MaxInt64), ""
		if !q.Until.IsZero() {
			to = q.Until.UnixMilli()
		}
		if q.NewestFirst {
			from, to = to, from
		}
		for size := pageSize; ; size = laterPageSize {
			query, filters := q.sql(size)
			if query == "" {
				return
			}
			var page []entry
			err := g.store.Peek(ctx, func(tx *store.Tx) (err error) {
				page, err = store.All(tx, (*entry).columns, query, append([]any{from, key, to}, filters...)...)
				return err
			})
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range page {
				from, key = page[i].CreatedAt.UnixMilli(), page[i].Key
				if !yield(&page[i].Operation, nil) {
					return
				}
			}
			if len(page) < size {
				return
			}
		}
	}
}

// sql returns the query for the page that follows time $1 and key $2 and ends by
// time $3, and the arguments after those. It is empty if nothing can match.
func (q Query) sql(size int) (query string, filters []any) {
	// "i" is the table whose index gives the order.
	tables, i, where := `operations o`, "o", ""
	filter := func(column, value string) {
		filters = append(filters, value)
		where += fmt.Sprintf(` AND %s = $%d`, column, 3+len(filters))
	}
	if q.Budget != "" {
		// SQLite takes a cross join's tables in the order given.
		tables, i, where = `operation_budgets b CROSS JOIN operations o`, "b", ` AND o.key = b.key`
		filter("b.budget", q.Budget)
	}
	if q.Rail != "" {
		filter(i+".rail", q.Rail)
	} else {
		where += ` AND ` + i + `.key <> ''` // the condition of the indexes that span all rails
	}
	after, within, direction := ">", "<", "ASC"
	if q.NewestFirst {
		after, within, direction = "<", ">=", "DESC"
	}
	order := fmt.Sprintf(` ORDER BY 2 %[1]s, 1 %[1]s LIMIT %d`, direction, size)

	var ranges []string
	for _, state := range []State{Reserved, Unknown, Paid, Unpaid} {
		if q.State != "" && q.State != state || q.Open && (state == Paid || state == Unpaid) {
			continue
		}
		ranges = append(ranges, fmt.Sprintf(`SELECT * FROM (SELECT %[1]s.key, %[1]s.created_at, o.state, o.record FROM %[2]s
			WHERE %[1]s.state = '%[3]s' AND (%[1]s.created_at, %[1]s.key) %[4]s ($1, $2) AND %[1]s.created_at %[5]s $3%[6]s) AS %[3]s_page`,
			i, tables, state, after, within, where+order))
	}
	if ranges == nil {
		return "", nil
	}
	return strings.Join(ranges, ` UNION ALL `) + order, filters
}
