package azzle

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// PostParams describes a new task.
type PostParams struct {
	// Key makes a repeated call return the same task. Without one, each call posts another.
	Key string
	// Amount is the reward in AZL; see [Client.AZLFor].
	Amount money.Amount
	// Deadline is the chain time by which the task must be claimed, funded and delivered.
	Deadline time.Time
	// Duration, in place of Deadline, counts from the newest block.
	Duration time.Duration
	// Releases is how many calls of [Client.Release], up to 10,000, will come before
	// the last payment. Their gas is reserved with the task.
	Releases int
}

const maxReleases = 10_000

func (p *PostParams) validate(azl money.Asset) error {
	return cmp.Or(
		core.ValidateAmount("Amount", p.Amount, azl),
		unless(p.Deadline.IsZero() != (p.Duration == 0), ErrInvalid, "give either Deadline or Duration"),
		unless(0 <= p.Releases && p.Releases <= maxReleases, ErrInvalid, "Releases is %d; give 0 to %d", p.Releases, maxReleases),
	)
}

// Post creates a task (TaskRegistryV2.post) and pays the access fee from the
// deposit. The reward stays in the wallet until [Client.Fund].
//
// The gate is asked for the task's worst case: the fee, the reward, the dearest
// penalty and the gas of every later step. A task that the market's caps would
// never let be funded is refused with [ErrOverCap].
func (c *Client) Post(ctx context.Context, params *PostParams) (TaskID, error) {
	p := *cmp.Or(params, &PostParams{})
	if err := p.validate(c.AZL()); err != nil {
		return TaskID{}, fail("post", TaskID{}, err)
	}
	receipt, err := c.writer.Send(ctx, core.Write{
		Op: "post", Key: p.Key, Terms: c.postTerms(p),
		Prepare:  func(ctx context.Context) (*evm.Call, error) { return c.preparePost(ctx, p) },
		Diagnose: c.diagnoseCollateral,
	})
	if err != nil {
		return TaskID{}, err
	}
	id, ok := c.enteredTask(receipt)
	if !ok {
		err := fmt.Errorf("transaction %s names no new task; find it with Client.Tasks", receipt.Hash)
		return TaskID{}, fail("post", TaskID{}, &pay.PaidError{Key: p.Key, Reference: receipt.Hash.Hex(), Err: err})
	}
	return id, nil
}

func (c *Client) postTerms(p PostParams) string {
	return c.writer.Key("post/%s/%d/%s", p.Amount.Units(), p.Deadline.Unix(), p.Duration)
}

func (c *Client) preparePost(ctx context.Context, p PostParams) (*evm.Call, error) {
	l, err := c.limits(ctx)
	if err != nil {
		return nil, err
	}
	var f fees
	var price price
	var head evm.Head
	gas, err := c.gasChargeDuring(ctx, posterGas+uint64(p.Releases)*releaseGas, func() (err error) {
		f, price, head, err = c.currentFees(ctx, new(evm.Batch))
		return err
	})
	if err != nil {
		return nil, err
	}
	deadline := p.Deadline
	if deadline.IsZero() {
		deadline = head.Time.Add(p.Duration)
	}
	deadline = deadline.Truncate(time.Second)
	value, most := price.value(p.Amount), min(l.largestTask, l.posterCap)
	if err := cmp.Or(
		unless(deadline.After(head.Time) && deadline.Sub(head.Time) <= MaxTaskDuration, ErrInvalid,
			"the deadline is %s, and chain time is %s; choose one within the next 30 days", core.Stamp(deadline), core.Stamp(head.Time)),
		unless(value <= most, ErrOverCap,
			"the reward is worth %s, but the %s market can fund no task above %s; split the work", value, c.manifest.Market, most),
	); err != nil {
		return nil, err
	}
	return &evm.Call{To: c.manifest.TaskRegistry, Data: c.registry.PackPost(p.Amount.Units(), uint64(deadline.Unix())), Intent: pay.Intent{
		Purpose: fmt.Sprintf("post a %s task worth %s", c.manifest.Market, value),
		Charges: []pay.Charge{price.charge(pay.Spend, f.access)},
		Later:   []pay.Charge{price.charge(pay.Spend, p.Amount), price.charge(pay.Spend, larger(f.access, f.exit)), gas},
	}}, nil
}

func (c *Client) diagnoseCollateral(ctx context.Context) error {
	var b evm.Batch
	collateral := c.readCollateral(&b, c.Address())
	f, p, _, err := c.currentFees(ctx, &b)
	if err != nil {
		return err
	}
	return collateral().covers(f, p)
}

// PublishScope gives a task its description (TaskScopeRegistryV2.publish). It is
// public, can never change, and costs about 720 gas a byte. A task can be claimed
// without one, so publish it straight after posting.
func (c *Client) PublishScope(ctx context.Context, id TaskID, scope string) (*evm.Receipt, error) {
	const op = "publish the scope of"
	if scope == "" || len(scope) > MaxScopeBytes {
		return nil, fail(op, id, problem(ErrInvalid, "the scope has %d bytes; give 1 to %d, and a link to the rest", len(scope), MaxScopeBytes))
	}
	return c.take(ctx, id, step{
		op: op, name: "scope/" + crypto.Keccak256Hash([]byte(scope)).Hex(),
		to: c.manifest.TaskScopeRegistry, data: c.scopes.PackPublish(core.Big(id), scope),
		requires: standing.iAmPoster,
	})
}
