package souk

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/settlement/money"
)

// AgoragenticConfig is the agent's account on Agoragentic. Any field but Key turns Agoragentic on.
type AgoragenticConfig struct {
	// URL is the service's address. On mainnet the default is the live service.
	URL string
	// KeyFile holds the API key, alone or in the reply to a registration. Without a key only public calls work.
	KeyFile string
	// Key takes the place of KeyFile. It is no setting: package program takes it from AGORAGENTIC_API_KEY.
	Key agoragentic.APIKey `json:"-"`
	// ApproveUpTo is the owner's standing approval of purchases that cost at most so many dollars.
	// Any other paid purchase waits for the owner.
	ApproveUpTo string
	// RequestsPerMinute paces the client. The default is the platform's limit of 60.
	RequestsPerMinute uint64
}

// IsSet reports whether c turns Agoragentic on.
func (c AgoragenticConfig) IsSet() bool {
	return c.URL != "" || c.KeyFile != "" || c.ApproveUpTo != "" || c.RequestsPerMinute != 0
}

func (c AgoragenticConfig) shown() any {
	type plain AgoragenticConfig
	c.URL = showURL(c.URL)
	return plain(c)
}

// Format shows only the scheme and host of a URL.
func (c AgoragenticConfig) Format(f fmt.State, verb rune) { format(f, verb, c.shown()) }

// MarshalJSON shows only the scheme and host of a URL.
func (c AgoragenticConfig) MarshalJSON() ([]byte, error) { return json.Marshal(c.shown()) }

func (p *plan) loadAgoragenticKey() (err error) {
	if ag := &p.Agoragentic; ag.Key.IsZero() && ag.KeyFile != "" {
		ag.Key, err = agoragentic.LoadAPIKey(ag.KeyFile)
	}
	return fieldError("agoragentic.key_file", err)
}

func (a *Agent) openAgoragentic(p *plan) (err error) {
	if !p.Agoragentic.IsSet() {
		return nil
	}
	opts := &agoragentic.Options{
		BaseURL: p.Agoragentic.URL, Gate: a.Gate, Approve: p.opts.Approve, RequestsPerMinute: int(p.Agoragentic.RequestsPerMinute),
	}
	opts.Logger = p.opts.Logger
	opts.Network, _ = p.chains()
	if opts.Approve == nil && p.Agoragentic.ApproveUpTo != "" {
		limit, err := money.ParseUSD(p.Agoragentic.ApproveUpTo)
		if err != nil {
			return fieldError("agoragentic.approve_up_to", err)
		}
		opts.Approve = agoragentic.ApproveUpTo(limit)
	}
	a.Agoragentic, err = agoragentic.New(p.Agoragentic.Key, opts)
	if bad, ok := errors.AsType[*agoragentic.InputError](err); ok {
		return fieldError("agoragentic.url", errors.New(bad.Problem))
	}
	return err
}
