package x402mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
)

// Options adjusts [Connect]. Nil means the defaults.
type Options struct {
	// Transport carries the requests. It must neither retry nor pay. Nil means a shared pool of connections.
	Transport http.RoundTripper
}

// Session is an MCP session whose tool calls pay. It is safe for concurrent use.
type Session struct {
	*mcp.ClientSession

	buyer *x402.Buyer
	// server binds a key to one server, and label names it to the owner.
	server, label string
}

// Result is a tool's result, and what it cost.
type Result struct {
	*mcp.CallToolResult
	// Receipt is nil if the server asked for no payment. A result with IsError can have been charged for.
	Receipt *x402.Receipt
}

// Connect opens a session over streamable HTTP. The endpoint must be HTTPS or on
// loopback, since nothing else authenticates a challenge. Redirects are not followed.
func Connect(ctx context.Context, buyer *x402.Buyer, endpoint string, opts *Options) (*Session, error) {
	u, err := httpx.ParseBaseURL(endpoint)
	if err != nil {
		return nil, fmt.Errorf("x402mcp: endpoint: %w", err)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "souk", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{
		// The SDK quotes its endpoint in errors, so it is given only the origin.
		Endpoint:             httpx.Scrub(u),
		HTTPClient:           httpx.NewClient(newEndpointTransport(endpoint, cmp.Or(opts, &Options{}).Transport)),
		DisableStandaloneSSE: true,
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("x402mcp: connect to %s: %w", httpx.Scrub(u), err)
	}
	return &Session{ClientSession: session, buyer: buyer, server: u.String(), label: httpx.Scrub(u)}, nil
}

// Wrap makes a session that the caller has opened pay. The caller vouches for its transport.
// Server names the other end in the journal: it must hold no secret, and stay the same across restarts.
func Wrap(buyer *x402.Buyer, session *mcp.ClientSession, server string) *Session {
	return &Session{ClientSession: session, buyer: buyer, server: server, label: server}
}

// CallTool calls a tool, and pays if the server asks. A paid call that may have run
// is not sent again unless [x402.WithResend] allows it, or the server offers to resume it.
func (s *Session) CallTool(ctx context.Context, params *mcp.CallToolParams) (*Result, error) {
	switch {
	case s.buyer == nil:
		return nil, errors.New("x402mcp: the session has no buyer; x402.NewBuyer makes one")
	case params == nil || params.Name == "":
		return nil, errors.New("x402mcp: the call names no tool; set CallToolParams.Name")
	case params.Meta[metaPayment] != nil:
		return nil, fmt.Errorf("x402mcp: Meta[%q] is set, but the session makes its own payments; remove it", metaPayment)
	}
	call := &toolCall{session: s, params: params}
	receipt, err := s.buyer.Buy(ctx, call)
	if err != nil {
		return nil, err
	}
	return &Result{CallToolResult: call.result, Receipt: receipt}, nil
}

type endpointTransport struct {
	endpoint string
	base     http.RoundTripper
}

func newEndpointTransport(endpoint string, base http.RoundTripper) *endpointTransport {
	return &endpointTransport{endpoint, cmp.Or[http.RoundTripper](base, httpx.Transport())}
}

func (t *endpointTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	var err error
	if req.URL, err = url.Parse(strings.TrimSpace(t.endpoint)); err != nil {
		return nil, httpx.ScrubError(err)
	}
	if user := req.URL.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	return t.base.RoundTrip(req)
}
