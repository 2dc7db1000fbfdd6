package agoragentic

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/internal/httpx"
)

func checkInput(schema, input json.RawMessage) error {
	if len(schema) == 0 || string(schema) == "null" {
		return nil
	}
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.New("it refers outside itself") }
	if err := compiler.AddResource("schema:input", bytes.NewReader(schema)); err != nil {
		return fmt.Errorf("%w: %s", ErrUnfit, httpx.Quote(err.Error()))
	}
	compiled, err := compiler.Compile("schema:input")
	if err != nil {
		return fmt.Errorf("%w: %s", ErrUnfit, httpx.Quote(err.Error()))
	}
	value, _ := decodeValue(input)
	if err := compiled.Validate(value); err != nil {
		return badInput("input", "%s", httpx.Quote(err.Error()))
	}
	return nil
}
