package jsjson

import (
	"encoding/json"
	"maps"
	"slices"
)

// Canonical returns the text that AZZLE hashes for o less the omitted keys:
// JSON.stringify(o, Object.keys(o).sort()).
//
// That list of keys filters objects at every depth, so a nested member survives
// only if o has one of the same name. The result says little about nested
// content; [Sorted] covers all of it.
func Canonical(o Object, omit ...string) []byte {
	return writer{only: o, omit: omit}.appendObject(make([]byte, 0, 512), o)
}

// Sorted returns all of o less the omitted top-level keys, in the form of RFC 8785.
func Sorted(o Object, omit ...string) []byte {
	return writer{}.appendObject(nil, without(o, omit))
}

func without(o Object, omit []string) Object {
	o = maps.Clone(o)
	for _, key := range omit {
		delete(o, key)
	}
	return o
}

type writer struct {
	// If only is not nil, members whose key is not in it, or is in omit, are dropped.
	only Object
	omit []string
}

func (w writer) appendValue(b []byte, value any) []byte {
	switch value := value.(type) {
	case Object:
		return w.appendObject(b, value)
	case []any:
		return w.appendArray(b, value)
	case string:
		return appendString(b, value)
	}
	if value == 0.0 {
		return append(b, '0') // also for -0, the one number that Go writes otherwise
	}
	text, _ := json.Marshal(value) // Nil, a bool or a finite number cannot fail.
	return append(b, text...)
}

func (w writer) appendObject(b []byte, object Object) []byte {
	members := make([]member, 0, 16)
	for key, value := range object {
		if _, kept := w.only[key]; w.only == nil || kept && !slices.Contains(w.omit, key) {
			members = append(members, member{key, value})
		}
	}
	slices.SortFunc(members, func(a, b member) int { return compareUTF16(a.key, b.key) })

	b = append(b, '{')
	for i, m := range members {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(appendString(b, m.key), ':')
		b = w.appendValue(b, m.value)
	}
	return append(b, '}')
}

func (w writer) appendArray(b []byte, array []any) []byte {
	b = append(b, '[')
	for i, value := range array {
		if i > 0 {
			b = append(b, ',')
		}
		b = w.appendValue(b, value)
	}
	return append(b, ']')
}
