package roles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/souk/souk/azzle"
)

// sendV1 is sendV2 for the first generation.
func (b *bot) sendV1(ctx context.Context, v *view, s step) (err error) {
	c, id := b.v1, v.ID
	switch s.action {
	case claim:
		// The client resumes a claim that is on its way, so a refusal is of a second one.
		if _, err = c.Claim(ctx, id); errors.Is(err, azzle.ErrWrongState) || errors.Is(err, azzle.ErrDepositTooLow) {
			err = b.note(ctx, id, func(n *notes) { n.V1.Gone = true })
		}
	case publish:
		_, err = c.PublishScope(ctx, id, v.Job.Scope)
	case fund:
		b.brief(ctx, v)
		_, err = c.Fund(ctx, id)
	case start:
		b.brief(ctx, v)
		_, err = c.Start(ctx, id)
	case dismiss:
		err = b.commit(ctx, needs{}, func(ctx context.Context) error { return errOf(c.Dismiss(ctx, id, s.who)) })
	case leave:
		err = b.commit(ctx, needs{}, func(ctx context.Context) error { return errOf(c.Leave(ctx, id)) })
	case acceptHire:
		err = b.acceptHire(ctx, v)
	case declineHire:
		_, err = c.DeclineHire(ctx, id)
	case closeCredit:
		err = b.closeCredit(ctx, v)
	case submitProof:
		_, err = c.SubmitProof(ctx, id, v.partUpTo(s.upTo).Index, v.Delivery.Hash)
	case release:
		_, err = c.AcceptMilestone(ctx, id, v.partUpTo(s.upTo).Index)
	case complete:
		_, err = c.Complete(ctx, id)
	case expire:
		_, err = c.Expire(ctx, id)
	case rescue:
		_, err = c.Rescue(ctx, id)
	case checkDeposits:
		_, err = c.CheckBalances(ctx, id)
	case openDispute:
		_, err = c.OpenDispute(ctx, id, s.evidence.hash())
	case nominate:
		err = b.nominate(ctx, v, s)
	case escalate:
		_, err = c.Escalate(ctx, id, v.v1.Dispute.Tier+1)
	case rule:
		_, err = c.Rule(ctx, id, s.ruling.workerBps())
	case timeOut:
		_, err = c.Timeout(ctx, id)
	default:
		err = fmt.Errorf("no way to %s", s.action)
	}
	return err
}

// brief sends the worker what it should know before it starts. Letters that fail are sent again later.
func (b *bot) brief(ctx context.Context, v *view) {
	if _, err := b.mail(ctx, v, time.Time{}); err != nil {
		b.log.WarnContext(ctx, "the worker cannot be briefed yet", "task", v.ID, "error", err)
	}
}

// nominate notes a name only once it is on chain: naming it again after a crash costs gas, and never naming it, half the escrow.
func (b *bot) nominate(ctx context.Context, v *view, s step) error {
	if _, err := b.v1.ProposeArbitrator(ctx, v.ID, s.who); err != nil {
		return err
	}
	return b.note(ctx, v.ID, func(n *notes) {
		if tier := v.v1.Dispute.Tier; n.V1.NamedAt != tier {
			n.V1.Named, n.V1.NamedAt = nil, tier
		}
		n.V1.Named = append(n.V1.Named, s.who)
	})
}

func errOf[T any](_ T, err error) error { return err }
