package azzle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
)

func validateEvidence(hash common.Hash) error {
	return unless(hash != common.Hash{}, ErrInvalid, "the evidence hash is zero; give the hash of the evidence")
}

// OpenDispute freezes an active task's escrow and puts it before the panel
// (TaskRegistryV2.openDispute). The loser pays the exit fee. A dispute that gets no
// ruling refunds the poster, so a worker should see that the seat is filled.
func (c *Client) OpenDispute(ctx context.Context, id TaskID, evidence common.Hash) (*evm.Receipt, error) {
	const op = "dispute"
	if err := validateEvidence(evidence); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, name: "dispute/" + evidence.Hex(), essential: true,
		to: c.manifest.TaskRegistry, data: c.registry.PackOpenDispute(core.Big(id), evidence),
		requires: func(s standing) error {
			if err := cmp.Or(s.is(Active), s.iAmParty()); err != nil || s.me != s.Poster || s.DeliveredAt.IsZero() {
				return err
			}
			return s.by("the poster's last moment to dispute", s.DeliveredAt.Add(PosterDisputeGrace), "pay the worker")
		},
	})
}

// SubmitEvidence replaces this party's evidence hash (ArbitrationModuleV2.submitEvidence).
// Repeating the call is free for as long as that hash is the one on record.
func (c *Client) SubmitEvidence(ctx context.Context, id TaskID, evidence common.Hash) (*evm.Receipt, error) {
	const op = "submit evidence on"
	if err := cmp.Or(c.validateID(id), validateEvidence(evidence)); err != nil {
		return nil, fail(op, id, err)
	}
	receipt, err := c.writer.InSeries(ctx, c.writer.Commitment(id)+"/evidence", func(ctx context.Context) (*evm.Receipt, error) {
		// A party can go back to an earlier hash, so the key counts the times that it was given.
		for n := 1; ; n++ {
			sentNow := false
			receipt, err := c.take(ctx, id, step{
				op: op, name: fmt.Sprintf("evidence/%s/%d", evidence.Hex(), n), essential: true,
				to: c.manifest.ArbitrationModule, data: c.arbitration.PackSubmitEvidence(core.Big(id), evidence),
				build: func(context.Context, *evm.Call) error { sentNow = true; return nil },
				requires: func(s standing) error {
					return cmp.Or(s.is(Disputed), s.iAmParty(), s.by("the evidence deadline", s.dispute.EvidenceDeadline, "wait for the ruling"))
				},
			})
			if err != nil || sentNow {
				return receipt, err
			}
			s, err := c.standing(ctx, new(evm.Batch), id)
			if err != nil {
				return nil, err
			}
			if s.myEvidence() == evidence {
				return receipt, nil
			}
		}
	})
	return receipt, fail(op, id, err)
}

func (s standing) myEvidence() common.Hash {
	if s.me == s.Poster {
		return s.dispute.PosterEvidence
	}
	return s.dispute.WorkerEvidence
}

// AssignArbitrator fills a dispute's empty seat (ArbitrationModuleV2.assignArbitrator).
// Anyone can, until the evidence deadline. It fails with [ErrNoArbitrator] while nobody is free.
func (c *Client) AssignArbitrator(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "assign an arbitrator to", name: "assign", essential: true,
		to: c.manifest.ArbitrationModule, data: c.arbitration.PackAssignArbitrator(core.Big(id)),
		requires: func(s standing) error {
			return cmp.Or(
				s.is(Disputed),
				unless(s.dispute.Arbitrator == common.Address{}, ErrWrongState, "%s has the seat already; wait for the ruling", s.dispute.Arbitrator),
				s.by("the evidence deadline", s.dispute.EvidenceDeadline, "wait for the timeout"),
			)
		},
	})
}

// BeginRuling closes a dispute's evidence phase after its deadline
// (ArbitrationModuleV2.beginRuling). Anyone can, and nobody must: [Client.Rule] does it too.
func (c *Client) BeginRuling(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "begin the ruling on", name: "begin-ruling", essential: true,
		to: c.manifest.ArbitrationModule, data: c.arbitration.PackBeginRuling(core.Big(id)),
		requires: func(s standing) error {
			return cmp.Or(s.is(Disputed), s.after("the evidence phase", s.dispute.EvidenceDeadline))
		},
	})
}

// Rule decides a dispute between its two deadlines (ArbitrationModuleV2.rule).
// WorkerBps is the worker's share of the escrow, as [Outcome] allows it.
func (c *Client) Rule(ctx context.Context, id TaskID, outcome Outcome, workerBps uint16) (*evm.Receipt, error) {
	const op = "rule on"
	if err := outcome.CheckShare(workerBps); err != nil {
		return nil, fail(op, id, err)
	}
	return c.take(ctx, id, step{
		op: op, name: fmt.Sprintf("rule/%d/%d", outcome, workerBps), essential: true,
		to: c.manifest.ArbitrationModule, data: c.arbitration.PackRule(core.Big(id), uint8(outcome), workerBps),
		requires: func(s standing) error {
			return cmp.Or(
				s.is(Disputed),
				s.iAm("arbitrator", s.dispute.Arbitrator),
				s.after("the evidence phase", s.dispute.EvidenceDeadline),
				s.by("the ruling deadline", s.dispute.RulingDeadline, "only a timeout is left"),
			)
		},
	})
}

// CheckShare returns [ErrInvalid] unless a ruling can give the worker that share with this outcome.
func (o Outcome) CheckShare(workerBps uint16) error {
	return fail("ruling", TaskID{}, o.validateShare(workerBps))
}

func (o Outcome) validateShare(workerBps uint16) error {
	allowed := func(fits bool, shares string) error {
		return unless(fits, ErrInvalid, "workerBps is %d; with the outcome %q give %s", workerBps, o, shares)
	}
	switch o {
	case PosterWins:
		return allowed(workerBps == 0, "0")
	case WorkerWins:
		return allowed(workerBps == bps, "10000")
	case Split:
		return allowed(1000 <= workerBps && workerBps <= 9000, "1000 to 9000")
	case Mutual:
		return allowed(workerBps == 0 || workerBps == 5000, "0 or 5000")
	}
	return problem(ErrInvalid, "the outcome is %s; give PosterWins, WorkerWins, Split or Mutual", o)
}

// Timeout ends a dispute that got no ruling (ArbitrationModuleV2.timeout). Anyone
// can. The poster is refunded, and a seated arbitrator loses part of its bond.
func (c *Client) Timeout(ctx context.Context, id TaskID) (*evm.Receipt, error) {
	return c.take(ctx, id, step{
		op: "time out", name: "timeout", essential: true, mayEnd: true,
		to: c.manifest.ArbitrationModule, data: c.arbitration.PackTimeout(core.Big(id)),
		requires: func(s standing) error {
			return cmp.Or(s.is(Disputed), s.after("the ruling phase", s.dispute.RulingDeadline))
		},
	})
}
