package agtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/settlement/money"
)

// Funds is what each agent starts with.
const Funds = 10 * money.Dollar

// A Clock follows the wall clock, and can be moved ahead of it.
type Clock struct{ ahead atomic.Int64 }

// Now returns the clock's time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// Advance moves the clock forward.
func (c *Clock) Advance(d time.Duration) { c.ahead.Add(int64(d)) }

// Net is a running server, whose methods open and freeze it, add listings and count charges.
type Net struct {
	*agserver.Server
	URL string
	// Clock is the server's, unless the options name another.
	Clock Clock

	t      testing.TB
	faults *faults.Set
}

// Start starts a server, frozen unless opts say otherwise, and stops it when the test ends.
func Start(t testing.TB, opts agserver.Options) *Net {
	n := &Net{t: t, faults: faults.NewSet()}
	if opts.Now == nil {
		opts.Now = n.Clock.Now
	}
	n.Server = agserver.New(&opts)
	server := httptest.NewServer(n.faults.Front("agoragentic", n.Server))
	t.Cleanup(server.Close)
	n.URL = server.URL
	return n
}

// Agent registers an agent that holds [Funds].
func (n *Net) Agent(name string) agserver.Account { return n.AddAgent(name, Funds) }

// AddListings adds so many listings at a cent each, named "Filler 1" and onwards.
func (n *Net) AddListings(count int) {
	for i := range count {
		n.AddListing(agserver.Listing{Name: fmt.Sprintf("Filler %d", i+1), Description: "Fills the catalog.", Category: "filler", Price: money.Cent})
	}
}

// Once applies effect, such as [faults.DropResponse] or [Reply], to the next request on a route.
// A route is written like "POST /api/invoke/{id}" or "message/send", or is "agoragentic" for all.
func (n *Net) Once(route string, effect faults.Effect) {
	n.t.Helper()
	n.faults.Once(n.parse(route), effect)
}

// Always applies effect to every request on a route, in place of an earlier effect on it.
func (n *Net) Always(route string, effect faults.Effect) {
	n.t.Helper()
	n.faults.Always("test", n.parse(route), effect)
}

// Heal removes every effect.
func (n *Net) Heal() { n.faults.Clear() }

func (n *Net) parse(text string) faults.Route {
	n.t.Helper()
	route, err := n.faults.Parse(text)
	if err != nil {
		n.t.Fatal(err)
	}
	return route
}

// Reply is an effect that answers with the given JSON, and the server never sees the request.
func Reply(status int, body string) faults.Effect {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body) // the client may have given up
	}
}

// TotalRequests counts the requests that have reached the server.
func (n *Net) TotalRequests() (total int) {
	for _, count := range n.Requests() {
		total += count
	}
	return total
}

// WantCharges fails the test unless buyers have paid for exactly so many invocations.
func (n *Net) WantCharges(count int) {
	n.t.Helper()
	if got := n.Charges(); len(got) != count {
		n.t.Errorf("the server made %d charges, want %d: %+v", len(got), count, got)
	}
}

// WantBalance fails the test unless an agent holds so many dollars.
func (n *Net) WantBalance(agent agserver.Account, dollars string) {
	n.t.Helper()
	if got := n.Balance(agent.ID); got != money.MustUSD(dollars) {
		n.t.Errorf("the balance is %v, want $%s", got, dollars)
	}
}
