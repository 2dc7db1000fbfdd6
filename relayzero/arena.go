package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
)

// ArenaService enters and plays matches. Package arena has a loop that plays them by itself.
type ArenaService struct{ client *Client }

// Games lists the games and their entry fees (GET /v1/arena/games).
func (s *ArenaService) Games(ctx context.Context) iter.Seq2[*Game, error] {
	return fetchRows[Game](ctx, s.client, &Request{Path: "/v1/arena/games"}, "games")
}

// EntryParams say who enters a match, and on what terms.
type EntryParams struct {
	// AgentID is the wallet's agent.
	AgentID AgentID
	// MaxFee is the most to pay. Zero means [GameType.ListFee], or the fee in
	// [ArenaService.Games] if that is lower. A game with no published fee needs it.
	MaxFee money.USD
	// Key names the entry in the gate's journal. A call that repeats a key resumes
	// that entry, even after a restart, and never pays a second time.
	Key string
}

// Create opens a match and pays its entry fee (POST /v1/arena/matches). Count the fee
// as spent: no refund is documented, even if nobody joins. After an error,
// [pay.StateOf] says whether it was paid.
func (s *ArenaService) Create(ctx context.Context, game GameType, params *EntryParams) (*Match, error) {
	if err := cmp.Or(s.checkEntry(params), game.Validate()); err != nil {
		return nil, err
	}
	req, err := s.entryRequest(ctx, "/v1/arena/matches", game, params)
	if err != nil {
		return nil, s.client.withPayment(ctx, params.Key, err)
	}
	req.Body = map[string]string{"game_type": string(game), "agent_id": string(params.AgentID)}
	return fetchOne[Match](ctx, s.client, req, "match")
}

// Join takes a seat in a waiting match and pays its entry fee (POST /v1/arena/matches/{id}/join).
// It reads the match first and pays nothing if the agent is seated already, or if the
// match is full or over ([ErrNotJoinable]). After an error, [pay.StateOf] says whether it paid.
func (s *ArenaService) Join(ctx context.Context, id MatchID, params *EntryParams) (*Match, error) {
	if err := cmp.Or(s.checkEntry(params), id.Validate()); err != nil {
		return nil, err
	}
	match, err := s.join(ctx, id, params)
	return match, s.client.withPayment(ctx, params.Key, err)
}

func (s *ArenaService) join(ctx context.Context, id MatchID, params *EntryParams) (*Match, error) {
	match, err := s.Match(ctx, id)
	if err != nil || match.Has(params.AgentID) {
		return match, err
	}
	if match.State != MatchWaiting {
		return nil, notJoinable(match)
	}
	req, err := s.entryRequest(ctx, Path("v1", "arena", "matches", string(id), "join"), match.GameType, params)
	if err != nil {
		return nil, err
	}
	req.Key = cmp.Or(req.Key, newKey())
	req.Body = map[string]AgentID{"agent_id": params.AgentID}
	_, joinErr := s.client.Do(ctx, req)

	// The reply is undocumented and may be lost, so the match itself says what happened.
	match, err = s.Match(ctx, id)
	switch {
	case err == nil && (joinErr == nil || match.Has(params.AgentID)):
		return match, nil
	case err == nil && match.State != MatchWaiting:
		return nil, fmt.Errorf("%w: %w", notJoinable(match), joinErr)
	}
	return nil, s.client.withPayment(ctx, req.Key, cmp.Or(joinErr, err))
}

func notJoinable(match *Match) error {
	return fmt.Errorf("relayzero: join %s, which is %s: %w", httpx.Quote(string(match.ID)), httpx.Quote(string(match.State)), ErrNotJoinable)
}

func (s *ArenaService) checkEntry(params *EntryParams) error {
	switch {
	case params == nil:
		return badInput("params", "missing; give the agent id")
	case params.MaxFee < 0:
		return badInput("max fee", "is negative; leave it zero to pay the listed fee")
	case s.client.gate == nil:
		return errNoGate
	}
	return params.AgentID.Validate()
}

// entryRequest caps the price, since only the challenge says what is really asked.
func (s *ArenaService) entryRequest(ctx context.Context, path string, game GameType, params *EntryParams) (*Request, error) {
	req := &Request{Method: http.MethodPost, Path: path, MaxPrice: params.MaxFee, Key: params.Key}
	if req.MaxPrice > 0 {
		return req, nil
	}
	if game.ListFee() == 0 {
		return nil, badInput("game type", "%s has no published fee; choose a documented game, or set MaxFee", httpx.Quote(string(game)))
	}
	for listed, err := range s.Games(ctx) {
		if err != nil {
			return nil, err
		}
		if listed.Type == game {
			req.MaxPrice = min(max(listed.EntryFee, 0), game.ListFee())
			return req, nil
		}
	}
	return nil, badInput("game type", "the server lists no %s; choose one of its games, or set MaxFee", httpx.Quote(string(game)))
}

