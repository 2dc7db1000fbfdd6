package v1

import (
	"cmp"
	"context"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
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
	// Subgraph speeds up discovery. Without one, the node answers everything.
	Subgraph *Subgraph
	// AcceptEscrowFlaw lets money into the deployment on Base, where others can take it.
	AcceptEscrowFlaw bool
}

// Client is one wallet's view of one V1 deployment. It is safe for concurrent use.
type Client struct {
	*contracts
	chain    *evm.Client
	sender   *evm.Sender
	subgraph *Subgraph
	manifest Manifest
	writer   core.Writer
	exitOnly bool

	knownFees atomic.Pointer[Fees]
	// disputeNumbers maps a task's number to its dispute's, as last seen.
	disputeNumbers sync.Map
}

// New returns a client for the deployment that manifest describes. It does no I/O:
// the manifest is compared with the contracts before the first signature that is not a withdrawal's.
func New(chain *evm.Client, manifest *Manifest, opts *Options) (*Client, error) {
	const op = "new client"
	opts = cmp.Or(opts, &Options{})
	if manifest == nil {
		return nil, fail(op, noTask, problem(azzle.ErrInvalid, "the manifest is nil; get one from BaseManifest or LoadManifest"))
	}
	m, err := manifest.withBaseDefaults()
	if err := cmp.Or(err, core.ValidateChain(chain, opts.Sender, m.ChainID), core.ValidateDeployment(m.ChainID, m.required())); err != nil {
		return nil, fail(op, noTask, err)
	}
	c := &Client{
		contracts: boundContracts(), chain: chain, sender: opts.Sender, subgraph: opts.Subgraph, manifest: m,
		exitOnly: m.Flawed() && !opts.AcceptEscrowFlaw,
	}
	c.writer.Meaning, c.writer.CloseOut = meaningOf, c.closeOut
	c.writer.Verify = func(ctx context.Context) error {
		_, err := c.fees(ctx)
		return err
	}
	c.writer.Attach(opts.Sender, m.TaskRegistry, evm.Handler{Outcome: c.outcome, CheckCommitments: c.checkCommitments})
	return c, nil
}

// Address returns the wallet's address, which is zero for a read-only client.
func (c *Client) Address() common.Address {
	if c.sender == nil {
		return nobody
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

// Confirmations returns how many blocks, its own included, make a transaction count for this client.
func (c *Client) Confirmations() uint64 {
	if c.sender == nil {
		return 1
	}
	return c.sender.Confirmations()
}

// Manifest returns a copy of the deployment's manifest.
func (c *Client) Manifest() *Manifest { return new(c.manifest) }

// USDC returns the token of rewards and deposits.
func (c *Client) USDC() money.Asset { return c.token(c.manifest.USDC, "USDC", 6) }

// AZL returns the token in which part of each fee is paid.
func (c *Client) AZL() money.Asset { return c.token(c.manifest.AZL, "AZL", 18) }

// ETH returns the coin of gas and of verifier bonds.
func (c *Client) ETH() money.Asset { return money.Ether(c.chain.Network()) }

// TaskID returns the id of the task with the given number.
func (c *Client) TaskID(number uint64) azzle.TaskID { return taskID(number) }

// Head returns the newest block, whose time is the one that deadlines are judged by.
func (c *Client) Head(ctx context.Context) (evm.Head, error) {
	head, err := c.chain.Head(ctx)
	return head, fail("read the newest block", noTask, err)
}

// Restore is [evm.Sender.Restore].
func (c *Client) Restore(ctx context.Context) error { return c.writer.Restore(ctx) }

// CatchUp is [evm.Sender.CatchUp].
func (c *Client) CatchUp(ctx context.Context) error { return c.writer.CatchUp(ctx) }

// MayPayIn returns the [ErrFlawedEscrow] with which anything that puts money in would fail, or nil.
func (c *Client) MayPayIn() error { return fail("pay in", noTask, c.mayPayIn()) }

func (c *Client) mayPayIn() error {
	return unless(!c.exitOnly, ErrFlawedEscrow, "AZZLE has retired V1 on Base, and its escrow can pay one task with another's money, so nothing is put in; "+
		`use the live "standard" or "micro" market, or take the risk with Options.AcceptEscrowFlaw (azzle.accept_risk = "v1-escrow-flaw" in a config)`)
}

func (c *Client) token(address common.Address, symbol string, decimals uint8) money.Asset {
	return money.Asset{Network: c.chain.Network(), Address: address.Hex(), Symbol: symbol, Decimals: decimals}
}

func taskID(number uint64) azzle.TaskID { return azzle.TaskID{Market: azzle.V1, Number: number} }

func validateID(id azzle.TaskID) error {
	return cmp.Or(
		unless(id.Number != 0, azzle.ErrInvalid, "the task id has no number; get one from azzle.ParseTaskID or Client.TaskID"),
		unless(id.Market == azzle.V1, azzle.ErrInvalid, "this client is for V1, whose ids are like v1:42; use package azzle for a V2 task"),
	)
}

func word[T int | uint64](n T) *big.Int { return new(big.Int).SetUint64(uint64(n)) }
