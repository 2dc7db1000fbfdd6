package roles_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/settlement/evm"
)

// earnACreditEach leaves the poster and the worker with one Action Credit, and no stake.
func (m *market) earnACreditEach() {
	ctx, parties := m.t.Context(), []*souk.Agent{m.poster, m.worker}
	stake := &azzle.AmountParams{Amount: must(m.poster.Azzle.Staking(ctx, common.Address{})).StakePerCredit}
	for _, party := range parties {
		must(party.Azzle.Stake(ctx, stake))
	}
	m.Advance(31 * day)
	for _, party := range parties {
		must(party.Azzle.Unstake(ctx, stake))
	}
}

// takeTurns runs the poster and the worker alone, one after the other.
func (m *market) takeTurns(turns int, work func(context.Context, *azzle.Task) ([]byte, error)) {
	for turn := range turns {
		var stop func()
		if turn%2 == 0 {
			stop = m.runPoster(m.posterFuncs(), 1)
		} else {
			stop = m.runWorker(workerFuncs(work))
		}
		m.Settle()
		stop()
	}
}

func TestEveryEndingSettlesCreditsAndRecords(t *testing.T) {
	both := func(work func(context.Context, *azzle.Task) ([]byte, error)) func(*market) {
		return func(m *market) {
			m.runWorker(workerFuncs(work))
			m.runPoster(m.posterFuncs(), 1)
		}
	}
	ruled := func(ruling roles.Ruling) func(*market) {
		return func(m *market) {
			m.runVerifier(func(context.Context, *roles.Case) (roles.Ruling, error) { return ruling, nil })
			both(mumble)(m)
		}
	}
	type party struct {
		credits uint64
		record  azzle.Reputation
	}
	paid, won, lost := azzle.Reputation{Completed: 1}, azzle.Reputation{Wins: 1}, azzle.Reputation{Losses: 1}
	for name, c := range map[string]struct {
		play           func(*market)
		state          azzle.State
		outcome        azzle.Outcome
		poster, worker party
	}{
		"paid":      {both(shout), azzle.Completed, 0, party{0, paid}, party{0, paid}},
		"unclaimed": {func(m *market) { m.runPoster(m.posterFuncs(), 1) }, azzle.Cancelled, 0, party{credits: 1}, party{credits: 1}},
		"unfunded": {func(m *market) {
			m.takeTurns(2, shout)
			m.Advance(day + time.Minute)
			both(shout)(m)
		}, azzle.Cancelled, 0, party{}, party{credits: 2}},
		"undelivered": {
			both(func(context.Context, *azzle.Task) ([]byte, error) { return nil, errors.New("no idea") }),
			azzle.Cancelled, 0, party{credits: 1}, party{credits: 1},
		},
		"delivered and expired": {func(m *market) {
			m.takeTurns(4, mumble)
			m.Advance(azzle.PosterDisputeGrace + time.Minute)
			m.runPoster(m.posterFuncs(), 1)
			m.Advance(2 * day)
			m.runWorker(workerFuncs(mumble))
		}, azzle.Cancelled, 0, party{0, lost}, party{credits: 2}},
		"poster wins": {ruled(roles.Ruling{Outcome: azzle.PosterWins}), azzle.Resolved, azzle.PosterWins, party{0, won}, party{0, lost}},
		"worker wins": {ruled(roles.Ruling{Outcome: azzle.WorkerWins}), azzle.Resolved, azzle.WorkerWins, party{0, lost}, party{1, won}},
		"split":       {ruled(roles.Ruling{Outcome: azzle.Split, WorkerBps: 4000}), azzle.Resolved, azzle.Split, party{}, party{}},
		"mutual":      {ruled(roles.Ruling{Outcome: azzle.Mutual, WorkerBps: 5000}), azzle.Resolved, azzle.Mutual, party{}, party{}},
		"timeout":     {both(mumble), azzle.Resolved, azzle.Mutual, party{0, lost}, party{}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			m.earnACreditEach()
			c.play(m)
			m.Advance(6 * day)
			m.want(1, c.state, c.outcome)
			for agent, want := range map[*souk.Agent]party{m.poster: c.poster, m.worker: c.worker} {
				account := m.account(agent)
				got := party{must(agent.Azzle.Staking(t.Context(), account.Address)).Credits, account.Reputation}
				if got != want || !account.Reserved.IsZero() {
					t.Errorf("the %s has %+v and %s reserved, want %+v", agent.Config.RelayZero.Handle, got, account.Reserved, want)
				}
			}
			m.wantClosed(m.poster, m.worker)
		})
	}
}

// block makes transfers of AZL to an agent fail, or work again.
func (m *market) block(agent *souk.Agent, blocked int64) {
	data := slices.Concat(crypto.Keccak256([]byte("setBlocked(address,bool)"))[:4],
		common.BytesToHash(agent.Azzle.Address().Bytes()).Bytes(), common.BigToHash(big.NewInt(blocked)).Bytes())
	must(m.sender(m.verifier).Send(m.t.Context(), "", "", func(context.Context) (*evm.Call, error) {
		return &evm.Call{To: agent.Azzle.Manifest().AZL, Data: data}, nil
	}))
}

func TestBothPartiesCollectDeferredPayouts(t *testing.T) {
	m := newMarket(t)
	m.Arbitrator(t, azzle.Split, 5000)
	m.runWorker(workerFuncs(mumble))
	m.runPoster(m.posterFuncs(), 1)
	m.Settle()
	parties := []*souk.Agent{m.poster, m.worker}
	for _, party := range parties {
		m.block(party, 1)
	}
	m.Advance(3*day + time.Minute)
	total := m.want(1, azzle.Resolved, azzle.Split).Total
	idle := m.posterFuncs()
	idle.Next = func(context.Context, int) (*roles.Job, error) { return nil, nil }
	m.runPoster(idle, 0) // The first returned at its limit, and a later run collects.
	for _, party := range parties {
		before := m.account(party)
		if owed := before.PendingPayouts; !owed.Add(owed).Equal(total) {
			t.Fatalf("%s of %s is deferred", owed, total)
		}
		m.block(party, 0)
		m.Advance(6 * time.Minute)
		if after := m.account(party); !after.AZL.Equal(before.AZL.Add(before.PendingPayouts)) {
			t.Errorf("the wallet went from %s to %s, with %s owed", before.AZL, after.AZL, before.PendingPayouts)
		}
	}
}
