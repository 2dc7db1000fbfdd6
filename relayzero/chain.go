package relayzero

import (
	"context"
	"encoding/json"
)

// ChainService buys data about Solana. Every call is priced, and every shape undocumented.
type ChainService struct{ client *Client }

// Balance buys a wallet's SOL and USDC balances (GET /v1/chain/balance/{wallet}).
func (s *ChainService) Balance(ctx context.Context, wallet string, terms *Terms) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /v1/chain/balance/{wallet}", wallet).priced(terms))
}

// Assets buys a wallet's token holdings (GET /v1/chain/assets/{wallet}).
func (s *ChainService) Assets(ctx context.Context, wallet string, terms *Terms) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /v1/chain/assets/{wallet}", wallet).priced(terms))
}

// History buys a wallet's transactions (GET /v1/chain/history/{wallet}).
func (s *ChainService) History(ctx context.Context, wallet string, terms *Terms) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, route("GET /v1/chain/history/{wallet}", wallet).priced(terms))
}

// VerifyTransfer buys a check of a USDC transfer (POST /v1/chain/verify-tx). Take the
// body's shape from the server's [OpenAPI] document: a wrong guess may still be charged.
func (s *ChainService) VerifyTransfer(ctx context.Context, body json.RawMessage, terms *Terms) (json.RawMessage, error) {
	return fetchJSON(ctx, s.client, fixed("POST /v1/chain/verify-tx").withJSON(body).priced(terms))
}
