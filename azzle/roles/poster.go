package roles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/store"
)

const (
	// MinDuration is the shortest [Job.Duration].
	MinDuration = time.Hour
	// askTimeout bounds the author's functions that no deadline depends on.
	askTimeout = 5 * time.Minute
	// askAgainAfter is the pause, in chain time, when there is nothing to post.
	askAgainAfter = 10 * time.Minute
)

// Job is a task to post.
type Job struct {
	// Scope describes the work. It is published on chain for anyone to read, unless Hire is set.
	Scope string `json:"scope"`
	// Reward is in AZL, or in V1 in USDC; [Prices] converts from dollars. With Hire it is
	// the most to pay, which the worker is not told.
	Reward money.Amount `json:"reward"`
	// Duration is the time from posting to the deadline, from an hour to 30 days.
	Duration time.Duration `json:"duration"`
	// Key, if set, is how [PostedKeys] lists the job from then on. It is not published.
	Key string `json:"key,omitempty"`

	// Hire, if set, offers the job to one worker in place of listing it.
	Hire *Hire `json:"hire,omitempty"`
	// Quorum, if set, must agree with Check before work is paid.
	Quorum Quorum `json:"quorum,omitzero"`
	// Supervisor, if set, is a wallet that can stop all further payment; see [Veto].
	Supervisor common.Address `json:"supervisor,omitzero"`
	// VetoWindow is how long accepted work waits for that, up to 10 hours.
	// It is cut short where waiting would lead to a dispute or miss the deadline.
	VetoWindow time.Duration `json:"vetoWindow,omitempty"`
	// Requests is how many of the worker's requests for payment are put to [PosterFuncs.Earned], up to 200.
	Requests int `json:"requests,omitempty"`

	// Milestones, in V1 only, has a listing paid in parts.
	Milestones []Milestone `json:"milestones,omitempty"`
	// Escrow, in V1 only, is the mode of a job that is paid once: upfront, which is
	// the default, streaming or hour blocks. The contracts pay all three at the end.
	Escrow settlement.EscrowMode `json:"escrow,omitempty"`
}

func (j *Job) schedule() Schedule {
	return cmp.Or(j.Hire, &Hire{Schedule: Schedule{Milestones: j.Milestones}}).Schedule
}

// maxVetoWindow ends where the poster must decide whether to dispute.
const maxVetoWindow = azzle.PosterDisputeGrace - margin

// Verdict is a poster's judgement of delivered work.
type Verdict struct {
	// Accept pays the worker. Otherwise the poster disputes.
	Accept bool `json:"accept"`
	// Revise sends work that is not accepted back first, up to three times.
	Revise bool `json:"revise,omitempty"`
	// Reason is shown to the arbitrator, and to the worker as the changes to make.
	Reason string `json:"reason,omitempty"`
}

// PosterFuncs are a poster's decisions.
type PosterFuncs struct {
	// Next returns the job to post after n others, counting earlier runs. If it
	// returns nil, it is asked again ten minutes later. See also [ErrNoMoreJobs].
	Next func(ctx context.Context, n int) (*Job, error)
	// Check judges the work. An error means that it could not tell: work that is
	// still unchecked near the end of the dispute window is disputed, not paid.
	// It is also shown work that an arbitrator passes on, and then its verdict changes nothing.
	Check func(ctx context.Context, task *azzle.Task, work *Delivery) (Verdict, error)

	// Earned says how much of the reward the worker has earned in all, when it asks to be paid;
	// see [Job.Requests]. It is paid what it asks, but never past that total.
	Earned func(ctx context.Context, task *azzle.Task) (money.Amount, error)
	// Vet judges a worker's proof of one of [Hire.Capabilities], which is only the worker's word.
	Vet func(ctx context.Context, worker common.Address, proof *negotiation.CapabilityProof) (bool, error)
	// NoDeal, if set, is told of a hire that came to nothing. It counts toward Next's n.
	NoDeal func(job *Job, reason error)

	V1 V1Funcs
}

// Poster posts tasks, funds them, pays for good work and disputes the rest.
type Poster struct {
	*bot
	funcs PosterFuncs
	desk  *store.Notes[desk]
	// hasSpoken is false until this run has sent an offer, since the last may have stopped before its own left.
	hasSpoken bool
}

// desk is the poster's one note that is about no task yet.
type desk struct {
	Posted int `json:"posted"`
	// Pending is stored before it is posted, so that a restart resumes the same job.
	Pending *Job   `json:"pending,omitempty"`
	Talks   *talks `json:"talks,omitempty"`
	// Misses are the hires that have lately found no deal, since the last post.
	Misses []miss `json:"misses,omitempty"`
}

const deskItem = "desk"

// nextTask stands for the task that is not posted yet.
var nextTask azzle.TaskID

