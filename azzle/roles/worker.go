package roles

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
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
	// not worth claiming, or nothing to have Accept asked. It is asked again before each later try of the claim.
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
	// teller has the posters' records, or in V1 records has.
	teller  *teller
	records records
	draws   *store.Notes[draws]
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
	w.draws = store.NewNotes[draws](w.db, w.scope+"/"+drawsItem)
	if w.v2 != nil {
		w.teller = newTeller(w.bot)
	}
	w.equip(funcs.V1)
	return w, nil
}

func (*Worker) letters(v *view) []letter { return either(v, workerLetters, workerLettersV1) }
func (*Worker) decide(v *view) step      { return either(v, decideWorker, decideWorkerV1) }

func (w *Worker) discover(ctx context.Context) (held []azzle.TaskID, err error) {
	if w.v1 != nil {
		if held, err = w.heldV1(ctx); err != nil {
			return held, err
		}
	}
	open, wanted, err := w.listed(ctx)
	if err := errors.Join(err, w.book.line(ctx, wanted)); err != nil {
		return held, err
	}
	return held, w.answers.retain(ctx, func(id azzle.TaskID) bool { return open[id] })
}

func (w *Worker) listed(ctx context.Context) (open map[azzle.TaskID]bool, ids []azzle.TaskID, _ error) {
	declined, err := w.answers.where(ctx, func(s standing) bool { return s.Declined })
	if err != nil {
		return nil, nil, err
	}
	open = map[azzle.TaskID]bool{}
	for task, err := range w.client.listings(ctx, common.Address{}) {
		if err != nil {
			return open, ids, err
		}
		// What the listing rules out costs no read of its own.
		if open[task.ID] = true; declined[task.ID] || task.Poster == w.client.Address() {
			continue
		}
		wanted, err := w.worthALook(ctx, task.Task)
		if err != nil {
			return open, ids, err
		}
		if wanted {
			ids = append(ids, task.ID)
		}
	}
	return open, ids, nil
}

// tend also keeps the posters' records at hand.
func (w *Worker) tend(ctx context.Context) (time.Time, error) {
	wake, err := w.bot.tend(ctx)
	if w.teller != nil {
		err = errors.Join(err, w.teller.refresh(ctx, w.watch.now(), sweepEvery/2))
	}
	return wake, err
}

func (w *Worker) worthALook(ctx context.Context, task *azzle.Task) (bool, error) {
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
	ahead := w.lookAhead(ctx, id)
	defer ahead.wait()
	wake, err := w.weigh(ctx, id, ahead)
	for errors.Is(err, errCrowded) {
		if err = w.awaitDraws(ctx); err == nil {
			wake, err = w.weigh(ctx, id, ahead)
		}
	}
	return wake, errors.Join(err, w.book.stand(ctx, id))
}

// weigh claims a task if it is worth that.
func (w *Worker) weigh(ctx context.Context, id azzle.TaskID, ahead *lookout) (time.Time, error) {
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
	w.observe(a.Task)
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
	scope := cmp.Or(o.agreement, &agreement{Scope: a.Scope}).criteriaHash()
	ahead.counting.Wait()
	if accept, err := w.accepts(ctx, a.Appraisal, o, s.Accepted == scope, s.Failures); !accept || err != nil {
		return time.Time{}, err
	}
	if err = w.take(ctx, a, o); err != nil { // The task will be weighed again.
		err = errors.Join(err, w.answers.put(ctx, id, standing{Accepted: scope}))
	}
	return time.Time{}, err
}

// take claims a task that the author has accepted, on its poster's terms if it was proposed.
func (w *Worker) take(ctx context.Context, a *appraisal, o offer) error {
	if w.dryRun() {
		return w.rehearseClaim(ctx, a.Task)
	}
	var terms notes
	if o.deal != nil {
		agreed, err := w.agree(ctx, o.deal, a.Task)
		if err != nil {
			return err
		}
		if !agreed && o.agreement != nil {
			return w.decline(ctx, a.ID)
		}
		if agreed {
			terms = notes{Thread: o.deal.Thread, Agreement: o.agreement}
		}
	}
	if w.v1 != nil && terms.Agreement == nil {
		terms.Agreement, terms.V1.Listed = &agreement{Scope: a.Scope}, true // A V1 poster can replace the one on chain.
	}
	return w.claim(ctx, a, terms)
}

func (w *Worker) accepts(ctx context.Context, a *azzle.Appraisal, o offer, accepted bool, failures int) (bool, error) {
	record, err := w.recordOf(ctx, a.Task)
	if err != nil {
		return false, err
	}
	objection, err := w.objection(ctx, &Prospect{a, record}, o, accepted)
	if err != nil {
		failed := standing{Failures: failures + 1, Declined: failures+1 >= w.opts.MaxAttempts}
		if failed.Declined {
			w.logAuthorFailure(ctx, a.ID, failed.Failures, err)
		}
		return false, errors.Join(err, w.answers.put(ctx, a.ID, failed))
	}
	if objection != "" {
		w.log.InfoContext(ctx, "declined", "task", a.ID, "value", a.Value, "reason", objection)
		return false, w.decline(ctx, a.ID)
	}
	return true, nil
}

// objection says why the author does not want a task, or nothing. One that was accepted
// earlier is only weighed again, since prices and its poster's record move while a claim is held up.
func (w *Worker) objection(ctx context.Context, p *Prospect, o offer, accepted bool) (string, error) {
	return callAuthor(ctx, askTimeout, func(ctx context.Context) (string, error) {
		if objection := w.funcs.Weigh(p); objection != "" || accepted {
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
