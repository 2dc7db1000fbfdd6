package devnet

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/souk/souk/internal/catchup"
)

// Bot is a bot in this process that the network's clock waits for.
type Bot interface {
	// Idle looks at the newest block and the bot's messages, and waits until the bot has
	// nothing to do. It returns the chain time at which the bot next wants to act, or zero.
	// It must pass ctx to the transport's Receive, which then leaves no message in flight.
	Idle(ctx context.Context) (wake time.Time, err error)
}

type attachment struct {
	bot      Bot
	detached context.Context // ends when the bot is detached
}

// Attach makes [Network.Settle] and [Network.Advance] wait for a running bot.
// Call detach when the bot stops; that also releases any wait for it.
func (n *Network) Attach(bot Bot) (detach func()) {
	detached, cancel := context.WithCancel(context.Background())
	a := &attachment{bot, detached}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.bots = append(n.bots, a)
	return func() {
		cancel()
		n.mu.Lock()
		defer n.mu.Unlock()
		n.bots = slices.DeleteFunc(n.bots, func(other *attachment) bool { return other == a })
	}
}

func (a *attachment) idle(ctx context.Context) (time.Time, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(a.detached, cancel)()
	wake, err := a.bot.Idle(catchup.Demand(ctx))
	if a.detached.Err() != nil {
		return time.Time{}, nil
	}
	return wake, err
}

// Now returns the time of the EVM chain's latest block.
func (n *Network) Now() time.Time { return n.chain.Now() }

// Settle waits until the attached bots have done all that they can without time passing.
func (n *Network) Settle(ctx context.Context) error {
	_, err := n.settle(ctx)
	return err
}

// activity changes whenever one bot may have given another something to do.
type activity struct{ block, messages uint64 }

func (n *Network) activity() activity {
	messages := n.bus.Sent() + n.xmtpWrites.Load()
	if n.chaotic.Load() { // empty blocks never stop coming
		return activity{n.chain.ChangedAt(), messages}
	}
	return activity{n.chain.Height(), messages}
}

// bury mines until every replica under chaos shows a block as confirmed. Without that
// a bot could look idle only because it has not heard the news yet.
func (n *Network) bury(block uint64) error {
	if depth, height := block+2*ChaosConfirmations, n.chain.Height(); n.chaotic.Load() && height < depth {
		return n.Mine(depth - height)
	}
	return nil
}

// settle repeats until a whole round changes nothing, and returns the earliest wake time or zero.
func (n *Network) settle(ctx context.Context) (time.Time, error) {
	for ctx.Err() == nil {
		before := n.activity()
		if err := n.bury(before.block); err != nil {
			return time.Time{}, err
		}
		n.mu.Lock()
		bots := slices.Clone(n.bots)
		n.mu.Unlock()

		var wakes []time.Time
		for _, a := range bots {
			wake, err := a.idle(ctx)
			if err != nil {
				return time.Time{}, fmt.Errorf("devnet: wait for a bot: %w", err)
			}
			if !wake.IsZero() {
				wakes = append(wakes, wake)
			}
		}
		switch {
		case n.activity() != before:
		case len(wakes) == 0:
			return time.Time{}, nil
		default:
			return slices.MinFunc(wakes, time.Time.Compare), nil
		}
	}
	return time.Time{}, fmt.Errorf("devnet: wait for the bots: %w", context.Cause(ctx))
}

// Advance settles, and then moves chain time forward by d. On the way it stops at each attached
// bot's wake time until all are idle again, so that it never jumps over a deadline or a running
// handler. Each block takes a second, so the chain may end a little later than asked.
func (n *Network) Advance(ctx context.Context, d time.Duration) error {
	if d < 0 {
		return fmt.Errorf("devnet: cannot advance by %s: time only moves forward", d)
	}
	wake, err := n.settle(ctx)
	for end := n.Now().Add(d); err == nil && n.Now().Before(end); wake, err = n.settle(ctx) {
		stop := end
		if !wake.IsZero() && wake.Before(end) {
			// A wake time in the past must not hold the clock still.
			stop = slices.MaxFunc([]time.Time{wake, n.Now().Add(time.Second)}, time.Time.Compare)
		}
		if err := n.chain.Reach(stop); err != nil {
			return fmt.Errorf("devnet: advance: %w", err)
		}
	}
	return err
}
