package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/store"
)

// recentBlocks is how near the head a block is read by its hash. A replica that
// lags or is on a fork has to refuse that, where for a range it may report no logs.
const recentBlocks = 32

// FollowOptions adjusts [Client.Follow]. Nil means the defaults.
type FollowOptions struct {
	// Confirmations is how many sealed blocks must hold or follow a log before it
	// is yielded: 1 means included. The default is 3, and 1 on the devnet.
	Confirmations uint64
	// PollInterval is the pause between looks at the chain. The default is 2 seconds.
	// A subscription that is silent for five of them gives way to polling.
	PollInterval time.Duration
	// Logger hears of reorgs, outages and lost subscriptions. The default discards.
	Logger *slog.Logger
}

// Update is a follower's next stretch of the chain.
type Update struct {
	// Rewound says to undo whatever came from block From or later: a reorg took
	// it, or an update was not seen through. Such an update holds only From.
	Rewound bool
	// From is the first block covered, and To the last.
	From uint64
	To   Head
	// Logs are all that match in those blocks, in order. There may be none.
	Logs []types.Log
}

// Follow yields the logs that match q as the chain grows, up to q.ToBlock if that
// is set. It goes on from the cursor that db keeps under name; a new one starts at
// q.FromBlock. One follower at a time may use a name.
//
// The cursor passes an update once the loop's body has finished with it. After a
// break or a crash the update comes again, behind a rewind if it had logs.
//
// Nodes that are busy, down or behind are waited for. Any other error ends the
// sequence, as does the end of ctx.
func (c *Client) Follow(ctx context.Context, db *store.Store, name string, q ethereum.FilterQuery, opts *FollowOptions) iter.Seq2[Update, error] {
	return func(yield func(Update, error) bool) {
		f, err := c.newFollower(ctx, db, name, q, *cmp.Or(opts, &FollowOptions{}))
		if err == nil {
			f.yield = func(u Update) bool { return yield(u, nil) }
			err = f.run(ctx)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Update{}, fmt.Errorf("evm: follow %q: %w", name, err))
		}
	}
}

var (
	errStopped = errors.New("the consumer has stopped")
	errForked  = errors.New("the chain has changed")
)

type follower struct {
	client *Client
	cursor *cursor
	filter logFilter
	end    uint64
	opts   FollowOptions
	yield  func(Update) bool
}

func (c *Client) newFollower(ctx context.Context, db *store.Store, name string, q ethereum.FilterQuery, o FollowOptions) (*follower, error) {
	switch {
	case db == nil || name == "":
		return nil, errors.New("a follower needs a store and a name")
	case q.BlockHash != nil:
		return nil, errors.New("one block cannot be followed; leave BlockHash nil")
	case o.PollInterval < 0:
		return nil, errors.New("PollInterval must not be negative")
	}
	start, end, err := logRange(q)
	if err != nil {
		return nil, err
	}
	o.Confirmations = cmp.Or(o.Confirmations, defaultConfirmations(c.Network()))
	o.PollInterval = cmp.Or(o.PollInterval, 2*time.Second)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	f := &follower{client: c, filter: logFilter{Addresses: q.Addresses, Topics: q.Topics}, end: end, opts: o}
	f.cursor, err = c.openCursor(ctx, db, name, f.filter, start)
	return f, err
}

func (f *follower) run(ctx context.Context) error {
	pulse, stop := f.client.startPulse(ctx, f.opts.PollInterval, f.opts.Logger)
	defer stop()
	for {
		next := f.cursor.next()
		switch err := f.catchUp(ctx); {
		case err == nil && f.cursor.next() > f.end:
			return nil
		case errors.Is(err, errForked) && f.cursor.next() < next:
			continue
		case err == nil, errors.Is(err, errForked):
		case ctx.Err() == nil && faultOf(err).passes():
			f.opts.Logger.WarnContext(ctx, "cannot read logs for now", "follower", f.cursor.name, "error", err)
		default:
			return err
		}
		if err := pulse.wait(ctx); err != nil {
			return err
		}
	}
}

