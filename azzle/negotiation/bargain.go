package negotiation

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement"
	"github.com/souk/souk/store"
)

// Each step of a deal is stored together with its message, which is sent
// afterwards. So after an error or a crash, take the same step again.

// Propose opens a deal as its poster, at the task's price. An empty token means
// the market's. If the task is on chain already, give its id: the price is then fixed.
//
// Calling it again for the same task only repeats our last message.
func (e *Endpoint) Propose(ctx context.Context, t Thread, task Task, taskID string) (*Deal, error) {
	task.Compensation.Token = cmp.Or(task.Compensation.Token, e.market.Token)
	task.Criteria.SpecHash = task.criteriaHash()
	task.Deadline = task.Deadline.Truncate(time.Second)
	return e.step(ctx, t, func(r *record, now time.Time) (Payload, error) {
		if r.Deal == nil {
			r.Deal = e.newDeal(t, Poster)
			r.Deal.TaskID = taskID
		}
		d := r.Deal
		offer, err := d.offerOf(&task)
		switch {
		case err != nil:
			return nil, err
		case d.Side != Poster:
			return nil, refuse(ErrOutOfPlace, "we are this negotiation's worker")
		case d.Proposed.Compensation.Amount != task.Compensation.Amount || taskID != "" && taskID != d.TaskID:
			return nil, refuse(ErrOutOfPlace, "this negotiation opened with another price or task id; use Respond or Announce")
		case d.Rounds > 0:
			return nil, nil
		case !task.Deadline.IsZero() && !now.Before(task.Deadline):
			return nil, refuse(ErrExpired, "the task's deadline has passed")
		}
		return d.offer(offer.Price, now)
	})
}

// Respond answers the peer's offer as strategy says, if it is [OurTurn], and
// otherwise only repeats our last message. The deal ends rather than go past
// [MaxRounds]. For a task on chain, the poster holds to its price and the worker takes it or leaves.
// AZZLE has no message for leaving, so the peer learns of that when its offer expires.
//
// An answer that is refused, as for [ErrSpent], also ends the deal, so that it is not asked for again.
func (e *Endpoint) Respond(ctx context.Context, t Thread, strategy Strategy) (*Deal, error) {
	d, err := e.respond(ctx, t, strategy)
	if isRefusal(err) {
		d, leaving := e.respond(ctx, t, func(*Deal) *big.Int { return nil })
		return d, errors.Join(err, leaving)
	}
	return d, err
}

func (e *Endpoint) respond(ctx context.Context, t Thread, strategy Strategy) (*Deal, error) {
	return e.step(ctx, t, func(r *record, now time.Time) (Payload, error) {
		d := r.Deal
		if d == nil {
			return nil, ErrNoDeal
		}
		if d.Stage(now) != OurTurn {
			return nil, nil
		}
		price := strategy(d)
		if price != nil && d.TaskID != "" && d.Side == Poster {
			price, _ = d.Proposed.Compensation.Amount.Int()
		}
		agrees := price != nil && price.Cmp(d.Theirs.Price) == 0
		if price == nil || !agrees && (d.Rounds >= MaxRounds || d.TaskID != "" && d.Side == Worker) {
			d.Declined = true
			return nil, nil
		}
		return d.offer(new(big.Int).Set(price), now)
	})
}

// Yield is for a poster whose counter-offer gets no answer, as from a worker on AZZLE's SDK, which has one
// price. It agrees to the worker's offer if that still stands and is at most limit, and otherwise only
// repeats our last message.
func (e *Endpoint) Yield(ctx context.Context, t Thread, limit *big.Int) (*Deal, error) {
	return e.step(ctx, t, func(r *record, now time.Time) (Payload, error) {
		switch d := r.Deal; {
		case d == nil:
			return nil, ErrNoDeal
		case d.Side != Poster || d.TaskID != "" || d.Stage(now) != TheirTurn,
			d.Theirs == nil || !now.Before(d.Theirs.ExpiresAt) || limit == nil || d.Theirs.Price.Cmp(limit) > 0:
			return nil, nil
		default:
			return d.offer(d.Theirs.Price, now)
		}
	})
}

