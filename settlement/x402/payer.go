package x402

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// Options configures a [Transport], a [Buyer] or a [Payer]. Either wallet is enough.
type Options struct {
	// Base sends a Transport's requests to sellers. It is called anew for each
	// attempt, so one that signs requests signs afresh. It must not retry.
	// Nil means a shared pool of connections.
	Base http.RoundTripper

	// Solana is the wallet that pays on Solana. It needs tokens, and no SOL.
	Solana solanakey.Signer
	// SolanaRPC is the URL of a node that the owner trusts. That wallet requires it.
	SolanaRPC string
	// SolanaNetwork is the cluster that the node must serve. Empty accepts the
	// node's own. Either way, offers on other clusters are passed over.
	SolanaNetwork money.Network

	// EVM is the wallet that pays on EVMNetwork. It needs tokens, and no ether.
	EVM wallet.EVMSigner
	// EVMNetwork is the chain to pay on, such as [money.Base]. That wallet requires it.
	EVMNetwork money.Network
	// EVMRPC lists nodes that the owner trusts, in order of preference. Only a
	// Payer can do without them, and then dates its payments by Now alone.
	EVMRPC []string
	// EVMConfirmations is how many blocks, its own included, must hold what the
	// chain says of a payment. The default is 3, and 1 on the devnet.
	EVMConfirmations uint64

	// RPCTransport carries the calls to the nodes. Nil means a shared pool of connections.
	RPCTransport http.RoundTripper

	// Stablecoins lists tokens to pay in besides USDC. Each counts as a dollar.
	Stablecoins []money.Asset
	// Rand supplies memos, nonces and payment identifiers. Nil means [crypto/rand.Reader].
	Rand io.Reader
	// Now is the local clock. Nil means [time.Now].
	Now func() time.Time
}

// A chain is the exact scheme on one family of networks.
type chain interface {
	namespace() string
	// nodeID is equal for two chains that read the same nodes. It may hold an API key.
	nodeID() string
	// network is the one network on which the wallet pays.
	network(ctx context.Context) (money.Network, error)
	// accept checks the parts of an offer that are the chain's own.
	accept(ctx context.Context, q *quote) (order, error)
	// trace follows a signature's trail. It answers Unpaid only on proof that it can never be spent.
	trace(ctx context.Context, trail json.RawMessage) (state pay.State, transaction string, err error)
	// explain names a reason why a signature cannot be spent, if it finds one.
	explain(ctx context.Context, trail json.RawMessage) error
}

// An order is an offer that a chain can sign.
type order interface {
	// checkFunds fails if the payment could not settle now.
	checkFunds(ctx context.Context) error
	// sign takes nothing about expiry from the seller if the signature must be traceable.
	sign(ctx context.Context, traceable bool) (*signature, error)
}

type signature struct {
	// id is equal for two signatures only if they are the same payment.
	id      string
	payload json.RawMessage
	trail   json.RawMessage
}

// Payer chooses among a challenge's offers and signs for one. It keeps no
// budget and no journal: to buy things, use a [Transport].
type Payer struct {
	// chains is keyed by CAIP-2 namespace.
	chains      map[string]chain
	stablecoins []money.Asset
	rand        io.Reader
}

// NewPayer returns a payer for the wallets in opts. It does no I/O.
func NewPayer(opts *Options) (*Payer, error) {
	if opts == nil || (opts.Solana == nil && opts.EVM == nil) {
		return nil, errors.New("x402: Options.Solana and Options.EVM are both missing; give a wallet that pays")
	}
	p := &Payer{chains: map[string]chain{}, stablecoins: slices.Clone(opts.Stablecoins), rand: opts.Rand}
	if p.rand == nil {
		p.rand = rand.Reader
	}
	var err error
	if opts.Solana != nil {
		if p.chains[solanaNamespace], err = newSolanaChain(opts, p.rand); err != nil {
			return nil, err
		}
	}
	if opts.EVM != nil {
		if p.chains[evmNamespace], err = newEVMChain(opts, p.rand); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Sign signs for the first acceptable offer of at most maxPrice. Every call makes
// a new payment, which the caller must account for. As the official client does,
// it uses a blockhash that the seller supplies, and then needs no call to the
// node beyond the first.
func (p *Payer) Sign(ctx context.Context, challenge *Challenge, maxPrice money.USD) (*Payment, error) {
	q, err := p.choose(WithMaxPrice(ctx, maxPrice), challenge, false)
	if err != nil {
		return nil, err
	}
	payment, _, err := p.sign(ctx, q, false)
	return payment, err
}

func (p *Payer) sign(ctx context.Context, q *quote, traceable bool) (*Payment, *signature, error) {
	signed, err := q.order.sign(ctx, traceable)
	if err != nil {
		return nil, nil, err
	}
	payment := &Payment{Version: q.challenge.Version, Payload: signed.payload}
	if payment.Version == 1 {
		payment.Scheme, payment.Network = q.offer.Scheme, q.offer.Network
		return payment, signed, nil
	}
	payment.Resource, payment.Accepted = q.challenge.Resource, q.offer
	if payment.Extensions, err = p.identify(q.challenge.Extensions); err != nil {
		return nil, nil, err
	}
	return payment, signed, nil
}

// identify adds an id to the payment-identifier extension if the seller has one, and changes nothing else.
func (p *Payer) identify(extensions map[string]json.RawMessage) (map[string]json.RawMessage, error) {
	const name = "payment-identifier"
	var extension, info map[string]json.RawMessage
	_ = json.Unmarshal(extensions[name], &extension) // One that is absent or malformed is echoed as it is.
	_ = json.Unmarshal(extension["info"], &info)
	if info == nil {
		return extensions, nil
	}
	id, err := randomHex(p.rand)
	if err != nil {
		return nil, err
	}
	info["id"] = json.RawMessage(`"pay_` + id + `"`)
	if extension["info"], err = json.Marshal(info); err != nil {
		return nil, err
	}
	extensions = maps.Clone(extensions)
	extensions[name], err = json.Marshal(extension)
	return extensions, err
}

func randomHex(source io.Reader) (string, error) {
	var random [16]byte
	if _, err := io.ReadFull(source, random[:]); err != nil {
		return "", fmt.Errorf("x402: Options.Rand: %w", err)
	}
	return hex.EncodeToString(random[:]), nil
}
