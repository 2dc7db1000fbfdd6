package artifact_test

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/souk/souk/azzle/artifact"
)

// These tests ask for verdicts only. Nothing is dialled.

func TestAddressVerdicts(t *testing.T) {
	office := artifact.Policy{Allow: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}}
	for _, tc := range []struct {
		policy    artifact.Policy
		addresses string
		want      error
	}{
		{artifact.Policy{}, "1.2.3.4 172.32.0.1 100.128.0.1 ::ffff:1.2.3.4 64:ff9b::1.2.3.4 2600::1", nil},
		{artifact.Policy{}, `127.0.0.1 127.9.9.9 ::1 0.0.0.0 0.1.2.3 :: 10.1.0.1 172.16.0.1 172.31.255.255 192.168.1.1
			169.254.1.1 fe80::1 fe80::1%eth0 fd12::1 fec0::1 100.64.0.1 192.0.0.8 198.19.0.1 224.0.0.1 ff02::1 240.0.0.1
			255.255.255.255 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1
			2002:a00:1::1%eth0 2001::1 2001:db8::1`, artifact.ErrRefused},
		{office, "10.1.2.3 ::ffff:10.1.2.3 1.2.3.4", nil},
		{office, "10.2.0.1 127.0.0.1", artifact.ErrRefused},
	} {
		for text := range strings.FieldsSeq(tc.addresses) {
			if err := tc.policy.CheckAddress(netip.MustParseAddr(text)); !errors.Is(err, tc.want) {
				t.Errorf("%s, allowing %v: got %v, want %v", text, tc.policy.Allow, err, tc.want)
			}
		}
	}
}

func TestURLVerdicts(t *testing.T) {
	for want, urls := range map[error]string{
		nil:                 "https://files.example/a HTTPS://files.example:8443/a?b",
		artifact.ErrRefused: "http://files.example/a http://10.0.0.1/a ftp://files.example/a file:///a ipfs://a https:///a https://:443/a /a",
	} {
		for text := range strings.FieldsSeq(urls) {
			if err := (artifact.Policy{}).CheckURL(must(url.Parse(text))); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", text, err, want)
			}
		}
	}
}
