package azzle

import (
	"cmp"
	"context"
	"math/big"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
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
	writer   core.Writer

	knownLimits atomic.Pointer[limits]
	posters     posterHints
}

// New returns a client for the market that manifest describes. It does no I/O:
// the manifest is compared with the contracts before the first signature.
func New(chain *evm.Client, manifest *Manifest, opts *Options) (*Client, error) {
	sender := cmp.Or(opts, &Options{}).Sender
	if err := validateParts(chain, manifest, sender); err != nil {
		return nil, fail("new client", TaskID{}, err)
	}
	c := &Client{contracts: newContracts(), chain: chain, sender: sender, manifest: *manifest}
	c.writer.Meaning, c.writer.CloseOut = meaningOf, c.closeOut
	c.writer.Verify = func(ctx context.Context) error {
		_, err := c.limits(ctx)
		return err
	}
	c.writer.Attach(sender, manifest.TaskRegistry, evm.Handler{Outcome: c.outcome, CheckCommitments: c.checkCommitments})
	return c, nil
}

func validateParts(chain *evm.Client, manifest *Manifest, sender *evm.Sender) error {
	if manifest == nil {
		return problem(ErrInvalid, "the manifest is nil; get one from BaseManifest or LoadManifest")
	}
	return cmp.Or(core.ValidateChain(chain, sender, manifest.ChainID), manifest.validate())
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

// Restore sends again what the journal has as done but the node lacks, as after a
// reorg deeper than the sender's confirmations; see [evm.Sender.Restore].
func (c *Client) Restore(ctx context.Context) error { return c.writer.Restore(ctx) }

// CatchUp keeps reads from going back before a receipt that another process has seen; see [evm.Sender.CatchUp].
func (c *Client) CatchUp(ctx context.Context) error { return c.writer.CatchUp(ctx) }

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
