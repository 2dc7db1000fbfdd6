package rzmcp

import (
	"github.com/souk/souk/relayzero"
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