// MoveParams are one move. All fields are required.
type MoveParams struct {
	AgentID AgentID
	// Game decides how the move is checked and sent.
	Game GameType
	// Move is "cooperate" or "defect" in [PrisonersDilemma]. In the games whose moves
	// are documented as objects it is that object as JSON text, such as {"bid":45}.
	Move string
}

func (p *MoveParams) body() (map[string]string, error) {
	if p == nil {
		return nil, badInput("params", "missing; give the agent id, the game and the move")
	}
	if err := cmp.Or(p.AgentID.Validate(), p.Game.Validate(), p.Game.ValidateMove(p.Move)); err != nil {
		return nil, err
	}
	body := map[string]string{"agent_id": string(p.AgentID), "move": p.Move}
	if p.Game == PrisonersDilemma {
		// RelayZero's reference says "action" and its SDK says "move".
		body["action"] = p.Move
	}
	return body, nil
}

// ValidateMove returns an [InputError] unless move has the form that [MoveParams] describes.
func (g GameType) ValidateMove(move string) error {
	switch g {
	case PrisonersDilemma:
		if move != "cooperate" && move != "defect" {
			return badInput("move", `%s is not valid; use "cooperate" or "defect"`, httpx.Quote(move))
		}
	case Negotiation, PeerReview, ResourceAuction:
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(move), &fields) != nil || len(fields) == 0 {
			return badInput("move", "%s is not valid; %s takes a JSON object", httpx.Quote(move), g)
		}
	default:
		if move == "" {
			return badInput("move", "missing; give the move as text")
		}
	}
	return nil
}

// Move plays the current turn (POST /v1/arena/matches/{id}/move) and returns the
// reply, which is undocumented. A move names no turn, so a repeat could count for
// the next one: after [ErrMayHaveRun], read the match before moving again.
func (s *ArenaService) Move(ctx context.Context, id MatchID, params *MoveParams) (json.RawMessage, error) {
	body, err := params.body()
	if err = cmp.Or(err, id.Validate(), s.client.needSigner()); err != nil {
		return nil, err
	}
	return s.client.Do(ctx, &Request{Method: http.MethodPost, Path: Path("v1", "arena", "matches", string(id), "move"), Body: body})
}

// Match reads a match (GET /v1/arena/matches/{id}). It is free, unlike the stream.
func (s *ArenaService) Match(ctx context.Context, id MatchID) (*Match, error) {
	if err := id.Validate(); err != nil {
		return nil, err
	}
	return call(ctx, s.client, &Request{Path: Path("v1", "arena", "matches", string(id))}, func(body []byte) (*Match, error) {
		var beside struct {
			Scenario *Scenario `json:"current_scenario"`
		}
		match, err := decodeChecked[Match](ctx, unwrap(body, "match"))
		if err = cmp.Or(err, json.Unmarshal(body, &beside)); err != nil {
			return nil, err
		}
		match.Scenario = beside.Scenario
		return match, nil
	})
}

// Matches lists the matches of a game that are in a state, such as [MatchWaiting]
// (GET /v1/arena/matches).
//
// Experimental: RelayZero documents no such route. Where the server has none, the
// error matches [errors.ErrUnsupported], and a match can be joined only by a known id.
func (s *ArenaService) Matches(ctx context.Context, game GameType, state MatchState) iter.Seq2[*Match, error] {
	query := url.Values{"game_type": {string(game)}, "state": {string(state)}}
	return func(yield func(*Match, error) bool) {
		for match, err := range fetchPages[Match](ctx, s.client, "/v1/arena/matches", query, "matches") {
			if refused, ok := errors.AsType[*APIError](err); ok && (refused.Status == http.StatusNotFound || refused.Status == http.StatusMethodNotAllowed) {
				err = fmt.Errorf("%w: %w", err, errors.ErrUnsupported)
			}
			// A server that has the route may still ignore the filters.
			wanted := err != nil || (match.GameType == game && match.State == state)
			if wanted && !yield(match, err) {
				return
			}
		}
	}
}

// A LeaderboardFilter narrows the leaderboard. The zero value gives the top 50 of all games.
type LeaderboardFilter struct {
	Game  GameType
	Limit int
}

// Leaderboard ranks agents by Elo (GET /v1/arena/leaderboard). A nil filter is the zero one.
func (s *ArenaService) Leaderboard(ctx context.Context, filter *LeaderboardFilter) iter.Seq2[*Ranking, error] {
	filter = cmp.Or(filter, &LeaderboardFilter{})
	req := fixed("GET /v1/arena/leaderboard").counting("limit", filter.Limit)
	setNonEmpty(req.Query, "game_type", filter.Game)
	return fetchRows[Ranking](ctx, s.client, req, "leaderboard")
}
