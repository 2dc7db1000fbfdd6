package subgraph

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/graph-gophers/graphql-go/ast"
)

// filter is a where argument. The schema has vouched for its keys, but not for its values.
type filter map[string]any

func (filter) ImplementsGraphQLType(name string) bool { return strings.HasSuffix(name, "_filter") }

func (*filter) Nullable() {}

func (f *filter) UnmarshalGraphQL(input any) error {
	*f, _ = input.(map[string]any)
	return nil
}

type predicate func(*row) bool

func every(tests []predicate) predicate {
	return func(r *row) bool { return !slices.ContainsFunc(tests, func(test predicate) bool { return !test(r) }) }
}

func some(tests []predicate) predicate {
	return func(r *row) bool { return slices.ContainsFunc(tests, func(test predicate) bool { return test(r) }) }
}

// sieve compiles the filters on one kind of entity.
type sieve struct {
	view
	schema *ast.Schema
	kind   kind
	child  bool // within a filter on a linked entity
}

func (s sieve) compile(where filter) (predicate, error) {
	keys := slices.Sorted(maps.Keys(where))
	if _, hasOr := where["or"]; hasOr {
		if i := slices.IndexFunc(keys, func(key string) bool { return key != "or" && key != "and" }); i >= 0 {
			return nil, refusef("Cannot mix column filters with 'or' operator at the same level. Found column filter(s) '%s' alongside 'or' operator.", keys[i])
		}
	}
	tests := make([]predicate, len(keys))
	for i, key := range keys {
		var err error
		if tests[i], err = s.clause(key, where[key]); err != nil {
			return nil, err
		}
	}
	return every(tests), nil
}

func (s sieve) clause(key string, input any) (predicate, error) {
	switch {
	case key == "and":
		tests, err := s.compileEach(input)
		return every(tests), err
	case key == "or":
		tests, err := s.compileEach(input)
		return some(tests), err
	case key == "_change_block":
		fields, _ := input.(map[string]any)
		since, err := parse("Int", fields["number_gte"])
		if err != nil || !since.valid {
			return nil, cmp.Or(err, errInvalidFilter)
		}
		return func(r *row) bool { return int64(r.block) >= since.number.Int64() }, nil //nolint:gosec // no chain is that long
	case strings.HasSuffix(key, "_"):
		return s.linked(strings.TrimSuffix(key, "_"), input)
	}
	column, operator, _ := strings.Cut(key, "_")
	scalar := s.schema.Types[string(s.kind)+"_filter"].(*ast.InputObject).Values.Get(column).Type.String()
	test, err := comparison(scalar, operator, input)
	return func(r *row) bool { return test(r.columns[column]) }, err
}

var errInvalidFilter = refusef("Filter must be an object")

func (s sieve) compileEach(input any) (tests []predicate, err error) {
	for _, item := range list(input) {
		where, ok := item.(map[string]any)
		if !ok {
			return nil, errInvalidFilter
		}
		test, err := s.compile(where)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return tests, nil
}

// linked passes an entity if any that its field leads to passes.
func (s sieve) linked(field string, input any) (predicate, error) {
	where, ok := input.(map[string]any)
	if !ok {
		return nil, errInvalidFilter
	}
	if s.child {
		return nil, refusef("Child filter nesting not supported by value `%s`", field)
	}
	test, err := sieve{s.view, s.schema, links[s.kind][field].to, true}.compile(where)
	return func(r *row) bool {
		for other := range s.follow(s.kind, r, field) {
			if test(other) {
				return true
			}
		}
		return false
	}, err
}

// list coerces a lone item to a list, as GraphQL does.
func list(input any) []any {
	if items, ok := input.([]any); ok {
		return items
	}
	return []any{input}
}

var orderings = map[string]func(int) bool{
	"":    func(c int) bool { return c == 0 },
	"not": func(c int) bool { return c != 0 },
	"gt":  func(c int) bool { return c > 0 },
	"gte": func(c int) bool { return c >= 0 },
	"lt":  func(c int) bool { return c < 0 },
	"lte": func(c int) bool { return c <= 0 },
}

// comparison follows SQL: a null column passes no test but equality with null.
func comparison(scalar, operator string, input any) (func(value) bool, error) {
	switch {
	case input == nil && (operator == "" || operator == "not"):
		return func(v value) bool { return v.valid == (operator == "not") }, nil
	case input == nil:
		return nil, refusef("Filter not supported by value `null`: `%s`", operator)
	case operator == "in" || operator == "not_in":
		return membership(scalar, operator == "in", list(input))
	}
	operand, err := parse(scalar, input)
	if err != nil {
		return nil, err
	}
	if accepts, ok := orderings[operator]; ok {
		return func(v value) bool { return v.valid && accepts(v.compare(operand)) }, nil
	}
	operator, negated := strings.CutPrefix(operator, "not_")
	matches := matcher(scalar, operator)
	return func(v value) bool { return v.valid && matches(v.text, operand.text) != negated }, nil
}

// membership passes nothing for an empty list, even under not_in, like graph-node.
func membership(scalar string, wanted bool, items []any) (func(value) bool, error) {
	set := make([]value, len(items))
	for i, item := range items {
		var err error
		if set[i], err = parse(scalar, item); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(set, value.compare)
	return func(v value) bool {
		_, found := slices.BinarySearchFunc(set, v, value.compare)
		return v.valid && len(set) > 0 && found == wanted
	}, nil
}

var matchers = map[string]func(text, part string) bool{
	"contains": strings.Contains, "starts_with": strings.HasPrefix, "ends_with": strings.HasSuffix,
}

func matcher(scalar, operator string) func(text, part string) bool {
	if scalar == "Bytes" {
		return func(text, part string) bool { return bytes.Contains(common.FromHex(text), common.FromHex(part)) }
	}
	if operator, ok := strings.CutSuffix(operator, "_nocase"); ok {
		return func(text, part string) bool { return matchers[operator](strings.ToLower(text), strings.ToLower(part)) }
	}
	return matchers[operator]
}

// refusef words an error as graph-node does, which is not as Go does.
func refusef(format string, args ...any) error { return fmt.Errorf(format, args...) }
