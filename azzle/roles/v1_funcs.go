package roles

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
)

// V1Funcs are a party's decisions that only AZZLE's first generation asks for. All are
// optional. Each is asked once about a matter, and unless it says otherwise one that fails gives its default.
type V1Funcs struct {
	// Admit says whether a poster trusts the worker who has claimed its listing, who can take half of
	// what is funded. A poster lists nothing without it or [Options.AdmitAnyone]. If it fails, it is asked
	// again. A refused worker is dismissed for another access fee, but after two the task is left to expire.
	Admit func(ctx context.Context, task *azzle.Task) (bool, error)
	// Milestones says whether a worker takes its poster's descriptions for the titles of the task's
	// parts. The default is no. It is not asked about other amounts than those in escrow, which cannot change.
	Milestones func(ctx context.Context, task *azzle.Task, m *negotiation.MilestoneDefinition) (bool, error)
	// TakeOver tells a worker, before it starts, whom it replaces. Nothing that the message links to is fetched.
	TakeOver func(ctx context.Context, task *azzle.Task, m *negotiation.ReplacementContext) error
	// Cancel says whether to agree when the other party asks to cancel. The default is
	// no, and it is not asked while work is unpaid. See [Poster.Cancel].
	Cancel func(ctx context.Context, task *azzle.Task, m *negotiation.MutualCancel) (bool, error)
	// Second can refuse one of [Options.Arbitrators] whom the other party names, by message or
	// on chain. The default is to consent. If it fails, nobody is seconded, and it is asked again.
	Second func(ctx context.Context, task *azzle.Task, m *negotiation.ArbitratorProposal) (bool, error)
}

// dealings are the notes that only a V1 party keeps.
type dealings struct {
	// Admitted is the worker whom the poster last decided on, and Prior the one before.
	Admitted common.Address `json:"admitted,omitzero"`
	Prior    common.Address `json:"prior,omitzero"`
	// Parting means that the poster will dismiss that worker, or that the worker will leave or decline.
	Parting bool `json:"parting,omitempty"`
	// Refused has each worker whom the poster has not admitted. The journal says how often each was dismissed.
	Refused []common.Address `json:"refused,omitempty"`

	// Hired means that the worker paid no fee for the task, and Listed that it took the scope from the chain.
	Hired  bool `json:"hired,omitempty"`
	Listed bool `json:"listed,omitempty"`
	// OnCredit means that the hire may still count against the worker's [credit].
	OnCredit bool `json:"onCredit,omitempty"`
	// Switched means that the poster replaced that scope just ahead of the claim.
	Switched bool `json:"switched,omitempty"`
	// Gone means that the worker has had the task, and was dismissed.
	Gone bool `json:"gone,omitempty"`

	Definition  heard[negotiation.MilestoneDefinition] `json:"definition,omitzero"`
	Replacement heard[negotiation.ReplacementContext]  `json:"replacement,omitzero"`
	// TheirCancel is the other party's wish to cancel, and OurCancel ours, with our signature alone.
	TheirCancel heard[negotiation.MutualCancel] `json:"theirCancel,omitzero"`
	OurCancel   *negotiation.MutualCancel       `json:"ourCancel,omitempty"`

	// Nomination is the other party's latest, and Seconded has the answers about allowed arbitrators.
	Nomination *negotiation.ArbitratorProposal `json:"nomination,omitempty"`
	Seconded   map[common.Address]bool         `json:"seconded,omitempty"`
	// Reported means that the owner was told of a nominee who is not allowed.
	Reported bool `json:"reported,omitempty"`
	// Named has the arbitrators whom we have proposed at tier NamedAt.
	Named   []common.Address `json:"named,omitempty"`
	NamedAt int              `json:"namedAt,omitempty"`
}

// heard is the first message of its kind, and the author's answer.
type heard[M any] struct {
	Message  *M   `json:"message,omitempty"`
	Answered bool `json:"answered,omitempty"`
	Agreed   bool `json:"agreed,omitempty"`
}

func (h heard[M]) pending() bool { return h.Message != nil && !h.Answered }

// equip readies a party for V1. One that may put no money in only sees its open tasks through.
func (b *bot) equip(funcs V1Funcs) {
	if b.v1Funcs = funcs; b.v1 != nil {
		if err := b.v1.MayPayIn(); err != nil {
			b.book.refuse(err)
		}
	}
}

// A question is put to the author apart from the task's steps and its work. It returns how to note the answer.
type question func(*bot, context.Context, *view) (func(*notes), error)

