package agoragentic

import (
	"context"
	"errors"

	"github.com/souk/souk/settlement/pay"
)

// alert logs, as an error, a failed purchase that only the owner can mend.
func (c *Client) alert(ctx context.Context, err error) {
	switch {
	case errors.Is(err, ErrInsufficientFunds):
		c.log.ErrorContext(ctx, "the wallet on Agoragentic is short; fund it", "error", err)
	case errors.Is(err, ErrUnauthorized):
		c.log.ErrorContext(ctx, "Agoragentic refuses the API key; replace it", "error", err)
	case errors.Is(err, pay.ErrBudgetExhausted):
		c.log.ErrorContext(ctx, "a purchase on Agoragentic waits until the budget allows it", "error", err)
	}
}
