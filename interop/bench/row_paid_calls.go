package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/gagliardetto/solana-go"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay/localgate"
	"github.com/souk/souk/settlement/x402"
)

const (
	callsAtOnce   = 16
	callsPerRound = 480
	callPrice     = money.Cent / 10
)

// paidCalls has each side buy from one seller, which settles on the devnet's Solana.
type paidCalls struct {
	*node
	market  *solanaMarket
	shop    *httpx.Server
	payee   solana.PublicKey
	client  *http.Client
	urls    []string
	closers []func() error
}

func startPaidCalls(ctx context.Context, id string) (contest, error) {
	c := &paidCalls{payee: solana.NewWallet().PublicKey()}
	if err := c.start(ctx, id); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *paidCalls) start(ctx context.Context, id string) error {
	if err := c.openShop(); err != nil {
		return err
	}
	key, pair, err := throwawaySolanaKey()
	if err != nil {
		return err
	}
	if err := errors.Join(c.market.ledger.Mint(key.PublicKey(), 1e15), c.market.ledger.Mint(c.payee, 0)); err != nil {
		return err
	}
	// Not under the temporary folder, which is often in memory, where a sync costs nothing.
	folder, err := os.MkdirTemp(".", "journal-")
	if err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { return os.RemoveAll(folder) })
	gate, err := localgate.Open(ctx, filepath.Join(folder, "agent.db"), 1000*money.Dollar)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, gate.Close)
	transport, err := x402.NewTransport(gate, &x402.Options{Solana: key, SolanaRPC: c.market.URL})
	if err != nil {
		return err
	}
	c.client = &http.Client{Transport: transport}
	if c.node, err = startNode(ctx, id, map[string]any{"keypair": pair, "rpcUrl": c.market.URL, "network": c.market.ledger.Network()}); err != nil {
		return err
	}
	c.closers = append(c.closers, c.node.Close)
	return nil
}

// openShop sells the last part of each request's path.
func (c *paidCalls) openShop() (err error) {
	if c.market, err = startSolanaMarket(); err != nil {
		return err
	}
	c.closers = append(c.closers, c.market.Close)
	price := x402.Price{Amount: c.market.ledger.USDC().Units(callPrice.Units()), PayTo: c.payee.String()}
	c.shop, err = httpx.Serve(x402.NewSeller(c.market.settler, nil).Charge(price, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, path.Base(r.URL.Path)) // The buyer checks what arrives.
	})))
	if err == nil {
		c.closers = append(c.closers, c.shop.Close)
	}
	return err
}

func (c *paidCalls) Close() error { return closeAll(c.closers) }

// closeAll undoes a setup, last step first.
func closeAll(closers []func() error) (err error) {
	for _, closeIt := range slices.Backward(closers) {
		err = errors.Join(err, closeIt())
	}
	return err
}

func (c *paidCalls) deal() error {
	c.urls = make([]string, callsPerRound)
	for i := range c.urls {
		c.urls[i] = c.shop.URL + "/goods/" + randomHash().Hex()
	}
	return nil
}

func (c *paidCalls) play(ctx context.Context, side string) (_ float64, err error) {
	before := c.market.ledger.Balance(c.payee)
	var b batch[string]
	if side == souk {
		b, err = c.playOurs(ctx)
	} else {
		err = c.ask(map[string]any{"peer": side, "inputs": c.urls, "atOnce": callsAtOnce}, &b)
	}
	if err != nil {
		return 0, err
	}
	if !slices.EqualFunc(c.urls, b.Outputs, func(url, goods string) bool { return path.Base(url) == goods }) {
		return 0, errors.New("wrong result: some calls did not get their goods")
	}
	if err := expect(money.USD(c.market.ledger.Balance(c.payee)-before), callsPerRound*callPrice); err != nil {
		return 0, fmt.Errorf("wrong takings: %w", err)
	}
	return callsPerRound / b.Wall.Seconds(), nil
}

func (c *paidCalls) playOurs(ctx context.Context) (b batch[string], err error) {
	b.Outputs = make([]string, len(c.urls))
	var group errgroup.Group
	start := time.Now()
	queue := make(chan int, len(c.urls))
	for i := range c.urls {
		queue <- i
	}
	close(queue)
	for range callsAtOnce {
		group.Go(func() (err error) {
			for i := range queue {
				if b.Outputs[i], err = c.get(ctx, c.urls[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = group.Wait()
	b.Wall = time.Since(start)
	return b, err
}

func (c *paidCalls) get(ctx context.Context, url string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	resp, err := c.client.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}
