package faults

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
)

// FrontCalls is [Set.Front] for a part that does not speak plain HTTP. The function returned runs a
// call behind the set's rules, and returns 200, the status that replaces its reply, or 0 for a lost one.
func (s *Set) FrontCalls(part string) func(ctx context.Context, method string, call func()) (status int) {
	type callKey struct{}
	front := s.Front(part, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { r.Context().Value(callKey{}).(func())() }))
	return func(ctx context.Context, method string, call func()) int {
		defer func() {
			if why := recover(); why != nil && why != http.ErrAbortHandler { //nolint:errorlint // as net/http tells it
				panic(why)
			}
		}()
		reply, body := httptest.NewRecorder(), strings.NewReader(fmt.Sprintf(`{"method":%q}`, method))
		front.ServeHTTP(reply, httptest.NewRequestWithContext(context.WithValue(ctx, callKey{}, call), http.MethodPost, "/", body))
		return reply.Code
	}
}
