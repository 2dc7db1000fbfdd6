package v1_test

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

func TestNoCapOrPauseStrandsATask(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id, earned := poster.post("1", "2", "3", "4", "5"), worker.gains()
	w.ok(worker.Claim(w.ctx, id))
	for _, a := range []*agent{poster, worker} {
		a.policy.Spend.Total, a.policy.Gas.Total = money.Cent, ether.Units(common.Big1)
		a.restart()
		must(0, a.Gate().Pause(w.ctx, "audit"))(t)
	}
	fails(t, errOf(poster.Post(w.ctx, poster.params("1"))), pay.ErrRefused, "")

	w.ok(poster.PublishScope(w.ctx, id, "Count the stars."))
	w.ok(poster.Fund(w.ctx, id))
	w.ok(poster.Start(w.ctx, id))
	for i := range 4 {
		w.ok(worker.SubmitProof(w.ctx, id, i, hash))
		fails(t, errOf(worker.SubmitProof(w.ctx, id, i+1, hash)), azzle.ErrWrongState, "another proof is in review")
		w.ok(poster.AcceptMilestone(w.ctx, id, i))
	}
	task := worker.task(id)
	equal(t, "the task", fmt.Sprint(task.State, task.Locked, task.Milestones[3:], len(task.Proofs), task.Scope), "active 5 USDC [{4 USDC true} {5 USDC false}] 4Count the stars.")
	w.ok(poster.Complete(w.ctx, id))
	equal(t, "the worker's gain", earned(), "15")
	// A fee is $5, and 1,000 AZL that count as $1 where no oracle prices them.
	equal(t, "the poster's spending", poster.settled(), 21*money.Dollar)
	equal(t, "the worker's spending", worker.settled(), 6*money.Dollar)
}

func TestRepeatsAreFree(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	params := poster.params("10")
	params.Key = "report"
	run := func() {
		id := must(poster.Post(w.ctx, params))(t)
		var funders sync.WaitGroup
		for range 3 {
			funders.Go(func() { equal(t, "funding's error", errOf(poster.Fund(w.ctx, id)), nil) })
		}
		funders.Wait()
		w.start(poster, worker, id)
		w.ok(worker.SubmitProof(w.ctx, id, 0, hash))
		w.ok(poster.AcceptMilestone(w.ctx, id, 0))
		w.ok(poster.Complete(w.ctx, id))
		equal(t, "the funding", poster.task(id).Funded.Decimal(), "10")
	}
	run()
	poster.restart()
	worker.restart()
	defer poster.unsigned()()
	defer worker.unsigned()()
	run()
}

func TestModesWithoutMilestones(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	for _, p := range []v1.PostParams{
		{Mode: settlement.EscrowUpfront},
		{Mode: settlement.EscrowStreaming, StreamRate: poster.usdc("0.001")},
		{Mode: settlement.EscrowHourBlocks, HourBlockSize: 4},
	} {
		p.Amount, p.Duration = poster.usdc("12"), day
		id, earned := must(poster.Post(w.ctx, &p))(t), worker.gains()
		w.ok(poster.FundTo(w.ctx, id, poster.usdc("5")))
		fails(t, errOf(poster.FundTo(w.ctx, id, poster.usdc("13"))), azzle.ErrInvalid, "the reward is 12 USDC")
		w.start(poster, worker, id)
		w.ok(worker.SubmitProof(w.ctx, id, 0, hash))
		fails(t, errOf(poster.AcceptMilestone(w.ctx, id, 0)), azzle.ErrInvalid, "pay with Complete")
		w.ok(poster.Complete(w.ctx, id))
		task := poster.task(id)
		equal(t, "the task", fmt.Sprint(task.Mode, task.StreamRate.Units(), task.HourBlockSize), fmt.Sprint(p.Mode, p.StreamRate.Units(), p.HourBlockSize))
		equal(t, "the worker's gain", earned(), "12")
	}
}

