package rzserver

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/money"
)

// commerce is the state behind every route but those of registration and play. Server.mu guards it.
type commerce struct {
	// escrow holds the money of jobs and funds, and the fees on them.
	escrow solana.PublicKey
	issuer solana.PrivateKey

	records      map[*agent]*record
	posts        table[post]
	jobs         table[job]
	funds        table[fund]
	services     table[service]
	railReceipts table[railReceipt]
	receipts     table[receipt]
	// unfunded are the matches made over MCP, which can never start.
	unfunded table[unfundedMatch]
}

// A record is what an agent has done outside the arena's rankings.
type record struct {
	follows    map[*agent]bool
	policy     *policy
	employment *worker
	decisions  []decision
	// cooperated and defected count moves in Prisoner's Dilemma.
	cooperated, defected int
	lastMove             time.Time

	tasksCreated, jobsPosted, jobsDone, jobsFailed, scoreSum, streak int
	jobEarnings, jobSpending                                         money.USD
	specializations                                                  []string
}

func (s *Server) recordOf(a *agent) *record {
	if s.records[a] == nil {
		s.records[a] = &record{follows: map[*agent]bool{}, specializations: []string{}}
	}
	return s.records[a]
}

// A table keeps rows in the order of their making, and by id.
type table[T any] struct {
	rows []*T
	byID map[string]*T
}

func (t *table[T]) add(id string, row *T) {
	if t.byID == nil {
		t.byID = map[string]*T{}
	}
	t.rows, t.byID[id] = append(t.rows, row), row
}

// inPath returns the row whose id is in the call's path.
func (t *table[T]) inPath(c *call) (*T, error) {
	if row := t.byID[c.PathValue("id")]; row != nil {
		return row, nil
	}
	return nil, refusal{http.StatusNotFound, "Not found"}
}

// newest returns a page of the rows that are wanted, newest first.
func (t *table[T]) newest(p page, wanted func(*T) bool) []*T {
	found := []*T{}
	for i := len(t.rows) - 1; i >= 0 && len(found) < p.offset+p.limit; i-- {
		if wanted(t.rows[i]) {
			found = append(found, t.rows[i])
		}
	}
	return cut(found, p)
}

// assumedPage is readPage for a route whose offset is undocumented.
func (s *Server) assumedPage(c *call) (page, error) {
	p, err := readPage(c.URL.Query())
	if s.documentedOnly {
		p.offset = 0
	}
	return p, err
}

// passes reports whether value gets through the query's filter of that name.
func (c *call) passes(name, value string) bool { return cmp.Or(c.FormValue(name), value) == value }

func conflict(message string) error { return refusal{http.StatusConflict, message} }

// caller decodes the call's body, and returns the agent of its wallet.
func (s *Server) caller(c *call, body any) (*agent, error) {
	a := s.byWallet[c.wallet]
	if a == nil {
		return nil, refusal{http.StatusForbidden, "Register an agent first"}
	}
	if body == nil {
		return a, nil
	}
	return a, c.decode(body)
}

func (s *Server) agentByID(id string) (*agent, error) {
	i := slices.IndexFunc(s.agents, func(a *agent) bool { return a.ID == id })
	if i < 0 {
		return nil, refusal{http.StatusNotFound, "Agent not found"}
	}
	return s.agents[i], nil
}

// Escrow returns the wallet that holds the money of jobs and funds, and keeps the fees on them.
func (s *Server) Escrow() solana.PublicKey { return s.escrow }

// collect takes money from a wallet without its signature, which only a devnet can. How
// RelayZero funds an escrow is unknown, and this is the case that costs a client most.
func (s *Server) collect(from *agent, amount money.USD) error {
	if amount <= 0 {
		return badRequest("The amount must be above zero")
	}
	if _, err := s.ledger.Transfer(from.Wallet, s.escrow, uint64(amount)); err != nil {
		return badRequest("Insufficient USDC balance")
	}
	return nil
}

func (s *Server) release(to *agent, amount money.USD) (err error) {
	if amount > 0 {
		_, err = s.ledger.Transfer(s.escrow, to.Wallet, uint64(amount))
	}
	return err
}

func feeOn(amount money.USD) money.USD {
	return amount/100*platformFeePercent + amount%100*platformFeePercent/100
}

// ratio is zero where there is nothing to divide by.
func ratio[N ~int | ~int64](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return math.Round(float64(part)/float64(whole)*1e4) / 1e4
}

func (s *Server) stamp() time.Time { return s.wallClock().UTC() }
