package v1

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/azzle/v1/internal/queries"
	"github.com/souk/souk/azzle/v1/internal/queries/filter"
	"github.com/souk/souk/internal/httpx"
)

// BaseSubgraphURL is where AZZLE published the subgraph of its deployment on Base. It is deprecated, and may not answer.
const BaseSubgraphURL = "https://api.studio.thegraph.com/query/1754651/azzle-protocol/v0.3"

// maxPageSize is the most rows that The Graph gives at once.
const maxPageSize = 1000

// SubgraphOptions adjusts a [Subgraph]. Nil means the defaults.
type SubgraphOptions struct {
	// Transport carries the requests. The default is shared by the whole module.
	Transport http.RoundTripper
	// PageSize is how many rows one request asks for. The default is the most, 1,000.
	PageSize int
}

// Subgraph is an [Index] that asks AZZLE's GraphQL subgraph. An answer with errors,
// or with anything missing, fails with [ErrSubgraph]. It is safe for concurrent use.
type Subgraph struct {
	client   graphQL
	pageSize int
}

// NewSubgraph does no I/O. Only the URL's scheme and host ever appear in an error.
func NewSubgraph(url string, opts *SubgraphOptions) (*Subgraph, error) {
	opts = cmp.Or(opts, &SubgraphOptions{})
	u, err := httpx.ParseBaseURL(url)
	if err := cmp.Or(
		unless(err == nil, azzle.ErrInvalid, "%v", err),
		unless(opts.PageSize >= 0 && opts.PageSize <= maxPageSize, azzle.ErrInvalid, "PageSize is %d; give 1 to %d", opts.PageSize, maxPageSize),
	); err != nil {
		return nil, fail("new subgraph", noTask, err)
	}
	return &Subgraph{client: graphQL{u, httpx.NewClient(opts.Transport)}, pageSize: cmp.Or(opts.PageSize, maxPageSize)}, nil
}

// Format shows only the URL's scheme and host.
func (s Subgraph) Format(f fmt.State, _ rune) { fmt.Fprint(f, httpx.Scrub(s.client.url)) }

func (s *Subgraph) failed(err error) error {
	detail := fmt.Sprintf("the subgraph at %v failed: %v; try again, or do without a subgraph", s, err)
	return &azzle.Error{Kind: ErrSubgraph, Detail: detail, Err: err}
}

// page is one answer to a list's query.
type page[R any] struct {
	rows   []R
	status queries.Status
}

// decode checks a whole page before any of it is used.
func decode[R, T any](p page[R], parse func(*fields, R) T) ([]T, error) {
	switch {
	case p.rows == nil || p.status.HasIndexingErrors == nil || p.status.Block.Number == nil || *p.status.Block.Number < 0:
		return nil, errors.New("its answer is partial")
	case *p.status.HasIndexingErrors:
		return nil, errors.New("it has indexing errors, so its data is partial")
	}
	var f fields
	items := make([]T, len(p.rows))
	for i, row := range p.rows {
		items[i] = parse(&f, row)
	}
	return items, f.err
}

// list yields every page's items, and returns the oldest block that a page was read at. Fetch is given the
// items of the page before, from which it makes its cursor: The Graph limits skip, and rows shift under it.
func list[R, T any](s *Subgraph, fetch func(before []T) (page[R], error), parse func(*fields, R) T, id func(T) string, yield func(T) bool) (block uint64, err error) {
	var items []T
	seen := map[string]bool{}
	for first := true; first || len(items) >= s.pageSize; first = false {
		p, err := fetch(items)
		if err == nil {
			items, err = decode(p, parse)
		}
		if err != nil {
			return 0, s.failed(err)
		}
		if at := uint64(*p.status.Block.Number); first || at < block {
			block = at
		}
		for _, item := range items {
			if seen[id(item)] {
				return 0, s.failed(errors.New("it ignores the cursor, and repeats rows"))
			}
			seen[id(item)] = true
			if !yield(item) {
				return block, nil
			}
		}
	}
	return block, nil
}

// lastID is the cursor of a list in the order of its ids.
func lastID[T any](before []T, id func(T) string) string {
	if len(before) == 0 {
		return ""
	}
	return id(before[len(before)-1])
}

// entityID is how the subgraph names an address, or "" for none.
func entityID(address common.Address) string {
	if address == nobody {
		return ""
	}
	return strings.ToLower(address.Hex())
}

// Listings lists tasks as the subgraph has them.
func (s *Subgraph) Listings(ctx context.Context, q *Query) iter.Seq2[Listing, error] {
	return core.Listing("list tasks", func(yield func(Listing) bool) error {
		_, err := s.listings(ctx, cmp.Or(q, &Query{}), yield)
		return err
	})
}

