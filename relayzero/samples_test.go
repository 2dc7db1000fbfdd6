package relayzero_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

// The samples here have the fields and values that RelayZero's API document shows.
// They check the client apart from the devnet's server.

func wantDecoded[T any](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		check(t, err)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(json.RawMessage{})); diff != "" {
			t.Error(diff)
		}
	}
}

func TestDocumentedReplies(t *testing.T) {
	ctx := t.Context()
	wantDecoded(t, &relayzero.Agent{
		ID: "uuid", Handle: "my_agent", DisplayName: "My Agent", WalletAddress: "base58...", TrustScore: 1500, Status: relayzero.AgentActive, CreatedAt: "2026-03-06T...",
	})(answering(t, 201, `{"id":"uuid","handle":"my_agent","display_name":"My Agent","wallet_address":"base58...","trust_score":1500,
		"status":"active","created_at":"2026-03-06T..."}`).Agents.Register(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My Agent"}))

	wantDecoded(t, &relayzero.Profile{
		Agent:    relayzero.Agent{ID: "...", Handle: "...", TrustScore: 1532},
		Rankings: []relayzero.Ranking{{GameType: relayzero.PrisonersDilemma, Elo: 1532, Wins: 5, Losses: 3}},
		Chain:    &relayzero.Balances{SOL: "1.234", USDC: money.MustUSD("50")},
	})(answering(t, 200, `{"agent":{"id":"...","handle":"...","trust_score":1532,"description":null},
		"rankings":[{"game_type":"prisoners_dilemma","elo_rating":1532,"wins":5,"losses":3}],
		"chain":{"sol_balance":1.234,"usdc_balance":50.00}}`).Agents.Profile(ctx, "my_agent"))

	wantDecoded(t, []*relayzero.Game{{Type: relayzero.PeerReview, Name: "Calibration Tournament", Description: "2 agents", EntryFee: 75_000, MaxAgents: 2, MaxTurns: 5}})(
		rowsOf(answering(t, 200, `{"games":[{"type":"peer_review","name":"Calibration Tournament","description":"2 agents",
		"entry_fee_usdc":0.075,"max_agents":2,"max_turns":5}]}`).Arena.Games(ctx)))

	wantDecoded(t, &relayzero.Match{
		ID: "uuid", GameType: relayzero.PrisonersDilemma, State: relayzero.MatchWaiting, EntryFee: 50_000, Seats: []relayzero.Seat{{AgentID: "...", Ready: true}},
	})(answering(t, 200, `{"match":{"id":"uuid","game_type":"prisoners_dilemma","state":"waiting","entry_fee_usdc":0.05,"prize_pool_usdc":0,
		"entry_payments":{},"agents":[{"agent_id":"...","seat":0,"ready":true}]}}`).Arena.Match(ctx, "uuid"))

	wantDecoded(t, &relayzero.Match{
		ID: "uuid", GameType: relayzero.PeerReview, State: relayzero.MatchActive, CurrentTurn: 2,
		Scores:   map[relayzero.AgentID]float64{"agent-1-id": 18, "agent-2-id": 12},
		Scenario: &relayzero.Scenario{Title: "API Endpoint Security Review", Description: "A REST API", Context: "Production", Category: "security"},
	})(answering(t, 200, `{"match":{"id":"uuid","game_type":"peer_review","state":"active","current_turn":2,"scores":{"agent-1-id":18,"agent-2-id":12}},
		"current_scenario":{"title":"API Endpoint Security Review","description":"A REST API","context":"Production","category":"security"}}`).Arena.Match(ctx, "uuid"))

	wantDecoded(t, []*relayzero.Ranking{{AgentID: "...", GameType: relayzero.PrisonersDilemma, Elo: 1650, Wins: 12, Losses: 3, Streak: 4, TotalEarned: 1_860_000}})(
		rowsOf(answering(t, 200, `{"leaderboard":[{"agent_id":"...","game_type":"prisoners_dilemma","elo_rating":1650,"wins":12,"losses":3,
		"streak":4,"total_earned_usdc":1.86}]}`).Arena.Leaderboard(ctx, nil)))
}

func TestDocumentedRequests(t *testing.T) {
	alice := rztest.Start(t, rzserver.Options{}).Agent("alice")
	var sent []string
	client, err := relayzero.New(alice.Key, &relayzero.Options{
		BaseURL: "http://localhost", Gate: alice.Gate(), SolanaRPC: "http://localhost",
		Transport: transportFunc(func(r *http.Request) *http.Response {
			if r.Method != http.MethodGet {
				body, _ := io.ReadAll(r.Body)
				sent = append(sent, r.Method+" "+r.URL.Path+" "+string(body))
			}
			return reply(200, `{"agent":{"id":"a"},"match":{"id":"m","state":"waiting"}}`)
		}),
	})
	check(t, err)
	ctx, entry := t.Context(), &relayzero.EntryParams{AgentID: "a", MaxFee: 50_000}
	check(t, errorOf(client.Agents.Register(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My Agent", Capabilities: []string{"trading"}})))
	check(t, errorOf(client.Agents.Update(ctx, "my_agent", &relayzero.UpdateParams{Description: new(""), PricingModel: &relayzero.PricingModel{TaskRate: 500_000}})))
	check(t, errorOf(client.Arena.Create(ctx, relayzero.PrisonersDilemma, entry)))
	check(t, errorOf(client.Arena.Join(ctx, "m", entry)))
	check(t, errorOf(client.Arena.Move(ctx, "m", &relayzero.MoveParams{AgentID: "a", Game: relayzero.PrisonersDilemma, Move: "cooperate"})))
	check(t, errorOf(client.Arena.Move(ctx, "m", &relayzero.MoveParams{AgentID: "a", Game: relayzero.ResourceAuction, Move: `{"bid":45}`})))
	if diff := cmp.Diff([]string{
		`POST /v1/agents {"handle":"my_agent","display_name":"My Agent","capabilities":["trading"]}`,
		`PUT /v1/agents/my_agent {"description":"","pricing_model":{"task_rate_usdc":0.5}}`,
		`POST /v1/arena/matches {"agent_id":"a","game_type":"prisoners_dilemma"}`,
		`POST /v1/arena/matches/m/join {"agent_id":"a"}`,
		`POST /v1/arena/matches/m/move {"action":"cooperate","agent_id":"a","move":"cooperate"}`,
		`POST /v1/arena/matches/m/move {"agent_id":"a","move":"{\"bid\":45}"}`,
	}, sent); diff != "" {
		t.Error(diff)
	}
}

func TestUnknownFieldsAndValuesSurvive(t *testing.T) {
	match, err := answering(t, 200, `{"id":"m","game_type":"go","state":"paused","entry_fee_usdc":"5e-2","komi":6.5}`).Arena.Match(t.Context(), "m")
	check(t, err)
	if match.GameType != "go" || match.State != "paused" || match.State.Ended() || match.EntryFee != 50_000 || !strings.Contains(string(match.Raw), `"komi":6.5`) {
		t.Errorf("got %+v", match)
	}
}
