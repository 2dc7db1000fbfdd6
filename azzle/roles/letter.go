package roles

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

type dealStep int

const (
	announceDeal dealStep = iota + 1
	signDeal
)

// A letter is a message that a peer should have, as things stand.
type letter struct {
	// name differs whenever the content does.
	name   string
	thread negotiation.Thread
	// every is the pause before it is repeated, or zero to send it once.
	every time.Duration
	// from is when it is first due, if not at once.
	from time.Time

	payload negotiation.Payload
	deal    dealStep // in place of payload
}

// threadWith returns the thread that a peer has used for the task, or else one of its own.
func (v *view) threadWith(peer common.Address) negotiation.Thread {
	if v.Thread.Peer == peer {
		return v.Thread
	}
	return negotiation.NewThread(peer, v.ID.String())
}

// mail sends the letters that are new or due again, and returns when to look again.
func (b *bot) mail(ctx context.Context, v *view, wake time.Time) (time.Time, error) {
	if v.question() != nil {
		b.loop.Poke(item{activity: answering, id: v.ID})
	}
	var errs []error
	sent, changed := map[string]time.Time{}, false
	for _, l := range b.role.letters(v) {
		if !v.reached(l.from) {
			wake = sooner(wake, l.from)
			continue
		}
		at, before := v.Mailed[l.name]
		if !before || l.every > 0 && v.reached(at.Add(l.every)) {
			if err := b.send(ctx, v, l); err != nil {
				errs = append(errs, err)
				continue
			}
			at, changed = v.now(), true
		}
		if sent[l.name] = at; l.every > 0 {
			wake = sooner(wake, at.Add(l.every))
		}
	}
	if changed {
		errs = append(errs, b.notes.Update(ctx, v.ID.String(), func(n *store.Note[notes]) error {
			n.Body.Mailed = sent
			return nil
		}))
	}
	return wake, errors.Join(errs...)
}

// sooner takes a zero wake for never.
func sooner(wake, t time.Time) time.Time {
	if wake.IsZero() {
		return t
	}
	return earlier(wake, t)
}

func (b *bot) send(ctx context.Context, v *view, l letter) (err error) {
	ctx, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	switch {
	case l.deal == announceDeal:
		_, err = b.endpoint.Announce(ctx, l.thread, v.ID.String())
	case l.deal == signDeal:
		if _, err = b.endpoint.Sign(ctx, l.thread); err == nil {
			b.loop.Poke(item{activity: acting, id: v.ID})
		}
	case l.every == 0:
		err = b.endpoint.Send(ctx, l.thread, l.name, l.payload)
	default:
		// A peer drops an exact repeat, even of what it had to decline because its node lagged.
		err = b.endpoint.Send(ctx, l.thread, l.name+strconv.FormatInt(v.Mailed[l.name].Unix(), 10), l.payload)
	}
	if err == nil {
		b.log.InfoContext(ctx, "send message", "task", v.ID, "to", l.thread.Peer)
	}
	return err
}

// hangUp sends an ended task's last letters, if it can, and deletes its threads.
func (b *bot) hangUp(ctx context.Context, v *view) (err error) {
	for _, l := range b.role.letters(v) {
		err = errors.Join(err, b.send(ctx, v, l))
	}
	peers := append([]common.Address{v.Poster, v.Worker}, v.quorum().Verifiers...)
	if v.Dispute != nil {
		peers = append(peers, v.Dispute.Arbitrator)
	}
	for _, peer := range peers {
		if peer != v.me {
			err = errors.Join(err, b.endpoint.Forget(ctx, v.threadWith(peer)))
		}
	}
	return err
}
