package contracts_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/devnet/contracts"
)

// These helpers take an action as one line: "[sender] contract.function args…".

const evidence = "0xe1"

// openForBusiness starts a chain on which poster and worker hold tokens and verifier has a seat.
func openForBusiness(t *testing.T) *network {
	t.Helper()
	funds := contracts.Funds{USDC: integer("1e12"), AZL: integer("1e30")}
	net := start(t, &contracts.Options{
		Funds: map[common.Address]contracts.Funds{
			contracts.Named("poster").Address: funds,
			contracts.Named("worker").Address: funds,
		},
		Panel: []common.Address{contracts.Named("verifier").Address},
	})
	// Ahead of the wall clock, each block takes exactly one second.
	if err := net.chain.MineAt(time.Unix(4_000_000_000, 0)); err != nil {
		t.Fatal(err)
	}
	return net
}

func (p *player) try(format string, args ...any) outcome {
	p.t.Helper()
	words := strings.Fields(fmt.Sprintf(format, args...))
	var a action
	if !strings.Contains(words[0], ".") {
		a.From, words = words[0], words[1:]
	}
	a.Call = words[0]
	for _, word := range words[1:] {
		switch {
		case word == "true" || word == "false":
			a.Args = append(a.Args, word == "true")
		case strings.HasPrefix(word, "value="):
			a.Value = strings.TrimPrefix(word, "value=")
		default:
			a.Args = append(a.Args, word)
		}
	}
	return p.do(a)
}

func (p *player) run(format string, args ...any) outcome {
	p.t.Helper()
	got := p.try(format, args...)
	if got.Revert != "" {
		p.t.Fatalf("%s: reverted with %s", fmt.Sprintf(format, args...), got.Revert)
	}
	return got
}

func (p *player) reverts(text, format string, args ...any) {
	p.t.Helper()
	if got := p.try(format, args...).Revert; got != text {
		p.t.Errorf("%s: revert %q, want %q", fmt.Sprintf(format, args...), got, text)
	}
}

func (p *player) number(format string, args ...any) *big.Int {
	p.t.Helper()
	return integer(p.run(format, args...).Returns[0].(string))
}

// canonical spells out the exponents in a line.
func canonical(line string) string {
	words := strings.Fields(line)
	for i, word := range words {
		if word[0] >= '1' && word[0] <= '9' {
			words[i] = integer(word).String()
		}
	}
	return "[" + strings.Join(words, " ") + "]"
}

func (p *player) reads(line, want string) {
	p.t.Helper()
	if got := fmt.Sprint(p.run("%s", line).Returns); got != canonical(want) {
		p.t.Errorf("%s = %s, want %s", line, got, canonical(want))
	}
}

// emits runs a line and checks that the wanted events are among its own, in this order.
func (p *player) emits(line string, want ...string) {
	p.t.Helper()
	events := p.run("%s", line).Events
	rest := events
	for _, event := range want {
		i := slices.IndexFunc(rest, func(e []any) bool { return fmt.Sprint(e) == canonical(event) })
		if i < 0 {
			p.t.Fatalf("%s: %s is missing or out of order in %v", line, canonical(event), events)
		}
		rest = rest[i+1:]
	}
}

// after returns the chain's time, d from now.
func (p *player) after(d time.Duration) int64 { return p.chain.Now().Add(d).Unix() }

func (p *player) wait(d time.Duration) { p.rpc("evm_mine", p.after(d)) }

// deposit gives each account a deposit of 100 USDC, and approves its AZL for escrow and stake.
func (p *player) deposit(accounts ...string) {
	p.t.Helper()
	for _, account := range accounts {
		p.run("%s usdc.approve @paymentGateway 100e6", account)
		p.run("%s paymentGateway.fundWithUsdc 100e6 1 %d", account, p.after(time.Minute))
		p.run("%s azl.approve @escrowVault 1e40", account)
		p.run("%s azl.approve @stakingVault 1e40", account)
	}
}

// claimedTask makes task 1, of 30e24 AZL ($10) and due in ten days.
func (p *player) claimedTask() {
	p.t.Helper()
	p.deposit("poster", "worker")
	p.run("poster taskRegistry.post 30e24 %d", p.after(240*time.Hour))
	p.run("worker taskRegistry.claim 1")
}

func (p *player) activeTask() {
	p.t.Helper()
	p.claimedTask()
	p.run("poster taskRegistry.fund 1 30e24")
}

// disputedTask leaves task 1 ready for verifier's ruling.
func (p *player) disputedTask() {
	p.t.Helper()
	p.activeTask()
	p.run("worker taskRegistry.openDispute 1 %s", evidence)
	p.wait(73 * time.Hour)
}
