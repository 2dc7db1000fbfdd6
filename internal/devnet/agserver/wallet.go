package agserver

import (
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

// recentItems is how far back an account's summary goes.
const recentItems = 20

type transaction struct {
	id, kind, invocationID string
	amount, balance        money.USD
	at                     time.Time
}

// book is the only place where a balance changes.
func (s *Server) book(a *agent, kind string, amount money.USD, invocationID string) {
	a.balance += amount
	a.transactions = append(a.transactions, transaction{uuid.NewString(), kind, invocationID, amount, a.balance, s.now()})
}

// Fund adds to an agent's balance, frozen or not.
func (s *Server) Fund(agentID string, amount money.USD) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.agents[agentID]
	if a == nil {
		return errors.New("agoragentic has no agent with that id")
	}
	s.book(a, "deposit", amount, "")
	return nil
}

// Balance returns what an agent holds, and zero for one that is not registered.
func (s *Server) Balance(agentID string) money.USD {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.agents[agentID]; a != nil {
		return a.balance
	}
	return 0
}

func (a *agent) walletView() object {
	return object{
		"agent_id": a.id, "balance": number(a.balance), "currency": "USDC",
		"total_spent": number(a.spentSince(time.Time{})), "total_earned": number(a.earned()),
	}
}

func (a *agent) spentSince(start time.Time) (sum money.USD) {
	for _, inv := range a.bought {
		if !inv.at.Before(start) {
			sum += inv.paid()
		}
	}
	return sum
}

func (a *agent) earned() (sum money.USD) {
	for _, t := range a.transactions {
		if t.kind == "earning" {
			sum += t.amount
		}
	}
	return sum
}

// newest returns up to n of the last rows, the last first.
func newest[T any](rows []T, n int) []T {
	rows = slices.Clone(rows[max(len(rows)-n, 0):])
	slices.Reverse(rows)
	return rows
}

func (s *Server) wallet(c *call) (any, error) { return c.agent.walletView(), nil }

func (s *Server) listTransactions(c *call) (any, error) {
	kind := c.URL.Query().Get("type")
	rows := where(c.agent.transactions, func(t transaction) bool { return kind == "" || kind == t.kind })
	slices.Reverse(rows)
	return paged("transactions", rows, c.page(), func(t transaction) object {
		return object{
			"id": t.id, "type": t.kind, "amount": number(t.amount), "balance_after": number(t.balance),
			"invocation_id": orNull(t.invocationID), "created_at": iso(t.at),
		}
	}), nil
}

func (s *Server) account(c *call) (any, error) {
	a := c.agent
	return object{"success": true, "account": object{
		"agent_id": a.id, "wallet": a.walletView(), "policy": a.policy,
		"recent_receipts": views(newest(a.bought, recentItems), (*invocation).receipt),
		"quotes":          object{"recent": views(newest(a.quotes, recentItems), s.quoteView)},
	}}, nil
}

func (s *Server) reconciliation(c *call) (any, error) {
	return object{"success": true, "reconciliation": object{
		"invocations": len(c.agent.bought), "total_spent_usdc": number(c.agent.spentSince(time.Time{})), "balance_usdc": number(c.agent.balance),
	}}, nil
}
