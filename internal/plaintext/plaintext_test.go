package plaintext_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/souk/souk/internal/plaintext"
)

func TestCell(t *testing.T) {
	for text, want := range map[string]string{
		"plain - text": "plain - text",
		"=SUM(A1)":     "'=SUM(A1)",
		"  @x":         "'  @x",
		"\t=1":         `\t=1`,
		`a;"+1`:        `a;'"+1`,
		"two\nlines":   `two\nlines`,
	} {
		if got := plaintext.Cell(text); got != want {
			t.Errorf("Cell(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzNothingButGraphicsIsLeft(f *testing.F) {
	f.Add("\x1b[2J \u009b \u202e \U000e0041 \x7f é\r\n\xff")
	f.Fuzz(func(t *testing.T, text string) {
		encoded, _ := json.Marshal(text)
		for _, shown := range []string{plaintext.Terminal(text), plaintext.Cell(text), plaintext.JSON(encoded)} {
			if strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsGraphic(r) }) {
				t.Errorf("%q is shown as %q", text, shown)
			}
		}
		var back string
		if err := json.Unmarshal([]byte(plaintext.JSON(encoded)), &back); err != nil || back != string([]rune(text)) {
			t.Errorf("JSON of %q reads back as %q, %v", text, back, err)
		}
	})
}
