package roles

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

// WorkerFuncs are a worker's decisions. A task's scope is a stranger's text.
type WorkerFuncs struct {
	// Accept says whether to claim a task, which costs the access fee. It is asked
	// only about tasks whose scope is known and whose poster can be reached, with over half an hour to go.
	Accept func(ctx context.Context, task *azzle.Task) (bool, error)
	// Work does a task, once it is fully funded. The result can be up to
	// 512 KiB, or 16 MiB with [Options.Artifacts].
	Work func(ctx context.Context, task *azzle.Task) ([]byte, error)

	// Weigh, if set, takes the place of [Prospect.Objection]. It says why a task is
	// not worth claiming, or nothing to have Accept asked.
	Weigh func(*Prospect) (objection string)
	// Quote, if set, prices a job that a poster offers, posted or not, or returns nil to
	// pass. It is not asked about open listings. Accept still has the last word.
	Quote func(ctx context.Context, r *Request) (*Quote, error)
	// WorkPart does one part of a task with a [Schedule]. Without it no such task is taken.
	WorkPart func(ctx context.Context, task *azzle.Task, part Part) ([]byte, error)
	// Revise, if set, does a part again with the changes that the poster asks for, up to three times.
	Revise func(ctx context.Context, task *azzle.Task, part Part, changes string) ([]byte, error)

	V1 V1Funcs
}

// Worker claims tasks, delivers the work, and disputes in time if it is not paid.
type Worker struct {
	*bot
	funcs WorkerFuncs
	// answers holds the [standing] of each open task, so that Accept is asked once.
	answers *memo[azzle.TaskID, standing]
	records records
	reach   reach
	inbox   inbox
	hires   *store.Notes[hire]
}

// maxAnswers is more tasks than a market has open. Those that have closed are forgotten at each sweep.
const maxAnswers = 1 << 20

type standing struct {
	// Accepted is the hash of the scope and terms that Accept agreed to, since a proposal can bring others.
	Accepted common.Hash
	Declined bool
	Failures int
	// Unreachable is the poster, if only that stood in the way.
	Unreachable common.Address
}

// NewWorker returns a worker that acts as the client's wallet.
func NewWorker(client Client, transport negotiation.Transport, funcs WorkerFuncs, opts *Options) (*Worker, error) {
	if funcs.Accept == nil || funcs.Work == nil {
		return nil, errors.New("roles: a worker needs both Accept and Work")
	}
	if funcs.Weigh == nil {
		funcs.Weigh = (*Prospect).Objection
	}
	w := &Worker{funcs: funcs}
	var err error
	if w.bot, err = newBot("worker", w, client, transport, opts); err != nil {
		return nil, err
	}
	w.answers, w.inbox = newMemo[azzle.TaskID, standing](w.bot, "answers", maxAnswers), newInbox(w.bot)
	w.hires = store.NewNotes[hire](w.db, w.scope+"/hires")
	w.equip(funcs.V1)
	return w, nil
}

func (*Worker) letters(v *view) []letter { return either(v, workerLetters, workerLettersV1) }
func (*Worker) decide(v *view) step      { return either(v, decideWorker, decideWorkerV1) }

func (w *Worker) discover(ctx context.Context) (ids []azzle.TaskID, err error) {
	open := map[azzle.TaskID]bool{}
	if w.v1 != nil {
		if ids, err = w.heldV1(ctx); err != nil {
			return ids, err
		}
	}
	for task, err := range w.client.listings(ctx, common.Address{}) {
		if err != nil {
			return ids, err
		}
		// What the listing rules out costs no read of its own.
		open[task.ID] = true
		wanted, err := w.worthALook(ctx, task.Task)
		if err != nil {
			return ids, err
		}
		if wanted {
			ids = append(ids, task.ID)
		}
	}
	return ids, w.answers.retain(ctx, func(id azzle.TaskID) bool { return open[id] })
}

