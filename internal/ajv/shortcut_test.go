package ajv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
)

// A "$comment" at the top changes no verdict, but leaves all of it to jsonschema.
func TestTheShortcutAgreesWithJSONSchema(t *testing.T) {
	values := []string{
		`null`, `true`, `0`, `-0`, `-1`, `3`, `3.5`, `18`, `18.0`, `1e30`, `""`, `"ab"`, `"abc"`, `"😀😀"`, `"\ud800"`, `"18"`, `[]`, `["a"]`, `["a",1]`,
		`{}`, `{"a":1}`, `{"a":null}`, `{"a":"x","b":1}`, `"2026-02-28T00:00:00.000Z"`, `"2026-02-30T00:00:00.000Z"`, `"0x` + strings.Repeat("aB", 32) + `"`,
	}
	for _, rule := range []string{
		`{"type":"integer"}`, `{"type":"number"}`, `{"type":"boolean"}`, `{"type":"object"}`, `{"type":"array"}`, `{"type":["string","null"]}`,
		`{"enum":["ab",18,{}]}`, `{"minimum":0,"maximum":3}`, `{"maxLength":2}`, `{"pattern":"^ab$"}`, `{"format":"date-time"}`, `{"format":"hash"}`,
		`{"items":{"type":"string"}}`, `{"required":["a"]}`, `{"properties":{"a":{"type":"string"}}}`, `{"properties":{"a":false}}`,
		`{"properties":{"a":true},"additionalProperties":false}`, `{"not":{"type":"string"}}`,
	} {
		quick := ajv.New(fmt.Sprintf(`{"properties":{"v":%s}}`, rule))
		full := ajv.New(fmt.Sprintf(`{"$comment":"","properties":{"v":%s}}`, rule))
		for _, value := range values {
			o, err := jsjson.Parse(fmt.Appendf(nil, `{"v":%s}`, value))
			if err != nil {
				t.Fatal(err)
			}
			if got, want := quick.Validate(o), full.Validate(o); (got == nil) != (want == nil) {
				t.Errorf("%s under %s: got %v, want %v", value, rule, got, want)
			}
		}
	}
}
