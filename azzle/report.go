package azzle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Report is a wallet's way through AZZLE's onboarding gates, in their order.
type Report struct {
	// Checks ends early at a failure that leaves the rest unknowable.
	Checks []Check
	// Plan is what [Client.Ready] would do. It is nil if none could be made.
	Plan *Plan
}

// Check is one gate.
type Check struct {
	// Gate is "contracts", "token", "wallet", "azl", "approvals", "deposit" or "operate".
	Gate   string `json:"gate"`
	Passed bool   `json:"passed"`
	// Detail gives what was found, and the remedy for a failure.
	Detail string `json:"detail"`
}

// Passed reports whether every gate is.
func (r *Report) Passed() bool {
	return !slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.Passed })
}

// String gives a line for each gate.
func (r *Report) String() string {
	lines := make([]string, len(r.Checks))
	for i, c := range r.Checks {
		mark := "FAIL"
		if c.Passed {
			mark = "ok"
		}
		lines[i] = fmt.Sprintf("%-4s  %-9s  %s", mark, c.Gate, c.Detail)
	}
	return strings.Join(lines, "\n")
}

// add passes a gate with the given detail, unless it has faults.
func (r *Report) add(gate, detail string, faults ...string) {
	if faults = slices.DeleteFunc(faults, func(f string) bool { return f == "" }); len(faults) > 0 {
		detail = strings.Join(faults, ". Also, ")
	}
	r.Checks = append(r.Checks, Check{Gate: gate, Passed: len(faults) == 0, Detail: detail})
}

// when is the text of a fault, if there is one.
func when(faulty bool, format string, args ...any) string {
	if faulty {
		return fmt.Sprintf(format, args...)
	}
	return ""
}

// Readiness checks the onboarding gates for what params asks, and sends nothing. A
// gate that fails is in the report; the error is for bad params or a node's failure.
func (c *Client) Readiness(ctx context.Context, params *ReadyParams) (*Report, error) {
	r, err := c.readiness(ctx, params)
	if err != nil {
		return nil, fail("check readiness", TaskID{}, err)
	}
	return r, nil
}

func (c *Client) readiness(ctx context.Context, params *ReadyParams) (*Report, error) {
	p, err := c.readyDefaults(params)
	if err != nil {
		return nil, err
	}
	r := &Report{}
	// stop makes a failed gate of what the market refuses.
	stop := func(gate string, err error) (*Report, error) {
		known, ok := errors.AsType[*Error](c.writer.Explain(err))
		if !ok || known.Kind == nil {
			return nil, err
		}
		r.add(gate, "", known.Detail)
		return r, nil
	}
	if _, err := c.limits(ctx); err != nil {
		return stop("contracts", err)
	}
	var b evm.Batch
	wired := evm.Read(&b, c.manifest.TaskRegistry, c.registry.PackValidateGraph(), c.registry.UnpackValidateGraph)
	seats := evm.Read(&b, c.manifest.ArbitrationModule, c.arbitration.PackPanelLength(), c.arbitration.UnpackPanelLength)
	readPrice, approvals := c.readPrice(&b), c.readStrayApprovals(&b, p.Account)
	if _, err := c.chain.Do(ctx, &b); err != nil {
		return nil, err
	}
	r.add("contracts", fmt.Sprintf("the %s market's contracts agree with the manifest", c.manifest.Market),
		when(!wired.Value, "the registry reports that its contracts are not wired to each other; use the manifest of a live deployment"))
	azl, err := readPrice()
	if err != nil {
		return stop("token", err)
	}
	r.add("token", fmt.Sprintf("a dollar is %s", c.azl(azl.units(money.Dollar))))

	if r.Plan, _, err = c.plan(ctx, params); err != nil {
		return stop("deposit", err)
	}
	r.addFunds(approvals())
	var pause string
	if c.sender != nil && p.Account == c.Address() {
		if pause, err = c.Gate().Paused(ctx); err != nil {
			return nil, err
		}
	}
	r.add("operate", "nothing holds the wallet back",
		when(pause != "", "spending is paused (%s); lift the pause", pause),
		when(seats.Value.Sign() == 0 && p.Tasks > 0, "%s", reverts["AMv2: empty panel"].detail))
	return r, nil
}

func (r *Report) addFunds(strayApprovals []string) {
	p := r.Plan
	var lacks []string
	for _, s := range p.Missing {
		lacks = append(lacks, "send the wallet "+s.String())
	}
	r.add("wallet", "it can pay for the plan and its gas", lacks...)
	r.add("azl", "the wallet and the bond hold what was asked for",
		when(!p.Withdrawal.Amount.IsZero(), "the wallet lacks %s (%s), which Ready obtains", p.Withdrawal.Amount, p.Withdrawal.Value),
		when(!p.Bond.Amount.IsZero(), "the bond lacks %s, which Ready adds", p.Bond.Amount))
	r.add("approvals", "none is needed ahead of time", strayApprovals...)
	r.add("deposit", fmt.Sprintf("it has %s available and needs %s", p.Available.Value, p.Needed.Value),
		when(p.Available.Amount.Cmp(p.Needed.Amount) < 0, "it has %s available and needs %s; Ready tops it up", p.Available.Value, p.Needed.Value))
}

// readStrayApprovals finds approvals that are easily given to the wrong contract.
func (c *Client) readStrayApprovals(b *evm.Batch, owner common.Address) func() []string {
	usdc := c.readAmount(b, c.USDC(), c.manifest.USDC, c.token.PackAllowance(owner, c.manifest.DepositVault))
	azl := c.readAZL(b, c.manifest.AZL, c.token.PackAllowance(owner, c.manifest.TaskRegistry))
	return func() []string {
		const format = "%s may take the wallet's %s, and never needs to; revoke that approval"
		return []string{when(!usdc().IsZero(), format, "depositVault", "USDC"), when(!azl().IsZero(), format, "taskRegistry", "AZL")}
	}
}
