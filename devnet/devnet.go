package devnet

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/gagliardetto/solana-go"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/roles/bus"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/internal/devnet/evmchain"
	"github.com/souk/souk/internal/devnet/facilitator"
	"github.com/souk/souk/internal/devnet/facilitator/evmnode"
	"github.com/souk/souk/internal/devnet/faults"
	"github.com/souk/souk/internal/devnet/rzserver"
	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/internal/devnet/subgraph"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/x402"
	"github.com/souk/souk/xmtp/xmtptest"
)

const (
	// emptyBlockPeriod is what each block adds to chain time, so that a chain which
	// has been moved forward keeps pace with the wall clock.
	emptyBlockPeriod = time.Second
	solanaBlockTime  = 400 * time.Millisecond
)

// Options configure a network. Nil means defaults.
type Options struct {
	// Dir is the folder for devnet.json and the agents' configs, keys and stores.
	// The default is a temporary one, which Close removes.
	Dir string
	// Bare starts the contracts as just deployed, funds no agent, and lets the chain
	// behave like anvil: no limits of Base's and no block that nobody asked for.
	Bare bool
	// RealTime makes both chains add empty blocks as the wall clock runs, which bots in
	// other processes need. Otherwise only transactions and [Network.Advance] move time.
	RealTime bool
	// DocumentedOnly switches off the routes and fields of RelayZero that its API document does not have.
	DocumentedOnly bool
	// V1Invitations deploys the variant of V1 in which a direct hire waits for the worker's
	// acceptDirectHire or declineDirectHire. Its manifest has "variant": "invitation".
	V1Invitations bool
}

// Network is a running devnet. It is safe for concurrent use.
type Network struct {
	opts        Options
	folder      *folder
	deployment  *contracts.Deployment
	chain       *evmchain.Chain
	ledger      *solanaledger.Ledger
	facilitator *facilitator.Facilitator
	relayZero   *rzserver.Server
	agoragentic *agserver.Server
	xmtp        *xmtptest.Node
	xmtpWrites  atomic.Uint64
	bus         *bus.Bus
	urls        URLs
	parts       []io.Closer // closed from last to first
	close       func() error

	faults  *faults.Set
	skew    atomic.Int64 // of RelayZero's clock
	chaotic atomic.Bool

	shopkeeper solana.PublicKey
	shopServed atomic.Int64

	mu     sync.Mutex
	agents map[string]agent
	bots   []*attachment
}

// Info describes a network. It is the content of devnet.json.
type Info struct {
	URLs URLs `json:"urls"`
	// Markets holds the manifests of "standard", "micro" and "v1", in the shape that AZZLE publishes.
	Markets map[string]json.RawMessage `json:"markets"`
	Agents  map[string]Addresses       `json:"agents"`
}

// URLs are where a network's parts listen.
type URLs struct {
	EVM string `json:"evm"`
	// EVMBackup is a second node of the same chain, to fail over to.
	EVMBackup   string `json:"evmBackup"`
	Solana      string `json:"solana"`
	Facilitator string `json:"facilitator"`
	RelayZero   string `json:"relayzero"`
	Agoragentic string `json:"agoragentic"`
	XMTP        string `json:"xmtp"`
	// Subgraph answers GraphQL queries about AZZLE's V1.
	Subgraph string `json:"subgraph"`
	// Shop sells /item and /upfront by x402, at [ShopPrice].
	Shop    string `json:"shop"`
	Control string `json:"control"`
}

// Start starts a network on free loopback ports. It runs until [Network.Close], not until ctx ends.
func Start(ctx context.Context, opts *Options) (*Network, error) {
	n := &Network{opts: *cmp.Or(opts, &Options{}), bus: bus.New(), agents: map[string]agent{}, faults: faults.NewSet()}
	n.close = sync.OnceValue(n.closeParts)
	if err := n.start(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("devnet: %w", err), n.Close())
	}
	return n, nil
}

func (n *Network) start(ctx context.Context) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if n.folder, err = openFolder(n.opts.Dir); err != nil {
		return err
	}
	n.parts = append(n.parts, n.folder)
	opts := &evmchain.Options{Plain: n.opts.Bare, Front: func(node http.Handler) http.Handler { return n.faults.Front(partEVM, node) }}
	if n.opts.RealTime && !n.opts.Bare {
		opts.EmptyBlocks = emptyBlockPeriod
	}
	chain, err := evmchain.StartBeside(opts, func(chain *evmchain.Chain) (types.GenesisAlloc, error) {
		n.chain, n.urls.EVM = chain, chain.URL()
		if err := n.startParts(ctx); err != nil {
			return nil, err
		}
		return n.deployment.Alloc, nil
	})
	if err != nil {
		return err
	}
	n.parts = slices.Insert(n.parts, 1, io.Closer(chain)) // so that it outlasts the parts that use it
	return n.writeInfo()
}

// startParts does all that needs no running chain.
func (n *Network) startParts(ctx context.Context) (err error) {
	// Each key file waits for the disk, which it can do while the rest goes on.
	var saving errgroup.Group
	for _, name := range fixedAgents {
		addresses, save := n.newKeys(name)
		n.agents[name] = agent{Addresses: addresses}
		saving.Go(save)
	}
	for _, step := range []func() error{
		n.deploy, n.startBackup, n.startSubgraph, n.startSolana, n.startRelayZero, n.startAgoragentic, n.startXMTP, n.startShop, n.startControl, n.writeFiles,
	} {
		if err = ctx.Err(); err == nil {
			err = step()
		}
		if err != nil {
			break
		}
	}
	return errors.Join(err, saving.Wait()) // Nothing may write to the folder once it is closed.
}

