package souk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/store"
)

// Options supplies what a config file cannot. Nil means the defaults.
type Options struct {
	// EVMSigner and SolanaSigner take the place of the config's key files.
	EVMSigner    wallet.EVMSigner
	SolanaSigner solanakey.Signer
	// Store takes the place of the config's.
	// The caller closes it, after the agent.
	Store *store.Store
	// Messages takes the place of XMTP as the roles' transport.
	Messages negotiation.Transport
	// Artifacts takes the place of the config's artifact store.
	Artifacts artifact.Store
	// Now is the clock of budget windows and approvals. The default is [time.Now].
	Now func() time.Time
	// Logger hears from every part of the agent. The default discards.
	Logger *slog.Logger
	// Consent, if set, is asked before anything is spent, on top of the budget.
	Consent pay.Consent
	// Approve speaks for the owner on Agoragentic, in place of agoragentic.approve_up_to.
	Approve agoragentic.Approver
	// NeedsOwner, if set, is given each [Alert], one at a time and the same one at most hourly.
	NeedsOwner func(context.Context, Alert)
	// LazyNode leaves the check of evm.rpc to its first use, for a program that may not need AZZLE.
	LazyNode bool
	// DryRun makes an agent that reads the networks and changes nothing. It logs each payment, write or message
	// that it would make, and refuses it with [pay.ErrDryRun]. It has an empty store of its own in place of
	// any other, and hears no messages, so it can run beside the real bot.
	DryRun bool
}

// Agent is one owner's wallets and budget on the platforms that are configured.
// The field of a platform that is not configured is nil.
type Agent struct {
	// Config is what the agent was opened with, defaults filled in. Changing it has no effect.
	Config Config
	Store  *store.Store
	Gate   *pay.Gate
	Logger *slog.Logger

	// HTTP pays for requests to any x402 API, and Buyer does so over other protocols, such as MCP.
	// They use each wallet that has a key and a node, and are nil if none has.
	// HTTP spends nothing on Agoragentic, whose rules only its own client keeps.
	HTTP  *http.Client
	Buyer *x402.Buyer

	// Markets is Azzle paired with the other market, for discovery over both and a seat on
	// their panels. Off Base it is nil unless azzle.manifest_dir is set.
	Markets *azzle.Markets

	Azzle       *azzle.Client
	RelayZero   *relayzero.Client
	Agoragentic *agoragentic.Client
	// AzzleV1 takes the place of Azzle when the market is "v1".
	AzzleV1 *v1.Client
	// Messages carries AZZLE's messages, in XMTP DMs. Like [Agent.XMTP], it connects on first use.
	Messages negotiation.Transport
	// Artifacts hosts results that are too large to go inline, and is nil without a store.
	// Fetcher reads those of others, and is never nil.
	Artifacts artifact.Store
	Fetcher   *artifact.Fetcher

	inbox *inbox
	close func() error
}

// Open checks cfg, loads its keys, opens its store and connects to its platforms. It signs
// nothing new, but until [Agent.Close] it finds out, in the background, what became of payments
// whose outcome is unknown. Ctx bounds only the opening.
//
// A mistake that the owner must correct, such as a node on the wrong chain, is a [*ConfigError].
func Open(ctx context.Context, cfg Config, opts *Options) (*Agent, error) {
	p, err := prepare(cfg, *cmp.Or(opts, &Options{}), (*plan).loadFiles)
	if err != nil {
		return nil, err
	}
	alarm := newAlarm(&p.opts)
	p.opts.Logger = alarm.log
	gate, closeStore, err := p.openGate(ctx)
	if err != nil {
		return nil, err
	}
	a := &Agent{Config: p.Config, Store: gate.Store(), Gate: gate, Logger: p.opts.Logger, Messages: p.opts.Messages}
	a.Artifacts, a.Fetcher = p.opts.Artifacts, p.Artifacts.fetcher()
	if err := a.connect(ctx, p); err != nil {
		return nil, errors.Join(err, closeStore())
	}

	closeXMTP := a.prepareXMTP(p)
	if p.opts.DryRun {
		a.silence(p)
	}
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { _ = a.Gate.Run(background) }) // it returns only when stopped
	running.Go(func() { alarm.run(background, a.Gate) })
	a.close = sync.OnceValue(func() error {
		stop()
		running.Wait()
		return errors.Join(closeXMTP(), closeStore())
	})
	return a, nil
}

// Close stops the background checks, leaves XMTP and closes the store that Open opened. Stop the
// agent's bots first. Closing twice is harmless.
func (a *Agent) Close() error { return a.close() }

func (a *Agent) connect(ctx context.Context, p *plan) (err error) {
	if err := a.openBuyer(p); err != nil {
		return err
	}
	if p.usesAzzle() {
		if _, err := a.openChain(ctx, p); err != nil {
			return err
		}
	}
	if p.usesRelayZero() {
		_, cluster := p.chains()
		a.RelayZero, err = relayzero.New(p.opts.SolanaSigner, &relayzero.Options{
			BaseURL: p.RelayZero.URL, Gate: a.Gate, SolanaRPC: p.Solana.RPC, SolanaNetwork: cluster,
		})
		if err != nil {
			return fieldError("relayzero", err)
		}
	}
	return a.openAgoragentic(p)
}

func (a *Agent) openBuyer(p *plan) (err error) {
	opts := &x402.Options{EVMRPC: p.EVM.RPC, EVMConfirmations: p.EVM.Confirmations, SolanaRPC: p.Solana.RPC}
	opts.EVMNetwork, opts.SolanaNetwork = p.chains()
	if len(p.EVM.RPC) > 0 {
		opts.EVM = p.opts.EVMSigner
	}
	if p.Solana.RPC != "" {
		opts.Solana = p.opts.SolanaSigner
	}
	if opts.EVM == nil && opts.Solana == nil {
		return nil
	}
	if a.Buyer, err = x402.NewBuyer(a.Gate, opts); err == nil {
		a.HTTP = &http.Client{Transport: a.Buyer.Transport(agoragentic.Fence(p.Agoragentic.URL, nil))}
	}
	return err
}

// openChain dials evm.rpc, and opens the config's markets on it, if it has any.
func (a *Agent) openChain(ctx context.Context, p *plan) (*evm.Sender, error) {
	sender, err := openSender(ctx, p, a.Gate)
	switch {
	case err != nil:
	case p.usesAzzleV1():
		a.AzzleV1, err = openAzzleV1(p, sender)
	case p.usesAzzle():
		a.Azzle, err = azzle.New(sender.Client(), p.manifest, &azzle.Options{Sender: sender})
		if err == nil && (p.otherManifest != nil || p.Network == Mainnet) {
			a.Markets, err = a.Azzle.Markets(p.otherManifest)
		}
	}
	return sender, err
}

func openSender(ctx context.Context, p *plan, gate *pay.Gate) (*evm.Sender, error) {
	network, _ := p.chains()
	chainID, _ := network.ChainID()
	chain, err := evm.Dial(ctx, chainID, p.EVM.RPC, &evm.Options{Lazy: p.opts.LazyNode})
	if errors.Is(err, evm.ErrWrongChain) {
		return nil, fieldError("evm.rpc", err)
	}
	if err != nil {
		return nil, fmt.Errorf("souk: no node of evm.rpc answers; check that it is running: %w", err)
	}
	return evm.NewSender(chain, p.opts.EVMSigner, gate, &evm.SenderOptions{
		Confirmations: p.EVM.Confirmations, PollInterval: min(p.PollInterval, time.Second), Logger: p.opts.Logger,
	})
}
