package x402mcp

import (
	"encoding/json"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/settlement/x402"
)

// reasonUnresolved comes, with a code to resume by, from servers that settle before they run the tool.
const reasonUnresolved = "SETTLEMENT_UNRESOLVED"

// demandOf returns the JSON in which a result asks for a payment or refuses one, or nil.
func demandOf(result *mcp.CallToolResult) (text []byte, dialect string) {
	if !result.IsError {
		return nil, ""
	}
	if demand := result.Meta[metaError]; demand != nil {
		return encode(demand), dialectMCPay
	}
	candidates := [][]byte{encode(result.StructuredContent)}
	if len(result.Content) > 0 {
		if first, ok := result.Content[0].(*mcp.TextContent); ok {
			candidates = append(candidates, []byte(first.Text))
		}
	}
	for _, text := range candidates {
		var demand struct {
			Version json.RawMessage `json:"x402Version"`
		}
		if json.Unmarshal(text, &demand) == nil && demand.Version != nil {
			return text, dialectSpec
		}
	}
	return nil, ""
}

// answerOf reads the result of a paid call. It never sets [x402.Answer.Challenge]: both dialects
// repeat their offers after any failure, so that is no sign that the tool has not run.
func answerOf(result *mcp.CallToolResult) *x402.Answer {
	answer := &x402.Answer{Failed: result.IsError}
	if json.Unmarshal(encode(result.Meta[metaSettlement]), &answer.Settlement) != nil {
		answer.Settlement = nil
	}
	text, _ := demandOf(result)
	if text == nil || (answer.Settlement != nil && answer.Settlement.Success) {
		return answer
	}
	var refusal struct {
		Reason     string  `json:"error"`
		Resume     string  `json:"resumeCode"`
		RetryAfter float64 `json:"retryAfterSeconds"`
	}
	_ = json.Unmarshal(text, &refusal) // It is a refusal, however little of it can be read.
	const day = 24 * 60 * 60
	answer.RetryAfter = time.Duration(min(max(refusal.RetryAfter, 0), day) * float64(time.Second))
	switch {
	case refusal.Reason == reasonUnresolved:
		answer.Settlement, answer.Resume = &x402.Settlement{Reason: x402.ReasonPending}, refusal.Resume
	case answer.Settlement == nil:
		answer.Settlement = &x402.Settlement{Reason: refusal.Reason}
	}
	return answer
}

func encode(decoded any) []byte {
	text, _ := json.Marshal(decoded) // What came as JSON always encodes.
	return text
}