// question returns the first that is open, or nil. It is pure.
func (v *view) question() question {
	switch n := &v.V1; {
	case v.v1 == nil || v.State.Ended() || v.me != v.Poster && v.me != v.Worker:
	case v.me == v.Poster && v.v1.State == v1.Claimed && !v.v1.Invited && n.Admitted != v.Worker:
		return (*bot).askAdmit
	case n.Definition.pending():
		return (*bot).askMilestones
	case n.Replacement.pending():
		return (*bot).tellTakeOver
	case n.TheirCancel.pending() && n.OurCancel == nil && v.cancellable():
		return (*bot).askCancel
	case v.unweighedNominee() != nil:
		return (*bot).askSecond
	}
	return nil
}

// consult puts a task's next question.
func (b *bot) consult(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if ours, err := b.book.has(ctx, id); !ours {
		return time.Time{}, err
	}
	v, err := b.view(ctx, id)
	if err != nil || v.question() == nil {
		return time.Time{}, err
	}
	answer, err := v.question()(b, ctx, v)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return time.Time{}, err
	}
	return time.Time{}, b.note(ctx, id, answer)
}

// ask returns the author's answer about a message, or else no.
func ask[M any](ctx context.Context, b *bot, v *view, fn func(context.Context, *azzle.Task, *M) (bool, error), m *M) bool {
	if fn == nil {
		return false
	}
	yes, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return fn(ctx, v.Task, m) })
	if err != nil {
		b.log.WarnContext(ctx, "your function failed, so its default holds", "task", v.ID, "error", err)
		return false
	}
	return yes
}

func (b *bot) askAdmit(ctx context.Context, v *view) (_ func(*notes), err error) {
	keep := true
	if admit := b.v1Funcs.Admit; admit != nil {
		keep, err = callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return admit(ctx, v.Task) })
	}
	// Nothing that was said to an earlier worker holds for this one.
	return func(n *notes) {
		n.V1 = dealings{Admitted: v.Worker, Prior: n.V1.Admitted, Parting: !keep, Refused: n.V1.Refused}
		if !keep && !slices.Contains(n.V1.Refused, v.Worker) {
			n.V1.Refused = append(n.V1.Refused, v.Worker)
		}
	}, err
}

func (b *bot) askMilestones(ctx context.Context, v *view) (func(*notes), error) {
	agreed := ask(ctx, b, v, b.v1Funcs.Milestones, v.V1.Definition.Message)
	return func(n *notes) { n.V1.Definition.Answered, n.V1.Definition.Agreed = true, agreed }, nil
}

func (b *bot) tellTakeOver(ctx context.Context, v *view) (func(*notes), error) {
	if takeOver := b.v1Funcs.TakeOver; takeOver != nil {
		ask(ctx, b, v, func(ctx context.Context, task *azzle.Task, m *negotiation.ReplacementContext) (bool, error) {
			return true, takeOver(ctx, task, m)
		}, v.V1.Replacement.Message)
	}
	return func(n *notes) { n.V1.Replacement.Answered = true }, nil
}

func (b *bot) askCancel(ctx context.Context, v *view) (_ func(*notes), err error) {
	var ours *negotiation.MutualCancel
	if theirs := v.V1.TheirCancel.Message; ask(ctx, b, v, b.v1Funcs.Cancel, theirs) {
		ours, err = b.signCancel(ctx, v, theirs.Reason)
	}
	return func(n *notes) {
		if n.V1.TheirCancel.Answered = true; ours != nil {
			n.V1.OurCancel = ours
		}
	}, err
}

func (b *bot) askSecond(ctx context.Context, v *view) (_ func(*notes), err error) {
	m, yes := v.unweighedNominee(), true
	if !slices.Contains(v.allowed, m.Arbitrator) {
		b.log.ErrorContext(ctx, "the other party names an arbitrator whom you have not allowed; unless both consent to one, the escrow is split in half",
			"task", v.ID, "arbitrator", m.Arbitrator, "deadline", v.Dispute.RulingDeadline.UTC())
		return func(n *notes) { n.V1.Reported = true }, nil
	}
	if second := b.v1Funcs.Second; second != nil {
		yes, err = callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return second(ctx, v.Task, m) })
	}
	return func(n *notes) {
		if n.V1.Seconded == nil {
			n.V1.Seconded = map[common.Address]bool{}
		}
		n.V1.Seconded[m.Arbitrator] = yes
	}, err
}
