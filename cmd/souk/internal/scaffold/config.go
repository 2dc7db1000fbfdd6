package scaffold

import (
	"crypto/rand"
	"path"
	"strings"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/devnet"
)

// Config is what differs between the configs of new agents. Its paths are relative to the config's folder.
type Config struct {
	devnet.URLs
	Network, Store, ManifestFile, Handle, AgoragenticKeyFile string
}

// Mainnet returns the config for the live networks.
func Mainnet() *Config {
	return &Config{
		URLs:    devnet.URLs{EVM: "https://mainnet.base.org", Solana: "https://api.mainnet-beta.solana.com", XMTP: "production"},
		Network: souk.Mainnet, Store: "mainnet.db", Handle: newHandle(), AgoragenticKeyFile: "keys/mainnet/agoragentic.json",
	}
}

// Devnet returns the config for a running devnet. Its store and API key are new, since they mean nothing on another.
func Devnet(urls devnet.URLs, now time.Time) *Config {
	return &Config{
		URLs:    urls,
		Network: souk.Devnet, Store: now.Format("devnet-20060102-150405.000.db"), ManifestFile: "devnet-micro.json", Handle: newHandle(),
		AgoragenticKeyFile: now.Format("keys/devnet/agoragentic-20060102-150405.000.json"),
	}
}

func newHandle() string { return "bot_" + strings.ToLower(rand.Text()[:8]) }

// Devnet reports whether the money is play money.
func (c *Config) Devnet() bool { return c.Network == souk.Devnet }

// File is the config's own name.
func (c *Config) File() string { return c.Network + ".toml" }

// KeyFile keeps the networks' keys apart.
func (c *Config) KeyFile(name string) string { return path.Join("keys", c.Network, name) }

// EVMKeyFile is where the key for Base belongs.
func (c *Config) EVMKeyFile() string { return c.KeyFile("evm.key") }

// SolanaKeyFile is where the key for Solana belongs.
func (c *Config) SolanaKeyFile() string { return c.KeyFile("solana.json") }

// Text returns the config as commented TOML.
func (c *Config) Text() ([]byte, error) { return render("config.toml.tmpl", c) }
