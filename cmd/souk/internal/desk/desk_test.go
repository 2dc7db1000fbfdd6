package desk_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/cmd/souk/internal/desk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// user says yes to everything, and remembers what was asked.
type user struct {
	*desk.Desk
	agent *souk.Agent
	asked []pay.Intent
	// ponder, if set, runs while a question is open.
	ponder func()
}

func newUser(t *testing.T, cfg souk.Config) *user {
	t.Helper()
	u := &user{}
	u.agent = must(souk.Open(t.Context(), cfg, &souk.Options{Consent: desk.Consent(u.ask)}))(t)
	t.Cleanup(func() { _ = u.agent.Close() })
	u.Desk = desk.New(u.agent, u.ask)
	return u
}

func (u *user) ask(_ context.Context, in pay.Intent) error {
	u.asked = append(u.asked, in)
	if u.ponder != nil {
		u.ponder()
	}
	return nil
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func worth(class pay.Class, lists ...[]pay.Charge) (sum money.USD) {
	for _, c := range slices.Concat(lists...) {
		if c.Class == class {
			sum += c.Value
		}
	}
	return sum
}

func wantNext(t *testing.T, task *desk.Task, words string) {
	t.Helper()
	if !strings.Contains(task.Next, words) || task.Due.IsZero() {
		t.Errorf("next is %q, due at %v; want %q", task.Next, task.Due, words)
	}
}

func TestOneQuestionCoversAPostFromAWalletWithoutAZL(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	cfg := net.Config("poster")
	cfg.Budget.Deposit.PerWindow = "1000000"
	poster := newUser(t, cfg)
	market, gate := poster.agent.Azzle, poster.agent.Gate
	must(market.Bond(ctx, &azzle.AmountParams{Amount: must(market.Account(ctx, market.Address()))(t).AZL}))(t)

	var rewards money.Amount
	for range 2 {
		poster.asked = nil
		before := must(gate.Totals(ctx))(t)
		task := must(poster.Post(ctx, desk.PostRequest{Scope: "work", Reward: "$5"}))(t)
		after := must(gate.Totals(ctx))(t)
		if len(poster.asked) != 1 {
			t.Fatalf("asked %d times: %v", len(poster.asked), poster.asked)
		}
		told := poster.asked[0]
		if got, want := worth(pay.Deposit, told.Charges), after.Deposit.Total-before.Deposit.Total; got != want || got < 5*money.Dollar {
			t.Errorf("told of a deposit of %v, and made one of %v", got, want)
		}
		if got, want := worth(pay.Spend, told.Charges, told.Later), after.Spend.Total+after.Spend.Reserved-before.Spend.Total-before.Spend.Reserved; got != want {
			t.Errorf("told of spending %v, and the gate counts %v", got, want)
		}
		rewards = rewards.Add(market.AZL().MustParse(task.Reward))
	}
	if held := must(market.Account(ctx, market.Address()))(t).AZL; held.Cmp(rewards) < 0 {
		t.Errorf("the wallet has %v for rewards of %v", held, rewards)
	}
}

func TestAStepThatTurnsOutDearerIsAskedAboutAgain(t *testing.T) {
	t.Parallel()
	in := func(ether string) pay.Intent {
		return pay.Intent{Charges: []pay.Charge{{Class: pay.Gas, Amount: money.Ether(money.Devnet).MustParse(ether)}}}
	}
	asked := 0
	consent := desk.Consent(func(context.Context, pay.Intent) error { asked++; return nil })
	ctx := desk.WithCost(t.Context(), new(in("3")))
	for i, want := range []int{1, 1, 1, 2} {
		if err := consent(ctx, in("1")); err != nil || asked != want {
			t.Errorf("after step %d it has asked %d times, want %d: %v", i+1, asked, want, err)
		}
	}
}

func TestEndingsSayWhatIsDueAndWhatTheyCost(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	poster, worker := newUser(t, net.Config("poster")), newUser(t, net.Config("worker"))
	unfunded, disputed := claimedTask(t, poster, worker), claimedTask(t, poster, worker)
	wantNext(t, must(poster.Fund(ctx, disputed))(t), "The worker has until")
	must(worker.Deliver(ctx, desk.DeliveryRequest{TaskRef: disputed, Work: "done"}))(t)
	wantNext(t, must(poster.Task(ctx, disputed))(t), "Dispute it by")
	wantNext(t, must(poster.Dispute(ctx, desk.EvidenceRequest{TaskRef: disputed, Evidence: "wrong"}))(t), "evidence")
	if worth(pay.Spend, poster.asked[len(poster.asked)-1].Later) == 0 {
		t.Error("the question left out the loser's fee")
	}
	must(worker.SubmitEvidence(ctx, desk.EvidenceRequest{TaskRef: disputed, Evidence: "right"}))(t)

	net.Advance(30 * 24 * time.Hour)
	wantNext(t, must(poster.Task(ctx, unfunded))(t), "It ran out")
	must(poster.Expire(ctx, unfunded))(t)
	if worth(pay.Spend, poster.asked[len(poster.asked)-1].Charges) == 0 {
		t.Error("the question left out the worker's compensation")
	}
	wantNext(t, must(poster.Task(ctx, disputed))(t), "No ruling came")
	if task := must(poster.Timeout(ctx, disputed))(t); task.State != "resolved" || task.Next != "" {
		t.Errorf("after the timeout: %+v", task)
	}
}

func TestV1OnlyGivesMoneyBack(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	cfg := net.Config("poster")
	cfg.Azzle = souk.AzzleConfig{Market: "v1", Manifest: net.ManifestFile("v1")}
	poster := newUser(t, cfg)
	old := poster.agent.AzzleV1
	must(old.Ready(ctx, nil))(t)
	id := must(old.Post(ctx, &v1.PostParams{Amount: old.USDC().MustParse("7"), Duration: time.Hour}))(t)

	if _, err := poster.Deposit(ctx, desk.DepositRequest{Amount: "1"}); !errors.Is(err, program.ErrUsage) {
		t.Errorf("a deposit: %v", err)
	}
	mine := must(poster.Tasks(ctx, desk.TaskQuery{Mine: true, State: "Posted"}))(t).Items
	if len(mine) != 1 || mine[0].ID != id || mine[0].Reward != "7 USDC" {
		t.Fatalf("got %+v", mine)
	}
	net.Advance(2 * time.Hour)
	if task := must(poster.Expire(ctx, desk.TaskRef{Task: id.String()}))(t); task.State != "expired" {
		t.Errorf("it is %s", task.State)
	}
	if account := must(poster.Withdraw(ctx, desk.WithdrawRequest{Amount: "ALL"}))(t); account.Deposit != "0 USDC" {
		t.Errorf("the deposit still has %s", account.Deposit)
	}
}

func TestV1TasksCanBePaidOrDisputed(t *testing.T) {
	t.Parallel()
	net, ctx := devnettest.Start(t), t.Context()
	onV1 := func(name string) (*user, *v1.Client) {
		cfg := net.Config(name)
		cfg.Azzle = souk.AzzleConfig{Market: "v1", Manifest: net.ManifestFile("v1")}
		u := newUser(t, cfg)
		return u, u.agent.AzzleV1
	}
	poster, posts := onV1("poster")
	_, works := onV1("worker")
	inReview := func() desk.TaskRef {
		must(posts.Ready(ctx, nil))(t)
		must(works.Ready(ctx, nil))(t)
		id := must(posts.Post(ctx, &v1.PostParams{Amount: posts.USDC().MustParse("7"), Duration: 48 * time.Hour}))(t)
		must(works.Claim(ctx, id))(t)
		must(posts.Fund(ctx, id))(t)
		must(posts.Start(ctx, id))(t)
		must(works.SubmitProof(ctx, id, 0, [32]byte{1}))(t)
		return desk.TaskRef{Task: id.String()}
	}
	if task := must(poster.Pay(ctx, inReview()))(t); task.State != "completed" {
		t.Errorf("after paying it is %s", task.State)
	}
	disputed := inReview()
	wantNext(t, must(poster.Dispute(ctx, desk.EvidenceRequest{TaskRef: disputed, Evidence: "wrong"}))(t), "splits the escrow")
	net.Advance(30 * 24 * time.Hour)
	if task := must(poster.Timeout(ctx, disputed))(t); task.State != "resolved" {
		t.Errorf("after the timeout it is %s", task.State)
	}

	must(posts.Bond(ctx, &azzle.AmountParams{Amount: posts.ETH().MustParse("0.003")}))(t)
	if account := must(poster.Withdraw(ctx, desk.WithdrawRequest{Amount: "0.001 eth"}))(t); account.Bond != "0.002 ETH" {
		t.Errorf("the bond is %q", account.Bond)
	}
}
