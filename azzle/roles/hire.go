package roles

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/store"
)

// Hire offers a job to one worker, in private. Nothing is posted, and so no fee is
// paid, until the two have agreed on a price of at most [Job.Reward].
type Hire struct {
	Worker common.Address `json:"worker"`
	// Opening is the first offer. The default is the reward.
	Opening money.Amount `json:"opening,omitzero"`
	// Capabilities are what the worker must prove to [PosterFuncs.Vet].
	Capabilities []string `json:"capabilities,omitempty"`
	Schedule     Schedule `json:"schedule,omitzero"`
}

func (p *Poster) validateHire(j *Job) error {
	switch h := j.Hire; {
	case h == nil:
		return nil
	case h.Worker == (common.Address{}) || h.Worker == p.client.Address():
		return fmt.Errorf("Hire.Worker is %s; name another wallet", h.Worker)
	case !h.Opening.IsZero() && (!h.Opening.Asset().Is(j.Reward.Asset()) || h.Opening.Sign() < 0 || h.Opening.Cmp(j.Reward) > 0):
		return fmt.Errorf("Hire.Opening is %s; it must be in the Reward's token, and no more than that", h.Opening)
	case len(h.Capabilities) > maxProofs || len(h.Capabilities) > 0 && p.funcs.Vet == nil:
		return fmt.Errorf("Hire.Capabilities may have up to %d names, and needs PosterFuncs.Vet", maxProofs)
	}
	return j.Hire.Schedule.validate(j.Duration)
}

// talks is how far the pending job's bargaining has got.
type talks struct {
	Thread    negotiation.Thread `json:"thread"`
	Agreement agreement          `json:"agreement"`
	Deadline  time.Time          `json:"deadline"`
	SentAt    time.Time          `json:"sentAt,omitzero"`
	// Agreed means that the job's Reward is now the price.
	Agreed bool `json:"agreed,omitempty"`
	// Digest is what both have signed, in V1.
	Digest common.Hash `json:"digest,omitzero"`
}

var errNoDeal = errors.New("no deal")

// bargain takes the next step towards a price. It returns when to look again, or
// zero once the job can be posted.
func (p *Poster) bargain(ctx context.Context, d *desk) (time.Time, error) {
	head, err := p.client.Head(ctx)
	if err != nil {
		return time.Time{}, err
	}
	job, now := d.Pending, head.Time
	if d.Talks == nil {
		if at := d.mayOfferAt(); now.Before(at) {
			return at, nil
		}
		deadline := now.Add(job.Duration).Truncate(time.Second)
		d.Talks = &talks{
			Thread: negotiation.NewThread(job.Hire.Worker, fmt.Sprint(p.scope, d.Posted, deadline.Unix())), Deadline: deadline,
			Agreement: agreement{Scope: job.Scope, Terms: string(toJSON(terms{deadline.Unix(), d.Posted, job.Hire.Schedule}))},
		}
		if err := p.setDesk(ctx, *d); err != nil {
			return time.Time{}, err
		}
	}
	t := d.Talks
	until := t.Deadline.Add(min(negotiation.OfferLifetime, job.Duration/4) - job.Duration)
	switch {
	case t.Agreed && now.Before(t.Deadline.Add(-job.Duration/2)):
		return time.Time{}, nil
	case !now.Before(until):
		return time.Time{}, fmt.Errorf("%w: time ran out", errNoDeal)
	}
	deal, err := p.haggle(ctx, d, now)
	wake := earlier(t.SentAt.Add(nudgeAfter), until)
	switch {
	case errors.Is(err, errBadJob):
		return time.Time{}, err
	case errors.Is(err, negotiation.ErrInvalid):
		return time.Time{}, fmt.Errorf("%w: %w", errBadJob, err)
	case err != nil:
		return until, err
	case stage(deal) == negotiation.Ended:
		return time.Time{}, fmt.Errorf("%w: the worker wants more than %s", errNoDeal, job.Reward)
	case stage(deal) != negotiation.Agreed && stage(deal) != negotiation.Signed:
		return wake, nil
	}
	if deal.OurSignature == "" {
		if proven, err := p.vet(ctx, job.Hire, t.Thread); !proven || err != nil {
			return wake, err
		}
	}
	if p.v1 != nil {
		if signed, err := p.signHire(ctx, t, deal); !signed {
			return wake, err
		}
	}
	t.Agreed, job.Reward, job.Hire.Opening = true, p.client.Currency().Units(deal.Ours.Price), money.Amount{}
	return time.Time{}, p.setDesk(ctx, *d)
}

