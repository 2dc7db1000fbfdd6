package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/dm"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/azzle/roles"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/xmtp"
)

// manual writes the messages that carry work and evidence, of which the chain holds neither.
func (d *Desk) manual() (*roles.Manual, error) {
	if _, err := d.live(); err != nil && d.agent.AzzleV1 == nil {
		return nil, err
	}
	if d.agent.Messages == nil {
		return nil, fmt.Errorf("%w\nwork and evidence travel over XMTP", notConfigured("xmtp"))
	}
	messages := d.agent.Messages
	if shared, ok := messages.(*dm.Shared); ok {
		messages = flushing{shared, shared.Flush}
	}
	return roles.NewManual(d.agent.AzzleClient(), messages, &roles.Options{
		Artifacts: d.agent.Artifacts, Fetcher: d.agent.Fetcher, Logger: d.agent.Logger,
	})
}

// flushing keeps a command on PostgreSQL from exiting while its message is still in the store.
type flushing struct {
	negotiation.Transport
	flush func(context.Context) error
}

func (f flushing) Send(ctx context.Context, to common.Address, text []byte) error {
	if err := f.Transport.Send(ctx, to, text); err != nil {
		return err
	}
	return f.flush(ctx)
}

// openInbox lets the other party write to this wallet. Bots claim nothing from a poster they cannot reach.
func (d *Desk) openInbox(ctx context.Context) error {
	if d.agent.Messages == nil {
		return nil
	}
	if joined, err := d.hasInbox(ctx); joined || err != nil {
		return err
	}
	_, err := d.agent.Messages.Installation(ctx)
	return err
}

func (d *Desk) hasInbox(ctx context.Context) (bool, error) {
	return xmtp.Installed(ctx, d.agent.Store, d.agent.AzzleClient().Address())
}

// DeliveryRequest is finished work for a task.
type DeliveryRequest struct {
	TaskRef
	Work string `json:"work" jsonschema:"The result itself. Only the poster gets it, and an arbitrator if there is a dispute."`
}

// Deliver records on the chain that the work is done, and sends it to the poster.
func (d *Desk) Deliver(ctx context.Context, r DeliveryRequest) (*Task, error) {
	papers, err := d.manual()
	if err := cmp.Or(required("work", r.Work), err); err != nil {
		return nil, err
	}
	if d.agent.Artifacts == nil {
		_, err = artifact.Output(ctx, nil, []byte(r.Work), "")
	} else if len(r.Work) > artifact.MaxSize {
		err = fmt.Errorf("it has %d bytes, and a poster fetches %d at most", len(r.Work), artifact.MaxSize)
	}
	if err != nil {
		return nil, badInput("work", err)
	}
	return d.ownStep(ctx, r.TaskRef, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		receipt, err := market.MarkDelivered(ctx, t.ID)
		if err != nil || t.State != azzle.Active {
			return receipt, err
		}
		if err := d.agreeOnce(ctx, fmt.Sprintf("send the work of %s to its poster again", t.ID)); err != nil {
			return nil, err
		}
		if err := papers.Deliver(ctx, t.ID, []byte(r.Work)); err != nil {
			return nil, fmt.Errorf("%s is marked delivered, but the poster lacks the work; repeat this, which is free, before it disputes: %w", t.ID, err)
		}
		return receipt, nil
	})
}

// Work is what was delivered for a task.
type Work struct {
	Text string `json:"text,omitempty"`
	// Binary takes the place of a Text that is not UTF-8.
	Binary []byte `json:"base64,omitempty"`
	// Signed means that the worker cannot show an arbitrator other work in its place.
	Signed bool `json:"signed"`
}

// Work returns what a task's worker has delivered.
func (d *Desk) Work(ctx context.Context, r TaskRef) (*Work, error) {
	papers, err := d.manual()
	if err != nil {
		return nil, err
	}
	t, err := d.Task(ctx, r)
	if err != nil {
		return nil, err
	}
	delivery, err := d.readWork(ctx, papers, t)
	switch {
	case err != nil:
		return nil, err
	case utf8.Valid(delivery.Output):
		return &Work{Text: string(delivery.Output), Signed: delivery.Signed}, nil
	}
	return &Work{Binary: delivery.Output, Signed: delivery.Signed}, nil
}

// readWork goes by the history, so that what waits for a bot still does afterwards.
func (d *Desk) readWork(ctx context.Context, papers *roles.Manual, t *Task) (*roles.Delivery, error) {
	joined, err := d.hasInbox(ctx)
	if err != nil {
		return nil, err
	}
	var dms []*xmtp.Conversation
	if joined && t.Worker != "" && t.Poster == d.agent.AzzleClient().Address().Hex() {
		if dms, _, err = d.conversations(ctx, t.Worker); err != nil && !errors.Is(err, xmtp.ErrNoInbox) {
			return nil, err
		}
	}
	return papers.Read(ctx, t.ID, func(yield func([]byte, error) bool) {
		for _, conversation := range dms {
			for m, err := range conversation.Latest(ctx) {
				text, _ := m.Content.Text()
				if (err != nil || m.Sender.Inbox == conversation.Peer()) && !yield([]byte(text), err) {
					return
				}
			}
		}
	})
}

