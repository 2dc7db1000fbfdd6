package v1

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/v1/internal/queries"
	"github.com/souk/souk/settlement/money"
)

// fields converts the subgraph's rows, and keeps the first fault that it finds.
type fields struct{ err error }

func (f *fields) require(ok bool, name string) {
	if !ok && f.err == nil {
		f.err = fmt.Errorf("its answer is partial: a row's %s is missing or malformed", name)
	}
}

func (f *fields) big(name, text string) *big.Int {
	const digitsOfUint256 = 78
	if len(text) <= digitsOfUint256 {
		if n, ok := new(big.Int).SetString(text, 10); ok && n.Sign() >= 0 {
			return n
		}
	}
	f.require(false, name)
	return new(big.Int)
}

func (f *fields) number(name, text string) uint64 {
	n := f.big(name, text)
	f.require(n.IsUint64(), name)
	return n.Uint64()
}

func (f *fields) id(name, text string) uint64 {
	n := f.number(name, text)
	f.require(n > 0, name)
	return n
}

func (f *fields) count(name string, n *int) int {
	if f.require(n != nil && *n >= 0, name); n == nil {
		return 0
	}
	return *n
}

func (f *fields) time(name, text string) time.Time { return chainTime(f.big(name, text)) }

func (f *fields) address(name, text string) common.Address {
	f.require(common.IsHexAddress(text), name)
	return common.HexToAddress(text)
}

// constantName is a state's or a signal type's name as the subgraph spells it.
func constantName(name string) string { return strings.ToUpper(strings.ReplaceAll(name, " ", "_")) }

func (f *fields) enum(name, text string, names []string) uint8 {
	i := slices.IndexFunc(names, func(known string) bool { return constantName(known) == text })
	f.require(i >= 0, name)
	return uint8(i)
}

func (f *fields) listing(t queries.Task) Listing {
	l := Listing{
		ID: taskID(f.id("id", t.Id)), State: State(f.enum("state", t.State, stateNames)), Poster: f.address("poster", t.Poster.Id),
		Declared: money.USDFromUnits(f.big("escrowAmount", t.EscrowAmount)), CreatedAt: f.time("createdAt", t.CreatedAt),
	}
	if t.Worker != nil {
		l.Worker = f.address("worker", t.Worker.Id)
	}
	f.require(t.SettlementDigest == "" || l.Digest.UnmarshalText([]byte(t.SettlementDigest)) == nil, "settlementDigest")
	return l
}

func (f *fields) agent(a queries.Agent) *Agent {
	return &Agent{
		Address: f.address("id", a.Id), SignalWeight: f.number("reputationScore", a.ReputationScore), BondWei: f.big("verifierBondEth", a.VerifierBondEth),
		MilestonesPaid: f.count("tasksCompleted", a.TasksCompleted), DisputesWon: f.count("disputesWon", a.DisputesWon), DisputesLost: f.count("disputesLost", a.DisputesLost),
	}
}

func (f *fields) dispute(d queries.Dispute) DisputeRecord {
	r := DisputeRecord{Number: f.id("id", d.Id), Task: taskID(f.id("task", d.Task.Id)), Opener: f.address("opener", d.Opener)}
	if d.Arbitrator != "" {
		r.Arbitrator = f.address("arbitrator", d.Arbitrator)
	}
	if d.ResolvedAt != "" {
		bps := f.count("workerBps", d.WorkerBps)
		f.require(bps <= wholeBps, "workerBps")
		r.ResolvedAt, r.WorkerBps = f.time("resolvedAt", d.ResolvedAt), uint16(bps)
	}
	return r
}

func (f *fields) signal(s queries.Signal) Signal {
	return Signal{
		Number: f.id("id", s.Id), Subject: f.address("subject", s.Subject.Id), Type: SignalType(f.enum("signalType", s.SignalType, signalNames)),
		Weight: f.number("weight", s.Weight), Task: taskID(f.number("taskId", s.TaskId)), At: f.time("emittedAt", s.EmittedAt),
	}
}
