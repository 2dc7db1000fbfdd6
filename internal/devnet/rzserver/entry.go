package rzserver

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/gagliardetto/solana-go"
	"github.com/google/uuid"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

// A ticket is an entry that has passed every check but payment.
type ticket struct {
	player *agent
	game   *game
	match  *match // nil to create one
	// payment is the request's header, which names the payment while its transaction is unknown.
	payment string
}

func (s *Server) admitCreator(c *call) (*ticket, error) {
	var body struct {
		GameType string `json:"game_type"`
	}
	player, err := s.actor(c)
	if err = cmp.Or(err, c.decode(&body)); err != nil {
		return nil, err
	}
	g, err := findGame(body.GameType)
	return &ticket{player: player, game: g}, err
}

func (s *Server) admitJoiner(c *call) (*ticket, error) {
	player, actorErr := s.actor(c)
	m, matchErr := s.matchInPath(c)
	switch err := cmp.Or(actorErr, matchErr); {
	case err != nil:
		return nil, err
	case slices.Contains(m.players, player):
		return nil, refusal{http.StatusConflict, "Agent is already in this match"}
	case m.state != "waiting":
		return nil, refusal{http.StatusConflict, "Match is not waiting for players"}
	}
	return &ticket{player: player, game: m.game, match: m}, nil
}

// entry checks, then settles, then seats, with no other entry in between. So a
// refused request is never charged, and a seat is never given for a payment that fails.
func (s *Server) entry(admit func(*call) (*ticket, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, err := s.accept(r)
		if err != nil {
			writeError(w, err)
			return
		}
		s.entering.Lock()
		defer s.entering.Unlock()
		var t *ticket
		var before money.USD
		err = s.locked(func() (err error) {
			if t, err = admit(c); err == nil {
				s.held, before = t.match, s.takings()
			}
			return err
		})
		if err != nil {
			writeError(w, err)
			return
		}
		t.payment = r.Header.Get(x402.HeaderPayment)
		s.seller.Serve(w, r, s.price(t.game), s.seatPayer(t))

		s.mu.Lock()
		defer s.mu.Unlock()
		// A settlement can move the money and still be reported as pending.
		if s.takings()-before >= t.game.EntryFee {
			s.seat(t, settledTransaction(w.Header()))
		}
		s.held = nil
	}
}

func (s *Server) price(g *game) x402.Price {
	return x402.Price{
		Amount: s.ledger.USDC().Units(g.EntryFee.Units()), PayTo: s.treasury.String(),
		Description: "Entry to " + g.Name, MimeType: "application/json", Upfront: true,
	}
}

func (s *Server) seatPayer(t *ticket) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		sale, _ := x402.SaleFrom(r.Context())
		if t.match == nil {
			s.answer(w, http.StatusCreated, func() (any, error) { return object{"match": s.view(s.seat(t, sale.Transaction))}, nil })
			return
		}
		s.answer(w, http.StatusOK, func() (any, error) {
			return s.assumedReply(object{"match": s.view(s.seat(t, sale.Transaction))}), nil
		})
	}
}

func settledTransaction(header http.Header) string {
	var settlement x402.Settlement
	data, _ := base64.StdEncoding.DecodeString(header.Get(x402.HeaderSettlement))
	_ = json.Unmarshal(data, &settlement) // The seller middleware wrote it.
	return settlement.Transaction
}

// seat gives the seat that a transaction paid for, once.
func (s *Server) seat(t *ticket, transaction string) *match {
	if m := cmp.Or(s.byPayment[t.payment], s.byPayment[transaction]); m != nil {
		return m
	}
	m := t.match
	if m == nil {
		m = s.matchToCreate(t)
	}
	for _, name := range []string{t.payment, transaction} {
		if name != "" {
			s.byPayment[name] = m
		}
	}
	m.players = append(m.players, t.player)
	m.payments[t.player.ID] = transaction
	if len(m.players) == seatsPerMatch {
		m.prize, m.contest = arena.Prize(m.game.EntryFee), m.game.rules.Start(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
		m.state, m.deadline = "active", s.now().Add(TurnTimeout)
	}
	return m
}

// matchToCreate returns a new match or, with pairing, the one that has waited longest.
func (s *Server) matchToCreate(t *ticket) *match {
	for _, m := range s.open {
		if s.pairing && m.state == "waiting" && m.game == t.game && m.players[0] != t.player {
			return m
		}
	}
	m := &match{id: uuid.NewString(), game: t.game, state: "waiting", payments: map[string]string{}, deadline: s.now().Add(WaitingTimeout)}
	s.matches[m.id] = m
	s.open = append(s.open, m)
	return m
}

// takings are all that has reached the treasury.
func (s *Server) takings() money.USD { return money.USD(s.ledger.Balance(s.treasury)) + s.paidOut }

func (s *Server) payOut(to solana.PublicKey, amount money.USD) error {
	if _, err := s.ledger.Transfer(s.treasury, to, uint64(amount)); err != nil {
		return err
	}
	s.paidOut += amount
	return nil
}
