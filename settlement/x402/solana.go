package x402

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/ahead"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/solana"
)

const solanaNamespace = "solana"

func isSolana(network money.Network) bool { return namespace(network) == solanaNamespace }

type solanaChain struct {
	signer solana.Signer
	node   *solana.Client
	rand   io.Reader
	id     string
}

// solanaTrail is kept in the journal.
type solanaTrail struct {
	Transfer solana.Transfer `json:"transfer"`
	Pending  solana.Pending  `json:"pending"`
}

func newSolanaChain(opts *Options, rand io.Reader) (*solanaChain, error) {
	node, err := solana.NewClient(opts.SolanaRPC, &solana.Options{Network: opts.SolanaNetwork, Transport: opts.RPCTransport})
	if err != nil {
		return nil, fmt.Errorf("x402: Options.SolanaRPC: %w", err)
	}
	return &solanaChain{signer: opts.Solana, node: node, rand: rand, id: string(opts.SolanaNetwork) + " " + opts.SolanaRPC}, nil
}

func (c *solanaChain) namespace() string { return solanaNamespace }
func (c *solanaChain) nodeID() string    { return c.id }

func (c *solanaChain) network(ctx context.Context) (money.Network, error) { return c.node.Network(ctx) }

func (c *solanaChain) accept(ctx context.Context, q *quote) (order, error) {
	units, extra := q.amount.Units(), q.offer.Extra
	if !units.IsUint64() {
		return nil, errors.New("amount does not fit 64 bits")
	}
	t := solana.Transfer{From: c.signer.PublicKey(), Amount: units.Uint64(), Memo: extra.Memo}
	var err error
	if t.To, err = solana.ParseAddress(q.offer.PayTo); err != nil {
		return nil, fmt.Errorf("payTo: %w", err)
	}
	if t.FeePayer, err = solana.ParseAddress(extra.FeePayer); err != nil {
		return nil, fmt.Errorf("extra.feePayer: %w", err)
	}
	if t.Token, err = c.node.Token(ctx, q.amount.Asset()); err != nil {
		return nil, err
	}
	return &solanaOrder{chain: c, transfer: t, sellersBlockhash: extra.RecentBlockhash}, t.Validate()
}

func (c *solanaChain) trace(ctx context.Context, stored json.RawMessage) (pay.State, string, error) {
	var trail solanaTrail
	if err := json.Unmarshal(stored, &trail); err != nil {
		return pay.Unknown, "", err
	}
	switch fate, id, err := c.node.Trace(ctx, &trail.Pending); fate {
	case solana.Landed:
		return pay.Paid, id.String(), nil
	case solana.Expired:
		return pay.Unpaid, "", nil
	default:
		return pay.Unknown, "", err
	}
}

func (c *solanaChain) explain(ctx context.Context, stored json.RawMessage) error {
	var trail solanaTrail
	if err := json.Unmarshal(stored, &trail); err != nil {
		return err
	}
	if err := c.node.CheckBlockhash(ctx, trail.Pending.Blockhash); err != nil {
		return err
	}
	return c.node.CheckFunds(ctx, &trail.Transfer)
}

type solanaOrder struct {
	chain            *solanaChain
	transfer         solana.Transfer
	sellersBlockhash string
	// latest, if set, was asked for along with the funds. It serves one signature.
	latest func() (solana.Blockhash, error)
}

func (o *solanaOrder) checkFunds(ctx context.Context) error {
	o.latest = ahead.Start(func() (solana.Blockhash, error) { return o.chain.node.LatestBlockhash(ctx) })
	return o.chain.node.CheckFunds(ctx, &o.transfer)
}

func (o *solanaOrder) sign(ctx context.Context, traceable bool) (*signature, error) {
	t := o.transfer
	var err error
	if t.Memo == "" {
		if t.Memo, err = randomHex(o.chain.rand); err != nil {
			return nil, err
		}
	}
	blockhash, err := o.blockhash(ctx, traceable)
	if err != nil {
		return nil, err
	}
	signed, err := t.Sign(ctx, o.chain.signer, blockhash.Hash)
	if err != nil {
		return nil, err
	}
	s := &signature{id: signed.Signature.String()}
	s.payload, err = json.Marshal(SolanaPayload{Transaction: base64.StdEncoding.EncodeToString(signed.Transaction)})
	if err == nil && traceable {
		pending := solana.Pending{Source: t.Token.Account(t.From), Signature: signed.Signature, Memo: t.Memo, Blockhash: blockhash}
		s.trail, err = json.Marshal(solanaTrail{Transfer: t, Pending: pending})
	}
	return s, err
}

// blockhash uses the seller's only where no proof of expiry will rest on it: the
// seller could misstate when it ends, or give one that our node has yet to see.
func (o *solanaOrder) blockhash(ctx context.Context, traceable bool) (solana.Blockhash, error) {
	if !traceable {
		if hash, err := sol.HashFromBase58(o.sellersBlockhash); err == nil {
			return solana.Blockhash{Hash: hash}, nil
		}
	}
	if latest := o.latest; latest != nil {
		o.latest = nil
		return latest()
	}
	return o.chain.node.LatestBlockhash(ctx)
}

// solanaPaymentID hashes the message, since a buyer can vary the rest of a payment at will.
func solanaPaymentID(raw json.RawMessage) (paymentID, error) {
	var payload SolanaPayload
	if err := json.Unmarshal(raw, &payload); err != nil {
		return paymentID{}, err
	}
	_, message, err := solana.DecodeTransaction(payload.Transaction)
	return sha256.Sum256(message), err
}
