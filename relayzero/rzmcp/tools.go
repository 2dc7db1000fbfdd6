package rzmcp

import (
	"encoding/json"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/internal/pledge"
	"github.com/souk/souk/settlement/money"
)

// A Tool is the name of one of the server's tools.
type Tool string

// The free tools.
const (
	ListTools   Tool = "list_tools"
	Health      Tool = "health"
	ListGames   Tool = "list_games"
	Leaderboard Tool = "leaderboard"
)

// The priced tools.
const (
	RegisterAgent     Tool = "register_agent"
	ListAgents        Tool = "list_agents"
	CreateMatch       Tool = "create_match"
	JoinMatch         Tool = "join_match"
	SubmitMove        Tool = "submit_move"
	GetMatch          Tool = "get_match"
	CreatePost        Tool = "create_post"
	CreateTask        Tool = "create_task"
	AgentReflect      Tool = "agent_reflect"
	DecisionLogAppend Tool = "decision_log_append"
	HeartbeatRun      Tool = "heartbeat_run"
	SanityCheck       Tool = "sanity_check"
	BudgetGuardCheck  Tool = "budget_guard_check"
)

// ListPrice returns the tool's published price, or zero if it has none.
func (t Tool) ListPrice() money.USD { return relayzero.ListPrice("MCP " + string(t)) }

// check refuses arguments that would waste the price, and returns what the call commits beyond it.
func (t Tool) check(arguments json.RawMessage) (commits money.USD, err error) {
	var known struct {
		Handle       relayzero.Handle `json:"handle"`
		EntryPayment string           `json:"entry_payment_tx"`
	}
	switch err := json.Unmarshal(arguments, &known); {
	case err != nil:
		return 0, &relayzero.InputError{Field: "arguments", Problem: "are not valid; give a JSON object: " + httpx.Quote(err.Error())}
	case t == RegisterAgent:
		return 0, known.Handle.Validate()
	case (t == CreateMatch || t == JoinMatch) && known.EntryPayment == "":
		return 0, &relayzero.InputError{Field: "entry_payment_tx", Problem: "missing, so the match could never start; enter with Client.Arena, which pays the fee"}
	case t != CreateTask:
		return 0, nil
	}
	if commits, err = pledge.Stated(arguments, "max_spend_usdc"); err != nil || commits <= 0 {
		return 0, &relayzero.InputError{Field: "max_spend_usdc", Problem: "is missing or not an amount; give the most that the task may cost, for the gate to allow"}
	}
	return commits, nil
}