func TestDismissAndLeave(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id, compensation := poster.post("10"), worker.gains()
	fails(t, errOf(worker.Leave(w.ctx, id)), azzle.ErrWrongState, "posted, not claimed")
	w.ok(worker.Claim(w.ctx, id))
	w.ok(poster.Dismiss(w.ctx, id, worker.Address()))
	equal(t, "the compensation", compensation(), "2.5")

	signedNothing := worker.unsigned()
	fails(t, errOf(worker.Claim(w.ctx, id)), azzle.ErrWrongState, "ClaimAgain")
	signedNothing()
	w.ok(worker.ClaimAgain(w.ctx, id))
	must(0, worker.Gate().Pause(w.ctx, "audit"))(t)
	w.ok(worker.Leave(w.ctx, id))
	w.ok(worker.Leave(w.ctx, id))
	equal(t, "the worker's spending", worker.settled(), 18*money.Dollar)
	equal(t, "its deposit", worker.account().Deposit.Decimal(), "55")
	equal(t, "the state", poster.task(id).State, v1.Posted)
}

func TestNoFeeIsPaidToQuitAnOverdueTask(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id := poster.post("10")
	w.ok(worker.Claim(w.ctx, id))
	w.advance(4 * day)
	defer poster.unsigned()()
	defer worker.unsigned()()
	fails(t, errOf(worker.Leave(w.ctx, id)), azzle.ErrTooLate, "no fee")
	fails(t, errOf(poster.Dismiss(w.ctx, id, worker.Address())), azzle.ErrTooLate, "no fee")
}

func TestALaggingNodeEndsNoCommitment(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id := poster.post("10")
	w.ok(worker.Claim(w.ctx, id))
	node := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.chain.Handler().ServeHTTP(rw, evmchain.WithQuirks(r, func(q *evmchain.Quirks) { q.Lag = 1 }))
	}))
	defer node.Close()
	for _, check := range []func(*v1.Client) error{
		func(other *v1.Client) error { return other.Gate().Reconcile(w.ctx) },
		func(other *v1.Client) error { return other.CloseOut(w.ctx, id) },
	} {
		chain := must(evm.Dial(w.ctx, evmchain.ChainID, []string{node.URL}, &evm.Options{Timeout: time.Minute, RetryFor: time.Nanosecond}))(t)
		err := check(must(v1.New(chain, w.manifest, &v1.Options{Sender: worker.sender(chain)}))(t))
		equal(t, "the commitments", len(must(worker.Gate().Commitments(w.ctx))(t)), 1)
		fails(t, err, evm.ErrBehind, "lacks block")
	}
}

func TestWorkInReviewIsPaidInFullAfterTheDeadline(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id := must(poster.Post(w.ctx, &v1.PostParams{Amount: poster.usdc("12"), Duration: day, Mode: settlement.EscrowHourBlocks, HourBlockSize: 4}))(t)
	earned := worker.gains()
	w.ok(worker.Claim(w.ctx, id))
	w.ok(poster.FundTo(w.ctx, id, poster.usdc("5")))
	w.ok(poster.Start(w.ctx, id))
	w.ok(worker.SubmitProof(w.ctx, id, 0, hash))
	w.advance(2 * day)
	w.ok(poster.Fund(w.ctx, id))
	w.ok(poster.Complete(w.ctx, id))
	equal(t, "the worker's gain", earned(), "12")
}

func TestFundingThatCannotBeFinishedIsNotBegun(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	unbudgeted, paidOut := poster.post("10"), poster.post("4", "6")
	w.ok(worker.Claim(w.ctx, paidOut))
	w.ok(poster.Start(w.ctx, paidOut))
	// Another program has posted both tasks, and funded one's first milestone alone.
	key := contracts.Named("poster").Key
	must(0, w.chain.Transact(key, w.manifest.USDC, nil, bindings.NewERC20().PackApprove(w.manifest.EscrowVault, big.NewInt(4e6))))(t)
	must(0, w.chain.Transact(key, w.manifest.TaskRegistry, nil, bindings.NewTaskRegistry().PackFundTask(common.Big2, big.NewInt(4e6))))(t)
	poster = w.agent("poster")
	poster.policy.Spend.Total = 8 * money.Dollar
	poster.restart()
	w.ok(worker.SubmitProof(w.ctx, paidOut, 0, hash))
	w.ok(poster.AcceptMilestone(w.ctx, paidOut, 0))

	defer poster.unsigned()()
	fails(t, errOf(poster.Fund(w.ctx, unbudgeted)), pay.ErrOverBudget, "")
	fails(t, errOf(poster.Fund(w.ctx, paidOut)), azzle.ErrWrongState, "first payout")
}

