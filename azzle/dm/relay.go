package dm

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/catchup"
	"github.com/souk/souk/internal/plaintext"
	"github.com/souk/souk/xmtp"
)

const (
	// relayPoll is the most that the store adds to a message's way.
	relayPoll = 100 * time.Millisecond
	// linePause is the wait before a letter that failed is tried again.
	linePause = 2 * time.Second
	maxLines  = 32
	tidyEvery = time.Hour
)

// A relay works between XMTP and the desk, in the one process that has the installation.
type relay struct {
	desk
	direct *Transport
	log    *slog.Logger
	// taken holds the lines that are being served or are pausing.
	taken sync.Map
}

// nudges have the relay look at the desk now.
type nudges chan struct{}

func (n nudges) give() {
	select {
	case n <- struct{}{}:
	default:
	}
}

// run returns when ctx ends or the installation is lost.
func (r *relay) run(ctx context.Context, nudges nudges) {
	var work errgroup.Group
	work.SetLimit(maxLines + 2)
	defer work.Wait() //nolint:errcheck // each logs its own failures, and without the bell there is the poll
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	work.Go(func() error {
		defer stop()
		r.collect(ctx)
		return nil
	})
	if r.db.Fleet() {
		work.Go(func() error { return r.db.Queue().Serve(ctx, r.bell(), 1, func(string) { nudges.give() }) })
	}
	for ctx.Err() == nil {
		lines, _ := r.lines(ctx) // the lease reports a store that is away
		for _, l := range lines {
			if _, taken := r.taken.LoadOrStore(l, true); !taken && !work.TryGo(func() error { r.serve(ctx, l); return nil }) {
				r.taken.Delete(l)
			}
		}
		select {
		case <-nudges:
		case <-time.After(relayPoll):
		case <-ctx.Done():
		}
	}
}

func (r *relay) collect(ctx context.Context) {
	var tidied time.Time
	for failing := false; ctx.Err() == nil; pause(ctx, relayPoll) {
		err := r.fileArrivals(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			r.log.WarnContext(ctx, "cannot take in messages; still trying", "error", err)
		}
		if failing = err != nil; errors.Is(err, xmtp.ErrInUse) {
			return
		}
		if !failing && time.Since(tidied) > tidyEvery && r.tidy(ctx) == nil {
			tidied = time.Now()
		}
	}
}

func (r *relay) fileArrivals(ctx context.Context) error {
	return r.direct.receive(ctx, func(a arrival) error { return r.file(ctx, a) })
}

func (r *relay) serve(ctx context.Context, l line) {
	for {
		next, found, err := r.head(ctx, l)
		if found {
			err = r.carryOut(ctx, l, next)
		}
		switch {
		case err != nil && ctx.Err() == nil:
			r.log.WarnContext(ctx, "a message cannot leave yet; still trying", "to", l.peer, "error", err)
			time.AfterFunc(linePause, func() { r.taken.Delete(l) })
			return
		case err != nil || !found:
			r.taken.Delete(l)
			return
		}
	}
}

func (r *relay) carryOut(ctx context.Context, l line, next request) (err error) {
	peer, result := common.HexToAddress(l.peer), true
	switch l.kind {
	case sendLetter:
		return r.send(ctx, peer, next)
	case askReach:
		result, err = r.direct.Reachable(ctx, peer)
	case askSync:
		err = r.sync(ctx, next.number)
	}
	// If ctx has ended, no answer is stored and the next relay gives one.
	switch {
	case err != nil:
		return r.answer(ctx, next.number, plaintext.Terminal(err.Error()))
	case result:
		return r.answer(ctx, next.number, yes)
	}
	return r.answer(ctx, next.number, no)
}

func (r *relay) send(ctx context.Context, to common.Address, letter request) error {
	text, err := r.seal.open(ctx, r.placeOfLetter(to), letter.body)
	if err == nil {
		err = r.direct.Send(ctx, to, text)
	}
	if errors.Is(err, xmtp.ErrNoInbox) || errors.Is(err, errUnreadable) || err != nil && time.Since(time.UnixMilli(letter.madeAt)) > holdFor {
		r.log.WarnContext(ctx, "gave up a message", "to", to, "error", err)
	} else if err != nil {
		return errors.Join(err, r.markTried(ctx, to.Hex()))
	}
	return r.remove(context.WithoutCancel(ctx), letter.number)
}

// sync lets the earlier letters leave, and then asks the network for news.
func (r *relay) sync(ctx context.Context, number int64) error {
	err := poll(ctx, func() (bool, error) { return r.allTriedBefore(ctx, number) })
	if err != nil {
		return err
	}
	return r.fileArrivals(catchup.Demand(ctx))
}

// poll asks ever less often, until check is done or fails.
func poll(ctx context.Context, check func() (done bool, err error)) error {
	for wait := 2 * time.Millisecond; ; wait = min(2*wait, relayPoll/2) {
		if done, err := check(); done || err != nil {
			return err
		}
		if pause(ctx, wait); ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
