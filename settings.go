package souk

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

// A setting is a field of a Config under its TOML name. Files, variables and flags all go through it.
type setting struct {
	name  string
	value value
}

func (c *Config) settings() []setting {
	b := &c.Budget
	dollars, tokens := parses(money.ParseUSD), parses(money.Asset{Symbol: "AZL", Decimals: 18}.Parse)
	usdc := parses(money.Asset{Symbol: "USDC", Decimals: 6}.Parse)
	url := parses(httpx.ParseBaseURL)
	return slices.Concat(
		[]setting{
			{"network", textValue{&c.Network, oneOf(Mainnet, Devnet)}},
			{"store", storeValue{pathValue{&c.Store}}},
			{"poll_interval", durationValue{&c.PollInterval}},
			{"evm.key_file", pathValue{&c.EVM.KeyFile}},
			{"evm.password_file", pathValue{&c.EVM.PasswordFile}},
			{"evm.signer_url", textValue{&c.EVM.SignerURL, url}},
			{"evm.address", textValue{&c.EVM.Address, parses(wallet.ParseEVMAddress)}},
			{"evm.rpc", listValue{&c.EVM.RPC, parses(httpx.ParseNodeURL), "name a node"}},
			{"evm.confirmations", countValue{&c.EVM.Confirmations}},
			{"azzle.market", textValue{&c.Azzle.Market, oneOf("standard", "micro", "v1")}},
			{"azzle.manifest", pathValue{&c.Azzle.Manifest}},
			{"azzle.manifest_dir", pathValue{&c.Azzle.ManifestDir}},
			{"azzle.subgraph_url", textValue{&c.Azzle.SubgraphURL, url}},
			{"azzle.accept_risk", textValue{&c.Azzle.AcceptRisk, oneOf(RiskV1EscrowFlaw)}},
			{"azzle.admit", textValue{&c.Azzle.Admit, oneOf(AdmitAnyone)}},
			{"azzle.arbitrators", listValue{&c.Azzle.Arbitrators, parses(wallet.ParseEVMAddress), ""}},
			{"solana.key_file", pathValue{&c.Solana.KeyFile}},
			{"solana.rpc", textValue{&c.Solana.RPC, url}},
			{"relayzero.url", textValue{&c.RelayZero.URL, url}},
			{"relayzero.handle", textValue{&c.RelayZero.Handle, checkHandle}},
			{"agoragentic.url", textValue{&c.Agoragentic.URL, url}},
			{"agoragentic.key_file", pathValue{&c.Agoragentic.KeyFile}},
			{"agoragentic.approve_up_to", amountValue{textValue{&c.Agoragentic.ApproveUpTo, dollars}}},
			{"agoragentic.requests_per_minute", countValue{&c.Agoragentic.RequestsPerMinute}},
			{"xmtp.endpoint", textValue{&c.XMTP.Endpoint, checkXMTPEndpoint}},
			{"xmtp.key_file", pathValue{&c.XMTP.KeyFile}},
			{"xmtp.retention", durationValue{&c.XMTP.Retention}},
			{"artifacts.url", textValue{&c.Artifacts.URL, url}},
			{"artifacts.token_file", pathValue{&c.Artifacts.TokenFile}},
			{"artifacts.allow", listValue{&c.Artifacts.Allow, parses(parseNetwork), ""}},
			{"budget.window", durationValue{&b.Window}},
			{"budget.allow_payees", listValue{&b.AllowPayees, checkPayee, "list the payees, or remove the key to allow anyone"}},
			{"budget.deny_payees", listValue{&b.DenyPayees, checkPayee, ""}},
			{"budget.approve_above", amountValue{textValue{&b.ApproveAbove, dollars}}},
			{"budget.approval_lifetime", durationValue{&b.ApprovalLifetime}},
		},
		b.Spend.settings("budget.spend", dollars),
		b.Deposit.settings("budget.deposit", dollars),
		b.Gas.settings("budget.gas", parses(money.Ether(money.Base).Parse)),
		b.Assets.AZL.settings("budget.assets.azl", tokens),
		b.Assets.BaseUSDC.settings("budget.assets.base_usdc", usdc),
		b.Assets.SolanaUSDC.settings("budget.assets.solana_usdc", usdc),
	)
}

