package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
)

// SenderOptions adjusts a [Sender]. Nil means the defaults.
type SenderOptions struct {
	// Confirmations is how many sealed blocks must hold or follow a transaction
	// before it counts: 1 means included. The default is 3, and 1 on the devnet.
	Confirmations uint64
	// MaxFeePerGas is the most that a unit of gas is bid, in wei. The default is
	// 5 gwei, a thousand times Base's lowest base fee.
	MaxFeePerGas *big.Int
	// MaxEssentialFeePerGas takes its place for a step that is essential or under
	// an open commitment, and for any transaction that holds one up. The default is
	// ten times MaxFeePerGas.
	MaxEssentialFeePerGas *big.Int
	// BumpAfter is how many blocks may pass a transaction by before its fees are
	// raised. The default is 5.
	BumpAfter uint64
	// PollInterval is the longest pause between looks at a transaction. The default is a second.
	PollInterval time.Duration
	// MaxWait is how long Send waits for an outcome. The default is 10 minutes.
	MaxWait time.Duration
	// Logger hears of bumps and cancellations. The default discards.
	Logger *slog.Logger
}

// Sender makes one wallet's transactions. It is safe for concurrent use, and
// senders whose gates are on the same store share the wallet's nonces.
type Sender struct {
	client  *Client
	signer  wallet.EVMSigner
	gate    *pay.Gate
	opts    SenderOptions
	address common.Address
	// lane names the wallet's nonces in the journal, and the rail of its plain calls.
	lane string
	// turn is held by the goroutine that is taking a nonce.
	turn chan struct{}

	rechecked rechecked
	// recalled is the nonce after the one whose receipt CatchUp last found, so that one query serves the next call.
	recalled atomic.Uint64

	mu       sync.Mutex
	handlers map[string]Handler
}

// NewSender returns a sender that signs with signer whatever gate allows.
func NewSender(client *Client, signer wallet.EVMSigner, gate *pay.Gate, opts *SenderOptions) (*Sender, error) {
	if client == nil || signer == nil || gate == nil {
		return nil, errors.New("evm: a sender needs a client, a signer and a gate")
	}
	o := cmp.Or(opts, &SenderOptions{}).withDefaults(client.Network())
	switch {
	case o.MaxFeePerGas.Sign() <= 0 || o.MaxEssentialFeePerGas.Cmp(o.MaxFeePerGas) < 0:
		return nil, errors.New("evm: MaxFeePerGas must be above zero, and MaxEssentialFeePerGas no lower")
	case o.PollInterval < 0 || o.MaxWait < 0:
		return nil, errors.New("evm: PollInterval and MaxWait must not be negative")
	}
	s := &Sender{
		client: client, signer: signer, gate: gate, opts: o, address: signer.Address(),
		lane: fmt.Sprintf("%s:%s", client.Network(), signer.Address()),
		turn: make(chan struct{}, 1), handlers: map[string]Handler{},
	}
	s.handlers[s.lane] = Handler{}
	gate.Register(s.lane, walletRail{gateRail{sender: s}})
	return s, nil
}

func (o SenderOptions) withDefaults(network money.Network) SenderOptions {
	o.Confirmations = cmp.Or(o.Confirmations, defaultConfirmations(network))
	o.MaxFeePerGas = new(big.Int).Set(cmp.Or(o.MaxFeePerGas, big.NewInt(5*params.GWei)))
	o.MaxEssentialFeePerGas = new(big.Int).Set(cmp.Or(o.MaxEssentialFeePerGas, new(big.Int).Mul(o.MaxFeePerGas, big.NewInt(10))))
	o.BumpAfter = cmp.Or(o.BumpAfter, 5)
	o.PollInterval = cmp.Or(o.PollInterval, time.Second)
	o.MaxWait = cmp.Or(o.MaxWait, 10*time.Minute)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return o
}

func defaultConfirmations(network money.Network) uint64 {
	if network == money.Devnet {
		return 1
	}
	return 3
}

// Address returns the wallet's address.
func (s *Sender) Address() common.Address { return s.address }

// Gate returns the gate that the sender's transactions pass.
func (s *Sender) Gate() *pay.Gate { return s.gate }

// Signer returns the wallet's signer, for messages. What it signs directly passes no gate.
func (s *Sender) Signer() wallet.EVMSigner { return s.signer }

// Client returns the client whose reads keep up with the sender's receipts.
func (s *Sender) Client() *Client { return s.client }

// Confirmations returns [SenderOptions.Confirmations], so that a rail can hold
// other people's transactions to the same depth.
func (s *Sender) Confirmations() uint64 { return s.opts.Confirmations }

// urgent reports whether nothing may hold a step up: it is essential, or under an open commitment.
func (s *Sender) urgent(ctx context.Context, in pay.Intent) (bool, error) {
	if in.Essential || in.Under == "" {
		return in.Essential, nil
	}
	commitment, err := s.gate.Commitment(ctx, in.Under)
	return commitment != nil, err
}

func (s *Sender) ceiling(urgent bool) *big.Int {
	if urgent {
		return s.opts.MaxEssentialFeePerGas
	}
	return s.opts.MaxFeePerGas
}

// Handler is what the sender needs to know about one rail's transactions. Both
// functions are optional.
type Handler struct {
	// Outcome reads from a successful transaction's receipt what really left, gas
	// aside, and which commitment it opens. A nil spent means all of the
	// operation's charges. If it fails, all of them count and Send returns a
	// [*pay.PaidError].
	Outcome func(op pay.Operation, r *Receipt) (spent []pay.Charge, commitment string, err error)
	// CheckCommitments calls [pay.Gate.EndCommitment] for each one that is over.
	CheckCommitments func(ctx context.Context, open []pay.Commitment) error
}

// Register makes the sender look after the operations whose [pay.Intent.Rail] is
// rail, so that [pay.Gate.Reconcile] finds their receipts or sends them again.
func (s *Sender) Register(rail string, h Handler) {
	s.mu.Lock()
	s.handlers[rail] = h
	s.mu.Unlock()
	s.gate.Register(rail, gateRail{s, h})
}

func (s *Sender) handler(rail string) (Handler, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h, ok := s.handlers[rail]
	if !ok {
		return h, fmt.Errorf("rail %q has no handler; call Sender.Register first", rail)
	}
	return h, nil
}

// gateRail is a rail as the gate sees it.
type gateRail struct {
	sender  *Sender
	handler Handler
}

func (r gateRail) Check(ctx context.Context, p *pay.Payment) error {
	f, err := r.sender.flightOf(p)
	if err == nil {
		err = f.advance(ctx)
	}
	if err != nil {
		return fmt.Errorf("evm: %w", err)
	}
	return nil
}

func (r gateRail) CheckCommitments(ctx context.Context, open []pay.Commitment) error {
	if r.handler.CheckCommitments == nil {
		return nil
	}
	return r.handler.CheckCommitments(ctx, open)
}

// walletRail is the rail of plain calls. It also checks the paid transactions of all the others.
type walletRail struct{ gateRail }

func (r walletRail) CheckPaid(ctx context.Context) error {
	if err := r.sender.recheck(ctx); err != nil {
		return fmt.Errorf("evm: look for reorgs: %w", err)
	}
	return nil
}
