package dm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/semaphore"

	"github.com/souk/souk/store"
	"github.com/souk/souk/xmtp"
)

const (
	// maxTextBytes leaves room for the name of the content's type.
	maxTextBytes = xmtp.MaxContentSize - 100

	maxHeld      = 64
	maxHeldBytes = 4 << 20
	holdFor      = 7 * 24 * time.Hour

	soonestLook = 100 * time.Millisecond
	latestLook  = time.Minute
)

// post sends, and holds what is for a wallet without an inbox: bots start in any order.
type post struct {
	client *xmtp.Client
	held   *store.Notes[[]letter] // by wallet, oldest first
	log    *slog.Logger
	added  chan struct{}
	// turns keep each wallet's letters in order. Wallets share them, so that they need no upkeep.
	turns [16]*semaphore.Weighted
}

type letter struct {
	Text  string
	Since time.Time
}

func newPost(client *xmtp.Client, db *store.Store, log *slog.Logger) *post {
	p := &post{client: client, held: store.NewNotes[[]letter](db, "azzle/dm/"+string(client.Inbox())), log: log, added: make(chan struct{}, 1)}
	for i := range p.turns {
		p.turns[i] = semaphore.NewWeighted(1)
	}
	return p
}

func (p *post) inTurn(ctx context.Context, to common.Address, fn func() error) error {
	turn := p.turns[int(to[common.AddressLength-1])%len(p.turns)]
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return fn()
}

func (p *post) send(ctx context.Context, to common.Address, text string) error {
	return p.inTurn(ctx, to, func() error {
		err := p.forward(ctx, to)
		if err == nil {
			err = p.publish(ctx, to, text)
		}
		if errors.Is(err, xmtp.ErrNoInbox) {
			return p.hold(ctx, to, text)
		}
		return err
	})
}

func (p *post) publish(ctx context.Context, to common.Address, text string) error {
	conversation, err := p.client.DM(ctx, to)
	if err != nil {
		return err
	}
	if _, err = conversation.Send(ctx, xmtp.Text(text)); errors.Is(err, xmtp.ErrQueued) {
		return nil
	}
	return err
}

func (p *post) hold(ctx context.Context, to common.Address, text string) error {
	err := p.held.Update(ctx, to.Hex(), func(n *store.Note[[]letter]) error {
		size := len(text)
		for i, l := range n.Body {
			if l.Text == text {
				n.Body[i].Since = time.Now()
				return nil
			}
			size += len(l.Text)
		}
		if len(n.Body) == maxHeld || size > maxHeldBytes {
			return fmt.Errorf("dm: %w for %s, and no room to hold more for it", xmtp.ErrNoInbox, to)
		}
		n.Body = append(n.Body, letter{text, time.Now()})
		return nil
	})
	if err != nil {
		return err
	}
	p.log.InfoContext(ctx, "holding a message until its wallet joins XMTP", "to", to)
	select {
	case p.added <- struct{}{}:
	default:
	}
	return nil
}

// forward sends a wallet's held letters. Each leaves the store only after it has been sent.
func (p *post) forward(ctx context.Context, to common.Address) error {
	note, _, err := p.held.Get(ctx, to.Hex())
	for letters := note.Body; err == nil && len(letters) > 0; {
		if time.Since(letters[0].Since) > holdFor {
			p.log.WarnContext(ctx, "gave up a message: its wallet has not joined XMTP in a week", "to", to)
		} else if err := p.publish(ctx, to, letters[0].Text); err != nil {
			return err
		}
		letters = letters[1:]
		err = p.keep(context.WithoutCancel(ctx), to, letters)
	}
	return err
}

func (p *post) keep(ctx context.Context, to common.Address, letters []letter) error {
	if len(letters) == 0 {
		return p.held.Delete(ctx, to.Hex())
	}
	return p.held.Update(ctx, to.Hex(), func(n *store.Note[[]letter]) error {
		n.Body = letters
		return nil
	})
}

// forwardAll reports whether anything may still be held. A missing inbox is no error.
func (p *post) forwardAll(ctx context.Context) (more bool, err error) {
	wallets, err := p.held.Open(ctx)
	for _, wallet := range wallets {
		to := common.HexToAddress(wallet)
		if failure := p.inTurn(ctx, to, func() error { return p.forward(ctx, to) }); errors.Is(failure, xmtp.ErrNoInbox) {
			more = true
		} else if err == nil {
			err = failure
		}
	}
	return more || err != nil, err
}

// run makes no request while nothing is held.
func (p *post) run(ctx context.Context) {
	for since := time.Now(); ; {
		more, err := p.forwardAll(ctx)
		if err != nil && ctx.Err() == nil {
			p.log.WarnContext(ctx, "cannot send the held messages; still trying", "error", err)
		}
		var again <-chan time.Time
		if more {
			again = time.After(min(max(time.Since(since)/10, soonestLook), latestLook))
		}
		select {
		case <-again:
		case <-p.added:
			since = time.Now()
		case <-ctx.Done():
			return
		}
	}
}
