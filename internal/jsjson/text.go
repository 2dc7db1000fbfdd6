package jsjson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON's short escapes, and the bytes they stand for.
const (
	escapeLetters = `"\/bfnrt`
	escapedBytes  = "\"\\/\b\f\n\r\t"
)

// needsEscape marks the bytes that a JSON string cannot hold as they are.
var needsEscape = func() (marks [256]bool) {
	for c := range marks {
		marks[c] = c < ' ' || c == '"' || c == '\\'
	}
	return marks
}()

// appendRune is utf8.AppendRune, but keeps a lone surrogate.
func appendRune(b []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(b, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(b, r)
}

// decodeRune undoes appendRune.
func decodeRune(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xED && s[1] >= 0xA0 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	plain := 0
	for plain < len(s) && s[plain] < utf8.RuneSelf && !needsEscape[s[plain]] {
		plain++
	}
	for b, s = append(b, s[:plain]...), s[plain:]; s != ""; {
		r, size := decodeRune(s)
		switch {
		case r >= ' ' && r != '"' && r != '\\' && !utf16.IsSurrogate(r):
			b = append(b, s[:size]...)
		case strings.ContainsRune(escapedBytes, r):
			b = append(b, '\\', escapeLetters[strings.IndexRune(escapedBytes, r)])
		default:
			b = fmt.Appendf(b, `\u%04x`, r)
		}
		s = s[size:]
	}
	return append(b, '"')
}

// compareUTF16 orders strings as JavaScript does, by UTF-16 code unit.
func compareUTF16(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] >= utf8.RuneSelf && b[i] >= utf8.RuneSelf {
			return slices.Compare(codeUnits(a[i:]), codeUnits(b[i:]))
		}
		if a[i] != b[i] {
			return cmp.Compare(a[i], b[i])
		}
	}
	return len(a) - len(b)
}

func codeUnits(s string) (units []uint16) {
	for s != "" {
		r, size := decodeRune(s)
		if utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else {
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}
