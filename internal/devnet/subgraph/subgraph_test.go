package subgraph_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/souk/souk/internal/devnet/contracts"
)

func TestMapping(t *testing.T) {
	t.Parallel()
	w, one, verifier := start(t, 0), n(1), contracts.Named("verifier")
	w.task("poster", w.postCall(10))
	created := w.chain.Now().Unix()
	w.send("verifier", w.V1.ArbitrationModule, arbitration.PackRegisterArbitrator(one))
	w.task("worker", registry.PackClaimTask(one))
	w.finds(`tasks(where: {worker: "@worker", state: "CLAIMED"})`, "1")
	w.task("worker", registry.PackLeaveTask(one))
	w.answers(`{ task(id: 1) { state worker { id } } agent(id: "@worker") { workerTasks { id } } }`,
		`{"task": {"state": "POSTED", "worker": null}, "agent": {"workerTasks": []}}`)

	w.task("worker", registry.PackClaimTask(one))
	w.task("poster", registry.PackFundTask(one, n(10)))
	w.task("poster", registry.PackStartWork(one))
	w.task("worker", registry.PackSubmitProof(one, n(0), common.Hash{1}))
	w.task("poster", registry.PackAcceptMilestone(one, n(0)))
	w.task("poster", registry.PackOpenDispute(one, nil))
	for _, party := range []string{"poster", "worker"} {
		w.send(party, w.V1.ArbitrationModule, arbitration.PackProposeArbitrator(one, verifier.Address))
	}
	w.answers(`{ dispute(id: "1") { task { state } opener arbitrator resolvedAt workerBps } }`,
		`{"dispute": {"task": {"state": "DISPUTED"}, "opener": "@poster", "arbitrator": null, "resolvedAt": null, "workerBps": null}}`)

	w.send("verifier", w.V1.ArbitrationModule, arbitration.PackResolveDispute(one, n(4999)))
	w.answers(`{ task(id: "1") { state escrowAmount createdAt updatedAt settlementDigest poster { id } disputes { arbitrator resolvedAt workerBps } } }`,
		fmt.Sprintf(`{"task": {"state": "RESOLVED", "escrowAmount": "10", "createdAt": "%d", "updatedAt": "%d", "settlementDigest": "%s",
			"poster": {"id": "@poster"}, "disputes": [{"arbitrator": "@verifier", "resolvedAt": "%[2]d", "workerBps": 4999}]}}`,
			created, w.chain.Now().Unix(), common.BigToHash(n(10))))
	w.answers(`{ agent(id: "@worker") { reputationScore tasksCompleted disputesWon disputesLost signals { signalType weight taskId } } }`,
		`{"agent": {"reputationScore": "100", "tasksCompleted": 1, "disputesWon": 0, "disputesLost": 1,
			"signals": [{"signalType": "DISPUTE_LOST", "weight": "100", "taskId": "1"}]}}`)
	w.finds(`agents(where: {disputesWon_gt: 0})`, "@poster")
	w.finds(`reputationSignals(where: {subject: "@verifier"}, orderBy: emittedAt, orderDirection: desc)`, "4 1")
	w.finds(`disputes(where: {opener: "`+contracts.Named("poster").Address.Hex()+`"})`, "1")

	w.ok(w.chain.Transact(verifier.Key, w.V1.ReputationRegistry, n(9), reputation.PackStakeVerifierBond()))
	w.send("verifier", w.V1.ReputationRegistry, reputation.PackUnstakeVerifierBond(n(9)))
	w.answers(`{ agents(where: {verifierBondEth_gt: "0"}) { id reputationScore verifierBondEth } }`,
		`{"agents": [{"id": "@verifier", "reputationScore": "60", "verifierBondEth": "9"}]}`)
}

