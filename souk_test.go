package souk_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet/devnettest"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

func open(t *testing.T, cfg souk.Config, opts *souk.Options) *souk.Agent {
	t.Helper()
	agent, err := souk.Open(t.Context(), cfg, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := agent.Close(); err != nil {
			t.Error(err)
		}
	})
	return agent
}

func TestASuppliedStoreStaysTheCallers(t *testing.T) {
	t.Parallel()
	cfg := devnettest.Start(t).Config("arena")
	owner := open(t, cfg, nil)
	cfg.Store = ""
	guest := open(t, cfg, &souk.Options{Store: owner.Store})
	if err := errors.Join(guest.Gate.Pause(t.Context(), "audit"), guest.Close()); err != nil {
		t.Fatal(err)
	}
	if reason, err := owner.Gate.Paused(t.Context()); reason != "audit" || err != nil {
		t.Errorf("Paused = %q, %v", reason, err)
	}
}

func TestOpenOpensWhatIsConfigured(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	all := open(t, net.Config("poster"), nil)
	if all.Azzle == nil || all.RelayZero == nil || all.Messages == nil || all.Config.Azzle.Market != "micro" {
		t.Errorf("a full config gave %+v", all)
	}

	cfg := net.Config("arena")
	cfg.Network, cfg.PollInterval = "DevNet", 0
	cfg.Azzle, cfg.EVM, cfg.XMTP, cfg.Solana.KeyFile = souk.AzzleConfig{}, souk.EVMConfig{}, souk.XMTPConfig{}, ""
	some := open(t, cfg, &souk.Options{SolanaSigner: solanakey.Generate()})
	if some.Azzle != nil || some.Messages != nil || some.RelayZero == nil || some.Config.PollInterval <= 0 {
		t.Errorf("a config for RelayZero alone gave %+v", some)
	}
}

