package plaintext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Terminal spells out line breaks, escape sequences and changes of direction.
func Terminal(text string) string {
	return escape(text, func(r rune) string { return strings.Trim(strconv.QuoteRune(r), "'") })
}

// JSON does the same to one line of encoded JSON, whose meaning stays the same.
func JSON(encoded []byte) string {
	return escape(string(encoded), func(r rune) (escaped string) {
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped += fmt.Sprintf(`\u%04x`, unit)
		}
		return escaped
	})
}

// Cell is [Terminal] for a CSV file. It also keeps a spreadsheet from reading a formula,
// wherever the reader's locale ends a cell.
func Cell(text string) string {
	parts := strings.Split(Terminal(text), ";")
	for i, part := range parts {
		first := strings.TrimLeftFunc(part, func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		if strings.IndexAny(first, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func escape(text string, spell func(rune) string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(spell(r))
		}
	}
	return b.String()
}