func (n *Network) deploy() (err error) {
	genesis := &contracts.Options{Bare: n.opts.Bare, V1Invitations: n.opts.V1Invitations, Funds: map[common.Address]contracts.Funds{}}
	genesis.Funds[evmnode.Address()] = contracts.Funds{ETH: startingFunds().ETH}
	if !n.opts.Bare {
		genesis.Panel = []common.Address{n.agents[verifier].EVM}
		for _, a := range n.agents {
			genesis.Funds[a.EVM] = startingFunds()
		}
	}
	n.deployment, err = contracts.Genesis(genesis)
	return err
}

func (n *Network) startBackup() (err error) {
	n.urls.EVMBackup, err = n.serve(n.faults.Front(partEVMBackup, n.chain.Handler()))
	return err
}

func (n *Network) startSubgraph() (err error) {
	n.urls.Subgraph, err = n.serve(n.faults.Front(partSubgraph, subgraph.New(n.chain, n.deployment.V1)))
	return err
}

func (n *Network) startSolana() (err error) {
	opts := &solanaledger.Options{}
	if n.opts.RealTime {
		opts.BlockTime = solanaBlockTime
	}
	n.ledger = solanaledger.New(opts)
	if !n.opts.Bare {
		for _, a := range n.agents {
			if err := n.ledger.Mint(a.Solana, uint64(startingSolanaUSDC)); err != nil {
				return err
			}
		}
	}
	if n.urls.Solana, err = n.serve(n.faults.Front(partSolana, n.ledger)); err != nil {
		return err
	}
	node, err := evmnode.New(n.chain)
	if err != nil {
		return err
	}
	n.facilitator = facilitator.New(n.ledger, &facilitator.Options{EVM: node})
	n.urls.Facilitator, err = n.serve(n.faults.Front(partFacilitator, n.facilitator))
	return err
}

func (n *Network) startRelayZero() error {
	client, err := x402.NewFacilitator(n.urls.Facilitator, nil)
	if err != nil {
		return err
	}
	if n.relayZero, err = rzserver.New(n.ledger, client, &rzserver.Options{WallClock: n.skewedNow, DocumentedOnly: n.opts.DocumentedOnly}); err != nil {
		return err
	}
	n.urls.RelayZero, err = n.serve(n.faults.Front(partRelayZero, n.relayZero))
	return err
}

func (n *Network) startControl() error {
	token := rand.Text()
	if err := os.WriteFile(n.folder.inRun("artifacts.token"), []byte(token+"\n"), 0o600); err != nil {
		return err
	}
	artifacts, err := artifact.NewServer(n.folder.inRun("artifacts"), token)
	if err != nil {
		return err
	}
	n.urls.Control, err = n.serve(n.control(artifacts))
	return err
}

func (n *Network) serve(handler http.Handler) (url string, err error) {
	server, err := httpx.Serve(handler)
	if err != nil {
		return "", err
	}
	n.parts = append(n.parts, server)
	return server.URL, nil
}

func (n *Network) writeFiles() error {
	for market, manifest := range n.deployment.Manifests {
		if err := os.WriteFile(n.ManifestFile(market), manifest, 0o600); err != nil {
			return err
		}
	}
	for _, name := range fixedAgents {
		if err := n.enrol(name, n.agents[name].Addresses); err != nil {
			return err
		}
	}
	return nil
}

// writeInfo comes last, so that the presence of devnet.json means that the network is ready.
func (n *Network) writeInfo() error {
	text, err := json.MarshalIndent(n.Info(), "", "  ")
	if err != nil {
		return err
	}
	return n.folder.replace(infoFile, append(text, '\n'))
}

// Info returns the network's URLs, its markets' manifests and its agents' addresses.
func (n *Network) Info() Info {
	n.mu.Lock()
	defer n.mu.Unlock()
	info := Info{URLs: n.urls, Markets: maps.Clone(n.deployment.Manifests), Agents: map[string]Addresses{}}
	for name, a := range n.agents {
		info.Agents[name] = a.Addresses
	}
	return info
}

// ManifestFile returns the path of the manifest of "standard", "micro" or "v1", for a config's azzle.manifest.
func (n *Network) ManifestFile(market string) string { return n.folder.inRun(market + ".json") }

// Dir returns the absolute path of the folder that holds devnet.json and the configs.
func (n *Network) Dir() string { return n.folder.dir }

// RelayZeroTreasury returns the Solana wallet that takes entry fees, pays prizes and keeps the platform's fee.
func (n *Network) RelayZeroTreasury() solana.PublicKey { return n.relayZero.Treasury() }

// Bus returns an in-memory transport that the clock waits for as it does for XMTP.
func (n *Network) Bus() *bus.Bus { return n.bus }

// Close stops the network and discards its state. Closing twice is harmless.
func (n *Network) Close() error { return n.close() }

func (n *Network) closeParts() error {
	errs := []error{n.faults.Close()}
	for _, part := range slices.Backward(n.parts) {
		errs = append(errs, part.Close())
	}
	return errors.Join(errs...)
}
