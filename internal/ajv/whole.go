package ajv

import (
	"encoding/json"
	"math"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// wholeRange is the keyword "whole": [least, most], which stands for "type": "integer" with
// "minimum" and "maximum". jsonschema checks those by printing the number and reading it as a fraction.
// The upper bound may be left out.
type wholeRange struct{ least, most float64 }

func (wholeRange) Compile(_ jsonschema.CompilerContext, keywords map[string]any) (_ jsonschema.ExtSchema, err error) {
	bounds, ok := keywords["whole"].([]any)
	if !ok {
		return nil, nil
	}
	r := wholeRange{most: math.Inf(1)}
	if r.least, err = bounds[0].(json.Number).Float64(); err == nil && len(bounds) > 1 {
		r.most, err = bounds[1].(json.Number).Float64()
	}
	return r, err
}

func (r wholeRange) Validate(ctx jsonschema.ValidationContext, value any) error {
	switch n, ok := value.(float64); {
	case !ok || n != math.Trunc(n):
		return ctx.Error("whole", "expected integer")
	case n < r.least:
		return ctx.Error("whole", "must be >= %.0f but found %v", r.least, n)
	case n > r.most:
		return ctx.Error("whole", "must be <= %.0f but found %v", r.most, n)
	}
	return nil
}
