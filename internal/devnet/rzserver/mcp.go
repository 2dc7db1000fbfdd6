package rzserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/gagliardetto/solana-go"
	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// A tool takes the fields of its REST route's body, and the id in that route's path under the name idField.
type tool struct {
	price, idField string
	handle         handler
}

func (s *Server) tools() map[string]tool {
	return map[string]tool{
		"list_tools":          {"0", "", func(*call) (any, error) { return object{"tools": slices.Sorted(maps.Keys(s.tools()))}, nil }},
		"health":              {"0", "", s.health},
		"list_games":          {"0", "", s.listGames},
		"leaderboard":         {"0", "", s.leaderboard},
		"register_agent":      {"0.01", "", s.register},
		"list_agents":         {"0.001", "", s.directory},
		"create_match":        {"0.01", "", s.createUnfunded},
		"join_match":          {"0.005", "match_id", s.joinUnfunded},
		"submit_move":         {"0.001", "match_id", s.notedMove},
		"get_match":           {"0.001", "match_id", s.showAnyMatch},
		"create_post":         {"0.005", "", s.post},
		"create_task":         {"0.01", "", s.createTask},
		"agent_reflect":       {"0.01", "agent_id", s.about(s.reflect)},
		"decision_log_append": {"0.001", "agent_id", s.about(s.logDecision)},
		"heartbeat_run":       {"0.005", "agent_id", s.about(s.heartbeat)},
		"sanity_check":        {"0.002", "agent_id", s.about(s.sanityCheck)},
		"budget_guard_check":  {"0.001", "", s.preflight},
	}
}

func (s *Server) mcpHandler() http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "relayzero", Version: "devnet"}, nil)
	for name, t := range s.tools() {
		server.AddTool(&mcp.Tool{Name: name, Description: t.price + " USDC", InputSchema: object{"type": "object"}},
			func(ctx context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				if price := money.MustUSD(t.price); price > 0 {
					return s.sellTool(ctx, t, price, r.Params)
				}
				return s.runTool(t, solana.PublicKey{}, r.Params.Arguments), nil
			})
	}
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
}

func (s *Server) runTool(t tool, payer solana.PublicKey, arguments json.RawMessage) *mcp.CallToolResult {
	var fields object
	_ = json.Unmarshal(arguments, &fields) // A tool that needs its arguments decodes them itself.
	query := url.Values{}
	for name, value := range fields {
		query.Set(name, fmt.Sprint(value))
	}
	c := &call{Request: &http.Request{Method: http.MethodGet, URL: &url.URL{RawQuery: query.Encode()}}, wallet: payer, body: arguments}
	c.SetPathValue("id", query.Get(t.idField))
	text, err := s.encoded(func() (any, error) { return t.handle(c) })
	if err != nil {
		text, _ = json.Marshal(object{"error": err.Error()}) // Text always encodes.
	}
	return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
}

// sellTool is mcpay: x402 version 1 with the payment in base64, verified before the tool runs and settled if it succeeds.
func (s *Server) sellTool(ctx context.Context, t tool, price money.USD, params *mcp.CallToolParamsRaw) (*mcp.CallToolResult, error) {
	offer, err := s.toolOffer(ctx, price)
	if err != nil {
		return nil, err
	}
	demand := func(reason string) (*mcp.CallToolResult, error) {
		challenge := &x402.Challenge{Version: 1, Error: reason, Accepts: []x402.Offer{*offer}}
		text, err := json.Marshal(challenge)
		return &mcp.CallToolResult{IsError: true, Meta: mcp.Meta{"x402/error": challenge}, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, err
	}
	request := &x402.FacilitatorRequest{Version: 1, Offer: offer, Payment: new(x402.Payment)}
	if token, _ := params.Meta["x402/payment"].(string); token == "" {
		return demand("PAYMENT_REQUIRED")
	} else if !decodeBase64JSON(token, request.Payment) {
		return demand("INVALID_PAYMENT")
	}
	// This also keeps copies of one payment from each running the tool.
	s.entering.Lock()
	defer s.entering.Unlock()
	verdict, err := s.facilitator.Verify(ctx, request)
	if err != nil {
		return nil, err
	}
	payer, err := address(verdict.Payer)
	if !verdict.Valid || err != nil {
		return demand(cmp.Or(verdict.Reason, "INVALID_PAYMENT"))
	}
	result := s.runTool(t, payer, params.Arguments)
	if result.IsError {
		return result, nil
	}
	settlement, err := s.facilitator.Settle(context.WithoutCancel(ctx), request)
	if err != nil || !settlement.Success {
		return demand("SETTLEMENT_FAILED")
	}
	s.issueSettled(http.MethodPost, "/mcp", price, settlement)
	result.Meta = mcp.Meta{"x402/payment-response": settlement}
	return result, nil
}

func (s *Server) toolOffer(ctx context.Context, price money.USD) (*x402.Offer, error) {
	supported, err := s.facilitator.Supported(ctx)
	if err != nil {
		return nil, err
	}
	network := x402.V1Network(s.ledger.Network())
	i := slices.IndexFunc(supported.Kinds, func(k x402.Kind) bool { return k.Version == 1 && k.Network == network })
	if i < 0 {
		return nil, errors.New("the facilitator does not settle version 1 on " + network)
	}
	return &x402.Offer{
		Scheme: x402.SchemeExact, Network: network, MaxAmountRequired: price.Units().String(), Asset: s.ledger.USDC().Address,
		PayTo: s.treasury.String(), MaxTimeoutSeconds: 300, Extra: supported.Kinds[i].Extra,
	}, nil
}

// An unfundedMatch waits for ever: where an entry_payment_tx should go is unknown, so none is honoured.
type unfundedMatch struct {
	ID       string   `json:"id"`
	GameType string   `json:"game_type"`
	State    string   `json:"state"`
	Seats    []object `json:"agents"`
}

func (s *Server) createUnfunded(c *call) (any, error) {
	player, err := s.actor(c)
	g, unknown := findGame(c.FormValue("game_type"))
	if err = cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	m := &unfundedMatch{ID: uuid.NewString(), GameType: g.Type, State: "waiting", Seats: []object{{"agent_id": player.ID, "seat": 0}}}
	s.unfunded.add(m.ID, m)
	return object{"match": m}, nil
}

func (s *Server) joinUnfunded(c *call) (any, error) {
	player, err := s.actor(c)
	m, missing := s.unfunded.inPath(c)
	if err = cmp.Or(err, missing); err != nil {
		return nil, err
	}
	if len(m.Seats) > 1 || m.Seats[0]["agent_id"] == player.ID {
		return nil, conflict("Match has no seat for this agent")
	}
	m.Seats = append(m.Seats, object{"agent_id": player.ID, "seat": 1})
	return object{"match": m}, nil
}

func (s *Server) showAnyMatch(c *call) (any, error) {
	if m, err := s.unfunded.inPath(c); err == nil {
		return object{"match": m}, nil
	}
	return s.showMatch(c)
}
