package proof_test

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/agoragentic/a2a"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/settlement/x402/x402mcp"
)

// An operation moves money once for each key, however often it is called.
type operation func(ctx context.Context, key string) error

type rail struct {
	// open starts the other side, and fills in the world's site and ledger.
	open func(*world)
	// connect is the agent's start-up. It must make every HTTP call through the process.
	connect func(context.Context, *process) (operation, error)
	rigour  rigour
}

// A rigour says which of the tests a rail gets.
type rigour int

const (
	everyTest rigour = iota
	// stopsOnly is for operations that have no key, and so cannot be told apart if they overlap.
	stopsOnly
	// effectsOnly stops only after a write or a transaction, since a crash at a read leaves what the
	// one before it does, and restarts only at once. It is for V1's steps, of which none expires.
	effectsOnly
	// effectsAndRaces adds the tests with real processes.
	effectsAndRaces
)

const (
	x402Solana = "x402 on Solana"
	azzlePost  = "AZZLE post"
	// bondRelease only brings money back, and journals nothing.
	bondRelease = "Agoragentic release"
)

var rails = withV1Steps(map[string]rail{
	x402Solana:            {func(w *world) { w.sellOverHTTP(w.onSolana()) }, buyOverHTTP(http.MethodGet), everyTest},
	"x402 by POST":        {func(w *world) { w.sellOverHTTP(w.onSolana()) }, buyOverHTTP(http.MethodPost), everyTest},
	"x402 on EVM":         {func(w *world) { w.sellOverHTTP(w.onEVM()) }, buyOverHTTP(http.MethodGet), everyTest},
	"x402 over MCP":       {func(w *world) { w.sellOverMCP(w.onSolana()) }, buyOverMCP, everyTest},
	"x402 over A2A":       {func(w *world) { w.sellOverA2A(w.onSolana()) }, buyOverA2A, everyTest},
	"MPP":                 {(*world).sellForCards, buyWithCard, everyTest},
	"Agoragentic":         {(*world).sellOnAgoragentic, buyOnAgoragentic((*agoragentic.Client).Buy), everyTest},
	"Agoragentic by A2A":  {(*world).sellOnAgoragentic, buyOnAgoragentic(invoke), everyTest},
	"Agoragentic bond":    {(*world).countBonds, postBond, stopsOnly},
	bondRelease:           {(*world).countReleases, releaseBond, stopsOnly},
	azzlePost:             {(*world).countTasks, postTask, everyTest},
	"AZZLE token deposit": {(*world).countDeposits, depositUSDC, everyTest},
})

func (p *process) buyer() (_ *x402.Buyer, err error) {
	opts := &x402.Options{RPCTransport: p}
	if p.site.Solana != "" {
		opts.SolanaRPC = p.site.Solana
		opts.Solana, err = solanakey.New(ed25519.PrivateKey(p.site.SolanaKey))
	} else {
		opts.EVMNetwork, opts.EVMRPC = money.Devnet, []string{p.site.EVM}
		opts.EVM, err = p.evmKey()
	}
	if err != nil {
		return nil, err
	}
	return x402.NewBuyer(p.gate, opts)
}

func (p *process) evmKey() (*wallet.EVMKey, error) {
	return wallet.ParseEVMKey([]byte(hex.EncodeToString(p.site.EVMKey)))
}

func buyOverHTTP(method string) func(context.Context, *process) (operation, error) {
	return func(_ context.Context, p *process) (operation, error) {
		buyer, err := p.buyer()
		if err != nil {
			return nil, err
		}
		return request(buyer.Transport(p), method, p.site.Seller), nil
	}
}

func buyWithCard(_ context.Context, p *process) (operation, error) {
	token := func(_ context.Context, charge mpp.Charge) (string, error) { return tokenFor(charge.Key), nil }
	transport, err := mpp.NewTransport(p.gate, &mpp.Options{Token: token, TestMode: true, Base: p})
	return request(transport, http.MethodGet, p.site.Seller), err
}

func request(transport http.RoundTripper, method, url string) operation {
	return func(ctx context.Context, key string) error {
		req, err := http.NewRequestWithContext(x402.WithKey(ctx, key), method, url, nil)
		if err != nil {
			return err
		}
		resp, err := transport.RoundTrip(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		return cmp.Or(err, expectGoods(string(body)))
	}
}

func buyOverMCP(_ context.Context, p *process) (operation, error) {
	buyer, err := p.buyer()
	return func(ctx context.Context, key string) error {
		session, err := x402mcp.Connect(ctx, buyer, p.site.Seller, &x402mcp.Options{Transport: p})
		if err != nil {
			return err
		}
		defer session.Close()
		result, err := session.CallTool(x402.WithKey(ctx, key), &mcp.CallToolParams{Name: goods})
		if err != nil {
			return err
		}
		return expectGoods(result.Content[0].(*mcp.TextContent).Text)
	}, err
}

func buyOverA2A(_ context.Context, p *process) (operation, error) {
	buyer, err := p.buyer()
	if err != nil {
		return nil, err
	}
	client, err := a2a.New(p.site.Seller, &a2a.Options{Buyer: buyer, Transport: p})
	return func(ctx context.Context, key string) error {
		result, err := client.Send(x402.WithKey(ctx, key), a2a.NewMessage(a2a.Text(goods)))
		if err != nil {
			return err
		}
		return expectGoods(result.Text())
	}, err
}

func expectGoods(got string) error {
	if got != goods {
		return fmt.Errorf("got %q in place of the goods", got)
	}
	return nil
}

func (p *process) sender(ctx context.Context) (*evm.Sender, error) {
	key, keyErr := p.evmKey()
	chain, err := evm.Dial(ctx, evmchain.ChainID, []string{p.site.EVM}, &evm.Options{Transport: p, Timeout: time.Minute})
	if err := errors.Join(keyErr, err); err != nil {
		return nil, err
	}
	return evm.NewSender(chain, key, p.gate, &evm.SenderOptions{PollInterval: 20 * time.Millisecond})
}

func (p *process) market(ctx context.Context) (*azzle.Client, error) {
	manifest, manifestErr := azzle.ParseManifest(p.site.Manifest)
	sender, err := p.sender(ctx)
	if err := errors.Join(manifestErr, err); err != nil {
		return nil, err
	}
	return azzle.New(sender.Client(), manifest, &azzle.Options{Sender: sender})
}

func postTask(ctx context.Context, p *process) (operation, error) {
	market, err := p.market(ctx)
	return func(ctx context.Context, key string) error {
		_, err := market.Post(ctx, &azzle.PostParams{Key: key, Amount: market.AZL().MustParse("3000000"), Duration: azzle.MaxTaskDuration / 2})
		return err
	}, err
}

// depositUSDC takes two transactions: an approval, and a swap with a deadline.
func depositUSDC(ctx context.Context, p *process) (operation, error) {
	market, err := p.market(ctx)
	return func(ctx context.Context, key string) error {
		_, err := market.Deposit(ctx, &azzle.AmountParams{Key: key, Amount: market.USDC().Units(deposit.Units())})
		return err
	}, err
}
