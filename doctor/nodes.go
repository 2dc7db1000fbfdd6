package doctor

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/wallet"
)

var errNoNode = errors.New("no node of evm.rpc works")

// baseProbes checks each node by itself, and AZZLE through the first that passes.
func (e *exam) baseProbes(ctx context.Context) (probes []probe) {
	urls := e.cfg.EVM.RPC
	working := make(chan string, len(urls))
	var dialling sync.WaitGroup
	dialling.Add(len(urls))
	for i, url := range urls {
		probes = append(probes, func(ctx context.Context, s *sheet) {
			defer dialling.Done()
			if e.checkNode(ctx, s, fmt.Sprintf("base node %d", i+1), url) {
				working <- url
			}
		})
	}
	if !e.usesAzzle() || len(urls) == 0 {
		return probes
	}
	return append(probes, withAgent("azzle", func() (*souk.Agent, error) {
		go func() {
			dialling.Wait()
			close(working)
		}()
		url, found := <-working
		if !found {
			return nil, errNoNode
		}
		signer, err := e.evmKey()
		if err != nil {
			signer = wallet.GenerateEVMKey() // the market can be checked without the wallet
		}
		return e.open(ctx, souk.Options{EVMSigner: signer}, func(part *souk.Config) { part.EVM.RPC, part.Azzle = []string{url}, e.cfg.Azzle })
	}, e.checkMarket, e.checkV1, checkSubgraph)...)
}

func (e *exam) checkNode(ctx context.Context, s *sheet, name, url string) (works bool) {
	if s.failed(name, e.validate(func(part *souk.Config) { part.EVM.RPC = []string{url} }), "") {
		return false
	}
	chain, _ := e.chains()
	id, _ := chain.ChainID() // both networks have one
	client, err := evm.Dial(ctx, id, []string{url}, nil)
	var head evm.Head
	if err == nil {
		head, err = client.Head(ctx)
	}
	if s.failed(name, err, fmt.Sprintf("put the URL of a running node of chain %d in its place in evm.rpc", id)) {
		return false
	}
	s.pass(name, "%s is on chain %d, at block %d", hostOf(url), id, head.Number)
	// The devnet's time is moved at will.
	if e.mainnet {
		e.checkClock(s, "the newest block of "+hostOf(url), head.Time, setClock+"; if it is right, the node has stalled, so use another")
	}
	return true
}

const (
	noticedSkew = time.Minute
	// harmfulSkew is as much as RelayZero allows a signature, and the life of an x402 payment.
	harmfulSkew = 5 * time.Minute
	setClock    = "set this machine's clock, and keep it right with NTP"
)

func (e *exam) checkClock(s *sheet, source string, theirs time.Time, remedy string) {
	skew, side := e.Now().Sub(theirs).Round(time.Second), "ahead of"
	if skew < 0 {
		skew, side = -skew, "behind"
	}
	switch detail := fmt.Sprintf("it is %v %s %s", skew, side, source); {
	case skew >= harmfulSkew:
		s.fail("clock", detail, remedy)
	case skew >= noticedSkew:
		s.warn("clock", detail, remedy)
	default:
		s.pass("clock", "it is within a minute of %s", source)
	}
}

func (e *exam) checkSolana(ctx context.Context, s *sheet) {
	const name, remedy = "solana node", "set solana.rpc to the URL of a running node of this network"
	url := e.cfg.Solana.RPC
	if url == "" || s.failed(name, e.validate(func(part *souk.Config) { part.Solana.RPC = url }), "") {
		return
	}
	_, cluster := e.chains()
	node, err := solana.NewClient(url, nil)
	if err == nil {
		err = node.CheckNetwork(ctx, cluster)
	}
	if s.failed(name, err, remedy) {
		return
	}
	s.pass(name, "%s is on the right cluster", hostOf(url))
	key, err := e.solanaKey()
	if err != nil {
		return // checkKeys says why
	}
	usdc, _ := money.USDC(cluster)
	balance, err := node.Balance(ctx, usdc, key.PublicKey())
	switch send := fmt.Sprintf("send USDC on Solana to %s, which needs no SOL", key.PublicKey()); {
	case s.failed("solana wallet", err, remedy):
	case !balance.IsZero():
		s.pass("solana wallet", "it holds %v", balance)
	case e.usesRelayZero():
		s.fail("solana wallet", "it holds no USDC, so it can pay RelayZero nothing", send+"; or remove [relayzero]")
	default:
		s.warn("solana wallet", "it holds no USDC", send)
	}
}
