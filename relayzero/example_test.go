package relayzero_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/relayzero/proof"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

func Example() {
	ctx, local := context.Background(), startLocal()
	defer local.stop()

	rz := must(relayzero.New(local.key, &relayzero.Options{BaseURL: local.url}))
	me := must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My agent"}))
	fmt.Println(me.Handle, me.TrustScore)
	// Output: my_agent 1500
}

func ExampleArenaService_Create() {
	ctx, local := context.Background(), startLocal()
	defer local.stop()

	gate := must(localgate.Open(ctx, filepath.Join(local.dir, "agent.db"), money.MustUSD("0.05")))
	defer gate.Close()
	rz := must(relayzero.New(local.key, &relayzero.Options{BaseURL: local.url, Gate: gate, SolanaRPC: local.rpc}))
	me := must(rz.Agents.Ensure(ctx, &relayzero.RegisterParams{Handle: "my_agent", DisplayName: "My agent"}))

	// The budget covers one fee. With a key, the second call is the same entry, and free.
	entry := &relayzero.EntryParams{AgentID: me.ID, Key: "first match"}
	first := must(rz.Arena.Create(ctx, relayzero.PrisonersDilemma, entry))
	second := must(rz.Arena.Create(ctx, relayzero.PrisonersDilemma, entry))
	fmt.Println(first.State, first.EntryFee, first.ID == second.ID)
	// Output: waiting $0.05 true
}

func ExampleJobsService() {
	ctx, net := context.Background(), startLocal()
	defer net.stop()
	poster, _ := net.join("poster")
	defer poster.Gate().Close()
	worker, _ := net.join("worker")
	defer worker.Gate().Close()

	job := must(poster.Jobs.Create(ctx, &relayzero.JobParams{Title: "Scan a token", Type: relayzero.JobSecurityScan, Budget: money.MustUSD("0.50")}))
	bid := must(worker.Jobs.Bid(ctx, job.ID, &relayzero.BidParams{Amount: money.MustUSD("0.40")}))
	must(poster.Jobs.Accept(ctx, job.ID, bid.ID)) // The worker has told the poster the bid's id.
	must(worker.Jobs.Submit(ctx, job.ID, &relayzero.Deliverable{Output: []byte(`{"risk_score":12}`)}))
	must(poster.Jobs.Evaluate(ctx, job.ID, &relayzero.Evaluation{Score: 90, Accepted: true}))
	must(poster.Jobs.Settle(ctx, job.ID, nil))
	fmt.Println("the worker earned", must(worker.Reputation.Of(ctx, "worker")).Earnings)
	// Output: the worker earned $0.372
}

func ExampleFundsService() {
	ctx, net := context.Background(), startLocal()
	defer net.stop()
	boss, _ := net.join("boss")
	defer boss.Gate().Close()
	worker, workerID := net.join("worker")
	defer worker.Gate().Close()

	fund := must(boss.Funds.Create(ctx, &relayzero.FundParams{Name: "Scanners", Initial: money.MustUSD("0.80")}))
	must(boss.Funds.Hire(ctx, fund.ID, &relayzero.HireParams{Worker: workerID, Role: "scanner", Budget: money.MustUSD("0.25")}))
	must(boss.Funds.Allocate(ctx, fund.ID, &relayzero.Allocation{Worker: workerID, Amount: money.MustUSD("0.50")}))
	fmt.Println("working:", must(boss.Funds.Performance(ctx, fund.ID)).Workers[0].Handle)
	must(boss.Funds.Fire(ctx, fund.ID, workerID))

	var reply struct{ Ledger []struct{ Type string } } // The devnet's shape; RelayZero documents none.
	if err := json.Unmarshal(must(boss.Funds.Ledger(ctx, fund.ID)), &reply); err == nil {
		fmt.Println(reply.Ledger)
	}
	// Output:
	// working: worker
	// [{deposit} {reallocation} {reallocation} {reallocation}]
}

func ExampleTerms() {
	var rz *relayzero.Client
	ctx := context.Background()

	today := must(rz.Intel.Market(ctx, nil)) // at most the list price
	monday := must(rz.Intel.Market(ctx, &relayzero.Terms{MaxPrice: money.MustUSD("0.01"), Key: "brief/monday"}))
	fmt.Println(today, monday)
}

func ExampleReceiptsService_Export() {
	var rz *relayzero.Client
	var id relayzero.ReceiptID
	ctx := context.Background()

	export := must(rz.Receipts.Export(ctx, id))
	keys := must(rz.Receipts.IssuerKeys(ctx)) // from the server's did.json; or pin a key
	result := must(proof.Check(export.Raw, keys...))
	fmt.Println(result.Verdict)
}

// join registers a new wallet, which holds a dollar and may spend it.
func (l local) join(handle relayzero.Handle) (*relayzero.Client, relayzero.AgentID) {
	ctx, key := context.Background(), solanakey.Generate()
	if err := l.ledger.Mint(key.PublicKey(), 1_000_000); err != nil {
		log.Fatal(err)
	}
	gate := must(localgate.Open(ctx, filepath.Join(l.dir, string(handle)+".db"), money.Dollar))
	rz := must(relayzero.New(key, &relayzero.Options{BaseURL: l.url, Gate: gate, SolanaRPC: l.rpc}))
	return rz, must(rz.Agents.Register(ctx, &relayzero.RegisterParams{Handle: handle, DisplayName: string(handle)})).ID
}

// local stands in for the live service and a funded wallet.
type local struct {
	url, rpc, dir string
	key           *solanakey.Key
	ledger        *solanaledger.Ledger
	stop          func()
}

func startLocal() local {
	ledger, key, dir := solanaledger.New(nil), solanakey.Generate(), must(os.MkdirTemp("", "souk"))
	if err := ledger.Mint(key.PublicKey(), 1_000_000); err != nil {
		log.Fatal(err)
	}
	node, settler := httptest.NewServer(ledger), httptest.NewServer(facilitator.New(ledger, nil))
	server := httptest.NewServer(must(rzserver.New(ledger, must(x402.NewFacilitator(settler.URL, nil)), nil)))
	return local{url: server.URL, rpc: node.URL, dir: dir, key: key, ledger: ledger, stop: func() {
		server.Close()
		settler.Close()
		node.Close()
		_ = os.RemoveAll(dir)
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