func TestTrustIgnoresAHireThatWasNeverFundedInFull(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	upfront := func(terms *settlement.Terms) {
		terms.EscrowMode, terms.MilestoneAmounts = settlement.EscrowUpfront, nil
	}
	short, neglected := must(poster.Hire(w.ctx, w.agree(poster, worker, upfront)))(t), must(poster.Hire(w.ctx, w.agree(poster, worker)))(t)
	w.ok(poster.FundTo(w.ctx, short, poster.usdc("0.000001")))
	w.ok(poster.Fund(w.ctx, neglected))
	w.advance(4 * day)
	w.ok(poster.Expire(w.ctx, short))
	w.ok(poster.Expire(w.ctx, neglected))
	equal(t, "the worker's jobs", must(poster.Trust(w.ctx, worker.Address()))(t).Jobs, 1)
}

func TestFundingIsNeverStranded(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	unfunded, funded, refund := poster.post("10"), poster.post("7"), poster.gains()
	w.ok(poster.Fund(w.ctx, funded))
	defer poster.unsigned()()
	fails(t, errOf(poster.FundTo(w.ctx, unfunded, poster.usdc("4"))), azzle.ErrInvalid, "all at once")
	fails(t, errOf(worker.Expire(w.ctx, unfunded)), azzle.ErrTooEarly, "wait")
	w.advance(4 * day)
	fails(t, errOf(poster.Fund(w.ctx, unfunded)), azzle.ErrTooLate, "deadline")
	fails(t, errOf(worker.Claim(w.ctx, funded)), azzle.ErrTooLate, "deadline")
	w.ok(worker.Expire(w.ctx, unfunded))
	w.ok(worker.Expire(w.ctx, funded))
	fails(t, errOf(poster.Fund(w.ctx, unfunded)), azzle.ErrWrongState, "keep the money for good")
	equal(t, "the poster's loss", refund(), "0")
	poster.settled()
}

func TestFundingThatLandsAfterAnExpiryIsNotLost(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	id, change := poster.post("10"), poster.gains()
	// The reward's own transfer is held up on its way to the node, until a stranger has expired the task.
	reward := hex.EncodeToString(bindings.NewTaskRegistry().PackFundTask(common.Big1, big.NewInt(10e6-1)))
	expire := sync.OnceFunc(func() {
		w.advance(4 * day)
		equal(t, "expiry's error", errOf(worker.Expire(w.ctx, id)), nil)
	})
	chain := w.dial(spy(func(request string) {
		if strings.Contains(request, "eth_sendRawTransaction") && strings.Contains(request, reward) {
			expire()
		}
	}))
	delayed := must(v1.New(chain, w.manifest, &v1.Options{Sender: poster.sender(chain)}))(t)
	fails(t, errOf(delayed.Fund(w.ctx, id)), azzle.ErrWrongState, "expired")
	equal(t, "the poster's loss", change(), "0")
}

