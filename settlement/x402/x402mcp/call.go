package x402mcp

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
)

// The keys of _meta.
const (
	metaPayment    = "x402/payment"
	metaResume     = "x402/resume"
	metaSettlement = "x402/payment-response"
	metaError      = "x402/error"
)

// The dialects, as the journal notes them.
const (
	dialectSpec  = "mcp"
	dialectMCPay = "mcpay"
)

// maxRecordedBytes bounds a result that the journal keeps for a key.
const maxRecordedBytes = 1 << 20

// toolCall is the [x402.Carrier] for MCP.
type toolCall struct {
	session *Session
	params  *mcp.CallToolParams
	result  *mcp.CallToolResult
}

func (c *toolCall) Terms() (string, error) {
	arguments, err := json.Marshal(c.params.Arguments)
	return fmt.Sprintf("x402 mcp %q %q %s", c.session.server, c.params.Name, arguments), err
}

func (c *toolCall) Purpose() string {
	return fmt.Sprintf("tool %s at %s", httpx.Quote(c.params.Name), c.session.label)
}

func (c *toolCall) Harmless() bool { return false }

func (c *toolCall) Ask(ctx context.Context) (_ *x402.Challenge, dialect string, err error) {
	// The SDK writes to its parameters, which would change the terms.
	params := *c.params
	params.Meta = maps.Clone(params.Meta)
	if c.result, err = c.session.ClientSession.CallTool(ctx, &params); err != nil {
		return nil, "", err
	}
	text, dialect := demandOf(c.result)
	if text == nil {
		return nil, "", nil
	}
	challenge, err := x402.DecodeChallenge(text)
	if err != nil {
		return nil, "", fmt.Errorf("x402mcp: %w (no payment was sent)", err)
	}
	return challenge, dialect, nil
}

func (c *toolCall) Pay(ctx context.Context, d *x402.Delivery) (_ *x402.Answer, err error) {
	params := *c.params
	params.Meta = mcp.Meta{metaPayment: d.Payment}
	if d.Note == dialectMCPay {
		params.Meta[metaPayment] = base64.StdEncoding.EncodeToString(d.Payment) // It ignores an object.
	}
	maps.Copy(params.Meta, c.params.Meta)
	if d.Resume != "" {
		params.Meta[metaResume] = d.Resume
	}
	if c.result, err = c.session.ClientSession.CallTool(ctx, &params); err != nil {
		return nil, err
	}
	return answerOf(c.result), nil
}

func (c *toolCall) Record() ([]byte, error) {
	recorded, err := json.Marshal(c.result)
	if len(recorded) > maxRecordedBytes {
		return nil, nil
	}
	return recorded, err
}

func (c *toolCall) Replay(recorded []byte) error { return json.Unmarshal(recorded, &c.result) }
