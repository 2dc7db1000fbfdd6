package live

import "strings"

const (
	// Domain is the platform's.
	Domain = "agoragentic.com"
	// KeyPrefix starts each of its API keys.
	KeyPrefix = "amk_"
)

// IsHost reports whether host, given without a port, is [Domain] or under it.
func IsHost(host string) bool {
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(host, ".")), "."+Domain)
}