// catchUp hands over all that is confirmed now, or rewinds and returns errForked.
func (f *follower) catchUp(ctx context.Context) error {
	if err := f.announceRewind(ctx); err != nil {
		return err
	}
	head, err := f.client.withHead(ctx)
	if err != nil {
		return err
	}
	if err = f.readUpTo(ctx, head); errors.Is(err, errForked) {
		return cmp.Or(f.rewind(ctx, uint64(head.Number)), err)
	}
	return err
}

func (f *follower) readUpTo(ctx context.Context, head *header) error {
	height := uint64(head.Number)
	// A head that is merely lower than the cursor is a node that lags.
	if f.cursor.contradicts(head.mark()) {
		return errForked
	}
	if height+1 < f.opts.Confirmations {
		return nil
	}
	last := min(height+1-f.opts.Confirmations, f.end)
	if f.cursor.next() <= last && f.cursor.next()+recentBlocks <= height {
		if err := f.readRange(ctx, min(last, height-recentBlocks)); err != nil {
			return err
		}
	}
	for f.cursor.next() <= last {
		if err := f.readBlock(ctx, head); err != nil {
			return err
		}
	}
	return nil
}

// readBlock reads the next block by its hash.
func (f *follower) readBlock(ctx context.Context, head *header) (err error) {
	block, number := head, f.cursor.next()
	if number != uint64(head.Number) {
		if block, err = f.client.withNumber(ctx, number); err != nil {
			return err
		}
	}
	if f.cursor.contradicts(mark{Number: number - 1, Hash: block.Parent}) {
		return errForked
	}
	logs, err := f.client.logsOf(ctx, f.filter, block.Hash)
	if err != nil {
		return fmt.Errorf("block %d: %w", number, err)
	}
	return f.deliver(ctx, block, logs)
}

// readRange reads older blocks by the page. For as long as the last of them keeps
// its hash, all the pages are of one chain.
func (f *follower) readRange(ctx context.Context, last uint64) error {
	end, err := f.client.withNumber(ctx, last)
	if err != nil {
		return err
	}
	if trail := f.cursor.Trail; len(trail) > 0 {
		if stands, err := f.client.stands(ctx, trail[len(trail)-1]); !stands {
			return cmp.Or(err, errForked)
		}
	}
	return f.client.logPages(ctx, f.filter, f.cursor.next(), last, func(logs []types.Log, to uint64) error {
		again := headerQuery(last)
		block, err := f.client.withNumber(ctx, to, &again.request)
		switch err := cmp.Or(err, again.err); {
		case err != nil:
			return err
		case again.value == nil:
			return lacksBlock(last)
		case again.value.Hash != end.Hash:
			return errForked
		}
		return f.deliver(ctx, block, logs)
	})
}

func (f *follower) deliver(ctx context.Context, to *header, logs []types.Log) error {
	if len(logs) > 0 {
		// Were the process to die now, a reorg could take these logs with no trace in the trail.
		f.cursor.Overrun = true
		if err := f.cursor.save(ctx); err != nil {
			return err
		}
	}
	if !f.yield(Update{From: f.cursor.next(), To: to.head(), Logs: logs}) {
		return errStopped
	}
	f.cursor.advance(to.mark())
	return cmp.Or(f.cursor.save(ctx), ctx.Err())
}

// rewind takes the cursor back to the newest of its marks that is still on the chain.
func (f *follower) rewind(ctx context.Context, height uint64) error {
	kept := 0
	for i, m := range slices.Backward(f.cursor.Trail) {
		if m.Number > height {
			continue
		}
		stands, err := f.client.stands(ctx, m)
		if err != nil {
			return err
		}
		if stands {
			kept = i + 1
			break
		}
	}
	if kept == len(f.cursor.Trail) {
		return nil
	}
	f.cursor.Trail, f.cursor.Overrun = f.cursor.Trail[:kept], true
	f.opts.Logger.WarnContext(ctx, "a reorg took blocks that were handled", "follower", f.cursor.name, "from", f.cursor.next())
	if err := f.cursor.save(ctx); err != nil {
		return err
	}
	return f.announceRewind(ctx)
}

func (f *follower) announceRewind(ctx context.Context) error {
	if !f.cursor.Overrun {
		return nil
	}
	if !f.yield(Update{Rewound: true, From: f.cursor.next()}) {
		return errStopped
	}
	f.cursor.Overrun = false
	return f.cursor.save(ctx)
}
