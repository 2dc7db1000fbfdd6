package roles

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

func (p *Poster) hear(ctx context.Context, m *negotiation.Message) error {
	if isV1Matter(m.Payload) {
		return p.hearV1Matter(ctx, m)
	}
	if m.TaskID == "" {
		return p.hearCandidate(ctx, m)
	}
	v, err := p.ownSubject(ctx, m)
	if err != nil {
		return err
	}
	switch payload := m.Payload.(type) {
	case *negotiation.SupervisorVeto:
		return p.hearVeto(ctx, v, m.Thread.Peer, payload)
	case *negotiation.CapabilityProof:
		return p.hearAttestation(ctx, v, m.Thread.Peer, payload)
	case *negotiation.DeliveryNotice:
		if v.Dispute != nil && m.Thread.Peer == v.Dispute.Arbitrator {
			return p.hearHandover(ctx, v, payload)
		}
	}
	if err := m.CheckAuthor(onChain(v.Task)); err != nil && m.Thread != v.Thread {
		return unwantedError{err}
	}
	switch payload := m.Payload.(type) {
	case *negotiation.DeliveryNotice:
		return p.hearDelivery(ctx, v, m.Thread, payload)
	case *negotiation.PaymentRequest:
		return p.hearRequest(ctx, v, m, payload)
	}
	p.loop.Poke(item{activity: acting, id: v.ID})
	return nil
}

func (p *Poster) hearDelivery(ctx context.Context, v *view, thread negotiation.Thread, notice *negotiation.DeliveryNotice) error {
	if thread.Peer != v.Worker || v.State != azzle.Active {
		return unwanted("it is not from the worker of an active task")
	}
	d, err := p.readNotice(v, notice)
	if err != nil {
		return unwantedError{err}
	}
	earned := v.Released
	switch {
	case v.owed() && v.approved():
		earned = v.Delivery.UpTo // The worker's node may show a release before ours does.
	case v.owed() && v.revisionWanted() == nil, v.revisionOf(d.Hash) != nil:
		return unwanted("that work, or other work in its place, has been delivered already")
	}
	if earned.Equal(v.Total) || !d.UpTo.Equal(v.partAfter(earned).UpTo) {
		return unwanted("it is not for the next part of the task")
	}
	return p.note(ctx, v.ID, func(n *notes) {
		n.Thread = cmp.Or(n.Thread, thread)
		n.deliver(d)
	})
}

func (p *Poster) think(ctx context.Context, v *view) (func(*notes), error) {
	switch {
	case v.State != azzle.Active:
		return p.showHandover(ctx, v)
	case v.owed() && v.Verdict == nil:
		return p.check(ctx, v)
	}
	return p.weighRequest(ctx, v), nil
}

func (p *Poster) check(ctx context.Context, v *view) (func(*notes), error) {
	var verdict Verdict
	work, d, err := p.fetch(ctx, v, v.Delivery)
	if err == nil && !v.Delivery.Read {
		// Our evidence must admit that the work arrived, even if Check never succeeds.
		err = p.note(ctx, v.ID, func(n *notes) { n.Delivery = d })
	}
	switch {
	case err == nil:
		verdict, err = p.funcs.Check(ctx, v.Task, work)
	case unfetchable(err):
		verdict, err = Verdict{Reason: "the work cannot be read: " + err.Error()}, nil
	}
	if err != nil {
		return nil, err
	}
	revisions := v.Revisions
	if !verdict.Accept && verdict.Revise && len(revisions) < maxRevisions {
		signature, err := revisionOf(p.market, v.ID, d.Output).sign(ctx, p.client.Signer())
		if err != nil {
			return nil, err
		}
		revisions = append(revisions, revision{Receipt: d.Hash, Changes: shorten(verdict.Reason), Signature: signature})
	}
	if verdict.Accept && v.Job.VetoWindow > 0 {
		p.log.InfoContext(ctx, "the work is accepted, and will be paid unless the supervisor objects", "task", v.ID, "within", v.Job.VetoWindow)
	}
	return func(n *notes) {
		n.Delivery, n.Verdict, n.Revisions, n.CheckedAt = d, &verdict, revisions, later(v.now(), p.watch.now())
	}, nil
}

// Veto tells a poster to pay no more for a task. The client's wallet must be the
// job's [Job.Supervisor]. Nothing confirms that it was heard: watch the task.
func Veto(ctx context.Context, client Client, transport negotiation.Transport, id azzle.TaskID, reason string) error {
	supervisor, err := newBot("supervisor", nil, client, transport, nil)
	if err != nil {
		return err
	}
	task, err := supervisor.client.read(ctx, id)
	if err != nil {
		return err
	}
	return supervisor.endpoint.Send(ctx, negotiation.NewThread(task.Poster, id.String()), "", &negotiation.SupervisorVeto{
		TaskID: wireID(id), Supervisor: client.Address(), Reason: shorten(reason),
	})
}

func (p *Poster) hearVeto(ctx context.Context, v *view, from common.Address, veto *negotiation.SupervisorVeto) error {
	if from != v.Job.Supervisor || v.Veto != "" {
		return unwanted("it is not the first veto by the job's supervisor")
	}
	p.log.WarnContext(ctx, "vetoed by the supervisor", "task", v.ID)
	return p.note(ctx, v.ID, func(n *notes) { n.Veto = cmp.Or(shorten(veto.Reason), "no reason given") })
}
