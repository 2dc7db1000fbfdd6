package agoragentic

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/souk/souk/agoragentic/internal/live"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// LiveURL is the live service, where money is real.
const LiveURL = "https://" + live.Domain

// Payee is how the gate's journal and payee lists name the platform.
const Payee = "agoragentic"

// Options configure a [Client]. Only BaseURL is required.
type Options struct {
	// BaseURL is [LiveURL] or a devnet's URL. The API key goes to no other origin.
	BaseURL string

	// Gate allows and journals purchases. Without it only free work can be ordered.
	Gate *pay.Gate
	// Network is where the platform keeps its USDC. The default is [money.Devnet]
	// for a BaseURL on loopback, and otherwise [money.Base].
	Network money.Network
	// Approve speaks for the owner. Without it each paid purchase or bond waits for
	// [pay.Gate.Approve], and whatever else needs approval is refused.
	Approve Approver

	// RequestsPerMinute paces the client, with at most a quarter of them in any five
	// seconds. The default is the platform's limit of 60. A negative number lifts it.
	RequestsPerMinute int
	// Transport carries requests to Agoragentic. It must neither retry nor follow redirects.
	Transport http.RoundTripper
	// Now is the clock that quotes expire by. The default is [time.Now].
	Now func() time.Time
	// Logger hears, as errors, of failed purchases that need the owner. The default discards.
	Logger *slog.Logger
}

// A Client calls Agoragentic as one agent. It is safe for concurrent use.
type Client struct {
	A2A       *A2AService
	Discovery *DiscoveryService
	Listings  *ListingsService
	Receipts  *ReceiptsService
	Agents    *AgentsService
	Wallet    *WalletService
	Approvals *ApprovalsService
	Mandates  *MandatesService
	Plans     *PlansService
	Seller    *SellerService
	Reviews   *ReviewsService

	baseURL   string
	key       APIKey
	gate      *pay.Gate
	usdc      money.Asset
	approve   Approver
	now       func() time.Time
	log       *slog.Logger
	pacer     *pacer
	transport *transport
}

var (
	errNoKey  = badInput("API key", "missing, and this call needs one; pass it to agoragentic.New, or register first")
	errNoGate = badInput("Options.Gate", "missing, and this call may cost money; localgate.Open makes one")
)

// New returns a client for the agent that has key. With the zero key it makes only
// public calls. It does no I/O.
func New(key APIKey, opts *Options) (*Client, error) {
	opts = cmp.Or(opts, &Options{})
	if strings.TrimSpace(opts.BaseURL) == "" {
		return nil, badInput("Options.BaseURL", "missing; give a devnet's URL, or agoragentic.LiveURL for real money")
	}
	origin, err := httpx.ParseBaseURL(opts.BaseURL)
	if err != nil {
		return nil, badInput("Options.BaseURL", "%v", err)
	}
	if origin.User != nil || origin.Path != "" || origin.RawQuery != "" || origin.ForceQuery {
		return nil, badInput("Options.BaseURL", "has a user, a path or a query; write it as https://host")
	}
	origin.Host = strings.ToLower(origin.Host)
	network := money.Base
	if httpx.IsLoopback(origin.Hostname()) {
		network = money.Devnet
	}
	network = cmp.Or(opts.Network, network)
	usdc, known := money.USDC(network)
	if !known {
		return nil, badInput("Options.Network", "%s has no USDC that Souk knows; leave it empty", httpx.Quote(string(network)))
	}
	c := &Client{
		baseURL: origin.String(), key: key, gate: opts.Gate, usdc: usdc,
		approve: opts.Approve, now: opts.Now, pacer: newPacer(cmp.Or(opts.RequestsPerMinute, platformRequestsPerMinute)),
	}
	c.log = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	if c.approve == nil {
		c.approve = ApproveUpTo(0)
	}
	if c.now == nil {
		c.now = time.Now
	}
	c.transport = &transport{origin: origin, key: key, gate: c.gate, base: cmp.Or[http.RoundTripper](opts.Transport, httpx.Transport())}
	c.addServices()
	if c.gate != nil && !key.IsZero() {
		c.gate.Register(railName, &rail{c: c})
		c.gate.Register(bondRailName, bondRail{c.Seller})
	}
	return c, nil
}

func (c *Client) addServices() {
	c.A2A = &A2AService{c: c}
	c.Discovery = &DiscoveryService{c}
	c.Listings = &ListingsService{c}
	c.Receipts = &ReceiptsService{c}
	c.Agents = &AgentsService{c}
	c.Wallet = &WalletService{c}
	c.Approvals = &ApprovalsService{c}
	c.Mandates = &MandatesService{c}
	c.Plans = &PlansService{c}
	c.Seller = &SellerService{c}
	c.Reviews = &ReviewsService{c}
}

// Gate returns the gate that the client spends through, or nil.
func (c *Client) Gate() *pay.Gate { return c.gate }
