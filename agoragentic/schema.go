package agoragentic

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp/syntax"
	"slices"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
)

// The limits on a listing's input schema, which is a stranger's program.
const (
	MaxSchemaBytes = 256 << 10
	MaxSchemaDepth = 64

	// A check may apply so many subschemas, and so many more for each byte of input.
	baseSteps, stepsPerByte = 50_000, 8
	// maxPatternWork bounds a pattern's size times the input's, since a match cannot be interrupted.
	maxPatternWork = 2e9
	// schemaTimeout is for a schema whose steps are few but slow.
	schemaTimeout = 10 * time.Second
)

// A SchemaError means that an order's input does not fit the listing's schema. Nothing was paid.
type SchemaError struct {
	// At is a JSON pointer into the input, and empty for the whole of it.
	At      string
	Problem string
}

func (e *SchemaError) Error() string {
	return fmt.Sprintf("the input does not fit its schema at %s: %s", httpx.Quote(cmp.Or(e.At, "/")), httpx.Quote(e.Problem))
}

var (
	errOutsideRef = errors.New("it refers to a URL or a file, which is never read")
	errTooCostly  = errors.New("checking it takes too long")
	// hugeNumber is one that the validator's exact arithmetic would expand to thousands of digits.
	hugeNumber = lazy.Regexp(`[:,\[]\s*-?[\d.]*(\d[eE][+-]?0*[1-9]\d{3,}|\d{400})`)
)

// checkInput fails with [ErrUnfit] for a schema that cannot be applied, since the input is then unchecked.
func checkInput(schema, input json.RawMessage) error {
	// Some listings hold their schema as JSON in a string.
	var encoded string
	if len(schema) == 0 || json.Unmarshal(schema, &encoded) == nil {
		if schema = json.RawMessage(encoded); encoded == "" {
			return nil
		}
	}
	err := validate(schema, input)
	if _, misfit := errors.AsType[*SchemaError](err); err == nil || misfit {
		return err
	}
	return fmt.Errorf("%w: its input schema cannot be used: %s", ErrUnfit, httpx.Quote(err.Error()))
}

func validate(schema, input json.RawMessage) (err error) {
	if len(schema) > MaxSchemaBytes {
		return fmt.Errorf("it is over %d bytes", MaxSchemaBytes)
	}
	switch parsed, err := decodeValue(schema); {
	case err != nil:
		return errors.New("it is not JSON")
	case depth(parsed) > MaxSchemaDepth:
		return fmt.Errorf("it nests more than %d deep", MaxSchemaDepth)
	case hugeNumber().Match(schema):
		return errors.New("it holds a number that is out of range")
	}
	// The validator has no way to be stopped but a panic, and has panics of its own.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	budget := &stepBudget{inputBytes: int64(len(input)), left: baseSteps + stepsPerByte*len(input), deadline: time.Now().Add(schemaTimeout)}
	compiled, err := compile(schema, jsonschema.Draft2020, budget)
	if err != nil && !errors.Is(err, errOutsideRef) {
		// Few listings name their draft, and many are written for this one.
		compiled, err = compile(schema, jsonschema.Draft7, budget)
	}
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err)
	}
	value, err := decodeValue(input)
	if err == nil {
		err = compiled.Validate(value)
	}
	misfit, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	for len(misfit.Causes) > 0 {
		misfit = misfit.Causes[0]
	}
	return &SchemaError{At: misfit.InstanceLocation, Problem: misfit.Message}
}

func compile(schema json.RawMessage, draft *jsonschema.Draft, budget *stepBudget) (*jsonschema.Schema, error) {
	const name = "https://listing.invalid/input"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = draft
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errOutsideRef }
	compiler.RegisterExtension("budget", nil, budget)
	if err := compiler.AddResource(name, bytes.NewReader(schema)); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// A stepBudget is an extension that the validator runs with every subschema. References
// that fan out would otherwise let a few hundred bytes keep it busy for years.
type stepBudget struct {
	inputBytes int64
	left       int
	deadline   time.Time
}

func (b *stepBudget) Compile(_ jsonschema.CompilerContext, subschema map[string]any) (jsonschema.ExtSchema, error) {
	b.spend(0)
	byName, _ := subschema["patternProperties"].(map[string]any)
	pattern, _ := subschema["pattern"].(string)
	for _, pattern := range append(slices.Collect(maps.Keys(byName)), pattern) {
		if patternSize(pattern)*b.inputBytes > maxPatternWork {
			return nil, errTooCostly
		}
	}
	// A branch that fails early is never counted, so its parent pays for it.
	cost := 1
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		branches, _ := subschema[keyword].([]any)
		cost += len(branches)
	}
	return step{b, cost}, nil
}

// patternSize is zero for a pattern that does not compile, which the validator refuses by itself.
func patternSize(pattern string) int64 {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return 0
	}
	return int64(len(program.Inst))
}

func (b *stepBudget) spend(cost int) {
	if b.left -= cost; b.left < 0 || time.Now().After(b.deadline) {
		panic(errTooCostly)
	}
}

type step struct {
	budget *stepBudget
	cost   int
}

func (s step) Validate(jsonschema.ValidationContext, any) error {
	s.budget.spend(s.cost)
	return nil
}
