package v1

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/textfile"
)

//go:embed base.json
var baseManifest []byte

// Manifest says where a V1 deployment's contracts are.
type Manifest struct {
	ChainID uint64
	// DeploymentBlock is where its events begin, or 0 if that is not known.
	DeploymentBlock uint64

	TaskRegistry       common.Address
	EscrowVault        common.Address
	DepositVault       common.Address
	TreasuryRouter     common.Address
	ArbitrationModule  common.Address
	ReputationRegistry common.Address
	// TaskScopeRegistry is optional. Without it tasks have no scope.
	TaskScopeRegistry common.Address
	// USDOracle is optional, and on Base is the live markets'. It prices AZL and ether for the gate.
	USDOracle common.Address

	USDC common.Address
	AZL  common.Address
}

func (m *Manifest) contracts() []core.AddressField {
	return []core.AddressField{
		{Name: "TaskRegistry", Address: &m.TaskRegistry},
		{Name: "EscrowVault", Address: &m.EscrowVault},
		{Name: "AgentDepositVault", Address: &m.DepositVault},
		{Name: "TreasuryRouter", Address: &m.TreasuryRouter},
		{Name: "ArbitrationModule", Address: &m.ArbitrationModule},
		{Name: "ReputationRegistry", Address: &m.ReputationRegistry},
	}
}

func (m *Manifest) required() []core.AddressField {
	return append(m.contracts(), core.AddressField{Name: "usdc", Address: &m.USDC}, core.AddressField{Name: "azlToken", Address: &m.AZL})
}

var onBase = sync.OnceValue(func() Manifest {
	m, err := parseManifest(baseManifest)
	if err != nil {
		panic(err)
	}
	return *m
})

// BaseManifest returns the retired deployment on Base.
func BaseManifest() *Manifest { return new(onBase()) }

// Flawed reports whether m has any contract of the deployment on Base, whose escrow is flawed.
func (m *Manifest) Flawed() bool {
	base := BaseManifest()
	return m.ChainID == base.ChainID && slices.ContainsFunc(m.contracts(), func(ours core.AddressField) bool {
		return slices.ContainsFunc(base.contracts(), func(known core.AddressField) bool { return *known.Address == *ours.Address })
	})
}

// withBaseDefaults fills in what AZZLE's own file for Base leaves out.
func (m Manifest) withBaseDefaults() (Manifest, error) {
	live, err := azzle.BaseManifest(azzle.Standard)
	if err != nil {
		return m, err
	}
	if m.ChainID == live.ChainID && m.USDOracle == nobody {
		m.USDOracle = live.USDOracle
	}
	if m.DeploymentBlock == 0 && m.Flawed() {
		m.DeploymentBlock = BaseManifest().DeploymentBlock
	}
	return m, nil
}

// LoadManifest reads a file as [ParseManifest] does.
func LoadManifest(path string) (*Manifest, error) {
	op := fmt.Sprintf("manifest %q", path)
	text, err := textfile.Read(path, core.MaxManifestBytes)
	if err != nil {
		return nil, fail(op, noTask, err)
	}
	m, err := parseManifest(text)
	return m, fail(op, noTask, err)
}

// ParseManifest reads a V1 deployment file in AZZLE's own format, and the extra
// keys "deploymentBlock" and "usdOracle". Errors match [azzle.ErrManifest].
func ParseManifest(b []byte) (*Manifest, error) {
	m, err := parseManifest(b)
	return m, fail("manifest", noTask, err)
}

func parseManifest(b []byte) (*Manifest, error) {
	fields, err := core.DecodeManifest(b)
	if err != nil {
		return nil, err
	}
	if fields["taskRegistry"] != nil && fields["TaskRegistry"] == nil {
		return nil, core.BadField("TaskRegistry", `found "taskRegistry", as in the V2 markets; use a V1 manifest, or name this one's market`)
	}
	m := new(Manifest)
	if m.ChainID, err = fields.Number("chainId", 0); err != nil {
		return nil, err
	}
	if m.DeploymentBlock, err = fields.Number("deploymentBlock", 0); err != nil {
		return nil, err
	}
	optional := []core.AddressField{{Name: "TaskScopeRegistry", Address: &m.TaskScopeRegistry}, {Name: "usdOracle", Address: &m.USDOracle}}
	if err := fields.Addresses(append(m.required(), optional...)); err != nil {
		return nil, err
	}
	if err := core.ValidateDeployment(m.ChainID, m.required()); err != nil {
		return nil, err
	}
	return m, nil
}