func (c *Caps) settings(table string, valid validator) []setting {
	return []setting{
		{table + ".per_payment", amountValue{textValue{&c.PerPayment, valid}}},
		{table + ".per_window", amountValue{textValue{&c.PerWindow, valid}}},
		{table + ".total", amountValue{textValue{&c.Total, valid}}},
	}
}

// Settings yields the names that [Config.Set] takes.
func Settings() iter.Seq[string] { return slices.Values(settingNames()) }

var settingNames = sync.OnceValue(func() (names []string) {
	for _, s := range new(Config).settings() {
		names = append(names, s.name)
	}
	return names
})

// Set changes the setting with a TOML name such as "budget.spend.total". A list is
// separated by commas, and a path is relative to the working directory.
// Its error is a [*ConfigError], and leaves c as it was.
func (c *Config) Set(name, text string) error {
	changed := *c
	s, err := lookup(changed.settings(), foldName(name))
	if err != nil {
		return &ConfigError{Err: err}
	}
	if err := s.value.set(text); err != nil {
		return fieldError(s.name, err)
	}
	*c = changed
	return nil
}

func lookup(among []setting, name string) (setting, error) {
	for _, s := range among {
		if s.name == name {
			return s, nil
		}
	}
	return setting{}, unknownKey(name)
}

// keysOf returns what may stand in a table, or nothing if there is no such table.
func keysOf(table string) []string {
	var keys []string
	for name := range Settings() {
		if rest, ok := strings.CutPrefix(name, table+"."); ok || table == "" {
			key, _, _ := strings.Cut(rest, ".")
			keys = append(keys, key)
		}
	}
	return slices.Compact(keys)
}

// unknownKey lists the keys of the nearest table that exists.
func unknownKey(name string) error {
	if keys := keysOf(name); name != "" && keys != nil {
		return fmt.Errorf("%s is a table; set one of its keys: %s", name, strings.Join(keys, ", "))
	}
	table := ""
	for part := range strings.SplitSeq(name, ".") {
		inner := strings.TrimPrefix(table+"."+part, ".")
		if keysOf(inner) == nil {
			break
		}
		table = inner
	}
	place := "the top level"
	if table != "" {
		place = "[" + table + "]"
	}
	return fmt.Errorf("unknown key %s; %s takes %s", secret.Quote(name), place, strings.Join(keysOf(table), ", "))
}

// A validator's error never repeats the text, unless it is too short to be a secret.
type validator func(text string) error

func parses[T any](parse func(string) (T, error)) validator {
	return func(text string) error {
		_, err := parse(text)
		return err
	}
}

func oneOf(names ...string) validator {
	return func(text string) error {
		if !slices.Contains(names, foldName(text)) {
			return fmt.Errorf("%s is not known; write \"%s\"", secret.Quote(text), strings.Join(names, `" or "`))
		}
		return nil
	}
}

func checkHandle(text string) error {
	if relayzero.Handle(text).Validate() != nil {
		return fmt.Errorf("%s cannot be a handle; use 3 to 30 of a-z, 0-9 and _, and no name that RelayZero reserves", secret.Quote(text))
	}
	return nil
}

// cardPayee is how package mpp names a seller.
var cardPayee = regexp.MustCompile(`^stripe:[\w-]{1,128}$`)

// checkPayee matters most to the deny list, where a mistyped address would block nobody.
func checkPayee(text string) error {
	if text == agoragentic.Payee {
		return nil
	}
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		return parses(wallet.ParseEVMAddress)(text)
	}
	if _, err := solana.PublicKeyFromBase58(text); err != nil && !cardPayee.MatchString(text) {
		return errors.New(`not an address; write 0x and 40 hex digits, a Solana address in base58, "agoragentic", or "stripe:" and an MPP seller's profile`)
	}
	return nil
}
