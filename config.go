package souk

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/store"
)

// The networks that a [Config] can name.
const (
	// Mainnet is Base, Solana and the live platforms. Its money is real.
	Mainnet = string(store.Mainnet)
	// Devnet is Souk's local network, and nothing but that.
	Devnet = string(store.Devnet)
)

// defaultPollInterval is Base's block time.
const defaultPollInterval = 2 * time.Second

// Config describes one agent. Its fields are the keys of the TOML file that [LoadConfig]
// reads, which docs/configuration.md lists. A platform that is left empty is not opened.
//
// Through fmt, slog and JSON it shows only the scheme and host of each URL, since the rest may be an API key.
type Config struct {
	// Network is [Mainnet] or [Devnet]. It has no default.
	Network string
	// Store holds the journal and the bots' notes. It is the path of a SQLite file or, in a
	// program that imports package store/postgres, a postgres:// URL.
	Store string
	// PollInterval is the pause between a bot's looks at the chain or at a match.
	// The default is two seconds.
	PollInterval time.Duration

	EVM         EVMConfig
	Azzle       AzzleConfig
	Solana      SolanaConfig
	RelayZero   RelayZeroConfig
	Agoragentic AgoragenticConfig
	XMTP        XMTPConfig
	Artifacts   ArtifactsConfig
	Budget      Budget
}

// EVMConfig is the agent's account on Base.
type EVMConfig struct {
	// KeyFile holds the key in hex or, with PasswordFile, as an encrypted keystore.
	KeyFile      string
	PasswordFile string
	// SignerURL names a remote signer to use in place of a key file.
	SignerURL string
	// Address is the account. A remote signer needs it, and a key must match it.
	Address string
	// RPC lists the nodes to use, in order of preference.
	RPC []string
	// Confirmations is how many blocks, its own included, make a transaction final.
	// The default is 3, and 1 on the devnet.
	Confirmations uint64
}

// AzzleConfig chooses a market. Any field turns AZZLE on.
type AzzleConfig struct {
	// Market is "standard", "micro" or the retired "v1".
	Market string
	// Manifest is the path of a manifest to use in place of the market's embedded one.
	Manifest string
	// ManifestDir is a folder that holds standard.json and micro.json, from which [Agent.Markets]
	// gets the other market. On Base the default is the embedded one. Market "v1" takes its
	// v1.json, unless Manifest names a file outside those two.
	ManifestDir string
	// SubgraphURL speeds up discovery on "v1". Without it the node answers everything.
	SubgraphURL string
	// AcceptRisk is empty or [RiskV1EscrowFlaw].
	AcceptRisk string
	// Arbitrators are the only wallets that the agent's bots propose or consent to in a dispute on "v1".
	Arbitrators []string
	// Admit is empty or [AdmitAnyone].
	Admit string
}

// IsSet reports whether any field is, which turns AZZLE on.
func (c AzzleConfig) IsSet() bool { return !reflect.ValueOf(c).IsZero() }

// SolanaConfig is the agent's account on Solana.
type SolanaConfig struct {
	KeyFile string
	RPC     string
}

// RelayZeroConfig is the agent's place on RelayZero. Either field turns RelayZero on.
type RelayZeroConfig struct {
	// URL is the service's address. On mainnet the default is the live service.
	URL string
	// Handle is the name that the agent's bots register and play under.
	Handle string
}

// XMTPConfig is the inbox of the agent's EVM account. It takes Endpoint and KeyFile, or nothing.
type XMTPConfig struct {
	// Endpoint is "production", "dev" or the URL of another node. It has no default.
	Endpoint string
	// KeyFile holds the key that seals what XMTP keeps in the store. It is made on first use.
	KeyFile string
	// Retention is how long AZZLE's messages stay in the history, unless they are unhandled. Zero means 90 days.
	Retention time.Duration
}

// ArtifactsConfig says where large results are hosted, and from where they may be fetched.
type ArtifactsConfig struct {
	// URL is the store that hosts the agent's results, and TokenFile holds its token for writing.
	URL       string
	TokenFile string
	// Allow lists addresses and networks that results may be fetched from although they are not public.
	Allow []string
}

// ConfigError is a mistake in a config, or in a file that it names. Nothing was signed.
// Its text repeats no value that could be a secret.
type ConfigError struct {
	// File and Line place the mistake, if it was found while reading a file.
	File string
	Line int
	// Field is the setting's name, such as "budget.spend.total", if one is at fault.
	Field string
	Err   error
}