func TestBadInputSignsNothing(t *testing.T) {
	w := newWorld(t)
	poster := w.agent("poster")
	defer poster.unsigned()()
	for text, edit := range map[string]func(*v1.PostParams){
		"add up to 3 USDC, but the amount is 4 USDC": func(p *v1.PostParams) { p.Amount = poster.usdc("4") },
		`the escrow mode is "hourly"`:                func(p *v1.PostParams) { p.Mode = "hourly" },
		"would ignore milestones":                    func(p *v1.PostParams) { p.Mode = settlement.EscrowUpfront },
		"needs milestones":                           func(p *v1.PostParams) { p.Mode, p.Milestones = settlement.EscrowMilestone, nil },
		"needs a stream rate":                        func(p *v1.PostParams) { p.Mode, p.Milestones = settlement.EscrowStreaming, nil },
		"milestone 1 is 0 USDC":                      func(p *v1.PostParams) { p.Milestones[1] = poster.usdc("0") },
		"this market's USDC":                         func(p *v1.PostParams) { p.Amount = poster.AZL().MustParse("3") },
		"either Deadline or Duration":                func(p *v1.PostParams) { p.Duration = 0 },
		"the deadline is":                            func(p *v1.PostParams) { p.Duration = -day },
		"at least a minute":                          func(p *v1.PostParams) { p.Duration = 3600 },
		"within two years":                           func(p *v1.PostParams) { p.Duration, p.Deadline = 0, time.Unix(time.Now().UnixMilli(), 0) },
		"at most 100":                                func(p *v1.PostParams) { *p = *poster.params(slices.Repeat([]string{"1"}, 101)...) },
	} {
		p := poster.params("1", "2")
		edit(p)
		fails(t, errOf(poster.Post(w.ctx, p)), azzle.ErrInvalid, text)
	}
	fails(t, errOf(poster.Post(w.ctx, poster.params("1"))), azzle.ErrDepositTooLow, "must be 25 USDC")
	v2 := azzle.TaskID{Market: azzle.Micro, Number: 1}
	fails(t, errOf(poster.Fund(w.ctx, v2)), azzle.ErrInvalid, "use package azzle")
	fails(t, errOf(poster.Task(w.ctx, v2)), azzle.ErrInvalid, "use package azzle")
	fails(t, errOf(poster.Claim(w.ctx, poster.TaskID(9))), azzle.ErrNoTask, "v1:9")

	w.manifest.EscrowVault = address("worker")
	poster.restart()
	fails(t, errOf(poster.Ready(w.ctx, nil)), azzle.ErrManifest, "EscrowVault")
}

func TestUnsoundTasksOfOthers(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	registry, key, forever := bindings.NewTaskRegistry(), contracts.Named("poster").Key, new(big.Int).Lsh(common.Big1, 255)
	agreed := w.agree(poster, worker)
	digest, deadline := must(agreed.Terms.Digest(settlement.LayoutV1))(t), new(big.Int).SetUint64(agreed.Terms.Deadline)
	send := func(to common.Address, data []byte) { must(0, w.chain.Transact(key, to, nil, data))(t) }
	send(w.manifest.AZL, bindings.NewERC20().PackApprove(w.manifest.TreasuryRouter, forever))
	send(w.manifest.TaskRegistry, registry.PackPostTask(w.manifest.USDC, big.NewInt(50e6), 1, hash, forever, []*big.Int{common.Big1}, common.Big0, common.Big0))
	send(w.manifest.TaskRegistry, registry.PackCreateTask(worker.Address(), w.manifest.AZL, big.NewInt(30e6), 1, digest, deadline, false, agreed.Terms.MilestoneAmounts, common.Big0, common.Big0))

	defer worker.unsigned()()
	equal(t, "the open tasks", len(must(collect(worker.OpenTasks(w.ctx, nil)))(t)), 0)
	equal(t, "the deadline's year", worker.task(worker.TaskID(1)).Deadline.Year(), 9999)
	fails(t, errOf(worker.Claim(w.ctx, worker.TaskID(1))), v1.ErrTerms, "add up to 0.000001 USDC")
	fails(t, errOf(worker.AcceptHire(w.ctx, worker.TaskID(2), agreed)), v1.ErrTerms, "its token")
	equal(t, "the value in another token", worker.task(worker.TaskID(2)).Value, 0)
}