func (w *Worker) worthALook(ctx context.Context, task *azzle.Task) (bool, error) {
	if s, _, err := w.answers.get(ctx, task.ID); err != nil || s.Declined || task.Poster == w.client.Address() {
		return false, err
	}
	if claimable(task) {
		return true, nil
	}
	return w.mayBeProposed(ctx, task)
}

func (w *Worker) decline(ctx context.Context, id azzle.TaskID) error {
	return w.answers.put(ctx, id, standing{Declined: true})
}

func (w *Worker) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if isHireSeat(id) {
		return w.considerHire(ctx, id)
	}
	if hired, err := w.takeHire(ctx, id); hired || err != nil {
		return time.Time{}, err
	}
	if seated, err := w.book.sit(ctx, id); !seated {
		return time.Time{}, err
	}
	wake, err := w.weigh(ctx, id)
	return wake, errors.Join(err, w.book.stand(ctx, id))
}

// weigh claims a task if it is worth that.
func (w *Worker) weigh(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	s, _, err := w.answers.get(ctx, id)
	if err != nil || s.Declined || s.Unreachable != (common.Address{}) && !w.reaches(ctx, s.Unreachable) {
		return time.Time{}, err
	}
	seen := w.watch.block.Load()
	a, err := w.client.appraise(ctx, id)
	switch {
	case errors.Is(err, azzle.ErrNoTask):
		return time.Time{}, nil // a reorg took it
	case err != nil:
		return time.Time{}, err
	case a.Block.Number < seen:
		return time.Time{}, errLagging
	case a.ours:
		return time.Time{}, w.note(ctx, id, func(*notes) {})
	}
	o, err := w.offerOf(ctx, a.Task)
	if o.agreement != nil {
		a.Task = withScope(a.Task, o.agreement.Scope)
	}
	switch {
	case err != nil || !claimable(a.Task) || a.Poster == w.client.Address():
		return time.Time{}, err
	case a.parts > 1 && w.funcs.WorkPart == nil:
		w.log.DebugContext(ctx, "passed over, since it is paid in parts and the worker has no WorkPart", "task", id)
		return time.Time{}, w.decline(ctx, id)
	case a.Unfundable != nil:
		// That can change, and then a sweep finds the task again.
		w.log.DebugContext(ctx, "passed over for now", "task", id, "reason", a.Unfundable)
		return time.Time{}, nil //nolint:nilerr // it is a finding about the task, and no failure
	case !w.reaches(ctx, a.Poster):
		// It is tried once more by the chain's clock, and then at each sweep.
		return w.watch.now().Add(sweepEvery), w.answers.put(ctx, id, standing{Unreachable: a.Poster})
	}
	if accept, err := w.accepts(ctx, a.Appraisal, o, s); !accept || err != nil {
		return time.Time{}, err
	}
	if w.dryRun() {
		return time.Time{}, w.rehearseClaim(ctx, a.Task)
	}
	var terms notes
	if o.deal != nil {
		agreed, err := w.agree(ctx, o.deal, a.Task)
		if err != nil {
			return time.Time{}, err
		}
		if !agreed && o.agreement != nil {
			return time.Time{}, w.decline(ctx, id)
		}
		if agreed {
			terms = notes{Thread: o.deal.Thread, Agreement: o.agreement}
		}
	}
	if w.v1 != nil && terms.Agreement == nil {
		terms.Agreement, terms.V1.Listed = &agreement{Scope: a.Scope}, true // A V1 poster can replace the one on chain.
	}
	return time.Time{}, w.claim(ctx, a, terms)
}

func (w *Worker) accepts(ctx context.Context, a *azzle.Appraisal, o offer, before standing) (bool, error) {
	scope := cmp.Or(o.agreement, &agreement{Scope: a.Scope}).criteriaHash()
	if before.Accepted == scope {
		return true, nil
	}
	record, err := w.records.of(ctx, w.client, a.Task)
	if err != nil {
		return false, err
	}
	objection, err := w.objection(ctx, &Prospect{a, record}, o)
	if err != nil {
		if before.Failures+1 >= w.opts.MaxAttempts {
			w.logAuthorFailure(ctx, a.ID, before.Failures+1, err)
		}
		return false, errors.Join(err, w.answers.put(ctx, a.ID, standing{Failures: before.Failures + 1, Declined: before.Failures+1 >= w.opts.MaxAttempts}))
	}
	if objection != "" {
		w.log.InfoContext(ctx, "declined", "task", a.ID, "value", a.Value, "reason", objection)
		return false, w.decline(ctx, a.ID)
	}
	return true, w.answers.put(ctx, a.ID, standing{Accepted: scope})
}