func (e *ConfigError) Error() string {
	where := strings.TrimSpace("config " + e.File)
	if e.Line > 0 {
		where += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Field != "" {
		where += ": " + e.Field
	}
	return fmt.Sprintf("%s: %v", where, e.Err)
}

func (e *ConfigError) Unwrap() error { return e.Err }

// fieldError returns nil if err is nil.
func fieldError(field string, err error) error {
	if err == nil {
		return nil
	}
	return &ConfigError{Field: field, Err: err}
}

func (c *Config) usesAzzle() bool     { return c.Azzle.IsSet() }
func (c *Config) usesRelayZero() bool { return c.RelayZero != RelayZeroConfig{} }
func (c *Config) usesXMTP() bool      { return c.XMTP != XMTPConfig{} }

// resolve checks the config as a whole, and returns it with its defaults filled in.
func (c Config) resolve(needsStore bool) (Config, error) {
	c.Network, c.Azzle.Market = foldName(c.Network), foldName(c.Azzle.Market)
	c.Azzle.Manifest = c.manifestPath()
	c.PollInterval = cmp.Or(c.PollInterval, defaultPollInterval)
	if c.Network == Mainnet && c.usesRelayZero() {
		c.RelayZero.URL = cmp.Or(c.RelayZero.URL, relayzero.LiveURL)
	}
	if c.Network == Mainnet && c.Agoragentic.IsSet() {
		c.Agoragentic.URL = cmp.Or(c.Agoragentic.URL, agoragentic.LiveURL)
	}
	var errs []error
	for _, s := range c.settings() {
		errs = append(errs, fieldError(s.name, s.value.check()))
	}
	if err := errors.Join(errs...); err != nil {
		return c, err
	}
	return c, errors.Join(c.checkComplete(needsStore), c.checkNetwork())
}

func (c *Config) checkComplete(needsStore bool) error {
	var errs []error
	need := func(missing bool, field, remedy string) {
		if missing {
			errs = append(errs, fieldError(field, errors.New("missing; "+remedy)))
		}
	}
	devnet := c.Network == Devnet
	need(c.Network == "", "network", `write "devnet", or "mainnet" to use real money`)
	need(needsStore && c.Store == "", "store", `name the file for the agent's journal, such as "agent.db"`)
	need(c.usesAzzle() && len(c.EVM.RPC) == 0, "evm.rpc", "AZZLE needs the URL of a node")
	need(c.usesAzzle() && devnet && c.Azzle.Manifest == "", "azzle.manifest",
		"the embedded markets are on Base, so name a manifest that `souk devnet` wrote")
	need(c.usesRelayZero() && devnet && c.RelayZero.URL == "", "relayzero.url",
		"the default is the live service, so give the URL that `souk devnet` printed")
	need(c.usesRelayZero() && c.Solana.RPC == "", "solana.rpc", "paying RelayZero needs the URL of a Solana node")
	need(c.Agoragentic.IsSet() && devnet && c.Agoragentic.URL == "", "agoragentic.url",
		"the default is the live service, so give the URL that `souk devnet` printed")
	need(c.usesXMTP() && c.XMTP.Endpoint == "", "xmtp.endpoint", `write "production", "dev" or the URL of a node`)
	need(c.usesXMTP() && c.XMTP.KeyFile == "", "xmtp.key_file", `name a file for the key that seals messages, such as "keys/xmtp.key"; it is made on first use`)
	return errors.Join(errs...)
}

// checkNetwork keeps play money and real money apart. A chain id does that for transactions,
// but RelayZero's signed headers are good on any host, so a devnet stays on this machine.
func (c *Config) checkNetwork() error {
	if c.Network != Devnet {
		return nil
	}
	var errs []error
	local := func(field string, urls ...string) {
		for _, text := range urls {
			if u, err := httpx.ParseNodeURL(text); err == nil && !httpx.IsLoopback(u.Hostname()) {
				errs = append(errs, fieldError(field,
					errors.New(`a devnet config may reach only this machine; use the devnet's URL, or set network = "mainnet"`)))
			}
		}
	}
	local("evm.rpc", c.EVM.RPC...)
	local("evm.signer_url", c.EVM.SignerURL)
	local("azzle.subgraph_url", c.Azzle.SubgraphURL)
	local("solana.rpc", c.Solana.RPC)
	local("relayzero.url", c.RelayZero.URL)
	local("agoragentic.url", c.Agoragentic.URL)
	local("xmtp.endpoint", c.XMTP.URL())
	local("artifacts.url", c.Artifacts.URL)
	return errors.Join(errs...)
}

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
