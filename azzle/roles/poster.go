package roles

import (
	"context"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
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
	// Scope describes the work. It is published on chain, for anyone to read.
	Scope string `json:"scope"`
	// Reward is in AZL; [azzle.Client.AZLFor] converts from dollars.
	Reward money.Amount `json:"reward"`
	// Duration is the time from posting to the deadline, from an hour to 30 days.
	Duration time.Duration `json:"duration"`
	// Key, if set, is how [PostedKeys] lists the job from then on. It is not published.
	Key string `json:"key,omitempty"`
}

// Verdict is a poster's judgement of delivered work.
type Verdict struct {
	// Accept pays the worker. Otherwise the poster disputes.
	Accept bool `json:"accept"`
	// Reason is shown to the arbitrator.
	Reason string `json:"reason,omitempty"`
}

// PosterFuncs are a poster's decisions.
type PosterFuncs struct {
	// Next returns the job to post after n others, counting earlier runs. If it
	// returns nil, it is asked again ten minutes later. See also [ErrNoMoreJobs].
	Next func(ctx context.Context, n int) (*Job, error)
	// Check judges the work. An error means that it could not tell: work that is
	// still unchecked near the end of the dispute window is disputed, not paid.
	Check func(ctx context.Context, task *azzle.Task, work *Delivery) (Verdict, error)
}

// Poster posts tasks, funds them, pays for good work and disputes the rest.
type Poster struct {
	*bot
	funcs PosterFuncs
	desk  *store.Notes[desk]
}

// desk is the poster's one note that is about no task yet.
type desk struct {
	Posted int `json:"posted"`
	// Pending is stored before it is posted, so that a restart resumes the same job.
	Pending *Job `json:"pending,omitempty"`
}

const deskItem = "desk"

// nextTask stands for the task that is not posted yet.
var nextTask azzle.TaskID

// NewPoster returns a poster that acts as the client's wallet.
func NewPoster(client *azzle.Client, transport Transport, funcs PosterFuncs, opts *Options) (*Poster, error) {
	if funcs.Next == nil || funcs.Check == nil {
		return nil, errors.New("roles: a poster needs both Next and Check")
	}
	p := &Poster{funcs: funcs}
	var err error
	if p.bot, err = newBot("poster", p, client, transport, opts); err != nil {
		return nil, err
	}
	p.desk = store.NewNotes[desk](client.Gate().Store(), p.scope+"/"+deskItem)
	return p, nil
}

func (*Poster) decide(v *view) step { return decidePoster(v) }

func (*Poster) discover(context.Context) ([]azzle.TaskID, error) {
	return []azzle.TaskID{nextTask}, nil
}

// wakeUp seats a job that may be on chain already, since no limit can call that back.
func (p *Poster) wakeUp(ctx context.Context) error {
	note, _, err := p.desk.Get(ctx, deskItem)
	if err != nil {
		return err
	}
	sent, err := p.sent(ctx, note.Body)
	if sent {
		p.book.seat(nextTask)
	}
	return err
}

// sent reports whether the journal has a post of the pending job that landed, or still may.
func (p *Poster) sent(ctx context.Context, d desk) (bool, error) {
	if d.Pending == nil {
		return false, nil
	}
	op, err := p.client.Gate().Operation(ctx, p.key(d))
	if errors.Is(err, pay.ErrNotFound) {
		return false, nil
	}
	return err == nil && (op.State == pay.Paid || op.State == pay.Unknown), err
}

func (p *Poster) key(d desk) string {
	return fmt.Sprintf("%s/%d/%s/%s", p.scope, d.Posted, d.Pending.Reward.Decimal(), d.Pending.Duration)
}

