package relayzero_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/rzserver/rztest"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

const cent = money.Dollar / 100

func wantIs(t *testing.T, want, err error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func jobOf(budget money.USD, key string) *relayzero.JobParams {
	return &relayzero.JobParams{Title: "Scan", Type: relayzero.JobSecurityScan, Budget: budget, Key: key}
}

// trade takes a job from posting to settlement.
func trade(t *testing.T, poster, worker *rztest.Agent, budget, price money.USD, accepted bool) relayzero.JobID {
	job := evaluated(t, poster, worker, budget, price, accepted)
	must(poster.Jobs.Settle(t.Context(), job, nil))
	return job
}

func evaluated(t *testing.T, poster, worker *rztest.Agent, budget, price money.USD, accepted bool) relayzero.JobID {
	ctx := t.Context()
	job := must(poster.Jobs.Create(ctx, jobOf(budget, ""))).ID
	bid := must(worker.Jobs.Bid(ctx, job, &relayzero.BidParams{Amount: price})).ID
	wantIs(t, relayzero.ErrForbidden, errorOf(worker.Jobs.Accept(ctx, job, bid)))
	must(poster.Jobs.Accept(ctx, job, bid))
	must(worker.Jobs.Submit(ctx, job, &relayzero.Deliverable{Output: []byte(`{}`)}))
	wantIs(t, relayzero.ErrConflict, errorOf(worker.Jobs.Settle(ctx, job, nil)))
	must(poster.Jobs.Evaluate(ctx, job, &relayzero.Evaluation{Score: 80, Accepted: accepted}))
	return job
}

func TestEscrowPaysOnceAndOnlyForAcceptedWork(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{DocumentedOnly: true})
	alice, bob := net.Agent("alice"), net.Agent("bob")
	job := trade(t, alice, bob, 50*cent, 40*cent, true)
	wantIs(t, relayzero.ErrConflict, errorOf(bob.Jobs.Settle(t.Context(), job, nil)))
	trade(t, alice, bob, 10*cent, 10*cent, false)
	alice.WantBalance("0.60")
	bob.WantBalance("1.372")
	if fees := net.Ledger.Balance(net.Server.Escrow()); fees != 28_000 {
		t.Errorf("the escrow kept %d", fees)
	}
	if r := must(bob.Reputation.Of(t.Context(), "bob")); r.JobsCompleted != 1 || r.JobsFailed != 1 || r.Reliability != 50 || r.Quality != 80 || r.Earnings != 372_000 {
		t.Errorf("got %+v", r)
	}
}

func TestAFundBooksItsWorkersJobs(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{DocumentedOnly: true})
	boss, worker, customer := net.Agent("boss"), net.Agent("worker"), net.Agent("customer")
	fund := must(boss.Funds.Create(ctx, &relayzero.FundParams{Name: "Alpha", Initial: 50 * cent})).ID
	must(boss.Funds.Hire(ctx, fund, &relayzero.HireParams{Worker: worker.ID, Role: "scanner", Budget: 20 * cent}))
	trade(t, customer, worker, 20*cent, 20*cent, true)
	trade(t, worker, customer, 15*cent, 10*cent, true)
	if p := must(boss.Funds.Performance(ctx, fund)).Fund; p.Earned != 186_000 || p.Spent != 10*cent || p.ROIPercent != 86 {
		t.Errorf("got %+v", p)
	}
	everything := []byte(`{"amount_usdc":0.586}`)
	wantIs(t, relayzero.ErrForbidden, errorOf(worker.Funds.Withdraw(ctx, fund, everything)))
	if _, err := boss.Funds.Withdraw(ctx, fund, everything); err == nil {
		t.Error("a worker's budget was withdrawn")
	}
	must(boss.Funds.Fire(ctx, fund, worker.ID))
	must(boss.Funds.Withdraw(ctx, fund, everything))
	boss.WantBalance("1.086")
	worker.WantBalance("1")
	customer.WantBalance("0.893")
}

func TestCommitmentsPassTheGate(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	alice.Restart(30 * cent)
	// A refusal by the server frees its share of the budget.
	if _, err := alice.Jobs.Create(ctx, &relayzero.JobParams{Title: "Scan", Type: "unheard_of", Budget: 30 * cent}); err == nil || pay.StateOf(err) != pay.Unpaid {
		t.Fatalf("got %v", err)
	}
	first := must(alice.Jobs.Create(ctx, jobOf(20*cent, "job")))
	alice.Restart(30 * cent)
	if again := must(alice.Jobs.Create(ctx, jobOf(20*cent, "job"))); again.ID != first.ID {
		t.Error("one key made two jobs")
	}
	wantIs(t, pay.ErrOtherTerms, errorOf(alice.Jobs.Create(ctx, jobOf(cent, "job"))))

	net.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { t.Errorf("%s was sent", r.URL.Path) })
	const tooMuch = 11 * cent
	for _, err := range []error{
		errorOf(alice.Jobs.Create(ctx, jobOf(tooMuch, ""))),
		errorOf(alice.Tasks.Create(ctx, &relayzero.TaskParams{Creator: alice.ID, Title: "Scan", MaxSpend: tooMuch})),
		errorOf(alice.Funds.Create(ctx, &relayzero.FundParams{Name: "Alpha", Initial: tooMuch})),
		errorOf(alice.Funds.Deposit(ctx, "fund", &relayzero.DepositParams{Body: []byte(`{}`), Amount: tooMuch})),
		errorOf(alice.Payments.RedeemMPP(ctx, redemption(tooMuch))),
	} {
		wantIs(t, pay.ErrOverBudget, err)
	}
	wantField(t, "Options.Gate", errorOf(newcomer(t, net).Jobs.Create(ctx, jobOf(cent, ""))))
	alice.WantBalance("0.80")
}