// EvidenceRequest is a party's case in a dispute.
type EvidenceRequest struct {
	TaskRef
	Evidence string `json:"evidence" jsonschema:"Your account of what went wrong, in at most 4000 bytes. The arbitrator gets it, with the delivered work."`
}

// testify returns the hash of a statement that holds the evidence and the work.
func (d *Desk) testify(ctx context.Context, r EvidenceRequest) (hash common.Hash, err error) {
	papers, err := d.manual()
	if err := cmp.Or(required("evidence", r.Evidence), err); err != nil {
		return hash, err
	}
	t, err := d.Task(ctx, r.TaskRef)
	if err != nil {
		return hash, err
	}
	if err := d.checkOwn(ctx, ownTask, t.ID.String()); err != nil {
		return hash, err
	}
	kept, err := papers.HasWork(ctx, t.ID)
	if err == nil && !kept {
		// The time to dispute is short, so a failure to look stops nothing.
		if _, err := d.readWork(ctx, papers, t); err != nil && !errors.Is(err, roles.ErrNoDelivery) {
			d.agent.Logger.WarnContext(ctx, "the evidence will say that no work could be read", "reason", err)
		}
	}
	if err != nil {
		return hash, err
	}
	return papers.Testify(ctx, t.ID, r.Evidence)
}

// thenSendEvidence follows a step after which an arbitrator may be able to read this wallet's statement.
func (d *Desk) thenSendEvidence(ctx context.Context, id azzle.TaskID) func(*evm.Receipt, error) (*evm.Receipt, error) {
	return func(receipt *evm.Receipt, err error) (*evm.Receipt, error) {
		if err != nil || d.agent.Messages == nil {
			return receipt, err
		}
		if err := d.agreeOnce(ctx, fmt.Sprintf("send the evidence on %s to its arbitrator", id)); err != nil {
			return nil, err
		}
		papers, err := d.manual()
		if err == nil {
			_, err = papers.SendEvidence(ctx, id)
		}
		if err != nil {
			return nil, fmt.Errorf("the step on %s is taken, but the arbitrator lacks the evidence; repeat this, which is free: %w", id, err)
		}
		return receipt, nil
	}
}

// Dispute freezes a task's escrow, and puts it and the evidence before an arbitrator.
func (d *Desk) Dispute(ctx context.Context, r EvidenceRequest) (*Task, error) {
	hash, err := d.testify(ctx, r)
	if err != nil {
		return nil, err
	}
	if d.agent.AzzleV1 != nil {
		return d.oldStep(ctx, r.TaskRef, func(ctx context.Context, old *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			return d.thenSendEvidence(ctx, t.ID)(old.OpenDispute(ctx, t.ID, hash))
		})
	}
	return d.ownStep(ctx, r.TaskRef, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		fees, err := market.TaskQuote(ctx, t.ID)
		if err != nil {
			return nil, err
		}
		return d.thenSendEvidence(ctx, t.ID)(market.OpenDispute(withTab(ctx, func(in pay.Intent) pay.Intent {
			in.Purpose, in.Later = fmt.Sprintf("dispute %s, where the loser pays a fee,", t.ID), spend(fees.Exit)
			return in
		}), t.ID, hash))
	})
}

// SubmitEvidence gives or replaces this party's evidence in a dispute.
func (d *Desk) SubmitEvidence(ctx context.Context, r EvidenceRequest) (*Task, error) {
	hash, err := d.testify(ctx, r)
	if err != nil {
		return nil, err
	}
	if d.agent.AzzleV1 != nil {
		return d.oldStep(ctx, r.TaskRef, func(ctx context.Context, _ *v1.Client, t *v1.Task) (*evm.Receipt, error) {
			if t.State != v1.Disputed || t.Dispute.Arbitrator == (common.Address{}) {
				return nil, fmt.Errorf("%w: %s has no arbitrator, and on v1 evidence goes to nobody else", azzle.ErrWrongState, t.ID)
			}
			return d.thenSendEvidence(ctx, t.ID)(nil, nil)
		})
	}
	return d.ownStep(ctx, r.TaskRef, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		onRecord := t.State == azzle.Disputed && hash == map[common.Address]common.Hash{
			t.Poster: t.Dispute.PosterEvidence, t.Worker: t.Dispute.WorkerEvidence,
		}[market.Address()]
		if onRecord {
			return d.thenSendEvidence(ctx, t.ID)(nil, nil)
		}
		return d.thenSendEvidence(ctx, t.ID)(market.SubmitEvidence(ctx, t.ID, hash))
	})
}

// Assign fills a dispute's empty seat, and sends the arbitrator the evidence that this wallet has given.
func (d *Desk) Assign(ctx context.Context, r TaskRef) (*Task, error) {
	return d.ownStep(ctx, r, func(ctx context.Context, market *azzle.Client, t *azzle.Task) (*evm.Receipt, error) {
		return d.thenSendEvidence(ctx, t.ID)(market.AssignArbitrator(ctx, t.ID))
	})
}
