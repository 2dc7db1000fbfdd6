package roles

import (
	"context"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
)

// Prices lets one program state rewards in any market: they are in AZL, and in V1 in USDC.
type Prices interface {
	// Currency returns the token of rewards.
	Currency() money.Asset
	// AmountFor converts dollars to that token, and ValueOf converts back.
	AmountFor(context.Context, money.USD) (money.Amount, error)
	ValueOf(context.Context, money.Amount) (money.USD, error)
	// AccessFee returns what it costs to claim a task or, for an id without a number, one posted now.
	// V1 charges some AZL on top.
	AccessFee(context.Context, azzle.TaskID) (money.Amount, error)
}

// PricesOf returns the prices of a client's market.
func PricesOf(client Client) (Prices, error) { return generationOf(client) }
