package pay

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Rail finds out what became of the operations that it signed.
type Rail interface {
	// Check asks the chain or the platform about an [Unknown] operation, and
	// settles it if they know. It may resend its attempts, and must not wait.
	Check(ctx context.Context, p *Payment) error
}

// CommitmentRail is a [Rail] whose operations open commitments.
type CommitmentRail interface {
	Rail
	// CheckCommitments calls [Gate.EndCommitment] for each one that is over.
	CheckCommitments(ctx context.Context, open []Commitment) error
}

const (
	// abandonedAfter is ample for a signer. A slower one finds a conflict, and sends nothing.
	abandonedAfter = 5 * time.Minute
	// checkTimeout keeps one silent node from holding up the other operations.
	checkTimeout = 30 * time.Second
)

// Register supplies the check for operations whose [Intent.Rail] is name.
func (g *Gate) Register(name string, rail Rail) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rails[name] = rail
}

func (g *Gate) rail(name string) Rail {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.rails[name]
}

// Run calls [Gate.Reconcile] now and then at intervals, until ctx ends. A program
// that does not run it loses nothing: the gate also reconciles before it refuses
// an operation as over budget. The processes of a fleet share the checks.
func (g *Gate) Run(ctx context.Context) error {
	if g.store.Fleet() {
		return g.runShared(ctx)
	}
	for {
		g.reconcileAndLog(ctx)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(g.checkInterval):
		}
	}
}

func (g *Gate) reconcileAndLog(ctx context.Context) { g.logChecks(ctx, g.Reconcile(ctx)) }

func (g *Gate) logChecks(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		g.log.WarnContext(ctx, "some outcomes could not be checked, and stay reserved", "error", err)
	}
}

// reconcileIfDue reports whether it reconciled. A stream of refusals does so once an interval.
func (g *Gate) reconcileIfDue(ctx context.Context) bool {
	if g.reconciling(ctx) {
		return false
	}
	g.mu.Lock()
	due := g.now().Sub(g.lastCheck).Abs() >= g.checkInterval
	if due {
		g.lastCheck = g.now()
	}
	g.mu.Unlock()
	if due {
		g.reconcileAndLog(ctx)
	}
	return due
}

type reconcilingKey struct{ gate *Gate }

func (g *Gate) reconciling(ctx context.Context) bool { return ctx.Value(reconcilingKey{g}) != nil }

// Reconcile has each registered rail check its unknown outcomes, then its recent payments,
// then its open commitments, and releases reservations that a dead process left.
// Called from within one of those checks, it does nothing.
func (g *Gate) Reconcile(ctx context.Context) error {
	if g.reconciling(ctx) {
		return nil
	}
	ctx = g.forChecks(ctx)
	return g.round(ctx, func(key string) error { return g.checkOperation(ctx, key) })
}

// forChecks leaves the caller's budgets alone, since what a check spends is not the caller's doing.
func (g *Gate) forChecks(ctx context.Context) context.Context {
	return context.WithValue(context.WithValue(ctx, reconcilingKey{g}, true), budgetsKey{}, nil)
}

func (g *Gate) round(ctx context.Context, eachOpen func(key string) error) error {
	var errs []error
	for op, err := range g.Operations(ctx, Query{Open: true}) {
		if err != nil {
			return err
		}
		errs = append(errs, eachOpen(op.Key))
	}
	return errors.Join(append(errs, g.checkPaid(ctx), g.checkCommitments(ctx))...)
}

func (g *Gate) checkOperation(ctx context.Context, key string) error {
	if err := g.Inspect(ctx, key, g.check); err != nil {
		return fmt.Errorf("operation %q: %w", key, err)
	}
	return nil
}

// Inspect hands an operation to fn, unless a call in this process has it already.
// A rail uses it to look after one operation on behalf of another.
func (g *Gate) Inspect(ctx context.Context, key string, fn func(context.Context, *Payment) error) error {
	if busy := g.locks.try(key); busy != nil {
		return nil
	}
	p, err := g.open(ctx, key)
	if err != nil {
		return err
	}
	defer p.Close()
	return fn(ctx, p)
}

func (g *Gate) check(ctx context.Context, p *Payment) error {
	e := p.entry
	if e.State == Reserved && g.now().Sub(e.UpdatedAt).Abs() > abandonedAfter {
		return p.Settle(ctx, Outcome{State: Unpaid, Detail: "abandoned before anything was sent"})
	}
	rail := g.rail(e.Rail)
	if e.State != Unknown || rail == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return rail.Check(ctx, p)
}

func (g *Gate) checkCommitments(ctx context.Context) error {
	open, err := g.Commitments(ctx)
	byRail := map[string][]Commitment{}
	for _, c := range open {
		byRail[c.Rail] = append(byRail[c.Rail], c)
	}
	errs := []error{err}
	for name, commitments := range byRail {
		if rail, ok := g.rail(name).(CommitmentRail); ok {
			ctx, cancel := context.WithTimeout(ctx, checkTimeout)
			errs = append(errs, rail.CheckCommitments(ctx, commitments))
			cancel()
		}
	}
	return errors.Join(errs...)
}