// NewPoster returns a poster that acts as the client's wallet.
func NewPoster(client Client, transport negotiation.Transport, funcs PosterFuncs, opts *Options) (*Poster, error) {
	if funcs.Next == nil || funcs.Check == nil {
		return nil, errors.New("roles: a poster needs both Next and Check")
	}
	p := &Poster{funcs: funcs}
	var err error
	if p.bot, err = newBot("poster", p, client, transport, opts); err != nil {
		return nil, err
	}
	p.equip(funcs.V1)
	p.desk = store.NewNotes[desk](client.Gate().Store(), p.scope+"/"+deskItem)
	return p, nil
}

func (*Poster) letters(v *view) []letter { return either(v, posterLetters, posterLettersV1) }
func (*Poster) decide(v *view) step      { return either(v, decidePoster, decidePosterV1) }

func (*Poster) discover(context.Context) ([]azzle.TaskID, error) {
	return []azzle.TaskID{nextTask}, nil
}

// wakeUp seats a job that may be on chain already, since no limit can call that back.
func (p *Poster) wakeUp(ctx context.Context) error {
	sent, err := p.sending(ctx)
	if sent {
		err = p.book.seat(ctx, nextTask)
	}
	if p.db.Fleet() {
		p.Wake() // the others may have stopped asking
	}
	return err
}

// sending is sent for the job that is on the desk now.
func (p *Poster) sending(ctx context.Context) (bool, error) {
	note, _, err := p.desk.Get(ctx, deskItem)
	if err != nil {
		return false, err
	}
	return p.sent(ctx, note.Body)
}

// sent reports whether the journal has a post of the pending job that landed, or still may.
func (p *Poster) sent(ctx context.Context, d desk) (bool, error) {
	if d.Pending == nil {
		return false, nil
	}
	if p.v1 != nil && d.Talks != nil {
		return p.v1.HireSent(ctx, d.Talks.Digest)
	}
	op, err := p.client.Gate().Operation(ctx, p.key(d))
	if errors.Is(err, pay.ErrNotFound) {
		return false, nil
	}
	return err == nil && (op.State == pay.Paid || op.State == pay.Unknown), err
}

func (p *Poster) key(d desk) string {
	if d.Talks != nil {
		return p.scope + "/" + d.Talks.Thread.ID
	}
	return fmt.Sprintf("%s/%d/%s/%s", p.scope, d.Posted, d.Pending.Reward.Decimal(), d.Pending.Duration)
}

func (p *Poster) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if id != nextTask {
		// In a fleet a post may be noted just as an event of it is announced, and its first look miss that.
		ours, err := p.book.has(ctx, id)
		if ours {
			p.loop.Poke(item{activity: acting, id: id})
		}
		return time.Time{}, err
	}
	seated, err := p.sending(ctx)
	if seated {
		err = p.book.seat(ctx, nextTask)
	} else if err == nil {
		seated, err = p.book.sit(ctx, nextTask)
	}
	if !seated || err != nil {
		return time.Time{}, err
	}
	wake, err := p.postNext(ctx)
	if err != nil {
		// The job may be on its way, and then its seat keeps Run from returning.
		if sent, unknown := p.sending(ctx); sent || unknown != nil {
			return wake, err
		}
	}
	return wake, errors.Join(err, p.book.stand(ctx, nextTask))
}

func (p *Poster) postNext(ctx context.Context) (time.Time, error) {
	note, _, err := p.desk.Get(ctx, deskItem)
	if err != nil {
		return time.Time{}, err
	}
	d := note.Body
	sent, err := p.sent(ctx, d)
	if err != nil {
		return time.Time{}, err
	}
	if d.Pending == nil {
		d.Pending, err = callAuthor(ctx, askTimeout, func(ctx context.Context) (*Job, error) { return p.funcs.Next(ctx, d.Posted) })
		if errors.Is(err, ErrNoMoreJobs) {
			p.book.refuse(ErrNoMoreJobs)
			return time.Time{}, nil
		}
		if err != nil {
			return time.Time{}, err
		}
	}
	if d.Pending == nil {
		head, err := p.client.Head(ctx)
		return head.Time.Add(askAgainAfter), err
	}
	if !sent {
		err = p.validate(d.Pending)
	}
	if err == nil && p.dryRun() {
		return time.Time{}, p.rehearsePost(ctx, d)
	}
	if !sent && err == nil && d.Pending.Hire != nil {
		var wake time.Time
		if wake, err = p.bargain(ctx, &d); errors.Is(err, errNoDeal) {
			return time.Time{}, p.passOver(ctx, d, err)
		}
		if !wake.IsZero() {
			return wake, err
		}
	}
	if !sent && err == nil {
		err = p.prepare(ctx, d)
	}
	if err == nil {
		err = p.post(ctx, d)
	}
	if !sent && p.v1 != nil && d.Talks != nil && errors.Is(err, azzle.ErrDepositTooLow) {
		// Ours has just been topped up, so it is the worker's.
		return time.Time{}, p.passOver(ctx, d, fmt.Errorf("%w: %w", errNoDeal, err))
	}
	if barred(err) || errors.Is(err, v1.ErrFlawedEscrow) || errors.Is(err, pay.ErrDenied) || errors.Is(err, errBadJob) || errors.Is(err, azzle.ErrOverCap) {
		// Nothing was signed for this job, and the next run may come with another.
		p.takeNoMore(ctx, err)
		return time.Time{}, p.setDesk(ctx, desk{Posted: d.Posted})
	}
	return time.Time{}, err
}

