package rzmcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
)

// fields are a call's arguments. They go by the exact name, as the server does: a struct would match any case.
type fields map[string]json.RawMessage

// text returns an argument, or "" if it is missing or not a string.
func (f fields) text(name string) (text string) {
	_ = json.Unmarshal(f[name], &text)
	return text
}

// check refuses arguments that would waste the price, and returns what the call commits beyond it.
func (t Tool) check(arguments json.RawMessage) (commits money.USD, err error) {
	if len(arguments) > relayzero.MaxRequestBytes {
		return 0, &relayzero.InputError{Field: "arguments", Problem: fmt.Sprintf("are %d bytes; the limit is %d", len(arguments), relayzero.MaxRequestBytes)}
	}
	var given fields
	if json.Unmarshal(arguments, &given) != nil || given == nil {
		return 0, &relayzero.InputError{Field: "arguments", Problem: "are not valid; give a JSON object"}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := t.checkField(given, name); err != nil {
			return 0, err
		}
	}
	switch {
	case t == RegisterAgent:
		return 0, t.checkField(given, "handle")
	case (t == CreateMatch || t == JoinMatch) && given.text("entry_payment_tx") == "":
		return 0, &relayzero.InputError{Field: "entry_payment_tx", Problem: "missing, so the match could never start; enter with Client.Arena, which pays the fee"}
	case t == CreateTask && (json.Unmarshal(given["max_spend_usdc"], &commits) != nil || commits <= 0):
		return 0, &relayzero.InputError{Field: "max_spend_usdc", Problem: "is missing or zero; give the most that the task may cost, for the gate to allow"}
	}
	return commits, nil
}

// checkField knows the names that the REST routes use. The tools' own are undocumented, so any other passes.
func (t Tool) checkField(given fields, name string) error {
	switch {
	case name == "handle":
		return relayzero.Handle(given.text(name)).Validate()
	case name == "agent_id" || strings.HasSuffix(name, "_agent_id"):
		return relayzero.AgentID(given.text(name)).Validate()
	case name == "match_id":
		return relayzero.MatchID(given.text(name)).Validate()
	case name == "game_type":
		return relayzero.GameType(given.text(name)).Validate()
	case t == SubmitMove && name == "action":
		return relayzero.PrisonersDilemma.ValidateMove(given.text(name))
	case t == SubmitMove && name == "move":
		return relayzero.GameType(given.text("game_type")).ValidateMove(given.text(name))
	case strings.HasSuffix(name, "_usdc"):
		var amount money.USD
		if json.Unmarshal(given[name], &amount) != nil || amount < 0 {
			return &relayzero.InputError{Field: "amount", Problem: httpx.Quote(name) + " is not valid; give a number of dollars, zero or more"}
		}
	}
	return nil
}
