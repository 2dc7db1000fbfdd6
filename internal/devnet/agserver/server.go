package agserver

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/internal/httpx"
)

// Options configure a [Server]. Nil means the defaults.
type Options struct {
	// Now is the clock of quotes, mandates, rate limits and federation timestamps. The default is [time.Now].
	Now func() time.Time
	// Open starts the market with paid execution available.
	Open bool
	// RateLimited starts with the platform's rate limits in force.
	RateLimited bool
	// Bare leaves out the stock listings.
	Bare bool
}

// Server is Agoragentic's [http.Handler]. It is safe for concurrent use.
type Server struct {
	now     func() time.Time
	started time.Time
	mux     *http.ServeMux
	routes  []route
	sellers *http.Client
	secret  []byte // signs Interchange receipts

	mu          sync.Mutex
	open        bool
	freezeAfter map[string]bool // route patterns
	a2aDisabled bool
	limiter     limiter
	requests    map[string]int

	house       *agent // sells the listings that have no other seller
	agents      map[string]*agent
	byKey       map[string]*agent
	listings    []*listing
	byListingID map[string]*listing
	quotes      map[string]*quote
	invocations map[string]*invocation
	charges     []Charge
	approvals   []*approval
	reviews     []review
	interchange
	federation
}

// New returns a server with the stock listings and no agents but their seller.
func New(opts *Options) *Server {
	opts = cmp.Or(opts, &Options{})
	s := &Server{
		now: opts.Now, mux: http.NewServeMux(), sellers: loopbackClient(), secret: []byte(rand.Text()),
		open: opts.Open, freezeAfter: map[string]bool{}, requests: map[string]int{},
		agents: map[string]*agent{}, byKey: map[string]*agent{}, byListingID: map[string]*listing{},
		quotes: map[string]*quote{}, invocations: map[string]*invocation{},
		interchange: newInterchange(), federation: newFederation(),
	}
	if s.now == nil {
		s.now = time.Now
	}
	s.started = s.now()
	s.SetRateLimited(opts.RateLimited)
	s.house = s.newAgent("Agoragentic")
	s.route()
	if !opts.Bare {
		for _, l := range stock {
			s.AddListing(l)
		}
	}
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
	w.Header().Set("X-Request-Id", uuid.NewString())
	s.mux.ServeHTTP(w, r)
}

// Requests counts the requests so far by route, written like "GET /api/capabilities/{id}".
// Those on no route count under "/".
func (s *Server) Requests() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.requests)
}

// A call is a request that has been read.
type call struct {
	*http.Request
	body  []byte
	agent *agent // nil without a valid key
}

// origin is the server's own, as the caller reached it.
func (c *call) origin() string {
	if c.TLS != nil {
		return "https://" + c.Host
	}
	return "http://" + c.Host
}

// A handler runs under the server's lock. Its reply is encoded outside, and so shares nothing mutable with the state.
type handler = func(*call) (any, error)

func (s *Server) serve(rt route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := httpx.ReadAll(r.Body, maxBody)
		if err != nil {
			writeError(w, refuse(http.StatusRequestEntityTooLarge, "payload_too_large", err.Error()))
			return
		}
		reply, err := s.handle(rt, &call{Request: r, body: body}, w.Header())
		if err != nil {
			writeError(w, err)
			return
		}
		writeReply(w, reply)
	}
}

func (s *Server) handle(rt route, c *call, header http.Header) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[rt.pattern]++
	c.agent = s.authenticate(c.Request)
	if err := s.limiter.admit(c.agent, s.now(), header); err != nil {
		return nil, err
	}
	if rt.keyed && c.agent == nil {
		return nil, refuse(http.StatusUnauthorized, "unauthorized", "Send an API key as a Bearer token.").
			with(object{"get_started": object{"register": "POST /api/quickstart"}, "walletless_sandbox": object{}})
	}
	reply, err := rt.handle(c)
	if s.freezeAfter[rt.pattern] {
		delete(s.freezeAfter, rt.pattern)
		s.open = false
	}
	return reply, err
}

// unlocked lets a handler wait for somebody else's code, which may itself call the server.
func (s *Server) unlocked(wait func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	wait()
}

// randomHex returns prefix and then n random bytes in hexadecimal.
func randomHex(prefix string, n int) string {
	b := make([]byte, n)
	_, _ = rand.Read(b) // never fails
	return prefix + hex.EncodeToString(b)
}