func TestLists(t *testing.T) {
	t.Parallel()
	w := start(t, 11)
	w.task("worker", registry.PackClaimTask(n(3)))
	w.task("poster", registry.PackClaimTask(n(10)))
	for list, ids := range map[string]string{
		`tasks(first: 4)`:                       "1 10 11 2",
		`tasks(first: 2, orderDirection: desc)`: "1 10",
		`tasks(first: 2, skip: 1, orderBy: escrowAmount, orderDirection: desc)`:     "10 9",
		`tasks(first: 2, orderBy: state, orderDirection: desc)`:                     "9 8",
		`tasks(first: 3, orderBy: worker__id)`:                                      "3 10 1",
		`tasks(skip: 5000)`:                                                         "",
		`tasks(where: {id_gt: "7"})`:                                                "8 9",
		`tasks(where: {id_in: [2, "11", "12"]})`:                                    "11 2",
		`tasks(where: {id_not_in: []})`:                                             "",
		`tasks(where: {escrowAmount_gt: "7", escrowAmount_lte: 10})`:                "10 8 9",
		`tasks(where: {escrowAmount_lt: "3", escrowAmount_not_in: ["1"]})`:          "2",
		`tasks(where: {state_not: "POSTED"})`:                                       "10 3",
		`tasks(where: {state_starts_with_nocase: "cl"})`:                            "10 3",
		`tasks(where: {state_not_ends_with: "TED"})`:                                "10 3",
		`tasks(where: {state_contains: "aim"})`:                                     "",
		`tasks(where: {worker_not: null})`:                                          "10 3",
		`tasks(where: {worker: null}, first: 2)`:                                    "1 11",
		`tasks(where: {worker_not: "@poster"})`:                                     "3",
		`tasks(where: {settlementDigest_contains: "0x0B"})`:                         "11",
		`tasks(where: {worker_: {id: "@worker"}})`:                                  "3",
		`tasks(where: {_change_block: {number_gte: 2}})`:                            "10",
		`tasks(where: {or: [{id: 1}, {and: [{id_lt: 2}, {state: "CLAIMED"}]}]})`:    "1 10",
		`tasks(where: {poster: "` + contracts.Named("poster").Address.Hex() + `"})`: "",
		`agents(where: {postedTasks_: {state: "POSTED"}})`:                          "@poster",
	} {
		w.finds(list, ids)
	}
	w.answers(`{ task(id: "12") { id } agent(id: "@poster") { postedTasks(first: 1, orderBy: escrowAmount, where: {state: "CLAIMED"}) { id } } }`,
		`{"task": null, "agent": {"postedTasks": [{"id": "3"}]}}`)

	const withVariables = `query($where: Task_filter, $first: Int, $skip: Int, $block: Block_height) { tasks(where: $where, first: $first, skip: $skip, block: $block) { id } }`
	got := w.ask(withVariables, map[string]any{"first": 1, "where": map[string]any{"escrowAmount_gte": 11}})
	if want := `{"data":{"tasks":[{"id":"11"}]}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	deep := "id"
	for range 5 {
		deep = "poster { postedTasks { " + deep + " } }"
	}
	for query, message := range map[string]string{
		`tasks(first: 1001) { id }`:                                  "The `first` argument must be between 0 and 1000, but is 1001",
		`tasks(skip: 5001) { id }`:                                   "The `skip` argument must be between 0 and 5000, but is 5001",
		`tasks { disputes(skip: -1) { id } }`:                        "but is -1",
		`tasks { reward }`:                                           "reward",
		`tasks(orderBy: disputes) { id }`:                            "Ordering by `disputes` is not supported for type `Task`",
		`tasks(where: {escrowAmount: "1.5"}) { id }`:                 "Failed to decode `BigInt` value",
		`tasks(where: {settlementDigest: "0x1"}) { id }`:             "Failed to decode `Bytes` value",
		`tasks(where: {escrowAmount: 100000000000000000000}) { id }`: "out of range",
		`tasks(where: {id_gt: null}) { id }`:                         "not supported by value `null`",
		`tasks(where: {id: 1, or: [{id: 2}]}) { id }`:                "Cannot mix column filters with 'or' operator",
		`tasks(where: {poster_: {signals_: {id: 1}}}) { id }`:        "Child filter nesting",
		`task(id: 1) { id } agent(id: 1, block: {number: 3}) { id }`: "has only indexed up to block number 2 and data for block number 3",
		`tasks { ` + deep + ` }`:                                     "larger than the allowed limit",
	} {
		w.refuses("{ "+query+" }", message)
	}
	for body, want := range map[string]int{
		"{": http.StatusBadRequest, "{}": http.StatusBadRequest, strings.Repeat(" ", 1<<20+1): http.StatusRequestEntityTooLarge,
	} {
		if status, reply := w.post(body); status != want {
			t.Errorf("%.9q: status %d, want %d: %s", body, status, want, reply)
		}
	}
}

func TestFollowsTheChain(t *testing.T) {
	t.Parallel()
	w := start(t, 1)
	node := must(rpc.Dial(w.chain.URL()))
	defer node.Close()
	var snapshot string
	w.ok(node.Call(&snapshot, "evm_snapshot"))
	w.task("worker", registry.PackClaimTask(n(1)))
	w.task("poster", w.postCall(2))
	head := w.chain.Head()
	w.answers(`{ _meta { hasIndexingErrors block { number hash timestamp } } }`,
		fmt.Sprintf(`{"_meta": {"hasIndexingErrors": false, "block": {"number": 2, "hash": "%s", "timestamp": %d}}}`, head.Hash(), head.Time))
	w.finds(`tasks(block: {number: 0}, where: {state: "POSTED"})`, "1")
	w.finds(fmt.Sprintf(`tasks(block: {hash: "%s"})`, head.ParentHash), "1")
	w.finds(`tasks(block: {number_gte: 1})`, "1 2")

	w.lag = 1
	w.answers(`{ _meta { block { number } } tasks { state } }`, `{"_meta": {"block": {"number": 1}}, "tasks": [{"state": "CLAIMED"}]}`)
	w.refuses(`{ tasks(block: {number_gte: 2}) { id } }`, "has only indexed up to block number 1 ")
	w.lag = 0

	w.ok(w.chain.Reorg(2, true))
	w.answers(`{ _meta { block { number } } tasks { state } }`, `{"_meta": {"block": {"number": 3}}, "tasks": [{"state": "CLAIMED"}, {"state": "POSTED"}]}`)
	w.refuses(fmt.Sprintf(`{ tasks(block: {hash: "%s"}) { id } }`, head.Hash()), "no block with that hash found")
	w.ok(w.chain.Reorg(3, false))
	w.answers(`{ tasks { state } agents { id postedTasks { id } } }`,
		`{"tasks": [{"state": "POSTED"}], "agents": [{"id": "@poster", "postedTasks": [{"id": "1"}]}]}`)

	w.task("poster", w.postCall(7))
	w.finds(`tasks(where: {escrowAmount: 7})`, "2")
	w.ok(node.Call(nil, "evm_revert", snapshot))
	w.answers(`{ _meta { block { number } } tasks { id } }`, `{"_meta": {"block": {"number": 0}}, "tasks": [{"id": "1"}]}`)
}

func FuzzFilter(f *testing.F) {
	f.Add(`{"or": [{"id_in": [1, "2"]}, {"worker_": {"tasksCompleted_gt": 1e3}}]}`)
	f.Add(`{"and": [null], "_change_block": null, "settlementDigest_not_contains": "0x", "escrowAmount_lt": "-1"}`)
	w := start(f, 2)
	f.Fuzz(func(t *testing.T, where string) {
		_, reply := (&world{TB: t, server: w.server}).post(`{"query": "query($w: Task_filter) { tasks(where: $w) { id } }", "variables": {"w": ` + where + `}}`)
		if strings.Contains(reply, `"message":"panic occurred`) {
			t.Error(reply)
		}
	})
}

func BenchmarkOpenTasks(b *testing.B) {
	const query = `{ tasks(first: 100, where: {state: "POSTED"}, orderBy: createdAt, orderDirection: desc) { id state escrowAmount createdAt poster { id } worker { id } } }`
	for _, tasks := range []int64{1000, 10_000} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			w := start(b, tasks)
			b.ResetTimer()
			w.finds(`tasks(first: 1, orderBy: escrowAmount, orderDirection: desc)`, fmt.Sprint(tasks))
			indexing := b.Elapsed()
			for b.Loop() {
				w.ask(query, nil)
			}
			b.ReportMetric(float64(indexing.Milliseconds()), "ms-to-index")
		})
	}
}
