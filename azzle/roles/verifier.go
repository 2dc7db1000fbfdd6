package roles

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// Ruling is a verifier's decision.
type Ruling struct {
	Outcome azzle.Outcome `json:"outcome"`
	// WorkerBps is the worker's share in hundredths of a percent: 1000 to 9000 for
	// a split, 0 or 5000 for a mutual ending. A win needs none.
	WorkerBps uint16 `json:"workerBps,omitempty"`
	// Reason is kept in the verifier's notes.
	Reason string `json:"reason,omitempty"`
}

func (r Ruling) workerBps() uint16 {
	if r.Outcome == azzle.WorkerWins && r.WorkerBps == 0 {
		return wholeBps
	}
	return r.WorkerBps
}

// VerifierFuncs are a verifier's decisions.
type VerifierFuncs struct {
	// Judge rules on a case. If it has not succeeded near the end of the ruling
	// window, the verifier refunds the poster without blaming either party, which
	// is what a timeout would do, rather than lose part of its bond. If the worker wins
	// with one part of a [Schedule], it is awarded that part's share and not all that is left.
	// For work that is [Case.Denied], or disputed before the poster could pay, it is awarded at most 90% of that.
	Judge func(ctx context.Context, c *Case) (Ruling, error)
	// Attest, if set, judges work for any poster who asks, before that pays; see [Quorum].
	// The verifier signs its verdict. Nobody pays for this, so return an error to stay silent.
	// One poster gets 32 answers at once and then two a minute, and all posters together four times that.
	Attest func(ctx context.Context, task *azzle.Task, work *Delivery) (Verdict, error)
	// StandBy, in V1, says whether to spend the day's one registration on a task that has
	// not started. The default is yes. It may be asked about a task again.
	StandBy func(ctx context.Context, task *azzle.Task) (bool, error)
}

// Verifier rules on the disputes that are assigned to it. Its wallet must be
// bonded and on the market's panel to be assigned any; see [Verifier.Join].
type Verifier struct {
	*bot
	funcs VerifierFuncs
	// keepSeat joins or leaves the panel, and is nil if the owner sees to that.
	keepSeat    func(context.Context) (wake time.Time, err error)
	bondPerCase atomic.Pointer[big.Int]
	reviews     *memo[azzle.TaskID, review]
	reviewed    *memo[reviewKey, reviewed]
	attesting   ration
	retiring    bool
	draining    atomic.Bool
}

// NewVerifier returns a verifier that acts as the client's wallet.
func NewVerifier(client Client, transport negotiation.Transport, funcs VerifierFuncs, opts *Options) (*Verifier, error) {
	if funcs.Judge == nil {
		return nil, errors.New("roles: a verifier needs Judge")
	}
	v := &Verifier{funcs: funcs}
	var err error
	if v.bot, err = newBot("verifier", v, client, transport, opts); err != nil {
		return nil, err
	}
	v.attesting = newRation(v.bot, "attesting")
	v.reviews = newMemo[azzle.TaskID, review](v.bot, "reviews", maxReviews)
	v.reviewed = newMemo[reviewKey, reviewed](v.bot, "reviewed", maxReviews*maxReviews)
	return v, nil
}

func (*Verifier) letters(v *view) []letter { return verifierLetters(v) }
func (*Verifier) decide(v *view) step      { return either(v, decideVerifier, decideVerifierV1) }

func (vr *Verifier) discover(ctx context.Context) ([]azzle.TaskID, error) {
	cases, err := vr.cases(ctx)
	if err != nil || vr.v1 == nil {
		return cases, err
	}
	unstarted, err := vr.unstarted(ctx)
	return append(cases, unstarted...), err
}

func (vr *Verifier) cases(ctx context.Context) (ids []azzle.TaskID, err error) {
	for task, err := range vr.client.cases(ctx) {
		if err != nil {
			return ids, err
		}
		ids = append(ids, task.ID)
	}
	return ids, nil
}

func (vr *Verifier) assigned(task *azzle.Task) bool {
	return task.State == azzle.Disputed && task.Dispute.Arbitrator == vr.client.Address()
}

func (vr *Verifier) consider(ctx context.Context, id azzle.TaskID) (time.Time, error) {
	task, err := vr.read(ctx, id)
	if errors.Is(err, azzle.ErrNoTask) {
		return time.Time{}, nil // a reorg took it
	}
	if err == nil && task.v1 != nil && task.Dispute == nil {
		return vr.standBy(ctx, task)
	}
	if err != nil || !vr.assigned(task.Task) {
		return time.Time{}, err
	}
	return time.Time{}, vr.note(ctx, id, func(*notes) {})
}
