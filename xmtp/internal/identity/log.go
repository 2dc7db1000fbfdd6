package identity

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/xmtp/internal/pb"
)

const (
	// MaxUpdates is how many updates the node accepts for an inbox, in its whole life.
	MaxUpdates = 256
	// MaxInstallations is how many installations clients give an inbox. Logs are not held to it.
	MaxInstallations = 10
)

var (
	// ErrInvalid means that an update is malformed, forged or against the rules. The verdict is final.
	ErrInvalid = errors.New("invalid identity update")
	// ErrNoVerdict means that a smart-contract wallet could not be asked about its signature. Try again later.
	ErrNoVerdict = errors.New("could not check a smart-contract wallet's signature")
)

// A Log is the verified history of one inbox. Calls of [Log.Extend] must not overlap with any other call.
type Log struct {
	inboxID string
	steps   []step
	members map[Member]link
	seen    map[string]bool
}

// A step is what one update changed.
type step struct {
	sequence       uint64
	at             time.Time
	recovery       Member
	added, removed []Member
}

// NewLog returns the log of an inbox, with no updates yet.
func NewLog(inboxID string) *Log {
	return &Log{inboxID: inboxID, members: map[Member]link{}, seen: map[string]bool{}}
}

// Len returns the number of updates.
func (l *Log) Len() int { return len(l.steps) }

// Sequence returns the sequence id of the last update, or 0.
func (l *Log) Sequence() uint64 {
	if len(l.steps) == 0 {
		return 0
	}
	return l.steps[len(l.steps)-1].sequence
}

// Extend verifies and adds the entries that follow [Log.Sequence]. They must be in order and leave none out.
// It stops at the first failure, with [ErrInvalid] or [ErrNoVerdict], and keeps the entries before it.
func (l *Log) Extend(ctx context.Context, contracts ContractVerifier, entries ...*pb.IdentityLogEntry) error {
	for _, entry := range entries {
		if entry.GetSequenceId() <= l.Sequence() {
			continue
		}
		c, err := l.apply(ctx, contracts, entry.GetUpdate())
		if err != nil {
			if !errors.Is(err, ErrNoVerdict) {
				err = fmt.Errorf("%w: %w", ErrInvalid, err)
			}
			return fmt.Errorf("inbox %.64q at sequence id %d: %w", l.inboxID, entry.GetSequenceId(), err)
		}
		l.steps = append(l.steps, step{
			sequence: entry.GetSequenceId(), at: time.Unix(0, int64(entry.GetUpdate().GetClientTimestampNs())),
			recovery: c.recovery, added: without(c.members, l.members), removed: without(l.members, c.members),
		})
		l.members = c.members
		for _, s := range c.verifier.verified {
			l.seen[s.mark] = true
		}
	}
	return nil
}

func without(members, others map[Member]link) (rest []Member) {
	for m := range members {
		if _, ok := others[m]; !ok {
			rest = append(rest, m)
		}
	}
	return rest
}

// Latest returns the inbox as it is now. An empty log gives a state with no members.
func (l *Log) Latest() *State { return l.replay(l.steps) }

// At returns the inbox as it was at a sequence id, and whether an update of this inbox has that very id.
// libxmtp gives no state at any other, 0 included. For an id above [Log.Sequence], extend the log first.
func (l *Log) At(sequence uint64) (state *State, exact bool) {
	n, exact := slices.BinarySearchFunc(l.steps, sequence, func(s step, id uint64) int { return cmp.Compare(s.sequence, id) })
	if exact {
		n++
	}
	return l.replay(l.steps[:n]), exact
}

func (l *Log) replay(steps []step) *State {
	state := &State{InboxID: l.inboxID, added: map[Member]time.Time{}}
	for _, s := range steps {
		state.Sequence, state.Recovery = s.sequence, s.recovery
		for _, m := range s.removed {
			delete(state.added, m)
		}
		for _, m := range s.added {
			state.added[m] = s.at
		}
	}
	return state
}

// A State is an inbox after one of its updates. It never changes.
type State struct {
	InboxID  string
	Sequence uint64
	// Recovery alone may revoke members. It need not be one itself.
	Recovery Member

	added map[Member]time.Time
}

// Has reports whether m is a member.
func (s *State) Has(m Member) bool {
	_, ok := s.added[m]
	return ok
}

// HasInstallation reports whether key is one of the inbox's installations.
func (s *State) HasInstallation(key []byte) bool { return s.Has(Installation(key)) }

// Added returns when a member was added, by the word of those who signed that update.
func (s *State) Added(m Member) time.Time { return s.added[m] }

// Members returns the members, oldest first.
func (s *State) Members() []Member {
	return slices.SortedFunc(maps.Keys(s.added), func(a, b Member) int {
		return cmp.Or(s.added[a].Compare(s.added[b]), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
}

// Installations returns the installation keys, oldest first.
func (s *State) Installations() (keys []ed25519.PublicKey) {
	for _, m := range s.Members() {
		if m.Kind == KindInstallation {
			keys = append(keys, common.FromHex(m.ID))
		}
	}
	return keys
}

// Addresses returns the wallets, oldest first. A smart-contract wallet is among them, though
// it proved control of its address on one chain only.
func (s *State) Addresses() (addresses []common.Address) {
	for _, m := range s.Members() {
		if m.Kind == KindAddress {
			addresses = append(addresses, common.HexToAddress(m.ID))
		}
	}
	return addresses
}
