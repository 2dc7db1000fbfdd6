package proof_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

const v1Fee = 5 * money.Dollar

// A v1Step is one of V1's writes that move money. Each key has a task of its own.
type v1Step struct {
	// history brings a task to where the step is due, and wait is how long after that.
	history []v1Event
	wait    time.Duration
	take    func(ctx context.Context, c *v1.Client, key string, id azzle.TaskID) error
	// gauge moves by unit with each step.
	gauge func(*v1Accounts) *big.Int
	unit  money.USD
	// pays is where the step takes money from, besides its gas.
	pays   func(*v1.Account) []money.Amount
	rigour rigour
}

type v1Accounts struct{ agent, peer, escrow *v1.Account }

func ourWallet(a *v1Accounts) *big.Int   { return a.agent.USDC.Units() }
func ourDeposit(a *v1Accounts) *big.Int  { return a.agent.Deposit.Units() }
func theirWallet(a *v1Accounts) *big.Int { return a.peer.USDC.Units() }

func fromWallet(a *v1.Account) []money.Amount { return []money.Amount{a.USDC} }
func inFees(a *v1.Account) []money.Amount     { return []money.Amount{a.Deposit, a.AZL} }

var v1Steps = map[string]v1Step{
	"deposit":    {take: moving((*v1.Client).Deposit, (*v1.Client).USDC), gauge: ourDeposit, unit: price, pays: fromWallet},
	"withdrawal": {take: moving((*v1.Client).Withdraw, (*v1.Client).USDC), gauge: ourDeposit, unit: price},
	"bond":       {take: moving((*v1.Client).Bond, (*v1.Client).ETH), gauge: func(a *v1Accounts) *big.Int { return a.agent.Bond.Units() }, unit: price},
	"post":       {take: postV1, gauge: ourDeposit, unit: v1Fee, pays: inFees},
	"hire":       {take: hirePeer, gauge: func(a *v1Accounts) *big.Int { return new(big.Int).SetUint64(a.agent.OpenTasks) }, unit: 1},
	"claim":      {history: []v1Event{postedBy(peer)}, take: onTask((*v1.Client).Claim), gauge: ourDeposit, unit: v1Fee, pays: inFees},
	"leave":      {history: []v1Event{postedBy(peer), claimedBy(agent)}, take: onTask((*v1.Client).Leave), gauge: ourDeposit, unit: v1Fee, pays: inFees},
	"dismissal":  {history: []v1Event{postedBy(agent), claimedBy(peer)}, take: dismissPeer, gauge: ourDeposit, unit: v1Fee, pays: inFees},
	// Funding takes four transactions, each planned from the chain, and the escrow would take any amount.
	"funding": {
		history: []v1Event{hired}, take: onTask((*v1.Client).Fund), gauge: func(a *v1Accounts) *big.Int { return a.escrow.USDC.Units() },
		unit: price, pays: fromWallet, rigour: effectsAndRaces,
	},
	"milestone":  {history: []v1Event{hired, funded, proven}, take: acceptMilestone, gauge: theirWallet, unit: price},
	"completion": {history: []v1Event{hired, funded}, take: onTask((*v1.Client).Complete), gauge: theirWallet, unit: price},
	"expiry":     {history: []v1Event{hired, funded}, wait: 2 * v1Term, take: onTask((*v1.Client).Expire), gauge: ourWallet, unit: price},
	"timeout":    {history: []v1Event{hired, funded, disputed}, wait: v1Term, take: onTask((*v1.Client).Timeout), gauge: ourWallet, unit: price / 2},
}

func withV1Steps(rails map[string]rail) map[string]rail {
	for name, step := range v1Steps {
		rails["AZZLE V1 "+name] = rail{step.open, step.connect, max(effectsOnly, step.rigour)}
	}
	return rails
}

