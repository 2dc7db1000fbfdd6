package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/shape"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
	"github.com/souk/souk/store"
)

// DefaultTimeout is ample for a public node that limits its rate.
const DefaultTimeout = 20 * time.Second

// Options adjust a run. Nil means the defaults.
type Options struct {
	// Timeout bounds the checks, which run side by side. One that has no answer by then fails.
	Timeout time.Duration
	// Now is the clock that is compared with the servers'. The default is [time.Now].
	Now func() time.Time
}

// A probe makes checks that depend on each other. One that fails holds up no other.
type probe func(context.Context, *sheet)

// An exam is one run. Its functions load, once, what several probes need.
type exam struct {
	cfg     souk.Config
	mainnet bool
	Options

	evmKey         func() (wallet.EVMSigner, error)
	solanaKey      func() (*solanakey.Key, error)
	agoragenticKey func() (agoragentic.APIKey, error)
	store          func() (*store.Store, error)
	room           func() (*room, error)

	mu      sync.Mutex
	closers []func() error
}

// Run checks an agent. What goes wrong, even with cfg itself, is in the report.
func Run(ctx context.Context, cfg souk.Config, opts *Options) *Report {
	e := &exam{cfg: cfg, mainnet: strings.EqualFold(strings.TrimSpace(cfg.Network), souk.Mainnet), Options: *cmp.Or(opts, &Options{})}
	e.Timeout = cmp.Or(e.Timeout, DefaultTimeout)
	if e.Now == nil {
		e.Now = time.Now
	}
	ctx, cancel := context.WithTimeout(shape.Strict(ctx), e.Timeout)
	defer cancel()
	e.evmKey, e.solanaKey, e.agoragenticKey = sync.OnceValues(cfg.EVM.Signer), sync.OnceValues(e.loadSolanaKey), sync.OnceValues(e.loadAgoragenticKey)
	e.store = sync.OnceValues(func() (*store.Store, error) { return e.openStore(ctx) })
	e.room = sync.OnceValues(func() (*room, error) { return e.measureRoom(ctx) })

	probes := slices.Concat(
		[]probe{e.checkConfig, e.checkKeys, e.checkStore, e.checkBudget},
		e.baseProbes(ctx), []probe{e.checkXMTP, e.checkSolana}, e.relayZeroProbes(ctx), e.agoragenticProbes(ctx),
	)
	sheets := make([]sheet, len(probes))
	var running sync.WaitGroup
	for i, probe := range probes {
		running.Go(func() { probe(ctx, &sheets[i]) })
	}
	running.Wait()
	for _, closeIt := range e.closers {
		_ = closeIt() // nothing that matters was written
	}
	return e.report(slices.Concat(sheets...))
}

func (e *exam) report(checks sheet) *Report {
	r := &Report{}
	for _, c := range checks {
		c.Detail = strings.ReplaceAll(e.redact(c.Detail), context.DeadlineExceeded.Error(), fmt.Sprintf("no answer in %v", e.Timeout))
		if !slices.Contains(r.Checks, c) {
			r.Checks = append(r.Checks, c)
		}
	}
	return r
}

// redact takes out whatever of the config's URLs a server has echoed.
func (e *exam) redact(text string) string {
	c := &e.cfg
	for _, raw := range append([]string{c.Solana.RPC, c.RelayZero.URL}, c.EVM.RPC...) {
		if u, err := url.Parse(strings.TrimSpace(raw)); err == nil {
			text = httpx.Redactor(u).Replace(text)
		}
	}
	return text
}

// hostOf is for a URL that the config's own checks have passed.
func hostOf(raw string) string {
	u, err := httpx.ParseNodeURL(raw)
	if err != nil {
		return "the node"
	}
	return httpx.Scrub(u)
}

// part returns a config with only what fill puts in, so that a mistake elsewhere does not stop its checks.
func (e *exam) part(fill func(*souk.Config)) souk.Config {
	part := souk.Config{Network: e.cfg.Network, Store: "unused"}
	fill(&part)
	return part
}

// validate keeps a probe from a URL that a bot would refuse, such as a live one on the devnet.
func (e *exam) validate(fill func(*souk.Config)) error {
	_, err := e.part(fill).Policy()
	return err
}

// open returns an agent that can change nothing.
func (e *exam) open(ctx context.Context, opts souk.Options, fill func(*souk.Config)) (*souk.Agent, error) {
	opts.DryRun = true
	agent, err := souk.Open(ctx, e.part(fill), &opts)
	if err == nil {
		e.closeAtEnd(agent.Close)
	}
	return agent, err
}

func (e *exam) closeAtEnd(closeIt func() error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closers = append(e.closers, closeIt)
}

// withAgent makes probes of checks that share an agent.
func withAgent(name string, open func() (*souk.Agent, error), checks ...func(context.Context, *sheet, *souk.Agent)) (probes []probe) {
	open = sync.OnceValues(open)
	for _, check := range checks {
		probes = append(probes, func(ctx context.Context, s *sheet) {
			switch agent, err := open(); {
			case errors.Is(err, errNoNode):
				s.fail(name, "it cannot be checked, since "+err.Error(), "mend evm.rpc first")
			case !s.failed(name, err, "try again"):
				check(ctx, s, agent)
			}
		})
	}
	return probes
}

func (e *exam) chains() (evm, solana money.Network) {
	if e.mainnet {
		return money.Base, money.Solana
	}
	return money.Devnet, money.SolanaDevnet
}

func (e *exam) usesAzzle() bool     { return e.cfg.Azzle.IsSet() }
func (e *exam) usesXMTP() bool      { return e.cfg.XMTP != souk.XMTPConfig{} }
func (e *exam) usesRelayZero() bool { return e.cfg.RelayZero != souk.RelayZeroConfig{} }
