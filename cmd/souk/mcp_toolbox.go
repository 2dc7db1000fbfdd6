package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/cmd/souk/internal/untrusted"
	"github.com/souk/souk/settlement/pay"
)

const (
	defaultToolPage = 20
	maxToolPage     = 100
)

// A toolbox offers the desk's operations as MCP tools.
type toolbox struct {
	server   *mcp.Server
	desk     *desk.Desk
	spending bool
	budget   *pay.Budget // nil unless the assistant has a cap of its own
}

// An effect is what a tool does to the world.
type effect int

const (
	// readsStore looks only at the agent's own journal.
	readsStore effect = iota
	reads
	// writes is free, and may do it again if repeated.
	writes
	// writesOnce is free, and changes nothing more if repeated.
	writesOnce
	// spends cannot be undone, and is paid once however often it is repeated.
	spends
)

func (e effect) annotations() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{
		ReadOnlyHint: e <= reads, DestructiveHint: new(e == spends), IdempotentHint: e != writes, OpenWorldHint: new(e != readsStore),
	}
}

// offer adds a tool, unless it has an effect that the owner has not allowed.
func offer[Request, View any](b *toolbox, e effect, name string, do operation[Request, View], description string) {
	if e > reads && !b.spending {
		return
	}
	tool := &mcp.Tool{Name: name, Description: description, Annotations: e.annotations()}
	mcp.AddTool(b.server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, request Request) (*mcp.CallToolResult, any, error) {
		if err := confine(&request); err != nil {
			return nil, nil, err
		}
		ctx = context.WithValue(ctx, inToolCall{}, true)
		if b.budget != nil {
			ctx = pay.WithBudget(ctx, *b.budget)
		}
		view, err := do(b.desk, ctx, request)
		if err != nil {
			return toolResult(true, advice(err), map[string]string{"error": err.Error()})
		}
		return toolResult(false, "", view)
	})
}

type inToolCall struct{}

// consent leaves spending to the gate. Outside a tool call, the gate is seeing earlier payments through.
func (b *toolbox) consent(ctx context.Context, in pay.Intent) error {
	if ctx.Value(inToolCall{}) == nil {
		return nil
	}
	return b.desk.HoldToGasCaps(ctx, in)
}

// confine bounds a request's page, and keeps its key apart from those of the owner and the bots.
func confine[Request any](request *Request) error {
	switch r := any(request).(type) {
	case desk.Paged:
		r.Window().Limit = min(cmp.Or(r.Window().Limit, defaultToolPage), maxToolPage)
	case desk.Keyed:
		key := r.OperationKey()
		if strings.TrimSpace(*key) == "" {
			return errors.New("key is empty; make up a name for this payment, and repeat it when you retry")
		}
		*key = assistantBudget + "/" + *key
	}
	return nil
}

// toolResult has no structured content, which a host might show to the model without its frame.
func toolResult[T any](failed bool, preface string, value T) (*mcp.CallToolResult, any, error) {
	framed, err := untrusted.Frame(value)
	if err != nil {
		return nil, nil, errors.New("the call ran, but its result is not valid JSON")
	}
	return &mcp.CallToolResult{IsError: failed, Content: []mcp.Content{&mcp.TextContent{Text: preface + framed}}}, nil, nil
}

// advice stands outside the frame, so it repeats nothing of an error's text.
func advice(err error) string {
	if waiting, ok := errors.AsType[*pay.ApprovalError](err); ok {
		return "This waits for the owner, who can run `souk approvals approve " + waiting.Approval.ID + "`. Then repeat the call unchanged.\n"
	}
	switch {
	case pay.StateOf(err) == pay.Unknown:
		return "Money may have moved. Repeat the call unchanged to find out; a new key could pay twice.\n"
	case pay.StateOf(err) == pay.Paid:
		return "It was paid for, but failed. A new key would pay again.\n"
	case errors.Is(err, pay.ErrRefused):
		return "The gate refused this. Tell the user, and do not look for a way around it.\n"
	}
	return "The call failed.\n"
}