func TestOpenRefuses(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	base := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"jsonrpc":"2.0","id":1,"result":"0x2105"}`))
	}))
	defer base.Close()
	liveStore := filepath.Join(t.TempDir(), "live.db")
	open(t, souk.Config{Network: souk.Mainnet, Store: liveStore}, nil)
	goLive := func(c *souk.Config) { c.Network = souk.Mainnet }

	for _, tc := range []struct {
		field, remedy string
		edit          func(*souk.Config)
	}{
		{"network", "real money", func(c *souk.Config) { c.Network = "" }},
		{"store", "missing", func(c *souk.Config) { c.Store = "" }},
		{"store", "another network", func(c *souk.Config) { c.Store = liveStore }},
		{"evm.key_file", "missing", func(c *souk.Config) { c.EVM.KeyFile = "" }},
		{"evm.key_file", "Solana key", func(c *souk.Config) { c.EVM.KeyFile = c.Solana.KeyFile }},
		{"solana.key_file", "EVM key", func(c *souk.Config) { c.Solana.KeyFile = c.EVM.KeyFile }},
		{"evm.rpc", "missing", func(c *souk.Config) { c.EVM.RPC = nil }},
		{"evm.rpc", "wrong chain", func(c *souk.Config) { c.EVM.RPC = append(c.EVM.RPC, base.URL) }},
		{"evm.rpc", "wrong chain", func(c *souk.Config) {
			goLive(c)
			c.Store, c.Azzle = liveStore, souk.AzzleConfig{Market: "MICRO"}
		}},
		{"solana.rpc", "missing", func(c *souk.Config) { c.Solana.RPC = "" }},
		{"relayzero.url", "only this machine", func(c *souk.Config) { c.RelayZero.URL = "https://relayzero.example" }},
		{"relayzero.url", "live service", func(c *souk.Config) { c.RelayZero.URL = "" }},
		{"azzle.manifest", "are on Base", func(c *souk.Config) { c.Azzle = souk.AzzleConfig{Market: "micro"} }},
		{"azzle.manifest", "eip155:8453", func(c *souk.Config) { c.Azzle.Manifest = "azzle/manifests/base-micro.json" }},
		{"azzle.manifest", "eip155:31337", goLive},
		{"azzle.manifest", "JSON", func(c *souk.Config) { c.Azzle.Manifest = samplePath }},
		{"azzle.market", "describes", func(c *souk.Config) { c.Azzle.Market = "Standard" }},
		{"xmtp.endpoint", "only this machine", func(c *souk.Config) { c.XMTP.Endpoint = "Production" }},
		{"xmtp.endpoint", "only this machine", func(c *souk.Config) { c.XMTP.Endpoint = "dev" }},
		{"xmtp.endpoint", `"production"`, func(c *souk.Config) { c.XMTP.Endpoint = "prod" }},
		{"xmtp.endpoint", "only a host", func(c *souk.Config) { c.XMTP.Endpoint += "/v1" }},
		{"xmtp.endpoint", "missing", func(c *souk.Config) { c.XMTP.Endpoint = "" }},
		{"xmtp.key_file", "missing", func(c *souk.Config) { c.XMTP.KeyFile = "" }},
		{"budget.gas.total", "comma", func(c *souk.Config) { c.Budget.Gas.Total = "0,5" }},
		{"budget.spend", "add per_window", func(c *souk.Config) { c.Budget.Spend = souk.Caps{PerPayment: "1"} }},
		{"budget.assets.azl", "azzle.market", func(c *souk.Config) { c.Azzle, c.Budget.Assets.AZL.Total = souk.AzzleConfig{}, "1" }},
	} {
		cfg := net.Config("poster")
		tc.edit(&cfg)
		_, err := souk.Open(t.Context(), cfg, nil)
		wantConfigError(t, err, "config: "+tc.field+": ", tc.remedy)
	}
}

func TestRefusedConfigLeavesNoStore(t *testing.T) {
	t.Parallel()
	cfg := sampleConfig(t.TempDir()) // its key files do not exist
	_, err := souk.Open(t.Context(), cfg, nil)
	wantConfigError(t, err, "evm.key_file", "solana.key_file")
	if _, err := os.Stat(cfg.Store); err == nil {
		t.Error("the store was created")
	}
}

func TestOpenReleasesWhatADeadProcessReserved(t *testing.T) {
	t.Parallel()
	cfg := souk.Config{Network: souk.Devnet, Store: filepath.Join(t.TempDir(), "agent.db"), Budget: souk.Budget{Spend: souk.Caps{Total: "1"}}}
	dying := open(t, cfg, nil)
	usdc, _ := money.USDC(money.SolanaDevnet)
	err := must(dying.Gate.Begin(t.Context(), "key", "terms")).Reserve(t.Context(), &pay.Intent{
		Rail: "test", Network: usdc.Network, Payee: "someone",
		Charges: []pay.Charge{{Class: pay.Spend, Amount: must(usdc.Parse("1")), Value: money.Dollar}},
	})
	reserved := func(agent *souk.Agent) money.USD { return must(agent.Gate.Totals(t.Context())).Spend.Reserved }
	if err != nil || reserved(dying) != money.Dollar {
		t.Fatalf("reserved %v: %v", reserved(dying), err)
	}
	if err := dying.Close(); err != nil {
		t.Fatal(err)
	}

	restarted := open(t, cfg, &souk.Options{Now: func() time.Time { return time.Now().Add(time.Hour) }})
	for deadline := time.Now().Add(2 * time.Minute); reserved(restarted) != 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the reservation was never released")
		}
	}
}

// enter pays the $0.05 entry fee of a match.
func enter(t *testing.T, agent *souk.Agent) error {
	t.Helper()
	handle := agent.Config.RelayZero.Handle
	me, err := agent.RelayZero.Agents.Ensure(t.Context(), &relayzero.RegisterParams{Handle: relayzero.Handle(handle), DisplayName: handle})
	if err != nil {
		t.Fatal(err)
	}
	_, err = agent.RelayZero.Arena.Create(t.Context(), relayzero.PrisonersDilemma, &relayzero.EntryParams{AgentID: me.ID})
	return err
}

func TestBudgetReachesTheGate(t *testing.T) {
	t.Parallel()
	net := devnettest.Start(t)
	treasury := net.RelayZeroTreasury().String()
	ample := souk.Caps{Total: "100"}
	for name, tc := range map[string]struct {
		budget souk.Budget
		want   error
	}{
		"exact":        {souk.Budget{Spend: souk.Caps{Total: "0.05"}}, nil},
		"one_short":    {souk.Budget{Spend: souk.Caps{PerWindow: "0.049999"}}, pay.ErrOverBudget},
		"no_budget":    {souk.Budget{}, pay.ErrOverBudget},
		"zero_total":   {souk.Budget{Spend: souk.Caps{PerWindow: "100", Total: "0"}}, pay.ErrOverBudget},
		"zero_payment": {souk.Budget{Spend: souk.Caps{PerPayment: "0.00", Total: "100"}}, pay.ErrOverBudget},
		"zero_asset":   {souk.Budget{Spend: ample, Assets: souk.AssetCaps{SolanaUSDC: souk.Caps{PerPayment: "0", Total: "9"}}}, pay.ErrOverBudget},
		"other_assets": {souk.Budget{Spend: ample, Assets: souk.AssetCaps{AZL: souk.Caps{Total: "0"}, BaseUSDC: souk.Caps{Total: "0"}}}, nil},
		"approve_all":  {souk.Budget{Spend: ample, ApproveAbove: "0"}, pay.ErrApprovalRequired},
		"denied":       {souk.Budget{Spend: ample, DenyPayees: []string{treasury}}, pay.ErrPayee},
		"allowed":      {souk.Budget{Spend: ample, AllowPayees: []string{treasury}}, nil},
		"not_allowed":  {souk.Budget{Spend: ample, AllowPayees: []string{net.Info().Agents["rival"].Solana.String()}}, pay.ErrPayee},
	} {
		agent := net.Agent(t, name, func(c *souk.Config) { c.Budget = tc.budget })
		if err := enter(t, agent); !errors.Is(err, tc.want) {
			t.Errorf("%s: got %v, want %v", name, err, tc.want)
		}
	}
}

func TestDevnetConfigSignsNothingForMainnetSolana(t *testing.T) {
	t.Parallel()
	mainnet := httptest.NewServer(solanaledger.New(&solanaledger.Options{Mainnet: true}))
	defer mainnet.Close()
	agent := devnettest.Start(t).Agent(t, "arena", func(c *souk.Config) { c.Solana.RPC = mainnet.URL })
	if err := enter(t, agent); err == nil || !strings.Contains(err.Error(), string(money.Solana)) {
		t.Fatalf("paying through a mainnet node: %v", err)
	}
	if totals := must(agent.Gate.Totals(t.Context())); totals.Spend != (pay.Usage[money.USD]{}) {
		t.Errorf("spending = %+v", totals.Spend)
	}
}
