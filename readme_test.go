package souk_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheReadmeQuotesAProgramThatCompiles(t *testing.T) {
	words := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	snippet := regexp.MustCompile("```go (.+?) ```").FindStringSubmatch(words("README.md"))
	if snippet == nil || !strings.Contains(words("examples/minimal/paid/main.go"), snippet[1]) {
		t.Errorf("the README's example is not part of examples/minimal/paid: %q", snippet)
	}
}
