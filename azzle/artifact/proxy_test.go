package artifact

import (
	"net/http"
	"testing"
)

// Go never proxies loopback, so no test that stays on it could see this from outside.
func TestNoProxyIsUsed(t *testing.T) {
	if NewFetcher(nil).http.Transport.(*http.Transport).Proxy != nil {
		t.Error("a proxy would dial addresses that the policy never sees")
	}
}
