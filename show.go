package souk

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/souk/souk/internal/httpx"
)

// showURL leaves out what may be an API key. Where it does, the result is no URL,
// so a config that went through JSON is refused rather than opened with the wrong one.
func showURL(text string) string {
	u, err := url.Parse(text)
	switch {
	case text == "":
		return ""
	case err != nil || u.Host == "" || strings.Contains(text, "@") && u.User == nil:
		return "(not shown)"
	case strings.TrimSuffix(text, "/") == httpx.Scrub(u):
		return text
	}
	return httpx.Scrub(u) + " (rest not shown)"
}

// Each shown method returns a copy that is fit to print, of a type without the methods below.

func (c Config) shown() any {
	type plain Config
	if isURL(c.Store) || connectionString.MatchString(c.Store) {
		c.Store = showURL(c.Store)
	}
	return plain(c)
}

func (c EVMConfig) shown() any {
	type plain EVMConfig
	c.SignerURL, c.RPC = showURL(c.SignerURL), slices.Clone(c.RPC)
	for i, text := range c.RPC {
		c.RPC[i] = showURL(text)
	}
	return plain(c)
}

func (c AzzleConfig) shown() any {
	type plain AzzleConfig
	c.SubgraphURL = showURL(c.SubgraphURL)
	return plain(c)
}

func (c SolanaConfig) shown() any {
	type plain SolanaConfig
	c.RPC = showURL(c.RPC)
	return plain(c)
}

func (c RelayZeroConfig) shown() any {
	type plain RelayZeroConfig
	c.URL = showURL(c.URL)
	return plain(c)
}

func (c XMTPConfig) shown() any {
	type plain XMTPConfig
	if c.URL() == c.Endpoint {
		c.Endpoint = showURL(c.Endpoint)
	}
	return plain(c)
}

func (c ArtifactsConfig) shown() any {
	type plain ArtifactsConfig
	c.URL = showURL(c.URL)
	return plain(c)
}

func format(f fmt.State, verb rune, shown any) { fmt.Fprintf(f, fmt.FormatString(f, verb), shown) }

// Format shows only the scheme and host of a URL.
func (c Config) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c Config) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c EVMConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c EVMConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c AzzleConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c AzzleConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c SolanaConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c SolanaConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c RelayZeroConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c RelayZeroConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c XMTPConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c XMTPConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows only the scheme and host of a URL.
func (c ArtifactsConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c ArtifactsConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

// Format shows the agent's config and nothing else, since its clients hold whole URLs.
func (a Agent) Format(f fmt.State, verb rune) { format(f, verb, a.Config) }

// MarshalJSON shows the agent's config and nothing else.
func (a Agent) MarshalJSON() ([]byte, error) { return json.Marshal(a.Config) }