// objection says why the author does not want a task, or nothing.
func (w *Worker) objection(ctx context.Context, p *Prospect, o offer) (string, error) {
	return callAuthor(ctx, askTimeout, func(ctx context.Context) (string, error) {
		if objection := w.funcs.Weigh(p); objection != "" {
			return objection, nil
		}
		if objection, err := w.underpays(ctx, p.Task, o); objection != "" || err != nil {
			return objection, err
		}
		if accept, err := w.funcs.Accept(ctx, p.Task); !accept || err != nil {
			return "Accept said no", err
		}
		return "", nil
	})
}

// claim makes a task ours once its claim is sent. Until then the task keeps no
// seat between tries, so one that cannot be claimed holds up no other.
func (w *Worker) claim(ctx context.Context, a *appraisal, terms notes) error {
	id := a.ID
	// The note comes first, so that a restart finds a claim that was cut short.
	if err := w.notes.Update(ctx, id.String(), func(n *store.Note[notes]) error {
		n.Body = terms
		return nil
	}); err != nil {
		return err
	}
	err := w.commit(ctx, needs{claim: id}, func(ctx context.Context) error { return a.claim(ctx) })
	if err == nil {
		w.log.InfoContext(ctx, string(claim), "task", id)
	}
	if sent, err := w.client.ClaimSent(ctx, id); sent || err != nil {
		if err := w.note(ctx, id, func(*notes) {}); err != nil || terms.Thread.ID != "" {
			return err
		}
		// A proposal that came while the claim was on its way has found no task to belong to.
		thread, proposed, err := w.inbox.named.get(ctx, naming{id, a.Poster})
		if proposed {
			w.loop.Poke(item{activity: answering, thread: thread})
		}
		return err
	}
	switch {
	case barred(err):
		w.takeNoMore(ctx, err)
		err = nil
	case errors.Is(err, pay.ErrDenied):
		err = w.decline(ctx, id)
	case errors.Is(err, azzle.ErrWrongState):
		w.log.DebugContext(ctx, "the task was gone before it could be claimed", "task", id)
		err = nil
	}
	return errors.Join(err, w.notes.Delete(ctx, id.String()))
}

func (w *Worker) think(ctx context.Context, v *view) (func(*notes), error) {
	if v.V1.Listed && v.Delivery == nil {
		switch bound, err := w.bindingV1(ctx, v.v1, nil, v.Agreement); {
		case err != nil:
			return nil, err
		case bound == nil:
			w.log.WarnContext(ctx, "no work is done, since the poster replaced the scope just ahead of the claim", "task", v.ID)
			return func(n *notes) { n.V1.Switched = true }, nil
		}
	}
	began := time.Now()
	output, err := w.work(ctx, v)
	if err != nil {
		return nil, err
	}
	d, err := w.pack(ctx, v, output, v.now().Add(time.Since(began)))
	return func(n *notes) { n.deliver(d) }, err
}

func (w *Worker) work(ctx context.Context, v *view) ([]byte, error) {
	part := v.partAfter(v.Released)
	switch r := v.revisionWanted(); {
	case r != nil && v.owed() && w.funcs.Revise != nil:
		return w.funcs.Revise(ctx, v.Task, part, r.Changes)
	case len(v.parts()) == 1:
		return w.funcs.Work(ctx, v.Task)
	case w.funcs.WorkPart == nil:
		return nil, errors.New("the task is paid in parts; set WorkPart again")
	}
	return w.funcs.WorkPart(ctx, v.Task, part)
}