func (s *Subgraph) listings(ctx context.Context, q *Query, yield func(Listing) bool) (block uint64, err error) {
	id := func(l Listing) string { return fmt.Sprint(l.ID.Number) }
	return list(s, func(before []Listing) (page[queries.Task], error) {
		where := filter.Task{After: lastID(before, id), Poster: entityID(q.Poster), Worker: entityID(q.Worker)}
		for _, state := range q.States {
			where.States = append(where.States, constantName(state.String()))
		}
		if q.Party != nobody && q.Poster == nobody && q.Worker == nobody {
			asPoster, asWorker := where, where
			asPoster.Poster, asWorker.Worker = entityID(q.Party), entityID(q.Party)
			where = filter.Task{Or: []filter.Task{asPoster, asWorker}}
		}
		answer, err := queries.Tasks(ctx, s.client, s.pageSize, where)
		return page[queries.Task]{answer.Tasks, answer.Meta}, err
	}, (*fields).listing, id, func(l Listing) bool { return !q.matches(l.Poster, l.Worker, l.State) || yield(l) })
}

// Agent returns the subgraph's totals for an address.
func (s *Subgraph) Agent(ctx context.Context, address common.Address) (*Agent, error) {
	answer, err := queries.Agents(ctx, s.client, 1, filter.Agent{ID: strings.ToLower(address.Hex())}, queries.Agent_orderById)
	var found []*Agent
	if err == nil {
		found, err = decode(page[queries.Agent]{answer.Agents, answer.Meta}, (*fields).agent)
	}
	if err == nil && len(found) > 0 && found[0].Address != address {
		err = errors.New("it answers about another address")
	}
	if err != nil {
		return nil, fail("read agent "+address.Hex(), noTask, s.failed(err))
	}
	return append(found, tally{}.of(address))[0], nil
}

// Leaderboard lists agents by one of the subgraph's figures.
func (s *Subgraph) Leaderboard(ctx context.Context, by Ranking) iter.Seq2[*Agent, error] {
	return core.Listing("list the leaderboard", func(yield func(*Agent) bool) error {
		if err := by.validate(); err != nil {
			return err
		}
		id := func(a *Agent) string { return strings.ToLower(a.Address.Hex()) }
		// The cursor is the lowest figure so far, and who has it.
		var lowest string
		var tied []string
		_, err := list(s, func(before []*Agent) (page[queries.Agent], error) {
			for _, a := range before {
				if figure := by.of(a).String(); figure != lowest {
					lowest, tied = figure, nil
				}
				tied = append(tied, id(a))
			}
			where, order := filter.Agent{Except: tied, ScoreAbove: "0", ScoreAtMost: lowest}, queries.Agent_orderByReputationscore
			if by == ByBond {
				where, order = filter.Agent{Except: tied, BondAbove: "0", BondAtMost: lowest}, queries.Agent_orderByVerifierbondeth
			}
			answer, err := queries.Agents(ctx, s.client, s.pageSize, where, order)
			return page[queries.Agent]{answer.Agents, answer.Meta}, err
		}, (*fields).agent, id, yield)
		return err
	})
}

// Disputes lists disputes as the subgraph has them.
func (s *Subgraph) Disputes(ctx context.Context) iter.Seq2[DisputeRecord, error] {
	return core.Listing("list disputes", func(yield func(DisputeRecord) bool) error {
		id := func(d DisputeRecord) string { return fmt.Sprint(d.Number) }
		_, err := list(s, func(before []DisputeRecord) (page[queries.Dispute], error) {
			answer, err := queries.Disputes(ctx, s.client, s.pageSize, lastID(before, id))
			return page[queries.Dispute]{answer.Disputes, answer.Meta}, err
		}, (*fields).dispute, id, yield)
		return err
	})
}

// Signals lists reputation signals as the subgraph has them.
func (s *Subgraph) Signals(ctx context.Context, subject common.Address) iter.Seq2[Signal, error] {
	return core.Listing("list signals", func(yield func(Signal) bool) error {
		id := func(s Signal) string { return fmt.Sprint(s.Number) }
		_, err := list(s, func(before []Signal) (page[queries.Signal], error) {
			answer, err := queries.Signals(ctx, s.client, s.pageSize, filter.Signal{After: lastID(before, id), Subject: entityID(subject)})
			return page[queries.Signal]{answer.ReputationSignals, answer.Meta}, err
		}, (*fields).signal, id, yield)
		return err
	})
}
