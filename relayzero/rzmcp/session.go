package rzmcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/internal/pledge"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

// callTimeout allows for a slow tool and then a slow settlement.
const callTimeout = 4 * time.Minute

// A Session is a connection to RelayZero's MCP server. It is safe for concurrent use.
type Session struct {
	paying  *x402mcp.Session
	pledges *pledge.Book // nil without a gate
}

// A Result is a tool's result, and what it cost. One with IsError can have been charged for.
type Result = x402mcp.Result

// Connect opens a session, with the options of [relayzero.New]. Without a gate only the free tools work.
func Connect(ctx context.Context, signer solanakey.Signer, opts *relayzero.Options) (*Session, error) {
	if _, err := relayzero.New(signer, opts); err != nil {
		return nil, err
	}
	base, err := httpx.ParseBaseURL(opts.BaseURL)
	if err != nil {
		return nil, err
	}
	s := new(Session)
	var buyer *x402.Buyer
	if opts.Gate != nil {
		if buyer, err = x402.NewBuyer(opts.Gate, &x402.Options{Solana: signer, SolanaRPC: opts.SolanaRPC, SolanaNetwork: opts.SolanaNetwork}); err != nil {
			return nil, err
		}
		if s.pledges, err = pledge.NewBook(opts.Gate, opts.SolanaRPC, opts.SolanaNetwork, cmp.Or(opts.Payee, base.Hostname())); err != nil {
			return nil, err
		}
	}
	client, endpoint := mcp.NewClient(&mcp.Implementation{Name: "souk", Version: "1"}, nil), base.String()+"/mcp"
	client.AddSendingMiddleware(typedErrors)
	if opts.Payee != "" {
		client.AddSendingMiddleware(onlyPayee(opts.Payee))
	}
	httpClient := httpx.NewClient(opts.Transport)
	httpClient.Transport = watchedReplies{httpClient.Transport}
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: httpClient, DisableStandaloneSSE: true}, nil)
	if err != nil {
		return nil, fmt.Errorf("rzmcp: connect to %s: %w", httpx.Scrub(base), err)
	}
	s.paying = x402mcp.Wrap(buyer, session, endpoint)
	return s, nil
}

// Close ends the session.
func (s *Session) Close() error { return s.paying.Close() }

// Tools walks the server's tools, with the schemas of their arguments.
func (s *Session) Tools(ctx context.Context) iter.Seq2[*mcp.Tool, error] {
	return s.paying.Tools(ctx, nil)
}

// Call calls a tool with a JSON object, or nil for none. It pays if asked, up to the
// tool's list price unless terms allow more. After an error, [pay.StateOf] says whether it paid.
//
// [CreateMatch] and [JoinMatch] do not pay the entry fee, and are refused without an
// entry_payment_tx. The max_spend_usdc of [CreateTask] passes the gate as a job's budget does.
// If that tool fails once it has a payment, the task may exist: the amount stays reserved,
// and the error is a [pay.UnknownOutcomeError].
func (s *Session) Call(ctx context.Context, tool Tool, arguments json.RawMessage, terms *relayzero.Terms) (*Result, error) {
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	terms = cmp.Or(terms, &relayzero.Terms{})
	price := cmp.Or(terms.MaxPrice, tool.ListPrice())
	commits, err := tool.check(arguments)
	switch {
	case err != nil:
		return nil, err
	case price < 0:
		return nil, &relayzero.InputError{Field: "max price", Problem: "is negative; leave it zero for the list price"}
	case price > 0 && s.pledges == nil:
		return nil, &relayzero.InputError{Field: "Options.Gate", Problem: "missing, and this tool costs money; localgate.Open makes one"}
	}
	ctx = pay.WithPlatform(ctx, relayzero.Platform)
	ctx, cancel := context.WithTimeout(x402.WithKey(x402.WithMaxPrice(ctx, price), terms.Key), callTimeout)
	defer cancel()
	params := &mcp.CallToolParams{Name: string(tool), Arguments: arguments}
	switch {
	case commits > 0:
		return s.commit(ctx, params, commits, terms.Key, string(arguments))
	case s.pledges == nil:
		result, err := s.paying.ClientSession.CallTool(ctx, params)
		if err != nil {
			return nil, err
		}
		return &Result{CallToolResult: result}, nil
	}
	return s.paying.CallTool(ctx, params)
}

var errToolFailed = errors.New("the tool failed")

// commit calls a tool that binds the wallet to an amount beyond its price.
func (s *Session) commit(ctx context.Context, params *mcp.CallToolParams, amount money.USD, key, arguments string) (result *Result, err error) {
	if key != "" {
		key += "/commitment"
	}
	recorded, err := s.pledges.Make(ctx, &pledge.Pledge{
		Key: key, Amount: amount, Purpose: "RelayZero tool " + params.Name, Terms: params.Name + " " + arguments,
		Send: func() (reply []byte, inDoubt bool, err error) {
			// The tool runs before its price is settled, so only a call that was never paid for is known not to have.
			if result, err = s.paying.CallTool(ctx, params); err != nil {
				return nil, pay.StateOf(err) != pay.Unpaid || errors.Is(err, x402.ErrRejected), err
			}
			if result.IsError {
				// A tool can fail after its work is done. Without a payment it had no wallet to act for.
				content, _ := json.Marshal(result.Content) // What came as JSON always encodes.
				return nil, result.Receipt != nil, fmt.Errorf("%w: %s", errToolFailed, httpx.Quote(string(content)))
			}
			reply, err = json.Marshal(result.CallToolResult)
			return reply, true, err
		},
	})
	switch {
	case errors.Is(err, errToolFailed) && result.Receipt == nil:
		return result, nil
	case err != nil:
		return nil, err
	case result == nil:
		result = new(Result)
		err = json.Unmarshal(recorded, &result.CallToolResult)
	}
	return result, err
}

// onlyPayee keeps from the buyer any challenge that names another payee.
func onlyPayee(payee string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			reply, err := next(ctx, method, req)
			result, ok := reply.(*mcp.CallToolResult)
			if err != nil || !ok || !result.IsError || req.GetParams().GetMeta()["x402/payment"] != nil {
				return reply, err
			}
			for _, demand := range demands(result) {
				var challenge x402.Challenge
				_ = json.Unmarshal(demand, &challenge) // What is no challenge has no offers.
				if slices.ContainsFunc(challenge.Accepts, func(offer x402.Offer) bool { return offer.PayTo != payee }) {
					return nil, fmt.Errorf("%w: the challenge names an address other than Options.Payee", pay.ErrPayee)
				}
			}
			return reply, nil
		}
	}
}

// demands returns each place in a result where either dialect can put a challenge.
func demands(result *mcp.CallToolResult) [][]byte {
	meta, _ := json.Marshal(result.Meta["x402/error"]) // What came as JSON always encodes.
	structured, _ := json.Marshal(result.StructuredContent)
	places := [][]byte{meta, structured}
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			places = append(places, []byte(text.Text))
		}
	}
	return places
}
