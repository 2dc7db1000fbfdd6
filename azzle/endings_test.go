package azzle_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/settlement/money"
)

// parties is one task's cast. Each method is a step, so that an ending reads as a list.
type parties struct {
	*world
	poster, worker, verifier, stranger *agent
	id                                 azzle.TaskID
}

func (w *world) parties() *parties {
	return &parties{world: w, poster: w.trader("poster"), worker: w.trader("worker"), verifier: w.agent("verifier"), stranger: w.agent("stranger")}
}

func (p *parties) claim()          { p.ok(p.worker.Claim(p.ctx, p.id)) }
func (p *parties) fund()           { p.ok(p.poster.Fund(p.ctx, p.id)) }
func (p *parties) deliver()        { p.ok(p.worker.MarkDelivered(p.ctx, p.id)) }
func (p *parties) complete()       { p.ok(p.poster.Complete(p.ctx, p.id)) }
func (p *parties) cancel()         { p.ok(p.poster.Cancel(p.ctx, p.id)) }
func (p *parties) posterDisputes() { p.ok(p.poster.OpenDispute(p.ctx, p.id, evidence)) }
func (p *parties) workerDisputes() { p.ok(p.worker.OpenDispute(p.ctx, p.id, evidence)) }

func (p *parties) pass(last time.Time) { p.check(p.chain.MineAt(last.Add(time.Second))) }

func (p *parties) expireBy(a *agent) {
	p.pass(a.task(p.id).ExpiresAfter())
	p.ok(a.Expire(p.ctx, p.id))
}

func (p *parties) posterExpires()   { p.expireBy(p.poster) }
func (p *parties) strangerExpires() { p.expireBy(p.stranger) }

func (p *parties) timeOut() {
	p.pass(p.poster.task(p.id).Dispute.RulingDeadline)
	p.ok(p.stranger.Timeout(p.ctx, p.id))
}

func release(dollars string) func(*parties) {
	return func(p *parties) { p.ok(p.poster.Release(p.ctx, p.id, p.poster.worth(dollars))) }
}

func rule(outcome azzle.Outcome, workerBps uint16) func(*parties) {
	return func(p *parties) {
		p.pass(p.poster.task(p.id).Dispute.EvidenceDeadline)
		p.ok(p.verifier.Rule(p.ctx, p.id, outcome, workerBps))
	}
}

func TestEveryEnding(t *testing.T) {
	type steps = []func(*parties)
	var (
		claim, fund, deliver           = (*parties).claim, (*parties).fund, (*parties).deliver
		posterDisputes, workerDisputes = (*parties).posterDisputes, (*parties).workerDisputes
		posterExpires, strangerExpires = (*parties).posterExpires, (*parties).strangerExpires
		complete, cancel, timeOut      = (*parties).complete, (*parties).cancel, (*parties).timeOut
	)
	const none azzle.Outcome = 0
	// The access fee and the exit fee are equal, so fees are counted in that unit. The reward is $20.
	endings := []struct {
		name                   string
		steps                  steps
		state                  azzle.State
		outcome                azzle.Outcome
		posterFees, workerFees money.USD
		funded, earned         string
	}{
		{"complete", steps{claim, fund, deliver, complete}, azzle.Completed, none, 1, 1, "20", "20"},
		{"release in parts", steps{claim, fund, release("5"), release("20")}, azzle.Completed, none, 1, 1, "20", "20"},
		{"cancel, posted", steps{cancel}, azzle.Cancelled, none, 1, 0, "0", "0"},
		{"expire, posted", steps{strangerExpires}, azzle.Cancelled, none, 1, 0, "0", "0"},
		{"cancel, claimed", steps{claim, cancel}, azzle.Cancelled, none, 2, 1, "0", "0"},
		{"expire, claimed", steps{claim, strangerExpires}, azzle.Cancelled, none, 2, 1, "0", "0"},
		{"expire, undelivered", steps{claim, fund, posterExpires}, azzle.Cancelled, none, 1, 1, "20", "0"},
		{"expire, delivered", steps{claim, fund, deliver, strangerExpires}, azzle.Cancelled, none, 2, 1, "20", "0"},
		{"own expire, delivered", steps{claim, fund, release("5"), deliver, posterExpires}, azzle.Cancelled, none, 2, 1, "20", "5"},
		{"poster wins", steps{claim, fund, deliver, posterDisputes, rule(azzle.PosterWins, 0)}, azzle.Resolved, azzle.PosterWins, 1, 2, "20", "0"},
		{"worker wins", steps{claim, fund, deliver, workerDisputes, rule(azzle.WorkerWins, 10000)}, azzle.Resolved, azzle.WorkerWins, 2, 1, "20", "20"},
		{"split", steps{claim, fund, workerDisputes, rule(azzle.Split, 2500)}, azzle.Resolved, azzle.Split, 1, 1, "20", "5"},
		{"mutual", steps{claim, fund, posterDisputes, rule(azzle.Mutual, 5000)}, azzle.Resolved, azzle.Mutual, 1, 1, "20", "10"},
		{"timeout", steps{claim, fund, deliver, workerDisputes, timeOut}, azzle.Resolved, azzle.Mutual, 1, 1, "20", "0"},
	}
	inBothMarkets(t, func(w *world) {
		p, fee := w.parties(), pick(w, usd("6.25"), usd("0.625"))
		for _, e := range endings {
			w.Log(e.name)
			for _, a := range []*agent{p.poster, p.worker} {
				must(a.Ready(w.ctx, nil))(w)
			}
			posterBefore, workerBefore := p.poster.totals().Spend.Total, p.worker.totals().Spend.Total
			earnings := func() money.Amount {
				return p.worker.logged(w.manifest.EscrowVault, "Released(uint256,address,uint256)", 1)
			}
			earnedBefore := earnings()

			p.id = p.poster.post("20")
			equal(w, "the poster's worst case", p.poster.totals().Spend.Reserved, usd("20")+fee)
			for _, step := range e.steps {
				step(p)
			}
			// One side asks, twice, and the other leaves it to the gate.
			w.check(p.poster.CloseOut(w.ctx, p.id))
			w.check(p.poster.CloseOut(w.ctx, p.id))
			w.check(p.worker.Gate().Reconcile(w.ctx))

			task := p.poster.task(p.id)
			equal(w, "the state", task.State, e.state)
			equal(w, "the outcome", task.Outcome, e.outcome)
			same(w, "the worker's pay", earnings().Sub(earnedBefore), p.worker.worth(e.earned))
			equal(w, "the poster's spending", p.poster.totals().Spend.Total-posterBefore, e.posterFees*fee+usd(e.funded))
			equal(w, "the worker's spending", p.worker.totals().Spend.Total-workerBefore, e.workerFees*fee)
			p.poster.audit()
			p.worker.audit()
		}
		p.verifier.audit()
		equal(w, "the worker's reputation", p.worker.account().Reputation, azzle.Reputation{Completed: 2, Wins: 1, Losses: 1})
	})
}

