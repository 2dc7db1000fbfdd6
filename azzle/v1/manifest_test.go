package v1_test

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/vectors"
)

func TestManifestVectors(t *testing.T) {
	var want map[string]string
	vectors.Load(t, "azzle/manifest-v1.json", &want)
	m := must(v1.ParseManifest(vectors.Read(t, "azzle/manifest-v1.json")))(t)
	for name, got := range map[string]common.Address{
		"TaskRegistry": m.TaskRegistry, "EscrowVault": m.EscrowVault, "AgentDepositVault": m.DepositVault, "TreasuryRouter": m.TreasuryRouter,
		"ArbitrationModule": m.ArbitrationModule, "ReputationRegistry": m.ReputationRegistry, "TaskScopeRegistry": m.TaskScopeRegistry, "usdc": m.USDC, "azlToken": m.AZL,
	} {
		equal(t, name, got, common.HexToAddress(want[name]))
	}
}

func TestManifestsAsSaved(t *testing.T) {
	text := string(vectors.Read(t, "azzle/manifest-v1.json"))
	fromWindows := must(v1.ParseManifest([]byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))))(t)
	equal(t, "the manifest", *fromWindows, *must(v1.ParseManifest([]byte(text)))(t))
	fails(t, errOf(v1.ParseManifest(vectors.Read(t, "azzle/manifest-v2-micro.json"))), azzle.ErrManifest, "V2 markets")
	fails(t, errOf(v1.ParseManifest([]byte(strings.Replace(text, `"EscrowVault"`, `"Escrow"`, 1)))), azzle.ErrManifest, "EscrowVault: is missing")
}
