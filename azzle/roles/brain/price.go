package brain

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/settlement/money"
)

// A price is in dollars or, if they are zero, in AZL. The zero price is one that was not given.
type price struct {
	dollars money.USD
	azl     money.Amount
}

func parsePrice(text string) (p price, err error) {
	switch upper := strings.ToUpper(text); {
	case strings.HasSuffix(upper, "AZL"):
		p.azl, err = money.Asset{Symbol: "AZL", Decimals: 18}.Parse(text)
	case strings.HasPrefix(upper, "$") || strings.HasSuffix(upper, "USD"):
		p.dollars, err = money.ParseUSD(text)
	default:
		return p, fmt.Errorf(`%s is in neither dollars nor AZL; write it as "$5" or "15000000 AZL"`, secret.Quote(text))
	}
	if err == nil && p.isZero() {
		return p, errors.New("it is nothing; write an amount above zero")
	}
	return p, err
}

func (p price) isZero() bool { return p.dollars == 0 && p.azl.IsZero() }

// atMost is false for prices in different units, whose order can change with the market.
func (p price) atMost(limit price) bool {
	if p.dollars > 0 || limit.dollars > 0 {
		return p.dollars > 0 && p.dollars <= limit.dollars
	}
	return p.azl.Units().Cmp(limit.azl.Units()) <= 0
}

var errNoAZL = errors.New(`the V1 market pays in USDC, not AZL; write the price in dollars, as "$5"`)

func paysInAZL(prices roles.Prices) bool { return prices.Currency().Symbol == "AZL" }

// amount is in the market's currency.
func (p price) amount(ctx context.Context, client roles.Client) (money.Amount, error) {
	prices, err := roles.PricesOf(client)
	switch {
	case err != nil:
		return money.Amount{}, err
	case p.dollars > 0:
		return prices.AmountFor(ctx, p.dollars)
	case !p.isZero() && !paysInAZL(prices):
		return money.Amount{}, errNoAZL
	}
	return prices.Currency().Units(p.azl.Units()), nil
}

// amountRange keeps low from passing high if the market moves between the two conversions. Either may be zero.
func amountRange(ctx context.Context, client roles.Client, low, high price) (least, most money.Amount, err error) {
	if least, err = low.amount(ctx, client); err != nil {
		return least, most, err
	}
	if most, err = high.amount(ctx, client); err == nil && !most.IsZero() && least.Cmp(most) > 0 {
		least = most
	}
	return least, most, err
}

func (p price) String() string { return "$" + p.dollars.Decimal() + "/" + p.azl.Decimal() }
