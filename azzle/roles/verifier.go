package roles

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
)

// Case is a dispute whose evidence window has closed.
type Case struct {
	Task *azzle.Task
	// Poster and Worker are each nil unless that party's evidence arrived and
	// matches the hash that the party put on chain.
	Poster, Worker *Evidence
}

// Evidence is one party's side of a case. All of it is that party's word.
type Evidence struct {
	Claim  Claim
	Reason string
	// Work is what the worker says it delivered, or the poster says it received.
	// It is nil if the party shows none.
	Work *Delivery
}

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
		return 10_000
	}
	return r.WorkerBps
}

// VerifierFuncs are a verifier's decisions.
type VerifierFuncs struct {
	// Judge rules on a case. If it has not succeeded near the end of the ruling
	// window, the verifier refunds the poster without blaming either party, which
	// is what a timeout would do, rather than lose part of its bond.
	Judge func(ctx context.Context, c *Case) (Ruling, error)
}

// Verifier rules on the disputes that are assigned to it. Its wallet must be
// bonded and on the market's panel to be assigned any; see [Verifier.Join].
type Verifier struct {
	*bot
	funcs VerifierFuncs
	// keepSeat joins or leaves the panel, and is nil if the owner sees to that.
	keepSeat    func(context.Context) (wake time.Time, err error)
	bondPerCase atomic.Pointer[big.Int]
}

// NewVerifier returns a verifier that acts as the client's wallet.
func NewVerifier(client *azzle.Client, transport Transport, funcs VerifierFuncs, opts *Options) (*Verifier, error) {
	if funcs.Judge == nil {
		return nil, errors.New("roles: a verifier needs Judge")
	}
	v := &Verifier{funcs: funcs}
	var err error
	if v.bot, err = newBot("verifier", v, client, transport, opts); err != nil {
		return nil, err
	}
	return v, nil
}

func (*Verifier) decide(v *view) step { return decideVerifier(v) }

func (vr *Verifier) discover(ctx context.Context) (ids []azzle.TaskID, err error) {
	for task, err := range vr.client.Cases(ctx, vr.client.Address()) {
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
	if err != nil || !vr.assigned(task) {
		return time.Time{}, err
	}
	return time.Time{}, vr.note(ctx, id, func(*notes) {})
}

func (vr *Verifier) hear(v *view, from common.Address, m *message, raw letter) (func(*notes), error) {
	switch {
	case m.Type != disputeEvidence || !vr.assigned(v.Task):
		return nil, errors.New("it is not evidence in a case of ours")
	case from == v.Poster && raw.hash() == v.Dispute.PosterEvidence:
		return func(n *notes) { n.PosterEvidence = raw }, nil
	case from == v.Worker && raw.hash() == v.Dispute.WorkerEvidence:
		return func(n *notes) { n.WorkerEvidence = raw }, nil
	}
	return nil, errors.New("it is not what its sender committed to on chain")
}

func (vr *Verifier) think(ctx context.Context, v *view) (func(*notes), error) {
	ruling, err := vr.funcs.Judge(ctx, &Case{
		Task:   v.Task,
		Poster: readEvidence(v.Task, v.PosterEvidence, v.Dispute.PosterEvidence),
		Worker: readEvidence(v.Task, v.WorkerEvidence, v.Dispute.WorkerEvidence),
	})
	if err != nil {
		return nil, err
	}
	if err := ruling.Outcome.CheckShare(ruling.workerBps()); err != nil {
		return nil, fmt.Errorf("the ruling cannot be made: %w", err)
	}
	return func(n *notes) { n.Ruling = &ruling }, nil
}

func readEvidence(task *azzle.Task, raw letter, committed common.Hash) *Evidence {
	m, err := parseMessage(raw)
	if err != nil || raw.hash() != committed {
		return nil
	}
	evidence := &Evidence{Claim: m.Claim, Reason: m.Reason}
	if d, err := m.delivery(); err == nil {
		// Work that does not check out is the same as none.
		evidence.Work, _ = d.open(task)
	}
	return evidence
}
