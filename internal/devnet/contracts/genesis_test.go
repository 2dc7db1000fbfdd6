package contracts_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/devnet/contracts"
)

func ExampleGenesis() {
	deployment, err := contracts.Genesis(&contracts.Options{Bare: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	owner := contracts.Named("owner")
	fmt.Println(owner.Address, deployment.Alloc[owner.Address].Balance)
	// Output: 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266 10000000000000000000000
}

func TestGenesisOptions(t *testing.T) {
	t.Parallel()
	agent, verifier := common.Address{1}, contracts.Named("verifier").Address
	net := start(t, &contracts.Options{
		Funds: map[common.Address]contracts.Funds{
			agent:    {ETH: big.NewInt(1), USDC: big.NewInt(2), AZL: big.NewInt(3)},
			verifier: {ETH: integer("1e18")},
		},
		Panel:      []common.Address{verifier, agent},
		PanelCases: 2,
	})
	for address, want := range map[common.Address]string{agent: "1", verifier: "10001e18"} {
		if got := must(net.client.BalanceAt(t.Context(), address, nil)); got.Cmp(integer(want)) != 0 {
			t.Errorf("%s has %d wei, want %s", address, got, want)
		}
	}
	for market, bond := range map[string]string{"standard": "2e22", "micro": "2e21"} {
		p := net.play(t, market)
		p.reads("usdc.balanceOf "+agent.Hex(), "2")
		p.reads("azl.balanceOf "+agent.Hex(), "3")
		p.reads("paymentGateway.intakePaused", "false")
		p.reads("stakingVault.stakingActive", "true")
		p.reads("arbitrationModule.panel 0", "@verifier")
		p.reads("arbitrationModule.panel 1", agent.Hex())
		p.reads("verifierBondVault.bonds @verifier", bond)
		p.reads("verifierBondVault.isEligible @verifier", "true")
	}
}

func TestBareHasNoTokens(t *testing.T) {
	t.Parallel()
	p := start(t, &contracts.Options{Bare: true}).play(t, "micro")
	p.reads("azl.totalSupply", "0")
	p.reads("usdc.totalSupply", "0")
	p.reads("usdc.decimals", "6")
	p.reads("azl.decimals", "18")
}

func TestManifestsMatchTheContracts(t *testing.T) {
	t.Parallel()
	net := start(t, nil)
	for _, market := range []string{"standard", "micro"} {
		text := net.Manifests[market]
		var manifest struct {
			Version, ChainID, Market string
			External                 struct{ USDC, AZL common.Address }
			Risk, ActionCredits      map[string]json.RawMessage
		}
		if err := json.Unmarshal(text, &manifest); err != nil {
			t.Fatal(err)
		}
		if manifest.Version != "2.0.0" || manifest.ChainID != "31337" || manifest.Market != market ||
			manifest.External.USDC != net.USDC || manifest.External.AZL != net.AZL {
			t.Errorf("manifest of %s: %s", market, text)
		}
		creditCap, baseStake := "stakingVault.CREDIT_CAP", "stakingVault.CREDIT_BASE_STAKE"
		if market == "micro" {
			creditCap, baseStake = "stakingVault.creditCap", "stakingVault.creditBaseStake"
		}
		p := net.play(t, market)
		for getter, value := range map[string]json.RawMessage{
			"verifierBondVault.minimumBond":           manifest.Risk["minimumVerifierBondAzl"],
			"stakingVault.rewardDuration":             manifest.Risk["stakingRewardDuration"],
			"usdOracle.maxFeedAge":                    manifest.Risk["maxFeedAge"],
			"arbitrationModule.evidenceWindow":        manifest.Risk["evidenceWindow"],
			"arbitrationModule.rulingWindow":          manifest.Risk["rulingWindow"],
			"arbitrationModule.slashCapBps":           manifest.Risk["slashCapBps"],
			"paymentGateway.maxExecutionDeviationBps": manifest.Risk["maxExecutionDeviationBps"],
			"paymentGateway.creditContext":            manifest.Risk["creditContext"],
			"stakingVault.CREDIT_UNIT":                manifest.ActionCredits["creditUnit"],
			"stakingVault.CREDIT_PERIOD":              manifest.ActionCredits["issuancePeriodSeconds"],
			creditCap:                                 manifest.ActionCredits["lifetimeCap"],
			baseStake:                                 manifest.ActionCredits["baseStakeAzl"],
		} {
			p.reads(getter, strings.Trim(string(value), `"`))
		}
		p.reads("paymentGateway.executor", "@exactInputExecutor")
	}
}

func TestGenesisIsRepeatable(t *testing.T) {
	t.Parallel()
	want, changed := must(contracts.Genesis(nil)), must(contracts.Genesis(nil))
	clear(changed.Alloc[changed.AZL].Storage)
	changed.Alloc[contracts.Named("owner").Address].Balance.SetInt64(0)
	if got := must(contracts.Genesis(nil)); !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, changed) {
		t.Error("two calls gave different states, or share one")
	}
}

func TestGenesisRefusesBadOptions(t *testing.T) {
	t.Parallel()
	funds := func(a common.Address, f contracts.Funds) map[common.Address]contracts.Funds {
		return map[common.Address]contracts.Funds{a: f}
	}
	for want, opts := range map[string]contracts.Options{
		"PanelCases is -1": {PanelCases: -1},
		"Panel[0]":         {Panel: []common.Address{{}}},
		"Panel[1]":         {Panel: []common.Address{{1}, {1}}},
		"the zero address": {Funds: funds(common.Address{}, contracts.Funds{})},
		"Funds[0x01":       {Funds: funds(common.Address{1}, contracts.Funds{ETH: big.NewInt(-1)})},
		"Funds[0x02":       {Funds: funds(common.Address{2}, contracts.Funds{AZL: integer("1e77")})},
	} {
		if _, err := contracts.Genesis(&opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func BenchmarkGenesis(b *testing.B) {
	opts := &contracts.Options{Panel: []common.Address{contracts.Named("verifier").Address}}
	for b.Loop() {
		must(contracts.Genesis(opts))
	}
}
