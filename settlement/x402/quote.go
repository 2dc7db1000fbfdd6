package x402

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/paidhttp"
	"github.com/souk/souk/settlement/money"
)

var (
	// ErrNoOffer reports a challenge with no offer that the wallet can pay. It wraps the reason for each.
	ErrNoOffer = errors.New("no acceptable offer")
	// ErrPriceTooHigh reports an offer above the caller's limit.
	ErrPriceTooHigh = paidhttp.ErrPriceTooHigh
)

// maxReasons is how many refused offers an error describes.
const maxReasons = 8

// baseUnits matches a positive integer with no more digits than 256 bits have.
var baseUnits = regexp.MustCompile(`^[1-9][0-9]{0,77}$`)

// quote is an offer that has passed every check short of the gate's.
type quote struct {
	payer     *Payer
	challenge *Challenge
	offer     *Offer
	amount    money.Amount
	value     money.USD
	order     order
}

func (q *quote) upfront() bool { return q.offer.Extra.PaymentFlow == FlowUpfront }

// choose takes the first acceptable offer, preferring one whose error replies are free.
// With preferFunded and two wallets, an offer that its wallet cannot cover comes last.
func (p *Payer) choose(ctx context.Context, challenge *Challenge, preferFunded bool) (*quote, error) {
	if err := challenge.validate(); err != nil {
		return nil, err
	}
	preferFunded = preferFunded && len(p.chains) > 1 && len(challenge.Accepts) > 1
	var upfront, unfunded *quote
	var reasons []error
	// A node that is down or on the wrong cluster is no fault of any offer, and is asked only once.
	var nodeErr error
	down := map[string]bool{}
	for i := range challenge.Accepts {
		offer := &challenge.Accepts[i]
		family := namespace(offer.network())
		if c := p.chains[family]; c != nil && !down[family] {
			if _, err := c.network(ctx); err != nil {
				nodeErr, down[family] = err, true
			}
		}
		if down[family] {
			continue
		}
		switch q, err := p.quote(ctx, challenge, offer); {
		case err != nil:
			reasons = append(reasons, fmt.Errorf("accepts[%d]: %w", i, err))
		case preferFunded && q.order.checkFunds(ctx) != nil:
			unfunded = cmp.Or(unfunded, q)
		case q.upfront():
			upfront = cmp.Or(upfront, q)
		default:
			return q, nil
		}
	}
	if q := cmp.Or(upfront, unfunded); q != nil {
		return q, nil
	}
	if nodeErr != nil {
		return nil, nodeErr
	}
	if len(reasons) == 0 {
		return nil, fmt.Errorf("%w: the challenge has none", ErrNoOffer)
	}
	return nil, fmt.Errorf("%w: %w", ErrNoOffer, errors.Join(reasons[:min(len(reasons), maxReasons)]...))
}

func (p *Payer) quote(ctx context.Context, challenge *Challenge, offer *Offer) (*quote, error) {
	if err := offer.validate(challenge.Version); err != nil {
		return nil, err
	}
	network := offer.network()
	c, err := p.chainOf(ctx, network)
	if err != nil {
		return nil, err
	}
	asset, ok := p.asset(network, offer.Asset)
	if !ok {
		return nil, fmt.Errorf("asset %s is neither USDC nor in Options.Stablecoins", httpx.Quote(offer.Asset))
	}
	units, _ := new(big.Int).SetString(offer.Units(), 10)
	q := &quote{payer: p, challenge: challenge, offer: offer, amount: asset.Units(units), value: atPar(units, asset.Decimals)}
	if limit := paidhttp.MaxPrice(ctx); q.value > limit {
		return nil, fmt.Errorf("%w: the seller asks %s and the limit is %s", ErrPriceTooHigh, q.amount, limit)
	}
	q.order, err = c.accept(ctx, q)
	return q, err
}

func (o *Offer) validate(version int) error {
	amount := o.Amount
	if version == 1 {
		amount = o.MaxAmountRequired
	}
	switch flow := o.Extra.PaymentFlow; {
	case o.malformed != nil:
		return fmt.Errorf("malformed: %s", httpx.Quote(o.malformed.Error()))
	case o.Scheme != SchemeExact:
		return fmt.Errorf("scheme %s is not supported", httpx.Quote(o.Scheme))
	case flow != "" && flow != FlowAuthorization && flow != FlowUpfront:
		return fmt.Errorf("extra.paymentFlow %s is not supported", httpx.Quote(flow))
	case !baseUnits.MatchString(amount):
		return fmt.Errorf("amount %s is not a positive whole number of base units", httpx.Quote(amount))
	case amount != o.Units():
		return errors.New("amount and maxAmountRequired disagree")
	}
	return nil
}

// chainOf returns the chain whose wallet and node are on network.
func (p *Payer) chainOf(ctx context.Context, network money.Network) (chain, error) {
	c, ok := p.chains[namespace(network)]
	if !ok {
		return nil, fmt.Errorf("there is no wallet for network %s", httpx.Quote(string(network)))
	}
	ours, err := c.network(ctx)
	if err == nil && ours != network {
		err = fmt.Errorf("network is %s but the wallet pays on %s", httpx.Quote(string(network)), ours)
	}
	return c, err
}

func namespace(network money.Network) string {
	name, _, _ := strings.Cut(string(network), ":")
	return name
}

// asset takes decimals from our own tables, never from the seller.
func (p *Payer) asset(network money.Network, address string) (money.Asset, bool) {
	named := money.Asset{Network: network, Address: address}
	if usdc, ok := money.USDC(network); ok && usdc.Is(named) {
		return usdc, true
	}
	if i := slices.IndexFunc(p.stablecoins, named.Is); i >= 0 {
		return p.stablecoins[i], true
	}
	return money.Asset{}, false
}

// atPar values a positive amount of a dollar coin, rounding up.
func atPar(units *big.Int, decimals uint8) money.USD {
	one := big.NewInt(1)
	coin := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
	value := new(big.Int).Mul(units, money.Dollar.Units())
	return money.USDFromUnits(value.Sub(value, one).Quo(value, coin).Add(value, one))
}
