package subgraph

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/graph-gophers/graphql-go"
	"github.com/graph-gophers/graphql-go/ast"
)

const (
	defaultFirst = 100
	maxFirst     = 1000
	maxSkip      = 5000
	// maxRows bounds what the lists of one answer hold together, since nesting multiplies them.
	maxRows = 100_000
	// deployment stands where graph-node gives an IPFS hash.
	deployment = "devnet-azzle-v1"
)

// request is what the resolvers of one query share. The index stands still meanwhile.
type request struct {
	*index
	schema *ast.Schema
	head   uint64 // the latest block that it may see
	rows   atomic.Int64
}

type requestKey struct{}

type blockHeight struct {
	Hash              *hexBytes
	Number, NumberGte *int32
}

// scope is a request at the block that one of its top fields chose.
type scope struct {
	view
	request *request
}

func scopeAt(ctx context.Context, height *blockHeight) (scope, error) {
	r := ctx.Value(requestKey{}).(*request)
	block, err := r.resolve(height)
	return scope{view{r.store, block}, r}, err
}

func (r *request) resolve(height *blockHeight) (block uint64, err error) {
	switch {
	case height == nil:
	case height.Hash != nil:
		header := r.chain.Header(common.HexToHash(string(*height.Hash)))
		if header == nil || !r.has(header) {
			return 0, refusef("Failed to decode `block.hash` value: `no block with that hash found`")
		}
		return r.indexed("block.hash", header.Number.Int64())
	case height.Number != nil:
		return r.indexed("block.number", int64(*height.Number))
	case height.NumberGte != nil:
		_, err = r.indexed("block.number_gte", max(0, int64(*height.NumberGte)))
	}
	return r.head, err
}

func (r *request) indexed(argument string, block int64) (uint64, error) {
	if block < 0 {
		return 0, refusef("Failed to decode `%s` value: `subgraph %s only has data starting at block number 0 "+
			"and data for block number %d is therefore not available`", argument, deployment, block)
	}
	if uint64(block) > r.head {
		return 0, refusef("Failed to decode `%s` value: `subgraph %s has only indexed up to block number %d "+
			"and data for block number %d is therefore not yet available`", argument, deployment, r.head, block)
	}
	return uint64(block), nil
}

type listArgs struct {
	Skip, First             graphql.NullInt
	OrderBy, OrderDirection *string
	Where                   filter
}

// page filters, sorts and cuts a list of entities.
func (s scope) page(k kind, rows iter.Seq[*row], args listArgs) ([]*entity, error) {
	first, err := bounded("first", args.First, defaultFirst, 1, maxFirst)
	if err != nil {
		return nil, err
	}
	skip, err := bounded("skip", args.Skip, 0, 0, maxSkip)
	if err != nil {
		return nil, err
	}
	passes, err := sieve{view: s.view, schema: s.request.schema, kind: k}.compile(args.Where)
	if err != nil {
		return nil, err
	}
	sortKey, err := s.sortKey(k, args.OrderBy)
	if err != nil {
		return nil, err
	}
	if s.request.rows.Load() > maxRows {
		return nil, errTooLarge
	}
	var found []keyed
	for r := range rows {
		if passes(r) {
			found = append(found, keyed{sortKey(r), r})
		}
	}
	slices.SortFunc(found, keyed.compare)
	if args.OrderBy != nil && args.OrderDirection != nil && *args.OrderDirection == "desc" {
		slices.Reverse(found)
	}
	found = found[min(skip, len(found)):min(skip+first, len(found))]
	if s.request.rows.Add(int64(len(found))) > maxRows {
		return nil, errTooLarge
	}
	page := make([]*entity, len(found))
	for i, f := range found {
		page[i] = s.entity(k, f.row)
	}
	return page, nil
}

var errTooLarge = refusef("The result is larger than the allowed limit of %d entities", maxRows)

func bounded(name string, arg graphql.NullInt, fallback, least, most int) (int, error) {
	if arg.Value == nil {
		return fallback, nil
	}
	n := int(*arg.Value)
	if n < least || n > most {
		return 0, refusef("The `%s` argument must be between 0 and %d, but is %d", name, most, n)
	}
	return n, nil
}

type keyed struct {
	key value
	row *row
}

func (a keyed) compare(b keyed) int {
	if order := a.key.compare(b.key); order != 0 {
		return order
	}
	return strings.Compare(a.row.id, b.row.id)
}

func (s scope) sortKey(k kind, orderBy *string) (func(*row) value, error) {
	if orderBy == nil {
		return func(*row) value { return value{} }, nil
	}
	field, column, linked := strings.Cut(*orderBy, "__")
	if links[k][field].via != "" {
		return nil, refusef("Ordering by `%s` is not supported for type `%s`", field, k)
	}
	if !linked {
		return func(r *row) value { return r.columns[field] }, nil
	}
	return func(r *row) value {
		for other := range s.follow(k, r, field) {
			return other.columns[column]
		}
		return value{}
	}, nil
}
