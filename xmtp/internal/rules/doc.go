// Package rules is what XMTP adds to an MLS group: its metadata, members and
// permissions, and the verdict on each commit and welcome. It does no I/O.
//
//	charter, err := rules.Parse(group.Extensions())
//	err = rules.CheckCommit(group.Members(), staged, installations)
//
// A member whose verdict on a commit differs from the others' forks from the group.
// So [CheckCommit] is neither stricter nor looser than libxmtp 1.10, oddities included.
package rules

import (
	"errors"
	"fmt"
)

var (
	// ErrRefused is a final verdict. Any other error came from [Installations], so try again.
	ErrRefused = errors.New("against the group's rules")
	// ErrForbidden is the [ErrRefused] of a change that its maker has no permission for.
	ErrForbidden = fmt.Errorf("%w: not permitted", ErrRefused)
)

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}

func forbid(format string, args ...any) error {
	return fmt.Errorf("%w to %s", ErrForbidden, fmt.Sprintf(format, args...))
}
