package ajv

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/souk/souk/internal/jsjson"
)

// A shortcut passes valid values without allocating, where jsonschema builds an
// error path for every node. False means only that jsonschema must decide.
type shortcut func(value any) bool

func undecided(any) bool { return false }

// newShortcut takes a schema as it was written and as it was compiled. Any
// keyword that it does not know leaves that schema to jsonschema.
func newShortcut(written any, s *jsonschema.Schema) shortcut {
	keywords, ok := written.(jsjson.Object)
	if !ok {
		return undecided
	}
	var all []shortcut
	for keyword, argument := range keywords {
		all = append(all, keywordShortcut(keyword, argument, s))
	}
	return func(value any) bool {
		for _, passes := range all {
			if !passes(value) {
				return false
			}
		}
		return true
	}
}

func keywordShortcut(keyword string, argument any, s *jsonschema.Schema) shortcut {
	limit, _ := argument.(float64)
	name, _ := argument.(string)
	switch keyword {
	case "type":
		if passes, known := types[name]; known {
			return passes
		}
	case "format":
		if passes, known := formats[name]; known {
			return where(passes)
		}
	case "enum":
		return func(value any) bool {
			switch value.(type) {
			case string, float64:
				return slices.Contains(argument.([]any), value)
			}
			return false
		}
	case "pattern":
		return where(s.Pattern.MatchString)
	case "maxLength":
		return where(func(text string) bool { return utf8.RuneCountInString(text) <= s.MaxLength })
	case "minimum":
		return where(func(n float64) bool { return n >= limit })
	case "maximum":
		return where(func(n float64) bool { return n <= limit })
	case "items":
		passes := newShortcut(argument, s.Items2020)
		return where(func(items []any) bool {
			return !slices.ContainsFunc(items, func(item any) bool { return !passes(item) })
		})
	case "required":
		return where(func(o jsjson.Object) bool {
			return !slices.ContainsFunc(s.Required, func(key string) bool { return o[key] == nil })
		})
	case "properties":
		return propertiesShortcut(argument.(jsjson.Object), s)
	}
	return undecided
}

func propertiesShortcut(written jsjson.Object, s *jsonschema.Schema) shortcut {
	var keys []string
	var members []shortcut
	for key, member := range written {
		keys, members = append(keys, key), append(members, newShortcut(member, s.Properties[key]))
	}
	return where(func(o jsjson.Object) bool {
		for i, key := range keys {
			if value, present := o[key]; present && !members[i](value) {
				return false
			}
		}
		return true
	})
}

var types = map[string]shortcut{
	"object": is[jsjson.Object], "array": is[[]any], "string": is[string], "boolean": is[bool], "number": is[float64],
	"integer": where(func(n float64) bool { return n == math.Trunc(n) }),
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func where[T any](passes func(T) bool) shortcut {
	return func(value any) bool {
		typed, ok := value.(T)
		return ok && passes(typed)
	}
}