var errBadJob = errors.New("roles: bad job")

func (p *Poster) validate(j *Job) error {
	switch currency := p.client.Currency(); {
	case j.Scope == "" || len(j.Scope) > azzle.MaxScopeBytes || !utf8.ValidString(j.Scope):
		return fmt.Errorf("%w: Scope has %d bytes; it must be UTF-8 text of 1 to %d", errBadJob, len(j.Scope), azzle.MaxScopeBytes)
	case j.Reward.Sign() <= 0 || !j.Reward.Asset().Is(currency):
		return fmt.Errorf("%w: Reward is %s; it must be more than nothing, in the market's %s", errBadJob, j.Reward, currency.Symbol)
	case j.Duration < MinDuration || j.Duration > azzle.MaxTaskDuration:
		return fmt.Errorf("%w: Duration is %s; it must be from an hour to 30 days", errBadJob, j.Duration)
	case j.VetoWindow < 0 || j.Supervisor == p.client.Address() || j.VetoWindow > 0 && j.Supervisor == common.Address{}:
		return fmt.Errorf("%w: a VetoWindow must not be negative, and needs a Supervisor other than the poster", errBadJob)
	case j.VetoWindow > maxVetoWindow || j.VetoWindow*time.Duration(j.schedule().count()-1) > j.Duration/2:
		return fmt.Errorf("%w: VetoWindow is %s; it must be at most 10 hours, and for all parts together half the Duration", errBadJob, j.VetoWindow)
	}
	if err := cmp.Or(p.validateGeneration(j), p.validateHire(j), p.validateRequests(j), j.Quorum.validate(p.client.Address())); err != nil {
		return fmt.Errorf("%w: %w", errBadJob, err)
	}
	return nil
}

// prepare stores the pending job, once the wallet can fund it along with the
// others: a poster who cannot fund a claimed task pays the worker a fee.
func (p *Poster) prepare(ctx context.Context, d desk) error {
	// Without an inbox the work could not arrive.
	if _, err := p.transport.Installation(ctx); err != nil {
		return err
	}
	escrow := d.Pending.Reward
	open, err := p.book.list(ctx)
	if err != nil {
		return err
	}
	for _, id := range open {
		note, _, err := p.notes.Get(ctx, id.String())
		if err != nil {
			return err
		}
		if note.Body.Job != nil && !note.Body.Funded {
			escrow = escrow.Add(note.Body.Job.Reward)
		}
	}
	if err := p.ready(ctx, needs{escrow: escrow, hire: d.Talks != nil}); err != nil {
		return err
	}
	return p.setDesk(ctx, d)
}

func (p *Poster) post(ctx context.Context, d desk) error {
	job := d.Pending
	var thread negotiation.Thread
	var agreed *agreement
	if t := d.Talks; t != nil {
		thread, agreed = t.Thread, &t.Agreement
		if err := p.proofs().Delete(ctx, thread.ID); err != nil {
			return err
		}
	}
	send := p.postV2
	if p.v1 != nil {
		send = p.postV1
	}
	var id azzle.TaskID
	err := p.commit(ctx, needs{hire: d.Talks != nil}, func(ctx context.Context) (err error) {
		id, err = send(ctx, d)
		return err
	})
	if err != nil {
		return err
	}
	p.log.InfoContext(ctx, "post", "task", id, "reward", job.Reward)
	if err := p.note(ctx, id, func(n *notes) { n.Job, n.Thread, n.Agreement = job, cmp.Or(n.Thread, thread), agreed }); err != nil {
		return err
	}
	if err := p.notePosted(ctx, job.Key, id); err != nil {
		return err
	}
	if err := p.setDesk(ctx, desk{Posted: d.Posted + 1}); err != nil {
		return err
	}
	p.loop.Poke(item{activity: considering, id: nextTask})
	return nil
}

func (p *Poster) postV2(ctx context.Context, d desk) (azzle.TaskID, error) {
	job := d.Pending
	params := &azzle.PostParams{Key: p.key(d), Amount: job.Reward, Duration: job.Duration, Releases: job.schedule().count() - 1 + job.Requests}
	if d.Talks != nil {
		params.Deadline, params.Duration = d.Talks.Deadline, 0
	}
	return p.v2.Post(ctx, params)
}

func (p *Poster) setDesk(ctx context.Context, d desk) error {
	return p.desk.Update(ctx, deskItem, func(n *store.Note[desk]) error {
		n.Body = d
		return nil
	})
}
