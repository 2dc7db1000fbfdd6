package azzle

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/internal/textfile"
	"github.com/souk/souk/settlement/wallet"
)

// MaxManifestBytes is the size of the largest manifest that is read.
const MaxManifestBytes = 1 << 20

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

type addressField struct {
	name    string
	address *common.Address
}

// addresses lists the contracts under their names in the file.
func (m *Manifest) addresses() []addressField {
	return []addressField{
		{"taskRegistry", &m.TaskRegistry},
		{"taskScopeRegistry", &m.TaskScopeRegistry},
		{"escrowVault", &m.EscrowVault},
		{"depositVault", &m.DepositVault},
		{"paymentGateway", &m.PaymentGateway},
		{"pricingPolicy", &m.PricingPolicy},
		{"usdOracle", &m.USDOracle},
		{"arbitrationModule", &m.ArbitrationModule},
		{"verifierBondVault", &m.VerifierBondVault},
		{"reputationRegistry", &m.ReputationRegistry},
		{"stakingVault", &m.StakingVault},
		{"external.usdc", &m.USDC},
		{"external.azl", &m.AZL},
	}
}

func (m *Manifest) nameOf(field *common.Address) string {
	fields := m.addresses()
	return fields[slices.IndexFunc(fields, func(f addressField) bool { return f.address == field })].name
}

// BaseManifest returns a market's deployment on Base.
func BaseManifest(market Market) (*Manifest, error) {
	if err := market.validate(); err != nil {
		return nil, fail("manifest", TaskID{}, badField("market", "%v", err))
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
	fields, err := decodeManifest(b)
	if err != nil {
		return nil, err
	}
	if _, isV1 := fields["TaskRegistry"]; isV1 && fields["taskRegistry"] == nil {
		return nil, badField("taskRegistry", `found "TaskRegistry", as in the retired V1 contracts; use a V2 manifest`)
	}
	if version := fields.text("version"); !strings.HasPrefix(version, "2.") {
		return nil, badField("version", `found %s; use a V2 manifest, whose version is "2.0.0"`, shown(version))
	}
	if strings.EqualFold(fields.text("status"), "pending") {
		return nil, badField("status", "this deployment is pending; use the manifest of a live one")
	}
	m := &Manifest{Market: Market(fields.text("market"))}
	if m.ChainID, err = fields.number("chainId", 0); err != nil {
		return nil, err
	}
	if m.DeploymentBlock, err = fields.number("deploymentBlock", 0); err != nil {
		return nil, err
	}
	for _, f := range append(m.addresses(), addressField{"panelOwner", &m.PanelOwner}) {
		if text := fields.text(f.name); text != "" {
			if *f.address, err = wallet.ParseEVMAddress(text); err != nil {
				return nil, badField(f.name, "%v", err)
			}
		}
	}
	if err := m.validate(); err != nil {
		return nil, err
	}
	tokenChain, err := fields.number("external.chainId", m.ChainID)
	if err != nil {
		return nil, err
	}
	if tokenChain != m.ChainID {
		return nil, badField("external.chainId", "is %d, but chainId is %d; make them the same", tokenChain, m.ChainID)
	}
	return m, nil
}

func (m *Manifest) validate() error {
	if err := m.Market.validate(); err != nil {
		return badField("market", "%v", err)
	}
	if m.ChainID == 0 {
		return badField("chainId", `is missing or zero; on Base it is "8453"`)
	}
	names := map[common.Address]string{}
	for _, f := range m.addresses() {
		if *f.address == (common.Address{}) {
			return badField(f.name, "is missing or zero; give the contract's address")
		}
		if other, taken := names[*f.address]; taken {
			return badField(f.name, "has the same address as %s; copy both again", other)
		}
		names[*f.address] = f.name
	}
	return nil
}

func badField(name, format string, args ...any) error {
	return problem(ErrManifest, "%s: %s", name, fmt.Sprintf(format, args...))
}

// manifestFields holds a manifest's values by name, with "external." before the
// names in that object. A struct would match names in any letter case.
type manifestFields map[string]json.RawMessage

func decodeManifest(b []byte) (manifestFields, error) {
	if len(b) > MaxManifestBytes {
		return nil, problem(ErrManifest, "it is larger than the limit of %d bytes", MaxManifestBytes)
	}
	var fields, external manifestFields
	text, err := textfile.Decode(b)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, problem(ErrManifest, "it is not valid JSON at byte %d; remove any comment or trailing comma, or copy the file again", syntax.Offset)
	}
	if err != nil || fields == nil {
		return nil, problem(ErrManifest, "it is not a JSON object; give one market's deployment file")
	}
	if raw := fields["external"]; raw != nil && json.Unmarshal(raw, &external) != nil {
		return nil, badField("external", "must be an object with the addresses of usdc and azl")
	}
	for name, value := range external {
		fields["external."+name] = value
	}
	return fields, nil
}

// text returns a string's contents, "" for null or nothing, and any other value as written.
func (f manifestFields) text(name string) string {
	var text string
	if json.Unmarshal(f[name], &text) != nil {
		return string(f[name])
	}
	return strings.TrimSpace(text)
}

// number reads a whole number, bare or in a string.
func (f manifestFields) number(name string, absent uint64) (uint64, error) {
	text := f.text(name)
	if text == "" {
		return absent, nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, badField(name, "found %s; write a whole number in decimal", shown(text))
	}
	return n, nil
}
