package x402

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
)

const evmNamespace = "eip155"

// An authorization's window, in seconds.
const (
	maxLifetime = 3600
	// minLifetime is what facilitators want left of it.
	minLifetime = 6
	// v1Backdating is how long before its signing a version 1 authorization starts.
	v1Backdating = 600
)

type evmChain struct {
	signer        wallet.EVMSigner
	chainID       uint64
	urls          []string
	options       evm.Options
	confirmations uint64
	now           func() time.Time
	rand          io.Reader

	dialled atomic.Pointer[evm.Client]
}

func newEVMChain(opts *Options, rand io.Reader) (*evmChain, error) {
	chainID, ok := opts.EVMNetwork.ChainID()
	if !ok || chainID == 0 {
		return nil, fmt.Errorf("x402: Options.EVMNetwork is %s; name the chain to pay on, such as money.Base", httpx.Quote(string(opts.EVMNetwork)))
	}
	for i, text := range opts.EVMRPC {
		if _, err := httpx.ParseNodeURL(text); err != nil {
			return nil, fmt.Errorf("x402: Options.EVMRPC[%d]: %w", i, err)
		}
	}
	c := &evmChain{
		signer: opts.EVM, chainID: chainID, urls: slices.Clone(opts.EVMRPC), options: evm.Options{Transport: opts.RPCTransport},
		confirmations: cmp.Or(opts.EVMConfirmations, 3), now: opts.Now, rand: rand,
	}
	if opts.EVMConfirmations == 0 && opts.EVMNetwork == money.Devnet {
		c.confirmations = 1
	}
	if c.now == nil {
		c.now = time.Now
	}
	return c, nil
}

func (c *evmChain) namespace() string { return evmNamespace }
func (c *evmChain) nodeID() string    { return fmt.Sprint(c.chainID, c.urls) }

func (c *evmChain) network(context.Context) (money.Network, error) { return money.EVM(c.chainID), nil }

func (c *evmChain) node(ctx context.Context) (*evm.Client, error) {
	if node := c.dialled.Load(); node != nil {
		return node, nil
	}
	node, err := evm.Dial(ctx, c.chainID, c.urls, &c.options)
	if err == nil {
		c.dialled.Store(node)
	}
	return node, err
}

func (c *evmChain) accept(_ context.Context, q *quote) (order, error) {
	asset, extra := q.amount.Asset(), q.offer.Extra
	to, err := wallet.ParseEVMAddress(q.offer.PayTo)
	if err != nil {
		return nil, fmt.Errorf("payTo: %w", err)
	}
	token := common.HexToAddress(asset.Address)
	switch name, version, known := usdcDomain(asset); {
	case extra.AssetTransferMethod != "" && extra.AssetTransferMethod != "eip3009":
		return nil, fmt.Errorf("extra.assetTransferMethod %s is not supported", httpx.Quote(extra.AssetTransferMethod))
	case extra.Name == "" || extra.Version == "":
		return nil, errors.New("extra.name and extra.version must give the token's EIP-712 domain")
	case known && (extra.Name != name || extra.Version != version):
		return nil, fmt.Errorf("extra names the domain %s, version %s, but USDC on %s is %q, version %q",
			httpx.Quote(extra.Name), httpx.Quote(extra.Version), asset.Network, name, version)
	case to == c.signer.Address():
		return nil, errors.New("the payee is the paying wallet")
	case to == common.Address{} || to == token:
		return nil, fmt.Errorf("payTo is %s, where tokens are lost", to)
	case q.amount.Units().BitLen() > 256:
		return nil, errors.New("amount does not fit 256 bits")
	case q.offer.MaxTimeoutSeconds <= minLifetime:
		return nil, fmt.Errorf("maxTimeoutSeconds is %d; settling needs more than %d", q.offer.MaxTimeoutSeconds, minLifetime)
	}
	return &evmOrder{
		chain: c, lifetime: min(q.offer.MaxTimeoutSeconds, maxLifetime), v1: q.challenge.Version == 1,
		domain: wallet.Domain{Name: extra.Name, Version: extra.Version, ChainID: c.chainID, VerifyingContract: token},
		trail:  evmTrail{Token: token, Authorization: Authorization{From: c.signer.Address(), To: to, Value: q.amount.Units()}},
	}, nil
}

type evmOrder struct {
	chain    *evmChain
	domain   wallet.Domain
	trail    evmTrail
	lifetime int64
	v1       bool
	// head is the block at which the funds were last checked.
	head *evm.Head
}

func (o *evmOrder) checkFunds(ctx context.Context) error {
	state, err := o.chain.read(ctx, &o.trail, new(evm.Batch))
	if err != nil {
		return err
	}
	o.head = &state.block
	return o.trail.covered(state.balance)
}

func (o *evmOrder) sign(ctx context.Context, traceable bool) (*signature, error) {
	if o.head == nil && len(o.chain.urls) > 0 {
		state, err := o.chain.read(ctx, &o.trail, new(evm.Batch))
		if err != nil {
			return nil, err
		}
		o.head = &state.block
	}
	trail := o.trail
	a := &trail.Authorization
	if _, err := io.ReadFull(o.chain.rand, a.Nonce[:]); err != nil {
		return nil, fmt.Errorf("x402: Options.Rand: %w", err)
	}
	after, before := o.window()
	a.ValidAfter, a.ValidBefore = big.NewInt(after), big.NewInt(before)
	signed, err := o.chain.signer.SignTypedData(ctx, a.TypedData(o.domain))
	if err != nil {
		return nil, fmt.Errorf("sign the authorization: %w", err)
	}
	s := &signature{id: a.Nonce.Hex()}
	s.payload, err = EVMPayload{Signature: signed, Authorization: *a}.MarshalJSON()
	if err == nil && traceable {
		trail.Block = o.head.Number
		s.trail, err = json.Marshal(trail)
	}
	return s, err
}

// window spans both clocks, since either the local one may be wrong or the node may lag.
// Whatever the local one says, it ends within maxLifetime of a time that the chain has reached.
func (o *evmOrder) window() (after, before int64) {
	local := o.chain.now().Unix()
	chain := local
	if o.head != nil {
		chain = o.head.Time.Unix()
	}
	if o.v1 {
		after = max(min(local, chain)-v1Backdating, 0)
	}
	return after, min(max(local, chain)+o.lifetime, chain+maxLifetime)
}
