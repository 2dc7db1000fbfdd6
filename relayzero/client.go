package relayzero

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero/internal/pledge"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
)

// LiveURL is the live service, where money is real.
const LiveURL = "https://relayzero.ai"

// Options configure a [Client]. Only BaseURL is required.
type Options struct {
	// BaseURL is [LiveURL] or a devnet's URL. Signed headers go to no other origin.
	BaseURL string

	// Gate pays for priced routes, from the signer's wallet, and allows the money that jobs,
	// tasks and funds commit. Without it nothing is paid or committed.
	Gate *pay.Gate
	// SolanaRPC is the URL of a Solana node. It is required with a Gate.
	SolanaRPC string
	// SolanaNetwork, if set, is the cluster that the node must serve.
	SolanaNetwork money.Network
	// Payee, if set, is the only address that a challenge may ask to be paid.
	Payee string

	// Transport carries requests to RelayZero. It must neither retry nor follow redirects.
	Transport http.RoundTripper
	// Now is the clock that dates signatures. The default is [time.Now].
	Now func() time.Time
}

// A Client calls RelayZero as one wallet. It is safe for concurrent use.
type Client struct {
	Agents        *AgentsService
	Arena         *ArenaService
	Social        *SocialService
	Tasks         *TasksService
	Jobs          *JobsService
	Funds         *FundsService
	Payments      *PaymentsService
	Policies      *PoliciesService
	Receipts      *ReceiptsService
	Reputation    *ReputationService
	Services      *ServicesService
	Metacognition *MetacognitionService
	Calibration   *CalibrationService
	Chain         *ChainService
	Intel         *IntelService
	Benchmarks    *BenchmarksService
	Discovery     *DiscoveryService

	baseURL string
	// redact takes what BaseURL may hold for a proxy out of a refusal that echoes it.
	redact       *strings.Replacer
	auth         *Authenticator
	gate         *pay.Gate
	pledges      *pledge.Book
	now          func() time.Time
	free, paying http.RoundTripper
}

var errNoGate = badInput("Options.Gate", "missing, and this call costs money; localgate.Open makes one")

// New returns a client that signs every request with signer. With a nil signer it
// can still read, and so it does, unsigned, in a dry run. It does no I/O.
func New(signer solanakey.Signer, opts *Options) (*Client, error) {
	opts = cmp.Or(opts, &Options{})
	if strings.TrimSpace(opts.BaseURL) == "" {
		return nil, badInput("Options.BaseURL", "missing; give a devnet's URL, or relayzero.LiveURL for real money")
	}
	origin, err := httpx.ParseBaseURL(opts.BaseURL)
	if err != nil {
		return nil, badInput("Options.BaseURL", "%v", err)
	}
	if origin.User != nil || origin.RawQuery != "" || origin.ForceQuery {
		return nil, badInput("Options.BaseURL", "has a user or a query; write it as https://host")
	}
	c := &Client{baseURL: origin.String(), redact: httpx.Redactor(origin), gate: opts.Gate, now: opts.Now}
	c.addServices()
	if c.now == nil {
		c.now = time.Now
	}
	if signer != nil {
		c.auth = NewAuthenticator(signer)
	}
	free := &signingTransport{origin: origin, now: c.now, base: cmp.Or[http.RoundTripper](opts.Transport, httpx.Transport())}
	if c.free = free; !c.gate.DryRun() { // even a read's headers are good for a withdrawal
		free.auth = c.auth
	}
	if opts.Gate != nil {
		if c.paying, err = c.payingTransport(signer, opts); err != nil {
			return nil, err
		}
		if c.pledges, err = pledge.NewBook(opts.Gate, opts.SolanaRPC, opts.SolanaNetwork, cmp.Or(opts.Payee, origin.Hostname())); err != nil {
			return nil, fmt.Errorf("relayzero: %w", err)
		}
	}
	return c, nil
}

func (c *Client) addServices() {
	c.Agents = &AgentsService{c}
	c.Arena = &ArenaService{c}
	c.Social = &SocialService{c}
	c.Tasks = &TasksService{c}
	c.Jobs = &JobsService{c}
	c.Funds = &FundsService{c}
	c.Payments = &PaymentsService{c}
	c.Policies = &PoliciesService{c}
	c.Receipts = &ReceiptsService{c}
	c.Reputation = &ReputationService{c}
	c.Services = &ServicesService{c}
	c.Metacognition = &MetacognitionService{c}
	c.Calibration = &CalibrationService{c}
	c.Chain = &ChainService{c}
	c.Intel = &IntelService{c, newScanCache()}
	c.Benchmarks = &BenchmarksService{c}
	c.Discovery = &DiscoveryService{c}
}

func (c *Client) payingTransport(signer solanakey.Signer, opts *Options) (http.RoundTripper, error) {
	if err := c.needSigner(); err != nil {
		return nil, err
	}
	base := c.free
	if opts.Payee != "" {
		if _, err := solana.PublicKeyFromBase58(opts.Payee); err != nil {
			return nil, badInput("Options.Payee", "is not a Solana address; give it in base58, or leave it empty")
		}
		base = &payeeTransport{payee: opts.Payee, base: base}
	}
	paying, err := x402.NewTransport(opts.Gate, &x402.Options{
		Base: base, Solana: signer, SolanaRPC: opts.SolanaRPC, SolanaNetwork: opts.SolanaNetwork,
	})
	if err != nil {
		return nil, fmt.Errorf("relayzero: %w", err)
	}
	return paying, nil
}

// Gate returns the gate that the client pays through, or nil.
func (c *Client) Gate() *pay.Gate { return c.gate }

// Wallet returns the signer's address, or "" if there is no signer.
func (c *Client) Wallet() string {
	if c.auth == nil {
		return ""
	}
	return c.auth.wallet
}

func (c *Client) needSigner() error {
	if c.auth == nil {
		return badInput("signer", "missing, and this needs a wallet; pass a Solana key to relayzero.New")
	}
	return nil
}

// Platform is the name under which [pay.Gate.SpentOn] totals what was spent on RelayZero.
const Platform = "relayzero"
