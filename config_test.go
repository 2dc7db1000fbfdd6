package souk_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/souk/souk"
)

const samplePath = "testdata/config/agent.toml"

// The first test account's key, and the same bytes as other wallets write theirs.
const (
	hexKey    = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
	base58Key = "4wBqpZM9xaSheZzJSMawUHDgZ7miWfSsxmfVF5jJpYP4wBqpZM9xaSheZzJSMawUHDgZ7miWfSsxmfVF5jJpYP"
	arrayKey  = "[172,9,116,190,195,154,23,227,107,164,166,180,210,56,255,148]"
	phraseKey = "legal winner thank year wave sausage worth useful legal winner thank yellow"
)

func sampleConfig(dir string) souk.Config {
	return souk.Config{
		Network: souk.Mainnet, Store: filepath.Join(dir, "agent.db"), PollInterval: 2 * time.Second,
		EVM: souk.EVMConfig{
			KeyFile: filepath.Join(dir, "keys", "evm.key"), Confirmations: 3,
			RPC: []string{"https://base.example/KEY", "https://backup.example"},
		},
		Azzle:     souk.AzzleConfig{Market: "micro"},
		Solana:    souk.SolanaConfig{KeyFile: filepath.Join(dir, "keys", "solana.json"), RPC: "https://solana.example"},
		RelayZero: souk.RelayZeroConfig{Handle: "my_bot"},
		Budget: souk.Budget{
			Spend:   souk.Caps{PerPayment: "25", PerWindow: "100.50", Total: "1000"},
			Deposit: souk.Caps{Total: "50"},
			Gas:     souk.Caps{PerWindow: "0.002"},
			Assets:  souk.AssetCaps{SolanaUSDC: souk.Caps{PerWindow: "1.5"}},
			Window:  24 * time.Hour, ApproveAbove: "20", ApprovalLifetime: time.Hour,
			DenyPayees: []string{"0x000000000000000000000000000000000000dEaD"},
		},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, text string) (cfg souk.Config, dir string, err error) {
	t.Helper()
	dir = t.TempDir()
	path := filepath.Join(dir, "agent.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	cfg, err = souk.LoadConfig(path)
	return cfg, dir, err
}

func wantConfigError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*souk.ConfigError](err); !ok {
		t.Fatalf("got %v, want a ConfigError with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}

func TestLoadConfigAsPeopleSaveIt(t *testing.T) {
	sample := string(must(os.ReadFile(samplePath)))
	for name, text := range map[string]string{
		"as it is":         sample,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)),
		"no final newline": strings.TrimSpace(sample),
		"capital keys":     strings.NewReplacer("solana_usdc", "Solana_USDC", "[evm]", "[EVM]", "total", "Total").Replace(sample),
		"inline table":     strings.Replace(sample, "[budget.assets.solana_usdc]\nper_window = 1.5", "[budget.assets]\nsolana_usdc = { per_window = 1.5 }", 1),
		"dotted key":       "azzle.market = 'micro'\n" + strings.Replace(sample, `market = "micro"`, "", 1),
	} {
		got, dir, err := load(t, text)
		if diff := cmp.Diff(sampleConfig(dir), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestBareNumbersKeepEveryDigit(t *testing.T) {
	const many = "123456789012345678901.123456789012345678" // neither a float64 nor an int64 holds it
	cfg, _, err := load(t, "[budget.assets.AZL]\ntotal = "+many+"\nper_window = 99999999999999999999")
	if want := (souk.Caps{Total: many, PerWindow: "99999999999999999999"}); err != nil || cfg.Budget.Assets.AZL != want {
		t.Errorf("got %+v, %v", cfg.Budget.Assets.AZL, err)
	}
}

func TestLoadConfigNamesLineFieldAndRemedy(t *testing.T) {
	for text, want := range map[string][]string{
		"\n[budget.spend]\ntotl = 5":                   {"line 3", `"budget.spend.totl"`, "per_payment, per_window, total"},
		"[budjet]":                                     {"line 1", `"budjet"`, "the top level takes network"},
		"[budget.assets.usdc]\ntotal = 1":              {"line 1", "azl, base_usdc, solana_usdc"},
		"[budget]\nspend = 5":                          {"line 2", "budget.spend is a table"},
		"network\u00a0= 'devnet'":                      {"line 1", "U+00A0"},
		"store = 'a.db'\rnetwork = 'devnet'":           {"line 1", "U+000D"},
		"evm" + strings.Repeat(".a", 400_000) + " = 1": {"unknown key", "[evm] takes"},
		"[[evm]]": {"line 1", "single brackets"},
		"[budget.spend]\ntotal = 1,000 # a thousand":    {"line 2", "budget.spend.total", "comma"},
		"[budget.spend]\ntotal = \"1,000\"":             {"line 2", "budget.spend.total", "comma"},
		"[budget.spend]\ntotal = $5":                    {"line 2", "budget.spend.total", "quotes"},
		"[budget.spend]\ntotal = ''":                    {"budget.spend.total", "decimal number"},
		"[budget.spend]\ntotal = -1":                    {"budget.spend.total", "negative"},
		"[budget.spend]\ntotal = inf":                   {"budget.spend.total", "decimal number"},
		"[budget.spend]\ntotal = 0.0000001":             {"budget.spend.total", "6 decimals"},
		"[budget.spend]\ntotal = [1]":                   {"budget.spend.total", "single value"},
		"[budget.spend]\ntotal = 1\nTOTAL = 9":          {"line 3", "already set on line 2"},
		"[budget]\nallow_payees = []":                   {"budget.allow_payees", "remove the key"},
		"[budget]\ndeny_payees = ['0x12']":              {"budget.deny_payees", "item 1"},
		"[budget]\nwindow = 24":                         {"budget.window", "unit"},
		"[budget]\nwindow = '0s'":                       {"budget.window", "above zero"},
		"network = 'base'":                              {"network", `"mainnet" or "devnet"`},
		"network = mainnet":                             {"line 1", "network", "quotes"},
		"[azzle]\nmarket = 'mini'":                      {"azzle.market", `"standard" or "micro"`},
		"[evm]\nconfirmations = 0":                      {"evm.confirmations", "from 1"},
		"[evm]\nrpc = 'http://node.example'":            {"evm.rpc", "https"},
		"[evm]\nkey_file = \"c:\\new\\top.key\"":        {"evm.key_file", "single quotes"},
		"[relayzero]\nhandle = 'My Bot'":                {"relayzero.handle", "a-z"},
		"store = " + strings.Repeat("[", 100_000):       {"line 1", "store"},
		"# " + strings.Repeat("padding ", (1<<20)/8+10): {"larger than the limit"},
	} {
		_, _, err := load(t, text)
		wantConfigError(t, err, want...)
	}
}

func TestNoErrorRepeatsAPastedSecret(t *testing.T) {
	check := func(where string, err error) {
		t.Helper()
		if err == nil {
			t.Errorf("%s: accepted", where)
			return
		}
		for _, piece := range []string{hexKey[8:16], base58Key[8:16], "195,154", "sausage"} {
			if strings.Contains(err.Error(), piece) {
				t.Errorf("%s: %v", where, err)
			}
		}
	}
	for _, key := range []string{hexKey, "0x" + hexKey, base58Key, arrayKey, phraseKey} {
		lines := []string{key, key + " = 1", "'" + key + "' = 1", "[" + key + "]", "private_key = '" + key + "'"}
		for name := range souk.Settings() {
			lines = append(lines, name+" = "+key, name+" = '"+key+"'", name+" = '"+key)
			check("Set "+name, new(souk.Config).Set(name, key))
		}
		for _, line := range lines {
			_, _, err := load(t, line)
			check(line, err)
		}
		_, err := souk.LoadConfig(key)
		check("LoadConfig", err)
	}
	check("an API key", new(souk.Config).Set("evm.rpc", "http://node.example/v2/"+hexKey))
}

func TestSet(t *testing.T) {
	cfg := sampleConfig("")
	if err := cfg.Set("EVM.rpc", "https://a.example, https://b.example"); err != nil {
		t.Fatal(err)
	}
	if want := []string{"https://a.example", "https://b.example"}; !slices.Equal(cfg.EVM.RPC, want) {
		t.Errorf("evm.rpc = %q", cfg.EVM.RPC)
	}
	wantConfigError(t, cfg.Set("budget.spend.total", ""), "budget.spend.total")
	if cfg.Budget.Spend.Total != "1000" {
		t.Errorf("a refused change left the cap at %q", cfg.Budget.Spend.Total)
	}
}

func TestHomeInPaths(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	cfg, _, err := load(t, "solana.key_file = '~/.config/solana/id.json'")
	if want := filepath.Join(home, ".config", "solana", "id.json"); err != nil || cfg.Solana.KeyFile != want {
		t.Errorf("got %q, %v", cfg.Solana.KeyFile, err)
	}
}

func TestDocsCoverEverySettingAndShowTheSample(t *testing.T) {
	docs := string(must(os.ReadFile("docs/configuration.md")))
	if !strings.Contains(docs, string(must(os.ReadFile(samplePath)))) {
		t.Errorf("the page does not show %s", samplePath)
	}
	for name := range souk.Settings() {
		table := name[:max(strings.LastIndex(name, "."), 0)]
		if !strings.Contains(docs, "`"+name+"`") && !strings.Contains(docs, "`["+table+"]`") {
			t.Errorf("the page does not mention %s", name)
		}
	}
}

func FuzzLoadConfig(f *testing.F) {
	f.Add(string(must(os.ReadFile(samplePath))))
	f.Add("budget = { spend = { total = 1,000 } }\n['']\n'' = {")
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := load(t, text); err != nil {
			wantConfigError(t, err)
		}
	})
}
