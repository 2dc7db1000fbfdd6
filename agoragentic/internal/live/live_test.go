package live

import "testing"

func TestThePlatformsHostsAreKnownHoweverSpelled(t *testing.T) {
	for host, want := range map[string]bool{
		Domain: true, "X402." + Domain + ".": true, "not" + Domain: false, "127.0.0.1": false,
	} {
		if IsHost(host) != want {
			t.Errorf("%s: want %t", host, want)
		}
	}
}