func TestDirectHire(t *testing.T) {
	for name, invitations := range map[string]bool{"active at once": false, "invitation": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, setup{genesis: func(o *contracts.Options) { o.V1Invitations = invitations }})
			poster, worker := w.pair()
			agreed, earned := w.agree(poster, worker), worker.gains()
			forged := *agreed
			forged.WorkerSignature = agreed.PosterSignature
			fails(t, errOf(poster.Hire(w.ctx, &forged)), v1.ErrTerms, "the worker has not signed")

			inMilliseconds := w.agree(poster, worker, func(terms *settlement.Terms) { terms.Deadline *= 1000 })
			fails(t, errOf(poster.Hire(w.ctx, inMilliseconds)), azzle.ErrInvalid, "within two years")

			id := must(poster.Hire(w.ctx, agreed))(t)
			equal(t, "the id of a replay", must(poster.Hire(w.ctx, agreed))(t), id)
			equal(t, "invited", worker.task(id).Invited, invitations)
			if invitations {
				fails(t, errOf(poster.Fund(w.ctx, id)), azzle.ErrWrongState, "has not answered")
			}
			equal(t, "whether accepting was a transaction", must(worker.AcceptHire(w.ctx, id, agreed))(t) != nil, invitations)
			w.ok(poster.Fund(w.ctx, id))
			for i, total := range []string{"10", "30"} {
				w.ok(worker.SubmitProof(w.ctx, id, i, hash))
				w.ok(poster.AcceptMilestone(w.ctx, id, i))
				equal(t, "the worker's gain", earned(), total)
			}
			w.ok(poster.Complete(w.ctx, id))
			equal(t, "the poster's spending", poster.settled(), 30*money.Dollar)
			equal(t, "the worker's spending", worker.settled(), 0)

			unwanted := must(poster.Hire(w.ctx, w.agree(poster, worker)))(t)
			if _, err := worker.DeclineHire(w.ctx, unwanted); invitations {
				w.ok(nil, err)
				equal(t, "the state", poster.task(unwanted).State, v1.Expired)
			} else {
				fails(t, err, azzle.ErrWrongState, "can no longer be declined")
			}
			claimed := poster.post("1")
			w.ok(worker.Claim(w.ctx, claimed))
			equal(t, "whether a claim is an invitation", worker.task(claimed).Invited, false)
		})
	}
}

func TestArbitration(t *testing.T) {
	w := newWorld(t)
	poster, worker := w.pair()
	veteran, novice := w.agent("verifier"), w.agent("verifier2")
	must(novice.Ready(w.ctx, &v1.ReadyParams{Direct: true}))(t)
	abandoned, id := w.start(poster, worker, poster.post("10")), poster.post("40")
	w.ok(veteran.RegisterArbitrator(w.ctx, id))
	w.ok(novice.RegisterArbitrator(w.ctx, id))
	fails(t, errOf(novice.RegisterArbitrator(w.ctx, poster.post("1"))), azzle.ErrTooEarly, "last registration")
	equal(t, "the standbys", fmt.Sprint(must(worker.Standbys(w.ctx, id))(t)), fmt.Sprint([]common.Address{veteran.Address(), novice.Address()}))
	w.start(poster, worker, id)

	for _, a := range []*agent{poster, worker, veteran} {
		must(0, a.Gate().Pause(w.ctx, "audit"))(t)
	}
	earned, refunded := worker.gains(), poster.gains()
	w.ok(worker.OpenDispute(w.ctx, id, hash))
	w.ok(poster.OpenDispute(w.ctx, abandoned, hash))
	fails(t, errOf(worker.ProposeArbitrator(w.ctx, id, novice.Address())), v1.ErrIneligible, "tier 1 needs 50 points")
	fails(t, errOf(worker.ProposeArbitrator(w.ctx, abandoned, veteran.Address())), v1.ErrIneligible, "did not register")
	w.ok(worker.ProposeArbitrator(w.ctx, id, veteran.Address()))
	w.ok(poster.Escalate(w.ctx, id, 2))
	w.ok(poster.Escalate(w.ctx, id, 2))
	w.ok(poster.ProposeArbitrator(w.ctx, id, veteran.Address()))
	fails(t, errOf(veteran.Rule(w.ctx, id, 7500)), azzle.ErrNoArbitrator, "consent")
	w.ok(worker.ProposeArbitrator(w.ctx, id, veteran.Address())) // the escalation cleared its first consent
	cases := must(collect(veteran.Cases(w.ctx, veteran.Address())))(t)
	equal(t, "the cases", fmt.Sprint(len(cases), cases[0].ID, cases[0].Dispute.Number, cases[0].Dispute.Tier), "1 v1:2 1 2")
	fails(t, errOf(veteran.Rule(w.ctx, id, 10001)), azzle.ErrInvalid, "0 to 10000")
	w.ok(veteran.Rule(w.ctx, id, 7500))
	equal(t, "the shares", earned()+" "+refunded(), "30 10")

	fails(t, errOf(worker.Timeout(w.ctx, abandoned)), azzle.ErrTooEarly, "wait")
	w.advance(7 * day)
	w.ok(worker.Timeout(w.ctx, abandoned))
	equal(t, "the shares", earned()+" "+refunded(), "35 15")
	worker.settled()

	var events []string
	for e, err := range worker.Events(w.ctx, azzle.Cursor{Name: "test", FromBlock: cases[0].Block.Number}, nil) {
		events = append(events, fmt.Sprintf("%T %s", must(e, err)(t), e.Where().Task))
		if len(events) == 4 {
			break
		}
	}
	equal(t, "the events", fmt.Sprint(events), "[v1.ArbitratorProposed v1:2 v1.TaskResolved v1:2 v1.StateChanged v1:2 v1.TaskResolved v1:1]")
}

