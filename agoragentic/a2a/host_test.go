package a2a

import "testing"

func TestThePlatformsHostsAreKnownHoweverSpelled(t *testing.T) {
	for host, want := range map[string]bool{
		platformDomain: true, "X402." + platformDomain + ".": true, "not" + platformDomain: false, "127.0.0.1": false,
	} {
		if isPlatform(host) != want {
			t.Errorf("%s: want %t", host, want)
		}
	}
}
