package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

var (
	// ErrNoProvider means that the router knows of no listing for the task within the cost.
	ErrNoProvider = errors.New("no listing matches the task")
	// ErrUnfit means that a listing is not one for a program to buy: it is unverified, not live, or has blockers.
	ErrUnfit = errors.New("the listing is unfit to buy")
)

// A subscription is never bought, even free, since its renewals would pass no gate.
const subscription = "subscription"

// maxCandidates bounds the requests spent on looking for a fit listing.
const maxCandidates = 5

// choose returns the ordered listing, or the best match that passes inspection.
// If none does, the error is the best one's. BestFree says that the router,
// asked for free work, would come to the same listing.
func (c *Client) choose(ctx context.Context, o *Order, input json.RawMessage) (listing *Listing, bestFree bool, err error) {
	if o.Listing != "" {
		listing, err = c.inspect(ctx, o.Listing, o.MaxCost, input)
		return listing, false, err
	}
	providers, err := c.Listings.Match(ctx, &MatchParams{Task: o.Task, MaxCost: o.MaxCost, Category: o.Category, MaxLatency: o.MaxLatency})
	if err != nil && !errors.Is(err, ErrNotFound) {
		return nil, false, err
	}
	var best error
	inspected := 0
	for i, provider := range providers {
		if inspected == maxCandidates {
			break
		}
		// One blocked listing is enough to learn the reason.
		if provider.Blocked && best != nil {
			continue
		}
		inspected++
		listing, err := c.inspect(ctx, provider.ID, o.MaxCost, input)
		if err == nil && provider.Blocked {
			err = &UnavailableError{Source: "the router", Status: "execute_blocked"}
		}
		if err == nil || errors.Is(err, ErrUnreachable) || errors.Is(err, ErrRateLimited) || ctx.Err() != nil {
			mayBeFree := func(p *Provider) bool { return !p.Blocked && (p.Price == nil || *p.Price == 0) }
			return listing, !slices.ContainsFunc(providers[:i], mayBeFree), err
		}
		best = cmp.Or(best, err)
	}
	return nil, false, cmp.Or(best, fmt.Errorf("%w for at most %v", ErrNoProvider, o.MaxCost))
}

func (c *Client) inspect(ctx context.Context, id ListingID, maxCost money.USD, input json.RawMessage) (*Listing, error) {
	listing, err := c.Listings.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if listing.ID != id {
		return nil, &ReplyError{Body: listing.Raw, Err: fmt.Errorf("it is not listing %s", id)}
	}
	if err := listing.checkTerms(maxCost); err != nil {
		return nil, fmt.Errorf("listing %s: %w", id, err)
	}
	if err := checkInput(listing.InputSchema, input); err != nil {
		return nil, fmt.Errorf("listing %s: %w", id, err)
	}
	return listing, nil
}

func (l *Listing) checkTerms(maxCost money.USD) error {
	unfit := func(field string, value any) error {
		return fmt.Errorf("%w: its %s is %s", ErrUnfit, field, httpx.Quote(fmt.Sprint(value)))
	}
	if l.Price == nil || *l.Price < 0 {
		return fmt.Errorf("%w: it states no price", ErrUnfit)
	}
	if *l.Price > maxCost {
		return fmt.Errorf("%w: it costs %v, and the most allowed is %v", ErrTooExpensive, *l.Price, maxCost)
	}
	paid, contract := *l.Price > 0, &l.Contract
	if err := l.Availability.check("the listing"); paid && err != nil {
		return err
	}
	switch {
	case isFalse(l.Invokable):
		return unfit("invokable", false)
	case l.Review != "" && l.Review != "approved":
		return unfit("review_status", l.Review)
	case l.Verification == "failed" || paid && l.Verification != "verified" && l.Verification != "reachable":
		return unfit("verification_status", l.Verification)
	case contract.Lifecycle != "" && contract.Lifecycle != "public_live":
		return unfit("lifecycle_state", contract.Lifecycle)
	case l.Type == subscription || l.PricingModel == subscription:
		return unfit("kind", subscription)
	case paid && contract.PaymentMode == "x402":
		return unfit("payment_mode", contract.PaymentMode)
	case len(contract.Safety.AutonomousBlockers) > 0:
		return unfit("autonomous_blockers", contract.Safety.AutonomousBlockers)
	case len(contract.Completeness.Blockers) > 0:
		return unfit("list of blockers", contract.Completeness.Blockers)
	case isFalse(contract.Completeness.Ready):
		return unfit("ready_for_autonomous_invocation", false)
	case paid && isFalse(contract.Completeness.ReadyForPaid):
		return unfit("ready_for_paid_autonomous_invocation", false)
	}
	return nil
}
