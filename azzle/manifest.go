package azzle

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/internal/textfile"
)

// MaxManifestBytes is the size of the largest manifest that is read.
const MaxManifestBytes = core.MaxManifestBytes

//go:embed manifests/*.json
var baseManifests embed.FS

// Manifest says where one market's contracts are. It holds the part of AZZLE's
// deployment file that a client needs; prices and limits are read from the chain.
type Manifest struct {
	Market  Market
	ChainID uint64
	// DeploymentBlock is where the market's events begin, or 0 if that is not known.
	DeploymentBlock uint64

	TaskRegistry       common.Address
	TaskScopeRegistry  common.Address
	EscrowVault        common.Address
	DepositVault       common.Address
	PaymentGateway     common.Address
	PricingPolicy      common.Address
	USDOracle          common.Address
	ArbitrationModule  common.Address
	VerifierBondVault  common.Address
	ReputationRegistry common.Address
	StakingVault       common.Address
	// PanelOwner seats arbitrators; see [Seat]. It is optional, and on Base has a default.
	PanelOwner common.Address

	USDC common.Address
	AZL  common.Address
}

// addresses lists the contracts under their names in the file.
func (m *Manifest) addresses() []core.AddressField {
	return []core.AddressField{
		{Name: "taskRegistry", Address: &m.TaskRegistry},
		{Name: "taskScopeRegistry", Address: &m.TaskScopeRegistry},
		{Name: "escrowVault", Address: &m.EscrowVault},
		{Name: "depositVault", Address: &m.DepositVault},
		{Name: "paymentGateway", Address: &m.PaymentGateway},
		{Name: "pricingPolicy", Address: &m.PricingPolicy},
		{Name: "usdOracle", Address: &m.USDOracle},
		{Name: "arbitrationModule", Address: &m.ArbitrationModule},
		{Name: "verifierBondVault", Address: &m.VerifierBondVault},
		{Name: "reputationRegistry", Address: &m.ReputationRegistry},
		{Name: "stakingVault", Address: &m.StakingVault},
		{Name: "external.usdc", Address: &m.USDC},
		{Name: "external.azl", Address: &m.AZL},
	}
}

func (m *Manifest) nameOf(field *common.Address) string {
	fields := m.addresses()
	return fields[slices.IndexFunc(fields, func(f core.AddressField) bool { return f.Address == field })].Name
}

// BaseManifest returns a market's deployment on Base.
func BaseManifest(market Market) (*Manifest, error) {
	if err := validateMarket(market); err != nil {
		return nil, fail("manifest", TaskID{}, core.BadField("market", "%v", err))
	}
	b, err := baseManifests.ReadFile("manifests/base-" + string(market) + ".json")
	if err != nil {
		return nil, err
	}
	return ParseManifest(b)
}

// LoadManifest reads a file as [ParseManifest] does.
func LoadManifest(path string) (*Manifest, error) {
	op := fmt.Sprintf("manifest %q", path)
	text, err := textfile.Read(path, MaxManifestBytes)
	if err != nil {
		return nil, fail(op, TaskID{}, err)
	}
	m, err := parseManifest(text)
	return m, fail(op, TaskID{}, err)
}

// ParseManifest reads a V2 deployment file in AZZLE's own format. Keys that a
// client does not need are ignored. Errors match [ErrManifest].
func ParseManifest(b []byte) (*Manifest, error) {
	m, err := parseManifest(b)
	return m, fail("manifest", TaskID{}, err)
}

func parseManifest(b []byte) (*Manifest, error) {
	fields, err := core.DecodeManifest(b)
	if err != nil {
		return nil, err
	}
	if _, isV1 := fields["TaskRegistry"]; isV1 && fields["taskRegistry"] == nil {
		return nil, core.BadField("taskRegistry", `found "TaskRegistry", as in the retired V1 contracts; use a V2 manifest, or name the market "v1"`)
	}
	if version := fields.Text("version"); !strings.HasPrefix(version, "2.") {
		return nil, core.BadField("version", `found %s; use a V2 manifest, whose version is "2.0.0"`, core.Shown(version))
	}
	if strings.EqualFold(fields.Text("status"), "pending") {
		return nil, core.BadField("status", "this deployment is pending; use the manifest of a live one")
	}
	m := &Manifest{Market: Market(fields.Text("market"))}
	if m.ChainID, err = fields.Number("chainId", 0); err != nil {
		return nil, err
	}
	if m.DeploymentBlock, err = fields.Number("deploymentBlock", 0); err != nil {
		return nil, err
	}
	if err := fields.Addresses(append(m.addresses(), core.AddressField{Name: "panelOwner", Address: &m.PanelOwner})); err != nil {
		return nil, err
	}
	if err := m.validate(); err != nil {
		return nil, err
	}
	tokenChain, err := fields.Number("external.chainId", m.ChainID)
	if err != nil {
		return nil, err
	}
	if tokenChain != m.ChainID {
		return nil, core.BadField("external.chainId", "is %d, but chainId is %d; make them the same", tokenChain, m.ChainID)
	}
	return m, nil
}

func (m *Manifest) validate() error {
	if err := validateMarket(m.Market); err != nil {
		return core.BadField("market", "%v", err)
	}
	return core.ValidateDeployment(m.ChainID, m.addresses())
}
