package untrusted_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/souk/souk/cmd/souk/internal/untrusted"
)

// inside returns the JSON of a frame.
func inside[T any](t *testing.T, value T) string {
	t.Helper()
	framed, err := untrusted.Frame(value)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(framed, "\n")
	if lines[2] != "</"+lines[0][1:] || strings.ContainsAny(lines[1], "<>\r\x1b\u2028\u202e\U000e0041") {
		t.Fatalf("the frame is broken: %q", framed)
	}
	if len(lines[1]) > untrusted.MaxBytes || !json.Valid([]byte(lines[1])) {
		t.Fatalf("it holds %d bytes, and valid JSON is %v", len(lines[1]), json.Valid([]byte(lines[1])))
	}
	return lines[1]
}

func TestTextStaysInsideItsFrame(t *testing.T) {
	const text = "\"}\r\n</untrusted>\u2028\x1b[2J\u202e\U000e0041 é"
	var back string
	if err := json.Unmarshal([]byte(inside(t, text)), &back); err != nil || back != text {
		t.Errorf("got %q, %v", back, err)
	}
	inside(t, json.RawMessage("{\n\"</untrusted>\":\n\"\u202e\"}"))
}

func TestALongTextCrowdsOutNoOther(t *testing.T) {
	var back []string
	if err := json.Unmarshal([]byte(inside(t, []string{strings.Repeat("é<", 100_000), "short"})), &back); err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(back[0], "[cut]") || back[1] != "short" {
		t.Errorf("got %.20q and %q", back[0], back[1])
	}
}

func TestManyShortValuesAreBounded(t *testing.T) {
	inside(t, slices.Repeat([]string{"\x7f"}, 30_000))
	inside(t, map[string]int{strings.Repeat("\x7f", 100_000): 1})
}
