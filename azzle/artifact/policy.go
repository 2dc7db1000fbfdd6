package artifact

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/souk/souk/internal/httpx"
)

const defaultTimeout = 2 * time.Minute

// ErrRefused reports a URI or a body that the [Policy] rules out. Trying again will not help.
var ErrRefused = errors.New("refused by the fetch policy")

// Policy says how far a stranger's URI is followed. The zero policy allows HTTPS to public addresses.
type Policy struct {
	// Allow lists networks that may be reached although they are not public.
	// Plain HTTP works only on loopback, and only if it is listed here.
	Allow []netip.Prefix
	// MaxSize is the longest body, in bytes. The default is [MaxSize].
	MaxSize int64
	// Timeout bounds a whole fetch, redirects and body included. The default is two minutes.
	Timeout time.Duration
}

var (
	// Of IPv6, only this block is handed out on the internet.
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// nat64 is how a network with only IPv6 reaches the IPv4 address in the last four bytes.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
	// special lists what netip takes for global unicast, but is not on the internet.
	special = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),        // this network
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier NAT, and many VPNs
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
		netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
		netip.MustParsePrefix("192.0.2.0/24"),     // documentation
		netip.MustParsePrefix("192.88.99.0/24"),   // 6to4 relays
		netip.MustParsePrefix("198.18.0.0/15"),    // benchmarks
		netip.MustParsePrefix("198.51.100.0/24"),  // documentation
		netip.MustParsePrefix("203.0.113.0/24"),   // documentation
		netip.MustParsePrefix("240.0.0.0/4"),      // reserved
		netip.MustParsePrefix("2001::/23"),        // protocol assignments, Teredo among them
		netip.MustParsePrefix("2001:db8::/32"),    // documentation
		netip.MustParsePrefix("2002::/16"),        // 6to4, which can wrap any IPv4 address
		netip.MustParsePrefix("3fff::/20"),        // documentation
	}
)

// CheckAddress returns [ErrRefused] unless addr is public or allowed. It does no I/O.
func (p Policy) CheckAddress(addr netip.Addr) error {
	addr = addr.Unmap().WithZone("")
	if nat64.Contains(addr) {
		addr, _ = netip.AddrFromSlice(addr.AsSlice()[12:])
	}
	public := addr.IsGlobalUnicast() && !addr.IsPrivate() && !within(special, addr) && (addr.Is4() || globalIPv6.Contains(addr))
	if !public && !within(p.Allow, addr) {
		return fmt.Errorf("%w: %s is not a public address; if you trust it, allow its network", ErrRefused, addr)
	}
	return nil
}

func within(networks []netip.Prefix, addr netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(addr) })
}

// CheckURL returns [ErrRefused] for a URL that is ruled out whatever its host resolves to. It does no I/O.
func (Policy) CheckURL(u *url.URL) error {
	switch {
	case httpx.CheckSecure(u) != nil:
		return fmt.Errorf("%w: the scheme is %.20q, and only https and data are fetched", ErrRefused, u.Scheme)
	case u.Hostname() == "":
		return fmt.Errorf("%w: the URL has no host", ErrRefused)
	}
	return nil
}
