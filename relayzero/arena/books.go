package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/store"
)

// ErrStopLoss means that one more entry could take the player's loss past [Options.StopLoss].
var ErrStopLoss = errors.New("the stop-loss is reached")

// books sum up the entries that have ended.
type books struct {
	Profit money.USD `json:"profit"`
	// Booked names the entries in Profit whose notes may still be open, so that a crash counts none twice.
	Booked []string `json:"booked,omitempty"`
}

const booksItem = "total"

func (p *Player) book(ctx context.Context, item string, profit money.USD) error {
	open, err := p.notes.Open(ctx)
	if err != nil {
		return err
	}
	return p.books.Update(ctx, booksItem, func(note *store.Note[books]) error {
		b := &note.Body
		b.Booked = slices.DeleteFunc(b.Booked, func(booked string) bool { return !slices.Contains(open, booked) })
		if !slices.Contains(b.Booked, item) {
			b.Profit, b.Booked = b.Profit+profit, append(b.Booked, item)
		}
		return nil
	})
}

// profitOf credits only a win, since no payout is documented for anything else.
func profitOf(e *entry, match *relayzero.Match) money.USD {
	if e.Outcome != Won {
		return -e.Fee
	}
	return Prize(min(e.Fee, cmp.Or(match.EntryFee, e.Fee))) - e.Fee
}

// Profit returns prizes less fees, over every run of this agent and game on the store. It is
// the cautious figure that the stop-loss uses: every entry but a win counts as lost, open ones too.
func (p *Player) Profit(ctx context.Context) (money.USD, error) {
	total, _, err := p.books.Get(ctx, booksItem)
	if err != nil {
		return 0, err
	}
	open, err := p.notes.Open(ctx)
	if err != nil {
		return 0, err
	}
	profit := total.Body.Profit
	for _, item := range open {
		note, _, err := p.notes.Get(ctx, item)
		if err != nil {
			return 0, err
		}
		if !slices.Contains(total.Body.Booked, item) {
			profit -= note.Body.Fee
		}
	}
	return profit, nil
}

// listedFee returns the server's entry fee, unless it is above the game's own.
func (p *Player) listedFee(ctx context.Context) (money.USD, error) {
	for listed, err := range p.client.Arena.Games(ctx) {
		switch {
		case err != nil:
			return 0, err
		case listed.Type != p.game.Type:
		case listed.EntryFee > p.game.Fee:
			return 0, fmt.Errorf("arena: %w: the server asks %v to enter %s, and Game.Fee is %v; raise that to play on",
				x402.ErrPriceTooHigh, listed.EntryFee, p.game.Type, p.game.Fee)
		default:
			return max(listed.EntryFee, 0), nil
		}
	}
	return 0, fmt.Errorf("arena: the server does not offer %s; choose another game", p.game.Type)
}

// affordableFee returns the listed entry fee, unless losing it would pass the stop-loss.
func (p *Player) affordableFee(ctx context.Context) (money.USD, error) {
	fee, err := p.listedFee(ctx)
	if err != nil || p.opts.StopLoss == 0 {
		return fee, err
	}
	profit, err := p.Profit(ctx)
	if err == nil && fee-profit > p.opts.StopLoss {
		err = fmt.Errorf("arena: %w: %s has lost %v, and an entry of %v could take that past %v; raise the stop-loss to play on",
			ErrStopLoss, p.game.Type, -profit, fee, p.opts.StopLoss)
	}
	return fee, err
}
