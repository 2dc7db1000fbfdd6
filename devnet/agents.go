package devnet

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"text/template"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/gagliardetto/solana-go"

	"github.com/souk/souk"
	"github.com/souk/souk/internal/devnet/contracts"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/wallet/solanakey"
)

// verifier is the agent that sits on both markets' panels.
const verifier = "verifier"

var fixedAgents = []string{"poster", "worker", verifier, "arena", "rival", "buyer", "broker"}

// What each agent starts with: enough for a thousand of the micro market's largest tasks.
const (
	startingEther      = 10
	startingUSDC       = 100_000
	startingAZL        = 300_000_000_000 // $100,000 at the starting prices
	startingSolanaUSDC = 1_000 * money.Dollar
)

func startingFunds() contracts.Funds {
	units := func(whole, decimals int64) *big.Int {
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(decimals), nil)
		return scale.Mul(scale, big.NewInt(whole))
	}
	return contracts.Funds{ETH: units(startingEther, 18), USDC: units(startingUSDC, 6), AZL: units(startingAZL, 18)}
}

// Addresses are an agent's accounts.
type Addresses struct {
	EVM    common.Address   `json:"evm"`
	Solana solana.PublicKey `json:"solana"`
}

type agent struct {
	Addresses
	config        souk.Config
	agoragenticID string
}

// newKeys makes an agent's keys, for save to write. They are random, so that one which is
// copied to a live config by mistake is at least not everybody's.
func (n *Network) newKeys(name string) (_ Addresses, save func() error) {
	evmKey, solanaKey := wallet.GenerateEVMKey(), solanakey.Generate()
	return Addresses{evmKey.Address(), solanaKey.PublicKey()}, func() error {
		return errors.Join(evmKey.Save(n.folder.inRun(name+".evm.key")), solanaKey.Save(n.folder.inRun(name+".solana.json")))
	}
}

// configMark is how a later start knows a config for the devnet's own.
const configMark = "# Written by `souk devnet`, which replaces it at every start. The money is not real."

var (
	//go:embed agent.toml.tmpl
	configText     string
	configTemplate = template.Must(template.New("config").Parse(configText))
)

func configFile(name string) string { return name + ".toml" }

// enrol writes an agent's config, and reads it back as a program would.
func (n *Network) enrol(name string, addresses Addresses) error {
	agoragenticID, err := n.registerOnAgoragentic(name)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = configTemplate.Execute(&text, struct {
		Mark, Run, Name string
		PollInterval    time.Duration
		URLs            URLs
	}{configMark, n.folder.run, name, n.pollInterval(), n.urls})
	if err != nil {
		return err
	}
	if err := n.folder.replace(configFile(name), text.Bytes()); err != nil {
		return err
	}
	config, err := souk.LoadConfig(filepath.Join(n.folder.dir, configFile(name)))
	n.agents[name] = agent{addresses, config, agoragenticID}
	return err
}

func (n *Network) pollInterval() time.Duration {
	if n.opts.RealTime {
		return 50 * time.Millisecond
	}
	return 20 * time.Millisecond
}

// Config returns the config of an agent: poster, worker, verifier, arena, rival, buyer, broker,
// or one that [Network.AddAgent] made. For another name it returns one that [souk.Open] refuses.
func (n *Network) Config(name string) souk.Config {
	n.mu.Lock()
	defer n.mu.Unlock()
	config := n.agents[name].config
	config.EVM.RPC = slices.Clone(config.EVM.RPC)
	return config
}

// AddAgent gives a further agent keys, a config and the funds that the first seven start with.
// The name is also its RelayZero handle. Adding an agent that exists does nothing.
func (n *Network) AddAgent(name string) error {
	if err := n.addAgent(name); err != nil {
		return fmt.Errorf("devnet: add agent %.40q: %w", name, err)
	}
	return nil
}

func (n *Network) addAgent(name string) error {
	if err := relayzero.Handle(name).Validate(); err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, exists := n.agents[name]; exists {
		return nil
	}
	addresses, save := n.newKeys(name)
	if err := save(); err != nil {
		return err
	}
	if !n.opts.Bare {
		if err := n.fund(addresses); err != nil {
			return err
		}
	}
	return n.enrol(name, addresses)
}

func (n *Network) fund(to Addresses) error {
	return errors.Join(n.fundEVM(to.EVM), n.ledger.Mint(to.Solana, uint64(startingSolanaUSDC)))
}

func (n *Network) fundEVM(to common.Address) error {
	owner, funds := contracts.Named("owner").Key, startingFunds()
	mint := func(token common.Address, amount *big.Int) error {
		selector := crypto.Keccak256([]byte("mint(address,uint256)"))[:4]
		return n.chain.Transact(owner, token, nil,
			slices.Concat(selector, common.LeftPadBytes(to[:], 32), common.BigToHash(amount).Bytes()))
	}
	return errors.Join(
		n.chain.Transact(owner, to, funds.ETH, nil),
		mint(n.deployment.USDC, funds.USDC),
		mint(n.deployment.AZL, funds.AZL))
}
