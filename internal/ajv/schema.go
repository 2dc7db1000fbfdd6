package ajv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/internal/jsjson"
)

// A Schema is a JSON Schema (2020-12). It is safe for concurrent use.
type Schema struct {
	compiled func() *jsonschema.Schema
}

// New returns the schema that text holds. It is compiled on first use, which
// keeps it out of a program's start-up, and panics then if text is faulty.
func New(text string) *Schema {
	return &Schema{sync.OnceValue(func() *jsonschema.Schema {
		const url = "urn:souk:schema"
		c := jsonschema.NewCompiler()
		c.Draft = jsonschema.Draft2020
		c.AssertFormat = true
		for name, valid := range formats {
			c.Formats[name] = stringFormat(valid)
		}
		c.RegisterExtension("whole", nil, wholeRange{})
		c.RegisterExtension("strings", nil, stringMembers{})
		if err := c.AddResource(url, strings.NewReader(text)); err != nil {
			panic(err)
		}
		return c.MustCompile(url)
	})}
}

// stringFormat leaves values other than strings to the "type" keyword.
func stringFormat(valid func(string) bool) func(any) bool {
	return func(value any) bool {
		s, ok := value.(string)
		return !ok || valid(s)
	}
}

// Validate returns a short error that names one field in which o breaks the
// schema, or nil if there is none.
func (s *Schema) Validate(o jsjson.Object) error {
	err := s.compiled().Validate(o)
	var fault *jsonschema.ValidationError
	if !errors.As(err, &fault) {
		return err
	}
	for len(fault.Causes) > 0 {
		// Causes come in map order; the same input should get the same error.
		fault = slices.MinFunc(fault.Causes, func(a, b *jsonschema.ValidationError) int {
			return strings.Compare(a.InstanceLocation, b.InstanceLocation)
		})
	}
	field := cmp.Or(strings.TrimPrefix(fault.InstanceLocation, "/"), "top level")
	return fmt.Errorf("%.80s: %s", field, shorten(fault.Message))
}

// shorten cuts the middle out of a message that quotes a long value.
func shorten(message string) string {
	const keep = 80
	if len(message) <= 2*keep {
		return message
	}
	return strings.ToValidUTF8(message[:keep]+"…"+message[len(message)-keep:], "")
}
