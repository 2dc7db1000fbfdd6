package rzserver

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/souk/souk/relayzero/arena"
	"github.com/souk/souk/settlement/money"
)

const (
	// TurnTimeout is how long a turn may last. Assumed.
	TurnTimeout = 5 * time.Minute
	// WaitingTimeout is how long a match waits for its second player. Assumed.
	WaitingTimeout = time.Hour

	platformFeePercent = 7
)

type match struct {
	id       string
	game     *game
	state    string
	players  []*agent
	payments map[string]string // agent id to transaction
	contest  *arena.Contest    // nil until both seats are taken
	deadline time.Time
	prize    money.USD
	winner   *agent
}

// now returns the turn that is being played, from seat 0's side.
func (m *match) now() arena.Turn {
	if m.contest == nil {
		return arena.Turn{}
	}
	position := m.contest.Position(0)
	return *position.Now()
}

// turn stays at the last one played once the match is over.
func (m *match) turn() int {
	if m.state == "completed" {
		return m.now().Number - 1
	}
	return m.now().Number
}

func (s *Server) view(m *match) object {
	now := m.now()
	seats, scores, payments := []object{}, object{}, m.payments
	for seat, player := range m.players {
		seats = append(seats, object{"agent_id": player.ID, "seat": seat, "ready": true})
		scores[player.ID] = [...]float64{now.Mine, now.Theirs}[seat]
	}
	// As on RelayZero, a waiting match shows no sign that its creator paid.
	if m.state == "waiting" {
		payments = map[string]string{}
	}
	view := object{
		"id": m.id, "game_type": m.game.Type, "state": m.state, "agents": seats, "current_turn": m.turn(), "scores": scores,
		"entry_fee_usdc": m.game.EntryFee, "prize_pool_usdc": m.prize, "entry_payments": payments,
	}
	if m.winner != nil && !s.documentedOnly {
		view["winner_id"] = m.winner.ID
	}
	if now.Table.Scenario = nil; now.Table != (arena.Table{}) && m.state == "active" && !s.documentedOnly {
		view["game_state"] = now.Table
	}
	return view
}

func (s *Server) matchInPath(c *call) (*match, error) {
	m := s.matches[c.PathValue("id")]
	if m == nil {
		return nil, refusal{http.StatusNotFound, "Match not found"}
	}
	return m, nil
}

func (s *Server) showMatch(c *call) (any, error) {
	m, err := s.matchInPath(c)
	if err != nil {
		return nil, err
	}
	reply := object{"match": s.view(m)}
	if scenario := m.now().Table.Scenario; scenario != nil && m.state == "active" {
		reply["current_scenario"] = scenario
	}
	return reply, nil
}

func (s *Server) listMatches(c *call) (any, error) {
	query := c.URL.Query()
	page, err := readPage(query)
	if err != nil {
		return nil, err
	}
	state, gameType := query.Get("state"), query.Get("game_type")
	if state != "waiting" && state != "active" {
		return nil, badRequest("state must be waiting or active")
	}
	found := slices.DeleteFunc(slices.Clone(s.open), func(m *match) bool {
		return m.state != state || (gameType != "" && m.game.Type != gameType)
	})
	views := []object{}
	for _, m := range cut(found, page) {
		views = append(views, s.view(m))
	}
	return object{"matches": views}, nil
}

func (s *Server) move(c *call) (any, error) {
	player, actorErr := s.actor(c)
	m, matchErr := s.matchInPath(c)
	if err := cmp.Or(actorErr, matchErr); err != nil {
		return nil, err
	}
	seat := slices.Index(m.players, player)
	move, err := m.game.readMove(c)
	switch {
	case seat < 0:
		return nil, refusal{http.StatusForbidden, "Agent is not in this match"}
	case err != nil:
		return nil, err
	case m.state != "active":
		return nil, refusal{http.StatusConflict, "Match is not active"}
	case !m.contest.Awaits(seat):
		return nil, refusal{http.StatusConflict, "Already moved this turn"}
	}
	before := m.turn()
	if err := m.contest.Play(seat, move); err != nil {
		return nil, badRequest(err.Error())
	}
	if lead, over := m.contest.Result(); over {
		err = s.finish(m, "completed", lead)
	} else if m.turn() > before {
		m.deadline = s.now().Add(TurnTimeout)
	}
	return s.assumedReply(object{"match": s.view(m)}), err
}

// expire ends the matches whose time has run out.
func (s *Server) expire() error {
	now := s.now()
	var failures []error
	for _, m := range s.open {
		switch {
		case m == s.held || !now.After(m.deadline):
		case m.state == "waiting":
			m.state = "cancelled"
		case m.state == "active":
			// Whoever moved in the last turn wins, whatever the score. If neither did, it is a draw.
			failures = append(failures, s.finish(m, "timeout", m.owed(1)-m.owed(0)))
		}
	}
	s.open = slices.DeleteFunc(s.open, func(m *match) bool { return m.state != "waiting" && m.state != "active" })
	return errors.Join(failures...)
}

func (m *match) owed(seat int) (moves float64) {
	if m.contest.Awaits(seat) {
		return 1
	}
	return 0
}

// finish pays out a match. Seat 0 won if lead is positive, and seat 1 if it is negative.
func (s *Server) finish(m *match, state string, lead float64) error {
	m.state = state
	winners := m.players
	if lead != 0 {
		m.winner = m.players[0]
		if lead < 0 {
			m.winner = m.players[1]
		}
		winners = []*agent{m.winner}
	}
	rate(m, m.winner)
	share := m.prize / money.USD(len(winners))
	for _, player := range winners {
		if err := s.payOut(player.Wallet, share); err != nil {
			return err
		}
		player.TotalEarned += share
		player.rankingIn(m.game).TotalEarned += share
	}
	return nil
}
