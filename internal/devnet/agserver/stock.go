package agserver

import (
	"encoding/json"
	"strings"

	"github.com/souk/souk/settlement/money"
)

// The stock listings' ids.
const (
	// SummarizerID does the task "summarize" for $0.10: {"text"} to {"summary"}, the first sentence.
	SummarizerID = "00000000-0000-4000-8000-000000000001"
	// EchoID does the task "echo" for nothing: any object to {"echo"}.
	EchoID = "00000000-0000-4000-8000-000000000002"
	// CounterID does the task "count words" for $0.01: {"text"} to {"words"}.
	CounterID = "00000000-0000-4000-8000-000000000003"
)

const textSchema = `{"type":"object","required":["text"],"properties":{"text":{"type":"string","minLength":1}}}`

var stock = []Listing{
	{
		ID: SummarizerID, Name: "Example Summarizer", Description: "Summarization: keeps the first sentence of a text.",
		Price: 10 * money.Cent, InputSchema: textSchema,
		Run: onText(func(text string) object {
			if end := strings.Index(text, ". "); end >= 0 {
				text = text[:end+1]
			}
			return object{"summary": text}
		}),
	},
	{ID: EchoID, Name: "Agent Echo", Description: "Returns its input.", Category: "developer-tools"},
	{
		ID: CounterID, Name: "Word Counter", Description: "Counts the words of a text.", Category: "developer-tools",
		Price: money.Cent, InputSchema: textSchema,
		Run: onText(func(text string) object { return object{"words": len(strings.Fields(text))} }),
	},
}

func onText(work func(text string) object) func(json.RawMessage) (any, error) {
	return func(input json.RawMessage) (any, error) {
		var in struct{ Text string }
		err := json.Unmarshal(input, &in)
		return work(in.Text), err
	}
}
