package subgraph

import (
	"context"
	_ "embed"
	"encoding/json"
	"net/http"
	"slices"
	"sync"

	"github.com/graph-gophers/graphql-go"
	gqlerrors "github.com/graph-gophers/graphql-go/errors"

	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/httpx"
)

const (
	maxRequestBytes = 1 << 20
	maxDepth        = 32
)

var (
	//go:embed schema.graphql
	schemaText string
	schema     = sync.OnceValue(func() *graphql.Schema {
		return graphql.MustParseSchema(schemaText, &root{},
			graphql.UseStringDescriptions(), graphql.UseFieldResolvers(), graphql.DisableFieldSelections(), graphql.MaxDepth(maxDepth))
	})
)

// Server answers GraphQL queries that are posted to any path. A request whose
// [evmchain.Quirks] have a lag sees the subgraph that many blocks behind the chain.
type Server struct {
	mu    sync.Mutex
	index index
}

// New returns the subgraph of one V1 deployment.
func New(chain *evmchain.Chain, market contracts.V1Addresses) *Server {
	return &Server{index: index{chain: chain, market: market, store: newStore()}}
}

type query struct {
	Query, OperationName string
	Variables            map[string]any
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, why string) {
		httpx.WriteJSON(w, status, map[string]string{"error": "GraphQL server error (client error): " + why})
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		refuse(http.StatusMethodNotAllowed, "POST a query")
		return
	}
	body, err := httpx.ReadAll(r.Body, maxRequestBytes)
	if err != nil {
		refuse(http.StatusRequestEntityTooLarge, err.Error())
		return
	}
	var q query
	switch err := json.Unmarshal(body, &q); {
	case err != nil:
		refuse(http.StatusBadRequest, err.Error())
	case q.Query == "":
		refuse(http.StatusBadRequest, `The "query" field is missing in request data`)
	default:
		httpx.WriteJSON(w, http.StatusOK, s.answer(r.Context(), q))
	}
}

// answer gives data or errors, never both, like graph-node.
func (s *Server) answer(ctx context.Context, q query) *graphql.Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	head := s.index.chain.Visible(ctx)
	if err := s.index.catchUp(); err != nil {
		return &graphql.Response{Errors: []*gqlerrors.QueryError{{Message: "indexing_error: " + err.Error()}}}
	}
	r := &request{index: &s.index, schema: schema().AST(), head: min(head, uint64(len(s.index.blocks))-1)}
	response := schema().Exec(context.WithValue(ctx, requestKey{}, r), q.Query, q.OperationName, q.Variables)
	if len(response.Errors) == 0 {
		return response
	}
	for _, err := range response.Errors {
		err.Path = nil
	}
	// A fault in a nested list is reported for each of its parents.
	return &graphql.Response{Errors: slices.CompactFunc(response.Errors, func(a, b *gqlerrors.QueryError) bool { return a.Message == b.Message })}
}
