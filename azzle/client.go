package azzle

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
)

// Options adjusts a [Client]. Nil means the defaults.
type Options struct {
	// Sender makes the client's transactions. Without one the client only reads.
	Sender *evm.Sender
}

// Client is one wallet's view of one market. It is safe for concurrent use.
type Client struct {
	contracts
	chain    *evm.Client
	sender   *evm.Sender
	manifest Manifest
	// rail names this wallet on this market in the journal, and starts every key that the client makes.
	rail string

	knownLimits atomic.Pointer[limits]
	// seriesFloors holds a lower bound of each series' newest number in the journal.
	seriesFloors sync.Map
	posters      posterHints
}

// New returns a client for the market that manifest describes. It does no I/O:
// the manifest is compared with the contracts before the first signature.
func New(chain *evm.Client, manifest *Manifest, opts *Options) (*Client, error) {
	sender := cmp.Or(opts, &Options{}).Sender
	if err := validateParts(chain, manifest, sender); err != nil {
		return nil, fail("new client", TaskID{}, err)
	}
	c := &Client{contracts: newContracts(), chain: chain, sender: sender, manifest: *manifest}
	if sender != nil {
		c.rail = fmt.Sprintf("azzle/%d/%s/%s", manifest.ChainID, manifest.TaskRegistry, sender.Address())
		sender.Register(c.rail, evm.Handler{Outcome: c.outcome, CheckCommitments: c.checkCommitments})
	}
	return c, nil
}

func validateParts(chain *evm.Client, manifest *Manifest, sender *evm.Sender) error {
	switch {
	case chain == nil:
		return problem(ErrInvalid, "the chain is nil; get one from evm.Dial")
	case manifest == nil:
		return problem(ErrInvalid, "the manifest is nil; get one from BaseManifest or LoadManifest")
	case sender != nil && sender.Client() != chain:
		// Otherwise a read could miss the sender's last transaction.
		return problem(ErrInvalid, "the sender uses another evm.Client; pass sender.Client() as the chain")
	case manifest.ChainID != chain.ChainID():
		return badField("chainId", "is %d, but the node serves chain %d; use that chain's manifest or another node",
			manifest.ChainID, chain.ChainID())
	}
	return manifest.validate()
}

// Address returns the wallet's address, which is zero for a read-only client.
func (c *Client) Address() common.Address {
	if c.sender == nil {
		return common.Address{}
	}
	return c.sender.Address()
}

// Gate returns the gate that the client's writes pass, or nil for a read-only client.
func (c *Client) Gate() *pay.Gate {
	if c.sender == nil {
		return nil
	}
	return c.sender.Gate()
}

// Signer returns [evm.Sender.Signer], or nil for a read-only client.
func (c *Client) Signer() wallet.EVMSigner {
	if c.sender == nil {
		return nil
	}
	return c.sender.Signer()
}

// Manifest returns a copy of the market's manifest.
func (c *Client) Manifest() *Manifest { return new(c.manifest) }

// AZL returns the token of rewards, deposits and bonds.
func (c *Client) AZL() money.Asset {
	return money.Asset{Network: c.chain.Network(), Address: c.manifest.AZL.Hex(), Symbol: "AZL", Decimals: 18}
}

// USDC returns the token that deposits can be bought with.
func (c *Client) USDC() money.Asset {
	return money.Asset{Network: c.chain.Network(), Address: c.manifest.USDC.Hex(), Symbol: "USDC", Decimals: 6}
}

// ETH returns the coin that pays for gas, and that deposits can be bought with.
func (c *Client) ETH() money.Asset { return money.Ether(c.chain.Network()) }

// TaskID returns the id of this market's task with the given number.
func (c *Client) TaskID(number uint64) TaskID {
	return TaskID{Market: c.manifest.Market, Number: number}
}

// Head returns the newest block, whose time is the one that deadlines are judged by.
func (c *Client) Head(ctx context.Context) (evm.Head, error) {
	head, err := c.chain.Head(ctx)
	return head, fail("read the newest block", TaskID{}, err)
}

func (c *Client) azl(units *big.Int) money.Amount { return c.AZL().Units(units) }

func (c *Client) validateID(id TaskID) error {
	switch {
	case id.Number == 0:
		return problem(ErrInvalid, "the task id has no number; get one from ParseTaskID or Client.TaskID")
	case id.Market != c.manifest.Market:
		return problem(ErrInvalid, "this client is for the %s market; use a client for the task's own", c.manifest.Market)
	}
	return nil
}

// validateAmount refuses anything but a positive amount of one of the assets.
func validateAmount(field string, amount money.Amount, assets ...money.Asset) error {
	// Far above any token's supply, and far enough below 256 bits for the contracts' products.
	const maxBits = 160
	switch {
	case amount.Units().BitLen() > maxBits:
		return problem(ErrInvalid, "%s is more than exists of any token; check its decimals", field)
	case amount.Sign() <= 0 || !slices.ContainsFunc(assets, amount.Asset().Is):
		symbols := either(assets, func(a money.Asset) string { return a.Symbol })
		return problem(ErrInvalid, "%s is %s; give more than nothing of this market's %s", field, amount, symbols)
	}
	return nil
}
