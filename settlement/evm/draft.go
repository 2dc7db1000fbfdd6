package evm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// draft is a transaction before it has a nonce and a signature.
type draft struct {
	to    common.Address
	data  []byte
	value *big.Int
	gas   uint64

	// These are set by [quote.price].
	bid   bid
	cost  money.Amount // the most that it can pay in fees
	block uint64
}

// attempt is a signed transaction as the journal keeps it, in RLP.
type attempt struct {
	Tx *types.Transaction
	// Block is the one that its fees were chosen at.
	Block uint64
}

// quote is all that the chain has to say before a transaction is signed.
type quote struct {
	prices
	nonces
	account common.Address
	balance money.Amount
}

// quote takes one round trip, the other requests included.
func (s *Sender) quote(ctx context.Context, dataSize int, others ...*request) (*quote, error) {
	mined, waiting := s.nonceQuery(latest), s.nonceQuery(pending)
	balance := newQuery[hexutil.Big]("eth_getBalance", s.address, latest)
	p, err := s.client.prices(ctx, dataSize, append(others, &mined.request, &waiting.request, &balance.request)...)
	if err := cmp.Or(err, mined.err, waiting.err, balance.err); err != nil {
		return nil, err
	}
	return &quote{prices: p, nonces: noncesOf(mined, waiting), account: s.address, balance: s.client.ether().Units(balance.value.ToInt())}, nil
}

// price chooses the draft's fees, and checks that the wallet can pay them.
func (q *quote) price(d *draft, ceiling *big.Int, replaced *types.Transaction) (err error) {
	if d.bid, err = q.bid(ceiling, replaced); err != nil {
		return err
	}
	ether := q.balance.Asset()
	d.cost, d.block = ether.Units(q.cost(d.gas, d.bid)), q.block
	if need := d.cost.Add(ether.Units(d.value)); q.balance.Cmp(need) < 0 {
		return fmt.Errorf("%w: %s has %s and needs %s, of which %s is for fees; send it %s or more",
			ErrInsufficientFunds, q.account, q.balance, need, d.cost, need.Sub(q.balance))
	}
	return nil
}

// record signs a draft and puts it in the journal. Only then may it leave the process.
func (s *Sender) record(ctx context.Context, p *pay.Payment, d *draft, lane string, nonce uint64) (attempt, error) {
	chainID := new(big.Int).SetUint64(s.client.chainID)
	asked := types.NewTx(&types.DynamicFeeTx{
		ChainID: chainID, Nonce: nonce, To: &d.to, Data: d.data, Value: d.value,
		Gas: d.gas, GasTipCap: d.bid.tip, GasFeeCap: d.bid.feeCap,
	})
	scheme := types.NewLondonSigner(chainID)
	digest := scheme.Hash(asked)
	tx, err := s.signer.SignTx(ctx, asked, chainID)
	if err != nil {
		return attempt{}, fmt.Errorf("sign: %w", err)
	}
	if tx == nil || tx.Type() != asked.Type() || scheme.Hash(tx) != digest {
		return attempt{}, errors.New("the signer returned another transaction than the one asked for; it was not sent")
	}
	if from, err := types.Sender(scheme, tx); err != nil || from != s.address {
		return attempt{}, fmt.Errorf("the signer's signature is not that of %s on this chain; it was not sent", s.address)
	}
	a := attempt{Tx: tx, Block: d.block}
	payload, err := rlp.EncodeToBytes(a)
	if err != nil {
		return attempt{}, err
	}
	return a, p.Record(ctx, pay.Attempt{Payload: payload, Reference: tx.Hash().Hex(), Lane: lane, Sequence: nonce})
}

// errUnsendable marks a recorded transaction that waiting will not get mined.
var errUnsendable = errors.New("cannot be sent")

// broadcast offers a recorded transaction to a node. Doing so again is harmless.
func (s *Sender) broadcast(ctx context.Context, tx *types.Transaction) error {
	raw, err := tx.MarshalBinary()
	if err != nil {
		return err
	}
	send := newQuery[common.Hash]("eth_sendRawTransaction", hexutil.Bytes(raw))
	if err := s.client.exchange(ctx, nil, &send.request); err != nil || send.err == nil || faultOf(send.err) == contested {
		return err
	}
	if faultOf(send.err) == poor {
		return fmt.Errorf("transaction %s %w: %w; fund %s", tx.Hash(), errUnsendable, ErrInsufficientFunds, s.address)
	}
	return fmt.Errorf("transaction %s %w: %w", tx.Hash(), errUnsendable, send.err)
}
