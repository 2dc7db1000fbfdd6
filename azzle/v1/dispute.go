package v1

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
)

const (
	// MaxTier is the highest tier of a dispute.
	MaxTier = 3
	// RegistrationCooldown is the least time between an arbitrator's registrations.
	RegistrationCooldown = 24 * time.Hour

	wholeBps = 10_000
)

// Qualifies reports whether the account has the reputation and rulings that a dispute's tier
// asks of its arbitrator. A dispute starts at tier 0 under $1, at 1 under $100, and else at 2.
func (a *Account) Qualifies(tier int) bool {
	reputation, rulings := tierNeeds(tier)
	return a.ArbitratorReputation >= reputation && a.Rulings >= rulings
}

func tierNeeds(tier int) (reputation, rulings uint64) {
	switch tier {
	case 0:
		return 0, 0
	case 1:
		return 50, 0
	}
	return 200, 5
}

// RegisterArbitrator stands by to arbitrate a task that is posted or claimed, and earns 10 points
// of reputation (ArbitrationModule.registerArbitrator). Only those who did so can be proposed later.
func (c *Client) RegisterArbitrator(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "stand by for", to: c.manifest.ArbitrationModule, data: c.arbitration.PackRegisterArbitrator(core.Big(id)),
		requires: func(s standing) error {
			return cmp.Or(
				s.is(Posted, Claimed),
				unless(s.iAmParty() != nil, azzle.ErrNotAllowed, "a task's poster or worker cannot arbitrate it"),
				s.me.has(s.fees.EntryDeposit),
				s.after("the day since the last registration", s.me.CanRegisterAt.Add(-time.Second)),
			)
		},
	})
}

// Standbys returns the arbitrators who have registered for a task, in that order. Anyone can register.
func (c *Client) Standbys(ctx context.Context, id azzle.TaskID) (arbitrators []common.Address, err error) {
	const op = "list the arbitrators of"
	t, err := c.task(ctx, new(evm.Batch), id)
	if err != nil {
		return nil, fail(op, id, err)
	}
	from, err := core.FirstBlockAt(ctx, c.chain, t.CreatedAt, c.manifest.DeploymentBlock, t.Block.Number)
	if err != nil {
		return nil, fail(op, id, err)
	}
	feed := c.feed(ctx, from, func(e azzle.Event) bool {
		if registered, ok := e.(ArbitratorRegistered); ok {
			arbitrators = append(arbitrators, registered.Arbitrator)
		}
		return true
	})
	feed.Query.Topics = [][]common.Hash{{c.arbitration.GetABI().Events["ArbitratorRegistered"].ID}, nil, {common.BigToHash(core.Big(id))}}
	return arbitrators, fail(op, id, feed.Until(ctx, t.Block.Number))
}

// OpenDispute freezes a task's escrow (TaskRegistry.openDispute). The contract keeps keccak256 of the
// evidence hash. Unless both parties seat an arbitrator who then rules, [Client.Timeout] splits it in half.
func (c *Client) OpenDispute(ctx context.Context, id azzle.TaskID, evidence common.Hash) (*evm.Receipt, error) {
	const op = "dispute"
	if evidence == (common.Hash{}) {
		return nil, fail(op, id, problem(azzle.ErrInvalid, "the evidence hash is zero; give the hash of the evidence"))
	}
	return c.take(ctx, id, step{
		op: op, data: c.registry.PackOpenDispute(core.Big(id), evidence[:]), essential: true,
		requires: func(s standing) error { return cmp.Or(s.is(Active, InReview), s.iAmParty()) },
	})
}

func (s standing) seatIsOpen() error {
	return cmp.Or(s.is(Disputed), s.iAmParty(),
		unless(s.dispute.Arbitrator == nobody, azzle.ErrWrongState, "%s is seated already; wait for the ruling", s.dispute.Arbitrator))
}

// takeInDispute takes a step whose call needs the dispute's number.
func (c *Client) takeInDispute(ctx context.Context, id azzle.TaskID, s step, pack func(context.Context, standing) ([]byte, error)) (*evm.Receipt, error) {
	s.to, s.essential = c.manifest.ArbitrationModule, true
	s.build = func(ctx context.Context, st standing, call *evm.Call) (err error) {
		call.Data, err = pack(ctx, st)
		return err
	}
	return c.take(ctx, id, s)
}

