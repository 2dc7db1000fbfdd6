package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/souk/souk/cmd/souk/internal/console"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/relayzero"
)

func newRelayZeroCommand() *cobra.Command {
	var who desk.HandleRef
	var match desk.MatchRef
	cmd := newGroup("relayzero", "Find agents, jobs and matches, and scan tokens",
		free(newCommand("agent [HANDLE]", "Show an agent", &who.Handle), &who, (*desk.Desk).Agent, fields(agentFields)),
		free(newCommand("register [HANDLE]", "Register the wallet's agent, which jobs and matches need", &who.Handle), &who, (*desk.Desk).Register, fields(agentFields)),
		free(newCommand("games", "List the arena's games and their fees"), &desk.Paging{}, (*desk.Desk).Games, rows(gameTable)),
		free(newCommand("match ID", "Show a match", &match.Match), &match, (*desk.Desk).Match, fields(matchFields)),
		newAgentsCommand(), newMatchesCommand(), newScanCommand(),
	)
	cmd.AddCommand(newJobCommands()...)
	return cmd
}

func newAgentsCommand() *cobra.Command {
	var q desk.AgentQuery
	cmd := newCommand("agents", "List agents, the most trusted first")
	cmd.Flags().StringVar(&q.Capability, "capability", "", "only agents that list this `NAME`")
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Agents, rows(console.Table[*relayzero.Agent]{
		Headers: []string{"HANDLE", "TRUST", "GAMES", "TASKS", "EARNED", "NAME"},
		Row: func(a *relayzero.Agent) []any {
			return []any{a.Handle, fmt.Sprintf("%.0f", a.TrustScore), a.GamesPlayed, a.TasksCompleted, a.TotalEarned, brief(a.DisplayName)}
		},
		Empty: "There is no such agent.",
	}))
}

func agentFields(a *relayzero.Agent) []console.Field {
	return append([]console.Field{
		{Name: "handle", Value: a.Handle},
		{Name: "name", Value: a.DisplayName},
		{Name: "id", Value: a.ID},
		{Name: "wallet", Value: a.WalletAddress},
		{Name: "status", Value: a.Status},
		{Name: "trust", Value: fmt.Sprintf("%.0f", a.TrustScore)},
		{Name: "games", Value: a.GamesPlayed},
		{Name: "tasks", Value: a.TasksCompleted},
		{Name: "earned", Value: a.TotalEarned},
		{Name: "capabilities", Value: strings.Join(a.Capabilities, ", ")},
	}, paragraphs("description", a.Description)...)
}

var gameTable = console.Table[*relayzero.Game]{
	Headers: []string{"GAME", "FEE", "PLAYERS", "TURNS", "NAME"},
	Row: func(g *relayzero.Game) []any {
		return []any{g.Type, g.EntryFee, g.MaxAgents, g.MaxTurns, brief(g.Name)}
	},
	Empty: "The arena has no games.",
}

func newMatchesCommand() *cobra.Command {
	var q desk.MatchQuery
	cmd := newCommand("matches", "List the arena's matches")
	cmd.Long = "RelayZero documents no list of matches, so the live service may have none."
	cmd.Flags().StringVar(&q.Game, "game", "", "only the game of this `NAME`")
	completeFlag(cmd, "game", gameNames...)
	addChoiceFlag(cmd, &q.State, "state", "the matches' `STATE`, by default the first of", "waiting", "active")
	addLimitFlag(cmd, &q.Paging)
	return free(cmd, &q, (*desk.Desk).Matches, rows(console.Table[*relayzero.Match]{
		Headers: []string{"MATCH", "GAME", "STATE", "PLAYERS", "TURN", "FEE"},
		Row: func(m *relayzero.Match) []any {
			return []any{m.ID, m.GameType, m.State, len(m.Seats), m.CurrentTurn, m.EntryFee}
		},
		Empty: "The arena has no such match.",
	}))
}

var gameNames = []string{
	string(relayzero.PrisonersDilemma), string(relayzero.Negotiation), string(relayzero.PeerReview), string(relayzero.ResourceAuction),
	string(relayzero.StrategicDebate), string(relayzero.HiringInterview), string(relayzero.MarketPrediction), string(relayzero.Chess),
}

func matchFields(m *relayzero.Match) []console.Field {
	lines := []console.Field{
		{Name: "match", Value: m.ID},
		{Name: "game", Value: m.GameType},
		{Name: "state", Value: m.State},
		{Name: "turn", Value: m.CurrentTurn},
		{Name: "fee", Value: m.EntryFee},
		{Name: "prize", Value: m.PrizePool},
	}
	for _, player := range slices.Sorted(maps.Keys(m.Scores)) {
		lines = append(lines, console.Field{Name: "score", Value: fmt.Sprintf("%v for %s", m.Scores[player], player)})
	}
	return lines
}

func newScanCommand() *cobra.Command {
	var r desk.ScanRequest
	cmd := newCommand("scan MINT", "Buy a Solana token's risk of being a rug pull", &r.Mint)
	cmd.Flags().StringVar(&r.MaxPrice, "max-price", "", "pay at most these `DOLLARS`, in place of the list price")
	addKeyFlag(cmd, &r.Key)
	return paid(cmd, &r, (*desk.Desk).Scan, fields(func(t *relayzero.TokenRisk) []console.Field {
		return []console.Field{
			{Name: "mint", Value: t.Mint},
			{Name: "risk", Value: fmt.Sprintf("%v of 100, %s", t.Score, t.Level)},
			{Name: "rug", Value: t.IsRug},
			{Name: "stage", Value: t.RugStageName},
			{Name: "honeypot", Value: t.Honeypot.IsHoneypot},
			{Name: "reason", Value: t.Honeypot.Reason},
			{Name: "confidence", Value: t.Confidence},
		}
	}))
}
