package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Version is the release of libxmtp whose verdicts this package gives.
const Version = "1.10.0"

// A VersionError means that a commit is valid but needs a newer client. It must
// not be skipped: the group waits at it.
type VersionError struct{ Needs string }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the group needs protocol version %.40q, and this client has %s", e.Needs, Version)
}

// CheckVersion returns a [*VersionError] if needs is above [Version].
func CheckVersion(needs string) error {
	theirs, ok := parseVersion(needs)
	if !ok {
		return refuse("minimum version %.40q is malformed", needs)
	}
	if ours, _ := parseVersion(Version); slices.Compare(theirs, ours) > 0 {
		return &VersionError{needs}
	}
	return nil
}

// parseVersion returns numbers to compare in order. Unlike semantic versioning,
// libxmtp ranks a version with a suffix above the one without.
func parseVersion(text string) (numbers []uint64, ok bool) {
	parts := strings.Split(text, ".")
	if len(parts) != 3 {
		return nil, false
	}
	var suffixed bool
	parts[2], _, suffixed = strings.Cut(parts[2], "-")
	for _, part := range parts {
		n, err := strconv.ParseUint(strings.TrimPrefix(part, "+"), 10, 32)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	if suffixed {
		numbers = append(numbers, 1)
	}
	return numbers, true
}