func TestPausedAndDeleted(t *testing.T) {
	// No call takes a deposit under the minimum, so the chain starts with two hires and a worker who has $3.
	at := must(contracts.Genesis(nil))(t)
	w := newWorld(t, setup{
		genesis: func(o *contracts.Options) {
			o.Time = time.Now()
			hire := bindings.NewTaskRegistry().PackCreateTask(address("worker"), at.USDC, big.NewInt(1e6), 0, hash, big.NewInt(1e12), false, nil, common.Big0, common.Big0)
			o.Calls = slices.Concat(topUp(at, "poster", 20e6), topUp(at, "worker", 20e6), slices.Repeat([]contracts.Call{{From: address("poster"), To: at.V1.TaskRegistry, Data: hire}}, 2))
		},
		state: func(d *contracts.Deployment) {
			slot := crypto.Keccak256Hash(common.LeftPadBytes(address("worker").Bytes(), 32), make([]byte, 32))
			d.Alloc[d.V1.AgentDepositVault].Storage[slot] = common.BigToHash(big.NewInt(3e6))
		},
	})
	poster, worker := w.agent("poster"), w.agent("worker")
	saved, lost := poster.TaskID(1), poster.TaskID(2)
	w.ok(poster.CheckBalances(w.ctx, saved))
	w.ok(poster.CheckBalances(w.ctx, lost))
	pause := poster.task(saved).Pause
	equal(t, "the pause", fmt.Sprint(pause.Culprit, pause.Resumes), fmt.Sprint(worker.Address(), v1.Active))
	fails(t, errOf(poster.Fund(w.ctx, saved)), v1.ErrPaused, worker.Address().Hex())
	fails(t, errOf(poster.Rescue(w.ctx, saved)), azzle.ErrWrongState, "high enough")
	w.ok(worker.Rescue(w.ctx, saved))
	equal(t, "the rescued task", fmt.Sprint(poster.task(saved).State, worker.account().Deposit), "active 8 USDC")

	w.advance(time.Hour)
	fails(t, errOf(worker.Rescue(w.ctx, lost)), azzle.ErrTooLate, "only delete")
	w.ok(poster.CheckBalances(w.ctx, lost))
	fails(t, errOf(poster.Fund(w.ctx, lost)), v1.ErrDeleted, "deleted")
	fails(t, errOf(worker.Ready(w.ctx, nil)), v1.ErrBlocked, "blocked until")
}

func topUp(at *contracts.Deployment, name string, units int64) []contracts.Call {
	return []contracts.Call{
		{From: address(name), To: at.USDC, Data: bindings.NewERC20().PackApprove(at.V1.AgentDepositVault, big.NewInt(units))},
		{From: address(name), To: at.V1.AgentDepositVault, Data: bindings.NewAgentDepositVault().PackTopUp(big.NewInt(units))},
	}
}
