package evmchain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/consensus/misc/eip1559"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/miner"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
)

const (
	// blockGasLimit is over twice the cap on one transaction, so a lone transaction never raises the base fee.
	blockGasLimit  = 150_000_000
	genesisBaseFee = 5_000_000 // wei; Base's minimum
	suggestedTip   = 1_000_000 // wei
)

// feeRecipient is Base's SequencerFeeVault.
var feeRecipient = common.HexToAddress("0x4200000000000000000000000000000000000011")

// geth is a go-ethereum node with an in-memory database, no peers and no listeners.
type geth struct {
	node    *node.Node
	eth     *eth.Ethereum
	filters *filters.FilterAPI
	apis    []rpc.API // the methods that a public endpoint offers
	signer  types.Signer
}

func startGeth(opts *Options) (*geth, error) {
	stack, err := node.New(&node.Config{P2P: p2p.Config{NoDiscovery: true, NoDial: true}})
	if err != nil {
		return nil, err
	}
	backend, err := eth.New(stack, ethConfig(opts))
	if err == nil {
		err = stack.Start()
	}
	if err != nil {
		return nil, errors.Join(err, stack.Close())
	}
	logs := filters.NewFilterAPI(filters.NewFilterSystem(backend.APIBackend, filters.Config{}))
	public := slices.DeleteFunc(backend.APIs(), func(api rpc.API) bool {
		return api.Namespace != "eth" && api.Namespace != "net"
	})
	return &geth{
		node:    stack,
		eth:     backend,
		filters: logs,
		apis:    append(public, rpc.API{Namespace: "eth", Service: logs}),
		signer:  types.LatestSignerForChainID(backend.BlockChain().Config().ChainID),
	}, nil
}

func ethConfig(opts *Options) *ethconfig.Config {
	forks := *params.AllDevChainProtocolChanges
	forks.ChainID = big.NewInt(cmp.Or(opts.ChainID, ChainID))
	forks.BogotaTime = nil // Osaka is the last fork that Base has

	alloc := core.SystemContractAllocs()
	maps.Copy(alloc, opts.Alloc)
	start := opts.GenesisTime
	if start.IsZero() {
		start = time.Now()
	}

	cfg := ethconfig.Defaults
	cfg.Genesis = &core.Genesis{
		Config:    &forks,
		Alloc:     alloc,
		Timestamp: uint64(start.Unix()),
		GasLimit:  blockGasLimit,
		BaseFee:   big.NewInt(genesisBaseFee),
	}
	cfg.Miner.GasCeil = blockGasLimit
	cfg.SyncMode = ethconfig.FullSync
	// Every block's state is kept, for reads at old blocks and for going back to a snapshot.
	cfg.StateScheme, cfg.NoPruning = rawdb.HashScheme, true
	cfg.TrieCleanCache, cfg.TrieDirtyCache, cfg.SnapshotCache, cfg.DatabaseCache = 0, 0, 0, 0
	cfg.NoPrefetch, cfg.LogNoHistory = true, true
	cfg.RPCEVMTimeout = 0 // gas bounds a call; a timer would fail tests on a busy machine
	// go-ethereum's pool works in the background and takes back the transactions of reverted
	// blocks. Ours replaces it, and no transaction can meet this price.
	cfg.TxPool.PriceLimit, cfg.TxPool.NoLocals, cfg.TxPool.Journal = math.MaxUint64, true, ""
	cfg.BlobPool.Datadir = ""
	return &cfg
}

func (g *geth) head() *types.Header { return g.eth.BlockChain().CurrentBlock() }

func (g *geth) state() (*state.StateDB, error) { return g.eth.BlockChain().State() }

func (g *geth) nextBaseFee() *big.Int {
	return eip1559.CalcBaseFee(g.eth.BlockChain().Config(), g.head())
}

func (g *geth) succeeded(tx common.Hash) bool {
	chain := g.eth.BlockChain()
	at, _ := chain.GetCanonicalTransaction(tx)
	return at != nil && chain.GetReceiptsByHash(at.BlockHash)[at.Index].Status == types.ReceiptStatusSuccessful
}

// build executes txs on top of a block, and fails if any of them cannot be included.
func (g *geth) build(on *types.Header, timestamp uint64, txs []*types.Transaction) (*types.Block, error) {
	parent := on.Hash()
	block, _, err := g.eth.Miner().BuildTestingPayload(&miner.BuildPayloadArgs{
		Parent:       parent,
		Timestamp:    timestamp,
		FeeRecipient: feeRecipient,
		Random:       parent,
		Withdrawals:  types.Withdrawals{},
		BeaconRoot:   &common.Hash{},
	}, txs, len(txs) == 0, nil)
	return block, err
}

// store keeps a block that build returned, and its state.
func (g *geth) store(block *types.Block) error {
	_, err := g.eth.BlockChain().InsertBlockWithoutSetHead(context.Background(), block, false)
	return err
}

// insert makes a block that build returned the head.
func (g *geth) insert(block *types.Block) error {
	if err := g.store(block); err != nil {
		return err
	}
	return g.setHead(block.Hash())
}

// insertWithBaseFee is insert for an empty block, whose state does not depend on its base fee.
// Validation would refuse the changed copy, so that goes straight to the database.
func (g *geth) insertWithBaseFee(empty *types.Block, wei *big.Int) error {
	if err := g.store(empty); err != nil {
		return err
	}
	header := empty.Header()
	header.BaseFee = wei
	block := empty.WithSeal(header)
	rawdb.WriteBlock(g.eth.ChainDb(), block)
	rawdb.WriteReceipts(g.eth.ChainDb(), block.Hash(), block.NumberU64(), nil)
	return g.setHead(block.Hash())
}

func (g *geth) setHead(hash common.Hash) error {
	chain := g.eth.BlockChain()
	_, err := chain.SetCanonical(chain.GetBlockByHash(hash))
	return err
}

func (g *geth) close() error { return g.node.Close() }
