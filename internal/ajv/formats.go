package ajv

import (
	"cmp"
	"encoding/hex"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// formats are ajv's, and two that stand for patterns which are slow to match.
var formats = map[string]func(string) bool{
	"date-time": isTime, "uri": isURI, "uuid": isUUID,
	"address": isHex(common.AddressLength), "hash": isHex(common.HashLength),
}

var (
	dateTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[Tt\s](\d\d:\d\d):(\d\d)(\.\d+)?(?:[Zz]|([+-](?:[01]\d|2[0-3]))(?::?([0-5]\d))?)$`)

	uriScheme     = regexp.MustCompile(`^[[:alpha:]][[:alnum:]+.-]*$`)
	bracketedHost = regexp.MustCompile(`^//?(?:([^/@]*)@)?\[([^\]]*)\](?::\d*)?(/.*)?$`)
	futureIP      = regexp.MustCompile(`^[Vv][[:xdigit:]]+\.[\w.~!$&'()*+,;=:-]+$`)
)

// ParseTime reads a value of the format "date-time": RFC 3339, and also with a
// space or t for T, z for Z, or an offset such as +0200 or +02. A leap second
// is read as the second after it.
func ParseTime(s string) (t time.Time, ok bool) {
	if len(s) == len(isoString) && s[19] == '.' && s[23] == 'Z' {
		if t, err := time.Parse(time.RFC3339, s); err == nil {
			return t, true
		}
	}
	m := dateTime.FindStringSubmatch(s)
	if m == nil {
		return time.Time{}, false
	}
	date, minute, second, fraction := m[1], m[2], m[3], m[4]
	zone := cmp.Or(m[5], "+00") + ":" + cmp.Or(m[6], "00")
	leap := second == "60"
	if leap {
		second = "59"
	}
	t, err := time.Parse(time.RFC3339, date+"T"+minute+":"+second+fraction+zone)
	if err != nil {
		return time.Time{}, false
	}
	if t = t.UTC(); leap {
		return t.Add(time.Second), t.Hour() == 23 && t.Minute() == 59
	}
	return t, true
}

const isoString = "2006-01-02T15:04:05.000Z"

// FormatTime writes t as JavaScript's toISOString does.
func FormatTime(t time.Time) string { return t.UTC().Format(isoString) }

// isHex matches 0x and the digits of size bytes, in any case.
func isHex(size int) func(string) bool {
	return func(s string) bool {
		return len(s) == 2+2*size && s[:2] == "0x" && isHexDigits(s[2:])
	}
}

func isHexDigits(s string) bool {
	_, err := hex.Decode(make([]byte, common.HashLength), []byte(s))
	return err == nil
}

func isUUID(s string) bool {
	const urn = "urn:uuid:"
	if len(s) > len(urn) && strings.EqualFold(s[:len(urn)], urn) {
		s = s[len(urn):]
	}
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		isHexDigits(s[:8]+s[9:13]+s[14:18]+s[19:23]+s[24:])
}

func isTime(s string) bool {
	_, ok := ParseTime(s)
	return ok
}

// isURI reports whether s is an absolute RFC 3986 URI with a host or a path.
// It scans rather than matches, because a data: URI can be very long.
func isURI(s string) bool {
	scheme, rest, _ := strings.Cut(s, ":")
	rest, fragment, _ := strings.Cut(rest, "#")
	path, query, _ := strings.Cut(rest, "?")
	if path == "" || !uriScheme.MatchString(scheme) || !isURIText(query) || !isURIText(fragment) {
		return false
	}
	if isURIText(path) {
		return true
	}
	m := bracketedHost.FindStringSubmatch(path)
	return m != nil && isURIText(m[1]) && isIPLiteral(m[2]) && isURIText(m[3])
}

func isURIText(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&'()*+,;=:@/?%"
	_, badEscape := url.PathUnescape(s)
	return badEscape == nil && strings.Trim(s, allowed) == ""
}

func isIPLiteral(s string) bool {
	ip, err := netip.ParseAddr(s)
	return err == nil && ip.Is6() && ip.Zone() == "" || futureIP.MatchString(s)
}
