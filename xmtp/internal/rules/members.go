package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/souk/souk/xmtp/internal/mls"
	"github.com/souk/souk/xmtp/internal/pb"
)

// Keys is a set of installation keys, each as a string of its bytes.
type Keys map[string]bool

// NewKeys returns the set of the given keys.
func NewKeys[K ~[]byte](keys []K) Keys {
	set := make(Keys, len(keys))
	for _, key := range keys {
		set[string(key)] = true
	}
	return set
}

// KeysOf returns the members' keys.
func KeysOf(members []mls.Member) Keys {
	set := make(Keys, len(members))
	for _, m := range members {
		set[string(m.SignatureKey)] = true
	}
	return set
}

// Without returns the keys that are not in other.
func (k Keys) Without(other Keys) Keys {
	rest := Keys{}
	for key := range k {
		if !other[key] {
			rest[key] = true
		}
	}
	return rest
}

// Sorted returns the keys in order.
func (k Keys) Sorted() (keys [][]byte) {
	for _, key := range slices.Sorted(maps.Keys(k)) {
		keys = append(keys, []byte(key))
	}
	return keys
}

// Installations returns an inbox's installations at a sequence id. Its error wraps [ErrRefused]
// if the inbox's log is invalid, and is a [*GapError] if it has no update with that very id.
type Installations func(inbox string, sequence uint64) (Keys, error)

// A GapError is the [ErrRefused] of a sequence id that is not one of an inbox's.
type GapError struct {
	// Previous is the inbox's last update before it, or 0.
	Previous uint64
	// Ahead means that the log ends there, which may be because the node lags.
	Ahead bool
}

func (e *GapError) Error() string {
	return fmt.Sprintf("%v: it names an identity update that the node does not have", ErrRefused)
}

func (e *GapError) Unwrap() error { return ErrRefused }

// Expected returns the installations that a change of membership adds and removes.
func Expected(before, after map[string]uint64, at Installations) (gained, lost Keys, err error) {
	for inbox, sequence := range after {
		if sequence < before[inbox] {
			return nil, nil, refuse("the sequence id of inbox %.64q falls", inbox)
		}
	}
	gained, lost = Keys{}, Keys{}
	for inbox, sequence := range after {
		from, was := before[inbox]
		if was && from == sequence {
			continue
		}
		var old Keys
		now, err := at(inbox, sequence)
		// libxmtp lets a member's id rise to any number, so long as that passes over no update. It compares them as signed.
		gap, isGap := errors.AsType[*GapError](err)
		unchanged := isGap && (gap.Previous == from || sequence > math.MaxInt64)
		if from > 0 && (err == nil || unchanged) {
			if old, err = at(inbox, from); unchanged {
				now = old
			}
		}
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(gained, now.Without(old))
		maps.Copy(lost, old.Without(now))
	}
	for inbox, sequence := range before {
		if _, stays := after[inbox]; !stays {
			old, err := at(inbox, sequence)
			if err != nil {
				return nil, nil, err
			}
			maps.Copy(lost, old)
		}
	}
	return gained, lost, nil
}

// CheckTree checks a welcome's leaves against its membership, both ways.
func CheckTree(tree []mls.Member, membership *pb.Membership, at Installations) error {
	missing := map[string]Keys{}
	for inbox, sequence := range membership.Members {
		keys, err := at(inbox, sequence)
		if err != nil {
			return err
		}
		missing[inbox] = maps.Clone(keys)
	}
	for _, leaf := range tree {
		inbox, err := InboxOf(leaf.Identity)
		if err != nil {
			return err
		}
		if !missing[inbox][string(leaf.SignatureKey)] {
			return refuse("installation %x does not belong to inbox %.64q", leaf.SignatureKey, inbox)
		}
		delete(missing[inbox], string(leaf.SignatureKey))
	}
	failed := NewKeys(membership.FailedInstallations)
	for inbox, keys := range missing {
		if len(keys.Without(failed)) > 0 {
			return refuse("an installation of inbox %.64q was left out", inbox)
		}
	}
	return nil
}

// CheckDM checks a welcome to a DM, and returns the peer. It is stricter than libxmtp,
// which lets a DM hold a third inbox or loose policies. Refusing a welcome forks nothing.
func CheckDM(origin *pb.ImmutableMetadata, c *Charter, self, inviter string) (peer string, err error) {
	one, peer := origin.GetDmMembers().GetOne().GetInboxId(), origin.GetDmMembers().GetTwo().GetInboxId()
	if peer == self {
		one, peer = peer, one
	}
	if one != self || (inviter != self && inviter != peer) {
		return "", refuse("the DM is not between us and its sender")
	}
	for inbox := range c.Membership.Members {
		if inbox != self && inbox != peer {
			return "", refuse("the DM has a third member")
		}
	}
	if len(c.Metadata.Admins.InboxIds)+len(c.Metadata.SuperAdmins.InboxIds) > 0 {
		return "", refuse("the DM has admins")
	}
	if slices.Min(fixedNeeds(c.Policies)) != Nobody {
		return "", refuse("the DM's members or permissions can be changed")
	}
	return peer, nil
}
