package roles

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

var errNotV1 = fmt.Errorf("roles: %w: the verifier's market is not V1; use Join or Retire", azzle.ErrInvalid)

// JoinV1 has a V1 verifier make the deposit that an arbitrator needs, and keep the given ether bonded so
// that its attestations count, both within the budget's deposit caps. Call it before Run.
func (vr *Verifier) JoinV1(bond money.Amount) error {
	switch {
	case vr.v1 == nil:
		return errNotV1
	case bond.Sign() < 0 || !bond.IsZero() && !bond.Asset().Is(vr.v1.ETH()):
		return fmt.Errorf("roles: %w: the bond is %s; give it in ether", azzle.ErrInvalid, bond)
	}
	vr.keepSeat = func(ctx context.Context) (time.Time, error) {
		plan, err := vr.v1.Ready(ctx, &v1.ReadyParams{Direct: true, Bond: bond})
		if err != nil || plan.Ready() {
			return time.Time{}, err
		}
		vr.log.InfoContext(ctx, "joined", "deposited", plan.TopUp, "bonded", plan.Bond)
		// These were passed over while the deposit was short.
		ids, err := vr.discover(ctx)
		return time.Time{}, errors.Join(err, vr.pokeAll(ctx, ids))
	}
	return vr.v1.MayPayIn()
}

// RetireV1 has a V1 verifier rule on its open cases, and then withdraw its bond and its
// deposit, which takes no wait. Run then returns nil. Call it before Run.
func (vr *Verifier) RetireV1() error {
	if vr.v1 == nil {
		return errNotV1
	}
	vr.retire(func(ctx context.Context) (time.Time, error) { return time.Time{}, vr.v1.Retire(ctx) })
	return nil
}

// standing returns when the verifier can next register for a task, and whether it can at all.
func (vr *Verifier) standing(ctx context.Context) (from time.Time, able bool, err error) {
	fees, feesErr := vr.v1.Fees(ctx)
	a, err := vr.v1.Account(ctx, vr.client.Address())
	if err := errors.Join(feesErr, err); err != nil {
		return from, false, err
	}
	return later(a.CanRegisterAt, a.BlockedUntil), a.Deposit.Cmp(fees.EntryDeposit) >= 0, nil
}

func (vr *Verifier) wakeUpV1(ctx context.Context) error {
	_, able, err := vr.standing(ctx)
	if err != nil {
		return err
	}
	if !able && vr.keepSeat == nil && !vr.draining.Load() {
		vr.log.ErrorContext(ctx, "this wallet has no deposit, so it stands by for no task; have it join", "wallet", vr.client.Address())
	}
	return vr.takeCases(ctx)
}

// unstarted lists the tasks that the verifier could stand by for now.
func (vr *Verifier) unstarted(ctx context.Context) (ids []azzle.TaskID, err error) {
	if from, able, err := vr.standing(ctx); !able || vr.watch.now().Before(from) {
		return nil, err
	}
	for task, err := range vr.v1.Tasks(ctx, &v1.Filter{States: []v1.State{v1.Posted, v1.Claimed}, MinTimeLeft: minTimeLeft}) {
		if err != nil {
			return ids, err
		}
		ids = append(ids, task.ID)
	}
	return ids, nil
}

// standBy registers for a task that has not started. The contract allows one a day.
func (vr *Verifier) standBy(ctx context.Context, task snapshot) (time.Time, error) {
	t, me := task.v1, vr.client.Address()
	if t.State != v1.Posted && t.State != v1.Claimed || me == t.Poster || me == t.Worker || !t.Block.Time.Before(t.Deadline) || vr.retiring || vr.draining.Load() {
		return time.Time{}, nil
	}
	return time.Time{}, vr.exclusively(ctx, func(ctx context.Context) error { return vr.register(ctx, task) })
}

func (vr *Verifier) register(ctx context.Context, task snapshot) error {
	t, me := task.v1, vr.client.Address()
	if from, able, err := vr.standing(ctx); !able || t.Block.Time.Before(from) {
		return err // A sweep will find the task again.
	}
	if registered, err := vr.v1.Candidates(ctx, t, []common.Address{me}); len(registered) > 0 || err != nil {
		return err
	}
	if vr.funcs.StandBy != nil {
		if yes, err := callAuthor(ctx, askTimeout, func(ctx context.Context) (bool, error) { return vr.funcs.StandBy(ctx, task.Task) }); !yes || err != nil {
			return err
		}
	}
	_, err := vr.v1.RegisterArbitrator(ctx, t.ID)
	if err == nil {
		vr.log.InfoContext(ctx, "stand by", "task", t.ID)
	}
	if errors.Is(err, azzle.ErrWrongState) {
		err = nil // It has started meanwhile.
	}
	return err
}

// bindingV1 is binding for V1, whose poster can replace a scope at any time. A party's copy counts if the
// task's digest covers it, or if it is what was claimed. The poster alone chose the digest, so its own copy
// also needs the worker's signature.
func (b *bot) bindingV1(ctx context.Context, t *v1.Task, posters, workers *agreement) (*agreement, error) {
	covers := func(a *agreement, worker common.Address) bool {
		if _, err := a.terms(); a == nil || err != nil {
			return false
		}
		terms := &settlement.Terms{
			Poster: t.Poster, Worker: worker, Token: b.market.Token, TotalAmount: t.Total.Units(), EscrowMode: t.Mode,
			Deadline: uint64(t.Deadline.Unix()), AcceptanceCriteriaHash: a.criteriaHash(), ReplacementAllowed: t.ReplacementAllowed,
		}
		for _, m := range t.Milestones {
			terms.MilestoneAmounts = append(terms.MilestoneAmounts, m.Amount.Units())
		}
		digest, err := terms.Digest(settlement.LayoutV1)
		return err == nil && digest == t.Digest
	}
	signed := settlement.Acceptance{Version: settlement.V1, ChainID: b.market.ChainID, Digest: t.Digest, Poster: t.Poster, Worker: t.Worker}
	switch {
	case covers(workers, t.Worker) || covers(workers, common.Address{}):
		return workers, nil
	case covers(posters, t.Worker) && signed.Verify(t.Worker, posters.WorkerSignature) == nil:
		return posters, nil
	}
	claimed, err := b.v1.ScopeAtClaim(ctx, t)
	for _, a := range []*agreement{workers, posters} {
		if a != nil && crypto.Keccak256Hash([]byte(a.Scope)) == claimed {
			return &agreement{Scope: a.Scope}, err
		}
	}
	return nil, err
}

// limitV1 is [Case.limit] for a contract that takes any share, and blames a party whatever the share.
func (c *Case) limitV1(r Ruling, part Part) Ruling {
	most := int64(wholeBps)
	if c.Denied {
		most = mostSplitBps
	}
	if share := c.share(part, most); int64(r.workerBps()) > share {
		return Ruling{Outcome: azzle.Split, WorkerBps: uint16(share), Reason: r.Reason}
	}
	return r
}