func TestOwnEndingReleasesTheBudgetAtOnce(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	for _, end := range []func(){p.cancel, p.posterExpires, func() { p.fund(); p.complete() }, func() { p.fund(); release("20")(p) }} {
		p.id = p.claimed(p.poster, p.worker, "20")
		fails(t, p.poster.CloseOut(p.ctx, p.id), azzle.ErrWrongState, "is claimed")
		end()
		p.poster.audit()
	}
}

func TestActionCreditsAreNotCountedAsFees(t *testing.T) {
	inBothMarkets(t, func(w *world) {
		p, fee := w.parties(), pick(w, usd("6.25"), usd("0.625"))
		// The base stake earns one credit in 30 days.
		stake := tokens(pick[int64](w, 100_000_000, 10_000_000))
		p.worker.call(w.manifest.AZL, bindings.NewERC20().PackApprove(w.manifest.StakingVault, stake))
		p.worker.call(w.manifest.StakingVault, bindings.NewUnionStakingVaultV2().PackStake(stake))
		unfunded := w.claimed(p.poster, p.worker, "20")
		w.advance(31 * day)

		p.id = w.claimed(p.poster, p.worker, "20")
		equal(w, "the worker's spending", p.worker.totals().Spend.Total, fee)
		p.strangerExpires()
		w.ok(p.stranger.Expire(w.ctx, unfunded))
		for _, a := range []*agent{p.poster, p.worker} {
			w.check(a.Gate().Reconcile(w.ctx))
			a.audit()
		}
		equal(w, "the poster's two posts and one compensation", p.poster.totals().Spend.Total, 3*fee)
	})
}

func TestJournalMatchesTheChainAsPricesMove(t *testing.T) {
	p := newWorld(t, azzle.Standard).parties()
	p.setAZLPerDollar(2_718_281)
	p.id = must(p.poster.Post(p.ctx, &azzle.PostParams{Amount: p.poster.AZL().MustParse("31415926.535897932384626433"), Duration: day}))(t)
	p.setAZLPerDollar(1_414_213)
	p.claim()
	p.setAZLPerDollar(1_000_003)
	p.fund()
	p.workerDisputes()
	p.setOracleValid(false)
	rule(azzle.WorkerWins, 10000)(p)
	for _, a := range []*agent{p.poster, p.worker} {
		p.check(a.CloseOut(p.ctx, p.id))
		a.audit()
	}
}

func TestTaskPostedByOtherMeans(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	registry := bindings.NewTaskRegistryV2()
	for number := range uint64(2) {
		p.poster.call(p.manifest.TaskRegistry, registry.PackPost(p.poster.worth("20").Units(), uint64(p.chain.Now().Add(day).Unix())))
		p.ok(p.worker.Claim(p.ctx, p.poster.TaskID(number+1)))
	}
	p.ok(p.poster.Cancel(p.ctx, p.poster.TaskID(1)))
	equal(t, "the spending after a cancel", p.poster.totals().Spend.Total, usd("0.625"))

	// A task that is funded in part is funded to its total, and no further.
	p.id = p.poster.TaskID(2)
	p.poster.call(p.manifest.AZL, bindings.NewERC20().PackApprove(p.manifest.EscrowVault, p.poster.worth("5").Units()))
	p.poster.call(p.manifest.TaskRegistry, registry.PackFund(big.NewInt(2), p.poster.worth("5").Units()))
	fails(t, errOf(p.poster.Cancel(p.ctx, p.id)), azzle.ErrWrongState, "15000000 AZL is in escrow")
	p.fund()
	equal(t, "the state", p.poster.task(p.id).State, azzle.Active)
	equal(t, "the spending after funding", p.poster.totals().Spend.Total, usd("15.625"))
	equal(t, "what is reserved", p.poster.totals().Spend.Reserved, 0)
}

func TestEndingCountsOnlyOnceConfirmed(t *testing.T) {
	p := newWorld(t, azzle.Micro).parties()
	p.id = p.claimed(p.poster, p.worker, "20")
	p.worker.opts.Confirmations = 3
	p.worker.restart()
	p.cancel()
	for range 2 {
		p.check(p.worker.CloseOut(p.ctx, p.id))
		equal(t, "what is reserved", p.worker.totals().Spend.Reserved, usd("0.625"))
		p.check(p.chain.Mine())
	}
	p.check(p.worker.CloseOut(p.ctx, p.id))
	p.worker.audit()
}
