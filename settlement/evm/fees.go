package evm

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/souk/souk/settlement/money"
)

const (
	// txOverhead is the most that an unsigned transaction takes beyond its data, in bytes.
	txOverhead = 128
	// typicalCallData is the size for which GasCost quotes the L1 fee.
	typicalCallData = 512
)

var l1OracleAddress = common.HexToAddress("0x420000000000000000000000000000000000000F")

// prices is what a transaction costs at one block, in wei.
type prices struct {
	block        uint64
	baseFee, tip *big.Int // for each unit of gas
	l1Fee        *big.Int // for the whole transaction, at most
}

// bid is what a transaction offers for each unit of gas, in wei.
type bid struct{ tip, feeCap *big.Int }

// GasCost returns what a transaction with the given gas limit would reserve now:
// twice the base fee plus the tip for each unit, and the L1 fee of a typical call.
// It usually pays less than half of that.
func (c *Client) GasCost(ctx context.Context, gas uint64) (money.Amount, error) {
	p, err := c.prices(ctx, typicalCallData)
	if err != nil {
		return money.Amount{}, fmt.Errorf("evm: price gas: %w", err)
	}
	return c.ether().Units(p.cost(gas, p.market())), nil
}

// prices reads the fees for a call of dataSize bytes, and sends other requests in the same round trip.
func (c *Client) prices(ctx context.Context, dataSize int, others ...*request) (prices, error) {
	size := common.BigToHash(big.NewInt(int64(dataSize + txOverhead)))
	tip := newQuery[hexutil.Big]("eth_maxPriorityFeePerGas")
	l1Fee := newQuery[hexutil.Bytes]("eth_call",
		callParams{To: l1OracleAddress, Data: callWithWord("getL1FeeUpperBound(uint256)", size)}, latest)
	head, err := c.withHead(ctx, append(others, &tip.request, &l1Fee.request)...)
	if err := cmp.Or(err, tip.err, l1Fee.err); err != nil {
		return prices{}, err
	}
	p := prices{block: uint64(head.Number), baseFee: head.BaseFee.ToInt(), tip: tip.value.ToInt(), l1Fee: new(big.Int)}
	if len(l1Fee.value) > 0 { // a chain without the oracle has no such fee
		p.l1Fee, err = unpackWord(l1Fee.value)
	}
	return p, err
}

func (p prices) cost(gas uint64, b bid) *big.Int {
	cost := new(big.Int).SetUint64(gas)
	return cost.Mul(cost, b.feeCap).Add(cost, p.l1Fee)
}

// market is the bid that Base recommends.
func (p prices) market() bid {
	feeCap := new(big.Int).Lsh(p.baseFee, 1)
	return bid{tip: p.tip, feeCap: feeCap.Add(feeCap, p.tip)}
}

// bid returns the market's bid within a ceiling. To replace a transaction it offers
// half as much again as that one, so that few bumps reach any ceiling.
func (p prices) bid(ceiling *big.Int, replaced *types.Transaction) (bid, error) {
	b, least := p.market(), p.baseFee
	if replaced != nil {
		b = bid{tip: larger(b.tip, raise(replaced.GasTipCap(), 50)), feeCap: larger(b.feeCap, raise(replaced.GasFeeCap(), 50))}
		// Nodes take a replacement only if both fees are a tenth higher. No tip is above its fee cap.
		least = larger(least, raise(replaced.GasFeeCap(), 10))
	}
	if least.Cmp(ceiling) > 0 {
		return bid{}, fmt.Errorf("%w: it takes %s wei a unit and the ceiling is %s; wait, or raise MaxFeePerGas",
			ErrFeeTooHigh, least, ceiling)
	}
	return bid{tip: smaller(b.tip, ceiling), feeCap: smaller(b.feeCap, ceiling)}, nil
}

// raise returns the least number that is more than percent above n.
func raise(n *big.Int, percent int64) *big.Int {
	raised := new(big.Int).Mul(n, big.NewInt(100+percent))
	return raised.Div(raised, big.NewInt(100)).Add(raised, common.Big1)
}

func larger(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

func smaller(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}
