package ajv

import (
	"fmt"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// stringMembers is the keyword "strings": {name: format}, which stands for "properties" that have only
// "type": "string" and, unless it is empty, that "format". jsonschema allocates ten times for each
// subschema that it visits, and most members of a message are of this kind. "additionalProperties" does not see them.
type stringMembers []stringMember

type stringMember struct {
	name, format string
	valid        func(string) bool
}

func (stringMembers) Compile(_ jsonschema.CompilerContext, keywords map[string]any) (jsonschema.ExtSchema, error) {
	listed, _ := keywords["strings"].(map[string]any)
	if len(listed) == 0 {
		return nil, nil
	}
	var members stringMembers
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		format := listed[name].(string)
		if format != "" && formats[format] == nil {
			return nil, fmt.Errorf("%s has the unknown format %q", name, format)
		}
		members = append(members, stringMember{name, format, formats[format]})
	}
	return members, nil
}

func (members stringMembers) Validate(ctx jsonschema.ValidationContext, value any) error {
	object, _ := value.(map[string]any)
	for _, m := range members {
		var fault *jsonschema.ValidationError
		member, present := object[m.name]
		switch s, isString := member.(string); {
		case present && !isString:
			fault = ctx.Error("strings", "expected string")
		case present && m.valid != nil && !m.valid(s):
			fault = ctx.Error("strings", "%q is not valid '%s'", s, m.format)
		default:
			continue
		}
		fault.InstanceLocation += "/" + m.name
		return fault
	}
	return nil
}
