package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/souk/souk/internal/httpx"
)

// Route selects requests. An empty field selects all.
type Route struct {
	Part string
	// Paid selects requests that carry an x402 payment.
	Paid bool
	// Method and Path select by HTTP route. Path is a pattern of [path.Match].
	Method, Path string
	// Call selects by JSON-RPC or gRPC method, alone or anywhere in a batch.
	Call string
}

var (
	httpMethod = regexp.MustCompile(`^(GET|HEAD|POST|PUT|PATCH|DELETE)$`)
	// rpcMethod asks for an underscore or an inner capital, so that a misspelt part is not taken for one.
	rpcMethod = regexp.MustCompile(`^[A-Za-z][a-z0-9]*[_A-Z/][\w/]+$`)
	wildcard  = regexp.MustCompile(`\{\w+\}`)
)

// Parse reads "[PART] [paid] [METHOD /path | rpcMethod]". In a path, {name} stands for one segment.
func (s *Set) Parse(text string) (Route, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var route Route
	words := strings.Fields(text)
	if len(words) > 0 && slices.Contains(s.parts, words[0]) {
		route.Part, words = words[0], words[1:]
	}
	if len(words) > 0 && words[0] == "paid" {
		route.Paid, words = true, words[1:]
	}
	switch {
	case len(words) == 0 && route != Route{}:
		return route, nil
	case len(words) == 1 && rpcMethod.MatchString(words[0]):
		route.Call = words[0]
		return route, nil
	case len(words) == 2 && httpMethod.MatchString(words[0]) && strings.HasPrefix(words[1], "/"):
		route.Method, route.Path = words[0], wildcard.ReplaceAllString(words[1], "*")
		if _, err := path.Match(route.Path, ""); err == nil {
			return route, nil
		}
	}
	return Route{}, fmt.Errorf(`route: cannot read %s; write it like "paid POST /v1/arena/matches", "eth_getLogs" or "evm eth_call", or name a part: %s`,
		httpx.Quote(text), strings.Join(s.parts, ", "))
}

// Matches reports whether the route selects a request that an [Effect] was given.
func (route Route) Matches(r *http.Request) bool {
	d := descriptionOf(r)
	onPath, _ := path.Match(route.Path, r.URL.Path) // a bad pattern matches nothing
	return (route.Part == "" || route.Part == d.part) &&
		(!route.Paid || r.Header.Get("Payment-Signature")+r.Header.Get("X-Payment") != "") &&
		(route.Method == "" || route.Method == r.Method && onPath) &&
		(route.Call == "" || slices.ContainsFunc(d.calls, func(c call) bool { return c.Method == route.Call }))
}

// description is what the front has learnt of a request.
type description struct {
	part  string
	calls []call
	batch bool
}

type call struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
}

type descriptionKey struct{}

func describe(r *http.Request, part string, body []byte) *http.Request {
	d := description{part: part, batch: bytes.HasPrefix(bytes.TrimSpace(body), []byte("["))}
	if !d.batch {
		body = slices.Concat([]byte("["), body, []byte("]"))
	}
	_ = json.Unmarshal(body, &d.calls) // another kind of body has no calls
	return r.WithContext(context.WithValue(r.Context(), descriptionKey{}, d))
}

func descriptionOf(r *http.Request) description {
	d, _ := r.Context().Value(descriptionKey{}).(description)
	return d
}
