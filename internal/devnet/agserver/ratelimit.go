package agserver

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	perMinute   = 60
	perBurst    = 15
	burstWindow = 5 * time.Second
)

// A limiter keeps sliding windows, which are the strictest reading of the platform's figures.
type limiter struct {
	// recent holds each caller's admissions of the last minute, under nil for the anonymous. It is nil while limits are off.
	recent  map[*agent][]time.Time
	refused int
}

// SetRateLimited switches the platform's limits on or off: 60 requests a minute and 15 in five
// seconds, for each key and for all anonymous callers together.
func (s *Server) SetRateLimited(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limiter.recent = nil
	if on {
		s.limiter.recent = map[*agent][]time.Time{}
	}
}

// Throttled counts the requests that the rate limits have refused.
func (s *Server) Throttled() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.limiter.refused
}

func (l *limiter) admit(caller *agent, now time.Time, header http.Header) error {
	if l.recent == nil {
		return nil
	}
	times := slices.DeleteFunc(l.recent[caller], func(t time.Time) bool { return now.Sub(t) >= time.Minute })
	var wait time.Duration
	if len(times) >= perMinute {
		wait = times[0].Add(time.Minute).Sub(now)
	}
	if len(times) >= perBurst {
		wait = max(wait, times[len(times)-perBurst].Add(burstWindow).Sub(now))
	}
	if wait == 0 {
		times = append(times, now)
	}
	l.recent[caller] = times

	left, reset := perMinute-len(times), times[0].Add(time.Minute)
	header.Set("RateLimit", fmt.Sprintf("limit=%d, remaining=%d, reset=%d", perMinute, left, roundUp(reset.Sub(now), time.Second)))
	header.Set("X-RateLimit-Limit", strconv.Itoa(perMinute))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(left))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(reset.Unix(), 10))
	if wait == 0 {
		return nil
	}
	l.refused++
	return refuse(http.StatusTooManyRequests, "rate_limited", "Too many requests.").
		with(object{"retry_after_ms": roundUp(wait, time.Millisecond), "next_steps": object{}})
}

func roundUp(d, unit time.Duration) int64 { return int64((d + unit - 1) / unit) }
