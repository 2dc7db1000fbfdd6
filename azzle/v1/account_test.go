package v1_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

func TestReadyAndOutAgain(t *testing.T) {
	w := newWorld(t)
	w.manifest.USDOracle = must(azzle.ParseManifest(w.deployed.Manifests["micro"]))(t).USDOracle
	a := w.agent("worker")
	params := &v1.ReadyParams{Tasks: 2, Bond: ether.MustParse("0.01")}
	equal(t, "the plan", must(a.PlanReady(w.ctx, params))(t).String(), "the deposit has 0 USDC and needs 30 USDC\ndeposit 30 USDC\nbond 0.01 ETH")
	var callers sync.WaitGroup
	for range 3 {
		callers.Go(func() { equal(t, "the error", errOf(a.Ready(w.ctx, params)), nil) })
	}
	callers.Wait()
	equal(t, "the account", fmt.Sprint(a.account().Deposit, a.account().Bond), "30 USDC 0.01 ETH")
	equal(t, "the deposits, with ether at $3,000", must(a.Gate().Totals(w.ctx))(t).Deposit.Total, 60*money.Dollar)
	fails(t, errOf(a.Ready(w.ctx, &v1.ReadyParams{Escrow: a.usdc("200000")})), azzle.ErrInsufficientFunds, "100030 USDC more")

	w.ok(a.Deposit(w.ctx, &azzle.AmountParams{Amount: a.usdc("1")}))
	w.ok(a.Bond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.01")}))
	must(0, a.Gate().Pause(w.ctx, "leaving"))(t)
	fails(t, errOf(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.usdc("32")})), azzle.ErrDepositTooLow, "31 USDC")
	w.ok(a.Withdraw(w.ctx, &azzle.AmountParams{Amount: a.usdc("31")}))
	w.ok(a.WithdrawBond(w.ctx, &azzle.AmountParams{Amount: ether.MustParse("0.02")}))
	equal(t, "the account", fmt.Sprint(a.account().USDC, a.account().Bond), "100000 USDC 0 ETH")
}

// TestBaseTakesNothingIn uses a local node that says it is Base, and fails every other request.
func TestBaseTakesNothingIn(t *testing.T) {
	w := newWorld(t)
	const reached = "the request reached the node"
	node := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if !bytes.Contains(body, []byte("eth_chainId")) {
			http.Error(rw, reached, http.StatusBadRequest)
			return
		}
		answer := httptest.NewRecorder()
		r.Body = io.NopCloser(bytes.NewReader(body))
		r.Header.Del("Accept-Encoding")
		w.chain.Handler().ServeHTTP(answer, r)
		_, _ = rw.Write(bytes.ReplaceAll(answer.Body.Bytes(), []byte("0x7a69"), []byte("0x2105")))
	}))
	defer node.Close()
	chain, a := must(evm.Dial(w.ctx, 8453, []string{node.URL}, &evm.Options{RetryFor: time.Nanosecond}))(t), w.agent("poster")
	defer a.unsigned()()

	relabelled := strings.NewReplacer(`"base"`, `"devnet"`, strings.ToLower(v1.BaseManifest().TaskRegistry.Hex()), address("worker").Hex())
	disguised := must(v1.ParseManifest([]byte(relabelled.Replace(string(vectors.Read(t, "azzle/manifest-v1.json"))))))(t)
	other := *w.manifest
	other.ChainID = 8453
	for _, c := range []struct {
		manifest        *v1.Manifest
		optIn, exitOnly bool
	}{{v1.BaseManifest(), false, true}, {disguised, false, true}, {v1.BaseManifest(), true, false}, {&other, false, false}} {
		m := must(v1.New(chain, c.manifest, &v1.Options{Sender: a.sender(chain), AcceptEscrowFlaw: c.optIn}))(t)
		id, usdc, eth := m.TaskID(1), &azzle.AmountParams{Amount: m.USDC().MustParse("1")}, &azzle.AmountParams{Amount: m.ETH().MustParse("1")}
		in := []error{
			errOf(m.Deposit(w.ctx, usdc)), errOf(m.Bond(w.ctx, eth)), errOf(m.Ready(w.ctx, nil)), errOf(m.Post(w.ctx, &v1.PostParams{Amount: usdc.Amount, Duration: day})),
			errOf(m.Claim(w.ctx, id)), errOf(m.Fund(w.ctx, id)), errOf(m.FundTo(w.ctx, id, usdc.Amount)), errOf(m.Rescue(w.ctx, id)),
			errOf(m.Dismiss(w.ctx, id, address("worker"))), errOf(m.Leave(w.ctx, id)),
		}
		out := []error{
			errOf(m.Task(w.ctx, id)), errOf(m.Withdraw(w.ctx, usdc)), errOf(m.WithdrawBond(w.ctx, eth)), errOf(m.Expire(w.ctx, id)), errOf(m.Complete(w.ctx, id)),
			errOf(m.SubmitProof(w.ctx, id, 0, hash)), errOf(m.AcceptMilestone(w.ctx, id, 0)), errOf(m.OpenDispute(w.ctx, id, hash)), errOf(m.Timeout(w.ctx, id)),
		}
		if c.exitOnly {
			for _, err := range append(in, errOf(m.Hire(w.ctx, nil)), m.MayPayIn()) {
				fails(t, err, v1.ErrFlawedEscrow, `"standard" or "micro"`)
			}
		} else {
			out = append(out, in...)
		}
		for _, err := range out {
			if !strings.Contains(fmt.Sprint(err), reached) {
				t.Errorf("got %v, want the node's answer", err)
			}
		}
	}
}
