package xmtp

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/xmtp/internal/api"
	"github.com/souk/souk/xmtp/internal/identity"
	"github.com/souk/souk/xmtp/internal/rules"
)

const cachedInboxes = 4096

// newest, as a sequence id, asks for all that the node has.
const newest = math.MaxUint64

// inboxes caches verified identity logs.
type inboxes struct {
	node api.Transport
	mu   sync.Mutex
	logs map[string]*inboxLog
}

type inboxLog struct {
	mu  sync.Mutex
	log *identity.Log
	// stuck is why the last fetch left entries unverified.
	stuck error
}

func newInboxes(node api.Transport) *inboxes {
	return &inboxes{node: node, logs: map[string]*inboxLog{}}
}

func (x *inboxes) entry(inbox string) *inboxLog {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !identity.ValidInboxID(inbox) {
		return &inboxLog{log: identity.NewLog(inbox)} // has no log, and may be of any size
	}
	if x.logs[inbox] == nil {
		for other := range x.logs {
			if len(x.logs) < cachedInboxes {
				break
			}
			delete(x.logs, other)
		}
		x.logs[inbox] = &inboxLog{log: identity.NewLog(inbox)}
	}
	return x.logs[inbox]
}

// fetch returns the given inboxes' logs, having extended in one request those that stop short of their sequence id.
func (x *inboxes) fetch(ctx context.Context, wanted map[string]uint64) (map[string]*inboxLog, error) {
	logs, after := map[string]*inboxLog{}, map[string]uint64{}
	for inbox, sequence := range wanted {
		logs[inbox] = x.entry(inbox)
		if have := logs[inbox].latest().Sequence; have < sequence {
			after[inbox] = have
		}
	}
	if len(after) == 0 {
		return logs, nil
	}
	entries, err := x.node.IdentityUpdates(ctx, after)
	if err != nil {
		return nil, err
	}
	for inbox := range after {
		l := logs[inbox]
		l.mu.Lock()
		l.stuck = l.log.Extend(ctx, x.node, entries[inbox]...)
		l.mu.Unlock()
	}
	return logs, nil
}

func (l *inboxLog) latest() *identity.State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.log.Latest()
}

// at fails with [rules.ErrRefused] only when the answer is final. With a [*rules.GapError] comes the state before the gap.
func (l *inboxLog) at(sequence uint64) (*identity.State, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	state, exact := l.log.At(sequence)
	switch {
	case exact:
		return state, nil
	case sequence > l.log.Sequence() && l.stuck != nil && !errors.Is(l.stuck, identity.ErrInvalid):
		return nil, l.stuck
	case sequence <= l.log.Sequence() || l.stuck == nil:
		return state, &rules.GapError{Previous: state.Sequence, Ahead: sequence > l.log.Sequence()}
	}
	return nil, fmt.Errorf("%w: inbox %.64q has no valid update %d", rules.ErrRefused, l.log.Latest().InboxID, sequence)
}

// at returns an inbox as it was at a sequence id.
func (x *inboxes) at(ctx context.Context, inbox string, sequence uint64) (*identity.State, error) {
	logs, err := x.fetch(ctx, map[string]uint64{inbox: sequence})
	if err != nil {
		return nil, err
	}
	return logs[inbox].at(sequence)
}

// current returns an inbox as the node has it now, or fails if part of its log cannot be verified.
func (x *inboxes) current(ctx context.Context, inbox string) (*identity.State, error) {
	logs, err := x.fetch(ctx, map[string]uint64{inbox: newest})
	if err != nil {
		return nil, err
	}
	l := logs[inbox]
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.log.Latest(), l.stuck
}

// installations serves package rules. At its first use it fetches all that are likely to be wanted.
func (x *inboxes) installations(ctx context.Context, likely map[string]uint64) rules.Installations {
	prefetch := sync.OnceValues(func() (map[string]*inboxLog, error) { return x.fetch(ctx, likely) })
	return func(inbox string, sequence uint64) (rules.Keys, error) {
		logs, err := prefetch()
		if err != nil {
			return nil, err
		}
		var state *identity.State
		if l := logs[inbox]; l != nil && sequence <= likely[inbox] {
			state, err = l.at(sequence)
		} else {
			state, err = x.at(ctx, inbox, sequence)
		}
		if err != nil {
			return nil, err
		}
		return rules.NewKeys(state.Installations()), nil
	}
}

// of returns a wallet's inbox. The node's word is not enough: the inbox's log must hold the wallet.
func (x *inboxes) of(ctx context.Context, address common.Address) (state *identity.State, err error) {
	// Most wallets are in the inbox that they made, whose log can be read in the same round trip.
	own := identity.Address(address).InboxID(identity.DefaultNonce)
	readOwn := ahead.Start(func() (*identity.State, error) { return x.current(ctx, own) })
	ids, err := x.node.InboxIDs(ctx, []common.Address{address})
	state, ownErr := readOwn()
	switch {
	case err != nil:
		return nil, err
	case ids[0] == own && (ownErr != nil || state.Has(identity.Address(address))):
		return state, ownErr
	}
	if ids[0] != "" {
		if state, err = x.current(ctx, ids[0]); err != nil || state.Has(identity.Address(address)) {
			return state, err
		}
	}
	return nil, fmt.Errorf("%w for %s", ErrNoInbox, address)
}

// InboxOf returns the inbox that a wallet belongs to, or [ErrNoInbox].
func (c *Client) InboxOf(ctx context.Context, address common.Address) (_ InboxID, err error) {
	defer explain(&err, "find inbox")
	state, err := c.inboxes.of(ctx, address)
	if err != nil {
		return "", err
	}
	return InboxID(state.InboxID), nil
}

func checkInboxIDs(ids ...InboxID) error {
	for _, id := range ids {
		if !identity.ValidInboxID(string(id)) {
			return fmt.Errorf("%s is not an inbox id, which is 64 lower-case hex digits; look up an address with InboxOf", secret.Quote(string(id)))
		}
	}
	return nil
}