// haggle answers the worker's offer, or else makes or repeats ours if that is due.
func (p *Poster) haggle(ctx context.Context, d *desk, now time.Time) (*negotiation.Deal, error) {
	job, t := d.Pending, d.Talks
	opening := job.Hire.Opening
	if opening.IsZero() {
		opening = job.Reward
	}
	sending, cancel := context.WithTimeout(ctx, transportTimeout)
	defer cancel()
	deal, err := p.endpoint.Deal(ctx, t.Thread)
	switch {
	case err == nil && stage(deal) == negotiation.OurTurn:
		deal, err = p.endpoint.Respond(sending, t.Thread, negotiation.Concede(opening.Units(), job.Reward.Units()))
	case err == nil && deal.Theirs != nil && !now.Before(t.SentAt.Add(nudgeAfter)):
		deal, err = p.endpoint.Yield(sending, t.Thread, job.Reward.Units())
	case errors.Is(err, negotiation.ErrNoDeal), err == nil && (!p.hasSpoken || !now.Before(t.SentAt.Add(nudgeAfter))):
		task := proposal(job, t, opening.Units(), d.Posted)
		if p.v1 != nil {
			if err := checkParts(job, opening); err != nil {
				return nil, err
			}
			task.Compensation = compensationOf(job, opening)
		}
		deal, err = p.endpoint.Propose(sending, t.Thread, task, "")
	default:
		return deal, err
	}
	if err != nil {
		return nil, err
	}
	t.SentAt, p.hasSpoken = now, true
	return deal, p.setDesk(ctx, *d)
}

func proposal(job *Job, t *talks, price *big.Int, serial int) negotiation.Task {
	return negotiation.Task{
		Type: "general", Title: "Job " + strconv.Itoa(serial+1), Description: job.Scope, Deadline: t.Deadline,
		Criteria:             negotiation.Criteria{Mode: negotiation.Subjective, SpecHash: t.Agreement.criteriaHash()},
		Compensation:         negotiation.Compensation{Amount: negotiation.Amount(price.String())},
		RequiredCapabilities: job.Hire.Capabilities,
		Metadata:             map[string]any{termsKey: t.Agreement.Terms},
	}
}

// maxProofs is the most capabilities that a job asks for.
const maxProofs = 6

// proofs holds the candidate's first proof of each capability. It is apart from the
// desk, which only the one look at the next task may write.
func (p *Poster) proofs() *store.Notes[map[string]*negotiation.CapabilityProof] {
	return store.NewNotes[map[string]*negotiation.CapabilityProof](p.client.Gate().Store(), p.scope+"/proofs")
}

func (p *Poster) hearCandidate(ctx context.Context, m *negotiation.Message) error {
	note, _, err := p.desk.Get(ctx, deskItem)
	if err != nil {
		return err
	}
	d := note.Body
	if d.Talks == nil || d.Talks.Thread != m.Thread {
		return unwanted("it is about no job on offer")
	}
	if proof, ok := m.Payload.(*negotiation.CapabilityProof); ok && slices.Contains(d.Pending.Hire.Capabilities, proof.CapabilityID) {
		err = p.proofs().Update(ctx, m.Thread.ID, func(n *store.Note[map[string]*negotiation.CapabilityProof]) error {
			if n.Body == nil {
				n.Body = map[string]*negotiation.CapabilityProof{}
			}
			if n.Body[proof.CapabilityID] == nil {
				n.Body[proof.CapabilityID] = proof
			}
			return nil
		})
	}
	p.loop.Poke(item{activity: considering, id: nextTask})
	return err
}

// vet reports whether every proof has come. It fails with errNoDeal if one does not convince.
func (p *Poster) vet(ctx context.Context, hire *Hire, thread negotiation.Thread) (bool, error) {
	note, _, err := p.proofs().Get(ctx, thread.ID)
	if err != nil || slices.ContainsFunc(hire.Capabilities, func(name string) bool { return note.Body[name] == nil }) {
		return false, err
	}
	for _, name := range hire.Capabilities {
		good, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return p.funcs.Vet(ctx, hire.Worker, note.Body[name]) })
		if err != nil {
			return false, err
		}
		if !good {
			return false, fmt.Errorf("%w: the proof of %q does not convince", errNoDeal, name)
		}
	}
	return true, nil
}

// A miss is a hire that found no deal.
type miss struct {
	Worker common.Address `json:"worker"`
	Scope  common.Hash    `json:"scope"`
	At     time.Time      `json:"at"`
}

// maxMisses is how many hires in a row may fail without a pause.
const maxMisses = 16

// mayOfferAt keeps a Next that returns the same hire, or endless others, from flooding workers with offers.
func (d *desk) mayOfferAt() (at time.Time) {
	scope := crypto.Keccak256Hash([]byte(d.Pending.Scope))
	for _, m := range d.Misses {
		if len(d.Misses) >= maxMisses || m.Worker == d.Pending.Hire.Worker && m.Scope == scope {
			at = m.At.Add(askAgainAfter)
		}
	}
	return at
}

// passOver moves on from a job that found no deal.
func (p *Poster) passOver(ctx context.Context, d desk, reason error) error {
	job, thread, now := d.Pending, d.Talks.Thread, p.watch.now()
	p.log.InfoContext(ctx, "nothing was posted", "worker", job.Hire.Worker, "reason", reason)
	if p.funcs.NoDeal != nil {
		p.tell(ctx, func() { p.funcs.NoDeal(job, reason) })
	}
	misses := slices.DeleteFunc(d.Misses, func(m miss) bool { return now.Sub(m.At) >= askAgainAfter })
	misses = append(misses, miss{job.Hire.Worker, crypto.Keccak256Hash([]byte(job.Scope)), now})
	err := errors.Join(p.setDesk(ctx, desk{Posted: d.Posted + 1, Misses: misses}), p.endpoint.Forget(ctx, thread), p.proofs().Delete(ctx, thread.ID))
	if err == nil {
		p.Wake()
	}
	return err
}