// Announce tells the worker of an agreed deal which task its poster has put on chain.
func (e *Endpoint) Announce(ctx context.Context, t Thread, taskID string) (*Deal, error) {
	return e.step(ctx, t, func(r *record, now time.Time) (Payload, error) {
		switch d := r.Deal; {
		case d == nil:
			return nil, ErrNoDeal
		case d.Side != Poster || !d.agreed() || taskID == "":
			return nil, refuse(ErrOutOfPlace, "only the poster of an agreed deal announces it, with a task id")
		case d.TaskID == taskID:
			return nil, nil
		default:
			d.TaskID = taskID
			return d.offer(d.Ours.Price, now)
		}
	})
}

// Sign signs an [Agreed] deal, and sends the signatures that it has so far. Its
// digest is then used for good. In V2 the task must be announced first, and AZZLE's SDK
// also wants it claimed.
//
// Either side may sign first. The one that did should call Sign again when the
// deal is [Signed]: AZZLE's SDK acts only on a message with both signatures.
func (e *Endpoint) Sign(ctx context.Context, t Thread) (*Deal, error) {
	before, err := e.Deal(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := before.signable(e.opts.Now()); err != nil {
		return nil, err
	}
	signature, forTask := before.OurSignature, before.OurTaskSignature
	if signature == "" {
		if signature, err = before.acceptance(before.Ours.Digest).Sign(ctx, e.signer); err != nil {
			return nil, err
		}
		if forTask, err = e.signForTask(ctx, before); err != nil {
			return nil, err
		}
	}
	return e.step(ctx, t, func(r *record, now time.Time) (Payload, error) {
		d := r.Deal
		if d == nil || !d.agreed() || d.Ours.Digest != before.Ours.Digest {
			return nil, refuse(ErrOutOfPlace, "the deal changed while it was being signed")
		}
		d.OurSignature, d.OurTaskSignature = cmp.Or(d.OurSignature, signature), cmp.Or(d.OurTaskSignature, forTask)
		return d.signed(), d.signable(now)
	})
}

func (d *Deal) signable(now time.Time) error {
	switch stage := d.Stage(now); {
	case stage == Ended:
		return refuse(ErrExpired, "the deal has ended")
	case stage != Agreed && stage != Signed:
		return refuse(ErrOutOfPlace, "the price is not agreed: it is %s", stage)
	case d.TaskID == "" && d.Market.Version() == settlement.V2:
		return refuse(ErrOutOfPlace, "a V2 acceptance names its task, which the poster has yet to announce")
	}
	return nil
}

// step stores a move and its message, if it has one, and sends our last message
// unless the deal has ended. A deal comes with the error if only the sending failed.
func (e *Endpoint) step(ctx context.Context, t Thread, move func(*record, time.Time) (Payload, error)) (*Deal, error) {
	self, err := e.transport.Installation(ctx)
	if err != nil {
		return nil, err
	}
	var deal *Deal
	var sequence int64
	now := e.opts.Now()
	err = e.update(ctx, t, func(tx *store.Tx, r *record) error {
		payload, err := move(r, now)
		if deal, sequence = r.Deal, r.Ours.Sequence; payload == nil || err != nil {
			return err
		}
		key := strconv.Itoa(deal.Rounds) // Holding to a price is a new offer.
		if _, signing := payload.(*TaskAcceptance); signing {
			key = ""
		}
		if sequence, err = e.enqueue(tx, r, self, key, payload); err != nil {
			return err
		}
		return e.spend(tx, r)
	})
	if err != nil {
		return nil, err
	}
	if deal.Stage(now) == Ended {
		return deal, nil
	}
	return deal, e.flush(ctx, t, sequence)
}

func (e *Endpoint) newDeal(t Thread, side Side) *Deal {
	parties := map[Side]common.Address{side: e.signer.Address(), side.other(): t.Peer}
	return &Deal{Thread: t, Market: e.market, Side: side, Poster: parties[Poster], Worker: parties[Worker]}
}
