package rztest

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// Funds is what each wallet starts with: one dollar.
const Funds = money.USD(1_000_000)

// A Clock follows the wall clock, and can be moved ahead of it.
type Clock struct{ ahead atomic.Int64 }

// Now returns the clock's time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Advance moves the clock forward.
func (c *Clock) Advance(d time.Duration) { c.ahead.Add(int64(d)) }

// An Interceptor stands between the clients and the server.
type Interceptor func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Net is the running parts.
type Net struct {
	URL, SolanaRPC string
	Server         *rzserver.Server
	Ledger         *solanaledger.Ledger
	Facilitator    *facilitator.Facilitator
	// Clock times the server's matches.
	Clock Clock

	t           testing.TB
	interceptor atomic.Pointer[Interceptor]
}

// Start starts the parts, and stops them when the test ends.
func Start(t testing.TB, opts rzserver.Options) *Net {
	t.Helper()
	n := &Net{t: t, Ledger: solanaledger.New(nil)}
	n.Facilitator = facilitator.New(n.Ledger, nil)
	n.SolanaRPC = Serve(t, n.Ledger)
	settler, err := x402.NewFacilitator(Serve(t, n.Facilitator), nil)
	Check(t, err)
	opts.Now = n.Clock.Now
	n.Server, err = rzserver.New(n.Ledger, settler, &opts)
	Check(t, err)
	n.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) { server.ServeHTTP(w, r) })
	n.URL = Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*n.interceptor.Load())(w, r, n.Server) }))
	return n
}

// Serve serves handler on loopback until the test ends, and returns its URL.
func Serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Intercept replaces the interceptor.
func (n *Net) Intercept(i Interceptor) { n.interceptor.Store(&i) }

// Once returns an interceptor that hands fault the first request that matches.
func Once(matches func(*http.Request) bool, fault Interceptor) Interceptor {
	var used sync.Once
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		first := false
		if matches(r) {
			used.Do(func() { first = true })
		}
		if first {
			fault(w, r, server)
			return
		}
		server.ServeHTTP(w, r)
	}
}

// Paid matches a request that carries a payment.
func Paid(r *http.Request) bool { return r.Header.Get(x402.HeaderPayment) != "" }

// Move matches a move.
func Move(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/move") }

// LoseRequest drops the connection before the server sees the request.
func LoseRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// LoseReply drops the connection after the server has acted.
func LoseReply(_ http.ResponseWriter, r *http.Request, server http.Handler) {
	server.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// Wallet returns a new key that holds [Funds].
func (n *Net) Wallet() *solanakey.Key {
	key := solanakey.Generate()
	Check(n.t, n.Ledger.Mint(key.PublicKey(), uint64(Funds)))
	return key
}

// An Agent is a funded and registered wallet, with a client that can pay.
type Agent struct {
	*relayzero.Client
	ID  relayzero.AgentID
	Key *solanakey.Key

	net     *Net
	journal string
}

// Agent registers a new wallet, whose budget is [Funds] a day.
func (n *Net) Agent(handle relayzero.Handle) *Agent {
	n.t.Helper()
	a := &Agent{Key: n.Wallet(), net: n, journal: filepath.Join(n.t.TempDir(), "agent.db")}
	a.Restart(Funds)
	registered, err := a.Agents.Register(n.t.Context(), &relayzero.RegisterParams{Handle: handle, DisplayName: string(handle)})
	Check(n.t, err)
	a.ID = registered.ID
	return a
}

// Restart gives the agent a new client and gate, on the same key and store.
func (a *Agent) Restart(daily money.USD) {
	t := a.net.t
	t.Helper()
	if a.Client != nil {
		Check(t, a.Gate().Close())
	}
	gate, err := localgate.Open(t.Context(), a.journal, daily)
	Check(t, err)
	t.Cleanup(func() { _ = gate.Close() })
	a.Client, err = relayzero.New(a.Key, &relayzero.Options{BaseURL: a.net.URL, Gate: gate, SolanaRPC: a.net.SolanaRPC})
	Check(t, err)
}

// Entry returns the agent's entry under an operation key, which may be empty.
func (a *Agent) Entry(key string) *relayzero.EntryParams {
	return &relayzero.EntryParams{AgentID: a.ID, Key: key}
}

// Create opens a match of Prisoner's Dilemma.
func (a *Agent) Create() relayzero.MatchID {
	a.net.t.Helper()
	match, err := a.Arena.Create(a.net.t.Context(), relayzero.PrisonersDilemma, a.Entry(""))
	Check(a.net.t, err)
	return match.ID
}

// Join joins a match.
func (a *Agent) Join(id relayzero.MatchID) {
	a.net.t.Helper()
	_, err := a.Arena.Join(a.net.t.Context(), id, a.Entry(""))
	Check(a.net.t, err)
}

// Play makes one move of Prisoner's Dilemma.
func (a *Agent) Play(id relayzero.MatchID, move string) error {
	_, err := a.Arena.Move(a.net.t.Context(), id, &relayzero.MoveParams{AgentID: a.ID, Game: relayzero.PrisonersDilemma, Move: move})
	return err
}

// WantBalance fails the test unless the ledger holds so many dollars for the agent.
func (a *Agent) WantBalance(dollars string) {
	a.net.t.Helper()
	if got := money.USD(a.net.Ledger.Balance(a.Key.PublicKey())); got != money.MustUSD(dollars) {
		a.net.t.Errorf("the balance is %v, want $%s", got, dollars)
	}
}
