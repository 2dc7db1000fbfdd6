// Package jsjson reads and writes JSON exactly as JavaScript does, which
// AZZLE's hashes depend on.
//
// encoding/json cannot do it: it replaces lone surrogates, matches keys in any
// case, and escapes characters that JavaScript leaves alone.
package jsjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// MaxDepth is how deeply objects and arrays may nest.
	MaxDepth = 64
	// MaxValues is how many values an object may hold at all depths. It bounds
	// validation, which spends over a kilobyte on each value that it faults.
	MaxValues = 10_000
)

// An Object holds nil, bool, float64, string, []any and Object values. A lone
// surrogate in a string is held as the three bytes that UTF-8 would give it.
type Object = map[string]any

// Parse reads a JSON object. Callers limit the size of text, one copy of which the result's strings share.
//
// It refuses a repeated key and a key named __proto__, since either lets two
// readers see different content. A number too large for a float64 becomes nil,
// which is how JavaScript writes it back.
func Parse(text []byte) (Object, error) {
	if !utf8.Valid(text) {
		return nil, errors.New("the text is not UTF-8")
	}
	if !json.Valid(text) {
		return nil, fmt.Errorf("the text is not JSON: %w", json.Unmarshal(text, new(json.RawMessage)))
	}
	p := parser{rest: string(text)}
	if p.peek() != '{' {
		return nil, errors.New("the text is not a JSON object")
	}
	return p.object(1)
}

// A parser walks text that is known to be valid JSON.
type parser struct {
	rest   string
	values int
}

// peek returns the first byte of the next value or closing bracket.
func (p *parser) peek() byte {
	for p.rest[0] <= ' ' || p.rest[0] == ',' || p.rest[0] == ':' {
		p.take(1)
	}
	return p.rest[0]
}

func (p *parser) take(n int) (taken string) {
	taken, p.rest = p.rest[:n], p.rest[n:]
	return taken
}

// value reads a value that is inside depth objects and arrays.
func (p *parser) value(depth int) (any, error) {
	p.values++
	switch first := p.peek(); {
	case p.values > MaxValues:
		return nil, fmt.Errorf("the JSON holds more than %d values", MaxValues)
	case first == '"':
		return p.string(), nil
	case first != '{' && first != '[':
		return p.literal(), nil
	case depth == MaxDepth:
		return nil, fmt.Errorf("the JSON nests more than %d deep", MaxDepth)
	case first == '{':
		return p.object(depth + 1)
	default:
		return p.array(depth + 1)
	}
}

func (p *parser) object(depth int) (Object, error) {
	object := Object{}
	for p.take(1); p.peek() != '}'; {
		key := p.string()
		if key == "__proto__" {
			return nil, errors.New("the key __proto__ is not allowed")
		}
		if _, repeated := object[key]; repeated {
			return nil, fmt.Errorf("the key %.40q appears twice", key)
		}
		value, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		object[key] = value
	}
	p.take(1)
	return object, nil
}

func (p *parser) array(depth int) ([]any, error) {
	array := []any{}
	for p.take(1); p.peek() != ']'; {
		value, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		array = append(array, value)
	}
	p.take(1)
	return array, nil
}

func (p *parser) literal() any {
	switch word := p.take(strings.IndexAny(p.rest, ",]} \t\r\n")); word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	default:
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil // The syntax is sound, so it overflowed.
		}
		return number
	}
}

func (p *parser) string() string {
	p.take(1)
	if end := strings.IndexByte(p.rest, '"'); strings.IndexByte(p.rest[:end], '\\') < 0 {
		return p.take(end + 1)[:end]
	}
	var s []byte
	for {
		plain := p.take(strings.IndexAny(p.rest, `"\`))
		if p.take(1)[0] == '"' {
			return string(s) + plain
		}
		s = append(s, plain...)
		if letter := p.take(1)[0]; letter == 'u' {
			s = appendRune(s, p.escapedRune())
		} else {
			s = append(s, escapedBytes[strings.IndexByte(escapeLetters, letter)])
		}
	}
}

// escapedRune reads the digits of a \u escape, and the next escape too if the
// two are a surrogate pair.
func (p *parser) escapedRune() rune {
	first := hexRune(p.take(4))
	if next, ok := strings.CutPrefix(p.rest, `\u`); ok {
		if r := utf16.DecodeRune(first, hexRune(next[:4])); r != utf8.RuneError {
			p.rest = next[4:]
			return r
		}
	}
	return first
}

func hexRune(digits string) rune {
	n, _ := strconv.ParseUint(digits, 16, 16) // json.Valid has seen them.
	return rune(n)
}