// ProposeArbitrator is this party's consent to an arbitrator (ArbitrationModule.proposeArbitrator), who is
// seated once the other party names the same one. A different name clears both consents. An arbitrator can
// give all the escrow to either side, so name only one whom you trust: the client never seconds one by itself.
func (c *Client) ProposeArbitrator(ctx context.Context, id azzle.TaskID, arbitrator common.Address) (*evm.Receipt, error) {
	return c.takeInDispute(ctx, id, step{
		op: "propose an arbitrator for", name: "propose/" + arbitrator.Hex(), requires: standing.seatIsOpen,
		done: func(s standing) bool {
			d := s.dispute
			return d.Proposed == arbitrator && (s.me.Address == s.Poster && d.PosterConsents || s.me.Address == s.Worker && d.WorkerConsents)
		},
	}, func(ctx context.Context, s standing) ([]byte, error) {
		return c.arbitration.PackProposeArbitrator(word(s.dispute.Number), arbitrator), c.eligible(ctx, s, arbitrator)
	})
}

func (c *Client) eligible(ctx context.Context, s standing, arbitrator common.Address) error {
	b := batchAt(s.Block)
	proposed := c.readStandby(b, s.ID, arbitrator)
	head, err := c.chain.Do(ctx, b)
	if err != nil {
		return err
	}
	a := proposed.account(head)
	reputation, rulings := tierNeeds(s.dispute.Tier)
	return cmp.Or(
		unless(proposed.registered.Value, ErrIneligible, "%s did not register before work began; choose one of Client.Standbys, or wait for the timeout", arbitrator),
		// The contract lets a standby claim the task afterwards.
		unless(arbitrator != s.Poster && arbitrator != s.Worker, ErrIneligible, "%s is a party to the task; choose another", arbitrator),
		unless(a.has(s.fees.EntryDeposit) == nil, ErrIneligible, "%s is blocked, or has less than %s in its deposit; choose another", arbitrator, s.fees.EntryDeposit),
		unless(a.Qualifies(s.dispute.Tier), ErrIneligible, "tier %d needs %d points of reputation and %d rulings, and %s has %d and %d; choose another",
			s.dispute.Tier, reputation, rulings, arbitrator, a.ArbitratorReputation, a.Rulings),
	)
}

// Escalate raises a dispute to the next tier, which the caller names so that a retry goes no further
// (ArbitrationModule.escalate). It clears the proposal and starts the week again.
func (c *Client) Escalate(ctx context.Context, id azzle.TaskID, tier int) (*evm.Receipt, error) {
	return c.takeInDispute(ctx, id, step{
		op: "escalate", name: fmt.Sprintf("escalate/%d", tier),
		requires: func(s standing) error {
			return cmp.Or(
				unless(tier >= 1 && tier <= MaxTier, azzle.ErrInvalid, "the tier is %d; give one from 1 to %d", tier, MaxTier),
				s.seatIsOpen(),
				unless(tier == s.dispute.Tier+1, azzle.ErrWrongState, "the dispute is at tier %d, and rises one at a time; read the task again", s.dispute.Tier),
			)
		},
	}, func(_ context.Context, s standing) ([]byte, error) {
		return c.arbitration.PackEscalate(word(s.dispute.Number)), nil
	})
}

// Rule gives the worker a share of the escrow in basis points, and the poster the
// rest (ArbitrationModule.resolveDispute). At 5000 or more the worker counts as the winner.
func (c *Client) Rule(ctx context.Context, id azzle.TaskID, workerBps uint16) (*evm.Receipt, error) {
	return c.takeInDispute(ctx, id, step{
		op: "rule on", name: fmt.Sprintf("rule/%d", workerBps),
		requires: func(s standing) error {
			return cmp.Or(
				unless(workerBps <= wholeBps, azzle.ErrInvalid, "the worker's share is %d basis points; give 0 to %d", workerBps, wholeBps),
				s.is(Disputed),
				unless(s.dispute.Arbitrator != nobody, azzle.ErrNoArbitrator, "the parties have seated no arbitrator yet; wait for both to consent"),
				s.iAm("arbitrator", s.dispute.Arbitrator),
			)
		},
	}, func(_ context.Context, s standing) ([]byte, error) {
		return c.arbitration.PackResolveDispute(word(s.dispute.Number), word(int(workerBps))), nil
	})
}

// Timeout splits the escrow in half after [Dispute.RulingDeadline] (ArbitrationModule.resolveTimedOut). Anyone can.
func (c *Client) Timeout(ctx context.Context, id azzle.TaskID) (*evm.Receipt, error) {
	return c.takeInDispute(ctx, id, step{
		op: "time out", mayEnd: true,
		requires: func(s standing) error {
			return cmp.Or(s.is(Disputed), s.after("the dispute", s.dispute.RulingDeadline))
		},
	}, func(_ context.Context, s standing) ([]byte, error) {
		return c.arbitration.PackResolveTimedOut(word(s.dispute.Number)), nil
	})
}
