package evmchain

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"slices"
	"sync/atomic"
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

// geth is a go-ethereum node with an in-memory database, no peers and no listeners.
type geth struct {
	node    *node.Node
	eth     *eth.Ethereum
	filters *filters.FilterAPI
	apis    []rpc.API // the methods that a public endpoint offers
	signer  types.Signer

	lastState atomic.Pointer[rootedState]
}

// newGeth takes most of the time that a chain needs to start, which go-ethereum spends on its pool of blobs.
func newGeth(opts *Options) (*geth, error) {
	stack, err := node.New(&node.Config{P2P: p2p.Config{NoDiscovery: true, NoDial: true}})
	if err != nil {
		return nil, err
	}
	backend, err := eth.New(stack, ethConfig(opts))
	if err != nil {
		return nil, errors.Join(err, stack.Close())
	}
	g := &geth{node: stack, eth: backend}
	g.filters = filters.NewFilterAPI(filters.NewFilterSystem(backend.APIBackend, filters.Config{}))
	g.apis = slices.DeleteFunc(backend.APIs(), func(api rpc.API) bool {
		return api.Namespace != "eth" && api.Namespace != "net"
	})
	g.apis = append(g.apis, rpc.API{Namespace: "eth", Service: g.filters})
	g.signer = types.LatestSignerForChainID(backend.BlockChain().Config().ChainID)
	return g, nil
}

// start must come before close even if it fails, since only a node that has started stops its goroutines.
func (g *geth) start(alloc types.GenesisAlloc) error {
	return errors.Join(g.allocate(alloc), g.node.Start())
}

func ethConfig(opts *Options) *ethconfig.Config {
	forks := *params.AllDevChainProtocolChanges
	forks.ChainID = big.NewInt(cmp.Or(opts.ChainID, ChainID))
	forks.BogotaTime = nil // Osaka is the last fork that Base has

	start := opts.GenesisTime
	if start.IsZero() {
		start = time.Now()
	}

	cfg := ethconfig.Defaults
	cfg.Genesis = &core.Genesis{
		Config:    &forks,
		Alloc:     core.SystemContractAllocs(),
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

func (g *geth) state() (*state.StateDB, error) { return g.stateAt(g.head()) }

// stateAt returns a block's state, to change freely. Those of one block in a row share what they have read.
func (g *geth) stateAt(block *types.Header) (_ *state.StateDB, err error) {
	last := g.lastState.Load()
	if last == nil || last.root != block.Root {
		last = &rootedState{root: block.Root}
		if last.StateDB, err = g.eth.BlockChain().StateAt(block.Root, block.Number, block.Time); err != nil {
			return nil, err
		}
		g.lastState.Store(last)
	}
	return state.NewWithReader(last.root, last.Database(), last.Reader())
}

type rootedState struct {
	root common.Hash
	*state.StateDB
}

func (g *geth) nextBaseFee() *big.Int {
	return eip1559.CalcBaseFee(g.eth.BlockChain().Config(), g.head())
}

func (g *geth) succeeded(tx common.Hash) bool {
	chain := g.eth.BlockChain()
	at, _ := chain.GetCanonicalTransaction(tx)
	return at != nil && chain.GetReceiptsByHash(at.BlockHash)[at.Index].Status == types.ReceiptStatusSuccessful
}

func (g *geth) close() error { return g.node.Close() }
