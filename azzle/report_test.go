package azzle_test

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/settlement/wallet"
)

func TestReadiness(t *testing.T) {
	w := newWorld(t, azzle.Micro)
	a := w.agent("poster2")
	params := &azzle.ReadyParams{Escrow: a.worth("1")}
	failing := func(c *azzle.Client, gates, text string) {
		t.Helper()
		report := must(c.Readiness(w.ctx, params))(t)
		var failed []string
		for _, check := range report.Checks {
			if !check.Passed {
				failed = append(failed, check.Gate)
			}
		}
		if strings.Join(failed, " ") != gates || report.Passed() != (gates == "") || !strings.Contains(report.String(), text) {
			t.Errorf("want %q to fail, and the text %q; got\n%s", gates, text, report)
		}
	}
	failing(w.agent("poster", func(a *agent) { a.key = wallet.GenerateEVMKey() }).Client, "wallet azl deposit", "USDC more for the deposit")
	a.signs(0, func() { failing(a.Client, "azl deposit", "it has $0.00 available and needs $5.625") })
	must(a.Ready(w.ctx, params))(t)
	failing(a.Client, "", "ok    token      a dollar is 3000000 AZL")

	a.call(w.manifest.USDC, bindings.NewERC20().PackApprove(w.manifest.DepositVault, common.Big1))
	w.check(a.Gate().Pause(w.ctx, "holiday"))
	failing(a.Client, "approvals operate", "holiday")
	w.setOracleValid(false)
	failing(a.Client, "token", "no valid price")

	wrong := a.Manifest()
	wrong.EscrowVault, params.Account = a.markets().Standard.Manifest().EscrowVault, a.Address()
	failing(must(azzle.New(a.sender.Client(), wrong, nil))(t), "contracts", "but taskRegistry uses "+w.manifest.EscrowVault.Hex())
	fails(t, errOf(a.Readiness(w.ctx, &azzle.ReadyParams{Tasks: -1})), azzle.ErrInvalid, "Tasks")
}
