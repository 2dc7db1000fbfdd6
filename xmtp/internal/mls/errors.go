package mls

import (
	"errors"
	"fmt"
)

// Limits. They lie well above what XMTP allows, since refusing a commit that others accept forks the group.
const (
	// MaxMessageSize bounds a message, welcome or key package, in bytes. The official SDK reads no more.
	MaxMessageSize = 25 << 20
	// MaxLeaves bounds the width of the tree.
	MaxLeaves = 1 << 13
	// PastEpochs is how many epochs late an application message may be.
	PastEpochs = 3

	maxListed   = 256  // extensions in one list, or entries in one list of capabilities
	maxSkip     = 1000 // generations that a message may lie ahead of its sender's ratchet
	ratchetKept = 5    // generations behind the ratchet whose unused keys are kept
)

var (
	// ErrInvalid means that the input is malformed, forged, replayed, over a limit or against the protocol.
	ErrInvalid = errors.New("mls: invalid")
	// ErrPastEpoch means a commit that lost its race, or a message more than [PastEpochs] late or from before we joined.
	ErrPastEpoch = errors.New("mls: the epoch has ended")
	// ErrFutureEpoch means a message for an epoch that we have not reached: garbage, or a sign of a fork.
	ErrFutureEpoch = errors.New("mls: the epoch has not begun")
	// ErrOwnMessage means a message that names our own leaf as its sender. Its key was deleted on sending.
	ErrOwnMessage = errors.New("mls: sent by this member")
	// ErrRemoved means that a merged commit removed us from the group.
	ErrRemoved = errors.New("mls: removed from the group")
	// ErrStorage means that saved state could not be read. It says nothing about the message, so do not skip it.
	ErrStorage = errors.New("mls: saved state is unreadable")
)

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

// redacted is embedded in each type that holds secrets, so that no verb of fmt shows them.
type redacted struct{}

// Format implements [fmt.Formatter].
func (redacted) Format(f fmt.State, _ rune) { fmt.Fprint(f, "MLS state (redacted)") }
