package pay

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLineLength bounds a purpose or a reason, in characters.
const maxLineLength = 500

// isName reports whether text can identify something in the journal, on either
// database, and be shown to the owner as it is.
func isName(text string) bool {
	return len(text) <= MaxKeyLength && utf8.ValidString(text) && !strings.ContainsFunc(text, unprintable)
}

// oneLine keeps outside text from moving the cursor, or from faking a line of its
// own, where the owner reads it.
func oneLine(text string) string {
	if utf8.RuneCountInString(text) > maxLineLength {
		text = string([]rune(text)[:maxLineLength-1]) + "…"
	}
	return strings.Map(func(r rune) rune {
		if unprintable(r) {
			return ' '
		}
		return r
	}, text)
}

func unprintable(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
