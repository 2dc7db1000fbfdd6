package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/relayzero"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// summaryCap does not follow the budget, because an operation key stands for its order's terms, the cap among them.
const summaryCap = 20 * money.Cent

var (
	scanPrice    = relayzero.ListPrice("GET /v1/intel/scan/{address}")
	errNoSummary = errors.New("the seller's output has no summary")
)

// buyParts returns a briefing with what could be bought, and stand-ins for the rest.
// Each purchase has a key, so however often it is called for a task, it pays once.
func (b *Broker) buyParts(ctx context.Context, task azzle.TaskID, r Request) (briefing Briefing, failures []error) {
	name := b.name(task.String())
	ctx = pay.WithBudget(ctx, pay.Budget{Name: name, Caps: pay.Caps[money.USD]{Total: b.opts.Budget}})
	var err error
	if briefing.Risk, err = b.scan(ctx, name+"/scan", r.Mint); err != nil {
		briefing.Risk, failures = UnknownRisk, append(failures, err)
	}
	if briefing.Summary, err = b.summarize(ctx, name+"/summary", r.Notes); err != nil {
		briefing.Summary, briefing.Excerpt, failures = fmt.Sprintf("%.200s", r.Notes), true, append(failures, err)
	}
	return briefing, failures
}

func (b *Broker) scan(ctx context.Context, key, mint string) (string, error) {
	report, err := b.agent.RelayZero.Intel.Scan(ctx, mint, &relayzero.Terms{Key: key})
	if err != nil || report.Scan.Result == nil {
		return UnknownRisk, err
	}
	return report.Scan.Result.Level, nil
}

func (b *Broker) summarize(ctx context.Context, key, notes string) (string, error) {
	purchase, err := b.agent.Agoragentic.Buy(ctx, &agoragentic.Order{
		Key: key, Task: "summarize", Input: map[string]string{"text": notes}, MaxCost: summaryCap,
	})
	if err != nil {
		return "", err
	}
	var output struct{ Summary string }
	if json.Unmarshal(purchase.Output, &output) != nil || output.Summary == "" {
		return "", errNoSummary
	}
	return output.Summary, nil
}

// mayPass reports whether a failed purchase is worth waiting for. One that is paid gives the
// same answer for ever, the owner's no stands, and a freeze lasts months.
func mayPass(err error) bool {
	lasting := []error{errNoSummary, pay.ErrDenied, pay.ErrPayee, pay.ErrBudgetExhausted, agoragentic.ErrNotApproved, agoragentic.ErrFrozen}
	return pay.StateOf(err) != pay.Paid && !slices.ContainsFunc(lasting, func(cause error) bool { return errors.Is(err, cause) })
}

// spent adds up the journal's operations under a task's budget.
func (b *Broker) spent(ctx context.Context, task azzle.TaskID) (sum money.USD, err error) {
	for op, err := range b.agent.Gate.Operations(ctx, pay.Query{Budget: b.name(task.String())}) {
		if err != nil {
			return 0, err
		}
		charges := op.Spent
		if op.State == pay.Unknown {
			charges = op.Charges
		}
		for _, charge := range charges {
			sum += charge.Value
		}
	}
	return sum, nil
}
