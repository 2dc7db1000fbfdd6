package faults

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/souk/souk/internal/httpx"
)

// maxBodyBytes is the most that any part takes.
const maxBodyBytes = 5 << 20

// An Effect answers a request in place of next, which it may call.
type Effect func(w http.ResponseWriter, r *http.Request, next http.Handler)

type rule struct {
	name   string // of a standing rule
	route  Route
	effect Effect
}

// Set is one network's faults, and the count of those that have fired. It is safe for concurrent use.
type Set struct {
	closed chan struct{}

	mu       sync.Mutex
	parts    []string
	once     []rule
	standing []rule
	fired    map[string]int
}

// NewSet returns a set with no faults.
func NewSet() *Set { return &Set{closed: make(chan struct{}), fired: map[string]int{}} }

// Close aborts the requests that are being delayed. Call it once.
func (s *Set) Close() error {
	close(s.closed)
	return nil
}

// Once applies effect to the next request on route. A request uses up one such rule at most, the oldest.
func (s *Set) Once(route Route, effect Effect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.once = append(s.once, rule{route: route, effect: effect})
}

// Always applies effect to every request on route, in place of the rule with the same name and route.
func (s *Set) Always(name string, route Route, effect Effect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.standing = slices.DeleteFunc(s.standing, func(r rule) bool { return r.name == name && r.route == route })
	s.standing = append(s.standing, rule{name, route, effect})
}

// Clear removes every rule.
func (s *Set) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.once, s.standing = nil, nil
}

// Count notes that a fault of the given kind has fired.
func (s *Set) Count(kind string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fired[kind]++
}

// Fired returns the counts, by kind.
func (s *Set) Fired() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.fired)
}

// Front returns handler behind the set's rules. Routes can name it as part.
func (s *Set) Front(part string, handler http.Handler) http.Handler {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parts = append(s.parts, part)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.empty() {
			handler.ServeHTTP(w, r)
			return
		}
		body, err := httpx.ReadAll(r.Body, maxBodyBytes)
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		r = describe(r, part, body)
		Chain(s.take(r)...)(w, r, handler)
	})
}

func (s *Set) empty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.once)+len(s.standing) == 0
}

// take puts the single-use rule first, so that a standing refusal cannot waste it.
func (s *Set) take(req *http.Request) (effects []Effect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.once, func(r rule) bool { return r.route.Matches(req) }); i >= 0 {
		effects = append(effects, s.once[i].effect)
		s.once = slices.Delete(s.once, i, i+1)
	}
	for _, r := range s.standing {
		if r.route.Matches(req) {
			effects = append(effects, r.effect)
		}
	}
	return effects
}

// Chain applies effects in order, the first outermost.
func Chain(effects ...Effect) Effect {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		for _, effect := range slices.Backward(effects) {
			inner := next
			next = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { effect(w, r, inner) })
		}
		next.ServeHTTP(w, r)
	}
}
