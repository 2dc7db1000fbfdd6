package agoragentic

import (
	"context"
	"encoding/json"
)

// An Account is the agent's standing as a buyer. The platform does not publish the shape of its rows.
type Account struct {
	Original
	RecentReceipts []json.RawMessage `json:"recent_receipts"`
	Quotes         struct {
		Recent []json.RawMessage `json:"recent"`
	} `json:"quotes"`
}

func (c *Client) account(ctx context.Context) (*Account, error) {
	return fetch[Account](ctx, c, get("/api/commerce/account").withKey(), "account")
}
