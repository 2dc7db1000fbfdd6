package v1

import (
	"context"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	v2 "github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/azzle/v1/bindings"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

type contracts struct {
	registry    *bindings.TaskRegistry
	scopes      *bindings.TaskScopeRegistry
	escrow      *bindings.EscrowVault
	deposits    *bindings.AgentDepositVault
	treasury    *bindings.TreasuryRouter
	arbitration *bindings.ArbitrationModule
	reputation  *bindings.ReputationRegistry
	erc20       *bindings.ERC20
	oracle      *v2.AzlUsdOracle
}

var boundContracts = sync.OnceValue(func() *contracts {
	return &contracts{
		bindings.NewTaskRegistry(), bindings.NewTaskScopeRegistry(), bindings.NewEscrowVault(), bindings.NewAgentDepositVault(),
		bindings.NewTreasuryRouter(), bindings.NewArbitrationModule(), bindings.NewReputationRegistry(), bindings.NewERC20(), v2.NewAzlUsdOracle(),
	}
})

// Fees are a deployment's constants.
type Fees struct {
	// Access leaves the deposit, and AccessAZL the wallet, for each post, claim, dismissal and leave.
	Access, AccessAZL money.Amount
	// EntryDeposit must be left after a fee. Arbitrators and both sides of a direct hire need it too.
	EntryDeposit money.Amount
}

// Fees reads the deployment's constants, once.
func (c *Client) Fees(ctx context.Context) (Fees, error) {
	f, err := c.fees(ctx)
	return f, fail("read the fees", noTask, err)
}

// fees also proves that the manifest's contracts are the ones that its registry uses.
func (c *Client) fees(ctx context.Context) (Fees, error) {
	if known := c.knownFees.Load(); known != nil {
		return *known, nil
	}
	m := &c.manifest
	var b evm.Batch
	type link struct {
		name  string
		want  common.Address
		found *evm.Result[common.Address]
	}
	named := func(name string, want, by common.Address, getter []byte) link {
		return link{name, want, evm.Read(&b, by, getter, c.registry.UnpackEscrow)}
	}
	links := []link{
		named("EscrowVault", m.EscrowVault, m.TaskRegistry, c.registry.PackEscrow()),
		named("AgentDepositVault", m.DepositVault, m.TaskRegistry, c.registry.PackAgentVault()),
		named("TreasuryRouter", m.TreasuryRouter, m.TaskRegistry, c.registry.PackTreasury()),
		named("ArbitrationModule", m.ArbitrationModule, m.TaskRegistry, c.registry.PackArbitration()),
		named("ReputationRegistry", m.ReputationRegistry, m.ArbitrationModule, c.arbitration.PackReputationRegistry()),
		named("usdc", m.USDC, m.DepositVault, c.deposits.PackUsdcToken()),
		named("azlToken", m.AZL, m.TreasuryRouter, c.treasury.PackAzlToken()),
	}
	if m.TaskScopeRegistry != nobody {
		links = append(links, named("TaskScopeRegistry", m.TaskRegistry, m.TaskScopeRegistry, c.scopes.PackTaskRegistry()))
	}
	access, azl := c.readNumber(&b, m.TreasuryRouter, c.treasury.PackACCESSFEE()), c.readNumber(&b, m.TreasuryRouter, c.treasury.PackAZLACCESSFEE())
	entry := c.readNumber(&b, m.DepositVault, c.deposits.PackMINENTRYBALANCE())

	head, err := c.chain.Do(ctx, &b)
	if answered := head != (evm.Head{}); answered {
		for _, l := range links {
			if l.found.Err != nil || l.found.Value != l.want {
				return Fees{}, core.BadField(l.name, "is not part of the deployment whose TaskRegistry is %s; check the network, and copy the manifest again", m.TaskRegistry)
			}
		}
	}
	if err != nil {
		return Fees{}, err
	}
	f := Fees{Access: c.USDC().Units(access.Value), AccessAZL: c.AZL().Units(azl.Value), EntryDeposit: c.USDC().Units(entry.Value)}
	c.knownFees.Store(&f)
	return f, nil
}

// readNumber adds a getter that returns one uint256.
func (c *Client) readNumber(b *evm.Batch, to common.Address, getter []byte) *evm.Result[*big.Int] {
	return evm.Read(b, to, getter, c.registry.UnpackTaskCount)
}

// count reads one such getter by itself.
func (c *Client) count(ctx context.Context, b *evm.Batch, to common.Address, getter []byte) (uint64, evm.Head, error) {
	n := c.readNumber(b, to, getter)
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return 0, head, err
	}
	return n.Value.Uint64(), head, nil
}

func batchAt(block evm.Head) *evm.Batch {
	var b evm.Batch
	b.At(block.Number)
	return &b
}

// lastSecond ends the year 9999. A deadline is any uint256, and a later time has no JSON form.
const lastSecond = 253402300799

func chainTime(seconds *big.Int) time.Time {
	if !seconds.IsUint64() {
		return core.ChainTime(lastSecond)
	}
	return core.ChainTime(min(seconds.Uint64(), lastSecond))
}
