// Package bot is the example buyer: it says what to buy on Agoragentic, and for how much.
// Inspecting the listing, approval, the freeze and never paying twice are [agoragentic.Client.Buy]'s work.
package bot

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Options are the buyer's flags.
type Options struct {
	// Purchases is how often to buy the order, counting earlier runs.
	Purchases uint
	// Task, Listing and MaxCost are as in [agoragentic.Order]. Input is a JSON object.
	Task, Listing, Input string
	MaxCost              money.USD
	// OnPurchase, if set, hears what the bot logs.
	OnPurchase func(*agoragentic.Purchase)
}

// Sample orders one summary, for up to ten cents.
func Sample() Options {
	return Options{
		Purchases: 1, Task: "summarize", MaxCost: 10 * money.Cent,
		Input: `{"text": "A souk is a market. Its stalls sell spices, cloth and lamps."}`,
	}
}

// Run buys until the order has been bought often enough. After an error, running it again resumes.
func Run(ctx context.Context, agent *souk.Agent, opts Options) error {
	order, err := newOrder(agent, opts)
	if err != nil {
		return fmt.Errorf("%w: %w", program.ErrUsage, err)
	}
	// The key names the order and its number, and not the cap: raising that must not buy again.
	terms, err := json.Marshal([]any{order.Task, order.Listing, order.Input})
	if err != nil {
		return err
	}
	key := func(n uint) string { return fmt.Sprintf("buyer/%x/%d", sha256.Sum256(terms), n) }
	paid := func(n uint) bool {
		op, err := agent.Gate.Operation(ctx, key(n))
		return err == nil && op.State == pay.Paid
	}
	for n := uint(1); n <= opts.Purchases; n++ {
		// Of the earlier purchases only the last is shown again, since a crash may have hidden it.
		if n < opts.Purchases && paid(n+1) {
			continue
		}
		order.Key = key(n)
		earlier := paid(n)
		purchase, err := agent.Agoragentic.Buy(ctx, order)
		if errors.Is(err, pay.ErrDryRun) {
			continue // the gate has logged the listing and its price
		}
		if agent.Gate.DryRun() && (errors.Is(err, agoragentic.ErrUnavailable) || errors.Is(err, pay.ErrRefused)) {
			agent.Logger.WarnContext(ctx, "dry run: would buy nothing now", "max_cost", order.MaxCost.String(), "reason", advise(agent, err))
			return nil
		}
		if errors.Is(err, pay.ErrOtherTerms) && earlier {
			agent.Logger.InfoContext(ctx, "bought earlier, with another --max-cost", "purchase", n)
			continue
		}
		// A purchase that is paid and fails ends the run that made it. No rerun can mend it, so those go on.
		if pay.StateOf(err) == pay.Paid && earlier {
			agent.Logger.WarnContext(ctx, "paid for earlier, without a result", "purchase", n, "reason", err)
			continue
		}
		report(ctx, agent, n, purchase, err)
		if opts.OnPurchase != nil {
			opts.OnPurchase(purchase)
		}
		if err != nil {
			return advise(agent, err)
		}
	}
	return nil
}

func newOrder(agent *souk.Agent, opts Options) (*agoragentic.Order, error) {
	var input map[string]json.RawMessage
	switch err := json.Unmarshal([]byte(opts.Input), &input); {
	case agent.Agoragentic == nil:
		return nil, errors.New("the config has no [agoragentic] section")
	case opts.Purchases == 0:
		return nil, errors.New("--purchases is 0; give 1 or more")
	case err != nil || input == nil:
		return nil, errors.New(`--input is not a JSON object; write it like '{"text": "Hello"}'`)
	}
	return &agoragentic.Order{Task: opts.Task, Listing: agoragentic.ListingID(opts.Listing), Input: input, MaxCost: opts.MaxCost}, nil
}

// report keeps the four states apart, since none of them proves another.
func report(ctx context.Context, agent *souk.Agent, n uint, p *agoragentic.Purchase, err error) {
	log := agent.Logger.With("purchase", n, "approval", p.Approval, "invocation", p.Invocation, "receipt", p.Receipt, "settlement", p.Settlement)
	if err != nil {
		log.WarnContext(ctx, "stopped", "money", pay.StateOf(err))
		return
	}
	log.InfoContext(ctx, "bought", "listing", p.Listing, "cost", p.Cost, "output", p.Output)
}

func advise(agent *souk.Agent, err error) error {
	if _, bad := errors.AsType[*agoragentic.InputError](err); bad {
		return fmt.Errorf("%w: %w", program.ErrUsage, err)
	}
	if errors.Is(err, pay.ErrOtherTerms) {
		return fmt.Errorf("%w: an earlier run began this order with another --max-cost; give that one, or change the order", program.ErrUsage)
	}
	if errors.Is(err, agoragentic.ErrFrozen) && agent.Config.Network == souk.Devnet {
		return fmt.Errorf("%w; `souk devnet open` lifts the devnet's freeze", err)
	}
	return err
}