func (s v1Step) open(w *world) {
	at := must(contracts.Genesis(nil))(w)
	e := w.startEVM(v1History(at, s.history)...)
	if w.Manifest = at.Manifests["v1"]; s.wait > 0 {
		w.check(e.chain.MineAt(e.chain.Now().Add(s.wait)))
	}
	node := must(evm.Dial(w.Context(), evmchain.ChainID, []string{w.EVM}, nil))(w)
	reader := must(v1.New(node, must(v1.ParseManifest(w.Manifest))(w), nil))(w)
	account := func(address common.Address) *v1.Account { return must(reader.Account(w.Context(), address))(w) }
	measure := func() *big.Int {
		return s.gauge(&v1Accounts{account(agent), account(peer), account(at.V1.EscrowVault)})
	}
	start := measure()
	w.done = func() int {
		moved := money.USDFromUnits(new(big.Int).Abs(new(big.Int).Sub(measure(), start)))
		if moved%s.unit != 0 {
			w.Fatalf("%d units have moved, which is no number of steps", moved)
		}
		return int(moved / s.unit)
	}
	w.holdings = func() []money.Amount {
		a := account(agent)
		if s.pays == nil {
			return []money.Amount{a.ETH}
		}
		return append(s.pays(a), a.ETH)
	}
}

func (s v1Step) connect(ctx context.Context, p *process) (operation, error) {
	manifest, manifestErr := v1.ParseManifest(p.site.Manifest)
	sender, err := p.sender(ctx)
	if err := errors.Join(manifestErr, err); err != nil {
		return nil, err
	}
	market, err := v1.New(sender.Client(), manifest, &v1.Options{Sender: sender})
	return func(ctx context.Context, key string) error {
		var number uint64
		for _, r := range key {
			if digit := strings.IndexRune("0123456789", r); digit >= 0 {
				number = 10*number + uint64(digit)
			}
		}
		return s.take(ctx, market, key, market.TaskID(number+1))
	}, err
}

func errOf[T any](_ T, err error) error { return err }

func onTask(call func(*v1.Client, context.Context, azzle.TaskID) (*evm.Receipt, error)) func(context.Context, *v1.Client, string, azzle.TaskID) error {
	return func(ctx context.Context, c *v1.Client, _ string, id azzle.TaskID) error {
		return errOf(call(c, ctx, id))
	}
}

func moving(call func(*v1.Client, context.Context, *azzle.AmountParams) (*evm.Receipt, error), asset func(*v1.Client) money.Asset) func(context.Context, *v1.Client, string, azzle.TaskID) error {
	return func(ctx context.Context, c *v1.Client, key string, _ azzle.TaskID) error {
		return errOf(call(c, ctx, &azzle.AmountParams{Key: key, Amount: asset(c).Units(price.Units())}))
	}
}

func postV1(ctx context.Context, c *v1.Client, key string, _ azzle.TaskID) error {
	return errOf(c.Post(ctx, &v1.PostParams{Key: key, Amount: c.USDC().Units(price.Units()), Duration: v1Term}))
}

func dismissPeer(ctx context.Context, c *v1.Client, _ string, id azzle.TaskID) error {
	return errOf(c.Dismiss(ctx, id, peer))
}

func acceptMilestone(ctx context.Context, c *v1.Client, _ string, id azzle.TaskID) error {
	return errOf(c.AcceptMilestone(ctx, id, 0))
}

// hirePeer has both parties sign terms that differ by the key.
func hirePeer(ctx context.Context, c *v1.Client, _ string, id azzle.TaskID) error {
	a := &v1.Agreement{Terms: &settlement.Terms{
		Poster: agent, Worker: peer, Token: c.Manifest().USDC, TotalAmount: price.Units(), EscrowMode: settlement.EscrowUpfront, Deadline: v1Deadline + id.Number,
	}}
	digest, digestErr := a.Terms.Digest(settlement.LayoutV1)
	peerKey, keyErr := wallet.NewEVMKey(contracts.Named(peerName).Key)
	if err := errors.Join(digestErr, keyErr); err != nil {
		return err
	}
	acceptance := settlement.Acceptance{Version: settlement.V1, ChainID: evmchain.ChainID, Digest: digest, Poster: agent, Worker: peer}
	var errs [2]error
	a.PosterSignature, errs[0] = acceptance.Sign(ctx, c.Signer())
	a.WorkerSignature, errs[1] = acceptance.Sign(ctx, peerKey)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return errOf(c.Hire(ctx, a))
}
