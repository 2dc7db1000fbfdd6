package souk

import (
	"errors"
	"net/netip"
	"strings"

	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/internal/secret"
)

const maxTokenFileBytes = 4096

func (p *plan) loadArtifactStore() error {
	c := p.Artifacts
	switch {
	case p.opts.Artifacts != nil || c.URL == "" && c.TokenFile == "":
		return nil
	case c.URL == "":
		return fieldError("artifacts.url", errors.New("missing; give the URL of the store that artifacts.token_file is for"))
	case c.TokenFile == "":
		return fieldError("artifacts.token_file", errors.New("missing; give the path of the file that holds the store's token"))
	}
	token, err := secret.Load("token", c.TokenFile, maxTokenFileBytes, func(text []byte) (string, error) {
		return strings.TrimSpace(string(text)), nil
	})
	if err != nil {
		return fieldError("artifacts.token_file", err)
	}
	p.opts.Artifacts, err = artifact.NewClient(c.URL, token)
	if errors.Is(err, artifact.ErrToken) {
		return fieldError("artifacts.token_file", err)
	}
	return fieldError("artifacts.url", err)
}

func (c ArtifactsConfig) fetcher() *artifact.Fetcher {
	policy := &artifact.Policy{}
	for _, text := range c.Allow {
		network, _ := parseNetwork(text) // The config has been checked.
		policy.Allow = append(policy.Allow, network)
	}
	return artifact.NewFetcher(policy)
}

func parseNetwork(text string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return addr.Prefix(addr.BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, errors.New(`write an address or a network, such as "192.168.1.20" or "10.0.0.0/8", and no host name`)
	}
	return network, nil
}
