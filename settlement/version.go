package settlement

import "fmt"

// A Version is a generation of AZZLE's protocol. Zero means [V2].
type Version int

// The protocol's generations.
const (
	V1 Version = 1 // retired
	V2 Version = 2 // live
)

// resolve returns V1 or V2.
func (v Version) resolve() (Version, error) {
	switch v {
	case V1:
		return V1, nil
	case V2, 0:
		return V2, nil
	default:
		return 0, fmt.Errorf("version %d is unknown; use V1 or V2", v)
	}
}