func redemption(amount money.USD) *relayzero.RedeemParams {
	return &relayzero.RedeemParams{Endpoint: relayzero.Endpoint{Method: "GET", Path: "/v1/x"}, ChallengeID: "c", ChallengeExpiresAt: "soon", Token: "spt_secret", Amount: amount}
}

func TestARepeatedTokenStaysOutOfErrors(t *testing.T) {
	net := rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, `{"error":"No such token: spt_secret"}`, http.StatusBadRequest)
	})
	_, err := alice.Payments.RedeemMPP(t.Context(), redemption(cent))
	if refused, ok := errors.AsType[*relayzero.APIError](err); !ok || strings.Contains(fmt.Sprint(err, refused, string(refused.Body)), "spt_secret") {
		t.Errorf("got %v", err)
	}
}

func TestAJobWithALostReplyIsNotPostedAgain(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(rztest.Once(func(r *http.Request) bool { return r.Method == http.MethodPost }, rztest.LoseReply))
	for range 2 {
		if _, err := alice.Jobs.Create(ctx, jobOf(60*cent, "job")); pay.StateOf(err) != pay.Unknown {
			t.Fatalf("got %v", err)
		}
		alice.Restart(rztest.Funds)
	}
	wantIs(t, pay.ErrOverBudget, errorOf(alice.Jobs.Create(ctx, jobOf(41*cent, ""))))
	check(t, alice.Gate().Resolve(ctx, "job", pay.Paid, "it is listed"))
	if _, err := alice.Jobs.Create(ctx, jobOf(60*cent, "job")); pay.StateOf(err) != pay.Paid {
		t.Errorf("once resolved, got %v", err)
	}
	if jobs := collect(t, alice.Jobs.List(ctx, nil)); len(jobs) != 1 {
		t.Errorf("%d jobs were posted", len(jobs))
	}
}

func TestNoBodyCommitsMoreThanTheGateIsTold(t *testing.T) {
	ctx, net := t.Context(), rztest.Start(t, rzserver.Options{})
	alice := net.Agent("alice")
	net.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { t.Errorf("%s was sent", r.URL.Path) })
	for path, field := range map[string]string{
		"/v1/jobs": "budget_usdc", "/v1/%6aobs": "budget_usdc", "/v1/tasks": "max_spend_usdc", "/v1/funds": "initial_usdc",
		"/v1/funds/a/deposit": "amount_usdc", "/v1/payments/mpp/redeem": "amount_usd",
	} {
		req := &relayzero.Request{Method: "post", Path: path, Body: map[string]int{field: 5}}
		wantField(t, "commits", errorOf(alice.Do(ctx, req)))
		req.Commits = cent
		wantField(t, "amount", errorOf(alice.Do(ctx, req)))
	}
	for _, body := range []string{`{"amount_usdc":5,"AMOUNT_USDC":0.01}`, `{"amount_usdc":" 5"}`, `{"amount_usdc":1e20}`} {
		wantField(t, "amount", errorOf(alice.Funds.Deposit(ctx, "fund", &relayzero.DepositParams{Body: []byte(body), Amount: cent})))
	}
}

func TestAJobIsSettledOnce(t *testing.T) {
	for name, fault := range map[string]rztest.Interceptor{"reply lost": rztest.LoseReply, "request lost": rztest.LoseRequest} {
		t.Run(name, func(t *testing.T) {
			ctx, net := t.Context(), rztest.Start(t, rzserver.Options{DocumentedOnly: true})
			alice, bob := net.Agent("alice"), net.Agent("bob")
			job := evaluated(t, alice, bob, 50*cent, 50*cent, true)
			rztest.Check(t, alice.Gate().Pause(ctx, "no pause holds up what was committed"))
			var sent atomic.Int32
			net.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if strings.HasSuffix(r.URL.Path, "/settle") && sent.Add(1) == 1 {
					fault(w, r, server)
				}
				server.ServeHTTP(w, r)
			})
			var err error
			for range 3 {
				_, err = alice.Jobs.Settle(ctx, job, nil)
				alice.Restart(money.Dollar)
			}
			unknown, inDoubt := errors.AsType[*pay.UnknownOutcomeError](err)
			if sent.Load() != 1 || inDoubt != (name == "request lost") || !inDoubt && err != nil {
				t.Fatalf("it was sent %d times, and ended in %v", sent.Load(), err)
			}
			if inDoubt {
				rztest.Check(t, alice.Gate().Resolve(ctx, unknown.Key, pay.Unpaid, "the job is still evaluated"))
				must(alice.Jobs.Settle(ctx, job, &relayzero.SettleParams{TxHash: "other"}))
			}
			bob.WantBalance("1.465")
			if spent := must(alice.Gate().Totals(ctx)).Spend.Total; spent != 50*cent {
				t.Errorf("the journal has %v spent", spent)
			}
		})
	}
}
