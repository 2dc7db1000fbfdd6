package jsjson

import (
	"cmp"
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

// errSyntax stands for any fault of syntax, which encoding/json then describes.
var errSyntax = errors.New("the text is not a JSON object")

// Parse reads a JSON object. Callers limit the size of text, one copy of which the result's strings share.
//
// It refuses a repeated key and a key named __proto__, since either lets two
// readers see different content. A number too large for a float64 becomes nil,
// which is how JavaScript writes it back.
func Parse(text []byte) (Object, error) {
	if !utf8.Valid(text) {
		return nil, errors.New("the text is not UTF-8")
	}
	p := parser{text: string(text)}
	object, err := p.document()
	if err != nil && !json.Valid(text) {
		return nil, fmt.Errorf("the text is not JSON: %w", json.Unmarshal(text, new(json.RawMessage)))
	}
	return object, err
}

type parser struct {
	text   string
	at     int
	values int
}

func (p *parser) document() (Object, error) {
	if !p.skip('{') {
		return nil, errSyntax
	}
	object, err := p.object(1)
	if p.skipSpace(); err != nil || p.at < len(p.text) {
		return nil, cmp.Or(err, errSyntax)
	}
	return object, nil
}

func (p *parser) skipSpace() {
	for p.at < len(p.text) && (p.text[p.at] == ' ' || p.text[p.at] == '\n' || p.text[p.at] == '\t' || p.text[p.at] == '\r') {
		p.at++
	}
}

// skip passes over c if that is the next byte after any space.
func (p *parser) skip(c byte) bool {
	if p.skipSpace(); p.at == len(p.text) || p.text[p.at] != c {
		return false
	}
	p.at++
	return true
}

// value reads a value that is inside depth objects and arrays. The methods that it calls start after the opening byte.
func (p *parser) value(depth int) (any, error) {
	if p.values++; p.values > MaxValues {
		return nil, fmt.Errorf("the JSON holds more than %d values", MaxValues)
	}
	if p.skip('"') {
		return p.string()
	}
	switch isObject := p.skip('{'); {
	case !isObject && !p.skip('['):
		return p.literal()
	case depth == MaxDepth:
		return nil, fmt.Errorf("the JSON nests more than %d deep", MaxDepth)
	case isObject:
		return p.object(depth + 1)
	default:
		return p.array(depth + 1)
	}
}

type member struct {
	key   string
	value any
}

func (p *parser) object(depth int) (Object, error) {
	members := make([]member, 0, 16) // Counting them first saves the map from growing.
	for !p.skip('}') {
		if len(members) > 0 && !p.skip(',') || !p.skip('"') {
			return nil, errSyntax
		}
		key, err := p.string()
		if err != nil || !p.skip(':') {
			return nil, errSyntax
		}
		if key == "__proto__" {
			return nil, errors.New("the key __proto__ is not allowed")
		}
		value, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		members = append(members, member{key, value})
	}
	object := make(Object, len(members))
	for i, m := range members {
		if object[m.key] = m.value; len(object) == i {
			return nil, fmt.Errorf("the key %.40q appears twice", m.key)
		}
	}
	return object, nil
}

func (p *parser) array(depth int) ([]any, error) {
	array := []any{}
	for !p.skip(']') {
		if len(array) > 0 && !p.skip(',') {
			return nil, errSyntax
		}
		value, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		array = append(array, value)
	}
	return array, nil
}

func (p *parser) literal() (any, error) {
	word := p.text[p.at:]
	word = word[:max(0, strings.IndexAny(word, ",]} \t\r\n"))]
	switch p.at += len(word); {
	case word == "null":
		return nil, nil
	case word == "true", word == "false":
		return word == "true", nil
	case !json.Valid([]byte(word)):
		return nil, errSyntax
	}
	number, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return nil, nil //nolint:nilerr // The syntax is sound, so it overflowed.
	}
	return number, nil
}

func (p *parser) string() (string, error) {
	var unescaped []byte
	for {
		plain := p.text[p.at:]
		end := 0
		for end < len(plain) && !needsEscape[plain[end]] {
			end++
		}
		if end == len(plain) || plain[end] < ' ' {
			return "", errSyntax
		}
		switch p.at += end + 1; {
		case plain[end] == '\\':
			r, ok := p.escape()
			if !ok {
				return "", errSyntax
			}
			unescaped = appendRune(append(unescaped, plain[:end]...), r)
		case unescaped == nil:
			return plain[:end], nil
		default:
			return string(unescaped) + plain[:end], nil
		}
	}
}

// escape reads what follows a backslash, and the next escape too if the two are a surrogate pair.
func (p *parser) escape() (r rune, ok bool) {
	rest := p.text[p.at-1:]
	first, ok := codeUnit(rest)
	if !ok {
		if len(rest) < 2 || strings.IndexByte(escapeLetters, rest[1]) < 0 {
			return 0, false
		}
		p.at++
		return rune(escapedBytes[strings.IndexByte(escapeLetters, rest[1])]), true
	}
	second, _ := codeUnit(rest[len(`\u0000`):])
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		p.at += len(`u0000\u0000`)
		return pair, true
	}
	p.at += len(`u0000`)
	return first, true
}

// codeUnit reads a \u escape at the start of s.
func codeUnit(s string) (unit rune, ok bool) {
	if len(s) < len(`\u0000`) || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
