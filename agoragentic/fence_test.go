package agoragentic_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/souk/souk/agoragentic"
)

func TestTheFenceHidesOnlyThePlatformsChallenges(t *testing.T) {
	const platform, other = "http://127.0.0.1:1", "http://127.0.0.1:2"
	fence := agoragentic.Fence(platform+"/", inMemory(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusPaymentRequired) }))
	for origin, want := range map[string]error{platform: agoragentic.ErrUngoverned, other: nil} {
		resp, err := fence.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodGet, origin+"/v1/summary", nil))
		if wantError(t, err, want); err == nil {
			check(resp.Body.Close())
		}
	}
}
