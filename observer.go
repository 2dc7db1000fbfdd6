package souk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/store"
)

// ErrNotConfigured means that the config lacks what an [Observer] would need to answer.
var ErrNotConfigured = errors.New("souk: not configured")

var errObserving = errors.New("an observer only reads")

// An Observer reads an agent's affairs, and can do so beside a running bot. Unlike an [Agent], it
// cannot spend, checks no outcomes, and never joins XMTP. Each method asks one node or platform,
// so one that is down fails only its own. It is safe for concurrent use.
type Observer struct {
	// Config is what the observer was opened with, defaults filled in.
	Config Config
	// Gate reads the budget and the journal, and refuses to spend.
	Gate *pay.Gate

	plan       *plan
	closeStore func() error
	early      bool   // its store stands in for one that was not made yet
	web        *Agent // with the platforms that need no dialling
	ledger     *solana.Client

	dialling sync.Mutex
	onChain  *onChain

	counting sync.Mutex
	earnings map[azzle.Market]*azzle.Earnings
}

// onChain is what needs an EVM node.
type onChain struct {
	node    *evm.Client
	wallet  common.Address
	markets []*azzle.Client
	v1      *v1.Client
}

// Observe checks cfg, loads its keys and opens its store to read. It calls no platform, and makes or upgrades
// no store. If the agent has yet to make one, the observer reads an empty one instead: see [Observer.Successor].
func Observe(ctx context.Context, cfg Config, opts *Options) (*Observer, error) {
	p, err := prepare(cfg, *cmp.Or(opts, &Options{}), (*plan).loadFiles)
	if err != nil {
		return nil, err
	}
	p.opts.Consent = func(context.Context, pay.Intent) error { return errObserving }
	if p.opts.Store != nil {
		return p.observe(ctx, p.opts.Store, func() error { return nil })
	}
	if o, err := p.observeStore(ctx); o != nil || err != nil {
		return o, err
	}
	empty, closeStore, err := openThrowawayStore(ctx)
	if err != nil {
		return nil, fmt.Errorf("souk: until there is a store, an observer needs a temporary folder: %w", err)
	}
	o, err := p.observe(ctx, empty, closeStore)
	if err == nil {
		o.early = true
	}
	return o, err
}

// Successor returns a new observer if this one came before the agent's store, and that is there now.
// Otherwise it returns nil. The caller closes both.
func (o *Observer) Successor(ctx context.Context) (*Observer, error) {
	if !o.early {
		return nil, nil
	}
	return o.plan.observeStore(ctx)
}

// observeStore returns nil if there is no store yet.
func (p *plan) observeStore(ctx context.Context) (*Observer, error) {
	db, err := p.peekAtStore(ctx)
	if errors.Is(err, store.ErrUnused) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return p.observe(ctx, db, db.Close)
}

func (p *plan) observe(ctx context.Context, db *store.Store, closeStore func() error) (_ *Observer, err error) {
	o := &Observer{Config: p.Config, plan: p, closeStore: closeStore, earnings: map[azzle.Market]*azzle.Earnings{}}
	if o.Gate, err = p.gateOn(db); err != nil {
		return nil, errors.Join(err, closeStore())
	}
	offChain := *p
	offChain.Azzle, o.web = AzzleConfig{}, &Agent{Gate: o.Gate}
	if err = o.web.connect(ctx, &offChain); err == nil && p.Solana.RPC != "" && p.opts.SolanaSigner != nil {
		o.ledger, err = solana.NewClient(p.Solana.RPC, nil)
	}
	if err != nil {
		return nil, errors.Join(err, o.closeStore())
	}
	return o, nil
}

// Close closes the store that Observe opened.
func (o *Observer) Close() error { return o.closeStore() }

// chain dials until it has succeeded once.
func (o *Observer) chain(ctx context.Context) (*onChain, error) {
	p := o.plan
	if len(p.EVM.RPC) == 0 || p.opts.EVMSigner == nil {
		return nil, ErrNotConfigured
	}
	o.dialling.Lock()
	defer o.dialling.Unlock()
	if o.onChain != nil {
		return o.onChain, nil
	}
	a := &Agent{Gate: o.Gate}
	sender, err := a.openChain(ctx, p)
	if err != nil {
		return nil, err
	}
	o.onChain = &onChain{node: sender.Client(), wallet: sender.Address(), v1: a.AzzleV1}
	switch {
	case a.Markets != nil:
		o.onChain.markets = []*azzle.Client{a.Markets.Micro, a.Markets.Standard}
	case a.Azzle != nil:
		o.onChain.markets = []*azzle.Client{a.Azzle}
	}
	return o.onChain, nil
}