func (p *Poster) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	if id != nextTask || !p.book.sit(nextTask) {
		return time.Time{}, nil
	}
	wake, err := p.postNext(ctx)
	// After a failure the job may be on its way, and its seat keeps Run from returning.
	if err == nil {
		p.book.stand(nextTask)
	}
	return wake, err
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
		err = p.prepare(ctx, d)
	}
	if err == nil {
		err = p.post(ctx, d)
	}
	if barred(err) || errors.Is(err, pay.ErrDenied) || errors.Is(err, errBadJob) || errors.Is(err, azzle.ErrOverCap) {
		// Nothing was signed for this job, and the next run may come with another.
		p.book.refuse(err)
		return time.Time{}, p.setDesk(ctx, desk{Posted: d.Posted})
	}
	return time.Time{}, err
}

var errBadJob = errors.New("roles: bad job")

func (j *Job) validate(azl money.Asset) error {
	switch {
	case j.Scope == "" || len(j.Scope) > azzle.MaxScopeBytes || !utf8.ValidString(j.Scope):
		return fmt.Errorf("%w: Scope has %d bytes; it must be UTF-8 text of 1 to %d", errBadJob, len(j.Scope), azzle.MaxScopeBytes)
	case j.Reward.Sign() <= 0 || !j.Reward.Asset().Is(azl):
		return fmt.Errorf("%w: Reward is %s; it must be more than nothing, in the market's AZL", errBadJob, j.Reward)
	case j.Duration < MinDuration || j.Duration > azzle.MaxTaskDuration:
		return fmt.Errorf("%w: Duration is %s; it must be from an hour to 30 days", errBadJob, j.Duration)
	}
	return nil
}

// prepare stores the pending job, once the wallet can fund it along with the
// others: a poster who cannot fund a claimed task pays the worker a fee.
func (p *Poster) prepare(ctx context.Context, d desk) error {
	if err := d.Pending.validate(p.client.AZL()); err != nil {
		return err
	}
	escrow := d.Pending.Reward
	for _, id := range p.book.list() {
		note, _, err := p.notes.Get(ctx, id.String())
		if err != nil {
			return err
		}
		if note.Body.Job != nil && !note.Body.Funded {
			escrow = escrow.Add(note.Body.Job.Reward)
		}
	}
	if err := p.ready(ctx, azzle.ReadyParams{Escrow: escrow}); err != nil {
		return err
	}
	return p.setDesk(ctx, d)
}

func (p *Poster) post(ctx context.Context, d desk) error {
	job := d.Pending
	params := &azzle.PostParams{Key: p.key(d), Amount: job.Reward, Duration: job.Duration}
	var id azzle.TaskID
	err := p.commit(ctx, azzle.ReadyParams{}, func() (err error) {
		id, err = p.client.Post(ctx, params)
		return err
	})
	if err != nil {
		return err
	}
	p.log.InfoContext(ctx, "post", "task", id, "reward", job.Reward)
	if err := p.note(ctx, id, func(n *notes) { n.Job = job }); err != nil {
		return err
	}
	if err := p.notePosted(ctx, job.Key, id); err != nil {
		return err
	}
	if err := p.setDesk(ctx, desk{Posted: d.Posted + 1}); err != nil {
		return err
	}
	p.loop.Poke(item{considering, nextTask})
	return nil
}

func (p *Poster) setDesk(ctx context.Context, d desk) error {
	return p.desk.Update(ctx, deskItem, func(n *store.Note[desk]) error {
		n.Body = d
		return nil
	})
}

func (p *Poster) hear(v *view, from common.Address, m *message, _ letter) (func(*notes), error) {
	if m.Type != deliveryNotice || from != v.Worker || v.State != azzle.Active || v.Delivery != nil {
		return nil, errors.New("it is not the first delivery from the worker of an active task")
	}
	d, err := m.delivery()
	if err != nil {
		return nil, err
	}
	_, err = d.open(v.Task)
	return func(n *notes) { n.Delivery = d }, err
}

func (p *Poster) think(ctx context.Context, v *view) (func(*notes), error) {
	work, err := v.Delivery.open(v.Task)
	if err != nil {
		return nil, err
	}
	verdict, err := p.funcs.Check(ctx, v.Task, work)
	return func(n *notes) { n.Verdict = &verdict }, err
}
